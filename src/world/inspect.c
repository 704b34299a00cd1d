// What a host reads to draw weapons and their work. Nothing here changes the world.
#include "world/world.h"

bool yomp_world_projectile(const yomp_world *world, size_t index, yomp_projectile_state *state) {
    if (index >= world->projectiles.count)
        return false;
    const yomp_projectile *projectile = &world->projectiles.items[index];
    *state = (yomp_projectile_state){projectile->position, projectile->velocity, projectile->owner,
                                     yomp_weapon_name(world, projectile->weapon)};
    return true;
}

bool yomp_world_item(const yomp_world *world, size_t index, yomp_item_state *state) {
    if (index >= world->items.count)
        return false;
    const yomp_item *item = &world->items.items[index];
    *state = (yomp_item_state){item->position, item->id, yomp_weapon_name(world, item->weapon)};
    return true;
}

static const yomp_kit *kit_of(const yomp_world *world, yomp_id id) {
    int64_t place = yomp_place_of(world, id, NULL);
    return place < 0 ? NULL : yomp_kit_at(world, (uint32_t)place);
}

bool yomp_character_weapon_var(const yomp_world *world, yomp_id id, size_t index, yomp_var_state *state) {
    const yomp_kit *kit = kit_of(world, id);
    for (int i = 0; kit && i < kit->vars.count; i++) {
        const yomp_var *var = &kit->vars.items[i];
        if (var->cell.owner != YOMP_OF_WEAPON)
            continue;
        if (index-- == 0) {
            *state = (yomp_var_state){.name = var->origin.name, .boolean = var->boolean};
            return yomp_character_get_var(world, id, state->name, &state->value, NULL);
        }
    }
    return false;
}

bool yomp_character_muzzle(const yomp_world *world, yomp_id id, yomp_vec3 *offset) {
    const yomp_kit *kit = kit_of(world, id);
    if (kit)
        *offset = kit->tuning.muzzle;
    return kit != NULL;
}
