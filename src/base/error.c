#include "base/error.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_COMPARED = 63 };

bool yomp_fail_at_list(yomp_error *error, const char *path, int line, const char *format, va_list arguments) {
    if (!error)
        return false;
    // Written aside first: an argument may be the message that this one replaces.
    yomp_error fresh;
    int used = path ? snprintf(fresh.message, sizeof fresh.message, "%.500s:%d: ", path, line) : 0;
    vsnprintf(fresh.message + used, sizeof fresh.message - (size_t)used, format, arguments);
    *error = fresh;
    return false;
}

bool yomp_fail(yomp_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    yomp_fail_at_list(error, NULL, 0, format, arguments);
    va_end(arguments);
    return false;
}

bool yomp_fail_at(yomp_error *error, const char *path, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    yomp_fail_at_list(error, path, line, format, arguments);
    va_end(arguments);
    return false;
}

bool yomp_fail_too_large(yomp_error *error, const char *path, size_t limit) {
    return yomp_fail_at(error, path, 1, "the file is larger than the limit of %zu MB", limit >> 20);
}

bool yomp_out_of_memory(yomp_error *error) {
    return yomp_fail(error, "out of memory");
}

bool yomp_was_out_of_memory(const yomp_error *error) {
    return yomp_ends_with(error->message, "out of memory");
}

static int least(int a, int b) {
    return a < b ? a : b;
}

/// Insertions, deletions, changes and swaps of neighbours from one name to the other, ignoring case.
static int edits_between(const char *a, const char *b) {
    int rows = least((int)strlen(a), LONGEST_COMPARED), columns = least((int)strlen(b), LONGEST_COMPARED);
    int edits[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    edits[0][0] = 0;
    for (int i = 0; i <= rows; i++)
        for (int j = 0; j <= columns; j++) {
            int best = i + j;
            if (i && j) {
                best = edits[i - 1][j - 1] + (yomp_lower(a[i - 1]) != yomp_lower(b[j - 1]));
                best = least(best, least(edits[i - 1][j], edits[i][j - 1]) + 1);
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = least(best, edits[i - 2][j - 2] + 1);
            edits[i][j] = best;
        }
    return edits[rows][columns];
}

void yomp_guess_offer(yomp_guess *guess, const char *name) {
    int distance = edits_between(guess->wrong, name);
    int allowed = 1 + (int)strlen(guess->wrong) / 4;
    bool contained = strlen(guess->wrong) > 2 && strlen(name) > 2 &&
                     (strstr(name, guess->wrong) || strstr(guess->wrong, name));
    if ((distance <= allowed || contained) && (!guess->best[0] || distance < guess->distance)) {
        guess->distance = distance;
        snprintf(guess->best, sizeof guess->best, "%s", name);
    }
    size_t used = strlen(guess->all);
    snprintf(guess->all + used, sizeof guess->all - used, "%s%s", guess->offered++ ? ", " : "", name);
}

const char *yomp_guess_hint(yomp_guess *guess) {
    guess->hint[0] = '\0';
    if (guess->best[0])
        snprintf(guess->hint, sizeof guess->hint, " (did you mean '%s'?)", guess->best);
    else if (guess->offered && strlen(guess->all) < sizeof guess->all - 1)
        snprintf(guess->hint, sizeof guess->hint, " (known: %s)", guess->all);
    return guess->hint;
}

int yomp_find_name(const char *const *names, const char *name, yomp_guess *guess) {
    for (int i = 0; names[i]; i++)
        if (strcmp(names[i], name) == 0)
            return i;
    for (int i = 0; guess && names[i]; i++)
        yomp_guess_offer(guess, names[i]);
    return -1;
}
