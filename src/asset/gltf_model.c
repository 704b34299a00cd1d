// Flattens a glTF scene into a model: every instance of every mesh, and the empties.
#include "asset/gltf_nodes.h"
#include "asset/gltf_primitive.h"
#include "collide/mesh.h"

#include <string.h>

typedef struct primitive {
    yomp_gltf_primitive shape;
    uint32_t material;
} primitive;

typedef struct mesh {
    primitive *primitives; ///< Those that have triangles. NULL until a node uses the mesh.
    size_t primitive_count;
    uint64_t triangle_count;
} mesh;

typedef struct flattener {
    yomp_gltf *file;
    yomp_json *json;
    yomp_model *model;
    mesh *meshes;
    struct material {
        bool is_known;
        uint32_t number; ///< In the model.
    } * materials;
} flattener;

static bool has_memory(flattener *in, bool result) {
    return result || yomp_json_fault(in->json, in->json->root, "cannot be read: out of memory");
}

// ---- Meshes

static uint32_t material_of(flattener *in, const cJSON *reference) {
    size_t index;
    if (!yomp_json_index(in->json, reference, &in->file->materials, &index))
        return 0;
    struct material *material = &in->materials[index];
    const char *name = material->is_known ? NULL : yomp_json_name(in->json, in->file->materials.items[index]);
    if (name && in->model->materials.count == YOMP_MAX_MODEL_MATERIALS)
        yomp_json_fault(in->json, reference, "takes the scene past the limit of %d materials",
                        YOMP_MAX_MODEL_MATERIALS);
    else if (name && has_memory(in, yomp_model_add_material(in->model, name, strlen(name))))
        material->number = (uint32_t)in->model->materials.count;
    material->is_known = true;
    return material->number;
}

/// False if it has no triangles.
static bool read_primitive(flattener *in, const cJSON *value, primitive *part) {
    if (!yomp_gltf_open_primitive(in->file, value, &part->shape))
        return false;
    part->material = material_of(in, yomp_json_find(in->json, value, "material", cJSON_Number));
    return true;
}

static void read_mesh(flattener *in, const cJSON *value, mesh *shape) {
    yomp_json_list parts = yomp_json_objects(in->json, value, "primitives");
    shape->primitives = yomp_json_take(in->json, parts.count, sizeof(primitive));
    for (size_t i = 0; shape->primitives && i < parts.count; i++)
        if (read_primitive(in, parts.items[i], &shape->primitives[shape->primitive_count]))
            shape->triangle_count += shape->primitives[shape->primitive_count++].shape.triangle_count;
}

/// NULL if the node puts no mesh in the scene, or after a fault.
static const mesh *mesh_of(flattener *in, const yomp_gltf_node *node) {
    size_t index;
    const cJSON *reference = yomp_json_find(in->json, node->value, "mesh", cJSON_Number);
    if (!node->is_in_scene || !yomp_json_index(in->json, reference, &in->file->meshes, &index))
        return NULL;
    mesh *shape = &in->meshes[index];
    if (!shape->primitives)
        read_mesh(in, in->file->meshes.items[index], shape);
    return in->json->failed ? NULL : shape;
}

/// Counts before anything is placed, so that a small file which asks for too much is refused at once.
static bool reserve_triangles(flattener *in, const yomp_gltf_node *nodes) {
    uint64_t total = 0;
    for (size_t i = 0; i < in->file->nodes.count; i++) {
        const mesh *shape = mesh_of(in, &nodes[i]);
        if (!shape)
            continue;
        // A file may call this optional, but without its copies a level would have holes.
        const cJSON *copies = yomp_gltf_extension(in->json, nodes[i].value, "EXT_mesh_gpu_instancing");
        if (copies)
            return yomp_json_fault(in->json, copies, "is not read (export without GPU instances)");
        total += shape->triangle_count;
        if (total > YOMP_MAX_TRIANGLES)
            return yomp_json_fault(in->json, nodes[i].value, "takes the scene past the limit of %d triangles",
                                   YOMP_MAX_TRIANGLES);
    }
    if (!total)
        return yomp_json_fault(in->json, in->json->root, "has no triangles in its scene");
    return !in->json->failed && has_memory(in, YOMP_RESERVE(in->model->triangles, total) &&
                                                   YOMP_RESERVE(in->model->vertices, 3 * total));
}

