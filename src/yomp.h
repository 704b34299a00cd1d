/// yomp: deterministic character movement, with rules declared in Lua.
///
/// Units are metres, seconds and degrees. Y is up, forward is -Z, right is +X. Yaw 0 looks along -Z and
/// positive yaw turns left; positive pitch looks up. A character's position is its feet.
///
/// A call that can fail returns false, 0 or NULL and describes the cause in `error`, which may be NULL.
/// Names that a world hands out stay valid until it is destroyed. Use a world from one thread at a time;
/// worlds share nothing.
#ifndef YOMP_H
#define YOMP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
// What is declared here is all that the installed libraries export.
#pragma GCC visibility push(default)

#define YOMP_VERSION "0.1.0"

typedef struct yomp_world yomp_world;

/// A character or an item. Ids count up from 1 and survive a restore; 0 is nobody.
typedef uint32_t yomp_id;

/// A place in the world.
typedef struct yomp_point {
    double x, y, z;
} yomp_point;

/// A direction, an offset or a velocity.
typedef struct yomp_vec3 {
    float x, y, z;
} yomp_vec3;

/// A frame's own axes, in world coordinates. In a character's, y is up whichever way that points.
typedef struct yomp_axes {
    yomp_vec3 right, up, back;
} yomp_axes;

/// An affine transform, column by column, as glTF and OpenGL have it.
typedef struct yomp_matrix {
    float columns[4][4];
} yomp_matrix;

/// Reads `path:line: what is wrong` where a file is at fault.
typedef struct yomp_error {
    char message[1024];
} yomp_error;

// ---- What a host can supply

/// Both are called from any thread that uses a world.
typedef struct yomp_allocator {
    /// NULL when memory runs out. `size` is never 0, and `alignment` is a power of two up to 64.
    void *(*allocate)(void *user, size_t size, size_t alignment);
    void (*release)(void *user, void *block);
    void *user;
} yomp_allocator;

/// For the whole process, so call it only while nothing of yomp's exists. NULL goes back to malloc.
void yomp_set_allocator(const yomp_allocator *allocator);

typedef enum yomp_log_level { YOMP_LOG_INFO, YOMP_LOG_WARNING, YOMP_LOG_ERROR } yomp_log_level;

typedef struct yomp_file_info {
    size_t size;
    uint64_t version; ///< Any number that changes when the file does. A large file is read again only then.
} yomp_file_info;

typedef void yomp_job(void *context, int index);

/// Takes a host's triangles, during one call of `find_triangles`.
typedef struct yomp_triangle_sink yomp_triangle_sink;

/// A world's ways out. Leave NULL what you do not want. None may call back into that world.
typedef struct yomp_callbacks {
    void *user;
    /// Files read, reloads, and trouble that no call can return. On the thread that called the world.
    void (*log)(void *user, yomp_log_level level, const char *message);
    /// These two take the place of the disk, for profiles, maps and models. False if there is no such file.
    bool (*find_file)(void *user, const char *path, yomp_file_info *info);
    bool (*read_file)(void *user, const char *path, void *bytes, size_t size);
    /// Takes the place of the world's own threads: runs `job` for each index below `count`, in any order and
    /// on any threads, and returns when all are done.
    void (*run_jobs)(void *user, yomp_job *job, void *context, int count);
    /// Adds to the map: gives every fixed triangle that meets the box and is on a layer in `mask`. Others do
    /// no harm. Jobs call it side by side. The same question must get the same triangles in the same order.
    void (*find_triangles)(void *user, yomp_point low, yomp_point high, uint32_t mask,
                           yomp_triangle_sink *sink);
} yomp_callbacks;

/// `surface` is one of the map's; NULL or any other is the default. A triangle that a map would drop or
/// refuse is left out.
void yomp_sink_triangle(yomp_triangle_sink *sink, const yomp_point corners[3], const char *surface);

