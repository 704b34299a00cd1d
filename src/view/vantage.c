// A camera that keeps both ghosts in view, from the side and at one angle, so that arcs can be compared.
#include "view/apparition.h"

#include "camera/camera.h"

static const float FIELD_OF_VIEW = 42, PITCH = -14, STEEPEST = 80, CLEARANCE = 0.15f;
/// Metres that are shown around the pair, and beyond which the old ghost is left out of the frame.
static const float MARGIN = 2.8f, WIDEST_FRAMED = 16;
/// The room is taken to be no less and no more wide than these, for its height.
static const float NARROWEST_ROOM = 0.5f, WIDEST_ROOM = 1.25f;
/// The view follows the mean of this many places, over this many seconds each way.
enum { SMOOTHING_PLACES = 8 };
static const double SMOOTHING = 0.45;
/// Rather than close in to less of its distance than this, it sees them through the wall.
static const float LEAST_REACH = 0.45f;
/// For each second.
static const float TURN_RATE = 3, DODGE_RATE = 3.5f;

enum { TRIED_YAWS = 24, TRIED_MOMENTS = 24, TRIED_RISES = 4 };
static const float RISE_STEP = 15;
/// It would rather see travel go to the right, and from a little behind: degrees from the view to the travel.
static const float BEST_SLANT = -72;
/// A view that is blocked costs as much as this many times the best slant gains.
static const float BLOCKED_COST = 2;

typedef struct framing {
    yomp_point focus;
    float distance;
} framing;

static framing frame_at(const yomp_vantage *vantage, yomp_world *world, const yomp_ghosts *ghosts,
                        double ticks) {
    const yomp_character_state *state = &yomp_footfall_at(&ghosts->sides[YOMP_NEW], ticks)->state;
    yomp_point at = yomp_ghost_position(&ghosts->sides[YOMP_NEW], ticks);
    yomp_vec3 gap =
        vec3_limit(point_sub(yomp_ghost_position(&ghosts->sides[YOMP_OLD], ticks), at), WIDEST_FRAMED);
    float rise = fabsf(vec3_dot(gap, state->up));
    float room =
        vantage->half_width > 0 ? clamp_float(vantage->half_width, NARROWEST_ROOM, WIDEST_ROOM) : WIDEST_ROOM;
    float half = max_float(MARGIN + rise / 2, (MARGIN + vec3_length(gap) / 2) / room);
    yomp_point middle = point_add(at, vec3_scale(state->up, state->height / 2));
    yomp_vec3 toward = vec3_scale(gap, 0.5f);
    // The point between them may lie inside a wall, from where nothing can be seen.
    yomp_hit hit;
    if (yomp_world_raycast(world, middle, point_add(middle, toward), state->camera_mask, &hit))
        toward = vec3_limit(toward, max_float((float)hit.distance - state->radius, 0));
    return (framing){point_add(middle, toward), half / yomp_slope_of_view(FIELD_OF_VIEW)};
}

/// How far it can go one way without a leap of either ghost.
static double unbroken_to(const yomp_ghosts *ghosts, double ticks, int way, double most) {
    for (int step = 0; step <= most; step++) {
        double next = floor(ticks) + (way > 0 ? step + 1 : -step);
        if (yomp_footfall_at(&ghosts->sides[YOMP_OLD], next)->leapt ||
            yomp_footfall_at(&ghosts->sides[YOMP_NEW], next)->leapt)
            return way > 0 ? next - 1 : next;
    }
    return ticks + way * most;
}

/// The future is known, so the view is smoothed with no lag, and is the same whenever that tick is shown.
static framing smooth_frame_at(const yomp_vantage *vantage, yomp_world *world, const yomp_ghosts *ghosts,
                               double ticks) {
    double reach = SMOOTHING * ghosts->hz, first = unbroken_to(ghosts, ticks, -1, reach);
    double last = min_double(unbroken_to(ghosts, ticks, 1, reach), (double)(ghosts->compared - 1));
    framing mean = {0};
    double total = 0;
    for (int i = -SMOOTHING_PLACES; i <= SMOOTHING_PLACES; i++) {
        framing one =
            frame_at(vantage, world, ghosts, clamp_double(ticks + reach * i / SMOOTHING_PLACES, first, last));
        double weight = SMOOTHING_PLACES + 1 - fabs((double)i);
        total += weight;
        mean.focus = point_lerp(mean.focus, one.focus, weight / total);
        mean.distance = lerp_float(mean.distance, one.distance, (float)(weight / total));
    }
    return mean;
}

