// Which actions start, and which they interrupt. Actions are tried by priority and then by name, whatever
// order their buttons came in; a press starts at most one.
#include "action/action.h"

#include <string.h>

/// Times in a tick that slots which have come free are offered again.
enum { MOST_ROUNDS = 64 };

const char *const yomp_obstacle_names[] = {"",         "sequence", "condition", "cost",
                                           "cooldown", "locked",   "blocked"};

typedef struct schedule {
    yomp_actor *actor;
    double changed_at[YOMP_MAX_SLOTS]; ///< Nothing may start in a slot earlier than this.
    unsigned due;                      ///< Slots that have yet to run to the end of the tick.
    uint64_t spent;                    ///< Actions that may not start again in this tick.
    uint64_t releases;
    yomp_key events[YOMP_MAX_INBOX];
    int event_count;
    unsigned answered; ///< Those events that started something, as bits.
} schedule;

static bool gives_way(const yomp_phase *phase, const yomp_action *action, int number) {
    return yomp_has_bit(phase->cancel, number) ||
           (action->rule.priority > phase->priority && (phase->interruptible || action->force));
}

static const yomp_phase *phase_of(const yomp_actor *actor, int slot) {
    return yomp_phase_in(actor->mover.facts.kit, &actor->activity->slots[slot]);
}

/// The slots whose actions claim any that this one does, as bits.
static unsigned rivals_of(const yomp_actor *actor, const yomp_action *action) {
    unsigned rivals = 0;
    for (unsigned busy = actor->activity->busy; busy; busy &= busy - 1)
        if (actor->mover.facts.kit->actions.items[phase_of(actor, __builtin_ctz(busy))->action].claims &
            action->claims)
            rivals |= busy & -busy;
    return rivals;
}

static bool is_on_a_button(const yomp_action *action) {
    return action->on.kind != YOMP_ON_NOTHING && action->on.kind != YOMP_ON_EVENT;
}

yomp_obstacle yomp_action_obstacle(yomp_actor *actor, int number, int *rival) {
    const yomp_facts *facts = &actor->mover.facts;
    const yomp_action *action = &facts->kit->actions.items[number];
    if (action->after && !(action->after & facts->bits[YOMP_RUNNING]))
        return YOMP_OUT_OF_TURN;
    if (!yomp_holds(action->rule.when, facts))
        return YOMP_CONDITION_FAILS;
    if (yomp_shortfall(&action->cost, facts))
        return YOMP_CANNOT_PAY;
    if (action->cooldown && *yomp_cell_in(facts, action->ready_at) > actor->now + YOMP_INSTANT)
        return YOMP_COOLING_DOWN;
    unsigned rivals = rivals_of(actor, action);
    for (unsigned busy = actor->activity->busy; busy; busy &= busy - 1) {
        *rival = __builtin_ctz(busy);
        if (yomp_has_bit(rivals, *rival) && !gives_way(phase_of(actor, *rival), action, number))
            return YOMP_BLOCKED;
        if (is_on_a_button(action) && yomp_has_bit(phase_of(actor, *rival)->lock, action->on.number))
            return YOMP_LOCKED_OUT;
    }
    return YOMP_NO_OBSTACLE;
}

static yomp_key key_of_cue(const yomp_kit *kit, const yomp_action *action) {
    return kit->spaces[action->on.kind == YOMP_ON_EVENT ? YOMP_EVENTS : YOMP_BUTTONS].keys[action->on.number];
}

static bool waits_for(const yomp_actor *actor, const yomp_action *action, yomp_key button, uint32_t ticks) {
    return (action->on.kind == YOMP_ON_PRESS || action->on.kind == YOMP_ON_HOLD) &&
           key_of_cue(actor->mover.facts.kit, action) == button &&
           ticks * actor->mover.seconds <= action->buffer + YOMP_INSTANT;
}

static int find_press(const yomp_actor *actor, const yomp_action *action) {
    for (int i = 0; i < actor->activity->waiting_count; i++)
        if (waits_for(actor, action, actor->activity->waiting[i].button, actor->activity->waiting[i].ticks))
            return i;
    return -1;
}

