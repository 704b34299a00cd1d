// Square columns that list the triangles in them, so that the reference can keep up with a million ticks.
#ifndef YOMP_TESTS_GRID_H
#define YOMP_TESTS_GRID_H

#include "level.h"

typedef struct grid {
    const level *place;
    int columns, rows;
    bounds *boxes;   ///< Of each triangle.
    size_t *starts;  ///< Where each cell's triangles begin in `members`, and after the last, where they end.
    size_t *members; ///< Indices of triangles.
} grid;

grid grid_over(const level *place);
void grid_free(grid *cells);

/// The distance from a segment to the level, or `most` if that is less.
double grid_clearance(const grid *cells, segment line, double most);

/// A fast character may slide round a corner within one tick, and the straight line then cuts that corner.
/// It has gone through only if there is no way round that is as short as it could have travelled.
bool grid_has_a_way(const grid *cells, vector from, vector to, double longest, double width);

#endif
