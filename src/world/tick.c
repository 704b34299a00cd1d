// The tick.
#include "world/doze.h"
#include "world/figures.h"
#include "world/hits.h"
#include "world/recording.h"
#include "world/things.h"

/// Events of one character in one tick that rules and hooks may react to.
enum { MOST_REACTIONS = 128 };
/// Characters ahead of the one being stepped whose memory is fetched.
enum { LOOKAHEAD = 3 };

#define MOMENTS (1u << YOMP_FACT_JUMPED | 1u << YOMP_FACT_LANDED | 1u << YOMP_FACT_WEAPON_CHOSEN)
#define STOCK_BITS ((1u << YOMP_STOCK_BUTTONS) - 1)

const char *const yomp_stage_names[YOMP_STAGES] = {
    "",         "things",  "broad phase", "input",   "rules",         "hooks",
    "movement", "actions", "animation",   "figures", "other threads", "hits and events"};

/// A declared button has one bit in the intent and another in each kit.
static uint64_t in_kit(const yomp_kit *kit, const yomp_intent *intent, uint32_t buttons) {
    uint64_t bits = buttons & STOCK_BITS;
    for (unsigned own = buttons >> YOMP_STOCK_BUTTONS; own; own &= own - 1) {
        int number = yomp_find_key(&kit->spaces[YOMP_BUTTONS], intent->own_buttons[__builtin_ctz(own)]);
        bits |= number < 0 ? 0 : 1ull << number;
    }
    return bits;
}

static void report_intent(yomp_worker *worker) {
    yomp_actor *actor = &worker->actor;
    yomp_mover *mover = &actor->mover;
    yomp_facts *facts = &mover->facts;
    const yomp_intent *intent = &worker->character->intent;
    actor->presses = facts->bits[YOMP_HELD] = facts->bits[YOMP_PRESSED] = facts->bits[YOMP_RELEASED] = 0;
    if (intent->down | intent->released) {
        actor->presses = in_kit(facts->kit, intent, intent->pressed);
        facts->bits[YOMP_HELD] = in_kit(facts->kit, intent, intent->down) & ~actor->locks;
        facts->bits[YOMP_PRESSED] = actor->presses & ~actor->locks;
        facts->bits[YOMP_RELEASED] = in_kit(facts->kit, intent, intent->released);
    }
    bool free = !(actor->locks & YOMP_LOCK_MOVE);
    mover->stick = free ? vec3(intent->input.move_x, 0, 0 - intent->input.move_y) : vec3(0, 0, 0);
    mover->direction = free ? intent->direction : vec3(0, 0, 0);
    mover->rise = free ? intent->input.rise : 0;
    mover->yaw = intent->input.yaw;
    mover->turn_locked = actor->locks & YOMP_LOCK_TURN;
    yomp_set_flag(facts, YOMP_FACT_HAS_INPUT, !vec3_is_zero(mover->stick));
    yomp_set_flag(facts, YOMP_FACT_SWITCHING, intent->weapon != facts->kit->weapon_key);
}

void yomp_attend(yomp_worker *worker, uint32_t place) {
    const yomp_world *world = worker->world;
    yomp_character *character = worker->character = yomp_character_at(world, place);
    yomp_actor *actor = &worker->actor;
    yomp_facts *facts = &actor->mover.facts;
    actor->place = place;
    actor->activity = &character->activity;
    actor->input = &character->intent.input;
    actor->now = facts->time;
    actor->reactions_left = MOST_REACTIONS;
    actor->mover.body = &character->body;
    actor->mover.jump_refusal = NULL;
    facts->kit = yomp_kit_at(world, place);
    facts->tuning = &facts->kit->tuning;
    facts->cells[YOMP_OF_CHARACTER] = character->cells;
    facts->cells[YOMP_OF_WEAPON] = character->cells + character->loadout.hand_cells;
    facts->bits[YOMP_FLAGS] = character->moments | (uint64_t)character->activity.anchored
                                                       << YOMP_FACT_ANCHORED;
    yomp_report_body(&actor->mover);
    yomp_report_activity(actor);
    report_intent(worker);
}

