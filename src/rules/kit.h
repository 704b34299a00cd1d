// A kit is one character's profile with one weapon's laid over it, compiled. It never changes.
#ifndef YOMP_RULES_KIT_H
#define YOMP_RULES_KIT_H

#include "base/hash.h"
#include "rules/camera_tuning.h"
#include "rules/tuning.h"

/// The kinds of names in a kit. A name's number is its place in its space.
typedef enum yomp_space {
    // The state holds these by number, so a snapshot lists them.
    YOMP_STATES,
    YOMP_ACTIONS,
    YOMP_PHASES,
    YOMP_CHARACTER_CELLS,
    YOMP_WEAPON_CELLS,
    YOMP_STORED_SPACES,

    YOMP_VARS = YOMP_STORED_SPACES,
    YOMP_GATES,
    YOMP_MODIFIERS,
    YOMP_BUTTONS,
    YOMP_EVENTS,
    YOMP_SLOTS,
    YOMP_TAGS,
    YOMP_SPACE_COUNT
} yomp_space;

enum {
    YOMP_MAX_STATES = 255,
    YOMP_MAX_ACTIONS = 64,
    YOMP_MAX_PHASES = 64, ///< Of one action.
    YOMP_MAX_VARS = 256,
    YOMP_MAX_RULES = 1024, ///< Of each other kind.
    YOMP_MAX_BUTTONS = 62,
    YOMP_MAX_SLOTS = 6,
    YOMP_MAX_TAGS = 32,
};

/// The names that every kit starts its spaces with.
typedef enum yomp_button {
    YOMP_BUTTON_JUMP,
    YOMP_BUTTON_SPRINT,
    YOMP_BUTTON_WALK,
    YOMP_BUTTON_CROUCH,
    YOMP_BUTTON_PRONE,
    YOMP_BUTTON_AIM,
    YOMP_BUTTON_LEAN_LEFT,
    YOMP_BUTTON_LEAN_RIGHT,
    YOMP_BUTTON_CLIMB = 14,
    YOMP_STOCK_BUTTONS = 18
} yomp_button;

typedef enum yomp_engine_event {
    YOMP_EVENT_JUMP,
    YOMP_EVENT_LAND,
    YOMP_EVENT_NOISE,
    YOMP_EVENT_REFUSED,
    YOMP_EVENT_INTERRUPTED,
    YOMP_EVENT_EQUIPPED,
    YOMP_EVENT_PICKED_UP,
    YOMP_EVENT_DROPPED,
    YOMP_EVENT_HIT,
    YOMP_EVENT_EVADED,
    YOMP_EVENT_IMPACT,
    YOMP_EVENT_BLAST,
    YOMP_EVENT_INTERACT,
    YOMP_EVENT_HOOK_FAILED,
    YOMP_EVENT_FOOTSTEP,
    YOMP_EVENT_CRUSHED,
    YOMP_EVENT_FELL,
    YOMP_EVENT_ENTER,
    YOMP_EVENT_EXIT,
    YOMP_EVENT_FIRST_ENTER,
    YOMP_EVENT_LAST_EXIT,
    YOMP_ENGINE_EVENTS
} yomp_engine_event;

enum { YOMP_SLOT_UPPER, YOMP_SLOT_FULL };

/// The gates that the engine consults. One that a profile lacks is open.
typedef enum yomp_engine_gate {
    YOMP_GATE_SPRINT,
    YOMP_GATE_JUMP,
    YOMP_GATE_AIM,
    YOMP_GATE_CROUCH,
    YOMP_GATE_PRONE,
    YOMP_GATE_LEAN,
    YOMP_GATE_CLIMB,
    YOMP_GATE_HURT,
    YOMP_ENGINE_GATES
} yomp_engine_gate;

extern const char *const yomp_button_names[];
extern const char *const yomp_event_names[];
extern const char *const yomp_gate_names[];

/// Locks are bits for buttons, and these two.
#define YOMP_LOCK_MOVE (1ull << 62)
#define YOMP_LOCK_TURN (1ull << 63)

typedef struct yomp_name_list {
    const char **names;
    yomp_key *keys;
    int count, capacity;
} yomp_name_list;

/// Numbers of names in one space.
typedef YOMP_LIST(int) yomp_references;

/// A double in the character's state: among its own cells, or among those of the weapon in hand.
typedef struct yomp_cell {
    uint16_t owner, index;
} yomp_cell;

enum { YOMP_OF_CHARACTER, YOMP_OF_WEAPON };

typedef struct yomp_var {
    yomp_origin origin;
    const yomp_value *start;
    double min, max, regen, regen_delay;
    const char *pool;

    double first_value;
    bool boolean;
    yomp_cell cell;
    yomp_cell regen_from; ///< The time at which it may regenerate again, if it has a delay.
} yomp_var;

