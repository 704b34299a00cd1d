// The widgets that show something, and those that are clicked.
#include "view/ui.h"

#include "base/vector.h"

#include <stdio.h>

static const yomp_colour ON_ACCENT = 0x1a1206ff, CHOSEN_ROW = 0x3b3432ff, RULE = 0xffffff18;
enum { LONGEST_LABEL = 256, PLOT_LINES = 4, MARK_COLUMNS = 5 };

void yomp_ui_label(yomp_ui *ui, yomp_colour colour, const char *format, ...) {
    char text[LONGEST_LABEL];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    yomp_ui_write(ui, yomp_ui_take(ui, ui->line), YOMP_ALIGN_LEFT, colour, text);
}

/// The label gives way to the note.
static void write_pair(yomp_ui *ui, yomp_box box, yomp_colour label_colour, const char *label,
                       yomp_colour note_colour, const char *note) {
    if (note && *note)
        yomp_ui_write(ui, yomp_ui_cut(ui, &box, -yomp_count_columns(note) * ui->column), YOMP_ALIGN_RIGHT,
                      note_colour, note);
    yomp_ui_write(ui, box, YOMP_ALIGN_LEFT, label_colour, label);
}

void yomp_ui_value(yomp_ui *ui, const char *name, yomp_colour colour, const char *format, ...) {
    char text[LONGEST_LABEL];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    write_pair(ui, yomp_ui_take(ui, ui->line), YOMP_UI_DIM, name, colour, text);
}

void yomp_ui_paragraph(yomp_ui *ui, yomp_colour colour, const char *text) {
    int columns = ui->area.width > ui->column ? ui->area.width / ui->column : 1;
    yomp_box box = yomp_ui_take(ui, yomp_count_lines(text, columns) * ui->line);
    yomp_canvas_paragraph(ui->canvas, box.x, box.y, columns, colour, text);
}

void yomp_ui_heading(yomp_ui *ui, const char *text) {
    yomp_box box = yomp_ui_take(ui, ui->row + ui->gap);
    box.y += ui->gap / 2;
    yomp_ui_write(ui, yomp_ui_cut(ui, &box, yomp_count_columns(text) * ui->column), YOMP_ALIGN_LEFT,
                  YOMP_UI_BLUE, text);
    yomp_ui_fill(ui, (yomp_box){box.x + ui->gap, box.y + box.height / 2, box.width - ui->gap, 1}, RULE);
}

bool yomp_ui_fold(yomp_ui *ui, const char *label, bool unfolded) {
    yomp_box box = yomp_ui_take(ui, ui->row);
    yomp_ui_contact touch = yomp_ui_touch(ui, label, box);
    if (touch.over)
        yomp_ui_fill(ui, box, YOMP_UI_FACE);
    yomp_box mark = yomp_ui_cut(ui, &box, ui->column);
    float x = (float)mark.x + (float)mark.width / 2 + 1, y = (float)mark.y + (float)mark.height / 2;
    float arm = (float)ui->line / 6, tip_x = unfolded ? 0 : arm / 2, tip_y = unfolded ? arm / 2 : 0;
    for (int side = -1; side <= 1; side += 2)
        yomp_canvas_line(ui->canvas, x + tip_x, y + tip_y, x - tip_x + 2 * (float)side * tip_y,
                         y - tip_y + 2 * (float)side * tip_x, arm / 2, YOMP_UI_BLUE);
    yomp_ui_write(ui, box, YOMP_ALIGN_LEFT, YOMP_UI_BLUE, label);
    return touch.clicked;
}

bool yomp_ui_tab(yomp_ui *ui, const char *label, bool chosen) {
    if (ui->shares == 0)
        yomp_ui_share(ui, 1);
    yomp_box box = yomp_ui_take(ui, ui->row);
    yomp_ui_contact touch = yomp_ui_touch(ui, label, box);
    yomp_ui_fill(ui, box, chosen ? YOMP_UI_ACCENT : touch.over && !touch.held ? YOMP_UI_LIT : YOMP_UI_FACE);
    yomp_ui_write(ui, box, YOMP_ALIGN_CENTRE, chosen ? ON_ACCENT : YOMP_UI_TEXT, label);
    return touch.clicked;
}

bool yomp_ui_button(yomp_ui *ui, const char *label) {
    return yomp_ui_tab(ui, label, false);
}