static void forget_press(yomp_activity *activity, int index) {
    activity->waiting_count--;
    for (int i = index; i < activity->waiting_count; i++)
        activity->waiting[i] = activity->waiting[i + 1];
    activity->waiting[activity->waiting_count] = (yomp_waiting){0};
}

static bool is_cued(const schedule *plan, const yomp_action *action) {
    const yomp_facts *facts = &plan->actor->mover.facts;
    switch (action->on.kind) {
    case YOMP_ON_PRESS:
        return find_press(plan->actor, action) >= 0;
    case YOMP_ON_HOLD:
        return yomp_has_bit(facts->bits[YOMP_HELD], action->on.number);
    case YOMP_ON_RELEASE:
        return yomp_has_bit(plan->releases, action->on.number);
    case YOMP_ON_EVENT:
        for (int i = 0; i < plan->event_count; i++)
            if (plan->events[i] == key_of_cue(facts->kit, action))
                return true;
        return false;
    default:
        return true;
    }
}

/// The first moment of the tick at which its slots and its cooldown allow an action to start.
static double earliest_start(const schedule *plan, const yomp_action *action) {
    double moment = action->cooldown ? *yomp_cell_in(&plan->actor->mover.facts, action->ready_at) : 0;
    for (unsigned claims = action->claims; claims; claims &= claims - 1)
        moment = max_double(moment, plan->changed_at[__builtin_ctz(claims)]);
    return moment;
}

static void note_change(schedule *plan, unsigned claims, double moment) {
    for (; claims; claims &= claims - 1)
        plan->changed_at[__builtin_ctz(claims)] = moment;
}

static void start(schedule *plan, int number) {
    yomp_actor *actor = plan->actor;
    const yomp_facts *facts = &actor->mover.facts;
    const yomp_action *action = &facts->kit->actions.items[number];
    int press = find_press(actor, action);
    if (press >= 0)
        forget_press(actor->activity, press);
    if (action->on.kind == YOMP_ON_RELEASE)
        plan->releases &= ~(1ull << action->on.number);
    for (int i = 0; action->on.kind == YOMP_ON_EVENT && i < plan->event_count; i++)
        if (plan->events[i] == key_of_cue(facts->kit, action)) {
            plan->spent |= 1ull << number;
            plan->answered |= 1u << i;
        }
    actor->activity->started = facts->kit->spaces[YOMP_ACTIONS].keys[number];
    actor->activity->started_tick = (uint32_t)actor->tick;
    yomp_pay(&action->cost, facts, 1);
    if (action->cooldown)
        *yomp_cell_in(facts, action->ready_at) =
            actor->now + yomp_evaluate(action->cooldown, facts, 0, YOMP_MAX_SECONDS);
    for (unsigned rivals = rivals_of(actor, action); rivals; rivals &= rivals - 1) {
        int slot = __builtin_ctz(rivals);
        bool invited = yomp_has_bit(phase_of(actor, slot)->cancel, number);
        yomp_interrupt(actor, slot, invited ? "cancelled" : "outranked", action->rule.origin.name);
    }
    note_change(plan, action->claims, actor->now);
    plan->due |= 1u << action->slot;
    yomp_begin_action(actor, action);
    if (!yomp_has_bit(actor->activity->busy, action->slot))
        plan->spent |= 1ull << number;
}

static void start_what_can(schedule *plan, const yomp_references *candidates) {
    yomp_actor *actor = plan->actor;
    const yomp_facts *facts = &actor->mover.facts;
    for (int i = 0; i < candidates->count; i++) {
        int number = candidates->items[i], rival;
        const yomp_action *action = &facts->kit->actions.items[number];
        if (yomp_has_bit(plan->spent, number) || !is_cued(plan, action))
            continue;
        actor->now = earliest_start(plan, action);
        if (actor->now < facts->time - YOMP_INSTANT && !yomp_action_obstacle(actor, number, &rival))
            start(plan, number);
    }
}

