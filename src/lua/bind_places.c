// The markers and routes of a world's map, for scripts.
#include "lua/binding.h"

int yomp_list_markers(lua_State *lua) {
    const yomp_level *level = yomp_check_world(lua, 1)->level;
    lua_newtable(lua);
    for (size_t i = 0; i < level->markers.count; i++, yomp_append(lua))
        lua_pushstring(lua, level->markers.items[i].name);
    return 1;
}

int yomp_list_routes(lua_State *lua) {
    const yomp_level *level = yomp_check_world(lua, 1)->level;
    lua_newtable(lua);
    for (size_t i = 0; i < level->routes.count; i++, yomp_append(lua)) {
        const yomp_route *route = &level->routes.items[i];
        lua_newtable(lua);
        yomp_set_string(lua, "name", route->origin.name);
        yomp_set_string(lua, "path", route->origin.path);
        yomp_set_number(lua, "line", route->origin.line);
        yomp_set_string(lua, "from", route->from);
        yomp_set_string(lua, "to", route->to);
        yomp_set_string(lua, "character", route->character);
        yomp_set_string(lua, "weapon", route->weapon);
        yomp_set_boolean(lua, "reachable", route->reachable);
        yomp_set_number(lua, "within", route->within);
        yomp_set_number(lua, "seconds", route->seconds);
        yomp_set_number(lua, "tries", route->tries);
        if (route->button_count < 0)
            continue;
        lua_newtable(lua);
        for (int button = 0; button < route->button_count; button++, yomp_append(lua))
            lua_pushstring(lua, route->button_names[button]);
        lua_setfield(lua, -2, "buttons");
    }
    return 1;
}
