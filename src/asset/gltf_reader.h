// What the parts of the puppet reader share.
#ifndef YOMP_ASSET_GLTF_READER_H
#define YOMP_ASSET_GLTF_READER_H

#include "asset/gltf_accessor.h"
#include "asset/gltf_nodes.h"

/// A small file can name the same data any number of times, so each of these is a limit on the total.
typedef enum yomp_gltf_total {
    YOMP_GLTF_NODES,
    YOMP_GLTF_JOINTS,
    YOMP_GLTF_VERTICES,
    YOMP_GLTF_TRIANGLES,
    YOMP_GLTF_SHOWN_VERTICES,
    YOMP_GLTF_CLIPS,
    YOMP_GLTF_KEY_NUMBERS,
    YOMP_GLTF_IMAGE_BYTES,
    YOMP_GLTF_TOTALS
} yomp_gltf_total;

typedef struct yomp_gltf_material {
    yomp_mesh_part look; ///< With no triangles.
    uint32_t uv_set;
    float uv_rows[2][3]; ///< Times (u, v, 1).
} yomp_gltf_material;

/// What a mesh asks of the nodes that show it.
typedef struct yomp_gltf_mesh_needs {
    uint32_t joint_count;
    size_t vertex_count;
    bool lacks_weights;
} yomp_gltf_mesh_needs;

struct yomp_gltf_reader {
    yomp_gltf file;
    yomp_json_list images, textures, samplers;
    yomp_gltf_bytes *open_images;
    yomp_gltf_material *materials; ///< The file's, and then the default.
    yomp_gltf_mesh_needs *mesh_needs;
    const yomp_gltf_node *nodes;
    yomp_puppet *puppet;
    size_t totals[YOMP_GLTF_TOTALS];
};

/// Zeroed memory in the puppet's arena, or NULL after a fault.
void *yomp_gltf_keep(yomp_gltf_reader *reader, size_t count, size_t size);
/// Adds to a total. Passing its limit is a fault of `value`. False after any fault.
bool yomp_gltf_count(yomp_gltf_reader *reader, yomp_gltf_total total, size_t count, const cJSON *value);

/// A distinct name for each of `list`, in the puppet's arena, or NULL after a fault. Of those that share one,
/// the first keeps it, with any that is `favoured` before the rest. Those with none are "`noun` N".
const char **yomp_gltf_name_all(yomp_gltf_reader *reader, const yomp_json_list *list, const char *noun,
                                const bool *favoured);

/// Also reads the images that they show.
void yomp_gltf_read_materials(yomp_gltf_reader *reader);
void yomp_gltf_read_meshes(yomp_gltf_reader *reader);
void yomp_gltf_read_takes(yomp_gltf_reader *reader);

#endif
