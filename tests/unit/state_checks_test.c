// A snapshot whose checksum is right may still be anything.
#include "base/hash.h"
#include "support/brawl.h"
#include "support/essential.h"
#include "support/expect.h"
#include "world/snapshot.h"
#include "world/state_fields.h"

enum { FIGHTERS = 3, CHARACTERS_AT = sizeof(yomp_snapshot_header) + sizeof(yomp_totals) };

typedef struct scene {
    yomp_world *world;
    yomp_text sound, forged;
} scene;

/// Posed fighters on a lift, by a prop and in a zone, with a weapon on the ground and a grenade in the air.
static scene open_scene(void) {
    static const char *const weapons[] = {"rifle", "knife", "grenade", NULL};
    scratch_write("maps/lift.lua",
                  "return { { kind = 'box', size = { 60, 1, 60 }, at = { 0, -1, 0 } },"
                  "{ kind = 'box', name = 'lift', size = { 9, 0.4, 9 }, at = { 0, -0.2, 0 },"
                  "  motion = { to = { 0, 3, 0 }, seconds = 9, loop = 'pingpong' } },"
                  "{ kind = 'prop', name = 'crate', size = { 1, 1, 1 }, at = { 3, 0.6, 3 } },"
                  "{ kind = 'zone', name = 'air', size = { 60, 30, 60 } } }");
    yomp_world_def def = yomp_default_world_def();
    def.dir = scratch_folder();
    def.map = "lift";
    scene made = {.world = create_world(def)};
    for (int i = 0; i < FIGHTERS; i++)
        spawn(made.world, (yomp_spawn_def){"soldier", weapons[i], .at.x = i, .collide = true, .pose = true});
    assert_true(yomp_character_drop(made.world, 2, NULL, NULL));
    dice chance = {5};
    for (int tick = 0; tick < 60 || !made.world->projectiles.count; tick++) {
        assert_in_range(tick, 0, 6000);
        for (yomp_id id = 1; id <= FIGHTERS; id++) {
            move_at_random(made.world, id, &chance);
            fight_at_random(made.world, id, weapons, &chance);
        }
        yomp_world_step(made.world, 1);
    }
    assert_true(yomp_keep_snapshot(made.world, &made.sound) && yomp_keep_snapshot(made.world, &made.forged));
    return made;
}

static void close_scene(scene *played) {
    yomp_world_destroy(played->world);
    yomp_text_free(&played->sound);
    yomp_text_free(&played->forged);
}

static bool restore_forged(scene *played, size_t at, const void *bytes, size_t size, yomp_error *error) {
    yomp_text *forged = &played->forged;
    memcpy(forged->bytes, played->sound.bytes, forged->size);
    memcpy(forged->bytes + at, bytes, size);
    uint64_t checksum = yomp_snapshot_checksum(forged->bytes, forged->size);
    memcpy(forged->bytes + offsetof(yomp_snapshot_header, checksum), &checksum, sizeof checksum);
    return yomp_world_restore(played->world, forged->bytes, forged->size, error);
}

static size_t bytes_named(const yomp_state_field *fields) {
    size_t end = 0;
    for (const yomp_state_field *field = fields; field->name; end += field++->extent) {
        expect(field->offset == end, "state_fields.c lacks the field before %s", field->name);
        expect(!field->parts || bytes_named(field->parts) == field->size,
               "state_fields.c lacks the last field of %s", field->name);
    }
    return end;
}

TEST(the_fields_name_every_byte_of_the_state) {
    assert_int_equal(bytes_named(yomp_totals_fields), sizeof(yomp_totals));
    assert_int_equal(bytes_named(yomp_character_fields), sizeof(yomp_character));
    assert_int_equal(bytes_named(yomp_projectile_fields), sizeof(yomp_projectile));
    assert_int_equal(bytes_named(yomp_item_fields), sizeof(yomp_item));
    assert_int_equal(bytes_named(yomp_figure_fields), sizeof(yomp_figure));
    assert_int_equal(bytes_named(yomp_thing_state_fields), sizeof(yomp_thing_state));
    assert_int_equal(bytes_named(yomp_occupancy_fields), sizeof(yomp_occupancy));
}

/// Where the second character starts in the scene's snapshot, and each list after the characters.
typedef struct offsets {
    size_t second, projectiles, items, figures, things;
} offsets;

static offsets offsets_in(const scene *played) {
    yomp_snapshot_header header;
    memcpy(&header, played->sound.bytes, sizeof header);
    offsets at = {.second = CHARACTERS_AT + header.stride,
                  .projectiles = CHARACTERS_AT + (size_t)FIGHTERS * header.stride};
    at.items = at.projectiles + header.projectile_count * sizeof(yomp_projectile);
    at.figures = at.items + header.item_count * sizeof(yomp_item);
    at.things = at.figures + FIGHTERS * sizeof(yomp_figure);
    return at;
}

#define EXPECT_REFUSAL(start, record, member, value, named)                                                  \
    do {                                                                                                     \
        __typeof__(((record *)0)->member) forged = (value);                                                  \
        yomp_error error;                                                                                    \
        assert_false(                                                                                        \
            restore_forged(&played, (start) + offsetof(record, member), &forged, sizeof forged, &error));    \
        expect_within(error.message, named);                                                                 \
    } while (0)

