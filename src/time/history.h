// A world's last minute: every call and every set of rules, with a snapshot for each second.
#ifndef YOMP_TIME_HISTORY_H
#define YOMP_TIME_HISTORY_H

#include "time/chart.h"
#include "time/understudy.h"

enum { YOMP_HISTORY_SECONDS = 60, YOMP_HISTORY_BYTES = 128 << 20 };

/// At most a second, under one set of rules.
typedef struct yomp_chapter {
    uint64_t first_tick, ticks; ///< It starts as the first was left, and runs those that follow.
    yomp_text state;            ///< Empty if it ended before any tick.
    uint64_t hash;              ///< Of that state.
    yomp_id last_id;            ///< Of that state.
    yomp_editions rules;
    yomp_text entries;                    ///< The last chapter's are still with the world's recorder.
    uint64_t first_stirred, last_stirred; ///< Ticks on which the hero had input, or 0.
    size_t bytes;
} yomp_chapter;

/// It must stay where it is while it is open.
typedef struct yomp_history {
    yomp_archivist archivist; ///< First, so that its callback can find the rest.
    yomp_world *world;
    yomp_id hero;
    yomp_chart *chart; ///< Told of each tick, unless it is NULL.
    size_t most_bytes; ///< Beyond these, the oldest chapters go though the minute is not full.

    YOMP_ARRAY(yomp_chapter) chapters; ///< The oldest first. None if memory has run out.
    size_t bytes;                      ///< Of them all.
    yomp_editions rules;               ///< The world's, now.
    bool going_back;
} yomp_history;

/// A place in a history, for playing on from it. Zero is nowhere.
typedef struct yomp_history_place {
    uint64_t tick, chapter_start;
    size_t offset;
    yomp_input_memory memory;
} yomp_history_place;

/// Start from zero. It takes the place of any recording. A restore of the world starts it afresh.
bool yomp_history_open(yomp_history *history, yomp_world *world, yomp_id hero, yomp_error *error);
/// Before the world is destroyed.
void yomp_history_close(yomp_history *history);

uint64_t yomp_history_first_tick(const yomp_history *history);
yomp_bytes yomp_chapter_entries(const yomp_history *history, const yomp_chapter *chapter);
/// The one that ran the tick; for the first tick, the first. NULL if there is none.
yomp_chapter *yomp_chapter_of(const yomp_history *history, uint64_t tick);
/// Takes in the files that the world has read since its last tick.
void yomp_history_catch_up(yomp_history *history);

/// Puts the understudy where that tick left the world, under the rules of the time and with its events.
bool yomp_history_show(yomp_history *history, uint64_t tick, yomp_understudy *understudy,
                       yomp_history_place *place, yomp_error *error);
/// Takes the world back to where the understudy was put, under today's rules, and forgets what came after.
bool yomp_history_go_back(yomp_history *history, const yomp_understudy *understudy,
                          const yomp_history_place *place, yomp_error *error);

// ---- history_file.c

/// Writes it as a recording, from the last change to a model if there was one. Sets `ticks` to its length.
bool yomp_history_save(yomp_history *history, const char *path, uint64_t *ticks, yomp_error *error);

#endif
