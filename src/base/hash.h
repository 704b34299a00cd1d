// Hashing and random streams. Neither is cryptographic.
#ifndef YOMP_BASE_HASH_H
#define YOMP_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

/// A one-to-one scramble, with SplitMix64's published constants.
static inline uint64_t yomp_mix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return bits ^ (bits >> 31);
}

/// The next number of a stream, in [0, 1).
static inline double yomp_random(uint64_t *stream) {
    *stream += 0x9e3779b97f4a7c15u;
    return (double)(yomp_mix(*stream) >> 11) * 0x1p-53;
}

uint64_t yomp_hash(uint64_t seed, const void *bytes, size_t size);
uint64_t yomp_hash_name(const char *name);
/// For finding damage in a large block, about as fast as it can be read.
uint64_t yomp_checksum(const void *bytes, size_t size);

/// The same for text, whether its lines end as on Windows or as elsewhere.
uint64_t yomp_hash_lines(const char *text, size_t size);

/// How the state refers to something by name, whatever else has been loaded. Never 0.
typedef uint32_t yomp_key;

yomp_key yomp_key_of(const char *name);
/// The key of `name` as a part of what `owner` names.
yomp_key yomp_key_within(yomp_key owner, const char *name);

#endif
