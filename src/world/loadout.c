// The weapons that a character carries: their cells, swapping, dropping and picking up.
#include "world/world.h"

#include <string.h>

static const yomp_kit *carried_kit(const yomp_rulebook *book, const yomp_character *character, int index) {
    return yomp_find_kit(book, character->profile, character->loadout.weapons[index]);
}

static int weapon_cell_count(const yomp_kit *kit) {
    return kit->spaces[YOMP_WEAPON_CELLS].count;
}

/// Where the cells of the carried weapon at `index` start, or would.
static int cells_before(const yomp_rulebook *book, const yomp_character *character, int index) {
    int count = carried_kit(book, character, 0)->spaces[YOMP_CHARACTER_CELLS].count;
    for (int i = 0; i < index; i++)
        count += weapon_cell_count(carried_kit(book, character, i));
    return count;
}

int yomp_find_carried(const yomp_character *character, yomp_key weapon) {
    for (int i = 0; i < character->loadout.count; i++)
        if (character->loadout.weapons[i] == weapon)
            return i;
    return -1;
}

void yomp_start_cells(const yomp_kit *kit, int owner, double *cells) {
    memset(cells, 0, (size_t)kit->spaces[YOMP_CHARACTER_CELLS + owner].count * sizeof(double));
    for (int i = 0; i < kit->vars.count; i++)
        if (kit->vars.items[i].cell.owner == owner)
            cells[kit->vars.items[i].cell.index] = kit->vars.items[i].first_value;
}

void yomp_clamp_cells(const yomp_kit *kit, int owner, double *cells) {
    for (int i = 0; i < kit->vars.count; i++) {
        const yomp_var *var = &kit->vars.items[i];
        if (var->cell.owner == owner)
            cells[var->cell.index] = clamp_double(cells[var->cell.index], var->min, var->max);
    }
}

const yomp_kit *yomp_tally_loadout(const yomp_rulebook *book, yomp_character *character) {
    yomp_loadout *loadout = &character->loadout;
    loadout->hand_cells = (uint16_t)cells_before(book, character, loadout->in_hand);
    loadout->cell_count = (uint16_t)cells_before(book, character, loadout->count);
    loadout->weight = 0;
    for (int i = 0; i < loadout->count; i++)
        loadout->weight += carried_kit(book, character, i)->tuning.carry.weight;
    return carried_kit(book, character, loadout->in_hand);
}

/// A carried weapon's cell in a pool, or NULL. Each member of a pool holds a copy of its value.
static double *pooled_cell(const yomp_rulebook *book, yomp_character *character, int index,
                           const char *pool) {
    const yomp_kit *kit = carried_kit(book, character, index);
    for (int i = 0; i < kit->vars.count; i++)
        if (kit->vars.items[i].pool == pool)
            return &character->cells[cells_before(book, character, index) + kit->vars.items[i].cell.index];
    return NULL;
}

/// Copies one weapon's pooled values to the others.
static void share_pools(const yomp_rulebook *book, yomp_character *character, int from) {
    const yomp_kit *kit = carried_kit(book, character, from);
    for (int i = 0; i < kit->vars.count; i++)
        for (int other = 0; kit->vars.items[i].pool && other < character->loadout.count; other++) {
            double *cell = pooled_cell(book, character, other, kit->vars.items[i].pool);
            if (cell)
                *cell = *pooled_cell(book, character, from, kit->vars.items[i].pool);
        }
}

/// What the pool holds among the carried weapons other than the one at `index`, or NULL.
static const double *pool_elsewhere(const yomp_rulebook *book, yomp_character *character, int index,
                                    const char *pool) {
    for (int other = 0; pool && other < character->loadout.count; other++) {
        const double *cell = other == index ? NULL : pooled_cell(book, character, other, pool);
        if (cell)
            return cell;
    }
    return NULL;
}

/// An action goes on through a swap only if both weapons have it from the character.
static bool outlasts_swap(const yomp_action *action, const yomp_kit *next) {
    int number = yomp_find_in(next, YOMP_ACTIONS, action->rule.origin.name, NULL);
    return !action->of_weapon && number >= 0 && !next->actions.items[number].of_weapon;
}

