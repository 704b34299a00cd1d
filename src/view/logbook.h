// What the hero has lately done and been refused, for the graphs and the trail.
#ifndef YOMP_VIEW_LOGBOOK_H
#define YOMP_VIEW_LOGBOOK_H

#include "yomp.h"

enum { YOMP_LOGGED_TICKS = 1024, YOMP_LOGGED_REFUSALS = 8 };

typedef struct yomp_logbook_reading {
    uint64_t tick;
    yomp_point position;
    float speed;
    float height;  ///< Along its own up; under plain gravity, its y.
    float stamina; ///< NAN if it has no such var.
    bool grounded;
} yomp_logbook_reading;

typedef struct yomp_refusal {
    const char *subject, *reason;
    uint64_t tick; ///< Of the last of them.
    int times;     ///< In a row.
    char why[400];
} yomp_refusal;

/// Zero is empty.
typedef struct yomp_logbook {
    yomp_logbook_reading readings[YOMP_LOGGED_TICKS]; ///< A ring, which `end` is the next place in.
    int end, count;
    yomp_refusal refusals[YOMP_LOGGED_REFUSALS]; ///< The newest first.
    int refusal_count;
} yomp_logbook;

/// Takes a reading. If time has gone back, what lies after the present is dropped.
void yomp_logbook_read(yomp_logbook *log, const yomp_world *world, yomp_id id);
/// Takes note of a `refused` event, and asks why while the answer is fresh.
void yomp_logbook_note_refusal(yomp_logbook *log, yomp_world *world, const yomp_event *event);

/// Counts from 0 for the newest.
static inline const yomp_logbook_reading *yomp_reading_at(const yomp_logbook *log, int age) {
    return &log->readings[(log->end - 1 - age + YOMP_LOGGED_TICKS) % YOMP_LOGGED_TICKS];
}

#endif
