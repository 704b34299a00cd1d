// How a character is watched. The tick reads none of it, so it is no part of yomp_tuning.
#ifndef YOMP_RULES_CAMERA_TUNING_H
#define YOMP_RULES_CAMERA_TUNING_H

#include "rules/field.h"

typedef struct yomp_camera_tuning {
    int view;
    float distance, shoulder, height, fov;
    float aim_distance, aim_shoulder, aim_height, blend_rate;
    float pitch, min_pitch, max_pitch;
    float focus_radius, focus_rate, step_rate;
    float swing_delay, swing_rate, up_rate;
    float clearance, ease_out;
    float dip, max_dip, dip_seconds;
    float kick, kick_aside, kick_seconds;
    float free_speed;
} yomp_camera_tuning;

extern const yomp_record yomp_camera_record;
/// By yomp_camera_view; ends with NULL.
extern const char *const yomp_camera_view_names[];

#endif
