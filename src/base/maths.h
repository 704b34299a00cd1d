// Elementary functions from arithmetic alone: the system's round differently from machine to machine.
#ifndef YOMP_BASE_MATHS_H
#define YOMP_BASE_MATHS_H

#include "base/vector.h"

#define YOMP_PI 3.14159265358979323846
#define YOMP_DEGREES_PER_RADIAN (180 / YOMP_PI)

typedef struct yomp_turn {
    double sine, cosine;
} yomp_turn;

/// Exact at every right angle.
yomp_turn yomp_turn_of(double degrees);
/// In radians, from -pi to pi.
double yomp_atan2(double y, double x);
double yomp_exp(double x);
double yomp_log(double x);
double yomp_pow(double base, double exponent);

/// The same angle, above -180 and at most 180.
double yomp_wrap_degrees(double degrees);

/// Every double of this size or more is a whole number.
#define YOMP_WHOLE_FROM 4503599627370496.0

static inline double yomp_floor(double x) {
    if (!(fabs(x) < YOMP_WHOLE_FROM))
        return x;
    double whole = (double)(int64_t)x;
    return whole - (whole > x);
}

/// The part after the point, in [0, 1).
static inline float wrap_share(double x) {
    float share = (float)(x - yomp_floor(x));
    return share < 1 ? share : 0;
}

/// `a` turned left about y.
static inline yomp_vec3 vec3_turn(yomp_vec3 a, yomp_turn turn) {
    float sine = (float)turn.sine, cosine = (float)turn.cosine;
    return vec3(a.x * cosine + a.z * sine, a.y, a.z * cosine - a.x * sine);
}

/// The yaw that looks along `direction`.
static inline float vec3_yaw(yomp_vec3 direction) {
    return (float)(yomp_atan2(-direction.x, -direction.z) * YOMP_DEGREES_PER_RADIAN);
}

static inline yomp_vec3 vec3_looking(float yaw, float pitch) {
    yomp_turn raised = yomp_turn_of(pitch);
    return vec3_turn(vec3(0, (float)raised.sine, (float)-raised.cosine), yomp_turn_of(yaw));
}

#endif
