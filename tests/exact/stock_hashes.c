// Prints a hash of a fight with each stock weapon on each stock map. hashes.txt pins them.
#include "../unit/support/essential.h"
#include "../unit/support/play.h"
#include "../unit/support/scratch.h"
#include "base/hash.h"
#include "world/world.h"

#include <inttypes.h>

enum { MOST_NAMES = 64, LONGEST_NAME = 64, FIGHTERS = 8, TICKS = 300, TICKS_BETWEEN_POSES = 30 };

typedef struct names {
    char items[MOST_NAMES][LONGEST_NAME];
    int count;
} names;

static void add_name(void *user, const char *name) {
    names *list = user;
    if (list->count == MOST_NAMES)
        give_up("there is too much stock content");
    snprintf(list->items[list->count++], LONGEST_NAME, "%s", name);
}

static names stock(yomp_content_kind kind) {
    names list = {0};
    if (!yomp_list_content(NULL, kind, add_name, &list))
        give_up("there is no stock content");
    return list;
}

/// They start in pairs, near enough to hit, at markers that go round as the fights do.
static void spawn_fighters(yomp_world *world, const char *weapon, int fight, yomp_id *ids) {
    const names characters = stock(YOMP_CHARACTERS);
    const yomp_level *level = world->level;
    for (int i = 0; i < FIGHTERS; i++) {
        yomp_spawn_def def = yomp_default_spawn_def();
        def.character = characters.items[(i + fight) % characters.count];
        def.weapon = weapon;
        if (level->markers.count)
            def.at = level->markers.items[(size_t)(fight * FIGHTERS + i) / 2 % level->markers.count].at;
        def.at.x += i % 2;
        ids[i] = spawn(world, def);
    }
}

/// Poses are not in a world's hash, but are promised the same bits too.
static uint64_t add_pose(uint64_t hash, const yomp_world *world, yomp_id id) {
    static yomp_matrix joints[YOMP_MAX_JOINTS];
    yomp_pose pose = {joints, .capacity = YOMP_MAX_JOINTS};
    return yomp_character_pose(world, id, &pose, NULL)
               ? yomp_hash(hash, joints, (size_t)pose.joint_count * sizeof *joints)
               : hash;
}

static void print_fight(yomp_world *world, const char *map, const char *weapon, int fight) {
    yomp_id ids[FIGHTERS];
    spawn_fighters(world, weapon, fight, ids);
    dice dice = {(uint64_t)fight + 1};
    uint64_t states = 0, poses = 0;
    for (int tick = 1; tick <= TICKS; tick++) {
        for (int i = 0; i < FIGHTERS; i++) {
            roam_at_random(world, ids[i], &dice);
            fight_at_random(world, ids[i], (const char *const[]){weapon, NULL}, &dice);
        }
        yomp_world_step(world, 1);
        states = yomp_mix(states) + yomp_world_hash(world);
        for (int i = 0; tick % TICKS_BETWEEN_POSES == 0 && i < FIGHTERS; i++)
            poses = add_pose(poses, world, ids[i]);
    }
    printf("%-10s %-10s states %016" PRIx64 "  poses %016" PRIx64 "\n", map, weapon, states, poses);
    for (int i = 0; i < FIGHTERS; i++)
        yomp_despawn(world, ids[i]);
}

static void print_markers(const yomp_level *level) {
    uint64_t hash = 0;
    for (size_t i = 0; i < level->markers.count; i++)
        hash = yomp_hash(hash, &level->markers.items[i].at, sizeof(yomp_point));
    printf("a map's arithmetic %016" PRIx64 "\n", hash);
}

int main(void) {
    const names maps = stock(YOMP_MAPS), weapons = stock(YOMP_WEAPONS);
    for (int map = 0; map < maps.count; map++) {
        yomp_world_def def = yomp_default_world_def();
        def.map = maps.items[map];
        def.dir = scratch_folder();
        yomp_world *world = create_world(def);
        for (int weapon = 0; weapon < weapons.count; weapon++)
            print_fight(world, def.map, weapons.items[weapon], weapon);
        yomp_world_destroy(world);
    }
    yomp_world_def def = yomp_default_world_def();
    def.map = "tests/exact/arithmetic.lua";
    yomp_world *world = create_world(def);
    print_markers(world->level);
    yomp_world_destroy(world);
    return EXIT_SUCCESS;
}
