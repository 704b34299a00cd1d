// A level's fixed triangles, and where a character may start on them.
#ifndef YOMP_BENCH_COURSE_H
#define YOMP_BENCH_COURSE_H

#include "base/memory.h"
#include "yomp.h"

typedef struct yomp_course_map {
    YOMP_ARRAY(yomp_point) corners; ///< Three to a triangle.
    YOMP_ARRAY(double) walkable;    ///< For each triangle, the walkable area up to and including it.
    double lowest;
    bool failed;
} yomp_course_map;

/// Free it whatever the result.
bool yomp_survey_course(yomp_course_map *course, const yomp_world *world, yomp_error *error);
void yomp_course_free(yomp_course_map *course);

/// Just above a walkable triangle, picked by area.
yomp_point yomp_random_start(const yomp_course_map *course, uint64_t *stream);

#endif
