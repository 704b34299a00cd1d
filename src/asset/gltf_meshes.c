// A puppet's meshes: indexed triangles, and vertices with their four heaviest joints.
#include "asset/gltf_primitive.h"
#include "asset/gltf_reader.h"

#include <stdio.h>

enum { KEPT_WEIGHTS = 4, MAX_WEIGHT_SETS = 8 };

typedef struct attributes {
    const yomp_gltf_accessor *positions, *normals, *uvs, *colours;
    const yomp_gltf_accessor *joints[MAX_WEIGHT_SETS], *weights[MAX_WEIGHT_SETS];
    int weight_sets;
} attributes;

static const cJSON *find_set(yomp_json *json, const cJSON *owner, const char *kind, uint32_t set) {
    char key[sizeof "TEXCOORD_4294967295"];
    snprintf(key, sizeof key, "%s_%u", kind, set);
    return yomp_json_find(json, owner, key, cJSON_Number);
}

static void check_count(yomp_json *json, const attributes *from, const yomp_gltf_accessor *accessor) {
    if (accessor && accessor->count != from->positions->count)
        yomp_json_fault(json, accessor->value, "has %zu elements, but its primitive has %zu positions",
                        accessor->count, from->positions->count);
}

static void open_weights(yomp_gltf *file, const cJSON *owner, attributes *from) {
    yomp_json *json = &file->json;
    for (uint32_t set = 0; !json->failed; set++) {
        const cJSON *joints = find_set(json, owner, "JOINTS", set),
                    *weights = find_set(json, owner, "WEIGHTS", set);
        if (!joints != !weights)
            yomp_json_fault(json, owner, "needs both JOINTS_%u and WEIGHTS_%u, or neither", set, set);
        if (joints && set == MAX_WEIGHT_SETS)
            yomp_json_fault(json, joints, "is past the limit of %d weights a vertex", 4 * MAX_WEIGHT_SETS);
        if (!joints || json->failed)
            return;
        from->joints[set] = yomp_gltf_open_indices(file, joints, YOMP_GLTF_VEC4);
        from->weights[set] = yomp_gltf_open_accessor(file, weights, YOMP_GLTF_VEC4);
        check_count(json, from, from->joints[set]);
        check_count(json, from, from->weights[set]);
        from->weight_sets++;
    }
}

static attributes open_attributes(yomp_gltf *file, const yomp_gltf_primitive *primitive,
                                  const yomp_gltf_material *material) {
    yomp_json *json = &file->json;
    const cJSON *owner = primitive->attributes;
    attributes from = {.positions = primitive->positions};
    from.normals =
        yomp_gltf_open_accessor(file, yomp_json_find(json, owner, "NORMAL", cJSON_Number), YOMP_GLTF_VEC3);
    from.colours = yomp_gltf_open_colours(file, find_set(json, owner, "COLOR", 0));
    if (material->look.image >= 0)
        from.uvs = yomp_gltf_open_accessor(file, find_set(json, owner, "TEXCOORD", material->uv_set),
                                           YOMP_GLTF_VEC2);
    check_count(json, &from, from.normals);
    check_count(json, &from, from.colours);
    check_count(json, &from, from.uvs);
    open_weights(file, owner, &from);
    return from;
}

// ---- Vertices

static yomp_vec3 read_vector(yomp_json *json, const yomp_gltf_accessor *accessor, size_t index) {
    float parts[3] = {0};
    if (accessor)
        yomp_gltf_read_floats(json, accessor, index, 1, parts);
    return vec3(parts[0], parts[1], parts[2]);
}

static void read_surface(yomp_json *json, const attributes *from, const yomp_gltf_material *material,
                         size_t index, yomp_mesh_vertex *vertex) {
    float uv[2] = {0}, colour[4] = {1, 1, 1, 1};
    vertex->position = read_vector(json, from->positions, index);
    vertex->normal = vec3_unit(read_vector(json, from->normals, index));
    if (from->uvs)
        yomp_gltf_read_floats(json, from->uvs, index, 1, uv);
    if (from->colours && !yomp_gltf_read_floats(json, from->colours, index, 1, colour))
        return;
    for (int i = 0; i < 2; i++)
        vertex->uv[i] =
            material->uv_rows[i][0] * uv[0] + material->uv_rows[i][1] * uv[1] + material->uv_rows[i][2];
    for (int i = 0; i < 4; i++)
        vertex->colour[i] = (uint8_t)lerp_float(0.5f, UINT8_MAX + 0.5f, clamp_float(colour[i], 0, 1));
}

/// Keeps the weights in falling order, dropping the lightest.
static void offer_weight(yomp_mesh_vertex *vertex, uint16_t joint, float weight) {
    for (int i = KEPT_WEIGHTS - 1; i >= 0 && weight > vertex->weights[i]; i--) {
        if (i + 1 < KEPT_WEIGHTS)
            vertex->joints[i + 1] = vertex->joints[i], vertex->weights[i + 1] = vertex->weights[i];
        vertex->joints[i] = joint, vertex->weights[i] = weight;
    }
}

