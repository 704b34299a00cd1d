// The widgets and the panels, fed SDL events. It needs no display: the canvas is filled but never drawn.
#include "../unit/support/expect.h"
#include "../unit/support/scratch.h"
#include "lua/tuning.h"
#include "view/controls.h"
#include "view/docking.h"
#include "view/panels.h"
#include "view/playhead.h"
#include "view/venue.h"

static const double TICK = 1 / 60.0;
/// Where the jog's knob and number are, in a panel of this test's cells, and a place outside it.
enum { ROW_Y = 244, KNOB_X = 985, NUMBER_X = 1100, OUTSIDE_X = 100, ENOUGH_FRAMES = 8 };

static yomp_venue venue;
static yomp_playground playground;
static yomp_controls controls;
static yomp_canvas canvas = {1280, 720, .cells = {{8, 19, 0}, {16, 38, 0}}};

static void begin_canvas(void) {
    canvas.quads.count = 0;
    canvas.clip = (yomp_box){0, 0, canvas.width, canvas.height};
}

static void frames(int count) {
    for (int i = 0; i < count; i++) {
        yomp_controls_poll(&controls, &playground, TICK);
        yomp_playground_update(&playground, TICK);
        begin_canvas();
        yomp_panels_draw(playground.panels, &playground, &canvas,
                         (yomp_screen){canvas.width, canvas.height, 1});
    }
}

static void button(int x, bool down) {
    Uint32 type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP;
    SDL_PushEvent(&(SDL_Event){.button = {.type = type, .button = SDL_BUTTON_LEFT, .x = x, .y = ROW_Y}});
}

static void click(int x) {
    button(x, true);
    button(x, false);
}

static void key(SDL_Scancode code, SDL_Keycode symbol, bool down) {
    SDL_PushEvent(
        &(SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP, .keysym = {code, .sym = symbol}}});
}

static void type(const char *text, SDL_Keycode ending) {
    SDL_Event event = {.type = SDL_TEXTINPUT};
    snprintf(event.text.text, sizeof event.text.text, "%s", text);
    SDL_PushEvent(&event);
    if (ending)
        key(SDL_SCANCODE_UNKNOWN, ending, true);
}

static void note_jog(void *jog, const yomp_knob *knob) {
    if (strcmp(knob->field, "speed.jog") == 0)
        *(double *)jog = knob->number;
}

static double jog(void) {
    double found = NAN;
    yomp_list_knobs(playground.live, YOMP_CHARACTERS, "pawn", NULL, note_jog, &found, NULL);
    return found;
}

static int open_all(void **unused __attribute__((unused))) {
    scratch_write("profiles/characters/pawn.lua", "return { extends = 'survivor', rig = false }");
    scratch_write("profiles/characters/rook.lua", "return { extends = 'pawn' }");
    scratch_write("profiles/characters/broken.lua", "return { extends = 'pwan' }");
    venue = (yomp_venue){.def = {.map = "flat", .dir = scratch_folder(), .character = "pawn"}};
    playground = (yomp_playground){.venue = &venue, .controls = &controls};
    yomp_error error;
    expect(SDL_Init(SDL_INIT_EVENTS) == 0, "%s", SDL_GetError());
    yomp_controls_open(&controls, scratch_folder());
    expect(yomp_playground_open(&playground, &venue.def, &error) &&
               yomp_panels_open(&playground, "tuning", &error),
           "%s", error.message);
    frames(2);
    return 0;
}

static int close_all(void **unused __attribute__((unused))) {
    yomp_panels_close(&playground);
    yomp_playground_close(&playground);
    yomp_controls_close(&controls);
    yomp_venue_free(&venue);
    yomp_free(canvas.quads.items);
    SDL_Quit();
    return 0;
}

static int revert(void **unused __attribute__((unused))) {
    yomp_revert_tuning(playground.live, NULL);
    yomp_controls_take_mouse(&controls, false);
    frames(1);
    return 0;
}

TEST(a_click_and_its_typing_within_one_frame_reach_the_box_and_move_nobody) {
    click(NUMBER_X);
    key(SDL_SCANCODE_W, SDLK_w, true);
    type("w\b2,5", SDLK_RETURN);
    frames(ENOUGH_FRAMES);
    expect_near(jog(), 2.5, 0);
    expect_near(playground.likeness.shown.position.z, 0, 0);
    key(SDL_SCANCODE_W, SDLK_w, false);
}

