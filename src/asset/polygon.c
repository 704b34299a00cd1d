#include "asset/polygon.h"

#include <math.h>

/// A triangle with less than this share of its polygon's area is a straight line, bent by rounding.
#define STRAIGHT_SHARE 1e-11

typedef struct corner {
    uint32_t before, after;
    bool ear;
} corner;

/// What is left of a polygon, seen along its normal. It need not be quite flat.
typedef struct outline {
    yomp_polygon polygon;
    yomp_point normal; ///< Twice as long as the polygon's area.
    double straight;   ///< The greatest `turn` that counts as none.
    corner *ring;
} outline;

static yomp_point place_of(const outline *shape, uint32_t index) {
    return shape->polygon.vertices[shape->polygon.corners[index]];
}

static yomp_point area_vector(const outline *shape, uint32_t first, uint32_t second, uint32_t third) {
    yomp_point a = place_of(shape, first), b = place_of(shape, second), c = place_of(shape, third);
    yomp_point u = {b.x - a.x, b.y - a.y, b.z - a.z}, v = {c.x - a.x, c.y - a.y, c.z - a.z};
    return (yomp_point){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

static double along_normal(const outline *shape, yomp_point a) {
    return a.x * shape->normal.x + a.y * shape->normal.y + a.z * shape->normal.z;
}

/// Positive where three corners wind as the polygon does.
static double turn(const outline *shape, uint32_t a, uint32_t b, uint32_t c) {
    return along_normal(shape, area_vector(shape, a, b, c));
}

static double turn_at(const outline *shape, uint32_t index) {
    return turn(shape, shape->ring[index].before, index, shape->ring[index].after);
}

static outline outline_of(yomp_polygon polygon) {
    outline shape = {.polygon = polygon};
    for (uint32_t i = 2; i < polygon.count; i++) {
        yomp_point part = area_vector(&shape, 0, i - 1, i);
        shape.normal =
            (yomp_point){shape.normal.x + part.x, shape.normal.y + part.y, shape.normal.z + part.z};
    }
    shape.straight = STRAIGHT_SHARE * along_normal(&shape, shape.normal);
    return shape;
}

static void emit(const outline *shape, uint32_t a, uint32_t b, uint32_t c, yomp_model_triangle *triangle) {
    triangle->corners[0] = shape->polygon.corners[a];
    triangle->corners[1] = shape->polygon.corners[b];
    triangle->corners[2] = shape->polygon.corners[c];
}

/// False if a blade folds back over the others.
static bool fan_out(const outline *shape, yomp_model_triangle *triangles) {
    for (uint32_t i = 2; i < shape->polygon.count; i++) {
        if (turn(shape, 0, i - 1, i) < -shape->straight)
            return false;
        emit(shape, 0, i - 1, i, triangles++);
    }
    return true;
}

static bool coincide(const outline *shape, uint32_t first, uint32_t second) {
    yomp_point a = place_of(shape, first), b = place_of(shape, second);
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/// Whether a corner can be cut off and leave the rest of the outline as it is.
static bool is_ear(const outline *shape, uint32_t tip) {
    uint32_t a = shape->ring[tip].before, c = shape->ring[tip].after;
    if (coincide(shape, a, tip) || coincide(shape, tip, c) || coincide(shape, a, c))
        return true;
    if (turn_at(shape, tip) <= shape->straight)
        return false;
    for (uint32_t other = shape->ring[c].after; other != a; other = shape->ring[other].after) {
        bool within = turn(shape, c, a, other) >= -shape->straight &&
                      turn(shape, a, tip, other) >= -shape->straight &&
                      turn(shape, tip, c, other) >= -shape->straight;
        // The bridge to a hole passes each of its ends twice, and is in nobody's way.
        if (within && turn_at(shape, other) <= shape->straight && !coincide(shape, other, a) &&
            !coincide(shape, other, tip) && !coincide(shape, other, c))
            return false;
    }
    return true;
}

/// An outline that crosses itself may have no ear. It then loses the corner that matters least.
static uint32_t next_to_clip(const outline *shape, uint32_t start) {
    uint32_t index = start, flattest = start;
    do {
        if (shape->ring[index].ear)
            return index;
        index = shape->ring[index].after;
    } while (index != start);
    for (index = shape->ring[start].after; index != start; index = shape->ring[index].after)
        if (fabs(turn_at(shape, index)) < fabs(turn_at(shape, flattest)))
            flattest = index;
    return flattest;
}

static void clip_ears(const outline *shape, yomp_model_triangle *triangles) {
    corner *ring = shape->ring;
    uint32_t count = shape->polygon.count, start = 1;
    for (uint32_t i = 0; i < count; i++)
        ring[i] = (corner){.before = (i + count - 1) % count, .after = (i + 1) % count};
    for (uint32_t i = 0; i < count; i++)
        ring[i].ear = is_ear(shape, i);
    for (; count > 2; count--) {
        uint32_t tip = next_to_clip(shape, start), before = ring[tip].before, after = ring[tip].after;
        emit(shape, before, tip, after, triangles++);
        ring[before].after = after;
        ring[after].before = before;
        ring[before].ear = is_ear(shape, before);
        ring[after].ear = is_ear(shape, after);
        // Skipping a corner works round the outline, which makes fewer slivers than fanning from one place.
        start = ring[after].after;
    }
}

yomp_cut_result yomp_cut_polygon(yomp_polygon polygon, yomp_model_triangle *triangles) {
    outline shape = outline_of(polygon);
    if (fan_out(&shape, triangles))
        return YOMP_CUT_DONE;
    if (polygon.count > YOMP_MAX_CONCAVE_CORNERS)
        return YOMP_CUT_TOO_INTRICATE;
    shape.ring = yomp_allocate_zeroed(polygon.count, sizeof *shape.ring);
    if (!shape.ring)
        return YOMP_CUT_NO_MEMORY;
    clip_ears(&shape, triangles);
    yomp_free(shape.ring);
    return YOMP_CUT_DONE;
}
