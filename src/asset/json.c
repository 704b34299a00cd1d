#include "asset/json.h"

#include "asset/json_tree.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define BLANKS " \t\r\n"

// ---- Places
// cJSON keeps no positions. But values come in the text in the order of a walk of the tree, so after a
// fault it is enough to count them in both.

typedef struct cursor {
    const char *at;
    int depth;
} cursor;

static const char *closing_quote(const char *opening) {
    const char *c = opening + 1;
    while (*c && *c != '"')
        c += *c == '\\' && c[1] ? 2 : 1;
    return c;
}

/// Moves to the start of the next item of an array or member of an object. False at the end of the text.
static bool next_value(cursor *scan) {
    while (*scan->at) {
        char c = *scan->at;
        if (c == '"')
            scan->at = closing_quote(scan->at);
        scan->at += *scan->at != '\0';
        scan->depth += (c == '[' || c == '{') - (c == ']' || c == '}');
        if (c != '[' && c != '{' && c != ',')
            continue;
        scan->at += strspn(scan->at, BLANKS);
        if (*scan->at != ']' && *scan->at != '}')
            return true;
    }
    return false;
}

static int line_at(const yomp_json *json, const char *at) {
    int line = 1;
    for (const char *c = json->text.bytes; c < at; c++)
        line += *c == '\n';
    return line;
}

typedef struct search {
    const cJSON *wanted;
    size_t values_passed;
    char place[200];
} search;

/// Builds the place on the way back out, from its end to its start.
static bool locate(search *look, const cJSON *within) {
    if (within == look->wanted)
        return true;
    size_t index = 0;
    for (const cJSON *child = within->child; child; child = child->next, index++) {
        look->values_passed++;
        if (!locate(look, child))
            continue;
        search inner = *look;
        if (child->string)
            snprintf(look->place, sizeof look->place, ".%.40s%.150s", child->string, inner.place);
        else
            snprintf(look->place, sizeof look->place, "[%zu]%.150s", index, inner.place);
        return true;
    }
    return false;
}

static void describe(const yomp_json *json, const cJSON *value, yomp_error *report, const char *format,
                     va_list arguments) {
    yomp_error cause;
    yomp_fail_at_list(&cause, NULL, 0, format, arguments);
    search look = {.wanted = value};
    locate(&look, json->root);
    cursor scan = {json->text.bytes, 0};
    for (size_t i = 0; i < look.values_passed; i++)
        next_value(&scan);
    const char *place = look.place[0] ? look.place + strlen(".") : "the file";
    yomp_fail_at(report, json->path, line_at(json, scan.at), "%s %s", place, cause.message);
}

bool yomp_json_fault(yomp_json *json, const cJSON *value, const char *format, ...) {
    if (json->failed)
        return false;
    json->failed = true;
    va_list arguments;
    va_start(arguments, format);
    describe(json, value, json->error, format, arguments);
    va_end(arguments);
    return false;
}

void yomp_json_warn(yomp_json *json, const cJSON *value, const char *format, ...) {
    if (json->failed || json->warning_count == YOMP_MAX_WARNINGS)
        return;
    yomp_error warning;
    va_list arguments;
    va_start(arguments, format);
    describe(json, value, &warning, format, arguments);
    va_end(arguments);
    const char *kept = yomp_arena_copy(&json->arena, warning.message, strlen(warning.message));
    if (kept)
        json->warnings[json->warning_count++] = kept;
}

// ---- The document

static bool check_shape(const yomp_json *json) {
    cursor scan = {json->text.bytes, 0};
    if (scan.at[strspn(scan.at, BLANKS)] != '{')
        return yomp_fail_at(json->error, json->path, 1, "this is not JSON: it does not start with '{'");
    for (size_t count = 1; next_value(&scan); count++) {
        if (scan.depth > YOMP_DEEPEST_JSON)
            return yomp_fail_at(json->error, json->path, line_at(json, scan.at),
                                "the JSON nests more than the limit of %d deep", YOMP_DEEPEST_JSON);
        if (count > YOMP_MAX_JSON_VALUES)
            return yomp_fail_at(json->error, json->path, line_at(json, scan.at),
                                "the JSON has more than the limit of %d values", YOMP_MAX_JSON_VALUES);
    }
    return scan.depth <= 0 || yomp_fail_at(json->error, json->path, line_at(json, scan.at),
                                           "the JSON ends before it is closed (is the file cut short?)");
}

static bool build_tree(yomp_json *json) {
    // Text this long could hold too many values, and counting them is far quicker than building them.
    if (json->text.size / 2 >= YOMP_MAX_JSON_VALUES && !check_shape(json))
        return false;
    const char *end;
    json->root = yomp_build_json_tree(json->text.bytes, json->text.size, &end);
    if (json->root && json->root->type == cJSON_Object)
        return true;
    if (!check_shape(json))
        return false;
    if (!end)
        return yomp_out_of_memory(json->error);
    enum { LONGEST_QUOTE = 20 };
    size_t length = strcspn(end, "\r\n");
    return yomp_fail_at(json->error, json->path, line_at(json, end), "the JSON is not valid near '%.*s'",
                        length < LONGEST_QUOTE ? (int)length : LONGEST_QUOTE, end);
}

