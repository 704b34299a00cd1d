// Walks the field table beside a profile's values, to find all that can be tuned.
#include "lua/tuning.h"

#include "lua/host.h"
#include "rules/compiler.h"

#include <stdio.h>
#include <string.h>

typedef struct walk {
    yomp_content_kind kind;
    const yomp_draft *draft;
    const yomp_value *weapon;
    char field[YOMP_LONGEST_FIELD];
    const char *member;
    bool unnameable, borrowed;
    void (*visit)(void *user, const yomp_knob *knob);
    void *user;
} walk;

/// What each of three tables has at one place. Any may be NULL.
typedef struct values {
    const yomp_value *merged, *own, *bearer;
} values;

static values entries_of(values tables, const char *key) {
    return (values){yomp_entry(tables.merged, key), yomp_entry(tables.own, key),
                    yomp_entry(tables.bearer, key)};
}

static bool is_name(const char *key) {
    size_t length = 0;
    while (yomp_is_name_byte(key[length]))
        length++;
    return length > 0 && !key[length];
}

/// Returns the walk with a key added to its field. `place` counts from 1, where there is no key.
static walk enter(const walk *outer, const char *key, int place) {
    walk inner = *outer;
    size_t length = strlen(inner.field), room = sizeof inner.field - length;
    int added = !key           ? snprintf(inner.field + length, room, "[%d]", place)
                : is_name(key) ? snprintf(inner.field + length, room, "%s%s", length ? "." : "", key)
                               : snprintf(inner.field + length, room, "[\"%s\"]", key);
    inner.unnameable |= added < 0 || (size_t)added >= room || (key && strchr(key, '"'));
    return inner;
}

static void offer(const walk *at, yomp_knob knob, const yomp_value *given) {
    knob.field = at->field;
    knob.member = at->member;
    knob.path = given ? given->source->path : NULL;
    knob.line = given ? given->line : 0;
    knob.borrowed = at->borrowed;
    knob.unsaved = at->draft && yomp_draft_setting(at->draft, at->field);
    yomp_keys keys;
    if (at->weapon && yomp_parse_keys(at->field, &keys, NULL)) {
        const yomp_value *rival = yomp_follow_keys(at->weapon, &keys, keys.count);
        knob.overridden = rival && rival->type != YOMP_TABLE;
    }
    if (!at->unnameable)
        at->visit(at->user, &knob);
}

static yomp_knob number_knob(const yomp_field *field, double number) {
    return (yomp_knob){.about = field,
                       .number = number,
                       .unit = field->unit,
                       .low = field->low,
                       .high = field->high,
                       .whole = field->type == &yomp_whole_type};
}

static void walk_number(const walk *at, const yomp_field *field, values place) {
    // A character's inherited scale is multiplied by its own, so only its own can be turned.
    const yomp_value *scale = yomp_entry(at->kind == YOMP_WEAPONS ? place.merged : place.own, "scale");
    if (scale && scale->type == YOMP_NUMBER) {
        walk inner = enter(at, "scale", 0);
        offer(&inner,
              (yomp_knob){.about = field, .number = scale->number, .unit = "\u00d7", .high = INFINITY},
              scale);
        return;
    }
    const yomp_value *given = place.merged ? place.merged : place.bearer;
    scale = yomp_entry(given, "scale");
    double number = given && given->type == YOMP_NUMBER ? given->number : field->preset;
    offer(at, number_knob(field, scale && scale->type == YOMP_NUMBER ? number * scale->number : number),
          given);
}

/// The numbers and expressions that are written in a vector, a formula or a table of them.
static void walk_written(const walk *at, const yomp_field *field, const yomp_value *value) {
    yomp_knob knob = number_knob(field, value->type == YOMP_NUMBER ? value->number : 0);
    if (value->type == YOMP_STRING) {
        knob.kind = YOMP_KNOB_EXPRESSION;
        knob.text = value->string;
    }
    if (value->type == YOMP_NUMBER || value->type == YOMP_STRING)
        offer(at, knob, value);
    for (int i = 0; value->type == YOMP_TABLE && i < value->item_count + value->entry_count; i++) {
        walk inner = enter(at, value->children[i].key, i + 1);
        walk_written(&inner, field, &value->children[i]);
    }
}

static void walk_record(const walk *at, const yomp_record *record, values tables, bool defaults);

