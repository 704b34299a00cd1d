// The field table of a profile's `camera`.
#include "rules/camera_tuning.h"

#define RECORD yomp_camera_tuning
#define NUMBER(member, units, default_value, least, most, text)                                              \
    { YOMP_FIELD(member, float, text), .unit = (units), YOMP_RANGE(default_value, least, most) }

const char *const yomp_camera_view_names[] = {"orbit", "shoulder", "first_person", "free", NULL};

// clang-format off
static const yomp_field camera_fields[] = {
    {YOMP_FIELD(view, choice, "The view that it starts in."), .choices = yomp_camera_view_names},
    NUMBER(distance, "m", 3.8, 0, 50, "Behind the eye, in orbit."),
    NUMBER(shoulder, "m", 0, -10, 10, "To the right of the eye, in orbit."),
    NUMBER(height, "m", 0.1, -10, 10, "Above the eye, in orbit."),
    NUMBER(fov, "degrees", 60, 1, 170, "The vertical field of view. While aiming it is `aim.fov`."),
    NUMBER(aim_distance, "m", 2.3, 0, 50, "Behind the eye, while aiming and in the shoulder view."),
    NUMBER(aim_shoulder, "m", 0.85, -10, 10, "To its right, the same."),
    NUMBER(aim_height, "m", 0.2, -10, 10, "Above it, the same."),
    NUMBER(blend_rate, "1/s", 14, 0.1, 1000, "How fast it changes between those, and between shoulders."),
    NUMBER(pitch, "degrees", -13, -89, 89, "At the start, and once it is recentred."),
    NUMBER(min_pitch, "degrees", -89, -89, 0, "How far it looks down."),
    NUMBER(max_pitch, "degrees", 89, 0, 89, "How far it looks up."),
    NUMBER(focus_radius, "m", 0.6, 0, 20, "How far the character may get from the focus, in orbit."),
    NUMBER(focus_rate, "1/s", 8, 0, 1000, "How fast the focus recentres on it."),
    NUMBER(step_rate, "1/s", 12, 0.1, 1000, "How fast it catches up with a step or a change of stance."),
    NUMBER(swing_delay, "s", 1.5, 0, 60, "Of moving with no look, before it swings behind the movement."),
    NUMBER(swing_rate, "degrees/s", 60, 0, 720, "Of that swing, for movement across the view; 0 for none."),
    NUMBER(up_rate, "degrees/s", 180, 1, 100000, "The fastest that it turns to follow gravity."),
    NUMBER(clearance, "m", 0.2, 0.01, 5, "Kept from solids; at most 3/4 of the body's radius."),
    NUMBER(ease_out, "1/s", 5, 0.1, 1000, "How fast it backs out once a wall is gone."),
    NUMBER(dip, "m per m/s", 0.015, 0, 1, "How far it dips on landing, by the speed of impact."),
    NUMBER(max_dip, "m", 0.4, 0, 5, "The deepest dip."),
    NUMBER(dip_seconds, "s", 0.09, 0.01, 2, "To the bottom of the dip."),
    NUMBER(kick, "degrees", 1, 0, 45, "How far the event `recoil` throws the view up."),
    NUMBER(kick_aside, "degrees", 0.25, 0, 45, "The most that it throws it to either side."),
    NUMBER(kick_seconds, "s", 0.06, 0.01, 2, "To the top of the kick."),
    NUMBER(free_speed, "m/s", 8, 0, 500, "Of the free view."),
    {0}};
// clang-format on

const yomp_record yomp_camera_record = {"camera", sizeof(RECORD), camera_fields, NULL};
