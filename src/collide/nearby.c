#include "collide/nearby.h"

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
    grown.columns = yomp_allocate_zeroed((size_t)grown.capacity * YOMP_COLUMN_COUNT, sizeof(float));
    grown.triangles = yomp_allocate_zeroed((size_t)grown.capacity, sizeof(uint32_t));
    if (!grown.columns || !grown.triangles) {
        yomp_nearby_free(&grown);
        return false;
    }
    if (nearby->count) {
        for (int column = 0; column < YOMP_COLUMN_MEASURE; column++)
            memcpy(yomp_column(&grown, column), yomp_column(nearby, column), nearby->count * sizeof(float));
        memcpy(grown.triangles, nearby->triangles, nearby->count * sizeof(uint32_t));
    }
    yomp_free(nearby->columns);
    yomp_free(nearby->triangles);
    nearby->columns = grown.columns;
    nearby->triangles = grown.triangles;
    nearby->capacity = grown.capacity;
    return true;
}

static yomp_transform part_way(const yomp_piece *piece, float lag) {
    const yomp_transform *at = &piece->at, *before = &piece->before;
    if (lag == 0 || !piece->moved)
        return *at;
    return (yomp_transform){point_lerp(at->x, before->x, lag), point_lerp(at->y, before->y, lag),
                            point_lerp(at->z, before->z, lag), point_lerp(at->origin, before->origin, lag)};
}

/// Holds the region however it is turned.
static yomp_bounds box_around(const yomp_region *region, const yomp_axes *axes) {
    yomp_vec3 centre = vec3_lerp(region->low, region->high, 0.5f);
    return yomp_bounds_around(point_add(region->origin, axes_to_world(axes, centre)),
                              vec3_length(vec3_sub(region->high, centre)));
}

/// The region is taken into each piece's frame, and so its triangles come out in the region's.
bool yomp_gather_pieces(yomp_nearby *nearby, const yomp_mesh *mesh, const yomp_region *region) {
    yomp_axes own = region->axes ? *region->axes : axes_of_world();
    yomp_bounds box = box_around(region, &own);
    uint32_t cursor = 0;
    for (int i;
         (i = yomp_next_piece(&mesh->pieces, &box, YOMP_SOLID_PIECES & ~nearby->ignored, &cursor)) >= 0;) {
        yomp_transform at = part_way(&mesh->pieces.items[i], nearby->lag);
        yomp_axes axes = {transform_to_local(&at, own.right), transform_to_local(&at, own.up),
                          transform_to_local(&at, own.back)};
        yomp_region local = {transform_undo_point(&at, region->origin),
                             axes_are_world(&axes) ? NULL : &axes,
                             region->low,
                             region->high,
                             region->mask,
                             mesh->pieces.items[i].root};
        if (!nearby->kernels.gather(nearby, mesh, &local))
            return false;
    }
    return true;
}

typedef struct gathering {
    yomp_nearby *nearby;
    yomp_point origin;
    yomp_axes axes;
} gathering;

static bool take_foreign(void *context, const yomp_point corners[3], uint32_t id) {
    const gathering *into = context;
    yomp_nearby *nearby = into->nearby;
    if (nearby->count + YOMP_PACKET_SIZE > nearby->capacity && !yomp_nearby_grow(nearby))
        return false;
    for (int i = 0; i < 3; i++) {
        yomp_vec3 at = axes_to_local(&into->axes, point_sub(corners[i], into->origin));
        yomp_column(nearby, YOMP_COLUMN_CORNERS + 3 * i)[nearby->count] = at.x;
        yomp_column(nearby, YOMP_COLUMN_CORNERS + 3 * i + 1)[nearby->count] = at.y;
        yomp_column(nearby, YOMP_COLUMN_CORNERS + 3 * i + 2)[nearby->count] = at.z;
    }
    nearby->triangles[nearby->count++] = id;
    return true;
}

bool yomp_gather_foreign(yomp_nearby *nearby, const yomp_mesh *mesh, const yomp_region *region) {
    gathering into = {nearby, region->origin, region->axes ? *region->axes : axes_of_world()};
    yomp_bounds box = {point_add(region->origin, region->low), point_add(region->origin, region->high)};
    return yomp_visit_foreign(&mesh->foreign, region->axes ? box_around(region, region->axes) : box,
                              region->mask, take_foreign, &into);
}

void yomp_nearby_free(yomp_nearby *nearby) {
    yomp_free(nearby->columns);
    yomp_free(nearby->triangles);
    *nearby = (yomp_nearby){0};
}
