// Finds a map, and the models that it names.
#include "asset/gltf.h"
#include "asset/map.h"
#include "asset/obj.h"
#include "lua/host.h"
#include "lua/solids.h"

#include <string.h>

typedef struct model_file {
    yomp_files *files;
    const char *path;
} model_file;

static bool read_buffer(void *context, const char *name, yomp_text *bytes, yomp_error *error) {
    const model_file *model = context;
    return yomp_read_beside(model->files, model->path, name, bytes, error);
}

static bool read_model(model_file *file, yomp_text *content, yomp_model *model, yomp_error *error) {
    if (yomp_ends_with(file->path, ".obj"))
        return yomp_text_decode(content, file->path, error) &&
               yomp_read_obj(content->bytes, file->path, model, error);
    yomp_gltf_source source = {file->path, yomp_text_string(content), content->size, read_buffer, file};
    return yomp_read_gltf(&source, model, error);
}

static bool check_format(const yomp_value *file, yomp_error *error) {
    const char *name = file->string, *map = file->source->path;
    if (yomp_ends_with(name, ".fbx"))
        return yomp_fail_at(error, map, file->line, "'%s' is FBX, which is not read (" YOMP_FBX_ADVICE ")",
                            name);
    return yomp_ends_with(name, ".obj") || yomp_ends_with(name, ".glb") || yomp_ends_with(name, ".gltf") ||
           yomp_fail_at(error, map, file->line, "'%s' is not an OBJ or glTF file (export the mesh as .glb)",
                        name);
}

static bool open_model(void *context, const yomp_value *file, yomp_model *model, yomp_error *error) {
    if (!check_format(file, error))
        return false;
    yomp_files *files = context;
    const char *map = file->source->path;
    yomp_text path = {0}, content = {0};
    if (file->string[0] != '/' && strcmp(map, YOMP_TABLE_PATH) == 0)
        yomp_start_path(&path, files->dir);
    yomp_add_path_beside(&path, map, file->string);
    model_file opened = {files, yomp_text_whole(&path)};
    yomp_search found = yomp_read_watched_bytes(files, opened.path, YOMP_MAX_MODEL_BYTES, &content, error);
    if (found == YOMP_NOT_FOUND)
        yomp_fail_at(error, map, file->line, "there is no mesh file %s", opened.path);
    bool read = found == YOMP_FOUND && read_model(&opened, &content, model, error);
    yomp_text_free(&content);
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
    const yomp_source *source = yomp_make_source(arena, path, yomp_text_whole(&text), text.size, error);
    yomp_text_free(&text);
    return source ? yomp_evaluate_source(source, &yomp_map_limits, arena, error) : NULL;
}

static yomp_search try_path(yomp_files *files, const char *path, yomp_arena *arena, const yomp_value **table,
                            yomp_error *error) {
    const yomp_source *source;
    if (!yomp_ends_with(path, ".lua")) {
        // Opening one that is absent puts it under watch.
        if (files->given ? !yomp_find_paper(files->given, path)
                         : yomp_inspect_content(&files->host, path).kind == YOMP_PATH_ABSENT)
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
    } places[] = {{"maps/", ".lua", true, false}, {"maps/", ".obj", true, false},
                  {"maps/", ".glb", true, false}, {"maps/", ".gltf", true, false},
                  {"", "", true, true},           {"", "", false, true},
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
        if (!places[i].for_path)
            yomp_respell_ending(files, &path);
        found = path.failed ? yomp_search_failed(error) : try_path(files, path.bytes, arena, &table, error);
    }
    path.size = 0;
    yomp_text_print(&path, "maps/%s.lua", map);
    const yomp_source *stock;
    if (found == YOMP_NOT_FOUND &&
        (found = yomp_open_stock(files, yomp_text_whole(&path), arena, &stock, error)) == YOMP_FOUND)
        table = yomp_evaluate_source(stock, &yomp_map_limits, arena, error);
    yomp_text_free(&path);
    if (found == YOMP_NOT_FOUND) {
        yomp_guess guess = {.wrong = map};
        yomp_offer_content(files, YOMP_MAPS, &guess);
        yomp_fail(error, "unknown map '%s'%s", map, yomp_guess_hint(&guess));
    }
    return table;
}

bool yomp_load_map(yomp_loaded_map *loaded, const char *map, const yomp_value *table, yomp_names *names,
                   yomp_error *error) {
    yomp_arena arena = {0};
    const char *under = yomp_map_under(table);
    if (under || !table) {
        const yomp_value *found = find_map(&loaded->files, under ? under : map, &arena, error);
        table = found && under ? yomp_add_solids(found, table, &arena, error) : found;
    }
    yomp_map_reader reader = {
        {.arena = &arena, .names = names, .error = error}, open_model, &loaded->files, loaded->files.host};
    bool read = table && yomp_read_map(&reader, table, &loaded->level);
    yomp_arena_free(&arena);
    return read;
}
