// The engine's own elementary functions, against the C library's.
#include "base/maths.h"

#include "support/expect.h"
#include "support/reference.h"

#include <float.h>

enum { CASES = 100000 };
#define LAST_BITS (8 * DBL_EPSILON)
#define FLOAT_BITS (8 * FLT_EPSILON)
#define LONG_PI 3.14159265358979323846264338327950288L

TEST(sine_and_cosine_match_the_c_library) {
    dice dice = {1};
    for (int i = 0; i < CASES; i++) {
        double degrees = i % 2 ? roll(&dice, -180, 180) : roll(&dice, -1e9, 1e9);
        long double radians = fmodl(degrees, 360) * LONG_PI / 180;
        expect_near(yomp_turn_of(degrees).sine, (double)sinl(radians), LAST_BITS);
        expect_near(yomp_turn_of(degrees).cosine, (double)cosl(radians), LAST_BITS);
    }
}

TEST(right_angles_are_exact) {
    const double sines[] = {0, 1, 0, -1};
    for (int quarter = -12; quarter <= 12; quarter++) {
        expect_near(yomp_turn_of(90 * quarter).sine, sines[(quarter + 12) % 4], 0);
        expect_near(yomp_turn_of(90 * quarter).cosine, sines[(quarter + 13) % 4], 0);
    }
}

TEST(angles_wrap_to_above_minus_180_and_at_most_180) {
    const double cases[][2] = {{180, 180}, {-180, 180},   {181, -179}, {540, 180},
                               {-725, -5}, {INFINITY, 0}, {NAN, 0}};
    for (int i = 0; i < YOMP_COUNT(cases); i++)
        expect_near(yomp_wrap_degrees(cases[i][0]), cases[i][1], 0);
}

TEST(the_arctangent_matches_the_c_library_in_every_quadrant) {
    dice dice = {2};
    for (int i = 0; i < CASES; i++) {
        vector a = roll_vector(&dice, 10);
        a.y *= pow(10, a.z);
        expect_near(yomp_atan2(a.y, a.x), atan2(a.y, a.x), LAST_BITS * fabs(atan2(a.y, a.x)));
    }
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            expect_near(yomp_atan2(y, x), atan2(y, x), LAST_BITS);
}

TEST(the_exponential_and_the_logarithm_match_the_c_library) {
    dice dice = {3};
    for (int i = 0; i < CASES; i++) {
        double x = i % 2 ? roll(&dice, -2, 2) : roll(&dice, -699, 709), power = exp(x);
        // Rounding x itself moves the result by this much.
        expect_near(yomp_exp(x) / power, 1, LAST_BITS * (1 + fabs(x)));
        expect_near(yomp_log(power), log(power), LAST_BITS * fabs(x));
    }
    assert_true(yomp_exp(0) == 1 && yomp_exp(-INFINITY) == 0 && yomp_exp(800) == INFINITY &&
                isnan(yomp_exp(NAN)));
    assert_true(yomp_log(1) == 0 && yomp_log(0) == -INFINITY && isnan(yomp_log(-1)));
}

TEST(powers_match_the_c_library_and_small_whole_ones_are_exact) {
    dice dice = {4};
    for (int i = 0; i < CASES; i++) {
        double base = roll(&dice, 0.001, 20), exponent = roll(&dice, -8, 8);
        expect_near(yomp_pow(base, exponent) / pow(base, exponent), 1,
                    LAST_BITS * (1 + fabs(exponent * log(base))));
    }
    assert_true(yomp_pow(10, 22) == 1e22 && yomp_pow(-2, 3) == -8 && yomp_pow(2, -3) == 0.125);
    assert_true(yomp_pow(0, 0) == 1 && yomp_pow(0, 0.5) == 0);
}

TEST(floor_matches_the_c_library_at_any_size) {
    dice dice = {5};
    for (int i = 0; i < CASES; i++) {
        double x = ldexp(roll(&dice, -1, 1), i % 80);
        expect_near(yomp_floor(x), floor(x), 0);
    }
}

TEST(yaw_zero_looks_along_minus_z_and_positive_yaw_turns_left) {
    expect_near(vec3_looking(0, 0).z, -1, 0);
    expect_near(vec3_looking(90, 0).x, -1, 0);
    expect_near(vec3_looking(0, 30).y, 0.5, FLOAT_BITS);
    for (int yaw = -179; yaw < 180; yaw++)
        expect_near(vec3_yaw(vec3_looking((float)yaw, 40)), yaw, 180 * FLOAT_BITS);
}

TEST(axes_turn_the_short_way_and_stay_square) {
    dice dice = {6};
    for (int i = 0; i < CASES / 10; i++) {
        vector up = unit(roll_vector(&dice, 1)), hinge = unit(cross((vector){0, 1, 0}, up));
        yomp_axes axes = yomp_turn_axes(axes_of_world(), narrowed(up));
        expect_near(length(minus(cross(widened(axes.right), up), widened(axes.back))), 0, FLOAT_BITS);
        expect_near(dot(widened(axes.right), up), 0, FLOAT_BITS);
        // The shortest turn leaves its hinge in place. Near a half turn, the hinge is ill defined.
        double moved = length(minus(widened(axes_to_world(&axes, narrowed(hinge))), hinge));
        expect_near(moved, 0, FLOAT_BITS / sqrt(1 + up.y));
    }
    expect_near(vec3_length(yomp_turn_axes(axes_of_world(), vec3(0, -1, 0)).right), 1, FLOAT_BITS);
}

TEST(the_nearest_points_of_two_segments_are_as_near_as_the_reference_says) {
    dice dice = {7};
    for (int i = 0; i < CASES; i++) {
        yomp_vec3 a = narrowed(roll_vector(&dice, 1)), along_a = narrowed(roll_vector(&dice, 1));
        yomp_vec3 b = narrowed(roll_vector(&dice, 1)), along_b = narrowed(roll_vector(&dice, 1));
        if (i % 4 == 0)
            along_b = vec3_scale(along_a, (float)(roll_index(&dice, 3) - 1));
        segment first = {widened(a), plus(widened(a), widened(along_a))};
        segment second = {widened(b), plus(widened(b), widened(along_b))};
        float on_a, on_b;
        yomp_nearest_on_segments(a, along_a, b, along_b, &on_a, &on_b);
        vector apart = minus(between(first.start, first.end, on_a), between(second.start, second.end, on_b));
        expect_near(length(apart), segment_to_segment(first, second), 1e-5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_match_the_c_library),
        cmocka_unit_test(right_angles_are_exact),
        cmocka_unit_test(angles_wrap_to_above_minus_180_and_at_most_180),
        cmocka_unit_test(the_arctangent_matches_the_c_library_in_every_quadrant),
        cmocka_unit_test(the_exponential_and_the_logarithm_match_the_c_library),
        cmocka_unit_test(powers_match_the_c_library_and_small_whole_ones_are_exact),
        cmocka_unit_test(floor_matches_the_c_library_at_any_size),
        cmocka_unit_test(yaw_zero_looks_along_minus_z_and_positive_yaw_turns_left),
        cmocka_unit_test(axes_turn_the_short_way_and_stay_square),
        cmocka_unit_test(the_nearest_points_of_two_segments_are_as_near_as_the_reference_says),
    };
    return cmocka_run_group_tests_name("maths", tests, NULL, NULL);
}
