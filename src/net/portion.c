#include "net/portion.h"

#include "world/state_checks.h"

#include <string.h>

static const yomp_portion *head_of(const yomp_text *portion) {
    return (const yomp_portion *)portion->bytes;
}

const yomp_character *yomp_hero_in(const yomp_text *portion) {
    return portion->size && head_of(portion)->character_size ? (const yomp_character *)(head_of(portion) + 1)
                                                             : NULL;
}

static const yomp_projectile *projectiles_in(const yomp_text *portion) {
    return (const yomp_projectile *)(portion->bytes + sizeof(yomp_portion) +
                                     head_of(portion)->character_size);
}

bool yomp_is_under_fire(const yomp_text *portion, float reach) {
    const yomp_character *hero = yomp_hero_in(portion);
    for (uint32_t i = 0; hero && i < head_of(portion)->projectile_count; i++)
        if (point_distance(projectiles_in(portion)[i].position, hero->body.position) < reach)
            return true;
    return false;
}

static double remoteness(const yomp_projectile *projectile, const yomp_character *hero) {
    return !hero || projectile->owner == hero->id ? 0
                                                  : point_distance(projectile->position, hero->body.position);
}

/// That of the last projectile that there is room for.
static double furthest_sent(const yomp_world *world, const yomp_character *hero) {
    double nearest[YOMP_MAX_SENT_PROJECTILES + 1];
    size_t count = 0;
    for (size_t i = 0; i < world->projectiles.count; i++) {
        double distance = remoteness(&world->projectiles.items[i], hero);
        size_t place = count;
        for (; place && nearest[place - 1] > distance; place--)
            nearest[place] = nearest[place - 1];
        nearest[place] = distance;
        count += count < YOMP_MAX_SENT_PROJECTILES;
    }
    return count ? nearest[count - 1] : 0;
}

void yomp_save_portion(const yomp_world *world, yomp_id id, yomp_text *portion) {
    int64_t place = yomp_place_of(world, id, NULL);
    const yomp_character *hero = place < 0 ? NULL : yomp_character_at(world, (uint32_t)place);
    yomp_portion head = {.character_size =
                             hero ? (uint32_t)yomp_character_size(hero->loadout.cell_count) : 0};
    for (size_t i = 0, count = 0; hero && i < world->occupancies.count && count < YOMP_MAX_SENT_ZONES; i++)
        if (world->occupancies.items[i].character == id)
            head.zones[count++] = world->occupancies.items[i].zone;
    yomp_empty(portion);
    yomp_text_add(portion, &head, sizeof head);
    if (hero)
        yomp_text_add(portion, hero, head.character_size);
    double furthest = furthest_sent(world, hero);
    for (size_t i = 0; i < world->projectiles.count && head.projectile_count < YOMP_MAX_SENT_PROJECTILES; i++)
        if (remoteness(&world->projectiles.items[i], hero) <= furthest) {
            yomp_text_add(portion, &world->projectiles.items[i], sizeof(yomp_projectile));
            head.projectile_count++;
        }
    if (portion->failed)
        portion->size = 0;
    else
        memcpy(portion->bytes, &head, sizeof head);
}

bool yomp_is_sound_portion(yomp_world *world, const yomp_text *portion) {
    const yomp_portion *head = head_of(portion);
    bool sound = portion->size >= sizeof *head && head->projectile_count <= YOMP_MAX_SENT_PROJECTILES &&
                 portion->size ==
                     sizeof *head + head->character_size + head->projectile_count * sizeof(yomp_projectile) &&
                 (!head->character_size ||
                  yomp_is_sound_character(world, yomp_hero_in(portion), head->character_size));
    for (uint32_t i = 0; sound && i < head->projectile_count; i++)
        sound = yomp_is_sound_projectile(world, &projectiles_in(portion)[i]);
    return sound;
}

/// Characters come before props among the occupancies, and a client keeps none but its hero's.
static bool load_zones(yomp_world *world, const yomp_portion *head, yomp_id hero) {
    yomp_occupancies *all = &world->occupancies;
    size_t old = 0, new = 0;
    while (old < all->count && !all->items[old].prop)
        old++;
    while (new < YOMP_MAX_SENT_ZONES && head->zones[new])
        new ++;
    if (!YOMP_RESERVE(*all, all->count + new + 1))
        return false;
    memmove(all->items + new, all->items + old, (all->count - old) * sizeof *all->items);
    all->count = all->count - old + new;
    for (size_t i = 0; i < new; i++)
        all->items[i] = (yomp_occupancy){0, hero, head->zones[i]};
    return true;
}

bool yomp_load_portion(yomp_world *world, const yomp_text *portion, bool pose) {
    const yomp_character *hero = yomp_hero_in(portion);
    if (!portion->size || (hero && yomp_put_character(world, hero, pose) < 0))
        return false;
    world->duty.hero = hero ? hero->id : 0;
    world->projectiles.count = head_of(portion)->projectile_count;
    memcpy(world->projectiles.items, projectiles_in(portion),
           world->projectiles.count * sizeof(yomp_projectile));
    return load_zones(world, head_of(portion), world->duty.hero);
}

yomp_thing_state yomp_plain_thing(const yomp_world *world, size_t index) {
    const yomp_thing *thing = &world->level->things.items[index];
    return (yomp_thing_state){.at = thing->home,
                              .key = thing->key,
                              .home_hash = thing->home_hash,
                              .start_hash = thing->start_hash,
                              .on = thing->on};
}
