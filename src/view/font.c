#include "view/font.h"

#include "base/system.h"
#include "base/vector.h"

#include <stb_easy_font.h>
#include <stb_truetype.h>
#include <stdlib.h>
#include <string.h>

/// stb_truetype trusts what it reads, so only the system's own copy will do.
static const char *const FONT_PATHS[] = {
    "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf",        // Debian, Ubuntu
    "/usr/share/fonts/dejavu-sans-mono-fonts/DejaVuSansMono.ttf", // Fedora
    "/usr/share/fonts/TTF/DejaVuSansMono.ttf",                    // Arch
    "/usr/share/fonts/dejavu/DejaVuSansMono.ttf",                 // Alpine, Gentoo
    "/usr/share/fonts/truetype/DejaVuSansMono.ttf",               // openSUSE
};
enum { LARGEST_FONT_FILE = 4 << 20 };

/// As fractions of the line's height.
static const float EM_SIZE = 0.72f, BASELINE = 0.76f;
/// stb_easy_font draws with the pixels of a cell of about this size.
enum { PLAIN_WIDTH = 7, PLAIN_HEIGHT = 14, PLAIN_TOP = 3 };

static int stride_of(const yomp_font *font) {
    return font->width * YOMP_FONT_CELLS;
}

static uint8_t *pixel_of(const yomp_font *font, int character, int x, int y) {
    int column = character % YOMP_FONT_CELLS * font->width + x;
    int row = character / YOMP_FONT_CELLS * font->height + y;
    return font->coverage + (ptrdiff_t)row * stride_of(font) + column;
}

static bool make_sheet(yomp_font *font, int width, int height) {
    *font = (yomp_font){width, height,
                        calloc((size_t)width * (size_t)height, (size_t)YOMP_FONT_CELLS * YOMP_FONT_CELLS)};
    return font->coverage != NULL;
}

static bool bake_outlines(yomp_font *font, const stbtt_fontinfo *outlines, int line_height) {
    // Glyphs are fitted to a whole number of pixels across, so that each lands squarely on the screen's.
    int advance;
    stbtt_GetCodepointHMetrics(outlines, 'M', &advance, NULL);
    float wanted = stbtt_ScaleForMappingEmToPixels(outlines, EM_SIZE * (float)line_height);
    if (!make_sheet(font, (int)lroundf((float)advance * wanted), line_height))
        return false;
    float scale = (float)font->width / (float)advance;

    for (int character = '!'; character < YOMP_FONT_CELLS * YOMP_FONT_CELLS; character++) {
        int left, top;
        stbtt_GetCodepointBitmapBox(outlines, character, scale, scale, &left, &top, NULL, NULL);
        int x = (int)clamp_double(left, 0, font->width - 1);
        int y = (int)clamp_double(roundf(BASELINE * (float)line_height) + (float)top, 0, line_height - 1);
        stbtt_MakeCodepointBitmap(outlines, pixel_of(font, character, x, y), font->width - x, line_height - y,
                                  stride_of(font), scale, scale, character);
    }
    return true;
}

static void bake_plain_glyph(yomp_font *font, int character, int zoom) {
    struct {
        float x, y, z;
        uint8_t colour[4];
    } quads[32][4];
    char text[] = {(char)(character <= '~' ? character : '?'), '\0'};
    int margin = (PLAIN_WIDTH - stb_easy_font_width(text) + 1) / 2;
    int count = stb_easy_font_print((float)margin, PLAIN_TOP, text, NULL, quads, sizeof quads);
    for (int i = 0; i < count; i++) {
        int left = (int)quads[i][0].x * zoom, right = (int)quads[i][2].x * zoom;
        int top = (int)quads[i][0].y * zoom, bottom = (int)quads[i][2].y * zoom;
        for (int y = top; y < bottom && y < font->height; y++)
            for (int x = left; x < right && x < font->width; x++)
                *pixel_of(font, character, x, y) = UINT8_MAX;
    }
}

static bool bake_plain(yomp_font *font, int line_height) {
    int zoom = (int)max_float(roundf((float)line_height / PLAIN_HEIGHT), 1);
    if (!make_sheet(font, PLAIN_WIDTH * zoom, PLAIN_HEIGHT * zoom))
        return false;
    for (int character = '!'; character < YOMP_FONT_CELLS * YOMP_FONT_CELLS; character++)
        bake_plain_glyph(font, character, zoom);
    return true;
}

bool yomp_font_bake(yomp_font *font, int line_height) {
    for (int i = 0; i < YOMP_COUNT(FONT_PATHS); i++) {
        yomp_text file = {0};
        stbtt_fontinfo outlines;
        bool found = yomp_read_file(FONT_PATHS[i], LARGEST_FONT_FILE, &file, NULL) && file.size > 0 &&
                     stbtt_InitFont(&outlines, (const unsigned char *)file.bytes, 0);
        bool baked = found && bake_outlines(font, &outlines, line_height);
        yomp_text_free(&file);
        if (found)
            return baked;
    }
    return bake_plain(font, line_height);
}
