// The recording format, as in docs/recording-format.md: a header, then checksummed blocks of entries.
#ifndef YOMP_WORLD_RECORDING_H
#define YOMP_WORLD_RECORDING_H

#include "base/bytes.h"
#include "world/world.h"

#define YOMP_RECORDING_MAGIC "yomprec\n"

enum { YOMP_RECORDING_FORMAT = 1, YOMP_MAX_RECORDING_BYTES = 1 << 30 };
/// Goes up whenever the same calls may lead to another state, or the state's layout changes.
enum { YOMP_SIMULATION_VERSION = 1 };

typedef struct yomp_recording_header {
    char magic[8];
    uint32_t format, simulation;
    uint64_t size;     ///< Of the file; 0 while it is being streamed.
    uint64_t checksum; ///< Of the above.
} yomp_recording_header;

typedef struct yomp_block_header {
    uint32_t size, size_inverted; ///< The second tells a damaged size from a block that was cut short.
    uint64_t checksum;            ///< Of its entries, seeded by that of the block before.
} yomp_block_header;

/// Files hold these numbers, so new kinds go at the end.
typedef enum yomp_entry_kind {
    YOMP_ENTRY_WORLD,
    YOMP_ENTRY_TEXT,
    YOMP_ENTRY_MODEL,
    YOMP_ENTRY_KEYFRAME,
    YOMP_ENTRY_TICK,
    YOMP_CALL_INPUT,
    YOMP_CALL_HOLD,
    YOMP_CALL_PRESS,
    YOMP_CALL_EQUIP,
    YOMP_CALL_DROP,
    YOMP_CALL_PICK_UP,
    YOMP_CALL_SEND,
    YOMP_CALL_APPLY,
    YOMP_CALL_HURT,
    YOMP_CALL_TELEPORT,
    YOMP_CALL_PUSH,
    YOMP_CALL_ENTER,
    YOMP_CALL_SET_VAR,
    YOMP_CALL_SPAWN,
    YOMP_CALL_DESPAWN,
    YOMP_CALL_SNAPSHOT,
    YOMP_CALL_RESTORE,
    YOMP_CALL_RELOAD,
    YOMP_CALL_COMMAND,
    YOMP_ENTRY_KINDS
} yomp_entry_kind;

/// The map and the profiles are reloaded apart, so each has generations of its own.
typedef enum yomp_rules_part { YOMP_OF_MAP, YOMP_OF_PROFILES, YOMP_RULES_PARTS } yomp_rules_part;

enum { YOMP_SPAWN_COLLIDES = 1, YOMP_SPAWN_POSES = 2 };
enum { YOMP_COMMAND_TURNS = 1, YOMP_COMMAND_COLOURS = 2 };
enum {
    YOMP_STATE_IS_BASE = 1,    ///< It is packed by itself, and later states against it.
    YOMP_STATE_AFTER_TICK = 2, ///< No call has come since, so a seek may start from it.
};

/// docs/recording-format.md says which of these each kind has, and what they stand for.
typedef struct yomp_recorded {
    yomp_entry_kind kind;
    yomp_id id;
    uint64_t count, flags, hash;
    const char *name, *detail;
    yomp_point point;
    double number;
    yomp_bytes packed;
    yomp_input input;
    yomp_vec3 vectors[3];
} yomp_recorded;

enum { YOMP_REMEMBERED_INPUTS = 64, YOMP_INPUT_AXES = 8 };

typedef struct yomp_input_history {
    uint32_t bits[YOMP_INPUT_AXES];    ///< Of the last input.
    uint16_t lengths[YOMP_INPUT_AXES]; ///< Of its recent steps: a mean, in sixteenths of a bit.
    uint8_t changed;                   ///< The axes that its last step had.
} yomp_input_history;

/// What inputs are coded against. A keyframe clears it.
typedef struct yomp_input_memory {
    yomp_input_history histories[YOMP_REMEMBERED_INPUTS];
    yomp_id last_id;
} yomp_input_memory;

