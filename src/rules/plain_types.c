// The field types that need no knowledge of the rest of the file.
#include "rules/field.h"

#include "base/maths.h"

#include <stdio.h>
#include <string.h>

double yomp_read_number(yomp_reader *reader, const yomp_field *field, const yomp_value *value) {
    if (!yomp_expect(reader, value, YOMP_NUMBER, "a number"))
        return field->preset;
    if (isnan(value->number))
        yomp_fault(reader, value, "%s is NaN, which is not a number (is there a 0/0?)", reader->place);
    else if (value->number < field->low || value->number > field->high)
        yomp_fault(reader, value, "%s is %.10g, outside its range of %.10g to %.10g%s%s", reader->place,
                   value->number, field->low, field->high, field->unit ? " " : "",
                   field->unit ? field->unit : "");
    return reader->failed ? field->preset : value->number;
}

static void read_float(yomp_reader *reader, const yomp_field *field, const yomp_value *value, void *out) {
    yomp_value number = *value;
    // A scale that found nothing to inherit scales the default.
    const yomp_value *scale = yomp_entry(value, "scale");
    if (scale && value->entry_count == 1 && !value->item_count) {
        number = *scale;
        if (scale->type == YOMP_NUMBER)
            number.number *= field->preset;
    } else if (value->type == YOMP_TABLE) {
        yomp_fault(reader, value, "%s must be a number or { scale = number }", reader->place);
    }
    *(float *)out = (float)yomp_read_number(reader, field, &number);
}

static void preset_float(const yomp_field *field, void *out) {
    *(float *)out = (float)field->preset;
}

static void read_double(yomp_reader *reader, const yomp_field *field, const yomp_value *value, void *out) {
    *(double *)out = yomp_read_number(reader, field, value);
}

static void preset_double(const yomp_field *field, void *out) {
    *(double *)out = field->preset;
}

static void read_whole(yomp_reader *reader, const yomp_field *field, const yomp_value *value, void *out) {
    double number = yomp_read_number(reader, field, value);
    if (number != yomp_floor(number))
        yomp_fault(reader, value, "%s must be a whole number, not %.10g", reader->place, number);
    *(int *)out = (int)number;
}

static void preset_whole(const yomp_field *field, void *out) {
    *(int *)out = (int)field->preset;
}

static void read_flag(yomp_reader *reader, const yomp_field *field, const yomp_value *value, void *out) {
    if (yomp_expect(reader, value, YOMP_BOOLEAN, field->type->shape))
        *(bool *)out = value->boolean;
}

static void preset_flag(const yomp_field *field, void *out) {
    *(bool *)out = field->preset != 0;
}

static void read_choice(yomp_reader *reader, const yomp_field *field, const yomp_value *value, void *out) {
    if (value->type != YOMP_STRING) {
        yomp_guess every = {.wrong = ""};
        yomp_find_name(field->choices, "", &every);
        char wanted[sizeof every.all + sizeof "a name in quotes ()"];
        snprintf(wanted, sizeof wanted, "a name in quotes (%s)", every.all);
        yomp_expect(reader, value, YOMP_STRING, wanted);
        return;
    }
    yomp_guess guess = {.wrong = value->string};
    int choice = yomp_find_name(field->choices, value->string, &guess);
    if (choice < 0)
        yomp_fault(reader, value, "unknown %s '%s'%s", reader->place, value->string, yomp_guess_hint(&guess));
    else
        *(int *)out = choice;
}

static void read_string(yomp_reader *reader, const yomp_field *field, const yomp_value *value, void *out) {
    (void)field;
    if (yomp_expect(reader, value, YOMP_STRING, "a string"))
        *(const char **)out = yomp_reader_name(reader, value->string);
}

static void read_point(yomp_reader *reader, const yomp_field *field, const yomp_value *value, void *out) {
    static const char *const keys[] = {"x", "y", "z"};
    const char *wanted = "three numbers, as { 1, 2, 3 } or { x = 1, y = 2, z = 3 }";
    if (!yomp_expect(reader, value, YOMP_TABLE, wanted))
        return;
    double parts[3];
    for (int i = 0; i < 3; i++) {
        const yomp_value *part = value->item_count == 3 ? &value->children[i] : yomp_entry(value, keys[i]);
        if (!part || value->item_count + value->entry_count != 3) {
            yomp_fault(reader, value, "%s must be %s", reader->place, wanted);
            return;
        }
        size_t outer = yomp_reader_enter(reader, keys[i]);
        parts[i] = yomp_read_number(reader, field, part);
        reader->place[outer] = '\0';
    }
    *(yomp_point *)out = (yomp_point){parts[0], parts[1], parts[2]};
}

