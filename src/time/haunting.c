// Which input and which rules a timeline's ghosts are given, and when.
#include "time/timeline.h"

#include "lua/replay.h"

static yomp_haunting raise_ghosts(yomp_timeline *timeline, const yomp_excerpt *excerpt,
                                  const yomp_editions *old_rules, yomp_error *error) {
    yomp_history_catch_up(&timeline->history);
    return yomp_ghosts_raise(&timeline->ghosts, timeline->live, excerpt, old_rules, &timeline->history.rules,
                             error)
               ? YOMP_GHOSTS_RAISED
               : YOMP_GHOSTS_FAILED;
}

/// `live` is given the recording's state so that it reads, and from then on watches, the profiles in use.
static yomp_haunting haunt_recording(yomp_timeline *timeline, uint64_t tick, yomp_excerpt *excerpt,
                                     yomp_error *error) {
    uint64_t playhead = timeline->replay->at.tick;
    yomp_history history = {0};
    yomp_haunting result = YOMP_GHOSTS_FAILED;
    if (yomp_timeline_relive(timeline, &history, tick, YOMP_EXCERPT_SECONDS, error) &&
        yomp_timeline_mirror(timeline, error)) {
        uint64_t world_tick = yomp_world_tick(timeline->shown);
        bool stirred = yomp_excerpt_cut(excerpt, &history, world_tick);
        excerpt->first_tick += tick - world_tick; // A replay counts on through a restore.
        result = stirred ? raise_ghosts(timeline, excerpt, &history.rules, error) : YOMP_NO_INPUT;
    }
    yomp_history_close(&history);
    return yomp_replay_seek(timeline->replay, playhead, error) ? result : YOMP_GHOSTS_FAILED;
}

yomp_haunting yomp_timeline_haunt(yomp_timeline *timeline, uint64_t tick, yomp_error *error) {
    yomp_excerpt excerpt = {0};
    yomp_haunting result = YOMP_NO_INPUT;
    const yomp_chapter *chapter = yomp_chapter_of(&timeline->history, tick);
    if (yomp_timeline_is_recording(timeline))
        result = haunt_recording(timeline, tick, &excerpt, error);
    else if (chapter && yomp_excerpt_cut(&excerpt, &timeline->history, tick))
        result = raise_ghosts(timeline, &excerpt, &chapter->rules, error);
    yomp_excerpt_free(&excerpt);
    timeline->haunted_at = tick;
    return result;
}

/// With `at_once`, it does not wait for the hero to come to rest.
static void keep_input(yomp_timeline *timeline, bool at_once) {
    const yomp_excerpt *rested = &timeline->rested;
    uint64_t now = yomp_world_tick(timeline->live), stirred = yomp_last_stirred(&timeline->history, now);
    uint64_t end = stirred + (uint64_t)(YOMP_EXCERPT_TAIL * timeline->live->clock.hz);
    bool has_it = rested->last_stirred == stirred && rested->first_tick + rested->ticks == end;
    if (stirred && !has_it && (at_once || now >= end))
        yomp_excerpt_cut(&timeline->rested, &timeline->history, now);
}

static bool is_same_input(const yomp_timeline *timeline) {
    if (!yomp_timeline_is_live(timeline))
        return timeline->haunted_at == yomp_timeline_span(timeline).tick;
    return !timeline->haunted_at && timeline->ghosts.excerpt.last_stirred == timeline->rested.last_stirred;
}

static yomp_haunting answer_reload(yomp_timeline *timeline, bool adjusting, yomp_error *error) {
    yomp_ghosts *ghosts = &timeline->ghosts;
    if (ghosts->raised && (adjusting || is_same_input(timeline)))
        return yomp_ghosts_renew(ghosts, timeline->live, &timeline->history.rules, error)
                   ? YOMP_GHOSTS_RENEWED
                   : YOMP_GHOSTS_FAILED;
    if (!yomp_timeline_is_live(timeline))
        return yomp_timeline_haunt(timeline, yomp_timeline_span(timeline).tick, error);
    timeline->haunted_at = 0;
    return timeline->rested.ticks ? raise_ghosts(timeline, &timeline->rested, &timeline->rules, error)
                                  : YOMP_NO_INPUT;
}

yomp_haunting yomp_timeline_watch(yomp_timeline *timeline, bool adjusting, yomp_error *error) {
    if (!timeline->history.chapters.count)
        return YOMP_NO_RELOAD;
    bool reloaded = !yomp_same_editions(&timeline->rules, &timeline->history.rules);
    if (yomp_timeline_is_live(timeline))
        keep_input(timeline, reloaded && !(adjusting && timeline->ghosts.raised));
    if (!reloaded)
        return YOMP_NO_RELOAD;
    yomp_haunting result = yomp_same_files(&timeline->rules, &timeline->history.rules)
                               ? YOMP_NO_RELOAD
                               : answer_reload(timeline, adjusting, error);
    yomp_editions_hold(&timeline->rules, &timeline->history.rules);
    return result;
}
