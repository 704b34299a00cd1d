// Reading arguments and pushing results.
#include "lua/binding.h"

#include <string.h>

static bool names_a_line(const char *message) {
    const char *end = strstr(message, ": "), *digits = end;
    while (digits && digits > message && yomp_is_digit(digits[-1]))
        digits--;
    return digits != end && digits > message && digits[-1] == ':';
}

int yomp_raise_error(lua_State *lua, const yomp_error *error) {
    const char *message = error->message;
    if (strncmp(message, YOMP_TABLE_PATH ":", strlen(YOMP_TABLE_PATH ":")) == 0)
        return luaL_error(lua, "%s", strstr(message, ": ") + 2);
    if (!names_a_line(message))
        return luaL_error(lua, "%s", message);
    lua_pushstring(lua, message);
    return lua_error(lua);
}

int yomp_succeed(lua_State *lua, bool succeeded, const yomp_error *error) {
    return succeeded ? 0 : yomp_raise_error(lua, error);
}

int yomp_push_outcome(lua_State *lua, bool succeeded, const yomp_error *error) {
    if (succeeded) {
        lua_pushboolean(lua, true);
        return 1;
    }
    lua_pushnil(lua);
    lua_pushstring(lua, error->message);
    return 2;
}

void yomp_check_options(lua_State *lua, int index, const char *const *keys) {
    lua_settop(lua, index);
    if (lua_isnil(lua, index)) {
        lua_newtable(lua);
        lua_replace(lua, index);
    }
    luaL_checktype(lua, index, LUA_TTABLE);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING)
            luaL_error(lua, "every option needs a name, as in { %s = ... }", keys[0]);
        if (yomp_find_name(keys, lua_tostring(lua, -2), NULL) >= 0)
            continue;
        yomp_guess guess = {.wrong = lua_tostring(lua, -2)};
        yomp_find_name(keys, guess.wrong, &guess);
        luaL_error(lua, "unknown key '%s'%s", guess.wrong, yomp_guess_hint(&guess));
    }
}

bool yomp_push_option(lua_State *lua, int table, const char *key, int type) {
    lua_getfield(lua, table, key);
    if (lua_isnil(lua, -1)) {
        lua_pop(lua, 1);
        return false;
    }
    if (type != LUA_TNONE && lua_type(lua, -1) != type)
        luaL_error(lua, "%s must be a %s, not a %s", key, lua_typename(lua, type), luaL_typename(lua, -1));
    return true;
}

double yomp_check_finite(lua_State *lua, int index, const char *what) {
    if (lua_type(lua, index) != LUA_TNUMBER)
        luaL_error(lua, "%s must be a number, not %s", what, luaL_typename(lua, index));
    if (!isfinite(lua_tonumber(lua, index)))
        luaL_error(lua, "%s must be finite, not %s", what,
                   isnan(lua_tonumber(lua, index)) ? "NaN" : "infinite");
    return lua_tonumber(lua, index);
}

float yomp_check_float(lua_State *lua, int index, const char *what) {
    return (float)clamp_double(yomp_check_finite(lua, index, what), -1e30, 1e30);
}

double yomp_check_count(lua_State *lua, int index, const char *what, double most) {
    double number = yomp_check_finite(lua, index, what);
    if (number < 0 || number > most || number != yomp_floor(number))
        luaL_error(lua, "%s must be a whole number from 0 to %f, not %f", what, most, number);
    return number;
}

double yomp_number_option(lua_State *lua, int table, const char *key, double otherwise) {
    return yomp_push_option(lua, table, key, LUA_TNUMBER) ? yomp_check_finite(lua, -1, key) : otherwise;
}

const char *yomp_string_option(lua_State *lua, int table, const char *key, const char *otherwise) {
    return yomp_push_option(lua, table, key, LUA_TSTRING) ? lua_tostring(lua, -1) : otherwise;
}

int yomp_whole_option(lua_State *lua, int table, const char *key, int otherwise) {
    return yomp_push_option(lua, table, key, LUA_TNUMBER) ? (int)yomp_check_count(lua, -1, key, INT32_MAX)
                                                          : otherwise;
}

