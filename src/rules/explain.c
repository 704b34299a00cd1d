// Says why a condition is true or false.
#include "rules/term.h"

#include <string.h>

enum { MOST_NAMES_SHOWN = 48, MOST_GATES_SHOWN = 8 };

typedef struct account {
    const yomp_facts *facts;
    yomp_text *text;
    const char *shown[MOST_NAMES_SHOWN];
    int shown_count;
    int indent;
    bool after_failure; ///< The mark ends its line.
} account;

static const yomp_term *first_failure(const yomp_term *term, const yomp_facts *facts) {
    if (term->operation != YOMP_AND)
        return yomp_evaluate_term(term, facts) == 0 ? term : NULL;
    const yomp_term *failure = first_failure(term->parts[0], facts);
    return failure ? failure : first_failure(term->parts[1], facts);
}

static void show_value(const account *told, const yomp_term *term) {
    double value = yomp_evaluate_term(term, told->facts);
    if (term->type == YOMP_WORD)
        yomp_text_print(told->text, "%s = '%s'", term->text,
                        told->facts->oracle->word(told->facts, term->fact));
    else if (term->type == YOMP_TRUTH)
        yomp_text_print(told->text, "%s = %s", term->text, value != 0 ? "true" : "false");
    else
        yomp_text_print(told->text, "%s = %.6g", term->text, value + 0.0);
}

static void show_names(account *told, const yomp_term *term, bool again) {
    for (int i = 0; i < 3 && term->parts[i]; i++)
        show_names(told, term->parts[i], again);
    if (term->parts[0] || term->operation == YOMP_CONSTANT || told->shown_count == MOST_NAMES_SHOWN)
        return;
    for (int i = 0; i < told->shown_count && !again; i++)
        if (strcmp(told->shown[i], term->text) == 0)
            return;
    if (told->after_failure)
        yomp_text_print(told->text, "\n%*s", told->indent, "");
    else if (told->shown_count)
        yomp_text_print(told->text, ", ");
    told->after_failure = false;
    told->shown[told->shown_count++] = term->text;
    show_value(told, term);
}

static void show_parts(account *told, const yomp_term *term, const yomp_term *failure) {
    if (term->operation == YOMP_AND) {
        show_parts(told, term->parts[0], failure);
        show_parts(told, term->parts[1], failure);
        return;
    }
    // The mark must follow the failing part's own names, even those already shown.
    show_names(told, term, term == failure);
    if (term == failure)
        yomp_text_print(told->text, "%s  <- fails", told->shown_count ? "" : term->text);
    told->after_failure |= term == failure;
}

static void explain(const yomp_expression *condition, const yomp_facts *facts, yomp_text *text, int depth) {
    const yomp_term *failure = first_failure(condition->root, facts);
    int indent = 2 + 2 * depth;
    yomp_text_print(text, "\n%*s%s\n%*s", indent, "", condition->text, indent, "");
    show_parts(&(account){.facts = facts, .text = text, .indent = indent}, condition->root, failure);
    if (failure && failure->operation == YOMP_NOT)
        failure = failure->parts[0];
    if (!failure || failure->operation != YOMP_GATE || depth == MOST_GATES_SHOWN)
        return;
    const yomp_origin *origin = &failure->gate->origin;
    yomp_text_print(text, "\n%*s%s (%s:%d)", indent, "", origin->name, origin->path, origin->line);
    explain(failure->gate->when, facts, text, depth + 1);
}

void yomp_explain_condition(const yomp_expression *condition, const yomp_facts *facts, yomp_text *text) {
    if (condition)
        explain(condition, facts, text, 0);
}

const char *yomp_failing_part(const yomp_expression *condition, const yomp_facts *facts) {
    const yomp_term *failure = condition ? first_failure(condition->root, facts) : NULL;
    return failure ? failure->text : NULL;
}
