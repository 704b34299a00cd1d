// The world: all the state, and what the tick needs around it.
#ifndef YOMP_WORLD_WORLD_H
#define YOMP_WORLD_WORLD_H

#include "action/action.h"
#include "anim/graph.h"
#include "base/system.h"
#include "world/level.h"

enum {
    YOMP_MAX_CHARACTERS = 1 << 20,
    YOMP_MAX_PROJECTILES = 1 << 16,
    YOMP_MAX_ITEMS = 1 << 12,
    YOMP_MAX_ITEM_CELLS = 64,
    YOMP_MAX_OWN_BUTTONS = 8, ///< Declared ones that are down at once.
    YOMP_MAX_FAILED_HOOKS = 255,
    YOMP_EVENT_CAPACITY = 1 << 16,
};

// ---- State: plain bytes with no pointers and no padding. A snapshot is a copy of these.

/// Button bits are the stock ones, then one for each of `own_buttons`.
typedef struct yomp_intent {
    yomp_input input;
    yomp_vec3 direction; ///< The move input, turned by the view.
    uint32_t held;
    uint32_t latched;                 ///< Pressed since the last tick.
    uint32_t down, pressed, released; ///< As the last tick took them.
    yomp_key weapon, weapon_before;   ///< Asked for now, and as of the last tick.
    yomp_key own_buttons[YOMP_MAX_OWN_BUTTONS];
} yomp_intent;

typedef struct yomp_loadout {
    uint16_t count, in_hand;
    uint16_t hand_cells; ///< Where those of the weapon in hand start.
    uint16_t cell_count; ///< The character's own, then each weapon's in turn.
    float weight;
    uint32_t unused;
    yomp_key weapons[YOMP_MAX_CARRIED];
} yomp_loadout;

typedef struct yomp_character {
    yomp_id id;
    yomp_key profile;
    uint32_t moments; ///< The flags of the last tick that are true for that tick alone.
    uint8_t team, collides, posed, unused;
    yomp_body body;
    yomp_animation animation;
    yomp_intent intent;
    yomp_loadout loadout;
    yomp_activity activity;
    double cells[];
} yomp_character;

/// Carries all its numbers, so that it flies on whatever becomes of its weapon.
typedef struct yomp_projectile {
    yomp_point position;
    yomp_vec3 velocity;
    float gravity_scale, bounce, blast;
    float damage, falloff_from, falloff_to, falloff, knockback;
    float travelled;
    uint32_t ticks_left;
    yomp_id owner;
    yomp_key weapon;
    uint8_t team, fused, unused[2];
} yomp_projectile;

/// A dropped weapon, with its cells by name.
typedef struct yomp_item {
    yomp_point position;
    yomp_id id;
    yomp_key character, weapon;
    uint32_t cell_count;
    yomp_key keys[YOMP_MAX_ITEM_CELLS];
    double cells[YOMP_MAX_ITEM_CELLS];
} yomp_item;

typedef struct yomp_totals {
    uint64_t tick, seed;
    yomp_id last_id;
    uint32_t failed_hook_count;
    yomp_key failed_hooks[YOMP_MAX_FAILED_HOOKS + 1];
} yomp_totals;

// ---- Rules

typedef enum yomp_hook_role {
    YOMP_HOOK_TRUTH,
    YOMP_HOOK_NUMBER,
    YOMP_HOOK_TICK,
    YOMP_HOOK_EVENT,
    YOMP_HOOK_VELOCITY
} yomp_hook_role;

enum { YOMP_MAX_HOOK_EVENTS = 16 };

/// One call of a hook. What it writes is kept here, and applied only if it returns.
typedef struct yomp_hook_call {
    const yomp_hook *hook;
    yomp_hook_role role;
    const yomp_actor *actor;
    const char *event;

    double result;
    yomp_vec3 velocity;
    bool sets_velocity;
    int var_count, event_count;
    struct {
        int var;
        double value;
    } vars[YOMP_MAX_VARS];
    char events[YOMP_MAX_HOOK_EVENTS][sizeof(((yomp_message *)0)->own_event)];
    yomp_error error;
} yomp_hook_call;

/// Where a world's rules come from. A reload gives it another.
typedef struct yomp_rulebook yomp_rulebook;

struct yomp_rulebook {
    YOMP_ARRAY(const yomp_kit *) kits;
    const yomp_kit *(*compile)(yomp_rulebook *book, const char *character, const char *weapon,
                               yomp_error *error);
    /// May be called from several threads, each with its own `worker`.
    bool (*run_hook)(yomp_rulebook *book, int worker, yomp_hook_call *call);
};

// ---- The rest

/// What follows from a character's state, or is only for drawing.
typedef struct yomp_shadow {
    const yomp_kit *kit;
    yomp_point previous;
    uint64_t cell; ///< Of the crowd's grid.
    yomp_trail trail;
} yomp_shadow;

