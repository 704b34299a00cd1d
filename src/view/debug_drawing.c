#include "view/debug_drawing.h"

#include "base/error.h"
#include "world/world.h"

#include <stdio.h>
#include <string.h>

// clang-format off
#define GREEN {0.1f, 0.85f, 0.3f}
#define RED {1, 0.2f, 0.2f}
#define GREY {0.45f, 0.45f, 0.5f}
#define CYAN {0.05f, 0.8f, 1}
#define BLUE {0.2f, 0.35f, 1}
#define YELLOW {1, 0.85f, 0.05f}
#define ORANGE {1, 0.5f, 0.05f}
#define PINK {1, 0.25f, 0.85f}
#define VIOLET {0.6f, 0.3f, 1}

const yomp_debug_legend yomp_debug_legends[] = {
    {"collision", {{GREEN, "It can be stood on."}, {RED, "It is too steep."}, {GREY, "Its layer does not block this character."}}},
    {"capsule", {{CYAN, "The body."}, {GREY, "The highest step."}}},
    {"contacts", {{PINK, "Where the level touches the capsule."}}},
    {"normal", {{BLUE, "Of the ground."}}},
    {"velocity", {{YELLOW, "The next quarter of a second."}, {ORANGE, "The move input."}}},
    {"skeleton", {{VIOLET, "The posed bones."}}},
    {"ik", {{GREEN, "A foot or a hand is held there."}, {ORANGE, "It is free."}}},
    {"trail", {{CYAN, "On the ground, with a bead every 0.1 s."}, {ORANGE, "Off it."}}},
    {"guides", {{YELLOW, "A source of gravity."}, {GREEN, "A zone."}, {PINK, "A motion's path."}}},
    {0}};
// clang-format on

/// Metres: from the body within which collision is drawn, and from the capsule that count as touching.
static const float COLLISION_REACH = 10, TOUCHING = 0.01f;
/// An edge is drawn nearer the camera by this share of its distance, to be clear of its own face.
static const float EDGE_LIFT = 0.008f;
/// Metres.
static const float THIN = 0.003f, THICK = 0.009f, DOT = 0.022f, NORMAL_LENGTH = 0.6f, CONTACT_LENGTH = 0.3f,
                   FOOTHOLD_RADIUS = 0.11f, TRAIL_LIFT = 0.02f;
/// Metres above the ground up to which a foot counts as planted, and of a step in a trail that is a teleport.
static const float PLANTED = 0.008f, LEAP = 3;
static const float VELOCITY_SECONDS = 0.25f, TRAIL_SECONDS = 5, BEAD_SECONDS = 0.1f;
enum { MOST_TRIANGLES = 6000 };

typedef struct subject {
    yomp_sketch *sketch;
    yomp_world *world;
    uint32_t place;
    const yomp_character *character;
    const yomp_kit *kit;
    const yomp_likeness *likeness;
    yomp_axes axes;
} subject;

bool yomp_read_debug_layers(const char *names, unsigned *layers, yomp_error *error) {
    for (*layers = 0; *names;) {
        char name[64];
        size_t length = strcspn(names, ",");
        snprintf(name, sizeof name, "%.*s", (int)length, names);
        names += length + (names[length] == ',');
        yomp_guess guess = {.wrong = name};
        yomp_guess_offer(&guess, "all");
        unsigned found = strcmp(name, "all") == 0 ? YOMP_DEBUG_ALL : 0;
        for (int bit = 0; yomp_debug_legends[bit].name; bit++) {
            yomp_guess_offer(&guess, yomp_debug_legends[bit].name);
            found |= (unsigned)(strcmp(name, yomp_debug_legends[bit].name) == 0) << bit;
        }
        if (!found)
            return yomp_fail(error, "there is no debug drawing '%s'%s", name, yomp_guess_hint(&guess));
        *layers |= found;
    }
    return true;
}

static yomp_pen over(yomp_vec3 colour, float radius) {
    return (yomp_pen){colour, radius, 1, true};
}

