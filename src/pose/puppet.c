#include "pose/puppet.h"

int yomp_find_node(const yomp_puppet *puppet, const char *name, yomp_guess *guess) {
    for (int i = 0; i < puppet->node_count; i++)
        if (strcmp(puppet->nodes[i].name, name) == 0)
            return i;
    for (int i = 0; guess && i < puppet->node_count; i++)
        yomp_guess_offer(guess, puppet->nodes[i].name);
    return -1;
}

int yomp_find_take(const yomp_puppet *puppet, const char *name, yomp_guess *guess) {
    for (int i = 0; i < puppet->take_count; i++)
        if (strcmp(puppet->takes[i].name, name) == 0)
            return i;
    for (int i = 0; guess && i < puppet->take_count; i++)
        yomp_guess_offer(guess, puppet->takes[i].name);
    return -1;
}

/// The last key at or before `time`, or else the first.
static int key_before(const yomp_track *track, float time) {
    int low = 0;
    for (int span = track->count; span > 1; span -= span / 2)
        low += track->times[low + span / 2] <= time ? span / 2 : 0;
    return low;
}

static inline yomp_quat as_rotation(const float *parts) {
    return quat_unit((yomp_quat){parts[0], parts[1], parts[2], parts[3]});
}

static void play_track(const yomp_track *track, float time, yomp_placement *local) {
    size_t width = track->channel == YOMP_ROTATION ? 4 : 3;
    bool cubic = track->interpolation == YOMP_CUBIC;
    int key = key_before(track, time);
    const float *from = track->values + (cubic ? 3 * (size_t)key + 1 : (size_t)key) * width;
    float value[4] = {from[0], from[1], from[2], width == 4 ? from[3] : 0};
    if (track->interpolation != YOMP_STEP && key + 1 < track->count && time > track->times[key]) {
        const float *to = from + (cubic ? 3 : 1) * width;
        float span = track->times[key + 1] - track->times[key], s = (time - track->times[key]) / span;
        if (!cubic && track->channel == YOMP_ROTATION) {
            local->rotation = yomp_quat_slerp(as_rotation(from), as_rotation(to), s);
            return;
        }
        for (size_t i = 0; i < width; i++) {
            value[i] += (to[i] - from[i]) * (cubic ? s * s * (3 - 2 * s) : s);
            if (cubic)
                value[i] += span * s * (1 - s) * ((1 - s) * from[width + i] - s * (to - width)[i]);
        }
    }
    if (track->channel == YOMP_ROTATION)
        local->rotation = as_rotation(value);
    else
        *(track->channel == YOMP_SCALE ? &local->scale : &local->translation) =
            vec3(value[0], value[1], value[2]);
}

void yomp_play_take(const yomp_puppet *puppet, const yomp_take *take, float time, yomp_placement *locals) {
    for (int i = 0; i < puppet->node_count; i++)
        locals[i] = puppet->nodes[i].rest;
    for (int i = 0; take && i < take->track_count; i++)
        play_track(&take->tracks[i], time, &locals[take->tracks[i].node]);
}

void yomp_place_nodes(const yomp_puppet *puppet, const yomp_placement *locals, yomp_matrix *placed) {
    for (int i = 0; i < puppet->node_count; i++) {
        yomp_matrix local = yomp_matrix_from(locals[i]);
        int parent = puppet->nodes[i].parent;
        placed[i] = parent < 0 ? local : matrix_mul(&placed[parent], &local);
    }
}

yomp_vec3 yomp_place_vertex(const yomp_puppet *puppet, int node, const yomp_mesh_vertex *vertex,
                            const yomp_matrix *placed) {
    if (puppet->nodes[node].skin < 0)
        return matrix_point(&placed[node], vertex->position);
    const yomp_skin *skin = &puppet->skins[puppet->nodes[node].skin];
    yomp_vec3 sum = vec3(0, 0, 0);
    for (int i = 0; i < YOMP_COUNT(vertex->weights); i++) {
        if (vertex->weights[i] == 0)
            continue;
        yomp_vec3 bound = matrix_point(&skin->inverse_binds[vertex->joints[i]], vertex->position);
        sum = vec3_add_scaled(sum, matrix_point(&placed[skin->nodes[vertex->joints[i]]], bound),
                              vertex->weights[i]);
    }
    return sum;
}
