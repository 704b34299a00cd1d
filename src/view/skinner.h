// Draws a cast, skinning it on the graphics card, and keeps the puppets in use.
#ifndef YOMP_VIEW_SKINNER_H
#define YOMP_VIEW_SKINNER_H

#include "view/cast.h"
#include "view/gpu_puppet.h"

typedef struct yomp_kept_puppet {
    yomp_gpu_puppet gpu;
    uint64_t last_frame; ///< That it was drawn in.
} yomp_kept_puppet;

typedef struct yomp_skinner {
    YOMP_ARRAY(yomp_kept_puppet) kept;
    uint64_t frame;
    GLuint bone_buffer, bone_texture, instance_buffer, sampler;
} yomp_skinner;

/// Start from zero.
void yomp_skinner_open(yomp_skinner *skinner);
void yomp_skinner_close(yomp_skinner *skinner);

/// Once a frame: uploads the cast's bones and instances, and any puppet that is new. False when memory runs
/// out.
bool yomp_skinner_prepare(yomp_skinner *skinner, const yomp_cast *cast);
/// Draws one pass of that cast with the program in use.
void yomp_skinner_draw(const yomp_skinner *skinner, const yomp_cast *cast, yomp_cast_pass pass,
                       GLuint program);

#endif
