// Two-bone inverse kinematics.
#include "pose/limb.h"
#include "support/expect.h"

static const yomp_limb LEG = {{0, 1, 0}, {0, 0.55f, 0}, {0, 0.1f, 0}};

static void expect_whole(yomp_limb limb) {
    expect_near(vec3_length(vec3_sub(limb.middle, limb.root)), 0.45, 1e-5);
    expect_near(vec3_length(vec3_sub(limb.end, limb.middle)), 0.45, 1e-5);
}

TEST(the_knee_follows_its_pole_round_with_no_flip) {
    // The knee is the root of 0.45² - 0.35² from the leg's line, so a degree moves it by 4.94 mm.
    const yomp_vec3 target = {0, 0.3f, 0};
    yomp_vec3 before = yomp_bend_limb(LEG, target, vec3_looking(0, 0)).middle;
    for (int degrees = 1; degrees <= 360; degrees++) {
        yomp_limb bent = yomp_bend_limb(LEG, target, vec3_looking((float)degrees, 0));
        expect_whole(bent);
        expect_near(vec3_length(vec3_sub(bent.end, target)), 0, 1e-5);
        expect_near(vec3_length(vec3_sub(bent.middle, before)), 0.00494, 1e-5);
        before = bent.middle;
    }
}

TEST(a_pole_along_the_leg_or_a_target_at_the_hip_leaves_the_bones_whole) {
    const yomp_vec3 poles[] = {{0, -1, 0}, {0, 0, 0}, {0, 0, -1}},
                    targets[] = {{0, 0.3f, 0}, {0, 1, 0}, {0, 1, -0.5f}};
    for (int i = 0; i < 9; i++) {
        yomp_limb bent = yomp_bend_limb(LEG, targets[i / 3], poles[i % 3]);
        expect_whole(bent);
        expect_near(vec3_length(vec3_sub(bent.end, targets[i / 3])), 0, 1e-3);
    }
}

TEST(a_target_out_of_reach_straightens_the_leg) {
    yomp_limb bent = yomp_bend_limb(LEG, vec3(0, -0.2f, 0), vec3(0, 0, -1));
    expect_whole(bent);
    expect_near(bent.end.y, 0.1, 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_knee_follows_its_pole_round_with_no_flip),
        cmocka_unit_test(a_pole_along_the_leg_or_a_target_at_the_hip_leaves_the_bones_whole),
        cmocka_unit_test(a_target_out_of_reach_straightens_the_leg),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
