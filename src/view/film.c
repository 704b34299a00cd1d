#include "view/film.h"

#include "base/system.h"
#include "view/gif.h"
#include "view/panels.h"
#include "view/renderer.h"

#include <stdlib.h>

/// Metres round a camera that is placed by hand in which nothing is drawn.
static const float CLEARANCE = 0.2f;
/// Of a tick. A frame is drawn between the last two, so play runs all but this much of one ahead, and the
/// picture then shows the tick that it names.
static const double SHORTFALL = 1e-4;
enum { STRIP_COLUMNS = 4, GUTTER = 4, SETTLING_FRAMES = 3 };

typedef struct crew {
    yomp_playground *playground;
    const yomp_film_def *film;
    yomp_screen screen;
    yomp_renderer renderer;
} crew;

/// A tick at a time, so that the camera and the traces come out as they would in play.
static bool let_pass(yomp_playground *playground, double seconds, yomp_error *error) {
    int steps = (int)ceil(seconds / playground->tick_seconds - SHORTFALL);
    for (int i = 0; i < steps; i++)
        yomp_playground_update(playground, seconds / steps);
    return !playground->notice_is_fault || yomp_fail(error, "%s", playground->notice.message);
}

static bool expose(crew *at, yomp_error *error) {
    const yomp_film_def *film = at->film;
    yomp_camera own = at->playground->camera;
    if (film->field_of_view > 0)
        at->playground->camera = (yomp_camera){.position = film->eye,
                                               .axes = axes_of_world(),
                                               .yaw = film->yaw,
                                               .pitch = film->pitch,
                                               .field_of_view = film->field_of_view,
                                               .clearance = CLEARANCE};
    if (film->field_of_view > 0)
        at->playground->apparition.vantage.camera = at->playground->camera;
    bool drawn = yomp_renderer_draw(&at->renderer, at->screen, at->playground, error);
    at->playground->camera = own;
    return drawn;
}

static bool shoot_strip(crew *at, yomp_error *error) {
    const yomp_film_def *film = at->film;
    int rows = (film->frames + STRIP_COLUMNS - 1) / STRIP_COLUMNS, columns = (film->frames + rows - 1) / rows;
    int across = at->screen.width + GUTTER, down = at->screen.height + GUTTER;
    yomp_target page = {0};
    bool working = yomp_target_resize(&page, columns * across - GUTTER, rows * down - GUTTER, error);
    if (working) {
        yomp_target_bind(&page);
        glClearColor(1, 1, 1, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    for (int frame = 0; working && frame < film->frames; frame++) {
        working = let_pass(at->playground, frame ? film->interval : 0, error) && expose(at, error);
        if (working)
            yomp_target_paste(&at->renderer.target, &page, frame % columns * across, frame / columns * down);
    }
    working = working && yomp_target_write_png(&page, film->path, error);
    yomp_target_free(&page);
    return working;
}

static bool shoot_animation(crew *at, yomp_error *error) {
    const yomp_film_def *film = at->film;
    yomp_gif gif = {.width = at->screen.width, .height = at->screen.height};
    bool working = true;
    for (int frame = 0; working && frame < film->frames; frame++) {
        working = let_pass(at->playground, frame ? film->interval : 0, error) && expose(at, error);
        uint8_t *pixels = working ? yomp_target_read(&at->renderer.target) : NULL;
        // A GIF counts in hundredths of a second, so the frames share out what is left over.
        long hundredths = lround(100 * film->interval * (frame + 1)) - lround(100 * film->interval * frame);
        if (pixels)
            yomp_gif_add_frame(&gif, pixels, (int)hundredths);
        working = working && ((pixels && !gif.bytes.failed) || yomp_out_of_memory(error));
        free(pixels);
    }
    yomp_gif_finish(&gif);
    working = working &&
              (gif.bytes.failed ? yomp_out_of_memory(error)
                                : yomp_write_file(film->path, gif.bytes.bytes, gif.bytes.size, true, error));
    yomp_gif_free(&gif);
    return working;
}

bool yomp_shoot_film(yomp_playground *playground, const yomp_view_def *view, const yomp_film_def *film,
                     yomp_error *error) {
    crew at = {playground, film, {view->width, view->height, 1}, {.bare = film->bare}};
    playground->paused = false;
    if (view->ghosts && !film->bare)
        yomp_panels_show(playground->panels, "ghosts", true);
    bool shot = yomp_renderer_open(&at.renderer, view->quality ? view->quality : YOMP_HIGH_QUALITY, error) &&
                yomp_canvas_begin(&at.renderer.canvas, at.screen, error);
    shot = shot && let_pass(playground, (1 - SHORTFALL) * playground->tick_seconds, error) &&
           let_pass(playground, film->run_up, error);
    if (shot) {
        // Panels learn their sizes from a first frame, their places from a second, and the room that is left
        // from a third. They may switch drawing on.
        for (int i = 0; i < SETTLING_FRAMES; i++)
            yomp_panels_draw(playground->panels, playground, &at.renderer.canvas, at.screen);
        yomp_playground_observe(playground, 0);
        shot = (film->animated ? shoot_animation : shoot_strip)(&at, error);
    }
    yomp_renderer_close(&at.renderer);
    return shot;
}
