// Parses the Lua expressions in a profile's strings, and checks their types.
#include "rules/compiler.h"

#include <stdio.h>
#include <string.h>

enum { DEEPEST_NESTING = 64, MOST_TERMS = 1024, LONGEST_NAME = 127, UNARY_LEVEL = 6 };

typedef struct parser {
    yomp_compiler *compiler;
    const yomp_value *value;
    const char *next;
    const char *end_of_last; ///< Where the last token ended.
    int depth, size;
    bool calls_a_hook;
    bool wants_word; ///< The operand being read is compared with a name.
} parser;

/// Longer symbols come before those that they start with.
static const struct binary {
    const char *symbol;
    yomp_operation operation;
    int level;
} binaries[] = {
    {"or", YOMP_OR, 1},       {"and", YOMP_AND, 2},    {"<=", YOMP_AT_MOST, 3}, {">=", YOMP_AT_LEAST, 3},
    {"==", YOMP_EQUAL, 3},    {"~=", YOMP_UNEQUAL, 3}, {"<", YOMP_LESS, 3},     {">", YOMP_GREATER, 3},
    {"+", YOMP_ADD, 4},       {"-", YOMP_SUBTRACT, 4}, {"*", YOMP_MULTIPLY, 5}, {"/", YOMP_DIVIDE, 5},
    {"%", YOMP_REMAINDER, 5},
};

static const struct {
    const char *name;
    yomp_operation operation;
} functions[] = {{"abs", YOMP_ABS},   {"floor", YOMP_FLOOR}, {"ceil", YOMP_CEIL},
                 {"sqrt", YOMP_SQRT}, {"min", YOMP_MIN},     {"max", YOMP_MAX}};

static const struct {
    const char *written, *meant;
} habits[] = {{"!=", "~="}, {"&&", "and"}, {"||", "or"}, {"!", "not"}, {"=", "=="}, {"^", "x * x"}};

static const char *const type_names[] = {"true or false", "a number", "a name"};

static yomp_term *parse_above(parser *in, int level);

/// Returns NULL.
static YOMP_PRINTF(2) yomp_term *refuse(const parser *in, const char *format, ...) {
    yomp_error cause;
    va_list arguments;
    va_start(arguments, format);
    yomp_fail_at_list(&cause, NULL, 0, format, arguments);
    va_end(arguments);
    yomp_reader *reader = &in->compiler->reader;
    yomp_fault(reader, in->value, "%s in %s: \"%.200s\"", cause.message, reader->place, in->value->string);
    return NULL;
}

static void skip_to(parser *in, const char *end) {
    in->end_of_last = end;
    in->next = end + strspn(end, " \t\r\n");
}

static bool is_next(const parser *in, const char *symbol) {
    size_t length = strlen(symbol);
    return strncmp(in->next, symbol, length) == 0 &&
           !(yomp_is_name_byte(*symbol) && yomp_is_name_byte(in->next[length]));
}

static bool take(parser *in, const char *symbol) {
    bool found = is_next(in, symbol);
    if (found)
        skip_to(in, in->next + strlen(symbol));
    return found;
}

static yomp_term *refuse_next(const parser *in, const char *wanted) {
    for (int i = 0; i < YOMP_COUNT(habits); i++)
        if (is_next(in, habits[i].written) && !is_next(in, "=="))
            return refuse(in, "'%s' is not allowed (write '%s')", habits[i].written, habits[i].meant);
    if (!*in->next)
        return refuse(in, "expected %s at the end", wanted);
    return refuse(in, "expected %s before '%.20s'", wanted, in->next);
}

/// Stores a term that was written from `start` to the last token.
static yomp_term *keep(parser *in, yomp_term term, const char *start) {
    yomp_reader *reader = &in->compiler->reader;
    if (++in->size > MOST_TERMS)
        return refuse(in, "more than the limit of %d terms", MOST_TERMS);
    yomp_term *kept = yomp_reader_take(reader, 1, sizeof *kept);
    char *text = yomp_reader_take(reader, (size_t)(in->end_of_last - start) + 1, 1);
    if (!kept || !text)
        return NULL;
    *kept = term;
    kept->text = yomp_reader_name(reader, memcpy(text, start, (size_t)(in->end_of_last - start)));
    return kept;
}

