// Every part is a ball cut into eighths, which are moved apart to the corners of a box. Each cut makes a
// ring or a slice of the ball come twice.
#include "view/drawable.h"

#include "base/maths.h"

enum { MOST_ARC_POINTS = YOMP_FINEST + 1 };

static yomp_vertex vertex_of(const yomp_rounded_box *shape, const yomp_axes *axes, int steps, int ring,
                             int slice) {
    int half = ring / (steps + 1), quarter = slice / (steps + 1);
    float degrees_per_step = 90.0f / (float)steps;
    yomp_vec3 outward = vec3_looking((float)(slice - quarter) * degrees_per_step,
                                     (float)(ring - half - steps) * degrees_per_step);
    yomp_vec3 size = shape->half_size;
    yomp_vec3 corner = vec3(quarter < 2 ? -size.x : size.x, half == 0 ? -size.y : size.y,
                            quarter == 0 || quarter == 3 ? -size.z : size.z);
    yomp_vec3 offset = axes_to_world(axes, vec3_add_scaled(corner, outward, shape->rounding));
    return (yomp_vertex){.position = vec3_add(shape->centre, offset),
                         .normal = axes_to_world(axes, outward),
                         .colour = shape->colour};
}

static bool add_triangle(yomp_drawable *model, yomp_vertex a, yomp_vertex b, yomp_vertex c) {
    return YOMP_PUSH(model->vertices, a) && YOMP_PUSH(model->vertices, b) && YOMP_PUSH(model->vertices, c);
}

bool yomp_drawable_add_quad(yomp_drawable *model, yomp_vertex a, yomp_vertex b, yomp_vertex c,
                            yomp_vertex d) {
    return add_triangle(model, a, b, c) && add_triangle(model, a, c, d);
}

bool yomp_drawable_add_part(yomp_drawable *model, const yomp_rounded_box *shape, const yomp_axes *axes,
                            yomp_detail detail, float opacity) {
    int arc = (int)detail + 1, rings = 2 * arc, slices = 4 * arc;
    yomp_vertex grid[2 * MOST_ARC_POINTS][4 * MOST_ARC_POINTS];
    for (int ring = 0; ring < rings; ring++)
        for (int slice = 0; slice < slices; slice++) {
            grid[ring][slice] = vertex_of(shape, axes, (int)detail, ring, slice);
            grid[ring][slice].opacity = opacity;
        }

    for (int ring = 0; ring < rings - 1; ring++)
        for (int slice = 0; slice < slices; slice++) {
            const yomp_vertex *below = grid[ring], *above = grid[ring + 1];
            int next = (slice + 1) % slices;
            if (!yomp_drawable_add_quad(model, below[slice], below[next], above[next], above[slice]))
                return false;
        }
    // Each pole has opened into a flat face.
    const yomp_vertex *bottom = grid[0], *top = grid[rings - 1];
    int second = 2 * arc, third = 3 * arc;
    return yomp_drawable_add_quad(model, bottom[0], bottom[third], bottom[second], bottom[arc]) &&
           yomp_drawable_add_quad(model, top[0], top[arc], top[second], top[third]);
}
