// The ghosts in numbers: what was changed, what came of it, and both runs on one plot.
#include "view/ghost_labels.h"
#include "view/panels.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name, *unit;
    int decimals;
} MEASURES[YOMP_MEASURES] = {
    [YOMP_DISTANCE] = {"distance", " m", 2},
    [YOMP_TOP_SPEED] = {"top speed", " m/s", 2},
    [YOMP_HIGHEST_JUMP] = {"highest jump", " m", 2},
    [YOMP_LONGEST_JUMP] = {"longest jump", " m", 2},
    [YOMP_AIR_TIME] = {"in the air", " s", 2},
    [YOMP_JUMPS] = {"jumps", "", 0},
    [YOMP_SHOTS] = {"shots", "", 0},
    [YOMP_DAMAGE_DEALT] = {"damage dealt", "", 0},
    [YOMP_DAMAGE_TAKEN] = {"damage taken", "", 0},
    [YOMP_STAMINA_SPENT] = {"stamina used", "", 0},
};
static const yomp_colour INKS[YOMP_GHOSTS] = {YOMP_OLD_INK, YOMP_NEW_INK};

/// In columns and in lines.
enum { FIGURE_WIDTH = 7, CHANGE_WIDTH = 10, PLOT_NAME_WIDTH = 6, PLOT_HEIGHT = 2, MOST_LISTED = 4 };
/// In heights of the screen, and in halves of that.
static const float LEAST_ROOM = 0.8f, UNDER_BRIEF_CARD = 0.22f, OVER_TIMELINE = 0.15f;
/// A plot spans at least this many metres, or metres a second.
static const float LEAST_SPAN = 1;

static void draw_row(yomp_ui *ui, const char *name, const char *old_text, const char *new_text,
                     const char *change, bool differs) {
    yomp_box row = yomp_ui_take(ui, ui->line);
    yomp_ui_write(ui, yomp_ui_cut(ui, &row, -CHANGE_WIDTH * ui->column), YOMP_ALIGN_RIGHT, YOMP_UI_BRIGHT,
                  change);
    yomp_ui_write(ui, yomp_ui_cut(ui, &row, -FIGURE_WIDTH * ui->column), YOMP_ALIGN_RIGHT,
                  differs ? YOMP_NEW_INK : YOMP_UI_DIM, new_text);
    yomp_ui_write(ui, yomp_ui_cut(ui, &row, -FIGURE_WIDTH * ui->column), YOMP_ALIGN_RIGHT,
                  differs ? YOMP_OLD_INK : YOMP_UI_DIM, old_text);
    yomp_ui_write(ui, row, YOMP_ALIGN_LEFT, differs ? YOMP_UI_TEXT : YOMP_UI_DIM, name);
}

static void draw_measures(yomp_ui *ui, const yomp_ghosts *ghosts) {
    draw_row(ui, "", "old", "new", "", true);
    for (int i = 0; i < YOMP_MEASURES; i++) {
        double before = ghosts->sides[YOMP_OLD].measures[i], after = ghosts->sides[YOMP_NEW].measures[i];
        char old_text[32], new_text[32], change[32] = "";
        snprintf(old_text, sizeof old_text, "%.*f", MEASURES[i].decimals, before);
        snprintf(new_text, sizeof new_text, "%.*f", MEASURES[i].decimals, after);
        bool differs = strcmp(old_text, new_text) != 0;
        if (differs)
            snprintf(change, sizeof change, "%+.*f%s", MEASURES[i].decimals, after - before,
                     MEASURES[i].unit);
        if (!yomp_ghosts_finished(ghosts) && (before != 0 || after != 0))
            draw_row(ui, MEASURES[i].name, "", "", "", false);
        else if (differs || (before != 0 && i < YOMP_JUMPS))
            draw_row(ui, MEASURES[i].name, old_text, new_text, change, differs);
    }
}

