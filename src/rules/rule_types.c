// The field types that refer to other parts of the profile.
#include "rules/compiler.h"

#include <string.h>

#define READER(name)                                                                                         \
    static void name(yomp_reader *reader, const yomp_field *field, const yomp_value *value, void *out)

enum { MOST_POINTS = 256, MOST_CHANGES = 128 };

static const yomp_field any_number = {YOMP_RANGE(0, -1e15, 1e15)};

/// A value that may be one thing or a list of them.
static int count_of(const yomp_value *value) {
    return value->type == YOMP_TABLE ? value->item_count : 1;
}

static const yomp_value *nth_of(const yomp_value *value, int index) {
    return value->type == YOMP_TABLE ? &value->children[index] : value;
}

static bool expect_names(yomp_reader *reader, const yomp_value *value) {
    return value->type == YOMP_STRING || yomp_expect_items(reader, value, "a name or a list of names");
}

static const yomp_expression *formula(yomp_reader *reader, const yomp_field *range, const yomp_value *value) {
    if (value->type == YOMP_NUMBER)
        yomp_read_number(reader, range, value);
    return yomp_read_expression(yomp_compiler_of(reader), value, YOMP_QUANTITY);
}

READER(read_formula) {
    *(const yomp_expression **)out = formula(reader, field, value);
}

READER(read_condition) {
    (void)field;
    *(const yomp_expression **)out = yomp_read_expression(yomp_compiler_of(reader), value, YOMP_TRUTH);
}

READER(read_hook) {
    (void)field;
    *(const yomp_hook **)out = yomp_read_hook(yomp_compiler_of(reader), value);
}

READER(read_reference) {
    *(int *)out = yomp_resolve(yomp_compiler_of(reader), (yomp_space)field->space, value);
}

READER(read_references) {
    yomp_references *list = out;
    if (!expect_names(reader, value))
        return;
    list->items = yomp_reader_take(reader, (size_t)count_of(value), sizeof(int));
    for (; list->items && list->count < count_of(value); list->count++)
        read_reference(reader, field, nth_of(value, list->count), &list->items[list->count]);
}

READER(read_mask) {
    for (int i = 0; expect_names(reader, value) && i < count_of(value); i++)
        *(uint64_t *)out |=
            1ull << yomp_resolve(yomp_compiler_of(reader), (yomp_space)field->space, nth_of(value, i));
}

READER(read_lock) {
    static const char *const specials[] = {"move", "turn", "all", NULL};
    static const uint64_t locks[] = {YOMP_LOCK_MOVE, YOMP_LOCK_TURN, UINT64_MAX};
    for (int i = 0; expect_names(reader, value) && i < count_of(value); i++) {
        const yomp_value *name = nth_of(value, i);
        if (!yomp_expect(reader, name, YOMP_STRING, field->type->shape))
            return;
        yomp_guess guess = {.wrong = name->string};
        int special = yomp_find_name(specials, name->string, &guess);
        int button = yomp_find_in(yomp_compiler_of(reader)->kit, YOMP_BUTTONS, name->string, &guess);
        if (special < 0 && button < 0)
            yomp_fault(reader, name, "unknown input '%s' in %s%s", name->string, reader->place,
                       yomp_guess_hint(&guess));
        else
            *(uint64_t *)out |= special >= 0 ? locks[special] : 1ull << button;
    }
}

/// A bare name is a button for an action if there is such a button, and otherwise an event.
static yomp_cue cue_for_name(yomp_compiler *compiler, bool buttons_too, const yomp_value *name) {
    yomp_guess guess = {.wrong = name->string};
    int number = buttons_too ? yomp_find_in(compiler->kit, YOMP_BUTTONS, name->string, &guess) : -1;
    if (number >= 0)
        return (yomp_cue){YOMP_ON_PRESS, number};
    number = yomp_find_in(compiler->kit, YOMP_EVENTS, name->string, &guess);
    if (number < 0)
        yomp_fault(&compiler->reader, name, "unknown %sevent '%s' in %s%s", buttons_too ? "button or " : "",
                   name->string, compiler->reader.place, yomp_guess_hint(&guess));
    return (yomp_cue){YOMP_ON_EVENT, number};
}

