/// Queries of the level, and the things in it.
/// Part of yomp.h, which is the one to include.
#ifndef YOMP_PUBLIC_LEVEL_H
#define YOMP_PUBLIC_LEVEL_H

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
    bool blocked;        ///< It was held back on the last tick, so as not to crush someone.
    yomp_vec3 smoothing; ///< On a client, add it to where the thing is drawn, to hide corrections.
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

#endif
