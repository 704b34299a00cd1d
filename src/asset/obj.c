#include "asset/obj.h"

#include "asset/polygon.h"
#include "base/hash.h"
#include "base/text.h"
#include "base/vector.h"
#include "collide/mesh.h"

#include <string.h>

enum {
    MAX_VERTICES = 3 * YOMP_MAX_TRIANGLES,
    MATERIAL_SLOTS = 2 * YOMP_MAX_MODEL_MATERIALS,
    LONGEST_QUOTE = 40
};

/// Faces are cut up last, because one may name a vertex that comes later in the file.
typedef struct face {
    uint32_t corner_count, material;
    int line;
} face;

typedef struct reader {
    const char *next, *path;
    int line;
    yomp_model *model;
    yomp_error *error;
    YOMP_ARRAY(face) faces;
    YOMP_ARRAY(uint32_t) corners; ///< Of every face, end to end.
    size_t triangle_count;
    uint32_t material;
    uint16_t *material_slots; ///< A hash table of material numbers.
} reader;

typedef struct word {
    const char *start, *end;
} word;

#define FAIL(in, ...) yomp_fail_at((in)->error, (in)->path, (in)->line, __VA_ARGS__)
/// The arguments for a "%.*s".
#define QUOTED(text) (int)min_double(length_of(text), LONGEST_QUOTE), (text).start

// ---- Lines and words

static size_t length_of(word text) {
    return (size_t)(text.end - text.start);
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\f' || c == '\v';
}

static bool ends_line(char c) {
    return c == '\n' || c == '\r' || c == '\0';
}

/// Ignores case; give `wanted` in lower case.
static bool starts_with(word text, const char *wanted) {
    for (; *wanted; wanted++, text.start++)
        if (text.start == text.end || yomp_lower(*text.start) != *wanted)
            return false;
    return true;
}

static bool word_is(word text, const char *wanted) {
    return length_of(text) == strlen(wanted) && starts_with(text, wanted);
}

/// A backslash that ends a line joins the next one to it.
static bool continues_line(const char *at) {
    if (*at != '\\')
        return false;
    for (at++; is_blank(*at);)
        at++;
    return ends_line(*at);
}

static void leave_line(reader *in) {
    in->next += strcspn(in->next, "\r\n");
    // CRLF that has been through a second conversion is CR CR LF, and still one line.
    size_t returns = in->next[0] == '\r' && in->next[1] == '\r' ? 2 : in->next[0] == '\r';
    if (in->next[returns] == '\n')
        in->next += returns + 1;
    else if (returns)
        in->next++;
    in->line++;
}

static void skip_blanks(reader *in) {
    for (;; leave_line(in)) {
        while (is_blank(*in->next))
            in->next++;
        if (!continues_line(in->next))
            return;
    }
}

/// False at the end of the statement.
static bool next_word(reader *in, word *found) {
    skip_blanks(in);
    const char *start = in->next, *end = start;
    for (; !is_blank(*end) && !ends_line(*end) && !continues_line(end); end++)
        // Microsoft's C library prints NaN as 1.#QNAN, which must not pass for 1 and a comment.
        if (*end == '#' && (end == start || end[-1] != '.'))
            break;
    in->next = end;
    *found = (word){start, end};
    return end != start;
}

// ---- Vertices

static bool spells_non_finite(word text) {
    text.start += *text.start == '-' || *text.start == '+';
    return starts_with(text, "nan") || starts_with(text, "inf") || starts_with(text, "1.#");
}

static bool read_number(reader *in, word text, double *value) {
    const char *end = yomp_parse_number(text.start, value);
    if (end == text.end)
        return true;
    if (spells_non_finite(text)) {
        *value = NAN;
        return true;
    }
    if (*end == ',')
        return FAIL(in, "'%.*s' has a comma (write decimals with a point, and spaces between numbers)",
                    QUOTED(text));
    return FAIL(in, "'%.*s' is not a number", QUOTED(text));
}

