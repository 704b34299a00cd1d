#include "view/hud.h"

#include "base/vector.h"
#include "view/panels.h"

#include <stdio.h>
#include <string.h>

static const yomp_colour KEY_CAP = 0xffffff2a, FAULT_PANEL = 0x8c1d24ff;

/// Seconds for which news stays up.
static const double REFUSAL_SECONDS = 2.5, NOTICE_SECONDS = 5, RELOAD_SECONDS = 2.5;

/// In columns and rows of text.
enum { LABEL_COLUMNS = 12, STATUS_COLUMNS = 25, RACK_COLUMNS = 12, NOTICE_COLUMNS = 100, RACK_ROWS = 12 };
/// A fault has this many even if it then covers a panel. Beside one, longer help is left out.
enum { FAULT_COLUMNS = 40, MOST_HELP_LINES = 3 };
enum { NUMBER_KEYS = 10, MOST_WEAPON_VARS = 64, MOST_ROWS = MOST_WEAPON_VARS + 16 };

static const char *const SHOWN_VARS[] = {"health", "stamina"};

/// Everything is measured in characters, so that it all scales with the text.
typedef struct layout {
    yomp_canvas *canvas;
    int column, line, gap;
    int bottom; ///< Strips pile up from the bottom of the screen; the next one ends here.
    int width;  ///< That the panels leave for them.
} layout;

typedef struct row {
    const char *label;
    yomp_colour colour;
    char value[96];
} row;

typedef struct table {
    row rows[MOST_ROWS];
    int count;
} table;

static int print(const layout *page, int x, int y, yomp_colour colour, const char *text) {
    return yomp_canvas_text(page->canvas, x, y, YOMP_TEXT_BODY, colour, text);
}

/// Draws a panel with a gap all round `inside`.
static void panel(const layout *page, yomp_box inside, yomp_colour colour) {
    int gap = page->gap;
    yomp_box outside = {inside.x - gap, inside.y - gap, inside.width + 2 * gap, inside.height + 2 * gap};
    yomp_canvas_box(page->canvas, outside, gap, colour);
}

/// Adds a centred panel to the pile at the bottom, and returns its inside.
static yomp_box strip(layout *page, int columns, int lines, yomp_colour colour) {
    int width = columns * page->column, height = lines * page->line;
    yomp_box inside = {(page->width - width) / 2, max_int(page->bottom - height, page->gap), width, height};
    panel(page, inside, colour);
    page->bottom = inside.y - 3 * page->gap;
    return inside;
}

static int widest_strip(const layout *page) {
    return max_int((page->width - 4 * page->gap) / page->column, 1);
}

/// Returns the x after the cap.
static int key_cap(const layout *page, int x, int y, yomp_colour colour, const char *keys) {
    yomp_box cap = {x, y + 1, (yomp_count_columns(keys) + 1) * page->column, page->line - 2};
    yomp_canvas_box(page->canvas, cap, page->gap / 2, KEY_CAP);
    print(page, x + page->column / 2, y, colour, keys);
    return x + cap.width;
}

// ---- The hero

YOMP_PRINTF(4)
static void add_row(table *rows, const char *label, yomp_colour colour, const char *format, ...) {
    row *added = &rows->rows[rows->count++];
    *added = (row){.label = label, .colour = colour};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(added->value, sizeof added->value, format, arguments);
    va_end(arguments);
}