/// A host's own mesh. It is copied when the world is made.
typedef struct yomp_solid_def {
    const void *vertices; ///< Each starts with three floats.
    size_t vertex_count;
    size_t vertex_stride;    ///< In bytes.
    const uint32_t *indices; ///< Three for each triangle, from 0.
    size_t triangle_count;
    yomp_point at;
    yomp_vec3 rotate;    ///< Degrees about X, then Y, then Z.
    const char *name;    ///< With one it is a thing, which yomp_thing_command moves or switches off.
    const char *surface; ///< One of the map's, or NULL.
    int layer;           ///< From 1 to 32.
} yomp_solid_def;

yomp_solid_def yomp_default_solid_def(void);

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

// ---- Recordings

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

// ---- The level

#define YOMP_ALL_LAYERS UINT32_MAX

typedef struct yomp_capsule {
    float radius, height;
    yomp_point feet;
    yomp_vec3 up; ///< Zero for the world's y.
} yomp_capsule;

typedef struct yomp_hit {
    yomp_point point; ///< On the level.
    yomp_vec3 normal; ///< Away from the level.
    double distance;  ///< Travelled before the touch; for an overlap, its depth.
    const char *surface;
    const char *thing; ///< NULL for the fixed level.
} yomp_hit;

/// `mask` has bit n - 1 set for each collision layer n that counts.
bool yomp_world_raycast(yomp_world *world, yomp_point from, yomp_point to, uint32_t mask, yomp_hit *hit);
/// Where a capsule first touches the level on its way. Sliding along a face is no touch.
bool yomp_world_sweep(yomp_world *world, yomp_capsule capsule, yomp_point to, uint32_t mask, yomp_hit *hit);
/// The deepest overlap of a capsule with the level.
bool yomp_world_overlap(yomp_world *world, yomp_capsule capsule, uint32_t mask, yomp_hit *hit);
bool yomp_world_marker(const yomp_world *world, const char *name, yomp_point *at, double *yaw);

typedef struct yomp_triangle {
    yomp_point corners[3]; ///< Solid from both sides, so the winding means nothing.
    yomp_vec3 colour;      ///< Red, green and blue from 0 to 1, as the map gives it.
    const char *surface;
    bool of_ladder; ///< Part of the box of a `ladder` entry.
} yomp_triangle;

typedef void yomp_triangle_visitor(void *user, const yomp_triangle *triangle);

/// Those that are fixed. The rest belong to things.
void yomp_world_triangles(const yomp_world *world, yomp_triangle_visitor *visit, void *user);
/// The sum of the map's own gravity and that of its sources.
yomp_vec3 yomp_world_gravity(const yomp_world *world, yomp_point at);
/// Goes up whenever a reload replaces the level.
uint32_t yomp_world_level_revision(const yomp_world *world);

// ---- Things: solids that move or have a name, props, water, zones and sources of gravity

/// A place, and the axes of what is there.
typedef struct yomp_stead {
    yomp_point position;
    yomp_vec3 right, up, back;
} yomp_stead;

typedef struct yomp_thing_info {
    const char *name, *kind, *shape;
    const char *surface; ///< The one that it has been painted with, or NULL.
    yomp_stead at, previous;
    yomp_vec3 velocity, spin; ///< The second in degrees a second, about its own direction.
    yomp_vec3 size, colour;
    uint32_t occupants;
    bool on, running, backward, painted, asleep;
    bool blocked; ///< It was held back on the last tick, so as not to crush someone.
} yomp_thing_info;

typedef enum yomp_verb {
    YOMP_START, ///< Runs its motion forward.
    YOMP_STOP,
    YOMP_REVERSE, ///< Runs it the other way.
    YOMP_SWITCH_ON,
    YOMP_SWITCH_OFF,
    YOMP_TOGGLE,
    YOMP_PAINT,
    YOMP_MOVE_TO,  ///< Over the next tick, with its riders. It leaves its motion until that is started.
    YOMP_TELEPORT, ///< The same at once, without them.
    YOMP_SHOVE     ///< Adds `velocity` to a prop's, and `rotate` to its spin.
} yomp_verb;

