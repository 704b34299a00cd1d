#include "base/memory.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_SIZE = 16384 };

struct yomp_block {
    struct yomp_block *older;
    size_t used, size;
    alignas(max_align_t) unsigned char bytes[];
};

void *yomp_arena_take(yomp_arena *arena, size_t size) {
    if (size > SIZE_MAX / 2)
        return NULL;
    size = (size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
    struct yomp_block *block = arena->newest;
    if (!block || block->size - block->used < size) {
        size_t room = size > BLOCK_SIZE ? size : BLOCK_SIZE;
        block = calloc(1, sizeof *block + room);
        if (!block)
            return NULL;
        block->older = arena->newest;
        block->size = room;
        arena->newest = block;
    }
    block->used += size;
    return block->bytes + block->used - size;
}

char *yomp_arena_copy(yomp_arena *arena, const char *text, size_t length) {
    char *copy = yomp_arena_take(arena, length + 1);
    if (copy && length)
        memcpy(copy, text, length);
    return copy;
}

void yomp_arena_free(yomp_arena *arena) {
    while (arena->newest) {
        struct yomp_block *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
}

void yomp_arena_absorb(yomp_arena *arena, yomp_arena *part) {
    struct yomp_block **oldest = &part->newest;
    while (*oldest)
        oldest = &(*oldest)->older;
    *oldest = arena->newest;
    arena->newest = part->newest;
    part->newest = NULL;
}

bool yomp_reserve(void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (needed <= *capacity)
        return true;
    size_t wanted = needed > *capacity * 2 ? needed : *capacity * 2;
    if (wanted > SIZE_MAX / 2 / item_size)
        return false;
    void *array;
    memcpy(&array, items, sizeof array);
    array = realloc(array, wanted * item_size);
    if (!array)
        return false;
    memcpy(items, &array, sizeof array);
    *capacity = wanted;
    return true;
}
