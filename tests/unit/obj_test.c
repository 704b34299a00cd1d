#include "asset/obj.h"
#include "base/text.h"

#include "support/expect.h"
#include "support/random.h"

#define SQUARE "v 0 0 0\nv 2 0 0\nv 2 0 3\nv 0 0 3\n"

static yomp_model read_model(const char *text) {
    yomp_model model;
    yomp_error error;
    expect(yomp_read_obj(text, "level.obj", &model, &error), "%s, in:\n%.200s", error.message, text);
    return model;
}

/// Every spelling of the square must give the same four vertices and two triangles.
static void expect_square(const char *text) {
    const yomp_point vertices[] = {{0, 0, 0}, {2, 0, 0}, {2, 0, 3}, {0, 0, 3}};
    const yomp_model_triangle triangles[] = {{{0, 1, 2}, 0}, {{0, 2, 3}, 0}};
    yomp_model model = read_model(text);
    expect(model.vertices.count == 4 && model.triangles.count == 2, "wrong counts from:\n%s", text);
    assert_memory_equal(model.vertices.items, vertices, sizeof vertices);
    assert_memory_equal(model.triangles.items, triangles, sizeof triangles);
    yomp_model_free(&model);
}

static void expect_refusal(const char *text, int line, const char *cause) {
    yomp_model model;
    yomp_error error, place;
    expect(!yomp_read_obj(text, "level.obj", &model, &error), "accepted:\n%.200s", text);
    yomp_model_free(&model);
    yomp_fail(&place, "level.obj:%d: ", line);
    expect_within(error.message, place.message);
    expect_within(error.message, cause);
}

TEST(a_convex_face_is_fanned_from_its_first_corner) {
    expect_square(SQUARE "f 1 2 3 4\n");
    const yomp_model_triangle fan[] = {{{2, 3, 4}, 0}, {{2, 4, 0}, 0}, {{2, 0, 1}, 0}};
    yomp_model model = read_model(SQUARE "v -1 0.5 1\nf 3 4 5 1 2\n");
    assert_int_equal(model.triangles.count, 3);
    assert_memory_equal(model.triangles.items, fan, sizeof fan);
    yomp_model_free(&model);
}

TEST(corners_may_carry_texture_and_normal_indices) {
    expect_square(SQUARE "vt 0 0\nvn 0 1 0\nf 1/1 2//1 3/1/1 4/-1/-1\n");
    expect_square(SQUARE "f 1// 2/ +3 4/0/0\n");
}

TEST(negative_indices_count_back_from_the_latest_vertex) {
    expect_square("v 0 0 0\nv 2 0 0\nv 2 0 3\nf -3 -2 -1\nv 0 0 3\nf -4/-1 -2/-1 4\n");
}

TEST(a_face_may_come_before_its_vertices) {
    expect_square("f 1 2 3 4\n" SQUARE);
}

TEST(weights_and_colours_after_a_vertex_are_ignored) {
    expect_square("v 0 0 0 1\nv 2 0 0 0.5 0.5 1\nv 2 0 3 255 0 0 255\nv 0 0 3 nan nan nan\nf 1 2 3 4\n");
}

TEST(numbers_may_be_spelt_any_way_that_printf_does) {
    expect_square("v 0.000000 +0 0e0\nv 2. .0 0\nv 2.0E+000 0 30e-1\nv 00 0 +.3e1\nf 1 2 3 4\n");
}

TEST(any_line_ending_and_any_spacing_will_do) {
    expect_square("v 0 0 0\r\nv 2 0 0\r\n\r\nv 2 0 3\r\nv 0 0 3\r\nf 1 2 3 4\r\n");
    expect_square("v 0 0 0\rv 2 0 0\rv 2 0 3\rv 0 0 3\rf 1 2 3 4");
    expect_square("  v\t0\t0  0 \n\tv  2 0 0\t\n \nV 2 0 3\nv 0 0 3\nF 1\t2 3 4 ");
}

TEST(a_backslash_continues_a_statement_but_not_a_comment) {
    expect_square(SQUARE "f 1 2 \\\n 3\\ \r\n4\n");
    expect_square(SQUARE "l 1 \\\n 2\nf 1 2 3 4 \\");
    expect_square("# from C:\\levels\\\n" SQUARE "f 1 2 3 4 # f 1 2 \\\n");
}

