#include "cli/bind_view.h"

#include "cli/bind_studio.h"
#include "view/view.h"

static const char *string_option(lua_State *lua, const char *key) {
    lua_getfield(lua, 1, key);
    return luaL_checkstring(lua, -1);
}

static const char *optional_string(lua_State *lua, const char *key) {
    return yomp_push_option(lua, 1, key, LUA_TSTRING) ? lua_tostring(lua, -1) : NULL;
}

static yomp_view_def view_def(lua_State *lua) {
    return (yomp_view_def){.map = string_option(lua, "map"),
                           .dir = string_option(lua, "dir"),
                           .character = string_option(lua, "character"),
                           .weapon = string_option(lua, "weapon"),
                           .start = optional_string(lua, "start"),
                           .panels = optional_string(lua, "panels"),
                           .debug = optional_string(lua, "debug"),
                           .bots = (int)yomp_number_option(lua, 1, "bots", -1),
                           .quality = (yomp_quality)yomp_whole_option(lua, 1, "quality", 0),
                           .width = yomp_whole_option(lua, 1, "width", 0),
                           .height = yomp_whole_option(lua, 1, "height", 0),
                           .recording = optional_string(lua, "recording"),
                           .with = optional_string(lua, "with"),
                           .ghosts =
                               yomp_push_option(lua, 1, "ghosts", LUA_TBOOLEAN) && lua_toboolean(lua, -1),
                           .tick = yomp_number_option(lua, 1, "tick", -1),
                           .followed = (yomp_id)yomp_whole_option(lua, 1, "id", 0)};
}

static bool flag_option(lua_State *lua, int table, const char *key) {
    return yomp_push_option(lua, table, key, LUA_TBOOLEAN) && lua_toboolean(lua, -1);
}

static yomp_film_def film_def(lua_State *lua) {
    luaL_checktype(lua, 2, LUA_TTABLE);
    lua_getfield(lua, 2, "path");
    const char *path = luaL_checkstring(lua, -1);
    return (yomp_film_def){.path = path,
                           .animated = flag_option(lua, 2, "animated"),
                           .bare = flag_option(lua, 2, "bare"),
                           .frames = (int)max_double(yomp_whole_option(lua, 2, "frames", 1), 1),
                           .run_up = yomp_number_option(lua, 2, "run_up", 0),
                           .interval = yomp_number_option(lua, 2, "interval", 0),
                           .eye = {yomp_number_option(lua, 2, "x", 0), yomp_number_option(lua, 2, "y", 0),
                                   yomp_number_option(lua, 2, "z", 0)},
                           .yaw = (float)yomp_number_option(lua, 2, "yaw", 0),
                           .pitch = (float)yomp_number_option(lua, 2, "pitch", 0),
                           .field_of_view = (float)yomp_number_option(lua, 2, "fov", 0)};
}

/// Gives the error's message, or nothing.
static int play(lua_State *lua) {
    yomp_view_def def = view_def(lua);
    yomp_error error;
    lua_pushstring(lua, yomp_view_play(&def, &error) ? NULL : error.message);
    return 1;
}

static int render(lua_State *lua) {
    yomp_view_def def = view_def(lua);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    yomp_film_def film = film_def(lua);
    yomp_error error;
    lua_pushstring(lua, yomp_view_render(&def, &film, &error) ? NULL : error.message);
    return 1;
}

int yomp_open_view(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"play", play}, {"render", render}, {"studio", yomp_new_studio}, {NULL, NULL}};
    lua_newtable(lua);
    luaL_setfuncs(lua, functions, 0);
    return 1;
}
