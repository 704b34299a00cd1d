// Where the camera is. A ball of its clearance is swept there from inside the body, so it is never in a solid
// nor beyond one. Water and zones are no solids, and sweeps do not meet them.
#include "camera/camera.h"

/// A thin character's ball is thinner still, so that it starts in the open.
static const float CLEARANCE_PER_RADIUS = 0.75f;
/// Each sweep stops this far short of a wall, so that the next one starts clear of it.
static const float WALL_GAP = 0.005f;
/// As a share of the eye's height, or of a metre if that is more: the most that smoothing may trail by.
static const float LONGEST_LAG = 1.25f;
/// Metres that the free view may go in one call, and the walls that it may slide along on the way.
static const float LONGEST_FLIGHT = 1000;
enum { MOST_SLIDES = 3 };

static yomp_capsule ball_at(const yomp_camera *camera, yomp_point centre) {
    float radius = camera->clearance;
    return (yomp_capsule){radius, 2 * radius, .feet = point_add(centre, vec3(0, -radius, 0))};
}

/// The fraction of `offset` that the ball can travel.
static float clear_fraction(const yomp_camera *camera, yomp_world *world, yomp_point from, yomp_vec3 offset,
                            yomp_hit *hit) {
    yomp_capsule ball = ball_at(camera, from);
    float length = vec3_length(offset);
    if (length == 0 || !yomp_world_sweep(world, ball, point_add(ball.feet, offset), camera->memory.mask, hit))
        return 1;
    return max_float((float)hit->distance - WALL_GAP, 0) / length;
}

static yomp_camera_framing wanted_framing(const yomp_camera *camera, const yomp_camera_take *take) {
    const yomp_camera_tuning *tuning = take->tuning;
    bool aiming = take->shown->aiming;
    float side = camera->left_shoulder ? -1 : 1;
    yomp_camera_framing framing = {.fov = aiming ? take->shown->aim_fov : tuning->fov, .aim = aiming ? 1 : 0};
    if (camera->view == YOMP_FIRST_PERSON_VIEW)
        return framing;
    bool close = aiming || camera->view == YOMP_SHOULDER_VIEW;
    framing.distance = close ? tuning->aim_distance : tuning->distance;
    framing.shoulder = side * (close ? tuning->aim_shoulder : tuning->shoulder);
    framing.height = close ? tuning->aim_height : tuning->height;
    framing.focus_radius = close ? 0 : tuning->focus_radius;
    return framing;
}

static void reframe(yomp_camera_framing *framing, yomp_camera_framing wanted, float share) {
    *framing = (yomp_camera_framing){lerp_float(framing->distance, wanted.distance, share),
                                     lerp_float(framing->shoulder, wanted.shoulder, share),
                                     lerp_float(framing->height, wanted.height, share),
                                     lerp_float(framing->focus_radius, wanted.focus_radius, share),
                                     lerp_float(framing->fov, wanted.fov, share),
                                     lerp_float(framing->aim, wanted.aim, share)};
}

/// Of an even movement over a frame, the share that something closing at `rate` still trails by at its end.
static float trailing_share(float rate, float seconds) {
    return rate * seconds > 0 ? closing(rate, seconds) / (rate * seconds) : 1;
}

/// Steps and changes of stance go into `lag`, along up. All other movement goes into the focus.
static void trail(yomp_camera_memory *memory, const yomp_camera_take *take, float eye_height) {
    const yomp_character_state *shown = take->shown;
    float step_rate = take->tuning->step_rate, focus_rate = take->tuning->focus_rate, played = take->played;
    yomp_vec3 moved = vec3_add_scaled(point_sub(shown->position, memory->feet), take->carried, -played);
    float stepped = shown->grounded && memory->grounded ? vec3_dot(moved, shown->up) : 0;
    float risen = stepped + eye_height - memory->eye_height;
    float lag = memory->lag * (1 - closing(step_rate, played)) - risen * trailing_share(step_rate, played);
    float longest = LONGEST_LAG * max_float(eye_height, 1);
    memory->lag = clamp_float(lag, -longest, longest);

    yomp_vec3 focus = vec3_scale(memory->focus, 1 - closing(focus_rate, played));
    moved = vec3_add_scaled(moved, shown->up, -stepped);
    focus = vec3_add_scaled(focus, moved, -trailing_share(focus_rate, played));
    memory->focus = vec3_limit(focus, memory->framing.focus_radius);
}