/// False if it has none, and then the vertex follows the skin's first joint.
static bool read_weights(yomp_json *json, const attributes *from, size_t index, yomp_mesh_vertex *vertex,
                         yomp_gltf_mesh_needs *needs) {
    for (int set = 0; set < from->weight_sets; set++) {
        double joints[4];
        float weights[4];
        yomp_gltf_read_element(from->joints[set], index, joints);
        yomp_gltf_read_floats(json, from->weights[set], index, 1, weights);
        for (int i = 0; i < 4; i++) {
            // Exporters leave any index at all beside a weight of zero.
            if (!(weights[i] > 0))
                continue;
            if (joints[i] > UINT16_MAX)
                return yomp_json_fault(json, from->joints[set]->value,
                                       "names joint %.0f at element %zu, past the limit of %d", joints[i],
                                       index, UINT16_MAX);
            if (joints[i] >= needs->joint_count)
                needs->joint_count = (uint32_t)joints[i] + 1;
            offer_weight(vertex, (uint16_t)joints[i], weights[i]);
        }
    }
    double sum = 0;
    for (int i = 0; i < KEPT_WEIGHTS; i++)
        sum += vertex->weights[i];
    for (int i = 0; i < KEPT_WEIGHTS; i++)
        vertex->weights[i] = sum > 0 ? (float)(vertex->weights[i] / sum) : (float)(i == 0);
    return sum > 0;
}

static const yomp_mesh_vertex *read_vertices(yomp_gltf_reader *reader, const yomp_gltf_primitive *primitive,
                                             const yomp_gltf_material *material,
                                             yomp_gltf_mesh_needs *needs) {
    yomp_json *json = &reader->file.json;
    attributes from = open_attributes(&reader->file, primitive, material);
    size_t count = primitive->positions->count, weightless = 0;
    yomp_mesh_vertex *vertices = yomp_gltf_keep(reader, count, sizeof *vertices);
    for (size_t i = 0; !json->failed && i < count; i++) {
        read_surface(json, &from, material, i, &vertices[i]);
        weightless += !read_weights(json, &from, i, &vertices[i], needs);
    }
    if (weightless && from.weight_sets && !json->failed)
        yomp_json_warn(json, from.weights[0]->value,
                       "gives no weight to %zu of %zu vertices, which will follow the skin's first joint",
                       weightless, count);
    needs->lacks_weights |= !from.weight_sets;
    needs->vertex_count += count;
    return vertices;
}

// ---- Meshes

static const uint32_t *read_triangles(yomp_gltf_reader *reader, const yomp_gltf_primitive *primitive) {
    yomp_json *json = &reader->file.json;
    uint32_t *indices = yomp_gltf_keep(reader, 3 * primitive->triangle_count, sizeof *indices);
    for (size_t i = 0; !json->failed && i < 3 * primitive->triangle_count; i++)
        yomp_gltf_find_corner(json, primitive, i / 3, i % 3, &indices[i]);
    return indices;
}

/// False if it has no triangles.
static bool read_part(yomp_gltf_reader *reader, const cJSON *value, yomp_mesh_part *part,
                      yomp_gltf_mesh_needs *needs) {
    yomp_gltf *file = &reader->file;
    yomp_gltf_primitive primitive;
    size_t material;
    if (!yomp_gltf_open_primitive(file, value, &primitive) ||
        !yomp_gltf_count(reader, YOMP_GLTF_VERTICES, primitive.positions->count, value) ||
        !yomp_gltf_count(reader, YOMP_GLTF_TRIANGLES, primitive.triangle_count, value))
        return false;
    if (!yomp_json_index(&file->json, yomp_json_find(&file->json, value, "material", cJSON_Number),
                         &file->materials, &material))
        material = file->materials.count;
    *part = reader->materials[material].look;
    part->vertices = read_vertices(reader, &primitive, &reader->materials[material], needs);
    part->indices = read_triangles(reader, &primitive);
    part->vertex_count = (uint32_t)primitive.positions->count;
    part->index_count = (uint32_t)(3 * primitive.triangle_count);
    return true;
}

static yomp_puppet_mesh read_mesh(yomp_gltf_reader *reader, const cJSON *value, yomp_gltf_mesh_needs *needs) {
    yomp_json *json = &reader->file.json;
    yomp_json_list primitives = yomp_json_objects(json, value, "primitives");
    yomp_mesh_part *parts = yomp_gltf_keep(reader, primitives.count, sizeof *parts);
    int count = 0;
    for (size_t i = 0; !json->failed && i < primitives.count; i++)
        count += read_part(reader, primitives.items[i], &parts[count], needs);
    const cJSON *targets = count ? yomp_json_find(json, primitives.items[0], "targets", cJSON_Array) : NULL;
    if (targets)
        yomp_json_warn(json, targets, "is not read: the mesh keeps its base shape");
    return (yomp_puppet_mesh){parts, count};
}

void yomp_gltf_read_meshes(yomp_gltf_reader *reader) {
    yomp_json *json = &reader->file.json;
    const yomp_json_list *list = &reader->file.meshes;
    reader->mesh_needs = yomp_json_take(json, list->count, sizeof *reader->mesh_needs);
    yomp_puppet_mesh *meshes = yomp_gltf_keep(reader, list->count, sizeof *meshes);
    for (size_t i = 0; !json->failed && i < list->count; i++)
        meshes[i] = read_mesh(reader, list->items[i], &reader->mesh_needs[i]);
    reader->puppet->meshes = meshes;
    reader->puppet->mesh_count = (int)list->count;
}
