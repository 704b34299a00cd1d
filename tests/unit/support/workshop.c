#include "workshop.h"

#include "base/system.h"
#include "world/world.h"

#include <stdio.h>
#include <string.h>

static const char *addition = "";

void workshop_edit(bool edited) {
    addition = edited ? "-- edited\n" : "";
}

static size_t added_to(const char *path) {
    return yomp_ends_with(path, ".lua") ? strlen(addition) : 0;
}

static bool find_file(void *user, const char *path, yomp_file_info *info) {
    (void)user;
    if (strncmp(path, FIXTURES "/", strlen(FIXTURES "/")) != 0 || strstr(path, ".."))
        return false;
    yomp_path_info found = yomp_inspect_path(path);
    info->size = (size_t)found.size + added_to(path);
    return found.kind == YOMP_PATH_FILE;
}

static bool read_file(void *user, const char *path, void *bytes, size_t size) {
    (void)user;
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    size_t own = size - added_to(path);
    bool read = fread(bytes, 1, own, file) == own;
    memcpy((char *)bytes + own, addition, size - own);
    return fclose(file) == 0 && read;
}

yomp_world_def workshop_def(void) {
    yomp_world_def def = yomp_default_world_def();
    def.map = "workshop";
    def.dir = FIXTURES;
    def.host = (yomp_callbacks){.find_file = find_file, .read_file = read_file};
    return def;
}

/// So that a sanitizer sees a name that dangles.
static void read_name(const char *name) {
    static volatile size_t length;
    length = name ? strlen(name) : length;
}

static void look_at_character(yomp_world *world, yomp_id id) {
    static yomp_matrix joints[YOMP_MAX_JOINTS];
    yomp_character_state state = read_character(world, id);
    const char *names[] = {state.character, state.weapon,  state.stance, state.gait,
                           state.mode,      state.surface, state.state,  state.riding};
    for (int i = 0; i < YOMP_COUNT(names); i++)
        read_name(names[i]);
    yomp_character_pose(world, id, &(yomp_pose){joints, .capacity = YOMP_MAX_JOINTS}, NULL);
    yomp_character_appearance(world, id, &(yomp_appearance){0});
    yomp_character_action(world, id, "full", &names[0], &names[1], NULL);
    yomp_camera camera;
    if (yomp_camera_start(&camera, world, id))
        yomp_camera_follow(&camera, world, 0.5, 0.01);
}

void look_at_everything(yomp_world *world) {
    for (uint32_t place = 0; place < world->count; place++)
        look_at_character(world, yomp_character_at(world, place)->id);
    yomp_thing_info thing;
    for (size_t i = 0; yomp_world_thing(world, i, &thing); i++)
        read_name(thing.surface);
    yomp_projectile_state projectile;
    for (size_t i = 0; yomp_world_projectile(world, i, &projectile); i++)
        read_name(projectile.weapon);
    yomp_item_state item;
    for (size_t i = 0; yomp_world_item(world, i, &item); i++)
        read_name(item.weapon);
    for (yomp_event event; yomp_world_next_event(world, &event);) {
        const char *names[] = {event.name, event.subject, event.reason, event.detail};
        for (int i = 0; i < YOMP_COUNT(names); i++)
            read_name(names[i]);
    }
}
