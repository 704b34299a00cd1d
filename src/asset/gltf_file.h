// An open glTF file: its container, its top-level arrays, and the bytes of its buffers.
#ifndef YOMP_ASSET_GLTF_FILE_H
#define YOMP_ASSET_GLTF_FILE_H

#include "asset/gltf.h"
#include "asset/json.h"

typedef struct yomp_gltf_bytes {
    const unsigned char *start;
    size_t size;
} yomp_gltf_bytes;

typedef struct yomp_gltf {
    yomp_json json;
    const yomp_gltf_source *source;
    yomp_json_list buffers, views, accessors, materials, meshes, nodes, skins, scenes;
    yomp_gltf_bytes binary_chunk;
    // Parts are opened at first use, and once: a level need not pay for textures and clips.
    yomp_gltf_bytes *open_buffers;
    struct yomp_gltf_view *open_views;
    struct yomp_gltf_accessor **open_accessors;
    /// Running totals, since a small file can name the same data any number of times.
    size_t buffer_bytes, sparse_elements;
} yomp_gltf;

typedef struct yomp_gltf_view {
    yomp_gltf_bytes bytes;
    size_t stride; ///< 0 if elements are packed.
} yomp_gltf_view;

/// Close the file whatever the result. `source` must outlive it.
bool yomp_gltf_open(yomp_gltf *file, const yomp_gltf_source *source, yomp_error *error);
void yomp_gltf_close(yomp_gltf *file);

/// A data URI's bytes, or a file's. One that cannot be read is a fault if `is_needed`, and else a warning.
yomp_gltf_bytes yomp_gltf_read_uri(yomp_gltf *file, const cJSON *uri, bool is_needed);
/// Reads now each buffer that is a file of its own.
void yomp_gltf_open_buffer_files(yomp_gltf *file);
/// The buffer view whose index is `reference`, or NULL after a fault.
const yomp_gltf_view *yomp_gltf_open_view(yomp_gltf *file, const cJSON *reference);

static inline const cJSON *yomp_gltf_extension(yomp_json *json, const cJSON *object, const char *name) {
    return yomp_json_find(json, yomp_json_find(json, object, "extensions", cJSON_Object), name, cJSON_Object);
}

static inline uint32_t yomp_little_endian(const unsigned char *bytes, size_t size) {
    uint32_t value = 0;
    while (size--)
        value = value << 8 | bytes[size];
    return value;
}

#endif
