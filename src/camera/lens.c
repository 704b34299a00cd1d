// What a placed camera sees.
#include "camera/camera.h"

#include "base/rotation.h"

yomp_axes yomp_axes_looking(const yomp_axes *frame, float yaw, float pitch) {
    yomp_vec3 right = axes_to_world(frame, vec3_turn(vec3(1, 0, 0), yomp_turn_of(yaw)));
    yomp_vec3 back = axes_to_world(frame, vec3_scale(vec3_looking(yaw, pitch), -1));
    return (yomp_axes){right, vec3_cross(back, right), back};
}

static yomp_quat rotation_of(yomp_axes axes) {
    yomp_matrix matrix = matrix_of(axes.right, axes.up, axes.back, vec3(0, 0, 0));
    return matrix_rotation(&matrix);
}

yomp_axes yomp_axes_between(yomp_axes from, yomp_axes to, float fraction) {
    if (fraction >= 1 ||
        (vec3_is_zero(vec3_sub(from.right, to.right)) && vec3_is_zero(vec3_sub(from.up, to.up))))
        return to;
    yomp_quat between = yomp_quat_slerp(rotation_of(from), rotation_of(to), fraction);
    yomp_matrix turn = matrix_turning(between, vec3(0, 0, 0));
    return (yomp_axes){matrix_column(&turn, 0), matrix_column(&turn, 1), matrix_column(&turn, 2)};
}

yomp_axes yomp_camera_sight(const yomp_camera *camera) {
    return yomp_axes_looking(&camera->axes, camera->yaw, camera->pitch);
}

float yomp_slope_of_view(float field_of_view) {
    yomp_turn half = yomp_turn_of(field_of_view / 2);
    return (float)(half.sine / half.cosine);
}

float yomp_camera_near_plane(const yomp_camera *camera, float aspect) {
    float slope = yomp_slope_of_view(camera->field_of_view);
    return camera->clearance / sqrtf(1 + slope * slope * (1 + aspect * aspect));
}

bool yomp_camera_project(const yomp_camera *camera, yomp_point point, float *right, float *up) {
    yomp_axes sight = yomp_camera_sight(camera);
    yomp_vec3 seen = axes_to_local(&sight, point_sub(point, camera->position));
    if (-seen.z < camera->clearance)
        return false;
    float half_height = -seen.z * yomp_slope_of_view(camera->field_of_view);
    *right = seen.x / half_height;
    *up = seen.y / half_height;
    return true;
}
