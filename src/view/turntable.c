#include "view/turntable.h"

#include "view/view.h"
#include "world/world.h"

/// Degrees a second, and seconds that one frame may turn it for.
static const double SPIN = 24;
/// The camera has the sun behind its shoulder, and a long lens.
static const float CAMERA_YAW = -35, CAMERA_PITCH = -10, FIELD_OF_VIEW = 26, CLEARANCE = 0.2f;
/// At no turn, the figure faces this many degrees to the camera's right.
static const float THREE_QUARTERS = 55;
/// Heights of the figure from the top of the screen to its bottom, at the two ends of `closeness`.
static const float WIDEST = 1.3f, CLOSEST = 0.35f;
/// The same, from the plinth to the middle of the screen.
static const float MIDDLES[YOMP_ATTITUDES] = {0.5f, 0.5f, 0.35f, 0.15f, 0.5f};
/// Metres.
static const float AXIS_LENGTH = 0.14f, LINE_RADIUS = 0.002f, POINT_RADIUS = 0.011f, BORE_LENGTH = 1.5f;

typedef struct model {
    yomp_sitter sitter; ///< First, so that its callback can find the rest.
    const yomp_kit *armed;
} model;

void yomp_turntable_free(yomp_turntable *table) {
    yomp_likeness_free(&table->likeness);
    yomp_sketch_free(&table->sketch);
}

static const yomp_kit *kit_for(const yomp_sitter *sitter, yomp_key weapon) {
    const yomp_kit *armed = ((const model *)sitter)->armed;
    return weapon == armed->weapon_key ? armed : sitter->kit;
}

/// One for the same character that holds nothing, if the world has loaded any; or else the same kit.
static const yomp_kit *empty_handed(const yomp_world *world, const yomp_kit *armed) {
    for (size_t i = 0; i < world->rulebook->kits.count; i++) {
        const yomp_kit *kit = world->rulebook->kits.items[i];
        if (kit->character_key == armed->character_key && kit->repertoire &&
            kit->repertoire->rig == armed->repertoire->rig && !kit->repertoire->weapon.puppet)
            return kit;
    }
    return armed;
}

static void strike_pose(yomp_turntable *table, const yomp_world *world, const yomp_kit *armed,
                        yomp_body *body) {
    static const yomp_activity IDLE;
    bool holstered = table->attitude == YOMP_HOLSTERED;
    const yomp_kit *kit = holstered ? empty_handed(world, armed) : armed;
    body->mode = YOMP_ON_GROUND;
    body->ground_normal = vec3(0, 1, 0);
    body->aiming = table->attitude != YOMP_AT_EASE && !holstered && armed->can_aim;
    if (table->attitude == YOMP_CROUCHED || table->attitude == YOMP_LYING)
        body->stance = table->attitude == YOMP_CROUCHED ? YOMP_CROUCH : YOMP_PRONE;
    yomp_animation animation = yomp_new_animation(kit, 0);
    model poser = {{kit, body, &animation, &IDLE, kit->weapon_key, &armed->weapon_key, 1, kit_for}, armed};
    yomp_figure figure = {0};
    yomp_step_figure(&figure, &poser.sitter, &(yomp_sitting){0});
    figure.slung = holstered;
    yomp_pose_figure(&figure, &poser.sitter, &table->likeness.pose);
}

/// The socket's own axes, in red, green and blue; the grip; and the tip, with the way that the barrel points.
static void mark_weapon(yomp_turntable *table, const yomp_kit *kit, const yomp_matrix *socket) {
    yomp_sketch *sketch = &table->sketch;
    yomp_point feet = table->likeness.shown.position, origin = point_add(feet, matrix_origin(socket));
    for (int axis = 0; axis < 3; axis++) {
        static const yomp_vec3 COLOURS[] = {{1, 0.25f, 0.25f}, {0.3f, 1, 0.3f}, {0.3f, 0.55f, 1}};
        yomp_sketch_arrow(sketch, origin, vec3_scale(vec3_unit(matrix_column(socket, axis)), AXIS_LENGTH),
                          (yomp_pen){COLOURS[axis], LINE_RADIUS, 1, true});
    }
    if (table->attitude == YOMP_HOLSTERED)
        return;
    if (!vec3_is_zero(kit->model.grip))
        yomp_sketch_dot(sketch, point_add(feet, matrix_point(socket, kit->model.grip)),
                        (yomp_pen){YOMP_GRIP_COLOUR, POINT_RADIUS, 1, true});
    yomp_point tip = point_add(feet, matrix_point(socket, kit->model.tip));
    yomp_sketch_dot(sketch, tip, (yomp_pen){YOMP_TIP_COLOUR, POINT_RADIUS, 1, true});
    if (kit->model.tip.z < 0)
        yomp_sketch_line(sketch, tip, point_add(tip, matrix_direction(socket, vec3(0, 0, -BORE_LENGTH))),
                         (yomp_pen){YOMP_TIP_COLOUR, 0, 0.4f, false});
}

static void aim_camera(yomp_turntable *table, const yomp_kit *kit) {
    const yomp_pose *pose = &table->likeness.pose;
    float height = kit->tuning.body.height, closeness = (float)table->closeness;
    yomp_vec3 whole = vec3(0, height * MIDDLES[table->attitude], 0), weapon = whole;
    if (pose->weapon_count > 0)
        weapon = matrix_point(&pose->weapons->transform, vec3_scale(kit->model.tip, 0.25f));
    yomp_camera *camera = &table->camera;
    *camera = (yomp_camera){.axes = axes_of_world(),
                            .yaw = CAMERA_YAW,
                            .pitch = CAMERA_PITCH - (float)table->tilt,
                            .field_of_view = FIELD_OF_VIEW,
                            .clearance = CLEARANCE};
    yomp_axes view = yomp_axes_looking(&camera->axes, camera->yaw, camera->pitch);
    float half_span = height * lerp_float(WIDEST, CLOSEST, closeness) / 2;
    yomp_vec3 from = vec3_lerp(whole, weapon, closeness);
    from = vec3_add_scaled(from, view.back, half_span / yomp_slope_of_view(FIELD_OF_VIEW));
    camera->position = point_add(table->likeness.shown.position, from);
}

bool yomp_turntable_show(yomp_turntable *table, const yomp_world *world, yomp_id id, double clock,
                         yomp_sight *sight) {
    yomp_likeness *likeness = &table->likeness;
    likeness->id = id;
    yomp_likeness_follow(likeness, world, 1);
    if (!yomp_likeness_is_posed(likeness))
        return false;
    if (!table->stopped && table->clock > 0)
        table->turn =
            yomp_wrap_degrees(table->turn + SPIN * clamp_double(clock - table->clock, 0, YOMP_LONGEST_FRAME));
    table->clock = clock;

    const yomp_kit *kit = yomp_kit_at(world, (uint32_t)yomp_place_of(world, id, NULL));
    yomp_axes upright = axes_of_world(),
              turned = yomp_axes_looking(&upright, CAMERA_YAW + 180 + THREE_QUARTERS + (float)table->turn, 0);
    yomp_body body = yomp_new_body(&kit->tuning, likeness->shown.position, turned, 0);
    strike_pose(table, world, kit, &body);
    likeness->shown.up = upright.up;
    yomp_sketch_clear(&table->sketch);
    if (likeness->pose.weapon_count > 0)
        mark_weapon(table, kit, &likeness->pose.weapons->transform);
    aim_camera(table, kit);
    *sight = (yomp_sight){
        .world = world, .camera = &table->camera, .hero = likeness, .sketch = &table->sketch, .alone = true};
    return true;
}
