// The switches of the debug drawing, and what its colours mean.
#include "view/panels.h"

enum { NAME_COLUMNS = 14, COLUMNS = 20 };

typedef struct switches {
    unsigned hidden; ///< Of the layers, while the panel is open.
    bool was_open;
} switches;

/// A dot for each colour, and what they mean under the mouse. It is narrow, to leave the hero in view.
static void draw_legend(yomp_ui *ui, yomp_box box, const yomp_legend_entry *entry) {
    for (int size = ui->line / 2; entry->meaning; entry++) {
        yomp_ui_place(ui, yomp_ui_cut(ui, &box, size));
        yomp_box cell = yomp_ui_take(ui, ui->row);
        yomp_canvas_box(ui->canvas, (yomp_box){cell.x, cell.y + (cell.height - size) / 2, size, size},
                        size / 2, yomp_colour_of(entry->colour));
        yomp_ui_hint(ui, "%s", entry->meaning);
    }
}

static void draw(void *state, yomp_ui *ui, yomp_playground *playground) {
    (void)state;
    for (int bit = 0; yomp_debug_legends[bit].name; bit++) {
        yomp_box row = yomp_ui_take(ui, ui->row);
        bool on = playground->debug_layers >> bit & 1;
        yomp_ui_place(ui, yomp_ui_cut(ui, &row, NAME_COLUMNS * ui->column));
        if (yomp_ui_toggle(ui, yomp_debug_legends[bit].name, &on))
            playground->debug_layers ^= 1u << bit;
        if (on)
            draw_legend(ui, row, yomp_debug_legends[bit].entries);
    }
}

/// Closing it puts the drawing away, and opening it brings back what was chosen.
static void update(void *state, yomp_playground *playground, const yomp_canvas *canvas, bool open) {
    (void)canvas;
    switches *kept = state;
    if (open && !kept->was_open && !playground->debug_layers)
        playground->debug_layers = YOMP_DEBUG_ALL & ~kept->hidden;
    if (!open && kept->was_open) {
        kept->hidden = ~playground->debug_layers;
        playground->debug_layers = 0;
    }
    kept->was_open = open;
}

const yomp_panel yomp_debug_panel = {
    .name = "debug_drawing",
    .title = "Debug drawing",
    .dock = YOMP_DOCK_RIGHT,
    .columns = COLUMNS,
    .state_size = sizeof(switches),
    .draw = draw,
    .update = update,
};
