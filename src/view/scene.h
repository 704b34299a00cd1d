// Draws the level and all that is in it under the sun and the sky.
#ifndef YOMP_VIEW_SCENE_H
#define YOMP_VIEW_SCENE_H

#include "view/drawable.h"
#include "view/playground.h"
#include "view/scene_shaders.h"
#include "view/target.h"

typedef struct yomp_scene_quality {
    int shadow_size; ///< Texels along a side of each shadow map.
    int shadow_blur; ///< Texels each way that a shadow's edge is filtered over.
} yomp_scene_quality;

typedef struct yomp_scene_view {
    yomp_scene_quality quality;
    GLuint programs[YOMP_SCENE_SHADER_COUNT];
    yomp_drawable level, figure, props, traces;
    uint32_t level_revision;

    GLuint shadow_maps, shadow_framebuffer;
    yomp_point far_centre; ///< The far map holds only the level, so it is kept until this moves.
    bool far_drawn;
} yomp_scene_view;

/// Start from zero, and close it whether or not this succeeds.
bool yomp_scene_view_open(yomp_scene_view *scene, yomp_scene_quality quality, yomp_error *error);
void yomp_scene_view_close(yomp_scene_view *scene);

/// Fills the target, and leaves it bound.
bool yomp_scene_view_draw(yomp_scene_view *scene, const yomp_playground *playground,
                          const yomp_target *target, yomp_error *error);

#endif
