#include "pose/warp.h"

/// In lengths of the leg: the most ground that passes under a planted foot, unless the clips themselves have
/// more.
#define LONGEST_STANCE 0.85f
/// Short steps are lower, down to this share.
#define LOWEST_STEP 0.55f

float yomp_share_of_cycle(const yomp_warp *warp, float phase) {
    return wrap_share(warp->clip->mid_stance + (warp->reversed ? -phase : phase)) /
           (float)warp->clip->strides;
}

/// How far ahead of the body a foot is, in strides, at a time in strides since it passed under it: it stands
/// for `duty`, then eases forward by one.
static float sawtooth(float time, float duty) {
    float since = fabsf(time);
    float ahead = smooth_between(duty / 2, 1 - duty / 2, since) - since;
    return time < 0 ? -ahead : ahead;
}

/// The time in the clip for a foot whose stance lasts `duty`, and not the clip's own.
static float retimed(float time, float duty, float own) {
    float since = fabsf(time);
    float in_clip = since < duty / 2 ? since * own / duty : 0.5f - (0.5f - since) * (1 - own) / (1 - duty);
    return time < 0 ? -in_clip : in_clip;
}

yomp_footprint yomp_warp_foot(const yomp_warp *warp, int side, float phase) {
    const yomp_clip *clip = warp->clip;
    yomp_vec3 own = vec3_scale(vec3_flat(clip->velocity),
                               (warp->reversed ? -1.0f : 1) * clip->seconds / (float)clip->strides);
    float length = vec3_length(warp->stride), own_length = vec3_length(own);
    // A leg reaches only so far, so a longer stride spends less of its time on the ground.
    float reach = max_float(LONGEST_STANCE * warp->leg_length, yomp_stance_of(&warp->pace));
    float duty = warp->pace.duty * length > reach ? reach / length : warp->pace.duty;
    float passing = 0.5f * (float)side, time = wrap_share(phase - passing + 0.5f) - 0.5f;
    float in_clip = retimed(time, duty, clip->duty);
    yomp_footprint foot = yomp_foot_at(clip, side, yomp_share_of_cycle(warp, passing + in_clip));
    foot.at = vec3_add_scaled(foot.at, own, -sawtooth(in_clip, clip->duty));
    foot.at.y *= clamp_float(sqrtf(length / own_length), LOWEST_STEP, 1);
    if (warp->turn != 0) {
        yomp_quat turn = quat_yaw(warp->turn);
        foot = (yomp_footprint){quat_mul(turn, foot.rotation), quat_turn(turn, foot.at)};
    }
    foot.at = vec3_add_scaled(foot.at, warp->stride, sawtooth(time, duty));
    return foot;
}
