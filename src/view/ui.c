// Layout, scrolling, and who has the mouse.
#include "view/ui.h"

#include "base/vector.h"

#include <stdio.h>
#include <string.h>

static const yomp_colour HINT_PANEL = 0x2b3750ff;
enum { HINT_COLUMNS = 52, ROWS_PER_NOTCH = 3 };

static int clamp_int(int value, int low, int high) {
    return max_int(min_int(value, high), low);
}

void yomp_ui_begin(yomp_ui *ui, yomp_canvas *canvas) {
    ui->canvas = canvas;
    ui->column = canvas->cells[YOMP_TEXT_BODY].width;
    ui->line = canvas->cells[YOMP_TEXT_BODY].height;
    ui->gap = ui->line / 4;
    ui->row = ui->line + ui->gap;
    ui->edited_was_shown = false;
    ui->hint[0] = '\0';
}

static void draw_hint(yomp_ui *ui) {
    int columns = clamp_int(yomp_count_columns(ui->hint), 1, HINT_COLUMNS), margin = 2 * ui->gap;
    yomp_box box = {.width = columns * ui->column + 2 * margin,
                    .height = yomp_count_lines(ui->hint, columns) * ui->line + 2 * margin};
    bool beside = ui->hint_right >= box.width + ui->line;
    box.x = clamp_int((beside ? ui->hint_right : ui->input.x) - box.width - ui->line, 0,
                      ui->canvas->width - box.width);
    box.y = ui->input.y + (beside ? -ui->line : ui->line);
    if (!beside && box.y + box.height > ui->canvas->height)
        box.y = ui->input.y - ui->line - box.height;
    box.y = clamp_int(box.y, 0, ui->canvas->height - box.height);
    yomp_ui_fill(ui, box, HINT_PANEL);
    yomp_canvas_paragraph(ui->canvas, box.x + margin, box.y + margin, columns, YOMP_UI_TEXT, ui->hint);
}

void yomp_ui_end(yomp_ui *ui) {
    if (ui->hint[0] && !ui->held && !ui->edited)
        draw_hint(ui);
    if (!ui->input.down)
        ui->held = 0;
    if (!ui->edited_was_shown)
        ui->edited = 0;
    ui->input = (yomp_ui_input){ui->input.x, ui->input.y, ui->input.down, .fine = ui->input.fine};
}

yomp_box yomp_ui_cut(const yomp_ui *ui, yomp_box *box, int width) {
    yomp_box part = *box;
    part.width = clamp_int(width < 0 ? -width : width, 0, box->width);
    int taken = clamp_int(part.width + ui->gap, 0, box->width);
    if (width < 0)
        part.x += box->width - part.width;
    else
        box->x += taken;
    box->width -= taken;
    return part;
}

yomp_box yomp_ui_take(yomp_ui *ui, int height) {
    if (ui->shares > 0) {
        ui->last = yomp_ui_cut(ui, &ui->shared, (ui->shared.width + ui->gap) / ui->shares - ui->gap);
        ui->shares--;
        return ui->last;
    }
    ui->last = (yomp_box){ui->area.x, ui->area.y, ui->area.width, height};
    ui->area.y += height;
    ui->area.height -= height;
    return ui->last;
}

void yomp_ui_share(yomp_ui *ui, int count) {
    ui->shared = yomp_box_inset(yomp_ui_take(ui, ui->row + ui->gap), 0, ui->gap / 2);
    ui->shares = count;
}

void yomp_ui_place(yomp_ui *ui, yomp_box box) {
    ui->shared = box;
    ui->shares = 1;
}

static bool is_under_mouse(const yomp_ui *ui, yomp_box box) {
    return yomp_box_holds(box, ui->input.x, ui->input.y) &&
           yomp_box_holds(ui->canvas->clip, ui->input.x, ui->input.y);
}

yomp_ui_contact yomp_ui_touch(yomp_ui *ui, const char *label, yomp_box box) {
    yomp_key key = yomp_key_within(ui->scope, label);
    yomp_ui_contact touch = {.over = is_under_mouse(ui, box) && (!ui->held || ui->held == key)};
    touch.pressed = touch.over && ui->input.pressed;
    if (touch.pressed)
        ui->held = key;
    touch.held = ui->held == key;
    touch.clicked = touch.held && touch.over && ui->input.released;
    return touch;
}

bool yomp_ui_is_held(const yomp_ui *ui, const char *label) {
    return ui->held == yomp_key_within(ui->scope, label);
}

