// Snapshots and recordings. Their sizes and checksums are put right, or no damage would get past them.
#include "../unit/support/brawl.h"
#include "base/system.h"
#include "lua/replay.h"
#include "targets.h"
#include "world/snapshot.h"

enum { TICKS_AFTER = 3, MOST_TICKS = 40 };

static yomp_world *world;
static yomp_text before, after;

// ---- Snapshots

static void prepare_snapshots(void) {
    static const yomp_point places[] = {{0, 0, 0}, {3, 0.3, -0.4}, {6, 0, 0}};
    world = create_world(workshop_def());
    dice dice = {1};
    for (int i = 0; i < YOMP_COUNT(places); i++) {
        const cast *who = i == 1 ? &fixture_cast : &stock_cast;
        yomp_id id = spawn(world, (yomp_spawn_def){who->character, who->weapons[i], places[i],
                                                   .collide = true, .pose = true});
        for (int tick = 1; tick <= 90; tick++) {
            for (yomp_id other = 1; other <= id; other++)
                if (yomp_character_read(world, other, &(yomp_character_state){0}))
                    act_at_random(world, other, (other == 2 ? &fixture_cast : &stock_cast)->weapons, &dice);
            yomp_world_step(world, 1);
            if (i == 2 && tick == 40)
                yomp_character_drop(world, id, NULL, NULL);
            if (tick % 15 == 0 && yomp_keep_snapshot(world, &before))
                add_seed(before.bytes, before.size);
        }
    }
}

static bool go_on(void *user, const yomp_difference *difference) {
    (void)user;
    return difference->field[0];
}

/// A refusal changes nothing. What is taken can be played, and then saved and restored in its turn.
static bool run_snapshot(const char *bytes, size_t size) {
    yomp_snapshot_header header = {0};
    char *snapshot = memcpy(allocate(size, 1), bytes, size);
    if (size >= sizeof header) {
        memcpy(&header, snapshot, sizeof header);
        header.size = size;
        header.checksum = yomp_snapshot_checksum(snapshot, size);
        memcpy(snapshot, &header, sizeof header);
    }
    yomp_error error = {0};
    require(yomp_world_restore(world, before.bytes, before.size, &error), &error);
    uint64_t hash = yomp_world_hash(world);
    bool restored = explained(yomp_world_restore(world, snapshot, size, &error), &error);
    promise(restored || yomp_world_hash(world) == hash);
    if (restored) {
        look_at_everything(world);
        yomp_world_step(world, TICKS_AFTER);
        look_at_everything(world);
        if (size % 16 == 0 || header.checksum % 16 == 0)
            yomp_world_differences(world, snapshot, size, go_on, NULL, NULL);
    }
    free(snapshot);
    return restored;
}

const fuzz_target snapshot_target = {"snapshot", prepare_snapshots, run_snapshot, 3000};

// ---- Recordings

static file_path path;

static void make_every_call(yomp_world *live, yomp_id id) {
    yomp_character_equip(live, id, "club", NULL);
    yomp_character_pick_up(live, id, yomp_character_drop(live, id, "blaster", NULL), NULL);
    yomp_character_send(live, id, "hit", NULL);
    yomp_character_apply(live, id, "winded", NULL);
    yomp_character_hurt(live, id, 5, id, NULL);
    yomp_character_teleport(live, id, (yomp_point){3, 1, 0}, NULL);
    yomp_character_push(live, id, (yomp_vec3){1, 2, 3}, NULL);
    yomp_character_enter(live, id, "fall", NULL);
    yomp_character_set_var(live, id, "stamina", 5, NULL);
    yomp_thing_command(live, "lift", &(yomp_command){YOMP_MOVE_TO, {3, 1, 1}, .turns = true}, NULL);
    yomp_thing_command(live, "crate", &(yomp_command){YOMP_SHOVE, .velocity = {1, 1, 1}}, NULL);
    yomp_despawn(live, spawn(live, (yomp_spawn_def){"brawler", "club", .collide = true}));
}

