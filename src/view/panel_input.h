// SDL's events, sorted into the panels' and the game's. The panels' wait in a queue and are given out one
// click a frame, so that none is lost or misplaced however slow the frames are.
#ifndef YOMP_VIEW_PANEL_INPUT_H
#define YOMP_VIEW_PANEL_INPUT_H

#include "view/ui.h"

enum { YOMP_NOWHERE = -100000, YOMP_MOST_STROKES = 256 };

typedef struct yomp_stroke {
    enum { YOMP_STROKE_PRESS, YOMP_STROKE_RELEASE, YOMP_STROKE_WHEEL, YOMP_STROKE_KEY } kind;
    int x, y;
    float wheel;
    char key;
} yomp_stroke;

/// Zero is a start.
typedef struct yomp_panel_input {
    int x, y; ///< Of the pointer, in pixels.
    bool pointing, down;
    int typed_key; ///< The scancode of the last key that went down for a panel.
    bool muted;    ///< The text that comes next is from a key that has been held since play.
    float density;
    yomp_stroke queue[YOMP_MOST_STROKES];
    int count;
} yomp_panel_input;

union SDL_Event;

/// Keeps `x` and `y` up with the pointer.
void yomp_panel_input_follow(yomp_panel_input *input, const union SDL_Event *event);
/// True if the event is for the panels alone. The pointer is `over` one, and a box may be `editing`.
bool yomp_panel_input_take(yomp_panel_input *input, const union SDL_Event *event, bool over, bool editing);
void yomp_panel_input_give(yomp_panel_input *input, yomp_ui_input *frame, float density);
/// Asks for text only while it may be wanted, since an input method would swallow the movement keys.
void yomp_panel_input_listen(const yomp_panel_input *input, bool editing);

#endif
