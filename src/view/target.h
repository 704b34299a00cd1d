// The image that a frame is drawn into, on its way to the window or to a file.
#ifndef YOMP_VIEW_TARGET_H
#define YOMP_VIEW_TARGET_H

#include "yomp.h"

#include <epoxy/gl.h>

typedef struct yomp_target_layer {
    GLuint framebuffer, colour, depth;
} yomp_target_layer;

/// Start it as `{.samples = ...}`, then resize it.
typedef struct yomp_target {
    int samples; ///< For each pixel; 0 for no anti-aliasing.
    int width, height;
    yomp_target_layer drawn, resolved; ///< With no anti-aliasing there is only `drawn`.
} yomp_target;

/// Costs nothing if the size is the same.
bool yomp_target_resize(yomp_target *target, int width, int height, yomp_error *error);
void yomp_target_free(yomp_target *target);

void yomp_target_bind(const yomp_target *target);
void yomp_target_copy_to_window(const yomp_target *target);
/// Copies it onto a page that has no anti-aliasing, with its top left at this pixel of the page.
void yomp_target_paste(const yomp_target *target, const yomp_target *page, int x, int y);
/// Fills another, of any size. Neither may have anti-aliasing.
void yomp_target_stretch(const yomp_target *target, const yomp_target *over);
/// Red, green and blue, in rows from the top, for the caller to free. NULL when memory runs out.
uint8_t *yomp_target_read(const yomp_target *target);
bool yomp_target_write_png(const yomp_target *target, const char *path, yomp_error *error);

#endif