/// A character as the others see it.
typedef struct yomp_presence {
    yomp_point feet;
    yomp_vec3 up;
    float radius, height;
    uint32_t place, layer; ///< The layer is a bit, or 0 if others pass through it.
    uint64_t cell;
} yomp_presence;

/// Presences sorted into the buckets of a hashed grid.
typedef struct yomp_crowd {
    YOMP_ARRAY(yomp_presence) presences;
    YOMP_ARRAY(uint32_t) starts;
    uint32_t last_bucket;
    float widest, tallest, cell_size;
    bool upright; ///< All stand along the world's y.
    bool built;
} yomp_crowd;

typedef struct yomp_worker {
    yomp_actor actor; ///< First, so that the oracle can find the rest.
    yomp_world *world;
    yomp_character *character;
    int index;
    yomp_tuning modified;
    yomp_nearby nearby;
    yomp_outbox outbox;
    char apart[64]; ///< Keeps two threads off one cache line.
} yomp_worker;

typedef struct yomp_clock {
    double hz, scale;
    double owed; ///< Ticks, and a share of one.
    bool paused;
} yomp_clock;

struct yomp_world {
    yomp_totals totals;
    YOMP_ARRAY(unsigned char) roster; ///< The characters in order of id, `stride` bytes apart.
    size_t stride;
    uint32_t count;
    YOMP_ARRAY(yomp_projectile) projectiles;
    YOMP_ARRAY(yomp_item) items;

    yomp_rulebook *rulebook;
    const yomp_level *level;
    uint32_t revision, level_revision; ///< Reloads applied, and those that replaced the level.
    yomp_names *names;
    yomp_clock clock;

    YOMP_ARRAY(yomp_shadow) shadows;
    uint32_t colliders;
    yomp_crowd crowd;
    yomp_pool *pool;
    yomp_worker *workers; ///< One for each thread, and one more for what happens between their turns.
    int thread_count;
    yomp_event *events;
    uint64_t events_taken, events_queued, events_dropped;
};

static inline yomp_character *yomp_character_at(const yomp_world *world, uint32_t place) {
    return (yomp_character *)(world->roster.items + place * world->stride);
}

static inline const yomp_kit *yomp_kit_at(const yomp_world *world, uint32_t place) {
    return world->shadows.items[place].kit;
}

static inline size_t yomp_character_size(size_t cell_count) {
    return sizeof(yomp_character) + cell_count * sizeof(double);
}

// ---- world.c

/// `names` must outlive the world. Release the world whatever the result.
bool yomp_world_init(yomp_world *world, const yomp_world_def *def, yomp_names *names, yomp_error *error);
void yomp_world_release(yomp_world *world);
void yomp_queue_event(yomp_world *world, yomp_event event);
/// NULL if it has not been compiled.
const yomp_kit *yomp_find_kit(const yomp_rulebook *book, yomp_key character, yomp_key weapon);
const yomp_kit *yomp_load_kit(yomp_rulebook *book, const char *character, const char *weapon,
                              yomp_error *error);
/// The name of a weapon that is or was in use, or NULL.
const char *yomp_weapon_name(const yomp_world *world, yomp_key weapon);
/// The axes of a character that has `axes` now, under the level's gravity.
yomp_axes yomp_axes_under(const yomp_level *level, yomp_axes axes);

// ---- roster.c

/// The character's place, or -1 with an error.
int64_t yomp_place_of(const yomp_world *world, yomp_id id, yomp_error *error);
/// Makes every character's record at least this large. Pointers into the roster become stale.
bool yomp_widen_roster(yomp_world *world, size_t size);
/// Allocates all that ticks with this many characters need.
bool yomp_make_room(yomp_world *world, size_t count, size_t stride);

// ---- character.c

/// A name's number in a kit, or -1 with an error that suggests the nearest.
int yomp_require(const yomp_kit *kit, yomp_space space, const char *noun, const char *name,
                 yomp_error *error);
/// Whether the character, or any weapon that it carries, has the button.
bool yomp_knows_button(const yomp_world *world, const yomp_character *character, const char *button,
                       yomp_error *error);

// ---- loadout.c

/// Fills a kit's cells of one owner with their starting values.
void yomp_start_cells(const yomp_kit *kit, int owner, double *cells);
/// Works out the loadout's sizes and weight, and returns the kit in hand.
const yomp_kit *yomp_tally_loadout(const yomp_rulebook *book, yomp_character *character);
/// Carries the weapon if it does not yet, dropping another if it must.
bool yomp_carry(yomp_world *world, uint32_t place, const yomp_kit *kit, const yomp_item *item,
                yomp_error *error);
