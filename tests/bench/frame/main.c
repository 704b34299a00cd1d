// Times the playground's frame on the gym with a crowd of bots: first all of its work but OpenGL's, and then
// whole frames at each quality on whatever OpenGL there is.
#include "base/system.h"
#include "view/hud.h"
#include "view/marks.h"
#include "view/panels.h"
#include "view/renderer.h"

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { CROWD = 100, RUNS = 5, SETTLING_FRAMES = 120, FRAMES = 600, DRAWN_FRAMES = 20 };
enum { UPDATING, COMPOSING, WRITING, STAGES };
static const yomp_screen SCREEN = {1280, 720, 1};

typedef struct stage {
    yomp_playground playground;
    yomp_renderer renderer;
} stage;

static void require(bool succeeded, const yomp_error *error) {
    if (succeeded)
        return;
    fprintf(stderr, "frame_bench: %s\n", error->message);
    exit(EXIT_FAILURE);
}

static stage *open_stage(int bots, const char *panels, yomp_quality quality) {
    yomp_error error = {"out of memory"};
    stage *scene = calloc(1, sizeof *scene);
    yomp_view_def def = {.map = "gym", .character = "soldier", .weapon = "rifle", .bots = bots};
    require(scene && yomp_playground_open(&scene->playground, &def, &error) &&
                yomp_panels_open(&scene->playground, panels, &error) &&
                yomp_renderer_open(&scene->renderer, quality, &error),
            &error);
    for (int i = 0; i < SETTLING_FRAMES; i++)
        yomp_playground_update(&scene->playground, scene->playground.tick_seconds);
    return scene;
}

static void close_stage(stage *scene) {
    yomp_renderer_close(&scene->renderer);
    yomp_panels_close(&scene->playground);
    yomp_playground_close(&scene->playground);
    free(scene);
}

static void time_frame(stage *scene, double seconds, double spent[STAGES]) {
    yomp_playground *playground = &scene->playground;
    yomp_canvas *canvas = &scene->renderer.canvas;
    yomp_error error = {"out of memory"};
    double start = yomp_thread_seconds();
    yomp_playground_update(playground, seconds);
    double updated = yomp_thread_seconds();
    yomp_sight sight = yomp_sight_of(playground);
    require(
        yomp_scene_view_compose(&scene->renderer.scene, &sight, (float)SCREEN.width / (float)SCREEN.height),
        &error);
    double composed = yomp_thread_seconds();
    require(yomp_canvas_begin(canvas, SCREEN, &error), &error);
    yomp_marks_draw(canvas, playground, &sight);
    yomp_hud_draw(canvas, playground, NULL);
    yomp_panels_draw(playground->panels, playground, canvas, SCREEN);
    spent[UPDATING] = updated - start;
    spent[COMPOSING] = composed - updated;
    spent[WRITING] = yomp_thread_seconds() - composed;
}

static int ascending(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

/// Every run has the same frames, so each frame's least time is free of what else the machine was doing.
static void time_outside_opengl(const char *name, int bots, double hz, const char *panels) {
    double least[FRAMES][STAGES], totals[FRAMES] = {0}, means[STAGES] = {0};
    for (int run = 0; run < RUNS; run++) {
        stage *scene = open_stage(bots, panels, YOMP_HIGH_QUALITY);
        double spent[STAGES];
        time_frame(scene, 0, spent);
        for (int frame = 0; frame < FRAMES; frame++) {
            time_frame(scene, 1 / hz, spent);
            for (int i = 0; i < STAGES; i++)
                least[frame][i] = run ? min_double(least[frame][i], spent[i]) : spent[i];
        }
        close_stage(scene);
    }
    for (int frame = 0; frame < FRAMES; frame++)
        for (int i = 0; i < STAGES; i++) {
            totals[frame] += 1000 * least[frame][i];
            means[i] += 1000 * least[frame][i] / FRAMES;
        }
    qsort(totals, FRAMES, sizeof *totals, ascending);
    printf("%5d %4.0f %-11s | %6.3f %7.3f %6.3f | %6.3f %6.3f %6.3f\n", bots, hz, name, means[UPDATING],
           means[COMPOSING], means[WRITING], means[UPDATING] + means[COMPOSING] + means[WRITING],
           totals[FRAMES * 99 / 100], totals[FRAMES - 1]);
}

static void time_drawing(const char *name, yomp_quality quality) {
    stage *scene = open_stage(-1, NULL, quality);
    double least = INFINITY, least_work = INFINITY;
    for (int frame = 0; frame < DRAWN_FRAMES; frame++) {
        yomp_error error;
        clock_t worked = clock();
        Uint64 start = SDL_GetPerformanceCounter();
        yomp_playground_update(&scene->playground, scene->playground.tick_seconds);
        require(yomp_renderer_draw(&scene->renderer, SCREEN, &scene->playground, &error), &error);
        glFinish();
        least = min_double(least, (double)(SDL_GetPerformanceCounter() - start) /
                                      (double)SDL_GetPerformanceFrequency());
        least_work = min_double(least_work, (double)(clock() - worked) / CLOCKS_PER_SEC);
    }
    printf("%-7s %6.1f %12.1f\n", name, 1000 * least, 1000 * least_work);
    close_stage(scene);
}

int main(void) {
    yomp_window window = {0};
    yomp_error error;
    require(yomp_window_open_unseen(&window, &error), &error);
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("\nThe playground's frame outside OpenGL, in milliseconds of thread CPU time: %d frames, the "
           "least of %d runs\n",
           FRAMES, RUNS);
    printf(" bots   Hz panels      | update compose   text |   mean    99%%  worst\n");
    time_outside_opengl("none", CROWD, 60, NULL);
    time_outside_opengl("none", CROWD, 144, NULL);
    time_outside_opengl("F3 and F4", CROWD, 60, "debug_drawing,graphs");
    printf("\nA whole frame of the gym at %dx%d, in milliseconds: the least of %d, on %s\n", SCREEN.width,
           SCREEN.height, DRAWN_FRAMES, (const char *)glGetString(GL_RENDERER));
    printf("quality   wall  CPU, all threads\n");
    time_drawing("low", YOMP_LOW_QUALITY);
    time_drawing("medium", YOMP_MEDIUM_QUALITY);
    time_drawing("high", YOMP_HIGH_QUALITY);
    yomp_window_close(&window);
    return EXIT_SUCCESS;
}
