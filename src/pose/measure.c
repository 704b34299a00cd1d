// What a clip's feet and hips say about it: how fast it goes, when each foot is down, and which leads.
#include "pose/clip.h"

/// Metres above a foot's lowest within which it may be bearing weight.
#define LOW_FOOT 0.03f
/// A foot that never comes nearer the floor than this is meant to be off it.
#define HOVERING 0.04f
/// What a swinging foot clears, at least.
#define CLEARANCE 0.04f
/// Metres of jitter that a planted foot may have in any clip.
#define JITTER 0.003f
/// Metres a second. Feet that go slower are only shifting.
#define LEAST_CYCLE_SPEED 0.1f
/// Moments at which a clip is looked at: enough for the quickest steps of a long one.
enum { PROBES = 96, MOST_STRIDES = 8 };

/// One foot, between two probes.
typedef struct probe {
    float lift;         ///< Above the lowest that it comes.
    yomp_vec3 velocity; ///< Of the point that it stands on.
} probe;

typedef struct survey {
    float floors[YOMP_SIDES];
    probe probes[YOMP_SIDES * PROBES];
} survey;

static yomp_vec3 sole_velocity(const yomp_rig *rig, const yomp_clip *clip, int side, float from, float to) {
    const yomp_sole *sole = &rig->soles[side];
    yomp_footprint a = yomp_key_at(clip, from).feet[side], b = yomp_key_at(clip, to).feet[side];
    yomp_vec3 point = yomp_pivot_of(sole, b.rotation);
    yomp_vec3 moved =
        vec3_sub(vec3_add(b.at, quat_turn(b.rotation, point)), vec3_add(a.at, quat_turn(a.rotation, point)));
    return vec3_scale(vec3_flat(moved), 1 / ((to - from) * clip->seconds));
}

/// A sole is judged from the mesh, so the height at which a clip really plants it is a little off.
static float floor_of(const yomp_clip *clip, int side) {
    const float upright = 0.5f;
    const yomp_footprint *lowest = &clip->keys[0].feet[side];
    for (int frame = 1; frame < clip->frames.count; frame++)
        lowest = clip->keys[frame].feet[side].at.y < lowest->at.y ? &clip->keys[frame].feet[side] : lowest;
    bool stands = quat_turn(lowest->rotation, vec3(0, 1, 0)).y > upright;
    if (clip->use == YOMP_AS_CYCLE && stands && lowest->at.y < 3 * HOVERING)
        return lowest->at.y;
    return stands && lowest->at.y < HOVERING ? max_float(lowest->at.y, -HOVERING / 2) : 0;
}

static float median(float *values, int count) {
    for (int sorted = 1; sorted < count; sorted++)
        for (int i = sorted; i && values[i - 1] > values[i]; i--) {
            float larger = values[i - 1];
            values[i - 1] = values[i];
            values[i] = larger;
        }
    return count ? values[count / 2] : 0;
}

static bool bears_weight(const probe *foot, yomp_vec3 heading) {
    return foot->lift < LOW_FOOT && vec3_dot(foot->velocity, heading) < 0;
}

/// Over a whole cycle a foot goes nowhere, so whichever way it goes while it is low is backward.
static yomp_vec3 velocity_from_feet(const survey *feet) {
    yomp_vec3 drift = {0}, planted = {0};
    for (const probe *foot = feet->probes; foot < feet->probes + YOMP_COUNT(feet->probes); foot++)
        drift = vec3_add_scaled(drift, foot->velocity, -1 / (LOW_FOOT / 4 + foot->lift));
    float speeds[YOMP_COUNT(feet->probes)];
    int count = 0;
    for (const probe *foot = feet->probes; foot < feet->probes + YOMP_COUNT(feet->probes); foot++)
        if (bears_weight(foot, drift)) {
            planted = vec3_sub(planted, foot->velocity);
            speeds[count++] = vec3_length(foot->velocity);
        }
    return vec3_scale(vec3_unit(planted), median(speeds, count));
}

static yomp_vec3 from_right_to_left(const yomp_clip *clip, float share) {
    yomp_clip_key key = yomp_key_at(clip, share);
    return vec3_sub(key.feet[YOMP_LEFT].at, key.feet[YOMP_RIGHT].at);
}

/// The gap between the feet, along the way, is near to a sine. Its strongest harmonic counts the strides, and
/// that one falls through zero as the left foot passes under the body.
static void find_rhythm(yomp_clip *clip, yomp_vec3 heading) {
    yomp_turn turns[PROBES];
    float gaps[PROBES];
    for (int i = 0; i < PROBES; i++) {
        yomp_vec3 gap = from_right_to_left(clip, (float)i / PROBES);
        turns[i] = yomp_turn_of(360.0 * i / PROBES);
        gaps[i] = vec3_dot(gap, heading);
        clip->straddle += vec3_cross(heading, gap).y / PROBES;
    }
    double strongest = -1;
    for (int strides = 1; strides <= MOST_STRIDES; strides++) {
        double sine = 0, cosine = 0;
        for (int i = 0; i < PROBES; i++) {
            sine += gaps[i] * turns[i * strides % PROBES].sine;
            cosine += gaps[i] * turns[i * strides % PROBES].cosine;
        }
        if (sine * sine + cosine * cosine <= strongest)
            continue;
        strongest = sine * sine + cosine * cosine;
        clip->strides = strides;
        clip->mid_stance = wrap_share((float)(yomp_atan2(cosine, -sine) / (2 * YOMP_PI)));
    }
}