/// Each verb reads what it needs. Leave the rest zero.
typedef struct yomp_command {
    yomp_verb verb;
    yomp_point at;    ///< In its parent's frame.
    yomp_vec3 rotate; ///< Degrees about X, then Y, then Z.
    yomp_vec3 velocity, colour;
    const char *surface;
    bool turns, colours; ///< Whether `rotate` and `colour` are given.
} yomp_command;

/// Counts from 0, and returns false after the last. A reload may change what an index stands for.
bool yomp_world_thing(const yomp_world *world, size_t index, yomp_thing_info *info);
/// Its index, or -1.
int64_t yomp_world_find_thing(const yomp_world *world, const char *name, yomp_error *error);
/// In its own frame.
void yomp_thing_triangles(const yomp_world *world, size_t index, yomp_triangle_visitor *visit, void *user);
bool yomp_thing_command(yomp_world *world, const char *name, const yomp_command *command, yomp_error *error);

// ---- Characters

typedef struct yomp_spawn_def {
    const char *character;
    const char *weapon;
    yomp_point at;
    double yaw;
    int team;     ///< From 0 to 255. Those who share a team other than 0 do not hurt each other.
    bool collide; ///< False lets other characters pass through this one.
    bool pose;    ///< False says that nobody will draw it.
} yomp_spawn_def;

/// What a player or a bot wants. It holds until changed.
typedef struct yomp_input {
    float move_x, move_y; ///< Right and forward of the view. Longer than 1 counts as 1.
    float yaw, pitch;
    float rise;       ///< From -1 to 1.
    yomp_vec3 camera; ///< From the eye to where the crosshair's ray starts; zero in first person.
} yomp_input;

typedef struct yomp_character_state {
    yomp_point position;
    yomp_point previous_position; ///< A tick earlier.
    yomp_point eye;               ///< Follows stance and lean.
    yomp_vec3 velocity, up, ground_normal;
    yomp_vec3 right; ///< With `up`, the frame that yaws are measured in.
    float turned;    ///< Degrees by which what it rides turned it on the last tick, for a camera to follow.
    float submergence;
    float facing; ///< The body's yaw.
    float radius, height;
    float speed; ///< Across the up axis, without what a conveyor adds.
    float lean;  ///< From -1 (left) to 1.
    float state_time, phase;
    float aim_fov; ///< The vertical field of view that its weapon asks for while aiming.
    uint32_t camera_mask;
    int team;
    bool grounded, moving, aiming;
    const char *character, *weapon, *stance, *gait, *mode, *surface;
    const char *state;  ///< Of the animation graph.
    const char *riding; ///< The thing that it stands or climbs on, or NULL.
} yomp_character_state;

yomp_spawn_def yomp_default_spawn_def(void);
yomp_id yomp_spawn(yomp_world *world, const yomp_spawn_def *def, yomp_error *error);
/// Removes a character or a dropped weapon, in time that grows with how many came after it.
bool yomp_despawn(yomp_world *world, yomp_id id);
/// False if there is no such character, as for every call below.
bool yomp_character_read(const yomp_world *world, yomp_id id, yomp_character_state *state);

