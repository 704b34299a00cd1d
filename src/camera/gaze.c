// Which way the camera looks: by hand, after gravity, behind the movement, and under recoil.
#include "camera/camera.h"

static const float STEEPEST_PITCH = 89;
/// Seconds over which a swing gathers its speed, and the m/s below which it is slower in proportion.
static const float SWING_ONSET = 0.5f, FULL_SWING_SPEED = 3;
/// Degrees within which recentring is done.
static const float RECENTRED = 0.05f;

void yomp_camera_turn(yomp_camera *camera, float left, float up) {
    if (!vec3_is_finite(vec3(left, up, 0)) || (left == 0 && up == 0))
        return;
    yomp_camera_memory *memory = &camera->memory;
    bool limited = memory->running && !memory->flying;
    camera->yaw = (float)yomp_wrap_degrees(camera->yaw + left);
    camera->pitch = clamp_float(camera->pitch + up, limited ? memory->min_pitch : -STEEPEST_PITCH,
                                limited ? memory->max_pitch : STEEPEST_PITCH);
    memory->unattended = 0;
    memory->recentring = false;
}

void yomp_camera_recentre(yomp_camera *camera) {
    camera->memory.recentring = true;
}

/// Of the one turn that takes a frame to another. Its axes move by a chord of the root of 8 for a half turn.
static float degrees_apart(yomp_axes a, yomp_axes b) {
    yomp_vec3 right = vec3_sub(a.right, b.right), up = vec3_sub(a.up, b.up), back = vec3_sub(a.back, b.back);
    float share = min_float((vec3_dot(right, right) + vec3_dot(up, up) + vec3_dot(back, back)) / 8, 1);
    return (float)(2 * yomp_atan2(sqrtf(share), sqrtf(1 - share)) * YOMP_DEGREES_PER_RADIAN);
}

/// The whole frame turns, not just its up, so it cannot spin however gravity flips.
static void follow_gravity(yomp_camera *camera, const yomp_camera_take *take) {
    yomp_camera_memory *memory = &camera->memory;
    yomp_axes wanted = memory->axes_shown = yomp_axes_of(take->shown);
    float apart = degrees_apart(camera->axes, wanted), most = take->tuning->up_rate * take->played;
    memory->trailing = memory->running && apart > most;
    camera->axes = memory->trailing ? yomp_axes_between(camera->axes, wanted, most / apart) : wanted;
}

/// It turns by the sine of the angle to the movement: gently at the end, and not at all for coming straight
/// at the camera. Over a frame that shrinks the tangent of half the angle by a fixed share.
static void swing_behind(yomp_camera *camera, const yomp_camera_take *take) {
    const yomp_camera_tuning *tuning = take->tuning;
    yomp_camera_memory *memory = &camera->memory;
    bool roaming = camera->view == YOMP_ORBIT_VIEW && take->shown->moving && !take->shown->aiming;
    memory->unattended = roaming && !take->faces_view ? memory->unattended + take->played : 0;
    yomp_vec3 way = vec3_flat(take->own_velocity);
    float share = smooth_between(0, SWING_ONSET, memory->unattended - tuning->swing_delay) *
                  min_float(vec3_length(way) / FULL_SWING_SPEED, 1);
    float left = 1 - closing(share * tuning->swing_rate / (float)YOMP_DEGREES_PER_RADIAN, take->played);
    if (left == 1)
        return;
    double apart = yomp_wrap_degrees(vec3_yaw(way) - camera->yaw);
    yomp_turn half = yomp_turn_of(apart / 2);
    camera->yaw += (float)(apart - 2 * yomp_atan2(half.sine * left, half.cosine) * YOMP_DEGREES_PER_RADIAN);
}

/// It heads for where the body faced when it was asked: a body that steers by the camera would run away.
static void recentre(yomp_camera *camera, const yomp_camera_take *take) {
    yomp_camera_memory *memory = &camera->memory;
    if (!memory->recentring) {
        memory->centre_yaw = take->shown->facing;
        return;
    }
    const yomp_camera_tuning *tuning = take->tuning;
    memory->centre_yaw += take->shown->turned;
    float left = (float)yomp_wrap_degrees(memory->centre_yaw - camera->yaw);
    float up = clamp_float(tuning->pitch, tuning->min_pitch, tuning->max_pitch) - camera->pitch;
    memory->recentring = fabsf(left) + fabsf(up) > RECENTRED;
    float share = memory->recentring ? closing(tuning->blend_rate, take->seconds) : 1;
    camera->yaw += left * share;
    camera->pitch += up * share;
}

/// The free view leaves the character looking where it did, and gives that look back afterward.
static void park_or_return(yomp_camera *camera) {
    yomp_camera_memory *memory = &camera->memory;
    bool flying = camera->view == YOMP_FREE_VIEW;
    if (flying && !memory->flying) {
        memory->parked_yaw = camera->yaw;
        memory->parked_pitch = camera->pitch;
    } else if (!flying && memory->flying) {
        camera->yaw = memory->parked_yaw;
        camera->pitch = memory->parked_pitch;
        yomp_camera_cut(camera);
    }
    memory->flying = flying;
}

void yomp_direct_gaze(yomp_camera *camera, const yomp_camera_take *take) {
    yomp_camera_memory *memory = &camera->memory;
    park_or_return(camera);
    if (memory->flying && memory->running) {
        memory->parked_yaw += take->shown->turned;
        return;
    }
    memory->min_pitch = take->tuning->min_pitch;
    memory->max_pitch = take->tuning->max_pitch;
    memory->aiming = take->shown->aiming;
    follow_gravity(camera, take);

    // The kick is part of the look, so shots follow the crosshair. It comes off before the rest is done.
    camera->yaw += take->shown->turned - memory->kicked_left;
    camera->pitch = clamp_float(camera->pitch - memory->kicked_up, memory->min_pitch, memory->max_pitch);
    swing_behind(camera, take);
    recentre(camera, take);
    memory->kicked_left = memory->kick_left.value;
    memory->kicked_up = min_float(memory->kick_up.value, memory->max_pitch - camera->pitch);
    camera->yaw = (float)yomp_wrap_degrees(camera->yaw + memory->kicked_left);
    camera->pitch += memory->kicked_up;
}
