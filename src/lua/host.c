// Makes a world from files, and reloads it when they change.
#include "lua/replay.h"

#include "lua/solids.h"
#include "world/things.h"

#include <string.h>

static void free_map(yomp_loaded_map *map) {
    if (!map)
        return;
    yomp_level_free(&map->level);
    yomp_watch_free(&map->files.watch);
    yomp_dossier_free(&map->dossier);
    yomp_free(map);
}

static bool load_map(yomp_host *owner, yomp_loaded_map **map, yomp_error *error) {
    *map = yomp_allocate_zeroed(1, sizeof **map);
    if (!*map)
        return yomp_out_of_memory(error);
    const yomp_supply *supply = &owner->supplies[YOMP_OF_MAP];
    (*map)->files = (yomp_files){.dir = supply->dir,
                                 .host = owner->world.host,
                                 .earlier = owner->map ? &owner->map->files.watch : NULL,
                                 .kept = &(*map)->dossier,
                                 .given = supply->given};
    bool loaded = yomp_load_map(*map, owner->map_name, owner->map_table, &owner->names, error);
    (*map)->files.earlier = NULL;
    size_t dropped = (*map)->level.terrain.mesh.dropped;
    if (loaded && dropped)
        yomp_log_line(&owner->world.host, YOMP_LOG_WARNING, "triangles dropped for having no area: %zu",
                      dropped);
    return loaded;
}

static yomp_shelf *make_shelf(yomp_host *owner, const yomp_outfit *shared) {
    yomp_shelf *shelf = yomp_shelf_create(owner->supplies[YOMP_OF_PROFILES], &owner->names,
                                          owner->world.thread_count, shared);
    if (shelf)
        shelf->files.host = owner->world.host;
    return shelf;
}

static bool set_up(yomp_host *owner, const yomp_world_def *def, const yomp_outfit *shared,
                   yomp_error *error) {
    if (!yomp_world_init(&owner->world, def, &owner->names, error))
        return false;
    bool is_replay = owner->supplies[YOMP_OF_MAP].dir;
    if (!is_replay && !def->host.find_file && yomp_inspect_path(def->dir).kind != YOMP_PATH_FOLDER)
        return yomp_fail(error, "there is no folder '%s'", def->dir);
    owner->dir = yomp_intern(&owner->names, def->dir, strlen(def->dir));
    owner->map_name = yomp_intern(&owner->names, def->map, strlen(def->map));
    for (int part = 0; !is_replay && part < YOMP_RULES_PARTS; part++)
        owner->supplies[part].dir = owner->dir;
    owner->supplies[YOMP_OF_PROFILES].drafts = &owner->drafts;
    owner->shelf = make_shelf(owner, shared);
    if (!owner->dir || !owner->map_name || !owner->shelf)
        return yomp_out_of_memory(error);
    yomp_loaded_map *map;
    bool loaded = load_map(owner, &map, error);
    owner->map = map;
    owner->world.rulebook = &owner->shelf->book;
    owner->world.level = loaded ? &map->level : NULL;
    if (!loaded)
        return false;
    if (!yomp_make_room(&owner->world, 0, owner->world.stride) || !yomp_make_room_for_things(&owner->world))
        return yomp_out_of_memory(error);
    yomp_take_things(&owner->world, NULL, 0);
    return true;
}

static yomp_world *create(const yomp_world_def *def, const yomp_value *map, yomp_arena *arena,
                          const yomp_supply *supplies, const yomp_outfit *shared, yomp_error *error) {
    yomp_host *owner = yomp_allocate_zeroed(1, sizeof *owner);
    if (!owner) {
        yomp_out_of_memory(error);
        return NULL;
    }
    owner->map_table = map;
    yomp_arena_absorb(&owner->map_arena, arena);
    memcpy(owner->supplies, supplies, sizeof owner->supplies);
    if (set_up(owner, def, shared, error)) {
        owner->first_hash = yomp_world_hash(&owner->world);
        return &owner->world;
    }
    yomp_world_destroy(&owner->world);
    return NULL;
}

yomp_world *yomp_world_create_with(const yomp_world_def *def, const yomp_value *map, yomp_arena *arena,
                                   const yomp_outfit *shared, yomp_error *error) {
    return create(def, map, arena, (yomp_supply[YOMP_RULES_PARTS]){0}, shared, error);
}

yomp_world *yomp_world_create_from(const yomp_world_def *def, const yomp_value *map,
                                   const yomp_supply *supplies, const yomp_outfit *shared,
                                   yomp_error *error) {
    return create(def, map, &(yomp_arena){0}, supplies, shared, error);
}

yomp_world *yomp_world_create(const yomp_world_def *def, yomp_error *error) {
    yomp_world_def named = *def;
    named.map = def->map ? def->map : "";
    named.dir = def->dir ? def->dir : ".";
    yomp_arena arena = {0};
    bool is_table = def->solid_count || !def->map;
    const yomp_value *table = is_table ? yomp_table_of_solids(def, &arena, error) : NULL;
    yomp_world *world =
        !is_table || table ? yomp_world_create_with(&named, table, &arena, NULL, error) : NULL;
    yomp_arena_free(&arena);
    return world;
}

