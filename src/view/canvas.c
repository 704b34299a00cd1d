#include "view/canvas.h"

#include "base/error.h"
#include "base/vector.h"
#include "view/font.h"

#include <stdlib.h>
#include <string.h>

/// Text grows with the window, which holds this many lines each way, down to the least that can be read.
static const float LINES_DOWN = 38, LINES_ACROSS = 64, SHORTEST_LINE = 15, TALLEST_LINE = 96;
static const int LINES_PER_SIZE[YOMP_TEXT_SIZES] = {1, 2};

/// A line runs between opposite corners of its quad, a margin in from them.
enum { BOX = -1, FALLING_LINE = -2, RISING_LINE = -3 };

typedef struct yomp_canvas_quad {
    float box[4];
    float clip[4];  ///< Left, top, right and bottom.
    float glyph[2]; ///< Its cell's corner in the texture, or a shape.
    float corner_radius;
    uint8_t colour[4];
} quad;

// clang-format off
static const yomp_shader_source SHADER = {
    .name = "canvas",
    .shared = "",
    .vertex = YOMP_GLSL(
        layout(location = 0) in vec4 quad_box;
        layout(location = 1) in vec3 quad_shape;
        layout(location = 2) in vec4 quad_colour;
        layout(location = 3) in vec4 quad_clip;
        uniform vec2 screen;
        out vec2 at;
        flat out vec2 size;
        flat out vec3 shape;
        flat out vec4 paint;

        void main() {
            size = quad_box.zw;
            shape = quad_shape;
            paint = quad_colour;
            at = size * vec2(gl_VertexID & 1, gl_VertexID >> 1);
            at = clamp(quad_box.xy + at, quad_clip.xy, quad_clip.zw) - quad_box.xy;
            gl_Position = vec4(((quad_box.xy + at) / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
        }
    ),
    .fragment = YOMP_GLSL(
        uniform sampler2D glyphs;
        in vec2 at;
        flat in vec2 size;
        flat in vec3 shape;
        flat in vec4 paint;
        out vec4 colour;

        void main() {
            float outside = length(max(abs(at - 0.5 * size) - 0.5 * size + shape.z, 0.0)) - shape.z;
            if (shape.x < -1.5) {
                vec2 run = size - 2.0 * (shape.z + 1.0);
                vec2 from_start = vec2(at.x, shape.x < -2.5 ? size.y - at.y : at.y) - (shape.z + 1.0);
                float along = clamp(dot(from_start, run) / max(dot(run, run), 1.0), 0.0, 1.0);
                outside = length(from_start - along * run) - shape.z;
            }
            float cover = shape.x < 0.0 ? clamp(0.5 - outside + float(shape.z == 0.0), 0.0, 1.0)
                                        : sqrt(texelFetch(glyphs, ivec2(shape.xy + at), 0).r);
            colour = vec4(paint.rgb, paint.a * cover);
        }
    ),
};
// clang-format on

bool yomp_canvas_open(yomp_canvas *canvas, yomp_error *error) {
    glGenTextures(1, &canvas->texture);
    glGenVertexArrays(1, &canvas->array);
    glGenBuffers(1, &canvas->buffer);
    glBindVertexArray(canvas->array);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffer);
    yomp_shader_attribute(0, 4, GL_FLOAT, sizeof(quad), offsetof(quad, box));
    yomp_shader_attribute(1, 3, GL_FLOAT, sizeof(quad), offsetof(quad, glyph));
    yomp_shader_attribute(2, 4, GL_UNSIGNED_BYTE, sizeof(quad), offsetof(quad, colour));
    yomp_shader_attribute(3, 4, GL_FLOAT, sizeof(quad), offsetof(quad, clip));
    for (GLuint location = 0; location < 4; location++)
        glVertexAttribDivisor(location, 1);
    canvas->program = yomp_shader_build(&SHADER, "", error);
    return canvas->program != 0;
}

void yomp_canvas_close(yomp_canvas *canvas) {
    glDeleteProgram(canvas->program);
    glDeleteBuffers(1, &canvas->buffer);
    glDeleteVertexArrays(1, &canvas->array);
    glDeleteTextures(1, &canvas->texture);
    free(canvas->quads.items);
    *canvas = (yomp_canvas){0};
}

/// Stacks the sheets in one texture. The largest comes last, and is the widest.
static void upload_fonts(yomp_canvas *canvas, const yomp_font fonts[YOMP_TEXT_SIZES]) {
    int bottom = 0;
    for (int size = 0; size < YOMP_TEXT_SIZES; size++) {
        canvas->cells[size].width = fonts[size].width;
        canvas->cells[size].height = fonts[size].height;
        canvas->cells[size].sheet_top = bottom;
        bottom += fonts[size].height * YOMP_FONT_CELLS;
    }
    glBindTexture(GL_TEXTURE_2D, canvas->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, fonts[YOMP_TEXT_SIZES - 1].width * YOMP_FONT_CELLS, bottom, 0,
                 GL_RED, GL_UNSIGNED_BYTE, NULL);
    for (int size = 0; size < YOMP_TEXT_SIZES; size++)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, canvas->cells[size].sheet_top,
                        fonts[size].width * YOMP_FONT_CELLS, fonts[size].height * YOMP_FONT_CELLS, GL_RED,
                        GL_UNSIGNED_BYTE, fonts[size].coverage);
}

