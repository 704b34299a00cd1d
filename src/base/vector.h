// Vectors, points and frames. Plain scalar arithmetic, so that every build gives the same bits.
#ifndef YOMP_BASE_VECTOR_H
#define YOMP_BASE_VECTOR_H

#include "yomp.h"

#include <math.h>

#define YOMP_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

/// Metres from the origin that any coordinate may reach.
#define YOMP_MAX_COORDINATE 1e7

// fminf and its kin differ between processors on signed zeros.
static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

static inline float min_float(float a, float b) {
    return a < b ? a : b;
}

static inline float max_float(float a, float b) {
    return a > b ? a : b;
}

static inline float clamp_float(float value, float low, float high) {
    return min_float(max_float(value, low), high);
}

static inline double min_double(double a, double b) {
    return a < b ? a : b;
}

static inline double max_double(double a, double b) {
    return a > b ? a : b;
}

static inline double clamp_double(double value, double low, double high) {
    return min_double(max_double(value, low), high);
}

static inline float lerp_float(float a, float b, float fraction) {
    return a + (b - a) * fraction;
}

/// From 0 at `low` to 1 at `high`, level at both ends and beyond them.
static inline float smooth_between(float low, float high, float value) {
    float share = clamp_float((value - low) / (high - low), 0, 1);
    return share * share * (3 - 2 * share);
}

static inline float move_toward(float value, float target, float step) {
    return clamp_float(target, value - step, value + step);
}

static inline yomp_vec3 vec3(float x, float y, float z) {
    return (yomp_vec3){x, y, z};
}

static inline yomp_vec3 vec3_add(yomp_vec3 a, yomp_vec3 b) {
    return vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline yomp_vec3 vec3_sub(yomp_vec3 a, yomp_vec3 b) {
    return vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline yomp_vec3 vec3_scale(yomp_vec3 a, float scale) {
    return vec3(a.x * scale, a.y * scale, a.z * scale);
}

static inline yomp_vec3 vec3_add_scaled(yomp_vec3 a, yomp_vec3 b, float scale) {
    return vec3_add(a, vec3_scale(b, scale));
}

static inline yomp_vec3 vec3_lerp(yomp_vec3 a, yomp_vec3 b, float fraction) {
    return vec3_add_scaled(a, vec3_sub(b, a), fraction);
}

static inline float vec3_dot(yomp_vec3 a, yomp_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline yomp_vec3 vec3_cross(yomp_vec3 a, yomp_vec3 b) {
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline float vec3_length(yomp_vec3 a) {
    return sqrtf(vec3_dot(a, a));
}

static inline bool vec3_is_zero(yomp_vec3 a) {
    return a.x == 0 && a.y == 0 && a.z == 0;
}

static inline bool vec3_is_finite(yomp_vec3 a) {
    return isfinite(a.x) && isfinite(a.y) && isfinite(a.z);
}

/// Zero where `a` is too short to have a direction.
static inline yomp_vec3 vec3_unit(yomp_vec3 a) {
    float length = vec3_length(a);
    return length > 1e-15f ? vec3(a.x / length, a.y / length, a.z / length) : vec3(0, 0, 0);
}

static inline yomp_vec3 vec3_limit(yomp_vec3 a, float longest) {
    float squared = vec3_dot(a, a);
    return squared > longest * longest ? vec3_scale(a, longest / sqrtf(squared)) : a;
}

/// The part at right angles to the unit vector `axis`.
static inline yomp_vec3 vec3_across(yomp_vec3 a, yomp_vec3 axis) {
    return vec3_add_scaled(a, axis, -vec3_dot(a, axis));
}

/// The part across up, for a vector in a character's own frame.
static inline yomp_vec3 vec3_flat(yomp_vec3 a) {
    return vec3(a.x, 0, a.z);
}

static inline yomp_point point_add(yomp_point a, yomp_vec3 offset) {
    return (yomp_point){a.x + offset.x, a.y + offset.y, a.z + offset.z};
}

static inline yomp_vec3 point_sub(yomp_point a, yomp_point b) {
    return vec3((float)(a.x - b.x), (float)(a.y - b.y), (float)(a.z - b.z));
}

static inline yomp_point point_lerp(yomp_point a, yomp_point b, double fraction) {
    return (yomp_point){a.x + (b.x - a.x) * fraction, a.y + (b.y - a.y) * fraction,
                        a.z + (b.z - a.z) * fraction};
}

static inline double point_distance(yomp_point a, yomp_point b) {
    double x = a.x - b.x, y = a.y - b.y, z = a.z - b.z;
    return sqrt(x * x + y * y + z * z);
}

/// False for NaN too.
static inline bool point_in_range(yomp_point a) {
    return fabs(a.x) <= YOMP_MAX_COORDINATE && fabs(a.y) <= YOMP_MAX_COORDINATE &&
           fabs(a.z) <= YOMP_MAX_COORDINATE;
}

static inline yomp_axes axes_of_world(void) {
    return (yomp_axes){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
}

static inline bool axes_are_world(const yomp_axes *axes) {
    return axes->up.x == 0 && axes->up.z == 0 && axes->up.y == 1 && axes->right.x == 1 && axes->right.z == 0;
}

static inline yomp_vec3 axes_to_local(const yomp_axes *axes, yomp_vec3 a) {
    return vec3(vec3_dot(a, axes->right), vec3_dot(a, axes->up), vec3_dot(a, axes->back));
}

static inline yomp_vec3 axes_to_world(const yomp_axes *axes, yomp_vec3 a) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(axes->right, a.x), axes->up, a.y), axes->back, a.z);
}

/// `axes` turned the short way until their up is the unit vector `up`.
yomp_axes yomp_turn_axes(yomp_axes axes, yomp_vec3 up);

/// The fractions along two segments, each a start and an offset, at which they are nearest.
void yomp_nearest_on_segments(yomp_vec3 a, yomp_vec3 along_a, yomp_vec3 b, yomp_vec3 along_b, float *on_a,
                              float *on_b);

#endif
