// The world, for scripts.
#include "lua/binding.h"

#include <inttypes.h>
#include <stdio.h>

/// What a world costs at least, in kB. Lua's collector sees only a pointer, so it is told.
enum { WORLD_WEIGHT = 1024 };

yomp_world *yomp_check_open(lua_State *lua, yomp_world *const *handle) {
    if (!*handle) {
        luaL_error(lua, "the world is closed");
        __builtin_unreachable();
    }
    return *handle;
}

yomp_world *yomp_check_world(lua_State *lua, int index) {
    return yomp_check_open(lua, luaL_checkudata(lua, index, YOMP_WORLD_TYPE));
}

yomp_world **yomp_push_world_handle(lua_State *lua) {
    lua_gc(lua, LUA_GCSTEP, WORLD_WEIGHT);
    yomp_world **handle = lua_newuserdata(lua, sizeof(yomp_world *));
    *handle = NULL;
    luaL_setmetatable(lua, YOMP_WORLD_TYPE);
    // Its environment keeps the handles of its characters.
    lua_newtable(lua);
    lua_setfenv(lua, -2);
    return handle;
}

int yomp_new_world(lua_State *lua) {
    yomp_check_options(lua, 1,
                       (const char *const[]){"map", "hz", "seed", "threads", "dir", "lanes", "record", NULL});
    yomp_world_def def = yomp_default_world_def();
    def.hz = yomp_number_option(lua, 1, "hz", def.hz);
    def.threads = yomp_whole_option(lua, 1, "threads", def.threads);
    def.lanes = yomp_whole_option(lua, 1, "lanes", def.lanes);
    if (yomp_push_option(lua, 1, "seed", LUA_TNUMBER))
        def.seed = (uint64_t)yomp_check_count(lua, -1, "seed", YOMP_LARGEST_WHOLE);
    def.dir = yomp_string_option(lua, 1, "dir", def.dir);
    lua_getfield(lua, 1, "record");
    const char *stream = lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : NULL;
    bool records = stream || yomp_flag_option(lua, 1, "record", false);
    const yomp_outfit *shared = yomp_shared_outfit(lua);
    yomp_world **handle = yomp_push_world_handle(lua);
    int index = lua_gettop(lua);

    yomp_arena arena = {0};
    const yomp_value *table = NULL;
    lua_getfield(lua, 1, "map");
    if (lua_istable(lua, -1))
        table = yomp_check_data(lua, lua_gettop(lua), &yomp_map_limits, &arena);
    else if (lua_type(lua, -1) == LUA_TSTRING)
        def.map = lua_tostring(lua, -1);
    else if (!lua_isnil(lua, -1))
        return luaL_error(lua, "map must be a name, a path or a table, not a %s", luaL_typename(lua, -1));
    yomp_error error;
    *handle = yomp_world_create_with(&def, table, &arena, shared, &error);
    yomp_arena_free(&arena);
    bool made = *handle && (!records || yomp_world_record(*handle, stream, &error));
    lua_settop(lua, index);
    return made ? 1 : yomp_raise_error(lua, &error);
}

static int close_world(lua_State *lua) {
    yomp_world **handle = luaL_checkudata(lua, 1, YOMP_WORLD_TYPE);
    yomp_close_peer_of(lua, 1);
    yomp_world_destroy(*handle);
    *handle = NULL;
    return 0;
}

static int spawn(lua_State *lua) {
    yomp_world *world = yomp_check_world(lua, 1);
    yomp_check_options(
        lua, 2, (const char *const[]){"character", "weapon", "at", "yaw", "team", "collide", "pose", NULL});
    yomp_spawn_def def = yomp_default_spawn_def();
    if (yomp_push_option(lua, 2, "character", LUA_TNONE))
        def.character = yomp_check_profile(lua, lua_gettop(lua), "character");
    if (yomp_push_option(lua, 2, "weapon", LUA_TNONE))
        def.weapon = yomp_check_profile(lua, lua_gettop(lua), "weapon");
    if (yomp_push_option(lua, 2, "at", LUA_TNONE))
        def.at = yomp_check_place(lua, -1, world, &def.yaw);
    def.yaw = yomp_number_option(lua, 2, "yaw", def.yaw);
    def.team = yomp_whole_option(lua, 2, "team", def.team);
    def.collide = yomp_flag_option(lua, 2, "collide", def.collide);
    def.pose = yomp_flag_option(lua, 2, "pose", def.pose);
    yomp_error error;
    yomp_id id = yomp_spawn(world, &def, &error);
    yomp_succeed(lua, id, &error);
    yomp_push_character(lua, 1, id);
    return 1;
}

