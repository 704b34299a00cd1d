// Rays and blades, judged against the characters as they stood at the start of the tick.
#include "world/hits.h"

#include "world/gashes.h"
#include "world/props.h"

/// Metres to which the crosshair looks for something to aim at.
#define AIMING_RANGE 1000.0f
/// A target nearer the muzzle than this gives no useful direction.
#define POINT_BLANK 0.1f
/// Metres of a line for which the grid is asked at once, where there are too many characters to try all.
#define STRETCH 8.0
/// The least upward share of a knockback. Feet that stop at once would cancel one along the ground.
#define LEAST_LIFT 0.4f

enum { FEW_CHARACTERS = 512, MOST_BLADE_SAMPLES = 1024 };

bool yomp_can_hurt(const yomp_world *world, yomp_id attacker, int team, uint32_t victim) {
    const yomp_character *character = yomp_character_at(world, victim);
    return character->id != attacker && (!team || character->team != team);
}

static yomp_vec3 lower_end(const yomp_presence *presence, yomp_point from) {
    return vec3_add_scaled(point_sub(presence->feet, from), presence->up, presence->radius);
}

static yomp_vec3 axis_of(const yomp_presence *presence) {
    return vec3_scale(presence->up, presence->height - 2 * presence->radius);
}

typedef struct line {
    const yomp_world *world;
    yomp_id attacker;
    int team;
    yomp_point from;
    yomp_vec3 direction;
    yomp_strike strike;
} line;

static void try_line(void *context, const yomp_presence *presence) {
    line *shot = context;
    yomp_vec3 start = lower_end(presence, shot->from);
    yomp_vec3 aside = vec3_cross(start, shot->direction);
    float distance;
    if (vec3_dot(aside, aside) > presence->height * presence->height ||
        !yomp_ray_meets_capsule(vec3(0, 0, 0), shot->direction, start, axis_of(presence), presence->radius,
                                &distance))
        return;
    double nearest = shot->strike.contact.distance;
    if ((distance < nearest || (distance == nearest && presence->place < shot->strike.victim)) &&
        yomp_can_hurt(shot->world, shot->attacker, shot->team, presence->place))
        shot->strike = (yomp_strike){
            true,
            presence->place,
            {point_add(shot->from, vec3_scale(shot->direction, distance)), .distance = distance}};
}

/// How far a line goes before it has left everyone behind.
static double length_among(const yomp_crowd *crowd, yomp_point from, yomp_vec3 direction) {
    const yomp_point *low = &crowd->extent.low, *high = &crowd->extent.high;
    const double way[] = {direction.x, direction.y, direction.z};
    const double gaps[] = {direction.x < 0 ? from.x - low->x : high->x - from.x,
                           direction.y < 0 ? from.y - low->y : high->y - from.y,
                           direction.z < 0 ? from.z - low->z : high->z - from.z};
    double length = INFINITY;
    for (int axis = 0; axis < 3; axis++)
        length = min_double((gaps[axis] + crowd->tallest + crowd->widest) / fabs(way[axis]), length);
    return length;
}

yomp_strike yomp_trace(yomp_world *world, yomp_id attacker, int team, yomp_point from, yomp_point to) {
    const yomp_crowd *crowd = yomp_crowd_of(world);
    line shot = {world, attacker, team, from, vec3_unit(point_sub(to, from)), {.victim = -1}};
    shot.strike.struck =
        yomp_cast_ray(&world->level->terrain.mesh, YOMP_ALL_LAYERS, from, to, &shot.strike.contact);
    if (!shot.strike.struck)
        shot.strike.contact = (yomp_contact){.point = to, .distance = point_distance(from, to)};
    double length = min_double(length_among(crowd, from, shot.direction), shot.strike.contact.distance);
    double stretch = world->count > FEW_CHARACTERS ? min_double(STRETCH, length) : length;
    for (int i = 0; length > 0 && i * stretch < min_double(length, shot.strike.contact.distance); i++) {
        yomp_vec3 half = vec3_scale(shot.direction, (float)(0.5 * stretch));
        yomp_visit_crowd(crowd, point_add(from, vec3_scale(half, (float)(2 * i + 1))),
                         vec3(fabsf(half.x), fabsf(half.y), fabsf(half.z)), try_line, &shot);
    }
    return shot.strike;
}

/// Upright, the head is the top sixth of the standing height and the legs are what is below the hips. Prone,
/// they are the front and the back.
static yomp_zone zone_at(const yomp_outline *body, const yomp_tuning *tuning, yomp_vec3 offset) {
    const float head_share = 1 / 6.0f, legs_share = 0.45f;
    if (body->stance == YOMP_PRONE) {
        float ahead = vec3_dot(offset, vec3_looking(body->facing, 0)) / body->radius;
        return fabsf(ahead) < 0.5f ? YOMP_ZONE_BODY : (ahead > 0 ? YOMP_ZONE_HEAD : YOMP_ZONE_LEGS);
    }
    if (offset.y > body->height - head_share * tuning->body.height)
        return YOMP_ZONE_HEAD;
    return offset.y < legs_share * body->height ? YOMP_ZONE_LEGS : YOMP_ZONE_BODY;
}

