#include "base/transform.h"

yomp_transform yomp_transform_about(yomp_point degrees) {
    double angle = point_distance(degrees, (yomp_point){0, 0, 0});
    if (angle == 0)
        return transform_identity();
    yomp_turn turn = yomp_turn_of(angle);
    double x = degrees.x / angle, y = degrees.y / angle, z = degrees.z / angle, s = turn.sine,
           c = turn.cosine;
    return (yomp_transform){{x * x + c * (1 - x * x), x * y * (1 - c) + z * s, x * z * (1 - c) - y * s},
                            {x * y * (1 - c) - z * s, y * y + c * (1 - y * y), y * z * (1 - c) + x * s},
                            {x * z * (1 - c) + y * s, y * z * (1 - c) - x * s, z * z + c * (1 - z * z)},
                            {0, 0, 0}};
}

yomp_transform yomp_transform_from(yomp_point degrees, yomp_point at) {
    yomp_transform x = yomp_transform_about((yomp_point){degrees.x, 0, 0}),
                   y = yomp_transform_about((yomp_point){0, degrees.y, 0}),
                   z = yomp_transform_about((yomp_point){0, 0, degrees.z});
    y = transform_compose(&y, &x);
    z.origin = at;
    return transform_compose(&z, &y);
}
