// Arithmetic on LANES floats at once. Only operations that IEEE 754 fixes, so any width gives the same bits.
#ifndef YOMP_BASE_LANES_H
#define YOMP_BASE_LANES_H

#include "base/vector.h"

#include <string.h>

#ifndef LANES
#define LANES 4
#endif

#ifdef __x86_64__
#include <immintrin.h>
#if LANES == 8
#define NATIVE(operation) _mm256_##operation##_ps
#else
#define NATIVE(operation) _mm_##operation##_ps
#endif
#endif

typedef float floats __attribute__((vector_size(4 * LANES)));
/// Each lane is all ones or all zeros.
typedef int32_t choices __attribute__((vector_size(4 * LANES)));

typedef struct vectors {
    floats x, y, z;
} vectors;

#define LANE_FUNCTION static inline __attribute__((always_inline, unused))

LANE_FUNCTION floats every(float value) {
    return value - (floats){0};
}

LANE_FUNCTION floats load(const float *from) {
    floats values;
    memcpy(&values, from, sizeof values);
    return values;
}

LANE_FUNCTION void store(float *to, floats values) {
    memcpy(to, &values, sizeof values);
}

LANE_FUNCTION floats lane_numbers(void) {
    static const float numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
    return load(numbers);
}

LANE_FUNCTION floats pick(choices which, floats chosen, floats otherwise) {
#if LANES == 8
    return _mm256_blendv_ps(otherwise, chosen, (floats)which);
#else
    return (floats)(((choices)chosen & which) | ((choices)otherwise & ~which));
#endif
}

#ifdef NATIVE
/// Both give `b` where `a` is NaN.
LANE_FUNCTION floats lesser(floats a, floats b) {
    return NATIVE(min)(a, b);
}

LANE_FUNCTION floats greater(floats a, floats b) {
    return NATIVE(max)(a, b);
}

LANE_FUNCTION floats root(floats a) {
    return NATIVE(sqrt)(a);
}

LANE_FUNCTION unsigned bits_of(choices which) {
    return (unsigned)NATIVE(movemask)((floats)which);
}
#else
LANE_FUNCTION floats lesser(floats a, floats b) {
    return pick(a < b, a, b);
}

LANE_FUNCTION floats greater(floats a, floats b) {
    return pick(a > b, a, b);
}

LANE_FUNCTION floats root(floats a) {
    return (floats){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}

LANE_FUNCTION unsigned bits_of(choices which) {
    return (unsigned)((which[0] & 1) | (which[1] & 2) | (which[2] & 4) | (which[3] & 8));
}
#endif

/// The greatest lane, in every lane.
LANE_FUNCTION floats greatest(floats a) {
#if LANES == 8
    a = greater(a, __builtin_shufflevector(a, a, 4, 5, 6, 7, 0, 1, 2, 3));
    a = greater(a, __builtin_shufflevector(a, a, 2, 3, 0, 1, 6, 7, 4, 5));
    return greater(a, __builtin_shufflevector(a, a, 1, 0, 3, 2, 5, 4, 7, 6));
#else
    a = greater(a, __builtin_shufflevector(a, a, 2, 3, 0, 1));
    return greater(a, __builtin_shufflevector(a, a, 1, 0, 3, 2));
#endif
}

/// NaN becomes `low`.
LANE_FUNCTION floats within(floats a, floats low, floats high) {
    return lesser(greater(a, low), high);
}

LANE_FUNCTION floats fraction(floats part, floats whole) {
    return within(part / whole, every(0), every(1));
}

LANE_FUNCTION vectors minus(vectors a, vectors b) {
    return (vectors){a.x - b.x, a.y - b.y, a.z - b.z};
}

LANE_FUNCTION vectors times(vectors a, floats scale) {
    return (vectors){a.x * scale, a.y * scale, a.z * scale};
}

LANE_FUNCTION vectors along(vectors from, vectors direction, floats distance) {
    return (vectors){from.x + direction.x * distance, from.y + direction.y * distance,
                     from.z + direction.z * distance};
}

LANE_FUNCTION floats dot(vectors a, vectors b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

LANE_FUNCTION vectors cross(vectors a, vectors b) {
    return (vectors){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

LANE_FUNCTION vectors pick_vectors(choices which, vectors chosen, vectors otherwise) {
    return (vectors){pick(which, chosen.x, otherwise.x), pick(which, chosen.y, otherwise.y),
                     pick(which, chosen.z, otherwise.z)};
}

LANE_FUNCTION vectors every_vector(yomp_vec3 value) {
    return (vectors){every(value.x), every(value.y), every(value.z)};
}

#endif
