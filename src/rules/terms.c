// What each name in an expression stands for.
#include "rules/compiler.h"

#include <stdio.h>
#include <string.h>

enum { DEEPEST_GATE = 32 };

/// Names with a dot that are bits: `held.fire`, `running.reload`.
static const struct {
    const char *prefix;
    int word;
    yomp_space space;
} bit_groups[] = {
    {"held", YOMP_HELD, YOMP_BUTTONS},
    {"pressed", YOMP_PRESSED, YOMP_BUTTONS},
    {"released", YOMP_RELEASED, YOMP_BUTTONS},
    {"running", YOMP_RUNNING, YOMP_ACTIONS},
};

static bool matches(const char *name, const char *prefix, const char *last, yomp_guess *guess) {
    char whole[200];
    snprintf(whole, sizeof whole, "%s%s%s", prefix, *prefix ? "." : "", last);
    if (guess)
        yomp_guess_offer(guess, whole);
    return strcmp(whole, name) == 0;
}

static bool could_start(const char *name, const char *prefix, const yomp_guess *guess) {
    return guess || strncmp(name, prefix, strlen(prefix)) == 0;
}

static bool name_bit(const yomp_kit *kit, const char *name, yomp_term *term, yomp_guess *guess) {
    for (int group = 0; group < YOMP_COUNT(bit_groups); group++) {
        const yomp_name_list *space = &kit->spaces[bit_groups[group].space];
        for (int bit = 0; bit < space->count && could_start(name, bit_groups[group].prefix, guess); bit++)
            if (matches(name, bit_groups[group].prefix, space->names[bit], guess)) {
                *term = (yomp_term){YOMP_BIT, YOMP_TRUTH, .word = bit_groups[group].word, .bit = bit};
                return true;
            }
    }
    return false;
}

static bool name_field(const yomp_record *record, const char *prefix, size_t offset, const char *name,
                       yomp_term *term, yomp_guess *guess) {
    for (const yomp_field *field = record->fields; field->name; field++) {
        if (field->type == &yomp_group_type && field->offset < sizeof(yomp_tuning) &&
            could_start(name, field->name, guess) &&
            name_field(field->record, field->name, field->offset, name, term, guess))
            return true;
        if (field->type == &yomp_float_type && matches(name, prefix, field->name, guess)) {
            *term = (yomp_term){YOMP_TUNED, YOMP_QUANTITY, .offset = offset + field->offset};
            return true;
        }
    }
    return false;
}

/// `vars.ammo.max`, so that an inherited rule follows a child's range.
static bool name_bound(const yomp_compiler *compiler, const char *name, yomp_term *term, yomp_guess *guess) {
    for (int i = 0; i < compiler->kit->spaces[YOMP_VARS].count && could_start(name, "vars.", guess); i++) {
        const yomp_var *var = &compiler->vars[i];
        const char *const keys[] = {"min", "max", "start"};
        const double values[] = {var->min, var->max, var->first_value};
        char prefix[150];
        snprintf(prefix, sizeof prefix, "vars.%s", var->origin.name);
        for (int key = 0; key < YOMP_COUNT(keys) && !var->boolean; key++)
            if (matches(name, prefix, keys[key], strchr(name, '.') ? guess : NULL)) {
                *term = (yomp_term){YOMP_CONSTANT, YOMP_QUANTITY, .constant = values[key]};
                return true;
            }
    }
    return false;
}

static bool name_fact(const char *name, yomp_term *term, yomp_guess *guess) {
    for (int fact = 0; fact < YOMP_FACT_COUNT; fact++) {
        if (guess)
            yomp_guess_offer(guess, yomp_fact_table[fact].name);
        if (strcmp(yomp_fact_table[fact].name, name) != 0)
            continue;
        if (fact < YOMP_FLAG_FACTS)
            *term = (yomp_term){YOMP_BIT, YOMP_TRUTH, .word = YOMP_FLAGS, .bit = fact};
        else
            *term = (yomp_term){YOMP_MEASURED, yomp_fact_table[fact].type, .fact = (yomp_fact)fact};
        return true;
    }
    return false;
}

