// Draws the level and all that is in it under the sun and the sky.
#ifndef YOMP_VIEW_SCENE_H
#define YOMP_VIEW_SCENE_H

#include "camera/camera.h"
#include "view/drawable.h"
#include "view/scene_shaders.h"
#include "view/scenery.h"
#include "view/sketch.h"
#include "view/skinner.h"
#include "view/target.h"
#include "view/wake.h"

typedef struct yomp_scene_def {
    int shadow_size;    ///< Texels along a side of each shadow map.
    int shadow_blur;    ///< Texels each way that a shadow's edge is filtered over.
    float shadow_reach; ///< Metres that the near map reaches to a side.
    float sun_yaw, sun_pitch;
    bool far_bodies; ///< Characters cast shadows beyond that too.
    bool cloudy;
} yomp_scene_def;

/// Where the line of sight meets the screen: left of its middle and above it, in halves of its height.
typedef struct yomp_shift {
    float left, up;
} yomp_shift;

/// What one frame shows.
typedef struct yomp_sight {
    const yomp_world *world;
    const yomp_camera *camera;
    const yomp_likeness *hero;
    const yomp_troupe *troupe; ///< This and the next three may be NULL.
    const yomp_traces *traces;
    const yomp_wake *wake;
    const yomp_sketch *sketch;
    yomp_shift shift;
    double time; ///< The world's, between its last two ticks.
    bool guides, hero_hidden, bots_hidden;
    bool alone; ///< The hero stands on a plinth, with none of its world.
} yomp_sight;

enum { YOMP_NEAR_MAP, YOMP_FAR_MAP, YOMP_SHADOW_MAPS };

typedef struct yomp_scene_view {
    yomp_scene_def def;
    GLuint programs[YOMP_SCENE_SHADER_COUNT];
    bool wet; ///< They were built for a map with water.
    yomp_drawable level, capsule, props, phantoms, traces, on_top;
    uint32_t level_revision;
    bool has_level, level_is_new;
    yomp_projection to_screen, to_shadow[YOMP_SHADOW_MAPS];
    bool hero_unseen, alone;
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
/// The part of drawing that calls no OpenGL. False when memory runs out.
bool yomp_scene_view_compose(yomp_scene_view *view, const yomp_sight *sight, float aspect);
/// Composes a frame, fills the target with it, and leaves it bound.
bool yomp_scene_view_draw(yomp_scene_view *view, const yomp_sight *sight, const yomp_target *target,
                          yomp_error *error);

#endif