static void add_hero_rows(table *rows, const yomp_playground *playground) {
    const yomp_character_state *state = &playground->likeness.shown;
    add_row(rows, "character", YOMP_UI_BRIGHT, "%s", state->character);
    if (state->riding)
        add_row(rows, "mode", YOMP_UI_BRIGHT, "%s, on %s", state->mode, state->riding);
    else if (state->submergence > 0)
        add_row(rows, "mode", YOMP_UI_BRIGHT, "%s, %.0f%% wet", state->mode, 100 * state->submergence);
    else
        add_row(rows, "mode", YOMP_UI_BRIGHT, "%s", state->mode);
    add_row(rows, "state", YOMP_UI_BRIGHT, "%s", state->state);
    add_row(rows, "gait", YOMP_UI_BRIGHT, "%s, %s", state->gait, state->stance);
    for (int i = 0; i < YOMP_COUNT(SHOWN_VARS); i++) {
        double value;
        if (yomp_character_get_var(playground->world, playground->hero, SHOWN_VARS[i], &value, NULL))
            add_row(rows, SHOWN_VARS[i], YOMP_UI_BRIGHT, "%.0f", value);
    }
    for (const yomp_slot_state *slot = playground->slots; slot < playground->slots + YOMP_SHOWN_SLOTS; slot++)
        if (slot->action)
            add_row(rows, slot->name, YOMP_UI_ACCENT, "%s: %s", slot->action, slot->phase);
        else
            add_row(rows, slot->name, YOMP_UI_DIM, "-");
}

static void add_weapon_rows(table *rows, const yomp_playground *playground) {
    add_row(rows, "weapon", YOMP_UI_ACCENT, "%s", playground->likeness.shown.weapon);
    yomp_var_state var;
    for (size_t i = 0;
         i < MOST_WEAPON_VARS && yomp_character_weapon_var(playground->world, playground->hero, i, &var); i++)
        if (var.boolean)
            add_row(rows, var.name, YOMP_UI_BRIGHT, "%s", var.value != 0 ? "true" : "false");
        else
            add_row(rows, var.name, YOMP_UI_BRIGHT, "%.*f", var.value == floor(var.value) ? 0 : 2, var.value);
}

static void add_world_rows(table *rows, const yomp_playground *playground) {
    double age = playground->clock - playground->reloaded_at;
    const yomp_meeting *meeting = &playground->meeting;
    if (meeting->def.server)
        add_row(rows, "hosting", YOMP_UI_DIM, "port %d", yomp_server_port(meeting->def.server));
    if (meeting->def.client)
        add_row(rows, "round trip", YOMP_UI_DIM, "%.0f ms", 1000 * meeting->status.round_trip);
    else if (playground->reload == YOMP_RELOAD_FAILED)
        add_row(rows, "files", YOMP_UI_BAD, "reload failed");
    else if (yomp_tuner_count_unsaved(playground))
        add_row(rows, "files", YOMP_UI_ACCENT, "%d unsaved", yomp_tuner_count_unsaved(playground));
    else if (playground->reload == YOMP_RELOAD_APPLIED)
        add_row(rows, "files", age < RELOAD_SECONDS ? YOMP_UI_GOOD : YOMP_UI_DIM, "reloaded");
    else if (!playground->replay)
        add_row(rows, "files", YOMP_UI_DIM, "watching");

    if (playground->paused)
        add_row(rows, "paused", YOMP_UI_ACCENT, "tick %llu",
                (unsigned long long)yomp_world_tick(playground->world));
    if (playground->time_scale != 1)
        add_row(rows, "time", YOMP_UI_ACCENT, "1/%.0f speed", 1 / playground->time_scale);
}

/// Aiming puts the hero in the lower left, which in a small window the whole table would cover.
static bool hides_hero(const layout *page, const yomp_camera *camera, const table *rows) {
    return camera->view < YOMP_FIRST_PERSON_VIEW && camera->aim > 0.5f && !camera->left_shoulder &&
           rows->count * page->line > page->canvas->height / 2;
}

