// Finds an item of an array by its 64-bit hash. Zero is empty.
#ifndef YOMP_BASE_INDEX_H
#define YOMP_BASE_INDEX_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct yomp_index {
    struct yomp_index_slot *slots;
    size_t count, capacity;
} yomp_index;

/// The number that was last noted under `hash`, or -1.
int yomp_index_find(const yomp_index *index, uint64_t hash);
/// False when memory runs out.
bool yomp_index_note(yomp_index *index, uint64_t hash, int number);
void yomp_index_free(yomp_index *index);

#endif