static bool bake_fonts(yomp_canvas *canvas, int line_height) {
    yomp_font fonts[YOMP_TEXT_SIZES] = {0};
    bool baked = true;
    for (int size = 0; baked && size < YOMP_TEXT_SIZES; size++)
        baked = yomp_font_bake(&fonts[size], line_height * LINES_PER_SIZE[size]);
    if (baked) {
        upload_fonts(canvas, fonts);
        canvas->line_height = line_height;
    }
    for (int size = 0; size < YOMP_TEXT_SIZES; size++)
        free(fonts[size].coverage);
    return baked;
}

bool yomp_canvas_begin_with(yomp_canvas *canvas, int width, int height, int line_height, yomp_error *error) {
    canvas->width = width;
    canvas->height = height;
    canvas->clip = (yomp_box){0, 0, width, height};
    canvas->quads.count = 0;
    return line_height == canvas->line_height || bake_fonts(canvas, line_height) || yomp_out_of_memory(error);
}

bool yomp_canvas_begin(yomp_canvas *canvas, yomp_screen screen, yomp_error *error) {
    float fitting = min_float((float)screen.height / LINES_DOWN, (float)screen.width / LINES_ACROSS);
    float shortest = SHORTEST_LINE * max_float(screen.density, 1);
    int line_height = (int)lroundf(clamp_float(fitting, shortest, TALLEST_LINE));
    return yomp_canvas_begin_with(canvas, screen.width, screen.height, line_height, error);
}

void yomp_canvas_end(yomp_canvas *canvas) {
    glUseProgram(canvas->program);
    glUniform2f(glGetUniformLocation(canvas->program, "screen"), (float)canvas->width, (float)canvas->height);
    glBindTexture(GL_TEXTURE_2D, canvas->texture);
    glBindVertexArray(canvas->array);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(canvas->quads.count * sizeof(quad)), canvas->quads.items,
                 GL_STREAM_DRAW);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)canvas->quads.count);
    glDisable(GL_BLEND);
}

static void add_shape(yomp_canvas *canvas, quad added, yomp_colour colour) {
    yomp_box clip = canvas->clip;
    const float sides[4] = {(float)clip.x, (float)clip.y, (float)(clip.x + clip.width),
                            (float)(clip.y + clip.height)};
    if (added.box[1] >= sides[3] || added.box[1] + added.box[3] <= sides[1])
        return;
    for (int i = 0; i < 4; i++) {
        added.clip[i] = sides[i];
        added.colour[i] = (uint8_t)(colour >> (24 - 8 * i));
    }
    (void)YOMP_PUSH(canvas->quads, added); // Short of memory, the frame goes without it.
}

