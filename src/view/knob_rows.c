#include "view/knob_rows.h"

#include "lua/files.h"

#include <stdio.h>
#include <string.h>

enum { LABEL_COLUMNS = 15, SOURCE_COLUMNS = 10, LEAST_COUNT = 10 };
static const yomp_colour FAINT = 0x94a2b888;
/// A field's range is what is legal, and far more than is useful: a track reaches this many times its value.
static const double HEADROOM = 2;

/// The next of 1, 2, 5, 10, 20 and so on.
static double round_up(double size) {
    double decade = pow(10, floor(log10(size)));
    return decade * (size <= decade ? 1 : size <= 2 * decade ? 2 : size <= 5 * decade ? 5 : 10);
}

static yomp_knob_track track_for(const yomp_knob *knob, yomp_key key) {
    const double least_whole = 10, widest_shown_whole = 360, no_real_limit = 1e6;
    bool bounded = knob->low < knob->high;
    double size = fabs(knob->number) > 0 ? fabs(knob->number) : fabs(knob->about->preset);
    double reach = size > 0 ? round_up(HEADROOM * size) : 1;
    if (knob->whole || (size == 0 && knob->high > widest_shown_whole))
        reach = max_double(reach, least_whole);
    if (knob->unit && strcmp(knob->unit, "degrees") == 0 && size == 0)
        reach = widest_shown_whole / 4;
    yomp_knob_track track = {
        key, knob->number < 0 || (knob->low < 0 && knob->low > -no_real_limit) ? -reach : 0, reach};
    if (bounded)
        track = (yomp_knob_track){key, max_double(track.low, knob->low), min_double(track.high, knob->high)};
    return track;
}

/// A value that is let go at the end of its track gets a longer one.
static yomp_knob_track find_track(yomp_ui *ui, const yomp_knob *knob, const char *label,
                                  yomp_knob_tracks *tracks) {
    yomp_knob_track fresh = track_for(knob, ui->scope);
    for (size_t i = 0; i < tracks->count; i++) {
        yomp_knob_track *track = &tracks->items[i];
        if (track->key != ui->scope)
            continue;
        bool outgrown = knob->number >= track->high || (knob->number < 0 && knob->number <= track->low);
        if (outgrown && !yomp_ui_is_held(ui, label))
            *track = (yomp_knob_track){fresh.key, min_double(fresh.low, track->low),
                                       max_double(fresh.high, track->high)};
        return *track;
    }
    (void)YOMP_PUSH(*tracks, fresh);
    return fresh;
}

static void explain(yomp_ui *ui, const yomp_knob *knob) {
    char range[96] = "", place[YOMP_LONGEST_FIELD] = "No file gives it, so it has its default.";
    if (knob->low < knob->high && isfinite(knob->high))
        snprintf(range, sizeof range, " From %g to %g.", knob->low, knob->high);
    if (knob->path)
        snprintf(place, sizeof place, "%s:%d", knob->path, knob->line);
    yomp_ui_hint(ui, "%s%s%s\n%s%s\n%s%s", knob->field, knob->text ? " = " : "", knob->text ? knob->text : "",
                 knob->about->help, range, place,
                 knob->overridden ? "\nThe weapon in hand overrides it."
                 : knob->text     ? "\nAn expression is edited in its file."
                                  : "");
}

static void draw_source(yomp_ui *ui, const yomp_knob *knob, yomp_box box) {
    char name[YOMP_UI_LONGEST_TEXT] = "default";
    const char *slash = knob->path ? strrchr(knob->path, '/') : NULL, *file = slash ? slash + 1 : knob->path;
    if (file)
        snprintf(name, sizeof name, "%.*s", (int)strcspn(file, "."), file);
    bool is_stock = file && strncmp(knob->path, YOMP_STOCK_PREFIX, strlen(YOMP_STOCK_PREFIX)) == 0;
    yomp_colour colour = knob->unsaved ? YOMP_UI_ACCENT
                         : !file       ? FAINT
                         : is_stock    ? YOMP_UI_DIM
                                       : YOMP_UI_GOOD;
    yomp_ui_write(ui, box, YOMP_ALIGN_RIGHT, colour, name);
    if (knob->overridden) {
        int width = yomp_count_columns(name) * ui->column;
        width = width < box.width ? width : box.width;
        yomp_ui_fill(ui, (yomp_box){box.x + box.width - width, box.y + box.height / 2, width, 1},
                     YOMP_UI_BAD);
    }
    ui->last = box;
    explain(ui, knob);
}

