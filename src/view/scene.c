// Draws a frame that has been composed.
#include "view/scene.h"

#include "base/error.h"
#include "base/maths.h"

#include <stdio.h>

/// Metres from the camera past which water shows only its surface, since each volume costs every pixel.
static const float TINTING_REACH = 60;
static const yomp_vec3 BACKDROP = {0.27f, 0.32f, 0.41f};
/// The radii of the balls that darken the ground, as shares of a posed character's foot and of its capsule.
static const float FOOT_SHADE = 0.55f, BODY_SHADE = 0.75f;

static void create_shadow_maps(yomp_scene_view *view) {
    int size = view->def.shadow_size;
    glGenTextures(1, &view->shadow_maps);
    glBindTexture(GL_TEXTURE_2D_ARRAY, view->shadow_maps);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT32F, size, size, YOMP_SHADOW_MAPS, 0,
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
             "const int WATERS = %d; const bool WET = bool(%d), CLOUDY = bool(%d);",
             sun.x, sun.y, sun.z, view->def.shadow_size, view->def.shadow_blur, YOMP_TINTING_WATERS, wet,
             view->def.cloudy);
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
    yomp_drawable_free(&view->phantoms);
    yomp_drawable_free(&view->traces);
    yomp_drawable_free(&view->on_top);
    yomp_scenery_free(&view->scenery);
    yomp_cast_free(&view->cast);
    yomp_skinner_close(&view->skinner);
    glDeleteTextures(1, &view->shadow_maps);
    glDeleteFramebuffers(1, &view->shadow_framebuffer);
    *view = (yomp_scene_view){0};
}

void yomp_scene_view_forget_level(yomp_scene_view *view) {
    view->has_level = false;
}

static GLuint use(const yomp_scene_view *view, yomp_scene_shader shader, const yomp_projection *to_screen) {
    GLuint program = view->programs[shader];
    glUseProgram(program);
    yomp_shader_set_matrices(program, "to_screen", 1, to_screen);
    return program;
}

/// The same for a shader that lights what it draws on the screen.
static GLuint use_lit(const yomp_scene_view *view, yomp_scene_shader shader, yomp_point eye) {
    GLuint program = use(view, shader, &view->to_screen);
    yomp_shader_set_matrices(program, "to_shadow", YOMP_SHADOW_MAPS, view->to_shadow);
    yomp_shader_set_whole(program, "in_space", view->in_space);
    if (view->alone) {
        yomp_shader_set_whole(program, "water_count", 0);
        return program;
    }
    // A surface is seen through water only from under it.
    yomp_scenery_set_waters(&view->scenery, program, eye, shader == YOMP_SHADER_WATER ? 0 : TINTING_REACH);
    return program;
}

static void draw_map(const yomp_scene_view *view, GLuint program, const yomp_projection *projection,
                     yomp_point eye) {
    if (view->alone)
        return;
    yomp_scenery_draw_solids(&view->scenery, program, projection, eye);
    yomp_drawable_draw(&view->level, program, eye);
}

static void draw_cast(const yomp_scene_view *view, yomp_cast_pass pass, GLuint program) {
    yomp_skinner_draw(&view->skinner, &view->cast, pass, program);
}

static void draw_shadow_map(const yomp_scene_view *view, int map, yomp_point eye) {
    const yomp_projection *to_map = &view->to_shadow[map];
    glBindFramebuffer(GL_FRAMEBUFFER, view->shadow_framebuffer);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, view->shadow_maps, 0, map);
    glViewport(0, 0, view->def.shadow_size, view->def.shadow_size);
    glClear(GL_DEPTH_BUFFER_BIT);
    draw_cast(view, map == YOMP_NEAR_MAP ? YOMP_NEAR_SHADOWS : YOMP_FAR_SHADOWS,
              use(view, YOMP_SHADER_PUPPET_DEPTH, to_map));
    GLuint program = use(view, YOMP_SHADER_DEPTH, to_map);
    if (map == YOMP_NEAR_MAP || view->def.far_bodies) {
        yomp_drawable_draw(&view->capsule, program, eye);
        yomp_drawable_draw(&view->props, program, eye);
    }
    draw_map(view, program, to_map, eye);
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

static void draw_phantoms_once(const yomp_scene_view *view, yomp_point eye) {
    draw_cast(view, YOMP_PHANTOMS, use(view, YOMP_SHADER_PHANTOM, &view->to_screen));
    yomp_drawable_draw(&view->phantoms, use(view, YOMP_SHADER_GLOW, &view->to_screen), eye);
}

