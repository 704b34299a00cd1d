#include "time/ghost.h"

#include "world/figures.h"

#include <string.h>

/// Metres beyond what its velocity accounts for: more than any step up or push.
static const double SHORTEST_LEAP = 1;

/// A pose takes far longer to make than these to copy, and only the two on screen are ever wanted. Each is
/// followed by the character, without its cells.
typedef struct sitting {
    const yomp_kit *kit;
    yomp_figure figure;
    bool posed;
} sitting;

enum { SITTING_SIZE = sizeof(sitting) + sizeof(yomp_character) };

static sitting *sitting_at(const yomp_ghost *ghost, size_t footfall) {
    return (sitting *)(ghost->sittings.items + footfall * SITTING_SIZE);
}

/// Figures are most of a crowd's cost, and no rule reads them.
static void pose_only(yomp_world *world, yomp_id hero) {
    size_t kept = 0;
    for (size_t i = 0; i < world->figures.count; i++)
        if (world->figures.items[i].id == hero)
            world->figures.items[kept++] = world->figures.items[i];
    world->figures.count = kept;
    yomp_index_figures(world);
}

static bool note_footfall(yomp_ghost *ghost) {
    const yomp_world *world = ghost->understudy.world;
    int64_t place = yomp_place_of(world, ghost->hero, NULL);
    size_t index = ghost->footfalls.count;
    if (place < 0 || index == ghost->footfalls.capacity)
        return false;
    const yomp_character *character = yomp_character_at(world, (uint32_t)place);
    yomp_footfall *footfall = &ghost->footfalls.items[ghost->footfalls.count++];
    *footfall = (yomp_footfall){.ridden = -1};
    yomp_character_read(world, ghost->hero, &footfall->state);
    yomp_character_appearance(world, ghost->hero, &footfall->appearance);
    yomp_thing_info thing;
    if (character->body.support && yomp_world_thing(world, character->body.support - 1u, &thing)) {
        footfall->ridden = character->body.support - 1;
        footfall->on = thing.at;
    }
    if (index) {
        const yomp_character_state *from = &footfall[-1].state, *to = &footfall->state;
        double speed = max_float(vec3_length(from->velocity), vec3_length(to->velocity));
        footfall->leapt =
            point_distance(from->position, to->position) > speed / world->clock.hz + SHORTEST_LEAP;
        float rise = vec3_dot(point_sub(to->position, from->position), vec3_unit(vec3_add(from->up, to->up)));
        footfall->climbed = footfall[-1].climbed + (footfall->leapt ? 0 : rise);
    }
    sitting *kept = sitting_at(ghost, index);
    yomp_seat seat;
    kept->kit = yomp_kit_at(world, (uint32_t)place);
    kept->posed = yomp_take_seat(world, ghost->hero, &seat, &kept->figure, NULL);
    memcpy(kept + 1, character, sizeof *character);
    return true;
}

static double across(yomp_vec3 offset, yomp_vec3 up) {
    return vec3_length(vec3_across(offset, up));
}

static void keep_most(yomp_ghost *ghost, yomp_measure measure, double value) {
    ghost->measures[measure] = max_double(ghost->measures[measure], value);
}

/// A second jump in the air carries the same flight on.
static void take_off(yomp_ghost *ghost) {
    size_t before = ghost->footfalls.count - 2;
    ghost->measures[YOMP_JUMPS]++;
    if (!ghost->flying)
        ghost->flying = YOMP_PUSH(ghost->flights, ((yomp_flight){.take_off = before, .apex = before}));
}

static void fly(yomp_ghost *ghost) {
    size_t now = ghost->footfalls.count - 1;
    const yomp_footfall *footfall = &ghost->footfalls.items[now];
    yomp_flight *flight = &ghost->flights.items[ghost->flights.count - 1];
    const yomp_character_state *start = &ghost->footfalls.items[flight->take_off].state;
    yomp_vec3 offset = point_sub(footfall->state.position, start->position);
    ghost->flying = !footfall->leapt && strcmp(footfall->state.mode, "air") == 0;
    if (footfall->leapt)
        return;
    if (vec3_dot(offset, start->up) > flight->height) {
        flight->height = vec3_dot(offset, start->up);
        flight->apex = now;
    }
    keep_most(ghost, YOMP_HIGHEST_JUMP, flight->height);
    if (ghost->flying)
        return;
    flight->landing = now;
    flight->length = across(offset, start->up);
    keep_most(ghost, YOMP_LONGEST_JUMP, flight->length);
}

