// Small glTF files, made in memory. Their JSON is written with ' for ", to be readable in C.
#ifndef YOMP_TESTS_GLTF_SAMPLE_H
#define YOMP_TESTS_GLTF_SAMPLE_H

#include "asset/gltf.h"
#include "expect.h"

/// The square's buffer: four corners of a floor that is 2 by 3, and the two triangles that face up.
typedef struct square_data {
    float positions[4][3];
    uint16_t indices[6];
} square_data;

static const square_data SQUARE_DATA = {{{0, 0, 0}, {0, 0, 3}, {2, 0, 0}, {2, 0, 3}}, {0, 1, 2, 1, 3, 2}};

/// One part to a line, so that a fault's line says where it is.
#define SQUARE                                                                                               \
    "{'asset':{'version':'2.0'},\n"                                                                          \
    "'buffers':[{'byteLength':60}],\n"                                                                       \
    "'bufferViews':[{'buffer':0,'byteLength':48},{'buffer':0,'byteOffset':48,'byteLength':12}],\n"           \
    "'accessors':[{'bufferView':0,'componentType':5126,'type':'VEC3','count':4},\n"                          \
    "{'bufferView':1,'componentType':5123,'type':'SCALAR','count':6}],\n"                                    \
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1}]}],\n"                               \
    "'nodes':[{'mesh':0}],\n"                                                                                \
    "'scenes':[{'nodes':[0]}]}"

/// Pairs of a part of the square's JSON and what takes its place.
#define EDITS(...) ((const char *const[]){__VA_ARGS__, NULL})

static inline yomp_text edited_square(const char *const *edits) {
    yomp_text json = {0};
    yomp_text_print(&json, "%s", SQUARE);
    for (; edits && edits[0]; edits += 2) {
        const char *old = yomp_text_string(&json), *part = strstr(old, edits[0]);
        expect(part, "the sample has no %s", edits[0]);
        yomp_text edited = {0};
        yomp_text_print(&edited, "%.*s%s%s", (int)(part - old), old, edits[1], part + strlen(edits[0]));
        yomp_text_free(&json);
        json = edited;
    }
    for (size_t i = 0; i < json.size; i++)
        if (json.bytes[i] == '\'')
            json.bytes[i] = '"';
    return json;
}

static inline void add_word(yomp_text *glb, size_t word) {
    for (int shift = 0; shift < 32; shift += 8)
        yomp_text_add(glb, &(unsigned char){(unsigned char)(word >> shift)}, 1);
}

/// `size` must be a multiple of 4.
static inline yomp_text make_glb(const char *const *edits, const void *data, size_t size) {
    yomp_text json = edited_square(edits), glb = {0};
    yomp_text_add(&json, "   ", -json.size % 4);
    yomp_text_add(&glb, "glTF", 4);
    add_word(&glb, 2);
    add_word(&glb, 12 + 8 + json.size + 8 + size);
    add_word(&glb, json.size);
    yomp_text_add(&glb, "JSON", 4);
    yomp_text_add(&glb, json.bytes, json.size);
    add_word(&glb, size);
    yomp_text_add(&glb, "BIN", 4);
    yomp_text_add(&glb, data, size);
    yomp_text_free(&json);
    return glb;
}

/// The only file beside a sample is the square's buffer.
static inline bool read_square_data(void *context, const char *name, yomp_text *bytes, yomp_error *error) {
    (void)context;
    if (strcmp(name, "data/\xc3\xa9 100%.bin") != 0)
        return yomp_fail(error, "there is no file %s", name);
    yomp_text_add(bytes, &SQUARE_DATA, sizeof SQUARE_DATA);
    return true;
}

/// Reads a copy of the exact size, so that a sanitizer sees any step past its end.
static inline bool read_sample(const char *bytes, size_t size, yomp_model *model, yomp_error *error) {
    char *copy = malloc(size ? size : 1);
    expect(copy && bytes, "out of memory");
    memcpy(copy, bytes, size);
    bool read =
        yomp_read_gltf(&(yomp_gltf_source){"level.glb", copy, size, read_square_data, NULL}, model, error);
    free(copy);
    return read;
}

#define SQUARE_BASE64 "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAEBAAAAAQAAAAAAAAAAAAAAAQAAAAAAAAEBAAAABAAIAAQADAAIA"

#endif
