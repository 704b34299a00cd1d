// A way that a map says must, or must not, be found.
#ifndef YOMP_WORLD_ROUTE_H
#define YOMP_WORLD_ROUTE_H

#include "rules/field.h"

enum { YOMP_MAX_ROUTE_BUTTONS = 32 };

typedef struct yomp_route {
    yomp_origin origin;
    const char *from, *to, *character, *weapon;
    const yomp_value *buttons; ///< Only while the map is being read.
    const char *button_names[YOMP_MAX_ROUTE_BUTTONS];
    int button_count; ///< Negative if the map leaves the choice to the search.
    int tries;
    double within, seconds;
    bool reachable;
} yomp_route;

#endif