bool yomp_flag_option(lua_State *lua, int table, const char *key, bool otherwise) {
    return yomp_push_option(lua, table, key, LUA_TBOOLEAN) ? lua_toboolean(lua, -1) : otherwise;
}

yomp_point yomp_check_point(lua_State *lua, int index, const char *what) {
    static const char *const keys[] = {"x", "y", "z"};
    double parts[3];
    lua_pushvalue(lua, index);
    for (int i = 0; i < 3; i++) {
        if (lua_istable(lua, -1) && lua_objlen(lua, -1) == 3)
            lua_rawgeti(lua, -1, i + 1);
        else if (lua_istable(lua, -1))
            lua_getfield(lua, -1, keys[i]);
        else
            lua_pushnil(lua);
        if (lua_type(lua, -1) != LUA_TNUMBER)
            luaL_error(lua, "%s must be three numbers, as { 1, 2, 3 } or { x = 1, y = 2, z = 3 }", what);
        parts[i] = yomp_check_finite(lua, -1, what);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    yomp_point point = {parts[0] + 0.0, parts[1] + 0.0, parts[2] + 0.0};
    if (!point_in_range(point))
        luaL_error(lua, "%s must be within %f km of the origin", what, YOMP_MAX_COORDINATE / 1000);
    return point;
}

yomp_vec3 yomp_check_vector(lua_State *lua, int index, const char *what) {
    return point_sub(yomp_check_point(lua, index, what), (yomp_point){0, 0, 0});
}

yomp_point yomp_check_place(lua_State *lua, int index, const yomp_world *world, double *yaw) {
    if (lua_type(lua, index) != LUA_TSTRING)
        return yomp_check_point(lua, index, "a position");
    yomp_point at = {0, 0, 0};
    yomp_guess guess = {.wrong = lua_tostring(lua, index)};
    if (yomp_world_marker(world, guess.wrong, &at, yaw))
        return at;
    for (size_t i = 0; i < world->level->markers.count; i++)
        yomp_guess_offer(&guess, world->level->markers.items[i].name);
    luaL_error(lua, "unknown marker '%s'%s", guess.wrong, yomp_guess_hint(&guess));
    return at;
}

typedef struct data_job {
    yomp_conversion conversion;
    yomp_value *value;
} data_job;

static int convert_data(lua_State *lua) {
    data_job *job = lua_touserdata(lua, 1);
    yomp_convert(lua, &job->conversion, job->value);
    return 0;
}

const yomp_value *yomp_check_data(lua_State *lua, int index, const yomp_limits *limits, yomp_arena *arena) {
    yomp_error error;
    data_job job;
    lua_pushvalue(lua, index);
    lua_pushcfunction(lua, convert_data);
    lua_pushlightuserdata(lua, &job);
    lua_pushvalue(lua, -3);
    job.conversion = (yomp_conversion){arena, yomp_make_source(arena, YOMP_TABLE_PATH, "", 0, NULL),
                                       .values_left = limits->values};
    job.value = yomp_arena_take(arena, sizeof(yomp_value));
    if (job.value && job.conversion.source && lua_pcall(lua, 2, 0, 0) == 0) {
        lua_pop(lua, 1);
        return job.value;
    }
    const char *cause = lua_isstring(lua, -1) ? strstr(lua_tostring(lua, -1), ": ") : NULL;
    yomp_fail(&error, "%s", cause ? cause + 2 : "out of memory");
    yomp_arena_free(arena);
    yomp_raise_error(lua, &error);
    return NULL;
}

const char *yomp_check_profile(lua_State *lua, int index, const char *what) {
    if (lua_type(lua, index) == LUA_TSTRING)
        return lua_tostring(lua, index);
    if (!lua_istable(lua, index))
        luaL_error(lua, "%s must be a name or a profile table, not %s", what, luaL_typename(lua, index));
    yomp_arena arena = {0};
    yomp_text text = {0};
    yomp_write_value(yomp_check_data(lua, index, &yomp_profile_limits, &arena), &text);
    yomp_arena_free(&arena);
    lua_pushstring(lua, yomp_text_whole(&text));
    yomp_text_free(&text);
    if (lua_isnil(lua, -1))
        luaL_error(lua, "out of memory");
    lua_replace(lua, index);
    return lua_tostring(lua, index);
}

void yomp_require_vectors(lua_State *lua) {
    lua_getglobal(lua, "require");
    lua_pushliteral(lua, "yomp.vector");
    lua_call(lua, 1, 0);
}

void yomp_push_value(lua_State *lua, const yomp_value *value) {
    luaL_checkstack(lua, 2, "nested tables");
    if (value->type == YOMP_BOOLEAN)
        lua_pushboolean(lua, value->boolean);
    else if (value->type == YOMP_NUMBER)
        lua_pushnumber(lua, value->number);
    else if (value->type == YOMP_STRING)
        lua_pushstring(lua, value->string);
    if (value->type != YOMP_TABLE)
        return;
    lua_createtable(lua, value->item_count, value->entry_count);
    for (int i = 0; i < value->item_count + value->entry_count; i++) {
        yomp_push_value(lua, &value->children[i]);
        if (value->children[i].key)
            lua_setfield(lua, -2, value->children[i].key);
        else
            lua_rawseti(lua, -2, i + 1);
    }
}

void yomp_push_point(lua_State *lua, yomp_point point) {
    lua_createtable(lua, 0, 3);
    yomp_set_number(lua, "x", point.x + 0.0);
    yomp_set_number(lua, "y", point.y + 0.0);
    yomp_set_number(lua, "z", point.z + 0.0);
    luaL_setmetatable(lua, "yomp.Vector");
}

void yomp_push_vector(lua_State *lua, yomp_vec3 vector) {
    yomp_push_point(lua, (yomp_point){vector.x, vector.y, vector.z});
}

void yomp_set_string(lua_State *lua, const char *key, const char *value) {
    if (!value)
        return;
    lua_pushstring(lua, value);
    lua_setfield(lua, -2, key);
}

void yomp_set_number(lua_State *lua, const char *key, double value) {
    lua_pushnumber(lua, value);
    lua_setfield(lua, -2, key);
}

void yomp_set_boolean(lua_State *lua, const char *key, bool value) {
    lua_pushboolean(lua, value);
    lua_setfield(lua, -2, key);
}

void yomp_set_point(lua_State *lua, const char *key, yomp_point value) {
    yomp_push_point(lua, value);
    lua_setfield(lua, -2, key);
}

void yomp_append(lua_State *lua) {
    lua_rawseti(lua, -2, (int)lua_objlen(lua, -2) + 1);
}

void yomp_define_type(lua_State *lua, const char *name, const luaL_Reg *methods, const luaL_Reg *meta,
                      lua_CFunction read, const char *const *fields) {
    lua_newtable(lua);
    luaL_setfuncs(lua, methods, 0);
    luaL_newmetatable(lua, name);
    luaL_setfuncs(lua, meta, 0);
    lua_pushvalue(lua, -2);
    lua_newtable(lua);
    for (int i = 0; fields[i]; i++)
        yomp_set_number(lua, fields[i], i);
    lua_pushcclosure(lua, read, 2);
    lua_setfield(lua, -2, "__index");
    lua_pop(lua, 1);
}

int yomp_find_member(lua_State *lua, const char *noun, const char *advice) {
    for (int table = 2; table >= 1; table--) {
        lua_pushvalue(lua, 2);
        lua_rawget(lua, lua_upvalueindex(table));
        if (!lua_isnil(lua, -1))
            return table == 2 ? (int)lua_tointeger(lua, -1) : -1;
    }
    yomp_guess guess = {.wrong = luaL_checkstring(lua, 2)};
    for (int table = 2; table >= 1; table--)
        for (lua_pushnil(lua); lua_next(lua, lua_upvalueindex(table)); lua_pop(lua, 1))
            if (lua_type(lua, -2) == LUA_TSTRING)
                yomp_guess_offer(&guess, lua_tostring(lua, -2));
    return luaL_error(lua, "a %s has no '%s'%s", noun, guess.wrong,
                      guess.best[0] ? yomp_guess_hint(&guess) : advice);
}
