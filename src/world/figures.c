#include "world/figures.h"

#include "pose/roll.h"

/// Metres: what the crosshair is on counts as no nearer and no further than these.
#define NEAREST_MARK 4.0
#define FURTHEST_MARK 100.0f
/// The least upward part of a normal that a foot is laid on.
#define STEEPEST_FOOTING 0.5f

void yomp_index_figures(yomp_world *world) {
    size_t next = 0;
    for (uint32_t place = 0; place < world->count; place++) {
        bool has_one = next < world->figures.count &&
                       world->figures.items[next].id == yomp_character_at(world, place)->id;
        next += has_one;
        world->shadows.items[place].figure = has_one ? (uint32_t)next : 0;
    }
}

static const yomp_kit *kit_for(const yomp_sitter *sitter, yomp_key weapon) {
    const yomp_kit *kit =
        weapon == sitter->kit->weapon_key
            ? NULL
            : yomp_find_kit(((const yomp_seat *)sitter)->world->rulebook, sitter->kit->character_key, weapon);
    return kit ? kit : sitter->kit;
}

static bool find_ground(const yomp_sitter *sitter, yomp_vec3 at, float reach, float *height,
                        yomp_vec3 *normal) {
    const yomp_seat *seat = (const yomp_seat *)sitter;
    const yomp_body *body = sitter->body;
    yomp_contact ground;
    if (!yomp_cast_ray(&seat->world->level->terrain.mesh,
                       seat->tuning->collision.body & seat->tuning->collision.ground,
                       yomp_body_point(body, vec3(at.x, reach, at.z)),
                       yomp_body_point(body, vec3(at.x, -reach, at.z)), &ground))
        return false;
    yomp_vec3 local = axes_to_local(&body->axes, ground.normal);
    if (local.y < STEEPEST_FOOTING)
        return false;
    *height = reach - (float)ground.distance;
    *normal = local;
    return true;
}

static yomp_seat seat_for(const yomp_world *world, const yomp_kit *kit, const yomp_character *character) {
    return (yomp_seat){{kit, &character->body, &character->animation, &character->activity,
                        character->intent.weapon, character->loadout.weapons, character->loadout.count,
                        kit_for},
                       world,
                       &kit->tuning};
}

static yomp_seat seat_of(const yomp_world *world, uint32_t place) {
    return seat_for(world, yomp_kit_at(world, place), yomp_character_at(world, place));
}

void yomp_pose_copy(const yomp_world *world, const yomp_kit *kit, const yomp_character *character,
                    const yomp_figure *figure, yomp_pose *pose) {
    yomp_seat seat = seat_for(world, kit, character);
    yomp_pose_figure(figure, &seat.sitter, pose);
}

/// A camera over the shoulder looks past the body, so the weapon turns in toward what it sees.
static void look_at_mark(const yomp_worker *worker, yomp_sitting *sitting) {
    yomp_aim aim = yomp_aim_of(&worker->actor);
    yomp_contact mark = {.distance = FURTHEST_MARK};
    yomp_contact met;
    if (yomp_cast_ray(&worker->world->level->terrain.mesh, YOMP_ALL_LAYERS, aim.camera,
                      point_add(aim.camera, vec3_scale(aim.view, FURTHEST_MARK)), &met))
        mark = met;
    yomp_vec3 to_camera = point_sub(aim.camera, aim.eye);
    float distance = (float)max_double(mark.distance, NEAREST_MARK + vec3_length(to_camera));
    yomp_vec3 way =
        axes_to_local(&worker->character->body.axes, vec3_add_scaled(to_camera, aim.view, distance));
    sitting->gaze = vec3_yaw(way);
    sitting->pitch = (float)(yomp_atan2(way.y, vec3_length(vec3_flat(way))) * YOMP_DEGREES_PER_RADIAN);
}

