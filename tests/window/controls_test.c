// The playground's controls, fed SDL events and virtual gamepads. It needs no display.
#include "../unit/support/expect.h"
#include "../unit/support/scratch.h"
#include "view/controls.h"

static const double TICK = 1 / 60.0, JOG = 4.5;
/// Long enough for the controls to look at their file.
static const double A_WHILE = 0.06;

static yomp_playground playground;
static yomp_controls controls;

static void frame(double seconds) {
    yomp_controls_poll(&controls, &playground, seconds);
    yomp_playground_update(&playground, seconds);
}

static void frames(int count) {
    for (int i = 0; i < count; i++)
        frame(TICK);
}

static void key(SDL_Scancode code, bool down) {
    SDL_PushEvent(&(SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP, .keysym.scancode = code}});
}

static void tap(SDL_Scancode code) {
    key(code, true);
    key(code, false);
}

static void move_mouse(int right, int down) {
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .xrel = right, .yrel = down}});
}

static void focus(bool gained) {
    Uint8 change = gained ? SDL_WINDOWEVENT_FOCUS_GAINED : SDL_WINDOWEVENT_FOCUS_LOST;
    SDL_PushEvent(&(SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = change}});
}

static void save_input(const char *text) {
    scratch_write("profiles/input.lua", text);
    frame(A_WHILE);
}

static yomp_character_state hero(void) {
    yomp_character_state state;
    yomp_character_read(playground.world, playground.hero, &state);
    return state;
}

static yomp_input intent(void) {
    yomp_input input;
    yomp_character_get_input(playground.world, playground.hero, &input);
    return input;
}

static double var(const char *name) {
    double value = NAN;
    yomp_character_get_var(playground.world, playground.hero, name, &value, NULL);
    return value;
}

/// Its vars count presses, so that a doubled or a lost one shows.
static int open_playground(void **unused __attribute__((unused))) {
    scratch_write("profiles/characters/counter.lua",
                  "return { extends = 'survivor', rig = false, camera = { swing_rate = 0 },\n"
                  "  buttons = { wave = true }, vars = { jumps = {}, crouches = {}, waves = {} },\n"
                  "  triggers = { jumps = { when = 'pressed.jump', effect = { add = { jumps = 1 } } },\n"
                  "    crouches = { when = 'pressed.crouch', effect = { add = { crouches = 1 } } },\n"
                  "    waves = { when = 'pressed.wave', effect = { add = { waves = 1 } } } } }\n");
    scratch_write("maps/pool.lua", "return { { kind = 'box', size = { 400, 1, 400 }, at = { 0, -0.5, 0 } },\n"
                                   "  { kind = 'water', size = { 9, 9, 9 }, at = { 100, 4.5, 0 } },\n"
                                   "  { kind = 'marker', name = 'start', at = { 0, 0, 0 } } }\n");
    yomp_error error;
    yomp_view_def def = {.map = "pool", .dir = scratch_folder(), .character = "counter"};
    expect(yomp_playground_open(&playground, &def, &error), "%s", error.message);
    return SDL_Init(SDL_INIT_EVENTS | SDL_INIT_GAMECONTROLLER);
}

static int close_playground(void **unused __attribute__((unused))) {
    yomp_playground_close(&playground);
    SDL_Quit();
    return 0;
}

static int open_controls(void **unused __attribute__((unused))) {
    scratch_write("profiles/input.lua", "return {}");
    yomp_controls_open(&controls, scratch_folder());
    playground.controls = &controls;
    yomp_controls_take_mouse(&controls, true);
    frames(60);
    yomp_playground_restart(&playground);
    frames(2);
    for (const char *const *name = (const char *const[]){"jumps", "crouches", "waves", NULL}; *name; name++)
        yomp_character_set_var(playground.world, playground.hero, *name, 0, NULL);
    return 0;
}

static int close_controls(void **unused __attribute__((unused))) {
    while (SDL_NumJoysticks() && SDL_JoystickIsVirtual(SDL_NumJoysticks() - 1))
        SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1);
    yomp_controls_close(&controls);
    return 0;
}

