// `yomp.core`: the engine's half of the `yomp` module. scripts/yomp/init.lua is the other.
#include "lua/binding.h"

#include <string.h>

static void append_name(void *names, const char *name) {
    yomp_text_add(names, name, strlen(name) + 1);
}

/// Pushes the names that a listing gathered, and frees them.
static int push_names(lua_State *lua, yomp_text *names) {
    lua_newtable(lua);
    for (size_t at = 0; at < names->size; at += strlen(names->bytes + at) + 1, yomp_append(lua))
        lua_pushstring(lua, names->bytes + at);
    yomp_text_free(names);
    return 1;
}

static int list_content(lua_State *lua) {
    static const char *const kinds[] = {"characters", "weapons", "maps", "rigs", NULL};
    yomp_content_kind kind = (yomp_content_kind)luaL_checkoption(lua, 1, NULL, kinds);
    yomp_text names = {0};
    yomp_list_content(luaL_optstring(lua, 2, "."), kind, append_name, &names);
    return push_names(lua, &names);
}

static int list_folder(lua_State *lua) {
    yomp_text names = {0};
    yomp_list_folder(luaL_checkstring(lua, 1), append_name, &names);
    return push_names(lua, &names);
}

static int path_kind(lua_State *lua) {
    static const char *const kinds[] = {NULL, "file", "folder", "other"};
    lua_pushstring(lua, kinds[yomp_inspect_path(luaL_checkstring(lua, 1)).kind]);
    return 1;
}

static int push_failure(lua_State *lua, const yomp_error *error) {
    lua_pushnil(lua);
    lua_pushstring(lua, error->message);
    return 2;
}

static int real_path(lua_State *lua) {
    const char *path = luaL_checkstring(lua, 1);
    yomp_text text = {0};
    yomp_error error;
    bool found = yomp_add_real_path(&text, path, &error);
    lua_pushstring(lua, yomp_text_string(&text));
    yomp_text_free(&text);
    return found ? 1 : yomp_raise_error(lua, &error);
}

static int read_text(lua_State *lua) {
    const char *path = luaL_checkstring(lua, 1);
    yomp_text text = {0};
    yomp_error error;
    bool read = yomp_read_file(path, yomp_map_limits.file_size, &text, &error) &&
                yomp_text_decode(&text, path, &error);
    if (read)
        lua_pushlstring(lua, text.bytes, text.size);
    yomp_text_free(&text);
    return read ? 1 : push_failure(lua, &error);
}

static int write_file(lua_State *lua) {
    size_t size;
    const char *path = luaL_checkstring(lua, 1), *bytes = luaL_checklstring(lua, 2, &size);
    yomp_error error;
    if (!yomp_write_file(path, bytes, size, lua_toboolean(lua, 3), &error))
        return push_failure(lua, &error);
    lua_pushboolean(lua, true);
    return 1;
}

static int stock_text(lua_State *lua) {
    const yomp_stock_file *file = yomp_find_stock(luaL_checkstring(lua, 1));
    lua_pushstring(lua, file ? file->text : NULL);
    return 1;
}

static yomp_guess guess_among_names(lua_State *lua) {
    yomp_guess guess = {.wrong = luaL_checkstring(lua, 1)};
    luaL_checktype(lua, 2, LUA_TTABLE);
    for (int i = 1; i <= (int)lua_objlen(lua, 2); i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, 2, i);
        yomp_guess_offer(&guess, luaL_checkstring(lua, -1));
    }
    return guess;
}

static int hint(lua_State *lua) {
    yomp_guess guess = guess_among_names(lua);
    lua_pushstring(lua, yomp_guess_hint(&guess));
    return 1;
}

static int nearest(lua_State *lua) {
    yomp_guess guess = guess_among_names(lua);
    lua_pushstring(lua, guess.best[0] ? guess.best : NULL);
    return 1;
}

int luaopen_yomp_core(lua_State *lua) {
    static const luaL_Reg functions[] = {{"world", yomp_new_world},
                                         {"replay", yomp_new_replay},
                                         {"server", yomp_new_server},
                                         {"client", yomp_new_client},
                                         {"model", yomp_new_model},
                                         {"rig", yomp_new_rig},
                                         {"list", list_content},
                                         {"fields", yomp_describe_fields},
                                         {"list_folder", list_folder},
                                         {"path_kind", path_kind},
                                         {"real_path", real_path},
                                         {"read_text", read_text},
                                         {"write_file", write_file},
                                         {"stock_text", stock_text},
                                         {"hint", hint},
                                         {"nearest", nearest},
                                         {"read_data", yomp_read_data},
                                         {"check_input", yomp_check_keymap},
                                         {"coverage", yomp_world_coverage},
                                         {NULL, NULL}};
    lua_newtable(lua);
    luaL_setfuncs(lua, functions, 0);
    yomp_set_string(lua, "version", YOMP_VERSION);
    yomp_require_vectors(lua);
    yomp_define_world(lua);
    lua_setfield(lua, -2, "World");
    yomp_define_character(lua);
    lua_setfield(lua, -2, "Character");
    yomp_define_replay(lua);
    lua_pop(lua, 1);
    yomp_define_camera(lua);
    lua_pop(lua, 1);
    yomp_define_model(lua);
    yomp_define_peers(lua);
    yomp_define_thing(lua);
    lua_setfield(lua, -2, "Thing");
    yomp_define_rig(lua);
    lua_setfield(lua, -2, "Rig");
    yomp_push_exact_maths(lua);
    lua_setfield(lua, -2, "exact");
    return 1;
}
