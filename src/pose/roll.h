// How a character that is drawn as a ball has turned.
#ifndef YOMP_POSE_ROLL_H
#define YOMP_POSE_ROLL_H

#include "base/rotation.h"
#include "move/move.h"

/// `roll` after one tick's `travel` over the ground. Both are along the body's axes, so that the turn of
/// those round a planet adds just what the ball's centre goes further than its foot.
yomp_quat yomp_roll_on(yomp_quat roll, const yomp_body *body, const yomp_look_tuning *look, yomp_vec3 travel);

#endif
