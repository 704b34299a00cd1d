// The timeline and its ghosts. The runner reaches its speed at once and falls at 10 m/s², on a flat floor.
#include "support/expect.h"

#include "lua/tuning.h"
#include "support/essential.h"
#include "support/play.h"
#include "support/scratch.h"
#include "time/timeline.h"

enum { HZ = 60 };

/// Positions are sums of steps that are rounded to floats.
static const double ROUNDING = 1e-3;
/// A tick falls at most half a tick from an apex: g t² / 2.
static const double APEX_MISSED = 10.0 / 2 / (2 * HZ) / (2 * HZ) + 1e-4;

static const char FLOOR[] = "return { gravity = { 0, -10, 0 },\n"
                            "{ kind = 'box', size = { 4000, 1, 4000 }, at = { 0, -0.5, 0 } }, %s }";

static yomp_timeline timeline;
static yomp_error error;

static void write_runner(double jog, double jump) {
    FILE *file = scratch_open("profiles/characters/runner.lua");
    fprintf(file, "return { rig = false, gravity_scale = 1, speed = { jog = %g }, jump = { speed = %g } }",
            jog, jump);
    scratch_close(file);
}

static void write_map(const char *more) {
    FILE *file = scratch_open("maps/floor.lua");
    fprintf(file, FLOOR, more);
    scratch_close(file);
}

static void start(const char *more_of_map) {
    yomp_timeline_close(&timeline);
    write_runner(4, 5);
    write_map(more_of_map);
    yomp_world_def def = yomp_default_world_def();
    def.dir = scratch_folder();
    def.map = "floor";
    yomp_world *world = create_world(def);
    yomp_spawn_def runner = yomp_default_spawn_def();
    runner.character = "runner";
    require(yomp_timeline_open(&timeline, world, spawn(world, runner), &error), &error);
}

static void run(float forward, int ticks) {
    require(yomp_character_set_input(timeline.live, timeline.hero, &(yomp_input){.move_y = forward}, &error),
            &error);
    for (int i = 0; i < ticks; i++) {
        yomp_world_step(timeline.live, 1);
        assert_int_equal(yomp_timeline_watch(&timeline, false, &error), YOMP_NO_RELOAD);
    }
}

static yomp_haunting reload(bool adjusting) {
    require(yomp_world_reload(timeline.live, &error) == YOMP_RELOAD_APPLIED, &error);
    yomp_haunting result = yomp_timeline_watch(&timeline, adjusting, &error);
    require(result != YOMP_GHOSTS_FAILED, &error);
    yomp_ghosts_work(&timeline.ghosts, INFINITY);
    return result;
}

static yomp_haunting tune(double jog, double jump) {
    write_runner(jog, jump);
    return reload(false);
}

static double ahead_at(double tick) {
    require(yomp_timeline_seek(&timeline, tick, &error), &error);
    return -read_character(timeline.shown, timeline.hero).position.z;
}

static double measured(yomp_side side, yomp_measure measure) {
    return timeline.ghosts.sides[side].measures[measure];
}

/// Saves the timeline, and opens the file once it has verified.
static yomp_replay *saved_as(const char *name) {
    file_path path = path_within(scratch_folder(), name);
    uint64_t ticks;
    require(yomp_timeline_save(&timeline, path.text, &ticks, &error), &error);
    yomp_replay_def def = yomp_default_replay_def(path.text);
    yomp_replay *replay = yomp_replay_open(&def, &error);
    yomp_verdict verdict;
    require(replay && yomp_replay_verify(replay, &verdict, &error), &error);
    expect(!verdict.differs, "%s", verdict.message);
    assert_int_equal(yomp_replay_read(replay).last_tick - yomp_replay_read(replay).first_tick, ticks);
    return replay;
}

TEST(every_tick_comes_back_bit_for_bit_across_reloads_of_profiles_and_map) {
    enum { TICKS = 400 };
    start("{ kind = 'prop', size = { 1, 1, 1 }, at = { 0, 2, -2 } }");
    uint64_t hashes[TICKS + 1] = {yomp_world_hash(timeline.live)};
    dice rolls = {7};
    for (int tick = 1; tick <= TICKS; tick++) {
        move_at_random(timeline.live, timeline.hero, &rolls);
        yomp_world_step(timeline.live, 1);
        hashes[tick] = yomp_world_hash(timeline.live);
        if (tick == 100 || tick == 101 || tick == 161)
            tune(tick / 20.0, 6);
        if (tick == 250) {
            tune(3, 3);
            write_map("{ kind = 'box', size = { 9, 0.4, 9 }, at = { 0, 0, 0 } }");
            reload(false);
        }
    }
    for (int i = 0; i < 2 * TICKS; i++) {
        int tick = i < TICKS ? i : i % 40 ? TICKS : i * 7 % TICKS;
        ahead_at(tick);
        expect(yomp_world_hash(timeline.shown) == hashes[tick], "tick %d differs", tick);
        assert_int_equal(yomp_timeline_is_live(&timeline), tick == TICKS);
    }
    yomp_replay_close(saved_as("reloads.yomprec"));
}