typedef struct yomp_gate {
    yomp_origin origin;
    const yomp_expression *when;
    bool used; ///< By another condition.
} yomp_gate;

/// What a modifier does to one numeric field.
typedef struct yomp_change {
    const yomp_field *field;
    size_t offset; ///< In yomp_tuning.
    const yomp_expression *value;
} yomp_change;

typedef YOMP_LIST(yomp_change) yomp_changes;

typedef struct yomp_modifier {
    yomp_origin origin;
    const yomp_expression *when, *seconds;
    yomp_changes add, scale;

    yomp_cell ends; ///< The time at which it runs out, if it is timed.
} yomp_modifier;

/// What rays, projectiles and blades have in common.
typedef struct yomp_harm {
    const yomp_expression *damage;
    float falloff_from, falloff_to, falloff;
    float knockback;
} yomp_harm;

typedef struct yomp_rays {
    yomp_origin origin;
    yomp_harm harm;
    const yomp_expression *spread;
    int count;
    float range;
} yomp_rays;

typedef struct yomp_launch {
    yomp_origin origin;
    yomp_harm harm;
    const yomp_expression *speed, *spread, *fuse;
    float gravity_scale, loft, bounce, blast;
} yomp_launch;

typedef YOMP_LIST(yomp_vec3) yomp_path;

typedef struct yomp_blade {
    yomp_origin origin;
    yomp_harm harm;
    yomp_path path;
    yomp_vec3 hilt;
    float radius;
} yomp_blade;

typedef enum yomp_direction {
    YOMP_TOWARD_INPUT,
    YOMP_TOWARD_LAST_INPUT,
    YOMP_TOWARD_FACING,
    YOMP_TOWARD_VIEW,
    YOMP_TOWARD_UP,
    YOMP_TOWARD_ANCHOR
} yomp_direction;

typedef YOMP_LIST(float) yomp_curve;

/// An impulse, a blink or a phase's movement: each uses the fields that its table has.
typedef struct yomp_motion {
    yomp_origin origin;
    const yomp_expression *distance, *speed;
    int direction;
    yomp_curve curve;
} yomp_motion;

typedef struct yomp_effect {
    yomp_origin origin;
    const yomp_expression *when;
    yomp_amounts set, add;
    yomp_references emit, apply, remove;
    const yomp_expression *noise, *anchor;
    const yomp_rays *rays;
    const yomp_launch *projectile;
    const yomp_motion *impulse, *blink;
    bool stop, swap, respawn, interact;
} yomp_effect;

typedef enum yomp_cue_kind {
    YOMP_ON_NOTHING,
    YOMP_ON_PRESS,
    YOMP_ON_HOLD,
    YOMP_ON_RELEASE,
    YOMP_ON_EVENT
} yomp_cue_kind;

/// From YOMP_ON_PRESS on; ends with NULL.
extern const char *const yomp_cue_names[];

/// What sets a rule off, and the number of that button or event.
typedef struct yomp_cue {
    yomp_cue_kind kind;
    int number;
} yomp_cue;

/// Starts transitions, actions and triggers, which are tried by priority and then by name.
typedef struct yomp_rule {
    yomp_origin origin;
    const yomp_expression *when;
    int priority;
} yomp_rule;

typedef struct yomp_trigger {
    yomp_rule rule;
    yomp_cue on;
    const yomp_effect *effect;
} yomp_trigger;

typedef struct yomp_phase {
    yomp_origin origin;
    const char *name;
    const yomp_value *clip;
    const yomp_expression *seconds, *when, *repeat_while, *wait_while;
    const yomp_effect *enter, *finish;
    const yomp_modifier *modifier;
    const yomp_motion *move;
    yomp_blade *blade;
    uint64_t lock, tags, cancel;
    int priority;
    bool interruptible;

    int action;
} yomp_phase;

typedef struct yomp_action {
    yomp_rule rule;
    yomp_cue on;
    int slot;
    yomp_amounts cost;
    const yomp_expression *cooldown, *cancel_when;
    float buffer;
    uint64_t after;
    bool force;
    YOMP_LIST(yomp_phase) phases;
    const yomp_effect *interrupted;

    int first_phase;    ///< In the kit's space of phases.
    unsigned claims;    ///< Slots, as bits.
    yomp_cell ready_at; ///< The time at which its cooldown ends, if it has one.
    bool of_weapon;     ///< It ends when that weapon leaves the hand.
} yomp_action;

typedef struct yomp_transition {
    yomp_rule rule;
    yomp_references from;
    int to;
    float blend;

    yomp_key key;
} yomp_transition;

typedef struct yomp_state {
    yomp_origin origin;
    float blend;

    yomp_references exits; ///< The transitions that leave it, in the order they are tried.
} yomp_state;

typedef enum yomp_part {
    YOMP_PART_OF_SLOT,
    YOMP_WHOLE_BODY,
    YOMP_UPPER_BODY,
    YOMP_ONE_ARM ///< The left; the right follows it.
} yomp_part;

