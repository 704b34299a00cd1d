// Takes from one file, played on the nodes of another.
#ifndef YOMP_POSE_CLIP_FILES_H
#define YOMP_POSE_CLIP_FILES_H

#include "pose/puppet.h"

/// Adds the file's takes, matching its nodes by name, and takes over its memory. Each node that it moves and
/// the puppet lacks is a warning. Both have at most YOMP_MAX_JOINTS nodes. False when memory runs out.
bool yomp_absorb_takes(yomp_puppet *puppet, yomp_puppet *file);

#endif
