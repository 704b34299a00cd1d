// Recordings through the C API, and files that have been tampered with below their checksums.
#include "base/hash.h"
#include "support/brawl.h"
#include "support/essential.h"
#include "support/expect.h"
#include "support/player.h"
#include "world/recording.h"

enum { TICKS = 640 };

static file_path file_named(const char *name) {
    return path_within(scratch_folder(), name);
}

static yomp_replay *try_to_open(const char *name, yomp_error *error) {
    file_path path = file_named(name);
    yomp_replay_def def = yomp_default_replay_def(path.text);
    return yomp_replay_open(&def, error);
}

static yomp_replay *open_replay(const char *name) {
    yomp_error error;
    yomp_replay *replay = try_to_open(name, &error);
    expect(replay, "%s", error.message);
    return replay;
}

static yomp_verdict verify(yomp_replay *replay) {
    yomp_verdict verdict;
    yomp_error error;
    expect(yomp_replay_verify(replay, &verdict, &error), "%s", error.message);
    return verdict;
}

static void save_and_destroy(yomp_world *world, const char *name) {
    yomp_error error;
    require(yomp_world_save_recording(world, file_named(name).text, &error), &error);
    yomp_world_destroy(world);
}

static yomp_text read_bytes(const char *name) {
    yomp_text bytes = {0};
    yomp_error error;
    require(yomp_read_file(file_named(name).text, YOMP_MAX_RECORDING_BYTES, &bytes, &error), &error);
    return bytes;
}

static void write_bytes(const char *name, const char *bytes, size_t size) {
    yomp_error error;
    require(yomp_write_file(file_named(name).text, bytes, size, true, &error), &error);
}

static yomp_text read_entries(const char *name) {
    yomp_text entries = read_bytes(name);
    yomp_recording_header header;
    yomp_error error;
    require(yomp_open_blocks(&entries, name, &header, &error), &error);
    return entries;
}

/// With sound checksums, whatever the entries.
static void forge(const char *name, const yomp_text *entries, uint32_t simulation) {
    yomp_recording_header header =
        yomp_recording_header_for(sizeof header + sizeof(yomp_block_header) + entries->size);
    header.simulation = simulation;
    header.checksum = yomp_hash(0, &header, offsetof(yomp_recording_header, checksum));
    yomp_text file = {0};
    yomp_text_add(&file, &header, sizeof header);
    yomp_put_block(&file, entries, &(uint64_t){0});
    write_bytes(name, file.bytes, file.size);
    yomp_text_free(&file);
}

/// Copies a recording, with each entry passed through `edit`, which is told the ticks that have run.
static void rewrite(const char *from, const char *to, uint32_t simulation,
                    void (*edit)(yomp_recorded *entry, int tick)) {
    yomp_text entries = read_entries(from), edited = {0};
    yomp_bytes in = {entries.bytes, entries.bytes + entries.size, false};
    yomp_input_memory read = {0}, written = {0};
    int tick = 0;
    for (yomp_recorded entry; in.next < in.end; yomp_put_entry(&edited, &written, &entry)) {
        assert_true(yomp_take_entry(&in, &read, &entry));
        tick += entry.kind == YOMP_ENTRY_TICK;
        edit(&entry, tick);
    }
    forge(to, &edited, simulation);
    yomp_text_free(&entries);
    yomp_text_free(&edited);
}

/// The fixture's character has no rig, so it opens quickly. It jogs ahead, is pushed after tick 10, and goes
/// back at tick 40 to how it was at tick 20. Returns the last hash.
static uint64_t record_a_jog(const char *name, int ticks, bool streams) {
    yomp_world_def def = yomp_default_world_def();
    def.dir = fixture_cast.dir;
    yomp_world *world = create_world(def);
    yomp_error error;
    require(yomp_world_record(world, streams ? file_named(name).text : NULL, &error), &error);
    yomp_id id =
        spawn(world, (yomp_spawn_def){fixture_cast.character, fixture_cast.weapons[0], .pose = true});
    yomp_character_set_input(world, id, &(yomp_input){.move_y = 1}, NULL);
    yomp_world_step(world, 10);
    yomp_character_push(world, id, (yomp_vec3){0, 3, 0}, NULL);
    yomp_world_step(world, 10);
    char snapshot[1 << 14];
    size_t size = yomp_world_snapshot(world, snapshot, sizeof snapshot);
    yomp_world_step(world, 20);
    require(yomp_world_restore(world, snapshot, size, &error), &error);
    yomp_world_step(world, 10);
    yomp_character_teleport(world, id, (yomp_point){5, 0, 5}, NULL);
    yomp_world_step(world, ticks - 50);
    uint64_t hash = yomp_world_hash(world);
    if (streams)
        yomp_world_destroy(world);
    else
        save_and_destroy(world, name);
    return hash;
}

