// The character as its capsule, with a visor and a pack to show which way it faces.
#include "view/mesh.h"

#include "base/maths.h"

enum { SLICES = 24, BANDS_PER_CAP = 6, RINGS = 2 * (BANDS_PER_CAP + 1) };

/// A capsule fixed to the head. Its measures are in radii of the body: x right, y up, z back.
typedef struct fitting {
    yomp_vec3 from, to;
    float radius;
    yomp_vec3 colour;
} fitting;

static const yomp_vec3 BODY_COLOUR = {1.0f, 0.5f, 0.14f};
static const fitting FITTINGS[] = {
    {{-0.28f, 0.12f, -0.62f}, {0.28f, 0.12f, -0.62f}, 0.48f, {0.1f, 0.16f, 0.26f}}, // the visor
    {{0, -1.15f, 0.7f}, {0, -0.5f, 0.7f}, 0.66f, {0.27f, 0.36f, 0.5f}},             // the pack
    {{-0.5f, -0.1f, 1.1f}, {0.5f, -0.1f, 1.1f}, 0.27f, {0.95f, 0.94f, 0.9f}},       // a bedroll on it
};

static bool add_capsule(yomp_mesh *mesh, yomp_vec3 from, yomp_vec3 to, float radius, yomp_vec3 colour) {
    if (!YOMP_RESERVE(mesh->vertices, mesh->vertices.count + (size_t)6 * (RINGS - 1) * SLICES))
        return false;
    yomp_vec3 along = vec3_unit(vec3_sub(to, from));
    yomp_axes axes = vec3_is_zero(along) ? axes_of_world() : yomp_turn_axes(axes_of_world(), along);

    // The equator comes twice, once about each end; the band between the two is the cylinder.
    yomp_vertex grid[RINGS][SLICES];
    for (int ring = 0; ring < RINGS; ring++) {
        bool upper = ring > BANDS_PER_CAP;
        float pitch = 90.0f * (float)(ring - upper - BANDS_PER_CAP) / BANDS_PER_CAP;
        for (int slice = 0; slice < SLICES; slice++) {
            yomp_vec3 normal = axes_to_world(&axes, vec3_looking(360.0f * (float)slice / SLICES, pitch));
            grid[ring][slice] = (yomp_vertex){.position = vec3_add_scaled(upper ? to : from, normal, radius),
                                              .normal = normal,
                                              .colour = colour};
        }
    }
    static const int QUAD[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    for (int ring = 0; ring < RINGS - 1; ring++)
        for (int slice = 0; slice < SLICES; slice++)
            for (int i = 0; i < YOMP_COUNT(QUAD); i++)
                mesh->vertices.items[mesh->vertices.count++] =
                    grid[ring + QUAD[i][0]][(slice + QUAD[i][1]) % SLICES];
    return true;
}

/// Where a fitting's point lies from the head's centre. It rides up as the spine shortens.
static yomp_vec3 fitted(yomp_vec3 point, const yomp_character_state *state, const yomp_axes *axes) {
    yomp_vec3 offset = vec3_turn(vec3_scale(point, state->radius), yomp_turn_of(state->facing));
    offset.y = max_float(offset.y, 2 * state->radius - state->height);
    return axes_to_world(axes, offset);
}

bool yomp_mesh_of_figure(yomp_mesh *mesh, const yomp_character_state *state) {
    mesh->origin = state->position;
    mesh->vertices.count = 0;

    // A lean carries the head as far aside as it does the eye.
    yomp_vec3 eye = point_sub(state->eye, state->position);
    yomp_vec3 head =
        vec3_add_scaled(eye, state->up, state->height - state->radius - vec3_dot(eye, state->up));
    yomp_vec3 hips = vec3_scale(state->up, state->radius);
    yomp_axes axes = yomp_turn_axes(axes_of_world(), state->up);
    axes = yomp_turn_axes(axes, vec3_unit(head));

    bool built = add_capsule(mesh, hips, head, state->radius, BODY_COLOUR);
    for (const fitting *part = FITTINGS; built && part < FITTINGS + YOMP_COUNT(FITTINGS); part++)
        built = add_capsule(mesh, vec3_add(head, fitted(part->from, state, &axes)),
                            vec3_add(head, fitted(part->to, state, &axes)), part->radius * state->radius,
                            part->colour);
    return built;
}
