// Doubles become floats only after the camera's position is taken away, so that far places do not shimmer.
#include "view/scene.h"

#include "base/error.h"
#include "base/maths.h"
#include "view/guides.h"

#include <stdio.h>

/// The level's floats count from a multiple of this near the camera. It is even, to keep the grid in place.
static const double ORIGIN_STEP = 512;

enum { NEAR_MAP, FAR_MAP, SHADOW_MAPS };
/// Metres that the far map reaches to a side, and that both reach toward the sun.
static const float FAR_REACH = 64, SHADOW_DEPTH = 300;
/// Metres from the camera past which water shows only its surface, since each volume costs every pixel.
static const float TINTING_REACH = 60;
/// The far map moves in steps of this many metres.
static const double FAR_STEP = 16;
/// The radii of the balls that darken the ground, as shares of a posed character's foot and of its capsule.
static const float FOOT_SHADE = 0.55f, BODY_SHADE = 0.75f;

static void create_shadow_maps(yomp_scene_view *view) {
    int size = view->def.shadow_size;
    glGenTextures(1, &view->shadow_maps);
    glBindTexture(GL_TEXTURE_2D_ARRAY, view->shadow_maps);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT32F, size, size, SHADOW_MAPS, 0,
                 GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &view->shadow_framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, view->shadow_framebuffer);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

/// Software OpenGL pays for a loop even if it is never entered, so a dry map gets shaders with no water.
static bool build_programs(yomp_scene_view *view, bool wet, yomp_error *error) {
    yomp_vec3 sun = vec3_looking(view->def.sun_yaw, view->def.sun_pitch);
    char constants[240];
    snprintf(constants, sizeof constants,
             "const vec3 SUN = vec3(%f, %f, %f); const float SHADOW_SIZE = %d.0; const int SHADOW_BLUR = %d;"
             "const int WATERS = %d; const bool WET = bool(%d);",
             sun.x, sun.y, sun.z, view->def.shadow_size, view->def.shadow_blur, YOMP_TINTING_WATERS, wet);
    view->wet = wet;
    for (int i = 0; i < YOMP_SCENE_SHADER_COUNT; i++) {
        glDeleteProgram(view->programs[i]);
        view->programs[i] = yomp_shader_build(&yomp_scene_shaders[i], constants, error);
        if (!view->programs[i])
            return false;
    }
    return true;
}

void yomp_scene_view_open(yomp_scene_view *view, yomp_scene_def def) {
    view->def = def;
    create_shadow_maps(view);
    yomp_skinner_open(&view->skinner);
}

void yomp_scene_view_close(yomp_scene_view *view) {
    for (int i = 0; i < YOMP_SCENE_SHADER_COUNT; i++)
        glDeleteProgram(view->programs[i]);
    yomp_drawable_free(&view->level);
    yomp_drawable_free(&view->capsule);
    yomp_drawable_free(&view->props);
    yomp_drawable_free(&view->traces);
    yomp_scenery_free(&view->scenery);
    yomp_cast_free(&view->cast);
    yomp_skinner_close(&view->skinner);
    glDeleteTextures(1, &view->shadow_maps);
    glDeleteFramebuffers(1, &view->shadow_framebuffer);
    *view = (yomp_scene_view){0};
}

void yomp_scene_view_forget_level(yomp_scene_view *view) {
    yomp_drawable_free(&view->level);
}

static yomp_point snapped(yomp_point at, double step) {
    return (yomp_point){round(at.x / step) * step, round(at.y / step) * step, round(at.z / step) * step};
}

