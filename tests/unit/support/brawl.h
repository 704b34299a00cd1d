// A chaotic scene: characters run, jump, shove and fight in a yard of rubble.
#ifndef YOMP_TESTS_BRAWL_H
#define YOMP_TESTS_BRAWL_H

#include "play.h"
#include "scratch.h"

/// Enough that a second thread gets a share of them.
enum { BRAWLERS = 40 };

typedef struct cast {
    const char *dir, *character;
    const char *const *weapons; ///< Ends with NULL.
} cast;

/// The profiles in tests/unit/fixtures, which extend nothing of the stock content, and that content itself.
extern const cast fixture_cast, stock_cast;

/// The yard, with nobody in it yet.
yomp_world *brawl_yard(const cast *who, int lanes, int threads);
/// The same, with the models that another world has loaded, as the worlds of one script share them.
yomp_world *brawl_yard_beside(const cast *who, const yomp_world *other);
/// Gives the brawlers the ids from 1 up.
void brawl_begin(yomp_world *world, const cast *who);
/// Gives everyone input that depends on nothing but the tick.
void brawl_give_input(yomp_world *world, const cast *who);

#endif
