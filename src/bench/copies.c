#include "bench/copies.h"

#include "base/system.h"
#include "base/vector.h"

#include <string.h>

/// Keeps the time since `*start` if that is the least yet, and starts the next lap.
static void lap(double *start, double *least) {
    *least = min_double(*least, yomp_thread_seconds() - *start);
    *start = yomp_thread_seconds();
}

static bool time_checkpoints(yomp_world *world, int rounds, yomp_copy_outcome *outcome, yomp_error *error) {
    yomp_checkpoint *checkpoint = yomp_checkpoint_create(error);
    bool sound = checkpoint != NULL;
    double start = yomp_thread_seconds();
    for (int round = 0; sound && round < rounds; round++, lap(&start, &outcome->save))
        sound = yomp_checkpoint_save(checkpoint, world, error);
    for (int round = 0; sound && round < rounds; round++, lap(&start, &outcome->load))
        sound = yomp_checkpoint_load(checkpoint, world, error);
    yomp_checkpoint_destroy(checkpoint);
    return sound;
}

bool yomp_time_copies(yomp_world *world, int rounds, yomp_copy_outcome *outcome, yomp_error *error) {
    size_t size = yomp_world_snapshot(world, NULL, 0);
    *outcome = (yomp_copy_outcome){size, INFINITY, INFINITY, INFINITY, INFINITY, INFINITY, INFINITY};
    char *saved = yomp_allocate_zeroed(2, size);
    if (!saved)
        return yomp_out_of_memory(error);
    double start = yomp_thread_seconds();
    for (int round = 0; round < rounds; round++, lap(&start, &outcome->snapshot))
        yomp_world_snapshot(world, saved + size, size);
    // The restores read this copy, so that no compiler can leave it out.
    for (int round = 0; round < rounds; round++, lap(&start, &outcome->copy))
        memcpy(saved, saved + size, size);
    bool restored = true;
    for (int round = 0; restored && round < rounds; round++, lap(&start, &outcome->restore))
        restored = yomp_world_restore(world, saved, size, error);
    for (int round = 0; round < rounds; round++, lap(&start, &outcome->hash))
        yomp_world_hash(world);
    yomp_free(saved);
    return restored && time_checkpoints(world, rounds, outcome, error);
}
