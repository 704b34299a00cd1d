// Things are the parts of a map that have a state: solids that move or have a name, water, zones, gravity
// sources and props. Thing i of a level is piece i of its mesh.
#ifndef YOMP_WORLD_THING_H
#define YOMP_WORLD_THING_H

#include "collide/pieces.h"
#include "rules/field.h"

/// A kind's piece has the bit of its number.
typedef enum yomp_thing_kind { YOMP_SOLID, YOMP_PROP, YOMP_WATER, YOMP_ZONE, YOMP_SOURCE } yomp_thing_kind;
typedef enum yomp_shape { YOMP_BOX_SHAPE, YOMP_SPHERE_SHAPE, YOMP_PLANE_SHAPE, YOMP_MESH_SHAPE } yomp_shape;
typedef enum yomp_looping { YOMP_ONCE, YOMP_LOOP, YOMP_PINGPONG } yomp_looping;

/// In the order of the engine's events, from `enter`.
typedef enum yomp_crossing {
    YOMP_ENTER,
    YOMP_EXIT,
    YOMP_FIRST_ENTER,
    YOMP_LAST_EXIT,
    YOMP_CROSSINGS
} yomp_crossing;

typedef struct yomp_waypoint {
    yomp_point at;
    double arrives; ///< Seconds into the trip.
} yomp_waypoint;

/// A thing's motion, in its parent's frame.
typedef struct yomp_course {
    YOMP_LIST(yomp_waypoint) waypoints; ///< From where it starts; none if it only spins.
    yomp_point spin, turn;
    double seconds, pause, offset;
    int loop;
    bool ease, wait;
} yomp_course;

typedef struct yomp_wire {
    uint32_t target;
    yomp_command command;
} yomp_wire;

typedef YOMP_LIST(yomp_wire) yomp_wires;

/// Each kind uses the fields that its table has.
typedef struct yomp_thing {
    const char *name; ///< One that the map left out is its kind and its number among those, as "zone 2".
    yomp_key key;
    uint32_t home_hash;  ///< Changes with its place and its shape.
    uint32_t start_hash; ///< Changes with whether it starts on, and going.
    yomp_thing_kind kind;
    int shape;
    int parent; ///< An earlier thing, or -1.
    yomp_transform home;
    yomp_vec3 half, colour;
    float radius;
    bool on, moves;
    yomp_course course;
    uint32_t first_packet, packet_count;

    float strength, range, falloff, inner_range, inner_falloff; ///< Of gravity.
    bool hollow;
    yomp_vec3 flow; ///< Of water, in its own frame.
    float density, drag;
    float speed, acceleration; ///< Of a zone.
    yomp_vec3 axis;
    bool pushes, props;
    yomp_wires wires[YOMP_CROSSINGS];
    float friction, rolling_friction, bounce, sleep_after, ballast; ///< Of a prop.
    bool sleeps;
} yomp_thing;

enum { YOMP_TELEPORTED = 1, YOMP_SWITCHED = 2 };

/// Metres.
#define YOMP_SMALLEST_PROP 0.05f

/// So as not to crush someone, it may lose its own motion for a tick, or that of its parents too.
typedef enum yomp_hold_back { YOMP_NOT_HELD, YOMP_STALLED, YOMP_HELD_STILL } yomp_hold_back;

/// Part of the state: plain bytes, with no padding.
typedef struct yomp_thing_state {
    yomp_transform at;
    yomp_transform goal;      ///< In its parent's frame, while a script drives it; where a prop became still.
    double clock;             ///< Of its motion, in ticks.
    yomp_vec3 velocity, spin; ///< Along the world's axes; the second in radians a second.
    yomp_vec3 colour;
    yomp_vec3 gravity; ///< What a prop felt as it became still.
    float still;       ///< Seconds that a prop has been.
    yomp_key key, home_hash;
    yomp_key surface; ///< In place of its own; 0 for none.
    uint32_t occupants;
    uint32_t start_hash; ///< As its thing's was.
    uint32_t unused;
    uint8_t on, running, backward, driven, painted, asleep;
    uint8_t held;          ///< A `yomp_hold_back`, as of the last tick.
    uint8_t disturbed;     ///< Since the last tick began, as bits.
    uint32_t surroundings; ///< A digest of what was near a prop as it became still.
} yomp_thing_state;

/// Someone or something in a zone. They are kept in the order of these fields.
typedef struct yomp_occupancy {
    yomp_key prop;
    yomp_id character;
    yomp_key zone;
} yomp_occupancy;

typedef YOMP_ARRAY(yomp_occupancy) yomp_occupancies;

/// Each ends with NULL.
extern const char *const yomp_thing_kind_names[];
extern const char *const yomp_shape_names[];

#endif