/// From the focus to the camera, which stands aside to keep that clear of the panels.
static yomp_vec3 boom_of(const yomp_vantage *vantage, const yomp_axes *axes, float yaw, float pitch,
                         framing frame) {
    yomp_axes view = yomp_axes_looking(axes, yaw, pitch);
    yomp_vec3 shift = vec3_add_scaled(vec3_scale(view.right, vantage->aside), view.up, vantage->below);
    return vec3_scale(vec3_add_scaled(view.back, shift, yomp_slope_of_view(FIELD_OF_VIEW)), frame.distance);
}

/// The share of the boom that is clear.
static float clear_share(yomp_world *world, const yomp_character_state *state, framing frame,
                         yomp_vec3 boom) {
    yomp_hit hit;
    if (!yomp_world_raycast(world, frame.focus, point_add(frame.focus, boom), state->camera_mask, &hit))
        return 1;
    return max_float((float)hit.distance - CLEARANCE, 0) / vec3_length(boom);
}

/// The least rise from which the view is clear, now and in a moment; or else that which is clearest.
static float choose_rise(const yomp_vantage *vantage, yomp_world *world, const yomp_ghosts *ghosts,
                         double ticks, const yomp_camera *camera) {
    const yomp_character_state *state = &yomp_footfall_at(&ghosts->sides[YOMP_NEW], ticks)->state;
    const framing frames[] = {frame_at(vantage, world, ghosts, ticks),
                              frame_at(vantage, world, ghosts, ticks + SMOOTHING * ghosts->hz)};
    float best = 0, clearest = -1;
    for (int step = 0; step < TRIED_RISES && clearest < 1; step++) {
        float rise = RISE_STEP * (float)step, clear = 1;
        for (int i = 0; i < YOMP_COUNT(frames); i++)
            clear = min_float(
                clear, clear_share(world, state, frames[i],
                                   boom_of(vantage, &camera->axes, camera->yaw, PITCH - rise, frames[i])));
        best = clear > clearest ? rise : best;
        clearest = max_float(clearest, clear);
    }
    return best;
}

static float merit_of(const yomp_vantage *vantage, yomp_world *world, const yomp_ghosts *ghosts, float yaw) {
    float merit = 0;
    for (int i = 0; i < TRIED_MOMENTS; i++) {
        double ticks = (double)(ghosts->compared - 1) * i / (TRIED_MOMENTS - 1);
        const yomp_character_state *state = &yomp_footfall_at(&ghosts->sides[YOMP_OLD], ticks)->state;
        yomp_axes axes = yomp_axes_of(state);
        yomp_vec3 travel = state->moving ? vec3_unit(vec3_flat(axes_to_local(&axes, state->velocity)))
                                         : vec3_scale(vec3_looking(state->facing, 0), 1.0f / TRIED_MOMENTS);
        // Either way across the screen shows an arc, so there and back must not cancel out.
        float along = vec3_dot(travel, vec3_looking(yaw + BEST_SLANT, 0));
        merit += max_float(along, -along / 2);
        framing frame = frame_at(vantage, world, ghosts, ticks);
        float clear = clear_share(world, state, frame, boom_of(vantage, &axes, yaw, PITCH, frame));
        merit -= clear < 1 ? BLOCKED_COST * (1 - clear / 2) : 0;
    }
    return merit;
}

