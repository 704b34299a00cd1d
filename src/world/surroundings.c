// Gravity, water and zones, at a place and as a character feels them.
#include "world/things.h"

/// Metres within a box of gravity that count as outside it.
#define ON_THE_FACE 1e-3f

/// Times that the nearest points of a line and a box are refined.
enum { REFINEMENTS = 4 };

static yomp_vec3 local_to(const yomp_piece *piece, yomp_point at) {
    return vec3_of(transform_undo_point(&piece->at, at));
}

static yomp_vec3 within(yomp_vec3 a, yomp_vec3 half) {
    return vec3(clamp_float(a.x, -half.x, half.x), clamp_float(a.y, -half.y, half.y),
                clamp_float(a.z, -half.z, half.z));
}

/// 1 up to `range`, then falling in a line to 0 over `falloff`.
static float fading(float distance, float range, float falloff) {
    return distance <= range ? 1 : (distance < range + falloff ? 1 - (distance - range) / falloff : 0);
}

static yomp_vec3 toward_nearest_face(const yomp_thing *box, yomp_vec3 at) {
    yomp_vec3 room = vec3(box->half.x - fabsf(at.x), box->half.y - fabsf(at.y), box->half.z - fabsf(at.z));
    float nearest = min_float(room.y, min_float(room.x, room.z)),
          pull = fading(nearest, box->inner_range, box->inner_falloff);
    if (room.y == nearest)
        return vec3(0, at.y > 0 ? pull : -pull, 0);
    return room.x == nearest ? vec3(at.x > 0 ? pull : -pull, 0, 0) : vec3(0, 0, at.z > 0 ? pull : -pull);
}

/// As a share of its strength, in its own frame.
static yomp_vec3 pull_of(const yomp_thing *source, yomp_vec3 at) {
    if (source->shape == YOMP_PLANE_SHAPE)
        return vec3(0, -fading(at.y, source->range, source->falloff), 0);
    if (source->shape == YOMP_SPHERE_SHAPE) {
        float distance = vec3_length(at);
        float share = fading(distance, source->radius, source->falloff) *
                      fading(-distance, -source->inner_range, source->inner_falloff);
        return vec3_scale(vec3_unit(at), source->hollow ? share : -share);
    }
    // Feet on the very face are outside.
    yomp_vec3 inward =
        vec3_sub(within(at, vec3_sub(source->half, vec3(ON_THE_FACE, ON_THE_FACE, ON_THE_FACE))), at);
    return vec3_is_zero(inward) ? toward_nearest_face(source, at)
                                : vec3_scale(vec3_unit(inward), fading(vec3_length(inward) - ON_THE_FACE,
                                                                       source->range, source->falloff));
}

yomp_vec3 yomp_gravity_at(const yomp_level *level, yomp_point at) {
    const yomp_pieces *pieces = &level->terrain.mesh.pieces;
    yomp_vec3 sum = level->gravity;
    uint32_t cursor = 0;
    for (int i; (i = yomp_next_piece(pieces, &(yomp_bounds){at, at}, 1u << YOMP_SOURCE, &cursor)) >= 0;) {
        const yomp_thing *source = &level->things.items[i];
        yomp_vec3 pull = pull_of(source, local_to(&pieces->items[i], at));
        if (!vec3_is_zero(pull))
            sum = vec3_add_scaled(sum, transform_to_world(&pieces->items[i].at, pull), source->strength);
    }
    return sum;
}

/// Shares of a line, from where it goes in to where it comes out.
typedef struct span {
    float in, out;
} span;

static span clip_between(span part, float from, float along, float half) {
    if (along == 0)
        return fabsf(from) <= half ? part : (span){1, 0};
    float first = (-half - from) / along, second = (half - from) / along;
    return (span){max_float(part.in, min_float(first, second)),
                  min_float(part.out, max_float(first, second))};
}