static void draw_status(const layout *page, const yomp_playground *playground) {
    table rows = {0};
    add_hero_rows(&rows, playground);
    int of_hero = rows.count;
    add_weapon_rows(&rows, playground);
    add_world_rows(&rows, playground);
    if (hides_hero(page, &playground->camera, &rows)) {
        rows.count -= of_hero;
        memmove(rows.rows, rows.rows + of_hero, (size_t)rows.count * sizeof *rows.rows);
    }
    int labels = LABEL_COLUMNS, columns = STATUS_COLUMNS;
    for (int i = 0; i < rows.count; i++)
        labels = max_int(labels, yomp_count_columns(rows.rows[i].label) + 1);
    for (int i = 0; i < rows.count; i++)
        columns = max_int(columns, labels + yomp_count_columns(rows.rows[i].value));

    int x = 2 * page->gap, y = 2 * page->gap, heading = page->canvas->cells[YOMP_TEXT_LARGE].height;
    panel(page, (yomp_box){x, y, columns * page->column, heading + rows.count * page->line}, YOMP_UI_PLATE);
    char speed[48];
    const yomp_character_state *state = &playground->likeness.shown;
    bool steers_upward = strcmp(state->mode, "climb") == 0 || strcmp(state->mode, "swim") == 0;
    snprintf(speed, sizeof speed, "%.2f", steers_upward ? vec3_length(state->velocity) : state->speed);
    int end = yomp_canvas_text(page->canvas, x, y, YOMP_TEXT_LARGE, YOMP_UI_BRIGHT, speed);
    print(page, end + page->column, y + (heading - page->line) * 3 / 4, YOMP_UI_DIM, "m/s");
    y += heading;
    for (int i = 0; i < rows.count; i++, y += page->line) {
        print(page, x, y, YOMP_UI_DIM, rows.rows[i].label);
        print(page, x + labels * page->column, y, rows.rows[i].colour, rows.rows[i].value);
    }
}

// ---- The weapons

static yomp_colour weapon_colour(const yomp_playground *playground, int index) {
    const yomp_rack_place *place = &playground->rack.places.items[index];
    if (place->broken)
        return YOMP_UI_BAD;
    if (strcmp(place->name, playground->likeness.shown.weapon) == 0)
        return YOMP_UI_ACCENT;
    return index == playground->rack.chosen ? YOMP_UI_BRIGHT : YOMP_UI_DIM;
}

/// Empty if it has none. A picture shows the stock keys.
static const char *weapon_key(const yomp_controls *controls, int index) {
    static const char *const STOCK[NUMBER_KEYS] = {"1", "2", "3", "4", "5", "6", "7", "8", "9", "0"};
    char command[32];
    snprintf(command, sizeof command, "weapon_%d", index + 1);
    return index < 0 || index >= NUMBER_KEYS ? ""
           : controls                        ? yomp_controls_key(controls, command)
                                             : STOCK[index];
}

/// A long list scrolls, to keep the chosen weapon in view.
static void draw_rack(const layout *page, const yomp_playground *playground) {
    enum { CAP_COLUMNS = 2 };
    const yomp_rack *rack = &playground->rack;
    int total = (int)rack->places.count;
    int first = max_int(min_int(rack->chosen - RACK_ROWS / 2, total - RACK_ROWS), 0);
    int end = min_int(first + RACK_ROWS, total), columns = RACK_COLUMNS, lines = end < total;
    int keys = 0;
    for (int i = first; i < end; i++)
        keys = max_int(keys, CAP_COLUMNS + yomp_count_columns(weapon_key(playground->controls, i)));
    for (int i = first; i < end; i++) {
        lines += rack->places.items[i].present;
        columns = max_int(columns, keys + yomp_count_columns(rack->places.items[i].name));
    }

    int x = page->width - 2 * page->gap - columns * page->column, y = 2 * page->gap;
    if (page->width < page->canvas->width && x < 2 * STATUS_COLUMNS * page->column)
        return;
    panel(page, (yomp_box){x, y, columns * page->column, lines * page->line}, YOMP_UI_PLATE);
    for (int i = first; i < end; i++) {
        if (!rack->places.items[i].present)
            continue;
        yomp_colour colour = weapon_colour(playground, i);
        if (*weapon_key(playground->controls, i))
            key_cap(page, x, y, colour, weapon_key(playground->controls, i));
        print(page, x + keys * page->column, y, colour, rack->places.items[i].name);
        y += page->line;
    }
    if (end < total)
        print(page, x + keys * page->column, y, YOMP_UI_DIM, "...");
}

