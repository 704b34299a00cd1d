// What a profile or map returned, as plain data that remembers where each part was written.
#ifndef YOMP_RULES_VALUE_H
#define YOMP_RULES_VALUE_H

#include "base/text.h"

typedef enum yomp_value_type {
    YOMP_BOOLEAN,
    YOMP_NUMBER,
    YOMP_STRING,
    YOMP_TABLE,
    YOMP_FUNCTION
} yomp_value_type;

/// One file's text, or the text that stands for a table given in a script.
typedef struct yomp_source {
    const char *path;
    const char *text;
    size_t size;
    uint64_t hash;
} yomp_source;

typedef struct yomp_value {
    const char *key; ///< NULL for an item of a list.
    const yomp_source *source;
    int line;
    uint8_t type;
    bool overrides; ///< It took the place of an inherited value.
    union {
        bool boolean;
        double number;
        const char *string;
        int function; ///< Its place among the file's functions.
        struct {
            /// The items in order, then the keyed entries sorted by key.
            const struct yomp_value *children;
            int item_count, entry_count;
        };
    };
} yomp_value;

static inline const yomp_value *yomp_entry_at(const yomp_value *table, int index) {
    return &table->children[table->item_count + index];
}

static inline bool yomp_is_false(const yomp_value *value) {
    return value->type == YOMP_BOOLEAN && !value->boolean;
}

/// NULL if `table` is NULL, is no table, or lacks the key.
const yomp_value *yomp_entry(const yomp_value *table, const char *key);
/// "a number", "a table", and so on.
const char *yomp_type_name(const yomp_value *value);
/// Writes a value that holds no function as a Lua expression. Equal values give equal text.
void yomp_write_value(const yomp_value *value, yomp_text *text);

#endif
