#include "view/panels.h"

#include "view/controls.h"
#include "view/docking.h"
#include "view/panel_input.h"

#include <stdlib.h>
#include <string.h>

#define PANEL(name) extern const yomp_panel name;
#include "view/panel_list.h"
#undef PANEL

static const yomp_panel *const PANELS[] = {
#define PANEL(name) &(name),
#include "view/panel_list.h" // NOLINT(readability-duplicate-include)
#undef PANEL
};

enum { PANEL_COUNT = sizeof PANELS / sizeof(void *) };
/// Columns at the left that a second panel must leave for the scene and the hero's status.
enum { NARROWEST_ROOM = 30 };

static const yomp_colour RIM = 0x3a4763ff;

typedef struct window {
    bool open;
    bool waits; ///< It is open, but there was no room for it on the last frame.
    void *state;
    yomp_box box; ///< Empty unless it was drawn on the last frame.
    yomp_scroll scroll;
} window;

struct yomp_panels {
    window windows[PANEL_COUNT];
    int order[PANEL_COUNT]; ///< Of their claims to room.
    yomp_ui ui;
    yomp_panel_input input;
    yomp_room room;
    yomp_controls *controls; ///< Once it listens to them.
};

static int index_of(const char *name, yomp_guess *guess) {
    for (int i = 0; i < PANEL_COUNT; i++) {
        if (strcmp(PANELS[i]->name, name) == 0)
            return i;
        if (guess)
            yomp_guess_offer(guess, PANELS[i]->name);
    }
    return -1;
}

/// Moves a panel up to that place in the order, unless it is ahead of there.
static void promote(yomp_panels *panels, int index, int place) {
    for (int i = PANEL_COUNT - 1; PANELS[index]->dock == YOMP_DOCK_RIGHT && i > place; i--)
        if (panels->order[i] == index) {
            panels->order[i] = panels->order[i - 1];
            panels->order[i - 1] = index;
        }
}

static bool open_named(yomp_panels *panels, const char *names, yomp_error *error) {
    for (size_t length; *names; names += length + (names[length] == ',')) {
        char name[YOMP_UI_LONGEST_TEXT] = "";
        length = strcspn(names, ",");
        memcpy(name, names, length < sizeof name ? length : sizeof name - 1);
        yomp_guess guess = {.wrong = name};
        int index = index_of(name, &guess);
        if (index < 0)
            return yomp_fail(error, "there is no panel '%s'%s", name, yomp_guess_hint(&guess));
        panels->windows[index].open = true;
        promote(panels, index, 0);
    }
    return true;
}

bool yomp_panels_open(yomp_playground *playground, const char *names, yomp_error *error) {
    yomp_panels *panels = playground->panels = calloc(1, sizeof *panels);
    if (!panels)
        return yomp_out_of_memory(error);
    panels->ui.input.x = panels->ui.input.y = YOMP_NOWHERE;
    for (int i = 0; i < PANEL_COUNT; i++) {
        panels->order[i] = i;
        panels->windows[i].state = calloc(1, PANELS[i]->state_size + 1);
        if (!panels->windows[i].state)
            return yomp_out_of_memory(error);
    }
    return open_named(panels, names ? names : "", error);
}

void yomp_panels_close(yomp_playground *playground) {
    yomp_panels *panels = playground->panels;
    for (int i = 0; panels && i < PANEL_COUNT; i++) {
        if (panels->windows[i].state && PANELS[i]->release)
            PANELS[i]->release(panels->windows[i].state);
        free(panels->windows[i].state);
    }
    free(panels);
    playground->panels = NULL;
}

void yomp_panels_leave_world(yomp_panels *panels) {
    for (int i = 0; i < PANEL_COUNT; i++) {
        if (PANELS[i]->outlives_world)
            continue;
        if (PANELS[i]->release)
            PANELS[i]->release(panels->windows[i].state);
        memset(panels->windows[i].state, 0, PANELS[i]->state_size);
    }
}

void yomp_panels_show(yomp_panels *panels, const char *name, bool open) {
    int index = index_of(name, NULL);
    if (!panels || index < 0)
        return;
    for (int i = 0; open && PANELS[index]->dock == YOMP_DOCK_CENTRE && i < PANEL_COUNT; i++)
        panels->windows[i].open &= PANELS[i]->dock != YOMP_DOCK_CENTRE;
    panels->windows[index].open = open;
    if (open)
        promote(panels, index, 1);
}

