// A map's entries, as read.
#ifndef YOMP_ASSET_MAP_FIELDS_H
#define YOMP_ASSET_MAP_FIELDS_H

#include "asset/map.h"

typedef enum yomp_map_entry_kind {
    YOMP_BOX,
    YOMP_MESH,
    YOMP_SPHERE,
    YOMP_LADDER,
    YOMP_MARKER,
    YOMP_PROP_ENTRY,
    YOMP_WATER_ENTRY,
    YOMP_ZONE_ENTRY,
    YOMP_GRAVITY_ENTRY,
    YOMP_MAP_ENTRY_KINDS
} yomp_map_entry_kind;

typedef struct yomp_course_def {
    yomp_origin origin;
    yomp_course course;
    const yomp_value *to, *path;
} yomp_course_def;

/// What one of a zone's events does.
typedef struct yomp_wiring {
    yomp_origin origin;
    const yomp_value *targets[YOMP_PAINT + 1]; ///< Lists of names, by verb.
    yomp_vec3 colour;
    const yomp_value *surface;
} yomp_wiring;

/// Each kind uses the fields that its table has.
typedef struct yomp_map_entry {
    int kind;
    const char *name;
    yomp_point at, size, rotate;
    double yaw;
    const yomp_value *surface, *file, *vertices, *indices, *scale;
    yomp_vec3 colour;
    int layer, detail;
    float inner_radius;
    const yomp_value *parent;
    const yomp_course_def *motion;
    const yomp_wiring *enter, *exit, *first_enter, *last_exit;
    yomp_thing thing;
} yomp_map_entry;

typedef YOMP_LIST(yomp_route) yomp_routes;

typedef struct yomp_map_settings {
    yomp_vec3 gravity;
    double kill_height;
    YOMP_LIST(yomp_surface) surfaces;
    yomp_routes routes;
} yomp_map_settings;

extern const yomp_record yomp_surface_record, yomp_route_record;
extern const yomp_field yomp_entry_kind_field;

/// Call it once the level has all its markers.
void yomp_keep_routes(yomp_reader *reader, const yomp_value *map, const yomp_routes *read, yomp_level *level);

#endif
