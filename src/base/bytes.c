#include "base/bytes.h"

#include <string.h>

enum { MORE = 0x80, SHORTEST_COPY = 4, TABLE_BITS = 12 };
/// Bounds how far a few bytes can swell.
enum { LONGEST_COPY = 255 };

void yomp_put_count(yomp_text *out, uint64_t count) {
    unsigned char bytes[10];
    size_t size = 0;
    for (; count >= MORE; count >>= 7)
        bytes[size++] = (unsigned char)(count | MORE);
    bytes[size++] = (unsigned char)count;
    yomp_text_add(out, bytes, size);
}

void yomp_put_string(yomp_text *out, const char *string) {
    yomp_text_add(out, string, strlen(string) + 1);
}

const char *yomp_take_bytes(yomp_bytes *in, uint64_t size) {
    in->failed |= size > (uint64_t)(in->end - in->next);
    if (in->failed)
        return NULL;
    in->next += size;
    return in->next - size;
}

void yomp_take_into(yomp_bytes *in, void *value, size_t size) {
    const char *bytes = yomp_take_bytes(in, size);
    if (bytes)
        memcpy(value, bytes, size);
    else
        memset(value, 0, size);
}

uint64_t yomp_take_count(yomp_bytes *in) {
    uint64_t count = 0;
    for (int shift = 0; shift < 64 && in->next < in->end && !in->failed; shift += 7) {
        unsigned char byte = (unsigned char)*in->next++;
        count |= (uint64_t)(byte & ~MORE) << shift;
        if (byte < MORE)
            return count;
    }
    in->failed = true;
    return 0;
}

const char *yomp_take_string(yomp_bytes *in) {
    const char *end = in->next < in->end ? memchr(in->next, 0, (size_t)(in->end - in->next)) : NULL;
    const char *string = yomp_take_bytes(in, end ? (uint64_t)(end + 1 - in->next) : UINT64_MAX);
    return string ? string : "";
}

/// Where the four bytes at `bytes` were last seen is kept here.
static size_t slot_of(const char *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word * 0x9e3779b1u >> (32 - TABLE_BITS);
}

static size_t length_of_copy(const yomp_text *all, size_t at, size_t distance) {
    size_t length = 0, most = all->size - at < LONGEST_COPY ? all->size - at : LONGEST_COPY;
    while (distance && length < most && all->bytes[at + length] == all->bytes[at + length - distance])
        length++;
    return length;
}

/// A run is a count of literals, the literals, then a copy's length and distance. A distance of 0 repeats the
/// last, which starts as the dictionary's size, so that what has kept its place costs little.
void yomp_pack(yomp_text *out, const char *bytes, size_t size, const yomp_text *dictionary) {
    uint32_t seen[1 << TABLE_BITS] = {0};
    yomp_text all = {0};
    yomp_text_add(&all, yomp_text_string(dictionary), dictionary->size);
    yomp_text_add(&all, bytes, size);
    out->failed |= all.failed;
    size_t literals = dictionary->size, usual = dictionary->size;
    for (size_t at = 0; !all.failed && at + SHORTEST_COPY <= all.size; at++) {
        uint32_t *slot = &seen[slot_of(all.bytes + at)];
        size_t distance = at - *slot;
        *slot = (uint32_t)at;
        if (at < literals)
            continue;
        size_t length = length_of_copy(&all, at, distance), again = length_of_copy(&all, at, usual);
        bool repeats = again + 2 >= length && again >= SHORTEST_COPY;
        if (!repeats && length < SHORTEST_COPY)
            continue;
        yomp_put_count(out, at - literals);
        yomp_text_add(out, all.bytes + literals, at - literals);
        yomp_text_add(out, &(unsigned char){(unsigned char)(repeats ? again : length)}, 1);
        yomp_put_count(out, repeats ? 0 : distance);
        usual = repeats ? usual : distance;
        literals = at + (repeats ? again : length);
    }
    if (!all.failed && literals < all.size) {
        yomp_put_count(out, all.size - literals);
        yomp_text_add(out, all.bytes + literals, all.size - literals);
    }
    yomp_text_free(&all);
}

bool yomp_unpack(yomp_text *out, yomp_bytes packed, const yomp_text *dictionary, size_t limit) {
    out->size = 0;
    yomp_text_add(out, "", 0);
    for (uint64_t usual = dictionary->size; packed.next < packed.end && !out->failed;) {
        uint64_t count = yomp_take_count(&packed);
        const char *literals = yomp_take_bytes(&packed, count);
        if (!literals || out->size + count > limit)
            return false;
        yomp_text_add(out, literals, count);
        if (packed.next == packed.end)
            break;
        unsigned char length;
        yomp_take_into(&packed, &length, 1);
        uint64_t distance = yomp_take_count(&packed);
        usual = distance ? distance : usual;
        size_t at = dictionary->size + out->size;
        if (packed.failed || out->failed || !usual || usual > at || out->size + length > limit)
            return false;
        char copy[LONGEST_COPY];
        for (size_t i = 0, from = at - usual; i < length; i++, from++)
            copy[i] = *(from < dictionary->size ? &dictionary->bytes[from]
                        : from < at             ? &out->bytes[from - dictionary->size]
                                                : &copy[from - at]);
        yomp_text_add(out, copy, length);
    }
    return !out->failed;
}
