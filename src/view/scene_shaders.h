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
    YOMP_SHADER_SKY,
    YOMP_SHADER_GLOW,
    YOMP_SCENE_SHADER_COUNT
} yomp_scene_shader;

/// These need the constants SUN (the unit vector toward it), SHADOW_SIZE and SHADOW_BLUR (in texels).
extern const yomp_shader_source yomp_scene_shaders[YOMP_SCENE_SHADER_COUNT];

#endif
