// lib/lua/5.1/yomp.so, which gives plain luajit the `yomp` module.
#include "lua/binding.h"

__attribute__((visibility("default"))) int luaopen_yomp(lua_State *lua) {
    yomp_preload_stock(lua);
    lua_getglobal(lua, "package");
    lua_getfield(lua, -1, "preload");
    lua_pushcfunction(lua, luaopen_yomp_core);
    lua_setfield(lua, -2, "yomp.core");
    // The name `yomp` is taken until this returns.
    lua_getglobal(lua, "require");
    lua_pushliteral(lua, "yomp.init");
    lua_call(lua, 1, 1);
    return 1;
}
