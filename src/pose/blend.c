#include "pose/blend.h"

#include "base/lanes.h"

/// A quad is this many rows of four floats: the rotation's, then the translation's and the scale's.
enum { ROTATION_ROWS = 4, SCALE_ROW = 7, ROWS = 10 };
/// Frames a second for keys that are uneven, and the most that one clip has.
enum { DENSE_RATE = 60, MOST_FRAMES = 4096 };
#define LEAST_WEIGHT 1e-6f
#define EACH_ROW _Pragma("GCC unroll 10") for (int row = 0; row < ROWS; row++)

typedef struct rows {
    floats of[ROWS];
} rows;

void yomp_set_local(yomp_quad *pose, int joint, yomp_placement local) {
    float parts[ROWS];
    memcpy(parts, &local, sizeof parts);
    float(*quad)[YOMP_QUAD] = (float(*)[YOMP_QUAD]) & pose[joint / YOMP_QUAD];
    EACH_ROW quad[row][joint % YOMP_QUAD] = parts[row];
}

void yomp_pack_locals(yomp_quad *pose, const yomp_placement *locals, int joint_count) {
    for (int i = 0; i < yomp_quads_for(joint_count) * YOMP_QUAD; i++)
        yomp_set_local(pose, i, i < joint_count ? locals[i] : placement_of(quat_identity(), vec3(0, 0, 0)));
}

// ---- Frames

static bool has_even_keys(const yomp_track *track, const yomp_take *take) {
    float gap = (take->end - take->start) / (float)(track->count - 1);
    for (int i = 0; i < track->count; i++)
        if (fabsf(track->times[i] - take->start - gap * (float)i) > 0.05f * gap)
            return false;
    return true;
}

int yomp_frames_for(const yomp_take *take) {
    const float slowest_keys = 10;
    float seconds = take->end - take->start;
    const yomp_track *densest = NULL;
    for (int i = 0; i < take->track_count; i++)
        if (!densest || take->tracks[i].count > densest->count)
            densest = &take->tracks[i];
    if (!densest || seconds <= 0)
        return 1;
    bool fits = densest->interpolation == YOMP_LINEAR && densest->count <= MOST_FRAMES &&
                (float)(densest->count - 1) >= slowest_keys * seconds && has_even_keys(densest, take);
    return fits ? densest->count : 1 + (int)clamp_float(seconds * DENSE_RATE + 0.5f, 1, MOST_FRAMES - 1);
}

LANE_FUNCTION rows load_rows(const yomp_quad *quad) {
    rows loaded;
    EACH_ROW loaded.of[row] = load((const float *)quad + (ptrdiff_t)row * YOMP_QUAD);
    return loaded;
}

LANE_FUNCTION void store_rows(yomp_quad *quad, const rows *from) {
    EACH_ROW store((float *)quad + (ptrdiff_t)row * YOMP_QUAD, from->of[row]);
}

LANE_FUNCTION floats dot_rotations(const rows *a, const rows *b) {
    return (a->of[0] * b->of[0] + a->of[1] * b->of[1]) + (a->of[2] * b->of[2] + a->of[3] * b->of[3]);
}

LANE_FUNCTION floats negate_where_negative(floats a, floats sign) {
    return (floats)((choices)a ^ ((sign < 0) & INT32_MIN));
}

void yomp_align_frames(yomp_frames *frames) {
    for (size_t i = (size_t)frames->quads; i < (size_t)frames->quads * (size_t)frames->count; i++) {
        rows before = load_rows(&frames->poses[i - (size_t)frames->quads]),
             now = load_rows(&frames->poses[i]);
        floats side = dot_rotations(&before, &now);
        for (int row = 0; row < ROTATION_ROWS; row++)
            store(frames->poses[i].rotation[row], negate_where_negative(now.of[row], side));
    }
}

