// A client's connection, and a link to simulate on top of it; or a host's players.
#include "view/panels.h"

#include <stdio.h>

/// Seconds between two samples. Rates are taken over the last SAMPLES_IN_A_RATE of them.
static const double SAMPLING_PERIOD = 0.1;
enum { SAMPLES = 150, SAMPLES_IN_A_RATE = 10, COLUMNS = 40, PLOT_LINES = 2, LABEL_COLUMNS = 11 };
static const double MILLI = 1e-3, PERCENT = 1e-2, KILO = 1e3;

typedef enum measure { ROUND_TRIP, LOSS, RECEIVED, SENT, CORRECTIONS, MEASURES } measure;

/// Each `high` is the least that its plot spans.
static const yomp_plot PLOTS[MEASURES] = {
    [ROUND_TRIP] = {"round trip", "ms", .high = 100, .colour = YOMP_UI_ACCENT},
    [LOSS] = {"loss", "%", .high = 10, .colour = YOMP_UI_BAD},
    [RECEIVED] = {"received", "kB/s", .high = 10, .colour = YOMP_UI_BLUE},
    [SENT] = {"sent", "kB/s", .high = 10, .colour = YOMP_UI_GOOD},
    [CORRECTIONS] = {"corrections", "a second", .high = 5, .colour = YOMP_UI_BAD},
};

/// A measure as it stands; or for those from RECEIVED on, its total so far.
typedef struct sample {
    double time, of[MEASURES];
} sample;

typedef struct network {
    float values[MEASURES][SAMPLES];
    sample recent[SAMPLES_IN_A_RATE];
    int taken;
    struct {
        uint32_t player;
        uint64_t bytes;
    } counted[YOMP_MAX_PLAYERS]; ///< As of the last sample.
    double sent_to_all;
    yomp_link link;
    yomp_error fault;
} network;

static sample sample_client(const yomp_client_status *status) {
    return (sample){.of = {status->round_trip / MILLI, status->loss / PERCENT,
                           (double)status->bytes_received / KILO, (double)status->bytes_sent / KILO,
                           (double)status->corrections}};
}

/// The longest round trip, and what all are sent. A player who leaves takes nothing from that total.
static sample sample_server(network *shown, const yomp_server *server) {
    sample now = {0};
    yomp_player_status status;
    for (size_t i = 0, known = 0; yomp_server_player(server, i, &status); i++) {
        // Players keep their order, so each is at or after its place of the last time.
        known = known > i ? known : i;
        while (known < YOMP_MAX_PLAYERS && shown->counted[known].player &&
               shown->counted[known].player < status.player)
            known++;
        bool seen = known < YOMP_MAX_PLAYERS && shown->counted[known].player == status.player;
        shown->sent_to_all += (double)(status.bytes_sent - (seen ? shown->counted[known].bytes : 0)) / KILO;
        shown->counted[i].player = status.player;
        shown->counted[i].bytes = status.bytes_sent;
        now.of[ROUND_TRIP] = max_double(now.of[ROUND_TRIP], status.round_trip / MILLI);
    }
    now.of[SENT] = shown->sent_to_all;
    return now;
}

static void update(void *state, yomp_playground *playground, const yomp_canvas *canvas, bool open) {
    (void)canvas;
    (void)open;
    network *shown = state;
    const yomp_meeting *meeting = &playground->meeting;
    const sample *last = &shown->recent[(shown->taken + SAMPLES_IN_A_RATE - 1) % SAMPLES_IN_A_RATE];
    if (!yomp_is_meeting(meeting) || playground->clock - last->time < SAMPLING_PERIOD)
        return;
    sample now =
        meeting->def.client ? sample_client(&meeting->status) : sample_server(shown, meeting->def.server);
    now.time = playground->clock;
    sample *oldest = &shown->recent[shown->taken % SAMPLES_IN_A_RATE];
    for (measure i = 0; i < MEASURES; i++)
        shown->values[i][shown->taken % SAMPLES] =
            (float)(i < RECEIVED ? now.of[i] : (now.of[i] - oldest->of[i]) / (now.time - oldest->time));
    *oldest = now;
    shown->taken++;
}

