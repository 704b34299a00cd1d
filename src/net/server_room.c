// Where a player who joins can be put.
#include "net/server.h"

/// Metres: between two places, and how far above the start the way to one is tried.
#define SPACING 2.0f
#define DROP 0.5f

enum { MOST_PLACES = 1024, PLACES_IN_A_ROW = 17 };

static bool is_taken(const yomp_world *world, yomp_point at) {
    for (uint32_t place = 0; place < world->count; place++)
        if (point_distance(at, yomp_character_at(world, place)->body.position) < 0.75f * SPACING)
            return true;
    return false;
}

/// Abreast of the start, to its right and left in turn, and then in rows behind.
void yomp_find_room(yomp_world *world, yomp_spawn_def *spawn) {
    yomp_world_marker(world, "start", &spawn->at, &spawn->yaw);
    yomp_point start = spawn->at;
    yomp_axes axes = yomp_axes_under(yomp_world_gravity(world, start), axes_of_world());
    yomp_vec3 lift = vec3_scale(axes.up, DROP);
    yomp_capsule body = {0.25f * SPACING, SPACING - DROP, point_add(start, lift), axes.up};
    for (int i = 0; i < MOST_PLACES && is_taken(world, start); i++) {
        int column = i % PLACES_IN_A_ROW, aside = column % 2 ? (column + 1) / 2 : -column / 2,
            row = i / PLACES_IN_A_ROW;
        yomp_vec3 offset =
            vec3_turn(vec3((float)aside * SPACING, 0, (float)row * SPACING), yomp_turn_of(spawn->yaw));
        yomp_point above = point_add(body.feet, axes_to_world(&axes, offset));
        yomp_hit wall, floor;
        if (yomp_world_sweep(world, body, above, YOMP_ALL_LAYERS, &wall) ||
            !yomp_world_raycast(world, above, point_add(above, vec3_scale(lift, -3)), YOMP_ALL_LAYERS,
                                &floor) ||
            is_taken(world, floor.point))
            continue;
        spawn->at = floor.point;
        return;
    }
}