void yomp_hurt(yomp_world *world, uint32_t victim, yomp_blow blow) {
    if (!yomp_steps(world, victim))
        return;
    yomp_outline seen = yomp_outline_at(world, victim);
    yomp_actor *actor = yomp_visit(world, victim);
    yomp_body *body = actor->mover.body;
    yomp_activity *activity = actor->activity;
    yomp_vec3 direction = axes_to_local(&body->axes, blow.direction);
    yomp_vec3 offset = axes_to_local(&body->axes, point_sub(blow.point, seen.feet));
    yomp_zone zone = blow.zoned ? zone_at(&seen, actor->mover.facts.tuning, offset) : YOMP_ZONE_BODY;
    activity->hit_zone = (uint8_t)zone;
    activity->hit_angle = vec3_is_zero(vec3_flat(direction))
                              ? 0
                              : (float)fabs(yomp_wrap_degrees(vec3_yaw(direction) + 180 - body->facing));
    activity->damage = blow.damage;
    // A guard's modifier may depend on where the blow came from.
    yomp_apply_modifiers((yomp_worker *)actor);
    const yomp_hurt_tuning *hurt = &actor->mover.facts.tuning->hurt;
    const float by_zone[] = {hurt->body, hurt->head, hurt->legs};
    yomp_event event = {.subject = blow.weapon,
                        .reason = yomp_zone_names[zone],
                        .other = blow.attacker,
                        .position = blow.point};
    if (!yomp_gate_is_open(&actor->mover.facts, YOMP_GATE_HURT)) {
        activity->damage = 0;
        yomp_raise(actor, YOMP_EVENT_EVADED, event);
        return;
    }
    event.value = activity->damage = blow.damage * by_zone[zone] * hurt->all;
    activity->attacker = blow.attacker;
    direction.y = max_float(direction.y, LEAST_LIFT);
    yomp_push(body, vec3_scale(vec3_unit(direction), blow.knockback));
    yomp_raise(actor, YOMP_EVENT_HIT, event);
}

static void mark_level(yomp_world *world, const yomp_blow *blow, const yomp_contact *contact) {
    const yomp_terrain *terrain = &world->level->terrain;
    const char *surface = yomp_surface_at(terrain, contact->triangle)->origin.name;
    yomp_queue_event(world, (yomp_event){.name = yomp_event_names[YOMP_EVENT_IMPACT],
                                         .character = blow->attacker,
                                         .position = blow->point,
                                         .detail = blow->weapon,
                                         .subject = surface});
    yomp_knock_prop(world, yomp_piece_of(&terrain->mesh, contact->triangle), blow->point,
                    vec3_scale(blow->direction, blow->knockback));
    int64_t shooter = yomp_place_of(world, blow->attacker, NULL);
    if (shooter >= 0 && yomp_steps(world, (uint32_t)shooter) &&
        yomp_listens_for(yomp_kit_at(world, (uint32_t)shooter), YOMP_EVENT_IMPACT))
        yomp_react(yomp_visit(world, (uint32_t)shooter), YOMP_EVENT_IMPACT);
}

void yomp_land_blow(yomp_world *world, yomp_blow blow, const yomp_strike *strike) {
    blow.point = strike->contact.point;
    if (strike->victim >= 0)
        yomp_hurt(world, (uint32_t)strike->victim, blow);
    else if (strike->struck)
        mark_level(world, &blow, &strike->contact);
}

float yomp_falloff(float from, float to, float left, float distance) {
    if (distance <= from)
        return 1;
    return distance >= to ? left : 1 + (left - 1) * (distance - from) / (to - from);
}

yomp_vec3 yomp_line_of_fire(yomp_world *world, const yomp_character *shooter, const yomp_aim *aim,
                            yomp_point *muzzle) {
    // A muzzle that pokes through a wall or a target does not shoot from its far side.
    *muzzle =
        yomp_trace(world, shooter->id, shooter->team, aim->eye, aim->muzzle).struck ? aim->eye : aim->muzzle;
    yomp_point far = point_add(aim->camera, vec3_scale(aim->view, AIMING_RANGE));
    yomp_vec3 to_target =
        point_sub(yomp_trace(world, shooter->id, shooter->team, aim->camera, far).contact.point, *muzzle);
    return vec3_dot(to_target, aim->view) > POINT_BLANK ? vec3_unit(to_target) : aim->view;
}

yomp_vec3 yomp_scatter(yomp_vec3 direction, float degrees, uint64_t *stream) {
    if (degrees == 0)
        return direction;
    // The root spreads the shots evenly over the cone's disc.
    yomp_turn off = yomp_turn_of(degrees * sqrt(yomp_random(stream)));
    yomp_turn around = yomp_turn_of(360 * yomp_random(stream));
    yomp_axes cone = yomp_turn_axes(axes_of_world(), direction);
    return axes_to_world(&cone, vec3_turn(vec3((float)off.sine, (float)off.cosine, 0), around));
}

