// Makes each allocation of each chore fail in turn: alone, and then along with all that follow it.
// With --every it takes them by number. Otherwise it takes the first from each chain of callers.
#include "../unit/support/essential.h"
#include "base/hash.h"
#include "base/memory.h"
#include "chores.h"

#include <execinfo.h>
#include <string.h>
#include <time.h>

enum { CALLERS = 7, MOST_CHAINS = 1 << 16 };

static struct {
    bool armed, every, lasting, struck;
    long live, countdown;
    uint64_t chains[MOST_CHAINS];
    void *callers[CALLERS];
} famine;

static bool chain_is_new(void) {
    int depth = backtrace(famine.callers, CALLERS);
    uint64_t chain = yomp_hash(0, famine.callers, (size_t)depth * sizeof(void *)) | 1, place = chain >> 1;
    while (famine.chains[place % MOST_CHAINS] && famine.chains[place % MOST_CHAINS] != chain)
        place++;
    bool is_new = !famine.chains[place % MOST_CHAINS];
    famine.chains[place % MOST_CHAINS] = chain;
    return is_new;
}

static bool refuses(void) {
    if (!famine.armed || famine.struck)
        return famine.armed && famine.lasting;
    return famine.struck = (!famine.every || famine.countdown-- == 0) && (chain_is_new() || famine.every);
}

static void *take(void *user, size_t size, size_t alignment) {
    (void)user;
    void *block = refuses() ? NULL : aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
    famine.live += block != NULL;
    return block;
}

static void release(void *user, void *block) {
    (void)user;
    famine.live--;
    free(block);
}

// Any of these may be the one that needs a new block, so the linker sends them all here.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
void *__real_yomp_arena_take(yomp_arena *arena, size_t size);
char *__real_yomp_arena_copy(yomp_arena *arena, const char *text, size_t length);

void *__wrap_yomp_arena_take(yomp_arena *arena, size_t size) {
    return refuses() ? NULL : __real_yomp_arena_take(arena, size);
}

char *__wrap_yomp_arena_copy(yomp_arena *arena, const char *text, size_t length) {
    return refuses() ? NULL : __real_yomp_arena_copy(arena, text, length);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

static int faults;

static void complain(const chore *work, const char *what, const char *detail) {
    printf("FAIL  %s: %s%s\n", work->name, what, detail);
    fflush(stdout);
    backtrace_symbols_fd(famine.callers, CALLERS, 1);
    faults++;
}

/// A call that fails says why and changes nothing, so a second try ends as if there had been no first.
static void starve(const chore *work, uint64_t wanted) {
    yomp_error error = {0};
    long live = famine.live;
    work->set_up();
    famine.struck = false;
    famine.armed = true;
    bool done = work->attempt(&error);
    famine.armed = false;
    if (!done && !strstr(error.message, "out of memory"))
        complain(work, "the error is: ", error.message);
    if (!done && !work->attempt(&error))
        complain(work, "a second try fails: ", error.message);
    else if (work->outcome && work->outcome() != wanted)
        complain(work, done ? "it succeeds with another result" : "a second try has another result", "");
    clear_away();
    if (famine.live != live)
        complain(work, "it leaks", "");
}

static void starve_in_turn(const chore *work) {
    yomp_error error;
    work->set_up();
    require(work->attempt(&error), &error);
    uint64_t wanted = work->outcome ? work->outcome() : 0;
    clear_away();
    long count = 0;
    clock_t start = clock();
    for (int lasting = 0; lasting < 2; lasting++) {
        famine.lasting = lasting;
        memset(famine.chains, 0, sizeof famine.chains);
        for (count = 0; famine.countdown = count, starve(work, wanted), famine.struck;)
            count++;
    }
    printf("starved %5ld allocations of %s, in %.1f s\n", count, work->name,
           (double)(clock() - start) / CLOCKS_PER_SEC);
    fflush(stdout);
}

int main(int count, char **arguments) {
    famine.every = count > 1 && strcmp(arguments[1], "--every") == 0;
    const char *only = count > 1 + famine.every ? arguments[1 + famine.every] : "";
    yomp_set_allocator(&(yomp_allocator){take, release, NULL});
    for (const chore *work = chores; work->name; work++)
        if (strstr(work->name, only))
            starve_in_turn(work);
    return faults != 0;
}
