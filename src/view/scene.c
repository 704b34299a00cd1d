// Doubles become floats only after the camera's position is taken away, so that far places do not shimmer.
#include "view/scene.h"

#include "base/error.h"
#include "base/maths.h"

#include <stdio.h>

static const float SUN_YAW = 118, SUN_PITCH = 40;
/// The level's floats count from a multiple of this near the camera. It is even, to keep the grid in place.
static const double ORIGIN_STEP = 512;

enum { NEAR_MAP, FAR_MAP, SHADOW_MAPS };
/// Metres that each shadow map reaches to a side, and that both reach toward the sun.
static const float SHADOW_REACH[SHADOW_MAPS] = {10, 64}, SHADOW_DEPTH = 300;
/// The far map moves in steps of this many metres.
static const double FAR_STEP = 16;

static void create_shadow_maps(yomp_scene_view *scene) {
    int size = scene->quality.shadow_size;
    glGenTextures(1, &scene->shadow_maps);
    glBindTexture(GL_TEXTURE_2D_ARRAY, scene->shadow_maps);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT32F, size, size, SHADOW_MAPS, 0,
                 GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &scene->shadow_framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, scene->shadow_framebuffer);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

bool yomp_scene_view_open(yomp_scene_view *scene, yomp_scene_quality quality, yomp_error *error) {
    scene->quality = quality;
    create_shadow_maps(scene);
    yomp_vec3 sun = vec3_looking(SUN_YAW, SUN_PITCH);
    char constants[160];
    snprintf(constants, sizeof constants,
             "const vec3 SUN = vec3(%f, %f, %f); const float SHADOW_SIZE = %d.0; const int SHADOW_BLUR = %d;",
             sun.x, sun.y, sun.z, quality.shadow_size, quality.shadow_blur);
    for (int i = 0; i < YOMP_SCENE_SHADER_COUNT; i++) {
        scene->programs[i] = yomp_shader_build(&yomp_scene_shaders[i], constants, error);
        if (!scene->programs[i])
            return false;
    }
    return true;
}

void yomp_scene_view_close(yomp_scene_view *scene) {
    for (int i = 0; i < YOMP_SCENE_SHADER_COUNT; i++)
        glDeleteProgram(scene->programs[i]);
    yomp_drawable_free(&scene->level);
    yomp_drawable_free(&scene->figure);
    yomp_drawable_free(&scene->props);
    yomp_drawable_free(&scene->traces);
    glDeleteTextures(1, &scene->shadow_maps);
    glDeleteFramebuffers(1, &scene->shadow_framebuffer);
    *scene = (yomp_scene_view){0};
}

static yomp_point snapped(yomp_point at, double step) {
    return (yomp_point){round(at.x / step) * step, round(at.y / step) * step, round(at.z / step) * step};
}

static bool update_level(yomp_scene_view *scene, const yomp_world *world, yomp_point eye) {
    uint32_t revision = yomp_world_level_revision(world);
    if (scene->level.array && revision == scene->level_revision &&
        point_distance(eye, scene->level.origin) < ORIGIN_STEP)
        return true;
    if (!yomp_drawable_of_level(&scene->level, world, snapped(eye, ORIGIN_STEP)))
        return false;
    yomp_drawable_upload(&scene->level);
    scene->level_revision = revision;
    scene->far_drawn = false;
    return true;
}

static yomp_projection fit_shadow_map(const yomp_scene_view *scene, int map, yomp_point centre, yomp_point eye) {
    yomp_axes world = axes_of_world(), sun = yomp_axes_looking(&world, SUN_YAW, SUN_PITCH);
    const yomp_vec3 axes[] = {sun.right, sun.up, sun.back};
    const float reach[] = {SHADOW_REACH[map], SHADOW_REACH[map], SHADOW_DEPTH};
    float texel = 2 * SHADOW_REACH[map] / (float)scene->quality.shadow_size;
    yomp_projection to_map = {.rows[3].offset = 1};
    for (int i = 0; i < 3; i++) {
        // The map moves by whole texels, or the edges of shadows would crawl.
        float middle = roundf(vec3_dot(axes[i], point_sub(centre, scene->level.origin)) / texel) * texel;
        to_map.rows[i].axis = vec3_scale(axes[i], 1 / reach[i]);
        to_map.rows[i].offset = (vec3_dot(axes[i], point_sub(eye, scene->level.origin)) - middle) / reach[i];
    }
    return to_map;
}

/// A perspective with no far plane.
static yomp_projection fit_screen(const yomp_camera *camera, float aspect) {
    // The near plane's corners reach just as far as the camera keeps clear, however wide the window.
    float slope = tanf(camera->field_of_view / 2 / (float)YOMP_DEGREES_PER_RADIAN);
    float near_plane = camera->clearance / sqrtf(1 + slope * slope * (1 + aspect * aspect));
    yomp_axes view = yomp_axes_looking(&camera->axes, camera->yaw, camera->pitch);
    yomp_vec3 ahead = vec3_scale(view.back, -1);
    return (yomp_projection){{{vec3_scale(view.right, 1 / (slope * aspect)), 0},
                          {vec3_scale(view.up, 1 / slope), 0},
                          {ahead, -2 * near_plane},
                          {ahead, 0}}};
}