TEST(a_key_held_since_play_types_nothing_and_a_function_key_still_works) {
    key(SDL_SCANCODE_W, SDLK_w, true);
    click(NUMBER_X);
    frames(ENOUGH_FRAMES);
    SDL_PushEvent(
        &(SDL_Event){.key = {.type = SDL_KEYDOWN, .repeat = 1, .keysym = {SDL_SCANCODE_W, .sym = SDLK_w}}});
    type("w", 0);
    key(SDL_SCANCODE_3, SDLK_3, true);
    type("3", 0);
    key(SDL_SCANCODE_F1, SDLK_F1, true);
    frames(ENOUGH_FRAMES);
    expect_near(jog(), 3, 0);
    assert_true(yomp_panels_is_open(playground.panels, "help"));
    key(SDL_SCANCODE_W, SDLK_w, false);
    key(SDL_SCANCODE_ESCAPE, SDLK_ESCAPE, true);
    frames(1);
    assert_false(yomp_panels_is_open(playground.panels, "help"));
}

TEST(what_is_escaped_unreadable_or_out_of_range_changes_nothing) {
    const struct {
        const char *text;
        SDL_Keycode ending;
    } attempts[] = {{"3", SDLK_ESCAPE}, {"3x", SDLK_RETURN}, {"1e999", SDLK_RETURN}, {"-1", SDLK_RETURN}};
    for (int i = 0; i < YOMP_COUNT(attempts); i++) {
        click(NUMBER_X);
        type(attempts[i].text, attempts[i].ending);
        frames(ENOUGH_FRAMES);
        assert_int_equal(yomp_tuner_count_unsaved(&playground), 0);
        assert_false(controls.typing);
    }
    expect_within(playground.tuner.news.message, "speed.jog is -1, outside its range");
}

TEST(a_click_outside_enters_the_draft_and_gives_the_keys_back) {
    click(NUMBER_X);
    type("3", 0);
    frames(ENOUGH_FRAMES);
    assert_true(controls.typing);
    click(OUTSIDE_X);
    frames(ENOUGH_FRAMES);
    expect_near(jog(), 3, 0);
    assert_false(controls.typing);
}

TEST(a_knob_keeps_its_value_until_it_moves_and_is_let_go_with_the_focus) {
    button(KNOB_X, true);
    frames(2);
    assert_true(yomp_tuner_is_dragging(&playground));
    assert_int_equal(yomp_tuner_count_unsaved(&playground), 0);
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = OUTSIDE_X}});
    SDL_PushEvent(&(SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    frames(2);
    expect_near(jog(), 0, 0);
    assert_false(yomp_tuner_is_dragging(&playground));
    SDL_PushEvent(&(SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_GAINED}});
}

TEST(another_character_keeps_the_place_and_the_unsaved_values_and_a_broken_one_changes_nothing) {
    assert_true(yomp_tuner_set(&playground, YOMP_CHARACTERS, "pawn", "speed.jog", "2"));
    yomp_character_teleport(playground.live, playground.hero, (yomp_point){7, 0, 0}, NULL);
    yomp_playground old;
    yomp_venue_ask(&venue, YOMP_CHARACTERS, "broken");
    assert_false(yomp_venue_change(&venue, &playground, &old));
    expect_within(venue.fault.message, "broken.lua:1: unknown character 'pwan'");
    frames(1);

    yomp_venue_ask(&venue, YOMP_CHARACTERS, "rook");
    assert_true(yomp_venue_change(&venue, &playground, &old));
    yomp_playground_close(&old);
    key(SDL_SCANCODE_W, SDLK_w, true);
    frames(ENOUGH_FRAMES);
    assert_string_equal(playground.likeness.shown.character, "rook");
    expect_near(playground.likeness.shown.position.x, 7, 0);
    expect_near(playground.likeness.shown.speed, 2, 1e-4);
}

static void change_venue(yomp_content_kind kind, const char *name) {
    yomp_playground old;
    yomp_venue_ask(&venue, kind, name);
    expect(yomp_venue_change(&venue, &playground, &old), "%s", venue.fault.message);
    yomp_playground_close(&old);
}

TEST(a_recording_that_is_taken_over_keeps_its_map_for_another_character) {
    yomp_playhead_save(&playground);
    yomp_panels *panels = playground.panels;
    yomp_playground_close(&playground);
    static char path[1024];
    snprintf(path, sizeof path, "%s/recordings/play-1.yomprec", scratch_folder());
    venue.def = (yomp_view_def){.map = "", .dir = scratch_folder(), .recording = path, .tick = -1};
    playground = (yomp_playground){.venue = &venue, .controls = &controls, .panels = panels};
    yomp_error error;
    expect(yomp_playground_open(&playground, &venue.def, &error), "%s", error.message);
    yomp_playhead_resume(&playground);
    change_venue(YOMP_CHARACTERS, "pawn");
    assert_null(playground.replay);
    assert_string_equal(yomp_map_in_play(&playground), "flat");
    assert_string_equal(playground.likeness.shown.character, "pawn");
}

