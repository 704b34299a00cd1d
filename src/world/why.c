// "Why not?": a rule's standing as of the last tick, in words.
#include "world/world.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct answer {
    yomp_worker *worker;
    const yomp_facts *facts;
    const char *name;
    yomp_text text;
    yomp_guess guess;
} answer;

static bool is_asked(answer *told, const yomp_origin *origin) {
    yomp_guess_offer(&told->guess, origin->name);
    return strcmp(origin->name, told->name) == 0;
}

static void headline(answer *told, const yomp_origin *origin, const char *verdict,
                     const yomp_expression *when) {
    yomp_text_print(&told->text, "%s%s %s at tick %" PRIu64 " (%s:%d)", told->text.size ? "\n" : "",
                    origin->name, verdict, told->worker->actor.tick, origin->path, origin->line);
    yomp_explain_condition(when, told->facts, &told->text);
}

static void tell_cost(answer *told, const yomp_amounts *cost) {
    const yomp_amount *part = yomp_shortfall(cost, told->facts);
    if (!part)
        return;
    const yomp_var *var = &told->facts->kit->vars.items[part->var];
    yomp_text_print(&told->text, "\n  its cost is %.6g %s, and %s = %.6g  <- fails",
                    yomp_evaluate(part->value, told->facts, 0, INFINITY), var->origin.name, var->origin.name,
                    *yomp_cell_in(told->facts, var->cell));
}

static void tell_rival(answer *told, const yomp_action *action, yomp_obstacle obstacle, int slot) {
    const yomp_kit *kit = told->facts->kit;
    const yomp_phase *phase = yomp_phase_in(kit, &told->worker->character->activity.slots[slot]);
    const yomp_origin *rival = &kit->actions.items[phase->action].rule.origin;
    yomp_text_print(&told->text, "\n  %s (%s:%d) holds the slot %s, in its phase %s, ", rival->name,
                    rival->path, rival->line, yomp_name_in(kit, YOMP_SLOTS, slot), phase->name);
    if (obstacle == YOMP_LOCKED_OUT)
        yomp_text_print(&told->text, "which locks the button %s",
                        yomp_name_in(kit, YOMP_BUTTONS, action->on.number));
    else if (action->rule.priority > phase->priority)
        yomp_text_print(&told->text, "which is not interruptible");
    else
        yomp_text_print(&told->text, "with priority %d against %d", phase->priority, action->rule.priority);
    yomp_text_print(&told->text, "  <- fails");
}

static void tell_cue(answer *told, yomp_cue cue) {
    static const char *const waits[] = {"", "a press of", "a hold of", "a release of", "the event"};
    if (cue.kind != YOMP_ON_NOTHING)
        yomp_text_print(&told->text, "\n  it waits for %s %s", waits[cue.kind],
                        yomp_name_in(told->facts->kit, cue.kind == YOMP_ON_EVENT ? YOMP_EVENTS : YOMP_BUTTONS,
                                     cue.number));
}

static void tell_obstacle(answer *told, const yomp_action *action, yomp_obstacle obstacle, int rival) {
    const yomp_facts *facts = told->facts;
    if (obstacle == YOMP_OUT_OF_TURN) {
        yomp_text_print(&told->text, "\n  it comes after");
        for (uint64_t after = action->after; after; after &= after - 1)
            yomp_text_print(&told->text, " %s,",
                            yomp_name_in(facts->kit, YOMP_ACTIONS, __builtin_ctzll(after)));
        yomp_text_print(&told->text, " which is not running  <- fails");
    } else if (obstacle == YOMP_CANNOT_PAY) {
        tell_cost(told, &action->cost);
    } else if (obstacle == YOMP_COOLING_DOWN) {
        yomp_text_print(&told->text, "\n  its cooldown has %.3f s left  <- fails",
                        *yomp_cell_in(facts, action->ready_at) - facts->time);
    } else if (obstacle >= YOMP_LOCKED_OUT) {
        tell_rival(told, action, obstacle, rival);
    } else if (obstacle == YOMP_NO_OBSTACLE) {
        tell_cue(told, action->on);
    }
}

/// The cause of a refusal may be gone by the time that someone asks.
static void tell_last_refusal(answer *told, int number) {
    const yomp_activity *activity = &told->worker->character->activity;
    const yomp_name_list *actions = &told->facts->kit->spaces[YOMP_ACTIONS];
    if (activity->refused != actions->keys[number] || activity->refused_tick == told->worker->actor.tick)
        return;
    int rival = yomp_find_key(actions, activity->refused_for);
    yomp_text_print(&told->text, "\n  last refused at tick %" PRIu64 ": %s%s%s", activity->refused_tick,
                    yomp_obstacle_names[activity->refusal], rival < 0 ? "" : " by ",
                    rival < 0 ? "" : actions->names[rival]);
}

