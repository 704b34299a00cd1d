// What the crowd asks of a character controller, so that yomp and a peer get the same orders.
#ifndef YOMP_BENCH_CONTROLLER_H
#define YOMP_BENCH_CONTROLLER_H

#ifdef __cplusplus
extern "C" {
#endif

#include "yomp.h"

typedef struct yomp_crowd_def {
    yomp_world *world;         ///< With nobody in it. A peer leaves it alone.
    const yomp_point *corners; ///< Its fixed triangles.
    size_t triangle_count;
    yomp_spawn_def member;
    int count;
} yomp_crowd_def;

typedef struct yomp_reading {
    yomp_point feet;
    bool grounded;
} yomp_reading;

typedef struct yomp_built_mesh {
    double seconds; ///< Of thread CPU time, from the corners to a mesh that can be queried.
    size_t bytes;   ///< 0 if memory ran out.
} yomp_built_mesh;

typedef struct yomp_controller {
    const char *name;
    /// NULL on a fault.
    void *(*create)(const yomp_crowd_def *def, yomp_error *error);
    void (*destroy)(void *crowd);
    /// Moves a character and stops it.
    void (*place)(void *crowd, int index, yomp_point feet);
    /// Sets it running.
    void (*steer)(void *crowd, int index, double yaw);
    /// A peer is only asked to jump.
    void (*press)(void *crowd, int index, const char *button);
    /// One tick for everyone. Nothing else is timed.
    void (*step)(void *crowd);
    yomp_reading (*read)(void *crowd, int index);
    yomp_built_mesh (*build_mesh)(const yomp_point *corners, size_t triangle_count);
} yomp_controller;

/// The whole tick, through the public API. It leaves its characters in the world.
extern const yomp_controller yomp_own_controller;

/// A part of `make bench` that prints its own table.
typedef struct yomp_extra_bench {
    const char *name;
    void (*run)(int runs);
} yomp_extra_bench;

// `make bench` links its own of these in place of src/bench/alone.c.

/// NULL for none.
extern const yomp_controller *const yomp_bench_peer;
/// Ends with one that has no name.
extern const yomp_extra_bench yomp_extra_benches[];

#ifdef __cplusplus
}
#endif

#endif
