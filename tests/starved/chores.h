// What a host does, cut into parts that can each be tried again.
#ifndef YOMP_TESTS_STARVED_CHORES_H
#define YOMP_TESTS_STARVED_CHORES_H

#include "yomp.h"

typedef struct chore {
    const char *name;
    void (*set_up)(void);
    /// The only part that is starved.
    bool (*attempt)(yomp_error *error);
    /// A hash of what came of it. NULL where the calls have no way to fail, and do what they can.
    uint64_t (*outcome)(void);
} chore;

/// Ends with one that has no name.
extern const chore chores[];
/// Destroys all that a chore has made.
void clear_away(void);

#endif
