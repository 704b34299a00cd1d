#include "brawl.h"

#include "essential.h"
#include "lua/host.h"
#include "rubble.h"

enum { ABREAST = 8, TICKS_BETWEEN_PUSHES = 150 };
#define SPACING 1.0
#define HARDEST_PUSH 15.0

const cast fixture_cast = {"tests/unit/fixtures", "brawler", (const char *const[]){"blaster", "club", NULL}};
const cast stock_cast = {".", "survivor", (const char *const[]){"unarmed", "pistol", "rifle", "knife", NULL}};

static yomp_world_def yard(const cast *who, int lanes, int threads) {
    static file_path map;
    if (!map.text[0])
        map = write_rubble((vector){0, 0, 0});
    return (yomp_world_def){
        .map = map.text, .dir = who->dir, .hz = 60, .seed = 7, .threads = threads, .lanes = lanes};
}

yomp_world *brawl_yard(const cast *who, int lanes, int threads) {
    return create_world(yard(who, lanes, threads));
}

yomp_world *brawl_yard_beside(const cast *who, const yomp_world *other) {
    yomp_world_def def = yard(who, 0, 1);
    yomp_error error;
    yomp_world *world = yomp_world_create_with(&def, NULL, &(yomp_arena){0},
                                               &((const yomp_host *)other)->shelf->outfit, &error);
    require(world, &error);
    return world;
}

void brawl_begin(yomp_world *world, const cast *who) {
    const char *const *weapon = who->weapons;
    for (int i = 0; i < BRAWLERS; i++) {
        int column = i % ABREAST, row = i / ABREAST;
        vector at = {column * SPACING, RUBBLE_TOP, row * SPACING};
        spawn(world,
              (yomp_spawn_def){who->character, *weapon, at, .team = i % 3, .collide = true, .pose = i % 2});
        weapon = weapon[1] ? weapon + 1 : who->weapons;
    }
}

void brawl_give_input(yomp_world *world, const cast *who) {
    uint64_t tick = yomp_world_tick(world);
    // Cubed, because streams from evenly spaced seeds would be evenly spaced too.
    dice dice = {tick * tick * tick};
    for (yomp_id id = 1; id <= BRAWLERS; id++) {
        move_at_random(world, id, &dice);
        fight_at_random(world, id, who->weapons, &dice);
        if (one_in(&dice, TICKS_BETWEEN_PUSHES))
            push_at_random(world, id, HARDEST_PUSH, &dice);
    }
}