/// What a state's clips are played by.
typedef enum yomp_fit { YOMP_FIT_TIME, YOMP_FIT_WATER, YOMP_FIT_WALL, YOMP_FIT_LEDGE } yomp_fit;

typedef struct yomp_layer_entry {
    yomp_origin origin;
    const yomp_value *clips, *directions;
    float blend;
    int body, fit;
    bool loop, arc, additive;

    const char *name; ///< What its key says after the aim and the stance.
    int stance;
    bool aimed, of_weapon;
    YOMP_LIST(yomp_value) names; ///< Of its clips, each with where it was written.
} yomp_layer_entry;

typedef struct yomp_weapon_model {
    const yomp_value *node, *file, *holster;
    int hand;
    yomp_vec3 grip, tip;
} yomp_weapon_model;

enum { YOMP_STANCES = YOMP_PRONE + 1, YOMP_GAITS = YOMP_SPRINT + 1, YOMP_MAX_ENTRY_CLIPS = 128 };

/// What the tick needs of a cycle: its speed, its strides a second, and the share of one that a foot is down.
typedef struct yomp_pace {
    float speed, cadence, duty;
} yomp_pace;

/// The slowest first.
typedef struct yomp_paces {
    yomp_pace items[YOMP_GAITS];
    int count;
} yomp_paces;

typedef enum yomp_covered {
    YOMP_COVERED_STATES,
    YOMP_COVERED_TRANSITIONS,
    YOMP_COVERED_PHASES,
    YOMP_COVERED_KINDS
} yomp_covered;

typedef struct yomp_kit {
    yomp_tuning tuning;
    const char *extends;
    YOMP_LIST(yomp_var) vars;
    YOMP_LIST(yomp_gate) gates;
    YOMP_LIST(yomp_modifier) modifiers;
    YOMP_LIST(yomp_trigger) triggers;
    YOMP_LIST(yomp_action) actions;
    YOMP_LIST(yomp_state) states;
    YOMP_LIST(yomp_transition) transitions;
    YOMP_LIST(yomp_layer_entry) layer;
    yomp_weapon_model model;
    const yomp_value *rig;
    const yomp_value *buttons, *slots, *tags;
    const yomp_hook *on_tick, *on_event;

    // The compiler works out the rest.
    const char *character, *weapon;       ///< As shown.
    const char *character_id, *weapon_id; ///< As loaded: a name, or the text of a table.
    yomp_key character_key, weapon_key;
    uint64_t hash;           ///< Of the text that it came from.
    const yomp_value *given; ///< The merged table, for tools that ask where a field was written.
    yomp_name_list spaces[YOMP_SPACE_COUNT];
    const yomp_phase **phases;
    const yomp_gate *engine_gates[YOMP_ENGINE_GATES];
    yomp_references action_order;  ///< All of them.
    yomp_references eager_actions; ///< Those with no cue, in order.
    yomp_references eager_triggers, event_triggers;
    yomp_references regenerating; ///< Vars.
    uint64_t cue_buttons;         ///< Those that any action starts on.
    bool *heard;                  ///< For each event, whether any rule or hook waits for it.
    bool can_aim, jumps_by_height, swaps_by_action;
    int turn_state; ///< -1 if the graph has none.
    /// By number, whether any character has got there. Only reports of coverage read these.
    _Atomic(bool) *reached[YOMP_COVERED_KINDS];

    // From the rig, if it has one.
    yomp_paces paces[YOMP_STANCES][2]; ///< Not aiming, and aiming.
    const struct yomp_repertoire *repertoire;

    yomp_camera_tuning camera; ///< As read. It is last, to keep out of the cache lines that the tick uses.
} yomp_kit;

/// It writes only once, so threads do not contend for the cache line.
static inline void yomp_note_reached(const yomp_kit *kit, yomp_covered kind, int number) {
    if (!kit->reached[kind][number])
        kit->reached[kind][number] = true;
}

/// A profile with all that it extends merged in.
typedef struct yomp_profile {
    const char *name, *id;
    const yomp_value *table;
    uint64_t hash; ///< Of the text of all its files.
} yomp_profile;

extern const yomp_record yomp_profile_record;

/// NULL on a fault. The kit lives in the reader's arena, and points into the profiles' sources.
yomp_kit *yomp_compile_kit(yomp_reader *reader, yomp_profile character, yomp_profile weapon);

/// A name's number, or -1 after offering the space's names to `guess`, if given.
int yomp_find_in(const yomp_kit *kit, yomp_space space, const char *name, yomp_guess *guess);
/// The same for a key.
int yomp_find_key(const yomp_name_list *space, yomp_key key);

static inline const char *yomp_name_in(const yomp_kit *kit, yomp_space space, int number) {
    return kit->spaces[space].names[number];
}

#endif