bool yomp_ui_toggle(yomp_ui *ui, const char *label, bool *on) {
    yomp_box box = yomp_ui_take(ui, ui->row);
    yomp_ui_contact touch = yomp_ui_touch(ui, label, box);
    *on ^= touch.clicked;

    int height = ui->line * 3 / 4, rim = (height + 4) / 8;
    yomp_box pill = yomp_box_inset(yomp_ui_cut(ui, &box, -2 * height), 0, (box.height - height) / 2);
    yomp_box knob = {*on ? pill.x + pill.width - pill.height : pill.x, pill.y, pill.height, pill.height};
    yomp_canvas_box(ui->canvas, pill, pill.height / 2, *on ? YOMP_UI_ACCENT : YOMP_UI_LIT);
    yomp_canvas_box(ui->canvas, yomp_box_inset(knob, rim, rim), pill.height / 2 - rim,
                    *on ? ON_ACCENT : YOMP_UI_DIM);
    yomp_ui_write(ui, box, YOMP_ALIGN_LEFT, touch.over ? YOMP_UI_BRIGHT : YOMP_UI_TEXT, label);
    return touch.clicked;
}

bool yomp_ui_item(yomp_ui *ui, const char *label, const char *note, bool chosen) {
    yomp_box box = yomp_ui_take(ui, ui->row);
    yomp_ui_contact touch = yomp_ui_touch(ui, label, box);
    if (chosen || touch.over)
        yomp_ui_fill(ui, box, chosen ? CHOSEN_ROW : YOMP_UI_FACE);
    write_pair(ui, yomp_box_inset(box, ui->column, 0), chosen ? YOMP_UI_ACCENT : YOMP_UI_TEXT, label,
               YOMP_UI_DIM, note);
    return touch.clicked;
}

void yomp_ui_meter(yomp_ui *ui, const char *label, const char *note, float share, yomp_colour colour) {
    yomp_box box = yomp_box_inset(yomp_ui_take(ui, ui->row), 0, 1), filled = box;
    filled.width = (int)((float)box.width * clamp_float(share, 0, 1));
    yomp_ui_fill(ui, box, YOMP_UI_WELL);
    yomp_ui_fill(ui, filled, yomp_faded(colour, 0.4f));
    write_pair(ui, yomp_box_inset(box, ui->column, 0), YOMP_UI_TEXT, label, YOMP_UI_TEXT, note);
}

static float plotted(const yomp_plot *plot, int index) {
    return plot->values[(plot->first + index) % (plot->capacity ? plot->capacity : plot->count)];
}

static void draw_curve(yomp_ui *ui, const yomp_plot *plot, yomp_box box, float low, float high) {
    int capacity = plot->capacity ? plot->capacity : plot->count;
    float spacing = (float)box.width / max_float((float)capacity - 1, 1);
    float scale = high > low ? (float)box.height / (high - low) : 0, bottom = (float)(box.y + box.height);
    float width = max_float((float)ui->line / 12, 1), last_x = 0, last_y = 0;
    for (int i = 0; i < plot->count; i++) {
        float x = (float)(box.x + box.width) - (float)(plot->count - 1 - i) * spacing;
        float y = bottom - (plotted(plot, i) - low) * scale;
        // Points that are less than a pixel from the last would add nothing to see.
        if (i > 0 && i < plot->count - 1 && x - last_x < 2 && fabsf(y - last_y) < 1)
            continue;
        if (i > 0)
            yomp_canvas_line(ui->canvas, last_x, last_y, x, y, width, plot->colour);
        last_x = x;
        last_y = y;
    }
}

/// Adding 0 turns a negative zero into a plain one.
static double to_hundredths(float value) {
    return round(100 * (double)value) / 100 + 0.0;
}

void yomp_ui_plot(yomp_ui *ui, const yomp_plot *plot) {
    float low = plot->low, high = plot->high;
    for (int i = 0; i < plot->count; i++) {
        low = min_float(low, plotted(plot, i));
        high = max_float(high, plotted(plot, i));
    }
    yomp_ui_value(ui, plot->label, plot->colour, "%.2f%s%s",
                  plot->count ? to_hundredths(plotted(plot, plot->count - 1)) : 0, plot->unit ? " " : "",
                  plot->unit ? plot->unit : "");
    yomp_box box = yomp_ui_take(ui, (plot->lines ? plot->lines : PLOT_LINES) * ui->line + ui->gap);
    box.height -= ui->gap;
    yomp_ui_fill(ui, box, YOMP_UI_WELL);
    yomp_box marks = yomp_ui_cut(ui, &box, MARK_COLUMNS * ui->column);
    for (int end = 0; end < 2; end++) {
        char mark[32];
        snprintf(mark, sizeof mark, "%.*g", high < 1000 ? 3 : 5, to_hundredths(end ? low : high));
        yomp_box place = {marks.x, box.y + end * (box.height - ui->line), marks.width, ui->line};
        yomp_ui_write(ui, place, YOMP_ALIGN_RIGHT, YOMP_UI_DIM, mark);
    }
    draw_curve(ui, plot, yomp_box_inset(box, ui->gap, ui->gap), low, high);
}
