#include "time/timeline.h"

#include "lua/replay.h"
#include "world/snapshot.h"

/// Beyond the minute, a history has up to a chapter more at each end.
enum { CHARTED_SECONDS = YOMP_HISTORY_SECONDS + 2 };
/// As far ahead as this, playing on is quicker than starting from a keyframe.
enum { FURTHEST_STEP = 300 };

static void chart_history(yomp_timeline *timeline) {
    yomp_chart_start(&timeline->chart, (uint64_t)(CHARTED_SECONDS * timeline->live->clock.hz));
    timeline->history.chart = &timeline->chart;
}

bool yomp_timeline_open(yomp_timeline *timeline, yomp_world *live, yomp_id hero, yomp_error *error) {
    timeline->live = timeline->shown = live;
    timeline->hero = hero;
    if (!yomp_history_open(&timeline->history, live, hero, error))
        return false;
    yomp_editions_hold(&timeline->rules, &timeline->history.rules);
    chart_history(timeline);
    return true;
}

static void chart_recording(yomp_timeline *timeline) {
    yomp_replay_state state = yomp_replay_read(timeline->replay);
    yomp_chart_start(&timeline->chart, state.last_tick - state.first_tick);
}

bool yomp_timeline_open_recording(yomp_timeline *timeline, yomp_replay *replay, const char *dir,
                                  yomp_error *error) {
    timeline->replay = replay;
    yomp_world *live = yomp_replay_world_under(replay, dir, error);
    if (!live || !yomp_timeline_open(timeline, live, 0, error))
        return false;
    timeline->shown = replay->world;
    timeline->history.chart = NULL;
    chart_recording(timeline);
    return true;
}

void yomp_timeline_close(yomp_timeline *timeline) {
    yomp_ghosts_free(&timeline->ghosts);
    yomp_excerpt_free(&timeline->rested);
    yomp_editions_release(&timeline->rules);
    yomp_understudy_free(&timeline->past);
    yomp_history_close(&timeline->history);
    yomp_world_destroy(timeline->live);
    yomp_replay_close(timeline->replay);
    *timeline = (yomp_timeline){0};
}

bool yomp_timeline_is_recording(const yomp_timeline *timeline) {
    return timeline->replay && timeline->shown == timeline->replay->world;
}

yomp_span yomp_timeline_span(const yomp_timeline *timeline) {
    if (!yomp_timeline_is_recording(timeline))
        return (yomp_span){yomp_history_first_tick(&timeline->history), yomp_world_tick(timeline->shown),
                           yomp_world_tick(timeline->live)};
    yomp_replay_state state = yomp_replay_read(timeline->replay);
    return (yomp_span){state.first_tick, state.tick, state.last_tick};
}

void yomp_timeline_follow(yomp_timeline *timeline, yomp_id hero) {
    if (hero == timeline->hero)
        return;
    timeline->hero = timeline->history.hero = hero;
    timeline->ghosts.raised = false;
    yomp_excerpt_free(&timeline->rested);
    if (yomp_timeline_is_recording(timeline))
        chart_recording(timeline);
}

static bool step_recording(yomp_timeline *timeline, yomp_error *error) {
    yomp_replay *replay = timeline->replay;
    uint32_t revision = replay->world->revision;
    replay->world->events_taken = replay->world->events_queued;
    if (!yomp_replay_step(replay, 1, error))
        return false;
    yomp_chart_note(&timeline->chart, replay->at.tick, replay->world, timeline->hero,
                    revision == replay->world->revision ? 0 : YOMP_PULSE_RELOADED);
    return true;
}

bool yomp_timeline_survey(yomp_timeline *timeline, double seconds, yomp_error *error) {
    yomp_span span = yomp_timeline_span(timeline);
    double deadline = yomp_thread_seconds() + seconds;
    bool played = yomp_replay_seek(timeline->replay, span.first, error);
    while (played && timeline->replay->at.tick < span.last && yomp_thread_seconds() < deadline)
        played = step_recording(timeline, NULL); // A fault is reported when play gets there.
    return yomp_replay_seek(timeline->replay, span.tick, error);
}

static bool seek_recording(yomp_timeline *timeline, uint64_t tick, yomp_error *error) {
    yomp_replay *replay = timeline->replay;
    // A replay under other rules has no keyframes to go by.
    if (tick < replay->at.tick || (replay->exact && tick > replay->at.tick + FURTHEST_STEP))
        return yomp_replay_seek(replay, tick, error);
    while (replay->at.tick < tick)
        if (!step_recording(timeline, error))
            return false;
    return true;
}

static void show_present(yomp_timeline *timeline) {
    timeline->shown = timeline->live;
    timeline->place.offset = 0;
}

bool yomp_timeline_seek(yomp_timeline *timeline, double tick, yomp_error *error) {
    yomp_span span = yomp_timeline_span(timeline);
    uint64_t nearest = (uint64_t)clamp_double(tick + 0.5, (double)span.first, (double)span.last);
    if (nearest == span.tick)
        return true;
    if (yomp_timeline_is_recording(timeline))
        return seek_recording(timeline, nearest, error);
    bool is_past = nearest < span.last &&
                   yomp_history_show(&timeline->history, nearest, &timeline->past, &timeline->place, error);
    if (is_past)
        timeline->shown = timeline->past.world;
    else
        show_present(timeline);
    return is_past || nearest == span.last;
}

bool yomp_timeline_mirror(yomp_timeline *timeline, yomp_error *error) {
    yomp_text state = {0};
    bool restored = (yomp_keep_snapshot(timeline->shown, &state) || yomp_out_of_memory(error)) &&
                    yomp_world_restore(timeline->live, state.bytes, state.size, error);
    yomp_text_free(&state);
    return restored;
}

bool yomp_timeline_resume(yomp_timeline *timeline, yomp_error *error) {
    bool is_recording = yomp_timeline_is_recording(timeline);
    if (yomp_timeline_is_live(timeline))
        return true;
    if (!(is_recording ? yomp_timeline_mirror(timeline, error)
                       : yomp_history_go_back(&timeline->history, &timeline->past, &timeline->place, error)))
        return false;
    if (is_recording)
        chart_history(timeline);
    show_present(timeline);
    timeline->ghosts.raised = false;
    yomp_excerpt_free(&timeline->rested);
    return true;
}

bool yomp_timeline_relive(yomp_timeline *timeline, yomp_history *history, uint64_t tick, double seconds,
                          yomp_error *error) {
    yomp_replay *replay = timeline->replay;
    uint64_t start = (uint64_t)max_double((double)tick - seconds * replay->world->clock.hz,
                                          (double)yomp_timeline_span(timeline).first);
    return yomp_replay_seek(replay, start, error) &&
           yomp_history_open(history, replay->world, timeline->hero, error) &&
           yomp_replay_step(replay, tick - start, error);
}

bool yomp_timeline_save(yomp_timeline *timeline, const char *path, uint64_t *ticks, yomp_error *error) {
    if (!yomp_timeline_is_recording(timeline))
        return yomp_history_save(&timeline->history, path, ticks, error);
    uint64_t playhead = timeline->replay->at.tick;
    yomp_history history = {0};
    bool saved = yomp_timeline_relive(timeline, &history, playhead, YOMP_HISTORY_SECONDS, error) &&
                 yomp_history_save(&history, path, ticks, error);
    yomp_history_close(&history);
    return yomp_replay_seek(timeline->replay, playhead, saved ? error : NULL) && saved;
}
