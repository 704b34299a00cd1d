// The menu: every map, character and weapon in the user's folder and the stock.
#include "view/panels.h"
#include "view/venue.h"

#include <string.h>

enum { MAPS, CHARACTERS, WEAPONS, LISTS };
enum { LIST_COLUMNS = 22, MOST_ROWS = 14 };

static const struct {
    const char *title;
    yomp_content_kind kind;
} ABOUT[LISTS] = {{"Map", YOMP_MAPS}, {"Character", YOMP_CHARACTERS}, {"Weapon", YOMP_WEAPONS}};

typedef struct list {
    YOMP_ARRAY(const char *) items;
    yomp_names names;
    yomp_scroll scroll;
} list;

typedef struct menu {
    list lists[LISTS];
    double listed_at;
} menu;

static void add_name(void *user, const char *name) {
    list *into = user;
    const char *kept = yomp_intern(&into->names, name, strlen(name));
    if (kept)
        (void)YOMP_PUSH(into->items, kept);
}

static void list_files(menu *shown, const yomp_playground *playground) {
    if (shown->lists[MAPS].items.count && fabs(playground->clock - shown->listed_at) < YOMP_LISTING_PERIOD)
        return;
    shown->listed_at = playground->clock;
    for (int i = 0; i < LISTS; i++) {
        shown->lists[i].items.count = 0;
        yomp_list_content(playground->dir, ABOUT[i].kind, add_name, &shown->lists[i]);
    }
}

static void choose(yomp_playground *playground, yomp_content_kind kind, const char *name) {
    if (kind == YOMP_WEAPONS)
        yomp_rack_choose_named(&playground->rack, name);
    else if (yomp_is_meeting(&playground->meeting))
        yomp_fail(&playground->venue->fault, "In a game with others, only the weapon can be changed here.");
    else
        yomp_venue_ask(playground->venue, kind, name);
}

static void draw_list(yomp_ui *ui, list *names, int which, const char *present, yomp_playground *playground) {
    yomp_key outer = ui->scope;
    ui->scope = yomp_key_within(outer, ABOUT[which].title);
    yomp_ui_heading(ui, ABOUT[which].title);
    yomp_ui_begin_scroll(ui, &names->scroll, ui->area.height);
    for (size_t i = 0; i < names->items.count; i++) {
        const char *name = names->items.items[i];
        if (yomp_ui_item(ui, name, NULL, present && strcmp(name, present) == 0))
            choose(playground, ABOUT[which].kind, name);
    }
    yomp_ui_end_scroll(ui, &names->scroll);
    ui->scope = outer;
}

static void draw(void *state, yomp_ui *ui, yomp_playground *playground) {
    menu *shown = state;
    if (!playground->venue || playground->replay) {
        yomp_ui_label(ui, YOMP_UI_DIM, "A recording has its own map and characters, until it is resumed.");
        return;
    }
    list_files(shown, playground);
    size_t rows = 0;
    for (int i = 0; i < LISTS; i++)
        rows = shown->lists[i].items.count > rows ? shown->lists[i].items.count : rows;
    const yomp_character_state *hero = &playground->likeness.shown;
    const char *const present[LISTS] = {yomp_map_in_play(playground), hero->character, hero->weapon};
    yomp_box all = yomp_ui_take(ui, (1 + (int)(rows < MOST_ROWS ? rows : MOST_ROWS)) * ui->row + ui->gap);
    yomp_box below = ui->area;
    for (int i = 0, between = 2 * ui->column, step = (all.width + between) / LISTS; i < LISTS; i++) {
        ui->area = (yomp_box){all.x + i * step, all.y, step - between, all.height};
        draw_list(ui, &shown->lists[i], i, present[i], playground);
    }
    ui->area = below;
    yomp_ui_take(ui, ui->gap);
    if (playground->venue->fault.message[0])
        yomp_ui_paragraph(ui, YOMP_UI_BAD, playground->venue->fault.message);
    else
        yomp_ui_label(ui, YOMP_UI_DIM, "A new file in maps/ or profiles/ appears here by itself.");
}

static void release(void *state) {
    menu *shown = state;
    for (int i = 0; i < LISTS; i++) {
        yomp_free(shown->lists[i].items.items);
        yomp_names_free(&shown->lists[i].names);
    }
}

const yomp_panel yomp_menu_panel = {
    .name = "menu",
    .title = "Play",
    .dock = YOMP_DOCK_CENTRE,
    .columns = LISTS * LIST_COLUMNS,
    .outlives_world = true,
    .state_size = sizeof(menu),
    .draw = draw,
    .release = release,
};
