// A map's entries, as read.
#ifndef YOMP_ASSET_MAP_FIELDS_H
#define YOMP_ASSET_MAP_FIELDS_H

#include "asset/map.h"

typedef enum yomp_entry_kind { YOMP_BOX, YOMP_MESH, YOMP_MARKER } yomp_entry_kind;

/// Each kind uses the fields that its table has.
typedef struct yomp_map_entry {
    int kind;
    const char *name;
    yomp_point at, size, rotate;
    double yaw;
    const yomp_value *surface, *file, *vertices, *indices, *scale;
    yomp_vec3 colour;
    int layer;
} yomp_map_entry;

typedef YOMP_LIST(yomp_route) yomp_routes;

typedef struct yomp_map_settings {
    yomp_vec3 gravity;
    YOMP_LIST(yomp_surface) surfaces;
    yomp_routes routes;
} yomp_map_settings;

extern const yomp_record yomp_surface_record, yomp_route_record;
extern const yomp_field yomp_entry_kind_field;

/// Call it once the level has all its markers.
void yomp_keep_routes(yomp_reader *reader, const yomp_value *map, const yomp_routes *read, yomp_level *level);

#endif
