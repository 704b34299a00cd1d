// Critically damped springs: a value that follows a target with no jump in its speed, at any tick rate.
#ifndef YOMP_BASE_SPRING_H
#define YOMP_BASE_SPRING_H

#include "base/maths.h"

typedef struct yomp_spring {
    float value, rate;
} yomp_spring;

/// One across the up axis.
typedef struct yomp_flat_spring {
    yomp_spring x, z;
} yomp_flat_spring;

/// It lags a moving target by 2 / `stiffness` seconds.
static inline void spring_follow(yomp_spring *spring, float target, float stiffness, float dt) {
    const float settled = 1e-5f;
    float off = spring->value - target, pull = spring->rate + stiffness * off, x = stiffness * dt;
    float decay = 1 / (1 + x * (1 + x * (0.5f + x * (1.0f / 6 + x / 24))));
    *spring = (yomp_spring){target + (off + pull * dt) * decay, (spring->rate - pull * x) * decay};
    if (fabsf(off) < settled && fabsf(spring->rate) < settled * stiffness)
        *spring = (yomp_spring){target, 0};
}

/// It gains speed toward a far target by no more than `pull`.
static inline void spring_follow_gently(yomp_spring *spring, float target, float stiffness, float pull,
                                        float dt) {
    float coasting = 2 * spring->rate / stiffness, slack = pull / (stiffness * stiffness);
    float off =
        clamp_float(target - spring->value, min_float(coasting, 0) - slack, max_float(coasting, 0) + slack);
    spring_follow(spring, off == target - spring->value ? target : spring->value + off, stiffness, dt);
}

/// The short way round.
static inline void spring_follow_yaw(yomp_spring *spring, float target, float stiffness, float dt) {
    spring->value = target + (float)yomp_wrap_degrees(spring->value - target);
    spring_follow(spring, target, stiffness, dt);
}

static inline void spring_follow_flat(yomp_flat_spring *spring, yomp_vec3 target, float stiffness, float dt) {
    spring_follow(&spring->x, target.x, stiffness, dt);
    spring_follow(&spring->z, target.z, stiffness, dt);
}

static inline yomp_flat_spring spring_at(yomp_vec3 value) {
    return (yomp_flat_spring){{value.x, 0}, {value.z, 0}};
}

static inline yomp_vec3 spring_value(const yomp_flat_spring *spring) {
    return vec3(spring->x.value, 0, spring->z.value);
}

#endif
