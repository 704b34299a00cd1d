// Crowds under seeded random input, watched at every tick by the reference.
#include "support/expect.h"
#include "support/grid.h"
#include "support/play.h"
#include "support/rubble.h"

enum {
    CHARACTERS = 100,
    /// Four OBJ levels at this length make a million character-ticks.
    ASSET_TICKS = 2500,
    SHORT_TICKS = 1500,
    /// A fresh start also refills stamina, which jumps, sprints and dodges need.
    TICKS_BETWEEN_RESTARTS = 600,
    TICKS_BETWEEN_PUSHES = 200,
};

#define DEEPEST_OVERLAP 0.001
#define HARDEST_PUSH 200.0
#define LOST_BELOW 5.0
/// Metres that a tick may add to the velocity's own travel: steps, slopes, dodges and changes of stance.
#define SIDESTEP 1.5

typedef struct soak {
    const char *map;
    yomp_world *world;
    grid cells;
    dice dice;
    bool collide;
    long grounded_ticks;
    double travelled, deepest;
} soak;

static segment axis_of(const yomp_character_state *state) {
    return capsule_axis(state->position, widened(state->up), state->radius, state->height);
}

static vector centre_of(const yomp_character_state *state) {
    return plus(state->position, times(widened(state->up), state->height / 2));
}

/// Triangles are picked by count, not by area, so that the crowd gathers where the level is intricate.
static yomp_id spawn_in_the_clear(soak *run) {
    const double roomy_radius = 0.5, roomy_height = 2;
    const level *place = run->cells.place;
    yomp_spawn_def def = yomp_default_spawn_def();
    def.collide = run->collide;
    def.pose = false;
    for (;;) {
        def.at = roll_point_on(&run->dice, place->triangles[roll_index(&run->dice, (int)place->count)]);
        def.at.y += roll(&run->dice, 0, 1);
        segment axis = capsule_axis(def.at, (vector){0, 1, 0}, roomy_radius, roomy_height);
        if (grid_clearance(&run->cells, axis, roomy_radius) >= roomy_radius)
            return spawn(run->world, def);
    }
}

static void check_tick(soak *run, yomp_id id, const yomp_character_state *before,
                       const yomp_character_state *after) {
    vector from = centre_of(before), to = centre_of(after);
    double overlap = 0, longest = length(widened(before->velocity)) / yomp_default_world_def().hz + SIDESTEP;
    const char *fault = NULL;
    if (!isfinite(length(to) + length(widened(after->velocity)) + after->facing + after->speed))
        fault = "is not finite";
    else if ((overlap = after->radius - grid_clearance(&run->cells, axis_of(after), after->radius)) >
             DEEPEST_OVERLAP)
        fault = "overlaps the level";
    else if (length(minus(to, from)) > longest)
        fault = "outran its velocity";
    else if (!grid_has_a_way(&run->cells, from, to, longest, after->radius / 4))
        fault = "went through the level";
    expect(!fault,
           "%s, tick %d: character %u %s (overlap %.5f)\n"
           "  from { %.17g, %.17g, %.17g }, velocity { %.9g, %.9g, %.9g }, %s, %s\n"
           "  to { %.6f, %.6f, %.6f }, %s, %s",
           run->map, (int)yomp_world_tick(run->world), id, fault, overlap, before->position.x,
           before->position.y, before->position.z, before->velocity.x, before->velocity.y, before->velocity.z,
           before->mode, before->stance, after->position.x, after->position.y, after->position.z, after->mode,
           after->stance);
    run->grounded_ticks += after->grounded;
    run->travelled += length(minus(to, from));
    run->deepest = fmax(run->deepest, overlap);
}

static void run_tick(soak *run, yomp_id *ids) {
    yomp_character_state before[CHARACTERS];
    for (int i = 0; i < CHARACTERS; i++) {
        bool lost = !ids[i] || read_character(run->world, ids[i]).position.y <
                                   run->cells.place->extent.low.y - LOST_BELOW;
        if (lost || one_in(&run->dice, TICKS_BETWEEN_RESTARTS)) {
            yomp_despawn(run->world, ids[i]);
            ids[i] = spawn_in_the_clear(run);
        }
        move_at_random(run->world, ids[i], &run->dice);
        if (one_in(&run->dice, TICKS_BETWEEN_PUSHES))
            push_at_random(run->world, ids[i], one_in(&run->dice, 5) ? HARDEST_PUSH : HARDEST_PUSH / 10,
                           &run->dice);
        before[i] = read_character(run->world, ids[i]);
    }
    yomp_world_step(run->world, 1);
    for (int i = 0; i < CHARACTERS; i++) {
        yomp_character_state after = read_character(run->world, ids[i]);
        check_tick(run, ids[i], &before[i], &after);
    }
}

