// The triangles of a glTF primitive, whether it is a list, a strip or a fan.
#ifndef YOMP_ASSET_GLTF_PRIMITIVE_H
#define YOMP_ASSET_GLTF_PRIMITIVE_H

#include "asset/gltf_accessor.h"

typedef struct yomp_gltf_primitive {
    const cJSON *attributes;
    const yomp_gltf_accessor *positions, *indices;
    uint32_t mode;
    size_t triangle_count;
} yomp_gltf_primitive;

/// False if it has no triangles, or after a fault.
bool yomp_gltf_open_primitive(yomp_gltf *file, const cJSON *value, yomp_gltf_primitive *primitive);
/// The vertex at a triangle's corner. One that the primitive lacks is a fault.
bool yomp_gltf_find_corner(yomp_json *json, const yomp_gltf_primitive *primitive, size_t triangle,
                           size_t corner, uint32_t *vertex);

#endif
