// Typed elements, read in place from a glTF file's buffers.
#ifndef YOMP_ASSET_GLTF_ACCESSOR_H
#define YOMP_ASSET_GLTF_ACCESSOR_H

#include "asset/gltf_file.h"

/// Each is its number of components.
typedef enum yomp_gltf_shape {
    YOMP_GLTF_SCALAR = 1,
    YOMP_GLTF_VEC2,
    YOMP_GLTF_VEC3,
    YOMP_GLTF_VEC4,
    YOMP_GLTF_MAT4 = 16
} yomp_gltf_shape;

/// Every element is known to lie within its buffer.
typedef struct yomp_gltf_accessor {
    const cJSON *value; ///< For messages.
    size_t count, stride;
    yomp_gltf_shape shape;
    const struct yomp_gltf_component *component;
    bool normalized;
    const unsigned char *elements; ///< NULL if they are all zero, but for the sparse ones.
    struct {
        size_t count, index_size;
        const unsigned char *indices, *elements;
    } sparse;
    const float *floats; ///< All of it, once a puppet has taken a copy.
} yomp_gltf_accessor;

/// The accessor whose index is `reference`, or NULL after a fault.
yomp_gltf_accessor *yomp_gltf_open_accessor(yomp_gltf *file, const cJSON *reference, yomp_gltf_shape shape);
/// The same, for one that must hold unsigned integers.
yomp_gltf_accessor *yomp_gltf_open_indices(yomp_gltf *file, const cJSON *reference, yomp_gltf_shape shape);
/// The same, for one that may be a VEC3 or a VEC4.
yomp_gltf_accessor *yomp_gltf_open_colours(yomp_gltf *file, const cJSON *reference);

/// Gives one number for each component. `index` must be below the count. Floats may be NaN or infinite.
void yomp_gltf_read_element(const yomp_gltf_accessor *accessor, size_t index, double *numbers);
/// Reads `count` elements from `first`. NaN or infinity is a fault.
bool yomp_gltf_read_floats(yomp_json *json, const yomp_gltf_accessor *accessor, size_t first, size_t count,
                           float *floats);

#endif
