// Encodes an animation that loops, as GIF89a. It knows no OpenGL.
#ifndef YOMP_VIEW_GIF_H
#define YOMP_VIEW_GIF_H

#include "base/text.h"
#include "view/palette.h"

/// Start it as `{.width = ..., .height = ...}`. Memory that runs out shows as `bytes.failed`.
typedef struct yomp_gif {
    int width, height;
    yomp_text bytes;
    uint8_t *shown; ///< What a viewer has on the screen after the last frame.
    uint8_t *indices;
    yomp_palette palette;
} yomp_gif;

/// `pixels` are red, green and blue, in rows from the top.
void yomp_gif_add_frame(yomp_gif *gif, const uint8_t *pixels, int hundredths);
void yomp_gif_finish(yomp_gif *gif);
void yomp_gif_free(yomp_gif *gif);

#endif