READER(read_cue) {
    yomp_compiler *compiler = yomp_compiler_of(reader);
    bool buttons_too = field->space == YOMP_BUTTONS;
    if (value->type == YOMP_STRING) {
        *(yomp_cue *)out = cue_for_name(compiler, buttons_too, value);
        return;
    }
    int kind = -1;
    if (value->type == YOMP_TABLE && !value->item_count && value->entry_count == 1)
        kind = yomp_find_name(yomp_cue_names, value->children->key, NULL);
    yomp_cue cue = {(yomp_cue_kind)(YOMP_ON_PRESS + kind), 0};
    if (kind < 0 || (!buttons_too && cue.kind != YOMP_ON_EVENT))
        yomp_fault(reader, value, "%s must be a name, or %s{ event = NAME }", reader->place,
                   buttons_too ? "one of { press = BUTTON }, { hold = BUTTON }, { release = BUTTON } and "
                               : "");
    else
        cue.number =
            yomp_resolve(compiler, cue.kind == YOMP_ON_EVENT ? YOMP_EVENTS : YOMP_BUTTONS, value->children);
    *(yomp_cue *)out = cue;
}

READER(read_amounts) {
    yomp_compiler *compiler = yomp_compiler_of(reader);
    yomp_amounts *amounts = out;
    if (!yomp_expect_entries(reader, value, "a table of vars and amounts"))
        return;
    amounts->items = yomp_reader_take(reader, (size_t)value->entry_count, sizeof(yomp_amount));
    for (int i = 0; i < value->entry_count && !reader->failed; i++) {
        const yomp_value *entry = yomp_entry_at(value, i);
        if (yomp_is_false(entry) && entry->overrides)
            continue;
        yomp_value name = {
            .source = entry->source, .line = entry->line, .type = YOMP_STRING, .string = entry->key};
        int var = yomp_resolve(compiler, YOMP_VARS, &name);
        if (reader->failed)
            return;
        size_t outer = yomp_reader_enter(reader, entry->key);
        bool boolean = compiler->vars[var].boolean;
        if (boolean && strcmp(field->name, "set") != 0)
            yomp_fault(reader, entry, "%s is true or false, so it can only be set", entry->key);
        amounts->items[amounts->count++] =
            (yomp_amount){var, boolean ? yomp_read_expression(compiler, entry, YOMP_TRUTH)
                                       : formula(reader, &any_number, entry)};
        reader->place[outer] = '\0';
    }
}

static void add_change(yomp_reader *reader, const yomp_field *field, size_t offset, const yomp_value *value,
                       yomp_changes *changes) {
    if (changes->count < MOST_CHANGES)
        changes->items[changes->count++] = (yomp_change){field, offset, formula(reader, &any_number, value)};
}

/// One amount for a whole group changes every number in it.
static void read_changes_in(yomp_reader *reader, const yomp_record *record, size_t offset,
                            const yomp_value *table, yomp_changes *changes) {
    for (int i = 0; yomp_expect_entries(reader, table, "a table of fields") && i < table->entry_count; i++) {
        const yomp_value *entry = yomp_entry_at(table, i);
        const yomp_field *field = yomp_find_field(record, entry->key, NULL);
        if (!field) {
            yomp_refuse_key(reader, record, entry);
            return;
        }
        size_t outer = yomp_reader_enter(reader, entry->key);
        if (field->type == &yomp_float_type) {
            add_change(reader, field, offset + field->offset, entry, changes);
        } else if (field->type != &yomp_group_type || field->offset >= sizeof(yomp_tuning)) {
            yomp_fault(reader, entry, "%s is not a number that a modifier can change", reader->place);
        } else if (entry->type == YOMP_TABLE) {
            read_changes_in(reader, field->record, field->offset, entry, changes);
        } else if (strcmp(field->name, "speed") != 0 && strcmp(field->name, "noise") != 0) {
            yomp_fault(reader, entry, "%s must name its fields, as in { %s = ... }", reader->place,
                       field->record->fields->name);
        } else {
            for (const yomp_field *each = field->record->fields; each->name; each++)
                add_change(reader, each, field->offset + each->offset, entry, changes);
        }
        reader->place[outer] = '\0';
    }
}