static void walk_members(const walk *at, const yomp_field *field, values place) {
    const yomp_value *table = place.merged;
    for (int i = 0; table->type == YOMP_TABLE && i < table->item_count + table->entry_count; i++) {
        const yomp_value *member = &table->children[i];
        walk inner = enter(at, member->key, i + 1);
        const yomp_value *name = member->key ? NULL : yomp_entry(member, "name");
        inner.member = name && name->type == YOMP_STRING ? name->string : inner.member;
        walk_record(&inner, field->record,
                    (values){member, .own = member->key ? yomp_entry(place.own, member->key) : NULL}, false);
    }
}

static void walk_field(const walk *at, const yomp_record *record, const yomp_field *field, values place,
                       bool defaults) {
    const yomp_field_type *type = field->type;
    const yomp_value *given = place.merged ? place.merged : place.bearer;
    yomp_knob knob = {.about = field};
    if (type == &yomp_float_type || type == &yomp_double_type || type == &yomp_whole_type) {
        walk_number(at, field, place);
    } else if (type == &yomp_flag_type) {
        knob.kind = YOMP_KNOB_FLAG;
        knob.number = given && given->type == YOMP_BOOLEAN ? given->boolean : field->preset != 0;
        offer(at, knob, given);
    } else if (type == &yomp_choice_type) {
        knob.kind = YOMP_KNOB_CHOICE;
        if (given && given->type == YOMP_STRING)
            knob.number = max_double(yomp_find_name(field->choices, given->string, NULL), 0);
        offer(at, knob, given);
    } else if (type == &yomp_group_type) {
        if (!given || !yomp_is_false(given))
            walk_record(at, field->record, place, defaults);
    } else if (place.merged && type == &yomp_option_type) {
        walk_record(at, field->record, (values){.merged = place.merged}, false);
    } else if (place.merged && field->record) {
        walk_members(at, field, place);
    } else if (place.merged &&
               (type == &yomp_vector_type || type == &yomp_formula_type || type == &yomp_amounts_type ||
                type == &yomp_changes_type || (type == &yomp_raw_type && record == &yomp_var_record))) {
        walk_written(at, field, place.merged);
    }
}

/// Of two fields that exclude each other, such as a jump's speed and height, only one is in force.
static bool is_displaced(const yomp_record *record, const yomp_field *field, values tables) {
    const yomp_field *rival = field->excludes ? yomp_find_field(record, field->excludes, NULL) : NULL;
    if (!rival || !rival->excludes || yomp_entry(tables.merged, field->name))
        return false;
    if (yomp_entry(tables.merged, rival->name) || yomp_entry(tables.bearer, rival->name))
        return true;
    return !yomp_entry(tables.bearer, field->name) && rival < field;
}

/// A rule shows only what it gives, while a group shows its `defaults` too.
static void walk_record(const walk *at, const yomp_record *record, values tables, bool defaults) {
    for (const yomp_field *field = record->fields; field->name; field++) {
        values place = entries_of(tables, field->name);
        if ((!defaults && !place.merged) || is_displaced(record, field, tables))
            continue;
        walk inner = enter(at, field->name, 0);
        inner.borrowed = !place.merged;
        walk_field(&inner, record, field, place, defaults);
    }
}

bool yomp_list_knobs(yomp_world *world, yomp_content_kind kind, const char *name, const char *partner,
                     void (*visit)(void *user, const yomp_knob *knob), void *user, yomp_error *error) {
    const yomp_shelved *loaded = yomp_loaded_profile(world, kind, name, error);
    if (!loaded)
        return false;
    bool is_weapon = kind == YOMP_WEAPONS;
    const yomp_shelved *other =
        partner ? yomp_loaded_profile(world, is_weapon ? YOMP_CHARACTERS : YOMP_WEAPONS, partner, NULL)
                : NULL;
    const yomp_value *others = other ? other->profile.table : NULL;
    walk start = {kind, .weapon = is_weapon ? NULL : others, .visit = visit, .user = user};
    const yomp_drafts *drafts = yomp_drafts_of(world);
    for (size_t i = 0; i < drafts->files.count; i++)
        if (strcmp(drafts->files.items[i].path.bytes, loaded->own->source->path) == 0)
            start.draft = &drafts->files.items[i];
    values tables = {loaded->profile.table, loaded->own, is_weapon ? others : NULL};
    walk_record(&start, kind == YOMP_RIGS ? &yomp_rig_record : &yomp_profile_record, tables, true);
    return true;
}
