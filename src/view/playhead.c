#include "view/playhead.h"

#include "view/panels.h"

#include <string.h>

/// Seconds that the camera is given to come to rest.
static const double SETTLING = 1;
/// Seconds of processor time that opening a recording may spend on its chart.
static const double LONGEST_SURVEY = 0.5;
/// A held key winds at first at the speed of play, and gains that much each second up to this many times it.
static const double WINDING_GAIN = 3, FASTEST_WINDING = 12;

/// Once the playhead has rested this long, these seconds before it are read into the logbook, unless that
/// takes more processor time than this.
static const double REST = 0.2, RECALLED = 6, LONGEST_RECALL = 0.25;

enum { MOST_SAVED = 100000 };

/// In a recording, the hero may leave.
static void cast_hero(yomp_playground *playground) {
    const yomp_world *world = playground->world;
    if (playground->replay && world->count && yomp_place_of(world, playground->hero, NULL) < 0)
        playground->hero = yomp_character_at(world, 0)->id;
    if (playground->likeness.id != playground->hero)
        yomp_likeness_free(&playground->likeness);
    playground->likeness.id = playground->hero;
    yomp_timeline_follow(playground->timeline, playground->hero);
}

static void take_world(yomp_playground *playground) {
    yomp_timeline *timeline = playground->timeline;
    playground->live = timeline->live;
    playground->world = timeline->shown;
    playground->replay = yomp_timeline_is_recording(timeline) ? timeline->replay : NULL;
    playground->camera.mirrors = !yomp_timeline_is_live(timeline);
    cast_hero(playground);
}

static void show(yomp_playground *playground, double blend, double seconds) {
    take_world(playground);
    yomp_likeness_follow(&playground->likeness, playground->world, blend);
    yomp_playground_observe(playground, seconds);
}

/// After a jump in time, nothing that was on the screen applies.
static void cut(yomp_playground *playground) {
    take_world(playground);
    yomp_playground_forget(playground);
    playground->refusal.name = NULL;
    playground->owed = 0;
    playground->cut_at = playground->clock;
    playground->logbook_lacks = true;
    yomp_input input;
    if (playground->camera.view != YOMP_FREE_VIEW &&
        yomp_character_get_input(playground->world, playground->hero, &input)) {
        playground->camera.yaw = input.yaw;
        playground->camera.pitch = input.pitch;
        yomp_camera_cut(&playground->camera);
    }
    show(playground, 1, 0);
}

static void set_paused(yomp_playground *playground, bool paused) {
    playground->paused = paused;
    yomp_world_pause(playground->live, paused);
}

static void move_to(yomp_playground *playground, double tick) {
    yomp_error error;
    if (!yomp_timeline_seek(playground->timeline, tick, &error)) {
        yomp_playground_tell(playground, true, "%s", error.message);
        set_paused(playground, true);
    }
    yomp_apparition_follow_playhead(playground);
}

/// Gives the graphs and the trail what led up to the playhead.
static void recall(yomp_playground *playground) {
    yomp_timeline *timeline = playground->timeline;
    yomp_span span = yomp_timeline_span(timeline);
    double deadline = yomp_thread_seconds() + LONGEST_RECALL;
    double ticks = min_double(RECALLED / playground->tick_seconds, (double)(span.tick - span.first));
    playground->logbook = (yomp_logbook){0};
    playground->logbook_lacks = false;
    for (uint64_t tick = span.tick - (uint64_t)ticks; tick < span.tick && yomp_thread_seconds() < deadline &&
                                                      yomp_timeline_seek(timeline, (double)tick, NULL);
         tick++) {
        yomp_logbook_read(&playground->logbook, timeline->shown, playground->hero);
        for (yomp_event event; yomp_world_next_event(timeline->shown, &event);)
            if (event.character == playground->hero && strcmp(event.name, "refused") == 0)
                yomp_logbook_note_refusal(&playground->logbook, timeline->shown, &event);
    }
    yomp_timeline_seek(timeline, (double)span.tick, NULL);
}

