#include "lua/files.h"

#include "asset/model.h"
#include "base/hash.h"
#include "lua/draft.h"

#include <stdlib.h>
#include <string.h>

/// Bytes up to which a file is read at every look. A larger one is read once its stamp changes.
enum { ALWAYS_READ = 256 << 10 };

const char *yomp_folder_of(yomp_content_kind kind) {
    static const char *const folders[] = {"profiles/characters", "profiles/weapons", "maps", "profiles/rigs"};
    return folders[kind];
}

void yomp_start_path(yomp_text *path, const char *dir) {
    if (*dir && strcmp(dir, ".") != 0)
        yomp_text_print(path, "%s%s", dir, yomp_ends_with(dir, "/") ? "" : "/");
}

void yomp_add_path_beside(yomp_text *path, const char *neighbour, const char *name) {
    const char *slash = strrchr(neighbour, '/');
    if (name[0] != '/' && slash)
        yomp_text_add(path, neighbour, (size_t)(slash + 1 - neighbour));
    // A file written on Windows may have its folders apart by backslashes.
    for (const char *c = name; *c; c++)
        yomp_text_add(path, *c == '\\' ? "/" : c, 1);
}

const yomp_stock_file *yomp_find_stock(const char *path) {
    for (const yomp_stock_file *file = yomp_stock_files; file->path; file++)
        if (strcmp(file->path, path) == 0)
            return file;
    return NULL;
}

uint64_t yomp_stock_hash(const char *path) {
    const yomp_stock_file *file = yomp_find_stock(path + strlen(YOMP_STOCK_PREFIX));
    return file ? yomp_hash(0, file->text, file->size) : 0;
}

static bool was_present(const yomp_watch *watch, const char *path) {
    for (size_t i = 0; watch && i < watch->count; i++)
        if (watch->items[i].present && strcmp(watch->items[i].path, path) == 0)
            return true;
    return false;
}

static bool is_known(const yomp_files *files, const char *path) {
    return files->given ? yomp_find_paper(files->given, path) != NULL
                        : yomp_inspect_content(&files->host, path).kind != YOMP_PATH_ABSENT ||
                              was_present(files->earlier, path);
}

static void set_case(char *text, bool capitals) {
    for (; *text; text++)
        *text = (char)(capitals && *text >= 'a' && *text <= 'z' ? *text - 'a' + 'A' : yomp_lower(*text));
}

void yomp_respell_ending(const yomp_files *files, yomp_text *path) {
    if (path->failed || is_known(files, path->bytes))
        return;
    char *ending = strrchr(path->bytes, '.');
    set_case(ending, true);
    if (!is_known(files, path->bytes))
        set_case(ending, false);
}

static yomp_search read_from_disk(yomp_files *files, const char *path, size_t limit, yomp_text *text,
                                  yomp_error *error) {
    yomp_path_info info = yomp_inspect_content(&files->host, path);
    yomp_watched watched = {yomp_allocate(strlen(path) + 1), info.kind != YOMP_PATH_ABSENT,
                            .stamp = info.stamp};
    bool read = watched.present && yomp_read_content(&files->host, path, limit, text, error);
    if (read)
        yomp_log_line(&files->host, YOMP_LOG_INFO, "read %s", path);
    watched.hash = read ? yomp_hash(0, text->bytes, text->size) : 0;
    if (!watched.path || !YOMP_PUSH(files->watch, watched)) {
        yomp_free(watched.path);
        return yomp_search_failed(error);
    }
    memcpy(watched.path, path, strlen(path) + 1);
    if (!watched.present && !was_present(files->earlier, path))
        return YOMP_NOT_FOUND;
    if (!watched.present)
        yomp_fail_at(error, path, 1, "the file is gone; nothing reloads until it is back");
    return read ? YOMP_FOUND : YOMP_UNREADABLE;
}

static yomp_search keep(yomp_files *files, yomp_paper paper, bool is_stock, yomp_error *error) {
    return yomp_file_paper(files->kept, paper, is_stock) ? YOMP_FOUND : yomp_search_failed(error);
}

