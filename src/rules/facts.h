// What a condition can know about a character, and evaluating expressions over that.
#ifndef YOMP_RULES_FACTS_H
#define YOMP_RULES_FACTS_H

#include "rules/kit.h"

typedef enum yomp_fact {
    // Bits of the word of flags.
    YOMP_FACT_GROUNDED,
    YOMP_FACT_MOVING,
    YOMP_FACT_HAS_INPUT,
    YOMP_FACT_SPRINTING,
    YOMP_FACT_AIMING,
    YOMP_FACT_JUMPED,
    YOMP_FACT_LANDED,
    YOMP_FACT_TOUCHING_WALL,
    YOMP_FACT_SWITCHING,
    YOMP_FACT_WEAPON_CHOSEN,
    YOMP_FACT_ANCHORED,
    YOMP_FACT_SWIMMING,
    YOMP_FACT_CLIMBING,
    YOMP_FACT_MANTLING,
    YOMP_FACT_VAULTING,
    YOMP_FACT_AIRBORNE,
    YOMP_FLAG_FACTS,

    // Measured only when asked for.
    YOMP_FACT_HAS_FOCUS = YOMP_FLAG_FACTS,
    YOMP_FACT_SPEED,
    YOMP_FACT_VERTICAL_SPEED,
    YOMP_FACT_WISHED_SPEED,
    YOMP_FACT_IMPACT_SPEED,
    YOMP_FACT_AIR_TIME,
    YOMP_FACT_SLOPE,
    YOMP_FACT_SUBMERGENCE,
    YOMP_FACT_TURN_ANGLE,
    YOMP_FACT_TWIST,
    YOMP_FACT_MOVE_X,
    YOMP_FACT_MOVE_Y,
    YOMP_FACT_RISE,
    YOMP_FACT_PITCH,
    YOMP_FACT_STATE_TIME,
    YOMP_FACT_ACTION_TIME,
    YOMP_FACT_PHASE_TIME,
    YOMP_FACT_REPEATS,
    YOMP_FACT_CARRIED_WEIGHT,
    YOMP_FACT_DRAW_TIME,
    YOMP_FACT_DAMAGE,
    YOMP_FACT_HIT_ANGLE,
    YOMP_FACT_ANCHOR_DISTANCE,
    YOMP_FACT_RANDOM,
    YOMP_FACT_TIME,
    YOMP_FACT_STANCE,
    YOMP_FACT_GAIT,
    YOMP_FACT_MODE,
    YOMP_FACT_HIT_ZONE,
    YOMP_FACT_STATE,
    YOMP_FACT_WEAPON,
    YOMP_FACT_SURFACE,
    YOMP_FACT_COUNT
} yomp_fact;

typedef enum yomp_term_type { YOMP_TRUTH, YOMP_QUANTITY, YOMP_WORD } yomp_term_type;

typedef struct yomp_fact_info {
    const char *name;
    yomp_term_type type;
    const char *help;
    const char *const *choices; ///< For a word with few values: it is measured as its place here.
} yomp_fact_info;

extern const yomp_fact_info yomp_fact_table[YOMP_FACT_COUNT];

/// Words of bits. The tags of running phases are the upper half of the flags.
enum { YOMP_FLAGS, YOMP_HELD, YOMP_PRESSED, YOMP_RELEASED, YOMP_RUNNING, YOMP_BIT_WORDS };
enum { YOMP_FIRST_TAG_BIT = 32 };

typedef struct yomp_facts yomp_facts;

/// The questions that the rules cannot answer for themselves.
typedef struct yomp_oracle {
    /// A state is measured as its number, and a weapon or surface as its key.
    double (*measure)(const yomp_facts *facts, yomp_fact fact);
    const char *(*word)(const yomp_facts *facts, yomp_fact fact);
    /// What a function in place of an expression returns; 0 if it is faulty.
    double (*ask)(const yomp_facts *facts, const yomp_hook *hook, yomp_term_type type);
} yomp_oracle;

