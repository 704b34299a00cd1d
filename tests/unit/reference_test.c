// The reference judges the engine, so it is first judged by figures worked out on paper.
#include "support/expect.h"
#include "support/grid.h"
#include "support/rubble.h"

#define ROUNDING 1e-12
#define SEARCH_PRECISION 1e-8

static const triangle floor_piece = {{{0, 0, 0}, {4, 0, 0}, {0, 0, 4}}};

TEST(a_point_is_nearest_to_a_face_an_edge_or_a_corner) {
    expect_near(point_to_triangle((vector){1, -2, 1}, floor_piece), 2, ROUNDING);
    expect_near(point_to_triangle((vector){2, 3, -4}, floor_piece), 5, ROUNDING);
    expect_near(point_to_triangle((vector){3, 0, 3}, floor_piece), sqrt(2), ROUNDING);
    expect_near(point_to_triangle((vector){-1, 2, -2}, floor_piece), 3, ROUNDING);
}

TEST(segments_may_be_skew_parallel_or_points) {
    segment along_x = {{-1, 0, 0}, {1, 0, 0}};
    expect_near(segment_to_segment(along_x, (segment){{0, 2, -1}, {0, 2, 1}}), 2, ROUNDING);
    expect_near(segment_to_segment(along_x, (segment){{4, 4, 0}, {9, 4, 0}}), 5, ROUNDING);
    expect_near(segment_to_segment(along_x, (segment){{0, 0, 7}, {0, 0, 7}}), 7, ROUNDING);
}

TEST(a_segment_crosses_a_triangle_from_either_side_and_only_within_it) {
    expect_near(crossing((segment){{1, 1, 1}, {1, -3, 1}}, floor_piece), 0.25, ROUNDING);
    expect_near(crossing((segment){{1, -3, 1}, {1, 1, 1}}, floor_piece), 0.75, ROUNDING);
    assert_true(isinf(crossing((segment){{3, 1, 3}, {3, -1, 3}}, floor_piece)));
    assert_true(isinf(crossing((segment){{1, 2, 1}, {1, 1, 1}}, floor_piece)));
}

TEST(a_segment_is_as_near_to_a_triangle_as_the_nearest_of_its_points) {
    enum { CASES = 300, SAMPLES = 500 };
    dice dice = {1};
    for (int i = 0; i < CASES; i++) {
        segment line = {.start = roll_vector(&dice, 4)};
        line.end = roll_vector(&dice, 4);
        double sampled = INFINITY, spacing = length(minus(line.end, line.start)) / SAMPLES;
        for (int j = 0; j <= SAMPLES; j++)
            sampled = fmin(
                sampled, point_to_triangle(between(line.start, line.end, (double)j / SAMPLES), floor_piece));
        expect_near(segment_to_triangle(line, floor_piece), sampled - spacing / 4, spacing / 4 + ROUNDING);
    }
}

TEST(a_falling_capsule_touches_a_face_with_its_foot_and_an_edge_with_its_side) {
    const vector up = {0, 1, 0}, fall = {0, -10, 0};
    segment over_face = capsule_axis((vector){1, 2, 1}, up, 0.5, 2);
    expect_near(first_touch(over_face, 0.5, fall, floor_piece), 0.2, SEARCH_PRECISION);
    // 0.3 outside the edge, a ball of radius 0.5 comes to rest with its centre 0.4 up.
    segment past_edge = capsule_axis((vector){-0.3, 2, 1}, up, 0.5, 2);
    expect_near(first_touch(past_edge, 0.5, fall, floor_piece), 0.21, SEARCH_PRECISION);
    assert_true(isinf(first_touch(capsule_axis((vector){-0.6, 2, 1}, up, 0.5, 2), 0.5, fall, floor_piece)));
}

TEST(the_grid_finds_what_trying_every_triangle_finds) {
    enum { CASES = 500 };
    const double reach = 1.5;
    level place = level_from_obj(write_rubble((vector){0, 0, 0}).text);
    grid cells = grid_over(&place);
    dice dice = {2};
    for (int i = 0; i < CASES; i++) {
        segment line = {.start = roll_vector(&dice, RUBBLE_HALF_WIDTH + reach)};
        line.start.y /= 4;
        line.end = plus(line.start, roll_vector(&dice, 1));
        double least = reach;
        for (size_t j = 0; j < place.count; j++)
            least = fmin(least, segment_to_triangle(line, place.triangles[j]));
        expect_near(grid_clearance(&cells, line, reach), least, 0);
    }
    grid_free(&cells);
    level_free(&place);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_is_nearest_to_a_face_an_edge_or_a_corner),
        cmocka_unit_test(segments_may_be_skew_parallel_or_points),
        cmocka_unit_test(a_segment_crosses_a_triangle_from_either_side_and_only_within_it),
        cmocka_unit_test(a_segment_is_as_near_to_a_triangle_as_the_nearest_of_its_points),
        cmocka_unit_test(a_falling_capsule_touches_a_face_with_its_foot_and_an_edge_with_its_side),
        cmocka_unit_test(the_grid_finds_what_trying_every_triangle_finds),
    };
    return cmocka_run_group_tests_name("reference", tests, NULL, NULL);
}
