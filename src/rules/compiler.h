// What the parts of the kit compiler share.
#ifndef YOMP_RULES_COMPILER_H
#define YOMP_RULES_COMPILER_H

#include "rules/term.h"

typedef struct yomp_compiler {
    yomp_reader reader; ///< First, so that a field's `read` can find the rest.
    yomp_kit *kit;
    const yomp_value *table;     ///< The weapon laid over the character.
    const yomp_value *character; ///< The character alone.
    const yomp_value *weapon;
    yomp_var *vars;   ///< Read before any expression.
    yomp_gate *gates; ///< Each is read when it is first used.
    int gate_depth;
} yomp_compiler;

static inline yomp_compiler *yomp_compiler_of(yomp_reader *reader) {
    return (yomp_compiler *)reader;
}

// ---- names.c

/// Fills the spaces from the tables' keys, so that any rule can name any other.
void yomp_declare_names(yomp_compiler *compiler);
/// A name's number, adding it if it is new. 0 after a fault.
int yomp_declare(yomp_compiler *compiler, yomp_space space, const char *name, const yomp_value *where);
/// The number of the name in a string value. 0 after a fault.
int yomp_resolve(yomp_compiler *compiler, yomp_space space, const yomp_value *name);
/// The cell for one purpose of a named entry of the table `group`.
yomp_cell yomp_cell_for(yomp_compiler *compiler, const char *group, const char *name, const char *purpose);

// ---- parse.c and terms.c

/// Reads a string, a function or a constant as an expression of the given type.
const yomp_expression *yomp_read_expression(yomp_compiler *compiler, const yomp_value *value,
                                            yomp_term_type type);
/// Fills in what a name, perhaps with a dot, stands for. False if nothing; the names were offered to `guess`.
bool yomp_name_term(yomp_compiler *compiler, const char *name, yomp_term *term, yomp_guess *guess);
/// The number that `word` is measured as, for a fact that is a word.
bool yomp_word_value(const yomp_kit *kit, yomp_fact fact, const char *word, double *value, yomp_guess *guess);
const yomp_gate *yomp_read_gate(yomp_compiler *compiler, int number);
const yomp_hook *yomp_read_hook(yomp_compiler *compiler, const yomp_value *value);

// ---- rule_types.c

extern const yomp_field_type yomp_condition_type;  ///< const yomp_expression *
extern const yomp_field_type yomp_formula_type;    ///< const yomp_expression *
extern const yomp_field_type yomp_hook_type;       ///< const yomp_hook *
extern const yomp_field_type yomp_reference_type;  ///< int
extern const yomp_field_type yomp_references_type; ///< yomp_references
extern const yomp_field_type yomp_mask_type;       ///< uint64_t, a bit for each name
extern const yomp_field_type yomp_lock_type;       ///< uint64_t
extern const yomp_field_type yomp_cue_type;        ///< yomp_cue
extern const yomp_field_type yomp_amounts_type;    ///< yomp_amounts
extern const yomp_field_type yomp_changes_type;    ///< yomp_changes
extern const yomp_field_type yomp_curve_type;      ///< yomp_curve
extern const yomp_field_type yomp_path_type;       ///< yomp_path
extern const yomp_field_type yomp_gates_type;      ///< YOMP_LIST of yomp_gate
extern const yomp_field_type yomp_declared_type;   ///< const yomp_value *: names that were declared already

// ---- rule_fields.c

extern const yomp_record yomp_var_record, yomp_modifier_record, yomp_trigger_record, yomp_action_record,
    yomp_state_record, yomp_transition_record;

// ---- layer.c

extern const yomp_record yomp_layer_record, yomp_model_record;
/// Reads each entry's key, and spells out the names of its clips.
void yomp_complete_layer(yomp_compiler *compiler);

#endif