TEST(five_minutes_take_no_more_memory_than_two) {
    start("");
    run(1, 120 * HZ);
    size_t after_two_minutes = timeline.history.bytes;
    run(1, 180 * HZ);
    yomp_span span = yomp_timeline_span(&timeline);
    assert_in_range(span.last - span.first, 60 * HZ, 61 * HZ);
    assert_in_range(timeline.history.bytes, 1, after_two_minutes);
}

TEST(the_limit_in_bytes_shortens_the_minute_and_what_is_left_still_saves) {
    start("");
    run(1, 5 * HZ);
    size_t limit = timeline.history.most_bytes = timeline.history.bytes;
    run(1, 25 * HZ);
    assert_in_range(timeline.history.bytes, 1, limit);
    yomp_span span = yomp_timeline_span(&timeline);
    assert_in_range(span.first, HZ, 29 * HZ);
    expect_near(ahead_at(-INFINITY), 4.0 * (double)span.first / HZ, ROUNDING);
    yomp_replay_close(saved_as("short.yomprec"));
}

TEST(resuming_forgets_what_followed_and_goes_on_under_todays_rules) {
    start("");
    run(1, 15 * HZ);
    tune(6, 5);
    run(1, HZ);
    expect_near(ahead_at(12.5 * HZ), 4 * 12.5, ROUNDING);
    require(yomp_timeline_resume(&timeline, &error), &error);
    assert_int_equal(yomp_timeline_span(&timeline).last, 12.5 * HZ);
    run(1, 2 * HZ);
    expect_near(ahead_at(INFINITY), 4 * 12.5 + 6 * 2, ROUNDING);
    expect_near(ahead_at(13 * HZ), 4 * 12.5 + 6 * 0.5, ROUNDING);
    expect_near(ahead_at(HZ), 4, ROUNDING);
    yomp_replay *replay = saved_as("resumed.yomprec");
    require(yomp_replay_seek(replay, UINT64_C(14) * HZ, &error), &error);
    expect_near(read_character(yomp_replay_read(replay).world, timeline.hero).position.z,
                -(4 * 12.5 + 6 * 1.5), ROUNDING);
    yomp_replay_close(replay);
    assert_false(yomp_timeline_save(&timeline, path_within(scratch_folder(), "resumed.yomprec").text,
                                    &(uint64_t){0}, &error));
}

TEST(the_past_keeps_a_mesh_that_has_been_saved_over) {
    scratch_write("maps/deck.obj", "v -99 1 -99\nv 99 1 -99\nv 0 1 99\nf 1 2 3\n");
    start("{ kind = 'mesh', file = 'deck.obj' }");
    require(yomp_character_teleport(timeline.live, timeline.hero, (yomp_point){0, 1, 0}, &error), &error);
    run(1, 2 * HZ);
    scratch_write("maps/deck.obj", "v -99 0.5 -99\nv 99 0.5 -99\nv 0 0.5 99\nf 1 2 3\n");
    reload(false);
    assert_true(timeline.ghosts.map_changed);
    expect_near(yomp_ghost_position(&timeline.ghosts.sides[YOMP_OLD], INFINITY).y, 1, ROUNDING);
    expect_near(yomp_ghost_position(&timeline.ghosts.sides[YOMP_NEW], INFINITY).y, 0.5, ROUNDING);
    run(1, HZ);
    ahead_at(1.5 * HZ);
    expect_near(read_character(timeline.shown, timeline.hero).position.y, 1, ROUNDING);
    yomp_replay *replay = saved_as("mesh.yomprec");
    assert_int_equal(yomp_replay_read(replay).first_tick, 2 * HZ);
    yomp_replay_close(replay);
}

