// Restoring a snapshot, and with it reloading: both map the state onto the current rules by name.
#include "world/figures.h"
#include "world/recording.h"
#include "world/state_checks.h"
#include "world/things.h"

#include <string.h>

typedef yomp_saved_layout layout;

typedef struct saved {
    yomp_saved_state parts;
    yomp_provenance provenance;
    const char *next, *end;
    yomp_arena arena; ///< For aligned copies.
    size_t stride;    ///< Under today's rules.
} saved;

static bool damaged(yomp_error *error) {
    yomp_fail(error, "the snapshot is damaged");
    return false;
}

/// NULL if there is not that much left.
static const char *take(saved *in, uint64_t count, size_t size) {
    if (!in->next || count * size > (uint64_t)(in->end - in->next))
        return in->next = NULL;
    in->next += count * size;
    return in->next - count * size;
}

static bool open_snapshot(saved *in, const yomp_world *world, const char *bytes, size_t size,
                          yomp_error *error) {
    yomp_snapshot_header *header = &in->parts.header;
    if (size < sizeof *header || memcmp(bytes, YOMP_SNAPSHOT_MAGIC, sizeof header->magic) != 0)
        return yomp_fail(error, "this is not a snapshot");
    memcpy(header, bytes, sizeof *header);
    if (header->version != YOMP_SNAPSHOT_VERSION)
        return yomp_fail(error, "the snapshot has format %u, and this yomp reads format %d", header->version,
                         YOMP_SNAPSHOT_VERSION);
    if (header->size != size)
        return yomp_fail(error, "the snapshot has %zu bytes, not the %.0f that it was saved with", size,
                         (double)header->size);
    if (in->provenance == YOMP_FOREIGN_STATE && header->checksum != yomp_snapshot_checksum(bytes, size))
        return damaged(error);
    if (header->hz != world->clock.hz)
        return yomp_fail(error, "the snapshot was taken at %g Hz, and this world runs at %g", header->hz,
                         world->clock.hz);
    in->next = bytes + sizeof *header;
    in->end = bytes + size;
    in->parts.totals = take(in, 1, sizeof(yomp_totals));
    in->parts.characters = take(in, header->character_count, header->stride);
    in->parts.projectiles = take(in, header->projectile_count, sizeof(yomp_projectile));
    in->parts.items = take(in, header->item_count, sizeof(yomp_item));
    in->parts.figures = take(in, header->figure_count, sizeof(yomp_figure));
    in->parts.things = take(in, header->thing_count, sizeof(yomp_thing_state));
    in->parts.occupancies = take(in, header->occupancy_count, sizeof(yomp_occupancy));
    in->parts.gashes = take(in, header->gash_count, sizeof(yomp_gash));
    if (!in->parts.gashes || header->stride < sizeof(yomp_character) || header->stride % sizeof(double) ||
        header->stride > yomp_character_size(UINT16_MAX) ||
        header->layout_count > size / sizeof(yomp_layout_header))
        return damaged(error);
    in->parts.layouts = yomp_arena_take(&in->arena, header->layout_count * sizeof(layout));
    in->parts.character = yomp_arena_take(&in->arena, header->stride);
    return (in->parts.layouts && in->parts.character) || yomp_out_of_memory(error);
}

static bool read_layout(saved *in, yomp_rulebook *book, layout *read, yomp_error *error) {
    yomp_layout_header header;
    const char *bytes = take(in, 1, sizeof header);
    if (!bytes)
        return damaged(error);
    memcpy(&header, bytes, sizeof header);
    for (int space = 0; space < YOMP_STORED_SPACES; space++) {
        bytes = take(in, header.counts[space], sizeof(yomp_key));
        if (!bytes)
            return damaged(error);
        void *keys = yomp_arena_copy(&in->arena, bytes, header.counts[space] * sizeof(yomp_key));
        if (!keys)
            return yomp_out_of_memory(error);
        read->spaces[space] = (yomp_name_list){.keys = keys, .count = (int)header.counts[space]};
    }
    const char *character = take(in, header.character_size, 1), *weapon = take(in, header.weapon_size, 1);
    if (!weapon || !header.character_size || !header.weapon_size || character[header.character_size - 1] ||
        weapon[header.weapon_size - 1])
        return damaged(error);
    read->kit = yomp_load_kit(book, character, weapon, error);
    in->parts.same_rules &= read->kit && read->kit->hash == header.rules_hash;
    for (int space = 0; read->kit && space < YOMP_STORED_SPACES; space++)
        in->parts.same_rules &= read->kit->spaces[space].count == read->spaces[space].count;
    return read->kit != NULL;
}

