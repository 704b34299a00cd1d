#include "rules/value.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

const yomp_value *yomp_entry(const yomp_value *table, const char *key) {
    if (!table || table->type != YOMP_TABLE)
        return NULL;
    for (int low = 0, high = table->entry_count; low < high;) {
        int middle = (low + high) / 2, order = strcmp(key, yomp_entry_at(table, middle)->key);
        if (order == 0)
            return yomp_entry_at(table, middle);
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

const char *yomp_type_name(const yomp_value *value) {
    static const char *const names[] = {"a boolean", "a number", "a string", "a table", "a function"};
    return names[value->type];
}

static void write_string(const char *string, yomp_text *text) {
    yomp_text_add(text, "\"", 1);
    for (const char *c = string; *c; c++)
        if ((unsigned char)*c < ' ' || *c == '"' || *c == '\\')
            yomp_text_print(text, "\\%03d", *c);
        else
            yomp_text_add(text, c, 1);
    yomp_text_add(text, "\"", 1);
}

/// In hexadecimal with no point, which is exact and the same in every locale.
static void write_number(double number, yomp_text *text) {
    if (!isfinite(number)) {
        yomp_text_print(text, "%d/0", (number > 0) - (number < 0));
        return;
    }
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    int exponent = (int)(bits >> 52 & 0x7ff);
    uint64_t digits = (bits & ((1ull << 52) - 1)) | (uint64_t)(exponent > 0) << 52;
    yomp_text_print(text, "%s0x%" PRIx64 "p%d", number < 0 ? "-" : "", digits,
                    (exponent ? exponent : 1) - 1075);
}

void yomp_write_value(const yomp_value *value, yomp_text *text) {
    if (value->type == YOMP_BOOLEAN)
        yomp_text_print(text, "%s", value->boolean ? "true" : "false");
    else if (value->type == YOMP_NUMBER)
        write_number(value->number, text);
    else if (value->type == YOMP_STRING)
        write_string(value->string, text);
    if (value->type != YOMP_TABLE)
        return;
    yomp_text_add(text, "{", 1);
    for (int i = 0; i < value->item_count + value->entry_count; i++) {
        if (value->children[i].key) {
            yomp_text_add(text, "[", 1);
            write_string(value->children[i].key, text);
            yomp_text_add(text, "]=", 2);
        }
        yomp_write_value(&value->children[i], text);
        yomp_text_add(text, ",", 1);
    }
    yomp_text_add(text, "}", 1);
}
