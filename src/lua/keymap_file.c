#include "lua/keymap_file.h"

#include "base/hash.h"
#include "lua/binding.h"

#include <string.h>

typedef struct loader {
    yomp_keymap_file *file;
    yomp_files files;
    yomp_arena arena;
    yomp_content_kind kind;                  ///< Being listed.
    YOMP_ARRAY(const yomp_value *) declared; ///< Each profile's `buttons`.
    YOMP_ARRAY(const yomp_source *) broken;
} loader;

static void hash_name(void *hash, const char *name) {
    *(uint64_t *)hash = yomp_hash(*(uint64_t *)hash, name, strlen(name));
}

static uint64_t hash_listing(const char *dir) {
    uint64_t hash = 0;
    yomp_list_content(dir, YOMP_CHARACTERS, hash_name, &hash);
    yomp_list_content(dir, YOMP_WEAPONS, hash_name, &hash);
    return hash | 1;
}

/// The stock profiles' buttons are all in the stock file already.
static void gather_buttons(void *user, const char *name) {
    loader *from = user;
    yomp_text path = {0};
    yomp_start_path(&path, from->file->dir);
    yomp_text_print(&path, "%s/%s.lua", yomp_folder_of(from->kind), name);
    const yomp_source *source;
    yomp_error ignored;
    if (yomp_open_source(&from->files, yomp_text_whole(&path), yomp_profile_limits.file_size, &from->arena,
                         &source, &ignored) == YOMP_FOUND) {
        const yomp_value *table = yomp_evaluate_source(source, &yomp_profile_limits, &from->arena, &ignored);
        const yomp_value *buttons = yomp_entry(table, "buttons");
        if (!table)
            (void)YOMP_PUSH(from->broken, source);
        else if (buttons && buttons->type == YOMP_TABLE)
            (void)YOMP_PUSH(from->declared, buttons);
    }
    yomp_text_free(&path);
}

static bool is_declared(void *user, const char *name, yomp_guess *guess) {
    loader *from = user;
    if (!from->file->listing) {
        from->file->listing = hash_listing(from->file->dir);
        for (from->kind = YOMP_CHARACTERS; from->kind <= YOMP_WEAPONS; from->kind++)
            yomp_list_content(from->file->dir, from->kind, gather_buttons, from);
    }
    for (size_t i = 0; i < from->declared.count; i++) {
        const yomp_value *buttons = from->declared.items[i];
        if (yomp_entry(buttons, name))
            return true;
        for (int entry = 0; entry < buttons->entry_count; entry++)
            yomp_guess_offer(guess, yomp_entry_at(buttons, entry)->key);
    }
    // A profile that does not run is told of elsewhere. Its fault should not spread to here.
    for (size_t i = 0; i < from->broken.count; i++)
        if (strstr(from->broken.items[i]->text, name))
            return true;
    return false;
}

static bool run_own(loader *from, const yomp_value **table, yomp_error *error) {
    const yomp_keymap_file *file = from->file;
    yomp_text path = {0};
    yomp_start_path(&path, file->path ? "" : file->dir);
    yomp_text_print(&path, "%s", file->path ? file->path : YOMP_KEYMAP_PATH);
    const yomp_source *source;
    yomp_search found = yomp_open_source(&from->files, yomp_text_whole(&path), yomp_profile_limits.file_size,
                                         &from->arena, &source, error);
    yomp_text_free(&path);
    if (found == YOMP_FOUND)
        *table = yomp_evaluate_source(source, &yomp_profile_limits, &from->arena, error);
    return found == YOMP_NOT_FOUND || *table;
}

static bool adopt(loader *from, const yomp_keymap_def *def, yomp_error *error) {
    yomp_reader reader = {.arena = &from->arena, .names = &from->file->names, .error = error};
    yomp_keymap *keymap = yomp_reader_take(&reader, 1, sizeof *keymap);
    if (!keymap || !yomp_read_keymap(&reader, def, keymap))
        return false;
    from->file->keymap = *keymap;
    return true;
}

static bool load(loader *from, yomp_error *error) {
    yomp_keymap_def def = {.is_declared = is_declared, .user = from};
    const yomp_source *stock;
    if (yomp_open_stock(&from->files, YOMP_KEYMAP_PATH, &from->arena, &stock, error) != YOMP_FOUND)
        return false;
    def.stock = yomp_evaluate_source(stock, &yomp_profile_limits, &from->arena, error);
    // With a fault in the user's file from the very start, there must still be keys to play by.
    if (!def.stock || (!from->file->keymap.count && !adopt(from, &def, error)))
        return false;
    return run_own(from, &def.own, error) && adopt(from, &def, error);
}

yomp_reload_result yomp_keymap_refresh(yomp_keymap_file *file) {
    if (file->watch.count && !yomp_watch_changed(&(yomp_callbacks){0}, &file->watch) &&
        (!file->listing || file->listing == hash_listing(file->dir)))
        return YOMP_RELOAD_UNCHANGED;
    loader from = {file, .files.dir = file->dir};
    file->listing = 0;
    file->fault.message[0] = '\0';
    bool loaded = load(&from, &file->fault);
    yomp_watch_free(&file->watch);
    file->watch = from.files.watch;
    yomp_free((void *)from.declared.items);
    yomp_free((void *)from.broken.items);
    yomp_arena_free(&from.arena);
    return loaded ? YOMP_RELOAD_APPLIED : YOMP_RELOAD_FAILED;
}

void yomp_keymap_close(yomp_keymap_file *file) {
    yomp_watch_free(&file->watch);
    yomp_names_free(&file->names);
}

int yomp_check_keymap(lua_State *lua) {
    yomp_keymap_file file = {.path = luaL_checkstring(lua, 1), .dir = luaL_checkstring(lua, 2)};
    bool sound = yomp_keymap_refresh(&file) == YOMP_RELOAD_APPLIED;
    yomp_keymap_close(&file);
    return yomp_succeed(lua, sound, &file.fault);
}
