// The triangles around one capsule, in its own frame, and the two questions that can be asked of them.
//
// In that frame the capsule stands upright, so both have closed forms. Each kernel answers for every
// triangle, several at a time; the answers have the same bits at every width.
#ifndef YOMP_COLLIDE_NEARBY_H
#define YOMP_COLLIDE_NEARBY_H

#include "collide/mesh.h"

#include <float.h>

/// The rest height of a triangle that the capsule would fall past.
#define YOMP_NO_REST (-FLT_MAX)

/// Columns of floats, one row for each triangle: its nine coordinates, then the last kernel's answer.
enum {
    YOMP_COLUMN_CORNERS = 0,
    YOMP_COLUMN_MEASURE = 9,
    YOMP_COLUMN_POINT,
    YOMP_COLUMN_NORMAL = YOMP_COLUMN_POINT + 3,
    YOMP_COLUMN_ON_FACE = YOMP_COLUMN_NORMAL + 3,
    YOMP_COLUMN_COUNT
};

/// A box in the frame that has its origin at `origin`.
typedef struct yomp_region {
    yomp_point origin;
    const yomp_axes *axes; ///< NULL for the world's own.
    yomp_vec3 low, high;
    uint32_t mask; ///< Collision layers.
    uint32_t root; ///< For the kernels: a piece's triangles are added to those taken already.
} yomp_region;

enum { YOMP_TRACT_NODES = 2 };

/// The fixed packets that meet a box, in the order that a gather meets them. A gather within that box tests
/// these in place of walking the tree, and takes exactly the same triangles. Zero holds nothing.
typedef struct yomp_tract {
    yomp_vec3 low, high;
    uint32_t met; ///< The lanes that the last gather read, as bits.
    bool crowded; ///< There are too many to hold.
    yomp_node nodes[YOMP_TRACT_NODES];
} yomp_tract;

typedef struct yomp_nearby yomp_nearby;

typedef struct yomp_kernels {
    int lanes;
    bool (*gather)(yomp_nearby *nearby, const yomp_mesh *mesh, const yomp_region *region);
    int (*rest)(yomp_nearby *nearby, float x, float z, float radius);
    int (*nearest)(yomp_nearby *nearby, yomp_vec3 bottom, float top);
} yomp_kernels;

/// Scratch for one thread. It grows to the most triangles that it has held, and stays so.
struct yomp_nearby {
    yomp_kernels kernels;
    int count, capacity;
    float *columns;
    uint32_t *triangles;
    float lag;         ///< The share of this tick's motion that pieces are taken not to have made yet.
    unsigned ignored;  ///< Kinds of piece.
    yomp_tract *tract; ///< Of whoever is gathering, for this mesh. May be NULL.
};

/// One row's answer.
typedef struct yomp_touch {
    float measure;
    yomp_vec3 point; ///< On the triangle.
    yomp_vec3 normal;
    bool on_face; ///< Not on an edge or a corner.
    uint32_t triangle;
} yomp_touch;

/// `lanes` is 4, or 0 for the widest that the processor has.
bool yomp_nearby_init(yomp_nearby *nearby, int lanes);
void yomp_nearby_free(yomp_nearby *nearby);

bool yomp_gather_pieces(yomp_nearby *nearby, const yomp_mesh *mesh, const yomp_region *region);
bool yomp_gather_foreign(yomp_nearby *nearby, const yomp_mesh *mesh, const yomp_region *region);

/// Takes every triangle that meets the region, and some near it, in a fixed order. False when memory runs
/// out.
static inline bool yomp_gather(yomp_nearby *nearby, const yomp_mesh *mesh, const yomp_region *region) {
    return nearby->kernels.gather(nearby, mesh, region) &&
           (!mesh->owners.count || yomp_gather_pieces(nearby, mesh, region)) &&
           (!mesh->foreign.surface_count || yomp_gather_foreign(nearby, mesh, region));
}

/// Asks for the packets that the next gather in a tract is likely to read.
static inline void yomp_prefetch_tract(const yomp_mesh *mesh, const yomp_tract *tract) {
    const size_t usual_packet = 192;
    for (unsigned met = tract->met; met; met &= met - 1) {
        int lane = __builtin_ctz(met);
        yomp_prefetch(
            yomp_leaf(mesh, tract->nodes[lane / YOMP_PACKET_SIZE].children[lane % YOMP_PACKET_SIZE]),
            usual_packet);
    }
}

/// Lowers a sphere at (x, z) from far above onto each triangle. The measure is the height of its lowest
/// point at rest, and the normal is the face's, turned upward. Returns the highest row, or -1.
static inline int yomp_rest(yomp_nearby *nearby, float x, float z, float radius) {
    return nearby->kernels.rest(nearby, x, z, radius);
}

/// Finds each triangle's nearest point to the axis that rises from `bottom` to the height `top`. The
/// measure is the distance; where the axis goes through a face it is the negative of how far. The normal
/// points at the axis. Returns the nearest row, or -1.
static inline int yomp_nearest(yomp_nearby *nearby, yomp_vec3 bottom, float top) {
    return nearby->kernels.nearest(nearby, bottom, top);
}

static inline float *yomp_column(const yomp_nearby *nearby, int column) {
    return nearby->columns + (ptrdiff_t)column * nearby->capacity;
}

static inline yomp_vec3 yomp_row_vector(const yomp_nearby *nearby, int column, int row) {
    return vec3(yomp_column(nearby, column)[row], yomp_column(nearby, column + 1)[row],
                yomp_column(nearby, column + 2)[row]);
}

static inline yomp_touch yomp_touch_at(const yomp_nearby *nearby, int row) {
    return (yomp_touch){yomp_column(nearby, YOMP_COLUMN_MEASURE)[row],
                        yomp_row_vector(nearby, YOMP_COLUMN_POINT, row),
                        yomp_row_vector(nearby, YOMP_COLUMN_NORMAL, row),
                        yomp_column(nearby, YOMP_COLUMN_ON_FACE)[row] != 0, nearby->triangles[row]};
}

// For the kernels.
bool yomp_nearby_grow(yomp_nearby *nearby);
yomp_kernels yomp_kernels_4_wide(void);
yomp_kernels yomp_kernels_8_wide(void);

#endif
