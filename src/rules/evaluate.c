#include "base/maths.h"
#include "rules/term.h"

/// Most operands are constants and vars, which are not worth a call.
static inline double operand(const yomp_term *term, const yomp_facts *facts) {
    if (term->operation == YOMP_CONSTANT)
        return term->constant;
    if (term->operation == YOMP_VAR)
        return *yomp_cell_in(facts, term->cell);
    return yomp_evaluate_term(term, facts);
}

static double combine(yomp_operation operation, double a, double b) {
    switch (operation) {
    case YOMP_LESS:
        return a < b;
    case YOMP_AT_MOST:
        return a <= b;
    case YOMP_GREATER:
        return a > b;
    case YOMP_AT_LEAST:
        return a >= b;
    case YOMP_EQUAL:
        return a == b;
    case YOMP_UNEQUAL:
        return a != b;
    case YOMP_ADD:
        return a + b;
    case YOMP_SUBTRACT:
        return a - b;
    case YOMP_MULTIPLY:
        return a * b;
    case YOMP_DIVIDE:
        return a / b;
    case YOMP_REMAINDER:
        return a - yomp_floor(a / b) * b;
    case YOMP_MIN:
        return min_double(a, b);
    default:
        return max_double(a, b);
    }
}

double yomp_evaluate_term(const yomp_term *term, const yomp_facts *facts) {
    const yomp_term *const *parts = term->parts;
    switch (term->operation) {
    case YOMP_CONSTANT:
        return term->constant;
    case YOMP_BIT:
        return yomp_has_bit(facts->bits[term->word], term->bit);
    case YOMP_VAR:
        return *yomp_cell_in(facts, term->cell);
    case YOMP_MEASURED:
        return facts->oracle->measure(facts, term->fact);
    case YOMP_TUNED:
        return *(const float *)((const char *)facts->tuning + term->offset);
    case YOMP_GATE:
        return yomp_holds(term->gate->when, facts);
    case YOMP_HOOK:
        return facts->oracle->ask(facts, term->hook, term->type);
    case YOMP_NOT:
        return operand(parts[0], facts) == 0;
    case YOMP_NEGATE:
        return -operand(parts[0], facts);
    case YOMP_ABS:
        return fabs(operand(parts[0], facts));
    case YOMP_FLOOR:
        return yomp_floor(operand(parts[0], facts));
    case YOMP_CEIL:
        return -yomp_floor(-operand(parts[0], facts));
    case YOMP_SQRT:
        return sqrt(operand(parts[0], facts));
    case YOMP_AND:
        return operand(parts[0], facts) != 0 && operand(parts[1], facts) != 0;
    case YOMP_OR:
        return operand(parts[0], facts) != 0 || operand(parts[1], facts) != 0;
    case YOMP_CHOOSE:
        return operand(parts[operand(parts[0], facts) != 0 ? 1 : 2], facts);
    default: {
        double first = operand(parts[0], facts);
        return combine(term->operation, first, operand(parts[1], facts));
    }
    }
}

double yomp_evaluate(const yomp_expression *expression, const yomp_facts *facts, double low, double high) {
    double value = expression ? operand(expression->root, facts) : 0;
    return clamp_double(isnan(value) ? 0 : value, low, high);
}

bool yomp_is_constant(const yomp_expression *expression, double *value) {
    *value = expression && expression->root->operation == YOMP_CONSTANT ? expression->root->constant : 0;
    return !expression || expression->root->operation == YOMP_CONSTANT;
}
