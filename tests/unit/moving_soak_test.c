// Crowds under seeded random input on the maps that move, watched at every tick by the reference. Each solid
// is judged in its own frame, where it stands still.
#include "support/expect.h"
#include "support/grid.h"
#include "support/play.h"

#include <string.h>

enum {
    CHARACTERS = 32,
    /// With `--long`, three maps at the second length make a million character-ticks.
    SHORT_TICKS = 600,
    LONG_TICKS = 10500,
    TICKS_BETWEEN_RESTARTS = 500,
    TICKS_BETWEEN_PUSHES = 400,
    MOST_SOLIDS = 64,
};

#define DEEPEST_OVERLAP 0.001
#define HARDEST_PUSH 40.0
/// Metres from the origin within which the crowd starts, since the floors go on far past all that moves.
#define PLAYED_WITHIN 70.0
/// Metres from a face within which it starts.
#define SCATTER 1.5
/// Metres that a tick may add to the velocity's own travel: steps, dodges, changes of stance, pads and
/// shoves.
#define SIDESTEP 1.5

/// The first is the fixed level.
typedef struct solid {
    level place;
    grid cells;
    size_t thing;
    yomp_thing_info before, after;
} solid;

typedef struct soak {
    const char *map;
    yomp_world *world;
    dice dice;
    solid solids[MOST_SOLIDS];
    int solid_count;
    yomp_id ids[CHARACTERS];
    long grounded, riding, climbing, swimming, tilted, crushed;
    double deepest;
} soak;

static int ticks = SHORT_TICKS;

static vector seen_from(const yomp_stead *frame, vector at) {
    vector offset = minus(at, frame->position);
    return (vector){dot(offset, widened(frame->right)), dot(offset, widened(frame->up)),
                    dot(offset, widened(frame->back))};
}

static vector placed_in(const yomp_stead *frame, vector at) {
    vector across = plus(times(widened(frame->right), at.x), times(widened(frame->back), at.z));
    return plus(plus(frame->position, across), times(widened(frame->up), at.y));
}

static vector centre_of(const yomp_character_state *state) {
    return plus(state->position, times(widened(state->up), state->height / 2));
}

static double overlap_with(const solid *other, const yomp_character_state *state) {
    segment axis = capsule_axis(state->position, widened(state->up), state->radius, state->height);
    axis = (segment){seen_from(&other->after.at, axis.start), seen_from(&other->after.at, axis.end)};
    if (!other->after.on || !bounds_meet(bounds_around(axis, state->radius), other->place.extent))
        return 0;
    return state->radius - grid_clearance(&other->cells, axis, state->radius);
}

static void read_solids(soak *run) {
    for (solid *each = run->solids + 1; each < run->solids + run->solid_count; each++) {
        each->before = each->after;
        yomp_world_thing(run->world, each->thing, &each->after);
    }
}

static void find_solids(soak *run) {
    const yomp_thing_info fixed = {"the level", .at = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                                   .on = true};
    run->solids[run->solid_count++] = (solid){level_from_world(run->world), .before = fixed, .after = fixed};
    yomp_thing_info info;
    for (size_t i = 0; yomp_world_thing(run->world, i, &info); i++) {
        expect(run->solid_count < MOST_SOLIDS, "%s has too many solids", run->map);
        if (strcmp(info.kind, "solid") == 0 || strcmp(info.kind, "prop") == 0)
            run->solids[run->solid_count++] =
                (solid){level_from_thing(run->world, i), .thing = i, .after = info};
    }
    for (int i = 0; i < run->solid_count; i++)
        run->solids[i].cells = grid_over(&run->solids[i].place);
}

/// Half of the crowd starts by something that moves, and the rest where the level is intricate.
static yomp_id spawn_in_the_clear(soak *run) {
    static const char *const characters[] = {"survivor", "soldier", "platformer", "ball"};
    yomp_spawn_def def = yomp_default_spawn_def();
    def.character = characters[roll_index(&run->dice, sizeof characters / sizeof *characters)];
    def.collide = one_in(&run->dice, 2);
    def.pose = false;
    for (;;) {
        const solid *near =
            &run->solids[one_in(&run->dice, 2) ? 0 : roll_index(&run->dice, run->solid_count)];
        vector on =
            roll_point_on(&run->dice, near->place.triangles[roll_index(&run->dice, (int)near->place.count)]);
        def.at = plus(placed_in(&near->after.at, on), roll_vector(&run->dice, SCATTER));
        if (length(def.at) > PLAYED_WITHIN)
            continue;
        yomp_id id = spawn(run->world, def);
        yomp_character_state state = read_character(run->world, id);
        bool clear = true;
        for (int i = 0; i < run->solid_count; i++)
            clear &= overlap_with(&run->solids[i], &state) <= 0;
        if (clear)
            return id;
        yomp_despawn(run->world, id);
    }
}

/// One that was switched on, or put back at the start, may be anywhere.
static bool has_just_appeared(const solid *other) {
    return !other->before.on || length(minus(other->after.at.position, other->before.at.position)) > SIDESTEP;
}

static const char *fault_against(soak *run, const solid *other, const yomp_character_state *before,
                                 const yomp_character_state *after, double longest, double *overlap) {
    vector from = seen_from(&other->before.at, centre_of(before)),
           to = seen_from(&other->after.at, centre_of(after));
    if (!other->after.on || has_just_appeared(other))
        return NULL;
    *overlap = overlap_with(other, after);
    run->deepest = fmax(run->deepest, *overlap);
    if (*overlap > DEEPEST_OVERLAP)
        return "overlaps";
    if (bounds_meet(bounds_around((segment){from, to}, after->radius), other->place.extent) &&
        !grid_has_a_way(&other->cells, from, to, longest, after->radius / 4))
        return "went through";
    return NULL;
}

