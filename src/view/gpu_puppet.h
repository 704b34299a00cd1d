// One puppet's meshes and images, in OpenGL's memory.
#ifndef YOMP_VIEW_GPU_PUPPET_H
#define YOMP_VIEW_GPU_PUPPET_H

#include "pose/puppet.h"
#include "view/shader.h"

/// Where a part starts in the buffers.
typedef struct yomp_gpu_part {
    size_t first_vertex, first_index;
} yomp_gpu_part;

/// It keeps no pointer to its puppet, and serves any that has the same hash.
typedef struct yomp_gpu_puppet {
    uint64_t hash;
    GLuint array, vertices, indices;
    yomp_arena arena;
    yomp_gpu_part **parts; ///< By mesh, and then by part.
    GLuint *textures;      ///< By image; 0 for one that is unused or cannot be read.
    int texture_count;
} yomp_gpu_puppet;

/// False when memory runs out, with nothing to free. An image that cannot be read is reported on standard
/// error, and left out.
bool yomp_gpu_puppet_upload(yomp_gpu_puppet *gpu, const yomp_puppet *puppet);
void yomp_gpu_puppet_free(yomp_gpu_puppet *gpu);

#endif