bool yomp_character_get_input(const yomp_world *world, yomp_id id, yomp_input *input);
bool yomp_character_set_input(yomp_world *world, yomp_id id, const yomp_input *input, yomp_error *error);
/// Going down counts as a press even if the button is up again before the next tick.
bool yomp_character_hold(yomp_world *world, yomp_id id, const char *button, bool down, yomp_error *error);
/// Down for the next tick only.
bool yomp_character_press(yomp_world *world, yomp_id id, const char *button, yomp_error *error);
/// Asks for a weapon, and picks it up if it is not carried.
bool yomp_character_equip(yomp_world *world, yomp_id id, const char *weapon, yomp_error *error);
/// Leaves a carried weapon, or with NULL the one in hand, at its feet. Returns the item's id.
yomp_id yomp_character_drop(yomp_world *world, yomp_id id, const char *weapon, yomp_error *error);
/// Takes a dropped weapon, from any distance, with its vars as they were.
bool yomp_character_pick_up(yomp_world *world, yomp_id id, yomp_id item, yomp_error *error);
/// Raises one of the profile's events, as if a rule had emitted it.
bool yomp_character_send(yomp_world *world, yomp_id id, const char *event, yomp_error *error);
/// Starts a timed modifier.
bool yomp_character_apply(yomp_world *world, yomp_id id, const char *modifier, yomp_error *error);
/// A hit on the body, from `attacker` or from nobody.
bool yomp_character_hurt(yomp_world *world, yomp_id id, double damage, yomp_id attacker, yomp_error *error);
/// Moves the character and stops it.
bool yomp_character_teleport(yomp_world *world, yomp_id id, yomp_point at, yomp_error *error);
/// Adds to its velocity.
bool yomp_character_push(yomp_world *world, yomp_id id, yomp_vec3 velocity, yomp_error *error);
/// Asks the animation graph to go to a state on the next tick.
bool yomp_character_enter(yomp_world *world, yomp_id id, const char *state, yomp_error *error);
bool yomp_character_get_var(const yomp_world *world, yomp_id id, const char *name, double *value,
                            yomp_error *error);
/// The value is kept within the var's range.
bool yomp_character_set_var(yomp_world *world, yomp_id id, const char *name, double value, yomp_error *error);
/// The action running in a slot and its phase; both NULL if the slot is free.
bool yomp_character_action(const yomp_world *world, yomp_id id, const char *slot, const char **action,
                           const char **phase, yomp_error *error);
/// Explains an action, transition, gate, trigger or modifier, cut to fit `capacity`.
bool yomp_character_why(yomp_world *world, yomp_id id, const char *rule, char *text, size_t capacity,
                        yomp_error *error);

// ---- Poses

enum { YOMP_MAX_JOINTS = 512, YOMP_MAX_CARRIED = 16 };

/// Points that are no joint. A foot rolls from its heel to its ball.
typedef enum yomp_landmark {
    YOMP_HEEL_LEFT,
    YOMP_HEEL_RIGHT,
    YOMP_BALL_LEFT,
    YOMP_BALL_RIGHT,
    YOMP_GRIP, ///< Where the weapon in hand wants the other wrist.
    YOMP_TIP,  ///< Of its barrel or blade.
    YOMP_LANDMARKS
} yomp_landmark;

typedef struct yomp_worn {
    const char *weapon;
    yomp_matrix transform; ///< Takes the place of the node that holds its model.
} yomp_worn;

/// Everything in it is along the world's axes, from the character's position.
typedef struct yomp_pose {
    yomp_matrix
        *joints; ///< The caller's, with room for `capacity`. Each node of the rig's model, parents first.
    int capacity, joint_count;
    yomp_vec3 landmarks[YOMP_LANDMARKS];
    float grip_weight; ///< How firmly the other hand is held to the grip, from 0 to 1.
    int weapon_count;
    yomp_worn weapons[YOMP_MAX_CARRIED]; ///< Those that can be seen: in hand, or in a holster.
} yomp_pose;

/// Reads the state alone, so between ticks any number of threads may call it at once. False for a character
/// with no rig or spawned without `pose`, and if `capacity` is too small.
bool yomp_character_pose(const yomp_world *world, yomp_id id, yomp_pose *pose, yomp_error *error);
/// The same for many, on the world's threads. One that fails gets a `joint_count` of 0.
void yomp_world_poses(yomp_world *world, const yomp_id *ids, yomp_pose *poses, size_t count);
/// The name of a joint's node, or NULL after the last.
const char *yomp_character_joint_name(const yomp_world *world, yomp_id id, int joint);
/// Where a bone role, a landmark or a node is, by name.
bool yomp_character_joint(const yomp_world *world, yomp_id id, const char *name, yomp_point *at,
                          yomp_error *error);

