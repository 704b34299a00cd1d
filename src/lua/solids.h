// A host's own meshes, as the table of a map, so that a recording holds them as it does any map's.
#ifndef YOMP_LUA_SOLIDS_H
#define YOMP_LUA_SOLIDS_H

#include "rules/value.h"

const yomp_value *yomp_table_of_solids(const yomp_world_def *def, yomp_arena *arena, yomp_error *error);
/// The name of the map that such a table adds to, or NULL.
const char *yomp_map_under(const yomp_value *table);
/// That map, with the table's entries after its own.
const yomp_value *yomp_add_solids(const yomp_value *map, const yomp_value *table, yomp_arena *arena,
                                  yomp_error *error);

#endif