void yomp_swap_to(yomp_worker *worker, int index) {
    yomp_world *world = worker->world;
    yomp_character *character = worker->character;
    yomp_actor *actor = &worker->actor;
    const yomp_kit *old = actor->mover.facts.kit, *next = carried_kit(world->rulebook, character, index);
    for (int slot = 0; slot < YOMP_MAX_SLOTS; slot++) {
        const yomp_phase *phase = yomp_phase_in(old, &character->activity.slots[slot]);
        if (phase && !outlasts_swap(&old->actions.items[phase->action], next))
            yomp_interrupt(actor, slot, "swapped", next->weapon);
    }
    share_pools(world->rulebook, character, character->loadout.in_hand);
    character->loadout.in_hand = (uint16_t)index;
    world->shadows.items[actor->place].kit = yomp_tally_loadout(world->rulebook, character);
    yomp_clamp_cells(next, YOMP_OF_CHARACTER, character->cells);
    yomp_clamp_cells(next, YOMP_OF_WEAPON, character->cells + character->loadout.hand_cells);
    yomp_map_activity(&character->activity, &old->spaces[YOMP_PHASES], next);
    yomp_map_animation(&character->animation, &old->spaces[YOMP_STATES], next);
    character->body.aiming &= next->can_aim;
    yomp_attend(worker, actor->place);
    yomp_apply_modifiers(worker);
    yomp_raise(actor, YOMP_EVENT_EQUIPPED, (yomp_event){.subject = next->weapon});
}

/// What the pools hold stays with the character as long as it has another weapon that draws on them.
static yomp_item pack(const yomp_rulebook *book, yomp_character *character, int index) {
    const yomp_kit *kit = carried_kit(book, character, index);
    yomp_item item = {character->body.position, .character = character->profile, .weapon = kit->weapon_key,
                      .cell_count = (uint32_t)weapon_cell_count(kit)};
    for (uint32_t i = 0; i < item.cell_count; i++) {
        item.keys[i] = kit->spaces[YOMP_WEAPON_CELLS].keys[i];
        item.cells[i] = character->cells[cells_before(book, character, index) + (int)i];
    }
    for (int i = 0; i < kit->vars.count; i++)
        if (pool_elsewhere(book, character, index, kit->vars.items[i].pool))
            item.cells[kit->vars.items[i].cell.index] = 0;
    return item;
}

static void remove_carried(const yomp_rulebook *book, yomp_character *character, int index) {
    yomp_loadout *loadout = &character->loadout;
    size_t first = (size_t)cells_before(book, character, index),
           end = (size_t)cells_before(book, character, index + 1);
    memmove(character->cells + first, character->cells + end, (loadout->cell_count - end) * sizeof(double));
    memset(character->cells + loadout->cell_count - (end - first), 0, (end - first) * sizeof(double));
    loadout->count--;
    for (int i = index; i < loadout->count; i++)
        loadout->weapons[i] = loadout->weapons[i + 1];
    loadout->weapons[loadout->count] = 0;
    loadout->in_hand -= loadout->in_hand > index;
    if (yomp_find_carried(character, character->intent.weapon) < 0)
        character->intent.weapon = loadout->weapons[loadout->in_hand];
    yomp_tally_loadout(book, character);
}

yomp_id yomp_drop(yomp_world *world, uint32_t place, int index, yomp_error *error) {
    yomp_character *character = yomp_character_at(world, place);
    const yomp_kit *kit = carried_kit(world->rulebook, character, index);
    if (character->loadout.count == 1)
        return yomp_fail(error, "'%s' is the only weapon that it carries", kit->weapon);
    if (weapon_cell_count(kit) > YOMP_MAX_ITEM_CELLS)
        return yomp_fail(error, "'%s' has more than the %d vars and timers that a dropped weapon keeps",
                         kit->weapon, YOMP_MAX_ITEM_CELLS);
    if (world->items.count == YOMP_MAX_ITEMS)
        return yomp_fail(error, "more than the limit of %d dropped weapons", YOMP_MAX_ITEMS);
    if (!YOMP_RESERVE(world->items, world->items.count + 1))
        return yomp_out_of_memory(error);
    yomp_actor *actor = yomp_visit(world, place);
    if (index == character->loadout.in_hand)
        yomp_swap_to((yomp_worker *)actor, index ? 0 : 1);
    share_pools(world->rulebook, character, character->loadout.in_hand);
    yomp_item item = pack(world->rulebook, character, index);
    item.id = ++world->totals.last_id;
    world->items.items[world->items.count++] = item;
    remove_carried(world->rulebook, character, index);
    yomp_raise(yomp_visit(world, place), YOMP_EVENT_DROPPED,
               (yomp_event){.subject = kit->weapon, .other = item.id});
    return item.id;
}