bool yomp_json_parse(yomp_json *json, const char *bytes, size_t size) {
    yomp_text_add(&json->text, bytes, size);
    json->failed = !(yomp_text_decode(&json->text, json->path, json->error) && build_tree(json));
    return !json->failed;
}

void yomp_json_free(yomp_json *json) {
    yomp_free(json->root);
    yomp_text_free(&json->text);
    yomp_arena_free(&json->arena);
}

void *yomp_json_take(yomp_json *json, size_t count, size_t size) {
    void *items = json->failed ? NULL : yomp_arena_take(&json->arena, count * size);
    if (!items)
        yomp_json_fault(json, json->root, "cannot be read: out of memory");
    return items;
}

// ---- Values

bool yomp_json_expect(yomp_json *json, const cJSON *value, int types) {
    const char *wanted = types == cJSON_Object   ? "an object"
                         : types == cJSON_Array  ? "an array"
                         : types == cJSON_String ? "a string"
                         : types == cJSON_Number ? "a number"
                                                 : "true or false";
    return (value->type & types) || yomp_json_fault(json, value, "must be %s", wanted);
}

const cJSON *yomp_json_find(yomp_json *json, const cJSON *object, const char *key, int types) {
    const cJSON *value = object && object->type == cJSON_Object ? object->child : NULL;
    while (value && (value->string[0] != key[0] || strcmp(value->string, key) != 0))
        value = value->next;
    return value && yomp_json_expect(json, value, types) ? value : NULL;
}

const cJSON *yomp_json_need(yomp_json *json, const cJSON *object, const char *key, int types) {
    const cJSON *value = yomp_json_find(json, object, key, types);
    if (!value)
        yomp_json_fault(json, object, "needs '%s'", key);
    return value;
}

const char *yomp_json_name(yomp_json *json, const cJSON *object) {
    const cJSON *name = yomp_json_find(json, object, "name", cJSON_String);
    return name && name->valuestring[0] ? name->valuestring : NULL;
}

yomp_json_list yomp_json_objects(yomp_json *json, const cJSON *object, const char *key) {
    const cJSON *array = yomp_json_find(json, object, key, cJSON_Array);
    yomp_json_list list = {key, yomp_json_take(json, (size_t)cJSON_GetArraySize(array), sizeof(cJSON *)), 0};
    for (const cJSON *item = array && list.items ? array->child : NULL; item; item = item->next)
        if (yomp_json_expect(json, item, cJSON_Object))
            list.items[list.count++] = item;
    return list;
}

uint32_t yomp_json_whole(yomp_json *json, const cJSON *value, uint32_t fallback) {
    if (!value || !yomp_json_expect(json, value, cJSON_Number))
        return fallback;
    double number = value->valuedouble;
    if (number >= 0 && number <= UINT32_MAX && number == (uint32_t)number)
        return (uint32_t)number;
    yomp_json_fault(json, value, "must be a whole number from 0 to %u", UINT32_MAX);
    return fallback;
}

bool yomp_json_index(yomp_json *json, const cJSON *value, const yomp_json_list *list, size_t *index) {
    *index = yomp_json_whole(json, value, 0);
    if (value && *index >= list->count)
        yomp_json_fault(json, value, "is %zu, but '%s' has %zu", *index, list->name, list->count);
    return value && !json->failed;
}

const cJSON *yomp_json_follow(yomp_json *json, const cJSON *object, const char *key,
                              const yomp_json_list *list) {
    size_t index;
    return yomp_json_index(json, yomp_json_find(json, object, key, cJSON_Number), list, &index)
               ? list->items[index]
               : NULL;
}

int yomp_json_word(yomp_json *json, const cJSON *object, const char *key, const char *const *words,
                   int fallback) {
    const cJSON *word = yomp_json_find(json, object, key, cJSON_String);
    int found = word ? yomp_find_name(words, word->valuestring, NULL) : fallback;
    if (!word || found >= 0)
        return found;
    yomp_guess guess = {.wrong = word->valuestring};
    yomp_find_name(words, word->valuestring, &guess);
    yomp_json_fault(json, word, "cannot be '%.40s'%s", word->valuestring, yomp_guess_hint(&guess));
    return fallback;
}

void yomp_json_numbers(yomp_json *json, const cJSON *array, double *numbers, int count) {
    if (!array)
        return;
    if (cJSON_GetArraySize(array) != count) {
        yomp_json_fault(json, array, "must be %d numbers", count);
        return;
    }
    for (const cJSON *item = array->child; item; item = item->next)
        if (cJSON_IsNumber(item) && isfinite(item->valuedouble))
            *numbers++ = item->valuedouble;
        else
            yomp_json_fault(json, item, "must be a finite number");
}

void yomp_json_floats(yomp_json *json, const cJSON *object, const char *key, float *floats, int count) {
    const cJSON *array = yomp_json_find(json, object, key, cJSON_Array);
    double numbers[16] = {0};
    yomp_json_numbers(json, array, numbers, count);
    for (int i = 0; array && i < count; i++)
        if (fabs(numbers[i]) <= FLT_MAX)
            floats[i] = (float)numbers[i];
        else
            yomp_json_fault(json, array, "holds %g, which is too large", numbers[i]);
}
