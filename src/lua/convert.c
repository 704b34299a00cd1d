// Lua values into plain data.
#include "lua/sandbox.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST_TABLE = 32 };

/// A table being converted: its place on the stack, and that of its lines, which may be nil.
typedef struct open_table {
    int index, lines, depth;
} open_table;

static void convert(lua_State *lua, yomp_conversion *conversion, yomp_value *value, int depth);

static void refuse(lua_State *lua, const yomp_value *value, const char *problem, const char *detail) {
    lua_pushfstring(lua, "profile:%d: ", value->line);
    if (value->key)
        lua_pushfstring(lua, "'%s' %s%s", value->key, problem, detail);
    else
        lua_pushfstring(lua, "%s %s%s", value->type == YOMP_TABLE ? "a table" : "a value", problem, detail);
    lua_concat(lua, 2);
    lua_error(lua);
}

static const char *copy_string(lua_State *lua, yomp_conversion *conversion, const yomp_value *value,
                               int index) {
    size_t size;
    const char *string = lua_tolstring(lua, index, &size);
    if (strlen(string) != size)
        refuse(lua, value, "holds a NUL byte", "");
    // One string may stand in many places, so each use counts for the values that would fill its room.
    if (size / sizeof *value > conversion->values_left)
        refuse(lua, value, "makes the file hold more values than its limit", "");
    conversion->values_left -= size / sizeof *value;
    const char *copy = yomp_arena_copy(conversion->arena, string, size);
    if (!copy)
        refuse(lua, value, "cannot be read: out of memory", "");
    return copy;
}

/// Pops a key, and gives the line on which it was written.
static int line_of_key(lua_State *lua, open_table table, int otherwise) {
    if (lua_istable(lua, table.lines))
        lua_rawget(lua, table.lines);
    int line =
        lua_istable(lua, table.lines) && lua_isnumber(lua, -1) ? (int)lua_tointeger(lua, -1) : otherwise;
    lua_pop(lua, 1);
    return line;
}

static int by_key(const void *a, const void *b) {
    return strcmp(((const yomp_value *)a)->key, ((const yomp_value *)b)->key);
}

static void count_children(lua_State *lua, open_table table, yomp_value *value) {
    double highest = 0;
    value->item_count = value->entry_count = 0;
    for (lua_pushnil(lua); lua_next(lua, table.index); lua_pop(lua, 1)) {
        double index = lua_type(lua, -2) == LUA_TNUMBER ? lua_tonumber(lua, -2) : 0;
        if (lua_type(lua, -2) == LUA_TSTRING)
            value->entry_count++;
        else if (index >= 1 && index <= INT32_MAX && index == (int)index)
            value->item_count++;
        else
            refuse(lua, value, "has a key that is neither a name nor a place in a list", "");
        highest = index > highest ? index : highest;
    }
    if (highest != value->item_count)
        refuse(lua, value, "has a gap among its items", " (is one of them nil?)");
}

static void convert_children(lua_State *lua, yomp_conversion *conversion, open_table table,
                             yomp_value *value) {
    count_children(lua, table, value);
    size_t count = (size_t)value->item_count + (size_t)value->entry_count;
    if (count > conversion->values_left)
        refuse(lua, value, "makes the file hold more values than its limit", "");
    yomp_value *children = yomp_arena_take(conversion->arena, count * sizeof *children);
    if (!children) {
        refuse(lua, value, "cannot be read: out of memory", "");
        return;
    }
    conversion->values_left -= count;
    value->children = children;
    yomp_value *entry = children + value->item_count;
    for (lua_pushnil(lua); lua_next(lua, table.index); lua_pop(lua, 1))
        if (lua_type(lua, -2) == LUA_TSTRING)
            (entry++)->key = copy_string(lua, conversion, value, -2);
    qsort(children + value->item_count, (size_t)value->entry_count, sizeof *children, by_key);
    for (size_t i = 0; i < count; i++) {
        if (children[i].key)
            lua_pushstring(lua, children[i].key);
        else
            lua_pushinteger(lua, (lua_Integer)i + 1);
        lua_pushvalue(lua, -1);
        children[i].line =
            line_of_key(lua, table, i && !children[i].key ? children[i - 1].line : value->line);
        lua_rawget(lua, table.index);
        convert(lua, conversion, &children[i], table.depth + 1);
        lua_pop(lua, 1);
    }
}

static void convert_table(lua_State *lua, yomp_conversion *conversion, yomp_value *value, int depth) {
    if (depth == DEEPEST_TABLE)
        refuse(lua, value, lua_pushfstring(lua, "is nested too deeply: the limit is %d", DEEPEST_TABLE),
               " (does a table contain itself?)");
    luaL_checkstack(lua, 8, "nested tables");
    open_table table = {lua_gettop(lua), lua_gettop(lua) + 1, depth};
    lua_pushnil(lua);
    if (conversion->places) {
        lua_pushvalue(lua, table.index);
        lua_rawget(lua, conversion->places);
        lua_replace(lua, table.lines);
    }
    // The line of its opening brace is kept under 0. A table under a key is known by the key's line.
    lua_pushinteger(lua, 0);
    int opening = line_of_key(lua, table, value->line);
    value->line = value->key ? value->line : opening;
    convert_children(lua, conversion, table, value);
    lua_settop(lua, table.index);
}

static void convert(lua_State *lua, yomp_conversion *conversion, yomp_value *value, int depth) {
    value->source = conversion->source;
    int type = lua_type(lua, -1);
    if (type == LUA_TBOOLEAN) {
        value->type = YOMP_BOOLEAN;
        value->boolean = lua_toboolean(lua, -1);
    } else if (type == LUA_TNUMBER) {
        value->type = YOMP_NUMBER;
        value->number = lua_tonumber(lua, -1) + 0.0;
    } else if (type == LUA_TSTRING) {
        value->type = YOMP_STRING;
        value->string = copy_string(lua, conversion, value, -1);
    } else if (type == LUA_TTABLE) {
        value->type = YOMP_TABLE;
        convert_table(lua, conversion, value, depth);
    } else if (type == LUA_TFUNCTION && conversion->functions) {
        value->type = YOMP_FUNCTION;
        value->function = (int)lua_objlen(lua, conversion->functions) + 1;
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, conversion->functions, value->function);
    } else if (type == LUA_TFUNCTION) {
        refuse(lua, value, "is a function, and a table given in a script may hold none",
               " (put it in a file)");
    } else {
        refuse(lua, value, "is not plain data, but ", lua_typename(lua, type));
    }
}

void yomp_convert(lua_State *lua, yomp_conversion *conversion, yomp_value *value) {
    convert(lua, conversion, value, 0);
}
