// Characters coming and going.
#include "world/figures.h"
#include "world/gashes.h"
#include "world/recording.h"

#include <string.h>

_Static_assert(sizeof(yomp_body) == 240 && sizeof(yomp_animation) == 56 && sizeof(yomp_intent) == 104 &&
                   sizeof(yomp_loadout) == 80 && sizeof(yomp_activity) == 368 &&
                   sizeof(yomp_character) == 864 && sizeof(yomp_projectile) == 88 &&
                   sizeof(yomp_figure) == 1052,
               "the state has no padding; a change to it needs a new snapshot version");

yomp_spawn_def yomp_default_spawn_def(void) {
    return (yomp_spawn_def){.character = "survivor", .weapon = "unarmed", .collide = true, .pose = true};
}

int64_t yomp_place_of(const yomp_world *world, yomp_id id, yomp_error *error) {
    // Until someone leaves, a character's place is one less than its id.
    uint32_t low = 0, high = id < world->count ? id : world->count;
    for (uint32_t probe = high - 1; low < high; probe = (low + high) / 2) {
        yomp_id found = yomp_character_at(world, probe)->id;
        if (found == id)
            return probe;
        if (found < id)
            low = probe + 1;
        else
            high = probe;
    }
    yomp_fail(error, "there is no character %u in this world", id);
    return -1;
}

yomp_places yomp_stepped(const yomp_world *world) {
    if (!world->duty.predicts)
        return (yomp_places){0, world->count};
    int64_t hero = yomp_place_of(world, world->duty.hero, NULL);
    return hero < 0 ? (yomp_places){0} : (yomp_places){(uint32_t)hero, (uint32_t)hero + 1};
}

bool yomp_steps(const yomp_world *world, uint32_t place) {
    return !world->duty.predicts || yomp_character_at(world, place)->id == world->duty.hero;
}

yomp_places yomp_share_of(const yomp_world *world, int worker) {
    yomp_places all = yomp_stepped(world);
    uint64_t count = all.end - all.first, threads = (uint64_t)world->thread_count;
    return (yomp_places){all.first + (uint32_t)(count * (uint64_t)worker / threads),
                         all.first + (uint32_t)(count * ((uint64_t)worker + 1) / threads)};
}

bool yomp_widen_roster(yomp_world *world, size_t size) {
    size_t old = world->stride;
    if (size <= old)
        return true;
    if (!YOMP_RESERVE(world->roster, size * world->count))
        return false;
    for (size_t place = world->count; place-- > 0;) {
        memmove(world->roster.items + place * size, world->roster.items + place * old, old);
        memset(world->roster.items + place * size + old, 0, size - old);
    }
    world->stride = size;
    return true;
}

bool yomp_make_room(yomp_world *world, size_t count, size_t stride) {
    size_t capacity = world->roster.capacity;
    bool made =
        YOMP_RESERVE(world->roster, count * stride + 1) && YOMP_RESERVE(world->shadows, count + 1) &&
        YOMP_RESERVE(world->tracts, count + 1) && YOMP_RESERVE(world->gashes, YOMP_MAX_STRUCK * count + 1) &&
        YOMP_RESERVE(world->crowd.presences, count + 2) && YOMP_RESERVE(world->crowd.unsorted, count + 1) &&
        YOMP_RESERVE(world->crowd.starts, 4 * count + 2);
    size_t zoned = world->level->kinds & 1u << YOMP_ZONE ? 2 * (count + world->level->things.count) : 0;
    made = made && YOMP_RESERVE(world->occupancies, zoned + 1) && YOMP_RESERVE(world->arrivals, zoned + 1);
    if (world->roster.capacity != capacity)
        world->roster.items = yomp_rehouse(world->roster.items, world->roster.capacity);
    for (int i = 0; made && i < world->thread_count; i++)
        made = YOMP_RESERVE(world->workers[i].outbox, 4 * count / (size_t)world->thread_count);
    return made;
}

static bool is_sound(const yomp_world *world, const yomp_spawn_def *def, yomp_error *error) {
    if (!def->character || !def->weapon)
        return yomp_fail(error, "a spawn needs a character and a weapon (start from yomp_default_spawn_def)");
    if (!point_in_range(def->at))
        return yomp_fail(error, "'at' must be within %.0f km of the origin", YOMP_MAX_COORDINATE / 1000);
    if (!isfinite(def->yaw))
        return yomp_fail(error, "'yaw' must be a finite number");
    if (def->team < 0 || def->team > UINT8_MAX)
        return yomp_fail(error, "'team' is %d, outside its range of 0 to %d", def->team, UINT8_MAX);
    return world->count < YOMP_MAX_CHARACTERS ||
           yomp_fail(error, "more than the limit of %d characters", YOMP_MAX_CHARACTERS);
}

