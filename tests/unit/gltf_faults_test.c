#include "base/system.h"
#include "base/vector.h"

#include "support/gltf_sample.h"
#include "support/random.h"

#define SPARSE(count, offset)                                                                                \
    "'count':4,'sparse':{'count':" #count                                                                    \
    ",'values':{'bufferView':0},'indices':{'bufferView':1,'componentType':5123,'byteOffset':" #offset "}}"

static void expect_refusal_of(const char *bytes, size_t size, const char *message) {
    yomp_model model;
    yomp_error error;
    expect(!read_sample(bytes, size, &model, &error), "accepted %zu bytes, in place of: %s", size, message);
    yomp_model_free(&model);
    expect_within(error.message, "level.glb:");
    expect_within(error.message, message);
}

/// Frees the file.
static void expect_refusal(yomp_text file, const char *message) {
    expect_refusal_of(file.bytes, file.size, message);
    yomp_text_free(&file);
}

static yomp_text square_with(const char *const *edits) {
    return make_glb(edits, &SQUARE_DATA, sizeof SQUARE_DATA);
}

static void refuse(const char *part, const char *replacement, const char *message) {
    expect_refusal(square_with(EDITS(part, replacement)), message);
}

TEST(what_is_not_gltf_2_is_named) {
    const char *const files[][2] = {
        {"", "not JSON"},
        {"[]", "not JSON"},
        {"{}", ":1: the file needs 'asset'"},
        {"Kaydara FBX Binary  ", "this is FBX, which is not read (import it into Blender"},
        {"version https://git-lfs.github.com/spec/v1", "git lfs pull"}};
    for (int i = 0; i < YOMP_COUNT(files); i++)
        expect_refusal_of(files[i][0], strlen(files[i][0]), files[i][1]);
    refuse("'2.0'", "'1.0'", ":1: asset.version is '1.0'");
    refuse("'2.0'", "'2.1','minVersion':'2.1'", ":1: asset.minVersion is '2.1'");
    refuse("'mesh':0", "'mesh':NaN", ":7: the JSON is not valid near 'NaN");
}

TEST(a_bad_container_is_refused) {
    const struct {
        size_t offset;
        const char *message;
    } damage[] = {{4, "version 127 of GLB"},
                  {11, "cut short"},
                  {15, "chunk at byte 12 runs past"},
                  {16, "does not start with a JSON chunk"}};
    for (int i = 0; i < YOMP_COUNT(damage); i++) {
        yomp_text glb = square_with(NULL);
        glb.bytes[damage[i].offset] = 127;
        expect_refusal(glb, damage[i].message);
    }
}

TEST(extensions_that_hide_the_geometry_are_named) {
    refuse("{", "{'extensionsRequired':['KHR_draco_mesh_compression'],", "export without Draco");
    refuse("{", "{'extensionsRequired':['EXT_meshopt_compression'],", "export without meshopt");
    refuse("{", "{'extensionsRequired':['KHR_meshopt_compression'],", "export without meshopt");
    refuse("{", "{'extensionsRequired':['KHR_materials_ior','ACME_bend'],",
           "extensionsRequired[1] is ACME_bend");
    refuse("'mesh':0", "'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{}}",
           ":7: nodes[0].extensions.EXT_mesh_gpu_instancing is not read");
}

TEST(a_buffer_must_be_local_and_whole) {
    const char *const elsewhere[] = {"https://example.invalid/a.bin",
                                     "file:a.bin",
                                     "//example.invalid/a.bin",
                                     "/a.bin",
                                     "%2Fa.bin",
                                     "C:/a.bin"};
    for (int i = 0; i < YOMP_COUNT(elsewhere); i++)
        expect_refusal(square_with(EDITS("60", "60,'uri':'@'", "@", elsewhere[i])), "only a relative path");
    refuse("60", "60,'uri':'a%20b.bin'", ":2: buffers[0].uri cannot be read: there is no file a b.bin");
    refuse("60", "60,'uri':'data:,abc'", "not in base64");
    refuse("60", "60,'uri':'data:;base64,AA*A'", "is not base64 at character 16");
    refuse("60", "60,'uri':'data:;base64,AAA='", "byteLength is 60, but the data has only 2 bytes");
    refuse("60", "61", ":2: buffers[0].byteLength is 61, but the data has only 60 bytes");
    expect_refusal(edited_square(NULL), ":2: buffers[0] has no 'uri'");
}