/// What a profile's `look` comes to now, for a character with no rig.
typedef struct yomp_appearance {
    yomp_vec3 colour, stripes; ///< The first goes by its mode, and means nothing unless it is `coloured`.
    yomp_vec3 right, up;       ///< A ball's own axes. Its stripes go round the first.
    float trail;               ///< Seconds.
    bool coloured, rolls;
} yomp_appearance;

/// One that was spawned without `pose` never turns.
bool yomp_character_appearance(const yomp_world *world, yomp_id id, yomp_appearance *appearance);

// ---- Weapons, for drawing

typedef struct yomp_projectile_state {
    yomp_point position;
    yomp_vec3 velocity;
    yomp_id owner;
    const char *weapon;
} yomp_projectile_state;

/// A dropped weapon.
typedef struct yomp_item_state {
    yomp_point position;
    yomp_id id;
    const char *weapon;
} yomp_item_state;

typedef struct yomp_var_state {
    const char *name;
    double value;
    bool boolean; ///< Declared as true or false, which are 1 and 0.
} yomp_var_state;

/// These three count from 0, and return false after the last. A tick may change what an index stands for.
bool yomp_world_projectile(const yomp_world *world, size_t index, yomp_projectile_state *state);
bool yomp_world_item(const yomp_world *world, size_t index, yomp_item_state *state);
/// A var of the weapon in hand.
bool yomp_character_weapon_var(const yomp_world *world, yomp_id id, size_t index, yomp_var_state *state);
/// Where its shots leave, before any modifier: right, up and back of the view, from the eye.
bool yomp_character_muzzle(const yomp_world *world, yomp_id id, yomp_vec3 *offset);

// ---- Cameras

typedef enum yomp_camera_view {
    YOMP_ORBIT_VIEW,
    YOMP_SHOULDER_VIEW,
    YOMP_FIRST_PERSON_VIEW,
    YOMP_FREE_VIEW
} yomp_camera_view;

typedef struct yomp_jolt {
    float value, rate;
} yomp_jolt;

typedef struct yomp_camera_framing {
    float distance, shoulder, height, focus_radius, fov, aim;
} yomp_camera_framing;

/// What a camera carries from frame to frame. It is of no use to a host.
typedef struct yomp_camera_memory {
    yomp_point feet;
    double moment;
    uint64_t tick;
    yomp_axes axes_before, axes_latest, axes_shown;
    yomp_camera_framing framing;
    yomp_vec3 focus, from_eye;
    yomp_jolt dip, kick_up, kick_left;
    float impact, shots, shots_aside, kicked_up, kicked_left;
    float eye_height, lag, reach, side_reach, free_speed;
    float min_pitch, max_pitch, unattended, centre_yaw, parked_yaw, parked_pitch;
    uint32_t mask;
    int declared_view;
    bool running, grounded, aiming, trailing, recentring, flying;
} yomp_camera_memory;

/// Follows one character, as its profile's `camera` says. It is plain data, and never changes the world.
typedef struct yomp_camera {
    yomp_point position;
    yomp_axes axes; ///< The frame that yaw and pitch turn within. It follows the character's.
    float yaw, pitch;
    float field_of_view; ///< Vertical.
    float clearance;     ///< Nothing solid is this near to `position`.
    float aim;           ///< From 0 to 1, as it closes in to aim.

    // A host may set these at any time.
    yomp_id character;
    yomp_camera_view view;
    bool left_shoulder;
    bool mirrors; ///< It looks as the character's input says, as for a replay or a spectator.

    yomp_camera_memory memory;
} yomp_camera;