static bool update_level(yomp_scene_view *view, const yomp_world *world, yomp_point eye) {
    uint32_t revision = yomp_world_level_revision(world);
    if (view->level.array && revision == view->level_revision &&
        point_distance(eye, view->level.origin) < ORIGIN_STEP)
        return true;
    if (!yomp_drawable_of_level(&view->level, world, snapped(eye, ORIGIN_STEP)) ||
        !yomp_scenery_build(&view->scenery, world))
        return false;
    yomp_drawable_upload(&view->level);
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
    float side = map == NEAR_MAP ? view->def.shadow_reach : FAR_REACH;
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

/// A perspective with no far plane.
static yomp_projection fit_screen(const yomp_camera *camera, float aspect) {
    // The near plane's corners reach just as far as the camera keeps clear, however wide the window.
    float slope = tanf(camera->field_of_view / 2 / (float)YOMP_DEGREES_PER_RADIAN);
    float near_plane = camera->clearance / sqrtf(1 + slope * slope * (1 + aspect * aspect));
    yomp_axes looking = yomp_axes_looking(&camera->axes, camera->yaw, camera->pitch);
    yomp_vec3 ahead = vec3_scale(looking.back, -1);
    return (yomp_projection){{{vec3_scale(looking.right, 1 / (slope * aspect)), 0},
                              {vec3_scale(looking.up, 1 / slope), 0},
                              {ahead, -2 * near_plane},
                              {ahead, 0}}};
}

static GLuint use(const yomp_scene_view *view, yomp_scene_shader shader, const yomp_projection *to_screen) {
    GLuint program = view->programs[shader];
    glUseProgram(program);
    yomp_shader_set_matrices(program, "to_screen", 1, to_screen);
    return program;
}

/// The same for a shader that lights what it draws.
static GLuint use_lit(const yomp_scene_view *view, yomp_scene_shader shader, const yomp_projection *to_screen,
                      const yomp_projection to_shadow[SHADOW_MAPS], yomp_point eye) {
    GLuint program = use(view, shader, to_screen);
    yomp_shader_set_matrices(program, "to_shadow", SHADOW_MAPS, to_shadow);
    yomp_shader_set_whole(program, "in_space", view->in_space);
    // A surface is seen through water only from under it.
    yomp_scenery_set_waters(&view->scenery, program, eye, shader == YOMP_SHADER_WATER ? 0 : TINTING_REACH);
    return program;
}

static void draw_map(const yomp_scene_view *view, GLuint program, const yomp_projection *projection,
                     yomp_point eye) {
    yomp_scenery_draw_solids(&view->scenery, program, projection, eye);
    yomp_drawable_draw(&view->level, program, eye);
}

static void draw_cast_shadows(const yomp_scene_view *view, const yomp_projection *to_map, yomp_point eye) {
    GLuint program = use(view, YOMP_SHADER_PUPPET_DEPTH, to_map);
    for (size_t i = 0; i < view->cast.pieces.count; i++) {
        const yomp_drawn_part *piece = &view->cast.pieces.items[i];
        if (yomp_may_show(to_map, point_sub(piece->staging.origin, eye), piece->staging.reach))
            yomp_skinner_draw(&view->skinner, piece, program, eye, false);
    }
}

static void draw_shadow_map(const yomp_scene_view *view, int map, yomp_point eye,
                            const yomp_projection *to_map) {
    glBindFramebuffer(GL_FRAMEBUFFER, view->shadow_framebuffer);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, view->shadow_maps, 0, map);
    glViewport(0, 0, view->def.shadow_size, view->def.shadow_size);
    glClear(GL_DEPTH_BUFFER_BIT);
    if (map == NEAR_MAP)
        draw_cast_shadows(view, to_map, eye);
    GLuint program = use(view, YOMP_SHADER_DEPTH, to_map);
    if (map == NEAR_MAP) {
        yomp_drawable_draw(&view->capsule, program, eye);
        yomp_drawable_draw(&view->props, program, eye);
    }
    draw_map(view, program, to_map, eye);
}

