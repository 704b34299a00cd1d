// Gathers a world's calls into blocks, in memory or streamed to a file.
#include "world/recording.h"
#include "world/snapshot.h"

#include <string.h>

/// A seek runs at most this many ticks.
enum { TICKS_BETWEEN_KEYFRAMES = 600 };
/// A block is closed after a second of ticks, or at the first tick that finds it this large.
enum { LARGE_BLOCK = 1 << 16 };

/// The entry last written, if it is an input. The next may take its place.
typedef struct last_input {
    size_t start, end;
    yomp_id id;
    bool moves;
    yomp_id id_before;
    yomp_input_history history_before;
} last_input;

struct yomp_recorder {
    void (*note_files)(yomp_world *world);
    yomp_archivist *archivist;
    yomp_text entries; ///< Of the open block.
    yomp_text file;    ///< All that is closed, unless a stream has taken it.
    yomp_stream *stream;
    uint64_t size, written, checksum, ticks, closed_at;
    yomp_input_memory memory;
    last_input last;
    yomp_text base, state, packed;
    YOMP_ARRAY(uint64_t) snapshots; ///< The checksum of each that has been taken.
    bool failed;                    ///< Nothing more is noted, and saving gives `error`.
    yomp_error error;
};

static void check_memory(yomp_recorder *recorder, bool enough) {
    if (!enough && !recorder->failed)
        recorder->failed = !yomp_fail(&recorder->error, "the recording ran out of memory");
}

void yomp_note(const yomp_world *world, const yomp_recorded *entry) {
    yomp_recorder *recorder = world->recorder;
    if (recorder->failed)
        return;
    yomp_put_entry(&recorder->entries, &recorder->memory, entry);
    check_memory(recorder, !recorder->entries.failed);
    if (recorder->size + sizeof(yomp_block_header) + recorder->entries.size > YOMP_MAX_RECORDING_BYTES)
        recorder->failed = !yomp_fail(&recorder->error, "the recording has passed the limit of %d MB",
                                      YOMP_MAX_RECORDING_BYTES >> 20);
}

static void note_against(const yomp_world *world, yomp_recorded entry, const char *bytes, size_t size,
                         const yomp_text *dictionary) {
    yomp_text *packed = &world->recorder->packed;
    packed->size = 0;
    yomp_pack(packed, bytes, size, dictionary);
    check_memory(world->recorder, !packed->failed);
    entry.packed = (yomp_bytes){yomp_text_string(packed), yomp_text_string(packed) + packed->size, false};
    yomp_note(world, &entry);
}

void yomp_note_packed(const yomp_world *world, yomp_recorded entry, const char *bytes, size_t size) {
    note_against(world, entry, bytes, size, &(yomp_text){0});
}

/// A host may set the input on every frame, and only the last counts. But a move leaves its direction behind,
/// so one that is followed by a stop has to stay.
void yomp_note_input(const yomp_world *world, yomp_id id, const yomp_input *input, bool moves) {
    yomp_recorder *recorder = world->recorder;
    last_input *last = &recorder->last;
    yomp_input_history *history = yomp_history_of(&recorder->memory, id);
    if (last->id == id && last->end == recorder->entries.size && (moves || !last->moves)) {
        recorder->entries.size = last->start;
        recorder->memory.last_id = last->id_before;
        *history = last->history_before;
    }
    *last = (last_input){recorder->entries.size, 0, id, moves, recorder->memory.last_id, *history};
    yomp_note(world, &(yomp_recorded){YOMP_CALL_INPUT, id, .input = *input});
    last->end = recorder->entries.size;
}

/// A state that has grown or shrunk by a quarter has too little in common with the base.
static void note_state(const yomp_world *world, yomp_recorded entry, const char *bytes, size_t size) {
    yomp_text *base = &world->recorder->base;
    if (4 * size <= 5 * base->size && 4 * size >= 3 * base->size) {
        note_against(world, entry, bytes, size, base);
        return;
    }
    entry.flags |= YOMP_STATE_IS_BASE;
    yomp_note_packed(world, entry, bytes, size);
    base->size = 0;
    yomp_text_add(base, bytes, size);
    check_memory(world->recorder, !base->failed);
}

void yomp_note_keyframe(yomp_world *world, uint64_t flags) {
    yomp_recorder *recorder = world->recorder;
    check_memory(recorder, yomp_keep_snapshot(world, &recorder->state));
    if (!recorder->failed)
        note_state(world,
                   (yomp_recorded){YOMP_ENTRY_KEYFRAME, .flags = flags, .hash = yomp_world_hash(world)},
                   recorder->state.bytes, recorder->state.size);
}

/// False if there is no archivist.
static bool tell_archivist(const yomp_recorder *recorder, yomp_entry_kind kind, uint64_t parts) {
    if (recorder->archivist)
        recorder->archivist->tell(recorder->archivist, kind, parts);
    return recorder->archivist != NULL;
}

void yomp_note_tick(yomp_world *world) {
    yomp_recorder *recorder = world->recorder;
    yomp_note(world, &(yomp_recorded){YOMP_ENTRY_TICK, .hash = yomp_tick_digest(world)});
    if (tell_archivist(recorder, YOMP_ENTRY_TICK, 0))
        return;
    if (++recorder->ticks % TICKS_BETWEEN_KEYFRAMES == 0)
        yomp_note_keyframe(world, YOMP_STATE_AFTER_TICK);
    if ((double)(recorder->ticks - recorder->closed_at) >= world->clock.hz ||
        recorder->entries.size >= LARGE_BLOCK)
        yomp_flush_recording(world, NULL);
}