static span clip_line(const yomp_thing *volume, yomp_vec3 from, yomp_vec3 line) {
    span part = {0, 1};
    if (volume->shape == YOMP_BOX_SHAPE)
        return clip_between(
            clip_between(clip_between(part, from.x, line.x, volume->half.x), from.y, line.y, volume->half.y),
            from.z, line.z, volume->half.z);
    yomp_vec3 way = vec3_unit(line), miss = vec3_across(from, way);
    float room = volume->radius * volume->radius - vec3_dot(miss, miss);
    return room < 0 ? (span){1, 0} : clip_between(part, vec3_dot(from, way), vec3_length(line), sqrtf(room));
}

float yomp_water_along(const yomp_level *level, yomp_point from, yomp_vec3 line, yomp_water *water) {
    const yomp_pieces *pieces = &level->terrain.mesh.pieces;
    yomp_bounds box = yomp_bounds_along(from, line, 0);
    span wet = {1, 0};
    float most = 0, total = 0;
    uint32_t cursor = 0;
    *water = (yomp_water){0};
    for (int i; (i = yomp_next_piece(pieces, &box, 1u << YOMP_WATER, &cursor)) >= 0;) {
        const yomp_thing *volume = &level->things.items[i];
        const yomp_piece *piece = &pieces->items[i];
        span part = clip_line(volume, local_to(piece, from), transform_to_local(&piece->at, line));
        if (part.out <= part.in)
            continue;
        wet = (span){min_float(wet.in, part.in), max_float(wet.out, part.out)};
        total += part.out - part.in;
        if (part.out - part.in > most) {
            most = part.out - part.in;
            *water = (yomp_water){
                vec3_add(transform_to_world(&piece->at, volume->flow), yomp_piece_velocity(piece, from)),
                volume->density, volume->drag};
        }
    }
    // Volumes that overlap count once, and a gap between two does not count.
    return clamp_float(wet.out - wet.in, 0, total);
}

bool yomp_touches_zone(const yomp_level *level, int index, yomp_point start, yomp_vec3 along, float radius) {
    const yomp_thing *zone = &level->things.items[index];
    const yomp_piece *piece = &level->terrain.mesh.pieces.items[index];
    yomp_vec3 from = local_to(piece, start), line = transform_to_local(&piece->at, along);
    span through = clip_line(zone, from, line);
    if (through.in <= through.out)
        return true;
    yomp_vec3 half = zone->shape == YOMP_BOX_SHAPE ? zone->half : vec3(0, 0, 0), on_line = from,
              on_zone = {0};
    float squared = vec3_dot(line, line);
    for (int i = 0; i < REFINEMENTS; i++) {
        on_line = vec3_add_scaled(
            from, line,
            squared > 0 ? clamp_float(vec3_dot(vec3_sub(on_zone, from), line) / squared, 0, 1) : 0);
        on_zone = within(on_line, half);
    }
    return vec3_length(vec3_sub(on_line, on_zone)) <
           radius + (zone->shape == YOMP_BOX_SHAPE ? 0 : zone->radius);
}

int yomp_next_zone(const yomp_level *level, yomp_point from, yomp_vec3 line, float radius, uint32_t *cursor) {
    const yomp_pieces *pieces = &level->terrain.mesh.pieces;
    yomp_bounds box = yomp_bounds_along(from, line, radius);
    int i;
    while ((i = yomp_next_piece(pieces, &box, 1u << YOMP_ZONE, cursor)) >= 0 &&
           !yomp_touches_zone(level, i, from, line, radius))
        continue;
    return i;
}

static yomp_vec3 gravity_on(const yomp_level *level, const yomp_body *body) {
    return yomp_gravity_at(level, yomp_body_point(body, vec3(0, 0.5f * body->height, 0)));
}

static float downward_pull(const yomp_level *level, const yomp_body *body) {
    return max_float(-vec3_dot(gravity_on(level, body), body->axes.up), 0);
}

