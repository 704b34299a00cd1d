// The strip that is scrubbed: the hero's speed over the last minute or a recording, and the transport.
#include "view/controls.h"
#include "view/ghost_labels.h"
#include "view/panels.h"
#include "view/playhead.h"

#include <stdio.h>

static const yomp_colour SPEED = 0x5f7391ffu, SPEED_PASSED = 0xa9bddbffu, GHOSTS_SPAN = 0xff7db824u;
/// Metres a second that the strip's height stands for, at least.
static const float LEAST_TOP_SPEED = 5;
static const double LEAST_SECONDS = 15;
/// In lines and in columns.
enum { STRIP_HEIGHT = 2, LEAST_BETWEEN_TIMES = 9 };

/// How ticks lie along the strip.
typedef struct ruler {
    yomp_box box;
    double first, ticks;
} ruler;

/// A history ends at the right.
static ruler ruler_for(const yomp_playground *playground, yomp_box box) {
    yomp_span span = yomp_timeline_span(playground->timeline);
    double ticks = max_double((double)(span.last - span.first), 1);
    if (!playground->replay)
        ticks = clamp_double(ticks * playground->tick_seconds, LEAST_SECONDS, YOMP_HISTORY_SECONDS) /
                playground->tick_seconds;
    return (ruler){box, (double)span.last - ticks, ticks};
}

static int x_of(const ruler *along, double tick) {
    return along->box.x + (int)(clamp_double((tick - along->first) / along->ticks, 0, 1) * along->box.width);
}

static double tick_at(const ruler *along, int x) {
    return along->first + along->ticks * (x - along->box.x) / along->box.width;
}

static void draw_pulses(yomp_ui *ui, const yomp_timeline *timeline, const ruler *along) {
    yomp_span span = yomp_timeline_span(timeline);
    float top = max_float(yomp_chart_read(&timeline->chart, span.first, span.last).speed, LEAST_TOP_SPEED);
    yomp_box box = along->box;
    int lane = ui->line / 5, floor = box.y + box.height, room = box.height - 3 * lane;
    for (int x = x_of(along, (double)span.first); x < box.x + box.width; x++) {
        double from = max_double(tick_at(along, x), (double)span.first);
        yomp_pulse pulse =
            yomp_chart_read(&timeline->chart, (uint64_t)from,
                            (uint64_t)clamp_double(tick_at(along, x + 1), from, (double)span.last));
        int height = 1 + (int)((float)room * pulse.speed / top);
        yomp_canvas_box(ui->canvas, (yomp_box){x, floor - height, 1, height}, 0,
                        from <= (double)span.tick ? SPEED_PASSED : SPEED);
        if (pulse.flags & YOMP_PULSE_AIRBORNE)
            yomp_canvas_box(ui->canvas, (yomp_box){x, box.y, 1, lane}, 0, YOMP_UI_BLUE);
        if (pulse.flags & YOMP_PULSE_ACTING)
            yomp_canvas_box(ui->canvas, (yomp_box){x, box.y + lane + 1, 1, lane}, 0, YOMP_UI_ACCENT);
        if (pulse.flags & YOMP_PULSE_RELOADED)
            yomp_canvas_box(ui->canvas, (yomp_box){x, box.y, 1, box.height}, 0, YOMP_UI_GOOD);
    }
}

/// A recording counts from its start, and a history back from the present.
static double seconds_at(const yomp_playground *playground, double tick) {
    yomp_span span = yomp_timeline_span(playground->timeline);
    return (tick - (double)(playground->replay ? span.first : span.last)) * playground->tick_seconds;
}

static void draw_times(yomp_ui *ui, const yomp_playground *playground, const ruler *along, yomp_box row) {
    double first = seconds_at(playground, along->first), seconds = along->ticks * playground->tick_seconds;
    double least = seconds * LEAST_BETWEEN_TIMES * ui->column / row.width, step = 1;
    for (int i = 0; step < least; i++)
        step *= i % 3 == 1 ? 2.5 : 2; // 1, 2, 5, 10
    for (int i = (int)ceil(first / step); i * step <= first + seconds + playground->tick_seconds; i++) {
        char text[32] = "now";
        if (i || playground->replay)
            snprintf(text, sizeof text, "%.0f s", i * step);
        int width = yomp_count_columns(text) * ui->column;
        int x = x_of(along, along->first + (i * step - first) / playground->tick_seconds);
        yomp_canvas_box(ui->canvas, (yomp_box){x, row.y - ui->gap, 1, ui->gap}, 0, YOMP_UI_DIM);
        x = (int)clamp_double(x - width / 2.0, row.x, row.x + row.width - width);
        yomp_ui_write(ui, (yomp_box){x, row.y, width, row.height}, YOMP_ALIGN_LEFT, YOMP_UI_DIM, text);
    }
}

