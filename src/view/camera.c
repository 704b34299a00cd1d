#include "view/camera.h"

#include "base/maths.h"
#include "view/likeness.h"

typedef struct framing {
    float arm, shoulder, rise; ///< Behind, right of and above the eye.
} framing;

static const framing ROAMING = {.arm = 3.8f, .shoulder = 0, .rise = 0.1f};
static const framing AIMING = {.arm = 2.3f, .shoulder = 0.85f, .rise = 0.2f};
static const float ROAMING_FIELD_OF_VIEW = 60;

static const float FIRST_PITCH = -13, STEEPEST_PITCH = 89;
static const float CLEARANCE = 0.2f;
/// A thin character's probe is thinner still, so that it starts in the open.
static const float CLEARANCE_PER_RADIUS = 0.75f;
/// Each sweep stops this far short of a wall, so that the next one starts clear of it.
static const float WALL_GAP = 0.005f;
/// A long fall would otherwise leave the pivot behind.
static const float LONGEST_LAG = 0.8f;
/// Per second.
static const float LEVEL_RATE = 12, AIM_RATE = 14, EASE_OUT_RATE = 5;

static float mix(float from, float to, float fraction) {
    return from + (to - from) * fraction;
}

/// The part of a gap that closes in this time, whatever the frame rate.
static float closing(float rate, float seconds) {
    return 1 - expf(-rate * seconds);
}

/// The fraction of `offset` that a ball of the camera's clearance can travel.
static float clear_fraction(const yomp_camera *camera, yomp_world *world, uint32_t mask, yomp_point from,
                            yomp_vec3 offset) {
    float radius = camera->clearance, length = vec3_length(offset);
    yomp_capsule ball = {radius, 2 * radius, .feet = point_add(from, vec3(0, -radius, 0))};
    yomp_hit hit;
    if (length == 0 || !yomp_world_sweep(world, ball, point_add(ball.feet, offset), mask, &hit))
        return 1;
    return max_float((float)hit.distance - WALL_GAP, 0) / length;
}

yomp_axes yomp_axes_looking(const yomp_axes *frame, float yaw, float pitch) {
    yomp_vec3 right = axes_to_world(frame, vec3_turn(vec3(1, 0, 0), yomp_turn_of(yaw)));
    yomp_vec3 back = axes_to_world(frame, vec3_scale(vec3_looking(yaw, pitch), -1));
    return (yomp_axes){right, vec3_cross(back, right), back};
}

yomp_camera yomp_camera_behind(const yomp_character_state *state, float yaw) {
    return (yomp_camera){.yaw = yaw, .pitch = FIRST_PITCH, .eye = state->eye, .reach = 1};
}

void yomp_camera_turn(yomp_camera *camera, float left, float up) {
    camera->yaw = (float)yomp_wrap_degrees(camera->yaw + left);
    camera->pitch = clamp_float(camera->pitch + up, -STEEPEST_PITCH, STEEPEST_PITCH);
}

bool yomp_camera_project(const yomp_camera *camera, yomp_point point, float *right, float *up) {
    yomp_axes view = yomp_axes_looking(&camera->axes, camera->yaw, camera->pitch);
    yomp_vec3 seen = axes_to_local(&view, point_sub(point, camera->position));
    if (-seen.z < camera->clearance)
        return false;
    float half_height = -seen.z * tanf(camera->field_of_view / 2 / (float)YOMP_DEGREES_PER_RADIAN);
    *right = seen.x / half_height;
    *up = seen.y / half_height;
    return true;
}

/// The eye with steps and stance changes smoothed out, as near as it can be reached from inside the body.
static yomp_point follow_pivot(yomp_camera *camera, yomp_world *world, const yomp_character_state *state,
                               float seconds) {
    float lag = camera->lag - vec3_dot(point_sub(state->eye, camera->eye), state->up);
    camera->lag = clamp_float(lag * (1 - closing(LEVEL_RATE, seconds)), -LONGEST_LAG, LONGEST_LAG);
    camera->eye = state->eye;

    yomp_point head = point_add(state->position, vec3_scale(state->up, state->height - state->radius));
    yomp_vec3 offset = vec3_add_scaled(point_sub(state->eye, head), state->up, camera->lag);
    float clear = clear_fraction(camera, world, state->camera_mask, head, offset);
    return point_add(head, vec3_scale(offset, clear));
}

void yomp_camera_follow(yomp_camera *camera, yomp_world *world, const yomp_character_state *state,
                        float seconds) {
    camera->axes = yomp_axes_of(state);
    camera->clearance = min_float(CLEARANCE, state->radius * CLEARANCE_PER_RADIUS);
    camera->aim = mix(camera->aim, state->aiming ? 1 : 0, closing(AIM_RATE, seconds));
    camera->field_of_view = mix(ROAMING_FIELD_OF_VIEW, state->aim_fov, camera->aim);
    yomp_point pivot = follow_pivot(camera, world, state, seconds);

    // A wall at the shoulder or a low roof takes away that offset, and leaves the arm its length.
    yomp_axes view = yomp_axes_looking(&camera->axes, camera->yaw, camera->pitch);
    yomp_vec3 aside = vec3_add(vec3_scale(view.right, mix(ROAMING.shoulder, AIMING.shoulder, camera->aim)),
                               vec3_scale(state->up, mix(ROAMING.rise, AIMING.rise, camera->aim)));
    aside = vec3_scale(aside, clear_fraction(camera, world, state->camera_mask, pivot, aside));
    yomp_vec3 arm = vec3_add_scaled(aside, view.back, mix(ROAMING.arm, AIMING.arm, camera->aim));

    // One straight sweep keeps the pivot in sight. Pull in at once, and ease back out.
    float clear = clear_fraction(camera, world, state->camera_mask, pivot, arm);
    camera->reach = min_float(clear, mix(camera->reach, clear, closing(EASE_OUT_RATE, seconds)));
    camera->position = point_add(pivot, vec3_scale(arm, camera->reach));
}