/// Places it at rest behind a character. False if there is none, as for yomp_camera_follow.
bool yomp_camera_start(yomp_camera *camera, yomp_world *world, yomp_id id);
/// Once a frame, after the ticks: `blend` is the frame's, and `seconds` the wall time since the last call.
bool yomp_camera_follow(yomp_camera *camera, yomp_world *world, double blend, double seconds);
/// Give it each event before it follows. It dips at its character's `land`, and kicks at `recoil`.
void yomp_camera_hear(yomp_camera *camera, const yomp_event *event);
/// By hand, in degrees. That ends a swing or a recentring.
void yomp_camera_turn(yomp_camera *camera, float left, float up);
/// Starts a turn to behind the body.
void yomp_camera_recentre(yomp_camera *camera);
/// After a teleport or a restore: the next follow smooths nothing.
void yomp_camera_cut(yomp_camera *camera);
/// Moves the free view, sliding along solids. `way` is right, up and back, as a share of its speed.
void yomp_camera_fly(yomp_camera *camera, yomp_world *world, yomp_vec3 way, double seconds);
/// Sets an input's `yaw`, `pitch` and `camera`. In the free view it stops the character too.
void yomp_camera_direct(const yomp_camera *camera, yomp_input *input);
/// The picture's right, up and back.
yomp_axes yomp_camera_sight(const yomp_camera *camera);
/// The furthest near plane that fits within its clearance, for a picture of this width over height.
float yomp_camera_near_plane(const yomp_camera *camera, float aspect);

#pragma GCC visibility pop
// ---- Playing over a network

/// Carries packets, which it may lose, repeat or reorder. A client's one peer is 0.
typedef struct yomp_transport {
    void *user;
    void (*send)(void *user, uint64_t peer, const void *bytes, size_t size);
    /// The size of the next packet, or 0 when there is none. One that is too large is dropped.
    size_t (*receive)(void *user, uint64_t *peer, void *buffer, size_t capacity);
    void (*flush)(void *user); ///< After each run of sends. May be NULL.
    void (*close)(void *user); ///< Called once, even if no server or client could be made. May be NULL.
} yomp_transport;

enum { YOMP_DEFAULT_PORT = 24680, YOMP_MAX_PLAYERS = 256, YOMP_MAX_DATA = 1 << 16 };

typedef struct yomp_server yomp_server;

typedef struct yomp_server_def {
    yomp_transport transport; ///< Leave it zero for UDP, on `bind` and `port`.
    const char *bind;         ///< Anything but loopback needs a secret.
    int port;                 ///< 0 for any that is free.
    const char *secret;       ///< NULL for none.
    int max_players;
    double budget;     ///< Bytes a second to each player.
    double send_rate;  ///< States a second; 0 for one a tick.
    double max_rewind; ///< Seconds into the past at which a shot may be judged.
    double timeout;    ///< Seconds of silence after which a player has left.
    bool any_weapon;   ///< A player may equip one that it does not carry.
} yomp_server_def;

/// A player has come, and waits to be given a character; or has left, and its character stands idle.
typedef struct yomp_notice {
    uint32_t player; ///< They count up from 1.
    bool joined;
    yomp_spawn_def wish; ///< What it asked for, at a free place near the marker `start`.
    yomp_id character;   ///< The one that it had.
    const char *reason;  ///< "left", "timeout", "kicked" or "backlog".
} yomp_notice;

typedef struct yomp_player_status {
    uint32_t player;
    yomp_id character;
    double round_trip;      ///< Seconds.
    uint64_t bytes_sent;    ///< With an allowance for the headers of IP and UDP.
    uint64_t missed_inputs; ///< Ticks that ran without its input.
} yomp_player_status;

