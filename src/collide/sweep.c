// Capsule sweeps and overlaps.
#include "collide/query.h"

/// Metres swept for each gather: short enough that floats stay exact and few triangles are taken.
#define STRETCH 2.0
/// Metres from the touching depth at which a sweep has arrived.
#define ARRIVED 3e-5f

static yomp_axes axes_of(yomp_capsule capsule) {
    return vec3_is_zero(capsule.up) ? axes_of_world()
                                    : yomp_turn_axes(axes_of_world(), vec3_unit(capsule.up));
}

/// `motion` and the triangles are in the capsule's frame.
static bool gather_along(yomp_scene scene, yomp_capsule capsule, yomp_vec3 motion) {
    yomp_axes axes = axes_of(capsule);
    float radius = capsule.radius;
    yomp_region region = {
        .origin = capsule.feet,
        .axes = axes_are_world(&axes) ? NULL : &axes,
        .low = {min_float(motion.x, 0) - radius, min_float(motion.y, 0), min_float(motion.z, 0) - radius},
        .high = {max_float(motion.x, 0) + radius, max_float(motion.y, 0) + capsule.height,
                 max_float(motion.z, 0) + radius},
        .mask = scene.mask};
    return yomp_gather(scene.nearby, scene.mesh, &region) && scene.nearby->count;
}

static int nearest_to(yomp_nearby *nearby, yomp_capsule capsule, yomp_vec3 feet) {
    return yomp_nearest(nearby, vec3(feet.x, feet.y + capsule.radius, feet.z),
                        feet.y + capsule.height - capsule.radius);
}

bool yomp_overlap_capsule(yomp_scene scene, yomp_capsule capsule, yomp_contact *contact) {
    if (!gather_along(scene, capsule, vec3(0, 0, 0)))
        return false;
    yomp_touch touch = yomp_touch_at(scene.nearby, nearest_to(scene.nearby, capsule, vec3(0, 0, 0)));
    yomp_axes axes = axes_of(capsule);
    *contact =
        (yomp_contact){point_add(capsule.feet, axes_to_world(&axes, touch.point)),
                       axes_to_world(&axes, touch.normal), capsule.radius - touch.measure, touch.triangle};
    return contact->distance > YOMP_TOUCH_DEPTH;
}

/// The plane between the capsule and a triangle cannot be passed without touching, so it is safe to advance
/// to the first such plane, and look again. Returns the row touched, or -1.
static int advance(yomp_nearby *nearby, yomp_capsule capsule, yomp_vec3 direction, float length,
                   float *travelled) {
    for (*travelled = 0;;) {
        nearest_to(nearby, capsule, vec3_scale(direction, *travelled));
        float step = INFINITY, first_gap = 0;
        int first = -1;
        for (int row = 0; row < nearby->count; row++) {
            float approach = -vec3_dot(yomp_row_vector(nearby, YOMP_COLUMN_NORMAL, row), direction);
            float gap = yomp_column(nearby, YOMP_COLUMN_MEASURE)[row] - capsule.radius + YOMP_TOUCH_DEPTH;
            if (approach > 0 && gap < step * approach) {
                step = gap / approach;
                first = row;
                first_gap = gap;
            }
        }
        if (first >= 0 && first_gap < ARRIVED)
            return first;
        *travelled += step;
        if (!(*travelled <= length))
            return -1;
    }
}

bool yomp_sweep_capsule(yomp_scene scene, yomp_capsule capsule, yomp_point to, yomp_contact *contact) {
    if (yomp_overlap_capsule(scene, capsule, contact)) {
        contact->distance = 0;
        return true;
    }
    yomp_point from = capsule.feet;
    yomp_axes axes = axes_of(capsule);
    yomp_vec3 direction = axes_to_local(&axes, vec3_unit(point_sub(to, from)));
    double total = point_distance(from, to);
    for (int stretch = 0; stretch * STRETCH < total; stretch++) {
        double done = stretch * STRETCH;
        float length = (float)min_double(total - done, STRETCH), travelled;
        capsule.feet = point_lerp(from, to, done / total);
        if (!gather_along(scene, capsule, vec3_scale(direction, length)))
            continue;
        int row = advance(scene.nearby, capsule, direction, length, &travelled);
        if (row < 0)
            continue;
        // Back out of the touching depth to where the surfaces first met.
        yomp_touch touch = yomp_touch_at(scene.nearby, row);
        float too_far = (capsule.radius - touch.measure) / -vec3_dot(touch.normal, direction);
        yomp_vec3 slid = vec3_across(direction, touch.normal);
        yomp_vec3 point = vec3_add_scaled(touch.point, slid, touch.on_face ? -too_far : 0);
        *contact = (yomp_contact){point_add(capsule.feet, axes_to_world(&axes, point)),
                                  axes_to_world(&axes, touch.normal),
                                  max_double(done + travelled - too_far, 0), touch.triangle};
        return true;
    }
    return false;
}
