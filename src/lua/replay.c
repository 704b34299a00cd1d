// Plays a recording's calls on a world, and seeks by its keyframes.
#include "lua/replay.h"

#include "world/snapshot.h"

#include <string.h>

/// Puts the recording and the tick before what went wrong.
static bool cannot_play(const yomp_replay *replay, const yomp_error *cause, yomp_error *error) {
    return yomp_fail_at(error, replay->recording.path, 1, "cannot replay tick %.0f: %s",
                        (double)replay->at.tick, cause->message);
}

static yomp_supply supply_from(const yomp_recording *recording, yomp_rules_part part, const char *dir) {
    return (yomp_supply){.dir = dir,
                         .spare = recording->generations[part].items,
                         .spare_count = recording->generations[part].count};
}

static yomp_supply recorded_supply(const yomp_recording *recording, yomp_rules_part part, size_t generation) {
    const yomp_dossier *recorded = &recording->generations[part].items[generation];
    return (yomp_supply){.dir = recorded->dir, .given = recorded};
}

static yomp_supply supply_for(const yomp_replay *replay, yomp_rules_part part, size_t generation) {
    bool replaced = part == YOMP_OF_MAP ? replay->other_map : replay->with != NULL;
    return replaced ? supply_from(&replay->recording, part, replay->with)
                    : recorded_supply(&replay->recording, part, generation);
}

/// Gives the world the rules that were in force at the bookmark. Those from `with` stay.
static bool load_rules(yomp_replay *replay, yomp_error *error) {
    yomp_host *host = (yomp_host *)replay->world;
    bool changed[YOMP_RULES_PARTS];
    for (yomp_rules_part part = 0; part < YOMP_RULES_PARTS; part++) {
        host->supplies[part] = supply_for(replay, part, replay->at.generations[part]);
        changed[part] = host->supplies[part].given && replay->loaded[part] != replay->at.generations[part];
    }
    if ((changed[YOMP_OF_MAP] || changed[YOMP_OF_PROFILES]) &&
        !yomp_replace_rules(host, changed[YOMP_OF_MAP], changed[YOMP_OF_PROFILES], error))
        return false;
    memcpy(replay->loaded, replay->at.generations, sizeof replay->loaded);
    return true;
}

static bool fail_to_unpack(yomp_replay *replay, yomp_error *error) {
    bool starved = replay->base.failed || replay->state.failed;
    replay->base.failed = replay->state.failed = false;
    return starved ? yomp_out_of_memory(error)
                   : yomp_fail(error, "the recording is damaged: a state does not unpack");
}

bool yomp_replay_unpack(yomp_replay *replay, const yomp_keyframe *state, yomp_error *error) {
    const yomp_text none = {0};
    bool is_base = state->flags & YOMP_STATE_IS_BASE;
    return ((is_base || yomp_unpack(&replay->base, state->after.base, &none, YOMP_MAX_RECORDING_BYTES)) &&
            yomp_unpack(&replay->state, state->packed, is_base ? &none : &replay->base,
                        YOMP_MAX_RECORDING_BYTES)) ||
           fail_to_unpack(replay, error);
}

static bool restore(yomp_replay *replay, const yomp_text *snapshot, yomp_error *error) {
    return yomp_world_restore(replay->world, yomp_text_string(snapshot), snapshot->size, error);
}

static bool restore_packed(yomp_replay *replay, const yomp_keyframe *state, yomp_error *error) {
    return yomp_replay_unpack(replay, state, error) && restore(replay, &replay->state, error);
}

/// Other rules may lack what the world now holds, so it is emptied before they are loaded.
static bool go_to(yomp_replay *replay, const yomp_keyframe *keyframe, yomp_error *error) {
    yomp_error cause;
    replay->at = keyframe->after;
    replay->memory = (yomp_input_memory){0};
    return (restore(replay, &replay->empty, &cause) && load_rules(replay, &cause) &&
            (keyframe->packed.next ? restore_packed(replay, keyframe, &cause)
                                   : restore(replay, &replay->empty, &cause))) ||
           cannot_play(replay, &cause, error);
}

bool yomp_replay_rewind(yomp_replay *replay, yomp_error *error) {
    return go_to(replay, &replay->recording.start, error);
}

/// Whether the weapon's profile loads, for a character that is there.
static bool load_weapon(yomp_world *world, const yomp_recorded *call, yomp_error *error) {
    int64_t place = yomp_place_of(world, call->id, NULL);
    return place < 0 || yomp_load_kit(world->rulebook, yomp_kit_at(world, (uint32_t)place)->character_id,
                                      call->name, error);
}

