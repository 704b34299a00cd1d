#include "bench/course.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/maths.h"

/// Degrees, and the metres that a capsule needs to clear that slope.
#define STEEPEST_START 50
#define START_HEIGHT 0.5f

static void take_triangle(void *user, const yomp_triangle *triangle) {
    yomp_course_map *course = user;
    for (int i = 0; i < 3; i++) {
        course->failed |= !YOMP_PUSH(course->corners, triangle->corners[i]);
        course->lowest = min_double(course->lowest, triangle->corners[i].y);
    }
}

/// The winding tells a floor from a ceiling: `sense` is 1 where floors run anticlockwise from above.
static double sum_walkable(yomp_course_map *course, float sense) {
    double total = 0, least_rise = yomp_turn_of(STEEPEST_START).cosine;
    for (size_t i = 0; i < course->walkable.count; i++) {
        const yomp_point *corners = &course->corners.items[3 * i];
        yomp_vec3 area = vec3_cross(point_sub(corners[1], corners[0]), point_sub(corners[2], corners[0]));
        total += sense * area.y >= least_rise * vec3_length(area) ? vec3_length(area) : 0;
        course->walkable.items[i] = total;
    }
    return total;
}

bool yomp_survey_course(yomp_course_map *course, const yomp_world *world, yomp_error *error) {
    *course = (yomp_course_map){.lowest = INFINITY};
    yomp_world_triangles(world, take_triangle, course);
    if (course->failed || !YOMP_RESERVE(course->walkable, course->corners.count / 3))
        return yomp_out_of_memory(error);
    course->walkable.count = course->corners.count / 3;
    return sum_walkable(course, 1) > 0 || sum_walkable(course, -1) > 0 ||
           yomp_fail(error,
                     "the map has no fixed ground, within %d degrees of level, for a crowd to start on",
                     STEEPEST_START);
}

void yomp_course_free(yomp_course_map *course) {
    yomp_free(course->corners.items);
    yomp_free(course->walkable.items);
    *course = (yomp_course_map){0};
}

yomp_point yomp_random_start(const yomp_course_map *course, uint64_t *stream) {
    size_t low = 0, high = course->walkable.count - 1;
    double wanted = yomp_random(stream) * course->walkable.items[high];
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (course->walkable.items[middle] > wanted)
            high = middle;
        else
            low = middle + 1;
    }
    const yomp_point *corners = &course->corners.items[3 * low];
    yomp_point on_edge = point_lerp(corners[1], corners[2], yomp_random(stream));
    return point_add(point_lerp(corners[0], on_edge, sqrt(yomp_random(stream))), vec3(0, START_HEIGHT, 0));
}
