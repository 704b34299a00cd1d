// A playhead over a world's last minute or over a recording, and the ghosts that a reload raises there.
#ifndef YOMP_TIME_TIMELINE_H
#define YOMP_TIME_TIMELINE_H

#include "time/ghosts.h"

/// It must stay where it is while it is open.
typedef struct yomp_timeline {
    yomp_world *live;  ///< Under today's files. Reload this one, and step it only while it is `shown`.
    yomp_world *shown; ///< As it is at the playhead. Any other than `live` is only to be read.
    yomp_id hero;
    yomp_chart chart;

    yomp_history history; ///< Of `live`.
    yomp_understudy past;
    yomp_history_place place;
    yomp_replay *replay; ///< If it was opened on one. Play that is resumed leaves it for the history.

    yomp_ghosts ghosts;
    yomp_editions rules; ///< Of `live`, when it was last looked at.
    yomp_excerpt rested; ///< Cut when the hero last came to rest, since editing can take over a minute.
    uint64_t haunted_at; ///< The playhead when the ghosts were raised, or 0 at the present.
} yomp_timeline;

typedef struct yomp_span {
    uint64_t first, tick, last;
} yomp_span;

/// Start from zero, and close it whether or not these succeed. This one takes over the world.
bool yomp_timeline_open(yomp_timeline *timeline, yomp_world *live, yomp_id hero, yomp_error *error);
/// Takes over the replay. `live` is then an empty world under the files in `dir`, which must outlast it.
bool yomp_timeline_open_recording(yomp_timeline *timeline, yomp_replay *replay, const char *dir,
                                  yomp_error *error);
void yomp_timeline_close(yomp_timeline *timeline);

static inline bool yomp_timeline_is_live(const yomp_timeline *timeline) {
    return timeline->shown == timeline->live;
}

bool yomp_timeline_is_recording(const yomp_timeline *timeline);
yomp_span yomp_timeline_span(const yomp_timeline *timeline);
/// The character whom the chart and the ghosts are of.
void yomp_timeline_follow(yomp_timeline *timeline, yomp_id hero);
/// Charts a recording from its start, for at most that much processor time, and comes back.
bool yomp_timeline_survey(yomp_timeline *timeline, double seconds, yomp_error *error);

/// Goes to the nearest tick that there is, with that tick's events. A history's last tick is `live`.
bool yomp_timeline_seek(yomp_timeline *timeline, double tick, yomp_error *error);
/// Makes the playhead the present, under today's rules, and forgets what came after it.
bool yomp_timeline_resume(yomp_timeline *timeline, yomp_error *error);
/// Writes a new file: all of a history, or of a recording the minute up to the playhead.
bool yomp_timeline_save(yomp_timeline *timeline, const char *path, uint64_t *ticks, yomp_error *error);

// ---- haunting.c

typedef enum yomp_haunting {
    YOMP_NO_RELOAD,
    YOMP_GHOSTS_RAISED,
    YOMP_GHOSTS_RENEWED, ///< The same input and the same old rules as before.
    YOMP_NO_INPUT,       ///< There is none to simulate again.
    YOMP_GHOSTS_FAILED
} yomp_haunting;

/// Call it on every frame, after any reload. With `adjusting`, a reload is one more of a series, as from a
/// slider: the ghosts keep their input and their old rules, even if the hero has moved since.
yomp_haunting yomp_timeline_watch(yomp_timeline *timeline, bool adjusting, yomp_error *error);
/// Away from the present: raises ghosts of the input up to `tick`, under the rules of that time and today's.
yomp_haunting yomp_timeline_haunt(yomp_timeline *timeline, uint64_t tick, yomp_error *error);

// ---- For those two files

/// Plays some seconds of the recording, up to `tick`, into a history. Close that whatever the result, and
/// then go back to the playhead with yomp_replay_seek.
bool yomp_timeline_relive(yomp_timeline *timeline, yomp_history *history, uint64_t tick, double seconds,
                          yomp_error *error);
/// Gives `live` the state that is shown.
bool yomp_timeline_mirror(yomp_timeline *timeline, yomp_error *error);

#endif
