// `extends`, and a weapon over a character: keyed tables merge, while lists and named rules replace.
#include "rules/field.h"

#include <string.h>

typedef struct merger {
    yomp_reader *reader;
    bool scales;
} merger;

/// How one table's entries combine: as the fields of `record`, or else each as an entry of `named`.
typedef struct shape {
    const yomp_record *record;
    const yomp_field *named;
} shape;

static yomp_value merge_tables(const merger *merge, shape how, const yomp_value *base,
                               const yomp_value *over);

static bool is_keyed(const yomp_value *value) {
    return value->type == YOMP_TABLE && !value->item_count;
}

/// The number in `{ scale = s }`, or NULL.
static const yomp_value *lone_scale(const yomp_value *value) {
    const yomp_value *scale = yomp_entry(value, "scale");
    return scale && scale->type == YOMP_NUMBER && value->entry_count == 1 && is_keyed(value) ? scale : NULL;
}

static yomp_value merge_entry(const merger *merge, shape how, const yomp_value *base,
                              const yomp_value *over) {
    const yomp_field *field = how.record ? yomp_find_field(how.record, over->key, NULL) : NULL;
    if (is_keyed(base) && is_keyed(over)) {
        if (how.named && how.named->type == &yomp_named_type)
            return merge_tables(merge, (shape){how.named->record, NULL}, base, over);
        if (field && field->type == &yomp_group_type)
            return merge_tables(merge, (shape){field->record, NULL}, base, over);
        if (field && field->type->by_name)
            return merge_tables(merge, (shape){NULL, field}, base, over);
    }
    yomp_value merged = *over;
    const yomp_value *scale = lone_scale(over), *inherited = lone_scale(base);
    if (!merge->scales || !field || field->type != &yomp_float_type || !scale)
        return merged;
    // A number that is wrong before it is scaled is the fault of its own file.
    if (base->type == YOMP_NUMBER && !(base->number >= field->low && base->number <= field->high))
        return *base;
    if (base->type == YOMP_NUMBER) {
        merged.type = YOMP_NUMBER;
        merged.number = base->number * scale->number;
    }
    // With no number to scale yet, the two become one scale.
    yomp_value *product = inherited ? yomp_reader_take(merge->reader, 1, sizeof *product) : NULL;
    if (product) {
        *product = *scale;
        product->number *= inherited->number;
        merged.children = product;
    }
    return merged;
}

/// Between weapons, `false` takes back the parent's entry and leaves the character's standing.
static bool undoes(const merger *merge, shape how, const yomp_value *base, const yomp_value *over) {
    if (merge->scales || !yomp_is_false(over) || yomp_is_false(base))
        return false;
    const yomp_field *field = how.record ? yomp_find_field(how.record, over->key, NULL) : NULL;
    return how.named ? !how.named->type->takes_false : field && yomp_is_removable(field);
}

static bool is_excluded(shape how, const yomp_value *inherited, const yomp_value *over) {
    for (const yomp_field *field = how.record ? how.record->fields : NULL; field && field->name; field++) {
        const yomp_value *given = field->excludes ? yomp_entry(over, field->name) : NULL;
        if (given && given->type != YOMP_TABLE && strcmp(field->excludes, inherited->key) == 0)
            return true;
    }
    return false;
}

static yomp_value merge_tables(const merger *merge, shape how, const yomp_value *base,
                               const yomp_value *over) {
    yomp_value merged = *over;
    size_t most = (size_t)base->entry_count + (size_t)over->entry_count;
    yomp_value *entries = yomp_reader_take(merge->reader, most, sizeof *entries);
    if (!entries)
        return merged;
    int count = 0;
    for (int from_base = 0, from_over = 0; from_base < base->entry_count || from_over < over->entry_count;) {
        int order = from_base == base->entry_count ? 1 : -1;
        if (from_base < base->entry_count && from_over < over->entry_count)
            order = strcmp(base->children[from_base].key, over->children[from_over].key);
        if (order > 0) {
            entries[count++] = over->children[from_over++];
        } else if (order == 0 && undoes(merge, how, &base->children[from_base], &over->children[from_over])) {
            from_base++, from_over++;
        } else if (order == 0) {
            entries[count] =
                merge_entry(merge, how, &base->children[from_base++], &over->children[from_over++]);
            entries[count++].overrides = true;
        } else if (!is_excluded(how, &base->children[from_base++], over)) {
            entries[count++] = base->children[from_base - 1];
        }
    }
    merged.children = entries;
    merged.entry_count = count;
    return merged;
}

const yomp_value *yomp_merge(yomp_reader *reader, const yomp_record *record, const yomp_value *base,
                             const yomp_value *over, bool scales) {
    if (!yomp_expect_entries(reader, base, "a table") || !yomp_expect_entries(reader, over, "a table"))
        return over;
    yomp_value *merged = yomp_reader_take(reader, 1, sizeof *merged);
    if (!merged)
        return over;
    *merged = merge_tables(&(merger){reader, scales}, (shape){record, NULL}, base, over);
    return merged;
}
