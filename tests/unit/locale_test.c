// A host may set a locale in which the C library reads and writes 1,5 for 1.5.
#define _XOPEN_SOURCE 700
#include "base/hash.h"
#include "support/expect.h"
#include "support/scratch.h"
#include "support/workshop.h"

#include <locale.h>
#include <spawn.h>
#include <sys/wait.h>

/// It is compiled here, because a machine may have none installed. localedef warns of all that it lacks.
static void use_decimal_comma(void) {
    scratch_write("characters", "<code_set_name> ANSI_X3.4-1968\nCHARMAP\n<U002C> \\x2c\nEND CHARMAP\n");
    scratch_write("numbers",
                  "LC_NUMERIC\ndecimal_point \"<U002C>\"\nthousands_sep \"\"\ngrouping -1\nEND LC_NUMERIC\n");
    file_path characters = path_within(scratch_folder(), "characters");
    file_path numbers = path_within(scratch_folder(), "numbers"),
              out = path_within(scratch_folder(), "comma");
    char *arguments[] = {"localedef", "--quiet",    "-c",     "-f", characters.text,
                         "-i",        numbers.text, out.text, NULL};
    pid_t child;
    if (posix_spawnp(&child, arguments[0], NULL, NULL, arguments, (char *[]){NULL}) != 0)
        skip();
    waitpid(child, NULL, 0);
    setenv("LOCPATH", scratch_folder(), 1);
    expect(setlocale(LC_NUMERIC, "comma") && *localeconv()->decimal_point == ',', "there is no such locale");
}

/// Over a Lua map, an OBJ, a glTF, a host's solid, and profiles from a file and from text.
static uint64_t hash_after_play(void) {
    const float corners[] = {-1.5f, 0.25f, -1.5f, 0, 0.25f, 1.5f, 1.5f, 0.25f, -1.5f};
    yomp_world_def def = workshop_def();
    def.solids = &(yomp_solid_def){corners, 3, 3 * sizeof(float), (uint32_t[]){0, 1, 2}, 1, .layer = 1};
    def.solid_count = 1;
    yomp_world *world = create_world(def);
    const char *weapon = "{ speed = { jog = tonumber('2.5') }, gates = { jump = 'speed > ' .. 0.5 } }";
    yomp_id id = spawn(world, (yomp_spawn_def){"brawler", weapon, .at = {0, 0.25, 0}});
    dice dice = {1};
    for (int tick = 0; tick < 120; tick++) {
        move_at_random(world, id, &dice);
        yomp_world_step(world, 1);
    }
    // A snapshot has the hash of the level too.
    static char snapshot[1 << 16];
    size_t size = yomp_world_snapshot(world, snapshot, sizeof snapshot);
    assert_true(size <= sizeof snapshot);
    yomp_world_destroy(world);
    return yomp_hash(0, snapshot, size);
}

TEST(a_decimal_comma_in_the_host_changes_nothing) {
    uint64_t plain = hash_after_play();
    use_decimal_comma();
    uint64_t with_comma = hash_after_play();
    setlocale(LC_NUMERIC, "C");
    assert_int_equal(with_comma, plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_decimal_comma_in_the_host_changes_nothing)};
    return cmocka_run_group_tests_name("locale", tests, NULL, NULL);
}
