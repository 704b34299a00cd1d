// Plain shapes for projectiles, and for characters and dropped weapons that have no model.
#include "view/drawable.h"

#include "base/maths.h"
#include "world/looks.h"

/// A dead character is a pad on the floor, this thick for each metre of its radius.
static const float DEAD_THICKNESS = 0.2f;
/// Metres from the camera.
static const double FINE_WITHIN = 12;
static const yomp_rounded_box PROJECTILE = {.rounding = 0.08f, .colour = {0.9f, 0.15f, 0.5f}};
static const yomp_rounded_box ITEM = {{0, 0.08f, 0}, {0.28f, 0.06f, 0.1f}, 0.02f, {0.2f, 0.25f, 0.34f}};

/// Adds a part whose centre counts from `at`, standing along `up`.
static bool add_at(yomp_drawable *model, yomp_rounded_box part, yomp_point at, yomp_vec3 up) {
    yomp_axes axes = yomp_turn_axes(axes_of_world(), up);
    part.centre = vec3_add(point_sub(at, model->origin), axes_to_world(&axes, part.centre));
    return yomp_drawable_add_part(model, &part, &axes, YOMP_MIDDLING, 1);
}

static bool add_member(yomp_drawable *model, const yomp_member *member) {
    const yomp_character_state *state = &member->likeness.shown;
    if (yomp_likeness_is_posed(&member->likeness))
        return true;
    bool far = point_distance(state->position, model->origin) > FINE_WITHIN;
    if (!yomp_member_is_dead(member))
        return yomp_drawable_add_body(model, &member->likeness, member->colour,
                                      far ? YOMP_COARSE : YOMP_MIDDLING);
    float half = DEAD_THICKNESS * state->radius;
    yomp_rounded_box pad = {
        {0, half, 0}, {state->radius - half, 0, state->height / 2 - half}, half, member->colour};
    return add_at(model, pad, state->position, state->up);
}

bool yomp_drawable_add_props(yomp_drawable *model, const yomp_world *world, const yomp_troupe *troupe,
                             yomp_vec3 up) {
    bool built = true;
    for (size_t i = 0; built && troupe && i < troupe->members.count; i++)
        built = add_member(model, &troupe->members.items[i]);
    yomp_projectile_state projectile;
    for (size_t i = 0; built && yomp_world_projectile(world, i, &projectile); i++)
        built = add_at(model, PROJECTILE, projectile.position, up);
    yomp_item_state item;
    for (size_t i = 0; built && yomp_world_item(world, i, &item); i++)
        built = yomp_weapon_looks(world, 0, item.weapon, &(yomp_looks){0}) ||
                add_at(model, ITEM, item.position, up);
    return built;
}

bool yomp_drawable_add_plinth(yomp_drawable *model, const yomp_character_state *state) {
    static const float RADIUS = 1.15f, THICKNESS = 0.06f;
    static const yomp_vec3 COLOUR = {0.5f, 0.55f, 0.63f}, UP = {0, 1, 0};
    enum { SIDES = 72 };
    yomp_vertex middle = {point_sub(state->position, model->origin), UP, COLOUR, .opacity = 1};
    bool built = true;
    for (int side = 0; built && side < SIDES; side++) {
        yomp_vertex top[2], upper[2], lower[2];
        for (int end = 0; end < 2; end++) {
            yomp_vec3 out = vec3_looking(360.0f * (float)(side + end) / SIDES, 0);
            top[end] = middle;
            top[end].position = vec3_add_scaled(middle.position, out, RADIUS);
            upper[end] = top[end];
            upper[end].normal = out;
            lower[end] = upper[end];
            lower[end].position.y -= THICKNESS;
        }
        built = yomp_drawable_add_quad(model, middle, top[0], top[1], middle) &&
                yomp_drawable_add_quad(model, upper[0], lower[0], lower[1], upper[1]);
    }
    return built;
}