// ---- Frames and ticks

TEST(a_slow_frame_gives_one_toggle_and_one_turn_to_all_its_ticks) {
    save_input("return { actions = { crouch = { toggle = true } } }");
    uint64_t before = yomp_world_tick(playground.world);
    tap(SDL_SCANCODE_C);
    move_mouse(-100, 0);
    frame(0.1);
    assert_int_equal(yomp_world_tick(playground.world) - before, 6);
    frames(30);
    expect_near(var("crouches"), 1, 0);
    assert_string_equal(hero().stance, "crouch");
    expect_near(intent().yaw, 10, 1e-4);
    tap(SDL_SCANCODE_C);
    frames(30);
    assert_string_equal(hero().stance, "stand");
}

TEST(a_tap_between_two_ticks_is_one_jump) {
    for (uint64_t tick = yomp_world_tick(playground.world); tick == yomp_world_tick(playground.world);)
        frame(1 / 240.0);
    uint64_t before = yomp_world_tick(playground.world);
    key(SDL_SCANCODE_SPACE, true);
    frame(1 / 240.0);
    key(SDL_SCANCODE_SPACE, false);
    frame(1 / 240.0);
    assert_int_equal(yomp_world_tick(playground.world), before);
    frames(5);
    expect_near(var("jumps"), 1, 0);
    assert_false(hero().grounded);
}

TEST(a_tap_of_a_movement_key_between_two_ticks_moves_for_one) {
    for (uint64_t tick = yomp_world_tick(playground.world); tick == yomp_world_tick(playground.world);)
        frame(TICK / 4);
    tap(SDL_SCANCODE_D);
    for (int i = 0; i < 40; i++)
        frame(TICK / 4);
    expect_near(hero().position.x, JOG * TICK, 1e-4);
}

TEST(movement_is_relative_to_the_camera) {
    move_mouse(-900, 0);
    key(SDL_SCANCODE_UP, true);
    frames(2);
    expect_near(hero().velocity.x, -JOG, 1e-4);
    expect_near(hero().velocity.z, 0, 1e-4);
}

TEST(an_action_with_two_keys_is_held_until_both_are_up) {
    key(SDL_SCANCODE_W, true);
    key(SDL_SCANCODE_UP, true);
    key(SDL_SCANCODE_W, false);
    frames(1);
    expect_near(intent().move_y, 1, 0);
    key(SDL_SCANCODE_UP, false);
    frames(1);
    expect_near(intent().move_y, 0, 0);
}

TEST(a_swimmer_rises_and_does_not_jump) {
    yomp_character_teleport(playground.world, playground.hero, (yomp_point){100, 3, 0}, NULL);
    frames(3);
    key(SDL_SCANCODE_SPACE, true);
    frames(3);
    expect_near(intent().rise, 1, 0);
    expect_near(var("jumps"), 0, 0);
}

TEST(a_restore_leaves_no_button_stuck) {
    static char snapshot[1 << 16];
    key(SDL_SCANCODE_C, true);
    frames(30);
    size_t size = yomp_world_snapshot(playground.world, snapshot, sizeof snapshot);
    key(SDL_SCANCODE_C, false);
    frames(1);
    assert_true(yomp_world_restore(playground.world, snapshot, size, NULL));
    frames(30);
    assert_string_equal(hero().stance, "stand");
}

// ---- Focus and panels

TEST(losing_the_focus_releases_everything_until_a_new_press) {
    save_input("return { actions = { crouch = { toggle = true } } }");
    key(SDL_SCANCODE_W, true);
    key(SDL_SCANCODE_LALT, true);
    tap(SDL_SCANCODE_C);
    frames(30);
    assert_string_equal(hero().gait, "walk");
    focus(false);
    for (int tick = 31; tick < 120; tick++) {
        if (tick == 90)
            focus(true);
        frames(1);
        expect_near(intent().move_y, 0, 0);
    }
    key(SDL_SCANCODE_W, true);
    frames(1);
    expect_near(hero().speed, JOG, 1e-4);
}

