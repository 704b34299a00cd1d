// A camera's frame, and the character that it is taken from.
#include "camera/camera.h"

#include "world/world.h"

/// Seconds that one frame may count for.
static const double LONGEST_FRAME = 1;

bool yomp_camera_start(yomp_camera *camera, yomp_world *world, yomp_id id) {
    int64_t place = yomp_place_of(world, id, NULL);
    if (place < 0)
        return false;
    const yomp_camera_tuning *tuning = &yomp_kit_at(world, (uint32_t)place)->camera;
    *camera = (yomp_camera){.yaw = yomp_character_at(world, (uint32_t)place)->intent.input.yaw,
                            .pitch = tuning->pitch,
                            .character = id,
                            .view = (yomp_camera_view)tuning->view,
                            .memory.declared_view = tuning->view};
    return yomp_camera_follow(camera, world, 1, 0);
}

void yomp_camera_cut(yomp_camera *camera) {
    camera->memory = (yomp_camera_memory){.declared_view = camera->memory.declared_view};
}

static void remember(yomp_camera_memory *memory, const yomp_character_state *shown, double moment) {
    memory->running = true;
    memory->moment = moment;
    memory->feet = shown->position;
    memory->eye_height = vec3_dot(point_sub(shown->eye, shown->position), shown->up);
    memory->grounded = shown->grounded;
}

bool yomp_camera_follow_shown(yomp_camera *camera, yomp_world *world, const yomp_character_state *shown,
                              double blend, double seconds) {
    int64_t place = yomp_place_of(world, camera->character, NULL);
    if (place < 0)
        return false;
    const yomp_kit *kit = yomp_kit_at(world, (uint32_t)place);
    const yomp_character *character = yomp_character_at(world, (uint32_t)place);
    const yomp_body *body = &character->body;
    yomp_camera_memory *memory = &camera->memory;
    double moment = (double)world->totals.tick + blend;
    double played = memory->running ? (moment - memory->moment) / world->clock.hz : 0;
    yomp_camera_take take = {.world = world,
                             .tuning = &kit->camera,
                             .shown = shown,
                             .own_velocity = body->mode == YOMP_CLIMBING ? vec3(0, 0, 0) : body->velocity,
                             .carried = axes_to_world(&body->axes, body->carried),
                             .faces_view = kit->tuning.turn.toward == YOMP_FACE_VIEW,
                             .seconds = (float)clamp_double(seconds, 0, LONGEST_FRAME),
                             .played = (float)clamp_double(played, 0, LONGEST_FRAME)};
    // A reload or another weapon may ask for another view. Until then the player's choice stands.
    if (memory->declared_view != kit->camera.view)
        camera->view = (yomp_camera_view)(memory->declared_view = kit->camera.view);

    yomp_ride_jolts(camera, &take);
    yomp_direct_gaze(camera, &take);
    if (camera->mirrors && camera->view != YOMP_FREE_VIEW) {
        camera->yaw = character->intent.input.yaw;
        camera->pitch = character->intent.input.pitch;
    }
    yomp_place_boom(camera, &take);
    remember(memory, shown, moment);
    return true;
}

/// The state has a position for the tick before, but no axes and no turn: the camera keeps those.
static void blend_turning(yomp_camera_memory *memory, yomp_character_state *state, uint64_t tick,
                          double blend) {
    yomp_axes axes = yomp_axes_of(state);
    if (!memory->running || tick < memory->tick) {
        memory->axes_before = axes;
    } else if (tick > memory->tick) {
        float ticks = (float)(tick - memory->tick);
        memory->axes_before = yomp_axes_between(memory->axes_latest, axes, (ticks - 1) / ticks);
    }
    memory->axes_latest = axes;
    memory->tick = tick;
    axes = yomp_axes_between(memory->axes_before, axes, (float)blend);
    state->right = axes.right;
    state->up = axes.up;
    state->turned *= memory->running ? (float)max_double((double)tick + blend - memory->moment, 0) : 0;
}

bool yomp_camera_follow(yomp_camera *camera, yomp_world *world, double blend, double seconds) {
    yomp_character_state state;
    if (!yomp_character_read(world, camera->character, &state))
        return false;
    blend = clamp_double(blend, 0, 1);
    yomp_axes axes = yomp_axes_of(&state);
    yomp_vec3 eye = axes_to_local(&axes, point_sub(state.eye, state.position));
    blend_turning(&camera->memory, &state, world->totals.tick, blend);
    axes = yomp_axes_of(&state);
    state.position = point_lerp(state.previous_position, state.position, blend);
    state.eye = point_add(state.position, axes_to_world(&axes, eye));
    return yomp_camera_follow_shown(camera, world, &state, blend, seconds);
}

void yomp_camera_direct(const yomp_camera *camera, yomp_input *input) {
    const yomp_camera_memory *memory = &camera->memory;
    if (memory->flying) {
        *input = (yomp_input){.yaw = memory->parked_yaw, .pitch = memory->parked_pitch};
        return;
    }
    if (camera->view == YOMP_FREE_VIEW) // It takes off at the next follow.
        *input = (yomp_input){0};
    input->yaw = camera->yaw;
    input->pitch = camera->pitch;
    input->camera = memory->from_eye;
    // While the camera trails a turn of gravity, its angles mean another direction to the character.
    if (memory->trailing && memory->aiming) {
        yomp_vec3 sight = axes_to_world(&camera->axes, vec3_looking(camera->yaw, camera->pitch));
        sight = axes_to_local(&memory->axes_shown, sight);
        input->yaw = vec3_yaw(sight);
        input->pitch = (float)(yomp_atan2(sight.y, vec3_length(vec3_flat(sight))) * YOMP_DEGREES_PER_RADIAN);
    }
}