TEST(comments_and_other_statements_are_passed_over) {
    expect_square("mtllib absent file.mtl\no Floor\ng a b\ns off\nvp 0.5\nvn nan nan nan\n" SQUARE
                  "p 1\nl 1 2\ncstype bezier\ncurv2 1 2\nend\n#f 1 2 3\nf 1 2 3 4#done\n");
}

TEST(materials_keep_their_whole_names_and_are_listed_once) {
    yomp_model model =
        read_model(SQUARE "f 1 2 3\nusemtl wet ice \r\nf 1 2 3 4\nusemtl\tMaterial #25 # note\nf 1 2 3\n"
                          "usemtl wet\nf 1 2 3\nusemtl wet ice\nf 1 2 3\nusemtl\nf 1 2 3\n");
    const uint32_t used[] = {0, 1, 1, 2, 3, 1, 0};
    assert_int_equal(model.materials.count, 3);
    assert_string_equal(model.materials.items[0], "wet ice");
    assert_string_equal(model.materials.items[1], "Material #25");
    assert_string_equal(model.materials.items[2], "wet");
    assert_int_equal(model.triangles.count, 7);
    for (size_t i = 0; i < 7; i++)
        assert_int_equal(model.triangles.items[i].material, used[i]);
    yomp_model_free(&model);
}

TEST(triangles_without_area_are_kept_for_the_mesh_builder_to_count) {
    yomp_model model = read_model(SQUARE "v 1 0 0\nf 1 1 2\nf 1 5 2\nf 1 1 1 1\n");
    assert_int_equal(model.triangles.count, 4);
    yomp_model_free(&model);
}

TEST(a_bad_vertex_is_refused_with_its_line_and_cause) {
    expect_refusal("v 0 0 0\nv 1 2\n", 2, "needs 3 coordinates, and this has 2");
    expect_refusal("v 1,5 2,0 3,0\n", 1, "'1,5' has a comma");
    expect_refusal("v 1 2 3m\n", 1, "'3m' is not a number");
    expect_refusal("v 1 2 3 v 4 5 6\n", 1, "'v' is not a number");
    expect_refusal("v 0 NaN 0\n", 1, "'NaN' is not a finite number");
    expect_refusal("v -inf 0 0\n", 1, "'-inf' is not a finite number");
    expect_refusal("v 0 0 1.#QNAN0\n", 1, "'1.#QNAN0' is not a finite number");
    expect_refusal("v 0 0 -10000001\n", 1, "past the limit of 10000000");
    expect_refusal("v 1e999 0 0\n", 1, "past the limit");
    expect_refusal("v-1 2 3\n", 1, "needs a plain space after its 'v'");
    expect_refusal("v\u00a01 2 3\n", 1, "needs a plain space");
}

TEST(a_bad_face_is_refused_with_its_line_and_cause) {
    expect_refusal(SQUARE "f 0 1 2\n", 5, "counted from 1");
    expect_refusal(SQUARE "f 1 2 3\nf 1 2 5\nf 1 2 3\n", 6, "no vertex 5: the file has 4");
    expect_refusal(SQUARE "f -1 -2 -5\n", 5, "'-5' counts back past the first vertex");
    expect_refusal(SQUARE "f 1 2 18446744073709551619\n", 5, "past the limit");
    expect_refusal(SQUARE "f 1 2\n", 5, "at least 3 corners, and this has 2");
    expect_refusal(SQUARE "f 1 2 3.0\n", 5, "'3.0' is not a corner");
    expect_refusal(SQUARE "f 1 2 /3\n", 5, "'/3' is not a corner");
    expect_refusal(SQUARE "f 1 2 3\n4\n", 6, "'4' does not start an OBJ statement");
}

TEST(lines_are_counted_alike_whatever_ends_them) {
    expect_refusal("#\r\n\r\nv\r\n", 3, "vertex");
    expect_refusal("#\r\rv\r", 3, "vertex");
    expect_refusal("#\r\r\n\r\r\nv\r\r\n", 3, "vertex");
    expect_refusal("v 0 \\\n0 \\\r\nx\n", 3, "'x'");
}

TEST(a_file_without_faces_is_refused) {
    expect_refusal("", 1, "no faces");
    expect_refusal(SQUARE "l 1 2 3 4\n", 1, "not points or curves");
}

