// glTF 2.0 and GLB, read for the triangles, material names and empties of a level, or whole as a puppet.
#ifndef YOMP_ASSET_GLTF_H
#define YOMP_ASSET_GLTF_H

#include "asset/model.h"
#include "base/text.h"
#include "pose/puppet.h"

#define YOMP_FBX_ADVICE "import it into Blender, and export it as glTF 2.0"

typedef struct yomp_gltf_source {
    const char *path;  ///< For messages.
    const char *bytes; ///< Of either form: the content says which, and not the name.
    size_t size;
    /// Reads a buffer's or an image's file, whose name is relative to the folder of this one.
    bool (*read_beside)(void *context, const char *name, yomp_text *bytes, yomp_error *error);
    void *context;
} yomp_gltf_source;

/// Flattens the default scene. Free the model whatever the result.
bool yomp_read_gltf(const yomp_gltf_source *source, yomp_model *model, yomp_error *error);

/// A puppet is read in two steps, so that a caller can tell from the files' bytes that it has it already.
typedef struct yomp_gltf_reader yomp_gltf_reader;

/// Reads every file that the puppet needs. `source` must outlive the result, which is NULL after a fault.
yomp_gltf_reader *yomp_gltf_begin_puppet(const yomp_gltf_source *source, yomp_error *error);
/// Only once. The puppet keeps nothing of the source, and is empty after a fault.
bool yomp_gltf_read_puppet(yomp_gltf_reader *reader, yomp_puppet *puppet, yomp_error *error);
void yomp_gltf_end_puppet(yomp_gltf_reader *reader);

#endif
