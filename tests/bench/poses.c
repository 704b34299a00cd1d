#include "poses.h"

#include "../unit/support/essential.h"
#include "../unit/support/random.h"
#include "base/system.h"
#include "pose/blend.h"

enum { CLIPS = 4, KEYS_A_SECOND = 30, TICKS_A_SECOND = 60, CHANNELS = 3 };

typedef struct character {
    float shares[CLIPS], weights[CLIPS];
    yomp_matrix joints[POSE_JOINTS];
} character;

typedef struct troupe {
    yomp_puppet puppet;
    yomp_puppet_node nodes[POSE_JOINTS];
    int parents[POSE_JOINTS];
    yomp_take takes[CLIPS];
    yomp_frames frames[CLIPS];
} troupe;

static void *take(yomp_arena *arena, size_t size) {
    void *bytes = yomp_arena_take(arena, size);
    if (!bytes)
        give_up("out of memory");
    return bytes;
}

// ---- The figure and its clips

/// Returns its last joint.
static int add_chain(troupe *cast, int parent, int length) {
    for (; length > 0; length--) {
        int joint = cast->puppet.node_count++;
        cast->nodes[joint].parent = cast->parents[joint] = parent;
        parent = joint;
    }
    return parent;
}

/// A root, hips, spine and head, and on each side a leg and an arm with five fingers.
static void build_figure(troupe *cast) {
    int hips = add_chain(cast, -1, 2), chest = add_chain(cast, hips, 3);
    add_chain(cast, chest, 4);
    for (int side = 0; side < 2; side++)
        for (int hand = add_chain(cast, chest, 4), finger = 0; finger < 5; finger++)
            add_chain(cast, hand, 4);
    for (int side = 0; side < 2; side++)
        add_chain(cast, hips, 5);
    cast->puppet.nodes = cast->nodes;
}

/// Every part of every joint moves, so nothing is gained by a track's being constant.
static yomp_track waving_track(yomp_arena *arena, dice *dice, int node, yomp_channel channel,
                               const float *times, int count) {
    static const struct {
        int width;
        float middle[4], reach;
    } kinds[] = {[YOMP_TRANSLATION] = {3, {0, 0.1f, 0}, 0.01f},
                 [YOMP_ROTATION] = {4, {0, 0, 0, 1}, 0.25f},
                 [YOMP_SCALE] = {3, {1, 1, 1}, 0.02f}};
    int width = kinds[channel].width;
    float *values = take(arena, (size_t)count * (size_t)width * sizeof *values);
    for (int part = 0; part < width; part++) {
        double phase = roll(dice, 0, 360);
        for (int key = 0; key < count; key++)
            values[key * width + part] =
                kinds[channel].middle[part] +
                kinds[channel].reach * (float)yomp_turn_of(phase + 360.0 * key / (count - 1)).sine;
    }
    return (yomp_track){node, channel, YOMP_LINEAR, count, times, values};
}

static void build_clip(troupe *cast, dice *dice, int clip) {
    static const int key_counts[CLIPS] = {25, 33, 41, 61};
    yomp_arena *arena = &cast->puppet.arena;
    int count = key_counts[clip];
    float *times = take(arena, (size_t)count * sizeof *times);
    yomp_track *tracks = take(arena, sizeof *tracks * CHANNELS * POSE_JOINTS);
    for (int key = 0; key < count; key++)
        times[key] = (float)key / KEYS_A_SECOND;
    for (int i = 0; i < CHANNELS * POSE_JOINTS; i++)
        tracks[i] = waving_track(arena, dice, i / CHANNELS, (yomp_channel)(i % CHANNELS), times, count);
    cast->takes[clip] = (yomp_take){"wave", 0, times[count - 1], tracks, CHANNELS * POSE_JOINTS};
    if (!yomp_resample(&cast->puppet, &cast->takes[clip], arena, &cast->frames[clip]))
        give_up("out of memory");
}

// ---- The work

static void pose(const troupe *cast, character *who) {
    yomp_sample samples[CLIPS];
    yomp_quad locals[POSE_JOINTS / YOMP_QUAD + 1];
    for (int i = 0; i < CLIPS; i++) {
        who->shares[i] += 1 / (TICKS_A_SECOND * cast->takes[i].end);
        who->shares[i] -= (float)(who->shares[i] >= 1);
        samples[i] = (yomp_sample){&cast->frames[i], who->shares[i], who->weights[i], NULL};
    }
    yomp_blend(samples, CLIPS, cast->frames[0].poses, cast->frames[0].quads, locals);
    yomp_local_to_model(locals, cast->parents, POSE_JOINTS, who->joints);
}

/// Against the same pose from the keys themselves, one joint at a time.
static double error_of(const troupe *cast, const character *who) {
    yomp_placement played[POSE_JOINTS], mean[POSE_JOINTS] = {0};
    yomp_matrix placed[POSE_JOINTS];
    float total = 0;
    for (int i = 0; i < CLIPS; i++)
        total += who->weights[i];
    for (int i = 0; i < CLIPS; i++) {
        float weight = who->weights[i] / total;
        yomp_play_take(&cast->puppet, &cast->takes[i], who->shares[i] * cast->takes[i].end, played);
        for (int joint = 0; joint < POSE_JOINTS; joint++)
            mean[joint] =
                (yomp_placement){quat_add_scaled(mean[joint].rotation, played[joint].rotation, weight),
                                 vec3_add_scaled(mean[joint].translation, played[joint].translation, weight),
                                 vec3_add_scaled(mean[joint].scale, played[joint].scale, weight)};
    }
    for (int joint = 0; joint < POSE_JOINTS; joint++)
        mean[joint].rotation = quat_unit(mean[joint].rotation);
    yomp_place_nodes(&cast->puppet, mean, placed);
    double error = 0;
    for (int joint = 0; joint < POSE_JOINTS; joint++)
        error = max_double(
            error, vec3_length(vec3_sub(matrix_origin(&placed[joint]), matrix_origin(&who->joints[joint]))));
    return error;
}

pose_outcome run_poses(int characters, int rounds) {
    dice dice = {1};
    troupe cast = {0};
    build_figure(&cast);
    character *crowd = take(&cast.puppet.arena, (size_t)characters * sizeof *crowd);
    for (int clip = 0; clip < CLIPS; clip++) {
        build_clip(&cast, &dice, clip);
        for (int i = 0; i < characters; i++) {
            crowd[i].shares[clip] = (float)roll(&dice, 0, 1);
            crowd[i].weights[clip] = (float)roll(&dice, 0.1, 1);
        }
    }
    pose_outcome result = {INFINITY, 0};
    for (int round = 0; round < rounds; round++) {
        double start = yomp_thread_seconds();
        for (int i = 0; i < characters; i++)
            pose(&cast, &crowd[i]);
        result.microseconds =
            min_double(result.microseconds, 1e6 * (yomp_thread_seconds() - start) / characters);
    }
    for (int i = 0; i < characters; i++)
        result.error = max_double(result.error, error_of(&cast, &crowd[i]));
    yomp_arena_free(&cast.puppet.arena);
    return result;
}
