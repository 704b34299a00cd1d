#include "view/apparition.h"

#include "view/panels.h"

#include <stdio.h>

const yomp_vec3 yomp_ghost_colours[YOMP_GHOSTS] = {{0.16f, 0.56f, 1}, {1, 0.2f, 0.56f}};

/// Seconds. Reloads that come closer together than the first are one adjustment.
static const double ADJUSTING = 0.7, REST_AT_END = 0.9;
static const float FADING = 0.3f, CAMERA_MOVE = 0.55f, CAMERA_RETURN = 0.25f;
/// Of work on the frame of a reload, to catch up with the loop.
enum { MOST_TURNS = 3 };

void yomp_apparition_free(yomp_apparition *apparition) {
    for (int side = 0; side < YOMP_GHOSTS; side++)
        yomp_likeness_free(&apparition->likenesses[side]);
}

const yomp_ghosts *yomp_shown_ghosts(const yomp_playground *playground) {
    const yomp_ghosts *ghosts = &playground->timeline->ghosts;
    return ghosts->raised && playground->apparition.opacity > 0 ? ghosts : NULL;
}

const yomp_camera *yomp_drawn_camera(const yomp_playground *playground) {
    const yomp_vantage *vantage = &playground->apparition.vantage;
    return yomp_shown_ghosts(playground) && vantage->weight > 0 ? &vantage->camera : &playground->camera;
}

static uint64_t last_stirred(const yomp_playground *playground) {
    return yomp_last_stirred(&playground->timeline->history, yomp_world_tick(playground->live));
}

static void restart_loop(yomp_playground *playground) {
    yomp_apparition *apparition = &playground->apparition;
    apparition->ticks = (double)playground->timeline->ghosts.excerpt.idle_ticks;
    apparition->rested = 0;
    apparition->vantage.cuts = true;
}

static void appear(yomp_playground *playground, bool from_the_start) {
    yomp_apparition *apparition = &playground->apparition;
    if (from_the_start || !apparition->wanted) {
        restart_loop(playground);
        apparition->vantage.chosen_for = 0;
        apparition->held = apparition->with_playhead = false;
    }
    apparition->wanted = true;
    apparition->opacity = 1;
    apparition->last_loop = false;
    apparition->stirred = last_stirred(playground);
    yomp_ghosts *ghosts = &playground->timeline->ghosts;
    for (int turn = 0; turn < MOST_TURNS && (!turn || apparition->ticks >= (double)ghosts->compared); turn++)
        yomp_ghosts_work(ghosts, YOMP_FIRST_GHOST_WORK);
    // A large crowd cannot be simulated up to where the loop was within one frame.
    if (apparition->ticks >= (double)ghosts->compared && !apparition->with_playhead)
        restart_loop(playground);
    yomp_panels_show(playground->panels, "ghosts", true);
}

static void hide(yomp_playground *playground) {
    yomp_apparition *apparition = &playground->apparition;
    apparition->wanted = apparition->watching = apparition->undecided = false;
    yomp_panels_show(playground->panels, "ghosts", false);
}

static void answer_reload(yomp_playground *playground) {
    yomp_apparition *apparition = &playground->apparition;
    bool adjusting =
        apparition->wanted && (apparition->dragged || playground->clock - apparition->changed_at < ADJUSTING);
    apparition->dragged &= yomp_tuner_is_dragging(playground);
    yomp_error error;
    yomp_haunting result = yomp_timeline_watch(playground->timeline, adjusting, &error);
    if (result == YOMP_GHOSTS_FAILED)
        yomp_playground_tell(playground, true, "no ghosts: %s", error.message);
    if (result != YOMP_GHOSTS_RAISED && result != YOMP_GHOSTS_RENEWED)
        return;
    appear(playground, result == YOMP_GHOSTS_RAISED);
    apparition->with_playhead &= !playground->paused;
    apparition->undecided = !apparition->never_leads;
    apparition->changed_at = playground->clock;
    apparition->dragged = yomp_tuner_is_dragging(playground);
    apparition->reported = false;
}

static bool differ(const yomp_ghosts *ghosts) {
    bool differs = ghosts->parted_at;
    for (int i = 0; yomp_ghosts_finished(ghosts) && i < YOMP_MEASURES; i++)
        differs |= ghosts->sides[YOMP_OLD].measures[i] != ghosts->sides[YOMP_NEW].measures[i];
    return differs;
}

/// A change that moves nobody, as to the camera or a grip, must leave the camera where it can be judged.
static void mind_player(yomp_playground *playground, const yomp_ghosts *ghosts) {
    yomp_apparition *apparition = &playground->apparition;
    if (yomp_playground_is_live(playground) && last_stirred(playground) != apparition->stirred) {
        apparition->watching = apparition->undecided = apparition->held = false;
        apparition->last_loop = true;
    }
    if (apparition->undecided && differ(ghosts)) {
        apparition->undecided = false;
        apparition->watching = true;
    }
    if (!apparition->reported && !apparition->dragged && yomp_ghosts_finished(ghosts))
        fprintf(stderr, "ghosts: %.2f m apart after %.1f s\n", ghosts->last_gap,
                (double)(ghosts->compared - 1) / ghosts->hz);
    apparition->reported |= !apparition->dragged && yomp_ghosts_finished(ghosts);
}

