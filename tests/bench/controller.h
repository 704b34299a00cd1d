// What the crowd asks of a character controller, so that yomp and its peer get the same orders.
#ifndef YOMP_BENCH_CONTROLLER_H
#define YOMP_BENCH_CONTROLLER_H

#ifdef __cplusplus
extern "C" {
#endif

#include "yomp.h"

// The stock survivor's body and feel, but for the slope limit.
#define CROWD_HZ 60.0
#define CROWD_RADIUS 0.4
#define CROWD_HEIGHT 1.8
#define CROWD_STEP 0.4
#define CROWD_MAX_SLOPE 50.0
#define CROWD_SPEED 4.5
#define CROWD_JUMP_SPEED 7.0
#define CROWD_GRAVITY 29.43

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)

typedef struct crowd_def {
    const char *obj_path;
    const yomp_point *corners; ///< The same level, three to a triangle.
    size_t triangle_count;
    int characters;
    bool collide; ///< With each other. Only yomp is asked to.
} crowd_def;

typedef struct reading {
    yomp_point feet;
    bool grounded;
} reading;

typedef struct controller {
    void *(*create)(const crowd_def *def);
    void (*destroy)(void *crowd);
    /// Moves a character and stops it.
    void (*place)(void *crowd, int index, yomp_point feet);
    void (*steer)(void *crowd, int index, double yaw);
    void (*jump)(void *crowd, int index);
    /// One tick for everyone. Nothing else is timed.
    void (*step)(void *crowd);
    reading (*read)(void *crowd, int index);
} controller;

extern const controller yomp_controller, bullet_controller;

#ifdef __cplusplus
}
#endif

#endif
