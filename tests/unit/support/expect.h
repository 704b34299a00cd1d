// cmocka, with the assertions that it lacks.
#ifndef YOMP_TESTS_EXPECT_H
#define YOMP_TESTS_EXPECT_H

#include "yomp.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(sentence) static void sentence(void **unused_state __attribute__((unused)))

/// cmocka does not return from a failure; abort() tells the static analyser so.
#define expect(condition, ...)                                                                               \
    do {                                                                                                     \
        if (!(condition)) {                                                                                  \
            print_error(__VA_ARGS__);                                                                        \
            print_error("\n");                                                                               \
            fail();                                                                                          \
            abort();                                                                                         \
        }                                                                                                    \
    } while (0)

/// Fails on NaN too.
#define expect_near(found, wanted, tolerance)                                                                \
    do {                                                                                                     \
        double found_value = (found), wanted_value = (wanted);                                               \
        expect(fabs(found_value - wanted_value) <= (tolerance), "%s is %.17g, not %.17g", #found,            \
               found_value, wanted_value);                                                                   \
    } while (0)

#define expect_within(text, part) expect(strstr((text), (part)), "\"%s\" lacks \"%s\"", (text), (part))

#endif
