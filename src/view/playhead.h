// The playground's place in time: the present, the last minute, or a recording. It knows no SDL.
#ifndef YOMP_VIEW_PLAYHEAD_H
#define YOMP_VIEW_PLAYHEAD_H

#include "view/playground.h"

/// Takes over `playground->world`, which has its hero.
bool yomp_playhead_open(yomp_playground *playground, yomp_error *error);
/// Makes the world too. `def` names the recording.
bool yomp_playhead_open_recording(yomp_playground *playground, const yomp_view_def *def, yomp_error *error);
void yomp_playhead_close(yomp_playground *playground);

/// The part of a frame that moves time. False at the present, where that is left to the world's clock.
bool yomp_playhead_update(yomp_playground *playground, double seconds);

/// Pauses at the nearest tick that there is.
void yomp_playhead_seek(yomp_playground *playground, double tick);
/// Away from the present: pauses, and shows the next tick.
void yomp_playhead_step(yomp_playground *playground);
void yomp_playhead_step_back(yomp_playground *playground);
void yomp_playhead_to_start(yomp_playground *playground);
void yomp_playhead_to_end(yomp_playground *playground);
/// Plays on from the tick that is shown, under today's rules.
void yomp_playhead_resume(yomp_playground *playground);
/// Writes a new file under `recordings/` in the user's folder.
void yomp_playhead_save(yomp_playground *playground);
/// In a recording: follows the character that many places on.
void yomp_playhead_follow_another(yomp_playground *playground, int places);

#endif
