// One player in one world, with the camera and all that the HUD reports. It knows no SDL and no OpenGL.
#ifndef YOMP_VIEW_PLAYGROUND_H
#define YOMP_VIEW_PLAYGROUND_H

#include "camera/camera.h"
#include "view/apparition.h"
#include "view/debug_drawing.h"
#include "view/meeting.h"
#include "view/rack.h"
#include "view/start.h"
#include "view/traces.h"
#include "view/troupe.h"
#include "view/tuner.h"
#include "view/view.h"
#include "view/wake.h"

enum { YOMP_SHOWN_SLOTS = 2 };

typedef struct yomp_slot_state {
    const char *name;
    const char *action, *phase; ///< NULL if it is free.
} yomp_slot_state;

struct yomp_playground {
    yomp_world *world; ///< As it is shown. Unless that is `live`, it is only to be read.
    yomp_world *live;  ///< Under today's files: the one to reload and to tune.
    const char *dir;
    yomp_id hero;           ///< In a meeting it may be another's, or 0 while there is nobody to show.
    yomp_likeness likeness; ///< The hero's.
    yomp_slot_state slots[YOMP_SHOWN_SLOTS];
    yomp_camera camera;
    yomp_camera_view bound_view;    ///< To go back to from the free view.
    struct yomp_controls *controls; ///< NULL for a picture.
    yomp_troupe troupe;
    int bot_count;
    yomp_wound dealt; ///< The hero's last hit on another.
    yomp_logbook logbook;
    yomp_sketch sketch; ///< Emptied as each frame is observed.
    unsigned debug_layers;
    yomp_traces traces;
    yomp_wake wake;
    yomp_rack rack;
    yomp_tuner tuner;
    struct yomp_venue *venue;
    struct yomp_panels *panels; ///< The view opens and closes these.
    const char *start_marker;
    yomp_start start;
    uint32_t level_revision; ///< Of the level that `start` was found on.

    double tick_seconds;
    float move_x, move_y, rise;
    bool paused;
    double time_scale;

    /// Wall seconds since opening, which the other times here count in.
    double clock;
    double next_reload, next_listing;
    yomp_reload_result reload; ///< The last result; unchanged only until a file first changes.
    yomp_error reload_fault;
    double reloaded_at;
    const char *hook_fault; ///< Why a hook was switched off since the last reload, or NULL.
    yomp_event refusal;     ///< The hero's last `refused` event; it has no name once that action starts.
    double refused_at;

    yomp_error notice; ///< What the last command came to.
    bool notice_is_fault;
    double noticed_at;

    yomp_timeline *timeline; ///< It owns the worlds, but in a meeting it is empty.
    yomp_replay *replay;     ///< NULL unless a recording is shown.
    double owed;             ///< Away from the present: the share of a tick that has passed since the last.
    int winding;             ///< -1 or 1 while a key for that is held.
    bool strip_is_borrowed;  ///< The timeline was opened by going back, and closes again with that.
    double wound_for;
    double cut_at;      ///< When the playhead last jumped.
    bool logbook_lacks; ///< What led up to it.
    yomp_apparition apparition;
    yomp_meeting meeting;
};

static inline bool yomp_playground_is_live(const yomp_playground *playground) {
    return playground->world == playground->live;
}

/// Whether the hero is the player's to command.
static inline bool yomp_playground_has_control(const yomp_playground *playground) {
    const yomp_meeting *meeting = &playground->meeting;
    return yomp_is_meeting(meeting) ? meeting->own && meeting->own == playground->hero
                                    : yomp_playground_is_live(playground);
}

/// Start from zero, and close it whether or not this succeeds.
bool yomp_playground_open(yomp_playground *playground, const yomp_view_def *def, yomp_error *error);
void yomp_playground_close(yomp_playground *playground);

/// Readies a world that came from a recording to be played in.
bool yomp_playground_take_over(yomp_playground *playground, yomp_error *error);
/// Shows a line for a few seconds, and writes it on standard error.
void yomp_playground_tell(yomp_playground *playground, bool is_fault, const char *format, ...) YOMP_PRINTF(3);

/// One frame: takes in saved files, runs the ticks that are due and moves the camera.
void yomp_playground_update(yomp_playground *playground, double seconds);

/// The part of a frame that only looks: the others, events, slots, traces and the camera.
void yomp_playground_observe(yomp_playground *playground, double seconds);

/// After a jump in time: drops the traces and the marks that were on the screen.
void yomp_playground_forget(yomp_playground *playground);

/// Takes the hero back to the start, and sets up fresh targets.
void yomp_playground_restart(yomp_playground *playground);
void yomp_playground_toggle_pause(yomp_playground *playground);
/// The world's time as it is drawn.
double yomp_playground_time(const yomp_playground *playground);
/// Pauses, and runs one tick.
void yomp_playground_step(yomp_playground *playground);
/// Goes to the next slower speed, and from the slowest back to full speed.
void yomp_playground_slow_down(yomp_playground *playground);
/// Writes the hero's place and state, each target's health and each other player's place on standard error.
void yomp_playground_report(yomp_playground *playground);

#endif
