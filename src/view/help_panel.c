// The overlay that lists every key.
#include "view/controls.h"
#include "view/panels.h"

enum { COLUMNS = 3, KEY_COLUMNS = 13, EFFECT_COLUMNS = 19, NARROWEST_COLUMNS = 28 };

static void draw_binding(yomp_ui *ui, yomp_box box, const yomp_help *help) {
    yomp_box keys = yomp_ui_cut(ui, &box, box.width * KEY_COLUMNS / (KEY_COLUMNS + EFFECT_COLUMNS));
    yomp_box cap = yomp_ui_cut(ui, &keys, -(yomp_count_columns(help->keys) + 1) * ui->column);
    yomp_ui_fill(ui, yomp_box_inset(cap, 0, ui->gap / 2), YOMP_UI_LIT);
    yomp_ui_write(ui, cap, YOMP_ALIGN_CENTRE, YOMP_UI_BRIGHT, help->keys);
    yomp_ui_write(ui, yomp_box_inset(box, ui->gap, 0), YOMP_ALIGN_LEFT, YOMP_UI_DIM, help->effect);
}

/// A picture has no controls, so it reads the input file itself.
static const yomp_legend *legend_of(const yomp_playground *playground, yomp_legend *spare) {
    if (playground->controls)
        return &playground->controls->legend;
    yomp_keymap_file file = {.dir = playground->dir};
    yomp_keymap_refresh(&file);
    yomp_write_legend(spare, &file.keymap, false);
    yomp_keymap_close(&file);
    return spare;
}

static void draw(void *state, yomp_ui *ui, yomp_playground *playground) {
    const yomp_legend *legend = legend_of(playground, state);
    int count = legend->count, columns = COLUMNS;
    while (columns > 1 && ui->area.width < columns * NARROWEST_COLUMNS * ui->column)
        columns--;
    int rows = (count + columns - 1) / columns;
    yomp_box all = yomp_ui_take(ui, rows * ui->row);
    int width = all.width / columns;
    for (int i = 0; i < count; i++)
        draw_binding(ui, (yomp_box){all.x + i / rows * width, all.y + i % rows * ui->row, width, ui->row},
                     &legend->lines[i]);
}

const yomp_panel yomp_help_panel = {
    .name = "help",
    .title = "Keys",
    .dock = YOMP_DOCK_CENTRE,
    .columns = COLUMNS * (KEY_COLUMNS + EFFECT_COLUMNS),
    .state_size = sizeof(yomp_legend),
    .draw = draw,
};