static void press(SDL_Scancode code) {
    key(code, SDLK_UNKNOWN, true);
    key(code, SDLK_UNKNOWN, false);
    frames(3);
}

static int room_beside(void) {
    return yomp_panels_room(playground.panels, &canvas).beside;
}

TEST(a_panel_with_no_room_waits_and_its_key_brings_it_back) {
    yomp_panels_show(playground.panels, "ghosts", false);
    frames(1);
    int beside_tuning = room_beside();
    press(SDL_SCANCODE_F4);
    int beside_both = room_beside();
    assert_true(beside_both < beside_tuning);
    press(SDL_SCANCODE_F6);
    press(SDL_SCANCODE_F3);
    assert_true(room_beside() >= 30 * canvas.cells[YOMP_TEXT_BODY].width);
    press(SDL_SCANCODE_F2);
    assert_true(yomp_panels_is_open(playground.panels, "tuning"));
    press(SDL_SCANCODE_F3);
    yomp_panels_show(playground.panels, "turntable", false);
    yomp_panels_show(playground.panels, "debug_drawing", false);
    frames(3);
    assert_int_equal(room_beside(), beside_both);
    press(SDL_SCANCODE_F4);
    assert_int_equal(room_beside(), beside_tuning);
}

TEST(berths_stack_where_they_fit_and_the_last_in_order_is_left_out) {
    yomp_berth berths[] = {{.width = 40, .height = 60},
                           {.width = 30, .height = 30},
                           {.width = 45, .height = 100},
                           {.width = 20, .height = 50}};
    yomp_dock_berths(berths, (int[]){3, 0, 1, 2}, YOMP_COUNT(berths), (yomp_quay){{0, 0, 100, 100}, 5, 20});
    assert_memory_equal(&berths[0].box, (&(yomp_box){60, 0, 40, 60}), sizeof(yomp_box));
    assert_memory_equal(&berths[1].box, (&(yomp_box){60, 65, 40, 30}), sizeof(yomp_box));
    assert_memory_equal(&berths[3].box, (&(yomp_box){35, 0, 20, 50}), sizeof(yomp_box));
    assert_false(berths[2].admitted);
}

TEST(scrolling_stops_at_both_ends_and_what_is_out_of_view_takes_no_click) {
    enum { ITEMS = 20, HEIGHT = 100 };
    yomp_ui ui = {0};
    yomp_scroll scroll = {0};
    const yomp_ui_input steps[] = {{.wheel = -99},
                                   {.y = HEIGHT - 1, .down = true, .pressed = true},
                                   {.y = HEIGHT - 1, .released = true},
                                   {.wheel = 99},
                                   {.y = HEIGHT + 1, .down = true, .pressed = true},
                                   {.y = HEIGHT + 1, .released = true},
                                   {.down = true, .pressed = true},
                                   {.released = true}};
    char clicked[ITEMS] = "";
    for (int step = 0; step < YOMP_COUNT(steps); step++) {
        begin_canvas();
        ui.input = steps[step];
        yomp_ui_begin(&ui, &canvas);
        ui.area = canvas.clip;
        yomp_ui_begin_scroll(&ui, &scroll, HEIGHT);
        for (char label[2] = "a"; label[0] < 'a' + ITEMS; label[0]++)
            if (yomp_ui_item(&ui, label, NULL, false))
                clicked[strlen(clicked)] = label[0];
        yomp_ui_end_scroll(&ui, &scroll);
        yomp_ui_end(&ui);
    }
    assert_string_equal(clicked, "ta");
}

#define CASE(test) cmocka_unit_test_setup(test, revert)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_click_and_its_typing_within_one_frame_reach_the_box_and_move_nobody),
        CASE(a_key_held_since_play_types_nothing_and_a_function_key_still_works),
        CASE(what_is_escaped_unreadable_or_out_of_range_changes_nothing),
        CASE(a_click_outside_enters_the_draft_and_gives_the_keys_back),
        CASE(a_knob_keeps_its_value_until_it_moves_and_is_let_go_with_the_focus),
        CASE(another_character_keeps_the_place_and_the_unsaved_values_and_a_broken_one_changes_nothing),
        CASE(a_recording_that_is_taken_over_keeps_its_map_for_another_character),
        CASE(a_panel_with_no_room_waits_and_its_key_brings_it_back),
        CASE(berths_stack_where_they_fit_and_the_last_in_order_is_left_out),
        CASE(scrolling_stops_at_both_ends_and_what_is_out_of_view_takes_no_click),
    };
    return cmocka_run_group_tests(tests, open_all, close_all);
}