TEST(ghosts_run_the_last_ten_seconds_at_each_speed) {
    start("");
    run(1, 14 * HZ);
    assert_int_equal(tune(5, 5), YOMP_GHOSTS_RAISED);
    const yomp_ghosts *ghosts = &timeline.ghosts;
    expect_near(measured(YOMP_OLD, YOMP_DISTANCE), 40, ROUNDING);
    expect_near(measured(YOMP_NEW, YOMP_DISTANCE), 50, ROUNDING);
    expect_near(measured(YOMP_NEW, YOMP_TOP_SPEED), 5, ROUNDING);
    expect_near(ghosts->last_gap, 10, ROUNDING);
    expect_near(yomp_ghost_position(&ghosts->sides[YOMP_NEW], 0.5).z, -(4 * 4 + 5 * 0.5 / HZ), ROUNDING);
    assert_int_equal(ghosts->parted_at, 1);
    assert_int_equal(ghosts->changes.count, 1);
    assert_string_equal(ghosts->changes.items[0].field, "speed.jog");
    assert_string_equal(ghosts->changes.items[0].before, "4");
    assert_string_equal(ghosts->changes.items[0].after, "5");
    expect_near(ahead_at(INFINITY), 4 * 14, ROUNDING);
}

TEST(ghosts_measure_a_jump_however_long_the_edit_took) {
    start("");
    run(0, 20 * HZ + HZ / 2);
    run(1, HZ);
    require(yomp_character_press(timeline.live, timeline.hero, "jump", &error), &error);
    run(1, 2 * HZ);
    run(0, 70 * HZ);
    assert_int_equal(tune(4, 8), YOMP_GHOSTS_RAISED);
    assert_int_equal(timeline.ghosts.excerpt.first_tick, 20 * HZ);
    assert_int_equal(timeline.ghosts.parted_at, 1.5 * HZ + 1);
    for (yomp_side side = 0; side < YOMP_GHOSTS; side++) {
        double speed = side == YOMP_OLD ? 5 : 8, seconds = 2 * speed / 10;
        expect_near(measured(side, YOMP_JUMPS), 1, 0);
        expect_near(measured(side, YOMP_HIGHEST_JUMP), speed * speed / (2 * 10), APEX_MISSED);
        expect_near(measured(side, YOMP_AIR_TIME), seconds, 1.0 / HZ + ROUNDING);
        expect_near(measured(side, YOMP_LONGEST_JUMP), 4 * seconds, 4.0 / HZ + ROUNDING);
    }
}

TEST(the_old_rules_stay_until_the_hero_has_tried_the_new) {
    start("");
    assert_int_equal(tune(2, 5), YOMP_NO_INPUT);
    run(1, 3 * HZ);
    run(0, 2 * HZ);
    tune(3, 5);
    run(0, HZ);
    assert_int_equal(tune(4, 5), YOMP_GHOSTS_RENEWED);
    expect_near(timeline.ghosts.last_gap, (4 - 2) * 3, ROUNDING);
    run(1, HZ);
    write_runner(5, 5);
    assert_int_equal(reload(true), YOMP_GHOSTS_RENEWED);
    expect_near(timeline.ghosts.last_gap, (5 - 2) * 3, ROUNDING);
    assert_int_equal(tune(7, 5), YOMP_GHOSTS_RAISED);
    expect_near(timeline.ghosts.last_gap, (7 - 5) * 4, ROUNDING);
}

TEST(a_value_that_is_not_saved_is_in_the_ghosts_the_past_and_the_recording) {
    start("");
    run(1, HZ);
    require(yomp_tune(timeline.live, YOMP_CHARACTERS, "runner", "speed.jog", "6", &error), &error);
    assert_int_equal(yomp_timeline_watch(&timeline, false, &error), YOMP_GHOSTS_RAISED);
    yomp_ghosts_work(&timeline.ghosts, INFINITY);
    expect_near(timeline.ghosts.last_gap, 6 - 4, ROUNDING);
    run(1, HZ);
    require(yomp_tune(timeline.live, YOMP_CHARACTERS, "runner", "speed.jog", "9", &error), &error);
    expect_near(ahead_at(0.5 * HZ), 4 * 0.5, ROUNDING);
    expect_near(ahead_at(1.5 * HZ), 4 + 6 * 0.5, ROUNDING);
    yomp_replay_close(saved_as("unsaved.yomprec"));
}

