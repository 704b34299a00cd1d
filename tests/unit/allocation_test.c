// The Makefile has the linker send the library's allocations through the counters here.
#include "support/brawl.h"
#include "support/expect.h"
#include "support/scratch.h"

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

TEST(props_that_fall_in_a_heap_allocate_nothing) {
    scratch_write("heap.lua",
                  "local map = { { kind = 'box', size = { 40, 1, 40 }, at = { 0, -0.5, 0 } } }\n"
                  "for i = 1, 8 do\n"
                  "  map[i + 1] = { kind = 'prop', size = { 1, 1, 1 }, at = { i / 4, 2 * i, 0 } }\n"
                  "end\n"
                  "return map\n");
    file_path map = path_within(scratch_folder(), "heap.lua");
    yomp_world_def def = yomp_default_world_def();
    def.map = map.text;
    yomp_world *world = create_world(def);
    spawn(world, yomp_default_spawn_def());
    yomp_world_step(world, WARM_UP_TICKS);
    allocations = 0;
    yomp_world_step(world, 180);
    expect(allocations == 0, "a tick allocates");
    yomp_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_tick_allocates_nothing),
        cmocka_unit_test(a_steady_tick_on_two_threads_allocates_nothing),
        cmocka_unit_test(props_that_fall_in_a_heap_allocate_nothing),
    };
    return cmocka_run_group_tests_name("allocation", tests, NULL, NULL);
}
