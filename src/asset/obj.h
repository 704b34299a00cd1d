// Wavefront OBJ, read for its triangles and material names.
#ifndef YOMP_ASSET_OBJ_H
#define YOMP_ASSET_OBJ_H

#include "asset/model.h"

/// `text` is UTF-8 and ends with a NUL; `path` is for messages. Free the model whatever the result.
bool yomp_read_obj(const char *text, const char *path, yomp_model *model, yomp_error *error);

#endif
