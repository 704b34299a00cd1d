#include "player.h"

#include "base/hash.h"
#include "essential.h"

#include <math.h>

/// Ticks after which it is taken back, so that it stays among the obstacles.
enum { LAP = 1200 };

yomp_id player_spawn(yomp_world *world) {
    yomp_spawn_def def = yomp_default_spawn_def();
    def.character = "soldier";
    def.weapon = "rifle";
    if (!yomp_world_marker(world, "start", &def.at, &def.yaw))
        give_up("the map has no start");
    return spawn(world, def);
}

void player_play(yomp_world *world, yomp_id id, int ticks) {
    static const char *const weapons[] = {"rifle", "pistol", "knife", "grenade", NULL};
    const float degrees_a_tick = 3, arm = 3, radians = 0.0174532925f;
    yomp_point start = read_character(world, id).position;
    dice moves = {1};
    uint64_t mouse = 2;
    yomp_error error;
    float yaw = 0, pitch = 0;
    for (int tick = 1; tick <= ticks; tick++) {
        move_at_random(world, id, &moves);
        fight_at_random(world, id, weapons, &moves);
        yomp_input input;
        yomp_character_get_input(world, id, &input);
        input.yaw = yaw += degrees_a_tick * (float)(2 * yomp_random(&mouse) - 1);
        input.pitch = pitch = 0.99f * pitch + (float)(2 * yomp_random(&mouse) - 1);
        input.camera =
            (yomp_vec3){arm * sinf(yaw * radians), -arm * sinf(pitch * radians), arm * cosf(yaw * radians)};
        require(yomp_character_set_input(world, id, &input, &error), &error);
        if (tick % LAP == 0)
            require(yomp_character_teleport(world, id, start, &error), &error);
        yomp_world_step(world, 1);
    }
}
