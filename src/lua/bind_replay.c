// Recordings and replays, for scripts. A replay's handle holds its world's, and the world owns the replay.
#include "lua/binding.h"
#include "lua/replay.h"

#include <string.h>

#define REPLAY_TYPE "yomp.Replay"

static int record(lua_State *lua) {
    yomp_error error;
    return yomp_succeed(
        lua, yomp_world_record(yomp_check_world(lua, 1), luaL_optstring(lua, 2, NULL), &error), &error);
}

static int save_recording(lua_State *lua) {
    yomp_error error;
    return yomp_push_outcome(
        lua, yomp_world_save_recording(yomp_check_world(lua, 1), luaL_checkstring(lua, 2), &error), &error);
}

static int stop_recording(lua_State *lua) {
    yomp_error error;
    return yomp_push_outcome(lua, yomp_world_stop_recording(yomp_check_world(lua, 1), &error), &error);
}

/// A number or a boolean where the text is one.
static void set_value(lua_State *lua, const char *key, const char *text) {
    lua_pushstring(lua, text);
    if (strcmp(text, "true") == 0 || strcmp(text, "false") == 0)
        lua_pushboolean(lua, *text == 't');
    else if (lua_isnumber(lua, -1))
        lua_pushnumber(lua, lua_tonumber(lua, -1));
    else
        lua_pushvalue(lua, -1);
    lua_setfield(lua, -3, key);
    lua_pop(lua, 1);
}

static void set_difference(lua_State *lua, const yomp_difference *difference) {
    if (difference->character)
        yomp_set_number(lua, "character", difference->character);
    yomp_set_string(lua, "field", difference->field);
    set_value(lua, "here", difference->here);
    set_value(lua, "there", difference->there);
}

static bool gather(void *found, const yomp_difference *difference) {
    yomp_text_add(found, difference, sizeof *difference);
    return true;
}

static int differences(lua_State *lua) {
    yomp_world *world = yomp_check_world(lua, 1);
    size_t size;
    const char *snapshot = luaL_checklstring(lua, 2, &size);
    yomp_text found = {0};
    yomp_error error;
    bool compared = yomp_world_differences(world, snapshot, size, gather, &found, &error) &&
                    (!found.failed || yomp_out_of_memory(&error));
    lua_newtable(lua);
    for (size_t at = 0; compared && at < found.size; at += sizeof(yomp_difference), yomp_append(lua)) {
        lua_newtable(lua);
        set_difference(lua, (const yomp_difference *)(found.bytes + at));
    }
    yomp_text_free(&found);
    return compared ? 1 : yomp_raise_error(lua, &error);
}

static void push_world(lua_State *lua) {
    luaL_checkudata(lua, 1, REPLAY_TYPE);
    lua_getfenv(lua, 1);
    lua_getfield(lua, -1, "world");
    lua_replace(lua, -2);
}

yomp_replay *yomp_check_replay(lua_State *lua) {
    push_world(lua);
    const yomp_host *host = (const yomp_host *)yomp_check_world(lua, -1);
    lua_pop(lua, 1);
    return host->replay;
}

int yomp_new_replay(lua_State *lua) {
    yomp_replay_def def = yomp_default_replay_def(luaL_checkstring(lua, 1));
    yomp_check_options(lua, 2, (const char *const[]){"with", "dir", "threads", NULL});
    def.threads = yomp_whole_option(lua, 2, "threads", def.threads);
    def.dir = yomp_string_option(lua, 2, "dir", def.dir);
    def.with = yomp_string_option(lua, 2, "with", def.with);
    const yomp_outfit *shared = yomp_shared_outfit(lua);
    lua_newuserdata(lua, 0);
    luaL_setmetatable(lua, REPLAY_TYPE);
    lua_newtable(lua);
    yomp_world **handle = yomp_push_world_handle(lua);
    lua_setfield(lua, -2, "world");
    lua_setfenv(lua, -2);
    yomp_error error;
    const yomp_replay *replay = yomp_replay_open_with(&def, shared, &error);
    if (!replay)
        return yomp_raise_error(lua, &error);
    *handle = replay->world;
    return 1;
}