bool yomp_playhead_open(yomp_playground *playground, yomp_error *error) {
    playground->timeline = yomp_allocate_zeroed(1, sizeof(yomp_timeline));
    return playground->timeline
               ? yomp_timeline_open(playground->timeline, playground->live, playground->hero, error)
               : yomp_out_of_memory(error);
}

static bool find_somebody(yomp_replay *replay, const yomp_view_def *def, yomp_error *error) {
    if (def->tick >= 0 && !yomp_replay_seek(replay, (uint64_t)def->tick, error))
        return false;
    for (yomp_replay_state state; !(state = yomp_replay_read(replay)).world->count;) {
        if (def->tick >= 0 || state.tick == state.last_tick)
            return yomp_fail(error, "the recording has no character to follow at tick %.0f",
                             (double)state.tick);
        if (!yomp_replay_step(replay, 1, error))
            return false;
    }
    return true;
}

bool yomp_playhead_open_recording(yomp_playground *playground, const yomp_view_def *def, yomp_error *error) {
    yomp_replay_def opening = yomp_default_replay_def(def->recording);
    opening.dir = playground->dir;
    opening.with = def->ghosts ? NULL : def->with;
    const char *today = playground->dir = def->with ? def->with : playground->dir;
    if (yomp_inspect_path(today).kind != YOMP_PATH_FOLDER)
        return yomp_fail(error, "there is no folder '%s'", today);
    yomp_timeline *timeline = playground->timeline = yomp_allocate_zeroed(1, sizeof *timeline);
    if (!timeline)
        return yomp_out_of_memory(error);
    yomp_replay *replay = yomp_replay_open(&opening, error);
    if (!replay || !yomp_timeline_open_recording(timeline, replay, today, error) ||
        !find_somebody(replay, def, error))
        return false;
    playground->hero = def->followed;
    take_world(playground);
    if (!yomp_timeline_survey(timeline, LONGEST_SURVEY, error))
        return false;
    // From now on today's profiles are watched. If they cannot be read, ghosts and resuming will say why.
    yomp_timeline_mirror(timeline, NULL);
    playground->tick_seconds = 1 / yomp_replay_read(replay).hz;
    playground->time_scale = 1;
    set_paused(playground, def->tick >= 0);
    recall(playground);
    if (def->ghosts && !yomp_apparition_of_recording(playground, error))
        return false;
    yomp_camera_start(&playground->camera, playground->world, playground->hero);
    show(playground, 1, SETTLING);
    return true;
}

void yomp_playhead_close(yomp_playground *playground) {
    if (playground->timeline)
        yomp_timeline_close(playground->timeline);
    else
        yomp_world_destroy(playground->world);
    yomp_free(playground->timeline);
}

static void wind(yomp_playground *playground, double seconds) {
    playground->wound_for += seconds;
    double speed =
        min_double(1 + WINDING_GAIN * playground->wound_for, FASTEST_WINDING) * playground->time_scale;
    double ticks = max_double(round(speed * seconds / playground->tick_seconds), 1);
    yomp_playhead_seek(playground,
                       (double)yomp_timeline_span(playground->timeline).tick + playground->winding * ticks);
}

/// Each tick is shown to the likenesses, which blend from the one before the last.
static void play_on(yomp_playground *playground, double seconds) {
    yomp_span before = yomp_timeline_span(playground->timeline);
    if (before.tick == before.last)
        set_paused(playground, true);
    playground->owed += seconds * playground->time_scale / playground->tick_seconds;
    while (playground->owed >= 1 && !playground->paused) {
        yomp_span span = yomp_timeline_span(playground->timeline);
        playground->owed -= 1;
        move_to(playground, (double)span.tick + 1);
        if (span.tick + 1 >= span.last)
            set_paused(playground, true);
        show(playground, 1, 0);
    }
}

