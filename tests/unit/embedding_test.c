// What a host can put in place of the library's own: its allocator, log, files and jobs.
#include "support/brawl.h"
#include "support/essential.h"
#include "support/expect.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct heap {
    atomic_long taken, live;
} heap;

/// Blocks lie inside malloc's, so that giving one to free, or one of malloc's to this, ends the test.
enum { HEADER = 64 };

static void *take_block(void *user, size_t size, size_t alignment) {
    heap *counts = user;
    expect(size > 0 && alignment <= HEADER, "%zu bytes aligned to %zu", size, alignment);
    char *block = aligned_alloc(HEADER, (size / HEADER + 2) * HEADER);
    expect(block, "out of memory");
    memset(block, 'h', HEADER + size);
    counts->taken++;
    counts->live++;
    return block + HEADER;
}

static void release_block(void *user, void *block) {
    expect(((char *)block)[-1] == 'h', "the block is not the host's");
    ((heap *)user)->live--;
    free((char *)block - HEADER);
}

static uint64_t hash_after_brawl(yomp_world *world) {
    brawl_begin(world, &fixture_cast);
    for (int tick = 0; tick < 60; tick++) {
        brawl_give_input(world, &fixture_cast);
        yomp_world_step(world, 1);
    }
    uint64_t hash = yomp_world_hash(world);
    yomp_world_destroy(world);
    return hash;
}

static yomp_world *flat_world(int threads, yomp_callbacks host) {
    yomp_world_def def = yomp_default_world_def();
    def.dir = fixture_cast.dir;
    def.threads = threads;
    def.host = host;
    return create_world(def);
}

TEST(the_hosts_allocator_gets_back_every_block_and_changes_nothing) {
    heap counts = {0};
    yomp_set_allocator(&(yomp_allocator){take_block, release_block, &counts});
    uint64_t hash = hash_after_brawl(flat_world(2, (yomp_callbacks){0}));
    yomp_set_allocator(NULL);
    long taken = counts.taken;
    assert_true(taken > 0);
    assert_int_equal(counts.live, 0);
    assert_int_equal(hash, hash_after_brawl(flat_world(1, (yomp_callbacks){0})));
    assert_int_equal(counts.taken, taken);
}

static void run_backward(void *jobs_run, yomp_job *job, void *context, int count) {
    for (int index = count - 1; index >= 0; index--, ++*(int *)jobs_run)
        job(context, index);
}

TEST(the_hosts_jobs_may_run_in_any_order) {
    int jobs_run = 0;
    uint64_t hash = hash_after_brawl(flat_world(3, (yomp_callbacks){&jobs_run, .run_jobs = run_backward}));
    assert_int_equal(jobs_run, 3 * 60);
    assert_int_equal(hash, hash_after_brawl(flat_world(1, (yomp_callbacks){0})));
}

/// Enough of them that the threads share the building of the broad phase, and so close that all push.
static uint64_t hash_of_a_throng(int threads) {
    yomp_world *world = flat_world(threads, (yomp_callbacks){0});
    yomp_spawn_def def = yomp_default_spawn_def();
    for (int row = 0; row < 50; row++)
        for (int column = 0; column < 50; column++) {
            def.at = (yomp_point){0.5 * column - 12, 0, 0.5 * row - 12};
            assert_true(yomp_spawn(world, &def, NULL));
        }
    yomp_world_step(world, 3);
    uint64_t hash = yomp_world_hash(world);
    yomp_world_destroy(world);
    return hash;
}

TEST(a_throng_pushes_apart_in_the_same_way_on_any_threads) {
    assert_int_equal(hash_of_a_throng(3), hash_of_a_throng(1));
}

static void *brawl_alone(void *hash) {
    *(uint64_t *)hash = hash_after_brawl(flat_world(1, (yomp_callbacks){0}));
    return NULL;
}

TEST(worlds_load_and_step_side_by_side_on_threads_of_their_own) {
    pthread_t threads[3];
    uint64_t hashes[3], alone;
    for (int i = 0; i < 3; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, brawl_alone, &hashes[i]), 0);
    for (int i = 0; i < 3; i++)
        pthread_join(threads[i], NULL);
    brawl_alone(&alone);
    for (int i = 0; i < 3; i++)
        assert_int_equal(hashes[i], alone);
}

/// A host whose files are in memory, and who keeps its log.
typedef struct archive {
    const char *hero;
    size_t claimed_size;
    bool unreadable;
    char log[4096];
} archive;

static const char *content_of(const archive *pack, const char *path) {
    if (strcmp(path, "pack/maps/ledge.obj") == 0)
        return "v -50 2 -50\nv 50 2 -50\nv 0 2 50\nf 1 2 3\nf 1 1 2\n";
    return strcmp(path, "pack/profiles/characters/hero.lua") == 0 ? pack->hero : NULL;
}

static bool find_file(void *user, const char *path, yomp_file_info *info) {
    const archive *pack = user;
    const char *content = content_of(pack, path);
    info->size = pack->claimed_size ? pack->claimed_size : content ? strlen(content) : 0;
    return content != NULL;
}

static bool read_file(void *user, const char *path, void *bytes, size_t size) {
    const char *content = content_of(user, path);
    expect(content, "%s was never found", path);
    memcpy(bytes, content, size);
    return !((archive *)user)->unreadable;
}

static void keep_line(void *user, yomp_log_level level, const char *message) {
    archive *pack = user;
    size_t used = strlen(pack->log);
    snprintf(pack->log + used, sizeof pack->log - used, "%c %s\n", "IWE"[level], message);
}

#define HERO(fields) "return { extends = 'survivor', rig = false,\n" fields " }"