static const char *short_unit(const char *unit) {
    static const char *const UNITS[][2] = {{"degrees", "\u00b0"},
                                           {"degrees/s", "\u00b0/s"},
                                           {"degrees/m", "\u00b0/m"},
                                           {"m/s^2", "m/s\u00b2"},
                                           {"m per m/s", "s"}};
    for (int i = 0; unit && i < YOMP_COUNT(UNITS); i++)
        if (strcmp(unit, UNITS[i][0]) == 0)
            return UNITS[i][1];
    return unit ? unit : "";
}

static bool draw_number(yomp_ui *ui, const yomp_knob *knob, const char *label, yomp_knob_tracks *tracks,
                        char *literal) {
    yomp_knob_track track = find_track(ui, knob, label, tracks);
    // A whole var or amount is most likely a count of rounds. A fraction can still be typed.
    bool counts = knob->about->type != &yomp_float_type && !knob->unit &&
                  knob->number == floor(knob->number) && track.high >= LEAST_COUNT;
    yomp_slider slider = {label,
                          short_unit(knob->unit),
                          track.low,
                          track.high,
                          .step = knob->whole || counts,
                          .label_columns = LABEL_COLUMNS,
                          .marked = knob->unsaved};
    double value = knob->number;
    bool changed = yomp_ui_slider(ui, &slider, &value);
    explain(ui, knob);
    snprintf(literal, YOMP_LONGEST_LITERAL, "%.12g", value);
    return changed;
}

/// A click on a choice goes on to the next.
static bool draw_word(yomp_ui *ui, const yomp_knob *knob, const char *label, char *literal) {
    yomp_box box = yomp_ui_take(ui, ui->row);
    ui->last = yomp_ui_cut(ui, &box, LABEL_COLUMNS * ui->column);
    yomp_ui_write(ui, ui->last, YOMP_ALIGN_LEFT, knob->unsaved ? YOMP_UI_ACCENT : YOMP_UI_TEXT, label);
    explain(ui, knob);
    if (knob->kind == YOMP_KNOB_EXPRESSION) {
        yomp_ui_write(ui, box, YOMP_ALIGN_LEFT, YOMP_UI_DIM, knob->text);
        return false;
    }
    if (knob->kind == YOMP_KNOB_FLAG) {
        bool on = knob->number != 0;
        snprintf(literal, YOMP_LONGEST_LITERAL, "%s", on ? "false" : "true");
        yomp_ui_place(ui, yomp_ui_cut(ui, &box, 2 * (ui->line * 3 / 4)));
        return yomp_ui_toggle(ui, "", &on);
    }
    const char *const *choices = knob->about->choices, *const *chosen = choices + (int)knob->number;
    snprintf(literal, YOMP_LONGEST_LITERAL, "\"%s\"", chosen[1] ? chosen[1] : choices[0]);
    yomp_ui_place(ui, yomp_box_inset(yomp_ui_cut(ui, &box, LABEL_COLUMNS * ui->column), 0, ui->gap / 3));
    return yomp_ui_button(ui, *chosen);
}

bool yomp_draw_knob(yomp_ui *ui, const yomp_knob *knob, const char *label, yomp_knob_tracks *tracks,
                    char literal[YOMP_LONGEST_LITERAL]) {
    yomp_box row = yomp_ui_take(ui, ui->row), clip = ui->canvas->clip;
    if ((row.y + row.height < clip.y || row.y > clip.y + clip.height) && !ui->held && !ui->edited)
        return false;
    draw_source(ui, knob, yomp_ui_cut(ui, &row, -SOURCE_COLUMNS * ui->column));
    yomp_ui_cut(ui, &row, ui->column);
    yomp_ui_place(ui, row);
    return knob->kind == YOMP_KNOB_NUMBER ? draw_number(ui, knob, label, tracks, literal)
                                          : draw_word(ui, knob, label, literal);
}