void yomp_ui_hint(yomp_ui *ui, const char *format, ...) {
    if (!is_under_mouse(ui, ui->last))
        return;
    ui->hint_right = ui->canvas->clip.x;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(ui->hint, sizeof ui->hint, format, arguments);
    va_end(arguments);
}

static yomp_box overlap(yomp_box a, yomp_box b) {
    int left = clamp_int(a.x, b.x, b.x + b.width), top = clamp_int(a.y, b.y, b.y + b.height);
    return (yomp_box){left, top, clamp_int(a.x + a.width, left, b.x + b.width) - left,
                      clamp_int(a.y + a.height, top, b.y + b.height) - top};
}

void yomp_ui_fill(yomp_ui *ui, yomp_box box, yomp_colour colour) {
    int shorter = box.width < box.height ? box.width : box.height;
    if (shorter > 0)
        yomp_canvas_box(ui->canvas, box, clamp_int(ui->gap, 0, shorter / 2), colour);
}

void yomp_ui_write(yomp_ui *ui, yomp_box box, yomp_align align, yomp_colour colour, const char *text) {
    int spare = box.width - yomp_count_columns(text) * ui->column;
    int x = box.x + (spare < 0 || align == YOMP_ALIGN_LEFT ? 0
                     : align == YOMP_ALIGN_CENTRE          ? spare / 2
                                                           : spare);
    int y = box.y + (box.height - ui->line) / 2;
    yomp_box clip = ui->canvas->clip;
    if (spare < 0 && box.width >= ui->column) {
        box.width = (box.width / ui->column - 1) * ui->column;
        yomp_canvas_text(ui->canvas, x + box.width, y, YOMP_TEXT_BODY, YOMP_UI_DIM, "\u00bb");
    }
    ui->canvas->clip = overlap(box, clip);
    yomp_canvas_text(ui->canvas, x, y, YOMP_TEXT_BODY, colour, text);
    ui->canvas->clip = clip;
}

void yomp_ui_begin_scroll(yomp_ui *ui, yomp_scroll *scroll, int height) {
    scroll->view = yomp_ui_take(ui, height > 0 ? height : 0);
    scroll->outer_area = ui->area;
    scroll->outer_clip = ui->canvas->clip;
    scroll->offset = clamp_int(scroll->offset, 0, scroll->content - scroll->view.height);
    ui->canvas->clip = overlap(scroll->view, ui->canvas->clip);
    ui->area = scroll->view;
    ui->area.y -= scroll->offset;
    if (scroll->content > scroll->view.height)
        ui->area.width -= 3 * ui->gap;
}

static void work_scroll_bar(yomp_ui *ui, yomp_scroll *scroll) {
    yomp_box view = scroll->view,
             track = {view.x + view.width - 2 * ui->gap, view.y, 2 * ui->gap, view.height};
    int hidden = scroll->content - view.height;
    int length = clamp_int(view.height * view.height / scroll->content, ui->line, view.height - 1);
    int travel = clamp_int(view.height - length, 1, view.height);
    char label[48];
    snprintf(label, sizeof label, "scroll bar %p", (void *)scroll);
    yomp_ui_contact touch = yomp_ui_touch(ui, label, track);
    int top = view.y + travel * scroll->offset / hidden;
    if (touch.pressed)
        ui->grabbed_at = ui->input.y >= top && ui->input.y < top + length ? ui->input.y - top : length / 2;
    if (touch.held)
        scroll->offset = (ui->input.y - ui->grabbed_at - view.y) * hidden / travel;
    yomp_ui_fill(ui, (yomp_box){track.x + ui->gap, top, ui->gap, length},
                 touch.over || touch.held ? YOMP_UI_DIM : YOMP_UI_LIT);
}

void yomp_ui_end_scroll(yomp_ui *ui, yomp_scroll *scroll) {
    bool has_room = ui->area.width < scroll->view.width;
    scroll->content = ui->area.y + scroll->offset - scroll->view.y;
    ui->area = scroll->outer_area;
    ui->canvas->clip = scroll->outer_clip;
    if (scroll->content <= scroll->view.height || scroll->view.height <= 0)
        return;
    if (has_room)
        work_scroll_bar(ui, scroll);
    if (is_under_mouse(ui, scroll->view)) {
        scroll->offset -= (int)(ui->input.wheel * ROWS_PER_NOTCH * (float)ui->row);
        ui->input.wheel = 0;
    }
}
