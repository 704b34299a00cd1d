// Reads tables into records, as their field tables say.
#include "rules/field.h"

#include <stdio.h>
#include <string.h>

typedef YOMP_LIST(char) any_list;

bool yomp_fault(yomp_reader *reader, const yomp_value *value, const char *format, ...) {
    if (reader->failed)
        return false;
    reader->failed = true;
    va_list arguments;
    va_start(arguments, format);
    yomp_fail_at_list(reader->error, value->source->path, value->line, format, arguments);
    va_end(arguments);
    return false;
}

bool yomp_expect(yomp_reader *reader, const yomp_value *value, yomp_value_type type, const char *wanted) {
    if (value->type != type)
        yomp_fault(reader, value, "%s must be %s, not %s", reader->place, wanted, yomp_type_name(value));
    return !reader->failed;
}

bool yomp_expect_items(yomp_reader *reader, const yomp_value *value, const char *wanted) {
    if (yomp_expect(reader, value, YOMP_TABLE, wanted) && value->entry_count)
        yomp_fault(reader, yomp_entry_at(value, 0), "%s must be %s, but it has the key '%s'", reader->place,
                   wanted, yomp_entry_at(value, 0)->key);
    return !reader->failed;
}

bool yomp_expect_entries(yomp_reader *reader, const yomp_value *value, const char *wanted) {
    if (yomp_expect(reader, value, YOMP_TABLE, wanted) && value->item_count)
        yomp_fault(reader, value->children, "an entry in %s has no name (write it as name = value)",
                   reader->place[0] ? reader->place : "the profile");
    return !reader->failed;
}

static void run_out_of_memory(yomp_reader *reader) {
    if (!reader->failed)
        yomp_out_of_memory(reader->error);
    reader->failed = true;
}

void *yomp_reader_take(yomp_reader *reader, size_t count, size_t size) {
    void *memory = reader->failed ? NULL : yomp_arena_take(reader->arena, count * size);
    if (!memory)
        run_out_of_memory(reader);
    return memory;
}

const char *yomp_reader_name(yomp_reader *reader, const char *name) {
    const char *copy = name ? yomp_intern(reader->names, name, strlen(name)) : NULL;
    if (!copy)
        run_out_of_memory(reader);
    return copy ? copy : "";
}

yomp_origin yomp_origin_of(yomp_reader *reader, const yomp_value *value) {
    return (yomp_origin){value->key ? yomp_reader_name(reader, value->key) : NULL, value->source->path,
                         value->line};
}

size_t yomp_reader_enter(yomp_reader *reader, const char *key) {
    size_t length = strlen(reader->place);
    snprintf(reader->place + length, sizeof reader->place - length, "%s%s", length && *key != '[' ? "." : "",
             key);
    return length;
}

const yomp_field *yomp_find_field(const yomp_record *record, const char *name, yomp_guess *guess) {
    for (const yomp_field *field = record->fields; field->name; field++)
        if (strcmp(field->name, name) == 0)
            return field;
    for (const yomp_field *field = record->fields; guess && field->name; field++)
        yomp_guess_offer(guess, field->name);
    return NULL;
}

bool yomp_refuse_key(yomp_reader *reader, const yomp_record *record, const yomp_value *entry) {
    yomp_guess guess = {.wrong = entry->key};
    yomp_find_field(record, entry->key, &guess);
    const char *hint = yomp_guess_hint(&guess);
    if (strcmp(entry->key, "position") == 0 && yomp_find_field(record, "at", NULL))
        hint = " (did you mean 'at'?)";
    // A right key at the wrong depth is likelier than a misspelling.
    char elsewhere[sizeof guess.hint];
    const yomp_field *home = record->fields;
    while (home->name && !(home->record && !home->type->by_name && home->type != &yomp_list_type &&
                           yomp_find_field(home->record, entry->key, NULL)))
        home++;
    if (home->name) {
        snprintf(elsewhere, sizeof elsewhere, " (it belongs inside '%s')", home->name);
        hint = elsewhere;
    }
    return yomp_fault(reader, entry, "unknown key '%s'%s%s%s", entry->key, reader->place[0] ? " in " : "",
                      reader->place, hint);
}

void yomp_preset_record(const yomp_record *record, void *out) {
    for (const yomp_field *field = record->fields; field->name; field++)
        if (field->type->preset)
            field->type->preset(field, (char *)out + field->offset);
}

