#include "view/pads.h"

/// A trigger is let go at this share of the travel that pressed it, so that a shaky finger holds it steady.
static const float TRIGGER_RELEASE = 0.75f;

_Static_assert(SDL_CONTROLLER_BUTTON_DPAD_RIGHT == 14, "sources.c names the buttons in SDL's order");

static yomp_pad *find_pad(yomp_pads *pads, SDL_JoystickID instance) {
    for (int i = 0; i < pads->count; i++)
        if (pads->items[i].instance == instance)
            return &pads->items[i];
    return NULL;
}

/// An arrival names a place in SDL's list, which may be stale by now, so every place is looked at.
static void open_new_pads(yomp_pads *pads) {
    for (int index = 0; index < SDL_NumJoysticks() && pads->count < YOMP_MOST_PADS; index++) {
        SDL_JoystickID instance = SDL_JoystickGetDeviceInstanceID(index);
        bool is_new = SDL_IsGameController(index) && !find_pad(pads, instance);
        SDL_GameController *handle = is_new ? SDL_GameControllerOpen(index) : NULL;
        if (handle)
            pads->items[pads->count++] = (yomp_pad){.handle = handle, .instance = instance};
    }
}

static void close_pad(yomp_pads *pads, yomp_pad *pad) {
    SDL_GameControllerClose(pad->handle);
    *pad = pads->items[--pads->count];
}

static uint32_t bit_of(int source) {
    return 1u << (source - YOMP_FIRST_PAD_BUTTON);
}

static void set_down(yomp_pad *pad, int source, bool down) {
    pad->down = down ? pad->down | bit_of(source) : pad->down & ~bit_of(source);
}

static void move_axis(yomp_pad *pad, const yomp_pad_settings *settings, int axis, int value) {
    pad->axes[axis] = (float)value / SDL_JOYSTICK_AXIS_MAX;
    if (axis < SDL_CONTROLLER_AXIS_TRIGGERLEFT)
        return;
    int source = axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT ? YOMP_LEFT_TRIGGER : YOMP_RIGHT_TRIGGER;
    float threshold = settings->trigger * (pad->down & bit_of(source) ? TRIGGER_RELEASE : 1);
    set_down(pad, source, pad->axes[axis] >= threshold);
}

void yomp_pads_take_event(yomp_pads *pads, const yomp_pad_settings *settings, const SDL_Event *event,
                          bool listening) {
    yomp_pad *pad;
    switch (event->type) {
    case SDL_CONTROLLERDEVICEADDED:
        open_new_pads(pads);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        pad = find_pad(pads, event->cdevice.which);
        if (pad)
            close_pad(pads, pad);
        open_new_pads(pads); // One beyond the limit may have been waiting.
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        pad = find_pad(pads, event->cbutton.which);
        if (pad && listening && event->cbutton.button < YOMP_PAD_BUTTONS)
            set_down(pad, YOMP_FIRST_PAD_BUTTON + event->cbutton.button, event->cbutton.state == SDL_PRESSED);
        break;
    case SDL_CONTROLLERAXISMOTION:
        pad = find_pad(pads, event->caxis.which);
        if (pad && listening && event->caxis.axis < SDL_CONTROLLER_AXIS_MAX)
            move_axis(pad, settings, event->caxis.axis, event->caxis.value);
        break;
    default:
        break;
    }
}

void yomp_pads_release(yomp_pads *pads) {
    for (yomp_pad *pad = pads->items; pad < pads->items + pads->count; pad++)
        *pad = (yomp_pad){.handle = pad->handle, .instance = pad->instance};
}

void yomp_pads_close(yomp_pads *pads) {
    while (pads->count)
        close_pad(pads, pads->items);
}

bool yomp_pads_down(const yomp_pads *pads, int source) {
    for (int i = 0; i < pads->count; i++)
        if (pads->items[i].down & bit_of(source))
            return true;
    return false;
}

yomp_stick yomp_pads_stick(const yomp_pads *pads, int stick, float dead_zone, float curve) {
    yomp_vec3 sum = {0};
    int first = stick == YOMP_LEFT_STICK ? SDL_CONTROLLER_AXIS_LEFTX : SDL_CONTROLLER_AXIS_RIGHTX;
    for (int i = 0; stick != YOMP_NO_STICK && i < pads->count; i++) {
        yomp_vec3 tilt = vec3(pads->items[i].axes[first], -pads->items[i].axes[first + 1], 0);
        float travel = clamp_float((vec3_length(tilt) - dead_zone) / (1 - dead_zone), 0, 1);
        sum = vec3_add_scaled(sum, vec3_unit(tilt), powf(travel, curve));
    }
    sum = vec3_limit(sum, 1);
    return (yomp_stick){sum.x, sum.y};
}