static void run_loop(yomp_playground *playground, const yomp_ghosts *ghosts, double seconds) {
    yomp_apparition *apparition = &playground->apparition;
    double last = (double)(ghosts->compared - 1);
    if (apparition->held || apparition->with_playhead)
        return;
    apparition->ticks = min_double(apparition->ticks + seconds * playground->time_scale * ghosts->hz, last);
    apparition->rested =
        apparition->ticks == last && yomp_ghosts_finished(ghosts) ? apparition->rested + seconds : 0;
    if (apparition->rested < REST_AT_END)
        return;
    if (apparition->last_loop && !apparition->dragged)
        hide(playground);
    else if (apparition->wanted)
        restart_loop(playground);
}

void yomp_apparition_update(yomp_playground *playground, double seconds) {
    yomp_apparition *apparition = &playground->apparition;
    yomp_ghosts *ghosts = &playground->timeline->ghosts;
    float step = (float)min_double(seconds, YOMP_LONGEST_FRAME);
    if (apparition->wanted)
        yomp_ghosts_work(ghosts, YOMP_LATER_GHOST_WORK);
    if (apparition->wanted && playground->controls && !yomp_panels_is_open(playground->panels, "ghosts"))
        hide(playground);
    answer_reload(playground);
    if (!ghosts->raised) {
        if (apparition->wanted)
            hide(playground);
        apparition->opacity = apparition->vantage.weight = 0;
        return;
    }
    if (apparition->wanted)
        mind_player(playground, ghosts);
    run_loop(playground, ghosts, step);
    apparition->opacity = move_toward(apparition->opacity, apparition->wanted, step / FADING);
    apparition->vantage.weight = move_toward(apparition->vantage.weight, apparition->watching,
                                             step / (apparition->watching ? CAMERA_MOVE : CAMERA_RETURN));
}

void yomp_apparition_observe(yomp_playground *playground, double seconds) {
    yomp_apparition *apparition = &playground->apparition;
    const yomp_ghosts *ghosts = yomp_shown_ghosts(playground);
    if (!ghosts)
        return;
    if (apparition->with_playhead) {
        double tick =
            (double)yomp_timeline_span(playground->timeline).tick - (1 - playground->likeness.blend);
        apparition->ticks = tick - (double)ghosts->excerpt.first_tick;
    }
    apparition->ticks = clamp_double(apparition->ticks, 0, (double)(ghosts->compared - 1));
    yomp_sketch_ghosts(&playground->sketch, apparition, ghosts, playground->world);
    yomp_vantage_place(&apparition->vantage, playground->world, ghosts, apparition->ticks,
                       &playground->camera, (float)min_double(seconds, YOMP_LONGEST_FRAME));
}

void yomp_apparition_follow_playhead(yomp_playground *playground) {
    yomp_apparition *apparition = &playground->apparition;
    const yomp_excerpt *excerpt = &playground->timeline->ghosts.excerpt;
    uint64_t tick = yomp_timeline_span(playground->timeline).tick;
    bool within = tick >= excerpt->first_tick && tick <= excerpt->first_tick + excerpt->ticks;
    apparition->with_playhead = within && !yomp_timeline_is_live(playground->timeline);
    // Away from them, it is the playhead that the player wants to see.
    apparition->watching = apparition->wanted && apparition->with_playhead && !apparition->never_leads;
}

static bool haunt(yomp_playground *playground, uint64_t tick, yomp_error *error) {
    yomp_haunting result = yomp_timeline_haunt(playground->timeline, tick, error);
    if (result == YOMP_NO_INPUT)
        return yomp_fail(error, "character %u has no input in the ten seconds up to tick %.0f",
                         playground->hero, (double)tick);
    return result == YOMP_GHOSTS_RAISED;
}

void yomp_apparition_toggle(yomp_playground *playground) {
    yomp_error error;
    if (yomp_panels_is_open(playground->panels, "ghosts")) {
        hide(playground);
    } else if (!yomp_playground_is_live(playground) &&
               !haunt(playground, yomp_timeline_span(playground->timeline).tick, &error)) {
        yomp_playground_tell(playground, true, "no ghosts: %s", error.message);
    } else if (playground->timeline->ghosts.raised) {
        appear(playground, true);
        playground->apparition.watching = true;
    } else {
        yomp_panels_show(playground->panels, "ghosts", true);
    }
}

bool yomp_apparition_of_recording(yomp_playground *playground, yomp_error *error) {
    yomp_apparition *apparition = &playground->apparition;
    yomp_span span = yomp_timeline_span(playground->timeline);
    double earliest = (double)span.first + YOMP_EXCERPT_SECONDS / playground->tick_seconds;
    double end = min_double(max_double((double)span.tick, earliest), (double)span.last);
    if (!haunt(playground, (uint64_t)end, error))
        return false;
    yomp_ghosts_work(&playground->timeline->ghosts, INFINITY);
    appear(playground, true);
    apparition->with_playhead = apparition->watching = true;
    apparition->vantage.weight = 1;
    return true;
}
