#include "ghosts.h"

#include "../unit/support/essential.h"
#include "../unit/support/play.h"
#include "../unit/support/scratch.h"
#include "time/timeline.h"

#include <math.h>
#include <stdlib.h>

enum { HZ = 60, PLAYED_SECONDS = 62, ABREAST = 10, SEEKS = 50 };

/// The first four in seconds of thread CPU time.
enum { FIRST_APPEARS, FIRST_WHOLE, NEXT_WHOLE, WORST_SEEK, BYTES, FIGURES };

static void write_hero(double jog) {
    FILE *file = scratch_open("profiles/characters/soldier.lua");
    fprintf(file, "return { extends = 'soldier', speed = { jog = %g } }", jog);
    scratch_close(file);
}

static void play(yomp_timeline *timeline, yomp_id last_bot, yomp_point start) {
    static const char *const weapons[] = {"rifle", "pistol", "knife", "grenade", NULL};
    enum { LAP = 15 * HZ };
    dice rolls = {1};
    for (int tick = 0; tick < PLAYED_SECONDS * HZ; tick++) {
        for (yomp_id id = timeline->hero; id <= last_bot; id++) {
            move_at_random(timeline->live, id, &rolls);
            // On a map with edges, whoever has fallen off would cost nothing.
            if (read_character(timeline->live, id).position.y < start.y - ABREAST ||
                (id == timeline->hero && tick % LAP == 0))
                yomp_character_teleport(timeline->live, id, start, NULL);
        }
        fight_at_random(timeline->live, timeline->hero, weapons, &rolls);
        yomp_world_step(timeline->live, 1);
        yomp_timeline_watch(timeline, false, NULL);
    }
}

static void open_and_play(yomp_timeline *timeline, const char *map, int bots) {
    yomp_world_def def = yomp_default_world_def();
    def.map = map;
    def.dir = scratch_folder();
    write_hero(4);
    yomp_world *world = create_world(def);
    yomp_spawn_def who = yomp_default_spawn_def();
    who.character = "soldier";
    who.weapon = "rifle";
    yomp_world_marker(world, "start", &who.at, &who.yaw);
    yomp_point start = who.at;
    yomp_id hero = spawn(world, who), last = hero;
    for (int i = 0; i < bots; i++) {
        int row = i / ABREAST;
        who.at =
            point_add(start, vec3((float)(i % ABREAST) - ABREAST / 2.0f, 1, (float)row - ABREAST / 2.0f));
        last = spawn(world, who);
    }
    yomp_error error;
    require(yomp_timeline_open(timeline, world, hero, &error), &error);
    play(timeline, last, start);
}

/// As the playground does it, from before the world's own reload until both ghosts have a pose to draw.
static void time_reload(yomp_timeline *timeline, double jog, double *appears, double *whole) {
    static yomp_matrix joints[YOMP_MAX_JOINTS];
    yomp_error error = {"there are no ghosts"};
    write_hero(jog);
    double start = yomp_thread_seconds();
    require(yomp_world_reload(timeline->live, &error) == YOMP_RELOAD_APPLIED, &error);
    yomp_haunting result = yomp_timeline_watch(timeline, false, &error);
    require(result == YOMP_GHOSTS_RAISED || result == YOMP_GHOSTS_RENEWED, &error);
    yomp_ghosts_work(&timeline->ghosts, YOMP_FIRST_GHOST_WORK);
    for (int side = 0; side < YOMP_GHOSTS; side++)
        yomp_ghost_pose(&timeline->ghosts.sides[side], timeline->ghosts.compared - 1,
                        &(yomp_pose){joints, .capacity = YOMP_MAX_JOINTS});
    *appears = yomp_thread_seconds() - start;
    yomp_ghosts_work(&timeline->ghosts, INFINITY);
    *whole = yomp_thread_seconds() - start;
    if ((double)timeline->ghosts.compared < YOMP_EXCERPT_SECONDS * HZ || !timeline->ghosts.parted_at)
        give_up("the ghosts did not run for ten seconds and part");
}

static void run_once(const char *map, int bots, double figures[FIGURES]) {
    static yomp_timeline timeline;
    open_and_play(&timeline, map, bots);
    figures[BYTES] = (double)timeline.history.bytes;
    time_reload(&timeline, 5, &figures[FIRST_APPEARS], &figures[FIRST_WHOLE]);
    time_reload(&timeline, 6, &(double){0}, &figures[NEXT_WHOLE]);
    uint64_t stream = 1;
    yomp_error error;
    figures[WORST_SEEK] = 0;
    for (int i = 0; i < SEEKS; i++) {
        double start = yomp_thread_seconds();
        require(yomp_timeline_seek(&timeline, yomp_random(&stream) * PLAYED_SECONDS * HZ, &error), &error);
        figures[WORST_SEEK] = fmax(figures[WORST_SEEK], yomp_thread_seconds() - start);
    }
    yomp_timeline_close(&timeline);
}

void time_ghosts(int runs) {
    static const struct {
        const char *map;
        int bots;
    } scenes[] = {{"gym", 0},   {"factory", 0},   {"harbour", 0},   {"planets", 0},
                  {"gym", 100}, {"factory", 100}, {"harbour", 100}, {"planets", 100}};
    printf("\nGhosts after a minute's play: milliseconds from the start of a reload\n");
    printf("map      bots |  appear   whole | next whole | worst seek | history MB\n");
    for (int i = 0; i < YOMP_COUNT(scenes); i++) {
        double least[FIGURES] = {0}, latest[FIGURES];
        for (int run = 0; run < runs; run++) {
            run_once(scenes[i].map, scenes[i].bots, latest);
            for (int figure = 0; figure < FIGURES; figure++)
                least[figure] = run ? fmin(least[figure], latest[figure]) : latest[figure];
        }
        printf("%-8s %4d | %7.1f %7.1f | %10.1f | %10.1f | %10.1f\n", scenes[i].map, scenes[i].bots,
               1000 * least[FIRST_APPEARS], 1000 * least[FIRST_WHOLE], 1000 * least[NEXT_WHOLE],
               1000 * least[WORST_SEEK], least[BYTES] / (1 << 20));
    }
    remove(path_within(scratch_folder(), "profiles/characters/soldier.lua").text);
}
