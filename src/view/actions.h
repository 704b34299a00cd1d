// Which named actions are held, as keys and buttons go down and up. It knows no SDL.
#ifndef YOMP_VIEW_ACTIONS_H
#define YOMP_VIEW_ACTIONS_H

#include "input/keymap.h"
#include "view/playground.h"

/// Start it as `{.keymap = ...}`, with nothing held.
typedef struct yomp_actions {
    const yomp_keymap *keymap;
    bool down[YOMP_SOURCE_COUNT];
    bool held[YOMP_MAX_BINDINGS];
    uint64_t owed[YOMP_GO_DOWN + 1]; ///< For each way of going, the tick that its last press must reach.
} yomp_actions;

/// Gives the hero its buttons, and runs commands.
void yomp_actions_set(yomp_actions *actions, yomp_playground *playground, int source, bool down);
/// A held key's repeat, which some commands take.
void yomp_actions_repeat(const yomp_actions *actions, yomp_playground *playground, int source);
/// Toggles too. Nothing is held until a new press.
void yomp_actions_release(yomp_actions *actions, yomp_playground *playground);
/// The keymap has taken the place of `before`. What it still binds as it was stays held.
void yomp_actions_carry_over(yomp_actions *actions, yomp_playground *playground, const yomp_keymap *before);
/// Tells the hero of every button, up or down.
void yomp_actions_restate(const yomp_actions *actions, yomp_playground *playground);

bool yomp_actions_held(const yomp_actions *actions, const char *name);
/// 1, 0 or -1.
float yomp_actions_axis(const yomp_actions *actions, yomp_heading more, yomp_heading less);
/// The same for the hero's going. With neither held, a tap that no tick has seen yet still counts.
float yomp_actions_going(const yomp_actions *actions, const yomp_playground *playground, yomp_heading more,
                         yomp_heading less);

#endif
