// The camera against walls, judged by plain geometry. tests/scenarios/camera has how it moves.
#include "support/expect.h"
#include "support/level.h"

#include <stdio.h>

static const double ASPECT = 16.0 / 9, PIVOT = 1.6;

#define SHEET(corners) "{ kind = 'mesh', vertices = { " corners " }, indices = { 1, 2, 3, 1, 3, 4 } },"
#define WALL_AT_THE_RIGHT SHEET("0.4,0,-9, 0.4,0,9, 0.4,9,9, 0.4,9,-9")
#define WALL_BEHIND SHEET("-9,0,0.4, 9,0,0.4, 9,9,0.4, -9,9,0.4")
#define LOW_ROOF SHEET("-9,1.81,-9, 9,1.81,-9, 9,1.81,9, -9,1.81,9")

typedef struct stage {
    yomp_world *world;
    yomp_camera camera;
    level place;
} stage;

static stage open_stage(const char *map) {
    scratch_write("profiles/characters/watched.lua",
                  "return { extends = 'survivor', rig = false, body = { eye = 1.6 },\n"
                  "  camera = { height = 0, shoulder = 0.75, distance = 4, fov = 70 } }");
    yomp_error error;
    yomp_world_def def = yomp_default_world_def();
    def.dir = scratch_folder();
    def.map = map;
    stage set = {.world = yomp_world_create(&def, &error)};
    expect(set.world, "%s", error.message);
    yomp_spawn_def spawn = yomp_default_spawn_def();
    spawn.character = "watched";
    spawn.weapon = "rifle";
    yomp_id hero = yomp_spawn(set.world, &spawn, &error);
    expect(hero, "%s", error.message);
    yomp_world_step(set.world, 2);
    assert_true(yomp_camera_start(&set.camera, set.world, hero));
    set.place = level_from_world(set.world);
    return set;
}

static void close_stage(stage *set) {
    level_free(&set->place);
    yomp_world_destroy(set->world);
}

static void expect_in_sight(const stage *set, vector from, vector to) {
    for (size_t i = 0; i < set->place.count; i++)
        expect(crossing((segment){from, to}, set->place.triangles[i]) > 1,
               "at yaw %g and pitch %g it is beyond a wall", set->camera.yaw, set->camera.pitch);
}

static vector near_corner(const yomp_camera *camera, double near_plane, int corner) {
    yomp_axes sight = yomp_camera_sight(camera);
    double half_height = near_plane * tan(camera->field_of_view * atan(1) / 90);
    vector middle = plus(camera->position, times(widened(sight.back), -near_plane));
    return plus(plus(middle, times(widened(sight.up), corner & 1 ? half_height : -half_height)),
                times(widened(sight.right), (corner & 2 ? half_height : -half_height) * ASPECT));
}

/// The furthest near plane holds every nearer one between it and the camera.
static void look_and_check(stage *set, float yaw, float pitch) {
    yomp_camera *camera = &set->camera;
    yomp_camera_turn(camera, yaw - camera->yaw, pitch - camera->pitch);
    yomp_camera_follow(camera, set->world, 1, 1 / 60.0);
    double near_plane = yomp_camera_near_plane(camera, (float)ASPECT);
    expect(near_plane >= 0.1, "the near plane is at %g", near_plane);
    expect_in_sight(set, (vector){0, PIVOT, 0}, camera->position);
    for (int corner = 0; corner < 4; corner++)
        expect_in_sight(set, (vector){0, PIVOT, 0}, near_corner(camera, near_plane, corner));
}

static void sweep_every_angle(const char *entries, int pitch_step) {
    FILE *file = scratch_open("maps/walls.lua");
    fprintf(file, "return { %s %s }", SHEET("-9,0,-9, 9,0,-9, 9,0,9, -9,0,9"), entries);
    scratch_close(file);
    stage set = open_stage("walls");
    double furthest = 0;
    for (int pitch = -89; pitch <= 89; pitch += pitch_step)
        for (int yaw = 0; yaw < 360; yaw++) {
            look_and_check(&set, (float)yaw, (float)pitch);
            furthest = fmax(furthest, length(minus(set.camera.position, (vector){0, PIVOT, 0})));
        }
    expect_near(furthest, hypot(4, 0.75), 0.01); // Staying in the head would pass all the rest.
    for (int yaw = 0; yaw < 360; yaw++) {
        look_and_check(&set, (float)yaw, 0);
        look_and_check(&set, (float)yaw + 180, 0);
    }
    close_stage(&set);
}

