// Triangles that the host keeps in its own physics, and gives box by box.
#ifndef YOMP_COLLIDE_FOREIGN_H
#define YOMP_COLLIDE_FOREIGN_H

#include "collide/pieces.h"

/// They have no ids of their own: all those of one surface share one, whose lane holds only their material.
typedef struct yomp_foreign {
    yomp_callbacks host;
    uint32_t first_id;
    const char *const *surfaces; ///< By their distance from that id. The first is the default.
    uint32_t surface_count;
} yomp_foreign;

/// False stops the visits.
typedef bool yomp_foreign_visitor(void *context, const yomp_point corners[3], uint32_t id);

/// Visits those that meet the box, cleaned as a soup's are. False if a visit was.
bool yomp_visit_foreign(const yomp_foreign *foreign, yomp_bounds box, uint32_t mask,
                        yomp_foreign_visitor *visit, void *context);

#endif