/// The world may refuse a call, as it may have at first, and as other rules may. Only a fault in the rules,
/// or a character that cannot be made, ends the replay.
static bool perform(yomp_replay *replay, const yomp_recorded *entry, yomp_error *error) {
    yomp_world *world = replay->world;
    switch (entry->kind) {
    case YOMP_ENTRY_TICK:
        yomp_run_tick(world);
        return true;
    case YOMP_CALL_SNAPSHOT:
        return replay->exact || !replay->recording.restored.items[replay->at.snapshots - 1] ||
               yomp_keep_snapshot(world, &replay->snapshots[replay->at.snapshots - 1]) ||
               yomp_out_of_memory(error);
    case YOMP_CALL_RESTORE:
        return replay->exact || !entry->count
                   ? restore_packed(replay, &(yomp_keyframe){replay->at, entry->packed, entry->flags}, error)
                   : restore(replay, &replay->snapshots[entry->count - 1], error);
    case YOMP_CALL_RELOAD:
        return load_rules(replay, error);
    case YOMP_CALL_EQUIP:
        return yomp_make_call(world, entry, NULL) || load_weapon(world, entry, error);
    default:
        return yomp_make_call(world, entry, error) ||
               (entry->kind != YOMP_CALL_SPAWN && !yomp_was_out_of_memory(error));
    }
}

bool yomp_replay_perform(yomp_replay *replay, const yomp_recorded *entry, yomp_error *error) {
    yomp_error cause;
    cause.message[0] = '\0';
    return perform(replay, entry, &cause) || cannot_play(replay, &cause, error);
}

/// Stops just after the tick. The first and the last tick take the calls that follow them too.
static bool play_to(yomp_replay *replay, uint64_t tick, yomp_error *error) {
    const yomp_recording *recording = &replay->recording;
    bool with_calls = tick == recording->world.count || tick == recording->last_tick;
    yomp_bookmark *at = &replay->at;
    yomp_recorded entry;
    while ((at->tick < tick || (with_calls && *at->rest.next != YOMP_ENTRY_TICK)) &&
           yomp_next_entry(at, &replay->memory, &entry))
        if (!yomp_replay_perform(replay, &entry, error))
            return false;
    return true;
}

bool yomp_replay_step(yomp_replay *replay, uint64_t ticks, yomp_error *error) {
    uint64_t left = replay->recording.last_tick - replay->at.tick;
    return play_to(replay, replay->at.tick + (ticks < left ? ticks : left), error);
}

bool yomp_replay_seek(yomp_replay *replay, uint64_t tick, yomp_error *error) {
    const yomp_recording *recording = &replay->recording;
    if (tick < recording->world.count || tick > recording->last_tick)
        return yomp_fail(error, "there is no tick %.0f: the recording runs from %.0f to %.0f", (double)tick,
                         (double)recording->world.count, (double)recording->last_tick);
    // One from before the tick, so that the tick itself is run, and leaves its events and
    // `previous_position`.
    size_t count = replay->exact ? recording->keyframes.count : 0;
    while (count && recording->keyframes.items[count - 1].after.tick >= tick)
        count--;
    if (!go_to(replay, count ? &recording->keyframes.items[count - 1] : &recording->start, error) ||
        (tick > replay->at.tick && !play_to(replay, tick - 1, error)))
        return false;
    replay->world->events_taken = replay->world->events_queued;
    return play_to(replay, tick, error);
}

static bool has_map(const yomp_callbacks *host, const char *dir, const char *map) {
    static const char *const endings[] = {".lua", ".obj", ".glb", ".gltf"};
    bool found = false;
    for (int i = 0; !found && i < YOMP_COUNT(endings); i++) {
        yomp_text path = {0};
        yomp_start_path(&path, dir);
        yomp_text_print(&path, "maps/%s%s", map, endings[i]);
        yomp_respell_ending(&(yomp_files){.host = *host}, &path);
        // With no memory for the path, loading it is left to say so.
        found = path.failed || yomp_inspect_content(host, path.bytes).kind == YOMP_PATH_FILE;
        yomp_text_free(&path);
    }
    return found;
}

