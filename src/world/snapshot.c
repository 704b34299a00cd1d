// Hashing and saving the state.
#include "world/snapshot.h"

#include "world/recording.h"

#include <string.h>

uint64_t yomp_world_hash(const yomp_world *world) {
    const yomp_totals *totals = &world->totals;
    uint64_t hash = yomp_hash(
        0, totals, offsetof(yomp_totals, failed_hooks) + totals->failed_hook_count * sizeof(yomp_key));
    // The stride depends on who else has been in the world, so only what is in use counts.
    for (uint32_t place = 0; place < world->count; place++) {
        const yomp_character *character = yomp_character_at(world, place);
        hash = yomp_hash(hash, character, yomp_character_size(character->loadout.cell_count));
    }
    hash = yomp_hash(hash, world->projectiles.items, world->projectiles.count * sizeof(yomp_projectile));
    hash = yomp_hash(hash, world->things.items, world->things.count * sizeof(yomp_thing_state));
    hash = yomp_hash(hash, world->occupancies.items, world->occupancies.count * sizeof(yomp_occupancy));
    hash = yomp_hash(hash, world->gashes.items, world->gashes.count * sizeof(yomp_gash));
    return yomp_hash(hash, world->items.items, world->items.count * sizeof(yomp_item));
}

/// Counts the bytes even where there is no room for them.
typedef struct writer {
    char *buffer;
    size_t size, capacity;
} writer;

static void put(writer *out, const void *bytes, size_t size) {
    if (out->buffer && size && out->size + size <= out->capacity)
        memcpy(out->buffer + out->size, bytes, size);
    out->size += size;
}

static bool is_in_use(const yomp_world *world, const yomp_kit *kit) {
    for (uint32_t place = 0; place < world->count; place++) {
        const yomp_character *character = yomp_character_at(world, place);
        if (character->profile == kit->character_key && yomp_find_carried(character, kit->weapon_key) >= 0)
            return true;
    }
    for (size_t i = 0; i < world->items.count; i++)
        if (world->items.items[i].character == kit->character_key &&
            world->items.items[i].weapon == kit->weapon_key)
            return true;
    return false;
}

static uint64_t order_of(const yomp_kit *kit) {
    return (uint64_t)kit->character_key << 32 | kit->weapon_key;
}

/// In order of key, so that the order in which they were loaded leaves no trace.
static const yomp_kit *next_kit(const yomp_rulebook *book, const yomp_kit *last) {
    const yomp_kit *next = NULL;
    for (size_t i = 0; i < book->kits.count; i++) {
        const yomp_kit *kit = book->kits.items[i];
        if ((!last || order_of(kit) > order_of(last)) && (!next || order_of(kit) < order_of(next)))
            next = kit;
    }
    return next;
}

static void put_layout(writer *out, const yomp_kit *kit) {
    yomp_layout_header header = {.rules_hash = kit->hash,
                                 .character_size = (uint32_t)strlen(kit->character_id) + 1,
                                 .weapon_size = (uint32_t)strlen(kit->weapon_id) + 1};
    for (int space = 0; space < YOMP_STORED_SPACES; space++)
        header.counts[space] = (uint32_t)kit->spaces[space].count;
    put(out, &header, sizeof header);
    for (int space = 0; space < YOMP_STORED_SPACES; space++)
        put(out, kit->spaces[space].keys, header.counts[space] * sizeof(yomp_key));
    put(out, kit->character_id, header.character_size);
    put(out, kit->weapon_id, header.weapon_size);
}

static void put_characters(writer *out, const yomp_world *world, size_t stride) {
    if (stride == world->stride)
        put(out, world->roster.items, world->count * stride);
    for (uint32_t place = 0; stride != world->stride && place < world->count; place++)
        put(out, yomp_character_at(world, place), stride);
}

/// The roster's own stride depends on who else has been in the world. It is seldom more than this.
static size_t needed_stride(const yomp_world *world) {
    size_t stride = yomp_character_size(0);
    for (uint32_t place = 0; place < world->count && stride < world->stride; place++)
        if (yomp_character_size(yomp_character_at(world, place)->loadout.cell_count) > stride)
            stride = yomp_character_size(yomp_character_at(world, place)->loadout.cell_count);
    return stride;
}

size_t yomp_copy_state_out(const yomp_world *world, void *buffer, size_t capacity) {
    yomp_snapshot_header header = {.version = YOMP_SNAPSHOT_VERSION,
                                   .hz = world->clock.hz,
                                   .level_hash = world->level->hash,
                                   .character_count = world->count,
                                   .stride = (uint32_t)needed_stride(world),
                                   .projectile_count = (uint32_t)world->projectiles.count,
                                   .item_count = (uint32_t)world->items.count,
                                   .figure_count = (uint32_t)world->figures.count,
                                   .thing_count = (uint32_t)world->things.count,
                                   .occupancy_count = (uint32_t)world->occupancies.count,
                                   .gash_count = (uint32_t)world->gashes.count};
    memcpy(header.magic, YOMP_SNAPSHOT_MAGIC, sizeof header.magic);
    writer out = {buffer, sizeof header, capacity};
    put(&out, &world->totals, sizeof world->totals);
    put_characters(&out, world, header.stride);
    put(&out, world->projectiles.items, world->projectiles.count * sizeof(yomp_projectile));
    put(&out, world->items.items, world->items.count * sizeof(yomp_item));
    put(&out, world->figures.items, world->figures.count * sizeof(yomp_figure));
    put(&out, world->things.items, world->things.count * sizeof(yomp_thing_state));
    put(&out, world->occupancies.items, world->occupancies.count * sizeof(yomp_occupancy));
    put(&out, world->gashes.items, world->gashes.count * sizeof(yomp_gash));
    for (const yomp_kit *kit = next_kit(world->rulebook, NULL); kit; kit = next_kit(world->rulebook, kit))
        if (is_in_use(world, kit)) {
            put_layout(&out, kit);
            header.layout_count++;
        }
    header.size = out.size;
    if (buffer && out.size <= capacity)
        memcpy(buffer, &header, sizeof header);
    return out.size;
}

uint64_t yomp_seal_snapshot(char *snapshot, size_t size) {
    uint64_t checksum = yomp_snapshot_checksum(snapshot, size);
    memcpy(snapshot + offsetof(yomp_snapshot_header, checksum), &checksum, sizeof checksum);
    return checksum;
}

size_t yomp_world_snapshot(const yomp_world *world, void *buffer, size_t capacity) {
    size_t size = yomp_copy_state_out(world, buffer, capacity);
    if (!buffer || size > capacity)
        return size;
    uint64_t checksum = yomp_seal_snapshot(buffer, size);
    if (world->recorder)
        yomp_note_snapshot(world, checksum);
    return size;
}

bool yomp_keep_snapshot(const yomp_world *world, yomp_text *kept) {
    size_t size = yomp_copy_state_out(world, NULL, 0);
    if (!yomp_reserve(&kept->bytes, &kept->capacity, size + 1, 1))
        return false;
    kept->size = yomp_copy_state_out(world, kept->bytes, size);
    kept->bytes[size] = '\0';
    yomp_seal_snapshot(kept->bytes, size);
    return true;
}
