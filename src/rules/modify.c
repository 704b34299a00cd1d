#include "base/maths.h"
#include "rules/facts.h"

/// Keeps any number of scales from overflowing a float.
#define LARGEST_STEP 1e9f

void yomp_derive_tuning(yomp_tuning *tuning) {
    yomp_turn limit = yomp_turn_of(tuning->body.max_slope);
    tuning->slope_cosine = (float)limit.cosine;
    tuning->slope_tangent = (float)(limit.sine / limit.cosine);
}

bool yomp_modifier_applies(const yomp_modifier *modifier, const yomp_facts *facts) {
    // One that was never applied ends at 0.
    if (modifier->seconds &&
        *yomp_cell_in(facts, modifier->ends) <= max_double(facts->time - YOMP_INSTANT, 0))
        return false;
    return yomp_holds(modifier->when, facts);
}

typedef enum pass { ADD, SCALE, CLAMP } pass;

static void apply(const yomp_changes *changes, pass how, const yomp_facts *facts, yomp_tuning *tuning) {
    for (int i = 0; i < changes->count; i++) {
        const yomp_change *change = &changes->items[i];
        float *value = (float *)((char *)tuning + change->offset);
        if (how == CLAMP) {
            *value = clamp_float(*value, (float)change->field->low, (float)change->field->high);
            continue;
        }
        float by = (float)yomp_evaluate(change->value, facts, -LARGEST_STEP, LARGEST_STEP);
        *value = clamp_float(how == ADD ? *value + by : *value * by, -LARGEST_STEP, LARGEST_STEP);
    }
}

const yomp_tuning *yomp_modify(const yomp_facts *facts, const yomp_tuning *plain,
                               const yomp_modifier *const *extra, int extra_count, yomp_tuning *scratch) {
    const yomp_kit *kit = facts->kit;
    const yomp_modifier *active[YOMP_MAX_RULES + YOMP_MAX_SLOTS];
    int count = 0;
    for (int i = 0; i < kit->modifiers.count; i++)
        if (yomp_modifier_applies(&kit->modifiers.items[i], facts))
            active[count++] = &kit->modifiers.items[i];
    for (int i = 0; i < extra_count; i++)
        if (yomp_modifier_applies(extra[i], facts))
            active[count++] = extra[i];
    if (!count)
        return plain;
    *scratch = *plain;
    for (int i = 0; i < count; i++)
        apply(&active[i]->add, ADD, facts, scratch);
    for (int i = 0; i < count; i++)
        apply(&active[i]->scale, SCALE, facts, scratch);
    for (int i = 0; i < count; i++) {
        apply(&active[i]->add, CLAMP, facts, scratch);
        apply(&active[i]->scale, CLAMP, facts, scratch);
    }
    if (scratch->body.max_slope != plain->body.max_slope)
        yomp_derive_tuning(scratch);
    return scratch;
}
