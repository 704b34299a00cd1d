// A map, compiled. Only its mesh's pieces change, to follow the state of its things; a reload replaces it.
#ifndef YOMP_WORLD_LEVEL_H
#define YOMP_WORLD_LEVEL_H

#include "move/move.h"
#include "world/route.h"
#include "world/thing.h"

typedef struct yomp_marker {
    const char *name;
    yomp_point at;
    double yaw;
} yomp_marker;

/// For drawing alone: to a climber it is a box like any other.
typedef struct yomp_ladder {
    yomp_transform at; ///< In the frame of its thing, or with a `thing` of -1 in the world.
    yomp_vec3 half, colour;
    int thing;
} yomp_ladder;

typedef struct yomp_level {
    yomp_terrain terrain;
    YOMP_ARRAY(yomp_marker) markers;
    YOMP_ARRAY(yomp_route) routes;
    YOMP_ARRAY(yomp_ladder) ladders;
    YOMP_ARRAY(yomp_thing) things;
    const uint32_t *by_key; ///< Their indices, in order of key.
    unsigned kinds;         ///< Of those, as bits.
    bool has_pads;          ///< Zones that push.
    yomp_arena arena;
    yomp_vec3 gravity; ///< The uniform part.
    double kill_height;
    uint64_t hash; ///< Of all that decides where a character can stand.
} yomp_level;

void yomp_level_free(yomp_level *level);
/// NULL for -1.
static inline const char *yomp_piece_name(const yomp_level *level, int piece) {
    return piece < 0 ? NULL : level->things.items[piece].name;
}

/// Among the first `count`; or -1 after offering those to `guess`, if given.
int yomp_find_surface(const yomp_terrain *terrain, const char *name, size_t count, yomp_guess *guess);

#endif
