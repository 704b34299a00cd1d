#include "targets.h"

#include "base/system.h"

const fuzz_target *const fuzz_targets[] = {&obj_target,     &gltf_target,      &condition_target,
                                           &profile_target, &recording_target, &snapshot_target,
                                           &server_target,  &client_target,    NULL};

const fuzz_target *find_target(const char *name) {
    yomp_guess guess = {.wrong = name ? name : ""};
    for (const fuzz_target *const *target = fuzz_targets; *target; target++) {
        if (strcmp((*target)->name, guess.wrong) == 0)
            return *target;
        yomp_guess_offer(&guess, (*target)->name);
    }
    yomp_error error;
    yomp_fail(&error, "there is no fuzz target '%s'%s", guess.wrong, yomp_guess_hint(&guess));
    give_up(error.message);
}

yomp_text read_whole(const char *path) {
    yomp_text text = {0};
    yomp_error error;
    require(yomp_read_file(path, INT32_MAX, &text, &error), &error);
    return text;
}

void add_seed_file(const char *path) {
    yomp_text text = read_whole(path);
    add_seed(text.bytes, text.size);
    yomp_text_free(&text);
}

void act_at_random(yomp_world *world, yomp_id id, const char *const *weapons, dice *dice) {
    // Several times over, because a seed is short and should be busy.
    for (int i = 0; i < 5; i++) {
        roam_at_random(world, id, dice);
        fight_at_random(world, id, weapons, dice);
    }
}