const yomp_tuning *yomp_modified(yomp_worker *worker, const yomp_tuning *plain, yomp_tuning *scratch) {
    yomp_facts *facts = &worker->actor.mover.facts;
    const yomp_modifier *of_phases[YOMP_MAX_SLOTS];
    int count = yomp_phase_modifiers(&worker->actor, of_phases);
    const yomp_tuning *in_force = facts->tuning;
    facts->tuning = &facts->kit->tuning;
    const yomp_tuning *result = yomp_modify(facts, plain, of_phases, count, scratch);
    facts->tuning = in_force;
    return result;
}

void yomp_apply_modifiers(yomp_worker *worker) {
    yomp_facts *facts = &worker->actor.mover.facts;
    facts->tuning = yomp_modified(worker, &facts->kit->tuning, &worker->modified);
}

/// Takes what is the same for every character in this tick.
static void take_surroundings(yomp_worker *worker) {
    const yomp_world *world = worker->world;
    yomp_mover *mover = &worker->actor.mover;
    worker->actor.tick = world->totals.tick;
    mover->facts.time = yomp_world_time(world);
    mover->terrain = &world->level->terrain;
    mover->gravity = vec3_length(world->level->gravity);
    mover->find_neighbours = NULL;
    mover->look_around = world->things.count ? yomp_look_around : NULL;
    mover->pull = mover->ridden = mover->swept = vec3(0, 0, 0);
    mover->water = (yomp_water){0};
}

yomp_actor *yomp_visit(yomp_world *world, uint32_t place) {
    yomp_worker *worker = &world->workers[world->thread_count];
    yomp_rouse(world, place);
    take_surroundings(worker);
    yomp_attend(worker, place);
    if (world->things.count)
        yomp_sense_surroundings(worker);
    yomp_apply_modifiers(worker);
    return &worker->actor;
}

/// A press is taken by one tick, however many a frame runs and however soon the button came up again.
static void take_input(yomp_character *character) {
    yomp_intent *intent = &character->intent;
    uint32_t down = intent->held | intent->latched;
    intent->released = intent->down & (~down | intent->latched);
    intent->pressed = intent->latched;
    intent->down = down;
    intent->latched = 0;
    character->moments = (uint32_t)(intent->weapon != intent->weapon_before) << YOMP_FACT_WEAPON_CHOSEN;
    intent->weapon_before = intent->weapon;
}

/// With no action to do it in its own time, a swap is immediate.
static void swap_if_due(yomp_worker *worker, bool due) {
    const yomp_facts *facts = &worker->actor.mover.facts;
    if (due && yomp_has_bit(facts->bits[YOMP_FLAGS], YOMP_FACT_SWITCHING))
        yomp_swap_to(worker, yomp_find_carried(worker->character, worker->character->intent.weapon));
}

static void update_vitals(yomp_worker *worker) {
    yomp_actor *actor = &worker->actor;
    const yomp_kit *kit = actor->mover.facts.kit;
    yomp_regenerate(&actor->mover.facts, actor->mover.seconds);
    yomp_run_triggers(actor, &kit->eager_triggers, 0);
    if (kit->on_tick)
        yomp_call_hook(worker, kit->on_tick, YOMP_HOOK_TICK, NULL, NULL);
    yomp_apply_modifiers(worker);
}

/// A modifier may depend on the stance, aim or gait, so a change to those is followed at once.
static void take_stance(yomp_worker *worker) {
    const yomp_body *body = &worker->character->body;
    int stance = body->stance, gait = body->gait, aiming = body->aiming;
    yomp_take_stance(&worker->actor.mover);
    if (body->stance != stance || body->gait != gait || body->aiming != aiming)
        yomp_apply_modifiers(worker);
    worker->character->loadout.aim_fov = worker->actor.mover.facts.tuning->aim.fov;
}

static void raise_move_events(yomp_actor *actor) {
    const yomp_mover *mover = &actor->mover;
    const yomp_facts *facts = &mover->facts;
    if (yomp_has_bit(facts->bits[YOMP_FLAGS], YOMP_FACT_JUMPED))
        yomp_raise(actor, YOMP_EVENT_JUMP, (yomp_event){0});
    if (!mover->jump_refusal)
        return;
    const yomp_gate *gate = facts->kit->engine_gates[YOMP_GATE_JUMP];
    yomp_raise(actor, YOMP_EVENT_REFUSED,
               (yomp_event){.subject = yomp_gate_names[YOMP_GATE_JUMP],
                            .reason = mover->jump_refusal,
                            .detail = gate ? yomp_failing_part(gate->when, facts) : NULL});
}