yomp_search yomp_read_watched_bytes(yomp_files *files, const char *path, size_t limit, yomp_text *text,
                                    yomp_error *error) {
    if (!path)
        return yomp_search_failed(error);
    const yomp_paper *given = yomp_find_paper(files->given, path);
    const char *location = given ? given->location : path;
    if (files->given && !(given && location))
        return YOMP_NOT_FOUND;
    if (given && given->bytes) {
        yomp_text_add(text, given->bytes, given->size);
        if (text->failed)
            return yomp_search_failed(error);
        return keep(files, (yomp_paper){path, .hash = given->hash, .location = location}, false, error);
    }
    yomp_search found = read_from_disk(files, location, limit, text, error);
    if (found != YOMP_FOUND)
        return found;
    uint64_t hash = files->watch.items[files->watch.count - 1].hash;
    return keep(files, (yomp_paper){path, .hash = hash, .location = location}, false, error);
}

static yomp_search read_watched_text(yomp_files *files, const char *path, size_t limit, yomp_text *text,
                                     yomp_error *error) {
    yomp_search found = read_from_disk(files, path, limit, text, error);
    return found == YOMP_FOUND && !yomp_text_decode(text, path, error) ? YOMP_UNREADABLE : found;
}

bool yomp_read_beside(yomp_files *files, const char *neighbour, const char *name, yomp_text *bytes,
                      yomp_error *error) {
    yomp_text path = {0};
    yomp_add_path_beside(&path, neighbour, name);
    yomp_search found =
        yomp_read_watched_bytes(files, yomp_text_whole(&path), YOMP_MAX_MODEL_BYTES, bytes, error);
    if (found == YOMP_NOT_FOUND)
        yomp_fail(error, "there is no file %s", yomp_text_string(&path));
    yomp_text_free(&path);
    return found == YOMP_FOUND;
}

const yomp_source *yomp_make_source(yomp_arena *arena, const char *path, const char *text, size_t size,
                                    yomp_error *error) {
    yomp_source *source = text ? yomp_arena_take(arena, sizeof *source) : NULL;
    if (source)
        *source = (yomp_source){yomp_arena_copy(arena, path, strlen(path)),
                                yomp_arena_copy(arena, text, size), size, yomp_hash_lines(text, size)};
    if (source && source->path && source->text)
        return source;
    yomp_out_of_memory(error);
    return NULL;
}

static const yomp_source *last_held(const yomp_watch *watch, const char *path) {
    for (size_t i = 0; watch && i < watch->count; i++)
        if (watch->items[i].source && strcmp(watch->items[i].path, path) == 0)
            return watch->items[i].source;
    return NULL;
}

static yomp_search open_paper(yomp_files *files, const yomp_paper *paper, bool is_stock, yomp_arena *arena,
                              const yomp_source **source, yomp_error *error) {
    if (!paper || !paper->text)
        return YOMP_NOT_FOUND;
    *source = yomp_make_source(arena, paper->path, paper->text, paper->size, error);
    return *source ? keep(files, *paper, is_stock, error) : YOMP_UNREADABLE;
}

yomp_search yomp_open_source(yomp_files *files, const char *path, size_t limit, yomp_arena *arena,
                             const yomp_source **source, yomp_error *error) {
    if (!path)
        return yomp_search_failed(error);
    if (files->given)
        return open_paper(files, yomp_find_paper(files->given, path), false, arena, source, error);
    yomp_text text = {0};
    yomp_search result = read_watched_text(files, path, limit, &text, error);
    yomp_watched *watched = files->watch.count ? &files->watch.items[files->watch.count - 1] : NULL;
    const yomp_source *last = watched && !watched->present ? last_held(files->earlier, path) : NULL;
    *source = NULL;
    yomp_paper paper = {0};
    if (result == YOMP_FOUND || last)
        paper = (yomp_paper){path, last ? last->text : yomp_text_string(&text),
                             .size = last ? last->size : text.size};
    const yomp_text *draft =
        result == YOMP_UNREADABLE ? NULL : yomp_drafted_text(files->drafts, path, paper.text);
    if (draft)
        result = open_paper(files, &(yomp_paper){path, draft->bytes, .size = draft->size}, false, arena,
                            source, error);
    else if (paper.text)
        result = open_paper(files, &paper, false, arena, source, error);
    if (*source && paper.text && watched && files->keeps_sources)
        watched->source = draft ? yomp_make_source(arena, path, paper.text, paper.size, NULL) : *source;
    yomp_text_free(&text);
    return result;
}

