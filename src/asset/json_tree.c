#include "asset/json_tree.h"

#include "base/text.h"

#include <string.h>

typedef struct builder {
    char *at; ///< In a copy of the text, where each string is left with a NUL in place of its closing quote.
    cJSON *next, *end;
} builder;

static bool read_value(builder *build, cJSON *value, int depth);

static char next_mark(builder *build) {
    while (*build->at && (unsigned char)*build->at <= ' ')
        build->at++;
    return *build->at;
}

/// cJSON has the last word on all that is rare: escapes, long numbers, true, false and null.
static bool read_rare_value(builder *build, cJSON *value, const char *last) {
    char *start = build->at;
    const char *end = start;
    cJSON *read = cJSON_ParseWithLengthOpts(start, (size_t)(last - start) + 1, &end, false);
    build->at += read ? end - start : 0;
    if (!read)
        return false;
    value->type = read->type;
    value->valuedouble = read->valuedouble;
    // No escape is shorter than what it stands for.
    if (read->valuestring)
        value->valuestring = memcpy(start, read->valuestring, strlen(read->valuestring) + 1);
    cJSON_Delete(read);
    return true;
}

static bool read_string(builder *build, cJSON *value) {
    char *end = build->at + 1;
    bool plain = true;
    for (; *end && *end != '"'; end++)
        if (*end == '\\' && end[1]) {
            plain = false;
            end++;
        }
    if (!plain || !*end)
        return read_rare_value(build, value, end);
    value->type = cJSON_String;
    value->valuestring = build->at + 1;
    *end = '\0';
    build->at = end + 1;
    return true;
}

static bool read_number_or_word(builder *build, cJSON *value) {
    // Up to here, yomp_parse_number rounds once, as strtod does.
    const ptrdiff_t longest_exact = 15;
    const char *digits = build->at + (*build->at == '-'), *end = digits;
    while (yomp_is_digit(*end) || *end == '.')
        end++;
    if (!yomp_is_digit(*digits) || end - digits > longest_exact || yomp_lower(*end) == 'e')
        return read_rare_value(build, value, end + strspn(end, "0123456789+-.Eeaflnrstu"));
    value->type = cJSON_Number;
    build->at += yomp_parse_number(build->at, &value->valuedouble) - build->at;
    return true;
}

static bool read_key(builder *build, cJSON *member) {
    if (next_mark(build) != '"' || !read_string(build, member) || next_mark(build) != ':')
        return false;
    member->string = member->valuestring;
    member->valuestring = NULL;
    build->at++;
    return true;
}

static bool read_children(builder *build, cJSON *parent, int depth) {
    char closer = parent->type == cJSON_Object ? '}' : ']';
    build->at++;
    for (cJSON **link = &parent->child; parent->child || next_mark(build) != closer; build->at++) {
        if (depth > YOMP_DEEPEST_JSON || build->next == build->end)
            return false;
        cJSON *child = *link = memset(build->next++, 0, sizeof *child);
        link = &child->next;
        if ((parent->type == cJSON_Object && !read_key(build, child)) || !read_value(build, child, depth))
            return false;
        if (next_mark(build) != ',')
            break;
    }
    if (*build->at != closer)
        return false;
    build->at++;
    return true;
}

static bool read_value(builder *build, cJSON *value, int depth) {
    char mark = next_mark(build);
    if (mark != '{' && mark != '[')
        return mark == '"' ? read_string(build, value) : read_number_or_word(build, value);
    value->type = mark == '{' ? cJSON_Object : cJSON_Array;
    return read_children(build, value, depth + 1);
}

/// Each value but the root follows a comma or a bracket.
static size_t most_values(const char *text, size_t size) {
    size_t count = 0;
    for (size_t i = 0; i < size; i++)
        count += (text[i] == ',') | (text[i] == '[') | (text[i] == '{');
    return 1 + (count < YOMP_MAX_JSON_VALUES ? count : YOMP_MAX_JSON_VALUES);
}

cJSON *yomp_build_json_tree(const char *text, size_t size, const char **fault) {
    size_t count = most_values(text, size);
    cJSON *root = yomp_allocate_pages(count * sizeof *root + size + 1);
    *fault = NULL;
    if (!root)
        return NULL;
    char *copy = memcpy(root + count, text, size + 1);
    builder build = {copy, root + 1, root + count};
    *root = (cJSON){0};
    if (read_value(&build, root, 0) && !next_mark(&build))
        return root;
    *fault = text + (build.at - copy);
    yomp_free(root);
    return NULL;
}
