// Each frame holds only the pixels that are visibly wrong so far, in a palette of their own. What stands
// still therefore costs nothing, and gains colours over its first few frames.
#include "view/gif.h"

#include <stdlib.h>
#include <string.h>

enum { TRANSPARENT = YOMP_PALETTE_SIZE, INDEX_BITS = 8, LONGEST_BLOCK = 255 };
enum { CLEAR = 1 << INDEX_BITS, END, FIRST_CODE, MOST_CODES = 4096 };
/// Levels in any one channel. A pixel is painted again only if it gets nearer by more than this.
enum { UNNOTICED = 3 };

static void put_byte(yomp_text *out, int byte) {
    yomp_text_add(out, &(uint8_t){(uint8_t)byte}, 1);
}

static void put_short(yomp_text *out, int value) {
    put_byte(out, value);
    put_byte(out, value >> 8);
}

// ---- LZW

typedef struct packer {
    yomp_text *out;
    uint8_t block[LONGEST_BLOCK];
    int filled;
    uint32_t bits;
    int bit_count;
} packer;

static void flush_block(packer *codes) {
    put_byte(codes->out, codes->filled);
    yomp_text_add(codes->out, codes->block, (size_t)codes->filled);
    codes->filled = 0;
}

static void put_bits(packer *codes, int bits, int count) {
    codes->bits |= (uint32_t)bits << codes->bit_count;
    for (codes->bit_count += count; codes->bit_count >= 8; codes->bit_count -= 8, codes->bits >>= 8) {
        if (codes->filled == LONGEST_BLOCK)
            flush_block(codes);
        codes->block[codes->filled++] = (uint8_t)codes->bits;
    }
}

/// A code is as wide as the largest that has been made.
static void put_code(packer *codes, int code, int next) {
    int width = INDEX_BITS + 1;
    while (1 << width < next)
        width++;
    put_bits(codes, code, width);
}

static void put_indices(yomp_text *out, const uint8_t *indices, size_t count) {
    // The strings so far, as a tree: each code has a list of those that are one index longer.
    struct {
        uint16_t child, sibling;
        uint8_t index;
    } tree[MOST_CODES] = {0};
    packer codes = {.out = out};
    int next = FIRST_CODE, code = indices[0];
    put_byte(out, INDEX_BITS);
    put_code(&codes, CLEAR, next);
    for (size_t i = 1; i < count; i++) {
        int longer = tree[code].child;
        while (longer && tree[longer].index != indices[i])
            longer = tree[longer].sibling;
        if (longer) {
            code = longer;
            continue;
        }
        put_code(&codes, code, next);
        tree[next].index = indices[i];
        tree[next].sibling = tree[code].child;
        tree[code].child = (uint16_t)next++;
        code = indices[i];
        if (next == MOST_CODES) {
            put_code(&codes, CLEAR, next);
            memset(tree, 0, sizeof tree);
            next = FIRST_CODE;
        }
    }
    put_code(&codes, code, next);
    put_code(&codes, END, next + 1);
    put_bits(&codes, 0, 7);
    flush_block(&codes);
    put_byte(out, 0);
}

// ---- Frames

static int distance(const uint8_t *a, const uint8_t *b) {
    int most = 0;
    for (int channel = 0; channel < YOMP_CHANNELS; channel++)
        most = abs(a[channel] - b[channel]) > most ? abs(a[channel] - b[channel]) : most;
    return most;
}

static bool choose_indices(yomp_gif *gif, const uint8_t *pixels, size_t count, bool first) {
    yomp_palette *palette = &gif->palette;
    if (!yomp_palette_begin(palette))
        return false;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *pixel = pixels + YOMP_CHANNELS * i;
        gif->indices[i] =
            first || distance(pixel, gif->shown + YOMP_CHANNELS * i) > UNNOTICED ? 0 : TRANSPARENT;
        if (gif->indices[i] != TRANSPARENT && !yomp_palette_add(palette, pixel))
            return false;
    }
    yomp_palette_choose(palette);
    for (size_t i = 0; i < count; i++) {
        if (gif->indices[i] == TRANSPARENT)
            continue;
        const uint8_t *pixel = pixels + YOMP_CHANNELS * i;
        uint8_t *shown = gif->shown + YOMP_CHANNELS * i;
        int index = yomp_palette_index(palette, pixel);
        bool gains = first || distance(pixel, shown) - distance(pixel, palette->colours[index]) > UNNOTICED;
        gif->indices[i] = gains ? (uint8_t)index : TRANSPARENT;
        if (gains)
            memcpy(shown, palette->colours[index], YOMP_CHANNELS);
    }
    return true;
}

static void put_header(yomp_gif *gif) {
    static const char FOR_EVER[] = "\x21\xff\x0bNETSCAPE2.0\x03\x01\0\0", NO_GLOBAL_PALETTE[] = {0x70, 0, 0};
    yomp_text_print(&gif->bytes, "GIF89a");
    put_short(&gif->bytes, gif->width);
    put_short(&gif->bytes, gif->height);
    yomp_text_add(&gif->bytes, NO_GLOBAL_PALETTE, sizeof NO_GLOBAL_PALETTE);
    yomp_text_add(&gif->bytes, FOR_EVER, sizeof FOR_EVER);
}

void yomp_gif_add_frame(yomp_gif *gif, const uint8_t *pixels, int hundredths) {
    static const char KEEP_WITH_TRANSPARENCY[] = "\x21\xf9\x04\x05", AT_THE_CORNER[] = {0x2c, 0, 0, 0, 0};
    enum { OWN_PALETTE_OF_256 = 0x87 };
    yomp_text *out = &gif->bytes;
    size_t count = (size_t)gif->width * (size_t)gif->height;
    bool first = out->size == 0 && !out->failed;
    if (first) {
        put_header(gif);
        gif->shown = malloc(count * YOMP_CHANNELS);
        gif->indices = malloc(count);
    }
    if (out->failed || !gif->shown || !gif->indices || !choose_indices(gif, pixels, count, first)) {
        out->failed = true;
        return;
    }
    yomp_text_add(out, KEEP_WITH_TRANSPARENCY, strlen(KEEP_WITH_TRANSPARENCY));
    put_short(out, hundredths);
    put_short(out, TRANSPARENT);
    yomp_text_add(out, AT_THE_CORNER, sizeof AT_THE_CORNER);
    put_short(out, gif->width);
    put_short(out, gif->height);
    put_byte(out, OWN_PALETTE_OF_256);
    yomp_text_add(out, gif->palette.colours, sizeof gif->palette.colours);
    yomp_text_add(out, (uint8_t[YOMP_CHANNELS]){0}, YOMP_CHANNELS);
    put_indices(out, gif->indices, count);
}

void yomp_gif_finish(yomp_gif *gif) {
    put_byte(&gif->bytes, ';');
}

void yomp_gif_free(yomp_gif *gif) {
    yomp_text_free(&gif->bytes);
    yomp_palette_free(&gif->palette);
    free(gif->shown);
    free(gif->indices);
    *gif = (yomp_gif){0};
}
