#include "view/guides.h"

static const yomp_vec3 WHOLE_GRAVITY = {1, 0.85f, 0.1f}, END_OF_GRAVITY = {0.1f, 0.9f, 1},
                       ZONE = {0.2f, 1, 0.35f}, WIRE = {1, 0.5f, 0.1f}, PATH = {1, 0.25f, 0.85f};
/// Of a thing that is switched on, and of one that is off.
static const float BRIGHT = 0.9f, FAINT = 0.25f;
/// Metres.
static const float LINE_RADIUS = 0.012f, WAYPOINT_SIZE = 0.12f, ARROW_LENGTH = 1.5f, ARROW_HEAD = 0.25f,
                   PLANE_HALF = 6, SPIN_RADIUS = 1;
enum { CIRCLE_STEPS = 48, QUARTER_STEPS = CIRCLE_STEPS / 4 };

/// It draws in a thing's frame.
typedef struct pen {
    yomp_drawable *model;
    yomp_stead frame;
    yomp_vec3 colour;
    float opacity;
    bool failed;
} pen;

static yomp_point in_world(const yomp_stead *frame, yomp_point at) {
    yomp_transform place = {point_of(frame->right), point_of(frame->up), point_of(frame->back),
                            frame->position};
    return transform_point(&place, at);
}

static void join(pen *ink, yomp_point from, yomp_point to) {
    ink->failed |= !yomp_drawable_add_line(ink->model, from, to, LINE_RADIUS, ink->colour, ink->opacity);
}

static void line(pen *ink, yomp_vec3 from, yomp_vec3 to) {
    join(ink, in_world(&ink->frame, point_of(from)), in_world(&ink->frame, point_of(to)));
}

/// The coordinates moved on by `places`, so that what is drawn about x is drawn about y or z.
static yomp_vec3 cycled(yomp_vec3 a, int places) {
    for (int i = 0; i < places % 3; i++)
        a = vec3(a.z, a.x, a.y);
    return a;
}

/// A rectangle across the x axis with rounded corners, then cycled: with no size, a circle.
static void loop(pen *ink, yomp_vec3 half, float rounding, int axis) {
    yomp_vec3 before = {0};
    for (int i = 0; i <= 4 * (QUARTER_STEPS + 1); i++) {
        int quarter = i / (QUARTER_STEPS + 1) % 4, step = quarter * QUARTER_STEPS + i % (QUARTER_STEPS + 1);
        yomp_turn turn = yomp_turn_of(360.0 * step / CIRCLE_STEPS);
        yomp_vec3 at = vec3(half.x, (quarter % 3 ? -half.y : half.y) + rounding * (float)turn.cosine,
                            (quarter < 2 ? half.z : -half.z) + rounding * (float)turn.sine);
        if (i > 0 && !vec3_is_zero(vec3_sub(at, before)))
            line(ink, cycled(before, axis), cycled(at, axis));
        before = at;
    }
}

/// All that is `rounding` from a box: with no size, a sphere.
static void outline(pen *ink, yomp_vec3 half, float rounding) {
    if (min_float(half.x, min_float(half.y, half.z)) < 0 || rounding < 0)
        return;
    for (int axis = 0; axis < 3; axis++) {
        yomp_vec3 own = cycled(half, 3 - axis);
        loop(ink, own, rounding, axis);
        if (own.x > 0)
            loop(ink, vec3(-own.x, own.y, own.z), rounding, axis);
    }
}

static void arrow(pen *ink, yomp_vec3 way) {
    yomp_axes axes = yomp_turn_axes(axes_of_world(), way);
    yomp_vec3 tip = vec3_scale(way, ARROW_LENGTH);
    line(ink, vec3(0, 0, 0), tip);
    for (int i = 0; i < 4; i++)
        line(ink, tip,
             vec3_add_scaled(tip, axes_to_world(&axes, vec3_looking(90.0f * (float)i, -60)), ARROW_HEAD));
}

