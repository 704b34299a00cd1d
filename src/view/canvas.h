// Text, lines and rounded boxes over the scene, in pixels from the top left.
#ifndef YOMP_VIEW_CANVAS_H
#define YOMP_VIEW_CANVAS_H

#include "base/memory.h"
#include "view/shader.h"
#include "view/window.h"

/// 0xRRGGBBAA.
typedef uint32_t yomp_colour;

static inline yomp_colour yomp_colour_of(yomp_vec3 shares) {
    return (yomp_colour)(0xff * shares.x) << 24 | (yomp_colour)(0xff * shares.y) << 16 |
           (yomp_colour)(0xff * shares.z) << 8 | 0xff;
}

static inline yomp_colour yomp_faded(yomp_colour colour, float share) {
    return (colour & ~0xffu) | (yomp_colour)((float)(colour & 0xff) * share);
}

typedef enum yomp_text_size { YOMP_TEXT_BODY, YOMP_TEXT_LARGE, YOMP_TEXT_SIZES } yomp_text_size;

typedef struct yomp_box {
    int x, y, width, height;
} yomp_box;

static inline bool yomp_box_holds(yomp_box box, int x, int y) {
    return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

/// `box`, less `across` at each side and `down` at the top and the bottom.
static inline yomp_box yomp_box_inset(yomp_box box, int across, int down) {
    return (yomp_box){box.x + across, box.y + down, box.width - 2 * across, box.height - 2 * down};
}

typedef struct yomp_canvas {
    int width, height;
    yomp_box clip; ///< What is added shows only within this. A frame starts with the whole screen.
    struct {
        int width, height;
        int sheet_top;        ///< Where this size starts in the texture.
    } cells[YOMP_TEXT_SIZES]; ///< The room that one character takes.

    int line_height; ///< That the texture was baked for.
    YOMP_ARRAY(struct yomp_canvas_quad) quads;
    GLuint program, array, buffer, texture;
} yomp_canvas;

/// Start from zero, and close it whether or not this succeeds.
bool yomp_canvas_open(yomp_canvas *canvas, yomp_error *error);
void yomp_canvas_close(yomp_canvas *canvas);

/// Starts a frame, with text of a size that suits the screen.
bool yomp_canvas_begin(yomp_canvas *canvas, yomp_screen screen, yomp_error *error);
bool yomp_canvas_begin_with(yomp_canvas *canvas, int width, int height, int line_height, yomp_error *error);
/// Draws all that was added, in order, over the bound framebuffer.
void yomp_canvas_end(yomp_canvas *canvas);

void yomp_canvas_box(yomp_canvas *canvas, yomp_box box, int corner_radius, yomp_colour colour);
void yomp_canvas_line(yomp_canvas *canvas, float x0, float y0, float x1, float y1, float width,
                      yomp_colour colour);
/// Adds a line of UTF-8, and returns the x at which it ends.
int yomp_canvas_text(yomp_canvas *canvas, int x, int y, yomp_text_size size, yomp_colour colour,
                     const char *text);
/// Adds body text, broken at spaces to fit `columns`.
void yomp_canvas_paragraph(yomp_canvas *canvas, int x, int y, int columns, yomp_colour colour,
                           const char *text);

/// The characters in UTF-8 text.
int yomp_count_columns(const char *text);
/// The lines that a paragraph would take.
int yomp_count_lines(const char *text, int columns);

#endif