bool yomp_panels_toggle(yomp_panels *panels, const char *name) {
    int index = index_of(name, NULL);
    if (!panels || index < 0)
        return false;
    bool opens = !panels->windows[index].open || panels->windows[index].waits;
    yomp_panels_show(panels, name, opens);
    panels->windows[index].waits = false;
    if (opens)
        promote(panels, index, 0);
    return opens;
}

bool yomp_panels_is_open(const yomp_panels *panels, const char *name) {
    int index = index_of(name, NULL);
    return panels && index >= 0 && panels->windows[index].open;
}

void *yomp_panels_state(const yomp_panels *panels, const char *name) {
    int index = index_of(name, NULL);
    return panels && index >= 0 ? panels->windows[index].state : NULL;
}

/// The uppermost panel at a place, or -1.
static int panel_at(const yomp_panels *panels, int x, int y) {
    int found = -1;
    for (int i = 0; i < PANEL_COUNT; i++)
        if (yomp_box_holds(panels->windows[i].box, x, y) &&
            (found < 0 || PANELS[found]->dock != YOMP_DOCK_CENTRE))
            found = i;
    return found;
}

static bool take_event(void *user, const SDL_Event *event) {
    yomp_panels *panels = user;
    yomp_panel_input_follow(&panels->input, event);
    bool over = panel_at(panels, panels->input.x, panels->input.y) >= 0;
    if (yomp_panel_input_take(&panels->input, event, over, panels->ui.edited != 0))
        return true;
    if (event->type == SDL_KEYDOWN)
        yomp_controls_type(panels->controls, false);
    bool escapes = event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_ESCAPE;
    for (int i = 0; escapes && i < PANEL_COUNT; i++)
        panels->windows[i].open &= PANELS[i]->dock != YOMP_DOCK_CENTRE;
    return false;
}

yomp_room yomp_panels_room(const yomp_panels *panels, const yomp_canvas *canvas) {
    if (panels && panels->room.above > 0)
        return panels->room;
    return (yomp_room){canvas->height, canvas->width, canvas->width, canvas->width};
}

// ---- Drawing

static int padding(const yomp_ui *ui) {
    return ui->line / 2;
}

static int width_of(const yomp_panels *panels, int index) {
    return PANELS[index]->columns * panels->ui.column + 2 * padding(&panels->ui);
}

/// What it drew on the last frame tells how tall it would be.
static int height_of(const yomp_panels *panels, int index, int most) {
    const yomp_ui *ui = &panels->ui;
    int wanted = panels->windows[index].scroll.content + ui->row + 2 * padding(ui);
    return PANELS[index]->tall ? most : min_int(wanted, most);
}

static void draw_title(yomp_ui *ui, window *shown, const char *title) {
    yomp_box bar = yomp_ui_take(ui, ui->row);
    bar.height = ui->line;
    yomp_box cross = yomp_ui_cut(ui, &bar, -ui->line);
    yomp_ui_contact touch = yomp_ui_touch(ui, "close the panel", cross);
    if (touch.over)
        yomp_ui_fill(ui, cross, YOMP_UI_LIT);
    yomp_ui_write(ui, cross, YOMP_ALIGN_CENTRE, YOMP_UI_DIM, "\u00d7");
    yomp_ui_write(ui, bar, YOMP_ALIGN_LEFT, YOMP_UI_BRIGHT, title);
    shown->open &= !touch.clicked;
}

static void draw_panel(yomp_panels *panels, int index, yomp_box box, yomp_playground *playground) {
    window *shown = &panels->windows[index];
    yomp_ui *ui = &panels->ui;
    int mouse_x = ui->input.x;
    if (!ui->held && panel_at(panels, ui->input.x, ui->input.y) != index)
        ui->input.x = YOMP_NOWHERE;
    else if (ui->input.pressed && !ui->held)
        promote(panels, index, 0);
    shown->box = box;
    ui->scope = yomp_key_of(PANELS[index]->name);
    ui->area = yomp_box_inset(box, padding(ui), padding(ui));
    yomp_canvas_box(ui->canvas, yomp_box_inset(box, -1, -1), padding(ui) + 1, RIM);
    yomp_canvas_box(ui->canvas, box, padding(ui), YOMP_UI_PANEL);
    draw_title(ui, shown, PANELS[index]->title);
    yomp_ui_begin_scroll(ui, &shown->scroll, ui->area.height);
    const char *objection = yomp_meeting_objection(&playground->meeting, PANELS[index]->name);
    if (objection)
        yomp_ui_paragraph(ui, YOMP_UI_ACCENT, objection);
    else
        PANELS[index]->draw(shown->state, ui, playground);
    yomp_ui_end_scroll(ui, &shown->scroll);
    ui->input.x = mouse_x;
}

