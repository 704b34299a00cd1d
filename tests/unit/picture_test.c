// The parts of the picture that need no OpenGL: who is drawn, the bots, the debug drawing, tracers and GIFs.
#include "base/hash.h"
#include "support/expect.h"
#include "support/play.h"
#include "support/scratch.h"
#include "view/debug_drawing.h"
#include "view/extras.h"
#include "view/gif.h"
#include "view/traces.h"
#include "view/troupe.h"

#include <stb_image.h>

/// A table 20 m square, with a wall whose face is at z = -3.
static const char TABLE[] = "return { { kind = 'box', size = { 20, 1, 20 }, at = { 0, -0.5, 0 } },\n"
                            "{ kind = 'box', size = { 4, 3, 1 }, at = { 0, 1.5, -3.5 } },\n"
                            "{ kind = 'marker', name = 'start' } }";

static yomp_world *open_table(void) {
    scratch_write("maps/table.lua", TABLE);
    yomp_world_def def = yomp_default_world_def();
    def.dir = scratch_folder();
    def.map = "table";
    return create_world(def);
}

static yomp_id spawn_at(yomp_world *world, const char *weapon, double x) {
    yomp_spawn_def def = yomp_default_spawn_def();
    def.weapon = weapon;
    def.at.x = x;
    return spawn(world, def);
}

TEST(the_troupe_is_all_but_the_hero_between_two_ticks) {
    yomp_world *world = open_table();
    yomp_id first = spawn_at(world, "unarmed", 3), hero = spawn_at(world, "unarmed", 5),
            last = spawn_at(world, "unarmed", 7);
    yomp_character_set_input(world, last, &(yomp_input){.move_y = 1}, NULL);
    yomp_troupe troupe = {0};
    for (int tick = 0; tick < 10; tick++) {
        yomp_world_step(world, 1);
        yomp_troupe_follow(&troupe, world, hero, 1);
    }
    assert_int_equal(troupe.members.count, 2);
    assert_null(yomp_troupe_find(&troupe, hero));
    // A jog is 4.5 m/s. The second frame has no new tick.
    for (int quarter = 1; quarter <= 2; quarter++) {
        yomp_troupe_follow(&troupe, world, hero, quarter / 4.0);
        expect_near(yomp_troupe_find(&troupe, last)->likeness.shown.position.z,
                    -4.5 * (9 + quarter / 4.0) / 60, 1e-4);
    }
    yomp_despawn(world, first);
    yomp_id newcomer = spawn_at(world, "unarmed", 9);
    yomp_troupe_follow(&troupe, world, last, 1);
    assert_int_equal(troupe.members.count, 2);
    assert_true(yomp_likeness_is_posed(&yomp_troupe_find(&troupe, hero)->likeness));
    expect_near(yomp_troupe_find(&troupe, newcomer)->likeness.shown.position.x, 9, 0);
    yomp_troupe_free(&troupe);
    yomp_world_destroy(world);
}

enum { BOTS = 6 };

/// Returns the metres that the least travelled of them went.
static double let_wander(yomp_world *world, const yomp_start *start, int ticks) {
    double travelled[BOTS] = {0}, least = INFINITY;
    for (int tick = 0; tick < ticks; tick++) {
        yomp_steer_bots(world, start, BOTS, start->at);
        yomp_world_step(world, 1);
        for (yomp_id id = 1; id <= BOTS; id++) {
            yomp_character_state bot = read_character(world, id);
            expect(bot.position.y > -0.01, "bot %u fell off at tick %d", id, tick);
            travelled[id - 1] += point_distance(bot.position, bot.previous_position);
        }
    }
    for (int i = 0; i < BOTS; i++)
        least = min_double(least, travelled[i]);
    return least;
}

TEST(bots_wander_without_falling_and_do_the_same_after_a_rewind) {
    yomp_world *world = open_table();
    yomp_start start = yomp_find_start(world, "start");
    yomp_place_bots(world, &start, BOTS);
    expect(let_wander(world, &start, 1800) > 20, "one went less than 20 m in 30 s");
    size_t size = yomp_world_snapshot(world, NULL, 0);
    void *snapshot = malloc(size);
    yomp_world_snapshot(world, snapshot, size);
    let_wander(world, &start, 120);
    uint64_t hash = yomp_world_hash(world);
    assert_true(yomp_world_restore(world, snapshot, size, NULL));
    let_wander(world, &start, 120);
    assert_int_equal(yomp_world_hash(world), hash);
    free(snapshot);
    yomp_world_destroy(world);
}

static int dots_at(const yomp_sketch *sketch, yomp_point at) {
    int count = 0;
    for (size_t i = 0; i < sketch->streaks.count; i++) {
        const yomp_streak *streak = &sketch->streaks.items[i];
        count += point_distance(streak->from, streak->to) == 0 && point_distance(streak->to, at) < 0.005;
    }
    return count;
}

