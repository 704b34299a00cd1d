#include "view/controls.h"

#include <stdio.h>

/// Taking the mouse or the focus brings a false motion in that frame or the next.
enum { SETTLING_FRAMES = 2 };
/// Scales the free view's speed while `sprint` or `walk` is held.
static const float FAST_FLIGHT = 4, SLOW_FLIGHT = 0.25f;
/// The most notches of the wheel that one event counts for.
enum { MOST_NOTCHES = 16 };

void yomp_controls_open(yomp_controls *controls, const char *dir) {
    *controls = (yomp_controls){.file.dir = dir ? dir : ".", .actions.keymap = &controls->file.keymap};
    if (yomp_keymap_refresh(&controls->file) == YOMP_RELOAD_FAILED)
        fprintf(stderr, "input failed: %s\n", controls->file.fault.message);
    yomp_write_legend(&controls->legend, &controls->file.keymap, false);
    // Where there can be no gamepads, the keys still work.
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0)
        fprintf(stderr, "no gamepads: %s\n", SDL_GetError());
}

void yomp_controls_close(yomp_controls *controls) {
    yomp_pads_close(&controls->pads);
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    yomp_keymap_close(&controls->file);
}

void yomp_controls_listen(yomp_controls *controls, yomp_listener listener) {
    if (controls->listener_count < YOMP_MOST_LISTENERS)
        controls->listeners[controls->listener_count++] = listener;
}

void yomp_controls_take_mouse(yomp_controls *controls, bool taken) {
    // Where there is no relative mode the pointer still turns the view, as far as the window's edge.
    SDL_SetRelativeMouseMode(taken ? SDL_TRUE : SDL_FALSE);
    controls->mouse_taken = taken;
    controls->retakes_mouse = false;
    controls->settling = SETTLING_FRAMES;
}

void yomp_controls_type(yomp_controls *controls, bool typing) {
    if (typing != controls->typing)
        (typing ? SDL_StartTextInput : SDL_StopTextInput)();
    controls->typing = typing;
}

const yomp_help *yomp_controls_help(const yomp_controls *controls, int index) {
    return index < controls->legend.count ? &controls->legend.lines[index] : NULL;
}

const char *yomp_controls_key(const yomp_controls *controls, const char *name) {
    return yomp_key_label(&controls->file.keymap, name, controls->pad_in_use);
}

static void reload(yomp_controls *controls, yomp_playground *playground) {
    const yomp_keymap before = controls->file.keymap;
    yomp_reload_result result = yomp_keymap_refresh(&controls->file);
    if (result == YOMP_RELOAD_FAILED)
        fprintf(stderr, "input failed: %s\n", controls->file.fault.message);
    if (result != YOMP_RELOAD_APPLIED)
        return;
    yomp_actions_carry_over(&controls->actions, playground, &before);
    yomp_write_legend(&controls->legend, &controls->file.keymap, controls->pad_in_use);
    fprintf(stderr, "input reloaded\n");
}

static bool is_listening(const yomp_controls *controls) {
    return !controls->away && !controls->typing;
}

static void release_all(yomp_controls *controls, yomp_playground *playground) {
    yomp_pads_release(&controls->pads);
    yomp_actions_release(&controls->actions, playground);
}

static void set_source(yomp_controls *controls, yomp_playground *playground, int source, bool down) {
    if (down && !is_listening(controls))
        return;
    bool of_pad = source >= YOMP_FIRST_PAD_BUTTON;
    if (down && of_pad != controls->pad_in_use) {
        controls->pad_in_use = of_pad;
        yomp_write_legend(&controls->legend, &controls->file.keymap, of_pad);
    }
    yomp_actions_set(&controls->actions, playground, source, down);
}

static void take_key(yomp_controls *controls, yomp_playground *playground, const SDL_KeyboardEvent *key) {
    int source = (int)key->keysym.scancode;
    if (source >= YOMP_FIRST_MOUSE_BUTTON)
        return;
    if (key->repeat)
        yomp_actions_repeat(&controls->actions, playground, source);
    else
        set_source(controls, playground, source, key->type == SDL_KEYDOWN);
}

static void take_click(yomp_controls *controls, yomp_playground *playground,
                       const SDL_MouseButtonEvent *click) {
    bool down = click->type == SDL_MOUSEBUTTONDOWN;
    if (down && !controls->mouse_taken)
        yomp_controls_take_mouse(controls, true);
    else if (click->button >= 1 && click->button <= YOMP_MOUSE_BUTTONS && !(down && controls->returning))
        set_source(controls, playground, YOMP_FIRST_MOUSE_BUTTON + click->button - 1, down);
}

static void take_wheel(yomp_controls *controls, yomp_playground *playground, int notches) {
    int source = notches > 0 ? YOMP_WHEEL_UP : YOMP_WHEEL_DOWN;
    for (int i = 0; i < abs(SDL_clamp(notches, -MOST_NOTCHES, MOST_NOTCHES)); i++) {
        set_source(controls, playground, source, true);
        set_source(controls, playground, source, false);
    }
}

static void take_pad(yomp_controls *controls, yomp_playground *playground, const SDL_Event *event) {
    yomp_pads_take_event(&controls->pads, &controls->file.keymap.pad, event, is_listening(controls));
    for (int source = YOMP_FIRST_PAD_BUTTON; source < YOMP_SOURCE_COUNT; source++)
        if (yomp_pads_down(&controls->pads, source) != controls->actions.down[source])
            set_source(controls, playground, source, !controls->actions.down[source]);
}