static void forget_failure(yomp_host *owner) {
    yomp_watch_free(&owner->failed.map);
    yomp_watch_free(&owner->failed.profiles);
    owner->failed.stands = false;
}

void yomp_world_destroy(yomp_world *world) {
    yomp_host *owner = (yomp_host *)world;
    if (!owner)
        return;
    yomp_world_release(world);
    forget_failure(owner);
    yomp_shelf_destroy(owner->shelf);
    yomp_drafts_free(&owner->drafts);
    free_map(owner->map);
    yomp_arena_free(&owner->map_arena);
    yomp_names_free(&owner->names);
    yomp_replay_free(owner->replay);
    yomp_free(owner);
}

yomp_dossier *yomp_dossier_of(yomp_world *world, yomp_rules_part part) {
    yomp_host *owner = (yomp_host *)world;
    return part == YOMP_OF_MAP ? &owner->map->dossier : &owner->shelf->dossier;
}

/// Changes when the set of profiles in use may have.
static uint64_t population_of(const yomp_world *world) {
    return yomp_mix((uint64_t)world->count << 32 | world->totals.last_id) + world->items.count;
}

static yomp_watch take_watch(yomp_files *files) {
    yomp_watch watch = files->watch;
    files->watch = (yomp_watch){0};
    return watch;
}

/// To a recording this is a reload, not the snapshot and the restore that it is made of.
static bool adopt(yomp_host *owner, yomp_loaded_map *map, yomp_shelf *shelf, yomp_error *error) {
    yomp_world *world = &owner->world;
    yomp_recorder *recorder = world->recorder;
    yomp_archivist *archivist = yomp_archivist_of(world);
    if (archivist)
        archivist->take_files(archivist);
    else if (recorder)
        yomp_note_files(world);
    world->recorder = NULL;
    bool adopted = yomp_world_adopt(world, &(shelf ? shelf : owner->shelf)->book,
                                    &(map ? map : owner->map)->level, error);
    world->recorder = recorder;
    return adopted;
}

bool yomp_replace_rules(yomp_host *owner, bool map_changed, bool profiles_changed, yomp_error *error) {
    forget_failure(owner);
    yomp_loaded_map *map = NULL;
    yomp_shelf *shelf = NULL;
    bool sound = !map_changed || load_map(owner, &map, error);
    if (sound && profiles_changed) {
        shelf = make_shelf(owner, &owner->shelf->outfit);
        sound = shelf || yomp_out_of_memory(error);
    }
    if (shelf)
        shelf->files.earlier = &owner->shelf->files.watch;
    sound = sound && adopt(owner, map, shelf, error);
    if (!sound) {
        owner->failed.map = map ? take_watch(&map->files) : (yomp_watch){0};
        owner->failed.profiles = shelf ? take_watch(&shelf->files) : (yomp_watch){0};
        free_map(map);
        yomp_shelf_destroy(shelf);
        return false;
    }
    if (map) {
        free_map(owner->map);
        owner->map = map;
    }
    if (shelf) {
        shelf->files.earlier = NULL;
        yomp_shelf_destroy(owner->shelf);
        owner->shelf = shelf;
    }
    if (owner->world.recorder)
        yomp_note_reload(&owner->world, (map != NULL) << YOMP_OF_MAP | (shelf != NULL) << YOMP_OF_PROFILES);
    return true;
}

bool yomp_share_shelf(yomp_host *owner, yomp_shelf *shelf, yomp_error *error) {
    if (!adopt(owner, NULL, shelf, error))
        return false;
    shelf->sharers++;
    yomp_shelf_destroy(owner->shelf);
    owner->shelf = shelf;
    return true;
}

yomp_reload_result yomp_world_reload(yomp_world *world, yomp_error *error) {
    yomp_host *owner = (yomp_host *)world;
    yomp_failed_reload *failed = &owner->failed;
    if (!failed->stands || failed->population != population_of(world) ||
        yomp_watch_changed(&world->host, &failed->map) ||
        yomp_watch_changed(&world->host, &failed->profiles)) {
        forget_failure(owner);
        bool map_changed = yomp_watch_changed(&world->host, &owner->map->files.watch);
        bool profiles_changed = yomp_watch_changed(&world->host, &owner->shelf->files.watch);
        if (!map_changed && !profiles_changed)
            return YOMP_RELOAD_UNCHANGED;
        if (yomp_replace_rules(owner, map_changed, profiles_changed, &failed->error)) {
            yomp_log_line(&world->host, YOMP_LOG_INFO, "reloaded");
            return YOMP_RELOAD_APPLIED;
        }
        yomp_log_line(&world->host, YOMP_LOG_ERROR, "%s", failed->error.message);
        // With no file to wait for, or none to blame, the next call tries again.
        failed->stands =
            failed->map.count + failed->profiles.count > 0 && !yomp_was_out_of_memory(&failed->error);
        failed->population = population_of(world);
    }
    yomp_fail(error, "%s", failed->error.message);
    return YOMP_RELOAD_FAILED;
}