static bool is_docked(const yomp_panels *panels, int index, yomp_dock dock) {
    return panels->windows[index].open && PANELS[index]->dock == dock;
}

static void draw_bottom(yomp_panels *panels, yomp_box *room, yomp_playground *playground) {
    for (int i = 0; i < PANEL_COUNT; i++) {
        if (!is_docked(panels, i, YOMP_DOCK_BOTTOM))
            continue;
        int height = height_of(panels, i, room->height / 2);
        draw_panel(panels, i, (yomp_box){room->x, room->y + room->height - height, room->width, height},
                   playground);
        room->height -= height + padding(&panels->ui);
    }
}

static void draw_right(yomp_panels *panels, yomp_box room, yomp_playground *playground) {
    const yomp_ui *ui = &panels->ui;
    int gap = padding(ui), width = ui->canvas->width;
    yomp_room *left = &panels->room;
    *left = (yomp_room){room.y + room.height + gap, width, width, width};
    yomp_berth berths[PANEL_COUNT] = {0};
    for (int i = 0; i < PANEL_COUNT; i++)
        if (is_docked(panels, i, YOMP_DOCK_RIGHT)) {
            berths[i] =
                (yomp_berth){.width = width_of(panels, i), .height = height_of(panels, i, room.height)};
            left->unclaimed -= berths[i].width + gap;
        }
    yomp_dock_berths(berths, panels->order, PANEL_COUNT, (yomp_quay){room, gap, NARROWEST_ROOM * ui->column});
    for (int i = 0; i < PANEL_COUNT; i++) {
        yomp_box box = berths[i].box;
        panels->windows[i].waits = berths[i].width && !berths[i].admitted;
        if (panels->windows[i].waits)
            panels->windows[i].box = (yomp_box){0};
        if (!berths[i].admitted)
            continue;
        left->beside = min_int(left->beside, box.x);
        if (box.y + box.height > ui->canvas->height / 2)
            left->midway = min_int(left->midway, box.x);
        draw_panel(panels, i, box, playground);
    }
}

static void draw_centre(yomp_panels *panels, yomp_box screen, yomp_box room, yomp_playground *playground) {
    for (int i = 0; i < PANEL_COUNT; i++) {
        if (!is_docked(panels, i, YOMP_DOCK_CENTRE))
            continue;
        int width = min_int(width_of(panels, i), screen.width), height = height_of(panels, i, screen.height);
        yomp_box around = width <= room.width && height <= room.height ? room : screen;
        draw_panel(panels, i,
                   yomp_box_inset(around, (around.width - width) / 2, (around.height - height) / 2),
                   playground);
    }
}

static void mind_controls(yomp_panels *panels, yomp_controls *controls) {
    if (!panels->controls)
        yomp_controls_listen(controls, (yomp_listener){take_event, panels});
    panels->controls = controls;
    yomp_controls_type(controls, panels->ui.edited != 0);
    yomp_panel_input_listen(&panels->input, panels->ui.edited != 0);
}

void yomp_panels_draw(yomp_panels *panels, yomp_playground *playground, yomp_canvas *canvas,
                      yomp_screen screen) {
    if (!panels)
        return;
    for (int i = 0; i < PANEL_COUNT; i++) {
        window *shown = &panels->windows[i];
        if (PANELS[i]->update)
            PANELS[i]->update(shown->state, playground, canvas, shown->open);
        shown->waits &= shown->open;
        if (!shown->open)
            shown->box = (yomp_box){0};
    }
    yomp_ui *ui = &panels->ui;
    yomp_panel_input_give(&panels->input, &ui->input, screen.density);
    yomp_ui_begin(ui, canvas);
    int gap = padding(ui);
    yomp_box all = yomp_box_inset((yomp_box){0, 0, canvas->width, canvas->height}, gap, gap), room = all;
    draw_bottom(panels, &room, playground);
    draw_right(panels, room, playground);
    room.width = panels->room.beside - 2 * gap;
    draw_centre(panels, all, room, playground);
    yomp_ui_end(ui);
    if (playground->controls)
        mind_controls(panels, playground->controls);
}
