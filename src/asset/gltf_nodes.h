// The node tree of a glTF file.
#ifndef YOMP_ASSET_GLTF_NODES_H
#define YOMP_ASSET_GLTF_NODES_H

#include "asset/gltf_file.h"
#include "base/transform.h"

typedef struct yomp_gltf_node {
    const cJSON *value;
    struct yomp_gltf_node *parent, *first_child, *next_sibling;
    yomp_transform world;
    int rank;       ///< In a walk of the trees, parents first.
    bool is_placed; ///< Reached from a root, as all are unless there is a cycle.
    bool is_in_scene, is_joint;
} yomp_gltf_node;

/// One for each of `file->nodes`, or NULL after a fault. They last until the file is closed.
/// The scene is the default one, or else the first; a file with no scenes has every node in it.
const yomp_gltf_node *yomp_gltf_read_nodes(yomp_gltf *file);

#endif