TEST(a_brawl_is_sought_to_the_very_states_that_it_had) {
    yomp_world *world = brawl_yard(&fixture_cast, 0, 2);
    brawl_begin(world, &fixture_cast);
    yomp_error error;
    require(yomp_world_record(world, NULL, &error), &error);
    uint64_t hashes[TICKS + 1];
    for (int tick = 1; tick <= TICKS; tick++) {
        brawl_give_input(world, &fixture_cast);
        yomp_world_step(world, 1);
        hashes[tick] = yomp_world_hash(world);
    }
    save_and_destroy(world, "brawl.yomprec");
    yomp_replay *replay = open_replay("brawl.yomprec");
    yomp_verdict verdict = verify(replay);
    expect(!verdict.differs, "%s", verdict.message);
    const int ticks[] = {TICKS, 1, 602, 600, 601, 7};
    for (int i = 0; i < YOMP_COUNT(ticks); i++) {
        require(yomp_replay_seek(replay, (uint64_t)ticks[i], &error), &error);
        expect(yomp_world_hash(yomp_replay_read(replay).world) == hashes[ticks[i]], "at tick %d", ticks[i]);
    }
    yomp_replay_close(replay);
}

TEST(going_back_to_checkpoints_from_before_and_during_it_is_in_a_recording) {
    yomp_world *world = brawl_yard(&fixture_cast, 0, 1);
    brawl_begin(world, &fixture_cast);
    yomp_checkpoint *before = yomp_checkpoint_create(NULL), *during = yomp_checkpoint_create(NULL);
    assert_true(yomp_checkpoint_save(before, world, NULL));
    uint64_t first_hash = yomp_world_hash(world);
    assert_true(yomp_world_record(world, NULL, NULL));
    yomp_checkpoint *const returns[] = {during, before};
    for (int i = 0; i < YOMP_COUNT(returns); i++) {
        brawl_give_input(world, &fixture_cast);
        yomp_world_step(world, 10);
        assert_true(yomp_checkpoint_save(during, world, NULL));
        yomp_world_step(world, 10);
        assert_true(yomp_checkpoint_load(returns[i], world, NULL));
    }
    assert_true(yomp_world_hash(world) == first_hash);
    yomp_world_step(world, 10);
    uint64_t last_hash = yomp_world_hash(world);
    yomp_checkpoint_destroy(before);
    yomp_checkpoint_destroy(during);
    save_and_destroy(world, "back.yomprec");
    yomp_replay *replay = open_replay("back.yomprec");
    yomp_verdict verdict = verify(replay);
    expect(!verdict.differs, "%s", verdict.message);
    assert_true(yomp_replay_seek(replay, 50, NULL));
    assert_true(yomp_world_hash(yomp_replay_read(replay).world) == last_hash);
    yomp_replay_close(replay);
}

TEST(a_minute_of_a_player_with_a_mouse_takes_under_100_kB_with_all_its_profiles) {
    yomp_world_def def = yomp_default_world_def();
    def.map = "gym";
    yomp_world *world = create_world(def);
    assert_true(yomp_world_record(world, NULL, NULL));
    player_play(world, player_spawn(world), 60 * 60);
    save_and_destroy(world, "minute.yomprec");
    assert_in_range(yomp_inspect_path(file_named("minute.yomprec").text).size, 1, 100000);
    yomp_replay *replay = open_replay("minute.yomprec");
    yomp_verdict verdict = verify(replay);
    expect(!verdict.differs, "%s", verdict.message);
    yomp_replay_close(replay);
}

static void teleport_aside(yomp_recorded *entry, int tick) {
    entry->point.x += entry->kind == YOMP_CALL_TELEPORT && tick == 50;
}

