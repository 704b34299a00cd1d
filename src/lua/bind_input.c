// The table that `character:input` takes.
#include "lua/binding.h"

#include <string.h>

static float axis_at(lua_State *lua, int table, int place, const char *key) {
    lua_rawgeti(lua, table, place);
    if (lua_isnil(lua, -1))
        lua_getfield(lua, table, key);
    if (lua_type(lua, -1) != LUA_TNUMBER || lua_objlen(lua, table) > 2)
        luaL_error(lua, "move must be two numbers, as { right, forward }");
    return yomp_check_float(lua, -1, "move");
}

/// False if the key is none of the analogue inputs.
static bool read_analogue(lua_State *lua, const char *key, int index, yomp_input *input) {
    if (strcmp(key, "move") == 0) {
        if (!lua_istable(lua, index))
            luaL_error(lua, "move must be two numbers, as { right, forward }");
        input->move_x = axis_at(lua, index, 1, "x");
        input->move_y = axis_at(lua, index, 2, "y");
    } else if (strcmp(key, "yaw") == 0) {
        input->yaw = (float)yomp_wrap_degrees(yomp_check_finite(lua, index, key));
    } else if (strcmp(key, "pitch") == 0 || strcmp(key, "rise") == 0) {
        *(*key == 'p' ? &input->pitch : &input->rise) =
            (float)clamp_double(yomp_check_finite(lua, index, key), -90, 90);
    } else if (strcmp(key, "camera") == 0) {
        input->camera = yomp_check_vector(lua, index, key);
    } else {
        return false;
    }
    return true;
}

static void check_button(lua_State *lua, const yomp_world *world, uint32_t place, const char *key,
                         int index) {
    static const char *const analogue[] = {"move", "yaw", "pitch", "rise", "camera", NULL};
    yomp_error error;
    if (!yomp_knows_button(world, yomp_character_at(world, place), key, &error)) {
        yomp_guess guess = {.wrong = key};
        yomp_find_name(analogue, key, &guess);
        yomp_find_in(yomp_kit_at(world, place), YOMP_BUTTONS, key, &guess);
        luaL_error(lua, "unknown input '%s'%s", key, yomp_guess_hint(&guess));
    }
    if (!lua_isboolean(lua, index))
        luaL_error(lua, "%s must be true or false, not a %s", key, luaL_typename(lua, index));
}

/// Everything is checked before anything is changed.
void yomp_give_input(lua_State *lua, yomp_world *world, uint32_t place) {
    enum { BUTTONS = 3, KEY, VALUE };
    yomp_id id = yomp_character_at(world, place)->id;
    yomp_error error;
    luaL_checktype(lua, 2, LUA_TTABLE);
    yomp_input wanted;
    yomp_character_get_input(world, id, &wanted);
    const char *buttons[YOMP_MAX_BUTTONS];
    int count = 0;
    lua_settop(lua, BUTTONS);
    for (lua_pushnil(lua); lua_next(lua, 2); lua_settop(lua, KEY)) {
        if (lua_type(lua, KEY) != LUA_TSTRING)
            luaL_error(lua, "every input needs a name, as in { move = { 0, 1 } }");
        const char *key = lua_tostring(lua, KEY);
        if (read_analogue(lua, key, VALUE, &wanted))
            continue;
        check_button(lua, world, place, key, VALUE);
        luaL_argcheck(lua, count < YOMP_MAX_BUTTONS, 2, "too many buttons");
        // In order of name, since a table's own order changes from run to run.
        int at = count++;
        for (; at && strcmp(buttons[at - 1], key) > 0; at--)
            buttons[at] = buttons[at - 1];
        buttons[at] = key;
    }
    yomp_succeed(lua, yomp_character_set_input(world, id, &wanted, &error), &error);
    for (int i = 0; i < count; i++, lua_pop(lua, 1)) {
        lua_getfield(lua, 2, buttons[i]);
        yomp_succeed(lua, yomp_character_hold(world, id, buttons[i], lua_toboolean(lua, -1), &error), &error);
    }
}