static bool read_vertex(reader *in) {
    double place[3] = {0}, unused;
    word text;
    for (int axis = 0; axis < 3; axis++) {
        if (!next_word(in, &text))
            return FAIL(in, "a vertex needs 3 coordinates, and this has %d", axis);
        if (!read_number(in, text, &place[axis]))
            return false;
        if (isnan(place[axis]))
            return FAIL(in, "the coordinate '%.*s' is not a finite number", QUOTED(text));
        if (fabs(place[axis]) > YOMP_MAX_COORDINATE)
            return FAIL(in, "the coordinate '%.*s' is past the limit of %.0f from the origin", QUOTED(text),
                        YOMP_MAX_COORDINATE);
    }
    // A weight or a colour may follow.
    while (next_word(in, &text))
        if (!read_number(in, text, &unused))
            return false;
    if (in->model->vertices.count == MAX_VERTICES)
        return FAIL(in, "the file has more than the limit of %d vertices", MAX_VERTICES);
    yomp_point vertex = {place[0], place[1], place[2]};
    return YOMP_PUSH(in->model->vertices, vertex) || yomp_out_of_memory(in->error);
}

// ---- Faces

/// Reads the v of v, v/vt, v//vn or v/vt/vn.
static bool read_corner(reader *in, word text) {
    bool backward = *text.start == '-';
    const char *digits = text.start + (backward || *text.start == '+'), *next = digits;
    size_t number = 0, known = in->model->vertices.count;
    for (; yomp_is_digit(*next); next++)
        number = number > MAX_VERTICES ? number : number * 10 + (size_t)(*next - '0');
    bool any = next != digits;
    if (*next == '/')
        while (yomp_is_digit(*next) || *next == '/' || *next == '-' || *next == '+')
            next++;
    if (!any || next != text.end)
        return FAIL(in, "'%.*s' is not a corner of a face (write 7, 7/2, 7//3 or 7/2/3)", QUOTED(text));
    if (number == 0)
        return FAIL(in, "there is no vertex 0: they are counted from 1");
    if (backward && number > known)
        return FAIL(in, "'%.*s' counts back past the first vertex: %zu come before it", QUOTED(text), known);
    if (number > MAX_VERTICES)
        return FAIL(in, "'%.*s' is past the limit of %d vertices", QUOTED(text), MAX_VERTICES);
    uint32_t index = (uint32_t)(backward ? known - number : number - 1);
    return YOMP_PUSH(in->corners, index) || yomp_out_of_memory(in->error);
}

static bool read_face(reader *in) {
    face read = {.material = in->material, .line = in->line};
    for (word text; next_word(in, &text); read.corner_count++) {
        if (!read_corner(in, text))
            return false;
        if (read.corner_count >= 2 && ++in->triangle_count > YOMP_MAX_TRIANGLES)
            return FAIL(in, "the file has more than the limit of %d triangles", YOMP_MAX_TRIANGLES);
    }
    if (read.corner_count < 3)
        return FAIL(in, "a face needs at least 3 corners, and this has %u", read.corner_count);
    return YOMP_PUSH(in->faces, read) || yomp_out_of_memory(in->error);
}

static bool cut_face(reader *in, face whole, const uint32_t *corners) {
    yomp_model *model = in->model;
    in->line = whole.line;
    for (uint32_t i = 0; i < whole.corner_count; i++)
        if (corners[i] >= model->vertices.count)
            return FAIL(in, "there is no vertex %u: the file has %zu", corners[i] + 1, model->vertices.count);
    yomp_polygon polygon = {model->vertices.items, corners, whole.corner_count};
    yomp_cut_result result = yomp_cut_polygon(polygon, model->triangles.items + model->triangles.count);
    if (result == YOMP_CUT_NO_MEMORY)
        return yomp_out_of_memory(in->error);
    if (result == YOMP_CUT_TOO_INTRICATE)
        return FAIL(in, "this concave face has %u corners, and the limit is %d (export it as triangles)",
                    whole.corner_count, YOMP_MAX_CONCAVE_CORNERS);
    for (uint32_t i = 2; i < whole.corner_count; i++)
        model->triangles.items[model->triangles.count++].material = whole.material;
    return true;
}

