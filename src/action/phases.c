// A running action: its phases in turn, each starting at the very moment that the last one ended.
#include "action/action.h"

/// Phases that one slot may finish in a tick. Any time that is left after them is lost.
enum { MOST_PHASES_A_TICK = 256 };

void yomp_report_activity(yomp_actor *actor) {
    yomp_facts *facts = &actor->mover.facts;
    uint64_t tags = 0, running = 0;
    actor->locks = 0;
    for (unsigned busy = actor->activity->busy; busy; busy &= busy - 1) {
        const yomp_phase *phase = yomp_phase_in(facts->kit, &actor->activity->slots[__builtin_ctz(busy)]);
        tags |= phase->tags;
        running |= 1ull << phase->action;
        actor->locks |= phase->lock;
    }
    facts->bits[YOMP_FLAGS] = (uint32_t)facts->bits[YOMP_FLAGS] | tags << YOMP_FIRST_TAG_BIT;
    facts->bits[YOMP_RUNNING] = running;
}

int yomp_phase_modifiers(const yomp_actor *actor, const yomp_modifier **modifiers) {
    int count = 0;
    for (unsigned busy = actor->activity->busy; busy; busy &= busy - 1) {
        const yomp_phase *phase =
            yomp_phase_in(actor->mover.facts.kit, &actor->activity->slots[__builtin_ctz(busy)]);
        if (phase->modifier)
            modifiers[count++] = phase->modifier;
    }
    return count;
}

static void free_slot(yomp_activity *activity, int slot) {
    activity->slots[slot] = (yomp_running){0};
    activity->busy &= (uint8_t) ~(1u << slot);
}

static void begin_phase(yomp_actor *actor, yomp_running *running, int number) {
    const yomp_phase *phase = actor->mover.facts.kit->phases[number];
    yomp_note_reached(actor->mover.facts.kit, YOMP_COVERED_PHASES, number);
    running->earlier += (float)(actor->now - running->started);
    running->started = actor->now;
    running->phase = (uint16_t)(number + 1);
    yomp_report_activity(actor);
    running->length = (float)yomp_evaluate(phase->seconds, &actor->mover.facts, 0, YOMP_MAX_SECONDS);
    yomp_apply_effect(actor, phase->enter);
    running->direction = phase->move ? yomp_direction_of(actor, phase->move->direction) : vec3(0, 0, 0);
}

/// Begins the first phase from `index` on whose condition holds, or else ends the action.
static void go_on_from(yomp_actor *actor, const yomp_action *action, int index) {
    yomp_running *running = &actor->activity->slots[action->slot];
    while (index < action->phases.count && !yomp_holds(action->phases.items[index].when, &actor->mover.facts))
        index++;
    if (index == action->phases.count) {
        free_slot(actor->activity, action->slot);
        yomp_report_activity(actor);
        return;
    }
    running->repeats = 0;
    begin_phase(actor, running, action->first_phase + index);
}

void yomp_begin_action(yomp_actor *actor, const yomp_action *action) {
    yomp_running *running = &actor->activity->slots[action->slot];
    *running = (yomp_running){.started = actor->now, .phase = (uint16_t)(action->first_phase + 1)};
    actor->activity->busy |= (uint8_t)(1u << action->slot);
    actor->running = running;
    go_on_from(actor, action, 0);
    actor->running = NULL;
}

static float along_curve(const yomp_curve *curve, float share) {
    if (!curve->count)
        return share;
    float place = share * (float)(curve->count - 1);
    int index = (int)min_float(place, (float)(curve->count - 2));
    return curve->items[index] + (curve->items[index + 1] - curve->items[index]) * (place - (float)index);
}

/// The share of its length that the phase has run at a moment.
static float share_at(const yomp_running *running, double moment) {
    double passed = moment - running->started;
    if (passed >= running->length - YOMP_INSTANT)
        return 1;
    return passed > YOMP_INSTANT ? (float)(passed / running->length) : 0;
}

static void drive(yomp_actor *actor, const yomp_motion *move, float from, float to, float seconds) {
    const yomp_facts *facts = &actor->mover.facts;
    if (move->distance) {
        float whole = (float)yomp_evaluate(move->distance, facts, -YOMP_MAX_SPEED, YOMP_MAX_SPEED);
        float share = along_curve(&move->curve, to) - along_curve(&move->curve, from);
        yomp_drive(&actor->mover, vec3_scale(actor->running->direction, whole * share));
        return;
    }
    float distance = seconds * (float)yomp_evaluate(move->speed, facts, -YOMP_MAX_SPEED, YOMP_MAX_SPEED);
    if (move->direction == YOMP_TOWARD_ANCHOR)
        distance = min_float(distance, vec3_length(yomp_to_anchor(actor)));
    yomp_drive(&actor->mover, vec3_scale(yomp_direction_of(actor, move->direction), distance));
}

