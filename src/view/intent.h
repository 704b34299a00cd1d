// Every call by which the player tells the hero what to do.
#ifndef YOMP_VIEW_INTENT_H
#define YOMP_VIEW_INTENT_H

#include "view/playground.h"

/// Before any tick: the movement, the view, and the buttons that are held.
void yomp_intend(yomp_playground *playground);
/// As each change comes, so that a tap within one frame still counts as a press.
void yomp_intend_button(yomp_playground *playground, const char *button, bool down);
bool yomp_intend_weapon(yomp_playground *playground, const char *weapon, yomp_error *error);

#endif