/// `a and 1` is only half of a choice until its `or` comes.
static bool is_half_a_choice(const yomp_term *term) {
    return term->operation == YOMP_CHOOSE && !term->parts[2];
}

static bool has_type(const parser *in, const yomp_term *term, yomp_term_type type) {
    if (!term)
        return false;
    if (is_half_a_choice(term))
        term = term->parts[1], type = YOMP_TRUTH;
    if (term->type == type)
        return true;
    if (term->type == YOMP_QUANTITY && type == YOMP_TRUTH)
        return refuse(in, "'%s' is a number, not true or false (write '%s > 0'?)", term->text, term->text);
    return refuse(in, "'%s' is %s, where %s is needed", term->text, type_names[term->type], type_names[type]);
}

static yomp_term *parse_call(parser *in, const char *name, const char *start) {
    const char *bare = strncmp(name, "math.", 5) == 0 ? name + 5 : name;
    yomp_guess guess = {.wrong = bare};
    for (int i = 0; i < YOMP_COUNT(functions); i++) {
        yomp_guess_offer(&guess, functions[i].name);
        if (strcmp(functions[i].name, bare) != 0)
            continue;
        yomp_term call = {functions[i].operation, YOMP_QUANTITY, .parts = {parse_above(in, 0)}};
        if (!has_type(in, call.parts[0], YOMP_QUANTITY))
            return NULL;
        if (call.operation == YOMP_MIN || call.operation == YOMP_MAX) {
            call.parts[1] = take(in, ",") ? parse_above(in, 0) : refuse_next(in, "','");
            if (!has_type(in, call.parts[1], YOMP_QUANTITY))
                return NULL;
        }
        return take(in, ")") ? keep(in, call, start) : refuse_next(in, "')'");
    }
    return refuse(in, "unknown function '%s'%s", name, yomp_guess_hint(&guess));
}

static yomp_term *parse_name(parser *in) {
    const char *start = in->next, *end = start;
    while (yomp_is_name_byte(*end) || *end == '.')
        end++;
    char name[LONGEST_NAME + 1];
    snprintf(name, sizeof name, "%.*s", (int)(end - start), start);
    skip_to(in, end);
    if (take(in, "("))
        return parse_call(in, name, start);
    yomp_term term = {YOMP_CONSTANT, YOMP_TRUTH, .constant = strcmp(name, "true") == 0};
    if (term.constant == 0 && strcmp(name, "false") != 0 &&
        !yomp_name_term(in->compiler, name, &term, NULL)) {
        yomp_guess guess = {.wrong = name};
        yomp_name_term(in->compiler, name, &term, &guess);
        if (in->wants_word)
            return refuse(in, "the name %s needs quotes (write '%s')", name, name);
        if (yomp_find_in(in->compiler->kit, YOMP_BUTTONS, name, NULL) >= 0)
            return refuse(in, "'%s' is a button (did you mean 'held.%s'?)", name, name);
        return refuse(in, "unknown name '%s'%s", name, yomp_guess_hint(&guess));
    }
    if (term.operation == YOMP_GATE && term.gate->when) {
        in->size += term.gate->when->size;
        in->calls_a_hook |= term.gate->when->calls_a_hook;
    }
    return keep(in, term, start);
}

static yomp_term *parse_operand(parser *in) {
    const char *start = in->next;
    if (take(in, "not") || take(in, "-")) {
        yomp_term term = {*start == '-' ? YOMP_NEGATE : YOMP_NOT, *start == '-' ? YOMP_QUANTITY : YOMP_TRUTH,
                          .parts = {parse_above(in, UNARY_LEVEL)}};
        if (term.operation == YOMP_NOT && term.parts[0] && term.parts[0]->type != YOMP_TRUTH && *in->next &&
            strchr("<>=~", *in->next))
            return refuse(in, "'not' binds to '%s' alone (put the comparison in brackets)",
                          term.parts[0]->text);
        return has_type(in, term.parts[0], term.type) ? keep(in, term, start) : NULL;
    }
    if (take(in, "(")) {
        yomp_term *inner = parse_above(in, 0);
        return !inner || take(in, ")") ? inner : refuse_next(in, "')'");
    }
    if (*start == '\'' || *start == '"') {
        const char *end = strchr(start + 1, *start);
        if (!end)
            return refuse(in, "a quote is not closed");
        skip_to(in, end + 1);
        return keep(in, (yomp_term){YOMP_CONSTANT, YOMP_WORD, .constant = 0}, start);
    }
    yomp_term number = {YOMP_CONSTANT, YOMP_QUANTITY, .constant = 0};
    const char *end = *start == '+' ? start : yomp_parse_number(start, &number.constant);
    if (end != start) {
        skip_to(in, end);
        return keep(in, number, start);
    }
    bool keyword = is_next(in, "and") || is_next(in, "or");
    return yomp_is_name_byte(*start) && !keyword ? parse_name(in) : refuse_next(in, "a value");
}

