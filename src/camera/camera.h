// What the camera's parts share, and what the playground needs beyond yomp.h.
#ifndef YOMP_CAMERA_CAMERA_H
#define YOMP_CAMERA_CAMERA_H

#include "base/maths.h"
#include "rules/camera_tuning.h"

/// What one frame has to go on.
typedef struct yomp_camera_take {
    yomp_world *world;
    const yomp_camera_tuning *tuning;
    const yomp_character_state *shown; ///< As it is drawn.
    yomp_vec3 own_velocity;            ///< In its frame, without what carries it.
    yomp_vec3 carried;                 ///< In the world's.
    bool faces_view;
    float seconds; ///< On the wall's clock, which framing goes by so that it works in a pause.
    float played;  ///< On the world's, which all that comes of moving goes by.
} yomp_camera_take;

/// The part of a gap that closes in this time, whatever the frame rate.
static inline float closing(float rate, float seconds) {
    return 1 - (float)yomp_exp(-(double)rate * seconds);
}

static inline yomp_axes yomp_axes_of(const yomp_character_state *state) {
    return (yomp_axes){state->right, state->up, vec3_cross(state->right, state->up)};
}

// ---- camera.c

/// As yomp_camera_follow, for a host that blends the character itself. `turned` counts from the last call.
bool yomp_camera_follow_shown(yomp_camera *camera, yomp_world *world, const yomp_character_state *shown,
                              double blend, double seconds);

// ---- lens.c

/// Right, up and back, for a view turned by `yaw` and `pitch` within `frame`.
yomp_axes yomp_axes_looking(const yomp_axes *frame, float yaw, float pitch);
/// A fraction of the way through the short turn from one to the other.
yomp_axes yomp_axes_between(yomp_axes from, yomp_axes to, float fraction);
/// Half the picture's height, a metre away.
float yomp_slope_of_view(float field_of_view);
/// Where a point shows, right of and above the middle, in halves of the screen's height. False if behind.
bool yomp_camera_project(const yomp_camera *camera, yomp_point point, float *right, float *up);

// ---- gaze.c

/// Sets the axes, the yaw and the pitch.
void yomp_direct_gaze(yomp_camera *camera, const yomp_camera_take *take);

// ---- boom.c

/// Sets the position, the field of view and the clearance.
void yomp_place_boom(yomp_camera *camera, const yomp_camera_take *take);

// ---- jolts.c

/// Takes up what was heard, and moves the dip and the kick on.
void yomp_ride_jolts(yomp_camera *camera, const yomp_camera_take *take);

#endif