yomp_search yomp_open_stock(yomp_files *files, const char *path, yomp_arena *arena,
                            const yomp_source **source, yomp_error *error) {
    if (!path)
        return yomp_search_failed(error);
    const yomp_stock_file *file = yomp_find_stock(path);
    yomp_text shown = {0};
    yomp_text_print(&shown, YOMP_STOCK_PREFIX "%s", path);
    const yomp_paper *paper = yomp_find_paper(files->given, yomp_text_string(&shown));
    yomp_paper stock = {yomp_text_string(&shown), file ? file->text : NULL, .size = file ? file->size : 0};
    yomp_search found = shown.failed
                            ? yomp_search_failed(error)
                            : open_paper(files, paper ? paper : &stock, !paper, arena, source, error);
    yomp_text_free(&shown);
    return found;
}

static bool has_changed(const yomp_callbacks *host, yomp_watched *watched) {
    yomp_path_info info = yomp_inspect_content(host, watched->path);
    if ((info.kind != YOMP_PATH_ABSENT) != watched->present)
        return true;
    if (!watched->present || (info.size > ALWAYS_READ && info.stamp == watched->stamp))
        return false;
    yomp_text text = {0};
    bool read = yomp_read_content(host, watched->path, (size_t)info.size, &text, NULL);
    bool changed = (read ? yomp_hash(0, text.bytes, text.size) : 0) != watched->hash;
    yomp_text_free(&text);
    if (!changed)
        watched->stamp = info.stamp;
    return changed;
}

bool yomp_watch_changed(const yomp_callbacks *host, yomp_watch *watch) {
    for (size_t i = 0; i < watch->count; i++)
        if (has_changed(host, &watch->items[i]))
            return true;
    return false;
}

void yomp_watch_trim(yomp_watch *watch, size_t count) {
    while (watch->count > count)
        yomp_free(watch->items[--watch->count].path);
}

void yomp_watch_free(yomp_watch *watch) {
    yomp_watch_trim(watch, 0);
    yomp_free(watch->items);
    *watch = (yomp_watch){0};
}

typedef struct listing {
    yomp_content_kind kind;
    yomp_arena arena;
    YOMP_ARRAY(const char *) names;
    bool failed;
} listing;

static void list_file(void *user, const char *file) {
    static const char *const model_endings[] = {".obj", ".glb", ".gltf", ".OBJ", ".GLB", ".GLTF", NULL};
    listing *list = user;
    const char *dot = strrchr(file, '.');
    if (!dot || (strcmp(dot, ".lua") != 0 && strcmp(dot, ".LUA") != 0 &&
                 !(list->kind == YOMP_MAPS && yomp_find_name(model_endings, dot, NULL) >= 0)))
        return;
    const char *name = yomp_arena_copy(&list->arena, file, (size_t)(dot - file));
    list->failed |= !name || !YOMP_PUSH(list->names, name);
}

static int by_name(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool yomp_list_content(const char *dir, yomp_content_kind kind, void (*visit)(void *user, const char *name),
                       void *user) {
    listing list = {.kind = kind};
    const char *folder = yomp_folder_of(kind);
    yomp_text path = {0};
    if (dir) {
        yomp_start_path(&path, dir);
        yomp_text_print(&path, "%s", folder);
        yomp_list_folder(yomp_text_string(&path), list_file, &list);
    }
    for (const yomp_stock_file *file = yomp_stock_files; file->path; file++)
        if (strncmp(file->path, folder, strlen(folder)) == 0)
            list_file(&list, file->path + strlen(folder) + 1);
    bool whole = !list.failed && !path.failed && list.names.items;
    if (whole)
        qsort(list.names.items, list.names.count, sizeof(const char *), by_name);
    for (size_t i = 0; whole && i < list.names.count; i++)
        if (!i || strcmp(list.names.items[i], list.names.items[i - 1]) != 0)
            visit(user, list.names.items[i]);
    yomp_free(list.names.items);
    yomp_arena_free(&list.arena);
    yomp_text_free(&path);
    return whole;
}

static void offer(void *guess, const char *name) {
    yomp_guess_offer(guess, name);
}

void yomp_offer_content(const yomp_files *files, yomp_content_kind kind, yomp_guess *guess) {
    yomp_list_content(files->host.find_file ? NULL : files->dir, kind, offer, guess);
}
