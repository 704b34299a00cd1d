#include "base/hash.h"

#include <string.h>

static uint64_t absorb(uint64_t state, const unsigned char *bytes, size_t size) {
    uint64_t word = 0;
    memcpy(&word, bytes, size);
    state = (state ^ word) * 0x9e3779b97f4a7c15u;
    return state ^ (state >> 29);
}

uint64_t yomp_hash(uint64_t seed, const void *bytes, size_t size) {
    const unsigned char *next = bytes;
    uint64_t state = yomp_mix(seed + size + 1);
    if (size >= 64) {
        // Four chains, so that the multiplications overlap.
        uint64_t chains[4] = {state, state + 1, state + 2, state + 3};
        for (; size >= 32; size -= 32, next += 32)
#pragma GCC unroll 4
            for (size_t i = 0; i < 4; i++)
                chains[i] = absorb(chains[i], next + 8 * i, 8);
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++)
            state = yomp_mix(state ^ chains[i]);
    }
    for (; size >= 8; size -= 8, next += 8)
        state = absorb(state, next, 8);
    return yomp_mix(size ? absorb(state, next, size) : state);
}

uint64_t yomp_hash_lines(const char *text, size_t size) {
    uint64_t hash = 0;
    for (const char *end = text + size, *newline; (newline = memchr(text, '\n', size));
         text = newline + 1, size = (size_t)(end - text))
        hash = yomp_hash(hash, text, (size_t)(newline - text) - (newline > text && newline[-1] == '\r'));
    return yomp_hash(hash, text, size);
}

/// The two halves of a whole product, one over the other.
static inline uint64_t fold(const unsigned char *bytes, uint64_t key, uint64_t other_key) {
    uint64_t words[2];
    memcpy(words, bytes, sizeof words);
    __extension__ unsigned __int128 product = (unsigned __int128)(words[0] ^ key) * (words[1] ^ other_key);
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

uint64_t yomp_checksum(const void *bytes, size_t size) {
    const size_t block = 64;
    const unsigned char *next = bytes;
    uint64_t sum = 0;
    // Each pair of words has keys of its own, so nothing waits for the sum, and no two can change places.
    for (uint64_t key = yomp_mix(1); size >= block; size -= block, next += block, key += 0x9e3779b97f4a7c15u)
        sum += fold(next, key, yomp_mix(2)) + fold(next + 16, key, yomp_mix(3)) +
               fold(next + 32, key, yomp_mix(4)) + fold(next + 48, key, yomp_mix(5));
    return yomp_hash(sum, next, size);
}

yomp_key yomp_key_within(yomp_key owner, const char *name) {
    yomp_key key = (yomp_key)yomp_hash(owner, name, strlen(name));
    return key ? key : 1;
}

yomp_key yomp_key_of(const char *name) {
    return yomp_key_within(0, name);
}
