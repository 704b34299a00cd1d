#include "base/system.h"

#include "support/gltf_sample.h"
#include "support/level.h"

#define EXACT 1e-12
/// A quarter turn to the left about y.
#define QUARTER_TURN "'rotation':[0,0.7071068,0,0.7071068]"

/// Frees the file.
static yomp_model model_from(yomp_text file) {
    yomp_model model;
    yomp_error error;
    expect(read_sample(file.bytes, file.size, &model, &error), "%s", error.message);
    yomp_text_free(&file);
    return model;
}

static yomp_model square_with(const char *const *edits) {
    return model_from(make_glb(edits, &SQUARE_DATA, sizeof SQUARE_DATA));
}

static yomp_point corner_of(const yomp_model *model, size_t triangle, int corner) {
    return model->vertices.items[model->triangles.items[triangle].corners[corner]];
}

static void expect_point(yomp_point found, yomp_point wanted, double tolerance) {
    expect_near(found.x, wanted.x, tolerance);
    expect_near(found.y, wanted.y, tolerance);
    expect_near(found.z, wanted.z, tolerance);
}

static void expect_bounds(const yomp_model *model, yomp_point low, yomp_point high, double tolerance) {
    yomp_point least = corner_of(model, 0, 0), most = least;
    for (size_t i = 0; i < 3 * model->triangles.count; i++) {
        yomp_point at = corner_of(model, i / 3, (int)(i % 3));
        least = (yomp_point){fmin(least.x, at.x), fmin(least.y, at.y), fmin(least.z, at.z)};
        most = (yomp_point){fmax(most.x, at.x), fmax(most.y, at.y), fmax(most.z, at.z)};
    }
    expect_point(least, low, tolerance);
    expect_point(most, high, tolerance);
}

/// Seen from above; negative for a triangle that faces down.
static double area_of(const yomp_model *model, size_t triangle) {
    yomp_point a = corner_of(model, triangle, 0), b = corner_of(model, triangle, 1),
               c = corner_of(model, triangle, 2);
    return ((b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z)) / 2;
}

/// Two triangles that face up, and each cover half of the bounds. Frees the model.
static void expect_floor(yomp_model model, yomp_point low, yomp_point high) {
    assert_int_equal(model.triangles.count, 2);
    expect_bounds(&model, low, high, EXACT);
    for (size_t i = 0; i < 2; i++)
        expect_near(area_of(&model, i), (high.x - low.x) * (high.z - low.z) / 2, 1e-9);
    yomp_model_free(&model);
}

static void expect_square(yomp_model model) {
    expect_floor(model, (yomp_point){0, 0, 0}, (yomp_point){2, 0, 3});
}

TEST(a_buffer_may_be_a_chunk_a_data_uri_or_a_file) {
    expect_square(square_with(NULL));
    expect_square(model_from(
        edited_square(EDITS("60", "60,'uri':'data:application/gltf-buffer;base64,@'", "@", SQUARE_BASE64))));
    expect_square(model_from(edited_square(EDITS("60", "60,'uri':'data/%C3%a9%20100%25.bin'"))));
    expect_square(
        model_from(edited_square(EDITS("60", "60,'uri':'data/\\u00e9 100%.bin'", "{", "\xef\xbb\xbf{"))));
}

TEST(an_unknown_chunk_is_passed_over) {
    yomp_text glb = make_glb(NULL, &SQUARE_DATA, sizeof SQUARE_DATA), length = {0};
    add_word(&glb, 4);
    yomp_text_add(&glb, "MOREdata", 8);
    add_word(&length, glb.size);
    memcpy(glb.bytes + 8, length.bytes, length.size);
    yomp_text_free(&length);
    expect_square(model_from(glb));
}

TEST(strips_and_fans_face_one_way_and_need_no_indices) {
    expect_square(square_with(EDITS("'indices':1", "'mode':5")));
    square_data fan = SQUARE_DATA;
    memcpy(fan.indices, (uint16_t[]){0, 1, 3, 2}, 4 * sizeof(uint16_t));
    expect_square(model_from(
        make_glb(EDITS("'indices':1", "'indices':1,'mode':6", "'count':6", "'count':4"), &fan, sizeof fan)));
    yomp_model model = square_with(EDITS(",'indices':1", "", "'count':4", "'count':3"));
    assert_int_equal(model.triangles.count, 1);
    expect_near(area_of(&model, 0), 3, EXACT);
    yomp_model_free(&model);
}

TEST(points_lines_and_primitives_without_positions_are_ignored) {
    const char *others = "'primitives':[{'attributes':{}},"
                         "{'attributes':{'POSITION':0},'mode':0},"
                         "{'attributes':{'POSITION':0},'mode':3},";
    expect_square(square_with(EDITS("'primitives':[", others)));
}

