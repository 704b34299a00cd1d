#include "asset/gltf_primitive.h"

/// The modes below these are points and lines.
enum { TRIANGLES = 4, STRIP = 5, FAN = 6 };

bool yomp_gltf_open_primitive(yomp_gltf *file, const cJSON *value, yomp_gltf_primitive *primitive) {
    yomp_json *json = &file->json;
    const cJSON *mode = yomp_json_find(json, value, "mode", cJSON_Number);
    primitive->attributes = yomp_json_need(json, value, "attributes", cJSON_Object);
    const cJSON *positions = yomp_json_find(json, primitive->attributes, "POSITION", cJSON_Number);
    const cJSON *indices = yomp_json_find(json, value, "indices", cJSON_Number);
    primitive->mode = yomp_json_whole(json, mode, TRIANGLES);
    if (primitive->mode > FAN)
        return yomp_json_fault(json, mode, "is %u, which is no primitive mode", primitive->mode);
    if (primitive->mode < TRIANGLES || !positions)
        return false;
    primitive->positions = yomp_gltf_open_accessor(file, positions, YOMP_GLTF_VEC3);
    primitive->indices = indices ? yomp_gltf_open_indices(file, indices, YOMP_GLTF_SCALAR) : NULL;
    if (json->failed)
        return false;
    size_t corners = (primitive->indices ? primitive->indices : primitive->positions)->count;
    if (corners < 3 || (primitive->mode == TRIANGLES && corners % 3))
        return yomp_json_fault(json, value, "has %zu corners, which do not make whole triangles", corners);
    primitive->triangle_count = primitive->mode == TRIANGLES ? corners / 3 : corners - 2;
    return true;
}

/// Where a triangle's corner comes in the primitive's run of vertices or indices.
static size_t corner_number(uint32_t mode, size_t triangle, size_t corner) {
    if (mode == TRIANGLES)
        return 3 * triangle + corner;
    if (mode == FAN)
        return corner == 2 ? 0 : triangle + 1 + corner;
    // Every other triangle of a strip is turned over, so that they all face one way.
    return triangle + (triangle % 2 && corner ? 3 - corner : corner);
}

bool yomp_gltf_find_corner(yomp_json *json, const yomp_gltf_primitive *primitive, size_t triangle,
                           size_t corner, uint32_t *vertex) {
    size_t number = corner_number(primitive->mode, triangle, corner);
    *vertex = (uint32_t)number;
    if (!primitive->indices)
        return true;
    double index;
    yomp_gltf_read_element(primitive->indices, number, &index);
    *vertex = (uint32_t)index;
    return *vertex < primitive->positions->count ||
           yomp_json_fault(json, primitive->indices->value,
                           "names vertex %u at element %zu, but there are %zu", *vertex, number,
                           primitive->positions->count);
}
