// Chooses a few colours to stand for many.
#ifndef YOMP_VIEW_PALETTE_H
#define YOMP_VIEW_PALETTE_H

#include "base/memory.h"

#include <stdint.h>

enum { YOMP_PALETTE_SIZE = 255, YOMP_CHANNELS = 3 };

/// Zero is empty.
typedef struct yomp_palette {
    uint8_t colours[YOMP_PALETTE_SIZE][YOMP_CHANNELS];
    uint32_t *cells; ///< Of the colour cube: 1 more than the place of its bin, and once chosen, its colour.
    YOMP_ARRAY(struct yomp_colour_bin) bins;
} yomp_palette;

void yomp_palette_free(yomp_palette *palette);
/// These two return false when memory runs out.
bool yomp_palette_begin(yomp_palette *palette);
bool yomp_palette_add(yomp_palette *palette, const uint8_t *pixel);
void yomp_palette_choose(yomp_palette *palette);
/// For a pixel that was added.
int yomp_palette_index(const yomp_palette *palette, const uint8_t *pixel);

#endif
