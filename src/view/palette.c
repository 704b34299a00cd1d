// The group of colours that strays most from its mean is cut there, until there are enough groups.
#include "view/palette.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BITS = 6, CELLS = 1 << YOMP_CHANNELS * BITS };

typedef struct yomp_colour_bin {
    uint32_t cell;
    double pixels, sums[YOMP_CHANNELS];
} bin;

typedef struct group {
    size_t first, end;
    double mean[YOMP_CHANNELS];
    double error; ///< Squared, in the channel that has most.
    int channel;
} group;

static uint32_t cell_of(const uint8_t *pixel) {
    uint32_t cell = 0;
    for (int channel = 0; channel < YOMP_CHANNELS; channel++)
        cell = cell << BITS | pixel[channel] >> (8 - BITS);
    return cell;
}

void yomp_palette_free(yomp_palette *palette) {
    free(palette->cells);
    free(palette->bins.items);
    *palette = (yomp_palette){0};
}

bool yomp_palette_begin(yomp_palette *palette) {
    for (size_t i = 0; i < palette->bins.count; i++)
        palette->cells[palette->bins.items[i].cell] = 0;
    palette->bins.count = 0;
    if (!palette->cells)
        palette->cells = calloc(CELLS, sizeof *palette->cells);
    return palette->cells != NULL;
}

bool yomp_palette_add(yomp_palette *palette, const uint8_t *pixel) {
    uint32_t cell = cell_of(pixel);
    if (!palette->cells[cell]) {
        if (!YOMP_PUSH(palette->bins, (bin){.cell = cell}))
            return false;
        palette->cells[cell] = (uint32_t)palette->bins.count;
    }
    bin *found = &palette->bins.items[palette->cells[cell] - 1];
    found->pixels++;
    for (int channel = 0; channel < YOMP_CHANNELS; channel++)
        found->sums[channel] += pixel[channel];
    return true;
}

static group measure(const bin *bins, size_t first, size_t end) {
    group measured = {.first = first, .end = end};
    for (int channel = 0; channel < YOMP_CHANNELS; channel++) {
        double pixels = 0, sum = 0, error = 0;
        for (size_t i = first; i < end; i++) {
            pixels += bins[i].pixels;
            sum += bins[i].sums[channel];
        }
        measured.mean[channel] = sum / pixels;
        for (size_t i = first; i < end; i++) {
            double off = bins[i].sums[channel] / bins[i].pixels - measured.mean[channel];
            error += bins[i].pixels * off * off;
        }
        if (error > measured.error) {
            measured.error = error;
            measured.channel = channel;
        }
    }
    return measured;
}

/// Moves the bins that are below the mean to the front, and returns where the rest start.
static size_t part(bin *bins, const group *whole) {
    size_t middle = whole->first;
    for (size_t i = whole->first; i < whole->end; i++)
        if (bins[i].sums[whole->channel] / bins[i].pixels < whole->mean[whole->channel]) {
            bin lower = bins[i];
            bins[i] = bins[middle];
            bins[middle++] = lower;
        }
    return middle;
}

void yomp_palette_choose(yomp_palette *palette) {
    bin *bins = palette->bins.items;
    group groups[YOMP_PALETTE_SIZE];
    int count = 0;
    if (palette->bins.count > 0)
        groups[count++] = measure(bins, 0, palette->bins.count);
    while (count > 0 && count < YOMP_PALETTE_SIZE) {
        group *worst = groups;
        for (int i = 1; i < count; i++)
            worst = groups[i].error > worst->error ? &groups[i] : worst;
        if (worst->error == 0)
            break;
        size_t middle = part(bins, worst);
        if (middle == worst->first || middle == worst->end) {
            worst->error = 0; // It was only rounding.
            continue;
        }
        groups[count++] = measure(bins, middle, worst->end);
        *worst = measure(bins, worst->first, middle);
    }
    memset(palette->colours, 0, sizeof palette->colours);
    for (int i = 0; i < count; i++) {
        for (int channel = 0; channel < YOMP_CHANNELS; channel++)
            palette->colours[i][channel] = (uint8_t)lround(groups[i].mean[channel]);
        for (size_t place = groups[i].first; place < groups[i].end; place++)
            palette->cells[bins[place].cell] = (uint32_t)i;
    }
}

int yomp_palette_index(const yomp_palette *palette, const uint8_t *pixel) {
    return (int)palette->cells[cell_of(pixel)];
}
