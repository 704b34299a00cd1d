#include "net/wire.h"

#include <string.h>

/// A delta has a byte for each block, which says which of its groups differ, and one for each such group.
enum { GROUP = 8, BLOCK = 64, LONGEST_WORD = 5, MORE = 0x80 };

uint32_t yomp_history_length(double hz) {
    uint32_t length = YOMP_RECEIPTS;
    while (length < 2 * hz)
        length *= 2;
    return length;
}

bool yomp_check_ranges(const yomp_ranged *parts, int count, yomp_error *error) {
    for (const yomp_ranged *part = parts; part < parts + count; part++)
        if (!(part->value >= part->low && part->value <= part->high))
            return yomp_fail(error, "%s is %g, outside its range of %g to %g", part->name, part->value,
                             part->low, part->high);
    return true;
}

void yomp_put_signed(yomp_text *out, int64_t number) {
    yomp_put_count(out, (uint64_t)number << 1 ^ (number < 0 ? UINT64_MAX : 0));
}

int64_t yomp_take_signed(yomp_bytes *in) {
    uint64_t folded = yomp_take_count(in);
    return (int64_t)(folded >> 1 ^ (folded & 1 ? UINT64_MAX : 0));
}

void yomp_put_rough_point(yomp_text *out, yomp_point point) {
    const double parts[] = {point.x, point.y, point.z};
    for (int i = 0; i < YOMP_COUNT(parts); i++)
        yomp_put_signed(
            out, (int64_t)yomp_floor(clamp_double(parts[i], -YOMP_MAX_COORDINATE, YOMP_MAX_COORDINATE) *
                                         YOMP_STEPS_A_METRE +
                                     0.5));
}

yomp_point yomp_take_rough_point(yomp_bytes *in) {
    yomp_point point;
    point.x = (double)yomp_take_signed(in) / YOMP_STEPS_A_METRE;
    point.y = (double)yomp_take_signed(in) / YOMP_STEPS_A_METRE;
    point.z = (double)yomp_take_signed(in) / YOMP_STEPS_A_METRE;
    in->failed |= !point_in_range(point);
    return point;
}

bool yomp_resize(yomp_text *text, size_t size) {
    if (!yomp_reserve(&text->bytes, &text->capacity, size + 1, 1))
        return false;
    if (size > text->size)
        memset(text->bytes + text->size, 0, size - text->size);
    text->bytes[size] = '\0';
    text->size = size;
    return true;
}

typedef uint32_t group __attribute__((vector_size(GROUP * sizeof(uint32_t))));

/// A record is taken to go on with zeros.
static inline void load_group(group *loaded, const void *record, size_t size, size_t first) {
    size_t offset = first * sizeof(uint32_t);
    if (offset + sizeof *loaded <= size) {
        memcpy(loaded, (const char *)record + offset, sizeof *loaded);
        return;
    }
    *loaded = (group){0};
    if (offset < size)
        memcpy(loaded, (const char *)record + offset, size - offset);
}

/// A small difference either way is short, and so is one between two floats that are near.
static inline unsigned char *put_group(unsigned char *next, const group *now, const group *base) {
    group difference = *now - *base, folded = difference << 1 ^ -(difference >> 31);
    group bits = (group)(folded != 0) & (group){1, 2, 4, 8, 16, 32, 64, 128};
    unsigned mask = bits[0] | bits[1] | bits[2] | bits[3] | bits[4] | bits[5] | bits[6] | bits[7];
    *next++ = (unsigned char)mask;
    for (; mask; mask &= mask - 1) {
        uint32_t word = folded[__builtin_ctz(mask)];
        for (; word >= MORE; word >>= 7)
            *next++ = (unsigned char)(word | MORE);
        *next++ = (unsigned char)word;
    }
    return next;
}

void yomp_put_delta(yomp_text *out, const void *now, size_t size, const void *base, size_t base_size) {
    size_t words = size / sizeof(uint32_t);
    base_size = base_size < size ? base_size : size;
    out->failed |=
        !yomp_reserve(&out->bytes, &out->capacity, out->size + (LONGEST_WORD + 1) * words + GROUP, 1);
    if (out->failed)
        return;
    unsigned char *next = (unsigned char *)out->bytes + out->size;
    for (size_t block = 0; block < words; block += BLOCK) {
        unsigned char *groups = next++;
        *groups = 0;
        for (size_t first = block; first < block + BLOCK && first < words; first += GROUP) {
            group new, old;
            load_group(&new, now, size, first);
            load_group(&old, base, base_size, first);
            if (memcmp(&new, &old, sizeof new) == 0)
                continue;
            *groups |= 1u << (first - block) / GROUP;
            next = put_group(next, &new, &old);
        }
    }
    *next = '\0';
    out->size = (size_t)((char *)next - out->bytes);
}

static unsigned take_mask(yomp_bytes *in) {
    unsigned char mask;
    yomp_take_into(in, &mask, sizeof mask);
    return mask;
}

void yomp_take_delta(yomp_bytes *in, void *record, size_t size) {
    size_t words = size / sizeof(uint32_t);
    for (size_t block = 0; block < words; block += BLOCK)
        for (unsigned groups = take_mask(in); groups; groups &= groups - 1)
            for (unsigned mask = take_mask(in); mask; mask &= mask - 1) {
                size_t index = block + (size_t)__builtin_ctz(groups) * GROUP + (size_t)__builtin_ctz(mask);
                uint32_t word, difference = (uint32_t)yomp_take_signed(in);
                in->failed |= index >= words;
                if (in->failed)
                    return;
                memcpy(&word, (char *)record + index * sizeof word, sizeof word);
                word += difference;
                memcpy((char *)record + index * sizeof word, &word, sizeof word);
            }
}

void yomp_note_receipt(yomp_receipts *receipts, uint64_t number) {
    if (number > receipts->newest) {
        receipts->bits =
            number - receipts->newest < YOMP_RECEIPTS ? receipts->bits << (number - receipts->newest) : 0;
        receipts->newest = number;
    }
    if (receipts->newest - number < YOMP_RECEIPTS)
        receipts->bits |= 1ull << (receipts->newest - number);
}
