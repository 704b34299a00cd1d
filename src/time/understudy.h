// A second world, which can take on any rules and any state that the first has had.
#ifndef YOMP_TIME_UNDERSTUDY_H
#define YOMP_TIME_UNDERSTUDY_H

#include "time/edition.h"

/// Zero has no world yet. Once made, it stays the same one.
typedef struct yomp_understudy {
    yomp_world *world;
    yomp_editions rules;
    yomp_text empty; ///< A snapshot of the world as it was made.
} yomp_understudy;

/// Loads only the part of the rules that it does not have. `original` must outlast it.
bool yomp_understudy_take(yomp_understudy *understudy, const yomp_world *original, const yomp_editions *rules,
                          const yomp_text *state, yomp_error *error);
void yomp_understudy_free(yomp_understudy *understudy);

/// Makes the calls in `entries` up to the next tick, and runs that. False if there is none. A call that these
/// rules refuse is skipped. Without `posed`, nobody who is spawned gets a figure.
bool yomp_play_tick(yomp_world *world, yomp_bytes *entries, yomp_input_memory *memory, bool posed);

static inline yomp_bytes yomp_bytes_of(const yomp_text *text) {
    return (yomp_bytes){yomp_text_string(text), yomp_text_string(text) + text->size, false};
}

#endif
