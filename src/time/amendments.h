// Which fields two kits were given differently.
#ifndef YOMP_TIME_AMENDMENTS_H
#define YOMP_TIME_AMENDMENTS_H

#include "rules/kit.h"

enum { YOMP_MOST_AMENDMENTS = 16 };

/// Each is cut to fit. A value is empty where the field is not given.
typedef struct yomp_amendment {
    char field[96]; ///< As `jump.speed` or `actions.fire.phases[1].seconds`.
    char before[32], after[32];
} yomp_amendment;

/// Zero is none.
typedef struct yomp_amendments {
    yomp_amendment items[YOMP_MOST_AMENDMENTS];
    int count;
    bool more; ///< Than there is room for.
} yomp_amendments;

/// Adds those that it does not have yet.
void yomp_find_amendments(yomp_amendments *changes, const yomp_kit *before, const yomp_kit *after);

#endif
