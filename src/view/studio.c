#include "view/studio.h"

#include "base/maths.h"

/// The sun is ahead of a character that faces -Z, and to its right, where the cameras are.
static const yomp_scene_def LIGHTING = {
    .shadow_size = 768, .shadow_blur = 0, .shadow_reach = 2, .sun_yaw = -50, .sun_pitch = 52};
enum { SAMPLES = 4 };
/// A long lens, so that the near limbs are no larger than the far ones.
static const float FIELD_OF_VIEW = 10;
/// Nothing in this share of the way to the subject is drawn, which leaves depth its precision.
static const float CLEAR_SHARE = 0.25f;
static const yomp_colour INK = 0x1d2430ff;

bool yomp_studio_open(yomp_studio *studio, yomp_error *error) {
    studio->picture.samples = SAMPLES;
    if (!yomp_window_open_unseen(&studio->window, error))
        return false;
    yomp_scene_view_open(&studio->scene, LIGHTING);
    return yomp_canvas_open(&studio->canvas, error);
}

void yomp_studio_close(yomp_studio *studio) {
    if (studio->window.context) {
        yomp_canvas_close(&studio->canvas);
        yomp_scene_view_close(&studio->scene);
        yomp_target_free(&studio->picture);
        yomp_target_free(&studio->page);
    }
    yomp_window_close(&studio->window);
}

bool yomp_studio_begin(yomp_studio *studio, int width, int height, int line_height, yomp_error *error) {
    if (!yomp_target_resize(&studio->page, width, height, error))
        return false;
    yomp_target_bind(&studio->page);
    glClearColor(1, 1, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    yomp_scene_view_forget_level(&studio->scene);
    return yomp_canvas_begin_with(&studio->canvas, width, height, line_height, error);
}

static yomp_camera camera_for(const yomp_framing *shot) {
    float distance = shot->span / 2 / yomp_slope_of_view(FIELD_OF_VIEW);
    return (yomp_camera){
        .position = point_add(shot->centre, vec3_scale(vec3_looking(shot->yaw, shot->pitch), -distance)),
        .axes = axes_of_world(),
        .yaw = shot->yaw,
        .pitch = shot->pitch,
        .field_of_view = FIELD_OF_VIEW,
        .clearance = distance * CLEAR_SHARE};
}

bool yomp_studio_shoot(yomp_studio *studio, const yomp_world *world, yomp_id id, const yomp_framing *shot,
                       yomp_error *error) {
    if (!yomp_character_read(world, id, &(yomp_character_state){0}))
        return yomp_fail(error, "there is no character %u in this world", id);
    // Things are drawn from what their own world declares, and the last shot's may be gone.
    if (studio->scene.scenery.things.count || yomp_level_looks(world)->things.count)
        yomp_scene_view_forget_level(&studio->scene);
    yomp_camera camera = camera_for(shot);
    yomp_likeness likeness = {.id = id};
    yomp_likeness_follow(&likeness, world, 1);
    yomp_sight sight = {.world = world, .camera = &camera, .hero = &likeness};
    yomp_box box = shot->box;
    bool drawn = yomp_target_resize(&studio->picture, box.width, box.height, error) &&
                 yomp_scene_view_draw(&studio->scene, &sight, &studio->picture, error);
    if (drawn)
        yomp_target_paste(&studio->picture, &studio->page, box.x, box.y);
    yomp_likeness_free(&likeness);
    return drawn;
}

void yomp_studio_label(yomp_studio *studio, int x, int y, yomp_text_size size, const char *text) {
    yomp_canvas_text(&studio->canvas, x, y, size, INK, text);
}

bool yomp_studio_write(yomp_studio *studio, const char *path, yomp_error *error) {
    yomp_target_bind(&studio->page);
    yomp_canvas_end(&studio->canvas);
    return yomp_target_write_png(&studio->page, path, error);
}