void yomp_note_snapshot(const yomp_world *world, uint64_t checksum) {
    if (world->recorder->archivist)
        return;
    check_memory(world->recorder, YOMP_PUSH(world->recorder->snapshots, checksum));
    yomp_note(world, &(yomp_recorded){.kind = YOMP_CALL_SNAPSHOT});
}

/// It also says which snapshot this was, so that a replay under other rules can go back to its own.
void yomp_note_restore(const yomp_world *world, const void *snapshot, size_t size) {
    const yomp_recorder *recorder = world->recorder;
    if (tell_archivist(recorder, YOMP_CALL_RESTORE, 0))
        return;
    yomp_snapshot_header header;
    memcpy(&header, snapshot, sizeof header);
    size_t number = recorder->snapshots.count;
    while (number && recorder->snapshots.items[number - 1] != header.checksum)
        number--;
    note_state(world, (yomp_recorded){YOMP_CALL_RESTORE, .count = number}, snapshot, size);
}

void yomp_note_reload(const yomp_world *world, uint64_t parts) {
    if (!tell_archivist(world->recorder, YOMP_CALL_RELOAD, parts))
        yomp_note(world, &(yomp_recorded){YOMP_CALL_RELOAD, .flags = parts});
}

static bool report(const yomp_recorder *recorder, yomp_error *error) {
    return !recorder->failed || yomp_fail(error, "%s", recorder->error.message);
}

bool yomp_flush_recording(yomp_world *world, yomp_error *error) {
    yomp_recorder *recorder = world->recorder;
    yomp_text *file = &recorder->file;
    recorder->note_files(world);
    if (recorder->failed || !recorder->entries.size)
        return report(recorder, error);
    yomp_put_block(file, &recorder->entries, &recorder->checksum);
    check_memory(recorder, !file->failed);
    if (recorder->stream && !recorder->failed) {
        recorder->failed = !yomp_stream_write(recorder->stream, recorder->written, file->bytes, file->size,
                                              &recorder->error);
        recorder->written += file->size;
        file->size = 0;
    }
    recorder->size += sizeof(yomp_block_header) + recorder->entries.size;
    recorder->entries.size = 0;
    recorder->last.id = 0;
    recorder->closed_at = recorder->ticks;
    return report(recorder, error);
}

bool yomp_begin_recording(yomp_world *world, const char *path, void (*note_files)(yomp_world *world),
                          yomp_error *error) {
    if (!yomp_world_stop_recording(world, error))
        return false;
    yomp_recorder *recorder = yomp_allocate_zeroed(1, sizeof *recorder);
    if (!recorder)
        return yomp_out_of_memory(error);
    if (path && !(recorder->stream = yomp_stream_open(path, error))) {
        yomp_free(recorder);
        return false;
    }
    yomp_recording_header header = yomp_recording_header_for(0);
    yomp_text_add(&recorder->file, &header, sizeof header);
    recorder->size = sizeof header;
    recorder->note_files = note_files;
    world->recorder = recorder;
    return true;
}

bool yomp_begin_archive(yomp_world *world, yomp_archivist *archivist, yomp_error *error) {
    if (!yomp_begin_recording(world, NULL, NULL, error))
        return false;
    world->recorder->archivist = archivist;
    return true;
}

yomp_archivist *yomp_archivist_of(const yomp_world *world) {
    return world->recorder ? world->recorder->archivist : NULL;
}

const yomp_text *yomp_open_entries(const yomp_world *world) {
    return &world->recorder->entries;
}

void yomp_hand_over_entries(yomp_world *world, yomp_text *out) {
    yomp_recorder *recorder = world->recorder;
    if (recorder->entries.size)
        yomp_text_add(out, recorder->entries.bytes, recorder->entries.size);
    out->failed |= recorder->failed;
    recorder->entries.size = 0;
    recorder->entries.failed = recorder->failed = false;
    recorder->memory = (yomp_input_memory){0};
    recorder->last.id = 0;
}

/// The last keyframe lets a replay check the calls since the last tick, and name what differs.
static bool conclude(yomp_world *world, yomp_recording_header *header, yomp_error *error) {
    yomp_note_keyframe(world, 0);
    bool flushed = yomp_flush_recording(world, error);
    *header = yomp_recording_header_for(world->recorder->size);
    return flushed;
}

bool yomp_world_save_recording(yomp_world *world, const char *path, yomp_error *error) {
    yomp_recorder *recorder = world->recorder;
    if (!recorder || recorder->archivist)
        return yomp_fail(error, "the world is not recording");
    if (recorder->stream)
        return yomp_fail(error, "the recording is being streamed to a file already: stop it to finish that");
    yomp_recording_header header;
    if (!conclude(world, &header, error))
        return false;
    memcpy(recorder->file.bytes, &header, sizeof header);
    return yomp_write_file(path, recorder->file.bytes, recorder->file.size, true, error);
}

bool yomp_world_stop_recording(yomp_world *world, yomp_error *error) {
    yomp_recorder *recorder = world->recorder;
    if (!recorder)
        return true;
    yomp_recording_header header;
    bool whole = !recorder->stream || (conclude(world, &header, error) &&
                                       yomp_stream_write(recorder->stream, 0, &header, sizeof header, error));
    yomp_stream_close(recorder->stream);
    yomp_text *texts[] = {&recorder->entries, &recorder->file, &recorder->base, &recorder->state,
                          &recorder->packed};
    for (int i = 0; i < YOMP_COUNT(texts); i++)
        yomp_text_free(texts[i]);
    yomp_free(recorder->snapshots.items);
    yomp_free(recorder);
    world->recorder = NULL;
    return whole;
}