static void check_tick(soak *run, yomp_id id, const yomp_character_state *before,
                       const yomp_character_state *after) {
    double overlap = 0, longest = length(widened(before->velocity)) / yomp_default_world_def().hz + SIDESTEP;
    const char *fault = NULL, *against = "";
    if (!isfinite(length(centre_of(after)) + length(widened(after->velocity)) +
                  length(widened(after->right)) + after->facing + after->submergence))
        fault = "is not finite";
    else if (length(minus(centre_of(after), centre_of(before))) > longest)
        fault = "outran its velocity";
    for (int i = 0; !fault && i < run->solid_count; i++) {
        fault = fault_against(run, &run->solids[i], before, after, longest, &overlap);
        against = run->solids[i].after.name;
    }
    expect(!fault,
           "%s, tick %d: %s %u %s %s (overlap %.5f)\n"
           "  from { %.17g, %.17g, %.17g }, velocity { %.9g, %.9g, %.9g }, %s, %s, on %s\n"
           "  to { %.6f, %.6f, %.6f }, %s, %s",
           run->map, (int)yomp_world_tick(run->world), after->character, id, fault, against, overlap,
           before->position.x, before->position.y, before->position.z, before->velocity.x, before->velocity.y,
           before->velocity.z, before->mode, before->stance, before->riding ? before->riding : "nothing",
           after->position.x, after->position.y, after->position.z, after->mode, after->stance);
    run->grounded += after->grounded;
    run->riding += after->riding != NULL;
    run->climbing += strcmp(after->mode, "climb") == 0;
    run->swimming += strcmp(after->mode, "swim") == 0;
    run->tilted += after->up.y < 0;
}

static void run_tick(soak *run) {
    yomp_character_state before[CHARACTERS];
    for (int i = 0; i < CHARACTERS; i++) {
        if (!run->ids[i] || one_in(&run->dice, TICKS_BETWEEN_RESTARTS)) {
            yomp_despawn(run->world, run->ids[i]);
            run->ids[i] = spawn_in_the_clear(run);
        }
        roam_at_random(run->world, run->ids[i], &run->dice);
        if (one_in(&run->dice, TICKS_BETWEEN_PUSHES))
            push_at_random(run->world, run->ids[i], HARDEST_PUSH, &run->dice);
        before[i] = read_character(run->world, run->ids[i]);
    }
    yomp_world_step(run->world, 1);
    read_solids(run);
    // One that has been put back at its start was moved by hand. Being crushed is no excuse for an overlap.
    for (yomp_event event; yomp_world_next_event(run->world, &event);) {
        run->crushed += strcmp(event.name, "crushed") == 0;
        for (int i = 0; i < CHARACTERS; i++)
            if (run->ids[i] == event.character &&
                (strcmp(event.name, "fell") == 0 || strcmp(event.name, "respawn") == 0)) {
                yomp_despawn(run->world, run->ids[i]);
                run->ids[i] = 0;
            }
    }
    for (int i = 0; i < CHARACTERS; i++)
        if (run->ids[i]) {
            yomp_character_state after = read_character(run->world, run->ids[i]);
            check_tick(run, run->ids[i], &before[i], &after);
        }
    for (int i = 1; i < run->solid_count; i++)
        expect(isfinite(length(placed_in(&run->solids[i].after.at, (vector){1, 1, 1}))), "%s is not finite",
               run->solids[i].after.name);
}

/// Set YOMP_SOAK_SEED to try other input.
static void soak_map(soak *run) {
    const char *seed = getenv("YOMP_SOAK_SEED");
    yomp_world_def def = yomp_default_world_def();
    def.map = run->map;
    run->world = create_world(def);
    run->dice.state = seed ? strtoull(seed, NULL, 10) : 1;
    find_solids(run);
    for (int tick = 0; tick < ticks; tick++)
        run_tick(run);
    double count = (double)ticks * CHARACTERS;
    print_message("%.0f character-ticks: %.0f%% grounded, %.0f%% riding, %.0f%% climbing, %.0f%% swimming; "
                  "%ld crushed; the deepest overlap is %.3f mm\n",
                  count, 100 * run->grounded / count, 100 * run->riding / count, 100 * run->climbing / count,
                  100 * run->swimming / count, run->crushed, 1000 * run->deepest);
    expect(run->grounded > count / 10 && run->riding && run->climbing, "the crowd hardly met the level");
    for (int i = 0; i < run->solid_count; i++) {
        grid_free(&run->solids[i].cells);
        level_free(&run->solids[i].place);
    }
    yomp_world_destroy(run->world);
}

TEST(a_random_crowd_stays_out_of_the_planets) {
    soak run = {.map = "planets"};
    soak_map(&run);
    expect(run.tilted > 0, "nobody was upside down");
}

TEST(a_random_crowd_stays_out_of_the_harbour_walls_and_rafts) {
    soak run = {.map = "harbour"};
    soak_map(&run);
    expect(run.swimming > 0, "nobody swam");
}

TEST(a_random_crowd_stays_out_of_the_factory_machines) {
    soak_map(&(soak){.map = "factory"});
}

int main(int count, char **arguments) {
    ticks = count > 1 && strcmp(arguments[1], "--long") == 0 ? LONG_TICKS : SHORT_TICKS;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_random_crowd_stays_out_of_the_planets),
        cmocka_unit_test(a_random_crowd_stays_out_of_the_harbour_walls_and_rafts),
        cmocka_unit_test(a_random_crowd_stays_out_of_the_factory_machines),
    };
    return cmocka_run_group_tests_name("moving soak", tests, NULL, NULL);
}
