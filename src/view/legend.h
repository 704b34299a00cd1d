// The lines of help that a keymap comes to.
#ifndef YOMP_VIEW_LEGEND_H
#define YOMP_VIEW_LEGEND_H

#include "input/keymap.h"

typedef struct yomp_help {
    char keys[32], effect[48];
    bool basic; ///< Shown even when the full list is not.
} yomp_help;

typedef struct yomp_legend {
    yomp_help lines[YOMP_MAX_BINDINGS];
    int count;
} yomp_legend;

/// With `for_pad`, an action shows its gamepad's button if it has one.
void yomp_write_legend(yomp_legend *legend, const yomp_keymap *keymap, bool for_pad);
/// The label of the one source that stands for an action or a command; empty if it has none.
const char *yomp_key_label(const yomp_keymap *keymap, const char *name, bool for_pad);

#endif