/// Returns how far a planted foot wavers in height.
static float measure_cycle(const yomp_rig *rig, yomp_clip *clip, survey *feet) {
    for (int i = 0; i < YOMP_COUNT(feet->probes); i++) {
        int side = i / PROBES;
        float from = (float)(i % PROBES) / PROBES, to = from + 1.0f / PROBES;
        float lift = yomp_key_at(clip, (from + to) / 2).feet[side].at.y - feet->floors[side];
        feet->probes[i] = (probe){max_float(lift, 0), sole_velocity(rig, clip, side, from, to)};
    }
    if (!clip->evidence) {
        clip->velocity = velocity_from_feet(feet);
        clip->evidence = vec3_length(clip->velocity) > LEAST_CYCLE_SPEED ? YOMP_FROM_FOOT : YOMP_NO_EVIDENCE;
    }
    yomp_vec3 heading = vec3_unit(clip->velocity);
    float lifts[YOMP_COUNT(feet->probes)];
    int down = 0;
    for (const probe *foot = feet->probes; foot < feet->probes + YOMP_COUNT(feet->probes); foot++)
        if (bears_weight(foot, heading))
            lifts[down++] = foot->lift;
    float waver = min_float(1.5f * median(lifts, down), LOW_FOOT);
    while (down && lifts[down - 1] > waver + 2 * JITTER)
        down--;
    clip->duty = clamp_float((float)down / YOMP_COUNT(feet->probes), 0.1f, 0.8f);
    find_rhythm(clip, heading);
    return waver;
}

/// A foot that a clip drags forward would be taken for planted, and held back.
static float least_lift(const yomp_clip *clip, const probe *probes, int frame) {
    float squared = vec3_dot(clip->velocity, clip->velocity);
    if (clip->use != YOMP_AS_CYCLE || clip->frames.count < 2 || !clip->evidence)
        return 0;
    int after = frame * PROBES / (clip->frames.count - 1) % PROBES;
    float forward = min_float(vec3_dot(probes[after].velocity, clip->velocity),
                              vec3_dot(probes[(after + PROBES - 1) % PROBES].velocity, clip->velocity));
    return CLEARANCE * smooth_between(-0.5f, 0.7f, forward / squared);
}

static float hips_height(const yomp_rig *rig, const yomp_clip *clip, int frame) {
    return yomp_get_local(yomp_frame_at(&clip->frames, frame), rig->roles[YOMP_HIPS]).translation.y;
}

static float lower_lift(const yomp_clip_key *key) {
    return min_float(key->feet[YOMP_LEFT].at.y, key->feet[YOMP_RIGHT].at.y);
}

/// The capsule leaves the ground at once, and lands unannounced, so a clip's wind-up and fall are skipped.
static void find_flight(const yomp_rig *rig, yomp_clip *clip) {
    int last = clip->frames.count - 1, lowest = 0, landed = 0;
    for (int frame = 1; frame < last * 3 / 4 && lower_lift(&clip->keys[frame]) < LOW_FOOT; frame++)
        lowest = hips_height(rig, clip, frame) < hips_height(rig, clip, lowest) ? frame : lowest;
    int risen = lowest;
    while (risen < last * 3 / 4 && hips_height(rig, clip, risen) < hips_height(rig, clip, 0) - LOW_FOOT &&
           lower_lift(&clip->keys[risen]) < LOW_FOOT)
        risen++;
    while (landed < last / 2 && lower_lift(&clip->keys[landed]) > LOW_FOOT)
        landed++;
    clip->take_off = last ? (float)risen / (float)last : 0;
    clip->touch_down = last ? (float)landed / (float)last : 0;
}

void yomp_measure_clip(const yomp_rig *rig, yomp_clip *clip) {
    survey feet = {.floors = {floor_of(clip, YOMP_LEFT), floor_of(clip, YOMP_RIGHT)}};
    bool cycles = clip->use == YOMP_AS_CYCLE && clip->frames.count > 1;
    float waver = cycles ? measure_cycle(rig, clip, &feet) : JITTER;
    for (int side = 0; side < YOMP_SIDES; side++)
        for (int frame = 0; frame < clip->frames.count; frame++) {
            float *lift = &clip->keys[frame].feet[side].at.y;
            *lift = max_float(*lift - feet.floors[side] - waver,
                              least_lift(clip, &feet.probes[(ptrdiff_t)side * PROBES], frame));
        }
    find_flight(rig, clip);
    yomp_vec3 heading = clip->evidence ? vec3_unit(clip->velocity) : vec3(0, 0, -1);
    for (int tenth = 0; tenth < 4; tenth++)
        clip->lead += vec3_dot(from_right_to_left(clip, 0.1f * (float)tenth), heading) / 4;
}
