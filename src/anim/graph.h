// The animation state machine: which state a character is in, and how its states are blended.
#ifndef YOMP_ANIM_GRAPH_H
#define YOMP_ANIM_GRAPH_H

#include "move/move.h"

enum { YOMP_MAX_BLENDED = 6 };

/// Part of the state: plain bytes, with no padding.
typedef struct yomp_animation {
    float weights[YOMP_MAX_BLENDED]; ///< They sum to 1.
    float blend;                     ///< Seconds that the current state takes to gain a weight of 1.
    float phase;                     ///< Of the stride, in [0, 1): a foot comes down at 0 and at 0.5.
    float layer_weight;              ///< Of the layer in hand, against the one before it.
    yomp_key previous_layer;
    uint32_t ticks;                   ///< In the current state.
    uint8_t states[YOMP_MAX_BLENDED]; ///< The current one first.
    uint8_t count;
    uint8_t requested;        ///< 1 more than the state that a script asked for, or 0.
    yomp_key last_transition; ///< The one that led to the current state, if any did.
} yomp_animation;

yomp_animation yomp_new_animation(const yomp_kit *kit);
/// Runs a tick: blends, the stride, then at most one transition. True if a foot came down.
bool yomp_animate(yomp_animation *animation, const yomp_mover *mover);
/// The transition that the graph would take now, or NULL.
const yomp_transition *yomp_open_transition(const yomp_animation *animation, const yomp_facts *facts);
void yomp_swap_layer(yomp_animation *animation, yomp_key previous_weapon);
/// Renumbers the states for another kit. Those that it lacks give their weight to the current one.
void yomp_map_animation(yomp_animation *animation, const yomp_name_list *states, const yomp_kit *kit);
/// The name of the clip that the weapon's layer gives for the current state. False if it has none.
bool yomp_layer_clip(const yomp_animation *animation, const yomp_body *body, const yomp_kit *kit,
                     yomp_text *clip);

#endif
