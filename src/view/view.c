#include "view/view.h"

#include "view/hud.h"
#include "view/panels.h"
#include "view/scene.h"
#include "view/screening.h"

#include <stdio.h>
#include <string.h>

typedef struct quality {
    int samples;
    int shadow_size, shadow_blur;
} quality;

static const quality FINE = {.samples = 4, .shadow_size = 2048, .shadow_blur = 1};
static const quality FAST = {.samples = 0, .shadow_size = 1024, .shadow_blur = 0};
static const float SHADOW_REACH = 8, SUN_YAW = 118, SUN_PITCH = 40;

/// Where nothing waits for the display, frames would otherwise take all of a core.
static const double SHORTEST_FRAME = 0.004;
/// A picture is taken after this many seconds of play, once the character has landed.
static const double SETTLING_SECONDS = 0.5, SETTLING_FRAME = 0.05;

typedef struct renderer {
    yomp_target target;
    yomp_scene_view scene;
    yomp_canvas canvas;
} renderer;

static bool open_renderer(renderer *graphics, quality level, yomp_error *error) {
    graphics->target.samples = level.samples;
    yomp_scene_def lighting = {level.shadow_size, level.shadow_blur, SHADOW_REACH, SUN_YAW, SUN_PITCH};
    yomp_scene_view_open(&graphics->scene, lighting);
    return yomp_canvas_open(&graphics->canvas, error);
}

static void close_renderer(renderer *graphics) {
    yomp_canvas_close(&graphics->canvas);
    yomp_scene_view_close(&graphics->scene);
    yomp_target_free(&graphics->target);
}

static bool draw(renderer *graphics, yomp_screen screen, yomp_playground *playground,
                 const yomp_controls *controls, yomp_error *error) {
    yomp_sight sight = {playground->world,
                        &playground->camera,
                        &playground->likeness,
                        &playground->dummies,
                        &playground->traces,
                        &playground->wake,
                        yomp_playground_time(playground),
                        playground->guides};
    if (!yomp_target_resize(&graphics->target, screen.width, screen.height, error) ||
        !yomp_scene_view_draw(&graphics->scene, &sight, &graphics->target, error) ||
        !yomp_canvas_begin(&graphics->canvas, screen, error))
        return false;
    yomp_hud_draw(&graphics->canvas, playground, controls);
    yomp_panels_draw(playground->panels, playground, &graphics->canvas, screen);
    yomp_canvas_end(&graphics->canvas);
    return true;
}

static bool opengl_is_software(void) {
    const char *name = (const char *)glGetString(GL_RENDERER);
    return name && (strstr(name, "llvmpipe") || strstr(name, "softpipe") || strstr(name, "Software"));
}

static double wall_seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static bool play(yomp_playground *playground, const yomp_window *window, yomp_error *error) {
    renderer graphics = {0};
    yomp_controls controls = {0};
    playground->controls = &controls;
    bool working = open_renderer(&graphics, opengl_is_software() ? FAST : FINE, error);
    for (double before = wall_seconds(); working && !controls.quit;) {
        double now = wall_seconds();
        if (playground->replay) {
            working = yomp_screening_update(playground, now - before, &controls.quit, error);
        } else {
            yomp_controls_poll(&controls, playground);
            yomp_playground_update(playground, now - before);
        }
        before = now;

        working = working && draw(&graphics, yomp_window_screen(window), playground,
                                  playground->replay ? NULL : &controls, error);
        if (working) {
            yomp_target_copy_to_window(&graphics.target);
            SDL_GL_SwapWindow(window->handle);
        }
        double spare = now + SHORTEST_FRAME - wall_seconds();
        if (spare > 0)
            SDL_Delay((Uint32)(spare * 1000));
    }
    close_renderer(&graphics);
    playground->controls = NULL;
    return working;
}

static bool take_picture(yomp_playground *playground, yomp_screen screen, const char *path,
                         yomp_error *error) {
    while (!playground->replay && playground->clock < SETTLING_SECONDS)
        yomp_playground_update(playground, SETTLING_FRAME);
    renderer graphics = {0};
    bool taken = open_renderer(&graphics, FINE, error) && yomp_canvas_begin(&graphics.canvas, screen, error);
    if (taken) // Panels learn their sizes from a first frame.
        yomp_panels_draw(playground->panels, playground, &graphics.canvas, screen);
    taken = taken && draw(&graphics, screen, playground, NULL, error) &&
            yomp_target_write_png(&graphics.target, path, error);
    close_renderer(&graphics);
    return taken;
}

static bool open_playground(yomp_playground *playground, const yomp_view_def *def, yomp_error *error) {
    playground->guides = def->guides;
    return (def->recording ? yomp_screening_open : yomp_playground_open)(playground, def, error) &&
           yomp_panels_open(playground, def->panels, error);
}

static void close_playground(yomp_playground *playground) {
    yomp_panels_close(playground);
    yomp_playground_close(playground);
}

bool yomp_view_play(const yomp_view_def *def, yomp_error *error) {
    yomp_playground playground = {0};
    yomp_window window = {0};
    bool played = open_playground(&playground, def, error) &&
                  yomp_window_open(&window, "yomp", def->width, def->height, error) &&
                  play(&playground, &window, error);
    yomp_window_close(&window);
    close_playground(&playground);
    return played;
}

bool yomp_view_render(const yomp_view_def *def, const char *path, yomp_error *error) {
    yomp_playground playground = {0};
    yomp_window window = {0};
    bool written = open_playground(&playground, def, error) && yomp_window_open_unseen(&window, error) &&
                   take_picture(&playground, (yomp_screen){def->width, def->height, 1}, path, error);
    yomp_window_close(&window);
    close_playground(&playground);
    return written;
}
