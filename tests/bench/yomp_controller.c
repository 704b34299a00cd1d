// yomp's whole tick, through the public API.
#include "controller.h"

#include "../unit/support/essential.h"
#include "../unit/support/play.h"
#include "../unit/support/scratch.h"

typedef struct yomp_crowd {
    yomp_world *world;
    yomp_id *ids;
} yomp_crowd;

static void *create(const crowd_def *def) {
    FILE *profile = scratch_open("profiles/characters/runner.lua");
    fprintf(profile, "return { extends = 'survivor', body = { max_slope = %g } }\n", CROWD_MAX_SLOPE);
    scratch_close(profile);

    yomp_world_def world_def = yomp_default_world_def();
    world_def.map = def->obj_path;
    world_def.dir = scratch_folder();
    world_def.hz = CROWD_HZ;
    world_def.threads = 1;
    yomp_crowd *crowd = allocate(1, sizeof *crowd);
    *crowd = (yomp_crowd){create_world(world_def), allocate(def->characters, sizeof(yomp_id))};

    yomp_spawn_def runner = yomp_default_spawn_def();
    runner.character = "runner";
    runner.weapon = "unarmed";
    runner.collide = def->collide;
    runner.pose = false;
    for (int i = 0; i < def->characters; i++)
        crowd->ids[i] = spawn(crowd->world, runner);
    return crowd;
}

static void destroy(void *opaque) {
    yomp_crowd *crowd = opaque;
    yomp_world_destroy(crowd->world);
    free(crowd->ids);
    free(crowd);
}

static void place(void *opaque, int index, yomp_point feet) {
    yomp_crowd *crowd = opaque;
    yomp_error error;
    require(yomp_character_teleport(crowd->world, crowd->ids[index], feet, &error), &error);
}

static void steer(void *opaque, int index, double yaw) {
    yomp_crowd *crowd = opaque;
    yomp_error error;
    yomp_input input = {.move_y = 1, .yaw = (float)yaw};
    require(yomp_character_set_input(crowd->world, crowd->ids[index], &input, &error), &error);
}

static void jump(void *opaque, int index) {
    yomp_crowd *crowd = opaque;
    yomp_error error;
    require(yomp_character_press(crowd->world, crowd->ids[index], "jump", &error), &error);
}

static void step(void *opaque) {
    yomp_crowd *crowd = opaque;
    yomp_world_step(crowd->world, 1);
}

static reading read_one(void *opaque, int index) {
    yomp_crowd *crowd = opaque;
    yomp_character_state state = read_character(crowd->world, crowd->ids[index]);
    return (reading){state.position, state.grounded};
}

const controller yomp_controller = {create, destroy, place, steer, jump, step, read_one};
