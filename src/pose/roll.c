#include "pose/roll.h"

/// From what it rolls on toward its centre. Touching nothing, it turns as if over level ground.
static yomp_vec3 rolling_normal(const yomp_body *body) {
    if (body->mode == YOMP_ON_GROUND)
        return body->ground_normal;
    bool over_the_top = body->mantling && body->mantle.done > body->mantle.rise;
    return body->mode == YOMP_CLIMBING && !over_the_top ? body->wall_normal : vec3(0, 1, 0);
}

/// The turn of at most `degrees` that brings the stripes' axis, either way round, toward `axle`.
static yomp_quat lining_up(yomp_quat roll, yomp_vec3 axle, float degrees) {
    yomp_vec3 own = quat_turn(roll, vec3(1, 0, 0));
    own = vec3_dot(own, axle) < 0 ? vec3_scale(own, -1) : own;
    yomp_vec3 pivot = vec3_cross(own, axle);
    float apart = (float)(yomp_atan2(vec3_length(pivot), vec3_dot(own, axle)) * YOMP_DEGREES_PER_RADIAN);
    return quat_about(vec3_unit(pivot), min_float(apart, degrees));
}

yomp_quat yomp_roll_on(yomp_quat roll, const yomp_body *body, const yomp_look_tuning *look,
                       yomp_vec3 travel) {
    roll = quat_mul(quat_yaw(body->turned), quat_unit(roll));
    yomp_vec3 across = vec3_cross(rolling_normal(body), travel), axle = vec3_unit(across);
    if (vec3_is_zero(axle))
        return roll;
    float distance = vec3_length(across);
    float share =
        body->mode == YOMP_IN_AIR ? look->air_spin : (body->mode == YOMP_SWIMMING ? look->swim_spin : 1);
    roll = quat_mul(quat_about(axle, share * distance / body->radius * (float)YOMP_DEGREES_PER_RADIAN), roll);
    return quat_mul(lining_up(roll, axle, look->align * distance), roll);
}