// ---- The strips at the bottom

/// Flows the help into lines, and returns the columns and lines that it takes. Draws it if given a `place`.
static yomp_box flow_help(const layout *page, const yomp_controls *controls, const yomp_box *place) {
    enum { CAP_COLUMNS = 2, BETWEEN_COLUMNS = 2 };
    yomp_box used = {.height = 1};
    const yomp_help *help;
    for (int i = 0, column = 0; (help = yomp_controls_help(controls, i)) != NULL; i++) {
        if (!help->basic)
            continue;
        int columns = yomp_count_columns(help->keys) + CAP_COLUMNS + yomp_count_columns(help->effect);
        if (column > 0 && column + columns > widest_strip(page)) {
            column = 0;
            used.height++;
        }
        if (place) {
            int y = place->y + (used.height - 1) * page->line;
            int x = key_cap(page, place->x + column * page->column, y, YOMP_UI_BRIGHT, help->keys);
            print(page, x + page->column * 2 / 3, y, YOMP_UI_DIM, help->effect);
        }
        used.width = max_int(used.width, column + columns);
        column += columns + BETWEEN_COLUMNS;
    }
    return used;
}

static void draw_help(layout *page, const yomp_controls *controls) {
    yomp_box size = flow_help(page, controls, NULL);
    if (size.height > MOST_HELP_LINES && page->width < page->canvas->width)
        return;
    yomp_box inside = strip(page, size.width, size.height, YOMP_UI_PLATE);
    flow_help(page, controls, &inside);
}

static void draw_notice(layout *page, yomp_colour background, yomp_colour colour, const char *text) {
    int columns = min_int(yomp_count_columns(text), min_int(widest_strip(page), NOTICE_COLUMNS));
    yomp_box inside = strip(page, columns, yomp_count_lines(text, columns), background);
    yomp_canvas_paragraph(page->canvas, inside.x, inside.y, columns, colour, text);
}

static void draw_faults(layout *page, const yomp_playground *playground) {
    const char *reload_fault = playground->reload_fault.message;
    if (playground->reload == YOMP_RELOAD_FAILED)
        draw_notice(page, FAULT_PANEL, YOMP_UI_BRIGHT, reload_fault);
    if (playground->controls && playground->controls->file.fault.message[0])
        draw_notice(page, FAULT_PANEL, YOMP_UI_BRIGHT, playground->controls->file.fault.message);
    if (*playground->meeting.desync.message)
        draw_notice(page, FAULT_PANEL, YOMP_UI_BRIGHT, playground->meeting.desync.message);
    if (*playground->meeting.news.message)
        draw_notice(page, playground->meeting.status.phase == YOMP_JOINING ? YOMP_UI_PLATE : FAULT_PANEL,
                    YOMP_UI_BRIGHT, playground->meeting.news.message);
    else if (yomp_is_meeting(&playground->meeting) && !yomp_playground_has_control(playground))
        draw_notice(page, YOMP_UI_PLATE, YOMP_UI_BRIGHT, "Watching: the server has given you no character");
    if (playground->hook_fault)
        draw_notice(page, FAULT_PANEL, YOMP_UI_BRIGHT, playground->hook_fault);
    for (size_t i = 0; i < playground->rack.places.count; i++) {
        const yomp_rack_place *place = &playground->rack.places.items[i];
        if (place->broken && strcmp(place->fault.message, reload_fault) != 0)
            draw_notice(page, FAULT_PANEL, YOMP_UI_BRIGHT, place->fault.message);
    }
}

