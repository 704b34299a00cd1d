#include "view/dummies.h"

#include "base/vector.h"

#include <stdio.h>

void yomp_dummies_clear(yomp_dummies *dummies, yomp_world *world) {
    while (dummies->count > 0) {
        yomp_likeness *likeness = &dummies->items[--dummies->count].likeness;
        yomp_despawn(world, likeness->id);
        yomp_likeness_free(likeness);
    }
}

void yomp_dummies_place(yomp_dummies *dummies, yomp_world *world) {
    yomp_dummies_clear(dummies, world);
    for (; dummies->count < YOMP_MOST_DUMMIES; dummies->count++) {
        char marker[32];
        snprintf(marker, sizeof marker, "target_%d", dummies->count + 1);
        yomp_spawn_def def = yomp_default_spawn_def();
        if (!yomp_world_marker(world, marker, &def.at, &def.yaw))
            break;
        yomp_error fault = {0};
        yomp_id id = yomp_spawn(world, &def, &fault);
        if (!id) {
            fprintf(stderr, "cannot place %s: %s\n", marker, fault.message);
            break;
        }
        dummies->items[dummies->count] = (yomp_dummy){.likeness.id = id};
    }
    yomp_dummies_follow(dummies, world, 1);
}

void yomp_dummies_follow(yomp_dummies *dummies, const yomp_world *world, double blend) {
    for (yomp_dummy *dummy = dummies->items; dummy < dummies->items + dummies->count; dummy++) {
        yomp_likeness_follow(&dummy->likeness, world, blend);
        yomp_character_get_var(world, dummy->likeness.id, "health", &dummy->health, NULL);
        dummy->full_health = max_double(dummy->full_health, dummy->health);
    }
}

void yomp_dummies_note_hit(yomp_dummies *dummies, const yomp_world *world, const yomp_event *hit) {
    for (int i = 0; i < dummies->count; i++) {
        yomp_dummy *dummy = &dummies->items[i];
        if (dummy->likeness.id != hit->character)
            continue;
        if (dummy->hits == 0 || dummy->hit_tick != hit->tick) {
            dummy->damage = 0;
            dummy->hits = 0;
        }
        dummy->zone = hit->reason;
        dummy->damage += hit->value;
        dummy->hits++;
        dummy->hit_tick = hit->tick;
        dummy->hit_at = yomp_world_time(world);
    }
}
