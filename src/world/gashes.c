#include "world/gashes.h"

#include <string.h>

static yomp_places gashes_by(const yomp_world *world, yomp_id wielder) {
    uint32_t count = (uint32_t)world->gashes.count, first = 0;
    for (uint32_t high = count; first < high;) {
        uint32_t middle = first + (high - first) / 2;
        if (world->gashes.items[middle].wielder < wielder)
            first = middle + 1;
        else
            high = middle;
    }
    uint32_t end = first;
    while (end < count && world->gashes.items[end].wielder == wielder)
        end++;
    return (yomp_places){first, end};
}

bool yomp_may_gash(const yomp_world *world, yomp_gash gash) {
    yomp_places own = gashes_by(world, gash.wielder);
    for (uint32_t i = own.first; i < own.end; i++)
        if (world->gashes.items[i].victim == gash.victim)
            return false;
    return own.end - own.first < YOMP_MAX_STRUCK;
}

bool yomp_add_gash(yomp_world *world, yomp_gash gash) {
    uint32_t place = gashes_by(world, gash.wielder).end;
    if (!YOMP_PUSH(world->gashes, gash))
        return false;
    yomp_gash *at = &world->gashes.items[place];
    memmove(at + 1, at, (world->gashes.count - 1 - place) * sizeof *at);
    *at = gash;
    return true;
}

void yomp_forget_gashes(yomp_world *world, yomp_id wielder) {
    yomp_places own = gashes_by(world, wielder);
    if (own.first == own.end)
        return;
    memmove(&world->gashes.items[own.first], &world->gashes.items[own.end],
            (world->gashes.count - own.end) * sizeof(yomp_gash));
    world->gashes.count -= own.end - own.first;
}
