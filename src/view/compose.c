// Works out what a frame shows. Doubles become floats only after the camera's position is taken away, so
// that far places do not shimmer.
#include "view/scene.h"

#include "base/maths.h"
#include "view/extras.h"
#include "view/guides.h"

/// The level's floats count from a multiple of this near the camera. It is even, to keep the grid in place.
static const double ORIGIN_STEP = 512;
/// Metres that the far map reaches to a side, and that both reach toward the sun.
static const float FAR_REACH = 64, SHADOW_DEPTH = 300;
/// What the near one does round a hero who is alone.
static const float LONE_REACH = 2.5f;
/// The far map moves in steps of this many metres.
static const double FAR_STEP = 16;
/// The near map lies ahead of the hero by this share of its reach, since little shows behind.
static const float SHADOW_LEAD = 0.45f;
/// A blot stands in for a shadow: metres above the ground, its share of the body's radius, and its opacity.
static const float BLOT_LIFT = 0.03f, BLOT_SHARE = 1.1f, BLOT_OPACITY = 0.3f;
static const yomp_vec3 BLOT_COLOUR = {0.05f, 0.08f, 0.16f};

static yomp_point snapped(yomp_point at, double step) {
    return (yomp_point){round(at.x / step) * step, round(at.y / step) * step, round(at.z / step) * step};
}

static bool update_level(yomp_scene_view *view, const yomp_world *world, yomp_point eye) {
    uint32_t revision = yomp_world_level_revision(world);
    if (view->has_level && revision == view->level_revision &&
        point_distance(eye, view->level.origin) < ORIGIN_STEP)
        return true;
    if (!yomp_drawable_of_level(&view->level, world, snapped(eye, ORIGIN_STEP)) ||
        !yomp_scenery_build(&view->scenery, world))
        return false;
    view->has_level = view->level_is_new = true;
    view->level_revision = revision;
    view->in_space = vec3_is_zero(yomp_level_looks(world)->gravity);
    view->far_drawn = false;
    return true;
}

static yomp_projection fit_shadow_map(const yomp_scene_view *view, int map, yomp_point centre,
                                      yomp_point eye) {
    yomp_axes world = axes_of_world(),
              sun = yomp_axes_looking(&world, view->def.sun_yaw, view->def.sun_pitch);
    const yomp_vec3 axes[] = {sun.right, sun.up, sun.back};
    float side = map == YOMP_FAR_MAP ? FAR_REACH : (view->alone ? LONE_REACH : view->def.shadow_reach);
    const float reach[] = {side, side, SHADOW_DEPTH};
    float texel = 2 * side / (float)view->def.shadow_size;
    yomp_projection to_map = {.rows[3].offset = 1};
    for (int i = 0; i < 3; i++) {
        // The map moves by whole texels, or the edges of shadows would crawl.
        float middle = roundf(vec3_dot(axes[i], point_sub(centre, view->level.origin)) / texel) * texel;
        to_map.rows[i].axis = vec3_scale(axes[i], 1 / reach[i]);
        to_map.rows[i].offset = (vec3_dot(axes[i], point_sub(eye, view->level.origin)) - middle) / reach[i];
    }
    return to_map;
}

/// A perspective with no far plane. It is shifted, not turned, so that the aim stays under the crosshair.
static yomp_projection fit_screen(const yomp_camera *camera, float aspect, yomp_shift shift) {
    float slope = yomp_slope_of_view(camera->field_of_view);
    float near_plane = yomp_camera_near_plane(camera, aspect + shift.left) / (1 + shift.up);
    yomp_axes looking = yomp_axes_looking(&camera->axes, camera->yaw, camera->pitch);
    yomp_vec3 ahead = vec3_scale(looking.back, -1);
    yomp_vec3 across = vec3_add_scaled(vec3_scale(looking.right, 1 / slope), ahead, -shift.left);
    return (yomp_projection){{{vec3_scale(across, 1 / aspect), 0},
                              {vec3_add_scaled(vec3_scale(looking.up, 1 / slope), ahead, shift.up), 0},
                              {ahead, -2 * near_plane},
                              {ahead, 0}}};
}