static GLuint use(const yomp_scene_view *scene, yomp_scene_shader shader, const yomp_projection *to_screen) {
    GLuint program = scene->programs[shader];
    glUseProgram(program);
    yomp_shader_set_matrices(program, "to_screen", 1, to_screen);
    return program;
}

static void draw_shadow_map(const yomp_scene_view *scene, int map, yomp_point eye,
                            const yomp_projection *to_map) {
    glBindFramebuffer(GL_FRAMEBUFFER, scene->shadow_framebuffer);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, scene->shadow_maps, 0, map);
    glViewport(0, 0, scene->quality.shadow_size, scene->quality.shadow_size);
    glClear(GL_DEPTH_BUFFER_BIT);
    GLuint program = use(scene, YOMP_SHADER_DEPTH, to_map);
    if (map == NEAR_MAP) {
        yomp_drawable_draw(&scene->figure, program, eye);
        yomp_drawable_draw(&scene->props, program, eye);
    }
    yomp_drawable_draw(&scene->level, program, eye);
}

static void draw_shadows(yomp_scene_view *scene, yomp_point eye, yomp_projection to_shadow[SHADOW_MAPS]) {
    to_shadow[NEAR_MAP] = fit_shadow_map(scene, NEAR_MAP, scene->figure.origin, eye);
    draw_shadow_map(scene, NEAR_MAP, eye, &to_shadow[NEAR_MAP]);

    yomp_point centre = snapped(scene->figure.origin, FAR_STEP);
    to_shadow[FAR_MAP] = fit_shadow_map(scene, FAR_MAP, centre, eye);
    if (!scene->far_drawn || point_distance(centre, scene->far_centre) > 0)
        draw_shadow_map(scene, FAR_MAP, eye, &to_shadow[FAR_MAP]);
    scene->far_centre = centre;
    scene->far_drawn = true;
}

/// From very near, the figure would fill the view, or the camera would be inside it.
static bool figure_is_in_the_way(const yomp_character_state *state, const yomp_camera *camera) {
    yomp_vec3 offset = point_sub(camera->position, state->position);
    float along = clamp_float(vec3_dot(offset, state->up), state->radius, state->height - state->radius);
    return vec3_length(vec3_add_scaled(offset, state->up, -along)) < 2 * state->radius;
}

static bool update_models(yomp_scene_view *scene, const yomp_playground *playground) {
    const yomp_world *world = playground->world;
    yomp_point eye = playground->camera.position;
    if (!update_level(scene, world, eye) || !yomp_drawable_of_hero(&scene->figure, &playground->shown) ||
        !yomp_drawable_of_props(&scene->props, world, &playground->dummies, &playground->shown) ||
        !yomp_drawable_of_traces(&scene->traces, &playground->traces, yomp_world_time(world), eye))
        return false;
    yomp_drawable_upload(&scene->figure);
    yomp_drawable_upload(&scene->props);
    yomp_drawable_upload(&scene->traces);
    return true;
}

/// Solid things hide traces, but traces show through each other.
static void draw_traces(const yomp_scene_view *scene, const yomp_projection *to_screen, yomp_point eye) {
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthMask(GL_FALSE);
    yomp_drawable_draw(&scene->traces, use(scene, YOMP_SHADER_GLOW, to_screen), eye);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

bool yomp_scene_view_draw(yomp_scene_view *scene, const yomp_playground *playground,
                          const yomp_target *target, yomp_error *error) {
    const yomp_character_state *state = &playground->shown;
    const yomp_camera *camera = &playground->camera;
    yomp_point eye = camera->position;
    if (!update_models(scene, playground))
        return yomp_out_of_memory(error);

    yomp_projection to_shadow[SHADOW_MAPS];
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    draw_shadows(scene, eye, to_shadow);

    yomp_projection to_screen = fit_screen(camera, (float)target->width / (float)target->height);
    yomp_target_bind(target);
    glClear(GL_DEPTH_BUFFER_BIT);

    // Two-sided faces cannot be culled. With their depth laid down first, only the nearest is shaded.
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    yomp_drawable_draw(&scene->level, use(scene, YOMP_SHADER_DEPTH, &to_screen), eye);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);

    GLuint program = use(scene, YOMP_SHADER_FIGURE, &to_screen);
    yomp_shader_set_matrices(program, "to_shadow", SHADOW_MAPS, to_shadow);
    if (!figure_is_in_the_way(state, camera))
        yomp_drawable_draw(&scene->figure, program, eye);
    yomp_drawable_draw(&scene->props, program, eye);

    program = use(scene, YOMP_SHADER_LEVEL, &to_screen);
    yomp_vec3 ball = vec3_add_scaled(point_sub(state->position, eye), state->up, state->radius);
    glUniform4f(glGetUniformLocation(program, "figure"), ball.x, ball.y, ball.z, state->radius);
    yomp_shader_set_matrices(program, "to_shadow", SHADOW_MAPS, to_shadow);
    yomp_drawable_draw(&scene->level, program, eye);

    // The sky goes late, to be shaded only where it shows. It reads nothing from the array that is bound.
    use(scene, YOMP_SHADER_SKY, &to_screen);
    glBindVertexArray(scene->figure.array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    draw_traces(scene, &to_screen, eye);
    glDisable(GL_DEPTH_TEST);
    return true;
}