/// A weapon off the ground adds what it holds to the pools. A new one only joins them.
static void unpack(const yomp_rulebook *book, yomp_character *character, int index, const yomp_item *item) {
    const yomp_kit *kit = carried_kit(book, character, index);
    double *cells = character->cells + cells_before(book, character, index);
    yomp_start_cells(kit, YOMP_OF_WEAPON, cells);
    for (uint32_t i = 0; item && i < item->cell_count; i++) {
        int cell = yomp_find_key(&kit->spaces[YOMP_WEAPON_CELLS], item->keys[i]);
        if (cell >= 0)
            cells[cell] = item->cells[i];
    }
    for (int i = 0; i < kit->vars.count; i++) {
        const yomp_var *var = &kit->vars.items[i];
        const double *pool = pool_elsewhere(book, character, index, var->pool);
        if (pool)
            cells[var->cell.index] = *pool + (item ? cells[var->cell.index] : 0);
    }
    yomp_clamp_cells(kit, YOMP_OF_WEAPON, cells);
    share_pools(book, character, index);
}

bool yomp_carry(yomp_world *world, uint32_t place, const yomp_kit *kit, const yomp_item *item,
                yomp_error *error) {
    if (yomp_find_carried(yomp_character_at(world, place), kit->weapon_key) >= 0)
        return !item || yomp_fail(error, "it already carries '%s'", kit->weapon);
    size_t cell_count = yomp_character_at(world, place)->loadout.cell_count + (size_t)weapon_cell_count(kit);
    if (!yomp_widen_roster(world, yomp_character_size(cell_count)))
        return yomp_out_of_memory(error);
    yomp_character *character = yomp_character_at(world, place);
    yomp_loadout *loadout = &character->loadout;
    // The first weapon is the one that it falls back on, so that stays, and so does the one in hand if any
    // other can go.
    while (loadout->count >= yomp_kit_at(world, place)->tuning.carry.weapons) {
        int oldest = loadout->in_hand == 1 && loadout->count > 2 ? 2 : 1;
        if (!yomp_drop(world, place, oldest, error))
            return false;
    }
    share_pools(world->rulebook, character, loadout->in_hand);
    loadout->weapons[loadout->count++] = kit->weapon_key;
    yomp_tally_loadout(world->rulebook, character);
    unpack(world->rulebook, character, loadout->count - 1, item);
    yomp_raise(yomp_visit(world, place), YOMP_EVENT_PICKED_UP, (yomp_event){.subject = kit->weapon});
    return true;
}

static yomp_item *find_item(const yomp_world *world, yomp_id id) {
    for (size_t i = 0; i < world->items.count; i++)
        if (world->items.items[i].id == id)
            return &world->items.items[i];
    return NULL;
}

bool yomp_remove_item(yomp_world *world, yomp_id id) {
    yomp_item *item = find_item(world, id);
    if (item)
        memmove(item, item + 1, (size_t)(world->items.items + --world->items.count - item) * sizeof *item);
    return item != NULL;
}

bool yomp_pick_up(yomp_world *world, uint32_t place, yomp_id id, yomp_error *error) {
    const yomp_item *found = find_item(world, id);
    if (!found)
        return yomp_fail(error, "there is no dropped weapon %u in this world", id);
    // Making room for it may drop another, and move them all.
    yomp_item item = *found;
    const char *weapon = yomp_find_kit(world->rulebook, item.character, item.weapon)->weapon_id;
    const yomp_kit *kit =
        yomp_load_kit(world->rulebook, yomp_kit_at(world, place)->character_id, weapon, error);
    return kit && yomp_carry(world, place, kit, &item, error) && yomp_remove_item(world, id);
}