/// Chosen from what has been simulated, and again when that has doubled or is complete.
static void choose_yaw(yomp_vantage *vantage, yomp_world *world, const yomp_ghosts *ghosts) {
    bool is_first = !vantage->chosen_for;
    if (ghosts->compared <= vantage->chosen_for ||
        (!yomp_ghosts_finished(ghosts) && ghosts->compared < 2 * vantage->chosen_for))
        return;
    float best = -INFINITY;
    for (int i = 0; i < TRIED_YAWS; i++) {
        float yaw = 360.0f * (float)i / TRIED_YAWS, merit = merit_of(vantage, world, ghosts, yaw);
        vantage->best_yaw = merit > best ? yaw : vantage->best_yaw;
        best = max_float(best, merit);
    }
    vantage->chosen_for = ghosts->compared;
    if (is_first) {
        vantage->yaw = vantage->best_yaw;
        vantage->turned_left = vantage->turned_up = 0;
    }
}

static void take_mouse(yomp_vantage *vantage, const yomp_camera *hero_camera) {
    if (vantage->weight == 1 && vantage->chosen_for && !hero_camera->mirrors) {
        vantage->turned_left += (float)yomp_wrap_degrees(hero_camera->yaw - vantage->hero_yaw);
        vantage->turned_up = clamp_float(vantage->turned_up + hero_camera->pitch - vantage->hero_pitch,
                                         -STEEPEST - PITCH, STEEPEST - PITCH);
    }
    vantage->hero_yaw = hero_camera->yaw;
    vantage->hero_pitch = hero_camera->pitch;
}

static void blend(yomp_camera *camera, const yomp_camera *from, float share) {
    camera->position = point_lerp(from->position, camera->position, share);
    camera->axes = yomp_axes_between(from->axes, camera->axes, share);
    camera->yaw = from->yaw + (float)yomp_wrap_degrees(camera->yaw - from->yaw) * share;
    camera->pitch = lerp_float(from->pitch, camera->pitch, share);
    camera->field_of_view = lerp_float(from->field_of_view, camera->field_of_view, share);
}

void yomp_vantage_place(yomp_vantage *vantage, yomp_world *world, const yomp_ghosts *ghosts, double ticks,
                        const yomp_camera *hero_camera, float seconds) {
    take_mouse(vantage, hero_camera);
    if (vantage->weight == 0)
        return;
    choose_yaw(vantage, world, ghosts);
    vantage->yaw += (float)yomp_wrap_degrees(vantage->best_yaw - vantage->yaw) * closing(TURN_RATE, seconds);

    const yomp_ghost *ghost = &ghosts->sides[YOMP_NEW];
    const yomp_character_state *state = &yomp_footfall_at(ghost, ticks)->state;
    yomp_camera *camera = &vantage->camera;
    *camera = (yomp_camera){.axes = yomp_axes_between(
                                yomp_axes_of(state), yomp_axes_of(&yomp_footfall_at(ghost, ticks + 1)->state),
                                (float)(ticks - floor(ticks))),
                            .yaw = vantage->yaw + vantage->turned_left,
                            .pitch = PITCH + vantage->turned_up,
                            .field_of_view = FIELD_OF_VIEW,
                            .clearance = CLEARANCE};
    // It rises over what is in the way, and closes in only if that is not enough. Both are gradual, so that a
    // post may pass.
    float share = vantage->cuts ? 1 : closing(DODGE_RATE, seconds);
    vantage->rise = lerp_float(vantage->rise, choose_rise(vantage, world, ghosts, ticks, camera), share);
    camera->pitch = clamp_float(camera->pitch - vantage->rise, -STEEPEST, STEEPEST);
    framing frame = smooth_frame_at(vantage, world, ghosts, ticks);
    yomp_vec3 boom = boom_of(vantage, &camera->axes, camera->yaw, camera->pitch, frame);
    float clear = clear_share(world, state, frame, boom);
    vantage->reach = lerp_float(vantage->reach, clear < LEAST_REACH ? 1 : clear, share);
    vantage->cuts = false;
    camera->position = point_add(frame.focus, vec3_scale(boom, vantage->reach));
    blend(camera, hero_camera, smooth_between(0, 1, vantage->weight));
}
