/// Worlds: their content, clock, state and events.
/// Part of yomp.h, which is the one to include.
#ifndef YOMP_PUBLIC_WORLD_H
#define YOMP_PUBLIC_WORLD_H

// ---- Content

typedef enum yomp_content_kind { YOMP_CHARACTERS, YOMP_WEAPONS, YOMP_MAPS, YOMP_RIGS } yomp_content_kind;

/// Calls `visit` with each name in the folder `dir`, if given, and in the stock content, once, in order.
bool yomp_list_content(const char *dir, yomp_content_kind kind, void (*visit)(void *user, const char *name),
                       void *user);

// ---- Worlds and the clock

typedef struct yomp_world_def {
    const char *map; ///< A name, a path, or NULL for an empty one.
    const char *dir; ///< The user's folder, searched before the stock content.
    double hz;       ///< Ticks a second, from 12.5 to 300.
    uint64_t seed;
    int threads; ///< From 1 to 64. The result does not depend on it.
    int lanes;   ///< Width of the collision kernels: 4, or 0 for the widest here. Nor on this.
    const yomp_solid_def *solids; ///< Added to the map.
    size_t solid_count;
    yomp_callbacks host;
} yomp_world_def;

typedef struct yomp_frame {
    int ticks;    ///< Run by this call.
    double blend; ///< In [0, 1): where to draw, from `previous_position` to `position`.
} yomp_frame;

yomp_world_def yomp_default_world_def(void);
yomp_world *yomp_world_create(const yomp_world_def *def, yomp_error *error);
void yomp_world_destroy(yomp_world *world);

/// Runs whole ticks, paused or not.
void yomp_world_step(yomp_world *world, int ticks);
/// Passes wall time through the clock. Time beyond 0.1 s in one call is dropped.
yomp_frame yomp_world_advance(yomp_world *world, double seconds);
void yomp_world_pause(yomp_world *world, bool paused);
/// Simulated seconds for each second of wall time; kept within 0 to 100.
void yomp_world_time_scale(yomp_world *world, double scale);
uint64_t yomp_world_tick(const yomp_world *world);
double yomp_world_time(const yomp_world *world);

typedef enum yomp_reload_result {
    YOMP_RELOAD_UNCHANGED,
    YOMP_RELOAD_APPLIED,
    YOMP_RELOAD_FAILED ///< The last good rules stay in force. Repeated until the fault is mended.
} yomp_reload_result;

/// Applies every change to the profiles and the map in use, or none. Cheap enough to call every 50 ms.
yomp_reload_result yomp_world_reload(yomp_world *world, yomp_error *error);

// ---- State

/// Equal in two worlds exactly when their states are, on any machine.
uint64_t yomp_world_hash(const yomp_world *world);
/// Returns the snapshot's size in bytes, and writes it to `buffer` if `capacity` is enough.
size_t yomp_world_snapshot(const yomp_world *world, void *buffer, size_t capacity);
/// Keeps the current rules and maps the saved state onto them by name. Changes nothing on failure.
bool yomp_world_restore(yomp_world *world, const void *snapshot, size_t size, yomp_error *error);

/// A saved state that stays in the library's memory, for rolling back. Where a snapshot is checksummed and
/// checked, since it may come from anywhere, this is only copied. Use one from one thread at a time.
typedef struct yomp_checkpoint yomp_checkpoint;

yomp_checkpoint *yomp_checkpoint_create(yomp_error *error);
void yomp_checkpoint_destroy(yomp_checkpoint *checkpoint);
/// Allocates only when the state has outgrown it. On failure it keeps what it held.
bool yomp_checkpoint_save(yomp_checkpoint *checkpoint, const yomp_world *world, yomp_error *error);
/// As yomp_world_restore, into any world.
bool yomp_checkpoint_load(yomp_checkpoint *checkpoint, yomp_world *world, yomp_error *error);

/// One field in which two states differ.
typedef struct yomp_difference {
    yomp_id character; ///< 0 for a field of the world.
    char field[128];   ///< As `body.position.x` or `vars.stamina`.
    char here[64], there[64];
} yomp_difference;

/// Visits each field that differs from a snapshot's, under the current rules, while `visit` returns true.
bool yomp_world_differences(yomp_world *world, const void *snapshot, size_t size,
                            bool (*visit)(void *user, const yomp_difference *difference), void *user,
                            yomp_error *error);

// ---- Events

typedef struct yomp_event {
    const char *name;
    const char *subject; ///< The action, surface, weapon or marker concerned, or NULL.
    const char *reason;  ///< Why it was refused or interrupted, or the zone that was hit, or NULL.
    const char *detail;  ///< The term that failed, the rival action, or a hook's error, or NULL.
    uint64_t tick;
    yomp_id character;
    yomp_id other; ///< The attacker of a hit.
    double value;  ///< Impact speed, damage, or a noise's range.
    yomp_point position;
    const void *data; ///< What a server's game gave it, or NULL. It lasts until the world next changes.
    size_t data_size;
} yomp_event;

/// Takes the oldest queued event. The queue holds 65,536; an overflow drops the oldest.
bool yomp_world_next_event(yomp_world *world, yomp_event *event);
uint64_t yomp_world_dropped_events(const yomp_world *world);

#endif
