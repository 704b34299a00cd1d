// Same inputs, same bits. CI builds this with each compiler, with and without optimisation.
#include "support/brawl.h"
#include "support/essential.h"
#include "support/expect.h"

#include <inttypes.h>

/// Changes whenever the engine's behaviour or the layout of its state does. If you meant that, pin the new
/// value, which the failure prints, and raise YOMP_SIMULATION_VERSION if the old one was released. If builds
/// disagree about it, the engine has a fault.
#define PINNED_HASH UINT64_C(0x01f9e5595e8f7689)

enum { TICKS = 600, WRONG_TICKS = 2 };
/// Models never change once loaded, and loading them is most of what a fresh world costs.
enum { TICKS_BETWEEN_MODELS = 50 };

static const cast *const casts[] = {&fixture_cast, &stock_cast, NULL};

typedef struct history {
    uint64_t hashes[TICKS + 1]; ///< By tick.
} history;

typedef struct snapshot {
    void *bytes;
    size_t size;
} snapshot;

static void play_tick(yomp_world *world, const cast *who) {
    brawl_give_input(world, who);
    yomp_world_step(world, 1);
}

static history play_straight(const cast *who, int lanes, int threads) {
    yomp_world *world = brawl_yard(who, lanes, threads);
    brawl_begin(world, who);
    history run = {{yomp_world_hash(world)}};
    for (int tick = 1; tick <= TICKS; tick++) {
        play_tick(world, who);
        run.hashes[tick] = yomp_world_hash(world);
    }
    yomp_world_destroy(world);
    return run;
}

static void expect_same_history(int lanes, int threads) {
    for (const cast *const *who = casts; *who; who++) {
        history wanted = play_straight(*who, 0, 1), found = play_straight(*who, lanes, threads);
        for (int tick = 0; tick <= TICKS; tick++)
            expect(found.hashes[tick] == wanted.hashes[tick], "%s: they part at tick %d", (*who)->character,
                   tick);
    }
}

static snapshot take_snapshot(const yomp_world *world) {
    snapshot saved = {.size = yomp_world_snapshot(world, NULL, 0)};
    saved.bytes = allocate(saved.size, 1);
    assert_int_equal(yomp_world_snapshot(world, saved.bytes, saved.size), saved.size);
    return saved;
}

static void restore(yomp_world *world, snapshot saved) {
    yomp_error error;
    bool restored = yomp_world_restore(world, saved.bytes, saved.size, &error);
    free(saved.bytes);
    expect(restored, "%s", error.message);
}

static void expect_on_course(const yomp_world *world, const history *straight, const cast *who, int tick) {
    assert_int_equal(yomp_world_tick(world), tick);
    expect(yomp_world_hash(world) == straight->hashes[tick], "%s: they part at tick %d", who->character,
           tick);
}

TEST(the_brawl_ends_on_the_pinned_hash) {
    uint64_t hash = play_straight(&fixture_cast, 0, 1).hashes[TICKS];
    expect(hash == PINNED_HASH, "the hash is 0x%016" PRIx64 ", and PINNED_HASH in %s is 0x%016" PRIx64, hash,
           __FILE__, PINNED_HASH);
}

TEST(the_width_of_the_kernels_changes_nothing) {
    expect_same_history(4, 1);
}

TEST(a_second_thread_changes_nothing) {
    expect_same_history(0, 2);
    expect_same_history(4, 2);
}

TEST(going_back_after_a_wrong_guess_at_every_tick_changes_nothing) {
    for (const cast *const *who = casts; *who; who++) {
        history straight = play_straight(*who, 0, 1);
        yomp_world *world = brawl_yard(*who, 0, 1);
        brawl_begin(world, *who);
        dice guesses = {1};
        yomp_checkpoint *checkpoint = yomp_checkpoint_create(NULL);
        assert_false(yomp_checkpoint_load(checkpoint, world, NULL));
        for (int tick = 1; tick <= TICKS; tick++) {
            snapshot saved = take_snapshot(world);
            assert_true(yomp_checkpoint_save(checkpoint, world, NULL));
            // Another future, to leave its traces in whatever a restore forgets.
            for (yomp_id id = 1; id <= BRAWLERS; id++) {
                push_at_random(world, id, 20, &guesses);
                fight_at_random(world, id, (*who)->weapons, &guesses);
            }
            yomp_world_step(world, WRONG_TICKS);
            if (tick % 2) {
                restore(world, saved);
            } else {
                assert_true(yomp_checkpoint_load(checkpoint, world, NULL));
                free(saved.bytes);
            }
            expect_on_course(world, &straight, *who, tick - 1);
            play_tick(world, *who);
            expect_on_course(world, &straight, *who, tick);
        }
        yomp_checkpoint_destroy(checkpoint);
        yomp_world_destroy(world);
    }
}

TEST(moving_to_a_fresh_world_at_every_tick_changes_nothing) {
    for (const cast *const *who = casts; *who; who++) {
        history straight = play_straight(*who, 0, 1);
        yomp_world *world = brawl_yard(*who, 0, 1);
        brawl_begin(world, *who);
        for (int tick = 1; tick <= TICKS; tick++) {
            snapshot saved = take_snapshot(world);
            yomp_world *old = world;
            world = tick % TICKS_BETWEEN_MODELS ? brawl_yard_beside(*who, old) : brawl_yard(*who, 0, 1);
            restore(world, saved);
            yomp_world_destroy(old);
            play_tick(world, *who);
            expect_on_course(world, &straight, *who, tick);
        }
        yomp_world_destroy(world);
    }
}

/// An argument is a pattern for the tests to run.
int main(int count, char **arguments) {
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_brawl_ends_on_the_pinned_hash),
        cmocka_unit_test(the_width_of_the_kernels_changes_nothing),
        cmocka_unit_test(a_second_thread_changes_nothing),
        cmocka_unit_test(going_back_after_a_wrong_guess_at_every_tick_changes_nothing),
        cmocka_unit_test(moving_to_a_fresh_world_at_every_tick_changes_nothing),
    };
    return cmocka_run_group_tests_name("determinism", tests, NULL, NULL);
}
