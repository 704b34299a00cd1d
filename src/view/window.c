#include "view/window.h"

#include "base/error.h"

#include <SDL.h>

enum { SMALLEST_WIDTH = 320, SMALLEST_HEIGHT = 200, UNSEEN_SIZE = 16 };

static bool create(yomp_window *window, const char *title, int width, int height, Uint32 flags) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    // The window only receives finished frames, so it needs full colour and no depth.
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    window->handle = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                      flags | SDL_WINDOW_OPENGL);
    window->context = window->handle ? SDL_GL_CreateContext(window->handle) : NULL;
    return window->context != NULL;
}

/// With no display, SDL falls back without a word on a driver that shows nothing.
static bool fell_back_on_no_display(void) {
    const char *driver = SDL_GetCurrentVideoDriver(), *asked = SDL_getenv("SDL_VIDEODRIVER");
    bool unseen = SDL_strcmp(driver, "offscreen") == 0 || SDL_strcmp(driver, "dummy") == 0;
    return unseen && !(asked && *asked);
}

static bool fail_for_no_display(const char *cause, yomp_error *error) {
    return yomp_fail(error, "there is no display to play on (%s); `yomp render` draws a picture without one",
                     cause);
}

bool yomp_window_open(yomp_window *window, const char *title, int width, int height, yomp_error *error) {
    // The click that brings the window forward should take the mouse as well.
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    // This window sits beside an editor: it must not switch off the desktop's compositor.
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SDL_VideoInit(NULL) != 0)
        return fail_for_no_display(SDL_GetError(), error);
    if (fell_back_on_no_display())
        return fail_for_no_display("check DISPLAY or WAYLAND_DISPLAY", error);
    if (!create(window, title, width, height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI))
        return yomp_fail(error, "cannot open a window with OpenGL 3.3: %s", SDL_GetError());
    SDL_SetWindowMinimumSize(window->handle, SMALLEST_WIDTH, SMALLEST_HEIGHT);
    SDL_GL_SetSwapInterval(1);
    SDL_StopTextInput(); // An input method would swallow the movement keys.
    return true;
}

bool yomp_window_open_unseen(yomp_window *window, yomp_error *error) {
    if (SDL_VideoInit("offscreen") != 0 || !create(window, "", UNSEEN_SIZE, UNSEEN_SIZE, SDL_WINDOW_HIDDEN))
        return yomp_fail(error, "cannot start OpenGL 3.3 without a display, which needs EGL: %s",
                         SDL_GetError());
    return true;
}

void yomp_window_close(yomp_window *window) {
    if (window->context)
        SDL_GL_DeleteContext(window->context);
    if (window->handle)
        SDL_DestroyWindow(window->handle);
    SDL_VideoQuit();
    SDL_Quit();
    *window = (yomp_window){0};
}

yomp_screen yomp_window_screen(const yomp_window *window) {
    int width, height, points;
    SDL_GL_GetDrawableSize(window->handle, &width, &height);
    SDL_GetWindowSize(window->handle, &points, NULL);
    return (yomp_screen){SDL_max(width, 1), SDL_max(height, 1), (float)width / (float)SDL_max(points, 1)};
}
