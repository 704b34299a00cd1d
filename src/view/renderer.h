// Draws the playground: the scene, and over it the HUD and the panels.
#ifndef YOMP_VIEW_RENDERER_H
#define YOMP_VIEW_RENDERER_H

#include "view/canvas.h"
#include "view/playground.h"
#include "view/scene.h"

typedef struct yomp_renderer {
    yomp_target target;  ///< The finished frame.
    yomp_target reduced; ///< The scene, where the screen has more pixels than `most_pixels`.
    int most_pixels;
    bool bare; ///< With no HUD.
    yomp_scene_view scene;
    yomp_canvas canvas;
    const yomp_world *world; ///< That it last drew.
    yomp_shift shift;
    double shifted_at; ///< On the playground's clock.
} yomp_renderer;

/// Start from zero, and close it whether or not this succeeds.
bool yomp_renderer_open(yomp_renderer *renderer, yomp_quality quality, yomp_error *error);
void yomp_renderer_close(yomp_renderer *renderer);

yomp_sight yomp_sight_of(const yomp_playground *playground);
/// Fills `target`.
bool yomp_renderer_draw(yomp_renderer *renderer, yomp_screen screen, yomp_playground *playground,
                        yomp_error *error);

#endif
