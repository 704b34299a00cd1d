// Things in flight: points on exact arcs under the map's gravity.
#include "world/hits.h"

#include "world/props.h"

/// Seconds after which one with no fuse that has met nothing is forgotten.
#define LONGEST_FLIGHT 30.0
/// Metres kept from a surface after a bounce, so that the next line starts clear of it.
#define CLEARANCE 0.01f

/// In one tick. Any time that is left after them is lost.
enum { MOST_BOUNCES = 4 };

void yomp_launch_projectile(yomp_world *world, const yomp_message *message) {
    const yomp_shot *shot = &message->shot;
    const yomp_launch *launch = shot->launch;
    const yomp_character *thrower = yomp_character_at(world, message->sender);
    double seconds = launch->fuse ? shot->fuse : LONGEST_FLIGHT;
    yomp_projectile projectile = {.gravity_scale = launch->gravity_scale,
                                  .bounce = launch->bounce,
                                  .blast = launch->blast,
                                  .damage = shot->damage,
                                  .falloff_from = launch->harm.falloff_from,
                                  .falloff_to = launch->harm.falloff_to,
                                  .falloff = launch->harm.falloff,
                                  .knockback = launch->harm.knockback,
                                  .ticks_left = (uint32_t)max_double(seconds * world->clock.hz + 0.5, 1),
                                  .owner = thrower->id,
                                  .weapon = message->kit->weapon_key,
                                  .team = thrower->team,
                                  .fused = launch->fuse != NULL};
    yomp_vec3 direction = yomp_line_of_fire(world, thrower, &shot->aim, &projectile.position);
    yomp_turn loft = yomp_turn_of(launch->loft);
    yomp_vec3 above = vec3_unit(vec3_across(shot->aim.up, direction));
    direction =
        vec3_unit(vec3_add_scaled(vec3_scale(direction, (float)loft.cosine), above, (float)loft.sine));
    if (vec3_is_zero(direction))
        direction = shot->aim.view;
    projectile.velocity =
        vec3_scale(yomp_scatter(direction, shot->spread, &(uint64_t){shot->seed}), shot->speed);
    if (world->projectiles.count < YOMP_MAX_PROJECTILES)
        (void)YOMP_PUSH(world->projectiles, projectile);
}

static yomp_blow blow_of(const yomp_world *world, const yomp_projectile *projectile, float distance) {
    float share =
        yomp_falloff(projectile->falloff_from, projectile->falloff_to, projectile->falloff, distance);
    return (yomp_blow){
        projectile->owner,     yomp_weapon_name(world, projectile->weapon),  projectile->damage * share,
        projectile->knockback, .direction = vec3_unit(projectile->velocity), .zoned = true};
}

typedef struct blast {
    yomp_world *world;
    const yomp_projectile *projectile;
} blast;

/// A blast spares its owner's team, but not its owner.
static void catch_in_blast(void *context, const yomp_presence *presence) {
    const blast *burst = context;
    const yomp_projectile *projectile = burst->projectile;
    yomp_vec3 to_axis = yomp_to_axis(presence, projectile->position);
    float distance = max_float(vec3_length(to_axis) - presence->radius, 0);
    bool own = yomp_character_at(burst->world, presence->place)->id == projectile->owner;
    yomp_point core = point_add(projectile->position, to_axis);
    yomp_contact cover;
    if (distance > projectile->blast ||
        !(own || yomp_can_hurt(burst->world, projectile->owner, projectile->team, presence->place)) ||
        yomp_cast_ray(&burst->world->level->terrain.mesh, YOMP_ALL_LAYERS, projectile->position, core,
                      &cover))
        return;
    yomp_blow blow = blow_of(burst->world, projectile, distance);
    blow.point = core;
    blow.direction = vec3_unit(to_axis);
    blow.zoned = false;
    yomp_hurt(burst->world, presence->place, blow);
}

static void explode(yomp_world *world, const yomp_projectile *projectile) {
    float radius = projectile->blast;
    if (radius == 0)
        return;
    yomp_queue_event(world, (yomp_event){.name = yomp_event_names[YOMP_EVENT_BLAST],
                                         .character = projectile->owner,
                                         .subject = yomp_weapon_name(world, projectile->weapon),
                                         .value = radius,
                                         .position = projectile->position});
    yomp_visit_crowd(yomp_crowd_of(world), projectile->position, vec3(radius, radius, radius), catch_in_blast,
                     &(blast){world, projectile});
    yomp_blast_props(world, projectile->position, radius, projectile->knockback);
    int64_t owner = yomp_place_of(world, projectile->owner, NULL);
    if (owner >= 0 && yomp_steps(world, (uint32_t)owner))
        yomp_react(yomp_visit(world, (uint32_t)owner), YOMP_EVENT_BLAST);
}

/// Backs away along its own path, which is known to be clear even in a corner.
static yomp_point short_of(yomp_point from, const yomp_contact *contact) {
    return contact->distance > CLEARANCE ? point_lerp(contact->point, from, CLEARANCE / contact->distance)
                                         : from;
}

/// Follows the arc until it meets something, and takes the time flown from `seconds`.
static yomp_strike follow_arc(yomp_world *world, yomp_projectile *projectile, float *seconds) {
    float dt = *seconds;
    yomp_vec3 gained =
        vec3_scale(yomp_world_gravity(world, projectile->position), projectile->gravity_scale * dt);
    yomp_point from = projectile->position;
    yomp_point to = point_add(from, vec3_scale(vec3_add_scaled(projectile->velocity, gained, 0.5f), dt));
    yomp_strike strike = {.victim = -1};
    if (projectile->fused)
        strike.struck =
            yomp_cast_ray(&world->level->terrain.mesh, YOMP_ALL_LAYERS, from, to, &strike.contact);
    else
        strike = yomp_trace(world, projectile->owner, projectile->team, from, to);
    projectile->position = strike.struck ? short_of(from, &strike.contact) : to;
    projectile->travelled += (float)(strike.struck ? strike.contact.distance : point_distance(from, to));
    float flown = strike.struck
                      ? (float)(strike.contact.distance / max_double(point_distance(from, to), CLEARANCE))
                      : 1;
    projectile->velocity = vec3_limit(vec3_add_scaled(projectile->velocity, gained, flown), YOMP_MAX_SPEED);
    *seconds = dt * (1 - flown);
    return strike;
}

/// False once it has ended.
static bool fly(yomp_world *world, yomp_projectile *projectile, float seconds) {
    yomp_strike strike = follow_arc(world, projectile, &seconds);
    for (int bounces = 1; strike.struck && projectile->fused; bounces++) {
        float into = min_float(vec3_dot(projectile->velocity, strike.contact.normal), 0);
        projectile->velocity = vec3_scale(
            vec3_add_scaled(projectile->velocity, strike.contact.normal, -2 * into), projectile->bounce);
        if (bounces == MOST_BOUNCES)
            break;
        strike = follow_arc(world, projectile, &seconds);
    }
    bool ended = --projectile->ticks_left == 0 || (strike.struck && !projectile->fused);
    if (ended && (projectile->fused || strike.struck))
        explode(world, projectile);
    if (ended && !projectile->fused && projectile->blast == 0)
        yomp_land_blow(world, blow_of(world, projectile, projectile->travelled), &strike);
    return !ended;
}

void yomp_fly_projectiles(yomp_world *world) {
    size_t kept = 0;
    for (size_t i = 0; i < world->projectiles.count; i++)
        if (fly(world, &world->projectiles.items[i], (float)(1 / world->clock.hz)))
            world->projectiles.items[kept++] = world->projectiles.items[i];
    world->projectiles.count = kept;
}
