// Text: building it, decoding it, and reading numbers from it whatever the locale.
#ifndef YOMP_BASE_TEXT_H
#define YOMP_BASE_TEXT_H

#include "base/error.h"
#include "base/memory.h"

/// Growing bytes, followed by a NUL. Zero is empty, with `bytes` NULL.
typedef struct yomp_text {
    char *bytes;
    size_t size, capacity;
    bool failed; ///< Memory ran out; later additions were dropped.
} yomp_text;

void yomp_text_add(yomp_text *text, const void *bytes, size_t size);
void yomp_text_print(yomp_text *text, const char *format, ...) YOMP_PRINTF(2);
void yomp_text_free(yomp_text *text);

static inline const char *yomp_text_string(const yomp_text *text) {
    return text->bytes ? text->bytes : "";
}

/// NULL if memory ran out, for where a part would be taken for the whole, as in a path.
static inline const char *yomp_text_whole(const yomp_text *text) {
    return text->failed ? NULL : yomp_text_string(text);
}

/// Turns a file's bytes into UTF-8 with no byte-order mark. UTF-16 is read; binary data is refused.
bool yomp_text_decode(yomp_text *text, const char *path, yomp_error *error);

/// Adds `text` to `bytes` in the encoding of the file `original`, with its marks at either end.
void yomp_text_encode_like(yomp_text *bytes, const char *text, const yomp_text *original);

/// Reads a decimal number such as -1.5e3. Returns where it ends, or `text` if there is none.
const char *yomp_parse_number(const char *text, double *value);

static inline bool yomp_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline char yomp_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool yomp_is_letter(char c) {
    return yomp_lower(c) >= 'a' && yomp_lower(c) <= 'z';
}

/// A letter, digit or underscore, or any part of a character beyond ASCII, as in LuaJIT's names.
static inline bool yomp_is_name_byte(char c) {
    return yomp_is_letter(c) || c == '_' || yomp_is_digit(c) || (c & 0x80);
}

/// Ignores case; give `ending` in lower case.
bool yomp_ends_with(const char *text, const char *ending);

/// One lasting copy of each distinct string. Zero is empty.
typedef struct yomp_names {
    yomp_arena arena;
    const char **table;
    size_t count, capacity;
} yomp_names;

/// NULL when memory runs out.
const char *yomp_intern(yomp_names *names, const char *text, size_t length);
void yomp_names_free(yomp_names *names);

#endif