bool yomp_name_term(yomp_compiler *compiler, const char *name, yomp_term *term, yomp_guess *guess) {
    const yomp_kit *kit = compiler->kit;
    // Hooks and scripts write `vars.ammo`, so that is taken here too.
    const char *bare = strncmp(name, "vars.", strlen("vars.")) == 0 ? name + strlen("vars.") : name;
    int number = yomp_find_in(kit, YOMP_VARS, bare, guess);
    if (number >= 0) {
        const yomp_var *var = &compiler->vars[number];
        *term = (yomp_term){YOMP_VAR, var->boolean ? YOMP_TRUTH : YOMP_QUANTITY, .cell = var->cell};
        return true;
    }
    number = yomp_find_in(kit, YOMP_GATES, name, guess);
    if (number >= 0) {
        compiler->gates[number].used = true;
        *term = (yomp_term){YOMP_GATE, YOMP_TRUTH, .gate = yomp_read_gate(compiler, number)};
        return true;
    }
    number = yomp_find_in(kit, YOMP_TAGS, name, guess);
    if (number >= 0) {
        *term = (yomp_term){YOMP_BIT, YOMP_TRUTH, .word = YOMP_FLAGS, .bit = YOMP_FIRST_TAG_BIT + number};
        return true;
    }
    return name_fact(name, term, guess) || name_bit(kit, name, term, guess) ||
           name_bound(compiler, name, term, guess) ||
           name_field(&yomp_profile_record, "", 0, name, term, guess);
}

bool yomp_word_value(const yomp_kit *kit, yomp_fact fact, const char *word, double *value,
                     yomp_guess *guess) {
    if (yomp_fact_table[fact].choices)
        *value = yomp_find_name(yomp_fact_table[fact].choices, word, guess);
    else if (fact == YOMP_FACT_STATE)
        *value = yomp_find_in(kit, YOMP_STATES, word, guess);
    else
        *value = yomp_key_of(word);
    return *value >= 0;
}

const yomp_gate *yomp_read_gate(yomp_compiler *compiler, int number) {
    yomp_reader *reader = &compiler->reader;
    yomp_gate *gate = &compiler->gates[number];
    const char *name = yomp_name_in(compiler->kit, YOMP_GATES, number);
    const yomp_value *value = yomp_entry(yomp_entry(compiler->table, "gates"), name);
    if (gate->when || reader->failed)
        return gate;
    if (gate->origin.name) {
        yomp_fault(reader, value, "the gate '%s' depends on itself", name);
    } else if (compiler->gate_depth == DEEPEST_GATE) {
        yomp_fault(reader, value, "gates use each other more than the limit of %d deep", DEEPEST_GATE);
    } else {
        char outer[sizeof reader->place];
        memcpy(outer, reader->place, sizeof outer);
        snprintf(reader->place, sizeof reader->place, "gates.%s", name);
        gate->origin = yomp_origin_of(reader, value);
        compiler->gate_depth++;
        gate->when = yomp_read_expression(compiler, value, YOMP_TRUTH);
        compiler->gate_depth--;
        memcpy(reader->place, outer, sizeof outer);
    }
    return gate;
}

const yomp_hook *yomp_read_hook(yomp_compiler *compiler, const yomp_value *value) {
    yomp_reader *reader = &compiler->reader;
    yomp_hook *hook = yomp_reader_take(reader, 1, sizeof *hook);
    if (!hook || !yomp_expect(reader, value, YOMP_FUNCTION, "a function"))
        return NULL;
    *hook = (yomp_hook){yomp_origin_of(reader, value), value->source, value->function,
                        (uint32_t)yomp_mix(value->source->hash + (uint64_t)value->function)};
    hook->origin.name = yomp_reader_name(reader, reader->place);
    return hook;
}