static void draw_shadows(yomp_scene_view *view, yomp_point eye, yomp_projection to_shadow[SHADOW_MAPS]) {
    to_shadow[NEAR_MAP] = fit_shadow_map(view, NEAR_MAP, view->capsule.origin, eye);
    draw_shadow_map(view, NEAR_MAP, eye, &to_shadow[NEAR_MAP]);

    yomp_point centre = snapped(view->capsule.origin, FAR_STEP);
    to_shadow[FAR_MAP] = fit_shadow_map(view, FAR_MAP, centre, eye);
    if (!view->far_drawn || view->scenery.has_solids || point_distance(centre, view->far_centre) > 0)
        draw_shadow_map(view, FAR_MAP, eye, &to_shadow[FAR_MAP]);
    view->far_centre = centre;
    view->far_drawn = true;
}

/// From very near, the character would fill the view, or the camera would be inside it.
static bool hero_is_in_the_way(const yomp_character_state *state, const yomp_camera *camera) {
    yomp_vec3 offset = point_sub(camera->position, state->position);
    float along = clamp_float(vec3_dot(offset, state->up), state->radius, state->height - state->radius);
    return vec3_length(vec3_add_scaled(offset, state->up, -along)) < 2 * state->radius;
}

static bool update_cast(yomp_scene_view *view, const yomp_sight *sight) {
    yomp_cast *cast = &view->cast;
    yomp_cast_clear(cast);
    bool unseen = hero_is_in_the_way(&sight->hero->shown, sight->camera);
    bool added = yomp_cast_add_likeness(cast, sight->world, sight->hero, vec3(0, 0, 0), unseen);
    for (int i = 0; added && sight->dummies && i < sight->dummies->count; i++)
        added = yomp_cast_add_likeness(cast, sight->world, &sight->dummies->items[i].likeness,
                                       YOMP_DUMMY_COLOUR, false);
    return added && yomp_cast_add_items(cast, sight->world, sight->hero->shown.up) &&
           yomp_skinner_prepare(&view->skinner, cast);
}

static bool update_traces(yomp_scene_view *view, const yomp_sight *sight) {
    yomp_drawable *glowing = &view->traces;
    return yomp_drawable_of_traces(glowing, sight->traces, yomp_world_time(sight->world),
                                   sight->camera->position) &&
           yomp_drawable_add_wake(glowing, sight->wake, sight->hero, sight->time) &&
           (!sight->guides || yomp_drawable_add_guides(glowing, &view->scenery));
}

static bool update_models(yomp_scene_view *view, const yomp_sight *sight) {
    const yomp_world *world = sight->world;
    if (!update_level(view, world, sight->camera->position))
        return false;
    yomp_scenery_follow(&view->scenery, world, sight->hero->blend);
    if (!yomp_drawable_of_hero(&view->capsule, sight->hero) ||
        !yomp_drawable_of_props(&view->props, world, sight->dummies, &sight->hero->shown) ||
        (sight->traces && !update_traces(view, sight)))
        return false;
    yomp_drawable_upload(&view->capsule);
    yomp_drawable_upload(&view->props);
    yomp_drawable_upload(&view->traces);
    return update_cast(view, sight);
}

static void draw_cast(const yomp_scene_view *view, const yomp_projection *to_screen,
                      const yomp_projection to_shadow[SHADOW_MAPS], yomp_point eye) {
    GLuint program = use_lit(view, YOMP_SHADER_PUPPET, to_screen, to_shadow, eye);
    for (size_t i = 0; i < view->cast.pieces.count; i++) {
        const yomp_drawn_part *piece = &view->cast.pieces.items[i];
        if (!piece->staging.unseen &&
            yomp_may_show(to_screen, point_sub(piece->staging.origin, eye), piece->staging.reach))
            yomp_skinner_draw(&view->skinner, piece, program, eye, true);
    }
}

