#include "base/text.h"
#include "base/vector.h"

#include "support/expect.h"
#include "support/random.h"

#include <float.h>
#include <stdio.h>

enum { CASES = 50000 };

static double parsed(const char *text) {
    double value = NAN;
    expect(*yomp_parse_number(text, &value) == '\0', "'%s' is not read to its end", text);
    return value;
}

TEST(numbers_of_up_to_15_digits_are_read_exactly_as_strtod_reads_them) {
    dice dice = {1};
    for (int i = 0; i < CASES; i++) {
        char text[64];
        double size = pow(10, roll(&dice, -7, 7));
        snprintf(text, sizeof text, i % 2 ? "%.*g" : "%+.*E", i % 15, i % 3 ? size : -size);
        expect_near(parsed(text), strtod(text, NULL), 0);
    }
}

TEST(longer_and_larger_numbers_are_within_a_few_bits_of_strtod) {
    dice dice = {2};
    for (int i = 0; i < CASES; i++) {
        char text[400];
        double size = pow(10, i % 2 ? roll(&dice, -280, 300) : roll(&dice, -10, 40));
        snprintf(text, sizeof text, i % 2 ? "%.17g" : "%.40f", size);
        expect_near(parsed(text) / strtod(text, NULL), 1, 16 * DBL_EPSILON);
    }
    assert_true(parsed("1e99999999999") == INFINITY && parsed("1e-99999999999") == 0 && parsed("0e999") == 0);
}

TEST(a_number_ends_where_strtod_ends_it) {
    const char *texts[] = {"",      "-",   ".",  "-.e1", "e5",  "1e",   "1e+",
                           "1.5.2", "1,5", "5.", ".5x",  "+-1", "1e2e3"};
    for (int i = 0; i < YOMP_COUNT(texts); i++) {
        char *end;
        double wanted = strtod(texts[i], &end), value = 0;
        assert_ptr_equal(yomp_parse_number(texts[i], &value), end);
        expect_near(value, wanted, 0);
    }
}

static void expect_decoded(const char *bytes, size_t size, const char *wanted) {
    yomp_text text = {0};
    yomp_error error;
    yomp_text_add(&text, bytes, size);
    expect(yomp_text_decode(&text, "file", &error), "%s", error.message);
    assert_string_equal(text.bytes, wanted);
    assert_int_equal(text.size, strlen(wanted));
    yomp_text_free(&text);
}

#define BYTES(literal) (literal), sizeof(literal) - 1

TEST(a_byte_order_mark_and_a_closing_control_z_are_removed) {
    expect_decoded(BYTES("\xef\xbb\xbfx = 1\r\n\x1a"), "x = 1\r\n");
    expect_decoded(BYTES("\xef\xbb\xbf"), "");
    expect_decoded(BYTES(""), "");
}

TEST(utf16_is_read_in_either_order_with_or_without_its_mark) {
    const char *wanted = "x\u00e9\u20ac\U0001f600";
    expect_decoded(BYTES("\xff\xfex\0\xe9\0\xac\x20\x3d\xd8\x00\xde"), wanted);
    expect_decoded(BYTES("\xfe\xff\0x\0\xe9\x20\xac\xd8\x3d\xde\x00"), wanted);
    expect_decoded(BYTES("x\0\xe9\0\xac\x20\x3d\xd8\x00\xde"), wanted);
    expect_decoded(BYTES("\0x\0\xe9\x20\xac\xd8\x3d\xde\x00"), wanted);
}

TEST(binary_data_is_refused_at_the_line_of_its_first_nul) {
    yomp_text text = {0};
    yomp_error error;
    yomp_text_add(&text, BYTES("one\ntwo\0three"));
    assert_false(yomp_text_decode(&text, "file", &error));
    expect_within(error.message, "file:2: this is not text");
    yomp_text_free(&text);
}

TEST(equal_names_share_one_copy_that_outlasts_growth) {
    yomp_names names = {0};
    const char *first = yomp_intern(&names, "jogging", 3);
    for (int i = 0; i < 5000; i++) {
        char name[16];
        snprintf(name, sizeof name, "jog%d", i);
        assert_string_equal(yomp_intern(&names, name, strlen(name)), name);
    }
    assert_ptr_equal(yomp_intern(&names, "jog", 3), first);
    assert_string_equal(first, "jog");
    yomp_names_free(&names);
}

static void expect_hint(const char *wrong, const char *wanted) {
    const char *const gaits[] = {"walk", "jog", "sprint", "spring", NULL};
    yomp_guess guess = {.wrong = wrong};
    assert_int_equal(yomp_find_name(gaits, wrong, &guess), -1);
    assert_string_equal(yomp_guess_hint(&guess), wanted);
}

TEST(a_slip_of_the_fingers_suggests_the_nearest_name) {
    expect_hint("sprnt", " (did you mean 'sprint'?)");
    expect_hint("sprng", " (did you mean 'spring'?)");
    expect_hint("jgo", " (did you mean 'jog'?)");
    expect_hint("WALK", " (did you mean 'walk'?)");
    expect_hint("walk_speed", " (did you mean 'walk'?)");
}

TEST(a_name_like_no_other_gets_the_list_of_choices) {
    expect_hint("fly", " (known: walk, jog, sprint, spring)");
}

TEST(a_message_may_quote_the_one_that_it_replaces) {
    yomp_error error;
    yomp_fail(&error, "inner");
    assert_false(yomp_fail_at(&error, "map.lua", 7, "while loading: %s", error.message));
    assert_string_equal(error.message, "map.lua:7: while loading: inner");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_of_up_to_15_digits_are_read_exactly_as_strtod_reads_them),
        cmocka_unit_test(longer_and_larger_numbers_are_within_a_few_bits_of_strtod),
        cmocka_unit_test(a_number_ends_where_strtod_ends_it),
        cmocka_unit_test(a_byte_order_mark_and_a_closing_control_z_are_removed),
        cmocka_unit_test(utf16_is_read_in_either_order_with_or_without_its_mark),
        cmocka_unit_test(binary_data_is_refused_at_the_line_of_its_first_nul),
        cmocka_unit_test(equal_names_share_one_copy_that_outlasts_growth),
        cmocka_unit_test(a_slip_of_the_fingers_suggests_the_nearest_name),
        cmocka_unit_test(a_name_like_no_other_gets_the_list_of_choices),
        cmocka_unit_test(a_message_may_quote_the_one_that_it_replaces),
    };
    return cmocka_run_group_tests_name("text", tests, NULL, NULL);
}
