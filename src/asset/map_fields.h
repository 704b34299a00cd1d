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

typedef struct yomp_map_settings {
    yomp_vec3 gravity;
    YOMP_LIST(yomp_surface) surfaces;
} yomp_map_settings;

extern const yomp_record yomp_surface_record;
extern const yomp_field yomp_entry_kind_field;

#endif
