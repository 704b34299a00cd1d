#include "view/controls.h"

#include "base/vector.h"
#include "view/commands.h"

#include <string.h>

static const float DEGREES_PER_COUNT = 0.1f;
/// Taking the mouse brings a false motion in that frame or the next.
enum { SETTLING_FRAMES = 2 };

#define KEY(name) SDL_SCANCODE_##name
#define MOUSE(name) YOMP_MOUSE_SOURCE(SDL_BUTTON_##name)

typedef struct binding {
    yomp_help help;
    int sources[2];
    const char *button;  ///< Held while either source is down.
    const char *command; ///< Run when either goes down.
    float rise;          ///< What it does for a swimmer, in place of its button.
} binding;

// Keys go by their place on the keyboard. Rows with no source are handled in code, and are here as help.
static const binding BINDINGS[] = {
    {.help = {"WASD", "move", true}},
    {{"Space", "jump, swim up", true}, {KEY(SPACE)}, .button = "jump", .rise = 1},
    {{"Shift", "sprint", true}, {KEY(LSHIFT), KEY(RSHIFT)}, .button = "sprint"},
    {{"Alt", "walk", false}, {KEY(LALT), KEY(RALT)}, .button = "walk"},
    {{"C", "crouch, dive", true}, {KEY(C), KEY(LCTRL)}, .button = "crouch", .rise = -1},
    {{"Caps", "climb", true}, {KEY(CAPSLOCK), KEY(Y)}, .button = "climb"},
    {{"Z", "prone", false}, {KEY(Z)}, .button = "prone"},
    {{"X", "lean left", false}, {KEY(X)}, .button = "lean_left"},
    {{"V", "lean right", false}, {KEY(V)}, .button = "lean_right"},
    {{"Q", "dodge", false}, {KEY(Q)}, .button = "dodge"},
    {{"N", "blink", false}, {KEY(N), MOUSE(X2)}, .button = "blink"},
    {{"H", "air stop", false}, {KEY(H), MOUSE(X1)}, .button = "air_stop"},
    {.help = {"0-9", "weapon", true}},
    {{"Tab", "next weapon", false}, {KEY(TAB)}, .command = "next_weapon"},
    {{"RMB", "aim", true}, {MOUSE(RIGHT)}, .button = "aim"},
    {{"LMB", "fire", true}, {MOUSE(LEFT)}, .button = "fire"},
    {{"R", "reload", false}, {KEY(R)}, .button = "reload"},
    {{"M", "fire mode", false}, {KEY(M)}, .button = "fire_mode"},
    {{"T", "steady", false}, {KEY(T)}, .button = "steady"},
    {{"F", "melee", false}, {KEY(F)}, .button = "melee"},
    {{"B", "block", false}, {KEY(B), MOUSE(MIDDLE)}, .button = "block"},
    {{"G", "throw", false}, {KEY(G)}, .button = "throw"},
    {{"E", "interact", false}, {KEY(E)}, .button = "interact"},
    {{"U", "use", false}, {KEY(U)}, .button = "use"},
    {{"P", "pause", false}, {KEY(P)}, .command = "pause"},
    {{".", "one tick", false}, {KEY(PERIOD)}, .command = "step"},
    {{",", "slow motion", false}, {KEY(COMMA)}, .command = "slow_motion"},
    {{"Backspace", "to the start", false}, {KEY(BACKSPACE)}, .command = "restart"},
    {{"F12", "print position", false}, {KEY(F12)}, .command = "report"},
    {{"F3", "guides", false}, {KEY(F3)}, .command = "debug_drawing"},
    {{"F2", "tuning", false}, {KEY(F2)}, .command = "tuning"},
    {{"F4", "graphs", false}, {KEY(F4)}, .command = "graphs"},
    {{"F5", "menu", false}, {KEY(F5)}, .command = "menu"},
    {{"F6", "turntable", false}, {KEY(F6)}, .command = "turntable"},
    {{"F7", "timeline", false}, {KEY(F7)}, .command = "timeline"},
    {{"F8", "ghosts", false}, {KEY(F8)}, .command = "ghosts"},
    {{"F9", "save recording", false}, {KEY(F9)}, .command = "save_recording"},
    {{"F11", "network", false}, {KEY(F11)}, .command = "network"},
    {{"F10", "quit", false}, {KEY(F10)}, .command = "quit"},
    {{"Esc", "free the mouse", true}, {KEY(ESCAPE)}, .command = "free_mouse"},
    {{"F1", "all keys", true}, {KEY(F1)}, .command = "help"},
};

const yomp_help *yomp_controls_help(const yomp_controls *controls, int index) {
    (void)controls;
    return index < YOMP_COUNT(BINDINGS) ? &BINDINGS[index].help : NULL;
}

const char *yomp_controls_key(const yomp_controls *controls, const char *name) {
    (void)controls;
    for (const binding *row = BINDINGS; row < BINDINGS + YOMP_COUNT(BINDINGS); row++)
        if ((row->button || row->command) && strcmp(row->button ? row->button : row->command, name) == 0)
            return row->help.keys;
    return "";
}

