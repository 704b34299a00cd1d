#include "lua/rewrite.h"

#include "lua/files.h"
#include "lua/sandbox.h"

#include <string.h>

// ---- Keys

/// Returns where the key ends, or NULL.
static const char *parse_key(const char *text, bool first, const char **name, size_t *length, int *place) {
    if (strncmp(text, "[\"", 2) == 0) {
        *name = text + 2;
        *length = strcspn(*name, "\"");
        return strncmp(*name + *length, "\"]", 2) == 0 ? *name + *length + 2 : NULL;
    }
    if (*text == '[') {
        const int longest_list = 1 << 20;
        for (text++; yomp_is_digit(*text) && *place < longest_list; text++)
            *place = 10 * *place + (*text - '0');
        return *place > 0 && *text == ']' ? text + 1 : NULL;
    }
    if (!first && *text++ != '.')
        return NULL;
    *name = text;
    while (yomp_is_name_byte(text[*length]))
        ++*length;
    return *length ? text + *length : NULL;
}

bool yomp_parse_keys(const char *field, yomp_keys *keys, yomp_error *error) {
    *keys = (yomp_keys){0};
    if (strlen(field) >= YOMP_LONGEST_FIELD)
        return yomp_fail(error, "a field is longer than the limit of %d bytes", YOMP_LONGEST_FIELD - 1);
    const char *text = field;
    for (size_t used = 0; *text || !keys->count; keys->count++) {
        const char *name = "";
        size_t length = 0;
        int place = 0;
        text = keys->count < YOMP_MOST_KEYS ? parse_key(text, !keys->count, &name, &length, &place) : NULL;
        if (!text)
            return yomp_fail(error, "'%s' is not a field like speed.jog or actions.fire.phases[1].seconds",
                             field);
        keys->items[keys->count].place = place;
        keys->items[keys->count].name = (int)used;
        keys->items[keys->count].end = (int)(text - field);
        memcpy(keys->names + used, name, length);
        used += length + 1;
    }
    return true;
}

const char *yomp_key_name(const yomp_keys *keys, int index) {
    return keys->items[index].place ? NULL : keys->names + keys->items[index].name;
}

static const yomp_value *child_of(const yomp_value *table, const char *name, int place) {
    if (name)
        return yomp_entry(table, name);
    return table && table->type == YOMP_TABLE && place <= table->item_count ? &table->children[place - 1]
                                                                            : NULL;
}

const yomp_value *yomp_follow_keys(const yomp_value *table, const yomp_keys *keys, int count) {
    for (int i = 0; i < count; i++)
        table = child_of(table, yomp_key_name(keys, i), keys->items[i].place);
    return table;
}

static int child_count(const yomp_value *value) {
    return value && value->type == YOMP_TABLE ? value->item_count + value->entry_count : 0;
}

bool yomp_values_equal(const yomp_value *a, const yomp_value *b) {
    if (!a || !b || a->type != b->type || child_count(a) != child_count(b))
        return a == b;
    for (int i = 0; i < child_count(a); i++)
        if (!yomp_values_equal(&a->children[i], child_of(b, a->children[i].key, i + 1)))
            return false;
    if (a->type == YOMP_STRING)
        return strcmp(a->string, b->string) == 0;
    return a->type == YOMP_NUMBER ? a->number == b->number
                                  : a->type != YOMP_BOOLEAN || a->boolean == b->boolean;
}

/// Whether all that is in `a`, off the way of the keys from `depth` on, is in `b` too.
static bool keeps_the_rest(const yomp_value *a, const yomp_value *b, const yomp_keys *keys, int depth) {
    if (depth == keys->count)
        return true;
    const yomp_value *changed = child_of(a, yomp_key_name(keys, depth), keys->items[depth].place);
    for (int i = 0; i < child_count(a); i++) {
        const yomp_value *child = &a->children[i], *other = child_of(b, child->key, i + 1);
        if (!(child == changed ? keeps_the_rest(child, other, keys, depth + 1)
                               : yomp_values_equal(child, other)))
            return false;
    }
    return true;
}

// ---- Versions

bool yomp_version_read(yomp_version *version, const char *path, const char *text, yomp_error *error) {
    *version = (yomp_version){0};
    if (text)
        yomp_text_add(&version->text, text, strlen(text));
    if (!text || version->text.failed)
        return yomp_out_of_memory(error);
    const yomp_source *source = yomp_make_source(&version->arena, path, text, version->text.size, error);
    version->table =
        source ? yomp_evaluate_source(source, &yomp_profile_limits, &version->arena, error) : NULL;
    return version->table != NULL;
}

void yomp_version_free(yomp_version *version) {
    yomp_text_free(&version->text);
    yomp_arena_free(&version->arena);
    version->table = NULL;
}

/// A call of scripts/yomp/tuning/edit.lua.
typedef struct editing {
    const char *function, *text;
    const yomp_keys *keys;
    const char *literal;
    yomp_text result;
    yomp_replaced replaced;
} editing;

static void take_string(lua_State *lua, int index, yomp_text *text) {
    if (lua_isstring(lua, index))
        yomp_text_add(text, lua_tostring(lua, index), lua_objlen(lua, index));
}

