#include "view/ghost_labels.h"

#include "view/marks.h"
#include "view/ui.h"

#include <stdio.h>

static const yomp_colour INKS[YOMP_GHOSTS] = {YOMP_OLD_INK, YOMP_NEW_INK};
static const char *const NAMES[YOMP_GHOSTS] = {"old", "new"};
/// Metres above a head.
static const float NAME_LIFT = 0.12f;
/// A jump has its height beside it from its top until this many seconds after.
static const double JUMP_SECONDS = 2.5;
/// Metres. Any nearer, and the figure would cover the ghosts.
static const double LEAST_GAP = 1.5;

/// A name and a jump for each ghost, and the gap.
enum { MOST_LABELS = 2 * YOMP_GHOSTS + 1 };

typedef struct sheet {
    yomp_canvas *canvas;
    const yomp_sight *sight;
    float opacity;
    yomp_box taken[MOST_LABELS];
    int count;
} sheet;

static const yomp_box *in_the_way(const sheet *page, yomp_box box) {
    for (const yomp_box *other = page->taken; other < page->taken + page->count; other++)
        if (box.x < other->x + other->width && other->x < box.x + box.width &&
            box.y < other->y + other->height && other->y < box.y + box.height)
            return other;
    return NULL;
}

/// It stands on the point, or on whichever label is there already.
static void add_label(sheet *page, yomp_point at, yomp_colour ink, const char *text) {
    yomp_canvas *canvas = page->canvas;
    int x, y;
    if (!yomp_find_on_canvas(canvas, page->sight, at, &x, &y))
        return;
    int column = canvas->cells[YOMP_TEXT_BODY].width, line = canvas->cells[YOMP_TEXT_BODY].height;
    yomp_box box = {.width = (yomp_count_columns(text) + 2) * column, .height = line};
    box.x = max_int(min_int(x - box.width / 2, canvas->width - box.width), 0);
    box.y = y - line - line / 4;
    for (const yomp_box *other; (other = in_the_way(page, box));)
        box.y = other->y - line - 1;
    page->taken[page->count++] = box;
    yomp_canvas_box(canvas, box, line / 2, yomp_faded(YOMP_UI_PLATE, page->opacity));
    yomp_canvas_text(canvas, box.x + column, box.y, YOMP_TEXT_BODY, yomp_faded(ink, page->opacity), text);
}

static void add_metres(sheet *page, yomp_point at, yomp_colour ink, double metres) {
    char text[32];
    snprintf(text, sizeof text, "%.2f m", metres);
    add_label(page, at, ink, text);
}

/// The last whose top has been reached, or NULL.
static const yomp_flight *latest_flight(const yomp_ghost *ghost, double ticks) {
    size_t count = ghost->flights.count;
    while (count && (double)ghost->flights.items[count - 1].apex > ticks)
        count--;
    return count ? &ghost->flights.items[count - 1] : NULL;
}

void yomp_ghost_labels_draw(yomp_canvas *canvas, const yomp_playground *playground, const yomp_sight *sight) {
    const yomp_apparition *apparition = &playground->apparition;
    const yomp_ghosts *ghosts = yomp_shown_ghosts(playground);
    if (!ghosts)
        return;
    sheet page = {canvas, sight, .opacity = apparition->opacity};
    yomp_point middles[YOMP_GHOSTS];
    for (int side = 0; side < YOMP_GHOSTS; side++) {
        const yomp_character_state *state = &apparition->likenesses[side].shown;
        middles[side] = point_add(state->position, vec3_scale(state->up, state->height / 2));
        add_label(&page, point_add(state->position, vec3_scale(state->up, state->height + NAME_LIFT)),
                  INKS[side], NAMES[side]);
    }
    double gap = yomp_ghosts_gap(ghosts, apparition->ticks);
    if (gap >= LEAST_GAP)
        add_metres(&page, point_lerp(middles[YOMP_OLD], middles[YOMP_NEW], 0.5), YOMP_UI_BRIGHT, gap);
    for (int side = 0; side < YOMP_GHOSTS; side++) {
        const yomp_ghost *ghost = &ghosts->sides[side];
        const yomp_flight *flight = latest_flight(ghost, apparition->ticks);
        if (flight && (apparition->ticks - (double)flight->apex) / ghosts->hz < JUMP_SECONDS)
            add_metres(&page, ghost->footfalls.items[flight->apex].state.position, INKS[side],
                       flight->height);
    }
}