// ---- Instances

static bool read_corner(yomp_json *json, const yomp_gltf_primitive *part, size_t triangle, size_t corner,
                        yomp_point *position) {
    uint32_t vertex;
    if (!yomp_gltf_find_corner(json, part, triangle, corner, &vertex))
        return false;
    double parts[YOMP_GLTF_VEC3];
    yomp_gltf_read_element(part->positions, vertex, parts);
    *position = (yomp_point){parts[0], parts[1], parts[2]};
    return isfinite(parts[0] + parts[1] + parts[2]) ||
           yomp_json_fault(json, part->positions->value, "has NaN or infinity in element %u", vertex);
}

static bool check_range(yomp_json *json, const yomp_gltf_node *node, yomp_point placed) {
    return point_in_range(placed) ||
           yomp_json_fault(json, node->value, "reaches past the limit of %.0f from the origin",
                           YOMP_MAX_COORDINATE);
}

/// Triangles do not share vertices: many primitives may each use a little of one huge accessor.
static void place_primitive(flattener *in, const yomp_gltf_node *node, const yomp_transform *world,
                            const primitive *part) {
    yomp_model *model = in->model;
    bool mirrored = transform_mirrors(world);
    for (size_t triangle = 0; triangle < part->shape.triangle_count; triangle++) {
        uint32_t first = (uint32_t)model->vertices.count;
        for (size_t corner = 0; corner < 3; corner++) {
            yomp_point position = {0};
            if (!read_corner(in->json, &part->shape, triangle, corner, &position))
                return;
            position = transform_point(world, position);
            if (!check_range(in->json, node, position))
                return;
            model->vertices.items[model->vertices.count++] = position;
        }
        model->triangles.items[model->triangles.count++] =
            (yomp_model_triangle){{first, first + 1 + mirrored, first + 2 - mirrored}, part->material};
    }
}

static void place_mesh(flattener *in, const yomp_gltf_node *node, const mesh *shape) {
    // The specification has a skinned mesh ignore its node's transform.
    bool skinned = yomp_json_find(in->json, node->value, "skin", cJSON_Number) != NULL;
    yomp_transform world = skinned ? transform_identity() : node->world;
    for (size_t i = 0; !in->json->failed && i < shape->primitive_count; i++)
        place_primitive(in, node, &world, &shape->primitives[i]);
}

static bool is_empty(yomp_json *json, const yomp_gltf_node *node) {
    return !node->first_child && !node->is_joint &&
           !yomp_json_find(json, node->value, "camera", cJSON_Number) &&
           !yomp_gltf_extension(json, node->value, "KHR_lights_punctual");
}

static void place_marker(flattener *in, const yomp_gltf_node *node) {
    const yomp_point forward = {0, 0, -1};
    yomp_model_marker marker = {yomp_json_name(in->json, node->value), node->world.origin,
                                transform_direction(&node->world, forward)};
    if (marker.name && check_range(in->json, node, marker.at))
        has_memory(in, yomp_model_add_marker(in->model, marker));
}

static bool flatten(yomp_gltf *file, yomp_model *model) {
    flattener in = {.file = file, .json = &file->json, .model = model};
    in.meshes = yomp_json_take(in.json, file->meshes.count, sizeof *in.meshes);
    in.materials = yomp_json_take(in.json, file->materials.count, sizeof *in.materials);
    const yomp_gltf_node *nodes = yomp_gltf_read_nodes(file);
    if (!nodes || !reserve_triangles(&in, nodes))
        return false;
    for (size_t i = 0; !in.json->failed && i < file->nodes.count; i++) {
        const mesh *shape = mesh_of(&in, &nodes[i]);
        if (shape)
            place_mesh(&in, &nodes[i], shape);
        else if (nodes[i].is_in_scene && is_empty(in.json, &nodes[i]))
            place_marker(&in, &nodes[i]);
    }
    return !in.json->failed;
}

bool yomp_read_gltf(const yomp_gltf_source *source, yomp_model *model, yomp_error *error) {
    *model = (yomp_model){0};
    yomp_gltf file;
    bool read = yomp_gltf_open(&file, source, error) && flatten(&file, model);
    yomp_gltf_close(&file);
    return read;
}
