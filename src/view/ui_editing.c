// The widgets that take the keyboard: text boxes, and sliders.
#include "view/ui.h"

#include "base/text.h"
#include "base/vector.h"

#include <stdio.h>
#include <string.h>

static const yomp_colour SELECTION = 0x7cc4ff55, TRACK_FILL = 0x6198c9ff;
enum { NUMBER_COLUMNS = 7, UNIT_COLUMNS = 4 };
/// A track has at least this many steps, and Shift makes each this much smaller.
static const double FEWEST_STEPS = 100, FINE = 10;

typedef enum typing { NOT_TYPING, TYPING, ENTERED, CANCELLED } typing;

static void erase_character(char *text) {
    size_t length = strlen(text);
    while (length > 0 && (text[--length] & 0xc0) == 0x80)
        continue;
    text[length] = '\0';
}

static typing take_keys(yomp_ui *ui) {
    for (const char *key = ui->input.typed; *key; key++) {
        if (*key == '\n' || *key == '\033')
            return *key == '\n' ? ENTERED : CANCELLED;
        if (ui->replacing)
            ui->draft[0] = '\0';
        ui->replacing = false;
        size_t length = strlen(ui->draft);
        if (*key == '\b')
            erase_character(ui->draft);
        else if (length + 1 < sizeof ui->draft)
            memcpy(ui->draft + length, (char[]){*key, '\0'}, 2);
    }
    return TYPING;
}

/// A click on the box starts a draft from `text`, all selected; a click elsewhere enters it.
static typing edit(yomp_ui *ui, const char *label, yomp_box box, const char *text) {
    yomp_key outer = ui->scope;
    ui->scope = yomp_key_within(outer, "typed");
    yomp_key key = yomp_key_within(ui->scope, label);
    yomp_ui_contact touch = yomp_ui_touch(ui, label, box);
    ui->scope = outer;
    yomp_ui_fill(ui, box, touch.over && ui->edited != key ? YOMP_UI_FACE : YOMP_UI_WELL);
    // On release, so that the box that had the keyboard has entered its draft.
    if (touch.clicked && ui->edited != key) {
        ui->edited = key;
        ui->replacing = true;
        snprintf(ui->draft, sizeof ui->draft, "%s", text);
    }
    if (ui->edited != key)
        return NOT_TYPING;
    typing result = ui->input.pressed && !touch.over ? ENTERED : take_keys(ui);
    ui->edited_was_shown = result == TYPING;
    return result;
}

static void draw_draft(yomp_ui *ui, yomp_box box, yomp_colour colour) {
    const char *tail = ui->draft;
    while (*tail && yomp_count_columns(tail) * ui->column > box.width)
        tail++;
    int width = yomp_count_columns(tail) * ui->column, top = box.y + (box.height - ui->line) / 2;
    if (ui->replacing)
        yomp_canvas_box(ui->canvas, (yomp_box){box.x, top + 1, width, ui->line - 2}, 0, SELECTION);
    yomp_ui_write(ui, box, YOMP_ALIGN_LEFT, colour, tail);
    yomp_canvas_box(ui->canvas, (yomp_box){box.x + width, top + 1, (ui->line + 8) / 16, ui->line - 2}, 0,
                    YOMP_UI_ACCENT);
}

bool yomp_ui_text_box(yomp_ui *ui, const char *prompt, char text[YOMP_UI_LONGEST_TEXT]) {
    if (ui->shares == 0)
        yomp_ui_share(ui, 1);
    yomp_box box = yomp_ui_take(ui, ui->row), inside = yomp_box_inset(box, ui->column, 0);
    typing result = edit(ui, prompt, box, text);
    if (result == NOT_TYPING) {
        yomp_ui_write(ui, inside, YOMP_ALIGN_LEFT, *text ? YOMP_UI_BRIGHT : YOMP_UI_DIM,
                      *text ? text : prompt);
        return false;
    }
    if (result == CANCELLED)
        ui->draft[0] = '\0';
    draw_draft(ui, inside, YOMP_UI_BRIGHT);
    bool changed = strcmp(text, ui->draft) != 0;
    memcpy(text, ui->draft, sizeof ui->draft);
    return changed;
}

