// The animation state machine: which state a character is in, and how its states are blended.
#ifndef YOMP_ANIM_GRAPH_H
#define YOMP_ANIM_GRAPH_H

#include "move/move.h"

enum { YOMP_MAX_BLENDED = 6 };

/// Part of the state: plain bytes, with no padding.
typedef struct yomp_animation {
    float weights[YOMP_MAX_BLENDED]; ///< They sum to 1.
    float blend;                     ///< Seconds that the current state takes to gain a weight of 1.
    float phase;    ///< Of the stride, in [0, 1): the left foot passes under the body at 0, the right at 0.5.
    float feet;     ///< The yaw that they stand at.
    uint16_t grade; ///< The ground's recent rise or fall for each metre, with UINT16_MAX for 1.
    uint8_t rested; ///< Ticks since the stride last moved on.
    uint8_t foot;   ///< The one that came down last: 0 for the left.
    uint32_t ticks; ///< In the current state.
    uint8_t states[YOMP_MAX_BLENDED]; ///< The current one first.
    uint8_t count;
    uint8_t requested;        ///< 1 more than the state that a script asked for, or 0.
    yomp_key last_transition; ///< The one that led to the current state, if any did.
} yomp_animation;

// ---- graph.c

yomp_animation yomp_new_animation(const yomp_kit *kit, float yaw);
/// Runs a tick: blends, then at most one transition.
void yomp_animate(yomp_animation *animation, const yomp_mover *mover);
/// The transition that the graph would take now, or NULL.
const yomp_transition *yomp_open_transition(const yomp_animation *animation, const yomp_facts *facts);
/// Renumbers the states for another kit. Those that it lacks give their weight to the current one.
void yomp_map_animation(yomp_animation *animation, const yomp_name_list *states, const yomp_kit *kit);

// ---- stride.c

/// The cycles' pace at a speed. Past the fastest or the slowest, stride and cadence share the difference.
/// Steps shorten on stairs and slopes.
yomp_pace yomp_pace_at(const yomp_kit *kit, const yomp_body *body, const yomp_animation *animation,
                       float speed);
yomp_pace yomp_pace_between(const yomp_pace *slower, const yomp_pace *faster, float speed);
/// Metres that pass under a planted foot.
float yomp_stance_of(const yomp_pace *pace);
/// Moves the phase on, and the feet round. The body has risen by `rise` in this tick, and with
/// `squared_up` it may not twist over them. True if a foot came down.
bool yomp_stride(yomp_animation *animation, const yomp_mover *mover, float rise, bool squared_up);

static inline float yomp_twist(const yomp_animation *animation, const yomp_body *body) {
    return body->facing == animation->feet ? 0 : (float)yomp_wrap_degrees(body->facing - animation->feet);
}

#endif