static yomp_world_def def_for(archive *pack) {
    yomp_world_def def = yomp_default_world_def();
    def.dir = "pack";
    def.map = "ledge";
    def.host = (yomp_callbacks){pack, keep_line, .find_file = find_file, .read_file = read_file};
    return def;
}

static yomp_id spawn_runner(yomp_world *world) {
    yomp_id hero = spawn(world, (yomp_spawn_def){"hero", "unarmed", .at = {0, 2, 0}});
    assert_true(yomp_character_set_input(world, hero, &(yomp_input){.move_y = 1}, NULL));
    return hero;
}

TEST(profiles_and_meshes_load_and_reload_from_the_hosts_files) {
    archive pack = {.hero = HERO("speed = { jog = 3 }")};
    yomp_world *world = create_world(def_for(&pack));
    yomp_id hero = spawn_runner(world);
    yomp_world_step(world, 60);
    expect_near(read_character(world, hero).position.z, -3, 1e-3);
    expect_near(read_character(world, hero).position.y, 2, 1e-3);
    assert_int_equal(yomp_world_reload(world, NULL), YOMP_RELOAD_UNCHANGED);
    assert_string_equal(pack.log, "I read pack/maps/ledge.obj\nW triangles dropped for having no area: 1\n"
                                  "I read pack/profiles/characters/hero.lua\n");

    pack = (archive){.hero = HERO("sped = 1")};
    for (int i = 0; i < 2; i++)
        assert_int_equal(yomp_world_reload(world, NULL), YOMP_RELOAD_FAILED);
    const char *fault = strstr(pack.log, "E pack/profiles/characters/hero.lua:2: unknown key 'sped'");
    expect(fault && !strstr(fault, "\nE "), "the fault should be there once: %s", pack.log);

    pack = (archive){.hero = HERO("speed = { jog = 5 }")};
    assert_int_equal(yomp_world_reload(world, NULL), YOMP_RELOAD_APPLIED);
    expect_within(pack.log, "I reloaded\n");
    yomp_world_step(world, 60);
    expect_near(read_character(world, hero).position.z, -3 - 5, 1e-3);
    yomp_world_destroy(world);
}

TEST(a_replay_finds_its_meshes_among_the_hosts_files) {
    archive pack = {.hero = HERO("")};
    yomp_world_def def = def_for(&pack);
    yomp_world *world = create_world(def);
    file_path path = path_within(scratch_folder(), "run.yomp");
    yomp_error error;
    require(yomp_world_record(world, path.text, &error), &error);
    spawn_runner(world);
    yomp_world_step(world, 30);
    yomp_world_destroy(world);

    yomp_replay_def replay_def = yomp_default_replay_def(path.text);
    replay_def.dir = def.dir;
    assert_null(yomp_replay_open(&replay_def, NULL));
    replay_def.host = def.host;
    yomp_replay *replay = yomp_replay_open(&replay_def, &error);
    yomp_verdict verdict;
    require(replay && yomp_replay_verify(replay, &verdict, &error), &error);
    assert_false(verdict.differs);
    yomp_replay_close(replay);
}

TEST(a_hook_that_fails_is_logged_with_its_line) {
    archive pack = {.hero = HERO("on_tick = function(c) return c.no_such_fact end")};
    yomp_world *world = create_world(def_for(&pack));
    spawn_runner(world);
    yomp_world_step(world, 2);
    expect_within(pack.log, "E pack/profiles/characters/hero.lua:2: ");
    yomp_world_destroy(world);
}

static void expect_refusal(yomp_world_def def, const char *message) {
    yomp_error error;
    assert_null(yomp_world_create(&def, &error));
    expect_within(error.message, message);
}

TEST(a_hosts_file_that_is_unreadable_or_too_large_is_refused_by_name) {
    expect_refusal(def_for(&(archive){.unreadable = true}), "ledge.obj:1: the host cannot read the file");
    expect_refusal(def_for(&(archive){.claimed_size = SIZE_MAX}), "ledge.obj:1: the file is larger than");
    yomp_world_def half = def_for(NULL);
    half.host.read_file = NULL;
    expect_refusal(half, "both find_file and read_file");
}

TEST(a_def_that_lacks_a_name_is_refused) {
    yomp_world *world = flat_world(1, (yomp_callbacks){0});
    yomp_error error;
    yomp_spawn_def spawn = yomp_default_spawn_def();
    spawn.weapon = NULL;
    assert_false(yomp_spawn(world, &spawn, &error));
    expect_within(error.message, "needs a character and a weapon");
    yomp_server_def server = yomp_default_server_def();
    server.bind = NULL;
    assert_null(yomp_server_create(world, &server, &error));
    expect_within(error.message, "needs an address");
    assert_null(yomp_replay_open(&(yomp_replay_def){.path = "any.yomprec"}, &error));
    expect_within(error.message, "needs a path and a folder");
    yomp_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hosts_allocator_gets_back_every_block_and_changes_nothing),
        cmocka_unit_test(the_hosts_jobs_may_run_in_any_order),
        cmocka_unit_test(a_throng_pushes_apart_in_the_same_way_on_any_threads),
        cmocka_unit_test(worlds_load_and_step_side_by_side_on_threads_of_their_own),
        cmocka_unit_test(profiles_and_meshes_load_and_reload_from_the_hosts_files),
        cmocka_unit_test(a_replay_finds_its_meshes_among_the_hosts_files),
        cmocka_unit_test(a_hook_that_fails_is_logged_with_its_line),
        cmocka_unit_test(a_def_that_lacks_a_name_is_refused),
        cmocka_unit_test(a_hosts_file_that_is_unreadable_or_too_large_is_refused_by_name),
    };
    return cmocka_run_group_tests_name("embedding", tests, NULL, NULL);
}
