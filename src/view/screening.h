// A recording, shown in the playground in place of a player.
#ifndef YOMP_VIEW_SCREENING_H
#define YOMP_VIEW_SCREENING_H

#include "view/playground.h"

/// Opens `def->recording` at `def->tick`, or else at the first tick that has a character. Start the
/// playground from zero, and close it whether or not this succeeds.
bool yomp_screening_open(yomp_playground *playground, const yomp_view_def *def, yomp_error *error);
/// One frame: takes the keys, and plays the ticks that are due. Sets `quit` once the viewer has had enough.
bool yomp_screening_update(yomp_playground *playground, double seconds, bool *quit, yomp_error *error);

#endif
