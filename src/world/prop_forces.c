// What moves a prop, other than what it touches: zones, gravity, riders, water and blows.
#include "world/prop_solver.h"

/// Kilograms in a cubic metre, at a density of 1.
#define WATER_DENSITY 1000.0f
/// The share, each second, of the momentum of the water that it displaces that a prop loses to drag.
#define DRAG_RATE 3.0f
/// The share of that water which it must move along with itself, as a sphere does.
#define ADDED_MASS 0.5f
/// How far off centre a floating box's weight is, as a share of its thinnest half. Without it, one that is
/// placed exactly on end would balance there.
#define IMBALANCE 2e-3f
/// Kilograms of the character that a weapon's knockback is given for.
#define KNOCKED_MASS 80.0f

/// A box floats on the cube of this many cells.
enum { CELLS = 4 };

static float volume_of(const yomp_thing *prop) {
    return prop->half.x * prop->half.y * prop->half.z * (yomp_is_round(prop) ? 4 * (float)YOMP_PI / 3 : 8);
}

static yomp_vec3 moments_at(yomp_vec3 arm, float mass) {
    yomp_vec3 squared = vec3(arm.x * arm.x, arm.y * arm.y, arm.z * arm.z);
    return vec3_scale(vec3(squared.y + squared.z, squared.x + squared.z, squared.x + squared.y), mass);
}

static yomp_load bare_load_of(const yomp_thing *prop) {
    float mass = WATER_DENSITY * prop->density * volume_of(prop);
    return (yomp_load){.mass = mass,
                       .inertia = moments_at(prop->half, mass / (yomp_is_round(prop) ? 5.f : 3.f))};
}

void yomp_add_load(yomp_load *load, const yomp_axes *frame, yomp_vec3 arm, float mass, yomp_vec3 force) {
    load->mass += mass;
    load->inertia = vec3_add(load->inertia, moments_at(axes_to_local(frame, arm), mass));
    load->force = vec3_add(load->force, force);
    load->torque = vec3_add(load->torque, vec3_cross(arm, force));
}

static yomp_vec3 spin_from(const yomp_axes *frame, yomp_vec3 inertia, yomp_vec3 impulse) {
    yomp_vec3 own = axes_to_local(frame, impulse);
    return axes_to_world(frame, vec3(own.x / inertia.x, own.y / inertia.y, own.z / inertia.z));
}

/// A prop in water.
typedef struct bath {
    const yomp_level *level;
    const yomp_rigid *body;
    yomp_axes frame;
    yomp_vec3 gravity, up;
    float seconds;
    float volume, height; ///< Of each part that is tried.
    float displaced;      ///< Kilograms.
    yomp_load *load;
} bath;

static void dip(bath *in, yomp_vec3 arm) {
    yomp_water water;
    // It is tried where the step will leave it, or a very light prop would skip on the water for ever.
    yomp_vec3 velocity = yomp_velocity_at(in->body->now, arm);
    float rise = vec3_dot(velocity, in->up) * in->seconds;
    yomp_point foot =
        point_add(in->body->state->at.origin, vec3_add_scaled(arm, in->up, rise - 0.5f * in->height));
    float depth = yomp_water_along(in->level, foot, vec3_scale(in->up, in->height), &water);
    if (depth == 0)
        return;
    float wet = yomp_is_round(in->body->thing) ? depth * depth * (3 - 2 * depth) : depth;
    float whole = WATER_DENSITY * in->volume, displaced = whole * wet * water.density;
    float drag = DRAG_RATE * water.drag * whole * wet;
    float stiffness = depth < 1 ? whole * water.density * vec3_length(in->gravity) / in->height : 0;
    yomp_vec3 passing = vec3_sub(water.flow, velocity);
    // The water that it takes along as it goes in has to be brought up to speed.
    if (depth < 1)
        drag += ADDED_MASS * whole * water.density * max_float(vec3_dot(passing, in->up), 0) / in->height;
    // Drag and the waterline's stiffness count as mass. That makes the step implicit, and so stable.
    yomp_add_load(in->load, &in->frame, arm,
                  ADDED_MASS * displaced + in->seconds * (2 * drag + in->seconds * stiffness),
                  vec3_add_scaled(vec3_scale(passing, drag), in->gravity, -displaced));
    in->displaced += displaced;
}

