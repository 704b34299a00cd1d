// A character with no rig, as its capsule, with a visor and a pack to show which way it faces.
#include "view/drawable.h"

#include "base/maths.h"

/// From the head's centre, in radii of the body: x right, y up, z back.
static const yomp_rounded_box FITTINGS[] = {
    {{0, 0.14f, -0.66f}, {0.34f, 0.02f, 0.1f}, 0.32f, {0.1f, 0.16f, 0.26f}}, // the visor
    {{0, -0.8f, 0.9f}, {0.42f, 0.52f, 0.14f}, 0.22f, {0.95f, 0.94f, 0.9f}},  // the pack
    {{0, -1.05f, 1.22f}, {0.3f, 0.16f, 0.03f}, 0.11f, {0.27f, 0.4f, 0.58f}}, // its pocket
};

/// The body's axes, facing its way and tilted until their up is `spine`.
static yomp_axes body_axes(const yomp_character_state *state, yomp_vec3 spine) {
    yomp_axes upright = yomp_axes_of(state);
    yomp_turn facing = yomp_turn_of(state->facing);
    yomp_axes turned = {axes_to_world(&upright, vec3_turn(vec3(1, 0, 0), facing)), upright.up,
                        axes_to_world(&upright, vec3_turn(vec3(0, 0, 1), facing))};
    return yomp_turn_axes(turned, spine);
}

static bool add_capsule(yomp_drawable *model, const yomp_character_state *state, yomp_vec3 colour,
                        yomp_detail detail) {
    // A lean carries the head as far aside as it does the eye.
    float radius = state->radius;
    yomp_vec3 eye = point_sub(state->eye, state->position);
    yomp_vec3 head = vec3_add_scaled(eye, state->up, state->height - radius - vec3_dot(eye, state->up));
    yomp_vec3 hips = vec3_scale(state->up, radius), spine = vec3_sub(head, hips);
    float length = vec3_length(spine);
    // A body that is nearly a ball has no spine to speak of, and would roll over at the least lean.
    yomp_axes axes = body_axes(state, length > radius / 2 ? vec3_unit(spine) : state->up);

    head = vec3_add(head, point_sub(state->position, model->origin));
    yomp_rounded_box body = {vec3_add_scaled(head, spine, -0.5f), {0, length / 2, 0}, radius, colour};
    bool built = yomp_drawable_add_part(model, &body, &axes, detail, 1);
    for (int i = 0; built && i < YOMP_COUNT(FITTINGS); i++) {
        yomp_rounded_box fitting = FITTINGS[i];
        yomp_vec3 offset = vec3_scale(fitting.centre, radius);
        offset.y = max_float(offset.y, -length); // The pack rides up as the body shortens.
        fitting.centre = vec3_add(head, axes_to_world(&axes, offset));
        fitting.half_size = vec3_scale(fitting.half_size, radius);
        fitting.rounding *= radius;
        built = yomp_drawable_add_part(model, &fitting, &axes, detail, 1);
    }
    return built;
}

bool yomp_drawable_add_body(yomp_drawable *model, const yomp_likeness *likeness, yomp_vec3 colour,
                            yomp_detail detail) {
    const yomp_appearance *look = &likeness->appearance;
    colour = look->coloured ? look->colour : colour;
    return look->rolls ? yomp_drawable_add_ball(model, likeness, colour)
                       : add_capsule(model, &likeness->shown, colour, detail);
}

bool yomp_drawable_of_hero(yomp_drawable *model, const yomp_likeness *hero) {
    model->origin = hero->shown.position;
    model->vertices.count = 0;
    return yomp_likeness_is_posed(hero) || yomp_drawable_add_body(model, hero, YOMP_HERO_COLOUR, YOMP_SMOOTH);
}