void yomp_fire_rays(yomp_world *world, const yomp_message *message) {
    const yomp_shot *shot = &message->shot;
    const yomp_harm *harm = &shot->rays->harm;
    const yomp_character *shooter = yomp_character_at(world, message->sender);
    yomp_point muzzle;
    yomp_vec3 aimed = yomp_line_of_fire(world, shooter, &shot->aim, &muzzle);
    uint64_t stream = shot->seed;
    for (int i = 0; i < shot->rays->count; i++) {
        yomp_vec3 direction = yomp_scatter(aimed, shot->spread, &stream);
        yomp_point end = point_add(muzzle, vec3_scale(direction, shot->rays->range));
        yomp_strike strike = yomp_trace(world, shooter->id, shooter->team, muzzle, end);
        float share =
            yomp_falloff(harm->falloff_from, harm->falloff_to, harm->falloff, (float)strike.contact.distance);
        yomp_land_blow(world,
                       (yomp_blow){shooter->id, message->kit->weapon, shot->damage * share, harm->knockback,
                                   .direction = direction, .zoned = true},
                       &strike);
    }
}

typedef struct sweep {
    yomp_world *world;
    const yomp_message *message;
    const yomp_character *wielder;
    yomp_point hilt;
    yomp_vec3 along;
} sweep;

static void try_blade(void *context, const yomp_presence *presence) {
    const sweep *cut = context;
    const yomp_swing *swing = &cut->message->swing;
    const yomp_character *wielder = cut->wielder;
    yomp_gash gash = {wielder->id, yomp_character_at(cut->world, presence->place)->id};
    float on_blade, on_axis;
    yomp_vec3 start = lower_end(presence, cut->hilt), axis = axis_of(presence);
    yomp_nearest_on_segments(vec3(0, 0, 0), cut->along, start, axis, &on_blade, &on_axis);
    yomp_vec3 edge = vec3_scale(cut->along, on_blade), core = vec3_add_scaled(start, axis, on_axis);
    yomp_contact wall;
    if (vec3_length(vec3_sub(core, edge)) > presence->radius + swing->blade->radius ||
        !yomp_steps(cut->world, presence->place) || !yomp_may_gash(cut->world, gash) ||
        !yomp_can_hurt(cut->world, wielder->id, wielder->team, presence->place) ||
        yomp_cast_ray(&cut->world->level->terrain.mesh, YOMP_ALL_LAYERS, swing->eye,
                      point_add(cut->hilt, core), &wall) ||
        !yomp_add_gash(cut->world, gash))
        return;
    yomp_vec3 away = point_sub(presence->feet, wielder->body.position);
    away = vec3_unit(vec3_across(away, presence->up));
    yomp_hurt(cut->world, presence->place,
              (yomp_blow){wielder->id, cut->message->kit->weapon, swing->damage, swing->blade->harm.knockback,
                          point_add(cut->hilt, edge), away, true});
}

static yomp_vec3 tip_at(const yomp_path *path, float share) {
    float place = share * (float)(path->count - 1);
    int index = (int)min_float(place, (float)(path->count - 2));
    return vec3_lerp(path->items[index], path->items[index + 1], place - (float)index);
}

void yomp_sweep_blade(yomp_world *world, const yomp_message *message) {
    const yomp_swing *swing = &message->swing;
    const yomp_blade *blade = swing->blade;
    sweep cut = {world, message, yomp_character_at(world, message->sender), {0, 0, 0}, {0, 0, 0}};
    const yomp_body *body = &cut.wielder->body;
    if (swing->from == 0)
        yomp_forget_gashes(world, cut.wielder->id);
    // The samples are fixed along the path, a blade's thickness apart, so the tick rate has no say in them.
    float longest = 0;
    for (int i = 1; i < blade->path.count; i++)
        longest = max_float(longest, vec3_length(vec3_sub(blade->path.items[i], blade->path.items[i - 1])));
    int samples = (blade->path.count - 1) * (1 + (int)min_float(longest / blade->radius, MOST_BLADE_SAMPLES));
    yomp_turn facing = yomp_turn_of(body->facing);
    cut.hilt = point_add(swing->eye, axes_to_world(&body->axes, vec3_turn(blade->hilt, facing)));
    for (int i = (int)(swing->from * (float)samples); i <= (int)(swing->to * (float)samples); i++) {
        yomp_vec3 along = vec3_sub(tip_at(&blade->path, (float)i / (float)samples), blade->hilt);
        cut.along = axes_to_world(&body->axes, vec3_turn(along, facing));
        float reach = vec3_length(along) + blade->radius;
        yomp_visit_crowd(yomp_crowd_of(world), cut.hilt, vec3(reach, reach, reach), try_blade, &cut);
    }
}
