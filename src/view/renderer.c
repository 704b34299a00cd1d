#include "view/renderer.h"

#include "view/ghost_labels.h"
#include "view/hud.h"
#include "view/marks.h"
#include "view/panels.h"
#include "view/turntable.h"

#include <limits.h>
#include <string.h>

static const struct quality {
    int samples, most_pixels;
    yomp_scene_def scene;
} QUALITIES[] = {
    [YOMP_LOW_QUALITY] = {0, 800 * 450, {.shadow_size = 768, .shadow_reach = 7}},
    [YOMP_MEDIUM_QUALITY] = {0, 1920 * 1080, {.shadow_size = 1024, .shadow_reach = 8, .cloudy = true}},
    [YOMP_HIGH_QUALITY] =
        {4,
         INT_MAX,
         {.shadow_size = 2048, .shadow_blur = 1, .shadow_reach = 10, .far_bodies = true, .cloudy = true}},
};
static const float SUN_YAW = 118, SUN_PITCH = 40;
/// Halves of the screen's height that are kept between the line of sight and a panel.
static const float HERO_MARGIN = 0.35f;
/// For each second, as a panel opens or closes.
static const float SHIFT_RATE = 14;

static bool opengl_is_software(void) {
    const char *name = (const char *)glGetString(GL_RENDERER);
    return name && (strstr(name, "llvmpipe") || strstr(name, "softpipe") || strstr(name, "Software"));
}

bool yomp_renderer_open(yomp_renderer *renderer, yomp_quality quality, yomp_error *error) {
    if (quality == YOMP_SUITED_QUALITY)
        quality = opengl_is_software() ? YOMP_LOW_QUALITY : YOMP_HIGH_QUALITY;
    struct quality chosen = QUALITIES[quality];
    chosen.scene.sun_yaw = SUN_YAW;
    chosen.scene.sun_pitch = SUN_PITCH;
    renderer->target.samples = chosen.samples;
    renderer->most_pixels = chosen.most_pixels;
    yomp_scene_view_open(&renderer->scene, chosen.scene);
    return yomp_canvas_open(&renderer->canvas, error);
}

void yomp_renderer_close(yomp_renderer *renderer) {
    yomp_canvas_close(&renderer->canvas);
    yomp_scene_view_close(&renderer->scene);
    yomp_target_free(&renderer->reduced);
    yomp_target_free(&renderer->target);
}

/// At the playhead's tick the hero would hide a ghost. At any other, the bots are not those that it met.
yomp_sight yomp_sight_of(const yomp_playground *playground) {
    const yomp_apparition *apparition = &playground->apparition;
    return (yomp_sight){.world = playground->world,
                        .camera = yomp_drawn_camera(playground),
                        .hero_hidden = apparition->watching && apparition->with_playhead,
                        .bots_hidden = apparition->watching && !apparition->with_playhead,
                        .hero = &playground->likeness,
                        .troupe = &playground->troupe,
                        .traces = &playground->traces,
                        .wake = &playground->wake,
                        .sketch = &playground->sketch,
                        .time = yomp_playground_time(playground),
                        .guides = playground->debug_layers & YOMP_DEBUG_GUIDES};
}

/// Keeps the hero out from under the panels.
static yomp_shift shift_for(yomp_room room, const yomp_canvas *canvas, bool alone) {
    float half_width = (float)canvas->width / 2, half_height = (float)canvas->height / 2;
    float centred = (float)room.midway / 2, clear = (float)room.midway - HERO_MARGIN * half_height;
    float middle = alone || room.midway == canvas->width ? centred : clamp_float(clear, centred, half_width);
    return (yomp_shift){(half_width - middle) / half_height, 1 - (float)room.above / (float)canvas->height};
}

