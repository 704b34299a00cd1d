// What one character did over a span of ticks, in few enough numbers to draw along a timeline.
#ifndef YOMP_TIME_CHART_H
#define YOMP_TIME_CHART_H

#include "yomp.h"

enum { YOMP_CHART_BINS = 4096 };

enum {
    YOMP_PULSE_KNOWN = 1,
    YOMP_PULSE_AIRBORNE = 2,
    YOMP_PULSE_ACTING = 4, ///< An action held one of its slots.
    YOMP_PULSE_RELOADED = 8,
};

typedef struct yomp_pulse {
    float speed; ///< The highest.
    unsigned flags;
} yomp_pulse;

/// A ring, in which a later tick takes the place of an earlier.
typedef struct yomp_chart {
    uint64_t ticks_in_bin;
    struct yomp_bin {
        uint64_t number;
        yomp_pulse pulse;
    } bins[YOMP_CHART_BINS];
} yomp_chart;

/// Empties it, and makes room for that many ticks.
void yomp_chart_start(yomp_chart *chart, uint64_t ticks);
/// Adds the character as it is now, and `flags`.
void yomp_chart_note(yomp_chart *chart, uint64_t tick, const yomp_world *world, yomp_id id, unsigned flags);
void yomp_chart_forget_after(yomp_chart *chart, uint64_t tick);
/// All of the ticks from `first` to `last` as one.
yomp_pulse yomp_chart_read(const yomp_chart *chart, uint64_t first, uint64_t last);

#endif
