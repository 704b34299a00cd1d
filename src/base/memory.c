#define YOMP_DEFINES_THE_HEAP
#include "base/memory.h"

#include "base/system.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_SIZE = 16384, CACHE_LINE = 64 };
/// An arena that has filled this much goes on in large pages. The first touch of a small one costs as much as
/// filling it many times over.
enum { LARGE_ARENA = 512 << 10, LARGE_BLOCK = 2 << 20 };

/// The library's one global. Worlds share models and compiled profiles, so no block belongs to one of them.
static yomp_allocator host_allocator;

void yomp_set_allocator(const yomp_allocator *allocator) {
    host_allocator =
        allocator && allocator->allocate && allocator->release ? *allocator : (yomp_allocator){0};
}

static void *from_host(size_t size, size_t alignment) {
    return host_allocator.allocate(host_allocator.user, size ? size : 1, alignment);
}

void *yomp_allocate(size_t size) {
    return host_allocator.allocate ? from_host(size, alignof(max_align_t)) : malloc(size);
}

void *yomp_allocate_zeroed(size_t count, size_t size) {
    if (!host_allocator.allocate)
        return calloc(count, size);
    void *block = size && count > SIZE_MAX / size ? NULL : yomp_allocate(count * size);
    return block ? memset(block, 0, count * size) : NULL;
}

void *yomp_reallocate(void *block, size_t old_size, size_t size) {
    if (!host_allocator.allocate)
        return realloc(block, size);
    void *moved = yomp_allocate(size);
    // Lua takes it that shrinking never fails.
    if (!moved)
        return size <= old_size ? block : NULL;
    if (block)
        memcpy(moved, block, size < old_size ? size : old_size);
    yomp_free(block);
    return moved;
}

void yomp_free(void *block) {
    if (!host_allocator.release)
        free(block);
    else if (block)
        host_allocator.release(host_allocator.user, block);
}

void *yomp_allocate_pages(size_t size) {
    void *block = host_allocator.allocate ? from_host(size, CACHE_LINE) : yomp_take_pages(size, CACHE_LINE);
    return block || host_allocator.allocate ? block : malloc(size);
}

void *yomp_rehouse(void *bytes, size_t size) {
    void *home = size ? yomp_allocate_pages(size) : NULL;
    if (!home)
        return bytes;
    memcpy(home, bytes, size);
    yomp_free(bytes);
    return home;
}

struct yomp_block {
    struct yomp_block *older;
    size_t used, size;
    size_t total; ///< Of this and the older ones.
    bool zeroed;
    alignas(max_align_t) unsigned char bytes[];
};

static struct yomp_block *add_block(struct yomp_block *older, size_t size) {
    size_t total = older ? older->total : 0, room = size > BLOCK_SIZE ? size : BLOCK_SIZE;
    bool large = total >= LARGE_ARENA && size <= LARGE_BLOCK / 2;
    room = large ? LARGE_BLOCK - sizeof *older : room;
    struct yomp_block *block =
        large ? yomp_allocate_pages(LARGE_BLOCK) : yomp_allocate_zeroed(1, sizeof *block + room);
    if (block)
        *block = (struct yomp_block){older, 0, room, total + room, !large};
    return block;
}

void *yomp_arena_take(yomp_arena *arena, size_t size) {
    if (size > SIZE_MAX / 2)
        return NULL;
    size = (size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
    struct yomp_block *block = arena->newest;
    if (!block || block->size - block->used < size) {
        block = add_block(block, size);
        if (!block)
            return NULL;
        arena->newest = block;
    }
    unsigned char *taken = block->bytes + block->used;
    block->used += size;
    return block->zeroed ? taken : memset(taken, 0, size);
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
        yomp_free(arena->newest);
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
    array = yomp_reallocate(array, *capacity * item_size, wanted * item_size);
    if (!array)
        return false;
    if (wanted * item_size >= (size_t)2 * LARGE_BLOCK && !host_allocator.allocate)
        yomp_prefer_large_pages(array, wanted * item_size);
    memcpy(items, &array, sizeof array);
    *capacity = wanted;
    return true;
}