yomp_id yomp_spawn(yomp_world *world, const yomp_spawn_def *def, yomp_error *error) {
    const yomp_kit *kit = is_sound(world, def, error)
                              ? yomp_load_kit(world->rulebook, def->character, def->weapon, error)
                              : NULL;
    if (!kit)
        return 0;
    int own_cells = kit->spaces[YOMP_CHARACTER_CELLS].count;
    size_t size = yomp_character_size((size_t)own_cells + (size_t)kit->spaces[YOMP_WEAPON_CELLS].count);
    if (!yomp_widen_roster(world, size) || !yomp_make_room(world, world->count + 1, world->stride) ||
        !YOMP_RESERVE(world->figures, world->figures.count + def->pose))
        return yomp_out_of_memory(error);

    YOMP_NOTE(world, YOMP_CALL_SPAWN, world->totals.last_id + 1, (uint64_t)def->team,
              def->collide * YOMP_SPAWN_COLLIDES | def->pose * YOMP_SPAWN_POSES, .name = def->character,
              .detail = def->weapon, .point = def->at, .number = def->yaw);
    uint32_t place = world->count++;
    yomp_character *character = memset(yomp_character_at(world, place), 0, world->stride);
    float yaw = (float)yomp_wrap_degrees(def->yaw);
    character->id = ++world->totals.last_id;
    character->profile = kit->character_key;
    character->team = (uint8_t)def->team;
    character->collides = def->collide;
    character->body =
        yomp_new_body(&kit->tuning, def->at, yomp_axes_under(world->level->gravity, axes_of_world()), yaw);
    character->animation = yomp_new_animation(kit, yaw);
    character->intent =
        (yomp_intent){.input.yaw = yaw, .weapon = kit->weapon_key, .weapon_before = kit->weapon_key};
    character->loadout =
        (yomp_loadout){.count = 1, .aim_fov = kit->tuning.aim.fov, .weapons = {kit->weapon_key}};
    character->activity.random = yomp_mix(yomp_mix(world->totals.seed) + character->id);
    character->activity.home = def->at;
    yomp_start_cells(kit, YOMP_OF_CHARACTER, character->cells);
    yomp_start_cells(kit, YOMP_OF_WEAPON, character->cells + own_cells);
    world->shadows.items[place] =
        (yomp_shadow){.kit = yomp_tally_loadout(world->rulebook, character), .previous = def->at};
    if (def->pose) {
        world->figures.items[world->figures.count++] = (yomp_figure){.id = character->id};
        world->shadows.items[place].figure = (uint32_t)world->figures.count;
    }
    world->colliders += def->collide;
    world->crowd.built = false;
    yomp_place(&yomp_visit(world, place)->mover, def->at);
    yomp_deliver(world);
    return world->totals.last_id;
}

/// Makes a place for an id that is not there, among the rest in order.
static int64_t insert(yomp_world *world, yomp_id id, bool pose) {
    if (!yomp_make_room(world, world->count + 1, world->stride) ||
        !YOMP_RESERVE(world->figures, world->figures.count + 1))
        return -1;
    uint32_t place = world->count++;
    for (; place && yomp_character_at(world, place - 1)->id > id; place--) {
        memcpy(yomp_character_at(world, place), yomp_character_at(world, place - 1), world->stride);
        world->shadows.items[place] = world->shadows.items[place - 1];
    }
    *yomp_character_at(world, place) = (yomp_character){.id = id};
    world->shadows.items[place] = (yomp_shadow){0};
    if (pose) {
        size_t index = world->figures.count++;
        for (; index && world->figures.items[index - 1].id > id; index--)
            world->figures.items[index] = world->figures.items[index - 1];
        world->figures.items[index] = (yomp_figure){.id = id};
    }
    yomp_index_figures(world);
    world->totals.last_id = id > world->totals.last_id ? id : world->totals.last_id;
    return place;
}

int64_t yomp_put_character(yomp_world *world, const yomp_character *record, bool pose) {
    size_t size = yomp_character_size(record->loadout.cell_count);
    int64_t place = yomp_place_of(world, record->id, NULL);
    if (!yomp_widen_roster(world, size) || (place < 0 && (place = insert(world, record->id, pose)) < 0))
        return -1;
    yomp_character *character = yomp_character_at(world, (uint32_t)place);
    world->colliders += record->collides - character->collides;
    memcpy(character, record, size);
    memset((char *)character + size, 0, world->stride - size);
    yomp_shadow *shadow = &world->shadows.items[place];
    yomp_rouse(world, (uint32_t)place);
    shadow->kit = yomp_kit_in_hand(world, record);
    shadow->previous = shadow->shoved = record->body.position;
    world->crowd.built = false;
    return place;
}

bool yomp_despawn(yomp_world *world, yomp_id id) {
    int64_t found = yomp_place_of(world, id, NULL);
    if (found < 0 && !yomp_remove_item(world, id))
        return false;
    YOMP_NOTE(world, YOMP_CALL_DESPAWN, .id = id);
    if (found < 0)
        return true;
    yomp_forget_gashes(world, id);
    uint32_t place = (uint32_t)found, later = --world->count - place,
             figure = world->shadows.items[place].figure;
    world->colliders -= yomp_character_at(world, place)->collides;
    world->crowd.built = false;
    memmove(yomp_character_at(world, place), yomp_character_at(world, place + 1), later * world->stride);
    memmove(&world->shadows.items[place], &world->shadows.items[place + 1], later * sizeof(yomp_shadow));
    if (figure) {
        yomp_figure *gone = &world->figures.items[figure - 1];
        memmove(gone, gone + 1, (world->figures.count-- - figure) * sizeof *gone);
        yomp_index_figures(world);
    }
    return true;
}
