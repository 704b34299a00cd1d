// OBJ and glTF files: read, made into a level, and for glTF played as a puppet too.
#include "asset/gltf.h"
#include "asset/map.h"
#include "asset/obj.h"
#include "lua/files.h"
#include "lua/sandbox.h"
#include "pose/blend.h"
#include "targets.h"

#include <math.h>

/// A model that is wider or has more is sound all the same, but would take seconds to cut up and index.
enum { WIDEST_LEVEL = 2000, MOST_TRIANGLES = 2000, LONGEST_TAKE = 10 };

static yomp_arena arena;
static const yomp_value *bare_map;

static void prepare_map(void) {
    const char *text = "return { { kind = 'mesh', file = 'model' } }";
    yomp_error error;
    bare_map = yomp_evaluate_source(yomp_make_source(&arena, "map", text, strlen(text), &error),
                                    &yomp_map_limits, &arena, &error);
    require(bare_map, &error);
}

static bool hand_over(void *read, const yomp_value *file, yomp_model *model, yomp_error *error) {
    (void)file, (void)error;
    *model = *(yomp_model *)read;
    *(yomp_model *)read = (yomp_model){0};
    return true;
}

static void use_model(yomp_model *model) {
    bool small = model->triangles.count <= MOST_TRIANGLES;
    for (size_t i = 0; i < model->triangles.count; i++) {
        const yomp_model_triangle *triangle = &model->triangles.items[i];
        promise(triangle->material <= model->materials.count);
        for (int corner = 0; corner < 3; corner++) {
            promise(triangle->corners[corner] < model->vertices.count);
            yomp_point at = model->vertices.items[triangle->corners[corner]];
            small &= !point_in_range(at) || fabs(at.x) + fabs(at.y) + fabs(at.z) < WIDEST_LEVEL;
        }
    }
    yomp_arena scratch = {0};
    yomp_names names = {0};
    yomp_level level = {0};
    yomp_error error = {0};
    yomp_map_reader reader = {{&scratch, &names, .error = &error}, hand_over, .context = model};
    if (small)
        explained(yomp_read_map(&reader, bare_map, &level), &error);
    yomp_level_free(&level);
    yomp_names_free(&names);
    yomp_arena_free(&scratch);
}

// ---- OBJ

static void prepare_obj(void) {
    prepare_map();
    yomp_text plain = read_whole(FIXTURES "/maps/ramp.obj"), wide = {0};
    add_seed(plain.bytes, plain.size);
    yomp_text_add(&wide, "\xff\xfe", 2);
    for (size_t i = 0; i < plain.size; i++)
        yomp_text_add(&wide, (char[]){plain.bytes[i], 0}, 2);
    add_seed(wide.bytes, wide.size);
    yomp_text_free(&plain);
    yomp_text_free(&wide);
}

static bool run_obj(const char *bytes, size_t size) {
    yomp_text text = {0};
    yomp_text_add(&text, bytes, size);
    yomp_model model = {0};
    yomp_error error = {0};
    bool read = yomp_text_decode(&text, "model", &error);
    if (read) {
        char *exact = memcpy(allocate(text.size + 1, 1), yomp_text_string(&text), text.size);
        read = yomp_read_obj(exact, "model", &model, &error);
        free(exact);
    }
    if (explained(read, &error))
        use_model(&model);
    yomp_model_free(&model);
    yomp_text_free(&text);
    return read;
}

const fuzz_target obj_target = {"obj", prepare_obj, run_obj, 3000};

// ---- glTF

/// The same JSON in a GLB, with a buffer of small numbers in a chunk in place of its URI.
static void add_glb_seed(yomp_text *json) {
    enum { HEADERS = 12 + 8 + 8, BUFFER = 1024 };
    char *uri = strstr(json->bytes, ",\"uri\"");
    promise(uri);
    memset(uri, ' ', strcspn(uri, "}"));
    yomp_text_add(json, "   ", -json->size % 4);
    yomp_text glb = {0};
    yomp_text_add(&glb, "glTF", 4);
    yomp_text_add(&glb, (uint32_t[]){2, (uint32_t)(HEADERS + json->size + BUFFER), (uint32_t)json->size}, 12);
    yomp_text_add(&glb, "JSON", 4);
    yomp_text_add(&glb, json->bytes, json->size);
    yomp_text_add(&glb, &(uint32_t){BUFFER}, 4);
    yomp_text_add(&glb, "BIN", 4);
    yomp_text_add(&glb, (char[BUFFER]){0}, BUFFER);
    add_seed(glb.bytes, glb.size);
    yomp_text_free(&glb);
}

static void prepare_gltf(void) {
    prepare_map();
    yomp_text json = read_whole(FIXTURES "/maps/puppet.gltf");
    add_seed(json.bytes, json.size);
    add_glb_seed(&json);
    yomp_text_free(&json);
}

/// Every file beside it holds the input itself.
static bool read_beside(void *context, const char *name, yomp_text *bytes, yomp_error *error) {
    const yomp_gltf_source *source = context;
    yomp_text_add(bytes, source->bytes, source->size);
    return strlen(name) > 1 || yomp_fail(error, "there is no file %s", name);
}

static void use_puppet(yomp_puppet *puppet) {
    yomp_placement *locals = allocate((size_t)puppet->node_count, sizeof *locals);
    yomp_matrix *placed = allocate((size_t)puppet->node_count, sizeof *placed);
    yomp_play_take(puppet, NULL, 0, locals);
    for (int i = 0; i < puppet->take_count; i++) {
        const yomp_take *take = &puppet->takes[i];
        yomp_play_take(puppet, take, (take->start + take->end) / 2, locals);
        if (take->end - take->start < LONGEST_TAKE)
            yomp_resample(puppet, take, &puppet->arena, &(yomp_frames){0});
    }
    yomp_place_nodes(puppet, locals, placed);
    for (int node = 0; node < puppet->node_count; node++) {
        int mesh = puppet->nodes[node].mesh;
        for (int i = 0; mesh >= 0 && i < puppet->meshes[mesh].part_count; i++) {
            const yomp_mesh_part *part = &puppet->meshes[mesh].parts[i];
            promise(part->image < puppet->image_count);
            for (size_t corner = 0; corner < part->index_count && corner < MOST_TRIANGLES; corner++) {
                promise(part->indices[corner] < part->vertex_count);
                yomp_place_vertex(puppet, node, &part->vertices[part->indices[corner]], placed);
            }
        }
    }
    free(locals);
    free(placed);
}

static bool run_gltf(const char *bytes, size_t size) {
    yomp_gltf_source source = {"model", bytes, size, read_beside, &source};
    yomp_model model = {0};
    yomp_error error = {0};
    bool is_level = explained(yomp_read_gltf(&source, &model, &error), &error);
    if (is_level)
        use_model(&model);
    yomp_model_free(&model);

    yomp_puppet puppet = {0};
    error.message[0] = '\0';
    yomp_gltf_reader *reader = yomp_gltf_begin_puppet(&source, &error);
    bool is_puppet = explained(reader && yomp_gltf_read_puppet(reader, &puppet, &error), &error);
    yomp_gltf_end_puppet(reader);
    if (is_puppet)
        use_puppet(&puppet);
    yomp_arena_free(&puppet.arena);
    return is_level || is_puppet;
}

const fuzz_target gltf_target = {"gltf", prepare_gltf, run_gltf, 2000};