static void fit_shadows(yomp_scene_view *view, const yomp_sight *sight) {
    const yomp_camera *camera = sight->camera;
    yomp_point hero = sight->hero->shown.position, far_centre = snapped(hero, FAR_STEP);
    yomp_vec3 ahead = axes_to_world(&camera->axes, vec3_looking(camera->yaw, 0));
    float lead = sight->troupe ? SHADOW_LEAD * view->def.shadow_reach : 0;
    view->to_shadow[YOMP_NEAR_MAP] =
        fit_shadow_map(view, YOMP_NEAR_MAP, point_add(hero, vec3_scale(ahead, lead)), camera->position);
    view->to_shadow[YOMP_FAR_MAP] = fit_shadow_map(view, YOMP_FAR_MAP, far_centre, camera->position);
    view->far_drawn &= point_distance(far_centre, view->far_centre) == 0;
    view->far_centre = far_centre;
}

/// From very near, the character would fill the view, or the camera would be inside it.
static bool is_in_the_way(const yomp_character_state *state, const yomp_camera *camera) {
    yomp_vec3 offset = point_sub(camera->position, state->position);
    float along = clamp_float(vec3_dot(offset, state->up), state->radius, state->height - state->radius);
    return vec3_length(vec3_add_scaled(offset, state->up, -along)) < 2 * state->radius;
}

static bool is_left_out(const yomp_sight *sight, const yomp_member *member) {
    return sight->bots_hidden && member->likeness.shown.team == YOMP_BOT_TEAM;
}

static bool add_phantom(yomp_scene_view *view, const yomp_phantom *phantom) {
    if (yomp_likeness_is_posed(phantom->likeness))
        return yomp_cast_add_likeness(
            &view->cast, phantom->world, phantom->likeness,
            (yomp_costume){phantom->colour, phantom->opacity, .presence = YOMP_GHOSTLY});
    yomp_drawable *model = &view->phantoms;
    size_t first = model->vertices.count;
    if (!yomp_drawable_add_body(model, phantom->likeness, phantom->colour, YOMP_MIDDLING))
        return false;
    for (size_t i = first; i < model->vertices.count; i++) {
        model->vertices.items[i].colour = phantom->colour;
        model->vertices.items[i].opacity = phantom->opacity;
    }
    return true;
}

static bool update_cast(yomp_scene_view *view, const yomp_sight *sight) {
    yomp_cast *cast = &view->cast;
    yomp_point eye = sight->camera->position;
    yomp_cast_clear(cast);
    bool added =
        yomp_cast_add_likeness(cast, sight->world, sight->hero,
                               (yomp_costume){.presence = view->hero_unseen ? YOMP_UNSEEN : YOMP_SEEN,
                                              .shows_weapon = sight->camera->view == YOMP_FIRST_PERSON_VIEW});
    for (size_t i = 0; added && sight->troupe && i < sight->troupe->members.count; i++) {
        const yomp_member *member = &sight->troupe->members.items[i];
        if (is_left_out(sight, member))
            continue;
        bool unseen = is_in_the_way(&member->likeness.shown, sight->camera);
        added = yomp_cast_add_likeness(
            cast, sight->world, &member->likeness,
            (yomp_costume){member->colour, 1, .presence = unseen ? YOMP_UNSEEN : YOMP_SEEN});
    }
    for (size_t i = 0; added && sight->sketch && i < sight->sketch->phantoms.count; i++)
        added = add_phantom(view, &sight->sketch->phantoms.items[i]);
    const yomp_projection *projections[YOMP_CAST_PASSES] = {
        [YOMP_NEAR_SHADOWS] = &view->to_shadow[YOMP_NEAR_MAP],
        [YOMP_FAR_SHADOWS] = view->def.far_bodies ? &view->to_shadow[YOMP_FAR_MAP] : NULL,
        [YOMP_BODIES] = &view->to_screen,
        [YOMP_PHANTOMS] = &view->to_screen};
    return added && (view->alone || yomp_cast_add_items(cast, sight->world, sight->hero->shown.up)) &&
           yomp_cast_batch(cast, projections, eye);
}