TEST(verifying_names_the_first_tick_and_field_that_differ) {
    record_a_jog("jog.yomprec", 400, false);
    rewrite("jog.yomprec", "aside.yomprec", YOMP_SIMULATION_VERSION, teleport_aside);
    yomp_replay *replay = open_replay("aside.yomprec");
    yomp_verdict verdict = verify(replay);
    assert_true(verdict.differs);
    assert_int_equal(verdict.tick, 51);
    assert_int_equal(verdict.difference.character, 1);
    assert_string_equal(verdict.difference.field, "body.position.x");
    assert_string_equal(verdict.difference.here, "6");
    assert_string_equal(verdict.difference.there, "5");
    yomp_replay_close(replay);
}

/// As another simulation's would be: its hashes mean nothing here, and its states cannot be read.
static void estrange(yomp_recorded *entry, int tick) {
    if (entry->kind == YOMP_ENTRY_TICK || entry->kind == YOMP_ENTRY_KEYFRAME)
        entry->hash += 1 + (uint64_t)tick;
    if (entry->kind == YOMP_ENTRY_KEYFRAME || entry->kind == YOMP_CALL_RESTORE)
        entry->packed.end = entry->packed.next;
}

TEST(a_recording_of_another_simulation_plays_its_inputs_and_restores) {
    uint64_t hash = record_a_jog("jog.yomprec", 400, false);
    rewrite("jog.yomprec", "older.yomprec", YOMP_SIMULATION_VERSION - 1, estrange);
    yomp_replay *replay = open_replay("older.yomprec");
    assert_false(yomp_replay_read(replay).same_simulation);
    assert_false(verify(replay).differs);
    assert_true(yomp_replay_seek(replay, 400, NULL));
    assert_int_equal(yomp_world_hash(yomp_replay_read(replay).world), hash);
    yomp_replay_close(replay);
}

static void expect_refusal(const char *bytes, size_t size, const char *cause) {
    write_bytes("bad.yomprec", bytes, size);
    yomp_error error;
    assert_null(try_to_open("bad.yomprec", &error));
    expect_within(error.message, "bad.yomprec:1: ");
    expect_within(error.message, cause);
}

TEST(a_file_that_is_truncated_damaged_or_newer_is_refused_with_the_cause) {
    record_a_jog("jog.yomprec", 200, false);
    yomp_text file = read_bytes("jog.yomprec");
    const size_t header = sizeof(yomp_recording_header), stride = 37;
    expect_refusal("", 0, "empty");
    expect_refusal("return {}", 9, "not a recording");
    for (size_t size = 1; size < file.size; size += size < 2 * header ? 1 : stride)
        expect_refusal(file.bytes, size, "truncated");
    for (size_t at = offsetof(yomp_recording_header, simulation); at < file.size;
         at += at < 2 * header ? 1 : stride) {
        file.bytes[at] ^= 4;
        expect_refusal(file.bytes, file.size, "damaged");
        file.bytes[at] ^= 4;
    }
    expect_refusal(file.bytes, file.size + 1, "damaged");
    file.bytes[offsetof(yomp_recording_header, format)]++;
    expect_refusal(file.bytes, file.size, "newer format 2");
    yomp_text_free(&file);
}

TEST(a_stream_that_is_cut_plays_to_its_last_whole_second) {
    yomp_world_def def = yomp_default_world_def();
    def.dir = fixture_cast.dir;
    yomp_world *world = create_world(def);
    assert_true(yomp_world_record(world, file_named("live.yomprec").text, NULL));
    spawn(world, (yomp_spawn_def){fixture_cast.character, fixture_cast.weapons[0], .at.y = 100});
    yomp_world_step(world, 150);
    // What a crash would leave: between two writes, and within one.
    yomp_text file = read_bytes("live.yomprec");
    for (size_t lost = 0; lost <= 1; lost++) {
        write_bytes("cut.yomprec", file.bytes, file.size - lost);
        yomp_replay *replay = open_replay("cut.yomprec");
        assert_true(yomp_replay_read(replay).cut_short);
        assert_int_equal(yomp_replay_read(replay).last_tick, lost ? 60 : 120);
        assert_false(verify(replay).differs);
        yomp_replay_close(replay);
    }
    yomp_text_free(&file);
    yomp_world_destroy(world);
    yomp_replay *replay = open_replay("live.yomprec");
    assert_false(yomp_replay_read(replay).cut_short);
    assert_int_equal(yomp_replay_read(replay).last_tick, 150);
    yomp_replay_close(replay);
}

