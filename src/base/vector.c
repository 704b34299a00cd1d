#include "base/vector.h"

yomp_axes yomp_turn_axes(yomp_axes axes, yomp_vec3 up) {
    // Reflecting in the plane between the two ups is the shortest turn, for what lies across them.
    yomp_vec3 between = vec3_add(axes.up, up);
    float squared = vec3_dot(between, between);
    yomp_vec3 back = axes.back;
    bool opposite = squared < 1e-8f;
    if (!opposite)
        back = vec3_add_scaled(back, between, -2 * vec3_dot(back, between) / squared);
    yomp_vec3 right = vec3_unit(vec3_cross(up, back));
    return (yomp_axes){right, up, vec3_cross(right, up)};
}

static float fraction_along(float projected, float squared_length) {
    return squared_length > 0 ? clamp_float(projected / squared_length, 0, 1) : 0;
}

void yomp_nearest_on_segments(yomp_vec3 a, yomp_vec3 along_a, yomp_vec3 b, yomp_vec3 along_b, float *on_a,
                              float *on_b) {
    yomp_vec3 apart = vec3_sub(b, a);
    float aa = vec3_dot(along_a, along_a), bb = vec3_dot(along_b, along_b), ab = vec3_dot(along_a, along_b);
    float toward_a = vec3_dot(apart, along_a), toward_b = vec3_dot(apart, along_b);
    float on_line = fraction_along(toward_a * bb - toward_b * ab, aa * bb - ab * ab);
    *on_b = fraction_along(on_line * ab - toward_b, bb);
    *on_a = fraction_along(*on_b * ab + toward_a, aa);
}