static void tell_action(answer *told, int number) {
    const yomp_action *action = &told->facts->kit->actions.items[number];
    const yomp_activity *activity = &told->worker->character->activity;
    const yomp_phase *phase = yomp_phase_in(told->facts->kit, &activity->slots[action->slot]);
    if (phase && phase->action == number) {
        headline(told, &action->rule.origin, "is running", action->rule.when);
        yomp_text_print(&told->text, "\n  it is in its phase %s", phase->name);
    } else if (activity->started == yomp_key_of(action->rule.origin.name) &&
               activity->started_tick == (uint32_t)told->worker->actor.tick) {
        headline(told, &action->rule.origin, "started and ended", NULL);
    } else {
        int rival = 0;
        yomp_obstacle obstacle = yomp_action_obstacle(&told->worker->actor, number, &rival);
        headline(told, &action->rule.origin, "did not start", action->rule.when);
        tell_obstacle(told, action, obstacle, rival);
    }
    tell_last_refusal(told, number);
}

static bool leaves_present_state(const answer *told, int transition) {
    const yomp_state *state = &told->facts->kit->states.items[told->worker->character->animation.states[0]];
    for (int i = 0; i < state->exits.count; i++)
        if (state->exits.items[i] == transition)
            return true;
    return false;
}

static void tell_transition(answer *told, int number) {
    const yomp_kit *kit = told->facts->kit;
    const yomp_animation *animation = &told->worker->character->animation;
    const yomp_transition *transition = &kit->transitions.items[number];
    const yomp_transition *winner = yomp_open_transition(animation, told->facts);
    const yomp_state *state = &kit->states.items[animation->states[0]];
    bool leaves = leaves_present_state(told, number), holds = yomp_holds(transition->rule.when, told->facts);
    if (winner == transition || animation->last_transition == transition->key) {
        headline(told, &transition->rule.origin,
                 winner == transition ? "is about to fire" : "has led to this state", transition->rule.when);
        return;
    }
    headline(told, &transition->rule.origin, "did not fire", transition->rule.when);
    if (!leaves)
        yomp_text_print(&told->text, "\n  it does not leave this state: state = '%s'  <- fails",
                        state->origin.name);
    else if (holds && winner)
        yomp_text_print(&told->text, "\n  %s (%s:%d) comes first, with priority %d against %d  <- fails",
                        winner->rule.origin.name, winner->rule.origin.path, winner->rule.origin.line,
                        winner->rule.priority, transition->rule.priority);
}

/// Those that leave the present state, or if there are none all the others.
static void tell_ways_into(answer *told, int state) {
    const yomp_kit *kit = told->facts->kit;
    size_t before = told->text.size;
    for (int from_anywhere = 0; from_anywhere < 2 && told->text.size == before; from_anywhere++)
        for (int i = 0; i < kit->transitions.count; i++)
            if (kit->transitions.items[i].to == state && (from_anywhere || leaves_present_state(told, i)))
                tell_transition(told, i);
    if (told->text.size == before)
        yomp_text_print(&told->text, "\n  no transition leads to it  <- fails");
}

/// `states.jump` names a state whose own name a rule has too.
static void tell_state(answer *told) {
    static const char prefix[] = "states.";
    const yomp_kit *kit = told->facts->kit;
    const yomp_animation *animation = &told->worker->character->animation;
    if (strncmp(told->name, prefix, strlen(prefix)) == 0)
        told->guess = (yomp_guess){.wrong = told->name + strlen(prefix)};
    int state = yomp_find_in(kit, YOMP_STATES, told->guess.wrong, &told->guess);
    if (state < 0)
        return;
    const yomp_origin *origin = &kit->states.items[state].origin;
    if (state != animation->states[0]) {
        headline(told, origin, "is not the state", NULL);
        yomp_text_print(
            &told->text, "\n  state = '%s'%s", yomp_name_in(kit, YOMP_STATES, animation->states[0]),
            animation->requested == state + 1 ? ", until the next tick: a script has asked for it" : "");
        tell_ways_into(told, state);
        return;
    }
    headline(told, origin, "is the state", NULL);
    yomp_text_print(&told->text, "\n  state_time = %.6g",
                    told->facts->oracle->measure(told->facts, YOMP_FACT_STATE_TIME));
    for (int i = 0; i < kit->transitions.count; i++)
        if (kit->transitions.items[i].key == animation->last_transition)
            tell_transition(told, i);
}

/// What the engine asks for besides one of its gates.
static void tell_engine_needs(answer *told) {
    yomp_mover *mover = &told->worker->actor.mover;
    const yomp_kit *kit = told->facts->kit;
    int button = yomp_find_name(yomp_button_names, told->name, NULL);
    const char *obstacle = button == YOMP_BUTTON_JUMP ? yomp_jump_obstacle(mover) : NULL;
    if (obstacle && strcmp(obstacle, "zero") == 0)
        yomp_text_print(&told->text, "\n  jump.speed = 0  <- fails");
    else if (obstacle && strcmp(obstacle, "airborne") == 0)
        yomp_text_print(&told->text, "\n  grounded = false, with no air or wall jump left  <- fails");
    else if (obstacle)
        tell_cost(told, &told->facts->tuning->jump.cost);
    if (button == YOMP_BUTTON_AIM && !kit->can_aim)
        yomp_text_print(&told->text, "\n  the weapon %s has no aim table  <- fails", kit->weapon);
    if (button >= 0 && yomp_has_bit(told->worker->actor.locks, button))
        yomp_text_print(&told->text, "\n  a running action locks the button %s  <- fails", told->name);
    else if (button > YOMP_BUTTON_JUMP && !yomp_has_bit(told->facts->bits[YOMP_HELD], button))
        yomp_text_print(&told->text, "\n  held.%s = false", told->name);
}