static void raise_underfoot(yomp_actor *actor, yomp_engine_event event, float value) {
    yomp_raise(actor, (int)event,
               (yomp_event){.subject = yomp_surface_under(&actor->mover)->origin.name, .value = value});
}

/// Either the move or an action's motion may bring it down.
static void raise_landing(yomp_worker *worker) {
    yomp_actor *actor = &worker->actor;
    uint32_t moments = (uint32_t)actor->mover.facts.bits[YOMP_FLAGS] & MOMENTS;
    bool landed = yomp_has_bit(moments & ~worker->character->moments, YOMP_FACT_LANDED);
    worker->character->moments = moments;
    if (landed)
        raise_underfoot(actor, YOMP_EVENT_LAND, actor->mover.body->impact_speed);
}

static void animate(yomp_worker *worker) {
    yomp_actor *actor = &worker->actor;
    yomp_animation *animation = &worker->character->animation;
    const yomp_body *body = actor->mover.body;
    float rise = vec3_dot(point_sub(body->position, worker->world->shadows.items[actor->place].previous),
                          body->axes.up);
    bool stepped = yomp_stride(animation, &actor->mover, rise - actor->mover.ridden.y,
                               actor->activity->busy >> YOMP_SLOT_FULL & 1);
    yomp_animate(animation, &actor->mover);
    if (!stepped)
        return;
    float range = yomp_footstep_range(&actor->mover);
    yomp_raise(actor, YOMP_EVENT_FOOTSTEP,
               (yomp_event){.subject = yomp_surface_under(&actor->mover)->origin.name,
                            .detail = animation->foot ? "right" : "left",
                            .value = yomp_body_speed(body)});
    if (range > 0)
        raise_underfoot(actor, YOMP_EVENT_NOISE, range);
}

static void ride(yomp_worker *worker) {
    yomp_character *character = worker->character;
    yomp_ride(&worker->actor.mover);
    if (character->body.turned != 0)
        character->animation.feet =
            (float)yomp_wrap_degrees(character->animation.feet + character->body.turned);
    yomp_report_body(&worker->actor.mover);
    raise_landing(worker);
}

static void step_character(yomp_worker *worker, uint32_t place) {
    yomp_world *world = worker->world;
    yomp_character *character = yomp_character_at(world, place);
    yomp_actor *actor = &worker->actor;
    world->shadows.items[place].previous = character->body.position;
    actor->mover.find_neighbours = character->collides && world->colliders > 1 ? yomp_find_neighbours : NULL;

    character->body.placed = false;
    take_input(character);
    yomp_attend(worker, place);
    worker->stage = YOMP_STAGE_THINGS;
    if (world->things.count)
        ride(worker);
    worker->stage = YOMP_STAGE_RULES;
    swap_if_due(worker, !actor->mover.facts.kit->swaps_by_action);
    update_vitals(worker);
    worker->stage = YOMP_STAGE_THINGS;
    if (world->things.count)
        yomp_feel_surroundings(worker);
    worker->stage = YOMP_STAGE_MOVEMENT;
    take_stance(worker);
    yomp_move(&actor->mover);
    raise_move_events(actor);
    raise_landing(worker);
    worker->stage = YOMP_STAGE_ACTIONS;
    yomp_act(actor);
    raise_landing(worker);
    swap_if_due(worker, character->activity.swap_due);
    character->activity.swap_due = false;
    worker->stage = YOMP_STAGE_ANIMATION;
    animate(worker);
    worker->stage = YOMP_STAGE_FIGURES;
    if (world->shadows.items[place].figure && !world->duty.replays)
        yomp_step_figure_of(worker);
}

