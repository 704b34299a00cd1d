#include "pose/clip_files.h"

enum { MOST_REPORTS = 16 };

typedef struct merger {
    yomp_puppet *puppet;
    const yomp_puppet *file;
    yomp_matrix model_rest[YOMP_MAX_JOINTS], file_rest[YOMP_MAX_JOINTS];
    int matches[YOMP_MAX_JOINTS]; ///< By the file's node; -1 for none.
    bool is_stray[YOMP_MAX_JOINTS];
} merger;

/// A copy with room for `more`, or NULL.
static void *widen(yomp_arena *arena, const void *items, int count, int more, size_t size) {
    void *wider = yomp_arena_take(arena, ((size_t)count + (size_t)more) * size);
    return wider && count ? memcpy(wider, items, (size_t)count * size) : wider;
}

static void place_at_rest(const yomp_puppet *puppet, yomp_matrix *placed) {
    yomp_placement locals[YOMP_MAX_JOINTS];
    yomp_play_take(puppet, NULL, 0, locals);
    yomp_place_nodes(puppet, locals, placed);
}

static void carry_key(const yomp_matrix *by, yomp_channel channel, bool is_tangent, float *key) {
    yomp_placement parts = yomp_placement_from(by);
    if (channel == YOMP_ROTATION) {
        yomp_quat turned = quat_mul(parts.rotation, (yomp_quat){key[0], key[1], key[2], key[3]});
        memcpy(key, &turned, sizeof turned);
        return;
    }
    yomp_vec3 value = vec3(key[0], key[1], key[2]);
    if (channel == YOMP_SCALE)
        value = vec3_scale(value, parts.scale.y);
    else
        value = is_tangent ? matrix_direction(by, value) : matrix_point(by, value);
    memcpy(key, &value, sizeof value);
}

/// Exporters put a skeleton under plain nodes of their own, which turn and scale it. So the keys of a node
/// whose parent has no match are carried into the space of the parent that it has in the model.
static bool adopt_track(merger *merge, yomp_track *track) {
    int old_parent = merge->file->nodes[track->node].parent;
    track->node = merge->matches[track->node];
    int parent = merge->puppet->nodes[track->node].parent;
    if (old_parent < 0 ? parent < 0 : parent >= 0 && merge->matches[old_parent] == parent)
        return true;
    yomp_matrix by = parent < 0 ? matrix_identity() : yomp_matrix_inverse(&merge->model_rest[parent]);
    by = old_parent < 0 ? by : matrix_mul(&by, &merge->file_rest[old_parent]);
    int per_key = track->interpolation == YOMP_CUBIC ? 3 : 1;
    size_t width = track->channel == YOMP_ROTATION ? 4 : 3;
    float *values =
        widen(&merge->puppet->arena, track->values, per_key * track->count, 0, width * sizeof *values);
    for (int i = 0; values && i < per_key * track->count; i++)
        carry_key(&by, track->channel, i % per_key != per_key / 2, &values[(size_t)i * width]);
    track->values = values;
    return values;
}

/// Exporters key the plain node that holds a skeleton. If it stays put, it needs no match.
static bool is_idle_holder(const yomp_puppet *file, const yomp_track *track) {
    size_t width = track->channel == YOMP_ROTATION ? 4 : 3;
    bool is_still = track->interpolation != YOMP_CUBIC;
    for (size_t i = width; is_still && i < width * (size_t)track->count; i++)
        is_still = track->values[i] == track->values[i - width];
    return is_still && !file->nodes[track->node].is_joint && track->node + 1 < file->node_count &&
           file->nodes[track->node + 1].parent == track->node;
}

static bool adopt_take(merger *merge, yomp_take *take) {
    yomp_track *tracks = widen(&merge->puppet->arena, take->tracks, take->track_count, 0, sizeof *tracks);
    int count = 0;
    for (int i = 0; tracks && i < take->track_count; i++) {
        yomp_track track = tracks[i];
        if (merge->matches[track.node] < 0)
            merge->is_stray[track.node] |= !is_idle_holder(merge->file, &track);
        else if (adopt_track(merge, &track))
            tracks[count++] = track;
        else
            return false;
    }
    take->tracks = tracks;
    take->track_count = count;
    return tracks;
}

static bool report_strays(const merger *merge) {
    yomp_puppet *puppet = merge->puppet;
    const char **warnings =
        widen(&puppet->arena, puppet->warnings, puppet->warning_count, MOST_REPORTS, sizeof(const char *));
    if (!warnings)
        return false;
    puppet->warnings = warnings;
    for (int node = 0, reports = 0; node < merge->file->node_count && reports < MOST_REPORTS; node++) {
        if (!merge->is_stray[node])
            continue;
        yomp_guess guess = {.wrong = merge->file->nodes[node].name};
        yomp_error warning;
        yomp_find_node(puppet, guess.wrong, &guess);
        yomp_fail_at(&warning, merge->file->path, 1, "its clips move '%s', which the model lacks%s",
                     guess.wrong, yomp_guess_hint(&guess));
        warnings[puppet->warning_count] =
            yomp_arena_copy(&puppet->arena, warning.message, strlen(warning.message));
        if (!warnings[puppet->warning_count++])
            return false;
        reports++;
    }
    return true;
}

bool yomp_absorb_takes(yomp_puppet *puppet, yomp_puppet *file) {
    merger merge = {.puppet = puppet, .file = file};
    yomp_arena_absorb(&puppet->arena, &file->arena);
    place_at_rest(puppet, merge.model_rest);
    place_at_rest(file, merge.file_rest);
    for (int i = 0; i < file->node_count; i++)
        merge.matches[i] = yomp_find_node(puppet, file->nodes[i].name, NULL);
    yomp_take *takes =
        widen(&puppet->arena, puppet->takes, puppet->take_count, file->take_count, sizeof *takes);
    if (!takes)
        return false;
    puppet->takes = takes;
    for (int i = 0; i < file->take_count; i++) {
        takes[puppet->take_count] = file->takes[i];
        if (!adopt_take(&merge, &takes[puppet->take_count]))
            return false;
        puppet->take_count++;
    }
    return report_strays(&merge);
}
