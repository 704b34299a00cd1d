// Quaternions and affine matrices, from operations that give the same bits on every build.
#ifndef YOMP_BASE_ROTATION_H
#define YOMP_BASE_ROTATION_H

#include "base/maths.h"

#include <string.h>

typedef struct yomp_quat {
    float x, y, z, w;
} yomp_quat;

static inline yomp_quat quat_identity(void) {
    return (yomp_quat){0, 0, 0, 1};
}

static inline float quat_dot(yomp_quat a, yomp_quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static inline yomp_quat quat_inverse(yomp_quat a) {
    return (yomp_quat){-a.x, -a.y, -a.z, a.w};
}

/// `b`, and then `a`.
static inline yomp_quat quat_mul(yomp_quat a, yomp_quat b) {
    return (yomp_quat){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

/// The identity where `a` is too short to be a rotation.
static inline yomp_quat quat_unit(yomp_quat a) {
    float squared = quat_dot(a, a);
    if (!(squared > 1e-20f))
        return quat_identity();
    float scale = 1 / sqrtf(squared);
    return (yomp_quat){a.x * scale, a.y * scale, a.z * scale, a.w * scale};
}

/// Adds whichever of `b` and its negative is on the side of `sum`, so that a blend goes the short way.
static inline yomp_quat quat_add_scaled(yomp_quat sum, yomp_quat b, float weight) {
    weight = quat_dot(sum, b) < 0 ? -weight : weight;
    return (yomp_quat){sum.x + b.x * weight, sum.y + b.y * weight, sum.z + b.z * weight,
                       sum.w + b.w * weight};
}

/// The same, but rotations that are about half a turn apart meet by way of the identity, and not by chance.
static inline yomp_quat quat_add_through_front(yomp_quat sum, yomp_quat b, float weight) {
    weight = quat_dot(sum, b) + sum.w * b.w < 0 ? -weight : weight;
    return (yomp_quat){sum.x + b.x * weight, sum.y + b.y * weight, sum.z + b.z * weight,
                       sum.w + b.w * weight};
}

/// Exact at 0, a half and 1, and a little uneven between.
static inline yomp_quat quat_lerp(yomp_quat a, yomp_quat b, float fraction) {
    float rest = 1 - fraction;
    return quat_unit(
        quat_add_scaled((yomp_quat){a.x * rest, a.y * rest, a.z * rest, a.w * rest}, b, fraction));
}

static inline yomp_quat quat_share(yomp_quat a, float fraction) {
    return quat_lerp(quat_identity(), a, fraction);
}

static inline yomp_vec3 quat_turn(yomp_quat by, yomp_vec3 a) {
    yomp_vec3 axis = vec3(by.x, by.y, by.z), twice = vec3_scale(vec3_cross(axis, a), 2);
    return vec3_add(vec3_add_scaled(a, twice, by.w), vec3_cross(axis, twice));
}

/// `axis` is a unit vector.
static inline yomp_quat quat_about(yomp_vec3 axis, float degrees) {
    if (degrees == 0)
        return quat_identity();
    yomp_turn half = yomp_turn_of(0.5 * degrees);
    float sine = (float)half.sine;
    return (yomp_quat){axis.x * sine, axis.y * sine, axis.z * sine, (float)half.cosine};
}

static inline yomp_quat quat_yaw(float degrees) {
    return quat_about(vec3(0, 1, 0), degrees);
}

/// Degrees about X, then Y, then Z.
yomp_quat yomp_quat_from_angles(yomp_vec3 degrees);
/// The short turn from one direction to another. Neither need be of unit length.
yomp_quat yomp_quat_between(yomp_vec3 from, yomp_vec3 to);
/// At an even rate, the short way.
yomp_quat yomp_quat_slerp(yomp_quat a, yomp_quat b, float fraction);
/// The yaw that it gives the X axis, which no amount of pitch changes.
float yomp_quat_heading(yomp_quat a);

/// A scale, then a rotation, then a translation.
typedef struct yomp_placement {
    yomp_quat rotation;
    yomp_vec3 translation, scale;
} yomp_placement;

static inline yomp_placement placement_of(yomp_quat rotation, yomp_vec3 translation) {
    return (yomp_placement){rotation, translation, {1, 1, 1}};
}

static inline yomp_vec3 matrix_column(const yomp_matrix *m, int column) {
    return vec3(m->columns[column][0], m->columns[column][1], m->columns[column][2]);
}

static inline yomp_vec3 matrix_origin(const yomp_matrix *m) {
    return matrix_column(m, 3);
}

static inline yomp_matrix matrix_of(yomp_vec3 x, yomp_vec3 y, yomp_vec3 z, yomp_vec3 origin) {
    return (yomp_matrix){
        {{x.x, x.y, x.z, 0}, {y.x, y.y, y.z, 0}, {z.x, z.y, z.z, 0}, {origin.x, origin.y, origin.z, 1}}};
}

static inline yomp_matrix matrix_identity(void) {
    return matrix_of(vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1), vec3(0, 0, 0));
}

static inline void matrix_set_origin(yomp_matrix *m, yomp_vec3 origin) {
    memcpy(m->columns[3], &origin, sizeof origin);
}

static inline yomp_vec3 matrix_direction(const yomp_matrix *m, yomp_vec3 a) {
    yomp_vec3 sum = vec3_add_scaled(vec3_scale(matrix_column(m, 0), a.x), matrix_column(m, 1), a.y);
    return vec3_add_scaled(sum, matrix_column(m, 2), a.z);
}

static inline yomp_vec3 matrix_point(const yomp_matrix *m, yomp_vec3 a) {
    return vec3_add(matrix_direction(m, a), matrix_origin(m));
}

/// `inner`, and then `outer`.
static inline yomp_matrix matrix_mul(const yomp_matrix *outer, const yomp_matrix *inner) {
    typedef float column __attribute__((vector_size(16), aligned(4), may_alias));
    const column *by = (const column *)outer->columns;
    yomp_matrix product;
    column *out = (column *)product.columns;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        out[i] = by[0] * inner->columns[i][0] + by[1] * inner->columns[i][1] + by[2] * inner->columns[i][2];
    out[3] += by[3];
    return product;
}

static inline float matrix_determinant(const yomp_matrix *m) {
    return vec3_dot(matrix_column(m, 0), vec3_cross(matrix_column(m, 1), matrix_column(m, 2)));
}

static inline yomp_matrix matrix_turning(yomp_quat q, yomp_vec3 origin) {
    float x = 2 * q.x, y = 2 * q.y, z = 2 * q.z;
    return matrix_of(vec3(1 - y * q.y - z * q.z, x * q.y + z * q.w, x * q.z - y * q.w),
                     vec3(x * q.y - z * q.w, 1 - x * q.x - z * q.z, y * q.z + x * q.w),
                     vec3(x * q.z + y * q.w, y * q.z - x * q.w, 1 - x * q.x - y * q.y), origin);
}

yomp_matrix yomp_matrix_from(yomp_placement placement);
/// Loses any shear. A mirror becomes a negative scale along X.
yomp_placement yomp_placement_from(const yomp_matrix *matrix);
/// A matrix that flattens space has none, and gives the identity.
yomp_matrix yomp_matrix_inverse(const yomp_matrix *matrix);

static inline yomp_quat matrix_rotation(const yomp_matrix *m) {
    return yomp_placement_from(m).rotation;
}

#endif
