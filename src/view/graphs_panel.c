// The hero's last seconds as plots, its animation graph, its slots, and what it was refused.
#include "view/insides.h"
#include "view/panels.h"
#include "view/state_chart.h"

#include <stdio.h>

static const double PLOTTED_SECONDS = 6;
/// Metres, and metres a second, that a plot spans at the least.
static const float LEAST_HEIGHT = 1, LEAST_SPEED = 8;
enum { COLUMNS = 43, PLOT_LINES = 2, SHOWN_REFUSALS = 4 };

/// One value for each tick, with straight lines over those that were not read.
static void draw_plot(yomp_ui *ui, const yomp_playground *playground, size_t member, yomp_plot plot) {
    const yomp_logbook *log = &playground->logbook;
    float values[YOMP_LOGGED_TICKS];
    int span = (int)min_double(PLOTTED_SECONDS / playground->tick_seconds, YOMP_LOGGED_TICKS);
    for (int age = 0; age < log->count && plot.count < span; age++) {
        const yomp_logbook_reading *reading = yomp_reading_at(log, age);
        float value = *(const float *)((const char *)reading + member);
        if (isnan(value))
            break;
        uint64_t ticks_ago = yomp_reading_at(log, 0)->tick - reading->tick;
        for (; plot.count < span && (uint64_t)plot.count <= ticks_ago; plot.count++) {
            float later = plot.count ? values[span - plot.count] : value;
            values[span - 1 - plot.count] =
                lerp_float(later, value, 1 / (float)(ticks_ago - (uint64_t)plot.count + 1));
        }
    }
    plot.values = values;
    plot.capacity = span;
    plot.first = span - plot.count;
    plot.lines = PLOT_LINES;
    if (plot.count > 0)
        yomp_ui_plot(ui, &plot);
}

static float lowest_height(const yomp_playground *playground) {
    const yomp_logbook *log = &playground->logbook;
    float lowest = yomp_reading_at(log, 0)->height;
    for (int age = 0; age < log->count && age * playground->tick_seconds < PLOTTED_SECONDS; age++)
        lowest = min_float(lowest, yomp_reading_at(log, age)->height);
    return lowest;
}

static void draw_plots(yomp_ui *ui, const yomp_playground *playground) {
    float floor = roundf(lowest_height(playground) * 100) / 100;
    draw_plot(ui, playground, offsetof(yomp_logbook_reading, speed),
              (yomp_plot){"speed", "m/s", .high = LEAST_SPEED, .colour = YOMP_UI_ACCENT});
    draw_plot(ui, playground, offsetof(yomp_logbook_reading, height),
              (yomp_plot){"height", "m", .low = floor, .high = floor + LEAST_HEIGHT, .colour = YOMP_UI_BLUE});
    draw_plot(ui, playground, offsetof(yomp_logbook_reading, stamina),
              (yomp_plot){"stamina", .colour = YOMP_UI_GOOD});
}

static void draw_slots(yomp_ui *ui, const yomp_kit *kit, const yomp_character *hero, double time) {
    for (int slot = 0; slot < kit->spaces[YOMP_SLOTS].count; slot++) {
        const yomp_running *running = &hero->activity.slots[slot];
        const yomp_phase *phase = yomp_phase_in(kit, running);
        char note[128] = "free";
        double elapsed = time - running->started;
        if (phase)
            snprintf(note, sizeof note, "%s: %s %.2f s", yomp_name_in(kit, YOMP_ACTIONS, phase->action),
                     phase->name, elapsed);
        float share = phase ? (running->length > 0 ? (float)elapsed / running->length : 1) : 0;
        yomp_ui_meter(ui, yomp_name_in(kit, YOMP_SLOTS, slot), note, share, YOMP_UI_ACCENT);
    }
}

/// The newest is explained in full, and any other under the mouse.
static void draw_refusals(yomp_ui *ui, const yomp_playground *playground) {
    const yomp_logbook *log = &playground->logbook;
    if (log->refusal_count == 0)
        yomp_ui_label(ui, YOMP_UI_DIM, "Nothing so far.");
    for (int i = 0; i < log->refusal_count && i < SHOWN_REFUSALS; i++) {
        const yomp_refusal *refusal = &log->refusals[i];
        char name[128], times[16] = "";
        if (refusal->times > 1)
            snprintf(times, sizeof times, " x%d", refusal->times);
        snprintf(name, sizeof name, "%s: %s%s", refusal->subject, refusal->reason, times);
        yomp_ui_value(ui, name, YOMP_UI_DIM, "%.1f s ago",
                      (double)(yomp_world_tick(playground->world) - refusal->tick) *
                          playground->tick_seconds);
        yomp_ui_hint(ui, "%s", refusal->why);
        if (i == 0)
            yomp_ui_paragraph(ui, YOMP_UI_BAD, refusal->why);
    }
}

static void draw(void *state, yomp_ui *ui, yomp_playground *playground) {
    (void)state;
    yomp_insides hero = yomp_insides_of(playground->world, playground->hero);
    if (!hero.character)
        return;
    draw_plots(ui, playground);
    yomp_ui_heading(ui, "States");
    yomp_draw_state_chart(ui, hero.kit, &hero.character->animation);
    yomp_ui_heading(ui, "Slots");
    draw_slots(ui, hero.kit, hero.character, yomp_world_time(playground->world));
    yomp_ui_heading(ui, "Refused");
    draw_refusals(ui, playground);
}

const yomp_panel yomp_graphs_panel = {
    .name = "graphs",
    .title = "Graphs",
    .dock = YOMP_DOCK_RIGHT,
    .columns = COLUMNS,
    .draw = draw,
};
