#include "cli/bind_view.h"

int yomp_open_view(lua_State *lua) {
    lua_pushliteral(lua, "this yomp cannot draw, since it was built with HEADLESS=1");
    return lua_error(lua);
}
