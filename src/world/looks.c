// How characters with no rig, and the parts of a map, are to be drawn.
#include "world/looks.h"
#include "world/world.h"

bool yomp_character_appearance(const yomp_world *world, yomp_id id, yomp_appearance *appearance) {
    int64_t place = yomp_place_of(world, id, NULL);
    if (place < 0)
        return false;
    const yomp_shadow *shadow = &world->shadows.items[place];
    const yomp_look_tuning *look = &shadow->kit->tuning.look;
    const yomp_body *body = &yomp_character_at(world, (uint32_t)place)->body;
    const yomp_vec3 by_mode[] = {[YOMP_ON_GROUND] = look->colour,
                                 [YOMP_IN_AIR] = look->air_colour,
                                 [YOMP_CLIMBING] = look->climb_colour,
                                 [YOMP_SWIMMING] = look->swim_colour};
    yomp_quat roll =
        shadow->figure ? quat_unit(world->figures.items[shadow->figure - 1].roll) : quat_identity();
    *appearance = (yomp_appearance){.colour = by_mode[body->mode],
                                    .stripes = look->stripes,
                                    .right = axes_to_world(&body->axes, quat_turn(roll, vec3(1, 0, 0))),
                                    .up = axes_to_world(&body->axes, quat_turn(roll, vec3(0, 1, 0))),
                                    .trail = look->trail,
                                    .coloured = look->coloured,
                                    .rolls = look->rolls};
    return true;
}

const yomp_level *yomp_level_looks(const yomp_world *world) {
    return world->level;
}