static void count_events(yomp_ghost *ghost) {
    for (yomp_event event; yomp_world_next_event(ghost->understudy.world, &event);) {
        bool own = event.character == ghost->hero;
        if (strcmp(event.name, "hit") == 0 && (own || event.other == ghost->hero))
            ghost->measures[own ? YOMP_DAMAGE_TAKEN : YOMP_DAMAGE_DEALT] += event.value;
        else if (own && strcmp(event.name, "shot") == 0)
            ghost->measures[YOMP_SHOTS]++;
        else if (own && strcmp(event.name, "jump") == 0)
            take_off(ghost);
    }
}

static double stamina_of(const yomp_ghost *ghost) {
    double stamina = 0;
    yomp_character_get_var(ghost->understudy.world, ghost->hero, "stamina", &stamina, NULL);
    return stamina;
}

static void measure(yomp_ghost *ghost) {
    const yomp_footfall *footfall = &ghost->footfalls.items[ghost->footfalls.count - 1];
    const yomp_character_state *state = &footfall->state;
    count_events(ghost);
    if (ghost->flying)
        fly(ghost);
    if (!footfall->leapt)
        ghost->measures[YOMP_DISTANCE] +=
            across(point_sub(state->position, footfall[-1].state.position), state->up);
    if (strcmp(state->mode, "air") == 0)
        ghost->measures[YOMP_AIR_TIME] += 1 / ghost->understudy.world->clock.hz;
    keep_most(ghost, YOMP_TOP_SPEED, state->speed);
    double stamina = stamina_of(ghost);
    ghost->measures[YOMP_STAMINA_SPENT] += max_double(ghost->stamina - stamina, 0);
    ghost->stamina = stamina;
}

bool yomp_ghost_raise(yomp_ghost *ghost, const yomp_world *original, const yomp_editions *rules,
                      const yomp_excerpt *excerpt, yomp_error *error) {
    ghost->footfalls.count = ghost->flights.count = 0;
    ghost->finished = true;
    if (!yomp_understudy_take(&ghost->understudy, original, rules, &excerpt->state, error))
        return false;
    if (!YOMP_RESERVE(ghost->footfalls, excerpt->ticks + 1) ||
        !YOMP_RESERVE(ghost->sittings, ghost->footfalls.capacity * SITTING_SIZE))
        return yomp_out_of_memory(error);
    pose_only(ghost->understudy.world, excerpt->hero);
    ghost->hero = excerpt->hero;
    ghost->rest = yomp_bytes_of(&excerpt->entries);
    ghost->memory = (yomp_input_memory){0};
    ghost->flying = false;
    ghost->stamina = stamina_of(ghost);
    memset(ghost->measures, 0, sizeof ghost->measures);
    ghost->finished = !note_footfall(ghost);
    return !ghost->finished || yomp_fail(error, "character %u was not there yet", excerpt->hero);
}

void yomp_ghost_step(yomp_ghost *ghost) {
    ghost->finished = ghost->finished ||
                      !yomp_play_tick(ghost->understudy.world, &ghost->rest, &ghost->memory, false) ||
                      !note_footfall(ghost);
    if (!ghost->finished)
        measure(ghost);
}

void yomp_ghost_pose(const yomp_ghost *ghost, size_t footfall, yomp_pose *pose) {
    const sitting *kept = sitting_at(ghost, footfall);
    pose->joint_count = pose->weapon_count = 0;
    if (kept->posed && kept->kit->repertoire->rig->joint_count <= pose->capacity)
        yomp_pose_copy(ghost->understudy.world, kept->kit, (const yomp_character *)(kept + 1), &kept->figure,
                       pose);
}

const yomp_kit *yomp_ghost_kit(const yomp_ghost *ghost, size_t footfall) {
    return sitting_at(ghost, footfall)->kit;
}

yomp_point yomp_ghost_position(const yomp_ghost *ghost, double ticks) {
    size_t last = ghost->footfalls.count - 1, before = (size_t)clamp_double(ticks, 0, (double)last);
    const yomp_footfall *from = &ghost->footfalls.items[before];
    if (before == last || from[1].leapt)
        return from->state.position;
    return point_lerp(from->state.position, from[1].state.position, max_double(ticks - (double)before, 0));
}

void yomp_ghost_free(yomp_ghost *ghost) {
    yomp_understudy_free(&ghost->understudy);
    yomp_free(ghost->footfalls.items);
    yomp_free(ghost->sittings.items);
    yomp_free(ghost->flights.items);
    *ghost = (yomp_ghost){0};
}