TEST(the_false_motion_that_comes_with_the_focus_is_dropped) {
    float pitch = playground.camera.pitch;
    focus(false);
    frames(5);
    move_mouse(900, 500);
    focus(true);
    move_mouse(900, 500);
    frames(2);
    move_mouse(10, 0);
    frames(1);
    expect_near(playground.camera.yaw, -1, 1e-5);
    expect_near(playground.camera.pitch, pitch, 0);
}

TEST(typing_moves_nobody_and_runs_no_command) {
    key(SDL_SCANCODE_D, true);
    frames(1);
    yomp_controls_type(&controls, true);
    key(SDL_SCANCODE_W, true);
    tap(SDL_SCANCODE_P);
    tap(SDL_SCANCODE_SPACE);
    frames(1);
    expect_near(hero().speed, 0, 0);
    yomp_controls_type(&controls, false);
    frames(1);
    expect_near(hero().speed + var("jumps"), 0, 0);
    assert_false(playground.paused);
}

static bool keep_all(void *user __attribute__((unused)), const SDL_Event *event __attribute__((unused))) {
    return true;
}

TEST(a_listener_keeps_presses_but_not_releases) {
    key(SDL_SCANCODE_W, true);
    frames(1);
    yomp_controls_listen(&controls, (yomp_listener){.take = keep_all});
    key(SDL_SCANCODE_W, false);
    key(SDL_SCANCODE_D, true);
    frames(1);
    expect_near(hero().speed, 0, 0);
}

TEST(in_the_free_view_the_keys_fly_the_camera_and_not_the_hero) {
    tap(SDL_SCANCODE_O);
    key(SDL_SCANCODE_D, true);
    frames(1);
    yomp_point before = playground.camera.position;
    key(SDL_SCANCODE_Z, true);
    frames(30);
    expect_near(playground.camera.position.x - before.x, 4, 1e-4);
    expect_near(hero().position.x, 0, 0);
    assert_string_equal(hero().stance, "stand");
}

// ---- The file

TEST(sensitivity_and_inversion_follow_the_file) {
    float pitch = playground.camera.pitch;
    move_mouse(0, -50);
    frames(1);
    expect_near(playground.camera.pitch - pitch, 5, 1e-4);
    save_input("return { mouse = { sensitivity = 0.25, invert_y = true } }");
    move_mouse(40, -20);
    frames(1);
    expect_near(playground.camera.yaw, -10, 1e-4);
    expect_near(playground.camera.pitch, pitch, 1e-4);
}

TEST(a_saved_file_rebinds_at_once_and_lets_go_of_what_it_unbinds) {
    key(SDL_SCANCODE_W, true);
    key(SDL_SCANCODE_D, true);
    frames(1);
    save_input("return { actions = { forward = 'i', wave = { 'Enter' } }, commands = { pause = false } }");
    expect_near(intent().move_y, 0, 0);
    expect_near(intent().move_x, 1, 0);
    key(SDL_SCANCODE_I, true);
    tap(SDL_SCANCODE_RETURN);
    tap(SDL_SCANCODE_P);
    frames(2);
    expect_near(intent().move_y, sqrt(0.5), 1e-6);
    expect_near(var("waves"), 1, 0);
    assert_string_equal(yomp_controls_help(&controls, 0)->keys, "IASD");
}

TEST(a_faulty_file_leaves_the_last_good_keys_until_it_is_mended) {
    save_input("return { actions = { forward = 'i' } }");
    save_input("return {\n actions = {\n  forward = 'spcae' } }");
    key(SDL_SCANCODE_I, true);
    frame(A_WHILE);
    expect_within(controls.file.fault.message, "input.lua:3: ");
    expect_near(intent().move_y, 1, 0);
    save_input("return {}");
    assert_string_equal(controls.file.fault.message, "");
}