static void swing(yomp_actor *actor, const yomp_blade *blade, float from, float to) {
    const yomp_mover *mover = &actor->mover;
    yomp_swing swept = {
        blade, yomp_body_point(mover->body, yomp_eye_offset(mover->body, mover->yaw)),
        (float)yomp_evaluate(blade->harm.damage, &mover->facts, -YOMP_MAX_DAMAGE, YOMP_MAX_DAMAGE), from, to};
    yomp_message *message = yomp_say(actor, YOMP_SAYS_SWING);
    if (message)
        message->swing = swept;
}

/// What a phase does as time passes. One with no length does all of it in the tick that it starts.
static void pass_time(yomp_actor *actor, const yomp_phase *phase, double from, double to) {
    const yomp_running *running = actor->running;
    float first = from <= running->started + YOMP_INSTANT ? 0 : share_at(running, from),
          last = share_at(running, to);
    if (phase->move)
        drive(actor, phase->move, first, last, (float)max_double(to - from, 0));
    if (phase->blade && last > first)
        swing(actor, phase->blade, first, last);
}

double yomp_run_slot(yomp_actor *actor, int slot, double from) {
    const yomp_facts *facts = &actor->mover.facts;
    yomp_running *running = &actor->activity->slots[slot];
    actor->running = running;
    for (int finished = 0; running->phase && finished < MOST_PHASES_A_TICK; finished++) {
        const yomp_phase *phase = yomp_phase_in(facts->kit, running);
        double end = max_double(running->started + running->length, from);
        bool goes_on = end > facts->time + YOMP_INSTANT;
        // An end within rounding of the tick's is put exactly there, so that the error cannot build up.
        actor->now = end = end > facts->time - YOMP_INSTANT ? facts->time : end;
        goes_on = goes_on || (phase->wait_while && yomp_holds(phase->wait_while, facts));
        if (!goes_on || from < facts->time)
            pass_time(actor, phase, from, goes_on ? facts->time : end);
        if (goes_on)
            break;
        yomp_apply_effect(actor, phase->finish);
        running->repeats += running->repeats < UINT16_MAX;
        bool instant = end <= running->started || (running->length == 0 && !phase->wait_while);
        from = end;
        if (!phase->repeat_while || !yomp_holds(phase->repeat_while, facts)) {
            const yomp_action *action = &facts->kit->actions.items[phase->action];
            go_on_from(actor, action, running->phase - action->first_phase);
            continue;
        }
        begin_phase(actor, running, running->phase - 1);
        // A phase that takes no time repeats once a tick.
        if (instant && running->length == 0)
            break;
    }
    actor->running = NULL;
    return from;
}

void yomp_interrupt(yomp_actor *actor, int slot, const char *reason, const char *rival) {
    const yomp_kit *kit = actor->mover.facts.kit;
    const yomp_running *running = &actor->activity->slots[slot];
    const yomp_action *action = &kit->actions.items[yomp_phase_in(kit, running)->action];
    actor->running = running;
    yomp_apply_effect(actor, action->interrupted);
    actor->running = NULL;
    free_slot(actor->activity, slot);
    yomp_report_activity(actor);
    yomp_raise(actor, YOMP_EVENT_INTERRUPTED,
               (yomp_event){.subject = action->rule.origin.name, .reason = reason, .detail = rival});
}

void yomp_map_activity(yomp_activity *activity, const yomp_name_list *phases, const yomp_kit *kit) {
    unsigned claimed = 0;
    const yomp_activity old = *activity;
    for (int slot = 0; slot < YOMP_MAX_SLOTS; slot++)
        free_slot(activity, slot);
    for (int slot = 0; slot < YOMP_MAX_SLOTS; slot++) {
        int number = old.slots[slot].phase
                         ? yomp_find_key(&kit->spaces[YOMP_PHASES], phases->keys[old.slots[slot].phase - 1])
                         : -1;
        const yomp_action *action = number < 0 ? NULL : &kit->actions.items[kit->phases[number]->action];
        if (!action || action->claims & claimed)
            continue;
        claimed |= action->claims;
        activity->slots[action->slot] = old.slots[slot];
        activity->slots[action->slot].phase = (uint16_t)(number + 1);
        activity->busy |= (uint8_t)(1u << action->slot);
    }
}
