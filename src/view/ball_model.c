// A character that rolls: two stripes round its axle show its way, and the dashes between them its spin.
#include "view/drawable.h"

#include "base/maths.h"

/// Rings go from one end of the axle to the other, and slices round it.
enum { RINGS = 24, SLICES = 48, SLICES_IN_A_DASH = 6 };
/// In rings from the middle.
enum { DASHES_END = 1, STRIPE_START = 2, STRIPE_END = 4, HUB_START = 10 };
static const float DASH_SHADE = 0.3f;

static yomp_vec3 colour_at(yomp_vec3 plain, yomp_vec3 stripes, int ring, int slice) {
    int from_middle = ring < RINGS / 2 ? RINGS / 2 - 1 - ring : ring - RINGS / 2;
    if (from_middle < DASHES_END && slice / SLICES_IN_A_DASH % 2)
        return vec3_scale(plain, DASH_SHADE);
    bool striped = (from_middle >= STRIPE_START && from_middle < STRIPE_END) || from_middle >= HUB_START;
    return striped ? stripes : plain;
}

bool yomp_drawable_add_ball(yomp_drawable *model, const yomp_likeness *likeness, yomp_vec3 colour) {
    const yomp_character_state *state = &likeness->shown;
    const yomp_appearance *look = &likeness->appearance;
    yomp_axes about_axle = {look->up, look->right, vec3_cross(look->up, look->right)};
    yomp_vec3 centre = vec3_add_scaled(point_sub(state->position, model->origin), state->up, state->radius);
    yomp_vec3 outward[RINGS + 1][SLICES];
    for (int ring = 0; ring <= RINGS; ring++)
        for (int slice = 0; slice < SLICES; slice++)
            outward[ring][slice] = axes_to_world(
                &about_axle, vec3_looking(360.0f * (float)slice / SLICES, 180.0f * (float)ring / RINGS - 90));

    for (int ring = 0; ring < RINGS; ring++)
        for (int slice = 0; slice < SLICES; slice++) {
            yomp_vertex corners[4];
            for (int i = 0; i < 4; i++) {
                yomp_vec3 normal = outward[ring + i / 2][(slice + i % 2) % SLICES];
                corners[i] = (yomp_vertex){.position = vec3_add_scaled(centre, normal, state->radius),
                                           .normal = normal,
                                           .colour = colour_at(colour, look->stripes, ring, slice)};
            }
            if (!yomp_drawable_add_quad(model, corners[0], corners[1], corners[3], corners[2]))
                return false;
        }
    return true;
}