static void draw_amendment(yomp_ui *ui, const yomp_amendment *change) {
    const char *parts[] = {*change->after ? change->after : "unset", "to",
                           *change->before ? change->before : "unset"};
    const yomp_colour colours[] = {YOMP_NEW_INK, YOMP_UI_DIM, YOMP_OLD_INK};
    yomp_box row = yomp_ui_take(ui, ui->line);
    for (int i = 0; i < YOMP_COUNT(parts); i++) {
        int columns = yomp_count_columns(parts[i]);
        columns = columns < CHANGE_WIDTH ? columns : CHANGE_WIDTH;
        yomp_ui_write(ui, yomp_ui_cut(ui, &row, -columns * ui->column), YOMP_ALIGN_LEFT, colours[i],
                      parts[i]);
    }
    // The end of a long name says most.
    int extra = yomp_count_columns(change->field) - row.width / ui->column;
    const char *shown = change->field;
    while (extra > shown - change->field && strchr(shown, '.'))
        shown = strchr(shown, '.') + 1;
    yomp_ui_write(ui, row, YOMP_ALIGN_LEFT, YOMP_UI_BRIGHT, shown);
    yomp_ui_hint(ui, "%s: %s to %s", change->field, parts[2], parts[0]);
}

static void draw_amendments(yomp_ui *ui, const yomp_ghosts *ghosts) {
    const yomp_amendments *changes = &ghosts->changes;
    for (int i = 0; i < changes->count && i < MOST_LISTED; i++)
        draw_amendment(ui, &changes->items[i]);
    if (changes->count > MOST_LISTED)
        yomp_ui_label(ui, YOMP_UI_DIM, "and %s%d more", changes->more ? "over " : "",
                      changes->count - MOST_LISTED);
    if (ghosts->map_changed)
        yomp_ui_label(ui, YOMP_UI_BRIGHT, "the map has changed");
}

static float speed_at(const yomp_ghost *ghost, size_t index) {
    return ghost->footfalls.items[index].state.speed;
}

/// Above where it started; under plain gravity, that is the change in y.
static float height_at(const yomp_ghost *ghost, size_t index) {
    return ghost->footfalls.items[index].climbed;
}

static void trace(yomp_ui *ui, yomp_box box, const yomp_ghosts *ghosts,
                  float (*value)(const yomp_ghost *, size_t)) {
    float low = 0, high = LEAST_SPAN;
    for (int side = 0; side < YOMP_GHOSTS; side++)
        for (size_t i = 0; i < ghosts->compared; i++) {
            low = min_float(low, value(&ghosts->sides[side], i));
            high = max_float(high, value(&ghosts->sides[side], i));
        }
    float across = (float)box.width / (float)ghosts->excerpt.ticks, scale = (float)box.height / (high - low);
    size_t stride = (size_t)max_float(1 / across, 1);
    for (int side = 0; side < YOMP_GHOSTS; side++)
        for (size_t i = stride; i < ghosts->compared; i += stride)
            yomp_canvas_line(ui->canvas, (float)box.x + across * (float)(i - stride),
                             (float)box.y + scale * (high - value(&ghosts->sides[side], i - stride)),
                             (float)box.x + across * (float)i,
                             (float)box.y + scale * (high - value(&ghosts->sides[side], i)),
                             (float)ui->line / 12, INKS[side]);
}

/// Dragging it holds the ghosts at that moment.
static void draw_plot(yomp_ui *ui, yomp_apparition *apparition, const yomp_ghosts *ghosts, const char *name,
                      float (*value)(const yomp_ghost *, size_t)) {
    yomp_box well = yomp_box_inset(yomp_ui_take(ui, PLOT_HEIGHT * ui->line), 0, ui->gap / 2);
    yomp_ui_write(ui, yomp_ui_cut(ui, &well, PLOT_NAME_WIDTH * ui->column), YOMP_ALIGN_LEFT, YOMP_UI_DIM,
                  name);
    yomp_box box = yomp_box_inset(well, ui->gap, ui->gap);
    if (yomp_ui_touch(ui, name, well).held) {
        apparition->ticks = (double)(ui->input.x - box.x) / box.width * (double)ghosts->excerpt.ticks;
        apparition->held = true;
        apparition->with_playhead = false;
    }
    yomp_ui_fill(ui, well, YOMP_UI_WELL);
    trace(ui, box, ghosts, value);
    double share = clamp_double(apparition->ticks / (double)ghosts->excerpt.ticks, 0, 1);
    yomp_canvas_box(ui->canvas,
                    (yomp_box){box.x + (int)(share * box.width), well.y, ui->line / 12 + 1, well.height}, 0,
                    YOMP_UI_BRIGHT);
}