/// By the standing height, so that to duck in the shallows is not to swim.
static float find_water(const yomp_level *level, yomp_mover *mover) {
    const yomp_body *body = mover->body;
    float wet =
        yomp_water_along(level, body->position,
                         vec3_scale(body->axes.up, mover->facts.kit->tuning.body.height), &mover->water);
    mover->water.flow = axes_to_local(&body->axes, mover->water.flow);
    return wet;
}

void yomp_sense_surroundings(yomp_worker *worker) {
    yomp_mover *mover = &worker->actor.mover;
    mover->gravity = downward_pull(worker->world->level, mover->body);
    find_water(worker->world->level, mover);
}

/// A rider is carried by the centre of its round bottom, and turns upright about its feet. Where its support
/// has taken it round a source, that would leave it a little further on each tick.
static void keep_place_on_support(const yomp_level *level, yomp_body *body) {
    const yomp_piece *support = &level->terrain.mesh.pieces.items[body->support - 1];
    if (!support->moved || vec3_is_zero(support->spin))
        return;
    yomp_transform unturned = support->before;
    unturned.origin = support->at.origin;
    yomp_point now = yomp_line_of(body).from,
               before = transform_point(&unturned, transform_undo_point(&support->at, now));
    yomp_vec3 turn =
        vec3_sub(vec3_unit(yomp_gravity_at(level, now)), vec3_unit(yomp_gravity_at(level, before)));
    float most = vec3_length(vec3_sub(
        transform_to_world(&unturned, transform_to_local(&support->at, body->axes.up)), body->axes.up));
    body->position = point_add(body->position, vec3_scale(vec3_limit(turn, most), body->radius));
}

void yomp_feel_surroundings(yomp_worker *worker) {
    const yomp_level *level = worker->world->level;
    yomp_mover *mover = &worker->actor.mover;
    yomp_body *body = mover->body;
    if (level->kinds & 1u << YOMP_SOURCE) {
        if (body->support && body->mode == YOMP_ON_GROUND)
            keep_place_on_support(level, body);
        yomp_feel_gravity(mover, gravity_on(level, body));
    }
    body->submergence = find_water(level, mover);
    mover->swept = vec3(0, 0, 0);
    yomp_capsule_line line = yomp_line_of(body);
    uint32_t cursor = 0;
    for (int i;
         level->has_pads && (i = yomp_next_zone(level, line.from, line.along, body->radius, &cursor)) >= 0;) {
        const yomp_thing *zone = &level->things.items[i];
        if (zone->pushes)
            yomp_accelerate(
                mover,
                axes_to_local(&body->axes,
                              transform_to_world(&level->terrain.mesh.pieces.items[i].at, zone->axis)),
                zone->speed, zone->acceleration);
    }
}

void yomp_look_around(yomp_mover *mover) {
    // It asks again where its middle would then be, until that is settled.
    const int tries = 3;
    const yomp_level *level = ((const yomp_worker *)mover)->world->level;
    yomp_body *body = mover->body;
    yomp_axes start = yomp_axes_under(level->gravity, axes_of_world());
    for (int i = 0; i < tries && level->kinds & 1u << YOMP_SOURCE; i++) {
        yomp_vec3 gravity = i ? gravity_on(level, body) : yomp_gravity_at(level, body->position);
        body->axes = vec3_is_zero(gravity) ? body->axes : yomp_axes_under(gravity, start);
    }
    // Turned about its feet it may hang through the floor that it was put on. Then it turns in its own time.
    yomp_axes turned = body->axes;
    if (level->kinds & 1u << YOMP_SOURCE && !yomp_fits(mover, vec3(0, 0, 0), body->radius, body->height)) {
        body->axes = start;
        body->axes = yomp_fits(mover, vec3(0, 0, 0), body->radius, body->height) ? start : turned;
    }
    mover->gravity = downward_pull(level, body);
    body->submergence = find_water(level, mover);
}
