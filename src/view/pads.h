// Gamepads, as they come and go. All of them work the same character.
#ifndef YOMP_VIEW_PADS_H
#define YOMP_VIEW_PADS_H

#include "input/keymap.h"

#include <SDL.h>

enum { YOMP_MOST_PADS = 8 };

typedef struct yomp_pad {
    SDL_GameController *handle;
    SDL_JoystickID instance;
    float axes[SDL_CONTROLLER_AXIS_MAX];
    uint32_t down; ///< A bit for each source, from YOMP_FIRST_PAD_BUTTON.
} yomp_pad;

/// Zero is none.
typedef struct yomp_pads {
    yomp_pad items[YOMP_MOST_PADS];
    int count;
} yomp_pads;

typedef struct yomp_stick {
    float right, up;
} yomp_stick;

/// Opens and closes pads. Unless `listening` is false, it takes their buttons and axes too.
void yomp_pads_take_event(yomp_pads *pads, const yomp_pad_settings *settings, const SDL_Event *event,
                          bool listening);
/// Each control counts as at rest until it next moves.
void yomp_pads_release(yomp_pads *pads);
void yomp_pads_close(yomp_pads *pads);

/// On any of them.
bool yomp_pads_down(const yomp_pads *pads, int source);
/// From nothing at the edge of the dead zone to a length of 1 at the rim, with that length raised to `curve`.
yomp_stick yomp_pads_stick(const yomp_pads *pads, int stick, float dead_zone, float curve);

#endif