/// The ghosts' camera keeps clear of the panels by itself.
static void shift_sight(yomp_renderer *renderer, const yomp_playground *playground, yomp_sight *sight) {
    if (renderer->canvas.height == 0)
        return;
    yomp_shift *shift = &renderer->shift,
               wanted = shift_for(yomp_panels_room(playground->panels, &renderer->canvas), &renderer->canvas,
                                  sight->alone);
    float share =
        renderer->shifted_at > 0 ? closing(SHIFT_RATE, (float)(playground->clock - renderer->shifted_at)) : 1;
    renderer->shifted_at = playground->clock;
    *shift =
        (yomp_shift){lerp_float(shift->left, wanted.left, share), lerp_float(shift->up, wanted.up, share)};
    float own = sight->alone ? 1 : 1 - playground->apparition.vantage.weight;
    sight->shift = (yomp_shift){shift->left * own, shift->up * own};
}

/// Text stays sharp even where the scene is stretched. A figure alone is cheap enough not to be.
static bool draw_scene(yomp_renderer *renderer, yomp_screen screen, const yomp_sight *sight,
                       yomp_error *error) {
    if (renderer->world != sight->world)
        yomp_scene_view_forget_level(&renderer->scene);
    renderer->world = sight->world;
    double share = sqrt(renderer->most_pixels / ((double)screen.width * screen.height));
    if (share >= 1 || sight->alone)
        return yomp_scene_view_draw(&renderer->scene, sight, &renderer->target, error);
    if (!yomp_target_resize(&renderer->reduced, (int)ceil(screen.width * share),
                            (int)ceil(screen.height * share), error) ||
        !yomp_scene_view_draw(&renderer->scene, sight, &renderer->reduced, error))
        return false;
    yomp_target_stretch(&renderer->reduced, &renderer->target);
    yomp_target_bind(&renderer->target);
    return true;
}

/// With nobody to look at, there is only the news of why.
static bool draw_lobby(yomp_renderer *renderer, yomp_screen screen, const yomp_playground *playground,
                       yomp_error *error) {
    const yomp_vec3 backdrop = {0.16f, 0.2f, 0.28f};
    if (!yomp_target_resize(&renderer->target, screen.width, screen.height, error))
        return false;
    yomp_target_bind(&renderer->target);
    glClearColor(backdrop.x, backdrop.y, backdrop.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    if (!yomp_canvas_begin(&renderer->canvas, screen, error))
        return false;
    yomp_hud_draw_faults(&renderer->canvas, playground, screen.height / 2);
    yomp_canvas_end(&renderer->canvas);
    return true;
}

bool yomp_renderer_draw(yomp_renderer *renderer, yomp_screen screen, yomp_playground *playground,
                        yomp_error *error) {
    if (yomp_is_meeting(&playground->meeting) && !playground->hero)
        return draw_lobby(renderer, screen, playground, error);
    yomp_sight sight = yomp_sight_of(playground);
    if (yomp_panels_is_open(playground->panels, "turntable"))
        yomp_turntable_show(yomp_panels_state(playground->panels, "turntable"), playground->live,
                            playground->hero, playground->clock, &sight);
    shift_sight(renderer, playground, &sight);
    if (!yomp_target_resize(&renderer->target, screen.width, screen.height, error) ||
        !draw_scene(renderer, screen, &sight, error) || !yomp_canvas_begin(&renderer->canvas, screen, error))
        return false;
    if (!sight.alone)
        yomp_ghost_labels_draw(&renderer->canvas, playground, &sight);
    int free_bottom = screen.height - renderer->canvas.line_height;
    if (!renderer->bare && !sight.alone) {
        if (sight.camera == &playground->camera)
            yomp_marks_draw(&renderer->canvas, playground, &sight);
        free_bottom = yomp_hud_draw(&renderer->canvas, playground, playground->controls);
    }
    yomp_panels_draw(playground->panels, playground, &renderer->canvas, screen);
    if (!renderer->bare)
        yomp_hud_draw_faults(&renderer->canvas, playground, free_bottom);
    yomp_canvas_end(&renderer->canvas);
    return true;
}