/// In a large world, most of a step would otherwise be spent waiting for memory. What is asked for here is
/// read a step later to find what else to ask for.
static void prefetch_for(const yomp_world *world, uint32_t place) {
    const yomp_character *character = yomp_character_at(world, place);
    yomp_prefetch(character, offsetof(yomp_character, activity.slots));
    yomp_prefetch(character->cells, world->stride - sizeof *character);
    if (world->tracts.count) {
        yomp_prefetch(&world->tracts.items[place], sizeof(yomp_tract));
        yomp_prefetch_tract(&world->level->terrain.mesh, &world->tracts.items[place - 2]);
    }
    if (world->colliders > 1) {
        yomp_prefetch_crowd(&world->crowd, world->crowd.unsorted.items[place].cell, false);
        yomp_prefetch_crowd(&world->crowd, world->crowd.unsorted.items[place - 1].cell, true);
    }
}

static void fit_tracts(yomp_world *world) {
    // A tree this small is walked as quickly as a tract is read.
    const size_t small_tree = 16;
    if (world->tracts_level != world->level->hash)
        world->tracts.count = 0;
    world->tracts_level = world->level->hash;
    while (world->level->terrain.mesh.nodes.count > small_tree && world->tracts.count < world->count)
        world->tracts.items[world->tracts.count++] = (yomp_tract){0};
}

static void step_share(void *context, int index) {
    yomp_world *world = context;
    yomp_worker *worker = &world->workers[index];
    yomp_places share = yomp_share_of(world, index);
    take_surroundings(worker);
    for (uint32_t place = share.first; place < share.end; place++) {
        worker->stage = YOMP_STAGE_INPUT;
        if (world->shadows.items[place].dozing && yomp_doze_on(worker, place))
            continue;
        if (place + LOOKAHEAD < share.end)
            prefetch_for(world, place + LOOKAHEAD);
        worker->nearby.tract = world->tracts.count ? &world->tracts.items[place] : NULL;
        if (yomp_is_drowsy(world, place))
            yomp_step_and_doze_off(worker, place, step_character);
        else
            step_character(worker, place);
    }
    worker->nearby.tract = NULL;
    worker->stage = YOMP_STAGE_WAITING;
}

void yomp_run_tick(yomp_world *world) {
    yomp_worker *first = world->workers;
    first->stage = YOMP_STAGE_THINGS;
    world->totals.tick++;
    world->crowd.built = false;
    if (world->things.count) {
        yomp_move_things(world);
        world->crowd.built = false;
    }
    first->stage = YOMP_STAGE_GRID;
    if (world->colliders > 1)
        yomp_build_crowd(world);
    fit_tracts(world);
    yomp_share_out(world, step_share, world);
    first->stage = YOMP_STAGE_MESSAGES;
    world->merging = true;
    yomp_fly_projectiles(world);
    for (int i = 0; i < world->thread_count; i++)
        yomp_deliver_from(world, &world->workers[i].outbox);
    yomp_deliver(world);
    world->merging = world->shoving = world->crowd.built = false;
    first->stage = YOMP_STAGE_THINGS;
    if (world->things.count || world->occupancies.count || world->level->kill_height > -INFINITY)
        yomp_watch_zones(world);
    world->crowd.built = false;
    first->stage = YOMP_BETWEEN_TICKS;
    if (world->recorder)
        yomp_note_tick(world);
}

static bool ask_velocity(yomp_mover *mover, const yomp_hook *hook, yomp_vec3 *velocity) {
    if (!yomp_call_hook((yomp_worker *)mover, hook, YOMP_HOOK_VELOCITY, NULL, NULL))
        return false;
    *velocity = vec3_flat(mover->body->velocity);
    return true;
}

static void call_on_event(yomp_actor *actor, const char *name) {
    yomp_call_hook((yomp_worker *)actor, actor->mover.facts.kit->on_event, YOMP_HOOK_EVENT, name, NULL);
}

void yomp_init_worker(yomp_worker *worker, yomp_world *world, int index) {
    double seconds = 1 / world->clock.hz;
    worker->world = world;
    worker->index = index;
    worker->actor = (yomp_actor){.mover = {.facts.oracle = &yomp_world_oracle,
                                           .nearby = &worker->nearby,
                                           .seconds = seconds,
                                           .dt = (float)seconds,
                                           .ask_velocity = ask_velocity},
                                 .outbox = &worker->outbox,
                                 .call_on_event = call_on_event};
}