/// True if any phase ended, so that something else may now be able to start.
static bool run_what_is_due(schedule *plan) {
    yomp_actor *actor = plan->actor;
    bool changed = false;
    for (unsigned due = plan->due & actor->activity->busy; due; due &= due - 1) {
        int slot = __builtin_ctz(due), number = phase_of(actor, slot)->action;
        const yomp_running *running = &actor->activity->slots[slot];
        yomp_running before = *running;
        double moment = yomp_run_slot(actor, slot, plan->changed_at[slot]);
        // One that took no time would otherwise start again without end.
        if (!running->phase && before.earlier == 0 && moment <= before.started)
            plan->spent |= 1ull << number;
        changed |= running->phase != before.phase || running->started != before.started;
        note_change(plan, actor->mover.facts.kit->actions.items[number].claims, moment);
    }
    plan->due = 0;
    return changed;
}

static const char *detail_of(yomp_actor *actor, const yomp_action *action, yomp_obstacle obstacle,
                             int rival) {
    const yomp_facts *facts = &actor->mover.facts;
    if (obstacle == YOMP_CONDITION_FAILS)
        return yomp_failing_part(action->rule.when, facts);
    if (obstacle == YOMP_CANNOT_PAY)
        return yomp_name_in(facts->kit, YOMP_VARS, yomp_shortfall(&action->cost, facts)->var);
    return obstacle >= YOMP_LOCKED_OUT
               ? yomp_name_in(facts->kit, YOMP_ACTIONS, phase_of(actor, rival)->action)
               : NULL;
}

/// Of the actions that a cue could have started, the one that came nearest is the one refused. False if
/// one has only now become possible.
static bool refuse(yomp_actor *actor, yomp_cue_kind cue, yomp_key key, uint32_t ticks) {
    const yomp_kit *kit = actor->mover.facts.kit;
    yomp_activity *activity = actor->activity;
    const yomp_action *nearest = NULL;
    yomp_obstacle furthest = YOMP_NO_OBSTACLE;
    int blocking = 0;
    for (int i = 0; i < kit->action_order.count; i++) {
        int number = kit->action_order.items[i], rival = 0;
        const yomp_action *action = &kit->actions.items[number];
        if ((action->on.kind == YOMP_ON_HOLD ? YOMP_ON_PRESS : action->on.kind) != cue ||
            key_of_cue(kit, action) != key)
            continue;
        yomp_obstacle obstacle = yomp_action_obstacle(actor, number, &rival);
        if (!obstacle && action->on.kind == YOMP_ON_PRESS && waits_for(actor, action, key, ticks))
            return false;
        if (obstacle > furthest) {
            nearest = action;
            furthest = obstacle;
            blocking = rival;
        }
    }
    if (!nearest)
        return true;
    const char *detail = detail_of(actor, nearest, furthest, blocking);
    activity->refused = yomp_key_of(nearest->rule.origin.name);
    activity->refused_tick = actor->tick;
    activity->refusal = (uint8_t)furthest;
    activity->refused_for = furthest >= YOMP_LOCKED_OUT ? yomp_key_of(detail) : 0;
    yomp_raise(actor, YOMP_EVENT_REFUSED,
               (yomp_event){.subject = nearest->rule.origin.name,
                            .reason = yomp_obstacle_names[furthest],
                            .detail = detail});
    return true;
}

static bool can_wait_longer(const yomp_actor *actor, yomp_waiting press) {
    const yomp_kit *kit = actor->mover.facts.kit;
    for (int i = 0; i < kit->actions.count; i++)
        if (waits_for(actor, &kit->actions.items[i], press.button, press.ticks + 1))
            return true;
    return false;
}