/// Four quarters side by side, each of which fills as the whole sphere does.
static void dip_sphere(bath *in) {
    const float spread = 0.7f;
    float radius = in->body->thing->radius;
    yomp_axes level = yomp_turn_axes(axes_of_world(), in->up);
    in->volume = volume_of(in->body->thing) / 4;
    in->height = 2 * radius;
    for (int i = 0; i < 4; i++)
        dip(in, vec3_scale(i / 2 ? level.right : level.back, (i % 2 ? spread : -spread) * radius));
}

static float cell_centre(float half, int cell) {
    return half * (float)(2 * (cell % CELLS) + 1 - CELLS) / CELLS;
}

static void dip_box(bath *in) {
    yomp_vec3 half = in->body->thing->half, up = axes_to_local(&in->frame, in->up);
    in->volume = volume_of(in->body->thing) / (CELLS * CELLS * CELLS);
    // An upright cell of this height has its volume spread up and down as widely as the tilted one.
    in->height = vec3_length(vec3(half.x * up.x, half.y * up.y, half.z * up.z)) * 2 / CELLS;
    for (int i = 0; i < CELLS * CELLS * CELLS; i++)
        dip(in, axes_to_world(&in->frame, vec3(cell_centre(half.x, i), cell_centre(half.y, i / CELLS),
                                               cell_centre(half.z, i / (CELLS * CELLS)))));
}

/// Moves its weight off its centre, as far as the water bears that.
static void hang_ballast(const bath *in, float mass) {
    const yomp_thing *prop = in->body->thing;
    float borne = min_float(in->displaced, mass);
    float off =
        yomp_is_round(prop) ? 0 : IMBALANCE * min_float(prop->half.x, min_float(prop->half.y, prop->half.z));
    yomp_vec3 arm = transform_to_world(&in->body->state->at, vec3(off, -off - prop->ballast, off));
    float stiffness = borne * vec3_length(in->gravity) * prop->ballast;
    in->load->torque = vec3_add(in->load->torque, vec3_cross(arm, vec3_scale(in->gravity, borne)));
    in->load->inertia =
        vec3_add_scaled(in->load->inertia, vec3(1, 1, 1), stiffness * in->seconds * in->seconds);
}

/// False if it is dry.
static bool immerse(const yomp_prop_solver *solver, const yomp_rigid *body, yomp_vec3 gravity,
                    yomp_load *load) {
    yomp_bounds box = yomp_bounds_of(body, vec3_length(body->now.velocity) * solver->seconds);
    if (yomp_next_piece(yomp_pieces_of(solver->world), &box, 1u << YOMP_WATER, &(uint32_t){0}) < 0)
        return false;
    yomp_vec3 up = vec3_unit(vec3_scale(gravity, -1));
    bath in = {solver->world->level,
               body,
               yomp_frame_of(body),
               gravity,
               vec3_is_zero(up) ? vec3(0, 1, 0) : up,
               solver->seconds,
               .load = load};
    if (yomp_is_round(body->thing))
        dip_sphere(&in);
    else
        dip_box(&in);
    hang_ballast(&in, bare_load_of(body->thing).mass);
    return in.displaced > 0;
}

yomp_capsule_line yomp_core_of(const yomp_thing *prop, const yomp_transform *at, float *radius) {
    yomp_vec3 half = prop->half;
    float longest = max_float(half.x, max_float(half.y, half.z));
    *radius = min_float(half.x, min_float(half.y, half.z));
    yomp_vec3 reach = vec3_scale(vec3_of(half.x == longest ? at->x : (half.y == longest ? at->y : at->z)),
                                 longest - *radius);
    return (yomp_capsule_line){point_add(at->origin, reach), vec3_scale(reach, -2)};
}