READER(read_changes) {
    (void)field;
    yomp_change found[MOST_CHANGES];
    yomp_changes changes = {found, 0};
    read_changes_in(reader, &yomp_profile_record, 0, value, &changes);
    changes.items = yomp_reader_take(reader, (size_t)changes.count, sizeof(yomp_change));
    if (changes.items)
        memcpy(changes.items, found, (size_t)changes.count * sizeof(yomp_change));
    *(yomp_changes *)out = changes;
}

/// Reads each item of a list as `type`, into a new array.
static void *read_points(yomp_reader *reader, const yomp_field *field, const yomp_value *value,
                         const yomp_field_type *type, size_t size) {
    if (yomp_expect_items(reader, value, field->type->shape) &&
        (value->item_count < 2 || value->item_count > MOST_POINTS))
        yomp_fault(reader, value, "%s needs from 2 to %d points", reader->place, MOST_POINTS);
    char *points = reader->failed ? NULL : yomp_reader_take(reader, (size_t)value->item_count, size);
    for (int i = 0; points && i < value->item_count; i++)
        type->read(reader, field, &value->children[i], points + (size_t)i * size);
    return points;
}

READER(read_curve) {
    yomp_curve *curve = out;
    curve->items = read_points(reader, field, value, &yomp_float_type, sizeof(float));
    curve->count = curve->items ? value->item_count : 0;
    if (curve->count && curve->items[0] != 0)
        yomp_fault(reader, value, "%s must start at 0", reader->place);
}

READER(read_path) {
    yomp_path *path = out;
    path->items = read_points(reader, field, value, &yomp_vector_type, sizeof(yomp_vec3));
    path->count = path->items ? value->item_count : 0;
}

READER(read_gates) {
    (void)field, (void)out;
    yomp_compiler *compiler = yomp_compiler_of(reader);
    for (int i = 0;
         yomp_expect_entries(reader, value, "a table of named conditions") && i < value->entry_count; i++)
        yomp_read_gate(compiler, i);
}

READER(read_declared) {
    (void)field;
    for (int i = 0;
         yomp_expect_entries(reader, value, "a table such as { name = true }") && i < value->entry_count; i++)
        yomp_expect(reader, yomp_entry_at(value, i), YOMP_BOOLEAN, "a table such as { name = true }");
    *(const yomp_value **)out = value;
}

const yomp_field_type yomp_condition_type = {"condition", .read = read_condition};
const yomp_field_type yomp_formula_type = {"expression", .read = read_formula};
const yomp_field_type yomp_hook_type = {"function", .read = read_hook};
const yomp_field_type yomp_reference_type = {"name", .read = read_reference};
const yomp_field_type yomp_references_type = {"names", .read = read_references};
const yomp_field_type yomp_mask_type = {"names", .read = read_mask};
const yomp_field_type yomp_lock_type = {"names", .read = read_lock};
const yomp_field_type yomp_cue_type = {"cue", .read = read_cue};
const yomp_field_type yomp_amounts_type = {"expressions by var", .read = read_amounts, .by_name = true};
const yomp_field_type yomp_changes_type = {"expressions by field", .read = read_changes};
const yomp_field_type yomp_curve_type = {"a list of numbers", .read = read_curve};
const yomp_field_type yomp_path_type = {"a list of vectors", .read = read_path};
const yomp_field_type yomp_gates_type = {"conditions by name", .read = read_gates, .by_name = true,
                                         .takes_false = true};
const yomp_field_type yomp_declared_type = {"`name = true`", .read = read_declared, .by_name = true};
