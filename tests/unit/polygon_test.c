#include "asset/polygon.h"
#include "base/vector.h"

#include "support/expect.h"
#include "support/reference.h"

enum { MOST_CORNERS = 256 };
#define ROUNDING 1e-8

typedef struct flat_point {
    double x, y;
} flat_point;

/// The shoelace formula.
static double area_of(const flat_point *outline, int count) {
    double doubled = 0;
    for (int i = 0; i < count; i++)
        doubled += outline[i].x * outline[(i + 1) % count].y - outline[i].y * outline[(i + 1) % count].x;
    return doubled / 2;
}

/// Signed areas always add up. Unsigned ones do only if no triangle is folded over or strays outside.
static void expect_tiled_in_plane(const flat_point *outline, int count, int first, vector across,
                                  vector along) {
    yomp_point vertices[MOST_CORNERS];
    uint32_t corners[MOST_CORNERS];
    yomp_model_triangle triangles[MOST_CORNERS];
    for (int i = 0; i < count; i++) {
        vertices[i] =
            plus((vector){5000, -3, 70}, plus(times(across, outline[i].x), times(along, outline[i].y)));
        corners[i] = (uint32_t)((first + i) % count);
    }
    assert_int_equal(yomp_cut_polygon((yomp_polygon){vertices, corners, count}, triangles), YOMP_CUT_DONE);
    double covered = 0, wound = 0;
    for (int i = 0; i < count - 2; i++) {
        const uint32_t *used = triangles[i].corners;
        vector area = area_vector((triangle){{vertices[used[0]], vertices[used[1]], vertices[used[2]]}});
        covered += length(area);
        wound += dot(area, cross(across, along));
    }
    expect_near(covered, fabs(area_of(outline, count)), ROUNDING);
    expect_near(wound, area_of(outline, count), ROUNDING);
}

/// From every first corner, in a level plane and in a tilted one.
static void expect_tiled(const flat_point *outline, int count) {
    for (int first = 0; first < count; first++) {
        expect_tiled_in_plane(outline, count, first, (vector){1, 0, 0}, (vector){0, 0, 1});
        expect_tiled_in_plane(outline, count, first, unit((vector){2, 3, 6}), unit((vector){3, -6, 2}));
    }
}

TEST(a_dart_is_cut_along_its_inner_diagonal) {
    const flat_point dart[] = {{0, 0}, {2, 1}, {4, 0}, {2, 3}};
    expect_tiled(dart, YOMP_COUNT(dart));
}

TEST(the_side_of_a_staircase_is_tiled_though_its_corners_line_up) {
    const flat_point stairs[] = {{0, 0},     {0, 0.1},   {0.3, 0.1}, {0.3, 0.2}, {0.6, 0.2},
                                 {0.6, 0.3}, {0.9, 0.3}, {0.9, 0.4}, {1.2, 0.4}, {1.2, 0}};
    expect_tiled(stairs, YOMP_COUNT(stairs));
}

TEST(a_wall_with_a_bridged_window_keeps_its_hole) {
    const flat_point wall[] = {{0, 0}, {6, 0}, {6, 6}, {0, 6}, {0, 0},
                               {2, 2}, {2, 4}, {4, 4}, {4, 2}, {2, 2}};
    expect_tiled(wall, YOMP_COUNT(wall));
}

TEST(repeated_corners_and_corners_on_a_straight_edge_do_no_harm) {
    const flat_point arch[] = {{0, 0}, {1, 0}, {1, 2}, {1, 2}, {2, 2}, {3, 2}, {3, 0},
                               {4, 0}, {4, 0}, {4, 3}, {2, 3}, {0, 3}, {0, 1}, {0, 0}};
    expect_tiled(arch, YOMP_COUNT(arch));
}

TEST(a_spiral_is_tiled) {
    enum { SIDE = 40 };
    flat_point spiral[2 * SIDE];
    for (int i = 0; i < SIDE; i++) {
        double angle = 0.5 * i, inner = 1 + 0.2 * i, outer = inner + 1;
        spiral[i] = (flat_point){outer * cos(angle), outer * sin(angle)};
        spiral[2 * SIDE - 1 - i] = (flat_point){inner * cos(angle), inner * sin(angle)};
    }
    expect_tiled(spiral, 2 * SIDE);
}

TEST(random_skylines_on_a_grid_are_tiled) {
    dice dice = {1};
    for (int round = 0; round < 300; round++) {
        flat_point skyline[MOST_CORNERS];
        int columns = 2 + roll_index(&dice, 8), count = 0;
        for (int side = 1; side >= -1; side -= 2)
            for (int i = 0; i < columns; i++) {
                double height = 0.1 * side * (1 + roll_index(&dice, 4)), x = side > 0 ? i : columns - i;
                skyline[count++] = (flat_point){0.1 * x, height};
                skyline[count++] = (flat_point){0.1 * (x + side), height};
            }
        expect_tiled(skyline, count);
    }
}

TEST(an_outline_that_crosses_itself_still_gives_triangles_of_its_own_corners) {
    enum { COUNT = 12, FIRST = 100 };
    dice dice = {2};
    for (int round = 0; round < 200; round++) {
        yomp_point vertices[FIRST + COUNT];
        uint32_t corners[COUNT];
        yomp_model_triangle triangles[COUNT - 2] = {0};
        for (uint32_t i = 0; i < COUNT; i++) {
            corners[i] = FIRST + i;
            vertices[FIRST + i] = roll_vector(&dice, 1);
        }
        assert_int_equal(yomp_cut_polygon((yomp_polygon){vertices, corners, COUNT}, triangles),
                         YOMP_CUT_DONE);
        for (int i = 0; i < 3 * (COUNT - 2); i++)
            assert_in_range(triangles[i / 3].corners[i % 3], FIRST, FIRST + COUNT - 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dart_is_cut_along_its_inner_diagonal),
        cmocka_unit_test(the_side_of_a_staircase_is_tiled_though_its_corners_line_up),
        cmocka_unit_test(a_wall_with_a_bridged_window_keeps_its_hole),
        cmocka_unit_test(repeated_corners_and_corners_on_a_straight_edge_do_no_harm),
        cmocka_unit_test(a_spiral_is_tiled),
        cmocka_unit_test(random_skylines_on_a_grid_are_tiled),
        cmocka_unit_test(an_outline_that_crosses_itself_still_gives_triangles_of_its_own_corners),
    };
    return cmocka_run_group_tests_name("polygon", tests, NULL, NULL);
}
