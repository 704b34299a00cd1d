// Times yomp's whole tick beside Bullet's controller, and a colliding crowd beside one ten times its size;
// and poses beside a baseline that is stated in Bullet's terms.
#include "crowd.h"
#include "ghosts.h"
#include "poses.h"
#include "props.h"
#include "recording.h"

#include <stdlib.h>
#include <string.h>

enum {
    CHARACTERS = 1000,
    DEFAULT_RUNS = 5,
    MOST_RUNS = 100,
    SMALL_TERRAIN = 224,
    /// Ten times the area of the small one, to within 0.1%.
    LARGE_TERRAIN = 708,
    GROWTH = 10,
    THINGS = 1000,
    /// For each run. A round is a few milliseconds, so some escape whatever else the machine is doing.
    POSE_ROUNDS = 100,
    WRONG_USAGE = 2,
};

static const char usage[] = "usage: bench [--only NAME] [--runs N] [--yomp-only]\n"
                            "  --only NAME  nav_test, dungeon, terrain_100k, terrain_1M, colliding, poses,\n"
                            "               things, props, ghosts or recording\n"
                            "  --runs N     report the least time of N runs (5)\n"
                            "  --yomp-only  leave Bullet out\n";

typedef struct options {
    const char *only;
    long runs;
    bool with_bullet;
} options;

/// A file under YOMP_ASSETS, or else terrain.
typedef struct venue {
    const char *name, *asset;
    int terrain_cells;
} venue;

static const venue venues[] = {{"nav_test", "levels/recast/nav_test.obj", 0},
                               {"dungeon", "levels/recast/dungeon.obj", 0},
                               {"terrain_100k", NULL, SMALL_TERRAIN},
                               {"terrain_1M", NULL, LARGE_TERRAIN},
                               {0}};

static bool is_chosen(const options *chosen, const char *name) {
    return !chosen->only || strcmp(chosen->only, name) == 0;
}

static bool is_yardstick(const venue *where) {
    return where->terrain_cells == SMALL_TERRAIN;
}

static bool runs_on(const options *chosen, const venue *where) {
    return is_chosen(chosen, where->name) ||
           (is_yardstick(where) && chosen->with_bullet && is_chosen(chosen, "poses"));
}

static void keep_least(outcome *best, outcome latest) {
    if (latest.microseconds < best->microseconds)
        *best = latest;
}

static void print_outcome(outcome result) {
    printf(" | %9.3f %6.1f m %7.0f%%", result.microseconds, result.distance, 100 * result.grounded);
}

/// Returns Bullet's time, which is infinite if it did not run.
static double compare_on(const venue *where, const options *chosen) {
    file_path path;
    if (!where->asset) {
        path = write_terrain(where->terrain_cells);
    } else if (!find_asset(where->asset, &path)) {
        printf("%-12s skipped: set YOMP_ASSETS to a folder that holds %s\n", where->name, where->asset);
        return INFINITY;
    }
    course track = course_load(path);
    outcome yomp = {.microseconds = INFINITY}, bullet = yomp;
    for (int run = 0; run < chosen->runs; run++) {
        keep_least(&yomp, run_crowd(&yomp_controller, &track, CHARACTERS, false));
        if (chosen->with_bullet)
            keep_least(&bullet, run_crowd(&bullet_controller, &track, CHARACTERS, false));
    }
    printf("%-12s %9zu", where->name, track.place.count);
    print_outcome(yomp);
    if (chosen->with_bullet) {
        print_outcome(bullet);
        printf(" | %5.1f", bullet.microseconds / yomp.microseconds);
    }
    printf("\n");
    course_free(&track);
    return bullet.microseconds;
}

/// Returns Bullet's time on the yardstick.
static double compare_with_bullet(const options *chosen) {
    printf("\n%d characters that pass through each other\n", CHARACTERS);
    printf("level        triangles |   yomp us distance grounded%s\n",
           chosen->with_bullet ? " | Bullet us distance grounded | ratio" : "");
    double yardstick = INFINITY;
    for (const venue *where = venues; where->name; where++) {
        double bullet = runs_on(chosen, where) ? compare_on(where, chosen) : INFINITY;
        yardstick = is_yardstick(where) ? bullet : yardstick;
    }
    return yardstick;
}

static void compare_poses(const options *chosen, double bullet) {
    // ozz-animation 0.16 took 5.71 microseconds on a machine where Bullet took 45.3.
    const double ozz_per_bullet = 0.126;
    pose_outcome poses = run_poses(CHARACTERS, POSE_ROUNDS * (int)chosen->runs);
    printf("\n%d poses of %d joints: four clips sampled, blended and taken to model space\n", CHARACTERS,
           POSE_JOINTS);
    printf("yomp: %.3f us each, %.1f ns a joint, within %.3f mm of a reference in scalars\n",
           poses.microseconds, 1000 * poses.microseconds / POSE_JOINTS, 1000 * poses.error);
    if (isfinite(bullet))
        printf("ozz's baseline, %.3f of Bullet on terrain_100k: %.3f us, a ratio of %.1f\n", ozz_per_bullet,
               ozz_per_bullet * bullet, ozz_per_bullet * bullet / poses.microseconds);
}

