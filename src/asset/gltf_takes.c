// A puppet's animations, with their keys as the file has them.
#include "asset/gltf_reader.h"

/// One copy serves every channel that names the accessor.
static const float *keep_floats(yomp_gltf_reader *reader, yomp_gltf_accessor *accessor) {
    if (accessor->floats ||
        !yomp_gltf_count(reader, YOMP_GLTF_KEY_NUMBERS, accessor->count * accessor->shape, accessor->value))
        return accessor->floats;
    float *floats = yomp_gltf_keep(reader, accessor->count * accessor->shape, sizeof *floats);
    if (floats && yomp_gltf_read_floats(&reader->file.json, accessor, 0, accessor->count, floats))
        accessor->floats = floats;
    return accessor->floats;
}

/// Two keys at one time are let pass, since exporters write a cut that way.
static bool read_times(yomp_gltf_reader *reader, const cJSON *sampler, yomp_track *track) {
    yomp_json *json = &reader->file.json;
    const float latest = 1e6f;
    yomp_gltf_accessor *input = yomp_gltf_open_accessor(
        &reader->file, yomp_json_need(json, sampler, "input", cJSON_Number), YOMP_GLTF_SCALAR);
    bool is_checked = input && input->floats;
    const float *times = input ? keep_floats(reader, input) : NULL;
    if (!times)
        return false;
    for (size_t i = 0; !is_checked && i < input->count; i++) {
        if (fabsf(times[i]) > latest)
            return yomp_json_fault(json, input->value, "has a key at %g s, past the limit of %.0f", times[i],
                                   latest);
        if (i && times[i] < times[i - 1])
            return yomp_json_fault(json, input->value,
                                   "holds key times, which must rise, and element %zu does not", i);
    }
    track->times = times;
    track->count = (int)input->count;
    return true;
}

static bool read_values(yomp_gltf_reader *reader, const cJSON *sampler, yomp_track *track) {
    static const char *const interpolations[] = {
        [YOMP_STEP] = "STEP", [YOMP_LINEAR] = "LINEAR", [YOMP_CUBIC] = "CUBICSPLINE", NULL};
    yomp_json *json = &reader->file.json;
    track->interpolation =
        (yomp_interpolation)yomp_json_word(json, sampler, "interpolation", interpolations, YOMP_LINEAR);
    yomp_gltf_accessor *output =
        yomp_gltf_open_accessor(&reader->file, yomp_json_need(json, sampler, "output", cJSON_Number),
                                track->channel == YOMP_ROTATION ? YOMP_GLTF_VEC4 : YOMP_GLTF_VEC3);
    size_t wanted = (size_t)track->count * (track->interpolation == YOMP_CUBIC ? 3 : 1);
    if (!output)
        return false;
    if (output->count != wanted)
        return yomp_json_fault(json, sampler, "has %d %s keys, which need %zu values, but its output has %zu",
                               track->count, interpolations[track->interpolation], wanted, output->count);
    track->values = keep_floats(reader, output);
    return track->values;
}

/// False for a channel that moves no node. It has its times all the same.
static bool read_track(yomp_gltf_reader *reader, const cJSON *channel, const yomp_json_list *samplers,
                       yomp_track *track) {
    enum { WEIGHTS = YOMP_SCALE + 1 };
    static const char *const paths[] = {[YOMP_TRANSLATION] = "translation",
                                        [YOMP_ROTATION] = "rotation",
                                        [YOMP_SCALE] = "scale",
                                        [WEIGHTS] = "weights",
                                        NULL};
    yomp_json *json = &reader->file.json;
    const cJSON *target = yomp_json_need(json, channel, "target", cJSON_Object);
    size_t sampler, node;
    if (!yomp_json_index(json, yomp_json_need(json, channel, "sampler", cJSON_Number), samplers, &sampler) ||
        !read_times(reader, samplers->items[sampler], track) ||
        !yomp_json_index(json, yomp_json_find(json, target, "node", cJSON_Number), &reader->file.nodes,
                         &node))
        return false;
    yomp_json_need(json, target, "path", cJSON_String);
    int path = yomp_json_word(json, target, "path", paths, WEIGHTS);
    if (path == WEIGHTS)
        return false;
    track->node = reader->nodes[node].rank;
    track->channel = (yomp_channel)path;
    return read_values(reader, samplers->items[sampler], track);
}

static void read_take(yomp_gltf_reader *reader, const cJSON *value, yomp_take *take) {
    yomp_json *json = &reader->file.json;
    yomp_json_list channels = yomp_json_objects(json, value, "channels"),
                   samplers = yomp_json_objects(json, value, "samplers");
    yomp_track *tracks = yomp_gltf_keep(reader, channels.count, sizeof *tracks);
    take->tracks = tracks;
    for (size_t i = 0; !json->failed && i < channels.count; i++) {
        yomp_track track = {0};
        if (read_track(reader, channels.items[i], &samplers, &track))
            tracks[take->track_count++] = track;
        if (!track.times)
            return;
        float first = track.times[0], last = track.times[track.count - 1];
        take->start = i ? min_float(take->start, first) : first;
        take->end = i ? max_float(take->end, last) : last;
    }
}

void yomp_gltf_read_takes(yomp_gltf_reader *reader) {
    yomp_json *json = &reader->file.json;
    yomp_json_list list = yomp_json_objects(json, json->root, "animations");
    yomp_gltf_count(reader, YOMP_GLTF_CLIPS, list.count, json->root);
    const char **names = yomp_gltf_name_all(reader, &list, "clip", NULL);
    yomp_take *takes = yomp_gltf_keep(reader, list.count, sizeof *takes);
    for (size_t i = 0; !json->failed && i < list.count; i++) {
        takes[i].name = names[i];
        read_take(reader, list.items[i], &takes[i]);
    }
    reader->puppet->takes = takes;
    reader->puppet->take_count = (int)list.count;
}
