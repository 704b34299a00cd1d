#include "base/maths.h"

#include <string.h>

#define LN_2 0.69314718055994530942

double yomp_wrap_degrees(double degrees) {
    if (degrees > -180 && degrees <= 180)
        return degrees;
    if (!(fabs(degrees) < YOMP_WHOLE_FROM))
        return 0;
    return degrees + 360 * yomp_floor((180 - degrees) / 360);
}

static double polynomial(const double *highest_first, int count, double x) {
    double sum = highest_first[0];
    for (int i = 1; i < count; i++)
        sum = sum * x + highest_first[i];
    return sum;
}

yomp_turn yomp_turn_of(double degrees) {
    // Taylor series, good to the last bit or two within 45 degrees of an axis.
    static const double sine_terms[] = {-1 / 1307674368000.0, 1 / 6227020800.0, -1 / 39916800.0, 1 / 362880.0,
                                        -1 / 5040.0,          1 / 120.0,        -1 / 6.0,        1};
    static const double cosine_terms[] = {-1 / 87178291200.0, 1 / 479001600.0, -1 / 3628800.0, 1 / 40320.0,
                                          -1 / 720.0,         1 / 24.0,        -1 / 2.0,       1};
    degrees = yomp_wrap_degrees(degrees);
    int quarter = (int)(degrees * (1 / 90.0) + 2.5) - 2;
    double x = (degrees - 90 * quarter) * (YOMP_PI / 180);
    double sine = x * polynomial(sine_terms, YOMP_COUNT(sine_terms), x * x);
    double cosine = polynomial(cosine_terms, YOMP_COUNT(cosine_terms), x * x);
    const double sines[] = {sine, cosine, 0 - sine, -cosine};
    return (yomp_turn){sines[(quarter + 4) % 4], sines[(quarter + 5) % 4]};
}

/// The sum of x^(2n+1) / (2n+1), with `square` as x^2 for artanh or its negative for arctan.
static double odd_series(double x, double square) {
    static const double terms[] = {1 / 21.0, 1 / 19.0, 1 / 17.0, 1 / 15.0, 1 / 13.0, 1 / 11.0,
                                   1 / 9.0,  1 / 7.0,  1 / 5.0,  1 / 3.0,  1};
    return x * polynomial(terms, YOMP_COUNT(terms), square);
}

/// For a ratio from 0 to 1, reduced about the nearest of four known angles.
static double arctangent(double ratio) {
    static const double of_thirds[] = {0, 0.32175055439664219340, 0.58800260354756755125, YOMP_PI / 4};
    int thirds = (int)(ratio * 3 + 0.5);
    double rest = (3 * ratio - thirds) / (3 + ratio * thirds);
    return of_thirds[thirds] + odd_series(rest, -rest * rest);
}

double yomp_atan2(double y, double x) {
    double high = fabs(y), wide = fabs(x);
    double ratio = high > wide ? wide / high : high / wide;
    if (!(ratio <= 1))
        return 0;
    double angle = high > wide ? YOMP_PI / 2 - arctangent(ratio) : arctangent(ratio);
    if (x < 0)
        angle = YOMP_PI - angle;
    return y < 0 ? -angle : angle;
}

double yomp_exp(double x) {
    if (!(x > -700))
        return isnan(x) ? x : 0;
    if (x > 709)
        return INFINITY;
    double doublings = yomp_floor(x / LN_2 + 0.5);
    double rest = x - doublings * LN_2, sum = 1;
    for (int term = 13; term > 0; term--)
        sum = 1 + sum * rest / term;
    uint64_t bits = (uint64_t)((int64_t)doublings + 1023) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return sum * power;
}

double yomp_log(double x) {
    if (!(x > 0))
        return x == 0 ? -INFINITY : NAN;
    if (isinf(x))
        return x;
    int doublings = 0;
    for (; x > 1.4142135623730951; doublings++)
        x /= 2;
    for (; x < 0.7071067811865475; doublings--)
        x *= 2;
    double ratio = (x - 1) / (x + 1);
    return doublings * LN_2 + 2 * odd_series(ratio, ratio * ratio);
}

double yomp_pow(double base, double exponent) {
    if (exponent != yomp_floor(exponent) || fabs(exponent) > 1024)
        return yomp_exp(exponent * yomp_log(base));
    double result = 1;
    for (int left = (int)fabs(exponent); left > 0; left /= 2) {
        if (left % 2)
            result *= base;
        base *= base;
    }
    return exponent < 0 ? 1 / result : result;
}
