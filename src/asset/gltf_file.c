// Unwraps GLB, and refuses what is not glTF 2 or needs an extension that we lack.
#include "asset/gltf_file.h"

#include "base/vector.h"

#include <string.h>

/// A header is the magic, the version and the file's length. A chunk starts with its length and type.
enum { WORD = 4, HEADER_SIZE = 3 * WORD, CHUNK_HEADER_SIZE = 2 * WORD, GLB_VERSION = 2 };

#define FAIL(file, ...) yomp_fail_at((file)->json.error, (file)->json.path, 1, __VA_ARGS__)

static bool starts_with(yomp_gltf_bytes bytes, const char *start) {
    return bytes.size >= strlen(start) && memcmp(bytes.start, start, strlen(start)) == 0;
}

static bool check_header(yomp_gltf *file, yomp_gltf_bytes *glb) {
    if (glb->size < HEADER_SIZE)
        return FAIL(file, "the file is cut short, within its GLB header");
    uint32_t version = yomp_little_endian(glb->start + WORD, WORD);
    uint32_t length = yomp_little_endian(glb->start + 2 * WORD, WORD);
    if (version != GLB_VERSION)
        return FAIL(file, "this is version %u of GLB (export it as glTF 2.0)", version);
    if (length > glb->size)
        return FAIL(file, "the file is cut short: it has %zu of its %u bytes", glb->size, length);
    glb->size = length;
    return true;
}

/// JSON comes first and the binary chunk, if any, second. Other chunks belong to extensions.
static bool read_chunks(yomp_gltf *file, yomp_gltf_bytes glb, yomp_gltf_bytes *text) {
    *text = (yomp_gltf_bytes){0};
    for (size_t offset = HEADER_SIZE, number = 0; offset < glb.size; number++) {
        const unsigned char *header = glb.start + offset;
        size_t room = glb.size - offset;
        if (room < CHUNK_HEADER_SIZE || yomp_little_endian(header, WORD) > room - CHUNK_HEADER_SIZE)
            return FAIL(file, "the GLB chunk at byte %zu runs past the end of the file", offset);
        yomp_gltf_bytes chunk = {header + CHUNK_HEADER_SIZE, yomp_little_endian(header, WORD)};
        if (number == 0 && memcmp(header + WORD, "JSON", WORD) == 0)
            *text = chunk;
        if (number == 1 && memcmp(header + WORD, "BIN\0", WORD) == 0)
            file->binary_chunk = chunk;
        offset += CHUNK_HEADER_SIZE + chunk.size;
    }
    // The padding should be spaces, but some exporters write zeros.
    while (text->size && !text->start[text->size - 1])
        text->size--;
    return text->size || FAIL(file, "the GLB does not start with a JSON chunk");
}

static bool find_json(yomp_gltf *file, yomp_gltf_bytes *text) {
    yomp_gltf_bytes whole = {(const unsigned char *)file->source->bytes, file->source->size};
    *text = whole;
    if (starts_with(whole, "glTF"))
        return check_header(file, &whole) && read_chunks(file, whole, text);
    if (starts_with(whole, "Kaydara FBX") || starts_with(whole, "; FBX"))
        return FAIL(file, "this is FBX, which is not read (" YOMP_FBX_ADVICE ")");
    if (starts_with(whole, "version https://git-lfs"))
        return FAIL(file, "this is a Git LFS pointer, and not the model (run 'git lfs pull')");
    return true;
}

static void check_version(yomp_json *json) {
    const cJSON *asset = yomp_json_need(json, json->root, "asset", cJSON_Object);
    const cJSON *version = yomp_json_need(json, asset, "version", cJSON_String);
    const cJSON *least = yomp_json_find(json, asset, "minVersion", cJSON_String);
    if (version && strncmp(version->valuestring, "2.", strlen("2.")) != 0)
        yomp_json_fault(json, version, "is '%.20s' (export it as glTF 2.0)", version->valuestring);
    if (least && strcmp(least->valuestring, "2.0") != 0)
        yomp_json_fault(json, least, "is '%.20s' (export it as glTF 2.0)", least->valuestring);
}

/// Quantization is read, and the rest change only how things look.
static bool is_acceptable(const char *extension) {
    static const char *const families[] = {"KHR_mesh_quantization", "KHR_materials_", "EXT_materials_",
                                           "KHR_texture_",          "EXT_texture_",   "MSFT_texture_",
                                           "KHR_lights_",           "EXT_lights_",    "KHR_techniques_"};
    for (int i = 0; i < YOMP_COUNT(families); i++)
        if (strncmp(extension, families[i], strlen(families[i])) == 0)
            return true;
    return false;
}

static const char *advice_for(const char *extension) {
    if (strcmp(extension, "KHR_draco_mesh_compression") == 0)
        return "export without Draco: in Blender, untick Compression";
    if (yomp_ends_with(extension, "_meshopt_compression"))
        return "export without meshopt: run gltfpack without -c or -cc";
    return "export without that extension";
}

static void check_extensions(yomp_json *json) {
    const cJSON *required = yomp_json_find(json, json->root, "extensionsRequired", cJSON_Array), *name;
    cJSON_ArrayForEach(name, required) {
        if (yomp_json_expect(json, name, cJSON_String) && !is_acceptable(name->valuestring))
            yomp_json_fault(json, name, "is %.60s, which is not read (%s)", name->valuestring,
                            advice_for(name->valuestring));
    }
}

bool yomp_gltf_open(yomp_gltf *file, const yomp_gltf_source *source, yomp_error *error) {
    *file = (yomp_gltf){.json = {.path = source->path, .error = error}, .source = source};
    yomp_json *json = &file->json;
    yomp_gltf_bytes text;
    if (!find_json(file, &text) || !yomp_json_parse(json, (const char *)text.start, text.size))
        return false;
    check_version(json);
    check_extensions(json);
    file->buffers = yomp_json_objects(json, json->root, "buffers");
    file->views = yomp_json_objects(json, json->root, "bufferViews");
    file->accessors = yomp_json_objects(json, json->root, "accessors");
    file->materials = yomp_json_objects(json, json->root, "materials");
    file->meshes = yomp_json_objects(json, json->root, "meshes");
    file->nodes = yomp_json_objects(json, json->root, "nodes");
    file->skins = yomp_json_objects(json, json->root, "skins");
    file->scenes = yomp_json_objects(json, json->root, "scenes");
    file->open_buffers = yomp_json_take(json, file->buffers.count, sizeof(yomp_gltf_bytes));
    file->open_views = yomp_json_take(json, file->views.count, sizeof(yomp_gltf_view));
    file->open_accessors = yomp_json_take(json, file->accessors.count, sizeof(struct yomp_gltf_accessor *));
    return !json->failed;
}

void yomp_gltf_close(yomp_gltf *file) {
    yomp_json_free(&file->json);
}
