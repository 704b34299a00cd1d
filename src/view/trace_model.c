// Traces as ribbons that face the camera, and as balls. All glow, and fade as they age.
#include "view/drawable.h"

#include "base/maths.h"

typedef struct look {
    double seconds;
    float radius;
    yomp_vec3 colour;
    float opacity;
} look;

static const look LOOKS[YOMP_TRACE_KINDS] = {
    [YOMP_TRACE_RAY] = {0.35, 0.007f, {1, 0.9f, 0.2f}, 1},
    [YOMP_TRACE_FLASH] = {0.07, 0.09f, {1, 0.93f, 0.6f}, 0.85f},
    [YOMP_TRACE_TRAIL] = {2.5, 0.012f, {0.9f, 0.15f, 0.5f}, 0.9f},
    [YOMP_TRACE_IMPACT] = {4, 0.035f, {0.1f, 0.1f, 0.14f}, 1},
    [YOMP_TRACE_WOUND] = {1.2, 0.05f, {1, 0, 0.2f}, 1},
    [YOMP_TRACE_BLAST] = {0.8, 0, {1, 0.5f, 0.1f}, 0.22f},
};

/// The share of its life in which a trace fades out.
static const float FADING = 0.6f;
/// The least radius for each metre from the camera, so that far traces stay a few pixels wide.
static const float THINNEST_LINE = 0.0011f, SMALLEST_BALL = 0.003f;
/// The greatest, so that a line that passes the camera does not blind it.
static const float THICKEST_LINE = 0.004f;
/// A wound is drawn this many metres nearer the camera, or a character's visor and pack would hide it.
static const float WOUND_LIFT = 0.25f;
/// A blast's bright core starts at this share of its radius, and shrinks away.
static const float CORE_SHARE = 0.2f;
static const yomp_vec3 CORE_COLOUR = {1, 0.93f, 0.6f};

bool yomp_drawable_add_line(yomp_drawable *model, yomp_point from, yomp_point to, float radius,
                            yomp_vec3 colour, float opacity) {
    const yomp_vec3 ends[] = {point_sub(from, model->origin), point_sub(to, model->origin)};
    yomp_vec3 across = vec3_unit(vec3_cross(ends[0], ends[1]));
    yomp_vertex corners[2][2];
    for (int end = 0; end < 2; end++) {
        float distance = vec3_length(ends[end]);
        float aside = clamp_float(radius, THINNEST_LINE * distance, THICKEST_LINE * distance);
        for (int side = 0; side < 2; side++)
            corners[end][side] =
                (yomp_vertex){.position = vec3_add_scaled(ends[end], across, side ? aside : -aside),
                              .normal = vec3_unit(ends[end]),
                              .colour = colour,
                              .opacity = opacity};
    }
    return yomp_drawable_add_quad(model, corners[0][0], corners[0][1], corners[1][1], corners[1][0]);
}

bool yomp_drawable_add_disc(yomp_drawable *model, yomp_vec3 centre, yomp_vec3 normal, float radius,
                            yomp_vec3 colour, float opacity) {
    // Twelve corners, 30 degrees apart: each quad joins two of them to the two across from them.
    static const float COSINES[] = {0.966f, 0.707f, 0.259f, -0.259f, -0.707f, -0.966f},
                       SINES[] = {0.259f, 0.707f, 0.966f, 0.966f, 0.707f, 0.259f};
    yomp_axes axes = yomp_turn_axes(axes_of_world(), normal);
    yomp_vertex rim[YOMP_COUNT(SINES)][2];
    for (int i = 0; i < YOMP_COUNT(SINES); i++) {
        for (int side = 0; side < 2; side++) {
            yomp_vec3 out = axes_to_world(&axes, vec3(COSINES[i], 0, side ? SINES[i] : -SINES[i]));
            rim[i][side] = (yomp_vertex){vec3_add_scaled(centre, out, radius), vec3_unit(centre), colour,
                                         .opacity = opacity};
        }
        if (i > 0 && !yomp_drawable_add_quad(model, rim[i - 1][0], rim[i - 1][1], rim[i][1], rim[i][0]))
            return false;
    }
    return true;
}

bool yomp_drawable_add_dot(yomp_drawable *model, yomp_point at, float radius, yomp_vec3 colour,
                           float opacity) {
    yomp_vec3 centre = point_sub(at, model->origin), away = vec3_unit(centre);
    return vec3_is_zero(away) ||
           yomp_drawable_add_disc(model, centre, away, max_float(radius, SMALLEST_BALL * vec3_length(centre)),
                                  colour, opacity);
}

static bool add_trace(yomp_drawable *model, const yomp_trace_mark *mark, float life_left) {
    const look *style = &LOOKS[mark->kind];
    float opacity = style->opacity * min_float(life_left / FADING, 1);
    if (mark->kind == YOMP_TRACE_RAY || mark->kind == YOMP_TRACE_TRAIL)
        return yomp_drawable_add_line(model, mark->from, mark->to, style->radius, style->colour, opacity);

    yomp_axes axes = axes_of_world();
    yomp_rounded_box ball = {.centre = point_sub(mark->to, model->origin), .colour = style->colour};
    if (mark->kind == YOMP_TRACE_WOUND)
        ball.centre = vec3_add_scaled(ball.centre, vec3_unit(ball.centre), -WOUND_LIFT);
    if (mark->kind != YOMP_TRACE_BLAST) {
        ball.rounding = max_float(style->radius, SMALLEST_BALL * vec3_length(ball.centre));
        return yomp_drawable_add_part(model, &ball, &axes, YOMP_COARSE, opacity);
    }
    yomp_rounded_box core = {.centre = ball.centre, .colour = CORE_COLOUR};
    core.rounding = mark->radius * CORE_SHARE * life_left;
    ball.rounding = mark->radius;
    return yomp_drawable_add_part(model, &ball, &axes, YOMP_FINEST, opacity) &&
           yomp_drawable_add_part(model, &core, &axes, YOMP_SMOOTH, life_left);
}

bool yomp_drawable_add_traces(yomp_drawable *model, const yomp_traces *traces, double time) {
    uint64_t oldest = traces->made > YOMP_MOST_TRACES ? traces->made - YOMP_MOST_TRACES : 0;
    for (uint64_t i = oldest; i < traces->made; i++) {
        const yomp_trace_mark *mark = &traces->ring[i % YOMP_MOST_TRACES];
        double life_left = 1 - max_double(time - mark->made_at, 0) / LOOKS[mark->kind].seconds;
        if (life_left > 0 && !add_trace(model, mark, (float)life_left))
            return false;
    }
    return true;
}