static void draw_strip(yomp_ui *ui, yomp_playground *playground) {
    yomp_box well = yomp_ui_take(ui, STRIP_HEIGHT * ui->line);
    ruler along = ruler_for(playground, yomp_box_inset(well, ui->gap, ui->gap / 2));
    yomp_ui_contact touch = yomp_ui_touch(ui, "strip", well);
    if (touch.held)
        yomp_playhead_seek(playground, tick_at(&along, ui->input.x));
    else if (touch.over && ui->input.wheel != 0)
        yomp_playhead_seek(playground,
                           (double)yomp_timeline_span(playground->timeline).tick - ui->input.wheel);
    yomp_ui_fill(ui, well, YOMP_UI_WELL);
    const yomp_ghosts *ghosts = yomp_shown_ghosts(playground);
    if (ghosts) {
        double first = (double)ghosts->excerpt.first_tick;
        int x = x_of(&along, first), width = x_of(&along, first + (double)ghosts->excerpt.ticks) - x;
        yomp_canvas_box(ui->canvas, (yomp_box){x, well.y, width, well.height}, 0, GHOSTS_SPAN);
        if (width)
            yomp_canvas_box(
                ui->canvas,
                (yomp_box){x_of(&along, first + playground->apparition.ticks), well.y, 2, well.height}, 0,
                YOMP_NEW_INK);
    }
    draw_pulses(ui, playground->timeline, &along);
    int x = x_of(&along, (double)yomp_timeline_span(playground->timeline).tick), half = ui->line / 12;
    yomp_canvas_box(ui->canvas, (yomp_box){x - half, well.y, 2 * half + 1, well.height}, half,
                    YOMP_UI_BRIGHT);
    draw_times(ui, playground, &along, yomp_ui_take(ui, ui->line));
}

/// Takes its room from the left of the row, or with a negative `side` from the right.
static void draw_button(yomp_ui *ui, yomp_playground *playground, yomp_box *row, int side, const char *label,
                        bool lit, const char *command, void (*run)(yomp_playground *)) {
    int width = (yomp_count_columns(label) + 2) * ui->column;
    if (width > row->width)
        return;
    yomp_ui_place(ui, yomp_ui_cut(ui, row, side * width));
    if (yomp_ui_tab(ui, label, lit))
        run(playground);
    if (playground->controls)
        yomp_ui_hint(ui, "Key: %s", yomp_controls_key(playground->controls, command));
}

static void draw_key_to_colours(yomp_ui *ui, yomp_box *row) {
    const struct {
        const char *name;
        yomp_colour colour;
    } KEY[] = {
        {"reload", YOMP_UI_GOOD}, {"action", YOMP_UI_ACCENT}, {"air", YOMP_UI_BLUE}, {"speed", SPEED_PASSED}};
    for (int i = 0; i < YOMP_COUNT(KEY); i++) {
        int width = (yomp_count_columns(KEY[i].name) + 1) * ui->column;
        if (width <= row->width)
            yomp_ui_write(ui, yomp_ui_cut(ui, row, -width), YOMP_ALIGN_LEFT, KEY[i].colour, KEY[i].name);
    }
}

static void draw_transport(yomp_ui *ui, yomp_playground *playground) {
    yomp_box row = yomp_ui_take(ui, ui->row);
    bool is_live = yomp_playground_is_live(playground);
    char speed[16], place[96];
    snprintf(speed, sizeof speed, "1/%-2.0f", 1 / playground->time_scale);
    draw_button(ui, playground, &row, 1, playground->paused ? "Play " : "Pause", false, "pause",
                yomp_playground_toggle_pause);
    draw_button(ui, playground, &row, 1, "<", false, "step_back", yomp_playhead_step_back);
    draw_button(ui, playground, &row, 1, ">", false, "step", yomp_playground_step);
    draw_button(ui, playground, &row, 1, playground->time_scale == 1 ? "Slow" : speed,
                playground->time_scale != 1, "slow_motion", yomp_playground_slow_down);
    draw_button(ui, playground, &row, -1, "Save", false, "save_recording", yomp_playhead_save);
    if (!is_live && !playground->replay)
        draw_button(ui, playground, &row, -1, "Back to now", false, "present", yomp_playhead_to_end);
    if (!is_live)
        draw_button(ui, playground, &row, -1, "Resume here", true, "resume", yomp_playhead_resume);

    yomp_span span = yomp_timeline_span(playground->timeline);
    double seconds = seconds_at(playground, (double)span.tick);
    if (playground->replay)
        snprintf(place, sizeof place, " %.2f s, tick %.0f of %.0f, character %u", seconds, (double)span.tick,
                 (double)span.last, playground->hero);
    else if (span.tick < span.last)
        snprintf(place, sizeof place, " %.2f s ago, tick %.0f", -seconds, (double)span.tick);
    else
        snprintf(place, sizeof place, " now, tick %.0f", (double)span.tick);
    int width = yomp_count_columns(place) * ui->column;
    yomp_ui_write(ui, yomp_ui_cut(ui, &row, width < row.width ? width : row.width), YOMP_ALIGN_LEFT,
                  YOMP_UI_BRIGHT, place);
    draw_key_to_colours(ui, &row);
}

static void draw(void *state, yomp_ui *ui, yomp_playground *playground) {
    (void)state;
    draw_strip(ui, playground);
    draw_transport(ui, playground);
}

const yomp_panel yomp_timeline_panel = {
    .name = "timeline", .title = "Timeline", .dock = YOMP_DOCK_BOTTOM, .draw = draw};
