// A fixed-width font, baked into a sheet of equal cells.
#ifndef YOMP_VIEW_FONT_H
#define YOMP_VIEW_FONT_H

#include "yomp.h"

/// The sheet holds Latin-1 in reading order, this many cells each way.
#define YOMP_FONT_CELLS 16

typedef struct yomp_font {
    int width, height; ///< Of a cell, in pixels: the step to the next character, and to the next line.
    uint8_t *coverage; ///< The sheet, a byte a pixel. The caller frees it.
} yomp_font;

/// DejaVu Sans Mono, or a plain built-in font where that is not installed. False when memory runs out.
bool yomp_font_bake(yomp_font *font, int line_height);

#endif
