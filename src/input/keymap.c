#include "input/keymap.h"

#include "rules/kit.h"

#include <stdlib.h>
#include <string.h>

const char *const yomp_heading_names[] = {"forward", "back",      "left",      "right",      "rise", "sink",
                                          "look_up", "look_down", "look_left", "look_right", NULL};
static const char *const stick_names[] = {"left_stick", "right_stick", "none", NULL};

/// The top of a file. The two tables of bindings are read apart, once all that they inherit is known.
typedef struct outline {
    yomp_look_settings mouse;
    yomp_pad_settings pad;
    const yomp_value *extends, *actions, *commands;
} outline;

#define NUMBER(member, units, default_value, least, most, text)                                              \
    { YOMP_FIELD(member, float, text), .unit = (units), YOMP_RANGE(default_value, least, most) }

static void preset_stick(const yomp_field *field, void *out) {
    *(int *)out = (int)field->preset;
}

static void read_stick(yomp_reader *reader, const yomp_field *field, const yomp_value *value, void *out) {
    yomp_choice_type.read(reader, field, value, out);
}

static const yomp_field_type yomp_look_stick_type = {"name", .read = read_stick, .preset = preset_stick};

// clang-format off
#define RECORD yomp_look_settings
static const yomp_field mouse_fields[] = {
    NUMBER(sensitivity, "degrees/count", 0.1, 0, 10, "How far the mouse turns the view."),
    NUMBER(aim_scale, NULL, 0.7, 0, 10, "Scales that while aiming."),
    {YOMP_FIELD(invert_x, flag, "Turns it the other way.")},
    {YOMP_FIELD(invert_y, flag, "Looks down for a push forward.")},
    {0}};
static const yomp_record mouse_record = {"mouse", sizeof(RECORD), mouse_fields, NULL};

_Static_assert(offsetof(yomp_pad_settings, look_settings) == 0, "these fields have the same offset in both");
static const yomp_field pad_fields[] = {
    NUMBER(sensitivity, "degrees/s", 200, 0, 3600, "How fast a stick at its rim turns the view, or a `look_` key."),
    NUMBER(aim_scale, NULL, 0.4, 0, 10, "Scales that while aiming."),
    {YOMP_FIELD(invert_x, flag, "Turns it the other way.")},
    {YOMP_FIELD(invert_y, flag, "Looks down for a push forward.")},
#undef RECORD
#define RECORD yomp_pad_settings
    {YOMP_FIELD(move, choice, "The stick that moves."), .choices = stick_names},
    {YOMP_FIELD(look, look_stick, "The stick that looks."), .choices = stick_names, .preset = YOMP_RIGHT_STICK},
    NUMBER(dead_zone, NULL, 0.2, 0, 0.95, "The share of a stick's travel, in any direction, that does nothing."),
    NUMBER(curve, NULL, 2, 0.25, 5, "The power that the look stick's travel is raised to."),
    NUMBER(trigger, NULL, 0.3, 0.05, 1, "The share of a trigger's travel that presses it. It is let go at 3/4 of that."),
    {0}};
static const yomp_record pad_record = {"pad", sizeof(RECORD), pad_fields, NULL};
#undef RECORD

#define RECORD outline
static const yomp_field outline_fields[] = {
    {YOMP_FIELD(extends, raw, "False starts with no keys, in place of the stock ones.")},
    {YOMP_FIELD(mouse, group, "Looking by mouse."), .record = &mouse_record},
    {YOMP_FIELD(pad, group, "Every gamepad."), .record = &pad_record},
    {YOMP_FIELD(actions, raw, "By name, the keys that move the character and hold its buttons.")},
    {YOMP_FIELD(commands, raw, "By name, the keys of the playground's own commands.")},
    {0}};
// clang-format on

const yomp_record yomp_keymap_record = {"input", sizeof(RECORD), outline_fields, NULL};

int yomp_find_binding(const yomp_keymap *keymap, const char *name) {
    for (int i = 0; i < keymap->count; i++)
        if (strcmp(keymap->bindings[i].name, name) == 0)
            return i;
    return -1;
}

bool yomp_is_bound_to(const yomp_binding *binding, int source) {
    for (int i = 0; i < YOMP_MAX_BOUND_SOURCES && binding->sources[i]; i++)
        if (binding->sources[i] == source)
            return true;
    return false;
}

static void read_sources(yomp_reader *reader, const yomp_value *names, int count, yomp_binding *binding) {
    memset(binding->sources, 0, sizeof binding->sources);
    if (count > YOMP_MAX_BOUND_SOURCES)
        yomp_fault(reader, names, "%s has more than the limit of %d keys", reader->place,
                   YOMP_MAX_BOUND_SOURCES);
    for (int i = 0; i < count && yomp_expect(reader, &names[i], YOMP_STRING, "names of keys in quotes");
         i++) {
        yomp_guess guess = {.wrong = names[i].string};
        binding->sources[i] = (uint16_t)yomp_find_source(guess.wrong, &guess);
        if (!binding->sources[i])
            yomp_fault(reader, &names[i], "unknown key or button '%s' in %s%s", guess.wrong, reader->place,
                       guess.best[0] ? yomp_guess_hint(&guess) : " (docs/camera.md lists them)");
    }
}

static void read_option(yomp_reader *reader, const yomp_value *option, yomp_binding *binding) {
    static const char *const options[] = {"toggle", "help", NULL};
    yomp_guess guess = {.wrong = option->key};
    int which = yomp_find_name(options, option->key, &guess);
    if (which < 0)
        yomp_fault(reader, option, "unknown key '%s' in %s%s", option->key, reader->place,
                   yomp_guess_hint(&guess));
    size_t outer = yomp_reader_enter(reader, option->key);
    if (which == 0 && binding->is_command)
        yomp_fault(reader, option, "%s cannot be set: a command runs once for each press", reader->place);
    else if (which == 0)
        yomp_flag_type.read(reader, &(yomp_field){.type = &yomp_flag_type}, option, &binding->toggle);
    else
        yomp_string_type.read(reader, NULL, option, (void *)&binding->help);
    reader->place[outer] = '\0';
}

