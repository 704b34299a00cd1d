#include "anim/graph.h"

#include <string.h>

yomp_animation yomp_new_animation(const yomp_kit *kit, float yaw) {
    yomp_note_reached(kit, YOMP_COVERED_STATES, kit->tuning.animation.start);
    return (yomp_animation){.weights = {1},
                            .feet = yaw,
                            .rested = UINT8_MAX,
                            .states = {(uint8_t)kit->tuning.animation.start},
                            .count = 1};
}

static void finish_blend(yomp_animation *animation) {
    for (int i = 1; i < animation->count; i++) {
        animation->weights[i] = 0;
        animation->states[i] = 0;
    }
    animation->weights[0] = 1;
    animation->count = 1;
}

/// The current state gains evenly; the others give way in proportion, so no weight ever jumps.
static void advance_blend(yomp_animation *animation, float dt) {
    float others = 1 - animation->weights[0];
    if (others * animation->blend <= dt + (float)YOMP_INSTANT) {
        finish_blend(animation);
        return;
    }
    animation->weights[0] += dt / animation->blend;
    float kept = (1 - animation->weights[0]) / others;
    for (int i = 1; i < animation->count; i++)
        animation->weights[i] *= kept;
}

static int lightest(const yomp_animation *animation) {
    int found = 1;
    for (int i = 2; i < animation->count; i++)
        found = animation->weights[i] < animation->weights[found] ? i : found;
    return found;
}

/// A state that is still fading out goes on from the weight that it has.
static void enter(yomp_animation *animation, int state, float blend) {
    int place = 0;
    while (place < animation->count && animation->states[place] != state)
        place++;
    if (place == YOMP_MAX_BLENDED) {
        place = lightest(animation);
        animation->weights[0] += animation->weights[place];
        animation->weights[place] = 0;
    } else if (place == animation->count) {
        animation->count++;
    }
    float weight = animation->weights[place];
    animation->weights[place] = animation->weights[0];
    animation->states[place] = animation->states[0];
    animation->weights[0] = weight;
    animation->states[0] = (uint8_t)state;
    animation->blend = blend;
    animation->ticks = 0;
    if (blend == 0)
        finish_blend(animation);
}

const yomp_transition *yomp_open_transition(const yomp_animation *animation, const yomp_facts *facts) {
    const yomp_references *exits = &facts->kit->states.items[animation->states[0]].exits;
    for (int i = 0; i < exits->count; i++) {
        const yomp_transition *transition = &facts->kit->transitions.items[exits->items[i]];
        if (yomp_holds(transition->rule.when, facts))
            return transition;
    }
    return NULL;
}

void yomp_animate(yomp_animation *animation, const yomp_mover *mover) {
    const yomp_facts *facts = &mover->facts;
    animation->ticks += animation->ticks < UINT32_MAX;
    if (animation->count > 1)
        advance_blend(animation, mover->dt);
    if (animation->requested) {
        enter(animation, animation->requested - 1, facts->kit->states.items[animation->requested - 1].blend);
        yomp_note_reached(facts->kit, YOMP_COVERED_STATES, animation->requested - 1);
        animation->requested = 0;
        animation->last_transition = 0;
        return;
    }
    const yomp_transition *transition = yomp_open_transition(animation, facts);
    if (transition) {
        enter(animation, transition->to, transition->blend);
        animation->last_transition = transition->key;
        yomp_note_reached(facts->kit, YOMP_COVERED_STATES, transition->to);
        yomp_note_reached(facts->kit, YOMP_COVERED_TRANSITIONS,
                          (int)(transition - facts->kit->transitions.items));
    }
}

void yomp_map_animation(yomp_animation *animation, const yomp_name_list *states, const yomp_kit *kit) {
    const yomp_animation old = *animation;
    const yomp_name_list *now = &kit->spaces[YOMP_STATES];
    memset(animation->weights, 0, sizeof animation->weights);
    memset(animation->states, 0, sizeof animation->states);
    animation->count = 0;
    for (int i = 0; i < old.count; i++) {
        int state = yomp_find_key(now, states->keys[old.states[i]]);
        if (state < 0 && i == 0) {
            state = kit->tuning.animation.start;
            animation->ticks = 0;
        }
        int place = i && (state < 0 || state == animation->states[0]) ? 0 : animation->count++;
        animation->weights[place] += old.weights[i];
        if (place || !i)
            animation->states[place] = (uint8_t)state;
    }
    if (old.requested)
        animation->requested = (uint8_t)(1 + yomp_find_key(now, states->keys[old.requested - 1]));
}