static int seek(lua_State *lua) {
    yomp_replay *replay = yomp_check_replay(lua);
    uint64_t tick = (uint64_t)yomp_check_count(lua, 2, "the tick", YOMP_LARGEST_WHOLE);
    yomp_error error;
    return yomp_succeed(lua, yomp_replay_seek(replay, tick, &error), &error);
}

static int step(lua_State *lua) {
    yomp_replay *replay = yomp_check_replay(lua);
    double ticks =
        lua_isnoneornil(lua, 2) ? 1 : yomp_check_count(lua, 2, "the number of ticks", YOMP_LARGEST_WHOLE);
    uint64_t before = replay->at.tick;
    yomp_error error;
    yomp_succeed(lua, yomp_replay_step(replay, (uint64_t)ticks, &error), &error);
    lua_pushnumber(lua, (double)(replay->at.tick - before));
    return 1;
}

static int verify(lua_State *lua) {
    yomp_verdict verdict;
    yomp_error error;
    yomp_succeed(lua, yomp_replay_verify(yomp_check_replay(lua), &verdict, &error), &error);
    if (!verdict.differs)
        return yomp_push_outcome(lua, true, NULL);
    lua_pushnil(lua);
    lua_newtable(lua);
    yomp_set_number(lua, "tick", (double)verdict.tick);
    yomp_set_string(lua, "message", verdict.message);
    if (*verdict.difference.field)
        set_difference(lua, &verdict.difference);
    return 2;
}

static int close_replay(lua_State *lua) {
    push_world(lua);
    yomp_world **handle = lua_touserdata(lua, -1);
    yomp_world_destroy(*handle);
    *handle = NULL;
    return 0;
}

static void push_changed(lua_State *lua, const yomp_replay *replay) {
    lua_newtable(lua);
    for (size_t i = 0; yomp_replay_changed_model(replay, i); i++, yomp_append(lua))
        lua_pushstring(lua, yomp_replay_changed_model(replay, i));
}

enum { FIRST_TICK, LAST_TICK, TICK, SIMULATION, SAME_SIMULATION, CUT_SHORT, CHANGED, WORLD };

static const char *const field_names[] = {"first_tick", "last_tick", "tick",  "simulation", "same_simulation",
                                          "cut_short",  "changed",   "world", NULL};

static int read_field(lua_State *lua) {
    int field = yomp_find_member(lua, "replay", "");
    if (field == WORLD)
        push_world(lua);
    if (field < 0 || field == WORLD)
        return 1;
    const yomp_replay *replay = yomp_check_replay(lua);
    yomp_replay_state state = yomp_replay_read(replay);
    const uint64_t numbers[] = {state.first_tick, state.last_tick, state.tick, state.simulation};
    if (field <= SIMULATION)
        lua_pushnumber(lua, (double)numbers[field]);
    else if (field == CHANGED)
        push_changed(lua, replay);
    else
        lua_pushboolean(lua, field == CUT_SHORT ? state.cut_short : state.same_simulation);
    return 1;
}

void yomp_add_recording_methods(lua_State *lua) {
    static const luaL_Reg methods[] = {{"record", record},
                                       {"save_recording", save_recording},
                                       {"stop_recording", stop_recording},
                                       {"differences", differences},
                                       {NULL, NULL}};
    luaL_setfuncs(lua, methods, 0);
}

void yomp_define_replay(lua_State *lua) {
    static const luaL_Reg methods[] = {{"seek", seek},
                                       {"step", step},
                                       {"verify", verify},
                                       {"calls", yomp_list_calls},
                                       {"origin", yomp_describe_origin},
                                       {"close", close_replay},
                                       {NULL, NULL}};
    static const luaL_Reg meta[] = {{NULL, NULL}};
    yomp_define_type(lua, REPLAY_TYPE, methods, meta, read_field, field_names);
}
