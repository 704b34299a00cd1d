#include "base/text.h"

#include "base/hash.h"
#include "base/maths.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool make_room(yomp_text *text, size_t more) {
    if (!text->failed && !yomp_reserve(&text->bytes, &text->capacity, text->size + more + 1, 1))
        text->failed = true;
    return !text->failed;
}

void yomp_text_add(yomp_text *text, const void *bytes, size_t size) {
    if (!make_room(text, size))
        return;
    if (size)
        memcpy(text->bytes + text->size, bytes, size);
    text->size += size;
    text->bytes[text->size] = '\0';
}

void yomp_text_print(yomp_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (size < 0 || !make_room(text, (size_t)size))
        return;
    va_start(arguments, format);
    text->size += (size_t)vsnprintf(text->bytes + text->size, (size_t)size + 1, format, arguments);
    va_end(arguments);
}

void yomp_text_free(yomp_text *text) {
    yomp_free(text->bytes);
    *text = (yomp_text){0};
}

static void add_utf8(yomp_text *text, uint32_t code) {
    static const unsigned char leads[] = {0x00, 0xc0, 0xe0, 0xf0};
    int trailing = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    unsigned char bytes[4];
    for (int i = trailing; i > 0; i--, code >>= 6)
        bytes[i] = (unsigned char)(0x80 | (code & 0x3f));
    bytes[0] = (unsigned char)(leads[trailing] | code);
    yomp_text_add(text, bytes, (size_t)trailing + 1);
}

static void decode_utf16(yomp_text *text, bool big_endian) {
    const unsigned char *bytes = (const unsigned char *)text->bytes;
    yomp_text decoded = {0};
    uint32_t leading = 0;
    for (size_t i = 0; i + 1 < text->size; i += 2) {
        uint32_t unit = (uint32_t)bytes[i + !big_endian] << 8 | bytes[i + big_endian];
        if (unit >> 10 == 0xdc00 >> 10 && leading)
            add_utf8(&decoded, 0x10000 + ((leading & 0x3ff) << 10 | (unit & 0x3ff)));
        else if (unit >> 10 != 0xd800 >> 10)
            add_utf8(&decoded, unit);
        leading = unit >> 10 == 0xd800 >> 10 ? unit : 0;
    }
    yomp_text_free(text);
    *text = decoded;
}

typedef enum encoding { BYTES, UTF16_LITTLE, UTF16_BIG } encoding;

static encoding encoding_of(const yomp_text *file) {
    const char *start = file->bytes;
    if (file->size < 2)
        return BYTES;
    if (memcmp(start, "\xfe\xff", 2) == 0 || (!start[0] && start[1]))
        return UTF16_BIG;
    return memcmp(start, "\xff\xfe", 2) == 0 || (start[0] && !start[1]) ? UTF16_LITTLE : BYTES;
}

static void add_unit(yomp_text *bytes, uint32_t unit, encoding kind) {
    unsigned char pair[2];
    pair[kind == UTF16_BIG] = (unsigned char)unit;
    pair[kind != UTF16_BIG] = (unsigned char)(unit >> 8);
    yomp_text_add(bytes, pair, 2);
}

static void add_encoded(yomp_text *bytes, const char *text, encoding kind) {
    if (kind == BYTES)
        yomp_text_add(bytes, text, strlen(text));
    for (const unsigned char *next = (const unsigned char *)text; kind != BYTES && *next;) {
        int trailing = (*next >= 0xc0) + (*next >= 0xe0) + (*next >= 0xf0);
        uint32_t code = *next++ & (trailing ? 0x3fu >> trailing : 0xffu);
        for (; trailing > 0 && *next; trailing--)
            code = code << 6 | (*next++ & 0x3fu);
        if (code >= 0x10000)
            add_unit(bytes, 0xd800 | (code - 0x10000) >> 10, kind);
        add_unit(bytes, code >= 0x10000 ? 0xdc00 | (code & 0x3ff) : code, kind);
    }
}

static void add_mark_if_in(yomp_text *bytes, const char *mark, const yomp_text *original, bool at_end) {
    yomp_text encoded = {0};
    add_encoded(&encoded, mark, encoding_of(original));
    bytes->failed |= encoded.failed;
    if (encoded.bytes && original->bytes && original->size >= encoded.size &&
        memcmp(original->bytes + (at_end ? original->size - encoded.size : 0), encoded.bytes, encoded.size) ==
            0)
        yomp_text_add(bytes, encoded.bytes, encoded.size);
    yomp_text_free(&encoded);
}