TEST(views_and_accessors_must_fit) {
    refuse("'byteOffset':48", "'byteOffset':49", ":3: bufferViews[1] runs past the end of buffers[0]");
    refuse("'byteOffset':48", "'byteOffset':4294967295", ":3: bufferViews[1] runs past the end");
    refuse("'byteOffset':48", "'byteOffset':-1", ":3: bufferViews[1].byteOffset must be a whole number");
    refuse(":48}", ":48,'byteStride':8}",
           ":4: accessors[0] has elements of 12 bytes, but its view's byteStride is 8");
    refuse(":48}", ":48,'byteStride':16}", ":4: accessors[0] has 4 elements, which run past");
    refuse("'count':4", "'count':4,'byteOffset':1", ":4: accessors[0] has 4 elements, which run past");
    refuse("'count':6", "'count':4294967295", ":5: accessors[1] has 4294967295 elements");
    refuse("'count':6", "'count':1e30", ":5: accessors[1].count must be a whole number");
    refuse("'count':6", "'count':0", ":5: accessors[1].count must be at least 1");
    refuse(",'count':6", "", ":5: accessors[1] needs 'count'");
    refuse("5126", "5124", ":4: accessors[0].componentType is 5124");
    refuse("5123", "5122", ":5: accessors[1] holds indices");
    refuse("'indices':1", "'indices':0", ":6: meshes[0].primitives[0].indices needs a SCALAR");
    refuse("'count':4", SPARSE(2, 4), ":4: accessors[0].sparse.indices must increase");
    refuse("'count':4", SPARSE(4, 6), ":4: accessors[0].sparse.indices has 4 elements, which run past");
    expect_refusal(square_with(EDITS("'count':4", SPARSE(1, 8), "'count':4", "'count':3")),
                   "sparse.indices names element 3, but there are 3");
}

TEST(a_reference_must_name_something) {
    refuse("'buffer':0", "'buffer':1", ":3: bufferViews[0].buffer is 1, but 'buffers' has 1");
    refuse("'bufferView':1", "'bufferView':2", ":5: accessors[1].bufferView is 2");
    refuse("'POSITION':0", "'POSITION':2", ":6: meshes[0].primitives[0].attributes.POSITION is 2");
    refuse("'indices':1", "'indices':1,'material':0", ":6: meshes[0].primitives[0].material is 0");
    refuse("'mesh':0", "'name':'\\',[{','extras':[[],{ }],\n'mesh':1", ":8: nodes[0].mesh is 1");
    refuse("'mesh':0", "'mesh':0.5", ":7: nodes[0].mesh must be a whole number");
    refuse("'mesh':0", "'mesh':'0'", ":7: nodes[0].mesh must be a number");
    refuse("'mesh':0", "'children':[1]", ":7: nodes[0].children[0] is 1");
    refuse("[0]", "[1]", ":8: scenes[0].nodes[0] is 1");
    refuse("'scenes'", "'scene':1,'scenes'", ":8: scene is 1");
    refuse("'scenes'", "'skins':[{'joints':[1]}],'scenes'", ":8: skins[0].joints[0] is 1");
}

TEST(triangles_must_be_whole_and_finite) {
    refuse("'count':4", "'count':3", ":5: accessors[1] names vertex 3 at element 4, but there are 3");
    refuse("'count':6", "'count':5", ":6: meshes[0].primitives[0] has 5 corners");
    refuse("'indices':1", "'mode':7", "mode is 7");
    refuse("'indices':1", "'mode':1", "has no triangles");
    square_data data = SQUARE_DATA;
    data.positions[2][1] = NAN;
    expect_refusal(make_glb(NULL, &data, sizeof data), ":4: accessors[0] has NaN or infinity in element 2");
}

TEST(nodes_must_be_trees_with_sound_transforms) {
    refuse("{'mesh':0}", "{'mesh':0},{'children':[1]}", ":7: nodes[1] is its own ancestor");
    refuse("{'mesh':0}", "{'mesh':0},{},\n{'children':[3]},{'children':[2,1]}",
           ":8: nodes[2] is its own ancestor");
    refuse("{'mesh':0}", "{'children':[1,1]},{'mesh':0}",
           "children[1] is 1, which is already a child of nodes[0]");
    refuse("'mesh':0", "'children':[0]", ":8: scenes[0].nodes[0] is 0, which is no root");
    refuse("'mesh':0", "'mesh':0,'scale':[1,1]", "nodes[0].scale must be 3 numbers");
    refuse("'mesh':0", "'mesh':0,'scale':[1,1e999,1]", "nodes[0].scale[1] must be a finite number");
    refuse("'mesh':0", "'mesh':0,'scale':[1e308,1,1]", "nodes[0] reaches past the limit");
    refuse("'mesh':0", "'mesh':0,'rotation':[0,0,0,0]", "must be a unit quaternion");
    refuse("'mesh':0", "'mesh':0,'matrix':[1,0,0,5, 0,1,0,0, 0,0,1,0, 0,0,0,1]", "column by column");
}