/// On the body's axis, as near to this height as can be reached from inside the capsule.
static yomp_point find_pivot(const yomp_camera *camera, const yomp_camera_take *take, float height) {
    const yomp_character_state *shown = take->shown;
    float inside = clamp_float(height, shown->radius, shown->height - shown->radius);
    yomp_point start = point_add(shown->position, vec3_scale(shown->up, inside));
    yomp_vec3 rest = vec3_scale(shown->up, height - inside);
    return point_add(start,
                     vec3_scale(rest, clear_fraction(camera, take->world, start, rest, &(yomp_hit){0})));
}

/// `offset` cut short by walls: at once as they come, and gently less as they go.
static yomp_vec3 reach_for(const yomp_camera *camera, const yomp_camera_take *take, yomp_point pivot,
                           yomp_vec3 offset, float *reach) {
    float clear = clear_fraction(camera, take->world, pivot, offset, &(yomp_hit){0});
    float share = camera->memory.running ? closing(take->tuning->ease_out, take->seconds) : 1;
    *reach = min_float(clear, lerp_float(*reach, clear, share));
    return vec3_scale(offset, *reach);
}

void yomp_place_boom(yomp_camera *camera, const yomp_camera_take *take) {
    yomp_camera_memory *memory = &camera->memory;
    const yomp_character_state *shown = take->shown;
    const yomp_camera_framing *framing = &memory->framing;
    memory->mask = shown->camera_mask;
    memory->free_speed = take->tuning->free_speed;
    if (memory->flying && memory->running)
        return;
    reframe(&memory->framing, wanted_framing(camera, take),
            memory->running ? closing(take->tuning->blend_rate, take->seconds) : 1);
    camera->field_of_view = framing->fov;
    camera->aim = framing->aim;
    camera->clearance = min_float(take->tuning->clearance, shown->radius * CLEARANCE_PER_RADIUS);

    yomp_vec3 eye = point_sub(shown->eye, shown->position);
    float eye_height = vec3_dot(eye, shown->up);
    if (memory->running)
        trail(memory, take, eye_height);
    yomp_point pivot =
        find_pivot(camera, take, eye_height + framing->height + memory->lag - memory->dip.value);

    // A wall at the shoulder takes away that offset, and leaves the arm its length.
    yomp_axes sight = yomp_camera_sight(camera);
    yomp_vec3 lean = vec3_add_scaled(eye, shown->up, -eye_height);
    yomp_vec3 aside = vec3_add_scaled(vec3_add(lean, memory->focus), sight.right, framing->shoulder);
    aside = reach_for(camera, take, pivot, aside, &memory->side_reach);
    // One straight sweep keeps the pivot in sight.
    yomp_vec3 arm = vec3_add_scaled(aside, sight.back, framing->distance);
    camera->position = point_add(pivot, reach_for(camera, take, pivot, arm, &memory->reach));
    memory->from_eye = point_sub(camera->position, shown->eye);
}

void yomp_camera_fly(yomp_camera *camera, yomp_world *world, yomp_vec3 way, double seconds) {
    if (!camera->memory.flying || !vec3_is_finite(way) || !(seconds > 0))
        return;
    yomp_axes sight = yomp_camera_sight(camera);
    yomp_vec3 motion = vec3_add_scaled(axes_to_world(&sight, vec3_flat(way)), camera->axes.up, way.y);
    double length = min_double(vec3_length(motion) * camera->memory.free_speed * seconds, LONGEST_FLIGHT);
    motion = vec3_scale(vec3_unit(motion), (float)length);
    // A solid that has moved into it pushes it out.
    yomp_hit hit;
    for (int i = 0; i < MOST_SLIDES; i++)
        if (yomp_world_overlap(world, ball_at(camera, camera->position), camera->memory.mask, &hit))
            camera->position = point_add(camera->position, vec3_scale(hit.normal, (float)hit.distance));
    for (int i = 0; i < MOST_SLIDES; i++) {
        float clear = clear_fraction(camera, world, camera->position, motion, &hit);
        yomp_point reached = point_add(camera->position, vec3_scale(motion, clear));
        camera->position = point_in_range(reached) ? reached : camera->position;
        if (clear == 1)
            return;
        motion = vec3_scale(motion, 1 - clear);
        motion = vec3_across(motion, hit.normal);
    }
}