/// The most room that a saved character needs today.
static size_t measure_characters(const saved *in) {
    size_t stride = in->parts.header.stride;
    for (uint32_t place = 0; !in->parts.same_rules && place < in->parts.header.character_count; place++) {
        const yomp_character *character = yomp_saved_character(&in->parts, place);
        int count = 0;
        for (int i = 0; i < character->loadout.count; i++) {
            const yomp_kit *kit =
                yomp_find_layout(&in->parts, character->profile, character->loadout.weapons[i])->kit;
            count += kit->spaces[YOMP_WEAPON_CELLS].count + (i ? 0 : kit->spaces[YOMP_CHARACTER_CELLS].count);
        }
        if (yomp_character_size((size_t)count) > stride)
            stride = yomp_character_size((size_t)count);
    }
    return stride;
}

/// A cell that is new takes its start value; a var that is not is brought within its range.
static void map_cells(const layout *from, int owner, const double **old, double **cells) {
    const yomp_kit *kit = from->kit;
    const yomp_name_list *before = &from->spaces[YOMP_CHARACTER_CELLS + owner],
                         *now = &kit->spaces[YOMP_CHARACTER_CELLS + owner];
    yomp_start_cells(kit, owner, *cells);
    for (int i = 0; i < now->count; i++) {
        int index = yomp_find_key(before, now->keys[i]);
        if (index >= 0)
            (*cells)[i] = (*old)[index];
    }
    yomp_clamp_cells(kit, owner, *cells);
    *old += before->count;
    *cells += now->count;
}

static void map_character(yomp_world *world, const saved *in, uint32_t place) {
    const yomp_character *old = yomp_saved_character(&in->parts, place);
    yomp_character *character = memset(yomp_character_at(world, place), 0, world->stride);
    memcpy(character, old, sizeof *character);
    const layout *hand =
        yomp_find_layout(&in->parts, old->profile, old->loadout.weapons[old->loadout.in_hand]);
    const double *old_cells = old->cells;
    double *cells = character->cells;
    map_cells(hand, YOMP_OF_CHARACTER, &old_cells, &cells);
    for (int i = 0; i < old->loadout.count; i++)
        map_cells(yomp_find_layout(&in->parts, old->profile, old->loadout.weapons[i]), YOMP_OF_WEAPON,
                  &old_cells, &cells);
    yomp_tally_loadout(world->rulebook, character);
    yomp_map_activity(&character->activity, &hand->spaces[YOMP_PHASES], hand->kit);
    yomp_map_animation(&character->animation, &hand->spaces[YOMP_STATES], hand->kit);
}

static uint16_t support_now(const saved *in, const yomp_level *level, uint16_t support) {
    yomp_thing_state ridden = {0};
    if (support && support <= in->parts.header.thing_count)
        memcpy(&ridden, in->parts.things + (support - 1) * sizeof ridden, sizeof ridden);
    int index = support ? yomp_find_thing(level, ridden.key) : -1;
    return index >= 0 && level->things.items[index].kind <= YOMP_PROP ? (uint16_t)(index + 1) : 0;
}

/// If up has changed, the capsule turns about its middle.
static void meet_new_level(const saved *in, yomp_body *body, const yomp_level *level) {
    yomp_vec3 gravity = yomp_gravity_at(level, yomp_body_point(body, vec3(0, 0.5f * body->height, 0)));
    yomp_vec3 up = yomp_axes_under(gravity, body->axes).up;
    if (!vec3_is_zero(vec3_sub(up, body->axes.up)))
        yomp_set_up(body, up, 0.5f * body->height);
    body->surface = 0;
    body->support = support_now(in, level, body->support);
    body->submergence = 0;
    body->turned = 0;
    body->carried =
        body->support || (body->mode == YOMP_IN_AIR && level->things.count) ? body->carried : vec3(0, 0, 0);
    body->unsettled = true;
}

