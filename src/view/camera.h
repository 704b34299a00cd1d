// An orbit camera that stays out of walls. It reads the world and never changes it.
#ifndef YOMP_VIEW_CAMERA_H
#define YOMP_VIEW_CAMERA_H

#include "base/vector.h"

typedef struct yomp_camera {
    yomp_point position;
    yomp_axes axes; ///< The character's, which yaw and pitch turn within.
    float yaw, pitch;
    float field_of_view; ///< Vertical.
    float clearance;     ///< Nothing solid is this near to `position`, so the near plane must fit within it.

    yomp_point eye; ///< The character's, on the last frame.
    float lag;      ///< Of the pivot behind that, along up.
    float aim;      ///< From 0 behind the back to 1 over the shoulder.
    float reach;    ///< The fraction of the arm that walls leave.
} yomp_camera;

/// A camera at rest behind a character that looks along `yaw`. Follow once to place it.
yomp_camera yomp_camera_behind(const yomp_character_state *state, float yaw);
/// Right, up and back, for a view turned by `yaw` and `pitch` within `frame`.
yomp_axes yomp_axes_looking(const yomp_axes *frame, float yaw, float pitch);
void yomp_camera_turn(yomp_camera *camera, float left, float up);
/// Where a point shows, right of and above the middle, in halves of the screen's height. False if behind.
bool yomp_camera_project(const yomp_camera *camera, yomp_point point, float *right, float *up);
/// `state` is the character as it is drawn.
void yomp_camera_follow(yomp_camera *camera, yomp_world *world, const yomp_character_state *state,
                        float seconds);

#endif
