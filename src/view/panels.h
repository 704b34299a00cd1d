// The playground's panels: which are open, where each goes, and their share of the mouse and the keyboard.
#ifndef YOMP_VIEW_PANELS_H
#define YOMP_VIEW_PANELS_H

#include "view/playground.h"
#include "view/ui.h"

typedef enum yomp_dock {
    YOMP_DOCK_RIGHT,  ///< Those that were opened or clicked longest ago wait unseen if there is no room.
    YOMP_DOCK_BOTTOM, ///< As wide as the screen.
    YOMP_DOCK_CENTRE, ///< One at a time, over the rest.
} yomp_dock;

/// To add a panel, define one of these and name it in panel_list.h. Its key is a row in commands.c.
typedef struct yomp_panel {
    const char *name; ///< Of the input action that opens it.
    const char *title;
    yomp_dock dock;
    int columns;
    /// It is given all the height there is. Any other is as tall as what it draws, and scrolls if it must.
    bool tall;
    bool outlives_world; ///< Its state is kept when the menu opens another map or character.
    size_t state_size;   ///< Zeroed at the start, and kept while it is closed.

    void (*draw)(void *state, yomp_ui *ui, yomp_playground *playground);
    /// These may be NULL. `update` runs on every frame before any panel is drawn, open or not.
    void (*update)(void *state, yomp_playground *playground, const yomp_canvas *canvas, bool open);
    void (*release)(void *state);
} yomp_panel;

typedef struct yomp_panels yomp_panels;

/// What the panels at the edges leave of the screen, in pixels from its top left.
typedef struct yomp_room {
    int above;     ///< Those at the bottom.
    int beside;    ///< All those at the right.
    int midway;    ///< The same, of those that reach below the middle, where they would hide the hero.
    int unclaimed; ///< The same, if all that are open stood side by side. No panel's height changes it.
} yomp_room;

/// Sets `playground->panels`. `names` are those to show at once, with commas between; or NULL.
bool yomp_panels_open(yomp_playground *playground, const char *names, yomp_error *error);
void yomp_panels_close(yomp_playground *playground);
/// Starts each panel's state afresh, unless it `outlives_world`.
void yomp_panels_leave_world(yomp_panels *panels);

/// As its key does: one that was closed, or waiting for room, comes first. True if it is now open.
bool yomp_panels_toggle(yomp_panels *panels, const char *name);
/// Opening one this way never takes the room of the panel that was last used.
void yomp_panels_show(yomp_panels *panels, const char *name, bool open);
bool yomp_panels_is_open(const yomp_panels *panels, const char *name);
/// NULL if no panel has that name.
void *yomp_panels_state(const yomp_panels *panels, const char *name);

/// Draws the open panels, which act on the events taken since the last call.
void yomp_panels_draw(yomp_panels *panels, yomp_playground *playground, yomp_canvas *canvas,
                      yomp_screen screen);
/// As of the last frame.
yomp_room yomp_panels_room(const yomp_panels *panels, const yomp_canvas *canvas);

#endif
