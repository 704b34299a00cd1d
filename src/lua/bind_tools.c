// What the test bench reads: the rules that a world has reached, and a file's data with its lines.
#include "lua/binding.h"

static void add_reached(lua_State *lua, const yomp_kit *kit, yomp_covered kind, int number,
                        const yomp_origin *origin, const char *action) {
    static const char *const kinds[] = {"state", "transition", "phase"};
    lua_createtable(lua, 0, 6);
    yomp_set_string(lua, "kind", kinds[kind]);
    lua_pushfstring(lua, "%s%s%s", action ? action : "", action ? "." : "",
                    action ? kit->phases[number]->name : origin->name);
    lua_setfield(lua, -2, "name");
    yomp_set_string(lua, "path", origin->path);
    yomp_set_number(lua, "line", origin->line);
    yomp_set_boolean(lua, "reached", kit->reached[kind][number]);
    yomp_append(lua);
}

int yomp_world_coverage(lua_State *lua) {
    const yomp_rulebook *book = yomp_check_world(lua, 1)->rulebook;
    lua_newtable(lua);
    for (size_t k = 0; k < book->kits.count; k++) {
        const yomp_kit *kit = book->kits.items[k];
        for (int i = 0; i < kit->states.count; i++)
            add_reached(lua, kit, YOMP_COVERED_STATES, i, &kit->states.items[i].origin, NULL);
        for (int i = 0; i < kit->transitions.count; i++)
            add_reached(lua, kit, YOMP_COVERED_TRANSITIONS, i, &kit->transitions.items[i].rule.origin, NULL);
        for (int i = 0; i < kit->spaces[YOMP_PHASES].count; i++)
            add_reached(lua, kit, YOMP_COVERED_PHASES, i, &kit->phases[i]->origin,
                        kit->actions.items[kit->phases[i]->action].rule.origin.name);
    }
    return 1;
}

static void push_datum(lua_State *lua, const yomp_value *value) {
    luaL_checkstack(lua, 4, "nested tables");
    lua_createtable(lua, 0, 3);
    yomp_set_number(lua, "line", value->line);
    if (value->type == YOMP_BOOLEAN)
        yomp_set_boolean(lua, "value", value->boolean);
    if (value->type == YOMP_NUMBER)
        yomp_set_number(lua, "value", value->number);
    if (value->type == YOMP_STRING)
        yomp_set_string(lua, "value", value->string);
    if (value->type != YOMP_TABLE)
        return;
    lua_createtable(lua, value->item_count, 0);
    for (int i = 0; i < value->item_count; i++, yomp_append(lua))
        push_datum(lua, &value->children[i]);
    lua_setfield(lua, -2, "items");
    lua_createtable(lua, 0, value->entry_count);
    for (int i = 0; i < value->entry_count; i++) {
        push_datum(lua, yomp_entry_at(value, i));
        lua_setfield(lua, -2, yomp_entry_at(value, i)->key);
    }
    lua_setfield(lua, -2, "entries");
}

int yomp_read_data(lua_State *lua) {
    yomp_source source = {.path = luaL_checkstring(lua, 1)};
    source.text = luaL_checklstring(lua, 2, &source.size);
    const yomp_limits *limits = lua_toboolean(lua, 3) ? &yomp_map_limits : &yomp_profile_limits;
    yomp_arena arena = {0};
    yomp_error error;
    const yomp_value *value = yomp_evaluate_source(&source, limits, &arena, &error);
    if (value)
        push_datum(lua, value);
    yomp_arena_free(&arena);
    return value ? 1 : yomp_raise_error(lua, &error);
}
