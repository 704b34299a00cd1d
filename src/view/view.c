#include "view/view.h"

#include "view/controls.h"
#include "view/film.h"
#include "view/panels.h"
#include "view/renderer.h"
#include "view/venue.h"

/// Where nothing waits for the display, frames would otherwise take all of a core.
static const double SHORTEST_FRAME = 0.004;

static double wall_seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

/// What the renderer keeps is of one world, so it starts afresh with the next.
static bool follow_menu(yomp_playground *playground, yomp_renderer *graphics, yomp_quality quality,
                        yomp_error *error) {
    yomp_playground old;
    if (!yomp_venue_change(playground->venue, playground, &old))
        return true;
    yomp_renderer_close(graphics);
    yomp_playground_close(&old);
    *graphics = (yomp_renderer){0};
    return yomp_renderer_open(graphics, quality, error);
}

static bool play(yomp_playground *playground, const yomp_window *window, const yomp_view_def *def,
                 yomp_error *error) {
    yomp_renderer graphics = {0};
    yomp_controls controls;
    yomp_controls_open(&controls, def->dir);
    playground->controls = &controls;
    if (playground->replay)
        yomp_panels_show(playground->panels, "timeline", true);
    if (def->ghosts)
        yomp_panels_show(playground->panels, "ghosts", true);
    bool working = yomp_renderer_open(&graphics, def->quality, error);
    for (double before = wall_seconds(); working && !controls.quit && !playground->meeting.over;) {
        double now = wall_seconds();
        yomp_controls_poll(&controls, playground, now - before);
        yomp_playground_update(playground, now - before);
        before = now;

        working = yomp_renderer_draw(&graphics, yomp_window_screen(window), playground, error);
        if (working) {
            yomp_target_copy_to_window(&graphics.target);
            SDL_GL_SwapWindow(window->handle);
        }
        working = working && follow_menu(playground, &graphics, def->quality, error);
        double spare = now + SHORTEST_FRAME - wall_seconds();
        if (spare > 0)
            SDL_Delay((Uint32)(spare * 1000));
    }
    yomp_renderer_close(&graphics);
    playground->controls = NULL;
    yomp_controls_close(&controls);
    const char *fault = playground->meeting.fault.message;
    return *fault ? yomp_fail(error, "%s", fault) : working;
}

static bool open_playground(yomp_playground *playground, const yomp_view_def *def, yomp_error *error) {
    return yomp_read_debug_layers(def->debug ? def->debug : "", &playground->debug_layers, error) &&
           yomp_playground_open(playground, def, error) && yomp_panels_open(playground, def->panels, error);
}

static void close_playground(yomp_playground *playground) {
    if (playground->panels)
        yomp_tuner_report_unsaved(playground);
    yomp_panels_close(playground);
    yomp_playground_close(playground);
}

bool yomp_view_play(const yomp_view_def *def, yomp_error *error) {
    yomp_venue venue = {.def = *def};
    yomp_playground playground = {.venue = &venue};
    yomp_window window = {0};
    bool played = open_playground(&playground, def, error) &&
                  yomp_window_open(&window, "yomp", def->width, def->height, error) &&
                  play(&playground, &window, def, error);
    yomp_window_close(&window);
    close_playground(&playground);
    yomp_venue_free(&venue);
    return played;
}

bool yomp_view_render(const yomp_view_def *def, const yomp_film_def *film, yomp_error *error) {
    yomp_venue venue = {.def = *def};
    yomp_playground playground = {.venue = &venue};
    yomp_window window = {0};
    bool written = open_playground(&playground, def, error) && yomp_window_open_unseen(&window, error) &&
                   yomp_shoot_film(&playground, def, film, error);
    yomp_window_close(&window);
    close_playground(&playground);
    yomp_venue_free(&venue);
    return written;
}
