#include "asset/model.h"

#include <string.h>

bool yomp_model_add_material(yomp_model *model, const char *name, size_t length) {
    const char *copy = yomp_arena_copy(&model->names, name, length);
    return copy && YOMP_PUSH(model->materials, copy);
}

bool yomp_model_add_marker(yomp_model *model, yomp_model_marker marker) {
    marker.name = yomp_arena_copy(&model->names, marker.name, strlen(marker.name));
    return marker.name && YOMP_PUSH(model->markers, marker);
}

void yomp_model_free(yomp_model *model) {
    yomp_arena_free(&model->names);
    yomp_free(model->markers.items);
    yomp_free(model->materials.items);
    yomp_free(model->triangles.items);
    yomp_free(model->vertices.items);
    *model = (yomp_model){0};
}
