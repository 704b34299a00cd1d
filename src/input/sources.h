// Everything that can be pressed, by number and by name. It knows no window system.
#ifndef YOMP_INPUT_SOURCES_H
#define YOMP_INPUT_SOURCES_H

#include "base/error.h"

/// A key is its USB usage, which says where it is and not what is printed on it. 0 is no source.
enum {
    YOMP_FIRST_MOUSE_BUTTON = 256, ///< Left, middle, right, back, forward.
    YOMP_MOUSE_BUTTONS = 5,
    YOMP_WHEEL_UP = YOMP_FIRST_MOUSE_BUTTON + YOMP_MOUSE_BUTTONS,
    YOMP_WHEEL_DOWN,
    YOMP_FIRST_PAD_BUTTON, ///< In the order of SDL's game controller, and then the two triggers.
    YOMP_PAD_BUTTONS = 21,
    YOMP_LEFT_TRIGGER = YOMP_FIRST_PAD_BUTTON + YOMP_PAD_BUTTONS,
    YOMP_RIGHT_TRIGGER,
    YOMP_SOURCE_COUNT
};

/// Ignores case. Returns 0 after offering every name to `guess`.
int yomp_find_source(const char *name, yomp_guess *guess);
/// As a key cap shows it.
const char *yomp_source_label(int source);

#endif
