// The yomp command: a Lua state with the engine and the window in it. scripts/yomp/commands does the rest.
#include "cli/bind_bench.h"
#include "cli/bind_process.h"
#include "cli/bind_view.h"

#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct invocation {
    int count;
    char **arguments;
    int status;
} invocation;

static int run(lua_State *lua) {
    static const luaL_Reg modules[] = {{"yomp.core", luaopen_yomp_core},
                                       {"yomp.view", yomp_open_view},
                                       {"yomp.process", yomp_open_process},
                                       {"yomp.stopwatch", yomp_open_stopwatch},
                                       {NULL, NULL}};
    invocation *call = lua_touserdata(lua, 1);
    luaL_openlibs(lua);
    yomp_preload_stock(lua);
    lua_getglobal(lua, "package");
    lua_getfield(lua, -1, "preload");
    luaL_setfuncs(lua, modules, 0);

    lua_getglobal(lua, "require");
    lua_pushliteral(lua, "yomp.commands");
    lua_call(lua, 1, 1);
    lua_createtable(lua, call->count, 1);
    for (int i = 0; i < call->count; i++) {
        lua_pushstring(lua, call->arguments[i]);
        lua_rawseti(lua, -2, i);
    }
    lua_call(lua, 1, 1);
    call->status = (int)lua_tointeger(lua, -1);
    return 0;
}

int main(int count, char **arguments) {
    invocation call = {count, arguments, EXIT_FAILURE};
    lua_State *lua = luaL_newstate();
    if (!lua) {
        fputs("yomp: out of memory\n", stderr);
        return EXIT_FAILURE;
    }
    if (lua_cpcall(lua, run, &call) != 0)
        fprintf(stderr, "yomp: %s\n",
                lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "an error that is no message");
    lua_close(lua);
    return call.status;
}
