// The state: plain bytes with no pointers and no padding. A snapshot is a copy of these.
#ifndef YOMP_WORLD_STATE_H
#define YOMP_WORLD_STATE_H

#include "action/action.h"
#include "anim/graph.h"

enum {
    YOMP_MAX_CHARACTERS = 1 << 20,
    YOMP_MAX_PROJECTILES = 1 << 16,
    YOMP_MAX_ITEMS = 1 << 12,
    YOMP_MAX_ITEM_CELLS = 64,
    YOMP_MAX_OWN_BUTTONS = 8, ///< Declared ones that are down at once.
    YOMP_MAX_FAILED_HOOKS = 255,
    YOMP_MAX_STRUCK = 16, ///< By one swing.
};

/// Lua's numbers count ticks exactly up to here.
#define YOMP_LAST_TICK (1ull << 52)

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
    float aim_fov; ///< As modified on the last tick, for a camera.
    yomp_key weapons[YOMP_MAX_CARRIED];
} yomp_loadout;

typedef struct yomp_character {
    yomp_id id;
    yomp_key profile;
    uint32_t moments; ///< The flags of the last tick that are true for that tick alone.
    uint8_t team, collides, unused[2];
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

typedef struct yomp_gash {
    yomp_id wielder, victim;
} yomp_gash;

typedef struct yomp_totals {
    uint64_t tick, seed;
    yomp_id last_id;
    uint32_t failed_hook_count;
    yomp_key failed_hooks[YOMP_MAX_FAILED_HOOKS + 1];
} yomp_totals;

static inline size_t yomp_character_size(size_t cell_count) {
    return sizeof(yomp_character) + cell_count * sizeof(double);
}

#endif