/// From the body's own frame to the world, as it is drawn.
static yomp_point on_body(const subject *who, yomp_vec3 offset) {
    return point_add(who->likeness->shown.position, axes_to_world(&who->axes, offset));
}

// ---- The level

/// Only the part within reach, since one edge of a floor may run for hundreds of metres.
static void draw_edge(const subject *who, yomp_vec3 from, yomp_vec3 to, yomp_point eye, yomp_pen pen) {
    yomp_vec3 way = vec3_unit(vec3_sub(to, from)), miss = vec3_cross(from, way);
    float nearest = -vec3_dot(from, way), squared = COLLISION_REACH * COLLISION_REACH - vec3_dot(miss, miss);
    if (squared <= 0)
        return;
    float first = max_float(nearest - sqrtf(squared), 0),
          last = min_float(nearest + sqrtf(squared), vec3_length(vec3_sub(to, from)));
    const yomp_body *body = &who->character->body;
    if (first < last)
        yomp_sketch_line(
            who->sketch, point_lerp(yomp_body_point(body, vec3_add_scaled(from, way, first)), eye, EDGE_LIFT),
            point_lerp(yomp_body_point(body, vec3_add_scaled(from, way, last)), eye, EDGE_LIFT), pen);
}

static yomp_vec3 colour_of_face(const subject *who, uint32_t triangle, const yomp_vec3 corners[3]) {
    const yomp_terrain *terrain = &who->world->level->terrain;
    const yomp_tuning *tuning = &who->kit->tuning;
    uint32_t layers = terrain->mesh.material_layers.items[yomp_mesh_material(&terrain->mesh, triangle)];
    if (!(layers & tuning->collision.body))
        return (yomp_vec3)GREY;
    float own = yomp_surface_at(terrain, triangle)->slope_cosine;
    yomp_vec3 normal =
        vec3_unit(vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0])));
    bool walkable =
        layers & tuning->collision.ground && fabsf(normal.y) >= (own < 0 ? tuning->slope_cosine : own);
    return walkable ? (yomp_vec3)GREEN : (yomp_vec3)RED;
}

/// The triangles as the controller gathers them, in the body's frame. NULL when memory runs out.
static yomp_nearby *gather(const subject *who, float reach, uint32_t mask) {
    const yomp_body *body = &who->character->body;
    yomp_nearby *nearby = &who->world->workers->nearby;
    yomp_region region = {
        body->position, &body->axes, {-reach, -reach, -reach}, {reach, body->height + reach, reach}, mask, 0};
    return yomp_gather(nearby, &who->world->level->terrain.mesh, &region) ? nearby : NULL;
}

static void draw_collision(const subject *who, yomp_point eye) {
    const yomp_nearby *nearby = gather(who, COLLISION_REACH, YOMP_ALL_LAYERS);
    for (float reach = COLLISION_REACH; nearby && nearby->count > MOST_TRIANGLES && reach > TOUCHING;)
        nearby = gather(who, reach /= 2, YOMP_ALL_LAYERS);
    for (int row = 0; nearby && row < nearby->count && row < MOST_TRIANGLES; row++) {
        yomp_vec3 corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = yomp_row_vector(nearby, YOMP_COLUMN_CORNERS + 3 * i, row);
        yomp_pen pen = {colour_of_face(who, nearby->triangles[row], corners), THIN, 0.8f, false};
        for (int i = 0; i < 3; i++)
            draw_edge(who, corners[i], corners[(i + 1) % 3], eye, pen);
    }
}

static void draw_contacts(const subject *who) {
    const yomp_body *body = &who->character->body;
    yomp_nearby *nearby = gather(who, body->radius + TOUCHING, who->kit->tuning.collision.body);
    if (!nearby || yomp_nearest(nearby, vec3(0, body->radius, 0), body->height - body->radius) < 0)
        return;
    for (int row = 0; row < nearby->count; row++) {
        yomp_touch touch = yomp_touch_at(nearby, row);
        if (touch.measure > body->radius + TOUCHING)
            continue;
        yomp_point at = on_body(who, touch.point);
        yomp_sketch_dot(who->sketch, at, over((yomp_vec3)PINK, 2 * DOT));
        yomp_sketch_arrow(who->sketch, at,
                          vec3_scale(axes_to_world(&who->axes, touch.normal), CONTACT_LENGTH),
                          over((yomp_vec3)PINK, THICK));
    }
}

