// The field tables, and compiled rules, as Lua tables for tools to read.
#include "asset/map.h"
#include "input/keymap.h"
#include "lua/binding.h"
#include "rules/compiler.h"

typedef YOMP_LIST(const char) any_list;

static void push_record(lua_State *lua, const yomp_kit *kit, const yomp_record *record, const char *memory);

/// A constant comes as its value, and anything else as its text.
static void push_expression(lua_State *lua, const yomp_expression *expression) {
    double value;
    if (!expression)
        lua_pushnil(lua);
    else if (!yomp_is_constant(expression, &value))
        lua_pushstring(lua, expression->text);
    else if (expression->root->type == YOMP_TRUTH)
        lua_pushboolean(lua, value != 0);
    else
        lua_pushnumber(lua, value);
}

static void set_origin(lua_State *lua, const yomp_origin *origin) {
    yomp_set_string(lua, "name", origin->name);
    yomp_set_string(lua, "path", origin->path);
    yomp_set_number(lua, "line", origin->line);
}

static void push_placed(lua_State *lua, const yomp_kit *kit, const yomp_record *record, const char *memory) {
    if (!memory) {
        lua_pushnil(lua);
        return;
    }
    push_record(lua, kit, record, memory);
    set_origin(lua, (const yomp_origin *)memory);
}

static void push_names(lua_State *lua, const yomp_kit *kit, const yomp_field *field, const void *memory) {
    const yomp_name_list *space = &kit->spaces[field->space];
    const yomp_references *list = memory;
    lua_newtable(lua);
    for (int i = 0; i < (field->type == &yomp_mask_type ? space->count : list->count); i++)
        if (field->type != &yomp_mask_type || yomp_has_bit(*(const uint64_t *)memory, i)) {
            lua_pushstring(lua, space->names[field->type == &yomp_mask_type ? i : list->items[i]]);
            yomp_append(lua);
        }
}

static void push_cue(lua_State *lua, const yomp_kit *kit, yomp_cue cue) {
    lua_newtable(lua);
    if (cue.kind != YOMP_ON_NOTHING)
        yomp_set_string(
            lua, yomp_cue_names[cue.kind - YOMP_ON_PRESS],
            yomp_name_in(kit, cue.kind == YOMP_ON_EVENT ? YOMP_EVENTS : YOMP_BUTTONS, cue.number));
}

static void push_amounts(lua_State *lua, const yomp_kit *kit, const yomp_amounts *amounts) {
    lua_newtable(lua);
    for (int i = 0; i < amounts->count; i++) {
        push_expression(lua, amounts->items[i].value);
        lua_setfield(lua, -2, yomp_name_in(kit, YOMP_VARS, amounts->items[i].var));
    }
}

static void push_layers(lua_State *lua, uint32_t layers) {
    lua_newtable(lua);
    for (int layer = 0; layer < 32; layer++)
        if (layers >> layer & 1) {
            lua_pushinteger(lua, layer + 1);
            yomp_append(lua);
        }
}

static void push_gates(lua_State *lua, const yomp_kit *kit) {
    lua_newtable(lua);
    for (int i = 0; i < kit->gates.count; i++, yomp_append(lua)) {
        lua_newtable(lua);
        set_origin(lua, &kit->gates.items[i].origin);
        push_expression(lua, kit->gates.items[i].when);
        lua_setfield(lua, -2, "when");
    }
}

static void push_list(lua_State *lua, const yomp_kit *kit, const yomp_record *record, const any_list *list) {
    lua_newtable(lua);
    for (int i = 0; i < list->count; i++, yomp_append(lua))
        push_placed(lua, kit, record, list->items + (size_t)i * record->size);
}

static void push_field(lua_State *lua, const yomp_kit *kit, const yomp_field *field, const void *memory) {
    const yomp_field_type *type = field->type;
    if (type == &yomp_float_type)
        lua_pushnumber(lua, *(const float *)memory);
    else if (type == &yomp_double_type)
        lua_pushnumber(lua, *(const double *)memory);
    else if (type == &yomp_whole_type)
        lua_pushnumber(lua, *(const int *)memory);
    else if (type == &yomp_flag_type)
        lua_pushboolean(lua, *(const bool *)memory);
    else if (type == &yomp_choice_type)
        lua_pushstring(lua, field->choices[*(const int *)memory]);
    else if (type == &yomp_string_type)
        lua_pushstring(lua, *(const char *const *)memory);
    else if (type == &yomp_text_type && *(const yomp_value *const *)memory)
        lua_pushstring(lua, (*(const yomp_value *const *)memory)->string);
    else if (type == &yomp_vector_type)
        yomp_push_vector(lua, *(const yomp_vec3 *)memory);
    else if (type == &yomp_condition_type || type == &yomp_formula_type)
        push_expression(lua, *(const yomp_expression *const *)memory);
    else if (type == &yomp_hook_type)
        lua_pushboolean(lua, *(const yomp_hook *const *)memory != NULL);
    else if (type == &yomp_reference_type)
        lua_pushstring(lua, yomp_name_in(kit, (yomp_space)field->space, *(const int *)memory));
    else if (type == &yomp_references_type || type == &yomp_mask_type)
        push_names(lua, kit, field, memory);
    else if (type == &yomp_layers_type)
        push_layers(lua, *(const uint32_t *)memory);
    else if (type == &yomp_cue_type)
        push_cue(lua, kit, *(const yomp_cue *)memory);
    else if (type == &yomp_amounts_type)
        push_amounts(lua, kit, memory);
    else if (type == &yomp_gates_type)
        push_gates(lua, kit);
    else if (type == &yomp_group_type)
        push_record(lua, kit, field->record, memory);
    else if (type == &yomp_option_type)
        push_placed(lua, kit, field->record, *(const char *const *)memory);
    else if (field->record)
        push_list(lua, kit, field->record, memory);
    else
        lua_pushnil(lua);
}

