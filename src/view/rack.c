#include "view/rack.h"

#include "view/intent.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// The place of `name`, which is added if it is new. -1 when memory runs out.
static int place_of(yomp_rack *rack, const char *name) {
    yomp_rack_place added = {.name = yomp_intern(&rack->names, name, strlen(name))};
    for (size_t i = 0; i < rack->places.count; i++)
        if (rack->places.items[i].name == added.name)
            return (int)i;
    return added.name && YOMP_PUSH(rack->places, added) ? (int)rack->places.count - 1 : -1;
}

static void mark_present(void *user, const char *name) {
    yomp_rack *rack = user;
    int index = place_of(rack, name);
    if (index >= 0)
        rack->places.items[index].present = true;
}

static void list_files(yomp_rack *rack) {
    for (size_t i = 0; i < rack->places.count; i++)
        rack->places.items[i].present = false;
    yomp_list_content(rack->dir, YOMP_WEAPONS, mark_present, rack);
}

static bool try_to_equip(yomp_rack *rack, int index) {
    yomp_rack_place *place = &rack->places.items[index];
    yomp_error fault = {0};
    place->broken = !yomp_intend_weapon(rack->playground, place->name, &fault);
    if (place->broken && strcmp(fault.message, place->fault.message) != 0)
        fprintf(stderr, "cannot equip %s: %s\n", place->name, fault.message);
    place->fault = fault;
    return !place->broken;
}

bool yomp_rack_open(yomp_rack *rack, const char *in_hand, yomp_error *error) {
    place_of(rack, yomp_default_spawn_def().weapon);
    list_files(rack);
    rack->chosen = rack->equipped = place_of(rack, in_hand);
    return rack->chosen >= 0 || yomp_out_of_memory(error);
}

void yomp_rack_close(yomp_rack *rack) {
    free(rack->places.items);
    yomp_names_free(&rack->names);
    *rack = (yomp_rack){0};
}

void yomp_rack_refresh(yomp_rack *rack) {
    list_files(rack);
    for (int i = 0; i < (int)rack->places.count; i++) {
        yomp_rack_place *place = &rack->places.items[i];
        place->broken = place->broken && place->present;
        if (!place->broken || !try_to_equip(rack, i))
            continue;
        // Only asking for a weapon tells whether it loads. Take that back if the player has moved on.
        if (i == rack->chosen)
            rack->equipped = i;
        else
            yomp_intend_weapon(rack->playground, rack->places.items[rack->equipped].name, NULL);
    }
}

void yomp_rack_choose(yomp_rack *rack, int index) {
    list_files(rack); // The file may be newer than the last refresh.
    if (index >= (int)rack->places.count || !rack->places.items[index].present)
        return;
    rack->chosen = index;
    if (try_to_equip(rack, index))
        rack->equipped = index;
}

void yomp_rack_choose_named(yomp_rack *rack, const char *name) {
    int index = place_of(rack, name);
    if (index >= 0)
        yomp_rack_choose(rack, index);
}

void yomp_rack_cycle(yomp_rack *rack, int direction) {
    list_files(rack);
    int count = (int)rack->places.count;
    for (int step = 1; step < count; step++) {
        int index = (rack->chosen + count + step * direction) % count;
        if (rack->places.items[index].present) {
            yomp_rack_choose(rack, index);
            return;
        }
    }
}
