// The snapshot format. All numbers are little-endian.
//
// A header, the totals, the characters, the projectiles, the items, the figures, the things, the
// occupancies and the gashes, each as it lies in memory; then a layout for each kit in use, which names what
// the state refers to by number.
#ifndef YOMP_WORLD_SNAPSHOT_H
#define YOMP_WORLD_SNAPSHOT_H

#include "world/world.h"

#define YOMP_SNAPSHOT_MAGIC "yompsnap"

enum { YOMP_SNAPSHOT_VERSION = 1 };

typedef struct yomp_snapshot_header {
    char magic[8];
    uint32_t version, layout_count;
    uint64_t size;
    uint64_t checksum; ///< Of all that follows it.
    double hz;
    uint64_t level_hash;
    uint32_t character_count, stride, projectile_count, item_count, figure_count, thing_count,
        occupancy_count, gash_count;
} yomp_snapshot_header;

/// Followed by the keys of each space, then the two ids, each with its NUL.
typedef struct yomp_layout_header {
    uint64_t rules_hash;
    uint32_t counts[YOMP_STORED_SPACES];
    uint32_t character_size, weapon_size;
    uint32_t unused;
} yomp_layout_header;

static inline uint64_t yomp_snapshot_checksum(const void *snapshot, size_t size) {
    size_t skipped = offsetof(yomp_snapshot_header, hz);
    return yomp_checksum((const char *)snapshot + skipped, size - skipped);
}

/// As yomp_world_snapshot, but for the checksum, which yomp_seal_snapshot adds and returns.
size_t yomp_copy_state_out(const yomp_world *world, void *buffer, size_t capacity);
uint64_t yomp_seal_snapshot(char *snapshot, size_t size);

typedef enum yomp_provenance {
    YOMP_FOREIGN_STATE, ///< It may be damaged or forged.
    YOMP_OWN_STATE      ///< Nothing else has touched it since yomp_copy_state_out.
} yomp_provenance;

bool yomp_copy_state_in(yomp_world *world, const void *snapshot, size_t size, yomp_provenance provenance,
                        yomp_error *error);

/// Replaces the content of `kept` with a snapshot, of which a recording takes no note. False when memory runs
/// out.
bool yomp_keep_snapshot(const yomp_world *world, yomp_text *kept);

/// For yomp_world_differences: copies one to `first`, and asks for no more.
bool yomp_keep_first_difference(void *first, const yomp_difference *difference);
/// Its `field` is empty if the two are alike.
yomp_difference yomp_first_difference(const yomp_world *world, const yomp_character *here,
                                      const yomp_character *there);

#endif
