// A world together with the files that it was made from.
#ifndef YOMP_LUA_HOST_H
#define YOMP_LUA_HOST_H

#include "lua/draft.h"
#include "lua/shelf.h"
#include "world/recording.h"

/// A level, and the files that it depends on.
typedef struct yomp_loaded_map {
    yomp_level level;
    yomp_files files;
    yomp_dossier dossier;
} yomp_loaded_map;

/// A reload that failed is not tried again until something that it depends on has changed.
typedef struct yomp_failed_reload {
    bool stands;
    yomp_error error;
    yomp_watch map, profiles;
    uint64_t population;
} yomp_failed_reload;

typedef struct yomp_host {
    yomp_world world; ///< First, so that a world is its host.
    yomp_names names;
    const char *dir, *map_name;
    const yomp_value *map_table;
    yomp_arena map_arena;
    yomp_supply supplies[YOMP_RULES_PARTS]; ///< For the next load.
    yomp_loaded_map *map;
    yomp_shelf *shelf;
    yomp_failed_reload failed;
    yomp_drafts drafts;
    uint64_t first_hash; ///< Of the world as it was made.
    yomp_replay *replay; ///< The one that it plays, if any, which goes with it.
} yomp_host;

/// `map` is a name or a path, unless `table` is given. Free the result even if this fails.
bool yomp_load_map(yomp_loaded_map *loaded, const char *map, const yomp_value *table, yomp_names *names,
                   yomp_error *error);

/// Like yomp_world_create, with a map given as data. The world takes over `arena`, which holds the table. It
/// shares the wardrobe of `shared`, if that is given.
yomp_world *yomp_world_create_with(const yomp_world_def *def, const yomp_value *map, yomp_arena *arena,
                                   const yomp_outfit *shared, yomp_error *error);
/// The same for a replay, which owns the table, with a supply for each yomp_rules_part.
yomp_world *yomp_world_create_from(const yomp_world_def *def, const yomp_value *map,
                                   const yomp_supply *supplies, const yomp_outfit *shared, yomp_error *error);

/// Loads whichever of the two has changed, and swaps both in or neither.
bool yomp_replace_rules(yomp_host *owner, bool map_changed, bool profiles_changed, yomp_error *error);
/// Swaps in profiles that another world has compiled.
bool yomp_share_shelf(yomp_host *owner, yomp_shelf *shelf, yomp_error *error);
/// The files that the rules in force were made from.
yomp_dossier *yomp_dossier_of(yomp_world *world, yomp_rules_part part);

#endif
