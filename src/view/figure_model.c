// The character as its capsule, with a visor and a pack to show which way it faces.
#include "view/drawable.h"

#include "base/maths.h"

/// Every part is a ball cut into eighths, which are moved apart to the corners of a box. Each cut makes a
/// ring or a slice of the ball come twice.
enum { ARC_STEPS = 6, ARC_POINTS = ARC_STEPS + 1, RINGS = 2 * ARC_POINTS, SLICES = 4 * ARC_POINTS };

typedef struct part {
    yomp_vec3 centre;
    yomp_vec3 half_size; ///< Of the box: a capsule's has only a height.
    float rounding;
    yomp_vec3 colour;
} part;

static const yomp_vec3 BODY_COLOUR = {1.0f, 0.5f, 0.14f};
/// From the head's centre, in radii of the body: x right, y up, z back.
static const part FITTINGS[] = {
    {{0, 0.14f, -0.66f}, {0.34f, 0.02f, 0.1f}, 0.32f, {0.1f, 0.16f, 0.26f}}, // the visor
    {{0, -0.8f, 0.9f}, {0.42f, 0.52f, 0.14f}, 0.22f, {0.95f, 0.94f, 0.9f}},  // the pack
    {{0, -1.05f, 1.22f}, {0.3f, 0.16f, 0.03f}, 0.11f, {0.27f, 0.4f, 0.58f}}, // its pocket
};

static yomp_vertex vertex_of(const part *shape, const yomp_axes *axes, int ring, int slice) {
    int half = ring / ARC_POINTS, quarter = slice / ARC_POINTS;
    float degrees_per_step = 90.0f / ARC_STEPS;
    yomp_vec3 outward = vec3_looking((float)(slice - quarter) * degrees_per_step,
                                     (float)(ring - half - ARC_STEPS) * degrees_per_step);
    yomp_vec3 size = shape->half_size;
    yomp_vec3 corner = vec3(quarter < 2 ? -size.x : size.x, half == 0 ? -size.y : size.y,
                            quarter == 0 || quarter == 3 ? -size.z : size.z);
    yomp_vec3 offset = axes_to_world(axes, vec3_add_scaled(corner, outward, shape->rounding));
    return (yomp_vertex){vec3_add(shape->centre, offset), axes_to_world(axes, outward), shape->colour, {0}};
}

static bool add_triangle(yomp_drawable *model, yomp_vertex a, yomp_vertex b, yomp_vertex c) {
    return YOMP_PUSH(model->vertices, a) && YOMP_PUSH(model->vertices, b) && YOMP_PUSH(model->vertices, c);
}

static bool add_quad(yomp_drawable *model, yomp_vertex a, yomp_vertex b, yomp_vertex c, yomp_vertex d) {
    return add_triangle(model, a, b, c) && add_triangle(model, a, c, d);
}

static bool add_part(yomp_drawable *model, const part *shape, const yomp_axes *axes) {
    yomp_vertex grid[RINGS][SLICES];
    for (int ring = 0; ring < RINGS; ring++)
        for (int slice = 0; slice < SLICES; slice++)
            grid[ring][slice] = vertex_of(shape, axes, ring, slice);

    for (int ring = 0; ring < RINGS - 1; ring++)
        for (int slice = 0; slice < SLICES; slice++) {
            const yomp_vertex *below = grid[ring], *above = grid[ring + 1];
            int next = (slice + 1) % SLICES;
            if (!add_quad(model, below[slice], below[next], above[next], above[slice]))
                return false;
        }
    // Each pole has opened into a flat face.
    const yomp_vertex *bottom = grid[0], *top = grid[RINGS - 1];
    return add_quad(model, bottom[0], bottom[3 * ARC_POINTS], bottom[2 * ARC_POINTS], bottom[ARC_POINTS]) &&
           add_quad(model, top[0], top[ARC_POINTS], top[2 * ARC_POINTS], top[3 * ARC_POINTS]);
}

/// The body's axes, facing its way and tilted until their up is `spine`.
static yomp_axes body_axes(const yomp_character_state *state, yomp_vec3 spine) {
    yomp_axes upright = yomp_turn_axes(axes_of_world(), state->up);
    yomp_turn facing = yomp_turn_of(state->facing);
    yomp_axes turned = {axes_to_world(&upright, vec3_turn(vec3(1, 0, 0), facing)), upright.up,
                        axes_to_world(&upright, vec3_turn(vec3(0, 0, 1), facing))};
    return yomp_turn_axes(turned, spine);
}

bool yomp_drawable_of_figure(yomp_drawable *model, const yomp_character_state *state) {
    model->origin = state->position;
    model->vertices.count = 0;

    // A lean carries the head as far aside as it does the eye.
    float radius = state->radius;
    yomp_vec3 eye = point_sub(state->eye, state->position);
    yomp_vec3 head = vec3_add_scaled(eye, state->up, state->height - radius - vec3_dot(eye, state->up));
    yomp_vec3 hips = vec3_scale(state->up, radius), spine = vec3_sub(head, hips);
    float length = vec3_length(spine);
    // A body that is nearly a ball has no spine to speak of, and would roll over at the least lean.
    yomp_axes axes = body_axes(state, length > radius / 2 ? vec3_unit(spine) : state->up);

    part body = {vec3_lerp(hips, head, 0.5f), {0, length / 2, 0}, radius, BODY_COLOUR};
    bool built = add_part(model, &body, &axes);
    for (int i = 0; built && i < YOMP_COUNT(FITTINGS); i++) {
        part fitting = FITTINGS[i];
        yomp_vec3 offset = vec3_scale(fitting.centre, radius);
        offset.y = max_float(offset.y, -length); // The pack rides up as the body shortens.
        fitting.centre = vec3_add(head, axes_to_world(&axes, offset));
        fitting.half_size = vec3_scale(fitting.half_size, radius);
        fitting.rounding *= radius;
        built = add_part(model, &fitting, &axes);
    }
    return built;
}
