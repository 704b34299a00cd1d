// Keyboard, mouse and gamepads, turned into named actions as profiles/input.lua says.
#ifndef YOMP_VIEW_CONTROLS_H
#define YOMP_VIEW_CONTROLS_H

#include "lua/keymap_file.h"
#include "view/actions.h"
#include "view/legend.h"
#include "view/pads.h"

enum { YOMP_MOST_LISTENERS = 8 };

/// Sees an event before the game does, and returns true to keep it. The game gets every release regardless.
typedef struct yomp_listener {
    bool (*take)(void *user, const SDL_Event *event);
    void *user;
} yomp_listener;

typedef struct yomp_controls {
    yomp_keymap_file file;
    yomp_actions actions;
    yomp_pads pads;
    yomp_legend legend;
    yomp_listener listeners[YOMP_MOST_LISTENERS];
    int listener_count;

    bool mouse_taken, typing, quit;
    bool away;          ///< Another window has the focus.
    bool retakes_mouse; ///< It had the mouse when it lost the focus.
    bool pad_in_use;    ///< A pad was pressed more lately than any key.
    int settling;       ///< Frames for which mouse motion is still ignored.
    int returning;      ///< The same for clicks, one of which may have brought the focus back.
    double since_reload;
} yomp_controls;

/// Reads the input file of the folder `dir`. A fault in it leaves the stock keys. It must stay where it is.
void yomp_controls_open(yomp_controls *controls, const char *dir);
void yomp_controls_close(yomp_controls *controls);

/// Takes in a saved input file, and acts on every event since the last frame, which was `seconds` ago.
void yomp_controls_poll(yomp_controls *controls, yomp_playground *playground, double seconds);

/// The last to be added hears first.
void yomp_controls_listen(yomp_controls *controls, yomp_listener listener);
/// A taken mouse is hidden and turns the view. A click that no listener keeps takes it.
void yomp_controls_take_mouse(yomp_controls *controls, bool taken);
/// While a panel is typed in, SDL sends text, nothing is held, and no key reaches the game.
void yomp_controls_type(yomp_controls *controls, bool typing);

/// One line of help for each binding; NULL after the last.
const yomp_help *yomp_controls_help(const yomp_controls *controls, int index);
/// The key of an action or a command, as a key cap shows it; empty if it has none.
const char *yomp_controls_key(const yomp_controls *controls, const char *name);

#endif
