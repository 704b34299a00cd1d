// The states stand in two columns, and the transitions cross the gap between them.
#include "view/state_chart.h"

#include <stdio.h>

static const yomp_colour FAR_EDGE = 0xffffff30, OPEN_EDGE = 0x7cc4ffb0;
enum { CURVE_STEPS = 10 };

typedef struct chart {
    yomp_ui *ui;
    const yomp_kit *kit;
    yomp_box area;
    int rows;
    int places[UINT8_MAX + 1]; ///< By state: 1 more than its place in the columns.
    int placed;
} chart;

/// Depth first, so that the states of one movement come together.
static void place_from(chart *graph, int state) {
    if (graph->places[state])
        return;
    graph->places[state] = ++graph->placed;
    const yomp_references *exits = &graph->kit->states.items[state].exits;
    for (int i = 0; i < exits->count; i++) {
        const yomp_transition *exit = &graph->kit->transitions.items[exits->items[i]];
        if (exit->from.count > 0)
            place_from(graph, exit->to);
    }
}

static yomp_box box_of(const chart *graph, int state) {
    int place = graph->places[state] - 1, width = graph->area.width / 3,
        row = graph->area.height / graph->rows;
    return (yomp_box){graph->area.x + place / graph->rows * (graph->area.width - width),
                      graph->area.y + place % graph->rows * row, width, row};
}

static yomp_vec3 port_of(const chart *graph, int state) {
    yomp_box box = box_of(graph, state);
    return vec3((float)(box.x == graph->area.x ? box.x + box.width : box.x),
                (float)box.y + (float)box.height / 2, 0);
}

/// A curve that bows toward the middle, with a dot at the end that it leads to.
static void draw_edge(const chart *graph, int from, int to, float weight, yomp_colour colour) {
    yomp_vec3 start = port_of(graph, from), end = port_of(graph, to), before = start;
    yomp_vec3 bow = vec3_lerp(start, end, 0.5f);
    bow.x = move_toward(bow.x, (float)graph->area.x + (float)graph->area.width / 2, fabsf(end.y - start.y));
    float width = weight * max_float((float)graph->ui->line / 16, 1);
    for (int step = 1; step <= CURVE_STEPS; step++) {
        float share = (float)step / CURVE_STEPS;
        yomp_vec3 at = vec3_lerp(vec3_lerp(start, bow, share), vec3_lerp(bow, end, share), share);
        yomp_canvas_line(graph->ui->canvas, before.x, before.y, at.x, at.y, width, colour);
        before = at;
    }
    int radius = (int)(2 * width);
    yomp_canvas_box(graph->ui->canvas,
                    (yomp_box){(int)end.x - radius, (int)end.y - radius, 2 * radius, 2 * radius}, radius,
                    colour);
}

/// A transition from anywhere is drawn only from the present state, or it would hide the rest.
static void draw_edges(const chart *graph, int present) {
    for (int state = 0; state < graph->kit->states.count; state++) {
        const yomp_references *exits = &graph->kit->states.items[state].exits;
        for (int i = 0; i < exits->count; i++) {
            const yomp_transition *exit = &graph->kit->transitions.items[exits->items[i]];
            if (exit->to != state && (state == present || exit->from.count > 0))
                draw_edge(graph, state, exit->to, 1, state == present ? OPEN_EDGE : FAR_EDGE);
        }
    }
}

static void draw_state(const chart *graph, int state, const yomp_animation *animation) {
    float weight = 0;
    for (int i = 0; i < animation->count; i++)
        weight += animation->states[i] == state ? animation->weights[i] : 0;
    char note[16] = "";
    if (weight > 0)
        snprintf(note, sizeof note, "%.2f", weight);
    yomp_ui_place(graph->ui, box_of(graph, state));
    yomp_ui_meter(graph->ui, yomp_name_in(graph->kit, YOMP_STATES, state), note, weight,
                  state == animation->states[0] ? YOMP_UI_ACCENT : YOMP_UI_BLUE);
}

static const yomp_transition *last_taken(const yomp_kit *kit, const yomp_animation *animation) {
    for (int i = 0; i < kit->transitions.count; i++)
        if (kit->transitions.items[i].key == animation->last_transition)
            return &kit->transitions.items[i];
    return NULL;
}

void yomp_draw_state_chart(yomp_ui *ui, const yomp_kit *kit, const yomp_animation *animation) {
    int count = kit->states.count, present = animation->states[0];
    if (count == 0)
        return;
    chart graph = {ui, kit, .rows = (count + 1) / 2};
    graph.area = yomp_ui_take(ui, graph.rows * (ui->line + 2));
    place_from(&graph, yomp_new_animation(kit, 0).states[0]);
    for (int state = 0; state < count; state++)
        place_from(&graph, state);
    draw_edges(&graph, present);
    for (int i = 1; i < animation->count; i++)
        draw_edge(&graph, animation->states[i], present, 1 + 2 * animation->weights[i], YOMP_UI_ACCENT);
    for (int state = 0; state < count; state++)
        draw_state(&graph, state, animation);
    const yomp_transition *taken = last_taken(kit, animation);
    yomp_ui_value(ui, "entered by", YOMP_UI_TEXT, "%s", taken ? taken->rule.origin.name : "-");
}
