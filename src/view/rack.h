// The weapons on offer. Each keeps its place, and so its number key, for as long as the window is open.
#ifndef YOMP_VIEW_RACK_H
#define YOMP_VIEW_RACK_H

#include "base/text.h"

typedef struct yomp_rack_place {
    const char *name;
    bool present;     ///< False while its file is gone.
    bool broken;      ///< It was asked for, and has failed to load ever since.
    yomp_error fault; ///< Why, if `broken`.
} yomp_rack_place;

/// Start it as `{.dir = ..., .playground = ...}`, then open it.
typedef struct yomp_rack {
    const char *dir;
    struct yomp_playground *playground; ///< Whose hero bears them.

    YOMP_ARRAY(yomp_rack_place) places;
    yomp_names names;
    int chosen;   ///< The place last asked for.
    int equipped; ///< The place last asked for that loaded.
} yomp_rack;

/// Lists the weapons: `unarmed`, then the rest by name. `in_hand` starts as the chosen one.
bool yomp_rack_open(yomp_rack *rack, const char *in_hand, yomp_error *error);
void yomp_rack_close(yomp_rack *rack);

/// Adds new files at the end, and tries broken weapons again.
void yomp_rack_refresh(yomp_rack *rack);
/// Asks for the weapon at a place, counted from 0, if there is one.
void yomp_rack_choose(yomp_rack *rack, int index);
void yomp_rack_choose_named(yomp_rack *rack, const char *name);
/// Asks for the next weapon (1) or the one before (-1).
void yomp_rack_cycle(yomp_rack *rack, int direction);

#endif
