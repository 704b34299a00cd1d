// Poses through the public interface: a function of the state alone, on any thread.
#include "support/expect.h"

enum { CROWD = 9, JOINTS = 64 };

typedef struct gallery {
    yomp_matrix joints[CROWD][JOINTS];
    yomp_pose poses[CROWD];
} gallery;

static const yomp_id IDS[CROWD] = {1, 2, 3, 4, 5, 6, 7, 8, 9};

static void take_poses(yomp_world *world, gallery *taken) {
    memset(taken, 0, sizeof *taken);
    for (int i = 0; i < CROWD; i++)
        taken->poses[i] = (yomp_pose){taken->joints[i], .capacity = JOINTS};
    yomp_world_poses(world, IDS, taken->poses, CROWD);
}

static yomp_world *gather_crowd(int threads, bool posed) {
    yomp_error error;
    yomp_world_def def = yomp_default_world_def();
    def.threads = threads;
    yomp_world *world = yomp_world_create(&def, &error);
    expect(world, "%s", error.message);
    for (int i = 0; i < CROWD; i++) {
        yomp_spawn_def spawn = {"survivor", "rifle", .at.x = 9 * i, .pose = posed};
        expect(yomp_spawn(world, &spawn, &error), "%s", error.message);
        yomp_character_set_input(world, IDS[i],
                                 &(yomp_input){(float)(i % 3 - 1), 1, .pitch = 5.0f * (float)i}, NULL);
        yomp_character_hold(world, IDS[i], i % 2 ? "aim" : "crouch", true, NULL);
    }
    yomp_world_step(world, 20);
    return world;
}

TEST(poses_are_the_same_on_any_threads_and_after_a_restore) {
    static gallery wanted, found;
    yomp_world *one = gather_crowd(1, true), *two = gather_crowd(2, true);
    size_t size = yomp_world_snapshot(one, NULL, 0);
    void *snapshot = test_malloc(size);
    yomp_world_snapshot(one, snapshot, size);
    yomp_world_step(one, 15);
    take_poses(one, &wanted);
    assert_in_range(wanted.poses[CROWD - 1].joint_count, 20, JOINTS);
    for (int round = 0; round < 2; round++) {
        yomp_world_step(two, 15);
        take_poses(two, &found);
        assert_memory_equal(found.joints, wanted.joints, sizeof found.joints);
        assert_true(yomp_world_restore(two, snapshot, size, NULL));
    }
    test_free(snapshot);
    yomp_world_destroy(one);
    yomp_world_destroy(two);
}

TEST(a_server_that_poses_nobody_has_the_same_hash) {
    yomp_world *client = gather_crowd(1, true), *server = gather_crowd(1, false);
    yomp_error error;
    yomp_matrix joints[2];
    assert_true(yomp_world_hash(client) == yomp_world_hash(server));
    assert_false(yomp_character_pose(server, 1, &(yomp_pose){joints, .capacity = 2}, &error));
    expect_within(error.message, "spawned with 'pose' false");
    assert_false(yomp_character_pose(client, 1, &(yomp_pose){joints, .capacity = 2}, &error));
    expect_within(error.message, "room for 2 joints");
    yomp_world_destroy(client);
    yomp_world_destroy(server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(poses_are_the_same_on_any_threads_and_after_a_restore),
        cmocka_unit_test(a_server_that_poses_nobody_has_the_same_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