bool yomp_playhead_update(yomp_playground *playground, double seconds) {
    seconds = min_double(seconds, YOMP_LONGEST_FRAME);
    yomp_timeline_follow(playground->timeline, playground->hero);
    bool winds = playground->winding < 0 || (playground->winding > 0 && !yomp_playground_is_live(playground));
    if (winds)
        wind(playground, seconds);
    else
        playground->wound_for = 0;
    if (playground->logbook_lacks && playground->clock - playground->cut_at >= REST &&
        (playground->debug_layers || yomp_panels_is_open(playground->panels, "graphs")))
        recall(playground);
    if (playground->strip_is_borrowed && yomp_playground_is_live(playground) && !playground->paused) {
        playground->strip_is_borrowed = false;
        yomp_panels_show(playground->panels, "timeline", false);
    }
    if (yomp_playground_is_live(playground))
        return false;
    if (!playground->paused)
        play_on(playground, seconds);
    show(playground, playground->paused ? 1 : playground->owed, seconds);
    return true;
}

void yomp_playhead_seek(yomp_playground *playground, double tick) {
    uint64_t before = yomp_timeline_span(playground->timeline).tick;
    bool was_live = yomp_playground_is_live(playground);
    set_paused(playground, true);
    move_to(playground, tick);
    if (yomp_timeline_span(playground->timeline).tick != before ||
        playground->world != playground->timeline->shown)
        cut(playground);
    if (was_live && !yomp_playground_is_live(playground) &&
        !yomp_panels_is_open(playground->panels, "timeline")) {
        playground->strip_is_borrowed = true;
        yomp_panels_show(playground->panels, "timeline", true);
    }
}

void yomp_playhead_step(yomp_playground *playground) {
    set_paused(playground, true);
    move_to(playground, (double)yomp_timeline_span(playground->timeline).tick + 1);
    show(playground, 1, 0);
}

void yomp_playhead_step_back(yomp_playground *playground) {
    yomp_playhead_seek(playground, (double)yomp_timeline_span(playground->timeline).tick - 1);
}

void yomp_playhead_to_start(yomp_playground *playground) {
    yomp_playhead_seek(playground, 0);
}

void yomp_playhead_to_end(yomp_playground *playground) {
    yomp_playhead_seek(playground, INFINITY);
    set_paused(playground, !yomp_playground_is_live(playground));
}

void yomp_playhead_resume(yomp_playground *playground) {
    yomp_error error;
    bool was_live = yomp_playground_is_live(playground), was_recording = playground->replay;
    if (!yomp_timeline_resume(playground->timeline, &error)) {
        yomp_playground_tell(playground, true, "cannot play on from here: %s", error.message);
        return;
    }
    set_paused(playground, false);
    if (was_live)
        return;
    cut(playground);
    if (was_recording && !yomp_playground_take_over(playground, &error))
        yomp_playground_tell(playground, true, "%s", error.message);
    else
        yomp_playground_tell(playground, false, "resumed at tick %.0f",
                             (double)yomp_world_tick(playground->live));
}

void yomp_playhead_save(yomp_playground *playground) {
    yomp_text path = {0};
    for (int number = 1; number <= MOST_SAVED; number++) {
        path.size = 0;
        yomp_start_path(&path, playground->dir);
        yomp_text_print(&path, "recordings/play-%d.yomprec", number);
        if (yomp_inspect_path(yomp_text_string(&path)).kind == YOMP_PATH_ABSENT)
            break;
    }
    yomp_error error;
    uint64_t ticks;
    if (yomp_timeline_save(playground->timeline, yomp_text_string(&path), &ticks, &error))
        yomp_playground_tell(playground, false, "saved %.1f s as %s",
                             (double)ticks * playground->tick_seconds, yomp_text_string(&path));
    else
        yomp_playground_tell(playground, true, "not saved: %s", error.message);
    yomp_text_free(&path);
}

void yomp_playhead_follow_another(yomp_playground *playground, int places) {
    const yomp_world *world = playground->world;
    if (!world->count)
        return;
    int64_t next = (yomp_place_of(world, playground->hero, NULL) + places + world->count) % world->count;
    playground->hero = yomp_character_at(world, (uint32_t)next)->id;
    cast_hero(playground);
    yomp_timeline_survey(playground->timeline, LONGEST_SURVEY, NULL);
    playground->logbook = (yomp_logbook){0};
    cut(playground);
}
