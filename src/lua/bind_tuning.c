// A world's methods for live tuning.
#include "lua/binding.h"
#include "lua/tuning.h"

static yomp_content_kind check_kind(lua_State *lua, int index) {
    static const char *const names[] = {"character", "weapon", "rig", NULL};
    static const yomp_content_kind kinds[] = {YOMP_CHARACTERS, YOMP_WEAPONS, YOMP_RIGS};
    return kinds[luaL_checkoption(lua, index, NULL, names)];
}

static int tune(lua_State *lua) {
    enum { WORLD = 1, KIND, NAME, FIELD, VALUE };
    lua_settop(lua, VALUE);
    yomp_world *world = yomp_check_world(lua, WORLD);
    yomp_content_kind kind = check_kind(lua, KIND);
    const char *name = luaL_checkstring(lua, NAME), *field = luaL_checkstring(lua, FIELD), *literal = NULL;
    if (!lua_isnil(lua, VALUE)) {
        lua_getglobal(lua, "require");
        lua_pushliteral(lua, "yomp.lua_text");
        lua_call(lua, 1, 1);
        lua_getfield(lua, -1, "value");
        lua_pushvalue(lua, VALUE);
        lua_call(lua, 1, 1);
        literal = lua_tostring(lua, -1);
    }
    yomp_error error;
    return yomp_push_outcome(lua, yomp_tune(world, kind, name, field, literal, &error), &error);
}

static int save_tuning(lua_State *lua) {
    yomp_error error;
    return yomp_push_outcome(lua, yomp_save_tuning(yomp_check_world(lua, 1), &error), &error);
}

static int revert_tuning(lua_State *lua) {
    yomp_error error;
    return yomp_push_outcome(lua, yomp_revert_tuning(yomp_check_world(lua, 1), &error), &error);
}

static int unsaved(lua_State *lua) {
    const yomp_drafts *drafts = yomp_drafts_of(yomp_check_world(lua, 1));
    lua_newtable(lua);
    for (size_t file = 0; file < drafts->files.count; file++) {
        const yomp_draft *draft = &drafts->files.items[file];
        for (size_t i = 0; i < draft->settings.count; i++) {
            const yomp_setting *setting = &draft->settings.items[i];
            if (setting->is_copy)
                continue;
            lua_newtable(lua);
            yomp_set_string(lua, "path", draft->path.bytes);
            yomp_set_string(lua, "field", setting->field);
            yomp_set_string(lua, "value", setting->literal.bytes);
            yomp_set_string(lua, "was", setting->replaced.source.bytes);
            yomp_set_boolean(lua, "computed", setting->replaced.computed);
            yomp_append(lua);
        }
    }
    return 1;
}

static void add_knob(void *user, const yomp_knob *knob) {
    lua_State *lua = user;
    lua_newtable(lua);
    yomp_set_string(lua, "field", knob->field);
    if (knob->kind == YOMP_KNOB_NUMBER)
        yomp_set_number(lua, "value", knob->number);
    else if (knob->kind == YOMP_KNOB_FLAG)
        yomp_set_boolean(lua, "value", knob->number != 0);
    else if (knob->kind == YOMP_KNOB_CHOICE)
        yomp_set_string(lua, "value", knob->about->choices[(int)knob->number]);
    else
        yomp_set_string(lua, "expression", knob->text);
    yomp_set_string(lua, "unit", knob->unit);
    yomp_set_string(lua, "path", knob->path);
    if (knob->path)
        yomp_set_number(lua, "line", knob->line);
    yomp_append(lua);
}

static int knobs(lua_State *lua) {
    yomp_world *world = yomp_check_world(lua, 1);
    yomp_content_kind kind = check_kind(lua, 2);
    const char *name = luaL_checkstring(lua, 3);
    yomp_error error;
    lua_newtable(lua);
    return yomp_list_knobs(world, kind, name, NULL, add_knob, lua, &error) ? 1
                                                                           : yomp_raise_error(lua, &error);
}

void yomp_add_tuning_methods(lua_State *lua) {
    static const luaL_Reg methods[] = {{"tune", tune},
                                       {"knobs", knobs},
                                       {"unsaved", unsaved},
                                       {"save_tuning", save_tuning},
                                       {"revert_tuning", revert_tuning},
                                       {NULL, NULL}};
    luaL_setfuncs(lua, methods, 0);
}