/// Leaves a weapon on the ground. Returns the item's id, or 0.
yomp_id yomp_drop(yomp_world *world, uint32_t place, int index, yomp_error *error);
bool yomp_pick_up(yomp_world *world, uint32_t place, yomp_id item, yomp_error *error);
/// Takes the carried weapon at `index` in hand.
void yomp_swap_to(yomp_worker *worker, int index);
int yomp_find_carried(const yomp_character *character, yomp_key weapon);

// ---- tick.c and oracle.c

void yomp_init_worker(yomp_worker *worker, yomp_world *world, int index);
/// Points a worker at a character, with its facts as the last tick left them.
void yomp_attend(yomp_worker *worker, uint32_t place);
/// Works out its tuning, with the modifiers now in force.
void yomp_apply_modifiers(yomp_worker *worker);
/// Both of those with the spare worker, for anything but a character's own step. Follow it with yomp_deliver.
yomp_actor *yomp_visit(yomp_world *world, uint32_t place);
void yomp_run_tick(yomp_world *world);

extern const yomp_oracle yomp_world_oracle;

// ---- hooks.c

/// False if the hook is faulty, now or from before.
bool yomp_call_hook(yomp_worker *worker, const yomp_hook *hook, yomp_hook_role role, const char *event,
                    double *result);
bool yomp_hook_has_failed(const yomp_world *world, const yomp_hook *hook);

// ---- messages.c

/// Handles what the spare worker has said, and whatever that leads to.
void yomp_deliver(yomp_world *world);
/// Handles what one of the threads' workers has said.
void yomp_deliver_from(yomp_world *world, yomp_outbox *outbox);
void yomp_discard(yomp_outbox *outbox);

// ---- crowd.c

/// Sorts the characters into the grid, where they were before this tick if `previous`.
void yomp_build_crowd(yomp_world *world, bool previous);
/// Visits each presence whose capsule may meet the box, once, in an order that follows from the state.
void yomp_visit_crowd(const yomp_crowd *crowd, yomp_point centre, yomp_vec3 half,
                      void (*visit)(void *context, const yomp_presence *presence), void *context);
/// Asks for the buckets around a cell or, once those have come, for the presences in them.
void yomp_prefetch_crowd(const yomp_crowd *crowd, uint64_t cell, bool presences);
int yomp_find_neighbours(yomp_mover *mover, float reach, yomp_neighbour *found);
/// Writes the ids of those whose capsules come within `radius`, in order; `ids` has room for all.
size_t yomp_find_near(yomp_world *world, yomp_point centre, float radius, yomp_id *ids);
/// From a point to the nearest on a presence's axis.
yomp_vec3 yomp_to_axis(const yomp_presence *presence, yomp_point from);

// ---- hits.c and projectiles.c

typedef struct yomp_blow {
    yomp_id attacker;
    const char *weapon;
    float damage, knockback;
    yomp_point point;
    yomp_vec3 direction;
    bool zoned; ///< A blast strikes no zone.
} yomp_blow;

typedef struct yomp_strike {
    bool struck;
    int64_t victim; ///< A place, or -1 for the level.
    yomp_contact contact;
} yomp_strike;

/// The characters as they stood at the start of the tick.
const yomp_crowd *yomp_targets(yomp_world *world);
/// The first thing on a line: the level, or a character that is neither the attacker nor of its team.
yomp_strike yomp_trace(yomp_world *world, yomp_id attacker, int team, yomp_point from, yomp_point to);
/// Hurts what was struck, or reports the impact on the level.
void yomp_land_blow(yomp_world *world, yomp_blow blow, const yomp_strike *strike);
void yomp_hurt(yomp_world *world, uint32_t victim, yomp_blow blow);
bool yomp_can_hurt(const yomp_world *world, yomp_id attacker, int team, uint32_t victim);
float yomp_falloff(float from, float to, float left, float distance);
/// Where a shot leaves, and its direction toward what lies under the crosshair.
yomp_vec3 yomp_line_of_fire(yomp_world *world, const yomp_character *shooter, const yomp_aim *aim,
                            yomp_point *muzzle);
yomp_vec3 yomp_scatter(yomp_vec3 direction, float degrees, uint64_t *stream);
void yomp_fire_rays(yomp_world *world, const yomp_message *message);
void yomp_sweep_blade(yomp_world *world, const yomp_message *message);
void yomp_launch_projectile(yomp_world *world, const yomp_message *message);
void yomp_fly_projectiles(yomp_world *world);

// ---- focus.c

typedef struct yomp_focus {
    const char *name; ///< Of the marker or the weapon; NULL for nothing.
    yomp_id item;
} yomp_focus;

yomp_focus yomp_find_focus(const yomp_world *world, const yomp_actor *actor);

// ---- restore.c

/// Swaps in other rules and another level, mapping the state by name. Changes nothing on failure.
bool yomp_world_adopt(yomp_world *world, yomp_rulebook *book, const yomp_level *level, yomp_error *error);

#endif