TEST(the_limit_on_materials_is_stated) {
    yomp_text text = {0};
    for (int i = 0; i <= 32768; i++)
        yomp_text_print(&text, "usemtl number %d\n", i);
    expect_refusal(text.bytes, 32769, "limit of 32768 materials");
    yomp_text_free(&text);
}

TEST(only_a_concave_face_has_a_limit_on_its_corners) {
    enum { CORNERS = 5000 };
    for (int concave = 0; concave < 2; concave++) {
        yomp_text text = {0};
        for (int i = 0; i < CORNERS; i++)
            yomp_text_print(&text, "v %d 0 %d\n", i, concave && i == CORNERS / 2 ? 1 : i * (CORNERS - i));
        yomp_text_print(&text, "f");
        for (int i = 1; i <= CORNERS; i++)
            yomp_text_print(&text, " %d", i);
        if (concave) {
            expect_refusal(text.bytes, CORNERS + 1, "5000 corners, and the limit is 4096");
        } else {
            yomp_model model = read_model(text.bytes);
            assert_int_equal(model.triangles.count, CORNERS - 2);
            yomp_model_free(&model);
        }
        yomp_text_free(&text);
    }
}

TEST(a_million_triangles_are_read) {
    enum { QUADS = 500000 };
    static const char quad[] = SQUARE "usemtl stone\nf -4 -3 -2 -1\n";
    yomp_text text = {0};
    for (int i = 0; i < QUADS; i++)
        yomp_text_add(&text, quad, sizeof quad - 1);
    yomp_model model = read_model(text.bytes);
    assert_int_equal(model.triangles.count, 2 * QUADS);
    assert_int_equal(model.triangles.items[2 * QUADS - 1].corners[2], 4 * QUADS - 1);
    yomp_model_free(&model);
    yomp_text_free(&text);
}

TEST(a_damaged_file_gives_a_sound_model_or_a_message) {
    static const char whole[] = SQUARE "v 1 0 1\nusemtl a b\nf 1/1 2//2 \\\n3 -1 4 # c\r\nf -1 -2 -3\n";
    static const char damage[] = "vf 0159-+./\\#e,\r\n\t\xc2";
    dice dice = {1};
    for (int i = 0; i < 5000; i++) {
        char text[sizeof whole];
        memcpy(text, whole, sizeof whole);
        for (int left = 1 + roll_index(&dice, 3); left > 0; left--) {
            int place = roll_index(&dice, sizeof whole - 1);
            text[place] = damage[roll_index(&dice, sizeof damage)];
        }
        yomp_model model;
        yomp_error error;
        if (yomp_read_obj(text, "level.obj", &model, &error))
            for (size_t j = 0; j < 3 * model.triangles.count; j++)
                assert_true(model.triangles.items[j / 3].corners[j % 3] < model.vertices.count);
        else
            expect_within(error.message, "level.obj:");
        yomp_model_free(&model);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_convex_face_is_fanned_from_its_first_corner),
        cmocka_unit_test(corners_may_carry_texture_and_normal_indices),
        cmocka_unit_test(negative_indices_count_back_from_the_latest_vertex),
        cmocka_unit_test(a_face_may_come_before_its_vertices),
        cmocka_unit_test(weights_and_colours_after_a_vertex_are_ignored),
        cmocka_unit_test(numbers_may_be_spelt_any_way_that_printf_does),
        cmocka_unit_test(any_line_ending_and_any_spacing_will_do),
        cmocka_unit_test(a_backslash_continues_a_statement_but_not_a_comment),
        cmocka_unit_test(comments_and_other_statements_are_passed_over),
        cmocka_unit_test(materials_keep_their_whole_names_and_are_listed_once),
        cmocka_unit_test(triangles_without_area_are_kept_for_the_mesh_builder_to_count),
        cmocka_unit_test(a_bad_vertex_is_refused_with_its_line_and_cause),
        cmocka_unit_test(a_bad_face_is_refused_with_its_line_and_cause),
        cmocka_unit_test(lines_are_counted_alike_whatever_ends_them),
        cmocka_unit_test(a_file_without_faces_is_refused),
        cmocka_unit_test(the_limit_on_materials_is_stated),
        cmocka_unit_test(only_a_concave_face_has_a_limit_on_its_corners),
        cmocka_unit_test(a_million_triangles_are_read),
        cmocka_unit_test(a_damaged_file_gives_a_sound_model_or_a_message),
    };
    return cmocka_run_group_tests_name("obj", tests, NULL, NULL);
}
