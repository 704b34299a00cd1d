// The Makefile has the linker send the library's allocations through the counters here.
#include "support/brawl.h"
#include "support/expect.h"

#include <stdatomic.h>

enum { WARM_UP_TICKS = 10, STEADY_TICKS = 900 };

static atomic_long allocations;

#define COUNTED(result, name, parameters, arguments)                                                         \
    result __real_##name parameters;                                                                         \
    result __wrap_##name parameters {                                                                        \
        allocations++;                                                                                       \
        return __real_##name arguments;                                                                      \
    }

COUNTED(void *, malloc, (size_t size), (size))
COUNTED(void *, calloc, (size_t count, size_t size), (count, size))
COUNTED(void *, realloc, (void *old, size_t size), (old, size))
COUNTED(void *, aligned_alloc, (size_t alignment, size_t size), (alignment, size))
COUNTED(int, posix_memalign, (void **memory, size_t alignment, size_t size), (memory, alignment, size))

static void expect_no_allocation(const cast *who, int threads) {
    allocations = 0;
    yomp_world *world = brawl_yard(who, 0, threads);
    brawl_begin(world, who);
    expect(allocations > 0, "the counters are not linked in");
    for (int tick = 0; tick < WARM_UP_TICKS + STEADY_TICKS; tick++) {
        brawl_give_input(world, who);
        allocations = 0;
        yomp_world_step(world, 1);
        expect(tick < WARM_UP_TICKS || allocations == 0, "%s: tick %d allocates", who->character, tick);
    }
    yomp_world_destroy(world);
}

TEST(a_steady_tick_allocates_nothing) {
    expect_no_allocation(&fixture_cast, 1);
    expect_no_allocation(&stock_cast, 1);
}

TEST(a_steady_tick_on_two_threads_allocates_nothing) {
    expect_no_allocation(&fixture_cast, 2);
    expect_no_allocation(&stock_cast, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_tick_allocates_nothing),
        cmocka_unit_test(a_steady_tick_on_two_threads_allocates_nothing),
    };
    return cmocka_run_group_tests_name("allocation", tests, NULL, NULL);
}
