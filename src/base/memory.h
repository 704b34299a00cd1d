// The heap, arenas and growing arrays.
#ifndef YOMP_BASE_MEMORY_H
#define YOMP_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

/// The library's malloc, calloc, realloc and free, which go through the host's allocator if it has set one.
void *yomp_allocate(size_t size);
void *yomp_allocate_zeroed(size_t count, size_t size);
/// NULL, with the block untouched, when memory runs out.
void *yomp_reallocate(void *block, size_t old_size, size_t size);
void yomp_free(void *block);

// The analyser finds leaks and uses after free only among the names that it knows.
#if defined(__clang_analyzer__) && !defined(YOMP_DEFINES_THE_HEAP)
#include <stdlib.h>
#define yomp_allocate malloc
#define yomp_allocate_zeroed calloc
#define yomp_free free
#endif

/// A block on whole cache lines and, if it is big, large pages.
void *yomp_allocate_pages(size_t size);
/// Moves a heap block into one of those. Where that fails it stays put. Only `size` bytes are kept.
void *yomp_rehouse(void *bytes, size_t size);

/// Many allocations that are freed together. Zero is an empty arena.
typedef struct yomp_arena {
    struct yomp_block *newest;
} yomp_arena;

/// Zeroed. NULL when memory runs out.
void *yomp_arena_take(yomp_arena *arena, size_t size);
char *yomp_arena_copy(yomp_arena *arena, const char *text, size_t length);
void yomp_arena_free(yomp_arena *arena);

/// Moves all of `part` into `arena`, leaving it empty.
void yomp_arena_absorb(yomp_arena *arena, yomp_arena *part);

/// Makes room for `needed` items in the heap array that `*items` points at. On failure it is untouched.
bool yomp_reserve(void *items, size_t *capacity, size_t needed, size_t item_size);

/// Asks for memory that will soon be read.
static inline void yomp_prefetch(const void *bytes, size_t size) {
    const size_t cache_line = 64;
    if (!size)
        return;
#pragma GCC unroll 8
    for (size_t offset = 0; offset < size; offset += cache_line)
        __builtin_prefetch((const char *)bytes + offset);
    __builtin_prefetch((const char *)bytes + size - 1);
    // gcc takes a function that only prefetches for one with no effect, and drops calls to it.
    __asm__ volatile("");
}

/// A growing array: `YOMP_ARRAY(int) numbers = {0};`. Release it with `yomp_free(numbers.items)`.
#define YOMP_ARRAY(type)                                                                                     \
    struct {                                                                                                 \
        type *items;                                                                                         \
        size_t count, capacity;                                                                              \
    }

#define YOMP_RESERVE(array, needed)                                                                          \
    yomp_reserve(&(array).items, &(array).capacity, (needed), sizeof(__typeof__(*(array).items)))

/// False when memory runs out.
#define YOMP_PUSH(array, item)                                                                               \
    (YOMP_RESERVE(array, (array).count + 1) && ((array).items[(array).count++] = (item), true))

#endif