void yomp_text_encode_like(yomp_text *bytes, const char *text, const yomp_text *original) {
    add_mark_if_in(bytes, "\xef\xbb\xbf", original, false);
    add_encoded(bytes, text, encoding_of(original));
    add_mark_if_in(bytes, "\x1a", original, true);
}

bool yomp_text_decode(yomp_text *text, const char *path, yomp_error *error) {
    if (encoding_of(text) != BYTES)
        decode_utf16(text, encoding_of(text) == UTF16_BIG);
    yomp_text_add(text, "", 0);
    if (text->failed)
        return yomp_out_of_memory(error);
    if (text->size >= 3 && memcmp(text->bytes, "\xef\xbb\xbf", 3) == 0) {
        text->size -= 3;
        memmove(text->bytes, text->bytes + 3, text->size + 1);
    }
    // Old DOS editors end a file with Ctrl-Z.
    if (text->size && text->bytes[text->size - 1] == '\x1a')
        text->bytes[--text->size] = '\0';
    if (strlen(text->bytes) == text->size)
        return true;
    int line = 1;
    for (const char *c = text->bytes; *c; c++)
        line += *c == '\n';
    return yomp_fail_at(error, path, line, "this is not text: it holds a NUL byte (save it as UTF-8)");
}

static const char *parse_exponent(const char *text, int *exponent) {
    if (yomp_lower(*text) != 'e')
        return text;
    const char *digit = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!yomp_is_digit(*digit))
        return text;
    int size = 0;
    for (; yomp_is_digit(*digit); digit++)
        size = size < 10000 ? size * 10 + (*digit - '0') : size;
    *exponent += text[1] == '-' ? -size : size;
    return digit;
}

const char *yomp_parse_number(const char *text, double *value) {
    const uint64_t room_for_a_digit = 1000000000000000000u;
    const char *next = text + (*text == '-' || *text == '+');
    uint64_t digits = 0;
    int exponent = 0;
    bool any = false, past_point = false;
    for (; yomp_is_digit(*next) || (*next == '.' && !past_point); next++) {
        if (*next == '.') {
            past_point = true;
            continue;
        }
        any = true;
        bool kept = digits < room_for_a_digit;
        if (kept)
            digits = digits * 10 + (uint64_t)(*next - '0');
        exponent += !kept - past_point;
    }
    if (!any)
        return text;
    next = parse_exponent(next, &exponent);
    // One exact power and one rounding: up to 15 digits, this is the number that Lua reads.
    double size = digits && exponent ? yomp_pow(10, abs(exponent)) : 1;
    size = exponent < 0 ? (double)digits / size : (double)digits * size;
    *value = *text == '-' ? -size : size;
    return next;
}

bool yomp_ends_with(const char *text, const char *ending) {
    size_t length = strlen(text), wanted = strlen(ending);
    if (length < wanted)
        return false;
    for (size_t i = 0; i < wanted; i++)
        if (yomp_lower(text[length - wanted + i]) != ending[i])
            return false;
    return true;
}

static const char **slot_for(const yomp_names *names, const char *text, size_t length) {
    size_t last = names->capacity - 1, slot = (size_t)yomp_hash(0, text, length) & last;
    while (names->table[slot] &&
           (strncmp(names->table[slot], text, length) != 0 || names->table[slot][length]))
        slot = (slot + 1) & last;
    return &names->table[slot];
}

static bool grow_names(yomp_names *names) {
    yomp_names grown = *names;
    grown.capacity = names->capacity ? names->capacity * 2 : 512;
    grown.table = yomp_allocate_zeroed(grown.capacity, sizeof(const char *));
    if (!grown.table)
        return false;
    for (size_t i = 0; i < names->capacity; i++)
        if (names->table[i])
            *slot_for(&grown, names->table[i], strlen(names->table[i])) = names->table[i];
    const char **old = names->table;
    names->table = grown.table;
    names->capacity = grown.capacity;
    yomp_free(old);
    return true;
}

const char *yomp_intern(yomp_names *names, const char *text, size_t length) {
    if (names->count * 2 >= names->capacity && !grow_names(names))
        return NULL;
    const char **slot = slot_for(names, text, length);
    if (!*slot) {
        *slot = yomp_arena_copy(&names->arena, text, length);
        names->count++;
    }
    return *slot;
}

void yomp_names_free(yomp_names *names) {
    yomp_arena_free(&names->arena);
    yomp_free(names->table);
    *names = (yomp_names){0};
}
