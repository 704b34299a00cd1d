#include "collide/nearby.h"

#include <stdlib.h>
#include <string.h>

/// Not a power of two, so that the columns fall in different sets of the cache.
enum { FIRST_CAPACITY = 2072 };

static yomp_kernels widest_kernels(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        return yomp_kernels_8_wide();
#endif
    return yomp_kernels_4_wide();
}

bool yomp_nearby_init(yomp_nearby *nearby, int lanes) {
    *nearby = (yomp_nearby){.kernels = lanes == 4 ? yomp_kernels_4_wide() : widest_kernels()};
    return yomp_nearby_grow(nearby);
}

bool yomp_nearby_grow(yomp_nearby *nearby) {
    yomp_nearby grown = *nearby;
    grown.capacity = nearby->capacity * 2 + FIRST_CAPACITY;
    grown.columns = calloc((size_t)grown.capacity * YOMP_COLUMN_COUNT, sizeof(float));
    grown.triangles = calloc((size_t)grown.capacity, sizeof(uint32_t));
    if (!grown.columns || !grown.triangles) {
        yomp_nearby_free(&grown);
        return false;
    }
    if (nearby->count) {
        for (int column = 0; column < YOMP_COLUMN_MEASURE; column++)
            memcpy(yomp_column(&grown, column), yomp_column(nearby, column), nearby->count * sizeof(float));
        memcpy(grown.triangles, nearby->triangles, nearby->count * sizeof(uint32_t));
    }
    yomp_nearby_free(nearby);
    *nearby = grown;
    return true;
}

void yomp_nearby_free(yomp_nearby *nearby) {
    free(nearby->columns);
    free(nearby->triangles);
    *nearby = (yomp_nearby){0};
}

void yomp_prefetch_trail(const yomp_mesh *mesh, const yomp_trail *trail) {
    // The top of the tree stays in the cache, and so does all of a small one.
    const size_t small_tree = 2048;
    const uint32_t top_of_tree = 2;
    for (uint32_t i = top_of_tree; i < trail->count && mesh->packets.count > small_tree; i++) {
        uint32_t index = trail->visited[i] & ~YOMP_LEAF;
        if (trail->visited[i] & YOMP_LEAF && index < mesh->packets.count)
            yomp_prefetch(&mesh->packets.items[index], sizeof(yomp_packet));
        else if (trail->visited[i] < mesh->nodes.count)
            yomp_prefetch(&mesh->nodes.items[index], sizeof(yomp_node));
    }
}
