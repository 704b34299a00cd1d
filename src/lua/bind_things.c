// A map's things, for scripts. A handle holds only a name, so it stays valid across a restore or a reload.
#include "lua/binding.h"
#include "world/things.h"

#define THING_TYPE "yomp.Thing"

/// Its environment is a table that keeps the world alive.
typedef struct handle {
    yomp_world *const *world;
    const char *name; ///< As long-lived as the world.
} handle;

static const handle *check_handle(lua_State *lua) {
    const handle *held = luaL_checkudata(lua, 1, THING_TYPE);
    yomp_check_open(lua, held->world);
    return held;
}

static void push_thing(lua_State *lua, const char *name) {
    *(handle *)lua_newuserdata(lua, sizeof(handle)) = (handle){lua_touserdata(lua, 1), name};
    luaL_setmetatable(lua, THING_TYPE);
    lua_createtable(lua, 1, 0);
    lua_pushvalue(lua, 1);
    yomp_append(lua);
    lua_setfenv(lua, -2);
}

static yomp_thing_info look_up(lua_State *lua, const yomp_world *world, const char *name) {
    yomp_error error;
    yomp_thing_info info = {0};
    int64_t index = yomp_world_find_thing(world, name, &error);
    yomp_succeed(lua, index >= 0 && yomp_world_thing(world, (size_t)index, &info), &error);
    return info;
}

int yomp_get_thing(lua_State *lua) {
    push_thing(lua, look_up(lua, yomp_check_world(lua, 1), luaL_checkstring(lua, 2)).name);
    return 1;
}

int yomp_list_things(lua_State *lua) {
    const yomp_world *world = yomp_check_world(lua, 1);
    yomp_thing_info info;
    lua_newtable(lua);
    for (size_t i = 0; yomp_world_thing(world, i, &info); i++, yomp_append(lua))
        push_thing(lua, info.name);
    return 1;
}

int yomp_get_gravity(lua_State *lua) {
    const yomp_world *world = yomp_check_world(lua, 1);
    yomp_push_vector(lua, yomp_world_gravity(world, yomp_check_place(lua, 2, world, &(double){0})));
    return 1;
}

static void read_paint(lua_State *lua, yomp_command *command) {
    yomp_check_options(lua, 2, (const char *const[]){"colour", "surface", NULL});
    command->colours = yomp_push_option(lua, 2, "colour", LUA_TTABLE);
    if (command->colours)
        command->colour = yomp_check_vector(lua, lua_gettop(lua), "colour");
    command->surface = yomp_string_option(lua, 2, "surface", command->surface);
}

/// Its upvalue is the verb.
static int command(lua_State *lua) {
    const handle *held = check_handle(lua);
    yomp_command given = {.verb = (yomp_verb)lua_tointeger(lua, lua_upvalueindex(1))};
    given.turns = given.verb > YOMP_PAINT && !lua_isnoneornil(lua, 3);
    if (given.turns)
        given.rotate = yomp_check_vector(lua, 3, given.verb == YOMP_SHOVE ? "the spin" : "the rotation");
    if (given.verb == YOMP_PAINT)
        read_paint(lua, &given);
    else if (given.verb == YOMP_SHOVE)
        given.velocity = yomp_check_vector(lua, 2, "the velocity");
    else if (given.verb > YOMP_PAINT)
        given.at = yomp_check_place(lua, 2, *held->world, &(double){0});
    yomp_error error;
    return yomp_succeed(lua, yomp_thing_command(*held->world, held->name, &given, &error), &error);
}

#define FIELDS(FIELD)                                                                                        \
    FIELD(name, lua_pushstring(lua, info.name))                                                              \
    FIELD(kind, lua_pushstring(lua, info.kind))                                                              \
    FIELD(shape, lua_pushstring(lua, info.shape))                                                            \
    FIELD(surface, lua_pushstring(lua, info.surface))                                                        \
    FIELD(position, yomp_push_point(lua, info.at.position))                                                  \
    FIELD(right, yomp_push_vector(lua, info.at.right))                                                       \
    FIELD(up, yomp_push_vector(lua, info.at.up))                                                             \
    FIELD(back, yomp_push_vector(lua, info.at.back))                                                         \
    FIELD(velocity, yomp_push_vector(lua, info.velocity))                                                    \
    FIELD(spin, yomp_push_vector(lua, info.spin))                                                            \
    FIELD(size, yomp_push_vector(lua, info.size))                                                            \
    FIELD(colour, yomp_push_vector(lua, info.colour))                                                        \
    FIELD(occupants, lua_pushnumber(lua, info.occupants))                                                    \
    FIELD(on, lua_pushboolean(lua, info.on))                                                                 \
    FIELD(running, lua_pushboolean(lua, info.running))                                                       \
    FIELD(backward, lua_pushboolean(lua, info.backward))                                                     \
    FIELD(asleep, lua_pushboolean(lua, info.asleep))                                                         \
    FIELD(smoothing, yomp_push_vector(lua, info.smoothing))                                                  \
    FIELD(blocked, lua_pushboolean(lua, info.blocked))

enum { FIELDS(YOMP_AS_NUMBER) };

static int read_field(lua_State *lua) {
    int field = yomp_find_member(lua, "thing", "");
    if (field < 0)
        return 1;
    const handle *held = check_handle(lua);
    yomp_thing_info info = look_up(lua, *held->world, held->name);
    switch (field) { FIELDS(YOMP_AS_CASE) }
    return 1;
}

static int refuse_write(lua_State *lua) {
    return luaL_error(lua, "a thing's '%s' cannot be set: use its methods", luaL_checkstring(lua, 2));
}

void yomp_define_thing(lua_State *lua) {
    static const char *const field_names[] = {FIELDS(YOMP_AS_NAME) NULL};
    static const luaL_Reg methods[] = {{NULL, NULL}}, meta[] = {{"__newindex", refuse_write}, {NULL, NULL}};
    yomp_define_type(lua, THING_TYPE, methods, meta, read_field, field_names);
    for (int verb = 0; yomp_verb_names[verb]; verb++) {
        lua_pushinteger(lua, verb);
        lua_pushcclosure(lua, command, 1);
        lua_setfield(lua, -2, yomp_verb_names[verb]);
    }
}