/// A press that nothing can wait for any longer is refused, unless the slot only now came free for it.
static void lapse_presses(const schedule *plan) {
    yomp_actor *actor = plan->actor;
    yomp_activity *activity = actor->activity;
    for (int i = 0; i < activity->waiting_count;) {
        yomp_waiting press = activity->waiting[i];
        if (can_wait_longer(actor, press))
            activity->waiting[i++].ticks++;
        else if (refuse(actor, YOMP_ON_PRESS, press.button, press.ticks))
            forget_press(activity, i);
        else
            i++;
    }
    const yomp_name_list *buttons = &actor->mover.facts.kit->spaces[YOMP_BUTTONS];
    for (uint64_t releases = plan->releases; releases; releases &= releases - 1)
        refuse(actor, YOMP_ON_RELEASE, buttons->keys[__builtin_ctzll(releases)], 0);
    // Refusing a refusal would go on for ever.
    yomp_key refused = actor->mover.facts.kit->spaces[YOMP_EVENTS].keys[YOMP_EVENT_REFUSED];
    for (int i = 0; i < plan->event_count; i++)
        if (!yomp_has_bit(plan->answered, i) && plan->events[i] != refused)
            refuse(actor, YOMP_ON_EVENT, plan->events[i], 0);
}

static void note_presses(yomp_actor *actor) {
    const yomp_kit *kit = actor->mover.facts.kit;
    yomp_activity *activity = actor->activity;
    // In order of priority, so that if too many come at once it is the least that are lost.
    uint64_t presses = actor->presses & kit->cue_buttons;
    int earlier = activity->waiting_count;
    for (int i = 0; presses && i < kit->action_order.count; i++) {
        const yomp_action *action = &kit->actions.items[kit->action_order.items[i]];
        if (!is_on_a_button(action) || !yomp_has_bit(presses, action->on.number))
            continue;
        presses &= ~(1ull << action->on.number);
        yomp_waiting press = {key_of_cue(kit, action), 0};
        for (int old = earlier - 1; old >= 0; old--)
            if (activity->waiting[old].button == press.button ||
                (old == 0 && activity->waiting_count == YOMP_MAX_WAITING)) {
                forget_press(activity, old);
                earlier--;
            }
        if (activity->waiting_count < YOMP_MAX_WAITING)
            activity->waiting[activity->waiting_count++] = press;
    }
}

static void cancel_what_must(yomp_actor *actor) {
    const yomp_facts *facts = &actor->mover.facts;
    for (unsigned busy = actor->activity->busy; busy; busy &= busy - 1) {
        int slot = __builtin_ctz(busy);
        const yomp_expression *cancel_when =
            facts->kit->actions.items[phase_of(actor, slot)->action].cancel_when;
        actor->running = &actor->activity->slots[slot];
        if (cancel_when && yomp_holds(cancel_when, facts))
            yomp_interrupt(actor, slot, "condition", cancel_when->text);
    }
    actor->running = NULL;
}

static bool any_is_eager(const yomp_facts *facts) {
    const yomp_kit *kit = facts->kit;
    for (int i = 0; i < kit->eager_actions.count; i++)
        if (yomp_holds(kit->actions.items[kit->eager_actions.items[i]].rule.when, facts))
            return true;
    return false;
}

void yomp_act(yomp_actor *actor) {
    const yomp_facts *facts = &actor->mover.facts;
    const yomp_kit *kit = facts->kit;
    yomp_activity *activity = actor->activity;
    uint64_t buttons =
        (facts->bits[YOMP_HELD] | facts->bits[YOMP_RELEASED] | actor->presses) & kit->cue_buttons;
    if (!(buttons | activity->busy | activity->waiting_count | activity->inbox_count) && !any_is_eager(facts))
        return;

    schedule plan = {.actor = actor,
                     .due = activity->busy,
                     .event_count = activity->inbox_count,
                     .releases = facts->bits[YOMP_RELEASED] & kit->cue_buttons};
    memcpy(plan.events, activity->inbox, sizeof plan.events);
    memset(activity->inbox, 0, sizeof activity->inbox);
    activity->inbox_count = 0;
    actor->now = facts->time - actor->mover.seconds;
    note_change(&plan, (1u << YOMP_MAX_SLOTS) - 1, actor->now);
    cancel_what_must(actor);
    note_presses(actor);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        start_what_can(&plan, &kit->action_order);
        // What follows a swap belongs to the next weapon.
        if (!run_what_is_due(&plan) || activity->swap_due)
            break;
    }
    actor->now = facts->time;
    lapse_presses(&plan);
}
