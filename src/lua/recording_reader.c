// Reads a recording through once: checks every entry, gathers its files, and finds its models on this disk.
#include "asset/model.h"
#include "lua/replay.h"

#include <string.h>

/// Of one generation. Far more than any world reads; it bounds the time that looking them up takes.
enum { MOST_PAPERS = 1 << 12 };

typedef struct reading {
    yomp_recording *recording;
    const char *dir;
    const yomp_callbacks *host;
    yomp_bookmark at;
    yomp_text scratch;
    size_t text_left; ///< Bytes that its files may yet unpack to.
    yomp_error *error;
} reading;

bool yomp_next_entry(yomp_bookmark *at, yomp_input_memory *memory, yomp_recorded *entry) {
    if (at->rest.next == at->rest.end)
        return false;
    at->rest.failed = !yomp_take_entry(&at->rest, memory, entry);
    if (at->rest.failed)
        return false;
    at->tick += entry->kind == YOMP_ENTRY_TICK;
    at->snapshots += entry->kind == YOMP_CALL_SNAPSHOT;
    for (int part = 0; entry->kind == YOMP_CALL_RELOAD && part < YOMP_RULES_PARTS; part++)
        at->generations[part] += entry->flags >> part & 1;
    if ((entry->kind == YOMP_ENTRY_KEYFRAME || entry->kind == YOMP_CALL_RESTORE) &&
        entry->flags & YOMP_STATE_IS_BASE)
        at->base = entry->packed;
    return true;
}

static bool damaged(const reading *from, const char *what) {
    return yomp_fail_at(from->error, from->recording->path, 1, "the recording is damaged: %s at tick %.0f",
                        what, (double)from->at.tick);
}

static bool unpack(reading *from, yomp_bytes packed) {
    if (!yomp_unpack(&from->scratch, packed, &(yomp_text){0}, from->text_left))
        return from->scratch.failed ? yomp_out_of_memory(from->error)
                                    : damaged(from, "a file does not unpack");
    from->text_left -= from->scratch.size;
    return true;
}

static bool start_generations(reading *from, uint64_t parts) {
    yomp_recording *recording = from->recording;
    for (int part = 0; part < YOMP_RULES_PARTS; part++)
        if (parts >> part & 1 &&
            !YOMP_PUSH(recording->generations[part], ((yomp_dossier){.dir = recording->world.detail})))
            return yomp_out_of_memory(from->error);
    return true;
}

static bool read_world(reading *from, yomp_input_memory *memory) {
    yomp_recording *recording = from->recording;
    yomp_recorded *world = &recording->world, state = {0};
    if (!yomp_next_entry(&from->at, memory, world) || world->kind != YOMP_ENTRY_WORLD ||
        world->count > YOMP_LAST_TICK)
        return damaged(from, "it describes no world");
    from->at.tick = world->count;
    if (world->flags && !(yomp_next_entry(&from->at, memory, &state) && state.kind == YOMP_ENTRY_KEYFRAME))
        return damaged(from, "it has no start state");
    recording->start = (yomp_keyframe){from->at, state.packed, state.flags};
    if (!start_generations(from, UINT64_MAX) || !unpack(from, world->packed))
        return false;
    if (!from->scratch.size)
        return true;
    const yomp_source *source = yomp_make_source(&recording->arena, YOMP_TABLE_PATH, "", 0, from->error);
    yomp_bytes table = {from->scratch.bytes, from->scratch.bytes + from->scratch.size, false};
    if (source)
        recording->map_table = yomp_take_value(table, source, yomp_map_limits.values, &recording->arena);
    return (recording->map_table && recording->map_table->type == YOMP_TABLE) ||
           damaged(from, "its map is malformed");
}

/// The places to look, in order: in the user's folder, beside the recording, and where it was.
static void add_place(const reading *from, const yomp_recorded *model, int place, yomp_text *path) {
    const char *slash = strrchr(model->name, '/');
    if (place == 0) {
        yomp_start_path(path, from->recording->world.detail);
        size_t folder = strncmp(model->name, yomp_text_string(path), path->size) == 0 ? path->size : 0;
        path->size = 0;
        yomp_start_path(path, model->name[folder] == '/' ? "" : from->dir);
        yomp_text_print(path, "%s", model->name + folder);
    } else if (place == 1) {
        yomp_add_path_beside(path, from->recording->path, slash ? slash + 1 : model->name);
    } else {
        yomp_text_print(path, "%s", model->detail);
    }
}

/// The first place that has the same bytes, or else the first that has any. `location` fails if memory does.
static bool locate(const reading *from, const yomp_recorded *model, yomp_text *location) {
    enum { PLACES = 3 };
    bool same = false;
    for (int place = 0; !same && place < PLACES; place++) {
        yomp_text path = {0}, content = {0};
        add_place(from, model, place, &path);
        yomp_error cause;
        bool read = !path.failed && yomp_read_content(from->host, yomp_text_string(&path),
                                                      YOMP_MAX_MODEL_BYTES, &content, &cause);
        location->failed |= path.failed || (!read && yomp_was_out_of_memory(&cause));
        same = read && yomp_hash(0, yomp_text_string(&content), content.size) == model->hash;
        if (same || (read && !location->size)) {
            location->size = 0;
            yomp_text_add(location, path.bytes, path.size);
        }
        yomp_text_free(&path);
        yomp_text_free(&content);
    }
    return same;
}

