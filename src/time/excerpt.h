// The last ten seconds in which the hero had input, copied out of a history so as to outlast it.
#ifndef YOMP_TIME_EXCERPT_H
#define YOMP_TIME_EXCERPT_H

#include "time/history.h"

#define YOMP_EXCERPT_SECONDS 10.0
/// Seconds that it runs on after the last input, for the hero to land and stop.
#define YOMP_EXCERPT_TAIL 1.5

/// Zero is empty.
typedef struct yomp_excerpt {
    yomp_id hero;
    yomp_text state, entries; ///< With no reload among them.
    uint64_t first_tick, ticks;
    uint64_t idle_ticks; ///< At its start, which are not worth watching.
    uint64_t last_stirred;
} yomp_excerpt;

/// The hero's last tick with input, up to `tick`; or 0.
uint64_t yomp_last_stirred(const yomp_history *history, uint64_t tick);
/// It ends by `tick`, and starts at a chapter. False, with `excerpt` as it was, if there is no such input.
bool yomp_excerpt_cut(yomp_excerpt *excerpt, const yomp_history *history, uint64_t tick);
/// False when memory runs out.
bool yomp_excerpt_copy(yomp_excerpt *excerpt, const yomp_excerpt *other);
void yomp_excerpt_free(yomp_excerpt *excerpt);

#endif