/// A comma may stand for the point, as it does on many number pads.
static bool read_number(const char *typed, double *value) {
    char text[YOMP_UI_LONGEST_TEXT];
    snprintf(text, sizeof text, "%s", typed + strspn(typed, " "));
    char *comma = strchr(text, ',');
    if (comma)
        *comma = '.';
    const char *end = yomp_parse_number(text, value);
    return end != text && end[strspn(end, " ")] == '\0' && isfinite(*value);
}

static void work_number(yomp_ui *ui, const yomp_slider *slider, yomp_box box, double *value) {
    char shown[32];
    snprintf(shown, sizeof shown, "%.6g", *value);
    yomp_box inside = yomp_box_inset(box, ui->column / 2, 0);
    typing result = edit(ui, slider->label, box, shown);
    double typed = 0;
    bool readable = result != NOT_TYPING && read_number(ui->draft, &typed);
    if (result == ENTERED && readable && !ui->replacing)
        *value = typed;
    if (result == NOT_TYPING)
        yomp_ui_write(ui, inside, YOMP_ALIGN_RIGHT, slider->marked ? YOMP_UI_ACCENT : YOMP_UI_BRIGHT, shown);
    else
        draw_draft(ui, inside, readable ? YOMP_UI_BRIGHT : YOMP_UI_BAD);
}

/// Divides by a whole number where it can, so that 4.3 comes out as the number that "4.3" reads as.
static double round_to(double value, double step) {
    return (step < 1 ? round(value / step) / round(1 / step) : round(value / step) * step) + 0.0;
}

static void work_track(yomp_ui *ui, const yomp_slider *slider, yomp_box box, double *value) {
    double span = slider->high - slider->low;
    int knob = ui->line * 2 / 3, travel = box.width - knob;
    if (!(span > 0) || travel <= 0)
        return;
    int at = box.x + (int)(travel * clamp_double((*value - slider->low) / span, 0, 1));
    yomp_ui_contact touch = yomp_ui_touch(ui, slider->label, box);
    // Taking hold of the knob changes nothing until it moves.
    bool jumped = touch.pressed && (ui->input.x < at || ui->input.x >= at + knob);
    if (touch.pressed) {
        ui->grabbed_at = ui->input.x;
        ui->grabbed_value =
            jumped ? slider->low + span * (ui->input.x - box.x - 0.5 * knob) / travel : *value;
    }
    if (touch.held && (jumped || ui->input.x != ui->grabbed_at)) {
        double care = ui->input.fine ? FINE : 1;
        double step = slider->step ? slider->step : pow(10, floor(log10(span / FEWEST_STEPS))) / care;
        ui->grabbed_value += span * (ui->input.x - ui->grabbed_at) / travel / care;
        ui->grabbed_at = ui->input.x;
        *value = clamp_double(round_to(ui->grabbed_value, step), slider->low, slider->high);
    }

    yomp_box rail = {box.x, box.y + (box.height - ui->gap) / 2, box.width, ui->gap};
    yomp_ui_fill(ui, rail, YOMP_UI_FACE);
    rail.width = at + knob / 2 - box.x;
    yomp_ui_fill(ui, rail, slider->marked ? YOMP_UI_ACCENT : TRACK_FILL);
    yomp_canvas_box(ui->canvas, (yomp_box){at, box.y + (box.height - knob) / 2, knob, knob}, knob / 2,
                    touch.over || touch.held ? YOMP_UI_BRIGHT : YOMP_UI_TEXT);
}

bool yomp_ui_slider(yomp_ui *ui, const yomp_slider *slider, double *value) {
    double before = *value;
    yomp_box box = yomp_ui_take(ui, ui->row);
    yomp_box label =
        yomp_ui_cut(ui, &box, slider->label_columns ? slider->label_columns * ui->column : box.width / 3);
    yomp_ui_write(ui, label, YOMP_ALIGN_LEFT, slider->marked ? YOMP_UI_ACCENT : YOMP_UI_TEXT, slider->label);
    if (slider->unit)
        yomp_ui_write(ui, yomp_ui_cut(ui, &box, -UNIT_COLUMNS * ui->column), YOMP_ALIGN_LEFT, YOMP_UI_DIM,
                      slider->unit);
    yomp_box number = yomp_box_inset(yomp_ui_cut(ui, &box, -NUMBER_COLUMNS * ui->column), 0, ui->gap / 3);
    box.width -= ui->gap;
    work_track(ui, slider, box, value);
    work_number(ui, slider, number, value);
    ui->last = label;
    return *value != before;
}
