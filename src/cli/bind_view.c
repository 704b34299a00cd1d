#include "cli/bind_view.h"

#include "cli/bind_studio.h"
#include "view/view.h"

static const char *required_string(lua_State *lua, const char *key) {
    lua_getfield(lua, 1, key);
    return luaL_checkstring(lua, -1);
}

static yomp_view_def view_def(lua_State *lua) {
    return (yomp_view_def){.map = required_string(lua, "map"),
                           .dir = required_string(lua, "dir"),
                           .character = required_string(lua, "character"),
                           .weapon = required_string(lua, "weapon"),
                           .start = yomp_string_option(lua, 1, "start", NULL),
                           .panels = yomp_string_option(lua, 1, "panels", NULL),
                           .debug = yomp_string_option(lua, 1, "debug", NULL),
                           .bots = (int)yomp_number_option(lua, 1, "bots", -1),
                           .quality = (yomp_quality)yomp_whole_option(lua, 1, "quality", 0),
                           .width = yomp_whole_option(lua, 1, "width", 0),
                           .height = yomp_whole_option(lua, 1, "height", 0),
                           .recording = yomp_string_option(lua, 1, "recording", NULL),
                           .with = yomp_string_option(lua, 1, "with", NULL),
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

/// Calls a method of the yomp.Hosting on top of the stack, and on success leaves its results above that.
static bool call_hosting(lua_State *lua, const char *method, int results, yomp_error *error) {
    lua_getfield(lua, -1, method);
    lua_pushvalue(lua, -2);
    if (lua_pcall(lua, 1, results, 0) == 0)
        return true;
    yomp_fail(error, "%s", lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "the game's rules have failed");
    lua_pop(lua, 1);
    return false;
}

static bool step_host(void *lua, yomp_error *error) {
    return call_hosting(lua, "step", 0, error);
}

static bool judge_host(void *lua, yomp_id *hero, bool *over, yomp_error *error) {
    if (!call_hosting(lua, "judge", 2, error))
        return false;
    *hero = (yomp_id)lua_tonumber(lua, -2);
    *over = lua_toboolean(lua, -1);
    lua_pop(lua, 2);
    return true;
}

/// It leaves a host's yomp.Hosting on top of the stack.
static yomp_meeting_def meeting_def(lua_State *lua) {
    yomp_meeting_def def = {.user = lua, .step = step_host, .judge = judge_host};
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (!yomp_push_option(lua, 1, "meeting", LUA_TTABLE))
        return (yomp_meeting_def){0};
    int meeting = lua_gettop(lua);
    lua_getfield(lua, meeting, "peer");
    def.world = yomp_check_either_peer(lua, lua_gettop(lua), &def.server, &def.client);
    lua_getfield(lua, meeting, "address");
    def.address = luaL_checkstring(lua, -1);
    lua_getfield(lua, meeting, "hosting");
    return def;
}

/// Gives the error's message, or nothing.
static int play(lua_State *lua) {
    yomp_view_def def = view_def(lua);
    def.meeting = meeting_def(lua);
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
