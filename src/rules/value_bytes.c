#include "rules/value_bytes.h"

#include <string.h>

enum { DEEPEST_TABLE = 32 };

typedef struct decoder {
    yomp_bytes in;
    const yomp_source *source;
    size_t values_left;
    yomp_arena *arena;
} decoder;

void yomp_put_value(yomp_text *out, const yomp_value *value) {
    yomp_put_count(out, value->type);
    if (value->type == YOMP_BOOLEAN)
        yomp_put_count(out, value->boolean);
    else if (value->type == YOMP_NUMBER)
        yomp_text_add(out, &value->number, sizeof value->number);
    else if (value->type == YOMP_STRING)
        yomp_put_string(out, value->string);
    if (value->type != YOMP_TABLE)
        return;
    yomp_put_count(out, (uint64_t)value->item_count);
    yomp_put_count(out, (uint64_t)value->entry_count);
    for (int i = 0; i < value->item_count + value->entry_count; i++) {
        if (value->children[i].key)
            yomp_put_string(out, value->children[i].key);
        yomp_put_value(out, &value->children[i]);
    }
}

static const char *take_string(decoder *from) {
    const char *string = yomp_take_string(&from->in);
    return yomp_arena_copy(from->arena, string, strlen(string));
}

static bool take(decoder *from, yomp_value *value, int depth);

static bool take_table(decoder *from, yomp_value *table, int depth) {
    uint64_t items = yomp_take_count(&from->in), entries = yomp_take_count(&from->in);
    if (depth == DEEPEST_TABLE || items > from->values_left || entries > from->values_left - items)
        return false;
    from->values_left -= items + entries;
    yomp_value *children = yomp_arena_take(from->arena, (items + entries) * sizeof *children);
    if (!children)
        return false;
    table->children = children;
    table->item_count = (int)items;
    table->entry_count = (int)entries;
    for (uint64_t i = 0; i < items + entries; i++) {
        if (i >= items && !(children[i].key = take_string(from)))
            return false;
        if ((i > items && strcmp(children[i - 1].key, children[i].key) >= 0) ||
            !take(from, &children[i], depth + 1))
            return false;
    }
    return true;
}

static bool take(decoder *from, yomp_value *value, int depth) {
    uint64_t type = yomp_take_count(&from->in);
    value->source = from->source;
    value->line = 1;
    value->type = (uint8_t)type;
    if (type == YOMP_BOOLEAN)
        value->boolean = yomp_take_count(&from->in) != 0;
    else if (type == YOMP_NUMBER)
        yomp_take_into(&from->in, &value->number, sizeof value->number);
    else if (type == YOMP_STRING ? !(value->string = take_string(from))
                                 : type != YOMP_TABLE || !take_table(from, value, depth))
        return false;
    return !from->in.failed;
}

const yomp_value *yomp_take_value(yomp_bytes in, const yomp_source *source, size_t most, yomp_arena *arena) {
    size_t size = (size_t)(in.end - in.next);
    decoder from = {in, source, size < most ? size : most, arena};
    yomp_value *value = yomp_arena_take(arena, sizeof *value);
    return value && take(&from, value, 0) && from.in.next == in.end ? value : NULL;
}
