// Memory, hashing, files and threads.
#include "base/hash.h"
#include "base/system.h"

#include "support/expect.h"
#include "support/scratch.h"

#include <pthread.h>
#include <stdalign.h>

TEST(an_arena_hands_out_zeroed_aligned_memory_of_any_size) {
    yomp_arena arena = {0};
    for (size_t size = 1; size < 100000; size = size * 3 / 2 + 1) {
        unsigned char *bytes = yomp_arena_take(&arena, size);
        expect(bytes && (uintptr_t)bytes % alignof(max_align_t) == 0, "%zu bytes are misplaced", size);
        for (size_t i = 0; i < size; i++)
            assert_int_equal(bytes[i], 0);
        memset(bytes, 0xff, size);
    }
    assert_null(yomp_arena_take(&arena, SIZE_MAX));
    yomp_arena_free(&arena);
}

TEST(an_array_keeps_its_items_when_it_grows_and_when_it_cannot) {
    YOMP_ARRAY(int) numbers = {0};
    for (int i = 0; i < 1000; i++)
        expect(YOMP_PUSH(numbers, i), "out of memory");
    assert_false(YOMP_RESERVE(numbers, SIZE_MAX / 2));
    for (int i = 0; i < 1000; i++)
        assert_int_equal(numbers.items[i], i);
    yomp_free(numbers.items);
}

static void expect_every_bit_to_count(uint64_t (*digest)(const void *, size_t), unsigned char *zeros,
                                      size_t size) {
    uint64_t plain = digest(zeros, size);
    assert_int_not_equal(digest(zeros, size - 1), plain);
    for (size_t bit = 0; bit < 8 * size; bit++) {
        zeros[bit / 8] = (unsigned char)(1u << bit % 8);
        assert_int_not_equal(digest(zeros, size), plain);
        zeros[bit / 8] = 0;
    }
}

static uint64_t unseeded_hash(const void *bytes, size_t size) {
    return yomp_hash(0, bytes, size);
}

TEST(a_hash_depends_on_every_bit_and_on_the_length) {
    unsigned char bytes[130] = {0};
    for (size_t size = 1; size <= sizeof bytes; size++)
        expect_every_bit_to_count(unseeded_hash, bytes, size);
}

TEST(a_checksum_depends_on_every_bit_and_on_the_length) {
    unsigned char bytes[1200] = {0};
    for (size_t size = 48; size <= sizeof bytes; size += 48)
        expect_every_bit_to_count(yomp_checksum, bytes, size);
}

TEST(a_file_is_written_with_its_folders_and_replaced_only_on_request) {
    file_path path = path_within(scratch_folder(), "new/folders/file.txt");
    yomp_error error;
    yomp_text text = {0};
    assert_true(yomp_write_file(path.text, "one", 3, false, &error));
    uint64_t stamp = yomp_inspect_path(path.text).stamp;
    assert_false(yomp_write_file(path.text, "two", 3, false, &error));
    expect_within(error.message, "already exists");
    assert_true(yomp_write_file(path.text, "six", 3, true, &error));
    assert_int_not_equal(yomp_inspect_path(path.text).stamp, stamp);
    assert_true(yomp_read_file(path.text, 3, &text, &error));
    assert_string_equal(text.bytes, "six");
    yomp_text_free(&text);
}

TEST(a_folder_an_absent_file_and_an_oversized_file_are_refused_by_name) {
    yomp_error error;
    yomp_text text = {0};
    scratch_write("long.txt", "12345");
    assert_false(yomp_read_file(scratch_folder(), 100, &text, &error));
    expect_within(error.message, "not a plain file");
    assert_false(yomp_read_file(path_within(scratch_folder(), "absent.txt").text, 100, &text, &error));
    expect_within(error.message, "absent.txt:1: cannot read");
    assert_false(yomp_read_file(path_within(scratch_folder(), "long.txt").text, 4, &text, &error));
    expect_within(error.message, "long.txt:1: the file is larger");
    yomp_text_free(&text);
}

typedef struct attendance {
    int runs;
    pthread_t thread;
} attendance;

static void attend(void *context, int worker) {
    attendance *sheet = context;
    sheet[worker].runs++;
    sheet[worker].thread = pthread_self();
}

TEST(a_pool_runs_a_job_once_on_each_of_its_threads_and_waits_for_all) {
    enum { MOST_WORKERS = 5, ROUNDS = 200 };
    for (int workers = 1; workers <= MOST_WORKERS; workers++) {
        attendance sheet[MOST_WORKERS] = {0};
        yomp_pool *pool = yomp_pool_create(workers);
        for (int round = 1; round <= ROUNDS; round++) {
            yomp_pool_run(pool, attend, sheet);
            for (int i = 0; i < MOST_WORKERS; i++)
                assert_int_equal(sheet[i].runs, i < workers ? round : 0);
        }
        for (int i = 0; i < workers; i++)
            assert_int_equal(pthread_equal(sheet[i].thread, pthread_self()) != 0, i == 0);
        yomp_pool_destroy(pool);
    }
}

TEST(a_pool_that_never_ran_ends_all_the_same) {
    for (int i = 0; i < 50; i++) {
        yomp_pool *pool = yomp_pool_create(4);
        assert_non_null(pool);
        yomp_pool_destroy(pool);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_arena_hands_out_zeroed_aligned_memory_of_any_size),
        cmocka_unit_test(an_array_keeps_its_items_when_it_grows_and_when_it_cannot),
        cmocka_unit_test(a_hash_depends_on_every_bit_and_on_the_length),
        cmocka_unit_test(a_checksum_depends_on_every_bit_and_on_the_length),
        cmocka_unit_test(a_file_is_written_with_its_folders_and_replaced_only_on_request),
        cmocka_unit_test(a_folder_an_absent_file_and_an_oversized_file_are_refused_by_name),
        cmocka_unit_test(a_pool_runs_a_job_once_on_each_of_its_threads_and_waits_for_all),
        cmocka_unit_test(a_pool_that_never_ran_ends_all_the_same),
    };
    return cmocka_run_group_tests_name("system", tests, NULL, NULL);
}
