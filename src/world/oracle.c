// Measures the facts that conditions ask for.
#include "world/world.h"

static double action_fact(const yomp_actor *actor, yomp_fact fact) {
    const yomp_running *running = actor->running;
    if (!running)
        return 0;
    if (fact == YOMP_FACT_REPEATS)
        return running->repeats;
    // In whole microseconds, so that a test against a round figure does not hang on rounding.
    double seconds = actor->now - running->started + (fact == YOMP_FACT_ACTION_TIME ? running->earlier : 0);
    return yomp_floor(seconds * 1e6 + 0.5) / 1e6;
}

/// The weapon is not in hand yet, but the character's modifiers already bear on it.
static double draw_time(yomp_worker *worker) {
    const yomp_facts *facts = &worker->actor.mover.facts;
    const yomp_character *character = worker->character;
    const yomp_kit *wanted =
        yomp_find_kit(worker->world->rulebook, character->profile, character->intent.weapon);
    yomp_tuning scratch;
    bool modified = facts->tuning != &facts->kit->tuning;
    return (modified ? yomp_modified(worker, &wanted->tuning, &scratch) : &wanted->tuning)->carry.draw;
}

static double measure(const yomp_facts *facts, yomp_fact fact) {
    const uint64_t changing = 1ull << YOMP_FACT_HAS_FOCUS | 1ull << YOMP_FACT_STATE_TIME |
                              1ull << YOMP_FACT_RANDOM | 1ull << YOMP_FACT_TIME;
    yomp_worker *worker = (yomp_worker *)facts;
    const yomp_character *character = worker->character;
    const yomp_body *body = &character->body;
    const yomp_input *input = &character->intent.input;
    worker->restless |= yomp_has_bit(changing, (int)fact);
    switch (fact) {
    case YOMP_FACT_HAS_FOCUS:
        return yomp_find_focus(worker->world, &worker->actor).name != NULL;
    case YOMP_FACT_SPEED:
        return yomp_body_speed(body);
    case YOMP_FACT_VERTICAL_SPEED:
        return body->velocity.y + (body->mode == YOMP_IN_AIR ? body->driven.y : 0);
    case YOMP_FACT_WISHED_SPEED:
        return body->wished_speed;
    case YOMP_FACT_IMPACT_SPEED:
        return body->impact_speed;
    case YOMP_FACT_AIR_TIME:
        return body->air_ticks / worker->world->clock.hz;
    case YOMP_FACT_SLOPE:
        return yomp_atan2(vec3_length(vec3_flat(body->ground_normal)), body->ground_normal.y) *
               YOMP_DEGREES_PER_RADIAN;
    case YOMP_FACT_SUBMERGENCE:
        return body->submergence;
    case YOMP_FACT_TURN_ANGLE:
        return body->turn_left;
    case YOMP_FACT_TWIST:
        return yomp_twist(&character->animation, body);
    case YOMP_FACT_MOVE_X:
        return input->move_x;
    case YOMP_FACT_MOVE_Y:
        return input->move_y;
    case YOMP_FACT_RISE:
        return input->rise;
    case YOMP_FACT_PITCH:
        return input->pitch;
    case YOMP_FACT_STATE_TIME:
        return character->animation.ticks / worker->world->clock.hz;
    case YOMP_FACT_ACTION_TIME:
    case YOMP_FACT_PHASE_TIME:
    case YOMP_FACT_REPEATS:
        return action_fact(&worker->actor, fact);
    case YOMP_FACT_CARRIED_WEIGHT:
        return character->loadout.weight + (facts->tuning->carry.weight - facts->kit->tuning.carry.weight);
    case YOMP_FACT_DRAW_TIME:
        return draw_time(worker);
    case YOMP_FACT_DAMAGE:
        return character->activity.damage;
    case YOMP_FACT_HIT_ANGLE:
        return character->activity.hit_angle;
    case YOMP_FACT_ANCHOR_DISTANCE:
        return vec3_length(yomp_to_anchor(&worker->actor));
    case YOMP_FACT_RANDOM:
        // Asking changes nothing, so explaining a rule cannot change the game.
        return yomp_random(&(uint64_t){character->activity.random ^ yomp_mix(worker->actor.tick)});
    case YOMP_FACT_TIME:
        return facts->time;
    case YOMP_FACT_STANCE:
        return body->stance;
    case YOMP_FACT_GAIT:
        return body->gait;
    case YOMP_FACT_MODE:
        return body->mode;
    case YOMP_FACT_HIT_ZONE:
        return character->activity.hit_zone;
    case YOMP_FACT_STATE:
        return character->animation.states[0];
    case YOMP_FACT_WEAPON:
        return yomp_key_of(facts->kit->weapon);
    case YOMP_FACT_SURFACE:
        return yomp_surface_under(&worker->actor.mover)->key;
    default:
        return yomp_has_bit(facts->bits[YOMP_FLAGS], (int)fact);
    }
}

static const char *word(const yomp_facts *facts, yomp_fact fact) {
    if (yomp_fact_table[fact].choices)
        return yomp_fact_table[fact].choices[(int)measure(facts, fact)];
    if (fact == YOMP_FACT_STATE)
        return yomp_name_in(facts->kit, YOMP_STATES, (int)measure(facts, fact));
    return fact == YOMP_FACT_WEAPON ? facts->kit->weapon
                                    : yomp_surface_under((const yomp_mover *)facts)->origin.name;
}

static double ask(const yomp_facts *facts, const yomp_hook *hook, yomp_term_type type) {
    double result = 0;
    yomp_call_hook((yomp_worker *)facts, hook, type == YOMP_TRUTH ? YOMP_HOOK_TRUTH : YOMP_HOOK_NUMBER, NULL,
                   &result);
    return result;
}

const yomp_oracle yomp_world_oracle = {measure, word, ask};