static void call_editor(lua_State *lua, void *context) {
    editing *call = context;
    lua_getglobal(lua, "require");
    lua_pushliteral(lua, "yomp.tuning.edit");
    lua_call(lua, 1, 1);
    lua_getfield(lua, -1, call->function);
    lua_pushstring(lua, call->text);
    lua_newtable(lua);
    for (int i = 0; i < call->keys->count; i++) {
        if (call->keys->items[i].place)
            lua_pushinteger(lua, call->keys->items[i].place);
        else
            lua_pushstring(lua, yomp_key_name(call->keys, i));
        lua_rawseti(lua, -2, i + 1);
    }
    lua_pushstring(lua, call->literal);
    lua_call(lua, 3, 3);
    take_string(lua, -3, &call->result);
    take_string(lua, -2, &call->replaced.source);
    call->replaced.computed = lua_toboolean(lua, -1);
}

static bool edit(editing *call, const char *path, yomp_error *error) {
    yomp_sandbox sandbox;
    // A token takes far more room than its text, so this has the memory of a map.
    bool called = yomp_sandbox_open(&sandbox, &yomp_map_limits, error);
    sandbox.line = 1;
    called = called && yomp_sandbox_protect(&sandbox, call_editor, call, path, error);
    yomp_sandbox_close(&sandbox);
    return called && (!call->result.failed || yomp_out_of_memory(error));
}

/// The value is the one item of the version's table.
static bool read_literal(yomp_version *version, const char *literal, yomp_error *error) {
    yomp_text text = {0};
    yomp_text_print(&text, "return { (%s\n) }", literal);
    yomp_version_read(version, YOMP_TABLE_PATH, yomp_text_whole(&text), NULL);
    bool read = version->table && version->table->item_count == 1;
    yomp_text_free(&text);
    if (!read)
        yomp_fail(error, "'%s' is not a Lua value", literal);
    return read;
}

static bool refuse_computed(const yomp_value *table, const yomp_keys *keys, const char *field,
                            const char *why, yomp_error *error) {
    int depth = keys->count;
    while (!yomp_follow_keys(table, keys, depth))
        depth--;
    return yomp_fail_at(error, table->source->path, yomp_follow_keys(table, keys, depth)->line,
                        "%s %s, so it can only be changed in the file", field, why);
}

static bool check_meaning(const yomp_value *before, const yomp_value *after, const yomp_value *wanted,
                          const yomp_keys *keys, const char *field, yomp_error *error) {
    if (!after || !yomp_values_equal(yomp_follow_keys(after, keys, keys->count), wanted))
        return refuse_computed(before, keys, field, "is not written out but made by code", error);
    return (keeps_the_rest(before, after, keys, 0) && keeps_the_rest(after, before, keys, 0)) ||
           refuse_computed(before, keys, field, "is shared with other values", error);
}

bool yomp_version_set(yomp_version *version, const char *field, const char *literal, yomp_replaced *replaced,
                      yomp_error *error) {
    const char *path = version->table->source->path;
    yomp_keys keys;
    yomp_version wanted = {0}, next = {0};
    editing call = {"set", yomp_text_string(&version->text), &keys, .literal = literal};
    bool done = yomp_parse_keys(field, &keys, error) && read_literal(&wanted, literal, error) &&
                edit(&call, path, error);
    if (done && call.result.bytes)
        yomp_version_read(&next, path, call.result.bytes, NULL);
    done = done && check_meaning(version->table, next.table, wanted.table->children, &keys, field, error);
    yomp_version_free(done ? version : &next);
    if (done)
        *version = next;
    if (done && replaced)
        *replaced = call.replaced;
    else
        yomp_text_free(&call.replaced.source);
    yomp_text_free(&call.result);
    yomp_version_free(&wanted);
    return done;
}

static const yomp_value *find_function(const yomp_value *value) {
    const yomp_value *found = value->type == YOMP_FUNCTION ? value : NULL;
    for (int i = 0; !found && i < child_count(value); i++)
        found = find_function(&value->children[i]);
    return found;
}

static bool stands_for(const char *literal, const yomp_value *value) {
    yomp_version read = {0};
    bool same =
        literal && read_literal(&read, literal, NULL) && yomp_values_equal(read.table->children, value);
    yomp_version_free(&read);
    return same;
}

bool yomp_copy_value(const yomp_value *value, const yomp_keys *keys, yomp_text *literal, yomp_error *error) {
    const char *path = value->source->path;
    const yomp_value *function = find_function(value);
    if (function)
        return yomp_fail_at(error, path, function->line,
                            "'%s' is inherited whole and holds a function, so tune it in this file",
                            value->key);
    editing call = {"copy", value->source->text, .keys = keys};
    bool copied = edit(&call, path, error);
    if (copied && !stands_for(call.result.bytes, value)) {
        yomp_text data = {0};
        yomp_write_value(value, &data);
        yomp_text_free(&call.result);
        call = (editing){"tidy", yomp_text_string(&data), .keys = keys};
        copied = data.failed ? yomp_out_of_memory(error) : edit(&call, path, error);
        yomp_text_free(&data);
    }
    *literal = call.result;
    return copied;
}
