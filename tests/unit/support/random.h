// Seeded random numbers that do not come from the engine, and are the same in every build.
// C leaves the order of a call's arguments and of an initialiser's values open: draw one number a statement.
#ifndef YOMP_TESTS_RANDOM_H
#define YOMP_TESTS_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct dice {
    uint64_t state;
} dice;

/// In [low, high). The top bits of a linear congruential generator, with Knuth's MMIX constants.
static inline double roll(dice *dice, double low, double high) {
    dice->state = dice->state * 6364136223846793005u + 1442695040888963407u;
    return low + (high - low) * ((double)(dice->state >> 11) * 0x1p-53);
}

/// From 0 to `count` - 1.
static inline int roll_index(dice *dice, int count) {
    return (int)roll(dice, 0, count);
}

static inline bool one_in(dice *dice, int count) {
    return roll_index(dice, count) == 0;
}

#endif