TEST(a_field_out_of_range_is_refused_by_name_and_changes_nothing) {
    scene played = open_scene();
    offsets at = offsets_in(&played);
    uint64_t hash = yomp_world_hash(played.world);
    EXPECT_REFUSAL(at.second, yomp_character, body.position.y, NAN,
                   "body.position.y is out of range in its character 2");
    EXPECT_REFUSAL(at.second, yomp_character, body.radius, 0, "body.radius");
    EXPECT_REFUSAL(at.second, yomp_character, body.stance, 3, "body.stance");
    EXPECT_REFUSAL(at.second, yomp_character, body.support, 4, "body.support");
    EXPECT_REFUSAL(at.second, yomp_character, id, 1, "id is out");
    EXPECT_REFUSAL(at.second, yomp_character, animation.count, 7, "animation.count");
    EXPECT_REFUSAL(at.second, yomp_character, activity.slots[5].phase, 9999, "activity.slots");
    EXPECT_REFUSAL(at.second, yomp_character, loadout.hand_cells, 999, "loadout.hand_cells");
    EXPECT_REFUSAL(at.second, yomp_character, cells[1], INFINITY, "a var");
    EXPECT_REFUSAL(at.projectiles, yomp_projectile, velocity.z, -INFINITY, "velocity.z");
    EXPECT_REFUSAL(at.items, yomp_item, cell_count, 65, "cell_count");
    EXPECT_REFUSAL(at.figures, yomp_figure, play_count, 7, "play_count");
    EXPECT_REFUSAL(at.figures, yomp_figure, plays[0].heading, 8, "plays");
    EXPECT_REFUSAL(at.figures, yomp_figure, feet[1].slip.x.rate, NAN, "feet[2].slip.x.rate");
    EXPECT_REFUSAL(at.things, yomp_thing_state, clock, NAN, "clock");
    assert_int_equal(yomp_world_hash(played.world), hash);
    close_scene(&played);
}

static void expect_each_nan_refused(scene *played, const yomp_state_field *fields, size_t start) {
    for (const yomp_state_field *field = fields; field->name; field++)
        for (size_t at = start + field->offset; at < start + field->offset + field->extent; at += field->size)
            if (field->parts)
                expect_each_nan_refused(played, field->parts, at);
            else if (field->type == YOMP_STATE_FLOAT)
                expect(!restore_forged(played, at, &(float){NAN}, sizeof(float), NULL), "%s", field->name);
            else if (field->type == YOMP_STATE_DOUBLE)
                expect(!restore_forged(played, at, &(double){NAN}, sizeof(double), NULL), "%s", field->name);
}

TEST(no_number_of_any_record_may_be_nan) {
    scene played = open_scene();
    offsets at = offsets_in(&played);
    expect_each_nan_refused(&played, yomp_character_fields, CHARACTERS_AT);
    expect_each_nan_refused(&played, yomp_projectile_fields, at.projectiles);
    expect_each_nan_refused(&played, yomp_item_fields, at.items);
    expect_each_nan_refused(&played, yomp_figure_fields, at.figures);
    expect_each_nan_refused(&played, yomp_thing_state_fields, at.things);
    close_scene(&played);
}

static void use(yomp_world *world) {
    yomp_matrix joints[YOMP_MAX_JOINTS];
    for (int tick = 0; tick < 3; tick++, yomp_world_step(world, 1))
        for (uint32_t place = 0; place < world->count; place++) {
            yomp_id id = yomp_character_at(world, place)->id;
            char why[256];
            read_character(world, id);
            yomp_character_pose(world, id, &(yomp_pose){joints, .capacity = YOMP_MAX_JOINTS}, NULL);
            yomp_character_why(world, id, "fire", why, sizeof why, NULL);
        }
}

/// The sanitizers give this its force. YOMP_FORGERIES asks for more rounds.
TEST(whatever_is_restored_can_be_stepped_posed_and_explained) {
    static const float floats[] = {0, -1, 1e-30f, 0.5f, 2, 300, -1e6f, 1e9f, 9e14f, -9e14f};
    const char *asked = getenv("YOMP_FORGERIES");
    long rounds = asked ? strtol(asked, NULL, 10) : 450, taken = 0;
    scene played = open_scene();
    uint64_t stream = 11;
    for (long round = 0; round < rounds; round++) {
        size_t at = (size_t)(yomp_random(&stream) * (double)(played.sound.size - sizeof(double)));
        double choice = yomp_random(&stream);
        float single = floats[(int)(choice * YOMP_COUNT(floats))];
        bool restored =
            round % 3 == 0
                ? restore_forged(&played, at, &(uint8_t){(uint8_t)(choice * choice * 256)}, 1, NULL)
            : round % 3 == 1 ? restore_forged(&played, at & ~3u, &single, sizeof single, NULL)
                             : restore_forged(&played, at & ~7u, &(double){single}, sizeof(double), NULL);
        if (restored)
            use(played.world);
        taken += restored;
    }
    expect(taken > rounds / 4 && taken < rounds, "%ld of %ld were taken", taken, rounds);
    close_scene(&played);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fields_name_every_byte_of_the_state),
        cmocka_unit_test(a_field_out_of_range_is_refused_by_name_and_changes_nothing),
        cmocka_unit_test(no_number_of_any_record_may_be_nan),
        cmocka_unit_test(whatever_is_restored_can_be_stepped_posed_and_explained),
    };
    return cmocka_run_group_tests_name("state checks", tests, NULL, NULL);
}