yomp_server_def yomp_default_server_def(void);
/// The world must outlive it. Step it only through the server; any other call on it reaches the clients.
yomp_server *yomp_server_create(yomp_world *world, const yomp_server_def *def, yomp_error *error);
void yomp_server_destroy(yomp_server *server);
int yomp_server_port(const yomp_server *server);
/// Takes in packets, runs one tick, and sends.
void yomp_server_step(yomp_server *server);
/// As many of those as are due.
yomp_frame yomp_server_advance(yomp_server *server, double seconds);
bool yomp_server_next_notice(yomp_server *server, yomp_notice *notice);
/// Gives a player a character to control, or with 0 lets it watch.
bool yomp_server_assign(yomp_server *server, uint32_t player, yomp_id character, yomp_error *error);
bool yomp_server_kick(yomp_server *server, uint32_t player, const char *why, yomp_error *error);
/// Counts from 0, and returns false after the last.
bool yomp_server_player(const yomp_server *server, size_t index, yomp_player_status *status);
/// Raises an event here and at one player, or with 0 at all.
bool yomp_server_emit(yomp_server *server, const yomp_event *event, uint32_t player, yomp_error *error);
/// Sets a world var, which every client gets, however late it joins. A size of 0 removes it.
bool yomp_server_set_var(yomp_server *server, const char *name, const void *data, size_t size,
                         yomp_error *error);

typedef struct yomp_client yomp_client;

/// A simulated link, on top of the real one. Each applies to both ways.
typedef struct yomp_link {
    double delay, jitter;     ///< Seconds. A packet takes the delay, give or take up to the jitter.
    double loss, duplication; ///< Shares of the packets.
    double reordering;        ///< The share that is held up for 50 ms more.
} yomp_link;

typedef struct yomp_client_def {
    yomp_transport transport; ///< Leave it zero for UDP, to `address`.
    const char *address;      ///< HOST or HOST:PORT.
    const char *secret;
    const char *character, *weapon; ///< What it asks for.
    const char *desync_path;        ///< Where a desync leaves its recording, or NULL.
    bool accept_profiles;           ///< Run the server's Lua, where its own copy differs.
    bool pose;                      ///< False says that nobody will be drawn.
    double interpolation;           ///< Seconds by which the others are shown behind the newest state.
    int buffer;                     ///< Ticks by which its inputs should be early.
    double timeout;                 ///< Seconds of silence after which it gives up.
    yomp_link link;
    uint64_t seed; ///< Of the link.
} yomp_client_def;

typedef enum yomp_client_phase {
    YOMP_JOINING,
    YOMP_PLAYING,
    YOMP_WAITING, ///< For its files to match the server's.
    YOMP_RECONNECTING,
    YOMP_ENDED
} yomp_client_phase;

typedef struct yomp_client_status {
    yomp_client_phase phase;
    const char *message; ///< Why it waits or has ended, or else "".
    const char *desync;  ///< The first tick and field, and where the recording is; or NULL.
    uint32_t player;
    yomp_id hero;
    yomp_vec3 smoothing; ///< Add it to where the hero is drawn, to hide corrections.
    double view_tick;    ///< The server's, at which the others are shown.
    double round_trip, loss;
    uint64_t bytes_received, bytes_sent;
    uint64_t corrections;            ///< Times that the hero differed from the server's.
    uint64_t rollbacks;              ///< Times that it or anything else that is predicted did.
    uint64_t resyncs;                ///< Times that it fell behind the server, and jumped.
    uint64_t discarded;              ///< Packets that were repeated, too old or unsound.
    uint64_t corrected_tick;         ///< Of the last correction.
    yomp_difference corrected_field; ///< `there` is the server.
} yomp_client_status;

yomp_client_def yomp_default_client_def(void);
/// The world must outlive it, and is made over into the server's: map, tick rate and all. Give the hero input
/// as in any world, and step it only through the client.
yomp_client *yomp_client_create(yomp_world *world, const yomp_client_def *def, yomp_error *error);
/// Tells the server that it has left.
void yomp_client_destroy(yomp_client *client);
/// Takes in packets, corrects, runs the ticks that are due, and sends.
yomp_frame yomp_client_advance(yomp_client *client, double seconds);
yomp_client_status yomp_client_read(const yomp_client *client);
bool yomp_client_set_link(yomp_client *client, yomp_link link, yomp_error *error);
/// A world var, or NULL. It lasts until the next advance.
const void *yomp_client_var(const yomp_client *client, const char *name, size_t *size);

#ifdef __cplusplus
}
#endif

#endif