static void add_quad(yomp_canvas *canvas, yomp_box box, int glyph_x, int glyph_y, int corner_radius,
                     yomp_colour colour) {
    quad added = {.box = {(float)box.x, (float)box.y, (float)box.width, (float)box.height},
                  .glyph = {(float)glyph_x, (float)glyph_y},
                  .corner_radius = (float)corner_radius};
    add_shape(canvas, added, colour);
}

void yomp_canvas_box(yomp_canvas *canvas, yomp_box box, int corner_radius, yomp_colour colour) {
    add_quad(canvas, box, BOX, 0, corner_radius, colour);
}

void yomp_canvas_line(yomp_canvas *canvas, float x0, float y0, float x1, float y1, float width,
                      yomp_colour colour) {
    float margin = width / 2 + 1;
    quad added = {.box = {min_float(x0, x1) - margin, min_float(y0, y1) - margin, fabsf(x1 - x0) + 2 * margin,
                          fabsf(y1 - y0) + 2 * margin},
                  .glyph = {(x1 < x0) == (y1 < y0) ? FALLING_LINE : RISING_LINE},
                  .corner_radius = width / 2};
    add_shape(canvas, added, colour);
}

/// Steps over one character of UTF-8. What lies beyond Latin-1 reads as '?'.
static int next_character(const char **text) {
    const uint8_t *bytes = (const uint8_t *)*text;
    int length = 1;
    while ((bytes[length] & 0xc0) == 0x80)
        length++;
    *text += length;
    if (length == 2 && (bytes[0] == 0xc2 || bytes[0] == 0xc3))
        return (bytes[0] & 0x03) << 6 | (bytes[1] & 0x3f);
    return bytes[0] < 0x80 ? bytes[0] : '?';
}

static int add_span(yomp_canvas *canvas, int x, int y, yomp_text_size size, yomp_colour colour,
                    const char *text, const char *end) {
    int width = canvas->cells[size].width, height = canvas->cells[size].height;
    for (; text < end; x += width) {
        int character = next_character(&text);
        if (character > ' ')
            add_quad(canvas, (yomp_box){x, y, width, height}, character % YOMP_FONT_CELLS * width,
                     canvas->cells[size].sheet_top + character / YOMP_FONT_CELLS * height, 0, colour);
    }
    return x;
}

int yomp_canvas_text(yomp_canvas *canvas, int x, int y, yomp_text_size size, yomp_colour colour,
                     const char *text) {
    return add_span(canvas, x, y, size, colour, text, text + strlen(text));
}

/// Where the line after this one starts: after a newline, after the last space that fits, or within a word.
static const char *next_line(const char *text, int columns) {
    const char *after_space = NULL;
    for (int column = 0; *text; column++) {
        if (*text == '\n')
            return text + 1;
        if (*text == ' ')
            after_space = text + 1;
        if (column >= columns && column > 0)
            return after_space ? after_space : text;
        next_character(&text);
    }
    return text;
}

void yomp_canvas_paragraph(yomp_canvas *canvas, int x, int y, int columns, yomp_colour colour,
                           const char *text) {
    for (; *text; y += canvas->cells[YOMP_TEXT_BODY].height) {
        const char *end = next_line(text, columns);
        add_span(canvas, x, y, YOMP_TEXT_BODY, colour, text, end);
        text = end;
    }
}

int yomp_count_columns(const char *text) {
    int count = 0;
    for (; *text; count++)
        next_character(&text);
    return count;
}

int yomp_count_lines(const char *text, int columns) {
    int count = 0;
    for (; *text; count++)
        text = next_line(text, columns);
    return count;
}
