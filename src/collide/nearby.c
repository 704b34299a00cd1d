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
