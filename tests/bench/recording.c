#include "recording.h"

#include "../unit/support/essential.h"
#include "../unit/support/player.h"
#include "../unit/support/scratch.h"
#include "base/hash.h"
#include "base/system.h"

#include <math.h>

enum { MINUTES = 10, TICKS = MINUTES * 60 * 60, SEEKS = 200 };

/// In seconds of thread CPU time.
typedef struct timings {
    double plain, recording, open, verify, mean_seek, worst_seek;
} timings;

/// With a path, it records.
static double play(const char *path) {
    yomp_world_def def = yomp_default_world_def();
    def.map = "gym";
    yomp_world *world = create_world(def);
    yomp_error error;
    require(!path || yomp_world_record(world, NULL, &error), &error);
    yomp_id player = player_spawn(world);
    double start = yomp_thread_seconds();
    player_play(world, player, TICKS);
    double seconds = yomp_thread_seconds() - start;
    require(!path || yomp_world_save_recording(world, path, &error), &error);
    yomp_world_destroy(world);
    return seconds;
}

static void time_seeks(yomp_replay *replay, timings *taken) {
    uint64_t stream = 1;
    yomp_error error;
    for (int i = 0; i < SEEKS; i++) {
        double start = yomp_thread_seconds();
        require(yomp_replay_seek(replay, (uint64_t)(yomp_random(&stream) * TICKS), &error), &error);
        double seconds = yomp_thread_seconds() - start;
        taken->mean_seek += seconds / SEEKS;
        taken->worst_seek = fmax(taken->worst_seek, seconds);
    }
}

static timings run_once(const char *path) {
    timings taken = {.plain = play(NULL), .recording = play(path)};
    yomp_replay_def def = yomp_default_replay_def(path);
    yomp_error error;
    yomp_verdict verdict;
    double start = yomp_thread_seconds();
    yomp_replay *replay = yomp_replay_open(&def, &error);
    require(replay, &error);
    taken.open = yomp_thread_seconds() - start;
    require(yomp_replay_verify(replay, &verdict, &error), &error);
    taken.verify = yomp_thread_seconds() - start - taken.open;
    if (verdict.differs)
        give_up(verdict.message);
    time_seeks(replay, &taken);
    yomp_replay_close(replay);
    return taken;
}

void time_recording(int runs) {
    file_path path = path_within(scratch_folder(), "player.yomprec");
    timings least = run_once(path.text);
    for (int run = 1; run < runs; run++) {
        timings latest = run_once(path.text);
        least = (timings){fmin(least.plain, latest.plain),         fmin(least.recording, latest.recording),
                          fmin(least.open, latest.open),           fmin(least.verify, latest.verify),
                          fmin(least.mean_seek, latest.mean_seek), fmin(least.worst_seek, latest.worst_seek)};
    }
    printf("\n%d minutes of one player in gym, whose view and camera turn on every tick\n", MINUTES);
    printf("size    %7.1f kB a minute\n", (double)yomp_inspect_path(path.text).size / 1000 / MINUTES);
    printf("play    %7.1f ms recording, %.1f ms not\n", 1000 * least.recording, 1000 * least.plain);
    printf("open    %7.1f ms\n", 1000 * least.open);
    printf("verify  %7.1f ms\n", 1000 * least.verify);
    printf("seek    %7.1f ms on average, %.1f ms at worst, of %d\n", 1000 * least.mean_seek,
           1000 * least.worst_seek, SEEKS);
}