/// A seed is the entries alone, with no header or blocks.
static void add_recording(yomp_world *live) {
    yomp_error error;
    require(yomp_world_save_recording(live, path.text, &error), &error);
    yomp_text file = read_whole(path.text);
    require(yomp_open_blocks(&file, path.text, &(yomp_recording_header){0}, &error), &error);
    add_seed(file.bytes, file.size);
    yomp_text_free(&file);
}

static void record(yomp_world_def def, bool from_the_start) {
    yomp_world *live = create_world(def);
    promise(!from_the_start || yomp_world_record(live, NULL, NULL));
    yomp_id id = spawn(live, (yomp_spawn_def){"brawler", "blaster", .collide = true});
    promise(from_the_start || yomp_world_record(live, NULL, NULL));
    dice dice = {1};
    for (int tick = 0; tick < 8; tick++) {
        act_at_random(live, id, fixture_cast.weapons, &dice);
        yomp_world_step(live, 1);
    }
    add_recording(live);
    make_every_call(live, id);
    yomp_world_step(live, 2);
    add_recording(live);
    promise(yomp_keep_snapshot(live, &after) && yomp_world_snapshot(live, after.bytes, after.size));
    workshop_edit(true);
    promise(yomp_world_reload(live, NULL) == YOMP_RELOAD_APPLIED);
    workshop_edit(false);
    promise(yomp_world_restore(live, after.bytes, after.size, NULL));
    yomp_world_step(live, 1);
    add_recording(live);
    yomp_world_destroy(live);
}

static void prepare_recordings(void) {
    path = path_within(scratch_folder(), "fuzzed.yomprec");
    yomp_world_def def = workshop_def();
    record(def, true);
    const float corners[] = {-9, 0, -9, 0, 0, 9, 9, 0, -9};
    def.solids = &(yomp_solid_def){corners,        3,         3 * sizeof(float), (uint32_t[]){0, 1, 2}, 1,
                                   .name = "lift", .layer = 1};
    def.solid_count = 1;
    def.map = NULL;
    record(def, false);
}

static void write_recording(const char *bytes, size_t size) {
    yomp_text file = {0};
    yomp_recording_header header =
        yomp_recording_header_for(sizeof header + sizeof(yomp_block_header) + size);
    yomp_text_add(&file, &header, sizeof header);
    yomp_put_block(&file, &(yomp_text){(char *)bytes, .size = size}, &(uint64_t){0});
    // A whole file that is taken as it stands reaches the header and the blocks.
    bool whole = size >= sizeof header.magic && memcmp(bytes, header.magic, sizeof header.magic) == 0;
    FILE *out = scratch_open("fuzzed.yomprec");
    fwrite(whole ? bytes : file.bytes, 1, whole ? size : file.size, out);
    scratch_close(out);
    yomp_text_free(&file);
}

static bool run_recording(const char *bytes, size_t size) {
    write_recording(bytes, size);
    yomp_replay_def def = yomp_default_replay_def(path.text);
    def.dir = FIXTURES;
    def.host = workshop_def().host;
    yomp_error error = {0};
    yomp_replay *replay = yomp_replay_open(&def, &error);
    bool played = explained(replay && yomp_replay_step(replay, MOST_TICKS, &error), &error);
    if (played) {
        yomp_replay_state state = yomp_replay_read(replay);
        look_at_everything(state.world);
        if (size % 4 == 0 && state.tick == state.last_tick)
            explained(yomp_replay_verify(replay, &(yomp_verdict){0}, &error), &error);
        if (size % 4 == 1)
            explained(yomp_replay_seek(replay, state.tick, &error), &error);
    }
    yomp_replay_close(replay);
    return played;
}

const fuzz_target recording_target = {"recording", prepare_recordings, run_recording, 400};