TEST(the_old_ghost_is_posed_as_the_hero_was_among_others) {
    enum { TICKS = 150, LOOKED_AT = 100 };
    static yomp_matrix then[YOMP_MAX_JOINTS], again[YOMP_MAX_JOINTS];
    yomp_pose was = {then, .capacity = YOMP_MAX_JOINTS}, ghost = {again, .capacity = YOMP_MAX_JOINTS};
    start("");
    yomp_id bot = timeline.hero;
    yomp_timeline_follow(&timeline, spawn(timeline.live, yomp_default_spawn_def()));
    yomp_world_step(timeline.live, HZ);
    dice rolls = {3};
    for (int tick = 1; tick <= TICKS; tick++) {
        move_at_random(timeline.live, bot, &rolls);
        run(1, 1);
        if (tick == LOOKED_AT)
            require(yomp_character_pose(timeline.live, timeline.hero, &was, &error), &error);
    }
    assert_int_equal(tune(9, 9), YOMP_GHOSTS_RAISED);
    const yomp_ghost *old_ghost = &timeline.ghosts.sides[YOMP_OLD];
    assert_int_equal(yomp_world_hash(old_ghost->understudy.world), yomp_world_hash(timeline.live));
    yomp_ghost_pose(old_ghost, LOOKED_AT, &ghost);
    assert_int_equal(ghost.joint_count, was.joint_count);
    assert_memory_equal(again, then, sizeof then);
}

TEST(a_teleport_is_no_distance) {
    start("");
    run(1, HZ);
    require(yomp_character_teleport(timeline.live, timeline.hero, (yomp_point){50, 0, 0}, &error), &error);
    run(1, HZ);
    tune(6, 5);
    expect_near(measured(YOMP_NEW, YOMP_DISTANCE), 6 * (2 - 1.0 / HZ), ROUNDING);
    expect_near(timeline.ghosts.last_gap, 2, ROUNDING);
}

TEST(a_recording_has_the_same_playhead_ghosts_and_way_back_into_play) {
    start("");
    run(1, 30 * HZ);
    yomp_id hero = timeline.hero;
    yomp_replay *replay = saved_as("whole.yomprec");
    yomp_timeline_close(&timeline);
    scratch_write("other/profiles/characters/runner.lua", "return { rig = false, speed = { jog = 7 } }");
    static file_path other;
    other = path_within(scratch_folder(), "other");
    require(yomp_timeline_open_recording(&timeline, replay, other.text, &error), &error);
    yomp_timeline_follow(&timeline, hero);
    require(yomp_timeline_survey(&timeline, INFINITY, &error), &error);
    expect_near(yomp_chart_read(&timeline.chart, 1000, 1010).speed, 4, ROUNDING);

    expect_near(ahead_at(20 * HZ), 4 * 20, ROUNDING);
    assert_int_equal(yomp_timeline_haunt(&timeline, UINT64_C(20) * HZ, &error), YOMP_GHOSTS_RAISED);
    yomp_ghosts_work(&timeline.ghosts, INFINITY);
    expect_near(timeline.ghosts.last_gap, (7 - 4) * 10, ROUNDING);
    yomp_replay_close(saved_as("part.yomprec"));

    require(yomp_timeline_resume(&timeline, &error), &error);
    run(1, HZ);
    expect_near(ahead_at(INFINITY), 4 * 20 + 7, ROUNDING);
    yomp_replay_close(saved_as("taken_over.yomprec"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_tick_comes_back_bit_for_bit_across_reloads_of_profiles_and_map),
        cmocka_unit_test(five_minutes_take_no_more_memory_than_two),
        cmocka_unit_test(the_limit_in_bytes_shortens_the_minute_and_what_is_left_still_saves),
        cmocka_unit_test(resuming_forgets_what_followed_and_goes_on_under_todays_rules),
        cmocka_unit_test(the_past_keeps_a_mesh_that_has_been_saved_over),
        cmocka_unit_test(ghosts_run_the_last_ten_seconds_at_each_speed),
        cmocka_unit_test(ghosts_measure_a_jump_however_long_the_edit_took),
        cmocka_unit_test(the_old_rules_stay_until_the_hero_has_tried_the_new),
        cmocka_unit_test(a_value_that_is_not_saved_is_in_the_ghosts_the_past_and_the_recording),
        cmocka_unit_test(the_old_ghost_is_posed_as_the_hero_was_among_others),
        cmocka_unit_test(a_teleport_is_no_distance),
        cmocka_unit_test(a_recording_has_the_same_playhead_ghosts_and_way_back_into_play),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    yomp_timeline_close(&timeline);
    return failures;
}
