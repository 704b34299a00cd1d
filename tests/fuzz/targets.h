// What is fuzzed. docs/hardening.md says how to run it.
#ifndef YOMP_TESTS_FUZZ_TARGETS_H
#define YOMP_TESTS_FUZZ_TARGETS_H

#include "../unit/support/essential.h"
#include "../unit/support/workshop.h"
#include "base/text.h"
#include "base/vector.h"

#include <string.h>

typedef struct fuzz_target {
    const char *name;
    /// Called once. It gives its seeds to add_seed; those that hold state are made afresh by this build.
    void (*prepare)(void);
    /// Whether the input was taken as sound, as every seed must be. A broken promise aborts.
    bool (*run)(const char *bytes, size_t size);
    int quick_runs; ///< In the seeded pass.
} fuzz_target;

extern const fuzz_target obj_target, gltf_target, condition_target, profile_target, recording_target,
    snapshot_target, server_target, client_target;

/// NULL after the last.
extern const fuzz_target *const fuzz_targets[];
/// Ends the program if there is none.
const fuzz_target *find_target(const char *name);

/// Each driver has its own.
void add_seed(const char *bytes, size_t size);
yomp_text read_whole(const char *path);
void add_seed_file(const char *path);

#define promise(condition)                                                                                   \
    ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), abort()))

/// Passes `accepted` on, once it has checked that a refusal gave its reason.
static inline bool explained(bool accepted, const yomp_error *error) {
    promise(accepted || error->message[0]);
    return accepted;
}

/// Runs a character about the workshop for a tick, as the dice say.
void act_at_random(yomp_world *world, yomp_id id, const char *const *weapons, dice *dice);

#endif