static void look(yomp_camera *camera, const yomp_look_settings *settings, float right, float up) {
    float scale = settings->sensitivity * lerp_float(1, settings->aim_scale, camera->aim);
    yomp_camera_turn(camera, (settings->invert_x ? right : -right) * scale,
                     (settings->invert_y ? -up : up) * scale);
}

static void take_focus(yomp_controls *controls, yomp_playground *playground, int change) {
    if (change == SDL_WINDOWEVENT_FOCUS_LOST && !controls->away) {
        // The releases will go to another window.
        bool had_mouse = controls->mouse_taken;
        release_all(controls, playground);
        yomp_controls_take_mouse(controls, false);
        controls->retakes_mouse = had_mouse;
        controls->away = true;
    } else if (change == SDL_WINDOWEVENT_FOCUS_GAINED) {
        // With a button down, the window is being clicked or dragged, and the pointer must stay free.
        if (controls->retakes_mouse && !SDL_GetGlobalMouseState(NULL, NULL)) {
            yomp_controls_take_mouse(controls, true);
            controls->returning = SETTLING_FRAMES;
        }
        controls->settling = SETTLING_FRAMES;
        controls->away = false;
    }
}

static void handle(yomp_controls *controls, yomp_playground *playground, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        controls->quit = true;
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        take_key(controls, playground, &event->key);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        take_click(controls, playground, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        take_wheel(controls, playground, event->wheel.y);
        break;
    case SDL_MOUSEMOTION:
        if (controls->mouse_taken && !controls->settling && is_listening(controls))
            look(&playground->camera, &controls->file.keymap.mouse, (float)event->motion.xrel,
                 -(float)event->motion.yrel);
        break;
    case SDL_WINDOWEVENT:
        take_focus(controls, playground, event->window.event);
        break;
    default:
        take_pad(controls, playground, event);
        break;
    }
}

static bool kept_by_a_listener(const yomp_controls *controls, const SDL_Event *event) {
    for (int i = controls->listener_count - 1; i >= 0; i--)
        if (controls->listeners[i].take(controls->listeners[i].user, event))
            return event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONDOWN ||
                   event->type == SDL_MOUSEWHEEL || event->type == SDL_CONTROLLERBUTTONDOWN;
    return false;
}

/// What is held moves the hero, or in the free view the camera.
static void steer(const yomp_controls *controls, yomp_playground *playground) {
    const yomp_actions *actions = &controls->actions;
    const yomp_pad_settings *pad = &controls->file.keymap.pad;
    yomp_stick stick = yomp_pads_stick(&controls->pads, pad->move, pad->dead_zone, 1);
    yomp_vec3 move =
        vec3_limit(vec3(stick.right + yomp_actions_going(actions, playground, YOMP_GO_RIGHT, YOMP_GO_LEFT),
                        stick.up + yomp_actions_going(actions, playground, YOMP_GO_FORWARD, YOMP_GO_BACK), 0),
                   1);
    playground->move_x = move.x;
    playground->move_y = move.y;
    playground->rise = yomp_actions_going(actions, playground, YOMP_GO_UP, YOMP_GO_DOWN);
    playground->winding = yomp_actions_held(actions, "fast_forward") - yomp_actions_held(actions, "rewind");
    // A recording has nobody to steer, so it takes a media player's keys too.
    if (playground->replay && playground->camera.view != YOMP_FREE_VIEW && !playground->winding)
        playground->winding = (move.x > 0) - (move.x < 0);
}

static void work_camera(const yomp_controls *controls, yomp_playground *playground, float seconds) {
    const yomp_actions *actions = &controls->actions;
    const yomp_pad_settings *pad = &controls->file.keymap.pad;
    yomp_stick stick = yomp_pads_stick(&controls->pads, pad->look, pad->dead_zone, pad->curve);
    look(&playground->camera, &pad->look_settings,
         (stick.right + yomp_actions_axis(actions, YOMP_LOOK_RIGHT, YOMP_LOOK_LEFT)) * seconds,
         (stick.up + yomp_actions_axis(actions, YOMP_LOOK_UP, YOMP_LOOK_DOWN)) * seconds);
    float pace = yomp_actions_held(actions, "sprint") ? FAST_FLIGHT
                 : yomp_actions_held(actions, "walk") ? SLOW_FLIGHT
                                                      : 1;
    yomp_vec3 way = vec3(playground->move_x, playground->rise, -playground->move_y);
    yomp_camera_fly(&playground->camera, playground->world, vec3_scale(way, pace), seconds);
}

void yomp_controls_poll(yomp_controls *controls, yomp_playground *playground, double seconds) {
    controls->since_reload += seconds;
    if (controls->since_reload >= YOMP_RELOAD_PERIOD) {
        controls->since_reload = 0;
        reload(controls, playground);
    }
    if (controls->typing)
        release_all(controls, playground);
    // Steering keeps up with each event, since a command may run a tick.
    for (SDL_Event event; SDL_PollEvent(&event); steer(controls, playground))
        if (!kept_by_a_listener(controls, &event))
            handle(controls, playground, &event);
    steer(controls, playground);
    work_camera(controls, playground, (float)min_double(seconds, YOMP_LONGEST_FRAME));
    controls->settling -= controls->settling > 0;
    controls->returning -= controls->returning > 0;
}