// ---- The body

static void draw_capsule(const subject *who) {
    const yomp_character_state *state = &who->likeness->shown;
    float radius = state->radius;
    yomp_pen pen = {CYAN, THIN, 0.8f, true};
    yomp_vec3 up = vec3_scale(who->axes.up, radius);
    const yomp_vec3 across[] = {vec3_scale(who->axes.right, radius), vec3_scale(who->axes.back, radius)};
    yomp_point low = on_body(who, vec3(0, radius, 0)),
               high = on_body(who, vec3(0, state->height - radius, 0));
    for (int i = 0; i < 2; i++) {
        yomp_sketch_arc(who->sketch, i ? high : low, across[0], across[1], 360, pen);
        yomp_sketch_arc(who->sketch, high, across[i], up, 180, pen);
        yomp_sketch_arc(who->sketch, low, across[i], vec3_scale(up, -1), 180, pen);
        for (int sign = -1; sign <= 1; sign += 2) {
            yomp_vec3 aside = vec3_scale(across[i], (float)sign);
            yomp_sketch_line(who->sketch, point_add(low, aside), point_add(high, aside), pen);
        }
    }
    pen.colour = (yomp_vec3)GREY;
    yomp_sketch_arc(who->sketch, on_body(who, vec3(0, who->kit->tuning.body.step, 0)), across[0], across[1],
                    360, pen);
}

static void draw_velocity(const subject *who) {
    const yomp_character_state *state = &who->likeness->shown;
    yomp_sketch_arrow(who->sketch, on_body(who, vec3(0, state->height / 2, 0)),
                      vec3_scale(state->velocity, VELOCITY_SECONDS), over((yomp_vec3)YELLOW, THICK));
    yomp_sketch_arrow(who->sketch, state->position,
                      axes_to_world(&who->axes, who->character->intent.direction),
                      over((yomp_vec3)ORANGE, THICK));
}

// ---- The pose

static yomp_point joint_at(const subject *who, int joint) {
    int node = who->kit->repertoire->rig->joints[joint].node;
    return point_add(who->likeness->shown.position, matrix_origin(&who->likeness->pose.joints[node]));
}

static void draw_skeleton(const subject *who) {
    const yomp_rig *rig = who->kit->repertoire->rig;
    for (int joint = 0; joint < rig->joint_count; joint++) {
        const yomp_joint *bone = &rig->joints[joint];
        if (bone->role < 0 && !rig->puppet->nodes[bone->node].is_joint)
            continue;
        if (rig->parents[joint] >= 0)
            yomp_sketch_line(who->sketch, joint_at(who, rig->parents[joint]), joint_at(who, joint),
                             over((yomp_vec3)VIOLET, bone->role < 0 ? THIN : THICK));
        if (bone->role >= 0)
            yomp_sketch_dot(who->sketch, joint_at(who, joint), over((yomp_vec3)VIOLET, DOT));
    }
}

