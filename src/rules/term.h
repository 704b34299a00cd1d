// The parsed form of an expression.
#ifndef YOMP_RULES_TERM_H
#define YOMP_RULES_TERM_H

#include "rules/facts.h"

typedef enum yomp_operation {
    YOMP_CONSTANT,
    YOMP_BIT,
    YOMP_VAR,
    YOMP_MEASURED,
    YOMP_TUNED,
    YOMP_GATE,
    YOMP_HOOK,

    YOMP_NOT,
    YOMP_NEGATE,
    YOMP_ABS,
    YOMP_FLOOR,
    YOMP_CEIL,
    YOMP_SQRT,

    YOMP_AND,
    YOMP_OR,
    YOMP_CHOOSE, ///< a and b or c, where b and c are numbers.
    YOMP_LESS,
    YOMP_AT_MOST,
    YOMP_GREATER,
    YOMP_AT_LEAST,
    YOMP_EQUAL,
    YOMP_UNEQUAL,
    YOMP_ADD,
    YOMP_SUBTRACT,
    YOMP_MULTIPLY,
    YOMP_DIVIDE,
    YOMP_REMAINDER,
    YOMP_MIN,
    YOMP_MAX,
} yomp_operation;

struct yomp_term {
    yomp_operation operation;
    yomp_term_type type;
    const yomp_term *parts[3];
    union {
        double constant;
        struct {
            int word, bit;
        };
        yomp_cell cell;
        yomp_fact fact;
        size_t offset; ///< In yomp_tuning.
        const yomp_gate *gate;
        const yomp_hook *hook;
    };
    const char *text; ///< As it was written.
};

#endif