TEST(indices_may_be_bytes_or_words) {
    square_data small = SQUARE_DATA;
    memcpy(small.indices, (uint8_t[]){0, 1, 2, 1, 3, 2}, 6);
    expect_square(model_from(make_glb(EDITS("5123", "5121"), &small, sizeof small)));
    struct {
        float positions[4][3];
        uint32_t indices[6];
    } large = {.indices = {0, 1, 2, 1, 3, 2}};
    memcpy(large.positions, SQUARE_DATA.positions, sizeof large.positions);
    expect_square(
        model_from(make_glb(EDITS("5123", "5125", ":60", ":72", ":12}", ":24}"), &large, sizeof large)));
}

/// Four rows of 12 bytes, each with a position 4 bytes in, drawn as a strip.
static yomp_model interleaved(const void *rows, const char *type) {
    return model_from(make_glb(EDITS(":60", ":48", "'byteLength':48},{", "'byteLength':48,'byteStride':12},{",
                                     "'componentType':5126", type, "'VEC3'", "'VEC3','byteOffset':4",
                                     "'indices':1", "'mode':5"),
                               rows, 48));
}

TEST(interleaved_integers_are_read_plain_or_normalized) {
    const int16_t shorts[4][6] = {{9, 9, -32768, 0, 0, 9},
                                  {9, 9, -32768, 0, 32767, 9},
                                  {9, 9, 32767, 0, 0, 9},
                                  {9, 9, 32767, 0, 32767, 9}};
    expect_floor(interleaved(shorts, "'componentType':5122"), (yomp_point){-32768, 0, 0},
                 (yomp_point){32767, 0, 32767});
    expect_floor(interleaved(shorts, "'componentType':5122,'normalized':true"), (yomp_point){-1, 0, 0},
                 (yomp_point){1, 0, 1});
    const uint8_t bytes[4][12] = {
        {[4] = 0, 51, 0}, {[4] = 0, 51, 255}, {[4] = 255, 51, 0}, {[4] = 255, 51, 255}};
    expect_floor(interleaved(bytes, "'componentType':5121,'normalized':true"), (yomp_point){0, 0.2, 0},
                 (yomp_point){1, 0.2, 1});
    expect_floor(interleaved(bytes, "'componentType':5120,'normalized':false"), (yomp_point){-1, 51, -1},
                 (yomp_point){0, 51, 0});
}

TEST(sparse_elements_replace_those_of_a_view_or_zeros) {
    // The square's indices include the run 1, 3, at their byte 6, and its positions serve as the values.
    const char *over_view = "'count':4,'sparse':{'count':2,'values':{'bufferView':0,'byteOffset':24},"
                            "'indices':{'bufferView':1,'byteOffset':6,'componentType':5123}}";
    yomp_model model = square_with(EDITS("'count':4", over_view));
    expect_point(corner_of(&model, 0, 1), (yomp_point){2, 0, 0}, 0);
    expect_point(corner_of(&model, 0, 2), (yomp_point){2, 0, 0}, 0);
    expect_point(corner_of(&model, 1, 1), (yomp_point){2, 0, 3}, 0);
    yomp_model_free(&model);
    square_data data = SQUARE_DATA;
    memcpy(data.indices, (uint8_t[]){1, 2, 3}, 3);
    const char *over_zeros = "'sparse':{'count':3,'values':{'bufferView':0,'byteOffset':12},"
                             "'indices':{'bufferView':1,'componentType':5121}},";
    expect_square(model_from(
        make_glb(EDITS("'bufferView':0,", over_zeros, "'indices':1", "'mode':5"), &data, sizeof data)));
}

TEST(a_node_scales_then_turns_then_moves) {
    expect_floor(square_with(EDITS("'mesh':0", "'mesh':0,'scale':[2,1,1],'translation':[10,1,0],@", "@",
                                   QUARTER_TURN)),
                 (yomp_point){10, 1, -4}, (yomp_point){13, 1, 0});
    expect_floor(square_with(EDITS("'mesh':0", "'mesh':0,'matrix':[0,0,-2,0, 0,1,0,0, 1,0,0,0, 10,1,0,1]")),
                 (yomp_point){10, 1, -4}, (yomp_point){13, 1, 0});
    // A third of a turn about the diagonal takes x to y, y to z and z to x.
    yomp_model model = square_with(EDITS(
        "{'mesh':0}", "{'rotation':[0.5,0.5,0.5,0.5],'children':[1]},{'mesh':0,'translation':[0,5,0]}"));
    expect_bounds(&model, (yomp_point){0, 0, 5}, (yomp_point){3, 2, 5}, EXACT);
    yomp_model_free(&model);
}