TEST(a_stream_and_a_saved_recording_are_the_same_bytes) {
    record_a_jog("streamed.yomprec", 400, true);
    record_a_jog("saved.yomprec", 400, false);
    yomp_text streamed = read_bytes("streamed.yomprec"), saved = read_bytes("saved.yomprec");
    assert_int_equal(streamed.size, saved.size);
    assert_memory_equal(streamed.bytes, saved.bytes, saved.size);
    yomp_text_free(&streamed);
    yomp_text_free(&saved);
}

static int rounds(int usual) {
    const char *asked = getenv("YOMP_FORGERIES");
    return asked ? (int)strtol(asked, NULL, 10) : usual;
}

TEST(forged_entries_are_refused_or_played_and_never_crash) {
    record_a_jog("jog.yomprec", 70, false);
    yomp_text entries = read_entries("jog.yomprec");
    uint64_t stream = 7;
    int refused = 0, played = 0;
    for (int round = 0; round < rounds(60); round++) {
        // The calls come just after the world's entry and the map; the profiles' text, later, is most of it.
        size_t at = (size_t)(yomp_random(&stream) * yomp_random(&stream) * (double)entries.size);
        char sound = entries.bytes[at];
        entries.bytes[at] = (char)(int)(yomp_random(&stream) * 256 - 128);
        forge("forged.yomprec", &entries, YOMP_SIMULATION_VERSION);
        entries.bytes[at] = sound;
        yomp_error error = {0};
        yomp_verdict verdict;
        yomp_replay *replay = try_to_open("forged.yomprec", &error);
        bool whole = replay && yomp_replay_verify(replay, &verdict, &error);
        expect(whole || *error.message, "round %d failed in silence", round);
        played += whole;
        refused += !whole;
        yomp_replay_close(replay);
    }
    expect(refused && played, "%d were refused and %d played", refused, played);
    yomp_text_free(&entries);
}

TEST(what_is_packed_unpacks_with_any_dictionary) {
    uint64_t stream = 3;
    for (int round = 0; round < 200; round++) {
        yomp_text texts[2] = {0}, packed = {0}, unpacked = {0};
        for (int i = 0; i < 2; i++)
            for (int size = (int)(yomp_random(&stream) * 700) * (round % 7 != i); size > 0; size--)
                yomp_text_add(&texts[i], &(char){(char)(yomp_random(&stream) * (1 + round % 5))}, 1);
        yomp_pack(&packed, yomp_text_string(&texts[0]), texts[0].size, &texts[1]);
        yomp_bytes in = {yomp_text_string(&packed), yomp_text_string(&packed) + packed.size, false};
        assert_true(yomp_unpack(&unpacked, in, &texts[1], texts[0].size));
        assert_int_equal(unpacked.size, texts[0].size);
        assert_true(memcmp(unpacked.bytes, yomp_text_string(&texts[0]), unpacked.size) == 0);
        assert_true(!texts[0].size || !yomp_unpack(&unpacked, in, &texts[1], texts[0].size - 1));
        yomp_text *all[] = {&texts[0], &texts[1], &packed, &unpacked};
        for (int i = 0; i < YOMP_COUNT(all); i++)
            yomp_text_free(all[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_brawl_is_sought_to_the_very_states_that_it_had),
        cmocka_unit_test(going_back_to_checkpoints_from_before_and_during_it_is_in_a_recording),
        cmocka_unit_test(a_minute_of_a_player_with_a_mouse_takes_under_100_kB_with_all_its_profiles),
        cmocka_unit_test(verifying_names_the_first_tick_and_field_that_differ),
        cmocka_unit_test(a_recording_of_another_simulation_plays_its_inputs_and_restores),
        cmocka_unit_test(a_file_that_is_truncated_damaged_or_newer_is_refused_with_the_cause),
        cmocka_unit_test(a_stream_that_is_cut_plays_to_its_last_whole_second),
        cmocka_unit_test(a_stream_and_a_saved_recording_are_the_same_bytes),
        cmocka_unit_test(forged_entries_are_refused_or_played_and_never_crash),
        cmocka_unit_test(what_is_packed_unpacks_with_any_dictionary),
    };
    return cmocka_run_group_tests_name("recordings", tests, NULL, NULL);
}