/// The balls that stand for the hero where it hides the sky from the level: its body's, and its feet's.
static void set_shade(GLuint program, const yomp_likeness *hero, yomp_point eye) {
    const yomp_character_state *state = &hero->shown;
    yomp_vec3 origin = point_sub(state->position, eye);
    struct {
        yomp_vec3 centre;
        float radius;
    } balls[3] = {{vec3_add_scaled(origin, state->up, state->radius), state->radius}};
    if (yomp_likeness_is_posed(hero)) {
        balls[0].centre = vec3_add_scaled(origin, state->up, state->height / 2);
        balls[0].radius = min_float(state->radius, state->height / 2) * BODY_SHADE;
        for (int side = 0; side < 2; side++) {
            yomp_vec3 heel = hero->pose.landmarks[YOMP_HEEL_LEFT + side];
            yomp_vec3 ball = hero->pose.landmarks[YOMP_BALL_LEFT + side];
            float radius = vec3_length(vec3_sub(ball, heel)) * FOOT_SHADE;
            yomp_vec3 sole = vec3_add(origin, vec3_lerp(heel, ball, 0.5f));
            balls[1 + side].centre = vec3_add_scaled(sole, state->up, radius);
            balls[1 + side].radius = radius;
        }
    }
    glUniform4fv(glGetUniformLocation(program, "shade"), YOMP_COUNT(balls), (const float *)balls);
}

/// Solid things hide these, but they show through each other.
static void draw_translucent(const yomp_scene_view *view, const yomp_sight *sight,
                             const yomp_projection *to_screen, const yomp_projection to_shadow[SHADOW_MAPS]) {
    yomp_point eye = sight->camera->position;
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthMask(GL_FALSE);
    yomp_scenery_draw_volumes(&view->scenery, YOMP_WATER,
                              use_lit(view, YOMP_SHADER_WATER, to_screen, to_shadow, eye), to_screen, eye,
                              sight->time);
    yomp_scenery_draw_volumes(&view->scenery, YOMP_ZONE, use(view, YOMP_SHADER_ZONE, to_screen), to_screen,
                              eye, sight->time);
    yomp_drawable_draw(&view->traces, use(view, YOMP_SHADER_GLOW, to_screen), eye);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

bool yomp_scene_view_draw(yomp_scene_view *view, const yomp_sight *sight, const yomp_target *target,
                          yomp_error *error) {
    const yomp_camera *camera = sight->camera;
    yomp_point eye = camera->position;
    bool wet = yomp_level_looks(sight->world)->kinds & 1u << YOMP_WATER;
    if ((!view->programs[0] || wet != view->wet) && !build_programs(view, wet, error))
        return false;
    if (!update_models(view, sight))
        return yomp_out_of_memory(error);

    yomp_projection to_shadow[SHADOW_MAPS];
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    draw_shadows(view, eye, to_shadow);

    yomp_projection to_screen = fit_screen(camera, (float)target->width / (float)target->height);
    yomp_target_bind(target);
    glClear(GL_DEPTH_BUFFER_BIT);

    // Two-sided faces cannot be culled. With their depth laid down first, only the nearest is shaded.
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw_map(view, use(view, YOMP_SHADER_DEPTH, &to_screen), &to_screen, eye);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);

    draw_cast(view, &to_screen, to_shadow, eye);
    GLuint program = use_lit(view, YOMP_SHADER_SHAPE, &to_screen, to_shadow, eye);
    if (!hero_is_in_the_way(&sight->hero->shown, camera))
        yomp_drawable_draw(&view->capsule, program, eye);
    yomp_drawable_draw(&view->props, program, eye);

    program = use_lit(view, YOMP_SHADER_LEVEL, &to_screen, to_shadow, eye);
    set_shade(program, sight->hero, eye);
    draw_map(view, program, &to_screen, eye);

    // The sky goes late, to be shaded only where it shows. It reads nothing from the array that is bound.
    use_lit(view, view->in_space ? YOMP_SHADER_STARS : YOMP_SHADER_SKY, &to_screen, to_shadow, eye);
    glBindVertexArray(view->capsule.array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    draw_translucent(view, sight, &to_screen, to_shadow);
    glDisable(GL_DEPTH_TEST);
    return true;
}
