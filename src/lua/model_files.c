#include "lua/model_files.h"

#include "base/hash.h"

static bool read_side_file(void *context, const char *name, yomp_text *bytes, yomp_error *error) {
    yomp_model_file *file = context;
    bool read = yomp_read_beside(file->files, file->source.path, name, bytes, error);
    file->hash = yomp_hash(file->hash, yomp_text_string(bytes), bytes->size);
    return read;
}

static void offer(void *guess, const char *name) {
    if (yomp_ends_with(name, ".glb") || yomp_ends_with(name, ".gltf"))
        yomp_guess_offer(guess, name);
}

static void report_missing(const yomp_files *files, const char *path, yomp_error *error) {
    const char *slash = strrchr(path, '/');
    yomp_guess guess = {.wrong = slash ? slash + 1 : path};
    yomp_text folder = {0};
    yomp_add_path_beside(&folder, path, ".");
    if (!files->host.find_file)
        yomp_list_folder(yomp_text_string(&folder), offer, &guess);
    yomp_text_free(&folder);
    yomp_fail(error, "there is no model file %s%s", path, yomp_guess_hint(&guess));
}

/// Those that their first bytes may not give away.
static bool check_format(const char *path, yomp_error *error) {
    if (yomp_ends_with(path, ".fbx"))
        return yomp_fail_at(error, path, 1, "this is FBX, which is not read (" YOMP_FBX_ADVICE ")");
    if (yomp_ends_with(path, ".obj"))
        return yomp_fail_at(error, path, 1,
                            "OBJ holds no bones or clips, and is read only as a level (export it as .glb)");
    if (yomp_ends_with(path, ".blend") || yomp_ends_with(path, ".dae"))
        return yomp_fail_at(error, path, 1, "this format is not read (export it from Blender as glTF 2.0)");
    return true;
}

static yomp_search open_stock(yomp_model_file *file, const char *name, yomp_error *error) {
    const yomp_stock_file *stock = yomp_find_stock(name);
    if (!stock)
        return YOMP_NOT_FOUND;
    file->path.size = 0;
    yomp_text_print(&file->path, YOMP_STOCK_PREFIX "%s", name);
    file->source =
        (yomp_gltf_source){yomp_text_string(&file->path), stock->text, stock->size, read_side_file, file};
    file->hash = yomp_hash(stock->size, name, strlen(name));
    bool kept = !file->path.failed &&
                yomp_file_paper(file->files->kept, (yomp_paper){.path = file->source.path}, true);
    return kept ? YOMP_FOUND : yomp_search_failed(error);
}

static yomp_search open_on_disk(yomp_model_file *file, const char *dir, const char *neighbour,
                                const char *name, yomp_error *error) {
    yomp_files *files = file->files;
    file->path.size = 0;
    yomp_start_path(&file->path, name[0] == '/' ? "" : dir);
    yomp_add_path_beside(&file->path, neighbour, name);
    const char *path = yomp_text_whole(&file->path);
    yomp_search found = yomp_read_watched_bytes(files, path, YOMP_MAX_MODEL_BYTES, &file->content, error);
    if (found != YOMP_FOUND)
        return found;
    if (!check_format(path, error))
        return YOMP_UNREADABLE;
    file->source =
        (yomp_gltf_source){path, yomp_text_string(&file->content), file->content.size, read_side_file, file};
    file->hash = yomp_hash(0, yomp_text_string(&file->content), file->content.size);
    file->reader = yomp_gltf_begin_puppet(&file->source, error);
    return file->reader ? YOMP_FOUND : YOMP_UNREADABLE;
}

static const char *skip_parents(const char *name) {
    while (strncmp(name, "../", strlen("../")) == 0)
        name += strlen("../");
    return name;
}

yomp_search yomp_open_model(yomp_model_file *file, yomp_files *files, const char *neighbour, const char *name,
                            yomp_error *error) {
    *file = (yomp_model_file){.files = files};
    bool is_stock = neighbour && strncmp(neighbour, YOMP_STOCK_PREFIX, strlen(YOMP_STOCK_PREFIX)) == 0;
    bool is_on_disk = neighbour && !is_stock && strcmp(neighbour, YOMP_TABLE_PATH) != 0;
    yomp_search found = is_on_disk ? open_on_disk(file, "", neighbour, name, error) : YOMP_NOT_FOUND;
    if (found == YOMP_NOT_FOUND && !(is_on_disk && skip_parents(name) != name))
        found = open_on_disk(file, files->dir, "", is_stock ? skip_parents(name) : name, error);
    if (found == YOMP_NOT_FOUND)
        found = open_stock(file, skip_parents(name), error);
    if (found == YOMP_NOT_FOUND)
        report_missing(files, yomp_text_string(&file->path), error);
    return found;
}

bool yomp_load_puppet(yomp_model_file *file, yomp_puppet *puppet, yomp_error *error) {
    *puppet = (yomp_puppet){0};
    if (!file->reader)
        file->reader = yomp_gltf_begin_puppet(&file->source, error);
    if (!file->reader || !yomp_gltf_read_puppet(file->reader, puppet, error))
        return false;
    puppet->hash = file->hash;
    return true;
}

void yomp_close_model(yomp_model_file *file) {
    yomp_gltf_end_puppet(file->reader);
    yomp_text_free(&file->content);
    yomp_text_free(&file->path);
    *file = (yomp_model_file){0};
}