bool yomp_resample(const yomp_puppet *puppet, const yomp_take *take, yomp_arena *arena, yomp_frames *frames) {
    *frames = (yomp_frames){.count = yomp_frames_for(take), .quads = yomp_quads_for(puppet->node_count)};
    size_t size = (size_t)frames->count * (size_t)frames->quads * sizeof(yomp_quad);
    frames->poses = size <= YOMP_MAX_FRAME_BYTES ? yomp_arena_take(arena, size) : NULL;
    yomp_placement *locals = yomp_arena_take(arena, (size_t)puppet->node_count * sizeof *locals);
    if (!frames->poses || !locals)
        return false;
    for (int frame = 0; frame < frames->count; frame++) {
        yomp_play_take(puppet, take, yomp_time_in(take, frame, frames->count), locals);
        yomp_pack_locals(yomp_frame_at(frames, frame), locals, puppet->node_count);
    }
    yomp_align_frames(frames);
    return true;
}

// ---- Blending

/// The two frames around a moment.
typedef struct moment {
    const yomp_quad *before, *after;
    floats fraction;
} moment;

static moment moment_of(const yomp_sample *sample) {
    yomp_between at = yomp_frames_around(sample->frames->count, sample->share);
    return (moment){yomp_frame_at(sample->frames, at.before), yomp_frame_at(sample->frames, at.after),
                    every(at.fraction)};
}

/// The rotations are left a little short: whoever uses them normalises once, at the end.
LANE_FUNCTION rows sample_quad(const moment *at, int quad) {
    rows value = load_rows(&at->before[quad]), after = load_rows(&at->after[quad]);
    EACH_ROW value.of[row] += (after.of[row] - value.of[row]) * at->fraction;
    return value;
}

LANE_FUNCTION floats weights_of(const yomp_sample *sample, int quad) {
    return sample->mask ? load(sample->mask + (ptrdiff_t)quad * YOMP_QUAD) * sample->weight
                        : every(sample->weight);
}

LANE_FUNCTION void add_weighted(rows *sum, const rows *value, floats weight) {
    floats turned = negate_where_negative(weight, dot_rotations(sum, value));
    EACH_ROW sum->of[row] += value->of[row] * (row < ROTATION_ROWS ? turned : weight);
}

LANE_FUNCTION void normalise_rotations(rows *pose) {
    floats scale = 1 / root(dot_rotations(pose, pose));
    for (int row = 0; row < ROTATION_ROWS; row++)
        pose->of[row] *= scale;
}

void yomp_blend(const yomp_sample *samples, int count, const yomp_quad *rest, int quads, yomp_quad *pose) {
    moment moments[YOMP_MAX_SAMPLES];
    for (int i = 0; i < count; i++)
        moments[i] = moment_of(&samples[i]);
    // The sums stay in registers while every sample of a quad passes through them.
    for (int quad = 0; quad < quads; quad++) {
        rows sum = {0};
        floats total = every(0);
        for (int i = 0; i < count; i++) {
            floats weight = weights_of(&samples[i], quad);
            if (!bits_of(weight != 0))
                continue;
            rows value = sample_quad(&moments[i], quad);
            add_weighted(&sum, &value, weight);
            total += weight;
        }
        choices unweighted = total < LEAST_WEIGHT;
        if (bits_of(unweighted)) {
            rows resting = load_rows(&rest[quad]);
            EACH_ROW sum.of[row] = pick(unweighted, resting.of[row], sum.of[row]);
            total = pick(unweighted, every(1), total);
        }
        normalise_rotations(&sum);
        floats scale = 1 / total;
        for (int row = ROTATION_ROWS; row < ROWS; row++)
            sum.of[row] *= scale;
        store_rows(&pose[quad], &sum);
    }
}

/// Sets the rotations of `a` to `b` and then `a`.
LANE_FUNCTION void multiply_rotations(rows *a, const rows *b) {
    vectors u = {a->of[0], a->of[1], a->of[2]}, v = {b->of[0], b->of[1], b->of[2]};
    vectors axis = along(along(cross(u, v), v, a->of[3]), u, b->of[3]);
    a->of[3] = a->of[3] * b->of[3] - dot(u, v);
    a->of[0] = axis.x, a->of[1] = axis.y, a->of[2] = axis.z;
}