/// Set YOMP_SOAK_SEED to try other input.
static void soak_world(yomp_world_def def, const char *map, int ticks, bool collide) {
    const char *seed = getenv("YOMP_SOAK_SEED");
    soak run = {.map = map, .world = create_world(def), .collide = collide};
    run.dice.state = seed ? strtoull(seed, NULL, 10) : 1;
    // An OBJ file is read again, so that a triangle which the engine lost is still there to be passed
    // through.
    level place = strstr(map, ".obj") ? level_from_obj(map) : level_from_world(run.world);
    run.cells = grid_over(&place);
    yomp_id ids[CHARACTERS] = {0};
    for (int tick = 0; tick < ticks; tick++)
        run_tick(&run, ids);
    double count = (double)ticks * CHARACTERS, speed = run.travelled / count * def.hz;
    print_message("%.0f character-ticks, %.0f%% grounded, at %.1f m/s; the deepest overlap is %.3f mm\n",
                  count, 100 * run.grounded_ticks / count, speed, 1000 * run.deepest);
    expect(run.grounded_ticks > count / 10 && speed > 1, "the crowd hardly met the level");
    grid_free(&run.cells);
    level_free(&place);
    yomp_world_destroy(run.world);
}

static void soak_level(const char *map, int ticks, bool collide) {
    yomp_world_def def = yomp_default_world_def();
    def.map = map;
    soak_world(def, map, ticks, collide);
}

static void soak_asset(const char *name) {
    file_path path;
    if (find_asset(name, &path)) {
        soak_level(path.text, ASSET_TICKS, false);
    } else {
        print_message("Set YOMP_ASSETS to a folder that holds %s.\n", name);
        skip();
    }
}

TEST(a_random_crowd_stays_out_of_the_gym_walls) {
    soak_level("gym", SHORT_TICKS, false);
}

TEST(a_random_crowd_stays_out_of_rubble) {
    soak_level(write_rubble((vector){0, 0, 0}).text, SHORT_TICKS, false);
}

TEST(a_jostling_crowd_stays_out_of_rubble_far_from_the_origin) {
    soak_level(write_rubble((vector){5000, 5000, 500000}).text, SHORT_TICKS, true);
}

TEST(a_random_crowd_stays_out_of_rubble_that_the_host_keeps) {
    file_path map = write_rubble((vector){0, 0, 0});
    level place = level_from_obj(map.text);
    yomp_world_def def = yomp_default_world_def();
    def.map = NULL;
    def.host = (yomp_callbacks){&place, .find_triangles = level_answer};
    soak_world(def, map.text, SHORT_TICKS / 15, false);
    level_free(&place);
}

TEST(a_random_crowd_stays_out_of_the_dungeon_walls) {
    soak_asset("levels/recast/dungeon.obj");
}

TEST(a_random_crowd_stays_out_of_the_navigation_course) {
    soak_asset("levels/recast/nav_test.obj");
}

TEST(a_random_crowd_stays_out_of_distant_rolling_ground) {
    soak_asset("levels/recast/undulating.obj");
}

TEST(a_random_crowd_stays_out_of_a_lone_staircase) {
    soak_asset("levels/box3d/stairs.obj");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_random_crowd_stays_out_of_the_gym_walls),
        cmocka_unit_test(a_random_crowd_stays_out_of_rubble),
        cmocka_unit_test(a_jostling_crowd_stays_out_of_rubble_far_from_the_origin),
        cmocka_unit_test(a_random_crowd_stays_out_of_rubble_that_the_host_keeps),
        cmocka_unit_test(a_random_crowd_stays_out_of_the_dungeon_walls),
        cmocka_unit_test(a_random_crowd_stays_out_of_the_navigation_course),
        cmocka_unit_test(a_random_crowd_stays_out_of_distant_rolling_ground),
        cmocka_unit_test(a_random_crowd_stays_out_of_a_lone_staircase),
    };
    return cmocka_run_group_tests_name("soak", tests, NULL, NULL);
}