TEST(declaring_a_button_in_a_new_profile_mends_the_file) {
    save_input("return { actions = { honk = 'i' } }");
    expect_within(controls.file.fault.message, "unknown action 'honk'");
    scratch_write("profiles/weapons/horn.lua", "return { buttons = { honk = true } }");
    frame(A_WHILE);
    assert_string_equal(controls.file.fault.message, "");
}

TEST(each_name_of_a_key_is_the_key_that_sdl_has_there) {
    const struct {
        const char *name;
        int source;
    } keys[] = {{"z", SDL_SCANCODE_Z},
                {"0", SDL_SCANCODE_0},
                {"backslash", SDL_SCANCODE_BACKSLASH},
                {"f12", SDL_SCANCODE_F12},
                {"up", SDL_SCANCODE_UP},
                {"keypad_0", SDL_SCANCODE_KP_0},
                {"menu", SDL_SCANCODE_APPLICATION},
                {"right_super", SDL_SCANCODE_RGUI},
                {"mouse_right", YOMP_FIRST_MOUSE_BUTTON + SDL_BUTTON_RIGHT - 1},
                {"pad_start", YOMP_FIRST_PAD_BUTTON + SDL_CONTROLLER_BUTTON_START},
                {"pad_touchpad", YOMP_FIRST_PAD_BUTTON + SDL_CONTROLLER_BUTTON_TOUCHPAD},
                {"pad_right_trigger", YOMP_RIGHT_TRIGGER}};
    for (int i = 0; i < YOMP_COUNT(keys); i++)
        assert_int_equal(yomp_find_source(keys[i].name, NULL), keys[i].source);
}

// ---- Gamepads

static SDL_JoystickID attach_pad(void) {
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    expect(index >= 0, "%s", SDL_GetError());
    SDL_JoystickID instance = SDL_JoystickGetDeviceInstanceID(index);
    frames(1);
    return instance;
}

static void detach_pad(SDL_JoystickID pad) {
    for (int index = 0; index < SDL_NumJoysticks(); index++)
        if (SDL_JoystickGetDeviceInstanceID(index) == pad)
            SDL_JoystickDetachVirtual(index);
}

/// It goes through the controls' own handle, so it fails unless they have opened the pad.
static void tilt(SDL_JoystickID pad, int axis, double share) {
    Sint16 value = (Sint16)(share * SDL_JOYSTICK_AXIS_MAX);
    assert_int_equal(SDL_JoystickSetVirtualAxis(SDL_JoystickFromInstanceID(pad), axis, value), 0);
}

static void hold_button(SDL_JoystickID pad, int button) {
    assert_int_equal(SDL_JoystickSetVirtualButton(SDL_JoystickFromInstanceID(pad), button, SDL_PRESSED), 0);
}

TEST(a_pad_works_again_each_time_that_it_is_plugged_in) {
    int real = controls.pads.count;
    SDL_JoystickID first = attach_pad(), second = attach_pad();
    hold_button(second, SDL_CONTROLLER_BUTTON_B);
    for (int round = 0; round < 5; round++) {
        tilt(first, SDL_CONTROLLER_AXIS_LEFTY, -1);
        hold_button(first, SDL_CONTROLLER_BUTTON_LEFTSTICK);
        frames(1);
        expect_near(intent().move_y, 1, 1e-4);
        assert_true(yomp_actions_held(&controls.actions, "sprint"));
        assert_int_equal(controls.pads.count, real + 2);
        detach_pad(first);
        frames(1);
        expect_near(intent().move_y, 0, 0);
        assert_false(yomp_actions_held(&controls.actions, "sprint"));
        assert_true(yomp_actions_held(&controls.actions, "crouch"));
        assert_int_equal(controls.pads.count, real + 1);
        assert_null(SDL_JoystickFromInstanceID(first));
        first = attach_pad();
    }
    expect_near(var("crouches"), 1, 0);
}

