// Keyboard and mouse, turned into the hero's intent and the playground's commands.
#ifndef YOMP_VIEW_CONTROLS_H
#define YOMP_VIEW_CONTROLS_H

#include "view/playground.h"

#include <SDL.h>

/// A source is a key's scancode, or a mouse button counted on from the last scancode.
#define YOMP_MOUSE_SOURCE(button) (SDL_NUM_SCANCODES + (button))
#define YOMP_SOURCE_COUNT YOMP_MOUSE_SOURCE(SDL_BUTTON_X2 + 1)

/// Zero is nothing held and the mouse free.
typedef struct yomp_controls {
    bool down[YOMP_SOURCE_COUNT];
    bool mouse_taken;
    int settling; ///< Frames for which mouse motion is still ignored.
    bool all_help, quit;
} yomp_controls;

/// Acts on every event since the last frame.
void yomp_controls_poll(yomp_controls *controls, yomp_playground *playground);

typedef struct yomp_help {
    const char *keys, *effect;
    bool basic; ///< Shown even when the full list is not.
} yomp_help;

/// One line of help for each binding; NULL after the last.
const yomp_help *yomp_controls_help(int index);

#endif