void yomp_subtract_pose(yomp_quad *pose, const yomp_quad *reference, int quads) {
    for (int quad = 0; quad < quads; quad++) {
        rows value = load_rows(&pose[quad]), difference = load_rows(&reference[quad]);
        difference.of[3] = -difference.of[3];
        multiply_rotations(&difference, &value);
        for (int row = ROTATION_ROWS; row < SCALE_ROW; row++)
            difference.of[row] = value.of[row] - difference.of[row];
        for (int row = SCALE_ROW; row < ROWS; row++)
            difference.of[row] = pick(difference.of[row] == 0, every(1), value.of[row] / difference.of[row]);
        store_rows(&pose[quad], &difference);
    }
}

void yomp_add_sample(yomp_quad *pose, yomp_sample difference) {
    moment at = moment_of(&difference);
    for (int quad = 0; quad < difference.frames->quads; quad++) {
        rows value = load_rows(&pose[quad]), added = sample_quad(&at, quad);
        floats weight = weights_of(&difference, quad), turned = negate_where_negative(weight, added.of[3]);
        for (int row = 0; row < ROTATION_ROWS; row++)
            added.of[row] *= turned;
        added.of[3] += 1 - weight;
        multiply_rotations(&value, &added);
        normalise_rotations(&value);
        for (int row = ROTATION_ROWS; row < SCALE_ROW; row++)
            value.of[row] += added.of[row] * weight;
        for (int row = SCALE_ROW; row < ROWS; row++)
            value.of[row] *= 1 + (added.of[row] - 1) * weight;
        store_rows(&pose[quad], &value);
    }
}

// ---- Local to model

/// Gives each of four joints its column, from a row for each part.
LANE_FUNCTION void scatter_column(vectors parts, float last, int column, yomp_matrix *matrices) {
    floats xy_low = __builtin_shufflevector(parts.x, parts.y, 0, 4, 1, 5),
           xy_high = __builtin_shufflevector(parts.x, parts.y, 2, 6, 3, 7),
           zw_low = __builtin_shufflevector(parts.z, every(last), 0, 4, 1, 5),
           zw_high = __builtin_shufflevector(parts.z, every(last), 2, 6, 3, 7);
    store(matrices[0].columns[column], __builtin_shufflevector(xy_low, zw_low, 0, 1, 4, 5));
    store(matrices[1].columns[column], __builtin_shufflevector(xy_low, zw_low, 2, 3, 6, 7));
    store(matrices[2].columns[column], __builtin_shufflevector(xy_high, zw_high, 0, 1, 4, 5));
    store(matrices[3].columns[column], __builtin_shufflevector(xy_high, zw_high, 2, 3, 6, 7));
}

LANE_FUNCTION void matrices_of(const yomp_quad *quad, yomp_matrix *matrices) {
    rows local = load_rows(quad);
    floats x = local.of[0], y = local.of[1], z = local.of[2], w = local.of[3], x2 = x + x, y2 = y + y,
           z2 = z + z;
    vectors right = {1 - y2 * y - z2 * z, x2 * y + z2 * w, x2 * z - y2 * w},
            up = {x2 * y - z2 * w, 1 - x2 * x - z2 * z, y2 * z + x2 * w},
            back = {x2 * z + y2 * w, y2 * z - x2 * w, 1 - x2 * x - y2 * y};
    scatter_column(times(right, local.of[SCALE_ROW]), 0, 0, matrices);
    scatter_column(times(up, local.of[SCALE_ROW + 1]), 0, 1, matrices);
    scatter_column(times(back, local.of[SCALE_ROW + 2]), 0, 2, matrices);
    scatter_column((vectors){local.of[4], local.of[5], local.of[6]}, 1, 3, matrices);
}

void yomp_local_to_model(const yomp_quad *pose, const int *parents, int joint_count, yomp_matrix *model) {
    for (int first = 0; first < joint_count; first += YOMP_QUAD) {
        yomp_matrix locals[YOMP_QUAD];
        matrices_of(&pose[first / YOMP_QUAD], locals);
        for (int joint = first; joint < first + YOMP_QUAD && joint < joint_count; joint++)
            model[joint] = parents[joint] < 0 ? locals[joint - first]
                                              : matrix_mul(&model[parents[joint]], &locals[joint - first]);
    }
}