/// Gives a quoted name the number that the fact beside it is measured as.
static bool match_words(const parser *in, yomp_term *a, yomp_term *b) {
    yomp_term *quoted = a->operation == YOMP_CONSTANT ? a : b;
    const yomp_term *fact = quoted == a ? b : a;
    if (quoted->operation != YOMP_CONSTANT || fact->operation != YOMP_MEASURED)
        return refuse(in, "compare a fact with a name in quotes, as in stance == 'stand',");
    char word[LONGEST_NAME + 1];
    snprintf(word, sizeof word, "%.*s", (int)strlen(quoted->text) - 2, quoted->text + 1);
    yomp_guess guess = {.wrong = word};
    return yomp_word_value(in->compiler->kit, fact->fact, word, &quoted->constant, &guess) ||
           refuse(in, "unknown %s '%s'%s", fact->text, word, yomp_guess_hint(&guess));
}

static yomp_term *join(parser *in, yomp_operation operation, yomp_term *a, yomp_term *b, const char *start) {
    if (!b)
        return NULL;
    if (operation == YOMP_OR && is_half_a_choice(a)) {
        // Choices chain to the right: the next `or` fills in the last one's other half.
        yomp_term choice = {YOMP_CHOOSE, YOMP_QUANTITY, .parts = {a->parts[0], a->parts[1], b}};
        if (is_half_a_choice(b) && take(in, "or"))
            choice.parts[2] = join(in, YOMP_OR, b, parse_above(in, 1), start);
        return has_type(in, choice.parts[2], YOMP_QUANTITY) ? keep(in, choice, start) : NULL;
    }
    yomp_term term = {operation, operation < YOMP_ADD ? YOMP_TRUTH : YOMP_QUANTITY, .parts = {a, b}};
    yomp_term_type operands = operation <= YOMP_OR ? YOMP_TRUTH : YOMP_QUANTITY;
    if (operation == YOMP_EQUAL || operation == YOMP_UNEQUAL)
        operands = a->type;
    if (!has_type(in, a, operands))
        return NULL;
    if (operation == YOMP_AND && b->type == YOMP_QUANTITY && !is_half_a_choice(b))
        return keep(in, (yomp_term){YOMP_CHOOSE, YOMP_QUANTITY, .parts = {a, b}}, start);
    if (!has_type(in, b, operands) || (operands == YOMP_WORD && !match_words(in, a, b)))
        return NULL;
    return keep(in, term, start);
}

/// Parses as far as the operators bind more tightly than `level`.
static yomp_term *parse_above(parser *in, int level) {
    if (in->depth == DEEPEST_NESTING)
        return refuse(in, "nested more than the limit of %d deep", DEEPEST_NESTING);
    in->depth++;
    const char *start = in->next;
    yomp_term *left = parse_operand(in);
    for (int i = 0; left && i < YOMP_COUNT(binaries); i++)
        if (binaries[i].level > level && take(in, binaries[i].symbol)) {
            in->wants_word = left->type == YOMP_WORD;
            left = join(in, binaries[i].operation, left, parse_above(in, binaries[i].level), start);
            i = -1;
        }
    in->depth--;
    return left;
}

/// Moves the flags that a conjunction tests into the masks, and returns what is left of it.
static const yomp_term *lift_flags(yomp_reader *reader, const yomp_term *term, yomp_expression *expression) {
    if (term->operation == YOMP_AND) {
        const yomp_term *a = lift_flags(reader, term->parts[0], expression);
        const yomp_term *b = lift_flags(reader, term->parts[1], expression);
        yomp_term *both = a && b ? yomp_reader_take(reader, 1, sizeof *both) : NULL;
        if (!both)
            return a ? a : b;
        *both = (yomp_term){YOMP_AND, YOMP_TRUTH, .parts = {a, b}};
        return both;
    }
    if (term->operation == YOMP_GATE)
        return lift_flags(reader, term->gate->when->root, expression);
    const yomp_term *flag = term->operation == YOMP_NOT ? term->parts[0] : term;
    if (flag->operation != YOMP_BIT || flag->word != YOMP_FLAGS ||
        yomp_has_bit(expression->tested, flag->bit))
        return term;
    expression->tested |= 1ull << flag->bit;
    expression->needed |= (uint64_t)(flag == term) << flag->bit;
    return NULL;
}