static void tell_gates(answer *told) {
    const yomp_kit *kit = told->facts->kit;
    bool declared = false;
    for (int i = 0; i < kit->gates.count; i++) {
        const yomp_gate *gate = &kit->gates.items[i];
        if (!is_asked(told, &gate->origin))
            continue;
        declared = true;
        headline(told, &gate->origin, yomp_holds(gate->when, told->facts) ? "is open" : "is shut",
                 gate->when);
    }
    if (yomp_find_name(yomp_gate_names, told->name, NULL) < 0)
        return;
    if (!declared)
        yomp_text_print(&told->text, "%s%s has no gate, so it is open", told->text.size ? "\n" : "",
                        told->name);
    tell_engine_needs(told);
}

static void tell_all_named(answer *told) {
    const yomp_facts *facts = told->facts;
    const yomp_kit *kit = facts->kit;
    for (int i = 0; i < kit->actions.count; i++)
        if (is_asked(told, &kit->actions.items[i].rule.origin))
            tell_action(told, i);
    tell_gates(told);
    for (int i = 0; i < kit->transitions.count; i++)
        if (is_asked(told, &kit->transitions.items[i].rule.origin))
            tell_transition(told, i);
    for (int i = 0; i < kit->triggers.count; i++) {
        const yomp_rule *rule = &kit->triggers.items[i].rule;
        if (!is_asked(told, &rule->origin))
            continue;
        headline(told, &rule->origin, yomp_holds(rule->when, facts) ? "is ready" : "did not fire",
                 rule->when);
        tell_cue(told, kit->triggers.items[i].on);
    }
    for (int i = 0; i < kit->modifiers.count; i++) {
        const yomp_modifier *modifier = &kit->modifiers.items[i];
        if (!is_asked(told, &modifier->origin))
            continue;
        headline(told, &modifier->origin,
                 yomp_modifier_applies(modifier, facts) ? "is in force" : "is not in force", modifier->when);
        if (modifier->seconds)
            yomp_text_print(&told->text, "\n  it has %.3f s left",
                            max_double(*yomp_cell_in(facts, modifier->ends) - facts->time, 0));
    }
}

/// With no rule of that name in hand: the weapon that has one, or else the actions on the button of that
/// name.
static void tell_otherwise(answer *told) {
    const yomp_character *character = told->worker->character;
    const yomp_kit *kit = told->facts->kit;
    for (int i = 0; i < character->loadout.count; i++) {
        const yomp_kit *other =
            yomp_find_kit(told->worker->world->rulebook, character->profile, character->loadout.weapons[i]);
        int number = yomp_find_in(other, YOMP_ACTIONS, told->name, NULL);
        if (number < 0)
            continue;
        headline(told, &other->actions.items[number].rule.origin, "did not start", NULL);
        yomp_text_print(&told->text, "\n  it needs %s in hand%s: weapon = '%s'  <- fails", other->weapon,
                        other->weapon_key == character->intent.weapon ? ", which is still being drawn" : "",
                        kit->weapon);
    }
    int button = told->text.size ? -1 : yomp_find_in(kit, YOMP_BUTTONS, told->name, NULL);
    for (int i = 0; button >= 0 && i < kit->action_order.count; i++) {
        yomp_cue on = kit->actions.items[kit->action_order.items[i]].on;
        if (on.kind != YOMP_ON_NOTHING && on.kind != YOMP_ON_EVENT && on.number == button)
            tell_action(told, kit->action_order.items[i]);
    }
    if (button >= 0 && !told->text.size)
        yomp_text_print(&told->text, "no action is on the button %s: weapon = '%s'  <- fails", told->name,
                        kit->weapon);
}

bool yomp_character_why(yomp_world *world, yomp_id id, const char *rule, char *text, size_t capacity,
                        yomp_error *error) {
    int64_t place = yomp_place_of(world, id, error);
    if (place < 0)
        return false;
    yomp_actor *actor = yomp_visit(world, (uint32_t)place);
    answer told = {(yomp_worker *)actor, &actor->mover.facts, rule, .guess.wrong = rule};
    tell_all_named(&told);
    if (!told.text.size)
        tell_state(&told);
    if (!told.text.size)
        tell_otherwise(&told);
    yomp_discard(actor->outbox);
    bool known = told.text.size > 0, whole = !told.text.failed;
    snprintf(text, capacity, "%s", yomp_text_string(&told.text));
    yomp_text_free(&told.text);
    if (!whole)
        return yomp_out_of_memory(error);
    const char *hint = yomp_guess_hint(&told.guess);
    return known ||
           yomp_fail(error, "unknown rule '%s'%s", rule,
                     *hint ? hint
                           : ": name an action, a state, a transition, a gate, a trigger or a modifier");
}