static void draw_verdict(yomp_ui *ui, const yomp_ghosts *ghosts) {
    if (!yomp_ghosts_finished(ghosts))
        yomp_ui_label(ui, YOMP_UI_DIM, "simulating...");
    else if (ghosts->parted_at)
        yomp_ui_label(ui, YOMP_UI_TEXT, "They part at %.1f s, end %.2f m apart.",
                      (double)ghosts->parted_at / ghosts->hz, ghosts->last_gap);
    else
        yomp_ui_label(ui, YOMP_UI_TEXT, "They take the same path.");
}

static void draw_buttons(yomp_ui *ui, yomp_apparition *apparition) {
    bool loops = !apparition->held && !apparition->with_playhead;
    yomp_ui_share(ui, 2);
    if (yomp_ui_tab(ui, "Loop", loops)) {
        apparition->held = loops;
        apparition->with_playhead = apparition->last_loop = false;
    }
    yomp_ui_hint(ui, "Drag a plot to hold them at one moment.");
    if (yomp_ui_tab(ui, "Follow", apparition->watching)) {
        apparition->never_leads = apparition->watching;
        apparition->watching = !apparition->watching;
        apparition->undecided = false;
    }
    yomp_ui_hint(
        ui, "The camera goes with the ghosts until you move. Turned off, it stays with you on a reload too.");
}

/// Beside another panel it keeps short. That must not go by where it is, which goes by how tall it is.
static bool is_brief(const yomp_playground *playground, const yomp_canvas *canvas) {
    return (float)yomp_panels_room(playground->panels, canvas).unclaimed < LEAST_ROOM * (float)canvas->height;
}

/// The ghosts are framed in what the panels leave, which takes in the room under a short card.
static void update(void *state, yomp_playground *playground, const yomp_canvas *canvas, bool open) {
    (void)state;
    if (!open)
        return;
    yomp_room room = yomp_panels_room(playground->panels, canvas);
    bool brief = is_brief(playground, canvas);
    float width = (float)(brief ? room.midway : room.beside), height = (float)canvas->height;
    yomp_vantage *vantage = &playground->apparition.vantage;
    vantage->aside = ((float)canvas->width - width) / height;
    vantage->below = (brief ? UNDER_BRIEF_CARD : 0) - (room.above < canvas->height ? OVER_TIMELINE : 0);
    vantage->half_width = width / height;
}

static void draw(void *state, yomp_ui *ui, yomp_playground *playground) {
    (void)state;
    yomp_apparition *apparition = &playground->apparition;
    const yomp_ghosts *ghosts = yomp_shown_ghosts(playground);
    if (!ghosts) {
        yomp_ui_paragraph(
            ui, YOMP_UI_TEXT,
            "Run and jump about, then save a profile or drag a slider. Your last ten seconds of "
            "input play again here, under the old rules and the new.");
        return;
    }
    bool brief = is_brief(playground, ui->canvas);
    draw_amendments(ui, ghosts);
    if (!brief) {
        draw_plot(ui, apparition, ghosts, "height", height_at);
        draw_plot(ui, apparition, ghosts, "speed", speed_at);
    }
    draw_measures(ui, ghosts);
    draw_verdict(ui, ghosts);
    if (playground->controls && !brief)
        draw_buttons(ui, apparition);
}

const yomp_panel yomp_ghosts_panel = {
    .name = "ghosts",
    .title = "Ghosts",
    .dock = YOMP_DOCK_RIGHT,
    .columns = 40,
    .draw = draw,
    .update = update,
};