static yomp_text repeated(const char *part, int count) {
    yomp_text text = {0};
    while (count--)
        yomp_text_add(&text, part, strlen(part));
    return text;
}

TEST(a_small_file_that_asks_for_too_much_is_refused_at_once) {
    yomp_text nodes = repeated("{'mesh':0},", 3000), nesting = repeated("[", 100000);
    yomp_text primitives = repeated("{'attributes':{'POSITION':0},'mode':5},", 3000);
    double start = yomp_thread_seconds();
    // 6,002 triangles in each of 2,796 nodes are the first to pass 2^24.
    expect_refusal(square_with(EDITS("'nodes':[", "'nodes':[@", "@", nodes.bytes, "'primitives':[",
                                     "'primitives':[@", "@", primitives.bytes, "[{'nodes':[0]}]", "[]")),
                   "nodes[2795] takes the scene past the limit of 16777216 triangles");
    expect_refusal(square_with(EDITS("'bufferView':1,", "", "'count':6", "'count':4294967295")),
                   "past the limit of 16777216 triangles");
    refuse("[0]", nesting.bytes, ":8: the JSON nests more than the limit of 128 deep");
    expect(yomp_thread_seconds() - start < 1, "the refusals were slow");
    yomp_text_free(&nodes);
    yomp_text_free(&nesting);
    yomp_text_free(&primitives);
}

/// Has some of each part that is read.
static yomp_text rich_sample(bool binary) {
    const char *const *edits =
        EDITS("'count':4", SPARSE(2, 6), "'indices':1", "'indices':1,'mode':5,'material':0", "{'mesh':0}]",
              "{'children':[1,2],'rotation':[0,1,0,0]},{'mesh':0,'scale':[-1,1,1]},{'name':'door'}],"
              "'materials':[{'name':'ice'}],'skins':[{'joints':[0]}],'scene':0",
              "60", binary ? "60" : "60,'uri':'data:;base64," SQUARE_BASE64 "'");
    return binary ? square_with(edits) : edited_square(edits);
}

TEST(a_file_cut_at_any_length_is_refused) {
    for (int binary = 0; binary < 2; binary++) {
        yomp_text file = rich_sample(binary);
        for (size_t size = 0; size < file.size; size++)
            expect_refusal_of(file.bytes, size, size < strlen("glTF") ? "JSON" : "cut short");
        yomp_text_free(&file);
    }
}

static void expect_sound(const yomp_model *model) {
    for (size_t i = 0; i < model->triangles.count; i++) {
        yomp_model_triangle face = model->triangles.items[i];
        assert_true(face.material <= model->materials.count);
        for (int corner = 0; corner < 3; corner++)
            assert_true(face.corners[corner] < model->vertices.count &&
                        point_in_range(model->vertices.items[face.corners[corner]]));
    }
}

TEST(a_damaged_file_gives_a_sound_model_or_a_message) {
    enum { TRIALS = 20000 };
    dice dice = {1};
    int accepted = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        yomp_text file = rich_sample(trial % 2);
        for (int hits = 1 + roll_index(&dice, 3); hits > 0; hits--) {
            char *byte = &file.bytes[roll_index(&dice, (int)file.size)];
            // A digit for a digit leaves the JSON valid, and so reaches the checks behind it.
            *byte = (char)(yomp_is_digit(*byte) ? '0' + roll_index(&dice, 10) : roll_index(&dice, 256));
        }
        yomp_model model;
        yomp_error error;
        bool read = read_sample(file.bytes, file.size, &model, &error);
        if (read)
            expect_sound(&model);
        else
            expect_within(error.message, "level.glb:");
        accepted += read;
        yomp_model_free(&model);
        yomp_text_free(&file);
    }
    assert_in_range(accepted, TRIALS / 100, TRIALS / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_not_gltf_2_is_named),
        cmocka_unit_test(a_bad_container_is_refused),
        cmocka_unit_test(extensions_that_hide_the_geometry_are_named),
        cmocka_unit_test(a_buffer_must_be_local_and_whole),
        cmocka_unit_test(views_and_accessors_must_fit),
        cmocka_unit_test(a_reference_must_name_something),
        cmocka_unit_test(triangles_must_be_whole_and_finite),
        cmocka_unit_test(nodes_must_be_trees_with_sound_transforms),
        cmocka_unit_test(a_small_file_that_asks_for_too_much_is_refused_at_once),
        cmocka_unit_test(a_file_cut_at_any_length_is_refused),
        cmocka_unit_test(a_damaged_file_gives_a_sound_model_or_a_message),
    };
    return cmocka_run_group_tests_name("gltf_faults", tests, NULL, NULL);
}
