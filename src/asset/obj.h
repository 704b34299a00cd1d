// Wavefront OBJ, read for its triangles and material names.
#ifndef YOMP_ASSET_OBJ_H
#define YOMP_ASSET_OBJ_H

#include "base/memory.h"
#include "yomp.h"

typedef struct yomp_model_triangle {
    uint32_t corners[3]; ///< Indices of vertices, from 0.
    uint32_t material;   ///< 0 for none, or else 1 more than an index of materials.
} yomp_model_triangle;

/// Zero is an empty model.
typedef struct yomp_model {
    YOMP_ARRAY(yomp_point) vertices;
    YOMP_ARRAY(yomp_model_triangle) triangles;
    YOMP_ARRAY(char *) materials;
} yomp_model;

/// `text` is UTF-8 and ends with a NUL; `path` is for messages. Free the model whatever the result.
bool yomp_read_obj(const char *text, const char *path, yomp_model *model, yomp_error *error);
void yomp_model_free(yomp_model *model);

#endif
