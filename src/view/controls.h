// Keyboard and mouse, turned into the hero's intent and the playground's commands.
#ifndef YOMP_VIEW_CONTROLS_H
#define YOMP_VIEW_CONTROLS_H

#include "view/playground.h"

#include <SDL.h>

/// A source is a key's scancode, or a mouse button counted on from the last scancode.
#define YOMP_MOUSE_SOURCE(button) (SDL_NUM_SCANCODES + (button))
#define YOMP_SOURCE_COUNT YOMP_MOUSE_SOURCE(SDL_BUTTON_X2 + 1)

enum { YOMP_MOST_LISTENERS = 8 };

/// Sees an event before the game does, and returns true to keep it. The game gets every release regardless.
typedef struct yomp_listener {
    bool (*take)(void *user, const SDL_Event *event);
    void *user;
} yomp_listener;

/// Zero is nothing held and the mouse free.
typedef struct yomp_controls {
    bool down[YOMP_SOURCE_COUNT];
    yomp_listener listeners[YOMP_MOST_LISTENERS];
    int listener_count;
    bool mouse_taken, typing;
    int settling; ///< Frames for which mouse motion is still ignored.
    bool quit;
} yomp_controls;

/// Acts on every event since the last frame.
void yomp_controls_poll(yomp_controls *controls, yomp_playground *playground);

/// The last to be added hears first.
void yomp_controls_listen(yomp_controls *controls, yomp_listener listener);
/// A taken mouse is hidden and turns the view. A click that no listener keeps takes it.
void yomp_controls_take_mouse(yomp_controls *controls, bool taken);
/// While a panel is typed in, SDL sends text, nothing is held, and no key reaches the game.
void yomp_controls_type(yomp_controls *controls, bool typing);

typedef struct yomp_help {
    const char *keys, *effect;
    bool basic; ///< Shown even when the full list is not.
} yomp_help;

/// One line of help for each binding; NULL after the last.
const yomp_help *yomp_controls_help(const yomp_controls *controls, int index);
/// The first key of an action or command, as a key cap shows it; empty if it has none.
const char *yomp_controls_key(const yomp_controls *controls, const char *name);

#endif
