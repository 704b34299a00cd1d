// What every Lua state of ours is given: the stock scripts, and exact maths.
#include "lua/sandbox.h"

#include "base/maths.h"
#include "lua/files.h"

static int search_stock(lua_State *lua) {
    static const char *const endings[] = {".lua", "/init.lua"};
    const char *name = luaL_gsub(lua, luaL_checkstring(lua, 1), ".", "/");
    for (int i = 0; i < YOMP_COUNT(endings); i++) {
        const yomp_stock_file *file = yomp_find_stock(lua_pushfstring(lua, "scripts/%s%s", name, endings[i]));
        if (!file)
            continue;
        if (luaL_loadbuffer(lua, file->text, file->size,
                            lua_pushfstring(lua, "@" YOMP_STOCK_PREFIX "%s", file->path)) != 0)
            return lua_error(lua);
        return 1;
    }
    return 0;
}

void yomp_preload_stock(lua_State *lua) {
    lua_getglobal(lua, "package");
    lua_getfield(lua, -1, "loaders");
    for (int i = (int)lua_objlen(lua, -1); i >= 2; i--) {
        lua_rawgeti(lua, -1, i);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_pushcfunction(lua, search_stock);
    lua_rawseti(lua, -2, 2);
    lua_pop(lua, 2);
}

static int give(lua_State *lua, double number) {
    lua_pushnumber(lua, number);
    return 1;
}

static yomp_turn turn_of_argument(lua_State *lua) {
    return yomp_turn_of(luaL_checknumber(lua, 1) * YOMP_DEGREES_PER_RADIAN);
}

static int exact_sin(lua_State *lua) {
    return give(lua, turn_of_argument(lua).sine);
}

static int exact_cos(lua_State *lua) {
    return give(lua, turn_of_argument(lua).cosine);
}

/// Whether LuaJIT makes a minus zero depends on the processor. Adding zero takes the sign off.
static int exact_atan2(lua_State *lua) {
    return give(lua, yomp_atan2(luaL_checknumber(lua, 1) + 0.0, luaL_checknumber(lua, 2) + 0.0));
}

static int exact_exp(lua_State *lua) {
    return give(lua, yomp_exp(luaL_checknumber(lua, 1)));
}

static int exact_log(lua_State *lua) {
    double logarithm = yomp_log(luaL_checknumber(lua, 1));
    return give(lua, lua_isnoneornil(lua, 2) ? logarithm : logarithm / yomp_log(luaL_checknumber(lua, 2)));
}

static int exact_pow(lua_State *lua) {
    return give(lua, yomp_pow(luaL_checknumber(lua, 1), luaL_checknumber(lua, 2)));
}

void yomp_push_exact_maths(lua_State *lua) {
    static const luaL_Reg functions[] = {{"sin", exact_sin}, {"cos", exact_cos}, {"atan2", exact_atan2},
                                         {"exp", exact_exp}, {"log", exact_log}, {"pow", exact_pow},
                                         {NULL, NULL}};
    lua_newtable(lua);
    luaL_setfuncs(lua, functions, 0);
}
