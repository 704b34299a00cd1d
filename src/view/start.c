#include "view/start.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/transform.h"

#include <stdlib.h>

/// The y of a floor's normal is at least this: a slope of about 25 degrees.
static const float FLOOR_NORMAL = 0.9f;
/// Open floor goes on this far each way, and rises or falls by no more than UNEVENNESS.
static const float ELBOW_ROOM = 1.5f, UNEVENNESS = 0.5f;
static const float EYE_HEIGHT = 1.6f, LONGEST_VIEW = 40;
enum { DIRECTIONS = 8 };

typedef struct spot {
    yomp_point at;
    double distance; ///< From the middle, seen from above.
} spot;

typedef struct survey {
    yomp_point low, high;
    size_t triangles;
    YOMP_ARRAY(spot) spots;
} survey;

typedef struct relay {
    yomp_transform at;
    yomp_triangle_visitor *visit;
    void *user;
} relay;

static void relay_triangle(void *user, const yomp_triangle *triangle) {
    const relay *onward = user;
    yomp_triangle placed = *triangle;
    for (int i = 0; i < 3; i++)
        placed.corners[i] = transform_point(&onward->at, triangle->corners[i]);
    onward->visit(onward->user, &placed);
}

/// The fixed triangles, and those of things where they are now.
static void visit_solids(const yomp_world *world, yomp_triangle_visitor *visit, void *user) {
    yomp_world_triangles(world, visit, user);
    yomp_thing_info thing;
    for (size_t i = 0; yomp_world_thing(world, i, &thing); i++) {
        relay onward = {
            {point_of(thing.at.right), point_of(thing.at.up), point_of(thing.at.back), thing.at.position},
            visit,
            user};
        yomp_thing_triangles(world, i, relay_triangle, &onward);
    }
}

static void measure_triangle(void *user, const yomp_triangle *triangle) {
    survey *level = user;
    if (level->triangles++ == 0)
        level->low = level->high = triangle->corners[0];
    for (int i = 0; i < 3; i++) {
        yomp_point at = triangle->corners[i], low = level->low, high = level->high;
        level->low = (yomp_point){min_double(low.x, at.x), min_double(low.y, at.y), min_double(low.z, at.z)};
        level->high =
            (yomp_point){max_double(high.x, at.x), max_double(high.y, at.y), max_double(high.z, at.z)};
    }
}

/// Rays on a grid could miss a sparse level altogether; one over each triangle cannot.
static void add_spot(void *user, const yomp_triangle *triangle) {
    survey *level = user;
    const yomp_point *corners = triangle->corners;
    yomp_point centre = point_lerp(point_lerp(corners[0], corners[1], 0.5), corners[2], 1.0 / 3);
    spot found = {centre,
                  vec3_length(vec3_flat(point_sub(centre, point_lerp(level->low, level->high, 0.5))))};
    (void)YOMP_PUSH(level->spots, found); // Short of memory, the search makes do with fewer.
}

static int nearest_first(const void *first, const void *second) {
    const spot *a = first, *b = second;
    return (a->distance > b->distance) - (a->distance < b->distance);
}

static yomp_vec3 heading(int direction, float length) {
    return vec3_scale(vec3_looking(360.0f * (float)direction / DIRECTIONS, 0), length);
}

/// Moves `at` up or down to the top of the level, if that is a floor.
static bool drop_to_floor(yomp_world *world, const survey *level, yomp_point *at) {
    yomp_point above = {at->x, level->high.y + 1, at->z}, below = {at->x, level->low.y - 1, at->z};
    yomp_hit hit;
    if (!yomp_world_raycast(world, above, below, YOMP_ALL_LAYERS, &hit) || hit.normal.y < FLOOR_NORMAL)
        return false;
    *at = hit.point;
    return true;
}

static bool is_open(yomp_world *world, const survey *level, yomp_point at) {
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        yomp_point beside = point_add(at, heading(direction, ELBOW_ROOM));
        if (!drop_to_floor(world, level, &beside) || fabs(beside.y - at.y) > UNEVENNESS)
            return false;
    }
    return true;
}

/// The open floor nearest to the middle; failing that any floor; failing that the air above the middle.
static yomp_point find_floor(yomp_world *world, survey *level) {
    yomp_point best = point_lerp(level->low, level->high, 0.5);
    best.y = level->high.y;
    if (!YOMP_PUSH(level->spots, ((spot){best, 0})))
        return best;
    visit_solids(world, add_spot, level);
    qsort(level->spots.items, level->spots.count, sizeof(spot), nearest_first);

    bool on_floor = false;
    for (size_t i = 0; i < level->spots.count; i++) {
        yomp_point at = level->spots.items[i].at;
        if (!drop_to_floor(world, level, &at))
            continue;
        if (is_open(world, level, at))
            return at;
        if (!on_floor)
            best = at;
        on_floor = true;
    }
    return best;
}

/// The metres of a view that pass over the level before they meet a wall.
static int metres_in_view(yomp_world *world, const survey *level, yomp_point eye, int direction) {
    yomp_hit hit;
    yomp_point end = point_add(eye, heading(direction, LONGEST_VIEW));
    double length = yomp_world_raycast(world, eye, end, YOMP_ALL_LAYERS, &hit) ? hit.distance : LONGEST_VIEW;
    int metres = 0;
    for (int step = 1; step <= length; step++) {
        yomp_point above = point_add(eye, heading(direction, (float)step));
        yomp_point below = {above.x, level->low.y - 1, above.z};
        metres += yomp_world_raycast(world, above, below, YOMP_ALL_LAYERS, &hit);
    }
    return metres;
}

static double yaw_of_best_view(yomp_world *world, const survey *level, yomp_point feet) {
    int best = 0, most = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int metres = metres_in_view(world, level, point_add(feet, vec3(0, EYE_HEIGHT, 0)), direction);
        if (metres > most) {
            most = metres;
            best = direction;
        }
    }
    return yomp_wrap_degrees(360.0 * best / DIRECTIONS);
}

yomp_start yomp_find_start(yomp_world *world, const char *marker) {
    survey level = {0};
    visit_solids(world, measure_triangle, &level);
    yomp_start start = {0};
    if (!yomp_world_marker(world, marker, &start.at, &start.yaw)) {
        start.at = find_floor(world, &level);
        start.yaw = yaw_of_best_view(world, &level, start.at);
    }
    start.lowest = min_double(level.low.y, start.at.y);
    start.middle = point_lerp(level.low, level.high, 0.5);
    start.reach =
        max_double(point_distance(start.middle, level.high), point_distance(start.middle, start.at));
    free(level.spots.items);
    return start;
}
