#include "time/amendments.h"

#include <stdio.h>
#include <string.h>

static void describe(const yomp_value *value, char *text, size_t size) {
    if (!value)
        *text = '\0';
    else if (value->type == YOMP_NUMBER)
        snprintf(text, size, "%.6g", value->number);
    else if (value->type == YOMP_BOOLEAN)
        snprintf(text, size, "%s", value->boolean ? "true" : "false");
    else
        snprintf(text, size, "%s", value->type == YOMP_STRING ? value->string : yomp_type_name(value));
}

static void add(yomp_amendments *changes, const char *field, const yomp_value *before,
                const yomp_value *after) {
    yomp_amendment change;
    snprintf(change.field, sizeof change.field, "%s", field);
    describe(before, change.before, sizeof change.before);
    describe(after, change.after, sizeof change.after);
    for (int i = 0; i < changes->count; i++)
        if (strcmp(changes->items[i].field, change.field) == 0)
            return;
    if (changes->count < YOMP_MOST_AMENDMENTS)
        changes->items[changes->count++] = change;
    else
        changes->more = true;
}

/// Whether a function has changed is not known, so it is never listed.
static bool is_same(const yomp_value *a, const yomp_value *b) {
    if (!a || !b || a->type != b->type)
        return false;
    if (a->type == YOMP_STRING)
        return strcmp(a->string, b->string) == 0;
    return a->type == YOMP_NUMBER ? a->number == b->number
                                  : a->type != YOMP_BOOLEAN || a->boolean == b->boolean;
}

static bool is_table_or_absent(const yomp_value *value) {
    return !value || value->type == YOMP_TABLE;
}

static const yomp_value *item_of(const yomp_value *table, int index) {
    return table && index < table->item_count ? &table->children[index] : NULL;
}

static void compare(yomp_amendments *changes, yomp_text *field, const yomp_value *before,
                    const yomp_value *after);

static void compare_entry(yomp_amendments *changes, yomp_text *field, const char *key,
                          const yomp_value *before, const yomp_value *after) {
    size_t size = field->size;
    yomp_text_print(field, "%s%s", size ? "." : "", key);
    compare(changes, field, yomp_entry(before, key), yomp_entry(after, key));
    field->size = size;
}

static void compare(yomp_amendments *changes, yomp_text *field, const yomp_value *before,
                    const yomp_value *after) {
    if (!is_table_or_absent(before) || !is_table_or_absent(after)) {
        if (!is_same(before, after))
            add(changes, yomp_text_string(field), before, after);
        return;
    }
    size_t size = field->size;
    for (int i = 0; item_of(before, i) || item_of(after, i); i++) {
        yomp_text_print(field, "[%d]", i + 1);
        compare(changes, field, item_of(before, i), item_of(after, i));
        field->size = size;
    }
    for (int i = 0; after && i < after->entry_count; i++)
        if (size || strcmp(yomp_entry_at(after, i)->key, "extends") != 0)
            compare_entry(changes, field, yomp_entry_at(after, i)->key, before, after);
    for (int i = 0; before && i < before->entry_count; i++)
        if (!yomp_entry(after, yomp_entry_at(before, i)->key))
            compare_entry(changes, field, yomp_entry_at(before, i)->key, before, after);
}

void yomp_find_amendments(yomp_amendments *changes, const yomp_kit *before, const yomp_kit *after) {
    yomp_text field = {0};
    compare(changes, &field, before->given, after->given);
    yomp_text_free(&field);
}
