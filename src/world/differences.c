// Names the fields in which a world differs from a snapshot.
#include "world/snapshot.h"
#include "world/state_fields.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct comparison {
    const yomp_world *here, *there;
    bool (*visit)(void *user, const yomp_difference *difference);
    void *user;
    bool stopped;
    bool other_level;    ///< Restoring has then unsettled every body, which is no difference.
    const yomp_kit *kit; ///< Of the character being compared, if both have the same in hand.
    yomp_difference difference;
} comparison;

static void tell(comparison *run) {
    run->stopped = run->stopped || !run->visit(run->user, &run->difference);
}

static void tell_texts(comparison *run, const char *field, const char *here, const char *there) {
    yomp_difference *difference = &run->difference;
    snprintf(difference->field, sizeof difference->field, "%s", field);
    snprintf(difference->here, sizeof difference->here, "%s", here);
    snprintf(difference->there, sizeof difference->there, "%s", there);
    tell(run);
}

/// What a number stands for, where the field holds the number of a name.
static const char *name_for(const comparison *run, const char *field, uint64_t number) {
    if (strstr(field, "weapon"))
        return number ? yomp_weapon_name(run->here, (yomp_key)number) : "none";
    if (strcmp(field, "body.stance") == 0)
        return yomp_stance_names[number];
    if (strcmp(field, "body.gait") == 0)
        return yomp_gait_names[number];
    if (strcmp(field, "body.mode") == 0)
        return yomp_mode_names[number];
    if (run->kit && strcmp(field, "animation.states[1]") == 0)
        return yomp_name_in(run->kit, YOMP_STATES, (int)number);
    if (run->kit && strstr(field, "slots[") && yomp_ends_with(field, ".phase"))
        return number ? run->kit->phases[number - 1]->name : "none";
    return NULL;
}

/// With as many digits as tell any two values apart.
static void write_value(const comparison *run, const yomp_state_field *field, const char *bytes, char *text) {
    const size_t capacity = sizeof run->difference.here;
    union {
        uint64_t whole;
        float single;
        double number;
    } value = {0};
    memcpy(&value, bytes, field->size);
    const char *name = field->type ? NULL : name_for(run, run->difference.field, value.whole);
    if (field->type == YOMP_STATE_FLOAT)
        snprintf(text, capacity, "%.9g", value.single);
    else if (field->type == YOMP_STATE_DOUBLE)
        snprintf(text, capacity, "%.17g", value.number);
    else if (name)
        snprintf(text, capacity, "%s", name);
    else
        snprintf(text, capacity, "%" PRIu64, value.whole);
}

static bool is_level_field(const char *field) {
    return strcmp(field, "body.unsettled") == 0 || strcmp(field, "body.surface") == 0;
}

/// The name so far is the first `length` characters of the difference's.
static void compare_fields(comparison *run, const yomp_state_field *fields, const char *here,
                           const char *there, size_t length) {
    yomp_difference *difference = &run->difference;
    char *name = difference->field + length;
    const size_t room = sizeof difference->field - length;
    for (const yomp_state_field *field = fields; field->name; field++)
        for (size_t i = 0, at = field->offset; i * field->size < field->extent && !run->stopped;
             i++, at += field->size) {
            if (memcmp(here + at, there + at, field->size) == 0)
                continue;
            snprintf(name, room, field->extent > field->size ? "%s%s[%zu]" : "%s%s", length ? "." : "",
                     field->name, i + 1);
            if (field->parts) {
                compare_fields(run, field->parts, here + at, there + at, strlen(difference->field));
            } else if (!run->other_level || !is_level_field(difference->field)) {
                write_value(run, field, here + at, difference->here);
                write_value(run, field, there + at, difference->there);
                tell(run);
            }
        }
}

static void compare_cells(comparison *run, const yomp_kit *kit, int owner, const double *here,
                          const double *there) {
    static const yomp_state_field cell = {.size = sizeof(double), .type = YOMP_STATE_DOUBLE};
    yomp_difference *difference = &run->difference;
    for (int i = 0; i < kit->spaces[YOMP_CHARACTER_CELLS + owner].count; i++) {
        if (here[i] == there[i])
            continue;
        const char *name = yomp_name_in(kit, YOMP_CHARACTER_CELLS + owner, i);
        bool stowed = owner == YOMP_OF_WEAPON && kit != run->kit;
        snprintf(difference->field, sizeof difference->field, "%s%s%s", stowed ? kit->weapon : "",
                 stowed ? "." : "", name);
        write_value(run, &cell, (const char *)&here[i], difference->here);
        write_value(run, &cell, (const char *)&there[i], difference->there);
        tell(run);
    }
}

/// A weapon's cells are compared as long as the two carry the same weapons in the same order.
static void compare_characters(comparison *run, const yomp_character *here, const yomp_character *there) {
    const yomp_kit *kit = yomp_kit_in_hand(run->here, here);
    run->kit = kit == yomp_kit_in_hand(run->here, there) ? kit : NULL;
    compare_fields(run, yomp_character_fields, (const char *)here, (const char *)there, 0);
    if (here->profile != there->profile)
        return;
    compare_cells(run, kit, YOMP_OF_CHARACTER, here->cells, there->cells);
    int first = kit->spaces[YOMP_CHARACTER_CELLS].count;
    for (int i = 0; i < here->loadout.count && here->loadout.weapons[i] == there->loadout.weapons[i]; i++) {
        kit = yomp_find_kit(run->here->rulebook, here->profile, here->loadout.weapons[i]);
        compare_cells(run, kit, YOMP_OF_WEAPON, here->cells + first, there->cells + first);
        first += kit->spaces[YOMP_WEAPON_CELLS].count;
    }
}