static bool make_world(yomp_replay *replay, const yomp_replay_def *def, const yomp_outfit *shared,
                       yomp_error *error) {
    yomp_recording *recording = &replay->recording;
    const yomp_recorded *recorded = &recording->world;
    replay->dir = yomp_arena_copy(&recording->arena, def->dir, strlen(def->dir));
    replay->with = def->with ? yomp_arena_copy(&recording->arena, def->with, strlen(def->with)) : NULL;
    replay->snapshots = yomp_arena_take(&recording->arena, recording->restored.count * sizeof(yomp_text));
    if (!replay->dir || (def->with && !replay->with) || !replay->snapshots)
        return yomp_out_of_memory(error);
    replay->other_map = def->with && !recording->map_table && has_map(&def->host, def->with, recorded->name);
    replay->exact = !def->with && recording->header.simulation == YOMP_SIMULATION_VERSION;
    replay->at = recording->start.after;
    yomp_world_def world = {recorded->name, recorded->detail,        recorded->number,
                            recorded->hash, .threads = def->threads, .host = def->host};
    yomp_supply supplies[] = {supply_for(replay, YOMP_OF_MAP, 0), supply_for(replay, YOMP_OF_PROFILES, 0)};
    yomp_error cause;
    replay->world = yomp_world_create_from(&world, recording->map_table, supplies, shared, &cause);
    if (!replay->world)
        return cannot_play(replay, &cause, error);
    ((yomp_host *)replay->world)->replay = replay;
    return yomp_keep_snapshot(replay->world, &replay->empty) || yomp_out_of_memory(error);
}

yomp_world *yomp_replay_world_under(const yomp_replay *replay, const char *dir, yomp_error *error) {
    const yomp_recording *recording = &replay->recording;
    const yomp_recorded *recorded = &recording->world;
    yomp_supply supplies[YOMP_RULES_PARTS];
    for (yomp_rules_part part = 0; part < YOMP_RULES_PARTS; part++)
        supplies[part] = supply_from(recording, part, dir);
    if (recording->map_table || !has_map(&replay->world->host, dir, recorded->name))
        supplies[YOMP_OF_MAP] =
            recorded_supply(recording, YOMP_OF_MAP, recording->generations[YOMP_OF_MAP].count - 1);
    yomp_world_def def = {recorded->name, dir,          recorded->number,
                          recorded->hash, .threads = 1, .host = replay->world->host};
    return yomp_world_create_from(&def, recording->map_table, supplies,
                                  &((const yomp_host *)replay->world)->shelf->outfit, error);
}

yomp_replay *yomp_replay_open_with(const yomp_replay_def *def, const yomp_outfit *shared, yomp_error *error) {
    if (!def->path || !def->dir) {
        yomp_fail(error, "a replay needs a path and a folder (start from yomp_default_replay_def)");
        return NULL;
    }
    if (def->with && !def->host.find_file && yomp_inspect_path(def->with).kind != YOMP_PATH_FOLDER) {
        yomp_fail(error, "there is no folder '%s'", def->with);
        return NULL;
    }
    yomp_replay *replay = yomp_allocate_zeroed(1, sizeof *replay);
    if (!replay) {
        yomp_out_of_memory(error);
        return NULL;
    }
    if (yomp_read_recording(&replay->recording, def, error) && make_world(replay, def, shared, error) &&
        yomp_replay_seek(replay, replay->at.tick, error))
        return replay;
    yomp_replay_close(replay);
    return NULL;
}

yomp_replay_def yomp_default_replay_def(const char *path) {
    return (yomp_replay_def){.path = path, .dir = ".", .threads = 1};
}

yomp_replay *yomp_replay_open(const yomp_replay_def *def, yomp_error *error) {
    return yomp_replay_open_with(def, NULL, error);
}

void yomp_replay_free(yomp_replay *replay) {
    if (!replay)
        return;
    for (size_t i = 0; replay->snapshots && i < replay->recording.restored.count; i++)
        yomp_text_free(&replay->snapshots[i]);
    yomp_text_free(&replay->empty);
    yomp_text_free(&replay->base);
    yomp_text_free(&replay->state);
    yomp_recording_free(&replay->recording);
    yomp_free(replay);
}

void yomp_replay_close(yomp_replay *replay) {
    if (replay && replay->world)
        yomp_world_destroy(replay->world);
    else
        yomp_replay_free(replay);
}

yomp_replay_state yomp_replay_read(const yomp_replay *replay) {
    const yomp_recording *recording = &replay->recording;
    return (yomp_replay_state){.world = replay->world,
                               .first_tick = recording->world.count,
                               .last_tick = recording->last_tick,
                               .tick = replay->at.tick,
                               .hz = recording->world.number,
                               .simulation = recording->header.simulation,
                               .same_simulation = recording->header.simulation == YOMP_SIMULATION_VERSION,
                               .cut_short = !recording->header.size};
}

const char *yomp_replay_changed_model(const yomp_replay *replay, size_t index) {
    return index < replay->recording.changed.count ? replay->recording.changed.items[index].path : NULL;
}