static const char *wording_of(const char *reason) {
    static const struct {
        const char *reason, *words;
    } WORDINGS[] = {{"condition", "needs"},
                    {"cost", "needs more"},
                    {"cooldown", "needs: its cooldown to end"},
                    {"sequence", "needs: the action that it comes after"},
                    {"blocked", "must wait for"},
                    {"locked", "is locked by"},
                    {"airborne", "needs: ground to push off"},
                    {"zero", "needs: a speed above 0"},
                    {"pick_up", "cannot be picked up"}};
    for (int i = 0; reason && i < YOMP_COUNT(WORDINGS); i++)
        if (strcmp(reason, WORDINGS[i].reason) == 0)
            return WORDINGS[i].words;
    return "was refused";
}

static void draw_refusal(layout *page, const yomp_event *refusal) {
    yomp_text text = {0};
    yomp_text_print(&text, "%s %s", refusal->subject ? refusal->subject : "input",
                    wording_of(refusal->reason));
    if (refusal->detail)
        yomp_text_print(&text, ": %s", refusal->detail);
    draw_notice(page, YOMP_UI_PLATE, YOMP_UI_ACCENT, yomp_text_string(&text));
    yomp_text_free(&text);
}

/// While ghosts are watched or the past is shown, the usual keys are not those that matter.
static void draw_way_back(layout *page, const yomp_playground *playground, const yomp_controls *controls) {
    yomp_text text = {0};
    if (yomp_playground_is_live(playground))
        yomp_text_print(&text, "Move to play on. %s hides the ghosts.",
                        yomp_controls_key(controls, "ghosts"));
    else
        yomp_text_print(&text, "%s and %s wind. %s resumes here.", yomp_controls_key(controls, "rewind"),
                        yomp_controls_key(controls, "fast_forward"), yomp_controls_key(controls, "resume"));
    draw_notice(page, YOMP_UI_PLATE, YOMP_UI_DIM, yomp_text_string(&text));
    yomp_text_free(&text);
}

static layout lay_out(yomp_canvas *canvas, const yomp_playground *playground) {
    int line = canvas->cells[YOMP_TEXT_BODY].height, gap = line / 2;
    yomp_room room = yomp_panels_room(playground->panels, canvas);
    int column = canvas->cells[YOMP_TEXT_BODY].width;
    return (layout){canvas, column, line, gap, room.above - 2 * gap, room.beside};
}

void yomp_hud_draw_faults(yomp_canvas *canvas, const yomp_playground *playground, int bottom) {
    layout page = lay_out(canvas, playground);
    page.bottom = bottom;
    page.width = max_int(page.width, min_int(FAULT_COLUMNS * page.column, canvas->width));
    draw_faults(&page, playground);
}

int yomp_hud_draw(yomp_canvas *canvas, const yomp_playground *playground, const yomp_controls *controls) {
    layout page = lay_out(canvas, playground);
    // These are of the hero, whom the camera leaves for the ghosts.
    bool with_hero = !playground->apparition.watching;
    if (with_hero)
        draw_status(&page, playground);
    if (with_hero && !playground->replay)
        draw_rack(&page, playground);

    bool playing = with_hero && yomp_playground_is_live(playground);
    if (controls && playing)
        draw_help(&page, controls);
    else if (controls)
        draw_way_back(&page, playground, controls);
    if (*playground->notice.message && playground->clock - playground->noticed_at < NOTICE_SECONDS)
        draw_notice(&page, YOMP_UI_PLATE, playground->notice_is_fault ? YOMP_UI_ACCENT : YOMP_UI_BRIGHT,
                    playground->notice.message);
    if (controls && playground->camera.view == YOMP_FREE_VIEW) {
        char notice[64];
        snprintf(notice, sizeof notice, "Free view: %s goes back", yomp_controls_key(controls, "free_view"));
        draw_notice(&page, YOMP_UI_PLATE, YOMP_UI_BRIGHT, notice);
    }
    if (playground->refusal.name && playground->clock - playground->refused_at < REFUSAL_SECONDS)
        draw_refusal(&page, &playground->refusal);
    if (controls && playing && !controls->mouse_taken && !controls->pad_in_use)
        draw_notice(&page, YOMP_UI_PLATE, YOMP_UI_BRIGHT, "Click to look around");
    return page.bottom;
}