static inline yomp_input_history *yomp_history_of(yomp_input_memory *memory, yomp_id id) {
    return &memory->histories[id % YOMP_REMEMBERED_INPUTS];
}

/// What a tick's entry keeps of the hash.
static inline uint16_t yomp_tick_digest(const yomp_world *world) {
    return (uint16_t)yomp_world_hash(world);
}

// ---- recording_inputs.c

void yomp_put_input(yomp_text *out, yomp_input_memory *memory, yomp_id id, const yomp_input *input);
void yomp_take_input(yomp_bytes *in, yomp_input_memory *memory, yomp_id *id, yomp_input *input);

// ---- recording_entries.c

void yomp_put_entry(yomp_text *out, yomp_input_memory *memory, const yomp_recorded *entry);
/// Its strings and packed bytes stay in `in`. False if it is malformed.
bool yomp_take_entry(yomp_bytes *in, yomp_input_memory *memory, yomp_recorded *entry);
/// A thing's command as an entry, and back.
yomp_recorded yomp_entry_for(const char *thing, const yomp_command *command);
yomp_command yomp_command_in(const yomp_recorded *entry);
/// Makes a call that concerns a character, an item or a thing. False if the world refuses it.
bool yomp_make_call(yomp_world *world, const yomp_recorded *call, yomp_error *error);

// ---- recording_blocks.c

yomp_recording_header yomp_recording_header_for(uint64_t size);
/// Adds a block, and moves `checksum` on.
void yomp_put_block(yomp_text *out, const yomp_text *entries, uint64_t *checksum);
/// Checks a whole file, and leaves only the entries of its blocks in it.
bool yomp_open_blocks(yomp_text *file, const char *path, yomp_recording_header *header, yomp_error *error);

// ---- recording_writer.c

/// `note_files` is called before a block is closed, to note the files that have been read since the last.
bool yomp_begin_recording(yomp_world *world, const char *path, void (*note_files)(yomp_world *world),
                          yomp_error *error);

/// Takes the place of blocks, keyframes and files, for whoever keeps the entries in a way of their own.
typedef struct yomp_archivist {
    /// Before a reload, while the files that the world has read can still be had.
    void (*take_files)(struct yomp_archivist *archivist);
    /// After a tick's entry; after a reload or a restore, which then have none.
    void (*tell)(struct yomp_archivist *archivist, yomp_entry_kind kind, uint64_t reloaded_parts);
} yomp_archivist;

/// Starts a recording that leaves its entries with `archivist`, which must outlast it.
bool yomp_begin_archive(yomp_world *world, yomp_archivist *archivist, yomp_error *error);
/// NULL unless such a recording is going on.
yomp_archivist *yomp_archivist_of(const yomp_world *world);
/// The entries since they were last handed over.
const yomp_text *yomp_open_entries(const yomp_world *world);
/// Adds those to `out`. The next are coded against an empty yomp_input_memory.
void yomp_hand_over_entries(yomp_world *world, yomp_text *out);

/// These are for a world that has a recorder.
void yomp_note(const yomp_world *world, const yomp_recorded *entry);
void yomp_note_packed(const yomp_world *world, yomp_recorded entry, const char *bytes, size_t size);
void yomp_note_input(const yomp_world *world, yomp_id id, const yomp_input *input, bool moves);
void yomp_note_keyframe(yomp_world *world, uint64_t flags);
void yomp_note_tick(yomp_world *world);
void yomp_note_snapshot(const yomp_world *world, uint64_t checksum);
void yomp_note_restore(const yomp_world *world, const void *snapshot, size_t size);
/// Once the new rules are in force. `parts` has a bit for each yomp_rules_part.
void yomp_note_reload(const yomp_world *world, uint64_t parts);
/// Closes the block, so that a stream holds all that has been noted.
bool yomp_flush_recording(yomp_world *world, yomp_error *error);

/// Notes a call if the world is recording. One that is refused and changes nothing is left out.
#define YOMP_NOTE(world, ...)                                                                                \
    ((world)->recorder ? yomp_note((world), &(yomp_recorded){__VA_ARGS__}) : (void)0)

#endif
