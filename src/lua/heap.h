// The memory of one Lua state, which can all be freed without that state's help.
#ifndef YOMP_LUA_HEAP_H
#define YOMP_LUA_HEAP_H

#include <stddef.h>

/// Zero is an empty one. It must stay where it is while it has blocks.
typedef struct yomp_heap {
    struct yomp_heap_block *first;
    size_t used;
} yomp_heap;

/// As a lua_Alloc: a new size of 0 frees the block, and a failure gives NULL and leaves it as it was.
void *yomp_heap_resize(yomp_heap *heap, void *memory, size_t old_size, size_t new_size);
void yomp_heap_free(yomp_heap *heap);

#endif
