#include "view/insides.h"

#include "world/world.h"

yomp_insides yomp_insides_of(const yomp_world *world, yomp_id id) {
    int64_t place = yomp_place_of(world, id, NULL);
    if (place < 0)
        return (yomp_insides){0};
    return (yomp_insides){yomp_character_at(world, (uint32_t)place), yomp_kit_at(world, (uint32_t)place)};
}