void yomp_read_record(yomp_reader *reader, const yomp_record *record, const yomp_value *table, void *out) {
    char wanted[64];
    yomp_preset_record(record, out);
    if (table->type != YOMP_TABLE)
        snprintf(wanted, sizeof wanted, "a table, as in { %s = ... }", record->fields->name);
    if (!yomp_expect_entries(reader, table, table->type == YOMP_TABLE ? "a table" : wanted))
        return;
    for (int i = 0; i < table->entry_count && !reader->failed; i++) {
        const yomp_value *entry = yomp_entry_at(table, i);
        const yomp_field *field = yomp_find_field(record, entry->key, NULL);
        if (!field) {
            yomp_refuse_key(reader, record, entry);
            return;
        }
        size_t outer = yomp_reader_enter(reader, entry->key);
        // For a flag, false is a value; for a table or any inherited entry, it is a removal.
        bool removal = yomp_is_false(entry) && yomp_is_removable(field) && !field->required &&
                       (entry->overrides || field->record);
        if (!removal)
            field->type->read(reader, field, entry, (char *)out + field->offset);
        reader->place[outer] = '\0';
    }
    for (const yomp_field *field = record->fields; field->name; field++)
        if (field->required && !yomp_entry(table, field->name))
            yomp_fault(reader, table, "%s needs '%s'%s", reader->place, field->name,
                       table->overrides ? " (it replaces the inherited one whole)" : "");
    if (record->finish && !reader->failed)
        record->finish(reader, table, out);
}

static void read_with_origin(yomp_reader *reader, const yomp_record *record, const yomp_value *table,
                             void *out) {
    *(yomp_origin *)out = yomp_origin_of(reader, table);
    yomp_read_record(reader, record, table, out);
}

static void read_group(yomp_reader *reader, const yomp_field *field, const yomp_value *value, void *out) {
    yomp_read_record(reader, field->record, value, out);
}

static void preset_group(const yomp_field *field, void *out) {
    yomp_preset_record(field->record, out);
}

static void read_option(yomp_reader *reader, const yomp_field *field, const yomp_value *value, void *out) {
    void *record = yomp_reader_take(reader, 1, field->record->size);
    if (record)
        read_with_origin(reader, field->record, value, record);
    memcpy(out, &record, sizeof record);
}

static void read_children(yomp_reader *reader, const yomp_field *field, const yomp_value *table, void *out) {
    int count = table->item_count + table->entry_count;
    any_list list = {yomp_reader_take(reader, (size_t)count, field->record->size), 0};
    for (int i = 0; i < count && !reader->failed; i++) {
        const yomp_value *child = &table->children[i];
        if (child->key && yomp_is_false(child))
            continue;
        if (list.count == (int)field->high) {
            yomp_fault(reader, child, "%s has more than the limit of %d entries", reader->place, list.count);
            return;
        }
        char index[16];
        snprintf(index, sizeof index, "[%d]", i + 1);
        size_t outer = yomp_reader_enter(reader, child->key ? child->key : index);
        read_with_origin(reader, field->record, child,
                         list.items + field->record->size * (size_t)list.count++);
        reader->place[outer] = '\0';
    }
    memcpy(out, &list, sizeof list);
}

static void read_list(yomp_reader *reader, const yomp_field *field, const yomp_value *value, void *out) {
    if (yomp_expect_items(reader, value, "a list of tables"))
        read_children(reader, field, value, out);
}

static void read_named(yomp_reader *reader, const yomp_field *field, const yomp_value *value, void *out) {
    if (!yomp_expect_entries(reader, value, "a table of named entries"))
        return;
    for (int i = 0; i < value->entry_count; i++) {
        const yomp_value *entry = yomp_entry_at(value, i);
        if (!yomp_is_false(entry) || entry->overrides)
            continue;
        yomp_guess guess = {.wrong = entry->key};
        for (int other = 0; other < value->entry_count; other++)
            if (other != i)
                yomp_guess_offer(&guess, yomp_entry_at(value, other)->key);
        yomp_fault(reader, entry, "there is no inherited '%s' in %s to remove%s", entry->key, reader->place,
                   yomp_guess_hint(&guess));
        return;
    }
    read_children(reader, field, value, out);
}

const yomp_field_type yomp_group_type = {"table", .read = read_group, .preset = preset_group};
const yomp_field_type yomp_option_type = {"table", .read = read_option};
const yomp_field_type yomp_list_type = {"list", .read = read_list};
const yomp_field_type yomp_named_type = {"by name", .read = read_named, .by_name = true};
const yomp_field_type yomp_rules_type = {"by name", .read = read_named, .by_name = true};
