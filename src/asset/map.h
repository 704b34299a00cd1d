// Turns a map's table into a level.
#ifndef YOMP_ASSET_MAP_H
#define YOMP_ASSET_MAP_H

#include "asset/model.h"
#include "world/level.h"

typedef struct yomp_map_reader {
    yomp_reader reader;
    /// Reads the model that a string in the map names.
    bool (*open_model)(void *context, const yomp_value *file, yomp_model *model, yomp_error *error);
    void *context;
    yomp_callbacks host;
} yomp_map_reader;

/// Free the level whatever the result.
bool yomp_read_map(yomp_map_reader *map, const yomp_value *table, yomp_level *level);

/// The map's keyed entries, then each kind of its listed ones; NULL after the last.
extern const yomp_record *const yomp_map_records[];

#endif
