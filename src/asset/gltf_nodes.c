#include "asset/gltf_nodes.h"

#include <math.h>

// ---- Transforms

static yomp_transform read_matrix(yomp_json *json, const cJSON *matrix) {
    double m[16] = {0};
    yomp_json_numbers(json, matrix, m, 16);
    // Exporters that invert matrices in floats leave some noise in the last row.
    const double noise = 1e-4;
    if (fabs(m[3]) + fabs(m[7]) + fabs(m[11]) + fabs(m[15] - 1) > noise)
        yomp_json_fault(json, matrix,
                        "must have 0, 0, 0, 1 as its last row (it is written column by column)");
    return (yomp_transform){
        {m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

static yomp_transform read_rotation(yomp_json *json, const cJSON *rotation) {
    double parts[4] = {0, 0, 0, 1};
    yomp_json_numbers(json, rotation, parts, 4);
    double x = parts[0], y = parts[1], z = parts[2], w = parts[3];
    double squared = x * x + y * y + z * z + w * w;
    if (!isnormal(squared)) {
        yomp_json_fault(json, rotation, "must be a unit quaternion");
        return transform_identity();
    }
    // Dividing by the squared length keeps a rounded quaternion from scaling the mesh.
    double s = 2 / squared;
    return (yomp_transform){.x = {1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
                            .y = {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
                            .z = {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)}};
}

static yomp_transform read_transform(yomp_json *json, const cJSON *node) {
    const cJSON *matrix = yomp_json_find(json, node, "matrix", cJSON_Array);
    if (matrix)
        return read_matrix(json, matrix);
    double at[3] = {0, 0, 0}, scale[3] = {1, 1, 1};
    yomp_json_numbers(json, yomp_json_find(json, node, "translation", cJSON_Array), at, 3);
    yomp_json_numbers(json, yomp_json_find(json, node, "scale", cJSON_Array), scale, 3);
    yomp_transform scaled = {.x.x = scale[0], .y.y = scale[1], .z.z = scale[2]};
    yomp_transform placed = read_rotation(json, yomp_json_find(json, node, "rotation", cJSON_Array));
    placed.origin = (yomp_point){at[0], at[1], at[2]};
    return transform_compose(&placed, &scaled);
}

// ---- The tree

static void link_children(yomp_gltf *file, yomp_gltf_node *nodes, yomp_gltf_node *parent) {
    const cJSON *children = yomp_json_find(&file->json, parent->value, "children", cJSON_Array), *reference;
    yomp_gltf_node **link = &parent->first_child;
    cJSON_ArrayForEach(reference, children) {
        size_t index;
        if (!yomp_json_index(&file->json, reference, &file->nodes, &index))
            return;
        yomp_gltf_node *child = &nodes[index];
        // Shared children would let a few nodes stand for billions.
        if (child->parent) {
            yomp_json_fault(&file->json, reference, "is %zu, which is already a child of nodes[%td]", index,
                            child->parent - nodes);
            return;
        }
        child->parent = parent;
        *link = child;
        link = &child->next_sibling;
    }
}

static void mark_scene_roots(yomp_gltf *file, yomp_gltf_node *nodes) {
    yomp_json *json = &file->json;
    size_t index;
    yomp_json_index(json, yomp_json_find(json, json->root, "scene", cJSON_Number), &file->scenes, &index);
    if (json->failed || !file->scenes.count)
        return;
    const cJSON *roots = yomp_json_find(json, file->scenes.items[index], "nodes", cJSON_Array), *reference;
    cJSON_ArrayForEach(reference, roots) {
        if (!yomp_json_index(json, reference, &file->nodes, &index))
            return;
        if (nodes[index].parent)
            yomp_json_fault(json, reference, "is %zu, which is no root: it is a child of nodes[%td]", index,
                            nodes[index].parent - nodes);
        nodes[index].is_in_scene = true;
    }
}

static void mark_joints(yomp_gltf *file, yomp_gltf_node *nodes, const cJSON *skin) {
    const cJSON *joints = yomp_json_need(&file->json, skin, "joints", cJSON_Array), *reference;
    cJSON_ArrayForEach(reference, joints) {
        size_t index;
        if (yomp_json_index(&file->json, reference, &file->nodes, &index))
            nodes[index].is_joint = true;
    }
}

/// Parents before children, and without recursion: a tree may be as deep as it is large.
static yomp_gltf_node *next_in_tree(yomp_gltf_node *node) {
    if (node->first_child)
        return node->first_child;
    while (node && !node->next_sibling)
        node = node->parent;
    return node ? node->next_sibling : NULL;
}

static void place_tree(yomp_json *json, yomp_gltf_node *root, int *placed) {
    for (yomp_gltf_node *node = root; node; node = next_in_tree(node)) {
        yomp_transform local = read_transform(json, node->value);
        node->world = node->parent ? transform_compose(&node->parent->world, &local) : local;
        node->rank = (*placed)++;
        node->is_in_scene = root->is_in_scene;
        node->is_placed = true;
    }
}

static void refuse_cycle_above(yomp_gltf *file, const yomp_gltf_node *node) {
    // The node may only hang from the cycle, but this many steps up are sure to end on it.
    for (size_t i = 0; i < file->nodes.count && node->parent; i++)
        node = node->parent;
    yomp_json_fault(&file->json, node->value, "is its own ancestor");
}

const yomp_gltf_node *yomp_gltf_read_nodes(yomp_gltf *file) {
    yomp_json *json = &file->json;
    size_t count = file->nodes.count;
    yomp_gltf_node *nodes = yomp_json_take(json, count, sizeof *nodes);
    if (!nodes)
        return NULL;
    for (size_t i = 0; i < count; i++) {
        nodes[i].value = file->nodes.items[i];
        nodes[i].is_in_scene = !file->scenes.count;
        link_children(file, nodes, &nodes[i]);
    }
    mark_scene_roots(file, nodes);
    for (size_t i = 0; i < file->skins.count; i++)
        mark_joints(file, nodes, file->skins.items[i]);
    int placed = 0;
    for (size_t i = 0; !json->failed && i < count; i++)
        if (!nodes[i].parent)
            place_tree(json, &nodes[i], &placed);
    for (size_t i = 0; !json->failed && i < count; i++)
        if (!nodes[i].is_placed)
            refuse_cycle_above(file, &nodes[i]);
    return json->failed ? NULL : nodes;
}
