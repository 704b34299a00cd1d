/// Recordings and their replays.
/// Part of yomp.h, which is the one to include.
#ifndef YOMP_PUBLIC_RECORDING_H
#define YOMP_PUBLIC_RECORDING_H

/// Starts, or starts again, from the present state: in memory, or with `path` streamed to that file.
bool yomp_world_record(yomp_world *world, const char *path, yomp_error *error);
/// Writes all of a recording that is in memory, or nothing. It goes on recording.
bool yomp_world_save_recording(yomp_world *world, const char *path, yomp_error *error);
/// Finishes a stream, as destroying the world does. False if any of it could not be written.
bool yomp_world_stop_recording(yomp_world *world, yomp_error *error);

typedef struct yomp_replay yomp_replay;

typedef struct yomp_replay_def {
    const char *path;
    const char *dir;  ///< Searched for the meshes and rigs, of which a recording has only hashes.
    const char *with; ///< A folder whose profiles and map take the place of the recorded ones, or NULL.
    int threads;
    yomp_callbacks host; ///< As the recorded world had. The recording itself is read from the disk.
} yomp_replay_def;

/// A replay's ticks are the world's, but count on through a restore.
typedef struct yomp_replay_state {
    yomp_world *world; ///< The replay's own, the same across seeks. A seek undoes whatever is done to it.
    uint64_t first_tick, last_tick, tick;
    double hz;
    uint32_t simulation;  ///< The version that recorded it.
    bool same_simulation; ///< If not, its calls are played and its hashes ignored.
    bool cut_short;       ///< A stream that was never finished.
} yomp_replay_state;

typedef struct yomp_verdict {
    bool differs;
    uint64_t tick;              ///< The first that does.
    uint64_t compared_at;       ///< The first tick from there whose fields are known.
    yomp_difference difference; ///< `there` is the recording. `field` is empty if none is known.
    char message[1024];
} yomp_verdict;

yomp_replay_def yomp_default_replay_def(const char *path);
/// It opens at its first tick.
yomp_replay *yomp_replay_open(const yomp_replay_def *def, yomp_error *error);
void yomp_replay_close(yomp_replay *replay);
yomp_replay_state yomp_replay_read(const yomp_replay *replay);
/// The path of a mesh or rig that has changed since, or NULL after the last.
const char *yomp_replay_changed_model(const yomp_replay *replay, size_t index);
/// The world as that tick left it, with that tick's events. The first and last take their calls too.
bool yomp_replay_seek(yomp_replay *replay, uint64_t tick, yomp_error *error);
/// Plays on, as far as the last tick.
bool yomp_replay_step(yomp_replay *replay, uint64_t ticks, yomp_error *error);
/// Plays it from the start, until it is known to differ. False only if it cannot be played.
bool yomp_replay_verify(yomp_replay *replay, yomp_verdict *verdict, yomp_error *error);

#endif