TEST(no_angle_sees_through_a_wall_at_the_shoulder) {
    sweep_every_angle(WALL_AT_THE_RIGHT, 1);
}

TEST(no_angle_sees_out_of_a_corner) {
    sweep_every_angle(WALL_AT_THE_RIGHT WALL_BEHIND, 1);
}

TEST(no_angle_sees_through_a_low_roof) {
    sweep_every_angle(WALL_BEHIND LOW_ROOF, 89);
}

static void play_at_random(stage *set, dice *luck) {
    static const char *const buttons[] = {"jump", "crouch", "prone", "aim", "fire", "lean_left", "sprint"};
    yomp_camera *camera = &set->camera;
    yomp_input input = {.move_x = (float)roll(luck, -1, 1)};
    input.move_y = (float)roll(luck, -1, 1);
    yomp_camera_turn(camera, (float)roll(luck, -180, 180), 0);
    yomp_camera_turn(camera, 0, (float)roll(luck, -89, 89) - camera->pitch);
    camera->left_shoulder = roll(luck, 0, 1) < 0.5;
    camera->view = (yomp_camera_view)roll(luck, 0, YOMP_FREE_VIEW + 1);
    yomp_camera_direct(camera, &input);
    yomp_character_set_input(set->world, camera->character, &input, NULL);
    for (size_t i = 0; i < sizeof buttons / sizeof *buttons; i++)
        yomp_character_hold(set->world, camera->character, buttons[i], roll(luck, 0, 1) < 0.25, NULL);
}

TEST(random_play_in_a_cramped_room_keeps_the_clearance_and_leaves_the_world_alone) {
    scratch_write("maps/room.lua",
                  "return { { kind = 'box', size = { 5, 2.6, 5 }, at = { 0, 1.3, 0 } },\n"
                  "  { kind = 'box', size = { 1, 0.3, 5 }, at = { 2, 0.15, 0 } },\n"
                  "  { kind = 'box', size = { 5, 0.1, 1.5 }, at = { 0, 1.3, 1.8 } },\n"
                  "  { kind = 'box', size = { 0.1, 3, 0.1 }, at = { -1, 1, -1 }, rotate = { 20, 30, 0 } } }");
    stage set = open_stage("room");
    dice luck = {8};
    for (int frame = 0; frame < 8000; frame++) {
        if (frame % 40 == 0)
            play_at_random(&set, &luck);
        double seconds = roll(&luck, 0.002, 0.03), blend = yomp_world_advance(set.world, seconds).blend;
        uint64_t hash = yomp_world_hash(set.world);
        for (yomp_event event; yomp_world_next_event(set.world, &event);)
            yomp_camera_hear(&set.camera, &event);
        yomp_camera_follow(&set.camera, set.world, blend, seconds);
        yomp_camera_fly(&set.camera, set.world, (yomp_vec3){0.3f, 0, -1}, seconds);
        assert_int_equal(yomp_world_hash(set.world), hash);

        vector at = set.camera.position;
        expect(fabs(at.x) < 2.5 && fabs(at.z) < 2.5 && at.y > 0 && at.y < 2.6, "frame %d is outside", frame);
        for (size_t i = 0; i < set.place.count; i++) {
            double distance = point_to_triangle(at, set.place.triangles[i]);
            expect(distance > 0.2 - 0.001, "frame %d is %g from a wall", frame, distance);
        }
    }
    close_stage(&set);
}

TEST(a_camera_refuses_nobody_and_outlasts_numbers_that_are_none) {
    stage set = open_stage("flat");
    assert_false(yomp_camera_start(&(yomp_camera){0}, set.world, 99));
    vector before = set.camera.position;
    yomp_camera_turn(&set.camera, NAN, INFINITY);
    assert_true(yomp_camera_follow(&set.camera, set.world, NAN, NAN));
    expect_near(length(minus(set.camera.position, before)), 0, 1e-6);
    yomp_despawn(set.world, set.camera.character);
    assert_false(yomp_camera_follow(&set.camera, set.world, 1, 0));
    close_stage(&set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_angle_sees_through_a_wall_at_the_shoulder),
        cmocka_unit_test(no_angle_sees_out_of_a_corner),
        cmocka_unit_test(no_angle_sees_through_a_low_roof),
        cmocka_unit_test(random_play_in_a_cramped_room_keeps_the_clearance_and_leaves_the_world_alone),
        cmocka_unit_test(a_camera_refuses_nobody_and_outlasts_numbers_that_are_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
