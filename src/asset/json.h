// Checked reading of JSON, with faults that give a value's line and its place in the document.
#ifndef YOMP_ASSET_JSON_H
#define YOMP_ASSET_JSON_H

#include "base/text.h"

#include <cjson/cJSON.h>

enum { YOMP_MAX_WARNINGS = 16 };

/// The first fault is kept. A getter that fails returns something harmless, so test `failed` only
/// before a result is used to reach memory. An absent object, NULL, has no members.
typedef struct yomp_json {
    const char *path;
    yomp_error *error;
    yomp_text text;
    cJSON *root;
    yomp_arena arena; ///< For whatever should last as long as the document.
    bool failed;
    const char *warnings[YOMP_MAX_WARNINGS];
    int warning_count;
} yomp_json;

/// An array, indexed: cJSON's own are linked lists.
typedef struct yomp_json_list {
    const char *name;
    const cJSON **items;
    size_t count;
} yomp_json_list;

/// Start with `path` and `error` set. The root must be an object. Free the document whatever the result.
bool yomp_json_parse(yomp_json *json, const char *bytes, size_t size);
void yomp_json_free(yomp_json *json);

/// Writes "path:line: meshes[2].primitives[0] " and the message, and returns false.
bool yomp_json_fault(yomp_json *json, const cJSON *value, const char *format, ...) YOMP_PRINTF(3);
/// The same form, for what can be mended. Those past the limit are dropped.
void yomp_json_warn(yomp_json *json, const cJSON *value, const char *format, ...) YOMP_PRINTF(3);
/// Zeroed memory from the arena, or NULL after a fault.
void *yomp_json_take(yomp_json *json, size_t count, size_t size);

/// `types` is a set of cJSON's type bits.
bool yomp_json_expect(yomp_json *json, const cJSON *value, int types);
/// NULL if it is absent. For `need`, that is a fault.
const cJSON *yomp_json_find(yomp_json *json, const cJSON *object, const char *key, int types);
const cJSON *yomp_json_need(yomp_json *json, const cJSON *object, const char *key, int types);

/// The member `name`, or NULL if it is absent or empty.
const char *yomp_json_name(yomp_json *json, const cJSON *object);
/// An array of objects; empty if it is absent.
yomp_json_list yomp_json_objects(yomp_json *json, const cJSON *object, const char *key);
/// A whole number from 0 to 2^32 - 1, or `fallback` for NULL.
uint32_t yomp_json_whole(yomp_json *json, const cJSON *value, uint32_t fallback);
/// Whether `value` is there and is an index of `list`. False after any fault.
bool yomp_json_index(yomp_json *json, const cJSON *value, const yomp_json_list *list, size_t *index);
/// The item of `list` whose index is the member `key`, or NULL if there is no such member.
const cJSON *yomp_json_follow(yomp_json *json, const cJSON *object, const char *key,
                              const yomp_json_list *list);
/// Which of `words`, a list that ends with NULL, the member `key` is. `fallback` if it is absent.
int yomp_json_word(yomp_json *json, const cJSON *object, const char *key, const char *const *words,
                   int fallback);
/// Reads exactly `count` finite numbers. For NULL, leaves `numbers` as they are.
void yomp_json_numbers(yomp_json *json, const cJSON *array, double *numbers, int count);
/// The same for the member `key`, as up to 16 floats.
void yomp_json_floats(yomp_json *json, const cJSON *object, const char *key, float *floats, int count);

#endif
