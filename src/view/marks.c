#include "view/marks.h"

#include "view/extras.h"
#include "view/ui.h"

#include <stdio.h>

static const yomp_colour LOST_HEALTH = 0xe5484dff, HEAD_SHOT = 0xff5a5aff;
/// Seconds of the world's time for which a wound is written, and for which a hit marks the crosshair.
static const double WOUND_SECONDS = 2, HIT_MARK_SECONDS = 0.3;
/// Metres above a head.
static const float LABEL_HEIGHT = 0.15f;

static int line_of(const yomp_canvas *canvas) {
    return canvas->cells[YOMP_TEXT_BODY].height;
}

/// From halves of the canvas's height, right of the line of sight and above it.
static void to_pixels(const yomp_canvas *canvas, yomp_shift shift, float right, float up, int *x, int *y) {
    float half_height = (float)canvas->height / 2;
    *x = canvas->width / 2 + (int)((right - shift.left) * half_height);
    *y = (int)((1 - up - shift.up) * half_height);
}

bool yomp_find_on_canvas(const yomp_canvas *canvas, const yomp_sight *sight, yomp_point point, int *x,
                         int *y) {
    float right, up;
    if (!yomp_camera_project(sight->camera, point, &right, &up) || fabsf(up + sight->shift.up) > 1 ||
        fabsf(right - sight->shift.left) * (float)canvas->height > (float)canvas->width)
        return false;
    to_pixels(canvas, sight->shift, right, up, x, y);
    return true;
}

static void draw_crosshair(yomp_canvas *canvas, int x, int y) {
    int line = line_of(canvas);
    int half = line < 32 ? 1 : line / 16, hole = line / 4, arm = line / 2;
    const yomp_box arms[] = {{x - hole - arm, y - half, arm, 2 * half},
                             {x + hole, y - half, arm, 2 * half},
                             {x - half, y - hole - arm, 2 * half, arm},
                             {x - half, y + hole, 2 * half, arm}};
    for (const yomp_box *box = arms; box < arms + YOMP_COUNT(arms); box++) {
        yomp_canvas_box(canvas, yomp_box_inset(*box, -1, -1), 0, YOMP_UI_PLATE);
        yomp_canvas_box(canvas, *box, 0, YOMP_UI_BRIGHT);
    }
}

/// Four strokes that fly out from the crosshair, as `age` goes from 0 to 1.
static void draw_hit_mark(yomp_canvas *canvas, float x, float y, float age, yomp_colour colour) {
    float line = (float)line_of(canvas);
    float inner = line * (0.4f + 0.25f * age), outer = inner + 0.4f * line, width = line / 8;
    for (int corner = 0; corner < 4; corner++) {
        float right = corner % 2 ? 1 : -1, down = corner / 2 ? 1 : -1;
        for (int filling = 0; filling < 2; filling++)
            yomp_canvas_line(canvas, x + right * inner, y + down * inner, x + right * outer, y + down * outer,
                             filling ? width : width + 2,
                             yomp_faded(filling ? colour : YOMP_UI_PLATE, 1 - age * age));
    }
}

/// A small panel that stands on `y`, centred on `x`. Returns its top.
static int draw_tag(yomp_canvas *canvas, int x, int y, yomp_colour colour, const char *text) {
    int column = canvas->cells[YOMP_TEXT_BODY].width, width = (yomp_count_columns(text) + 1) * column;
    yomp_box box = {x - width / 2, y - line_of(canvas), width, line_of(canvas)};
    yomp_canvas_box(canvas, box, line_of(canvas) / 4, YOMP_UI_PLATE);
    yomp_canvas_text(canvas, box.x + column / 2, box.y, YOMP_TEXT_BODY, colour, text);
    return box.y;
}

static void draw_health(yomp_canvas *canvas, int x, int y, const yomp_member *member, double time) {
    enum { BAR_COLUMNS = 4 };
    int thickness = line_of(canvas) / 4, width = BAR_COLUMNS * canvas->cells[YOMP_TEXT_BODY].width;
    yomp_box bar = {x - width / 2, y - thickness, width, thickness};
    yomp_canvas_box(canvas, bar, 0, LOST_HEALTH);
    bar.width = (int)ceil(width * max_double(member->health, 0) / member->full_health);
    yomp_canvas_box(canvas, bar, 0, YOMP_UI_GOOD);

    char text[96];
    snprintf(text, sizeof text, "%.0f", member->health);
    y = draw_tag(canvas, x, bar.y, YOMP_UI_BRIGHT, text);
    const yomp_wound *wound = &member->wound;
    if (wound->hits == 0 || time < wound->time || time - wound->time > WOUND_SECONDS)
        return;
    if (wound->hits > 1)
        snprintf(text, sizeof text, "-%.0f in %d hits", wound->damage, wound->hits);
    else
        snprintf(text, sizeof text, "-%.0f %s", wound->damage, wound->zone);
    draw_tag(canvas, x, y - 1, YOMP_UI_ACCENT, text);
}

/// A target always has one, and anyone else while it is hurt.
static void draw_label(yomp_canvas *canvas, const yomp_playground *playground, const yomp_sight *sight,
                       const yomp_member *member) {
    const yomp_character_state *state = &member->likeness.shown;
    if (!(member->full_health > 0) ||
        (state->team != YOMP_TARGET_TEAM && member->health == member->full_health))
        return;
    yomp_point above = point_add(state->position, vec3_scale(state->up, LABEL_HEIGHT + state->height));
    yomp_hit cover;
    int x, y;
    if (yomp_find_on_canvas(canvas, sight, above, &x, &y) &&
        !yomp_world_raycast(playground->world, playground->camera.position, above, YOMP_ALL_LAYERS, &cover))
        draw_health(canvas, x, y, member, yomp_world_time(playground->world));
}

void yomp_marks_draw(yomp_canvas *canvas, const yomp_playground *playground, const yomp_sight *sight) {
    for (size_t i = playground->troupe.members.count; i-- > 0;)
        draw_label(canvas, playground, sight, &playground->troupe.members.items[i]);
    int x, y;
    to_pixels(canvas, sight->shift, 0, 0, &x, &y);
    yomp_camera_view view = playground->camera.view;
    if (view == YOMP_ORBIT_VIEW ? playground->likeness.shown.aiming : view != YOMP_FREE_VIEW)
        draw_crosshair(canvas, x, y);
    const yomp_wound *dealt = &playground->dealt;
    double age = (yomp_world_time(playground->world) - dealt->time) / HIT_MARK_SECONDS;
    if (dealt->hits > 0 && age >= 0 && age < 1)
        draw_hit_mark(canvas, (float)x, (float)y, (float)age,
                      strcmp(dealt->zone, "head") == 0 ? HEAD_SHOT : YOMP_UI_BRIGHT);
}