/// Only from the first term, so that nothing before it is skipped. A guard may let too much through.
static void find_guard(const yomp_term *term, yomp_expression *expression) {
    const double sliver = 1e-9;
    bool negated = false;
    while (term->operation == YOMP_NOT || term->operation == YOMP_GATE ||
           (term->operation == YOMP_AND && !negated)) {
        negated ^= term->operation == YOMP_NOT;
        term = term->operation == YOMP_GATE ? term->gate->when->root : term->parts[0];
    }
    yomp_operation test = term->operation;
    bool compares = test >= YOMP_LESS && test <= YOMP_AT_LEAST && term->parts[1]->operation == YOMP_CONSTANT;
    const yomp_term *var = compares ? term->parts[0] : term;
    if (var->operation != YOMP_VAR || (!compares && var->type != YOMP_TRUTH))
        return;
    double bound = compares ? term->parts[1]->constant : 0.5;
    bool rises = (!compares || test >= YOMP_GREATER) != negated;
    bool inclusive = compares && (test == YOMP_AT_MOST || test == YOMP_AT_LEAST) != negated;
    double slack = inclusive ? sliver * (1 + fabs(bound)) : 0;
    expression->guarded = isfinite(bound);
    expression->guard = var->cell;
    expression->above = rises ? bound - slack : -INFINITY;
    expression->below = rises ? INFINITY : bound + slack;
}

static const yomp_term *parse_string(yomp_compiler *compiler, const yomp_value *value, yomp_term_type type,
                                     yomp_expression *expression) {
    parser in = {.compiler = compiler, .value = value};
    skip_to(&in, value->string);
    const yomp_term *root = parse_above(&in, 0);
    if (root && *in.next)
        return refuse_next(&in, "an operator");
    expression->size = in.size;
    expression->calls_a_hook = in.calls_a_hook;
    return has_type(&in, root, type) ? root : NULL;
}

static const yomp_term *term_for_value(yomp_compiler *compiler, const yomp_value *value,
                                       yomp_term_type type) {
    yomp_reader *reader = &compiler->reader;
    yomp_term *term = yomp_reader_take(reader, 1, sizeof *term);
    if (!term)
        return NULL;
    if (value->type == YOMP_FUNCTION)
        *term = (yomp_term){YOMP_HOOK, type, .hook = yomp_read_hook(compiler, value), .text = "function(c)"};
    else if (type == YOMP_TRUTH &&
             yomp_expect(reader, value, YOMP_BOOLEAN, "a condition in quotes, true or false"))
        *term = (yomp_term){YOMP_CONSTANT, type, .constant = value->boolean,
                            .text = value->boolean ? "true" : "false"};
    else if (yomp_expect(reader, value, YOMP_NUMBER, "a number, or an expression in quotes"))
        *term = (yomp_term){YOMP_CONSTANT, type, .constant = value->number, .text = "a constant"};
    return term;
}

const yomp_expression *yomp_read_expression(yomp_compiler *compiler, const yomp_value *value,
                                            yomp_term_type type) {
    yomp_reader *reader = &compiler->reader;
    yomp_expression *expression = yomp_reader_take(reader, 1, sizeof *expression);
    if (!expression)
        return NULL;
    expression->root = value->type == YOMP_STRING ? parse_string(compiler, value, type, expression)
                                                  : term_for_value(compiler, value, type);
    if (reader->failed)
        return NULL;
    expression->text =
        value->type == YOMP_STRING ? yomp_reader_name(reader, value->string) : expression->root->text;
    expression->calls_a_hook |= value->type == YOMP_FUNCTION;
    expression->rest = lift_flags(reader, expression->root, expression);
    if (expression->rest && type == YOMP_TRUTH)
        find_guard(expression->rest, expression);
    return expression;
}
