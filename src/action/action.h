// Actions, triggers and their effects, for one character. Whatever reaches beyond that character leaves as a
// message, which the world handles once everyone has stepped.
#ifndef YOMP_ACTION_ACTION_H
#define YOMP_ACTION_ACTION_H

#include "move/move.h"

enum { YOMP_MAX_WAITING = 4, YOMP_MAX_INBOX = 8 };

/// Why an action cannot start, in the order that they are looked for.
typedef enum yomp_obstacle {
    YOMP_NO_OBSTACLE,
    YOMP_OUT_OF_TURN, ///< The action that it comes after is not running.
    YOMP_CONDITION_FAILS,
    YOMP_CANNOT_PAY,
    YOMP_COOLING_DOWN,
    YOMP_LOCKED_OUT,
    YOMP_BLOCKED
} yomp_obstacle;

extern const char *const yomp_obstacle_names[];

/// One slot's action.
typedef struct yomp_running {
    double started; ///< The time at which its phase did.
    float length;   ///< Of the phase.
    float earlier;  ///< Seconds that the action ran before the phase.
    yomp_vec3 direction;
    uint16_t phase; ///< 1 more than its number in the kit; 0 for a free slot.
    uint16_t repeats;
} yomp_running;

/// A press that has started nothing yet.
typedef struct yomp_waiting {
    yomp_key button;
    uint32_t ticks; ///< Since it came.
} yomp_waiting;

/// Part of the state: plain bytes, with no padding. What every tick reads comes first.
typedef struct yomp_activity {
    uint8_t busy; ///< Slots with an action, as bits.
    uint8_t waiting_count, inbox_count, unused;
    uint8_t anchored, hit_zone, refusal;
    uint8_t swap_due;         ///< An effect has asked for the next weapon to be taken in hand.
    yomp_vec3 last_direction; ///< Of the move input.
    yomp_key refused;         ///< The last action that was.
    uint64_t refused_tick;
    yomp_key started;      ///< The last action that did.
    uint32_t started_tick; ///< Its low bits.
    uint64_t random;
    yomp_point anchor, home;
    float damage, hit_angle;
    yomp_id attacker;
    yomp_key refused_for; ///< The rival, if there was one.
    yomp_running slots[YOMP_MAX_SLOTS];
    yomp_waiting waiting[YOMP_MAX_WAITING];
    yomp_key inbox[YOMP_MAX_INBOX]; ///< Events that actions have yet to hear.
} yomp_activity;

/// Where a shot starts, and what it is aimed along.
typedef struct yomp_aim {
    yomp_point eye, camera, muzzle;
    yomp_vec3 view, up;
} yomp_aim;

typedef enum yomp_message_kind {
    YOMP_SAYS_EVENT,
    YOMP_SAYS_OWN_EVENT, ///< One that a hook named, which the kit does not know.
    YOMP_SAYS_HOOK_FAILED,
    YOMP_SAYS_RAYS,
    YOMP_SAYS_LAUNCH,
    YOMP_SAYS_SWING,
    YOMP_SAYS_INTERACT
} yomp_message_kind;

typedef struct yomp_shot {
    const yomp_rays *rays;
    const yomp_launch *launch;
    yomp_aim aim;
    uint64_t seed;
    float damage, spread, speed, fuse;
} yomp_shot;

typedef struct yomp_swing {
    const yomp_blade *blade;
    yomp_point eye;
    float damage, from, to; ///< Shares of its path.
} yomp_swing;

typedef struct yomp_message {
    yomp_message_kind kind;
    uint32_t sender; ///< Its place among the characters.
    const yomp_kit *kit;
    union {
        yomp_event event;
        char own_event[64];
        struct {
            const yomp_hook *hook;
            char *text; ///< On the heap; may be NULL.
        } failure;
        yomp_shot shot;
        yomp_swing swing;
    };
} yomp_message;

typedef YOMP_ARRAY(yomp_message) yomp_outbox;

typedef struct yomp_actor yomp_actor;

struct yomp_actor {
    yomp_mover mover; ///< First, so that the oracle can find the rest.
    yomp_activity *activity;
    const yomp_input *input;
    uint32_t place;
    uint64_t tick;
    double now;                  ///< The moment within the tick that a rule is evaluated at.
    const yomp_running *running; ///< The action that it belongs to, if any.
    uint64_t locks;
    uint64_t presses;   ///< As they came, before any lock.
    int reactions_left; ///< Bounds triggers that set each other off.

    yomp_outbox *outbox;
    void (*call_on_event)(yomp_actor *actor, const char *name);
};

// ---- effects.c

static inline bool yomp_listens_for(const yomp_kit *kit, int event) {
    return kit->heard[event] || kit->on_event;
}

/// A message to fill in, or NULL when memory runs out.
yomp_message *yomp_say(yomp_actor *actor, yomp_message_kind kind);
/// Tells the game, the triggers, the hook and the actions of one of the kit's events.
void yomp_raise(yomp_actor *actor, int number, yomp_event details);
/// The same for an event that the game has been told of already.
void yomp_react(yomp_actor *actor, int number);
void yomp_apply_effect(yomp_actor *actor, const yomp_effect *effect);
void yomp_start_modifier(const yomp_facts *facts, const yomp_modifier *modifier);
void yomp_run_triggers(yomp_actor *actor, const yomp_references *triggers, int event);
/// A unit vector in the character's frame, or zero.
yomp_vec3 yomp_direction_of(const yomp_actor *actor, int direction);
yomp_vec3 yomp_to_anchor(const yomp_actor *actor);
yomp_aim yomp_aim_of(const yomp_actor *actor);

// ---- phases.c

static inline const yomp_phase *yomp_phase_in(const yomp_kit *kit, const yomp_running *running) {
    return running->phase ? kit->phases[running->phase - 1] : NULL;
}

/// Works out the tags, locks and running actions. They are never stored, so none can be left stuck.
void yomp_report_activity(yomp_actor *actor);
/// Returns how many it wrote: at most one a slot.
int yomp_phase_modifiers(const yomp_actor *actor, const yomp_modifier **modifiers);
/// Starts an action's first phase at `actor->now`.
void yomp_begin_action(yomp_actor *actor, const yomp_action *action);
/// Runs a slot from `from` to the end of the tick. Returns when it last changed phase or ended, or `from`.
double yomp_run_slot(yomp_actor *actor, int slot, double from);
void yomp_interrupt(yomp_actor *actor, int slot, const char *reason, const char *rival);
/// Renumbers the running phases for another kit. Those that it lacks end, with no effect.
void yomp_map_activity(yomp_activity *activity, const yomp_name_list *phases, const yomp_kit *kit);

// ---- schedule.c

/// One tick of actions: cancel, start, and run.
void yomp_act(yomp_actor *actor);
/// What would stop an action starting at `actor->now`. `rival` is set to the slot that blocks or locks it.
yomp_obstacle yomp_action_obstacle(yomp_actor *actor, int number, int *rival);

#endif
