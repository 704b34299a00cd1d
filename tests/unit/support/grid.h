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

#endif
