// The benchmark's levels, and where a character may start on them.
#ifndef YOMP_BENCH_COURSE_H
#define YOMP_BENCH_COURSE_H

#include "../unit/support/level.h"

typedef struct course {
    file_path path; ///< An OBJ file.
    level place;
    double *walkable_so_far; ///< For each triangle, the walkable area up to and including it.
} course;

/// Writes rolling ground of half-metre cells as an OBJ file.
file_path write_terrain(int cells_a_side);

/// The same square, flat and of two triangles.
file_path write_floor(int cells_a_side);

course course_load(file_path path);
void course_free(course *track);

/// Just above a walkable triangle, picked by area.
vector roll_start(const course *track, dice *dice);

#endif