/// A table of options alone keeps the inherited keys.
static void read_binding(yomp_reader *reader, const yomp_value *value, yomp_binding *binding) {
    if (value->type == YOMP_STRING || yomp_is_false(value)) {
        read_sources(reader, value, value->type == YOMP_STRING, binding);
    } else if (yomp_expect(reader, value, YOMP_TABLE, "a key's name, a list of them, or false")) {
        if (value->item_count || !value->entry_count)
            read_sources(reader, value->children, value->item_count, binding);
        for (int i = 0; i < value->entry_count; i++)
            read_option(reader, yomp_entry_at(value, i), binding);
    }
}

static bool is_known(const yomp_keymap_def *def, const yomp_keymap *keymap, bool is_command,
                     yomp_guess *guess) {
    for (int i = 0; i < keymap->count; i++)
        if (keymap->bindings[i].is_command == is_command)
            yomp_guess_offer(guess, keymap->bindings[i].name);
    return !is_command && (yomp_find_name(yomp_heading_names, guess->wrong, guess) >= 0 ||
                           yomp_find_name(yomp_button_names, guess->wrong, guess) >= 0 ||
                           def->is_declared(def->user, guess->wrong, guess));
}

/// Its place in the keymap, which is new if it has to be. NULL on a fault.
static yomp_binding *binding_for(yomp_reader *reader, const yomp_keymap_def *def, const yomp_value *entry,
                                 bool is_command, yomp_keymap *keymap) {
    int place = yomp_find_binding(keymap, entry->key);
    if (place >= 0 && keymap->bindings[place].is_command == is_command)
        return &keymap->bindings[place];
    bool is_stock = entry->source == def->stock->source;
    yomp_guess guess = {.wrong = entry->key};
    if (place >= 0) {
        yomp_fault(reader, entry, "'%s' belongs inside '%s'", entry->key,
                   is_command ? "actions" : "commands");
    } else if (!is_stock && !is_known(def, keymap, is_command, &guess)) {
        const char *advice = is_command ? "" : " (a profile's `buttons` can declare it)";
        yomp_fault(reader, entry, "unknown %s '%s'%s", is_command ? "command" : "action", entry->key,
                   guess.best[0] ? yomp_guess_hint(&guess) : advice);
    } else if (keymap->count == YOMP_MAX_BINDINGS) {
        yomp_fault(reader, entry, "there are more than the limit of %d actions and commands",
                   YOMP_MAX_BINDINGS);
    }
    if (reader->failed)
        return NULL;
    keymap->bindings[keymap->count] = (yomp_binding){
        .name = yomp_reader_name(reader, entry->key),
        .heading = is_command ? -1 : yomp_find_name(yomp_heading_names, entry->key, NULL),
        .order = (is_stock ? 0 : INT32_MAX / 4) + (is_command ? INT32_MAX / 2 : 0) + entry->line,
        .is_command = is_command};
    return &keymap->bindings[keymap->count++];
}

static void read_bindings(yomp_reader *reader, const yomp_keymap_def *def, const yomp_value *file,
                          yomp_keymap *keymap) {
    for (int is_command = 0; is_command < 2; is_command++) {
        const yomp_value *table = yomp_entry(file, is_command ? "commands" : "actions");
        if (!table)
            continue;
        yomp_reader_enter(reader, table->key);
        for (int i = 0; yomp_expect_entries(reader, table, "a table of names") && i < table->entry_count;
             i++) {
            const yomp_value *entry = yomp_entry_at(table, i);
            yomp_binding *binding = binding_for(reader, def, entry, is_command, keymap);
            size_t outer = yomp_reader_enter(reader, entry->key);
            if (binding)
                read_binding(reader, entry, binding);
            reader->place[outer] = '\0';
        }
        reader->place[0] = '\0';
    }
}

static bool inherits(yomp_reader *reader, const yomp_value *extends) {
    if (extends && !yomp_is_false(extends) &&
        !(extends->type == YOMP_STRING && strcmp(extends->string, "input") == 0))
        yomp_fault(reader, extends, "extends must be \"input\", for the stock file, or false");
    return !extends || !yomp_is_false(extends);
}

static int by_order(const void *first, const void *second) {
    const yomp_binding *a = first, *b = second;
    return a->order != b->order ? (a->order > b->order) - (a->order < b->order) : strcmp(a->name, b->name);
}

bool yomp_read_keymap(yomp_reader *reader, const yomp_keymap_def *def, yomp_keymap *keymap) {
    const yomp_value *table = def->own ? def->own : def->stock;
    bool extends = inherits(reader, yomp_entry(table, "extends"));
    if (def->own && extends)
        table = yomp_merge(reader, &yomp_keymap_record, def->stock, def->own, true);
    outline top = {0};
    yomp_read_record(reader, &yomp_keymap_record, table, &top);
    *keymap = (yomp_keymap){.mouse = top.mouse, .pad = top.pad};

    read_bindings(reader, def, def->stock, keymap);
    for (int i = 0; !extends && i < keymap->count; i++)
        read_sources(reader, NULL, 0, &keymap->bindings[i]);
    read_bindings(reader, def, def->own, keymap);
    qsort(keymap->bindings, (size_t)keymap->count, sizeof *keymap->bindings, by_order);
    return !reader->failed;
}