struct yomp_facts {
    const yomp_kit *kit;
    const yomp_tuning *tuning; ///< With modifiers applied.
    const yomp_oracle *oracle;
    uint64_t bits[YOMP_BIT_WORDS];
    double *cells[2]; ///< By owner.
    double time;      ///< At the end of the tick.
};

typedef struct yomp_term yomp_term;

struct yomp_expression {
    /// Flags that must be set, and all that are tested so. Most conditions fail on these alone.
    uint64_t needed, tested;
    /// A var that must lie strictly between two numbers, if `guarded`. Most of the others fail on that.
    bool guarded;
    yomp_cell guard;
    double above, below;
    const yomp_term *rest; ///< What is left to evaluate once the flags match; NULL if nothing.
    const yomp_term *root;
    const char *text; ///< Outlives the rules.
    bool calls_a_hook;
    int size; ///< In terms, with those of the gates that it uses.
};

/// True and false are 1 and 0. The result may be infinite or NaN.
double yomp_evaluate_term(const yomp_term *term, const yomp_facts *facts);

static inline double *yomp_cell_in(const yomp_facts *facts, yomp_cell cell) {
    return &facts->cells[cell.owner][cell.index];
}

/// An absent condition holds.
static inline bool yomp_holds(const yomp_expression *condition, const yomp_facts *facts) {
    if (!condition)
        return true;
    if ((facts->bits[YOMP_FLAGS] & condition->tested) != condition->needed)
        return false;
    if (condition->guarded && !(*yomp_cell_in(facts, condition->guard) > condition->above &&
                                *yomp_cell_in(facts, condition->guard) < condition->below))
        return false;
    return !condition->rest || yomp_evaluate_term(condition->rest, facts) != 0;
}

static inline bool yomp_gate_is_open(const yomp_facts *facts, yomp_engine_gate gate) {
    return !facts->kit->engine_gates[gate] || yomp_holds(facts->kit->engine_gates[gate]->when, facts);
}

static inline bool yomp_has_bit(uint64_t bits, int bit) {
    return bits >> bit & 1;
}

static inline void yomp_set_flag(yomp_facts *facts, yomp_fact flag, bool value) {
    facts->bits[YOMP_FLAGS] = (facts->bits[YOMP_FLAGS] & ~(1ull << flag)) | (uint64_t)value << flag;
}

/// The expression's value kept within a range, so that none that is wild reaches the state. An absent
/// expression and NaN count as 0.
double yomp_evaluate(const yomp_expression *expression, const yomp_facts *facts, double low, double high);
/// True, with the value, for a number that depends on nothing.
bool yomp_is_constant(const yomp_expression *expression, double *value);

/// Writes the condition, then its terms as `name = value` with the first that fails marked, then the same
/// for each gate that it fails on.
void yomp_explain_condition(const yomp_expression *condition, const yomp_facts *facts, yomp_text *text);
/// The text of the first part of a condition that fails, or NULL. It outlives the rules.
const char *yomp_failing_part(const yomp_expression *condition, const yomp_facts *facts);

// ---- Vars

/// Keeps the value within the var's range. A fall holds its regeneration back.
void yomp_set_var(const yomp_facts *facts, const yomp_var *var, double value);
void yomp_regenerate(const yomp_facts *facts, double seconds);
/// The first part of a cost that cannot be paid, or NULL.
const yomp_amount *yomp_shortfall(const yomp_amounts *cost, const yomp_facts *facts);
/// Takes `times` the cost, or as much as there is.
void yomp_pay(const yomp_amounts *cost, const yomp_facts *facts, double times);

// ---- Modifiers

bool yomp_modifier_applies(const yomp_modifier *modifier, const yomp_facts *facts);
/// `plain` with every modifier in force: the kit's own, and `extra`. Each field becomes its value plus all
/// that is added, times all the scales, kept within its range. The result is `plain` or `scratch`.
const yomp_tuning *yomp_modify(const yomp_facts *facts, const yomp_tuning *plain,
                               const yomp_modifier *const *extra, int extra_count, yomp_tuning *scratch);

#endif