/// A ring where the ball of each foot is wanted, laid on the ground that was found there; and the grip.
static void draw_targets(const subject *who) {
    const yomp_repertoire *repertoire = who->kit->repertoire;
    const yomp_figure *figure = &who->world->figures.items[who->world->shadows.items[who->place].figure - 1];
    const yomp_pose *pose = &who->likeness->pose;
    yomp_point origin = who->likeness->shown.position;
    for (int side = 0; side < YOMP_SIDES && who->likeness->shown.grounded; side++) {
        const yomp_foot *foot = &figure->feet[side];
        yomp_vec3 ball = quat_turn(foot->print.rotation, repertoire->rig->soles[side].ball);
        ball = vec3_add_scaled(foot->print.at, ball, repertoire->scale);
        yomp_point wanted = on_body(who, vec3(ball.x, foot->ground, ball.z));
        yomp_axes ground = yomp_turn_axes(who->axes, axes_to_world(&who->axes, yomp_normal_of(&foot->slope)));
        yomp_pen pen = over(foot->print.at.y < PLANTED ? (yomp_vec3)GREEN : (yomp_vec3)ORANGE, THICK);
        yomp_sketch_arc(who->sketch, wanted, vec3_scale(ground.right, FOOTHOLD_RADIUS),
                        vec3_scale(ground.back, FOOTHOLD_RADIUS), 360, pen);
        yomp_sketch_line(who->sketch, wanted, point_add(origin, pose->landmarks[YOMP_BALL_LEFT + side]), pen);
    }
    if (!repertoire->weapon.two_handed)
        return;
    yomp_point grip = point_add(origin, pose->landmarks[YOMP_GRIP]);
    yomp_vec3 colour = vec3_lerp((yomp_vec3)ORANGE, (yomp_vec3)GREEN, pose->grip_weight);
    yomp_sketch_dot(who->sketch, grip, over(colour, 2 * DOT));
    yomp_sketch_line(who->sketch, grip,
                     joint_at(who, repertoire->rig->roles[YOMP_HAND + !repertoire->weapon.side]),
                     over(colour, THIN));
}

// ---- The past

/// Its beads are evenly spaced in time, so their gaps show the speed.
static void draw_trail(const subject *who, const yomp_logbook *log) {
    double hz = who->world->clock.hz;
    uint64_t bead_ticks = (uint64_t)max_double(round(BEAD_SECONDS * hz), 1);
    yomp_vec3 lift = vec3_scale(who->axes.up, TRAIL_LIFT);
    yomp_point from = who->likeness->shown.position;
    for (int age = 1; age < log->count && age < TRAIL_SECONDS * hz; age++) {
        const yomp_logbook_reading *reading = yomp_reading_at(log, age);
        yomp_pen pen = {reading->grounded ? (yomp_vec3)CYAN : (yomp_vec3)ORANGE, THICK,
                        1 - smooth_between(0.5f, 1, (float)(age / (TRAIL_SECONDS * hz))), false};
        if (point_distance(from, reading->position) < LEAP)
            yomp_sketch_line(who->sketch, point_add(from, lift), point_add(reading->position, lift), pen);
        pen.radius = DOT;
        if (reading->tick % bead_ticks == 0 && point_distance(from, reading->position) > 0)
            yomp_sketch_dot(who->sketch, point_add(reading->position, lift), pen);
        from = reading->position;
    }
}

void yomp_sketch_debug(yomp_sketch *sketch, yomp_world *world, const yomp_likeness *likeness,
                       const yomp_logbook *log, yomp_point eye, unsigned layers) {
    int64_t found = yomp_place_of(world, likeness->id, NULL);
    if (found < 0)
        return;
    uint32_t place = (uint32_t)found;
    const yomp_character_state *state = &likeness->shown;
    subject who = {sketch,
                   world,
                   place,
                   yomp_character_at(world, place),
                   yomp_kit_at(world, place),
                   likeness,
                   yomp_axes_of(state)};
    if (layers & YOMP_DEBUG_COLLISION)
        draw_collision(&who, eye);
    if (layers & YOMP_DEBUG_TRAIL)
        draw_trail(&who, log);
    if (layers & YOMP_DEBUG_CAPSULE)
        draw_capsule(&who);
    if (layers & YOMP_DEBUG_SKELETON && yomp_likeness_is_posed(likeness))
        draw_skeleton(&who);
    if (layers & YOMP_DEBUG_IK && yomp_likeness_is_posed(likeness))
        draw_targets(&who);
    if (layers & YOMP_DEBUG_NORMAL && state->grounded)
        yomp_sketch_arrow(sketch, on_body(&who, who.character->body.ground_point),
                          vec3_scale(state->ground_normal, NORMAL_LENGTH), over((yomp_vec3)BLUE, THICK));
    if (layers & YOMP_DEBUG_CONTACTS)
        draw_contacts(&who);
    if (layers & YOMP_DEBUG_VELOCITY)
        draw_velocity(&who);
}
