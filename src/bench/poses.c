#include "bench/poses.h"

#include "pose/blend.h"
#include "world/world.h"

enum { POSE_JOINTS = 67, CLIPS = 4, KEYS_A_SECOND = 30, TICKS_A_SECOND = 60, CHANNELS = 3, MOST_KEYS = 61 };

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
    yomp_track tracks[CLIPS][CHANNELS * POSE_JOINTS];
    float times[MOST_KEYS], values[CLIPS][CHANNELS * POSE_JOINTS][4 * MOST_KEYS];
    character crowd[];
} troupe;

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
static yomp_track waving_track(float *values, uint64_t *stream, int node, yomp_channel channel,
                               const float *times, int count) {
    static const struct {
        int width;
        float middle[4], reach;
    } kinds[] = {[YOMP_TRANSLATION] = {3, {0, 0.1f, 0}, 0.01f},
                 [YOMP_ROTATION] = {4, {0, 0, 0, 1}, 0.25f},
                 [YOMP_SCALE] = {3, {1, 1, 1}, 0.02f}};
    int width = kinds[channel].width;
    for (int part = 0; part < width; part++) {
        double phase = 360 * yomp_random(stream);
        for (int key = 0; key < count; key++)
            values[key * width + part] =
                kinds[channel].middle[part] +
                kinds[channel].reach * (float)yomp_turn_of(phase + 360.0 * key / (count - 1)).sine;
    }
    return (yomp_track){node, channel, YOMP_LINEAR, count, times, values};
}

static bool build_clip(troupe *cast, uint64_t *stream, int clip) {
    static const int key_counts[CLIPS] = {25, 33, 41, MOST_KEYS};
    int count = key_counts[clip];
    for (int key = 0; key < count; key++)
        cast->times[key] = (float)key / KEYS_A_SECOND;
    for (int i = 0; i < CHANNELS * POSE_JOINTS; i++)
        cast->tracks[clip][i] = waving_track(cast->values[clip][i], stream, i / CHANNELS,
                                             (yomp_channel)(i % CHANNELS), cast->times, count);
    cast->takes[clip] =
        (yomp_take){"wave", 0, cast->times[count - 1], cast->tracks[clip], CHANNELS * POSE_JOINTS};
    return yomp_resample(&cast->puppet, &cast->takes[clip], &cast->puppet.arena, &cast->frames[clip]);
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

bool yomp_time_blends(int characters, int rounds, yomp_pose_outcome *outcome, yomp_error *error) {
    troupe *cast = yomp_allocate_zeroed(1, sizeof *cast + (size_t)characters * sizeof(character));
    if (!cast)
        return yomp_out_of_memory(error);
    build_figure(cast);
    uint64_t stream = 1;
    bool built = true;
    for (int clip = 0; built && clip < CLIPS; clip++) {
        built = build_clip(cast, &stream, clip);
        for (int i = 0; i < characters; i++) {
            cast->crowd[i].shares[clip] = (float)yomp_random(&stream);
            cast->crowd[i].weights[clip] = lerp_float(0.1f, 1, (float)yomp_random(&stream));
        }
    }
    *outcome = (yomp_pose_outcome){INFINITY, POSE_JOINTS, 0};
    for (int round = 0; built && round < rounds; round++) {
        double start = yomp_thread_seconds();
        for (int i = 0; i < characters; i++)
            pose(cast, &cast->crowd[i]);
        outcome->seconds = min_double(outcome->seconds, (yomp_thread_seconds() - start) / characters);
    }
    for (int i = 0; built && i < characters; i++)
        outcome->error = max_double(outcome->error, error_of(cast, &cast->crowd[i]));
    yomp_arena_free(&cast->puppet.arena);
    yomp_free(cast);
    return built || yomp_out_of_memory(error);
}

bool yomp_time_poses(yomp_world *world, int rounds, yomp_pose_outcome *outcome, yomp_error *error) {
    yomp_matrix joints[YOMP_MAX_JOINTS];
    yomp_pose whole = {joints, .capacity = YOMP_MAX_JOINTS};
    double least = INFINITY;
    for (int round = 0; round < rounds; round++) {
        double start = yomp_thread_seconds();
        for (uint32_t place = 0; place < world->count; place++)
            if (!yomp_character_pose(world, yomp_character_at(world, place)->id, &whole, error))
                return false;
        least = min_double(least, yomp_thread_seconds() - start);
    }
    *outcome = (yomp_pose_outcome){least / world->count, whole.joint_count, 0};
    return true;
}