/// Under those who stand beyond the near map, where the far one has only the level.
static bool add_blots(yomp_scene_view *view, const yomp_sight *sight) {
    const yomp_troupe *troupe = sight->troupe;
    bool added = true;
    for (size_t i = 0; added && i < troupe->members.count; i++) {
        const yomp_character_state *state = &troupe->members.items[i].likeness.shown;
        yomp_vec3 feet = point_sub(state->position, view->traces.origin);
        if (state->grounded && !is_left_out(sight, &troupe->members.items[i]) &&
            !yomp_may_show(&view->to_shadow[YOMP_NEAR_MAP], feet, 0))
            added = yomp_drawable_add_disc(&view->traces, vec3_add_scaled(feet, state->up, BLOT_LIFT),
                                           state->ground_normal, BLOT_SHARE * state->radius, BLOT_COLOUR,
                                           BLOT_OPACITY);
    }
    return added;
}

static bool add_streaks(yomp_scene_view *view, const yomp_sketch *sketch) {
    bool added = true;
    for (size_t i = 0; added && i < sketch->streaks.count; i++) {
        const yomp_streak *streak = &sketch->streaks.items[i];
        yomp_pen pen = streak->pen;
        yomp_drawable *model = pen.on_top ? &view->on_top : &view->traces;
        added =
            point_distance(streak->from, streak->to) > 0
                ? yomp_drawable_add_line(model, streak->from, streak->to, pen.radius, pen.colour, pen.opacity)
                : yomp_drawable_add_dot(model, streak->to, pen.radius, pen.colour, pen.opacity);
    }
    return added;
}

static bool update_glowing(yomp_scene_view *view, const yomp_sight *sight) {
    yomp_drawable *glowing = &view->traces;
    return (!sight->troupe || view->def.far_bodies || add_blots(view, sight)) &&
           (!sight->traces || yomp_drawable_add_traces(glowing, sight->traces, sight->time)) &&
           (!sight->wake || yomp_drawable_add_wake(glowing, sight->wake, sight->hero, sight->time)) &&
           (!sight->guides || yomp_drawable_add_guides(glowing, &view->scenery)) &&
           (!sight->sketch || add_streaks(view, sight->sketch));
}

bool yomp_scene_view_compose(yomp_scene_view *view, const yomp_sight *sight, float aspect) {
    yomp_point eye = sight->camera->position;
    if (!update_level(view, sight->world, eye))
        return false;
    yomp_scenery_follow(&view->scenery, sight->world, sight->hero->blend);
    view->far_drawn &= view->alone == sight->alone;
    view->alone = sight->alone;
    view->to_screen = fit_screen(sight->camera, aspect, sight->shift);
    fit_shadows(view, sight);
    view->hero_unseen =
        sight->hero_hidden || (!view->alone && is_in_the_way(&sight->hero->shown, sight->camera));

    yomp_drawable *about_the_eye[] = {&view->props, &view->phantoms, &view->traces, &view->on_top};
    for (int i = 0; i < YOMP_COUNT(about_the_eye); i++) {
        about_the_eye[i]->origin = eye;
        about_the_eye[i]->vertices.count = 0;
    }
    return yomp_drawable_of_hero(&view->capsule, sight->hero) &&
           (view->alone ? yomp_drawable_add_plinth(&view->props, &sight->hero->shown)
                        : yomp_drawable_add_props(&view->props, sight->world, sight->troupe,
                                                  sight->hero->shown.up)) &&
           update_glowing(view, sight) && update_cast(view, sight);
}
