#include "base/rotation.h"

yomp_quat yomp_quat_from_angles(yomp_vec3 degrees) {
    return quat_mul(quat_about(vec3(0, 0, 1), degrees.z),
                    quat_mul(quat_yaw(degrees.y), quat_about(vec3(1, 0, 0), degrees.x)));
}

yomp_quat yomp_quat_between(yomp_vec3 from, yomp_vec3 to) {
    float lengths = sqrtf(vec3_dot(from, from) * vec3_dot(to, to)), w = lengths + vec3_dot(from, to);
    yomp_vec3 axis = vec3_cross(from, to);
    // Opposite directions leave the axis open.
    if (w < 1e-6f * lengths)
        axis = vec3_cross(from, fabsf(from.x) < fabsf(from.y) ? vec3(1, 0, 0) : vec3(0, 1, 0));
    return quat_unit((yomp_quat){axis.x, axis.y, axis.z, w});
}

yomp_quat yomp_quat_slerp(yomp_quat a, yomp_quat b, float fraction) {
    // Under about 5 degrees apart, the straight line is within a ten-thousandth of a degree.
    if (fabsf(quat_dot(a, b)) > 0.999f)
        return quat_lerp(a, b, fraction);
    yomp_quat step = quat_mul(quat_inverse(a), b);
    yomp_vec3 axis = vec3_scale(vec3(step.x, step.y, step.z), step.w < 0 ? -1 : 1);
    double angle = 2 * yomp_atan2(vec3_length(axis), fabsf(step.w)) * YOMP_DEGREES_PER_RADIAN;
    return quat_mul(a, quat_about(vec3_unit(axis), (float)angle * fraction));
}

float yomp_quat_heading(yomp_quat a) {
    yomp_vec3 right = quat_turn(a, vec3(1, 0, 0));
    return vec3_yaw(vec3(right.z, 0, -right.x));
}

yomp_matrix yomp_matrix_from(yomp_placement placement) {
    yomp_matrix m = matrix_turning(placement.rotation, placement.translation);
    return matrix_of(vec3_scale(matrix_column(&m, 0), placement.scale.x),
                     vec3_scale(matrix_column(&m, 1), placement.scale.y),
                     vec3_scale(matrix_column(&m, 2), placement.scale.z), placement.translation);
}

/// Each case is the quaternion times four of its largest part, which keeps rounding small.
static yomp_quat rotation_of_axes(yomp_vec3 x, yomp_vec3 y, yomp_vec3 z) {
    if (x.x + y.y + z.z > 0)
        return quat_unit((yomp_quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
    if (x.x >= y.y && x.x >= z.z)
        return quat_unit((yomp_quat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y});
    if (y.y >= z.z)
        return quat_unit((yomp_quat){x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z});
    return quat_unit((yomp_quat){z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x});
}

yomp_placement yomp_placement_from(const yomp_matrix *matrix) {
    yomp_vec3 x = matrix_column(matrix, 0), y = matrix_column(matrix, 1), z = matrix_column(matrix, 2);
    float side = matrix_determinant(matrix) < 0 ? -1 : 1;
    return (yomp_placement){rotation_of_axes(vec3_scale(vec3_unit(x), side), vec3_unit(y), vec3_unit(z)),
                            matrix_origin(matrix),
                            vec3(side * vec3_length(x), vec3_length(y), vec3_length(z))};
}

yomp_matrix yomp_matrix_inverse(const yomp_matrix *matrix) {
    float determinant = matrix_determinant(matrix);
    if (!isnormal(determinant))
        return matrix_identity();
    yomp_vec3 x = matrix_column(matrix, 0), y = matrix_column(matrix, 1), z = matrix_column(matrix, 2);
    yomp_vec3 a = vec3_scale(vec3_cross(y, z), 1 / determinant),
              b = vec3_scale(vec3_cross(z, x), 1 / determinant),
              c = vec3_scale(vec3_cross(x, y), 1 / determinant);
    yomp_matrix inverse =
        matrix_of(vec3(a.x, b.x, c.x), vec3(a.y, b.y, c.y), vec3(a.z, b.z, c.z), vec3(0, 0, 0));
    matrix_set_origin(&inverse, vec3_scale(matrix_direction(&inverse, matrix_origin(matrix)), -1));
    return inverse;
}