static void feel_zones(const yomp_prop_solver *solver, yomp_rigid *body) {
    const yomp_level *level = solver->world->level;
    float radius;
    yomp_capsule_line core = yomp_core_of(body->thing, &body->state->at, &radius);
    uint32_t cursor = 0;
    for (int i; (i = yomp_next_zone(level, core.from, core.along, radius, &cursor)) >= 0;) {
        const yomp_thing *zone = &level->things.items[i];
        if (!zone->pushes || !zone->props)
            continue;
        yomp_vec3 axis = transform_to_world(&level->terrain.mesh.pieces.items[i].at, zone->axis);
        float lacking = max_float(zone->speed - vec3_dot(body->now.velocity, axis), 0);
        body->now.velocity = vec3_add_scaled(
            body->now.velocity, axis,
            zone->acceleration == 0 ? lacking : min_float(lacking, zone->acceleration * solver->seconds));
    }
}

void yomp_apply_forces(yomp_prop_solver *solver, yomp_rigid *body) {
    const yomp_level *level = solver->world->level;
    if (level->has_pads)
        feel_zones(solver, body);
    body->start = body->now;

    yomp_vec3 gravity = yomp_gravity_at(level, body->state->at.origin);
    yomp_load load = bare_load_of(body->thing);
    float bare_mass = load.mass;
    load.force = vec3_scale(gravity, load.mass);
    yomp_weigh_riders(solver, body, gravity, &load);
    body->wet = level->kinds & 1u << YOMP_WATER && immerse(solver, body, gravity, &load);

    yomp_axes frame = yomp_frame_of(body);
    body->flies = load.mass == bare_mass;
    body->inverse_mass = 1 / load.mass;
    body->inverse_inertia = (yomp_axes){spin_from(&frame, load.inertia, vec3(1, 0, 0)),
                                        spin_from(&frame, load.inertia, vec3(0, 1, 0)),
                                        spin_from(&frame, load.inertia, vec3(0, 0, 1))};
    body->now.velocity = vec3_add_scaled(body->now.velocity, load.force, solver->seconds / load.mass);
    body->now.spin =
        vec3_add_scaled(body->now.spin, spin_from(&frame, load.inertia, load.torque), solver->seconds);
    body->free = body->now;
}

void yomp_knock_prop(yomp_world *world, int piece, yomp_point at, yomp_vec3 knockback) {
    if (piece < 0 || world->level->things.items[piece].kind != YOMP_PROP || vec3_is_zero(knockback))
        return;
    yomp_rigid body = {.thing = &world->level->things.items[piece], .state = &world->things.items[piece]};
    yomp_load load = bare_load_of(body.thing);
    yomp_axes frame = yomp_frame_of(&body);
    yomp_vec3 impulse = vec3_scale(knockback, min_float(load.mass, KNOCKED_MASS));
    yomp_vec3 spin =
        spin_from(&frame, load.inertia, vec3_cross(point_sub(at, body.state->at.origin), impulse));
    yomp_obey(world, (uint32_t)piece,
              &(yomp_command){.verb = YOMP_SHOVE,
                              .velocity = vec3_scale(impulse, 1 / load.mass),
                              .rotate = vec3_scale(spin, (float)YOMP_DEGREES_PER_RADIAN)});
}

void yomp_blast_props(yomp_world *world, yomp_point centre, float radius, float knockback) {
    const yomp_mesh *mesh = &world->level->terrain.mesh;
    yomp_bounds box = yomp_bounds_around(centre, radius);
    uint32_t cursor = 0;
    for (int i; (i = yomp_next_piece(&mesh->pieces, &box, YOMP_LOOSE_PIECE, &cursor)) >= 0;) {
        yomp_point middle = world->things.items[i].at.origin;
        yomp_contact hit;
        if (yomp_cast_ray(mesh, YOMP_ALL_LAYERS, centre, middle, &hit) && hit.distance <= radius &&
            yomp_piece_of(mesh, hit.triangle) == i)
            yomp_knock_prop(world, i, middle, vec3_scale(vec3_unit(point_sub(middle, centre)), knockback));
    }
}
