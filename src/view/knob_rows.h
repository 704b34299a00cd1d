// The rows of the tuning panel: a widget for each kind of knob, and the file that it comes from.
#ifndef YOMP_VIEW_KNOB_ROWS_H
#define YOMP_VIEW_KNOB_ROWS_H

#include "lua/tuning.h"
#include "view/ui.h"

typedef struct yomp_knob_track {
    yomp_key key;
    double low, high;
} yomp_knob_track;

/// The ends of each slider that has been shown, so that they stay put as its value moves.
typedef YOMP_ARRAY(yomp_knob_track) yomp_knob_tracks;

enum { YOMP_LONGEST_LITERAL = 96 };

/// Draws one row within the ui's scope. If the user changes it, writes its new value as Lua.
bool yomp_draw_knob(yomp_ui *ui, const yomp_knob *knob, const char *label, yomp_knob_tracks *tracks,
                    char literal[YOMP_LONGEST_LITERAL]);

#endif