TEST(the_dead_zone_is_round_and_keeps_the_direction) {
    SDL_JoystickID pad = attach_pad();
    // Each is a tilt to the right and forward, and the length that it comes to: (length - 0.2) / 0.8.
    const double cases[][3] = {
        {0.14, 0.14, 0}, {0.18, 0.18, 0.0682}, {0.36, 0.48, 0.5}, {0.1, 0.9, 0.8819}, {1, 1, 1}};
    for (int i = 0; i < YOMP_COUNT(cases); i++) {
        tilt(pad, SDL_CONTROLLER_AXIS_LEFTX, cases[i][0]);
        tilt(pad, SDL_CONTROLLER_AXIS_LEFTY, -cases[i][1]);
        frames(1);
        double scale = cases[i][2] / hypot(cases[i][0], cases[i][1]);
        expect_near(intent().move_x, cases[i][0] * scale, 2e-4);
        expect_near(intent().move_y, cases[i][1] * scale, 2e-4);
    }
}

TEST(a_stick_turns_the_view_alike_at_any_frame_rate) {
    SDL_JoystickID pad = attach_pad();
    tilt(pad, SDL_CONTROLLER_AXIS_RIGHTX, -0.6); // Half of its live travel, so a quarter of 200 a second.
    for (int i = 0; i < 20; i++)
        frame(0.05);
    expect_near(playground.camera.yaw, 50, 0.02);
    for (int i = 0; i < 240; i++)
        frame(1 / 240.0);
    expect_near(playground.camera.yaw, 100, 0.04);
}

TEST(a_trigger_is_a_button_that_does_not_chatter) {
    SDL_JoystickID pad = attach_pad();
    const double travels[] = {0, 0.28, 0.32, 0.28, 0.2};
    const bool held[] = {false, false, true, true, false};
    for (int i = 0; i < YOMP_COUNT(travels); i++) {
        tilt(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 2 * travels[i] - 1);
        frames(1);
        assert_int_equal(yomp_actions_held(&controls.actions, "aim"), held[i]);
    }
}

TEST(losing_the_focus_centres_the_sticks) {
    SDL_JoystickID pad = attach_pad();
    tilt(pad, SDL_CONTROLLER_AXIS_LEFTX, 1);
    frames(1);
    expect_near(intent().move_x, 1, 1e-4);
    focus(false);
    tilt(pad, SDL_CONTROLLER_AXIS_LEFTX, 0.9);
    frames(2);
    expect_near(intent().move_x, 0, 0);
}

#define CASE(test) cmocka_unit_test_setup_teardown(test, open_controls, close_controls)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_slow_frame_gives_one_toggle_and_one_turn_to_all_its_ticks),
        CASE(a_tap_between_two_ticks_is_one_jump),
        CASE(a_tap_of_a_movement_key_between_two_ticks_moves_for_one),
        CASE(movement_is_relative_to_the_camera),
        CASE(an_action_with_two_keys_is_held_until_both_are_up),
        CASE(a_swimmer_rises_and_does_not_jump),
        CASE(a_restore_leaves_no_button_stuck),
        CASE(losing_the_focus_releases_everything_until_a_new_press),
        CASE(the_false_motion_that_comes_with_the_focus_is_dropped),
        CASE(typing_moves_nobody_and_runs_no_command),
        CASE(a_listener_keeps_presses_but_not_releases),
        CASE(in_the_free_view_the_keys_fly_the_camera_and_not_the_hero),
        CASE(sensitivity_and_inversion_follow_the_file),
        CASE(a_saved_file_rebinds_at_once_and_lets_go_of_what_it_unbinds),
        CASE(a_faulty_file_leaves_the_last_good_keys_until_it_is_mended),
        CASE(declaring_a_button_in_a_new_profile_mends_the_file),
        CASE(each_name_of_a_key_is_the_key_that_sdl_has_there),
        CASE(a_pad_works_again_each_time_that_it_is_plugged_in),
        CASE(the_dead_zone_is_round_and_keeps_the_direction),
        CASE(a_stick_turns_the_view_alike_at_any_frame_rate),
        CASE(a_trigger_is_a_button_that_does_not_chatter),
        CASE(losing_the_focus_centres_the_sticks),
    };
    return cmocka_run_group_tests(tests, open_playground, close_playground);
}