TEST(a_mirrored_node_still_faces_up) {
    expect_floor(square_with(EDITS("'mesh':0", "'mesh':0,'scale':[-1,1,1]")), (yomp_point){-2, 0, 0},
                 (yomp_point){0, 0, 3});
    expect_square(
        square_with(EDITS("{'mesh':0}", "{'scale':[-1,1,1],'children':[1]},{'mesh':0,'scale':[-1,1,1]}")));
}

TEST(a_skinned_mesh_ignores_its_node) {
    expect_square(square_with(
        EDITS("{'mesh':0}]", "{'mesh':0,'skin':0,'translation':[5,5,5]},{}],'skins':[{'joints':[1]}]")));
}

TEST(each_instance_in_the_default_scene_is_placed) {
    const char *nodes = "{'mesh':0},{'mesh':0,'translation':[0,1,0]},{'mesh':0,'translation':[0,2,0]}";
    expect_square(square_with(EDITS("{'mesh':0}", nodes, "[0]}]", "[0]},{'nodes':[1,2]}]")));
    yomp_model model = square_with(EDITS("{'mesh':0}", nodes, "[0]}]", "[0]},{'nodes':[1,2]}],'scene':1"));
    assert_int_equal(model.triangles.count, 4);
    expect_bounds(&model, (yomp_point){0, 1, 0}, (yomp_point){2, 2, 3}, 0);
    yomp_model_free(&model);
    model = square_with(EDITS("{'mesh':0}", nodes, "[{'nodes':[0]}]", "[]"));
    assert_int_equal(model.triangles.count, 6);
    yomp_model_free(&model);
}

TEST(a_tree_may_be_very_deep) {
    enum { DEPTH = 100000 };
    yomp_text chain = {0};
    for (int i = 1; i <= DEPTH; i++)
        yomp_text_print(&chain, "{'translation':[0,1,0],'children':[%d]},", i);
    yomp_text_print(&chain, "{'mesh':0}");
    expect_floor(square_with(EDITS("{'mesh':0}", chain.bytes)), (yomp_point){0, DEPTH, 0},
                 (yomp_point){2, DEPTH, 3});
    yomp_text_free(&chain);
}

TEST(only_named_materials_in_use_are_listed) {
    const char *materials = "'materials':[{'name':'unused'},{},{'name':'wet ice'}],'meshes'";
    const char *primitives = "'indices':1,'material':2},"
                             "{'attributes':{'POSITION':0},'mode':5,'material':1},"
                             "{'attributes':{'POSITION':0},'mode':5,'material':2}";
    yomp_model model = square_with(EDITS("'meshes'", materials, "'indices':1}", primitives));
    assert_int_equal(model.materials.count, 1);
    assert_string_equal(model.materials.items[0], "wet ice");
    assert_int_equal(model.triangles.count, 6);
    for (size_t i = 0; i < 6; i++)
        assert_int_equal(model.triangles.items[i].material, i / 2 != 1);
    yomp_model_free(&model);
}

TEST(only_named_empties_in_the_scene_are_markers) {
    yomp_model model = square_with(EDITS(
        "{'mesh':0}]",
        "{'name':'group','children':[1,2,3,4,5,6,7]," QUARTER_TURN "},{'name':'floor','mesh':0},"
        "{'name':'eye','camera':0},{'name':'bone'},{},{'name':''},{'name':'door','translation':[1,2,0]},"
        "{'name':'sun','extensions':{'KHR_lights_punctual':{'light':0}}},{'name':'elsewhere'}],"
        "'skins':[{'joints':[3]}]"));
    assert_int_equal(model.markers.count, 1);
    assert_string_equal(model.markers.items[0].name, "door");
    expect_point(model.markers.items[0].at, (yomp_point){0, 2, -1}, EXACT);
    expect_point(model.markers.items[0].forward, (yomp_point){-1, 0, 0}, EXACT);
    yomp_model_free(&model);
}

TEST(extensions_that_leave_the_geometry_readable_are_accepted) {
    expect_square(
        square_with(EDITS("{", "{'extensionsUsed':['KHR_draco_mesh_compression'],'extensionsRequired':['KHR_"
                               "mesh_quantization','KHR_texture_basisu','KHR_materials_unlit'],")));
}

// ---- Real files

static bool read_beside(void *path, const char *name, yomp_text *bytes, yomp_error *error) {
    yomp_text beside = {0};
    yomp_text_print(&beside, "%.*s/%s", (int)(strrchr(path, '/') - (char *)path), (char *)path, name);
    bool read = yomp_read_file(beside.bytes, YOMP_MAX_MODEL_BYTES, bytes, error);
    yomp_text_free(&beside);
    return read;
}

