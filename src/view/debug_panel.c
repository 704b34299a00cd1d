// The switches of the debug drawing, and what its colours mean.
#include "view/panels.h"

enum { NAME_COLUMNS = 14, COLUMNS = 42 };

typedef struct switches {
    unsigned hidden; ///< Of the layers, while the panel is open.
    bool was_open;
} switches;

static yomp_colour colour_of(yomp_vec3 colour) {
    return (yomp_colour)(0xff * colour.x) << 24 | (yomp_colour)(0xff * colour.y) << 16 |
           (yomp_colour)(0xff * colour.z) << 8 | 0xff;
}

static void draw_legend(yomp_ui *ui, yomp_box box, const yomp_legend_entry *entry) {
    for (int size = ui->line / 2, x = box.x; entry->meaning; entry++) {
        yomp_canvas_box(ui->canvas, (yomp_box){x, box.y + (box.height - size) / 2, size, size}, size / 2,
                        colour_of(entry->colour));
        x = ui->column + yomp_canvas_text(ui->canvas, x + size + ui->column / 2,
                                          box.y + (box.height - ui->line) / 2, YOMP_TEXT_BODY, YOMP_UI_DIM,
                                          entry->meaning);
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
static void update(void *state, yomp_playground *playground, bool open) {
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
