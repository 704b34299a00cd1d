// Field tables: each key that a file may hold, described once. Reading, merging, error messages, modifiers
// and the reference page all work from these descriptions.
#ifndef YOMP_RULES_FIELD_H
#define YOMP_RULES_FIELD_H

#include "base/vector.h"
#include "rules/value.h"

/// An array that is as long-lived as the rules it belongs to.
#define YOMP_LIST(type)                                                                                      \
    struct {                                                                                                 \
        type *items;                                                                                         \
        int count;                                                                                           \
    }

/// Starts every record that is read into an option, a list or a named table.
typedef struct yomp_origin {
    const char *name; ///< Its key, if it has one.
    const char *path;
    int line;
} yomp_origin;

/// Reading stops at the first fault: after it, every function here does nothing.
typedef struct yomp_reader {
    yomp_arena *arena;
    yomp_names *names;
    yomp_error *error;
    bool failed;
    char place[200]; ///< The keys that lead to the value being read, joined by dots.
} yomp_reader;

typedef struct yomp_field yomp_field;

typedef struct yomp_field_type {
    const char *shape; ///< What the user writes, for messages and the reference.
    void (*read)(yomp_reader *reader, const yomp_field *field, const yomp_value *value, void *out);
    void (*preset)(const yomp_field *field, void *out); ///< Zero is the default without it.
    bool by_name;     ///< Its keys are the user's own names, and add to those inherited.
    bool takes_false; ///< As a value, or as that of an entry, and not as a removal.
} yomp_field_type;

typedef struct yomp_record {
    const char *name;
    size_t size;
    const yomp_field *fields; ///< Ends with one that has no name.
    /// Checks and completes a record once its fields are read. May be NULL.
    void (*finish)(yomp_reader *reader, const yomp_value *table, void *out);
} yomp_record;

struct yomp_field {
    const char *name;
    const yomp_field_type *type;
    size_t offset;
    const char *help;
    const char *unit;
    double preset, low, high;
    const char *const *choices; ///< Ends with NULL; the first is the default.
    const yomp_record *record;
    int space;            ///< Which kind of name it refers to.
    const char *excludes; ///< A key that a file giving this one does not inherit.
    bool required;
};

/// Whether `false` in place of the whole field can remove it, and is not its value.
static inline bool yomp_is_removable(const yomp_field *field) {
    return field->type->by_name || !field->type->takes_false;
}

extern const yomp_field_type yomp_float_type;    ///< float
extern const yomp_field_type yomp_double_type;   ///< double
extern const yomp_field_type yomp_whole_type;    ///< int
extern const yomp_field_type yomp_flag_type;     ///< bool
extern const yomp_field_type yomp_choice_type;   ///< int
extern const yomp_field_type yomp_string_type;   ///< const char *
extern const yomp_field_type yomp_vector_type;   ///< yomp_vec3
extern const yomp_field_type yomp_point_type;    ///< yomp_point
extern const yomp_field_type yomp_layers_type;   ///< uint32_t, a bit for each collision layer
extern const yomp_field_type yomp_raw_type;      ///< const yomp_value *, for its record to read
extern const yomp_field_type yomp_text_type;     ///< const yomp_value *: a string, and where it was written
extern const yomp_field_type yomp_texts_type;    ///< The same: a list of them, from one or from a list
extern const yomp_field_type yomp_glossary_type; ///< The same: strings by name, or false; merges by name
extern const yomp_field_type yomp_group_type;    ///< The record, in place; merges key by key
extern const yomp_field_type yomp_option_type;   ///< A pointer to the record, or NULL
extern const yomp_field_type yomp_list_type;     ///< YOMP_LIST of the record, from a list
extern const yomp_field_type yomp_named_type;    ///< YOMP_LIST of the record, by name; each merges key by key
extern const yomp_field_type yomp_rules_type;    ///< The same, but each replaces an inherited one whole

/// Starts a row of a field table, in a file that defines RECORD as the struct that the table fills.
#define YOMP_FIELD(member, kind, text)                                                                       \
    .name = #member, .type = &yomp_##kind##_type, .offset = offsetof(RECORD, member), .help = (text)
#define YOMP_RANGE(default_value, least, most) .preset = (default_value), .low = (least), .high = (most)

/// Records a fault at `value`, unless there is one already. Returns false.
bool yomp_fault(yomp_reader *reader, const yomp_value *value, const char *format, ...) YOMP_PRINTF(3);
/// False, with a fault that says what was wanted, unless `value` has the type.
bool yomp_expect(yomp_reader *reader, const yomp_value *value, yomp_value_type type, const char *wanted);
/// Each expects a table with only that kind of content.
bool yomp_expect_items(yomp_reader *reader, const yomp_value *value, const char *wanted);
bool yomp_expect_entries(yomp_reader *reader, const yomp_value *value, const char *wanted);

void *yomp_reader_take(yomp_reader *reader, size_t count, size_t size);
/// A copy that outlives the rules.
const char *yomp_reader_name(yomp_reader *reader, const char *name);
yomp_origin yomp_origin_of(yomp_reader *reader, const yomp_value *value);
/// Adds a key to `place`; cut it back with `place[result] = 0`.
size_t yomp_reader_enter(yomp_reader *reader, const char *key);

const yomp_field *yomp_find_field(const yomp_record *record, const char *name, yomp_guess *guess);
/// Records the fault of an entry that is none of the record's fields.
bool yomp_refuse_key(yomp_reader *reader, const yomp_record *record, const yomp_value *entry);
void yomp_preset_record(const yomp_record *record, void *out);
/// Fills `out` with the defaults, then with the table's entries.
void yomp_read_record(yomp_reader *reader, const yomp_record *record, const yomp_value *table, void *out);
/// A finite number in the field's range.
double yomp_read_number(yomp_reader *reader, const yomp_field *field, const yomp_value *value);

/// `over` laid on `base`. With `scales`, `{ scale = s }` over a number becomes their product.
const yomp_value *yomp_merge(yomp_reader *reader, const yomp_record *record, const yomp_value *base,
                             const yomp_value *over, bool scales);

#endif
