// What a level takes from a model file, whatever its format.
#ifndef YOMP_ASSET_MODEL_H
#define YOMP_ASSET_MODEL_H

#include "base/memory.h"
#include "yomp.h"

enum { YOMP_MAX_MODEL_MATERIALS = 32768, YOMP_MAX_MODEL_BYTES = 1 << 30 };

typedef struct yomp_model_triangle {
    uint32_t corners[3]; ///< Indices of vertices, from 0.
    uint32_t material;   ///< 0 for none, or else 1 more than an index of materials.
} yomp_model_triangle;

typedef struct yomp_model_marker {
    const char *name;
    yomp_point at;
    yomp_point forward; ///< Of any length. Not yet a yaw, since the map may tilt the model.
} yomp_model_marker;

/// Zero is an empty model.
typedef struct yomp_model {
    YOMP_ARRAY(yomp_point) vertices;
    YOMP_ARRAY(yomp_model_triangle) triangles;
    YOMP_ARRAY(const char *) materials;
    YOMP_ARRAY(yomp_model_marker) markers; ///< Names may repeat.
    yomp_arena names;
} yomp_model;

/// These copy the name. False when memory runs out.
bool yomp_model_add_material(yomp_model *model, const char *name, size_t length);
bool yomp_model_add_marker(yomp_model *model, yomp_model_marker marker);
void yomp_model_free(yomp_model *model);

#endif
