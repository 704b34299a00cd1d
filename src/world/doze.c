#include "world/doze.h"

#include "world/things.h"

#include <string.h>

static void count_tick(yomp_animation *animation) {
    animation->ticks += animation->ticks < UINT32_MAX;
    animation->rested += animation->rested < UINT8_MAX;
}

/// A var that is to regenerate, a modifier that is to run out, or a cooldown.
static bool waits_for_a_time(const yomp_facts *facts, double tick_start) {
    const yomp_kit *kit = facts->kit;
    bool waits = false;
    for (int i = 0; i < kit->regenerating.count; i++) {
        const yomp_var *var = &kit->vars.items[kit->regenerating.items[i]];
        waits |= *yomp_cell_in(facts, var->cell) != (var->regen > 0 ? var->max : var->min);
    }
    for (int i = 0; i < kit->modifiers.count; i++)
        waits |= kit->modifiers.items[i].seconds &&
                 *yomp_cell_in(facts, kit->modifiers.items[i].ends) >= tick_start;
    for (int i = 0; i < kit->actions.count; i++)
        waits |= kit->actions.items[i].cooldown &&
                 *yomp_cell_in(facts, kit->actions.items[i].ready_at) >= tick_start;
    return waits;
}

/// A thing that comes no nearer than this has no say in a step that goes nowhere.
static bool has_things_near(const yomp_world *world, const yomp_body *body) {
    const float reach = 1;
    yomp_capsule_line line = yomp_line_of(body);
    yomp_bounds box = yomp_bounds_along(line.from, line.along, body->height + reach);
    return body->support || body->crushed ||
           yomp_next_piece(yomp_pieces_of(world), &box, ~0u, &(uint32_t){0}) >= 0;
}

static bool has_company(yomp_worker *worker, uint32_t place, yomp_body *body) {
    yomp_neighbour others[YOMP_MAX_NEIGHBOURS];
    worker->actor.place = place;
    worker->actor.mover.body = body;
    worker->actor.mover.facts.tuning = &yomp_kit_at(worker->world, place)->tuning;
    return yomp_find_neighbours(&worker->actor.mover, 0, others) > 0;
}

static inline bool is_alone(yomp_worker *worker, uint32_t place, yomp_character *character) {
    const yomp_world *world = worker->world;
    return !(world->things.count && has_things_near(world, &character->body)) &&
           !(world->colliders > 1 && character->collides && has_company(worker, place, &character->body));
}

static uint64_t hash_cells(const yomp_character *character) {
    return yomp_hash(0, character->cells, character->loadout.cell_count * sizeof(double));
}

static bool is_same(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

void yomp_step_and_doze_off(yomp_worker *worker, uint32_t place,
                            void (*step)(yomp_worker *worker, uint32_t place)) {
    yomp_character *character = yomp_character_at(worker->world, place), expected = *character;
    uint64_t cells = hash_cells(character);
    size_t said = worker->outbox.count;
    count_tick(&expected.animation);
    worker->restless = false;
    step(worker, place);
    const yomp_facts *facts = &worker->actor.mover.facts;
    // Some steps compare a time with the start of the tick, and to within rounding.
    double lately = max_double(facts->time - 2 * worker->actor.mover.seconds, YOMP_INSTANT);
    worker->world->shadows.items[place].dozing =
        !worker->restless && worker->outbox.count == said && is_same(character, &expected, sizeof expected) &&
        hash_cells(character) == cells && !character->body.unsettled && character->body.wished_speed == 0 &&
        vec3_is_zero(character->body.conveyed) && !waits_for_a_time(facts, lately) &&
        is_same(&facts->tuning->collision, &facts->kit->tuning.collision, sizeof facts->tuning->collision) &&
        is_alone(worker, place, character);
}

bool yomp_doze_on(yomp_worker *worker, uint32_t place) {
    yomp_character *character = yomp_character_at(worker->world, place);
    if (!is_alone(worker, place, character)) {
        yomp_rouse(worker->world, place);
        return false;
    }
    count_tick(&character->animation);
    return true;
}
