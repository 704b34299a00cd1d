// Plain geometry in double precision, to judge the engine by. It shares no code with src/.
#ifndef YOMP_TESTS_REFERENCE_H
#define YOMP_TESTS_REFERENCE_H

#include "random.h"
#include "yomp.h"

#include <math.h>

typedef yomp_point vector;

typedef struct segment {
    vector start, end;
} segment;

typedef struct triangle {
    vector corners[3];
} triangle;

static inline vector plus(vector a, vector b) {
    return (vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vector minus(vector a, vector b) {
    return (vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline vector times(vector a, double scale) {
    return (vector){a.x * scale, a.y * scale, a.z * scale};
}

static inline double dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vector cross(vector a, vector b) {
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double length(vector a) {
    return sqrt(dot(a, a));
}

static inline vector unit(vector a) {
    return times(a, 1 / length(a));
}

static inline vector between(vector a, vector b, double fraction) {
    return plus(a, times(minus(b, a), fraction));
}

static inline vector widened(yomp_vec3 a) {
    return (vector){a.x, a.y, a.z};
}

static inline yomp_vec3 narrowed(vector a) {
    return (yomp_vec3){(float)a.x, (float)a.y, (float)a.z};
}

static inline segment shifted(segment line, vector offset) {
    return (segment){plus(line.start, offset), plus(line.end, offset)};
}

/// Anywhere in a cube about the origin.
static inline vector roll_vector(dice *dice, double reach) {
    double x = roll(dice, -reach, reach);
    double y = roll(dice, -reach, reach);
    return (vector){x, y, roll(dice, -reach, reach)};
}

/// The normal, as long as the triangle's area.
vector area_vector(triangle face);
/// Joins the centres of a capsule's two ends.
segment capsule_axis(vector feet, vector up, double radius, double height);

double point_to_segment(vector point, segment line);
double point_to_triangle(vector point, triangle face);
double segment_to_segment(segment a, segment b);
double segment_to_triangle(segment line, triangle face);

/// The fraction along `line` at which it crosses the triangle, or INFINITY.
double crossing(segment line, triangle face);
/// The fraction of `motion` after which a capsule first touches the triangle, or INFINITY.
double first_touch(segment axis, double radius, vector motion, triangle face);

#endif
