// glTF 2.0 and GLB, read for the triangles, material names and empties of a level.
#ifndef YOMP_ASSET_GLTF_H
#define YOMP_ASSET_GLTF_H

#include "asset/model.h"
#include "base/text.h"

#define YOMP_FBX_ADVICE "import it into Blender, and export it as glTF 2.0"

typedef struct yomp_gltf_source {
    const char *path;  ///< For messages.
    const char *bytes; ///< Of either form: the content says which, and not the name.
    size_t size;
    /// Reads a buffer's file, whose name is relative to the folder of this one.
    bool (*read_beside)(void *context, const char *name, yomp_text *bytes, yomp_error *error);
    void *context;
} yomp_gltf_source;

/// Flattens the default scene. Free the model whatever the result.
bool yomp_read_gltf(const yomp_gltf_source *source, yomp_model *model, yomp_error *error);

#endif