static bool cut_faces(reader *in) {
    if (!in->faces.count)
        return yomp_fail_at(in->error, in->path, 1, "the file has no faces ('f' lines)%s",
                            in->model->vertices.count ? ": export a mesh, not points or curves" : "");
    if (!YOMP_RESERVE(in->model->triangles, in->triangle_count))
        return yomp_out_of_memory(in->error);
    const uint32_t *corners = in->corners.items;
    for (size_t i = 0; i < in->faces.count; corners += in->faces.items[i++].corner_count)
        if (!cut_face(in, in->faces.items[i], corners))
            return false;
    return true;
}

// ---- Materials

/// The rest of the line. 3ds Max writes names like "Material #25", so only a # that stands alone ends it.
static word read_name(reader *in) {
    skip_blanks(in);
    word name = {in->next, in->next};
    for (const char *c = name.start; !ends_line(*c); c++) {
        if (*c == '#' && is_blank(c[-1]) && (is_blank(c[1]) || ends_line(c[1])))
            break;
        if (!is_blank(*c))
            name.end = c + 1;
    }
    return name;
}

static uint16_t *material_slot(const reader *in, word name) {
    size_t length = length_of(name), slot = yomp_hash(0, name.start, length) % MATERIAL_SLOTS;
    for (; in->material_slots[slot]; slot = (slot + 1) % MATERIAL_SLOTS) {
        const char *known = in->model->materials.items[in->material_slots[slot] - 1];
        if (strncmp(known, name.start, length) == 0 && !known[length])
            break;
    }
    return &in->material_slots[slot];
}

static bool add_material(reader *in, word name) {
    yomp_model *model = in->model;
    if (model->materials.count == YOMP_MAX_MODEL_MATERIALS)
        return FAIL(in, "the file has more than the limit of %d materials", YOMP_MAX_MODEL_MATERIALS);
    return yomp_model_add_material(model, name.start, length_of(name)) || yomp_out_of_memory(in->error);
}

static bool use_material(reader *in) {
    word name = read_name(in);
    in->material = 0;
    if (!length_of(name))
        return true;
    uint16_t *slot = material_slot(in, name);
    if (!*slot) {
        if (!add_material(in, name))
            return false;
        *slot = (uint16_t)in->model->materials.count;
    }
    in->material = *slot;
    return true;
}

// ---- Statements

/// Exporters add statements of their own, so unknown ones are passed over. But passing over a mangled
/// vertex would shift every later index, and the rest of a wrapped face would leave a hole.
static bool skip_statement(reader *in, word keyword) {
    bool geometry = starts_with(keyword, "v") || starts_with(keyword, "f");
    if (geometry && !yomp_is_letter(keyword.start[1]))
        return FAIL(in, "'%.*s' needs a plain space after its '%c'", QUOTED(keyword), *keyword.start);
    if (!yomp_is_letter(*keyword.start))
        return FAIL(in, "'%.*s' does not start an OBJ statement (a line that goes on ends with \\)",
                    QUOTED(keyword));
    for (word text; next_word(in, &text);)
        continue;
    return true;
}

static bool read_statement(reader *in) {
    word keyword;
    if (!next_word(in, &keyword))
        return true;
    if (word_is(keyword, "v"))
        return read_vertex(in);
    // "fo", for face outline, is the format's older name for a face.
    if (word_is(keyword, "f") || word_is(keyword, "fo"))
        return read_face(in);
    if (word_is(keyword, "usemtl"))
        return use_material(in);
    return skip_statement(in, keyword);
}

static bool read_statements(reader *in) {
    for (; *in->next; leave_line(in))
        if (!read_statement(in))
            return false;
    return true;
}

bool yomp_read_obj(const char *text, const char *path, yomp_model *model, yomp_error *error) {
    *model = (yomp_model){0};
    reader in = {.next = text, .path = path, .line = 1, .model = model, .error = error};
    in.material_slots = yomp_allocate_zeroed(MATERIAL_SLOTS, sizeof *in.material_slots);
    if (!in.material_slots)
        return yomp_out_of_memory(error);
    bool done = read_statements(&in) && cut_faces(&in);
    yomp_free(in.material_slots);
    yomp_free(in.corners.items);
    yomp_free(in.faces.items);
    return done;
}
