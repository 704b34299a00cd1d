// The animation graph as a diagram: each state filled to its weight, and the transitions between them.
#ifndef YOMP_VIEW_STATE_CHART_H
#define YOMP_VIEW_STATE_CHART_H

#include "anim/graph.h"
#include "view/ui.h"

void yomp_draw_state_chart(yomp_ui *ui, const yomp_kit *kit, const yomp_animation *animation);

#endif
