#include "lua/heap.h"

#include "base/memory.h"

/// Goes before what Lua is given.
typedef struct yomp_heap_block {
    struct yomp_heap_block *next, **link; ///< `link` is the pointer that leads here.
} header;

static void attach(header *block) {
    *block->link = block;
    if (block->next)
        block->next->link = &block->next;
}

static void release(header *block) {
    *block->link = block->next;
    if (block->next)
        block->next->link = block->link;
    yomp_free(block);
}

void *yomp_heap_resize(yomp_heap *heap, void *memory, size_t old_size, size_t new_size) {
    header *old = memory ? (header *)memory - 1 : NULL;
    if (!new_size) {
        if (old)
            release(old);
        heap->used -= old_size;
        return NULL;
    }
    header *block = yomp_reallocate(old, old ? sizeof *old + old_size : 0, sizeof *old + new_size);
    if (!block)
        return NULL;
    if (!memory)
        *block = (header){heap->first, &heap->first};
    attach(block);
    heap->used += new_size - old_size;
    return block + 1;
}

void yomp_heap_free(yomp_heap *heap) {
    for (header *block = heap->first, *next; block; block = next) {
        next = block->next;
        yomp_free(block);
    }
    *heap = (yomp_heap){0};
}
