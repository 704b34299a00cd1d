// A snapshot that never leaves the library, and so needs neither a checksum nor a check.
#include "world/snapshot.h"

struct yomp_checkpoint {
    yomp_text state;
    bool sealed; ///< A recording holds snapshots, and knows them by their checksums.
};

yomp_checkpoint *yomp_checkpoint_create(yomp_error *error) {
    yomp_checkpoint *checkpoint = yomp_allocate_zeroed(1, sizeof *checkpoint);
    if (!checkpoint)
        yomp_out_of_memory(error);
    return checkpoint;
}

void yomp_checkpoint_destroy(yomp_checkpoint *checkpoint) {
    if (checkpoint)
        yomp_text_free(&checkpoint->state);
    yomp_free(checkpoint);
}

bool yomp_checkpoint_save(yomp_checkpoint *checkpoint, const yomp_world *world, yomp_error *error) {
    yomp_text *state = &checkpoint->state;
    // Nothing is written unless all of it fits, so a failure leaves the last state whole.
    if (!yomp_reserve(&state->bytes, &state->capacity, yomp_copy_state_out(world, NULL, 0), 1))
        return yomp_out_of_memory(error);
    checkpoint->sealed = world->recorder != NULL;
    state->size = (checkpoint->sealed ? yomp_world_snapshot : yomp_copy_state_out)(world, state->bytes,
                                                                                   state->capacity);
    return true;
}

bool yomp_checkpoint_load(yomp_checkpoint *checkpoint, yomp_world *world, yomp_error *error) {
    yomp_text *state = &checkpoint->state;
    if (!state->size)
        return yomp_fail(error, "nothing has been saved in this checkpoint");
    if (world->recorder && !checkpoint->sealed) {
        yomp_seal_snapshot(state->bytes, state->size);
        checkpoint->sealed = true;
    }
    return yomp_copy_state_in(world, state->bytes, state->size, YOMP_OWN_STATE, error);
}