static void push_record(lua_State *lua, const yomp_kit *kit, const yomp_record *record, const char *memory) {
    luaL_checkstack(lua, 8, "nested rules");
    lua_newtable(lua);
    for (const yomp_field *field = record->fields; field->name; field++) {
        push_field(lua, kit, field, memory + field->offset);
        lua_setfield(lua, -2, field->name);
    }
}

static void set_names(lua_State *lua, const char *key, const char *const *names, int count) {
    lua_newtable(lua);
    for (int i = 0; i < count && names[i]; i++, yomp_append(lua))
        lua_pushstring(lua, names[i]);
    lua_setfield(lua, -2, key);
}

/// For each group of fields, where those that a file gave were written.
static void push_given(lua_State *lua, const yomp_kit *kit) {
    lua_newtable(lua);
    for (const yomp_field *group = yomp_profile_record.fields; group->name; group++) {
        const yomp_value *table = yomp_entry(kit->given, group->name);
        if (group->type != &yomp_group_type)
            continue;
        lua_newtable(lua);
        for (int i = 0; table && table->type == YOMP_TABLE && i < table->entry_count; i++, yomp_append(lua)) {
            const yomp_value *entry = yomp_entry_at(table, i);
            lua_newtable(lua);
            set_origin(lua, &(yomp_origin){entry->key, entry->source->path, entry->line});
        }
        lua_setfield(lua, -2, group->name);
    }
}

void yomp_push_rules(lua_State *lua, const yomp_kit *kit) {
    push_record(lua, kit, &yomp_profile_record, (const char *)kit);
    set_names(lua, "buttons", kit->spaces[YOMP_BUTTONS].names, kit->spaces[YOMP_BUTTONS].count);
    set_names(lua, "slots", kit->spaces[YOMP_SLOTS].names, kit->spaces[YOMP_SLOTS].count);
    set_names(lua, "tags", kit->spaces[YOMP_TAGS].names, kit->spaces[YOMP_TAGS].count);
    set_names(lua, "events", kit->spaces[YOMP_EVENTS].names, kit->spaces[YOMP_EVENTS].count);
    yomp_set_boolean(lua, "can_aim", kit->can_aim);
    push_given(lua, kit);
    lua_setfield(lua, -2, "given");
}

static void push_schema(lua_State *lua, const yomp_record *record) {
    luaL_checkstack(lua, 8, "nested fields");
    lua_newtable(lua);
    yomp_set_string(lua, "name", record->name);
    for (const yomp_field *field = record->fields; field->name; field++, yomp_append(lua)) {
        lua_newtable(lua);
        yomp_set_string(lua, "name", field->name);
        yomp_set_string(lua, "shape", field->type->shape);
        yomp_set_string(lua, "help", field->help);
        yomp_set_string(lua, "unit", field->unit);
        yomp_set_boolean(lua, "required", field->required);
        yomp_set_boolean(lua, "merges", field->type == &yomp_named_type);
        if (field->type == &yomp_flag_type)
            yomp_set_boolean(lua, "default", field->preset != 0);
        else if (field->choices)
            yomp_set_string(lua, "default", field->choices[(int)field->preset]);
        else if (field->type->preset && !field->record)
            yomp_set_number(lua, "default", field->preset);
        if (field->low != field->high) {
            yomp_set_number(lua, "low", field->low);
            yomp_set_number(lua, "high", field->high);
        }
        if (field->choices)
            set_names(lua, "choices", field->choices, INT32_MAX);
        if (field->record) {
            push_schema(lua, field->record);
            lua_setfield(lua, -2, "record");
        }
    }
}

int yomp_describe_fields(lua_State *lua) {
    static const char *const types[] = {"true or false", "number", "name"};
    lua_newtable(lua);
    push_schema(lua, &yomp_profile_record);
    lua_setfield(lua, -2, "profile");
    push_schema(lua, &yomp_rig_record);
    lua_setfield(lua, -2, "rig");
    push_schema(lua, &yomp_keymap_record);
    lua_setfield(lua, -2, "input");
    set_names(lua, "headings", yomp_heading_names, INT32_MAX);
    lua_newtable(lua);
    for (int i = 0; yomp_map_records[i]; i++, yomp_append(lua))
        push_schema(lua, yomp_map_records[i]);
    lua_setfield(lua, -2, "map");
    lua_newtable(lua);
    for (int fact = 0; fact < YOMP_FACT_COUNT; fact++, yomp_append(lua)) {
        const yomp_fact_info *info = &yomp_fact_table[fact];
        lua_newtable(lua);
        yomp_set_string(lua, "name", info->name);
        yomp_set_string(lua, "shape", types[info->type]);
        yomp_set_string(lua, "help", info->help);
        if (info->choices)
            set_names(lua, "choices", info->choices, INT32_MAX);
    }
    lua_setfield(lua, -2, "facts");
    set_names(lua, "events", yomp_event_names, YOMP_ENGINE_EVENTS);
    set_names(lua, "buttons", yomp_button_names, YOMP_STOCK_BUTTONS);
    return 1;
}
