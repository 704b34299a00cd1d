// For what a test or a benchmark cannot go on without.
#ifndef YOMP_TESTS_ESSENTIAL_H
#define YOMP_TESTS_ESSENTIAL_H

#include "yomp.h"

#include <stdio.h>
#include <stdlib.h>

static inline _Noreturn void give_up(const char *message) {
    fprintf(stderr, "%s\n", message);
    exit(EXIT_FAILURE);
}

static inline void require(bool done, const yomp_error *error) {
    if (!done)
        give_up(error->message);
}

/// Zeroed, and never NULL.
static inline void *allocate(size_t count, size_t size) {
    void *items = calloc(count ? count : 1, size);
    if (!items)
        give_up("out of memory");
    return items;
}

#endif
