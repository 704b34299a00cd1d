// A level as a plain list of triangles, for the reference to work on.
#ifndef YOMP_TESTS_LEVEL_H
#define YOMP_TESTS_LEVEL_H

#include "reference.h"
#include "scratch.h"

#include <stddef.h>

typedef struct bounds {
    vector low, high;
} bounds;

typedef struct level {
    triangle *triangles;
    size_t count;
    bounds extent;
} level;

/// Finds a file under YOMP_ASSETS. False if that is not set.
bool find_asset(const char *name, file_path *path);

/// These end the program if they fail.
level level_from_obj(const char *path);
level level_from_world(const yomp_world *world);
/// In its own frame.
level level_from_thing(const yomp_world *world, size_t index);
void level_free(level *place);
/// A host's `find_triangles`, with a level as its user.
void level_answer(void *place, yomp_point low, yomp_point high, uint32_t mask, yomp_triangle_sink *sink);

bounds bounds_of_triangle(triangle face);
bounds bounds_around(segment line, double margin);
bool bounds_meet(bounds a, bounds b);
/// Evenly spread over the triangle.
vector roll_point_on(dice *dice, triangle face);

#endif
