// What is written over the scene: the hero's state, the weapons, the keys, and what has gone wrong.
#ifndef YOMP_VIEW_HUD_H
#define YOMP_VIEW_HUD_H

#include "view/canvas.h"
#include "view/controls.h"

/// `controls` is NULL for a picture, which has no keys to explain.
/// Returns the y that is free above its notices.
int yomp_hud_draw(yomp_canvas *canvas, const yomp_playground *playground, const yomp_controls *controls);
/// Piles them up from there. They are drawn last, so that no panel hides one.
void yomp_hud_draw_faults(yomp_canvas *canvas, const yomp_playground *playground, int bottom);

#endif
