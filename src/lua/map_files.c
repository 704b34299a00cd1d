// Finds a map, and the models that it names.
#include "asset/map.h"
#include "lua/host.h"

#include <string.h>

#define LARGEST_MODEL ((size_t)1 << 30)

static bool open_model(void *context, const yomp_value *file, yomp_model *model, yomp_error *error) {
    yomp_files *files = context;
    const char *map = file->source->path, *slash = strrchr(map, '/');
    if (!yomp_ends_with(file->string, ".obj"))
        return yomp_fail_at(error, map, file->line, "'%s' is not an OBJ file (export the mesh as .obj)",
                            file->string);
    yomp_text path = {0}, text = {0};
    if (file->string[0] != '/' && strcmp(map, YOMP_TABLE_PATH) == 0)
        yomp_start_path(&path, files->dir);
    else if (file->string[0] != '/' && slash)
        yomp_text_add(&path, map, (size_t)(slash + 1 - map));
    // A map written on Windows may have its folders apart by backslashes.
    for (const char *c = file->string; *c; c++)
        yomp_text_add(&path, *c == '\\' ? "/" : c, 1);
    yomp_search found = yomp_read_watched(files, yomp_text_string(&path), LARGEST_MODEL, &text, error);
    if (found == YOMP_NOT_FOUND)
        yomp_fail_at(error, map, file->line, "there is no mesh file %s", yomp_text_string(&path));
    bool read = found == YOMP_FOUND && yomp_read_obj(text.bytes, yomp_text_string(&path), model, error);
    yomp_text_free(&text);
    yomp_text_free(&path);
    return read;
}

/// A bare model is a map with that one mesh.
static const yomp_value *map_of_model(const char *path, yomp_arena *arena, yomp_error *error) {
    const char *slash = strrchr(path, '/');
    yomp_text text = {0};
    yomp_text_print(&text, "return { { kind = 'mesh', file = ");
    yomp_write_value(&(yomp_value){.type = YOMP_STRING, .string = slash ? slash + 1 : path}, &text);
    yomp_text_print(&text, " } }");
    const yomp_source *source = yomp_make_source(arena, path, yomp_text_string(&text), text.size, error);
    yomp_text_free(&text);
    return source ? yomp_evaluate_source(source, &yomp_map_limits, arena, error) : NULL;
}

static yomp_search try_path(yomp_files *files, const char *path, yomp_arena *arena, const yomp_value **table,
                            yomp_error *error) {
    const yomp_source *source;
    if (!yomp_ends_with(path, ".lua")) {
        // Opening one that is absent puts it under watch.
        if (yomp_inspect_path(path).kind == YOMP_PATH_ABSENT)
            return yomp_open_source(files, path, 0, arena, &source, error);
        *table = map_of_model(path, arena, error);
        return *table ? YOMP_FOUND : YOMP_UNREADABLE;
    }
    yomp_search found = yomp_open_source(files, path, yomp_map_limits.file_size, arena, &source, error);
    if (found != YOMP_FOUND)
        return found;
    *table = yomp_evaluate_source(source, &yomp_map_limits, arena, error);
    return *table ? YOMP_FOUND : YOMP_UNREADABLE;
}

static const yomp_value *find_map(yomp_files *files, const char *map, yomp_arena *arena, yomp_error *error) {
    static const struct {
        const char *folder, *ending;
        bool in_dir, for_path;
    } places[] = {{"maps/", ".lua", true, false},
                  {"maps/", ".obj", true, false},
                  {"", "", true, true},
                  {"", "", false, true},
                  {"maps/", "", true, true}};
    const yomp_value *table = NULL;
    yomp_search found = YOMP_NOT_FOUND;
    yomp_text path = {0};
    for (int i = 0; found == YOMP_NOT_FOUND && i < YOMP_COUNT(places); i++) {
        if (places[i].for_path ? !strchr(map, '.') || (places[i].in_dir && map[0] == '/')
                               : strchr(map, '/') != NULL)
            continue;
        path.size = 0;
        yomp_start_path(&path, places[i].in_dir ? files->dir : "");
        yomp_text_print(&path, "%s%s%s", places[i].folder, map, places[i].ending);
        found = try_path(files, yomp_text_string(&path), arena, &table, error);
    }
    path.size = 0;
    yomp_text_print(&path, "maps/%s.lua", map);
    const yomp_source *stock;
    if (found == YOMP_NOT_FOUND &&
        (found = yomp_open_stock(yomp_text_string(&path), arena, &stock, error)) == YOMP_FOUND)
        table = yomp_evaluate_source(stock, &yomp_map_limits, arena, error);
    yomp_text_free(&path);
    if (found == YOMP_NOT_FOUND) {
        yomp_guess guess = {.wrong = map};
        yomp_offer_content(files->dir, YOMP_MAPS, &guess);
        yomp_fail(error, "unknown map '%s'%s", map, yomp_guess_hint(&guess));
    }
    return table;
}

bool yomp_load_map(yomp_loaded_map *loaded, const char *map, const yomp_value *table, yomp_names *names,
                   yomp_error *error) {
    yomp_arena arena = {0};
    table = table ? table : find_map(&loaded->files, map, &arena, error);
    yomp_map_reader reader = {{.arena = &arena, .names = names, .error = error}, open_model, &loaded->files};
    bool read = table && yomp_read_map(&reader, table, &loaded->level);
    yomp_arena_free(&arena);
    return read;
}
