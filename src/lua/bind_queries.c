// Rays, sweeps and overlaps in a world, for scripts.
#include "lua/binding.h"

static uint32_t mask_at(lua_State *lua, int index) {
    if (lua_isnoneornil(lua, index))
        return YOMP_ALL_LAYERS;
    if (!lua_istable(lua, index))
        luaL_error(lua, "layers must be a list of numbers from 1 to 32");
    uint32_t mask = 0;
    for (int i = 1; i <= (int)lua_objlen(lua, index); i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, index, i);
        int layer = (int)yomp_check_count(lua, -1, "a layer", INT32_MAX);
        if (layer < 1 || layer > 32)
            luaL_error(lua, "layers are numbered from 1 to 32");
        else
            mask |= 1u << (layer - 1);
    }
    return mask;
}

static int push_hit(lua_State *lua, bool found, const yomp_hit *hit, const char *measure) {
    if (!found) {
        lua_pushnil(lua);
        return 1;
    }
    lua_createtable(lua, 0, 4);
    yomp_set_point(lua, "point", hit->point);
    yomp_push_vector(lua, hit->normal);
    lua_setfield(lua, -2, "normal");
    yomp_set_number(lua, measure, hit->distance);
    yomp_set_string(lua, "surface", hit->surface);
    yomp_set_string(lua, "thing", hit->thing);
    return 1;
}

static int raycast(lua_State *lua) {
    yomp_world *world = yomp_check_world(lua, 1);
    yomp_point from = yomp_check_point(lua, 2, "from"), to = yomp_check_point(lua, 3, "to");
    yomp_hit hit;
    return push_hit(lua, yomp_world_raycast(world, from, to, mask_at(lua, 4), &hit), &hit, "distance");
}

static yomp_point point_option(lua_State *lua, const char *key) {
    lua_getfield(lua, 2, key);
    return yomp_check_point(lua, -1, key);
}

/// Leaves the option `layers` on top of the stack.
static yomp_capsule capsule_option(lua_State *lua, const char *feet) {
    const double smallest = 0.001, largest = 1000;
    double radius = yomp_number_option(lua, 2, "radius", 0.4),
           height = yomp_number_option(lua, 2, "height", max_double(1.8, 2 * radius));
    if (radius < smallest || height < 2 * radius || height > largest)
        luaL_error(lua, "a capsule needs a radius of at least %f, and a height from twice that radius to %f",
                   smallest, largest);
    yomp_capsule capsule = {(float)radius, (float)height, point_option(lua, feet), {0, 0, 0}};
    if (yomp_push_option(lua, 2, "up", LUA_TNONE))
        capsule.up = yomp_check_vector(lua, lua_gettop(lua), "up");
    lua_getfield(lua, 2, "layers");
    return capsule;
}

static int sweep(lua_State *lua) {
    yomp_world *world = yomp_check_world(lua, 1);
    yomp_check_options(lua, 2, (const char *const[]){"radius", "height", "from", "to", "up", "layers", NULL});
    yomp_point to = point_option(lua, "to");
    yomp_capsule capsule = capsule_option(lua, "from");
    yomp_hit hit;
    return push_hit(lua, yomp_world_sweep(world, capsule, to, mask_at(lua, lua_gettop(lua)), &hit), &hit,
                    "distance");
}

static int overlap(lua_State *lua) {
    yomp_world *world = yomp_check_world(lua, 1);
    yomp_check_options(lua, 2, (const char *const[]){"radius", "height", "at", "up", "layers", NULL});
    yomp_capsule capsule = capsule_option(lua, "at");
    yomp_hit hit;
    return push_hit(lua, yomp_world_overlap(world, capsule, mask_at(lua, lua_gettop(lua)), &hit), &hit,
                    "depth");
}

void yomp_add_query_methods(lua_State *lua) {
    static const luaL_Reg methods[] = {
        {"raycast", raycast}, {"sweep", sweep}, {"overlap", overlap}, {NULL, NULL}};
    luaL_setfuncs(lua, methods, 0);
}
