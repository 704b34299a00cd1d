// Errors as values, and the nearest right name for a wrong one.
#ifndef YOMP_BASE_ERROR_H
#define YOMP_BASE_ERROR_H

#include "yomp.h"

#include <stdarg.h>

// MinGW's `printf` format is that of an old C library, which lacks %zu.
#ifdef __clang__
#define YOMP_C99_FORMAT printf
#else
#define YOMP_C99_FORMAT gnu_printf
#endif
#define YOMP_PRINTF(format_index) __attribute__((format(YOMP_C99_FORMAT, (format_index), (format_index) + 1)))

/// These all return false, so that a caller can `return yomp_fail(...)`. `error` may be NULL.
bool yomp_fail(yomp_error *error, const char *format, ...) YOMP_PRINTF(2);
bool yomp_fail_at(yomp_error *error, const char *path, int line, const char *format, ...) YOMP_PRINTF(4);
bool yomp_fail_at_list(yomp_error *error, const char *path, int line, const char *format, va_list arguments);
bool yomp_out_of_memory(yomp_error *error);
/// Whether that was the cause, so that the same input may do better next time.
bool yomp_was_out_of_memory(const yomp_error *error);
bool yomp_fail_too_large(yomp_error *error, const char *path, size_t limit);

/// Finds the likeliest intended name: start it as `{.wrong = name}`, then offer it each right one.
typedef struct yomp_guess {
    const char *wrong;
    int distance, offered;
    char best[96], all[160], hint[200];
} yomp_guess;

void yomp_guess_offer(yomp_guess *guess, const char *name);
/// " (did you mean 'sprint'?)"; with no near name, the choices if they are few, or else "".
const char *yomp_guess_hint(yomp_guess *guess);

/// The index of `name` in a list that ends with NULL, or -1 after offering each to `guess`, if given.
int yomp_find_name(const char *const *names, const char *name, yomp_guess *guess);

#endif