/// With their depth laid down first, only the nearest face of a phantom shows, as if it were of glass. What a
/// wall hides of it shows faintly through.
static void draw_phantoms(const yomp_scene_view *view, yomp_point eye) {
    static const float HIDDEN_PHANTOM = 0.2f;
    if (view->cast.passes[YOMP_PHANTOMS].count == 0 && view->phantoms.vertices.count == 0)
        return;
    glDepthMask(GL_FALSE);
    glDepthFunc(GL_GREATER);
    glBlendColor(0, 0, 0, HIDDEN_PHANTOM);
    glBlendFuncSeparate(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA, GL_ZERO, GL_ONE);
    draw_phantoms_once(view, eye);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    for (int shows = 0; shows < 2; shows++) {
        glColorMask(shows, shows, shows, shows);
        draw_phantoms_once(view, eye);
    }
}

/// Solid things hide these, but they show through each other.
static void draw_translucent(const yomp_scene_view *view, const yomp_sight *sight) {
    const yomp_projection *to_screen = &view->to_screen;
    yomp_point eye = sight->camera->position;
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    draw_phantoms(view, eye);
    glDepthMask(GL_FALSE);
    if (!view->alone) {
        yomp_scenery_draw_volumes(&view->scenery, YOMP_WATER, use_lit(view, YOMP_SHADER_WATER, eye),
                                  to_screen, eye, sight->time);
        yomp_scenery_draw_volumes(&view->scenery, YOMP_ZONE, use(view, YOMP_SHADER_ZONE, to_screen),
                                  to_screen, eye, sight->time);
    }
    GLuint program = use(view, YOMP_SHADER_GLOW, to_screen);
    yomp_drawable_draw(&view->traces, program, eye);
    glDisable(GL_DEPTH_TEST);
    yomp_drawable_draw(&view->on_top, program, eye);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

static void draw_solid(const yomp_scene_view *view, const yomp_sight *sight) {
    const yomp_projection *to_screen = &view->to_screen;
    yomp_point eye = sight->camera->position;
    // Two-sided faces cannot be culled. With their depth laid down first, only the nearest is shaded.
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw_map(view, use(view, YOMP_SHADER_DEPTH, to_screen), to_screen, eye);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);

    draw_cast(view, YOMP_BODIES, use_lit(view, YOMP_SHADER_PUPPET, eye));
    GLuint program = use_lit(view, YOMP_SHADER_SHAPE, eye);
    if (!view->hero_unseen)
        yomp_drawable_draw(&view->capsule, program, eye);
    yomp_drawable_draw(&view->props, program, eye);

    program = use_lit(view, YOMP_SHADER_LEVEL, eye);
    set_shade(program, sight->hero, eye);
    draw_map(view, program, to_screen, eye);

    if (view->alone)
        return;
    // The sky goes late, to be shaded only where it shows. It reads nothing from the array that is bound.
    use_lit(view, view->in_space ? YOMP_SHADER_STARS : YOMP_SHADER_SKY, eye);
    glBindVertexArray(view->capsule.array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static bool upload(yomp_scene_view *view) {
    if (view->level_is_new) {
        yomp_drawable_upload(&view->level);
        yomp_drawable_upload(&view->scenery.shapes);
    }
    view->level_is_new = false;
    yomp_drawable *moving[] = {&view->capsule, &view->props, &view->phantoms, &view->traces, &view->on_top};
    for (int i = 0; i < YOMP_COUNT(moving); i++)
        yomp_drawable_upload(moving[i]);
    return yomp_skinner_prepare(&view->skinner, &view->cast);
}

bool yomp_scene_view_draw(yomp_scene_view *view, const yomp_sight *sight, const yomp_target *target,
                          yomp_error *error) {
    bool wet = yomp_level_looks(sight->world)->kinds & 1u << YOMP_WATER;
    if ((!view->programs[0] || wet != view->wet) && !build_programs(view, wet, error))
        return false;
    if (!yomp_scene_view_compose(view, sight, (float)target->width / (float)target->height) || !upload(view))
        return yomp_out_of_memory(error);

    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glBindTexture(GL_TEXTURE_2D_ARRAY, view->shadow_maps);
    draw_shadow_map(view, YOMP_NEAR_MAP, sight->camera->position);
    if (!view->far_drawn)
        draw_shadow_map(view, YOMP_FAR_MAP, sight->camera->position);
    view->far_drawn = !view->scenery.has_solids && !view->def.far_bodies;

    yomp_target_bind(target);
    glClearColor(BACKDROP.x, BACKDROP.y, BACKDROP.z, 1);
    glClear(GL_DEPTH_BUFFER_BIT | (view->alone ? GL_COLOR_BUFFER_BIT : 0));
    draw_solid(view, sight);
    draw_translucent(view, sight);
    return true;
}
