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
        for (; size >= 32; size -= 32, next += 32) {
#pragma GCC unroll 4
            for (size_t i = 0; i < 4; i++)
                chains[i] = absorb(chains[i], next + 8 * i, 8);
        }
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++)
            state = yomp_mix(state ^ chains[i]);
    }
    for (; size >= 8; size -= 8, next += 8)
        state = absorb(state, next, 8);
    return yomp_mix(size ? absorb(state, next, size) : state);
}

uint64_t yomp_hash_name(const char *name) {
    return yomp_hash(0, name, strlen(name));
}

uint64_t yomp_hash_lines(const char *text, size_t size) {
    uint64_t hash = 0;
    for (const char *end = text + size, *newline; (newline = memchr(text, '\n', size));
         text = newline + 1, size = (size_t)(end - text))
        hash = yomp_hash(hash, text, (size_t)(newline - text) - (newline > text && newline[-1] == '\r'));
    return yomp_hash(hash, text, size);
}

typedef uint32_t eight_words __attribute__((vector_size(32)));

/// Enough that none waits for its last multiplication. Snapshots store what this gives.
enum { CHECKSUM_VECTORS = 12 };

/// As yomp_hash does, in chains of 32 bits.
static inline __attribute__((always_inline)) uint64_t checksum(const unsigned char *next, size_t size) {
    eight_words chains[CHECKSUM_VECTORS] = {{0}}, ends[CHECKSUM_VECTORS];
    for (; size >= sizeof chains; size -= sizeof chains) {
#pragma GCC unroll 12
        for (int i = 0; i < CHECKSUM_VECTORS; i++, next += sizeof *chains) {
            eight_words words;
            memcpy(&words, next, sizeof words);
            words = (chains[i] ^ words) * 0x9e3779b1u + 1;
            chains[i] = words ^ (words >> 15);
        }
    }
    // Taking the chains' own address would keep them out of registers.
#pragma GCC unroll 12
    for (int i = 0; i < CHECKSUM_VECTORS; i++)
        ends[i] = chains[i];
    return yomp_hash(yomp_hash(0, ends, sizeof ends), next, size);
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static uint64_t checksum_by_avx2(const void *bytes, size_t size) {
    return checksum(bytes, size);
}
#endif

uint64_t yomp_checksum(const void *bytes, size_t size) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        return checksum_by_avx2(bytes, size);
#endif
    return checksum(bytes, size);
}

yomp_key yomp_key_within(yomp_key owner, const char *name) {
    yomp_key key = (yomp_key)yomp_hash(owner, name, strlen(name));
    return key ? key : 1;
}

yomp_key yomp_key_of(const char *name) {
    return yomp_key_within(0, name);
}