bool yomp_keep_first_difference(void *first, const yomp_difference *difference) {
    *(yomp_difference *)first = *difference;
    return false;
}

yomp_difference yomp_first_difference(const yomp_world *world, const yomp_character *here,
                                      const yomp_character *there) {
    yomp_difference first = {0};
    compare_characters(
        &(comparison){world, world, yomp_keep_first_difference, &first, .difference.character = here->id},
        here, there);
    return first;
}

static uint64_t id_at(const yomp_world *world, uint32_t place) {
    return place < world->count ? yomp_character_at(world, place)->id : UINT64_MAX;
}

static void compare_rosters(comparison *run) {
    for (uint32_t place = 0, other = 0;
         !run->stopped && (place < run->here->count || other < run->there->count);) {
        uint64_t here = id_at(run->here, place), there = id_at(run->there, other);
        run->difference.character = (yomp_id)(here < there ? here : there);
        if (here == there)
            compare_characters(run, yomp_character_at(run->here, place),
                               yomp_character_at(run->there, other));
        else
            tell_texts(run, "exists", here < there ? "true" : "false", here < there ? "false" : "true");
        place += here <= there;
        other += there <= here;
    }
    run->difference.character = 0;
    run->kit = NULL;
}

typedef struct list {
    const void *items;
    size_t count;
} list;

static void compare_lists(comparison *run, const char *name, const yomp_state_field *fields, size_t size,
                          list here, list there) {
    yomp_difference *difference = &run->difference;
    if (here.count != there.count) {
        snprintf(difference->field, sizeof difference->field, "%s.count", name);
        snprintf(difference->here, sizeof difference->here, "%zu", here.count);
        snprintf(difference->there, sizeof difference->there, "%zu", there.count);
        tell(run);
    }
    for (size_t i = 0; i < here.count && i < there.count && !run->stopped; i++) {
        int length = snprintf(difference->field, sizeof difference->field, "%s[%zu]", name, i + 1);
        compare_fields(run, fields, (const char *)here.items + i * size, (const char *)there.items + i * size,
                       (size_t)length);
    }
}

static void compare_things(comparison *run) {
    char *field = run->difference.field;
    for (size_t i = 0; i < run->here->things.count && !run->stopped; i++) {
        snprintf(field, sizeof run->difference.field / 2, "things.%s",
                 run->here->level->things.items[i].name);
        compare_fields(run, yomp_thing_state_fields, (const char *)&run->here->things.items[i],
                       (const char *)&run->there->things.items[i], strlen(field));
    }
}

#define COMPARE_LISTS(run, member, fields)                                                                   \
    compare_lists(run, #member, fields, sizeof *(run)->here->member.items,                                   \
                  (list){(run)->here->member.items, (run)->here->member.count},                              \
                  (list){(run)->there->member.items, (run)->there->member.count})

/// A restore puts the level's pieces where its things are, so another world needs pieces of its own.
static bool borrow_level(yomp_level *copy, const yomp_level *level, yomp_arena *arena) {
    *copy = *level;
    yomp_pieces *pieces = &copy->terrain.mesh.pieces;
    if (!pieces->count)
        return true;
    pieces->items =
        (yomp_piece *)yomp_arena_copy(arena, (char *)pieces->items, pieces->count * sizeof(yomp_piece));
    pieces->tree =
        (yomp_branch *)yomp_arena_copy(arena, (char *)pieces->tree, pieces->tree->end * sizeof(yomp_branch));
    return pieces->items && pieces->tree;
}

bool yomp_world_differences(yomp_world *world, const void *snapshot, size_t size,
                            bool (*visit)(void *user, const yomp_difference *difference), void *user,
                            yomp_error *error) {
    // Restoring it under the same rules checks it, and lines its numbers up with this world's by name.
    yomp_world other = {0};
    yomp_world_def def = yomp_default_world_def();
    def.hz = world->clock.hz;
    bool restored = yomp_world_init(&other, &def, world->names, error);
    other.rulebook = world->rulebook;
    yomp_level level;
    yomp_arena arena = {0};
    restored = restored && (borrow_level(&level, world->level, &arena) || yomp_out_of_memory(error));
    other.level = &level;
    restored = restored && yomp_world_restore(&other, snapshot, size, error);
    if (restored) {
        yomp_snapshot_header header;
        memcpy(&header, snapshot, sizeof header);
        comparison run = {world, &other, visit, user, .other_level = header.level_hash != world->level->hash};
        compare_fields(&run, yomp_totals_fields, (const char *)&world->totals, (const char *)&other.totals,
                       0);
        compare_rosters(&run);
        COMPARE_LISTS(&run, projectiles, yomp_projectile_fields);
        COMPARE_LISTS(&run, items, yomp_item_fields);
        compare_things(&run);
        COMPARE_LISTS(&run, occupancies, yomp_occupancy_fields);
        COMPARE_LISTS(&run, gashes, yomp_gash_fields);
    }
    yomp_world_release(&other);
    yomp_arena_free(&arena);
    return restored;
}
