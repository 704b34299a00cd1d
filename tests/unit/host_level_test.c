// A level that comes from the host: as meshes, or as answers to "which triangles are in this box?".
#include "support/essential.h"
#include "support/expect.h"
#include "support/level.h"
#include "support/play.h"
#include "support/rubble.h"

#define MILLIMETRE 1e-3
#define JOG 4.5
#define RADIUS 0.4

/// A square 4 m across, among other attributes.
static const struct {
    float position[3], texture[2];
} SQUARE[] = {{{-2, 0, -2}, {9, 9}}, {{2, 0, -2}, {9, 9}}, {{2, 0, 2}, {9, 9}}, {{-2, 0, 2}, {9, 9}}};
static const uint32_t HALVES[] = {0, 1, 2, 0, 2, 3};

static yomp_solid_def square_at(vector at) {
    yomp_solid_def solid = yomp_default_solid_def();
    solid.vertices = SQUARE;
    solid.vertex_count = 4;
    solid.vertex_stride = sizeof *SQUARE;
    solid.indices = HALVES;
    solid.triangle_count = 2;
    solid.at = at;
    return solid;
}

static yomp_world_def def_with(const char *map, const yomp_solid_def *solids, size_t count) {
    yomp_world_def def = yomp_default_world_def();
    def.map = map;
    def.solids = solids;
    def.solid_count = count;
    return def;
}

static yomp_id spawn_at(yomp_world *world, vector at, float forward) {
    yomp_id hero = spawn(world, (yomp_spawn_def){"survivor", "unarmed", .at = at});
    assert_true(yomp_character_set_input(world, hero, &(yomp_input){.move_y = forward}, NULL));
    return hero;
}

TEST(a_hosts_wall_stands_on_the_maps_floor_and_outlasts_a_reload) {
    scratch_write("floor.lua", "return { { kind = 'box', size = { 40, 2, 40 }, at = { 0, -1, 0 } },\n"
                               "  surfaces = { brick = {} } }");
    file_path map = path_within(scratch_folder(), "floor.lua");
    yomp_solid_def wall = square_at((vector){0, 2, -3});
    wall.rotate.x = 90;
    wall.surface = "brick";
    wall.layer = 3;
    yomp_world *world = create_world(def_with(map.text, &wall, 1));
    scratch_write("floor.lua", "return { { kind = 'box', size = { 40, 2, 40 }, at = { 0, -0.5, 0 } },\n"
                               "  surfaces = { brick = {} } }");
    assert_int_equal(yomp_world_reload(world, NULL), YOMP_RELOAD_APPLIED);
    yomp_id hero = spawn_at(world, (vector){0, 0.5, 0}, 1);
    yomp_world_step(world, 60);
    expect_near(read_character(world, hero).position.y, 0.5, MILLIMETRE);
    expect_near(read_character(world, hero).position.z, -3 + RADIUS, 5 * MILLIMETRE);
    yomp_hit hit;
    assert_true(yomp_world_raycast(world, (vector){0, 1, 0}, (vector){0, 1, -9}, 1 << 2, &hit));
    assert_string_equal(hit.surface, "brick");
    assert_false(yomp_world_raycast(world, (vector){0, 1, 0}, (vector){0, 1, -9}, 1, &hit));
    yomp_world_destroy(world);
}

TEST(a_solid_that_the_host_moves_carries_its_rider_and_replays_without_the_host) {
    yomp_solid_def lift = square_at((vector){0, 5, 0});
    lift.name = "lift";
    yomp_world *world = create_world(def_with(NULL, &lift, 1));
    file_path path = path_within(scratch_folder(), "lift.yomp");
    yomp_error error;
    require(yomp_world_record(world, path.text, &error), &error);
    yomp_id hero = spawn_at(world, lift.at, 0);
    yomp_world_step(world, 1);
    for (int tick = 1; tick <= 60; tick++) {
        yomp_command move = {YOMP_MOVE_TO, .at = {tick / 20.0, 5 + tick / 60.0, 0}};
        require(yomp_thing_command(world, "lift", &move, &error), &error);
        yomp_world_step(world, 1);
    }
    expect_near(length(minus(read_character(world, hero).position, (vector){3, 6, 0})), 0, MILLIMETRE);
    uint64_t hash = yomp_world_hash(world);
    yomp_world_destroy(world);

    yomp_replay_def def = yomp_default_replay_def(path.text);
    yomp_replay *replay = yomp_replay_open(&def, &error);
    require(replay && yomp_replay_seek(replay, 61, &error), &error);
    assert_int_equal(yomp_world_hash(yomp_replay_read(replay).world), hash);
    yomp_replay_close(replay);
}

static void expect_refusal(yomp_solid_def bad, const char *message) {
    yomp_solid_def solids[] = {square_at((vector){0, 0, 0}), bad};
    yomp_world_def def = def_with("flat", solids, 2);
    yomp_error error;
    assert_null(yomp_world_create(&def, &error));
    expect_within(error.message, "<solids>:2: ");
    expect_within(error.message, message);
}

