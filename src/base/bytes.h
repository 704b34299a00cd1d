// Numbers and strings as bytes, and a small compressor. Fixed-width numbers are little-endian.
#ifndef YOMP_BASE_BYTES_H
#define YOMP_BASE_BYTES_H

#include "base/text.h"

/// Seven bits to a byte, lowest first.
void yomp_put_count(yomp_text *out, uint64_t count);
/// With its NUL.
void yomp_put_string(yomp_text *out, const char *string);

/// Reading past the end sets `failed`, and from then on gives zeros and empty strings.
typedef struct yomp_bytes {
    const char *next, *end;
    bool failed;
} yomp_bytes;

/// NULL if there are not that many left.
const char *yomp_take_bytes(yomp_bytes *in, uint64_t size);
void yomp_take_into(yomp_bytes *in, void *value, size_t size);
uint64_t yomp_take_count(yomp_bytes *in);
const char *yomp_take_string(yomp_bytes *in);

/// Adds `bytes` to `out` as literals and copies of what came before, which starts with `dictionary`.
void yomp_pack(yomp_text *out, const char *bytes, size_t size, const yomp_text *dictionary);
/// Replaces the content of `out`. False if the bytes are malformed or would come to more than `limit`.
bool yomp_unpack(yomp_text *out, yomp_bytes packed, const yomp_text *dictionary, size_t limit);

#endif