static void read_vector(yomp_reader *reader, const yomp_field *field, const yomp_value *value, void *out) {
    yomp_point point = {0, 0, 0};
    read_point(reader, field, value, &point);
    *(yomp_vec3 *)out = vec3((float)point.x, (float)point.y, (float)point.z);
}

static void read_layers(yomp_reader *reader, const yomp_field *field, const yomp_value *value, void *out) {
    static const yomp_field layer = {YOMP_RANGE(1, 1, 32)};
    uint32_t layers = 0;
    if (value->type == YOMP_STRING && strcmp(value->string, "all") == 0)
        layers = YOMP_ALL_LAYERS;
    else if (yomp_expect_items(reader, value, field->type->shape))
        for (int i = 0; i < value->item_count; i++) {
            int number;
            read_whole(reader, &layer, &value->children[i], &number);
            layers |= 1u << (number - 1);
        }
    *(uint32_t *)out = layers;
}

static void preset_layers(const yomp_field *field, void *out) {
    *(uint32_t *)out = (uint32_t)field->preset;
}

static void read_raw(yomp_reader *reader, const yomp_field *field, const yomp_value *value, void *out) {
    (void)reader, (void)field;
    *(const yomp_value **)out = value;
}

static void read_text(yomp_reader *reader, const yomp_field *field, const yomp_value *value, void *out) {
    if (yomp_expect(reader, value, YOMP_STRING, "a string"))
        read_raw(reader, field, value, out);
}

static void read_texts(yomp_reader *reader, const yomp_field *field, const yomp_value *value, void *out) {
    yomp_value *list = value->type == YOMP_STRING ? yomp_reader_take(reader, 1, sizeof *list) : NULL;
    if (list) {
        *list = (yomp_value){value->key, value->source,     value->line,
                             YOMP_TABLE, .children = value, .item_count = 1};
        value = list;
    }
    if (!yomp_expect_items(reader, value, "a string or a list of strings"))
        return;
    if (value->item_count > field->high)
        yomp_fault(reader, value, "%s has more than the limit of %g entries", reader->place, field->high);
    for (int i = 0; i < value->item_count; i++)
        yomp_expect(reader, &value->children[i], YOMP_STRING, "made of strings");
    read_raw(reader, field, value, out);
}

static void read_glossary(yomp_reader *reader, const yomp_field *field, const yomp_value *value, void *out) {
    if (!yomp_expect_entries(reader, value, "a table of names"))
        return;
    for (int i = 0; i < value->entry_count; i++) {
        const yomp_value *entry = yomp_entry_at(value, i);
        size_t outer = yomp_reader_enter(reader, entry->key);
        if (!yomp_is_false(entry))
            yomp_expect(reader, entry, YOMP_STRING, "a name in quotes");
        reader->place[outer] = '\0';
    }
    read_raw(reader, field, value, out);
}

const yomp_field_type yomp_text_type = {"string", .read = read_text};
const yomp_field_type yomp_texts_type = {"strings", .read = read_texts};
const yomp_field_type yomp_glossary_type = {"strings by name", .read = read_glossary, .by_name = true};
const yomp_field_type yomp_float_type = {"number", .read = read_float, .preset = preset_float};
const yomp_field_type yomp_double_type = {"number", .read = read_double, .preset = preset_double};
const yomp_field_type yomp_whole_type = {"whole number", .read = read_whole, .preset = preset_whole};
const yomp_field_type yomp_flag_type = {"true or false", .read = read_flag, .preset = preset_flag,
                                        .takes_false = true};
const yomp_field_type yomp_choice_type = {"name", .read = read_choice};
const yomp_field_type yomp_string_type = {"string", .read = read_string};
const yomp_field_type yomp_vector_type = {"vector", .read = read_vector};
const yomp_field_type yomp_point_type = {"vector", .read = read_point};
const yomp_field_type yomp_layers_type = {"a list of layers or \"all\"", .read = read_layers,
                                          .preset = preset_layers};
const yomp_field_type yomp_raw_type = {"", .read = read_raw, .takes_false = true};