void yomp_controls_listen(yomp_controls *controls, yomp_listener listener) {
    if (controls->listener_count < YOMP_MOST_LISTENERS)
        controls->listeners[controls->listener_count++] = listener;
}

void yomp_controls_type(yomp_controls *controls, bool typing) {
    if (typing != controls->typing)
        (typing ? SDL_StartTextInput : SDL_StopTextInput)();
    controls->typing = typing;
}

void yomp_controls_take_mouse(yomp_controls *controls, bool taken) {
    // Where there is no relative mode the pointer still turns the view, as far as the window's edge.
    SDL_SetRelativeMouseMode(taken ? SDL_TRUE : SDL_FALSE);
    controls->mouse_taken = taken;
    controls->settling = SETTLING_FRAMES;
}

static float axis(const bool *down, int more, int more_too, int less, int less_too) {
    return (float)((down[more] || down[more_too]) - (down[less] || down[less_too]));
}

/// Each change goes to the engine as it comes, so that a tap within one frame still counts as a press.
static void set_source(yomp_controls *controls, yomp_playground *playground, int source, bool is_down) {
    bool *down = controls->down;
    if (source <= SDL_SCANCODE_UNKNOWN || source >= YOMP_SOURCE_COUNT || down[source] == is_down)
        return;
    down[source] = is_down;
    playground->move_x = axis(down, KEY(D), KEY(RIGHT), KEY(A), KEY(LEFT));
    playground->move_y = axis(down, KEY(W), KEY(UP), KEY(S), KEY(DOWN));
    playground->rise = 0;
    bool swimming = strcmp(playground->likeness.shown.mode, "swim") == 0;
    for (const binding *row = BINDINGS; row < BINDINGS + YOMP_COUNT(BINDINGS); row++) {
        bool held = down[row->sources[0]] || down[row->sources[1]];
        playground->rise += held ? row->rise : 0;
        if (row->sources[0] != source && row->sources[1] != source)
            continue;
        // A button that no profile declares is refused, and so its key does nothing.
        if (row->button)
            yomp_character_hold(playground->world, playground->hero, row->button,
                                held && !(swimming && row->rise != 0), NULL);
        else if (is_down && yomp_find_command(row->command))
            yomp_find_command(row->command)->run(playground);
    }
}

static void release_all(yomp_controls *controls, yomp_playground *playground) {
    for (int source = 0; source < YOMP_SOURCE_COUNT; source++)
        set_source(controls, playground, source, false);
}

static void press_key(yomp_controls *controls, yomp_playground *playground, int key) {
    if (key >= KEY(1) && key <= KEY(0))
        yomp_rack_choose(&playground->rack, key - KEY(1));
    else
        set_source(controls, playground, key, true);
}

static void handle(yomp_controls *controls, yomp_playground *playground, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        controls->quit = true;
        break;
    case SDL_KEYDOWN:
        if (!event->key.repeat && !controls->typing)
            press_key(controls, playground, (int)event->key.keysym.scancode);
        break;
    case SDL_KEYUP:
        set_source(controls, playground, (int)event->key.keysym.scancode, false);
        break;
    case SDL_MOUSEBUTTONDOWN:
        if (controls->mouse_taken)
            set_source(controls, playground, YOMP_MOUSE_SOURCE(event->button.button), true);
        else
            yomp_controls_take_mouse(controls, true);
        break;
    case SDL_MOUSEBUTTONUP:
        set_source(controls, playground, YOMP_MOUSE_SOURCE(event->button.button), false);
        break;
    case SDL_MOUSEWHEEL:
        if (event->wheel.y != 0)
            yomp_rack_cycle(&playground->rack, event->wheel.y < 0 ? 1 : -1);
        break;
    case SDL_WINDOWEVENT:
        // The releases will go to another window, and the click that comes back must not fire.
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            release_all(controls, playground);
            yomp_controls_take_mouse(controls, false);
        }
        break;
    default:
        break;
    }
}

static bool kept_by_a_listener(const yomp_controls *controls, const SDL_Event *event) {
    for (int i = controls->listener_count - 1; i >= 0; i--)
        if (controls->listeners[i].take(controls->listeners[i].user, event))
            return event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONDOWN ||
                   event->type == SDL_MOUSEWHEEL;
    return false;
}

void yomp_controls_poll(yomp_controls *controls, yomp_playground *playground) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (!kept_by_a_listener(controls, &event))
            handle(controls, playground, &event);
    if (controls->typing)
        release_all(controls, playground);

    int right, down;
    SDL_GetRelativeMouseState(&right, &down);
    if (controls->settling > 0)
        controls->settling--;
    else if (controls->mouse_taken && SDL_GetKeyboardFocus())
        yomp_camera_turn(&playground->camera, (float)-right * DEGREES_PER_COUNT,
                         (float)-down * DEGREES_PER_COUNT);
}