static bool read_asset(const char *name, yomp_model *model, yomp_error *error) {
    file_path path;
    if (!find_asset(name, &path)) {
        print_message("Set YOMP_ASSETS to a folder that holds %s.\n", name);
        skip();
    }
    yomp_text file = {0};
    expect(yomp_read_file(path.text, YOMP_MAX_MODEL_BYTES, &file, error), "%s", error->message);
    bool read = yomp_read_gltf(&(yomp_gltf_source){name, file.bytes, file.size, read_beside, path.text},
                               model, error);
    yomp_text_free(&file);
    return read;
}

TEST(real_files_have_their_known_triangles_and_bounds) {
    // Zero stands for a figure that is not known.
    static const struct {
        const char *name;
        size_t triangles;
        yomp_point low, high;
    } known[] = {{"levels/ahoy/playground.glb", 1140, {-40.13, -28.84, -96.87}, {53.54, 17.69, 196.73}},
                 {"levels/avian/character_controller_demo.glb", 54, {-7.5, 0, -10.5}, {7.5, 2, 10.5}},
                 {"gltf/BoxInterleaved/BoxInterleaved.glb", 12, {-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}},
                 {"gltf/SimpleSparseAccessor/SimpleSparseAccessor.gltf", .high = {6, 4, 0}},
                 {"gltf/AnimatedMorphCube/AnimatedMorphCube.gltf", 12, {-1, -1, -1}, {1, 1, 1}},
                 {"gltf/TriangleWithoutIndices/TriangleWithoutIndices.gltf", .triangles = 1},
                 {"gltf/NegativeScaleTest/NegativeScaleTest.glb", .triangles = 7724},
                 {"gltf/RiggedFigure/RiggedFigure.glb", .triangles = 256},
                 {"gltf/RiggedSimple/RiggedSimple.glb", .triangles = 188},
                 {"gltf/CesiumMan/CesiumMan.glb", .triangles = 4672},
                 {"gltf/Fox/Fox.glb", .triangles = 576},
                 {.name = "gltf/RecursiveSkeletons/RecursiveSkeletons.glb"},
                 {.name = "gltf/InterpolationTest/InterpolationTest.glb"},
                 {.name = "gltf/SimpleSkin/SimpleSkin.gltf"}};
    const double rounding = 0.00501;
    for (size_t i = 0; i < sizeof known / sizeof known[0]; i++) {
        yomp_model model;
        yomp_error error;
        expect(read_asset(known[i].name, &model, &error), "%s", error.message);
        expect(!known[i].triangles || model.triangles.count == known[i].triangles, "%s has %zu triangles",
               known[i].name, model.triangles.count);
        if (known[i].high.x != 0)
            expect_bounds(&model, known[i].low, known[i].high, rounding);
        yomp_model_free(&model);
    }
}

TEST(a_real_draco_file_is_refused_by_name) {
    yomp_model model;
    yomp_error error;
    assert_false(read_asset("gltf/RiggedFigure/draco/RiggedFigure.gltf", &model, &error));
    expect_within(error.message, "export without Draco");
    yomp_model_free(&model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_buffer_may_be_a_chunk_a_data_uri_or_a_file),
        cmocka_unit_test(an_unknown_chunk_is_passed_over),
        cmocka_unit_test(strips_and_fans_face_one_way_and_need_no_indices),
        cmocka_unit_test(points_lines_and_primitives_without_positions_are_ignored),
        cmocka_unit_test(indices_may_be_bytes_or_words),
        cmocka_unit_test(interleaved_integers_are_read_plain_or_normalized),
        cmocka_unit_test(sparse_elements_replace_those_of_a_view_or_zeros),
        cmocka_unit_test(a_node_scales_then_turns_then_moves),
        cmocka_unit_test(a_mirrored_node_still_faces_up),
        cmocka_unit_test(a_skinned_mesh_ignores_its_node),
        cmocka_unit_test(each_instance_in_the_default_scene_is_placed),
        cmocka_unit_test(a_tree_may_be_very_deep),
        cmocka_unit_test(only_named_materials_in_use_are_listed),
        cmocka_unit_test(only_named_empties_in_the_scene_are_markers),
        cmocka_unit_test(extensions_that_leave_the_geometry_readable_are_accepted),
        cmocka_unit_test(real_files_have_their_known_triangles_and_bounds),
        cmocka_unit_test(a_real_draco_file_is_refused_by_name),
    };
    return cmocka_run_group_tests_name("gltf", tests, NULL, NULL);
}
