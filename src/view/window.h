// An SDL window with an OpenGL 3.3 context, on the display or with none.
#ifndef YOMP_VIEW_WINDOW_H
#define YOMP_VIEW_WINDOW_H

#include "yomp.h"

typedef struct yomp_window {
    struct SDL_Window *handle;
    void *context;
} yomp_window;

typedef struct yomp_screen {
    int width, height; ///< In pixels.
    float density;     ///< Pixels for each of the desktop's points: 2 on a typical high-DPI display.
} yomp_screen;

/// Opens a window on the display. Close it whether or not this succeeds.
bool yomp_window_open(yomp_window *window, const char *title, int width, int height, yomp_error *error);
/// Makes a context that needs no display. Close it whether or not this succeeds.
bool yomp_window_open_unseen(yomp_window *window, yomp_error *error);
void yomp_window_close(yomp_window *window);

yomp_screen yomp_window_screen(const yomp_window *window);

#endif
