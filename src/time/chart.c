#include "time/chart.h"

#include "world/world.h"

#include <string.h>

void yomp_chart_start(yomp_chart *chart, uint64_t ticks) {
    memset(chart, 0, sizeof *chart);
    chart->ticks_in_bin = ticks / (YOMP_CHART_BINS - 1) + 1;
}

static yomp_pulse together(yomp_pulse a, yomp_pulse b) {
    return (yomp_pulse){max_float(a.speed, b.speed), a.flags | b.flags};
}

void yomp_chart_note(yomp_chart *chart, uint64_t tick, const yomp_world *world, yomp_id id, unsigned flags) {
    yomp_pulse pulse = {0, flags | YOMP_PULSE_KNOWN};
    int64_t place = yomp_place_of(world, id, NULL);
    if (place >= 0) {
        const yomp_character *character = yomp_character_at(world, (uint32_t)place);
        pulse.speed = yomp_body_speed(&character->body);
        pulse.flags |= (character->body.mode == YOMP_IN_AIR ? YOMP_PULSE_AIRBORNE : 0) |
                       (character->activity.busy ? YOMP_PULSE_ACTING : 0);
    }
    uint64_t number = tick / chart->ticks_in_bin;
    struct yomp_bin *bin = &chart->bins[number % YOMP_CHART_BINS];
    *bin = (struct yomp_bin){number, bin->number == number ? together(bin->pulse, pulse) : pulse};
}

void yomp_chart_forget_after(yomp_chart *chart, uint64_t tick) {
    for (int i = 0; i < YOMP_CHART_BINS; i++)
        if (chart->bins[i].number > tick / chart->ticks_in_bin)
            chart->bins[i] = (struct yomp_bin){0};
}

yomp_pulse yomp_chart_read(const yomp_chart *chart, uint64_t first, uint64_t last) {
    yomp_pulse pulse = {0};
    for (uint64_t number = first / chart->ticks_in_bin; number <= last / chart->ticks_in_bin; number++)
        if (chart->bins[number % YOMP_CHART_BINS].number == number)
            pulse = together(pulse, chart->bins[number % YOMP_CHART_BINS].pulse);
    return pulse;
}