static void compare_sizes(const options *chosen, const char *ground, file_path (*write_ground)(int)) {
    course tracks[] = {course_load(write_ground(SMALL_TERRAIN)), course_load(write_ground(LARGE_TERRAIN))};
    const int characters[] = {CHARACTERS, GROWTH * CHARACTERS};
    outcome results[] = {{.microseconds = INFINITY}, {.microseconds = INFINITY}};
    printf("\nCharacters that collide, on %s, at one density\n", ground);
    printf("characters   triangles |   yomp us distance grounded\n");
    for (int run = 0; run < chosen->runs; run++)
        for (int i = 0; i < 2; i++)
            keep_least(&results[i], run_crowd(&yomp_controller, &tracks[i], characters[i], true));
    for (int i = 0; i < 2; i++) {
        printf("%-12d %9zu", characters[i], tracks[i].place.count);
        print_outcome(results[i]);
        printf("\n");
        course_free(&tracks[i]);
    }
    printf("%d times the characters cost %.1f times as much.\n", GROWTH,
           GROWTH * results[1].microseconds / results[0].microseconds);
}

/// The things are in a grid over the whole floor, at a height: among the crowd, or far above it.
static file_path write_things(const course *floor, const char *kind, double height) {
    FILE *file = scratch_open("things.lua");
    fprintf(file,
            "local map = { { kind = 'mesh', file = '%s' } }\n"
            "for i = 0, %d do\n"
            "  local x, z = i %% 32 * 3.5, math.floor(i / 32) * 3.5\n"
            "  map[#map + 1] = { kind = '%s', size = { 1.5, 0.2, 1.5 }, at = { x, %g, z },\n"
            "    motion = { to = { x + 1, %g, z }, seconds = 2, loop = 'pingpong' } }\n"
            "end\n"
            "return map\n",
            strrchr(floor->path.text, '/') + 1, THINGS - 1, kind, height, height);
    scratch_close(file);
    return path_within(scratch_folder(), "things.lua");
}

static void compare_things(const options *chosen) {
    static const struct {
        const char *name, *kind;
        double height;
    } cases[] = {{"none", NULL, 0},
                 {"platforms far above", "box", 50},
                 {"zones far above", "zone", 50},
                 {"platforms underfoot", "box", 0.1},
                 {"zones underfoot", "zone", 0.1}};
    course floor = course_load(write_floor(SMALL_TERRAIN));
    outcome results[sizeof cases / sizeof *cases];
    printf("\n%d characters on a flat floor, with %d things that move, whose own cost is included\n",
           CHARACTERS, THINGS);
    printf("things                 |   yomp us distance grounded\n");
    for (int run = 0; run < chosen->runs; run++)
        for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
            course track = floor;
            track.path = cases[i].kind ? write_things(&floor, cases[i].kind, cases[i].height) : floor.path;
            results[i].microseconds = run ? results[i].microseconds : INFINITY;
            keep_least(&results[i], run_crowd(&yomp_controller, &track, CHARACTERS, false));
            if (run == chosen->runs - 1) {
                printf("%-22s", cases[i].name);
                print_outcome(results[i]);
                printf("\n");
            }
        }
    course_free(&floor);
}

static bool chooses_a_venue(const options *chosen) {
    for (const venue *where = venues; where->name; where++)
        if (runs_on(chosen, where))
            return true;
    return false;
}

static bool read_options(char **words, options *chosen) {
    for (; *words; words++) {
        char *end = "";
        if (strcmp(*words, "--yomp-only") == 0)
            chosen->with_bullet = false;
        else if (strcmp(*words, "--only") == 0 && words[1])
            chosen->only = *++words;
        else if (strcmp(*words, "--runs") == 0 && words[1])
            chosen->runs = strtol(*++words, &end, 10);
        else
            return false;
        if (*end || chosen->runs < 1 || chosen->runs > MOST_RUNS)
            return false;
    }
    return chooses_a_venue(chosen) || is_chosen(chosen, "colliding") || is_chosen(chosen, "poses") ||
           is_chosen(chosen, "recording") || is_chosen(chosen, "things") || is_chosen(chosen, "props") ||
           is_chosen(chosen, "ghosts");
}

int main(int count, char **words) {
    options chosen = {.runs = DEFAULT_RUNS, .with_bullet = true};
    if (count == 2 && strcmp(words[1], "--help") == 0) {
        fputs(usage, stdout);
        return EXIT_SUCCESS;
    }
    if (!read_options(words + 1, &chosen)) {
        fputs(usage, stderr);
        return WRONG_USAGE;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("Microseconds of thread CPU time for each character-tick, the least of %ld.\n", chosen.runs);
    double bullet = chooses_a_venue(&chosen) ? compare_with_bullet(&chosen) : INFINITY;
    if (is_chosen(&chosen, "poses"))
        compare_poses(&chosen, bullet);
    if (is_chosen(&chosen, "ghosts"))
        time_ghosts((int)chosen.runs);
    if (is_chosen(&chosen, "props"))
        time_props((int)chosen.runs);
    if (is_chosen(&chosen, "recording"))
        time_recording((int)chosen.runs);
    if (is_chosen(&chosen, "things"))
        compare_things(&chosen);
    if (is_chosen(&chosen, "colliding")) {
        compare_sizes(&chosen, "a flat floor", write_floor);
        compare_sizes(&chosen, "terrain", write_terrain);
    }
    return EXIT_SUCCESS;
}
