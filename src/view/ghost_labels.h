// Words over the ghosts in the scene: which is which, how far apart they are, and how high each jump went.
#ifndef YOMP_VIEW_GHOST_LABELS_H
#define YOMP_VIEW_GHOST_LABELS_H

#include "view/canvas.h"
#include "view/playground.h"
#include "view/scene.h"

/// For text on a dark panel.
#define YOMP_OLD_INK 0x74bcffffu
#define YOMP_NEW_INK 0xff7db8ffu

void yomp_ghost_labels_draw(yomp_canvas *canvas, const yomp_playground *playground, const yomp_sight *sight);

#endif
