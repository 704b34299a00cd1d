#include "rules/facts.h"

/// A var this near an end of its range is at it: sums of ticks never land exactly.
#define ROUNDING 1e-9

void yomp_set_var(const yomp_facts *facts, const yomp_var *var, double value) {
    if (!(value > var->min + ROUNDING))
        value = var->min;
    else if (value > var->max - ROUNDING)
        value = var->max;
    double *cell = yomp_cell_in(facts, var->cell);
    if (var->regen_delay > 0 && (var->regen > 0 ? value < *cell : value > *cell))
        *yomp_cell_in(facts, var->regen_from) = facts->time + var->regen_delay;
    *cell = var->boolean ? value != 0 : value + 0.0;
}

void yomp_regenerate(const yomp_facts *facts, double seconds) {
    const yomp_kit *kit = facts->kit;
    for (int i = 0; i < kit->regenerating.count; i++) {
        const yomp_var *var = &kit->vars.items[kit->regenerating.items[i]];
        double value = *yomp_cell_in(facts, var->cell), passed = seconds;
        if (value == (var->regen > 0 ? var->max : var->min))
            continue;
        if (var->regen_delay > 0)
            passed = min_double(passed, facts->time - *yomp_cell_in(facts, var->regen_from));
        if (passed > 0)
            yomp_set_var(facts, var, value + var->regen * passed);
    }
}

static double price(const yomp_amount *part, const yomp_facts *facts) {
    return yomp_evaluate(part->value, facts, 0, INFINITY);
}

const yomp_amount *yomp_shortfall(const yomp_amounts *cost, const yomp_facts *facts) {
    for (int i = 0; i < cost->count; i++) {
        const yomp_var *var = &facts->kit->vars.items[cost->items[i].var];
        if (*yomp_cell_in(facts, var->cell) - price(&cost->items[i], facts) < var->min - ROUNDING)
            return &cost->items[i];
    }
    return NULL;
}

void yomp_pay(const yomp_amounts *cost, const yomp_facts *facts, double times) {
    double prices[YOMP_MAX_VARS];
    for (int i = 0; i < cost->count; i++)
        prices[i] = price(&cost->items[i], facts) * times;
    for (int i = 0; i < cost->count; i++) {
        const yomp_var *var = &facts->kit->vars.items[cost->items[i].var];
        yomp_set_var(facts, var, *yomp_cell_in(facts, var->cell) - prices[i]);
    }
}