static bool note_change(yomp_recording *recording, yomp_changed_model model) {
    for (size_t i = 0; i < recording->changed.count; i++)
        if (strcmp(recording->changed.items[i].path, model.path) == 0)
            return true;
    return YOMP_PUSH(recording->changed, model);
}

static bool read_model(reading *from, yomp_dossier *dossier, const yomp_recorded *model) {
    yomp_recording *recording = from->recording;
    bool is_stock = strncmp(model->name, YOMP_STOCK_PREFIX, strlen(YOMP_STOCK_PREFIX)) == 0;
    yomp_text *location = &from->scratch;
    location->size = 0;
    bool same = is_stock ? yomp_stock_hash(model->name) == model->hash : locate(from, model, location);
    if (location->failed)
        return yomp_out_of_memory(from->error);
    if (!is_stock && !location->size)
        return yomp_fail_at(
            from->error, recording->path, 1,
            "the recording needs the model %s, which is missing (put it beside the recording, "
            "or name its folder with --dir)",
            model->name);
    yomp_paper paper = {model->name, .hash = model->hash, .location = location->bytes};
    return ((same || note_change(recording, (yomp_changed_model){model->name, is_stock})) &&
            (is_stock || yomp_file_paper(dossier, paper, false))) ||
           yomp_out_of_memory(from->error);
}

static bool read_paper(reading *from, const yomp_recorded *entry) {
    if (entry->flags >= YOMP_RULES_PARTS)
        return damaged(from, "a file belongs to nothing");
    yomp_dossier *dossier =
        &from->recording->generations[entry->flags].items[from->at.generations[entry->flags]];
    if (dossier->papers.count == MOST_PAPERS || from->recording->changed.count == MOST_PAPERS)
        return damaged(from, "it has too many files");
    if (entry->kind == YOMP_ENTRY_MODEL)
        return read_model(from, dossier, entry);
    if (!unpack(from, entry->packed))
        return false;
    if (from->scratch.size > (entry->flags == YOMP_OF_MAP ? yomp_map_limits : yomp_profile_limits).file_size)
        return damaged(from, "a file is larger than its limit");
    yomp_paper paper = {entry->name, from->scratch.bytes, .size = from->scratch.size};
    return yomp_file_paper(dossier, paper, false) || yomp_out_of_memory(from->error);
}

static bool read_entry(reading *from, const yomp_recorded *entry) {
    yomp_recording *recording = from->recording;
    switch (entry->kind) {
    case YOMP_ENTRY_WORLD:
        return damaged(from, "it describes a second world");
    case YOMP_ENTRY_TEXT:
    case YOMP_ENTRY_MODEL:
        return read_paper(from, entry);
    case YOMP_ENTRY_KEYFRAME:
        return !(entry->flags & YOMP_STATE_AFTER_TICK) ||
               YOMP_PUSH(recording->keyframes, ((yomp_keyframe){from->at, entry->packed, entry->flags})) ||
               yomp_out_of_memory(from->error);
    case YOMP_CALL_SNAPSHOT:
        return YOMP_PUSH(recording->restored, false) || yomp_out_of_memory(from->error);
    case YOMP_CALL_RESTORE:
        if (entry->count > recording->restored.count)
            return damaged(from, "it restores a snapshot that was never taken");
        if (entry->count)
            recording->restored.items[entry->count - 1] = true;
        return true;
    case YOMP_CALL_RELOAD:
        return start_generations(from, entry->flags);
    default:
        return true;
    }
}

bool yomp_read_recording(yomp_recording *recording, const yomp_replay_def *def, yomp_error *error) {
    const char *path = def->path;
    yomp_text *entries = &recording->entries;
    recording->path = yomp_arena_copy(&recording->arena, path, strlen(path));
    if (!recording->path)
        return yomp_out_of_memory(error);
    if (!yomp_read_file(path, YOMP_MAX_RECORDING_BYTES, entries, error) ||
        !yomp_open_blocks(entries, path, &recording->header, error))
        return false;
    reading from = {recording,
                    def->dir,
                    &def->host,
                    .at.rest = {entries->bytes, entries->bytes + entries->size, false},
                    .text_left = YOMP_MAX_RECORDING_BYTES,
                    .error = error};
    yomp_input_memory memory = {0};
    bool sound = read_world(&from, &memory);
    for (yomp_recorded entry; sound && yomp_next_entry(&from.at, &memory, &entry);)
        sound = read_entry(&from, &entry);
    yomp_text_free(&from.scratch);
    recording->last_tick = from.at.tick;
    return sound && (!from.at.rest.failed || damaged(&from, "an entry is malformed"));
}

void yomp_recording_free(yomp_recording *recording) {
    for (int part = 0; part < YOMP_RULES_PARTS; part++) {
        for (size_t i = 0; i < recording->generations[part].count; i++)
            yomp_dossier_free(&recording->generations[part].items[i]);
        yomp_free(recording->generations[part].items);
    }
    yomp_free(recording->keyframes.items);
    yomp_free(recording->restored.items);
    yomp_free(recording->changed.items);
    yomp_text_free(&recording->entries);
    yomp_arena_free(&recording->arena);
}