static int despawn(lua_State *lua) {
    yomp_world *world = yomp_check_world(lua, 1);
    yomp_id id = yomp_check_id(lua, 2, world);
    return yomp_despawn(world, id)
               ? 0
               : luaL_error(lua, "there is no character or item %f in this world", (double)id);
}

static int character(lua_State *lua) {
    const yomp_world *world = yomp_check_world(lua, 1);
    yomp_id id = yomp_check_id(lua, 2, world);
    if (yomp_place_of(world, id, NULL) < 0)
        lua_pushnil(lua);
    else
        yomp_push_character(lua, 1, id);
    return 1;
}

static int characters(lua_State *lua) {
    const yomp_world *world = yomp_check_world(lua, 1);
    lua_createtable(lua, (int)world->count, 0);
    for (uint32_t place = 0; place < world->count; place++) {
        yomp_push_character(lua, 1, yomp_character_at(world, place)->id);
        lua_rawseti(lua, -2, (int)place + 1);
    }
    return 1;
}

static int near(lua_State *lua) {
    yomp_world *world = yomp_check_world(lua, 1);
    yomp_point centre = yomp_check_place(lua, 2, world, &(double){0});
    double radius = yomp_check_finite(lua, 3, "the radius");
    yomp_id *ids = lua_newuserdata(lua, (world->count + 1) * sizeof(yomp_id));
    size_t count = yomp_find_near(world, centre, (float)clamp_double(radius, 0, YOMP_MAX_COORDINATE), ids);
    lua_createtable(lua, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        yomp_push_character(lua, 1, ids[i]);
        yomp_append(lua);
    }
    return 1;
}

static int step(lua_State *lua) {
    yomp_world *world = yomp_check_world(lua, 1);
    yomp_world_step(
        world, lua_isnoneornil(lua, 2) ? 1 : (int)yomp_check_count(lua, 2, "the number of ticks", INT32_MAX));
    return 0;
}

static int advance(lua_State *lua) {
    yomp_world *world = yomp_check_world(lua, 1);
    double seconds = yomp_check_finite(lua, 2, "the time");
    luaL_argcheck(lua, seconds >= 0, 2, "time cannot be negative");
    yomp_frame frame = yomp_world_advance(world, seconds);
    lua_pushinteger(lua, frame.ticks);
    lua_pushnumber(lua, frame.blend);
    return 2;
}

static int pause_world(lua_State *lua) {
    yomp_world_pause(yomp_check_world(lua, 1), lua_isnone(lua, 2) || lua_toboolean(lua, 2));
    return 0;
}

static int time_scale(lua_State *lua) {
    yomp_world *world = yomp_check_world(lua, 1);
    double scale = yomp_check_finite(lua, 2, "the time scale");
    luaL_argcheck(lua, scale >= 0 && scale <= 100, 2, "the time scale must be from 0 to 100");
    yomp_world_time_scale(world, scale);
    return 0;
}

static int snapshot(lua_State *lua) {
    const yomp_world *world = yomp_check_world(lua, 1);
    size_t size = yomp_world_snapshot(world, NULL, 0);
    char *bytes = lua_newuserdata(lua, size);
    lua_pushlstring(lua, bytes, yomp_world_snapshot(world, bytes, size));
    return 1;
}

static int restore(lua_State *lua) {
    yomp_world *world = yomp_check_world(lua, 1);
    size_t size;
    const char *bytes = luaL_checklstring(lua, 2, &size);
    yomp_error error;
    return yomp_succeed(lua, yomp_world_restore(world, bytes, size, &error), &error);
}

static int hash(lua_State *lua) {
    char digits[17];
    snprintf(digits, sizeof digits, "%016" PRIx64, yomp_world_hash(yomp_check_world(lua, 1)));
    lua_pushstring(lua, digits);
    return 1;
}

static int reload(lua_State *lua) {
    yomp_error error;
    yomp_reload_result result = yomp_world_reload(yomp_check_world(lua, 1), &error);
    return yomp_push_outcome(lua, result != YOMP_RELOAD_FAILED, &error);
}