/// With the ground that it stands on.
static void turn_figure(yomp_figure *figure, float degrees) {
    yomp_quat turn = quat_yaw(degrees);
    figure->yaw.value += degrees;
    figure->gaze.value += degrees;
    for (yomp_foot *foot = figure->feet; foot < figure->feet + YOMP_SIDES; foot++)
        foot->print = (yomp_footprint){quat_unit(quat_mul(turn, foot->print.rotation)),
                                       quat_turn(turn, foot->print.at)};
}

/// Over the ground in this tick, along the body's axes.
static yomp_vec3 travel_of(const yomp_mover *mover, const yomp_shadow *shadow) {
    const yomp_body *body = mover->body;
    yomp_vec3 travel = axes_to_local(&body->axes, point_sub(body->position, shadow->previous));
    travel = vec3_sub(vec3_add_scaled(travel, body->conveyed, -mover->dt), mover->ridden);
    if (yomp_has_bit(mover->facts.bits[YOMP_FLAGS], YOMP_FACT_LANDED))
        travel.y = 0;
    return body->placed ? vec3(0, 0, 0) : travel;
}

/// Off the ground a ball spins by its own velocity, and not by that of what threw it or of the current.
static yomp_quat roll_of(const yomp_figure *figure, const yomp_mover *mover, yomp_vec3 travel) {
    const yomp_body *body = mover->body;
    const yomp_look_tuning *look = &mover->facts.tuning->look;
    if (body->mode == YOMP_IN_AIR)
        travel = vec3_scale(vec3_add(body->velocity, body->driven), mover->dt);
    else if (body->mode == YOMP_SWIMMING)
        travel = vec3_add_scaled(travel, mover->water.flow, -mover->dt);
    return look->rolls ? yomp_roll_on(figure->roll, body, look, travel) : quat_identity();
}

void yomp_step_figure_of(yomp_worker *worker) {
    const yomp_world *world = worker->world;
    const yomp_mover *mover = &worker->actor.mover;
    const yomp_shadow *shadow = &world->shadows.items[worker->actor.place];
    const yomp_body *body = mover->body;
    const yomp_input *input = worker->actor.input;
    yomp_figure *figure = &world->figures.items[shadow->figure - 1];
    yomp_vec3 travel = travel_of(mover, shadow);
    if (!shadow->kit->repertoire) {
        *figure = (yomp_figure){.id = figure->id, .roll = roll_of(figure, mover, travel)};
        return;
    }
    yomp_seat seat = seat_of(world, worker->actor.place);
    seat.tuning = mover->facts.tuning;
    if (body->turned != 0)
        turn_figure(figure, body->turned);
    yomp_sitting sitting = {mover->dt,  mover->facts.time, travel,
                            input->yaw, input->pitch,      .find_ground = find_ground};
    sitting.wish = vec3(mover->direction.x, mover->rise, mover->direction.z);
    sitting.flow = mover->water.flow;
    if (body->aiming && !vec3_is_zero(input->camera))
        look_at_mark(worker, &sitting);
    yomp_step_figure(figure, &seat.sitter, &sitting);
}

bool yomp_take_seat(const yomp_world *world, yomp_id id, yomp_seat *seat, yomp_figure *figure,
                    yomp_error *error) {
    int64_t place = yomp_place_of(world, id, error);
    if (place < 0)
        return false;
    const yomp_shadow *shadow = &world->shadows.items[place];
    if (!shadow->kit->repertoire || !shadow->figure) {
        yomp_fail(error, "character %u has no pose, since %s", id,
                  shadow->figure ? "its profile names no rig" : "it was spawned with 'pose' false");
        return false;
    }
    *seat = seat_of(world, (uint32_t)place);
    *figure = world->figures.items[shadow->figure - 1];
    const yomp_input *input = &yomp_character_at(world, (uint32_t)place)->intent.input;
    // Before its first tick, it is shown as that would find it.
    if (!figure->play_count)
        yomp_step_figure(
            figure, &seat->sitter,
            &(yomp_sitting){
                0, yomp_world_time(world), {0, 0, 0}, input->yaw, input->pitch, .find_ground = find_ground});
    return true;
}
