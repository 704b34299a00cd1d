// What shots leave behind for a moment. Traces age in the world's time, so a pause keeps them.
#ifndef YOMP_VIEW_TRACES_H
#define YOMP_VIEW_TRACES_H

#include "yomp.h"

#include <string.h>

enum { YOMP_MOST_TRACES = 1024, YOMP_MOST_TRAILED = 64 };

typedef enum yomp_trace_kind {
    YOMP_TRACE_RAY,
    YOMP_TRACE_FLASH,
    YOMP_TRACE_TRAIL, ///< A piece of a projectile's path.
    YOMP_TRACE_IMPACT,
    YOMP_TRACE_WOUND,
    YOMP_TRACE_BLAST,
    YOMP_TRACE_KINDS
} yomp_trace_kind;

typedef struct yomp_trace_mark {
    yomp_trace_kind kind;
    yomp_point from, to; ///< Only lines have a `from`.
    float radius;        ///< Of a blast.
    double made_at;
} yomp_trace_mark;

/// Zero is none.
typedef struct yomp_traces {
    yomp_trace_mark ring[YOMP_MOST_TRACES]; ///< The newest takes the place of the oldest.
    uint64_t made;
    uint64_t after_blast; ///< One more than the tick of the last blast.

    /// The rays of the last shot that struck something. The rest raise no event.
    struct yomp_volley {
        yomp_id shooter;
        uint64_t tick;
        int struck;
    } volley;

    yomp_projectile_state flying[YOMP_MOST_TRAILED]; ///< As of `followed_at`.
    int flying_count;
    double followed_at;
} yomp_traces;

/// Who dealt its blow, or else raised it.
static inline yomp_id yomp_author_of(const yomp_event *event) {
    return strcmp(event->name, "hit") == 0 ? event->other : event->character;
}

/// Marks an `impact`, a `hit` or a `blast`, or the event of an effect that fires rays. `muzzle` is its
/// author's, or NULL.
void yomp_traces_note(yomp_traces *traces, const yomp_world *world, const yomp_event *event,
                      const yomp_point *muzzle);
/// Lengthens the projectiles' trails. Call once a frame, after noting its events.
void yomp_traces_follow(yomp_traces *traces, const yomp_world *world);

#endif
