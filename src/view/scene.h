// Draws the level and all that is in it under the sun and the sky.
#ifndef YOMP_VIEW_SCENE_H
#define YOMP_VIEW_SCENE_H

#include "view/camera.h"
#include "view/drawable.h"
#include "view/scene_shaders.h"
#include "view/scenery.h"
#include "view/skinner.h"
#include "view/target.h"
#include "view/wake.h"

typedef struct yomp_scene_def {
    int shadow_size;    ///< Texels along a side of each shadow map.
    int shadow_blur;    ///< Texels each way that a shadow's edge is filtered over.
    float shadow_reach; ///< Metres from the hero within which things that move cast shadows.
    float sun_yaw, sun_pitch;
} yomp_scene_def;

/// What one frame shows.
typedef struct yomp_sight {
    const yomp_world *world;
    const yomp_camera *camera;
    const yomp_likeness *hero;
    const yomp_dummies *dummies; ///< May be NULL, as may `traces` and with it `wake`.
    const yomp_traces *traces;
    const yomp_wake *wake;
    double time; ///< The world's, between its last two ticks.
    bool guides;
} yomp_sight;

typedef struct yomp_scene_view {
    yomp_scene_def def;
    GLuint programs[YOMP_SCENE_SHADER_COUNT];
    bool wet; ///< They were built for a map with water.
    yomp_drawable level, capsule, props, traces;
    uint32_t level_revision;
    yomp_scenery scenery;
    bool in_space; ///< The map has no gravity but that of its sources.
    yomp_cast cast;
    yomp_skinner skinner;

    GLuint shadow_maps, shadow_framebuffer;
    yomp_point far_centre; ///< Where the far map holds only the level, it is kept until this moves.
    bool far_drawn;
} yomp_scene_view;

/// Start from zero.
void yomp_scene_view_open(yomp_scene_view *view, yomp_scene_def def);
void yomp_scene_view_close(yomp_scene_view *view);

/// Call it before drawing another world.
void yomp_scene_view_forget_level(yomp_scene_view *view);
/// Fills the target, and leaves it bound.
bool yomp_scene_view_draw(yomp_scene_view *view, const yomp_sight *sight, const yomp_target *target,
                          yomp_error *error);

#endif
