// Reads the whole of a glTF file into a puppet. Nodes and skins are read here.
#include "asset/gltf_reader.h"

void *yomp_gltf_keep(yomp_gltf_reader *reader, size_t count, size_t size) {
    yomp_json *json = &reader->file.json;
    void *items = json->failed ? NULL : yomp_arena_take(&reader->puppet->arena, count * size);
    if (!items)
        yomp_json_fault(json, json->root, "cannot be read: out of memory");
    return items;
}

bool yomp_gltf_count(yomp_gltf_reader *reader, yomp_gltf_total total, size_t count, const cJSON *value) {
    static const struct {
        size_t most;
        const char *of;
    } limits[YOMP_GLTF_TOTALS] = {
        [YOMP_GLTF_NODES] = {1 << 16, "nodes"},
        [YOMP_GLTF_JOINTS] = {1 << 20, "joints in all skins"},
        [YOMP_GLTF_VERTICES] = {1 << 22, "vertices"},
        [YOMP_GLTF_TRIANGLES] = {1 << 23, "triangles"},
        [YOMP_GLTF_SHOWN_VERTICES] = {1 << 24, "vertices on all nodes"},
        [YOMP_GLTF_CLIPS] = {1 << 14, "clips"},
        [YOMP_GLTF_KEY_NUMBERS] = {1 << 26, "numbers in keys"},
        [YOMP_GLTF_IMAGE_BYTES] = {1 << 28, "bytes of images"},
    };
    reader->totals[total] += count;
    if (reader->totals[total] > limits[total].most)
        yomp_json_fault(&reader->file.json, value, "takes the model past the limit of %zu %s",
                        limits[total].most, limits[total].of);
    return !reader->file.json.failed;
}

static const void *keep_copy(yomp_gltf_reader *reader, const void *bytes, size_t size) {
    void *kept = yomp_gltf_keep(reader, size, 1);
    return kept && size ? memcpy(kept, bytes, size) : NULL;
}

// ---- Skins

static void read_inverse_binds(yomp_gltf *file, const cJSON *skin, yomp_matrix *matrices, size_t count) {
    const cJSON *reference = yomp_json_find(&file->json, skin, "inverseBindMatrices", cJSON_Number);
    const yomp_gltf_accessor *given = yomp_gltf_open_accessor(file, reference, YOMP_GLTF_MAT4);
    if (given && given->count < count)
        yomp_json_fault(&file->json, reference, "has %zu matrices for %zu joints", given->count, count);
    for (size_t i = 0; !file->json.failed && i < count; i++) {
        yomp_matrix m = matrix_identity();
        if (given)
            yomp_gltf_read_floats(&file->json, given, i, 1, (float *)&m);
        matrices[i] =
            matrix_of(matrix_column(&m, 0), matrix_column(&m, 1), matrix_column(&m, 2), matrix_origin(&m));
    }
}

static yomp_skin read_skin(yomp_gltf_reader *reader, const cJSON *value) {
    yomp_json *json = &reader->file.json;
    const cJSON *joints = yomp_json_need(json, value, "joints", cJSON_Array), *reference;
    size_t count = (size_t)cJSON_GetArraySize(joints), index;
    if (!count)
        yomp_json_fault(json, value, "has no joints");
    yomp_gltf_count(reader, YOMP_GLTF_JOINTS, count, value);
    int *nodes = yomp_gltf_keep(reader, count, sizeof *nodes), *next = nodes;
    yomp_matrix *inverse_binds = yomp_gltf_keep(reader, count, sizeof *inverse_binds);
    cJSON_ArrayForEach(reference, joints) {
        if (next && yomp_json_index(json, reference, &reader->file.nodes, &index))
            *next++ = reader->nodes[index].rank;
    }
    read_inverse_binds(&reader->file, value, inverse_binds, count);
    return (yomp_skin){nodes, inverse_binds, (int)count};
}

static void read_skins(yomp_gltf_reader *reader) {
    const yomp_json_list *list = &reader->file.skins;
    yomp_skin *skins = yomp_gltf_keep(reader, list->count, sizeof *skins);
    for (size_t i = 0; !reader->file.json.failed && i < list->count; i++)
        skins[i] = read_skin(reader, list->items[i]);
    reader->puppet->skins = skins;
    reader->puppet->skin_count = (int)list->count;
}

// ---- Nodes

static yomp_placement read_matrix(yomp_json *json, const cJSON *node) {
    const float most_shear = 1e-3f;
    yomp_matrix matrix = matrix_identity();
    yomp_json_floats(json, node, "matrix", (float *)&matrix, 16);
    for (int i = 0; i < 3; i++)
        if (fabsf(vec3_dot(vec3_unit(matrix_column(&matrix, i)),
                           vec3_unit(matrix_column(&matrix, (i + 1) % 3)))) > most_shear) {
            yomp_json_warn(json, node, "has a matrix that shears, and the shear is dropped");
            break;
        }
    return yomp_placement_from(&matrix);
}

static yomp_placement read_rest(yomp_json *json, const cJSON *node) {
    if (yomp_json_find(json, node, "matrix", cJSON_Array))
        return read_matrix(json, node);
    float turn[4] = {0, 0, 0, 1}, at[3] = {0, 0, 0}, scale[3] = {1, 1, 1};
    yomp_json_floats(json, node, "rotation", turn, 4);
    yomp_json_floats(json, node, "translation", at, 3);
    yomp_json_floats(json, node, "scale", scale, 3);
    return (yomp_placement){quat_unit((yomp_quat){turn[0], turn[1], turn[2], turn[3]}),
                            vec3(at[0], at[1], at[2]), vec3(scale[0], scale[1], scale[2])};
}