static int events(lua_State *lua) {
    yomp_world *world = yomp_check_world(lua, 1);
    lua_newtable(lua);
    int count = 0;
    for (yomp_event event; yomp_world_next_event(world, &event); lua_rawseti(lua, -2, ++count)) {
        lua_createtable(lua, 0, 8);
        yomp_set_string(lua, "name", event.name);
        yomp_set_number(lua, "tick", (double)event.tick);
        yomp_set_number(lua, "character", event.character);
        yomp_set_string(lua, "subject", event.subject);
        yomp_set_string(lua, "reason", event.reason);
        yomp_set_string(lua, "detail", event.detail);
        yomp_set_number(lua, "value", event.value);
        yomp_set_point(lua, "position", event.position);
        if (event.other)
            yomp_set_number(lua, "other", event.other);
        if (event.data) {
            yomp_push_parcel(lua, event.data, event.data_size);
            lua_setfield(lua, -2, "data");
        }
    }
    return 1;
}

static int marker(lua_State *lua) {
    luaL_checktype(lua, 2, LUA_TSTRING);
    double yaw = 0;
    yomp_push_point(lua, yomp_check_place(lua, 2, yomp_check_world(lua, 1), &yaw));
    lua_pushnumber(lua, yaw);
    return 2;
}

static int items(lua_State *lua) {
    const yomp_world *world = yomp_check_world(lua, 1);
    yomp_item_state item;
    lua_newtable(lua);
    for (size_t i = 0; yomp_world_item(world, i, &item); i++, yomp_append(lua)) {
        lua_newtable(lua);
        yomp_set_number(lua, "id", item.id);
        yomp_set_string(lua, "weapon", item.weapon);
        yomp_set_point(lua, "position", item.position);
    }
    return 1;
}

static int projectiles(lua_State *lua) {
    const yomp_world *world = yomp_check_world(lua, 1);
    yomp_projectile_state projectile;
    lua_newtable(lua);
    for (size_t i = 0; yomp_world_projectile(world, i, &projectile); i++, yomp_append(lua)) {
        lua_newtable(lua);
        yomp_set_number(lua, "owner", projectile.owner);
        yomp_set_string(lua, "weapon", projectile.weapon);
        yomp_set_point(lua, "position", projectile.position);
        yomp_push_vector(lua, projectile.velocity);
        lua_setfield(lua, -2, "velocity");
    }
    return 1;
}

static const char *const field_names[] = {
    "tick",           "time",     "hz",           "triangles", "dropped_triangles",
    "dropped_events", "revision", "failed_hooks", NULL};

static int read_field(lua_State *lua) {
    int field = yomp_find_member(lua, "world", "");
    if (field < 0)
        return 1;
    const yomp_world *world = yomp_check_world(lua, 1);
    const yomp_mesh *mesh = &world->level->terrain.mesh;
    const double values[] = {(double)world->totals.tick,
                             yomp_world_time(world),
                             world->clock.hz,
                             (double)mesh->triangle_count,
                             (double)mesh->dropped,
                             (double)yomp_world_dropped_events(world),
                             world->revision,
                             world->totals.failed_hook_count};
    lua_pushnumber(lua, values[field]);
    return 1;
}

void yomp_define_world(lua_State *lua) {
    static const luaL_Reg methods[] = {{"spawn", spawn},
                                       {"despawn", despawn},
                                       {"character", character},
                                       {"characters", characters},
                                       {"near", near},
                                       {"step", step},
                                       {"advance", advance},
                                       {"pause", pause_world},
                                       {"time_scale", time_scale},
                                       {"snapshot", snapshot},
                                       {"restore", restore},
                                       {"hash", hash},
                                       {"reload", reload},
                                       {"events", events},
                                       {"marker", marker},
                                       {"markers", yomp_list_markers},
                                       {"routes", yomp_list_routes},
                                       {"thing", yomp_get_thing},
                                       {"things", yomp_list_things},
                                       {"camera", yomp_new_camera},
                                       {"gravity", yomp_get_gravity},
                                       {"items", items},
                                       {"projectiles", projectiles},
                                       {"close", close_world},
                                       {NULL, NULL}};
    static const luaL_Reg meta[] = {{"__gc", close_world}, {NULL, NULL}};
    yomp_define_type(lua, YOMP_WORLD_TYPE, methods, meta, read_field, field_names);
    yomp_add_query_methods(lua);
    yomp_add_recording_methods(lua);
    yomp_add_tuning_methods(lua);
}