/// Where a source's strength has one value: `outside` past its shape, and `inside` within it.
static void draw_range(pen *ink, const yomp_thing *source, float outside, float inside) {
    const yomp_vec3 none = {0};
    if (source->shape == YOMP_SPHERE_SHAPE) {
        outline(ink, none, source->radius + outside);
        if (source->inner_range > 0)
            outline(ink, none, source->inner_range - inside);
    } else if (source->shape == YOMP_BOX_SHAPE) {
        float depth = source->inner_range + inside;
        outline(ink, source->half, source->range + outside);
        outline(ink, vec3_sub(source->half, vec3(depth, depth, depth)), 0);
    } else {
        bool endless = source->range >= YOMP_MAX_COORDINATE;
        loop(ink, vec3(endless ? 0 : source->range + outside, PLANE_HALF, PLANE_HALF), 0, 1);
        arrow(ink, vec3(0, source->strength < 0 ? 1 : -1, 0));
    }
}

static void draw_source(pen *ink, const yomp_thing *source) {
    ink->colour = END_OF_GRAVITY;
    if (source->falloff > 0 || source->inner_falloff > 0)
        draw_range(ink, source, source->falloff, source->inner_falloff);
    ink->colour = WHOLE_GRAVITY;
    draw_range(ink, source, 0, 0);
}

static void draw_zone(pen *ink, const yomp_scenery *scenery, const yomp_thing *zone) {
    bool round = zone->shape == YOMP_SPHERE_SHAPE;
    ink->colour = ZONE;
    outline(ink, round ? vec3(0, 0, 0) : zone->half, round ? zone->radius : 0);
    if (zone->pushes)
        arrow(ink, vec3_scale(zone->axis, zone->speed < 0 ? -1 : 1));
    ink->colour = WIRE;
    for (const yomp_wires *wires = zone->wires; wires < zone->wires + YOMP_CROSSINGS; wires++)
        for (int i = 0; i < wires->count; i++)
            join(ink, ink->frame.position, scenery->things.items[wires->items[i].target].at.position);
}

/// A motion is in its parent's frame, but a spin is shown about where the thing is now.
static void draw_motion(pen *ink, const yomp_scenery *scenery, const yomp_shown_thing *shown) {
    const yomp_course *course = &shown->thing->course;
    yomp_axes world = axes_of_world();
    const yomp_stead parent = shown->thing->parent < 0
                                  ? (yomp_stead){{0, 0, 0}, world.right, world.up, world.back}
                                  : scenery->things.items[shown->thing->parent].at;
    ink->colour = PATH;
    ink->frame = parent;
    for (int i = 0; i < course->waypoints.count; i++) {
        yomp_point at = in_world(&parent, course->waypoints.items[i].at);
        if (i > 0)
            join(ink, ink->frame.position, at);
        ink->frame.position = at;
        outline(ink, vec3(WAYPOINT_SIZE, WAYPOINT_SIZE, WAYPOINT_SIZE), 0);
    }
    const yomp_point turns[] = {course->spin, course->turn};
    for (int i = 0; i < YOMP_COUNT(turns); i++) {
        yomp_vec3 axis =
            vec3_unit(axes_to_world(&(yomp_axes){parent.right, parent.up, parent.back}, vec3_of(turns[i])));
        if (vec3_is_zero(axis))
            continue;
        yomp_axes about = yomp_turn_axes(world, axis);
        ink->frame = (yomp_stead){shown->at.position, about.right, about.up, about.back};
        loop(ink, vec3(0, 0, 0), max_float(shown->reach, SPIN_RADIUS), 1);
        arrow(ink, world.up);
    }
}

bool yomp_drawable_add_guides(yomp_drawable *model, const yomp_scenery *scenery) {
    for (size_t i = 0; i < scenery->things.count; i++) {
        const yomp_shown_thing *shown = &scenery->things.items[i];
        pen ink = {model, shown->at, .opacity = shown->on ? BRIGHT : FAINT};
        if (shown->thing->kind == YOMP_SOURCE)
            draw_source(&ink, shown->thing);
        if (shown->thing->kind == YOMP_ZONE)
            draw_zone(&ink, scenery, shown->thing);
        if (shown->thing->moves)
            draw_motion(&ink, scenery, shown);
        if (ink.failed)
            return false;
    }
    return true;
}