static void draw_plot(yomp_ui *ui, const network *shown, measure which, const char *label) {
    yomp_plot plot = PLOTS[which];
    plot.label = label ? label : plot.label;
    plot.values = shown->values[which];
    plot.capacity = SAMPLES;
    plot.count = shown->taken < SAMPLES ? shown->taken : SAMPLES;
    plot.first = (shown->taken - plot.count) % SAMPLES;
    plot.lines = PLOT_LINES;
    yomp_ui_plot(ui, &plot);
}

static void draw_link(yomp_ui *ui, network *shown, yomp_client *client) {
    yomp_link link = shown->link;
    const struct {
        yomp_slider slider;
        double *value, unit;
    } rows[] = {{{"delay", "ms", .high = 300}, &link.delay, MILLI},
                {{"jitter", "ms", .high = 100}, &link.jitter, MILLI},
                {{"loss", "%", .high = 50}, &link.loss, PERCENT},
                {{"repeats", "%", .high = 50}, &link.duplication, PERCENT},
                {{"reordering", "%", .high = 50}, &link.reordering, PERCENT}};
    yomp_ui_heading(ui, "Simulated link, each way");
    for (int i = 0; i < YOMP_COUNT(rows); i++) {
        yomp_slider slider = rows[i].slider;
        double value = *rows[i].value / rows[i].unit;
        slider.step = 1;
        slider.label_columns = LABEL_COLUMNS;
        slider.marked = value != 0;
        if (!yomp_ui_slider(ui, &slider, &value))
            continue;
        *rows[i].value = value * rows[i].unit;
        shown->fault = (yomp_error){0};
        if (yomp_client_set_link(client, link, &shown->fault))
            shown->link = link;
    }
    if (*shown->fault.message)
        yomp_ui_paragraph(ui, YOMP_UI_BAD, shown->fault.message);
}

static void draw_client(yomp_ui *ui, network *shown, const yomp_meeting *meeting) {
    const yomp_client_status *status = &meeting->status;
    yomp_ui_value(ui, meeting->def.address, YOMP_UI_TEXT, "player %u", status->player);
    for (measure i = 0; i < MEASURES; i++)
        draw_plot(ui, shown, i, NULL);
    const yomp_difference *field = &status->corrected_field;
    yomp_ui_value(ui, "last corrected", YOMP_UI_TEXT, "%s", status->corrections ? field->field : "nothing");
    if (status->corrections)
        yomp_ui_hint(ui, "At tick %.0f, %s was %s here and %s on the server. %.0f corrections in all.",
                     (double)status->corrected_tick, field->field, field->here, field->there,
                     (double)status->corrections);
    draw_link(ui, shown, meeting->def.client);
}

static void draw_host(yomp_ui *ui, const network *shown, const yomp_meeting *meeting) {
    yomp_ui_value(ui, "listening on", YOMP_UI_TEXT, "%s", meeting->def.address);
    draw_plot(ui, shown, ROUND_TRIP, "longest round trip");
    draw_plot(ui, shown, SENT, "sent to all");
    yomp_ui_heading(ui, "Players");
    yomp_player_status status;
    size_t count = 0;
    for (; yomp_server_player(meeting->def.server, count, &status); count++) {
        yomp_character_state hero = {.weapon = "watching"};
        yomp_character_read(meeting->def.world, status.character, &hero);
        char name[YOMP_UI_LONGEST_TEXT];
        snprintf(name, sizeof name, "%u: %.12s", status.player, hero.weapon);
        yomp_ui_value(ui, name, YOMP_UI_TEXT, "%.0f ms, %.0f missed", status.round_trip / MILLI,
                      (double)status.missed_inputs);
        yomp_ui_hint(ui,
                     "Its round trip, and the ticks that ran without its input. It has been sent %.0f kB.",
                     (double)status.bytes_sent / KILO);
    }
    if (!count)
        yomp_ui_label(ui, YOMP_UI_DIM, "Nobody has joined.");
}

static void draw(void *state, yomp_ui *ui, yomp_playground *playground) {
    const yomp_meeting *meeting = &playground->meeting;
    if (meeting->def.client)
        draw_client(ui, state, meeting);
    else if (meeting->def.server)
        draw_host(ui, state, meeting);
    else
        yomp_ui_paragraph(ui, YOMP_UI_DIM, "You are playing alone. Start with --host or --join for company.");
}

const yomp_panel yomp_network_panel = {
    .name = "network",
    .title = "Network",
    .dock = YOMP_DOCK_RIGHT,
    .columns = COLUMNS,
    .state_size = sizeof(network),
    .draw = draw,
    .update = update,
};
