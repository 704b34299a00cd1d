#include "view/troupe.h"

#include "view/extras.h"
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

static const yomp_vec3 TARGET_COLOUR = {0.36f, 0.78f, 0.3f}, BOT_COLOUR = {0.42f, 0.62f, 0.95f};
/// For anyone else: by team, or with none by id.
static const yomp_vec3 PLAYER_COLOURS[] = {{0.2f, 0.8f, 0.8f},   {0.95f, 0.35f, 0.3f}, {0.98f, 0.8f, 0.25f},
                                           {0.7f, 0.45f, 0.95f}, {0.98f, 0.55f, 0.2f}, {0.95f, 0.45f, 0.75f}};

static yomp_vec3 colour_of(const yomp_character *character) {
    if (character->team == YOMP_TARGET_TEAM || character->team == YOMP_BOT_TEAM)
        return character->team == YOMP_BOT_TEAM ? BOT_COLOUR : TARGET_COLOUR;
    return PLAYER_COLOURS[(character->team ? character->team : character->id) % YOMP_COUNT(PLAYER_COLOURS)];
}

void yomp_troupe_free(yomp_troupe *troupe) {
    for (size_t i = 0; i < troupe->members.count; i++)
        yomp_likeness_free(&troupe->members.items[i].likeness);
    free(troupe->members.items);
    *troupe = (yomp_troupe){0};
}

static void drop_leavers(yomp_troupe *troupe, const yomp_world *world, yomp_id hero) {
    size_t kept = 0;
    for (size_t i = 0; i < troupe->members.count; i++) {
        yomp_member *member = &troupe->members.items[i];
        if (member->likeness.id == hero || yomp_place_of(world, member->likeness.id, NULL) < 0)
            yomp_likeness_free(&member->likeness);
        else if (kept++ != i)
            troupe->members.items[kept - 1] = *member;
    }
    troupe->members.count = kept;
}

/// The member at `index`, which is made there if it is new. NULL when memory runs out.
static yomp_member *enlist(yomp_troupe *troupe, size_t index, yomp_id id) {
    if (index < troupe->members.count && troupe->members.items[index].likeness.id == id)
        return &troupe->members.items[index];
    if (!YOMP_RESERVE(troupe->members, troupe->members.count + 1))
        return NULL;
    yomp_member *member = &troupe->members.items[index];
    memmove(member + 1, member, (troupe->members.count++ - index) * sizeof *member);
    *member = (yomp_member){.likeness.id = id};
    return member;
}

/// Posing is most of a crowd's cost, and on a fast display most frames have no new tick.
static bool is_noted(const yomp_member *member, const yomp_world *world, const yomp_character *character) {
    const yomp_likeness *likeness = &member->likeness;
    return likeness->noted.character && likeness->latest.tick == yomp_world_tick(world) &&
           member->revision == world->revision &&
           point_distance(likeness->noted.position, character->body.position) == 0;
}

void yomp_troupe_note(yomp_troupe *troupe, const yomp_world *world, yomp_id hero) {
    drop_leavers(troupe, world, hero);
    size_t index = 0;
    for (uint32_t place = 0; place < world->count; place++) {
        const yomp_character *character = yomp_character_at(world, place);
        yomp_member *member = character->id == hero ? NULL : enlist(troupe, index, character->id);
        index += member != NULL;
        if (!member || is_noted(member, world, character))
            continue;
        yomp_likeness_note(&member->likeness, world);
        member->revision = world->revision;
        member->colour = colour_of(character);
        yomp_character_get_var(world, character->id, "health", &member->health, NULL);
        member->full_health = max_double(member->full_health, member->health);
    }
}

void yomp_troupe_follow(yomp_troupe *troupe, const yomp_world *world, yomp_id hero, double blend) {
    yomp_troupe_note(troupe, world, hero);
    for (size_t i = 0; i < troupe->members.count; i++)
        yomp_likeness_blend(&troupe->members.items[i].likeness, blend);
}

static int by_id(const void *key, const void *member) {
    yomp_id wanted = *(const yomp_id *)key, id = ((const yomp_member *)member)->likeness.id;
    return (wanted > id) - (wanted < id);
}

yomp_member *yomp_troupe_find(const yomp_troupe *troupe, yomp_id id) {
    size_t count = troupe->members.count;
    return count ? bsearch(&id, troupe->members.items, count, sizeof(yomp_member), by_id) : NULL;
}

void yomp_troupe_note_hit(yomp_troupe *troupe, const yomp_world *world, const yomp_event *hit) {
    yomp_member *member = yomp_troupe_find(troupe, hit->character);
    if (!member)
        return;
    yomp_wound earlier = member->wound.tick == hit->tick ? member->wound : (yomp_wound){0};
    member->wound = (yomp_wound){earlier.damage + hit->value, hit->reason, earlier.hits + 1, hit->tick,
                                 yomp_world_time(world)};
}