TEST(a_bad_solid_is_refused_by_its_number) {
    const yomp_solid_def sound = square_at((vector){0, 0, 0});
    expect_refusal(yomp_default_solid_def(), "no triangles");
    yomp_solid_def bad = sound;
    bad.vertex_count = 3;
    expect_refusal(bad, "indices[5] is 3, but there are 3 vertices");
    bad.vertex_count = SIZE_MAX;
    expect_refusal(bad, "more than the limit");
    bad = sound, bad.vertex_stride = 3;
    expect_refusal(bad, "vertex_stride is 3");
    bad = sound, bad.vertices = (const float[4][5]){{NAN}};
    expect_refusal(bad, "vertices");
    bad = sound, bad.surface = "ice";
    expect_refusal(bad, "no 'ice'");
    bad = sound, bad.layer = 33;
    expect_refusal(bad, "layer");
}

static yomp_world *world_that_asks(const char *map, yomp_callbacks host) {
    yomp_world_def def = def_with(map, NULL, 0);
    def.host = host;
    return create_world(def);
}

/// A floor 20 km across, with rubbish besides.
static void find_plain(void *user, yomp_point low, yomp_point high, uint32_t mask, yomp_triangle_sink *sink) {
    (void)user, (void)low, (void)high;
    yomp_sink_triangle(sink, (vector[]){{0, 2, 0}, {0, 2, -1}, {0, 2, -2}}, NULL);
    yomp_sink_triangle(sink, (vector[]){{0, 2, 0}, {NAN, 2, -1}, {1, 2, -2}}, NULL);
    if (mask & 1)
        yomp_sink_triangle(sink, (vector[]){{-1e4, 1, 1e4}, {1e4, 1, 1e4}, {0, 1, -1e4}}, "mud");
}

TEST(a_hosts_answers_have_the_maps_surfaces_and_may_be_of_any_size) {
    scratch_write("mud.lua", "return { surfaces = { mud = { speed = 0.5 } } }");
    yomp_world *world = world_that_asks(path_within(scratch_folder(), "mud.lua").text,
                                        (yomp_callbacks){.find_triangles = find_plain});
    yomp_id hero = spawn_at(world, (vector){0, 1, 0}, 1);
    yomp_world_step(world, 2);
    double start = read_character(world, hero).position.z;
    yomp_world_step(world, 60);
    yomp_character_state state = read_character(world, hero);
    expect_near(state.position.y, 1, MILLIMETRE);
    expect_near(start - state.position.z, JOG / 2, MILLIMETRE);
    assert_string_equal(state.surface, "mud");
    yomp_hit hit;
    assert_true(yomp_world_raycast(world, (vector){0, 301, 0}, (vector){800, -299, 0}, 1, &hit));
    expect_near(hit.distance, 500, MILLIMETRE);
    assert_false(yomp_world_raycast(world, (vector){0, 301, 0}, (vector){800, -299, 0}, 2, &hit));
    yomp_world_destroy(world);
}

TEST(queries_find_in_a_hosts_answers_what_they_find_in_the_same_map) {
    file_path map = write_rubble((vector){0, 0, 0});
    level place = level_from_obj(map.text);
    yomp_world *own = create_world(def_with(map.text, NULL, 0));
    yomp_world *asking = world_that_asks(NULL, (yomp_callbacks){&place, .find_triangles = level_answer});
    dice dice = {1};
    int hits = 0;
    for (int i = 0; i < 300; i++) {
        vector from = plus(roll_vector(&dice, 10), (vector){0, 8, 0}), to = roll_vector(&dice, 10);
        yomp_capsule capsule = {0.3f, 1.5f, from, narrowed(roll_vector(&dice, i % 2))};
        yomp_hit wanted = {0}, found = {0};
        hits += yomp_world_raycast(own, from, to, YOMP_ALL_LAYERS, &wanted);
        yomp_world_raycast(asking, from, to, YOMP_ALL_LAYERS, &found);
        expect_near(found.distance, wanted.distance, MILLIMETRE);
        hits += yomp_world_sweep(own, capsule, to, YOMP_ALL_LAYERS, &wanted);
        yomp_world_sweep(asking, capsule, to, YOMP_ALL_LAYERS, &found);
        expect_near(found.distance, wanted.distance, MILLIMETRE);
    }
    expect(hits > 200, "only %d queries met the level", hits);
    yomp_world_destroy(own);
    yomp_world_destroy(asking);
    level_free(&place);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hosts_wall_stands_on_the_maps_floor_and_outlasts_a_reload),
        cmocka_unit_test(a_solid_that_the_host_moves_carries_its_rider_and_replays_without_the_host),
        cmocka_unit_test(a_bad_solid_is_refused_by_its_number),
        cmocka_unit_test(a_hosts_answers_have_the_maps_surfaces_and_may_be_of_any_size),
        cmocka_unit_test(queries_find_in_a_hosts_answers_what_they_find_in_the_same_map),
    };
    return cmocka_run_group_tests_name("host level", tests, NULL, NULL);
}
