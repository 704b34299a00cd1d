// A character as others are told of it: what it takes to draw it and to shoot at it, in whole numbers.
#ifndef YOMP_NET_GLIMPSE_H
#define YOMP_NET_GLIMPSE_H

#include "net/wire.h"

enum { YOMP_FLOWING_WORDS = 52, YOMP_STEPPING_WORDS = 60, YOMP_GLIMPSED_VARS = 20 };

/// What changes on most ticks comes first, so that a delta is short.
typedef struct yomp_glimpse {
    int32_t place[3];                    ///< The low bits of its position, in the frame of its anchor.
    int32_t flowing[YOMP_FLOWING_WORDS]; ///< These are interpolated.
    int32_t vars[YOMP_GLIMPSED_VARS];
    int32_t region[3];               ///< The high bits.
    uint32_t anchor;                 ///< 1 more than the thing that it rides or last rode; 0 for none.
    uint32_t stepped_at;             ///< The low bits of the tick at which those below last changed.
    uint32_t acted_at, acted_before; ///< The same, but for its posture; and the time before that.
    uint32_t leaps;                  ///< Times that it has been put somewhere without going there.
    uint32_t entered_at;             ///< The low bits of the tick at which its animation state began.
    int32_t stepping[YOMP_STEPPING_WORDS];
    int32_t started[YOMP_MAX_SLOTS]; ///< The low bits of the time at which each slot's phase did.
} yomp_glimpse;

/// The last glimpses of one character, each at its tick modulo the length.
typedef struct yomp_glimpses {
    yomp_glimpse *items;
    uint64_t *ticks; ///< 0 for none. They lie together, after the items, so that a search stays in the cache.
    uint32_t length;
    uint64_t newest;
} yomp_glimpses;

/// The glimpses on either side of a time.
typedef struct yomp_sighting {
    const yomp_glimpse *from, *to;
    const yomp_glimpse *steps; ///< The one of the two whose stepping words hold.
    float fraction;            ///< Above 1 where it is a guess.
    uint64_t tick;
} yomp_sighting;

bool yomp_open_glimpses(yomp_glimpses *glimpses, uint32_t length);
void yomp_empty_glimpses(yomp_glimpses *glimpses);
/// NULL if there is none of that tick.
const yomp_glimpse *yomp_glimpse_at(const yomp_glimpses *glimpses, uint64_t tick);
void yomp_keep_glimpse(yomp_glimpses *glimpses, uint64_t tick, const yomp_glimpse *glimpse);
/// Keeps one of the character at `place`, as of the world's tick.
void yomp_take_glimpse(yomp_glimpses *glimpses, const yomp_world *world, uint32_t place);

/// `time` is in subticks. False if it has none from then or before.
bool yomp_sight(const yomp_glimpses *glimpses, uint64_t time, yomp_sighting *sighting);
yomp_outline yomp_sighted_outline(const yomp_world *world, const yomp_sighting *sighting);
/// Replaces the content of `record` with a character that is safe to put in the world. False if none is.
bool yomp_embody(yomp_world *world, const yomp_sighting *sighting, yomp_id id, yomp_text *record);

#endif
