// The ghosts as they are shown: their loop, their figures and paths, and the camera that goes with them. It
// knows no SDL and no OpenGL.
#ifndef YOMP_VIEW_APPARITION_H
#define YOMP_VIEW_APPARITION_H

#include "time/timeline.h"
#include "view/sketch.h"

typedef struct yomp_playground yomp_playground;

/// Where the ghosts are watched from.
typedef struct yomp_vantage {
    float weight;                                       ///< From 0 for the hero's camera to 1 for this.
    float yaw, best_yaw;                                ///< The first eases toward the second.
    float turned_left, turned_up, hero_yaw, hero_pitch; ///< By the mouse, which turns the hero's camera too.
    float rise;                                         ///< Degrees, to see over what is in the way.
    bool cuts;                                          ///< The next placing eases nothing.
    float reach;                                        ///< The share of its distance that walls leave.
    float aside, below; ///< Halves of the screen's height by which panels push the middle left and down.
    float half_width;   ///< Of the room that they leave, in the same; 0 until it is known.
    size_t chosen_for;  ///< Footfalls of the old ghost that `best_yaw` took into account.
    yomp_camera camera;
} yomp_vantage;

/// Zero shows nothing.
typedef struct yomp_apparition {
    bool wanted;        ///< Or else it is fading out.
    bool last_loop;     ///< The player has gone back to playing.
    bool watching;      ///< The camera goes with them.
    bool undecided;     ///< It will once they are known to differ.
    bool never_leads;   ///< The player has asked that a reload leave the camera alone.
    bool with_playhead; ///< They are shown at the timeline's tick, and do not loop.
    bool held;          ///< The player has stopped the loop.
    bool dragged;       ///< The slider that last changed them is still held.
    bool reported;      ///< On standard error.
    double ticks;       ///< From the first of the excerpt.
    double rested;      ///< Seconds for which they have stood at its end.
    float opacity;
    double changed_at; ///< On the playground's clock.
    uint64_t stirred;  ///< The hero's last tick with input, when they were last asked for.
    yomp_likeness likenesses[YOMP_GHOSTS];
    yomp_vantage vantage;
} yomp_apparition;

extern const yomp_vec3 yomp_ghost_colours[YOMP_GHOSTS];

void yomp_apparition_free(yomp_apparition *apparition);

/// Once a frame, after any reload: raises, simulates and moves the ghosts.
void yomp_apparition_update(yomp_playground *playground, double seconds);
/// After the hero's camera has moved: adds them to the sketch, and places their camera.
void yomp_apparition_observe(yomp_playground *playground, double seconds);

/// As their key does: shows and watches them, or hides them.
void yomp_apparition_toggle(yomp_playground *playground);
/// When the playhead has moved. If it is within their ticks, they go with it.
void yomp_apparition_follow_playhead(yomp_playground *playground);
/// Those of the ten seconds that hold the playhead, complete and watched at once.
bool yomp_apparition_of_recording(yomp_playground *playground, yomp_error *error);

/// NULL unless they are on the screen.
const yomp_ghosts *yomp_shown_ghosts(const yomp_playground *playground);
/// The one that the frame is drawn from.
const yomp_camera *yomp_drawn_camera(const yomp_playground *playground);

// ---- ghost_sketch.c

void yomp_sketch_ghosts(yomp_sketch *sketch, yomp_apparition *apparition, const yomp_ghosts *ghosts,
                        const yomp_world *shown);

/// The one that it has reached, or its last.
static inline const yomp_footfall *yomp_footfall_at(const yomp_ghost *ghost, double ticks) {
    return &ghost->footfalls.items[(size_t)clamp_double(ticks, 0, (double)(ghost->footfalls.count - 1))];
}

// ---- vantage.c

/// Frames both ghosts at that tick, and blends that with the hero's camera by `weight`.
void yomp_vantage_place(yomp_vantage *vantage, yomp_world *world, const yomp_ghosts *ghosts, double ticks,
                        const yomp_camera *hero_camera, float seconds);

#endif
