// A world together with the files that it was made from.
#ifndef YOMP_LUA_HOST_H
#define YOMP_LUA_HOST_H

#include "lua/shelf.h"

/// A level, and the files that it depends on.
typedef struct yomp_loaded_map {
    yomp_level level;
    yomp_files files;
} yomp_loaded_map;

/// `map` is a name or a path, unless `table` is given. Free the result even if this fails.
bool yomp_load_map(yomp_loaded_map *loaded, const char *map, const yomp_value *table, yomp_names *names,
                   yomp_error *error);

/// Like yomp_world_create, with a map given as data. The world takes over `arena`, which holds the table. It
/// shares the wardrobe of `shared`, if that is given.
yomp_world *yomp_world_create_with(const yomp_world_def *def, const yomp_value *map, yomp_arena *arena,
                                   const yomp_outfit *shared, yomp_error *error);

#endif
