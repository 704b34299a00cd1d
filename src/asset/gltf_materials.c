// A material's base colour, its texture, and the bytes of that texture's image.
#include "asset/gltf_reader.h"

enum { NEAREST = 9728, CLAMP_TO_EDGE = 33071 };

static bool is_png_or_jpeg(yomp_gltf_bytes bytes) {
    static const unsigned char png[] = {0x89, 'P', 'N', 'G'}, jpeg[] = {0xff, 0xd8, 0xff};
    return bytes.size >= sizeof png &&
           (memcmp(bytes.start, png, sizeof png) == 0 || memcmp(bytes.start, jpeg, sizeof jpeg) == 0);
}

static yomp_gltf_bytes load_image(yomp_gltf_reader *reader, const cJSON *image) {
    yomp_json *json = &reader->file.json;
    const cJSON *uri = yomp_json_find(json, image, "uri", cJSON_String);
    const yomp_gltf_view *view =
        uri ? NULL
            : yomp_gltf_open_view(&reader->file, yomp_json_need(json, image, "bufferView", cJSON_Number));
    yomp_gltf_bytes bytes = uri    ? yomp_gltf_read_uri(&reader->file, uri, false)
                            : view ? view->bytes
                                   : (yomp_gltf_bytes){0};
    if (bytes.size && !is_png_or_jpeg(bytes)) {
        yomp_json_warn(json, image, "is neither PNG nor JPEG, so it is not drawn");
        bytes.size = 0;
    }
    yomp_gltf_count(reader, YOMP_GLTF_IMAGE_BYTES, bytes.size, image);
    return bytes;
}

static uint32_t whole_member(yomp_json *json, const cJSON *object, const char *key, uint32_t fallback) {
    return yomp_json_whole(json, yomp_json_find(json, object, key, cJSON_Number), fallback);
}

static void read_uv_transform(yomp_json *json, const cJSON *use, yomp_gltf_material *material) {
    const cJSON *transform = yomp_gltf_extension(json, use, "KHR_texture_transform");
    const cJSON *rotation = yomp_json_find(json, transform, "rotation", cJSON_Number);
    const double most_radians = 1e6;
    float offset[2] = {0, 0}, scale[2] = {1, 1};
    yomp_json_floats(json, transform, "offset", offset, 2);
    yomp_json_floats(json, transform, "scale", scale, 2);
    yomp_turn turn = yomp_turn_of(
        rotation ? clamp_double(rotation->valuedouble, -most_radians, most_radians) * YOMP_DEGREES_PER_RADIAN
                 : 0);
    float cosine = (float)turn.cosine, sine = (float)turn.sine;
    const float rows[2][3] = {{cosine * scale[0], sine * scale[1], offset[0]},
                              {-sine * scale[0], cosine * scale[1], offset[1]}};
    memcpy(material->uv_rows, rows, sizeof rows);
    material->uv_set = whole_member(json, transform, "texCoord", whole_member(json, use, "texCoord", 0));
}

static void read_texture(yomp_gltf_reader *reader, const cJSON *use, yomp_mesh_part *look) {
    yomp_json *json = &reader->file.json;
    yomp_json_need(json, use, "index", cJSON_Number);
    const cJSON *texture = yomp_json_follow(json, use, "index", &reader->textures);
    const cJSON *sampler = yomp_json_follow(json, texture, "sampler", &reader->samplers);
    look->nearest = whole_member(json, sampler, "magFilter", 0) == NEAREST;
    look->clamps[0] = whole_member(json, sampler, "wrapS", 0) == CLAMP_TO_EDGE;
    look->clamps[1] = whole_member(json, sampler, "wrapT", 0) == CLAMP_TO_EDGE;
    size_t index;
    if (!yomp_json_index(json, yomp_json_find(json, texture, "source", cJSON_Number), &reader->images,
                         &index)) {
        yomp_json_warn(json, texture, "has no PNG or JPEG source, so it is not drawn");
        return;
    }
    if (!reader->open_images[index].start)
        reader->open_images[index] = load_image(reader, reader->images.items[index]);
    look->image = (int)index;
}

static float cutoff_of(yomp_json *json, const cJSON *value, bool is_textured) {
    enum { OPAQUE, MASK, BLEND };
    static const char *const modes[] = {"OPAQUE", "MASK", "BLEND", NULL};
    const float usual = 0.5f;
    const cJSON *given = yomp_json_find(json, value, "alphaCutoff", cJSON_Number);
    int mode = yomp_json_word(json, value, "alphaMode", modes, OPAQUE);
    if (mode == MASK)
        return given ? (float)clamp_double(given->valuedouble, 0, 2) : usual;
    // Nothing is drawn translucent: hair and lashes are cut out, and glass is solid.
    return mode == BLEND && is_textured ? usual : 0;
}

/// NULL is the default material.
static void read_material(yomp_gltf_reader *reader, const cJSON *value, yomp_gltf_material *material) {
    yomp_json *json = &reader->file.json;
    const cJSON *glossy = yomp_gltf_extension(json, value, "KHR_materials_pbrSpecularGlossiness");
    const cJSON *base = glossy ? glossy : yomp_json_find(json, value, "pbrMetallicRoughness", cJSON_Object);
    const cJSON *use =
        yomp_json_find(json, base, glossy ? "diffuseTexture" : "baseColorTexture", cJSON_Object);
    material->look =
        (yomp_mesh_part){.colour = {1, 1, 1, 1}, .cutoff = cutoff_of(json, value, use), .image = -1};
    yomp_json_floats(json, base, glossy ? "diffuseFactor" : "baseColorFactor", material->look.colour, 4);
    material->look.two_sided =
        cJSON_IsTrue(yomp_json_find(json, value, "doubleSided", cJSON_True | cJSON_False));
    read_uv_transform(json, use, material);
    if (use)
        read_texture(reader, use, &material->look);
}

void yomp_gltf_read_materials(yomp_gltf_reader *reader) {
    yomp_json *json = &reader->file.json;
    const yomp_json_list *list = &reader->file.materials;
    reader->images = yomp_json_objects(json, json->root, "images");
    reader->textures = yomp_json_objects(json, json->root, "textures");
    reader->samplers = yomp_json_objects(json, json->root, "samplers");
    reader->open_images = yomp_json_take(json, reader->images.count, sizeof(yomp_gltf_bytes));
    reader->materials = yomp_json_take(json, list->count + 1, sizeof(yomp_gltf_material));
    for (size_t i = 0; !json->failed && i <= list->count; i++)
        read_material(reader, i < list->count ? list->items[i] : NULL, &reader->materials[i]);
}
