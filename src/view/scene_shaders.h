// The scene's GLSL. All positions in it are relative to the camera, unless they are a model's own.
#ifndef YOMP_VIEW_SCENE_SHADERS_H
#define YOMP_VIEW_SCENE_SHADERS_H

#include "view/shader.h"

typedef enum yomp_scene_shader {
    YOMP_SHADER_DEPTH,
    YOMP_SHADER_LEVEL,
    YOMP_SHADER_SHAPE,
    YOMP_SHADER_PUPPET_DEPTH,
    YOMP_SHADER_PUPPET,
    YOMP_SHADER_PHANTOM,
    YOMP_SHADER_SKY,
    YOMP_SHADER_STARS,
    YOMP_SHADER_GLOW,
    YOMP_SHADER_WATER,
    YOMP_SHADER_ZONE,
    YOMP_SCENE_SHADER_COUNT
} yomp_scene_shader;

/// How many volumes of water tint what is seen through them. Those further off show only their surface.
enum { YOMP_TINTING_WATERS = 6 };

/// These need the constants SUN (the unit vector toward it), SHADOW_SIZE and SHADOW_BLUR (in texels), WATERS,
/// and WET (whether the map has any).
extern const yomp_shader_source yomp_scene_shaders[YOMP_SCENE_SHADER_COUNT];

#endif
