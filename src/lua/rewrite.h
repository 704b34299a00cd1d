// One change to the text of a profile, checked by running the result.
#ifndef YOMP_LUA_REWRITE_H
#define YOMP_LUA_REWRITE_H

#include "rules/value.h"

enum { YOMP_MOST_KEYS = 12, YOMP_LONGEST_FIELD = 256 };

/// The way to a value within a profile.
typedef struct yomp_keys {
    int count;
    struct {
        int place; ///< In a list, from 1; or 0 for a name.
        int name;  ///< Where that starts in `names`.
        int end;   ///< Where this key ends in the field's text.
    } items[YOMP_MOST_KEYS];
    char names[YOMP_LONGEST_FIELD];
} yomp_keys;

/// Reads a field such as `actions.fire.phases[1].seconds` or `vars["max ammo"].start`.
bool yomp_parse_keys(const char *field, yomp_keys *keys, yomp_error *error);
/// NULL for a place in a list.
const char *yomp_key_name(const yomp_keys *keys, int index);
/// What the first `count` keys lead to, or NULL.
const yomp_value *yomp_follow_keys(const yomp_value *table, const yomp_keys *keys, int count);
/// Either may be NULL. Any two functions count as equal.
bool yomp_values_equal(const yomp_value *a, const yomp_value *b);

/// A file's text, and what it returns. Zero is empty.
typedef struct yomp_version {
    yomp_text text;
    const yomp_value *table;
    yomp_arena arena;
} yomp_version;

/// Free the version whether or not this succeeds.
bool yomp_version_read(yomp_version *version, const char *path, const char *text, yomp_error *error);
void yomp_version_free(yomp_version *version);

typedef struct yomp_replaced {
    yomp_text source; ///< Empty if the entry is new.
    bool computed;
} yomp_replaced;

/// Gives `field` the Lua `literal`, and changes nothing else. Failure leaves the version as it was.
bool yomp_version_set(yomp_version *version, const char *field, const char *literal, yomp_replaced *replaced,
                      yomp_error *error);
/// Adds a literal for `value`, which `keys` lead to in its own file: as it is written there if that stands
/// alone, or else as plain data.
bool yomp_copy_value(const yomp_value *value, const yomp_keys *keys, yomp_text *literal, yomp_error *error);

#endif
