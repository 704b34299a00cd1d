// What a character would interact with.
#include "world/world.h"

/// Metres short of a target that the line of sight must reach: markers are often set into the level.
#define EMBEDDING 0.25f

typedef struct search {
    const yomp_actor *actor;
    yomp_vec3 heading;
    float least_cosine, best_cosine;
    yomp_focus best;
} search;

/// Keeps whichever is nearest the middle of the view. One underfoot is at its very edge.
static void consider(search *look, yomp_point at, yomp_focus focus) {
    const yomp_mover *mover = &look->actor->mover;
    const yomp_body *body = mover->body;
    yomp_vec3 offset = axes_to_local(&body->axes, point_sub(at, body->position));
    yomp_vec3 from_axis = vec3(offset.x, offset.y - clamp_float(offset.y, 0, body->height), offset.z);
    if (vec3_length(from_axis) > mover->facts.tuning->focus.reach)
        return;
    float cosine = vec3_dot(vec3_unit(vec3_flat(offset)), look->heading);
    if (vec3_length(vec3_flat(offset)) <= body->radius)
        cosine = max_float(cosine, look->least_cosine);
    // A dropped weapon wins a tie with a marker.
    if (cosine < look->least_cosine || (look->best.name && cosine < look->best_cosine))
        return;
    yomp_point eye = yomp_body_point(body, yomp_eye_offset(body, mover->yaw));
    yomp_contact wall;
    if (yomp_cast_ray(&mover->terrain->mesh, mover->facts.tuning->collision.body, eye, at, &wall) &&
        wall.distance < point_distance(eye, at) - EMBEDDING)
        return;
    look->best = focus;
    look->best_cosine = cosine;
}

yomp_focus yomp_find_focus(const yomp_world *world, const yomp_actor *actor) {
    search look = {.actor = actor,
                   .heading = vec3_looking(actor->mover.yaw, 0),
                   .least_cosine = (float)yomp_turn_of(actor->mover.facts.tuning->focus.angle).cosine};
    for (size_t i = 0; i < world->level->markers.count; i++)
        consider(&look, world->level->markers.items[i].at,
                 (yomp_focus){world->level->markers.items[i].name, 0});
    for (size_t i = 0; i < world->items.count; i++) {
        const yomp_item *item = &world->items.items[i];
        consider(&look, item->position, (yomp_focus){yomp_weapon_name(world, item->weapon), item->id});
    }
    return look.best;
}