static int index_or_none(yomp_json *json, const cJSON *node, const char *key, const yomp_json_list *list) {
    size_t index;
    return yomp_json_index(json, yomp_json_find(json, node, key, cJSON_Number), list, &index) ? (int)index
                                                                                              : -1;
}

static void read_mesh_use(yomp_gltf_reader *reader, const cJSON *value, yomp_puppet_node *node) {
    yomp_json *json = &reader->file.json;
    node->mesh = index_or_none(json, value, "mesh", &reader->file.meshes);
    node->skin = node->mesh < 0 ? -1 : index_or_none(json, value, "skin", &reader->file.skins);
    if (node->mesh < 0)
        return;
    const yomp_gltf_mesh_needs *needs = &reader->mesh_needs[node->mesh];
    yomp_gltf_count(reader, YOMP_GLTF_SHOWN_VERTICES, needs->vertex_count, value);
    if (node->skin < 0)
        return;
    int joint_count = reader->puppet->skins[node->skin].count;
    if (needs->joint_count > (uint32_t)joint_count)
        yomp_json_fault(json, value, "has a mesh that names joint %u, but its skin has %d",
                        needs->joint_count - 1, joint_count);
    if (needs->lacks_weights)
        yomp_json_warn(json, value,
                       "has a skin, but some of its mesh has no weights and will follow the first joint");
}

static void read_nodes(yomp_gltf_reader *reader) {
    yomp_json *json = &reader->file.json;
    size_t count = reader->file.nodes.count;
    // A mesh often shares a bone's name, and it is the bone that clips in other files look for.
    bool *is_joint = yomp_json_take(json, count, sizeof *is_joint);
    for (size_t i = 0; is_joint && i < count; i++)
        is_joint[i] = reader->nodes[i].is_joint;
    const char **names = yomp_gltf_name_all(reader, &reader->file.nodes, "node", is_joint);
    yomp_puppet_node *nodes = yomp_gltf_keep(reader, count, sizeof *nodes);
    for (size_t i = 0; !json->failed && i < count; i++) {
        const yomp_gltf_node *from = &reader->nodes[i];
        nodes[from->rank] = (yomp_puppet_node){.name = names[i],
                                               .parent = from->parent ? from->parent->rank : -1,
                                               .rest = read_rest(json, from->value),
                                               .in_scene = from->is_in_scene,
                                               .is_joint = from->is_joint};
        read_mesh_use(reader, from->value, &nodes[from->rank]);
        if (!point_in_range(from->world.origin))
            yomp_json_fault(json, from->value, "is past the limit of %.0f from the origin",
                            YOMP_MAX_COORDINATE);
    }
    reader->puppet->nodes = nodes;
    reader->puppet->node_count = (int)count;
}

// ---- The puppet

static void keep_images(yomp_gltf_reader *reader) {
    yomp_image *images = yomp_gltf_keep(reader, reader->images.count, sizeof *images);
    for (size_t i = 0; images && i < reader->images.count; i++) {
        yomp_gltf_bytes bytes = reader->open_images[i];
        images[i] = (yomp_image){keep_copy(reader, bytes.start, bytes.size), bytes.size};
    }
    reader->puppet->images = images;
    reader->puppet->image_count = (int)reader->images.count;
}

static void keep_messages(yomp_gltf_reader *reader) {
    const yomp_json *json = &reader->file.json;
    const char **warnings = yomp_gltf_keep(reader, (size_t)json->warning_count, sizeof(const char *));
    for (int i = 0; warnings && i < json->warning_count; i++)
        warnings[i] = keep_copy(reader, json->warnings[i], strlen(json->warnings[i]) + 1);
    reader->puppet->warnings = warnings;
    reader->puppet->warning_count = json->warning_count;
    reader->puppet->path = keep_copy(reader, json->path, strlen(json->path) + 1);
}

yomp_gltf_reader *yomp_gltf_begin_puppet(const yomp_gltf_source *source, yomp_error *error) {
    yomp_gltf_reader *reader = yomp_allocate_zeroed(1, sizeof *reader);
    if (!reader) {
        yomp_out_of_memory(error);
        return NULL;
    }
    if (yomp_gltf_open(&reader->file, source, error)) {
        yomp_gltf_open_buffer_files(&reader->file);
        yomp_gltf_read_materials(reader);
        if (!reader->file.json.failed)
            return reader;
    }
    yomp_gltf_end_puppet(reader);
    return NULL;
}

bool yomp_gltf_read_puppet(yomp_gltf_reader *reader, yomp_puppet *puppet, yomp_error *error) {
    yomp_json *json = &reader->file.json;
    *puppet = (yomp_puppet){0};
    json->error = error;
    reader->puppet = puppet;
    yomp_gltf_count(reader, YOMP_GLTF_NODES, reader->file.nodes.count, json->root);
    reader->nodes = yomp_gltf_read_nodes(&reader->file);
    yomp_gltf_read_meshes(reader);
    read_skins(reader);
    read_nodes(reader);
    yomp_gltf_read_takes(reader);
    keep_images(reader);
    keep_messages(reader);
    if (!json->failed)
        return true;
    yomp_arena_free(&puppet->arena);
    *puppet = (yomp_puppet){0};
    return false;
}

void yomp_gltf_end_puppet(yomp_gltf_reader *reader) {
    if (reader)
        yomp_gltf_close(&reader->file);
    yomp_free(reader);
}
