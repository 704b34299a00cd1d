// A recording that has been read, and the world that plays it.
#ifndef YOMP_LUA_REPLAY_H
#define YOMP_LUA_REPLAY_H

#include "lua/host.h"
#include "rules/value_bytes.h"
#include "world/recording.h"

/// A place among the entries, with all that those after it depend on.
typedef struct yomp_bookmark {
    yomp_bytes rest;
    uint64_t tick, snapshots;
    size_t generations[YOMP_RULES_PARTS];
    yomp_bytes base; ///< The packed state that others are packed against.
} yomp_bookmark;

typedef struct yomp_keyframe {
    yomp_bookmark after;
    yomp_bytes packed;
    uint64_t flags;
} yomp_keyframe;

/// A model that is not what it was.
typedef struct yomp_changed_model {
    const char *path;
    bool is_stock;
} yomp_changed_model;

/// It never changes once it has been read.
typedef struct yomp_recording {
    const char *path;
    yomp_text entries;
    yomp_recording_header header;
    yomp_recorded world;
    const yomp_value *map_table;
    YOMP_ARRAY(yomp_dossier) generations[YOMP_RULES_PARTS];
    yomp_keyframe start; ///< With nothing packed if it starts from a new world.
    YOMP_ARRAY(yomp_keyframe) keyframes;
    YOMP_ARRAY(bool) restored; ///< For each snapshot, whether a restore goes back to it.
    YOMP_ARRAY(yomp_changed_model) changed;
    uint64_t last_tick;
    yomp_arena arena;
} yomp_recording;

struct yomp_replay {
    yomp_recording recording;
    yomp_world *world;
    const char *dir, *with; ///< `with` is NULL under the recorded profiles.
    bool other_map;         ///< `with` has the map too.
    bool exact;             ///< The same rules and simulation, so the recording's states are this world's.
    yomp_bookmark at;
    yomp_input_memory memory;
    size_t loaded[YOMP_RULES_PARTS]; ///< The generations that the world has.
    yomp_text empty;                 ///< A snapshot of the world as it was made.
    yomp_text base, state;
    yomp_text *snapshots; ///< Unless `exact`: its own, to go back to.
};

// ---- record.c

/// Lacks only a text's packed bytes. A model's has its `detail` in `location`.
yomp_recorded yomp_entry_for_paper(const yomp_paper *paper, yomp_rules_part part, yomp_text *location);
/// Notes the files that have been read since it was last called.
void yomp_note_files(yomp_world *world);

// ---- recording_reader.c

/// `dir` is searched for the models. Free the result even if this fails.
bool yomp_read_recording(yomp_recording *recording, const yomp_replay_def *def, yomp_error *error);
void yomp_recording_free(yomp_recording *recording);
/// Takes the next entry, and moves the bookmark past it. False at the end, and if it is malformed.
bool yomp_next_entry(yomp_bookmark *at, yomp_input_memory *memory, yomp_recorded *entry);

// ---- replay.c

/// Like yomp_replay_open. The world shares the wardrobe of `shared`, if that is given.
yomp_replay *yomp_replay_open_with(const yomp_replay_def *def, const yomp_outfit *shared, yomp_error *error);
/// An empty world like the recorded one, under the files in `dir` as with `with`, which it reloads like any
/// other. The replay and `dir` must outlast it.
yomp_world *yomp_replay_world_under(const yomp_replay *replay, const char *dir, yomp_error *error);
/// For the world, which owns it.
void yomp_replay_free(yomp_replay *replay);
/// Goes back to before the first call.
bool yomp_replay_rewind(yomp_replay *replay, yomp_error *error);
/// Does what the entry just taken says.
bool yomp_replay_perform(yomp_replay *replay, const yomp_recorded *entry, yomp_error *error);
/// Unpacks a state into `replay->state`.
bool yomp_replay_unpack(yomp_replay *replay, const yomp_keyframe *state, yomp_error *error);

#endif