static void commit(yomp_world *world, const saved *in) {
    const yomp_snapshot_header *header = &in->parts.header;
    memcpy(&world->totals, in->parts.totals, sizeof world->totals);
    world->count = header->character_count;
    world->stride = in->stride;
    yomp_take_things(world, in->parts.things, header->thing_count);
    world->occupancies.count = header->occupancy_count;
    memcpy(world->occupancies.items, in->parts.occupancies, header->occupancy_count * sizeof(yomp_occupancy));
    world->gashes.count = header->gash_count;
    memcpy(world->gashes.items, in->parts.gashes, header->gash_count * sizeof(yomp_gash));
    world->colliders = 0;
    world->crowd.built = false;
    if (in->parts.same_rules)
        memcpy(world->roster.items, in->parts.characters, world->count * world->stride);
    for (uint32_t place = 0; place < world->count; place++) {
        if (!in->parts.same_rules)
            map_character(world, in, place);
        yomp_character *character = yomp_character_at(world, place);
        if (header->level_hash != world->level->hash)
            meet_new_level(in, &character->body, world->level);
        yomp_key weapon = character->loadout.weapons[character->loadout.in_hand];
        world->shadows.items[place] =
            (yomp_shadow){.kit = yomp_find_layout(&in->parts, character->profile, weapon)->kit,
                          .previous = character->body.position};
        world->colliders += character->collides;
    }
    world->projectiles.count = header->projectile_count;
    memcpy(world->projectiles.items, in->parts.projectiles,
           header->projectile_count * sizeof(yomp_projectile));
    world->items.count = header->item_count;
    memcpy(world->items.items, in->parts.items, header->item_count * sizeof(yomp_item));
    world->figures.count = header->figure_count;
    memcpy(world->figures.items, in->parts.figures, header->figure_count * sizeof(yomp_figure));
    if (world->figures.count)
        yomp_index_figures(world);
}

/// What was sound in one world is sound in any with the same rules and level.
static bool needs_checking(const saved *in, const yomp_world *world) {
    return in->provenance == YOMP_FOREIGN_STATE || !in->parts.same_rules ||
           in->parts.header.level_hash != world->level->hash;
}

bool yomp_copy_state_in(yomp_world *world, const void *snapshot, size_t size, yomp_provenance provenance,
                        yomp_error *error) {
    saved in = {.parts.same_rules = true, .provenance = provenance};
    bool sound = open_snapshot(&in, world, snapshot, size, error);
    for (uint32_t i = 0; sound && i < in.parts.header.layout_count; i++)
        sound = read_layout(&in, world->rulebook, &in.parts.layouts[i], error);
    sound = sound && (in.next == in.end || damaged(error)) &&
            (!needs_checking(&in, world) || yomp_check_state(world, &in.parts, error));
    in.stride = sound ? measure_characters(&in) : 0;
    if (sound && !(yomp_make_room(world, in.parts.header.character_count, in.stride) &&
                   YOMP_RESERVE(world->projectiles, in.parts.header.projectile_count) &&
                   YOMP_RESERVE(world->items, in.parts.header.item_count + 1) &&
                   YOMP_RESERVE(world->figures, in.parts.header.figure_count + 1) &&
                   yomp_make_room_for_things(world) &&
                   YOMP_RESERVE(world->occupancies, in.parts.header.occupancy_count + 1)))
        sound = yomp_out_of_memory(error);
    if (sound)
        commit(world, &in);
    if (sound && world->duty.restored)
        world->duty.restored(world->duty.user);
    if (sound && world->recorder)
        yomp_note_restore(world, snapshot, size);
    yomp_arena_free(&in.arena);
    return sound;
}

bool yomp_world_restore(yomp_world *world, const void *snapshot, size_t size, yomp_error *error) {
    return yomp_copy_state_in(world, snapshot, size, YOMP_FOREIGN_STATE, error);
}

bool yomp_world_adopt(yomp_world *world, yomp_rulebook *book, const yomp_level *level, yomp_error *error) {
    size_t size = yomp_world_snapshot(world, NULL, 0);
    void *snapshot = yomp_allocate(size);
    if (!snapshot)
        return yomp_out_of_memory(error);
    yomp_world_snapshot(world, snapshot, size);
    yomp_rulebook *old_book = world->rulebook;
    const yomp_level *old_level = world->level;
    world->rulebook = book;
    world->level = level;
    bool adopted = yomp_world_restore(world, snapshot, size, error);
    yomp_free(snapshot);
    if (!adopted) {
        world->rulebook = old_book;
        world->level = old_level;
    }
    world->revision += adopted;
    world->level_revision += world->level != old_level;
    return adopted;
}