TEST(a_contact_is_drawn_on_the_floor_and_on_a_wall_only_once_it_is_touched) {
    yomp_world *world = open_table();
    yomp_likeness hero = {.id = spawn_at(world, "unarmed", 0.7)};
    yomp_character_set_input(world, hero.id, &(yomp_input){.move_y = 1}, NULL);
    yomp_sketch sketch = {0};
    static const yomp_logbook NO_LOG;
    for (int touching = 0; touching < 2; touching++) {
        yomp_world_step(world, 30);
        yomp_likeness_follow(&hero, world, 1);
        yomp_sketch_clear(&sketch);
        yomp_sketch_debug(&sketch, world, &hero, &NO_LOG, (yomp_point){0, 2, 5}, YOMP_DEBUG_CONTACTS);
        // Half a second's jog, or else a radius short of the wall.
        assert_true(dots_at(&sketch, (yomp_point){0.7, 0, touching ? -2.6 : -2.25}) > 0);
        int on_wall = 0;
        for (size_t i = 0; i < sketch.streaks.count; i++)
            on_wall += fabs(sketch.streaks.items[i].from.z + 3) < 1e-3;
        assert_int_equal(on_wall > 0, touching);
    }
    yomp_sketch_free(&sketch);
    yomp_likeness_free(&hero);
    yomp_world_destroy(world);
}

TEST(the_log_forgets_what_a_rewind_undid) {
    static yomp_logbook log;
    yomp_world *world = open_table();
    yomp_id hero = spawn_at(world, "rifle", 0);
    static char snapshot[1 << 16];
    size_t size = 0;
    for (int tick = 1; tick <= 90; tick++) {
        if (tick % 30 == 0 && tick < 90)
            yomp_character_press(world, hero, "fire", NULL);
        yomp_world_step(world, 1);
        yomp_logbook_read(&log, world, hero);
        for (yomp_event event; yomp_world_next_event(world, &event);)
            if (strcmp(event.name, "refused") == 0)
                yomp_logbook_note_refusal(&log, world, &event);
        size = tick == 20 ? yomp_world_snapshot(world, snapshot, sizeof snapshot) : size;
    }
    assert_int_equal(log.refusal_count, 1);
    assert_int_equal(log.refusals[0].times, 2);
    expect_within(log.refusals[0].why, "aiming = false");
    assert_true(yomp_world_restore(world, snapshot, size, NULL));
    yomp_logbook_read(&log, world, hero);
    assert_int_equal(log.count, 20);
    assert_int_equal(log.refusal_count, 0);
    yomp_world_destroy(world);
}

/// Fires once, and returns the end of the one tracer that this must leave.
static yomp_point shoot(yomp_world *world, yomp_id hero, float yaw) {
    static yomp_traces traces;
    traces = (yomp_traces){0};
    yomp_character_set_input(world, hero, &(yomp_input){.yaw = yaw}, NULL);
    yomp_world_step(world, 60);
    yomp_character_press(world, hero, "fire", NULL);
    yomp_world_step(world, 5);
    yomp_point eye = read_character(world, hero).eye, end = eye;
    for (yomp_event event; yomp_world_next_event(world, &event);)
        yomp_traces_note(&traces, world, &event, &eye);
    int tracers = 0;
    for (uint64_t i = 0; i < traces.made; i++)
        if (traces.ring[i].kind == YOMP_TRACE_RAY) {
            end = traces.ring[i].to;
            tracers++;
        }
    assert_int_equal(tracers, 1);
    return end;
}

TEST(a_shot_has_one_tracer_whether_it_strikes_or_not) {
    yomp_world *world = open_table();
    yomp_id hero = spawn_at(world, "rifle", 0);
    yomp_character_hold(world, hero, "aim", true, NULL);
    expect_near(shoot(world, hero, 0).z, -3, 1e-3);
    assert_true(shoot(world, hero, 180).z > 20);
    yomp_world_destroy(world);
}

enum { WIDTH = 151, HEIGHT = 97, FRAMES = 4, FRAME_BYTES = WIDTH * HEIGHT * 3 };

/// Noise in 216 colours fills the LZW table several times. Later frames change some of it, or none.
TEST(another_decoder_reads_a_gif_back_exactly) {
    static uint8_t frames[FRAMES][FRAME_BYTES];
    static const int CHANGED_BYTES[FRAMES] = {FRAME_BYTES, FRAME_BYTES / 2, 0, 3};
    yomp_gif gif = {.width = WIDTH, .height = HEIGHT};
    uint64_t stream = 1;
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < FRAME_BYTES; i++)
            frames[frame][i] = i < CHANGED_BYTES[frame] ? (uint8_t)(51 * (int)(6 * yomp_random(&stream)))
                                                        : frames[frame - 1][i];
        yomp_gif_add_frame(&gif, frames[frame], 4 + frame);
    }
    yomp_gif_finish(&gif);
    int *delays, width, height, count;
    stbi_uc *read = stbi_load_gif_from_memory((const stbi_uc *)gif.bytes.bytes, (int)gif.bytes.size, &delays,
                                              &width, &height, &count, &(int){0}, 3);
    expect(read && width == WIDTH && height == HEIGHT && count == FRAMES,
           "it does not decode as it was made");
    assert_memory_equal(read, frames, sizeof frames);
    assert_int_equal(delays[FRAMES - 1], 70);
    stbi_image_free(read);
    stbi_image_free(delays);
    yomp_gif_free(&gif);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_troupe_is_all_but_the_hero_between_two_ticks),
        cmocka_unit_test(bots_wander_without_falling_and_do_the_same_after_a_rewind),
        cmocka_unit_test(a_contact_is_drawn_on_the_floor_and_on_a_wall_only_once_it_is_touched),
        cmocka_unit_test(the_log_forgets_what_a_rewind_undid),
        cmocka_unit_test(a_shot_has_one_tracer_whether_it_strikes_or_not),
        cmocka_unit_test(another_decoder_reads_a_gif_back_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
