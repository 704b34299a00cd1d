#include "view/panel_input.h"

#include <SDL.h>

static void add(yomp_panel_input *input, yomp_stroke stroke) {
    stroke.x = input->x;
    stroke.y = input->y;
    // The last place is kept for a release.
    if (input->count < YOMP_MOST_STROKES - (stroke.kind != YOMP_STROKE_RELEASE))
        input->queue[input->count++] = stroke;
}

static void add_key(yomp_panel_input *input, char key) {
    add(input, (yomp_stroke){YOMP_STROKE_KEY, .key = key});
}

static void release(yomp_panel_input *input) {
    if (input->down)
        add(input, (yomp_stroke){.kind = YOMP_STROKE_RELEASE});
    input->down = false;
}

static void point_at(yomp_panel_input *input, int x, int y) {
    input->pointing = true;
    input->x = (int)((float)x * input->density);
    input->y = (int)((float)y * input->density);
}

void yomp_panel_input_follow(yomp_panel_input *input, const SDL_Event *event) {
    if (event->type == SDL_MOUSEMOTION)
        point_at(input, event->motion.x, event->motion.y);
    else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP)
        point_at(input, event->button.x, event->button.y);
    bool left = event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_LEAVE;
    if (!input->down && (left || !input->pointing || SDL_GetRelativeMouseMode()))
        input->x = input->y = YOMP_NOWHERE;
}

/// A function key ends the typing, and goes on to the game.
static bool take_key(yomp_panel_input *input, const SDL_KeyboardEvent *event) {
    SDL_Keycode key = event->keysym.sym;
    bool is_function = key >= SDLK_F1 && key <= SDLK_F12;
    if (!event->repeat)
        input->typed_key = event->keysym.scancode;
    input->muted = input->typed_key != (int)event->keysym.scancode;
    if (input->muted)
        return true;
    if (key == SDLK_RETURN || key == SDLK_KP_ENTER || key == SDLK_TAB || is_function)
        add_key(input, '\n');
    else if (key == SDLK_BACKSPACE || key == SDLK_DELETE)
        add_key(input, '\b');
    else if (key == SDLK_ESCAPE)
        add_key(input, '\033');
    return !is_function;
}

/// A click that is still in the queue may be about to start the typing, and an Enter there will end it.
static bool keys_are_wanted(const yomp_panel_input *input, bool editing) {
    for (int i = input->count - 1; i >= 0; i--) {
        const yomp_stroke *stroke = &input->queue[i];
        if (stroke->kind == YOMP_STROKE_RELEASE || stroke->key == '\n' || stroke->key == '\033')
            return stroke->kind == YOMP_STROKE_RELEASE;
    }
    return editing;
}

bool yomp_panel_input_take(yomp_panel_input *input, const SDL_Event *event, bool over, bool editing) {
    switch (event->type) {
    case SDL_MOUSEBUTTONDOWN:
        if (event->button.button == SDL_BUTTON_LEFT && over && !input->down) {
            add(input, (yomp_stroke){.kind = YOMP_STROKE_PRESS});
            input->down = true;
            input->muted = false;
            yomp_panel_input_listen(input, true);
        } else if (!over && editing) {
            add_key(input, '\n');
        }
        return over || input->down;
    case SDL_MOUSEBUTTONUP:
        if (event->button.button == SDL_BUTTON_LEFT)
            release(input);
        return false;
    case SDL_MOUSEWHEEL:
        if (over)
            add(input, (yomp_stroke){YOMP_STROKE_WHEEL, .wheel = event->wheel.preciseY});
        return over;
    case SDL_KEYDOWN:
        if (keys_are_wanted(input, editing))
            return take_key(input, &event->key);
        input->typed_key = SDL_SCANCODE_UNKNOWN;
        return false;
    case SDL_TEXTINPUT:
        for (const char *byte = event->text.text; *byte && !input->muted && keys_are_wanted(input, editing);
             byte++)
            add_key(input, *byte);
        return true;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
            release(input);
        return false;
    default:
        return false;
    }
}

/// Gives out the keys at the head of the queue, up to the end of one draft. Returns how many.
static int give_keys(const yomp_panel_input *input, yomp_ui_input *frame) {
    int count = 0;
    while (count < input->count && count < YOMP_UI_LONGEST_TEXT - 1 && input->queue[count].key) {
        char key = frame->typed[count] = input->queue[count].key;
        count++;
        if (key == '\n' || key == '\033')
            break;
    }
    return count;
}

void yomp_panel_input_give(yomp_panel_input *input, yomp_ui_input *frame, float density) {
    input->density = density;
    frame->fine = (SDL_GetModState() & KMOD_SHIFT) != 0;
    if (input->count == 0) {
        bool pointing = input->pointing && !SDL_GetRelativeMouseMode();
        frame->x = pointing || frame->down ? input->x : YOMP_NOWHERE;
        frame->y = input->y;
        return;
    }
    const yomp_stroke *first = &input->queue[0];
    frame->x = first->x;
    frame->y = first->y;
    frame->pressed = first->kind == YOMP_STROKE_PRESS;
    frame->released = first->kind == YOMP_STROKE_RELEASE;
    frame->down = frame->pressed || (frame->down && !frame->released);
    int given = frame->pressed || frame->released ? 1 : give_keys(input, frame);
    if (given == 0)
        while (given < input->count && input->queue[given].kind == YOMP_STROKE_WHEEL)
            frame->wheel += input->queue[given++].wheel;
    input->count -= given;
    SDL_memmove(input->queue, input->queue + given, (size_t)input->count * sizeof *first);
}

void yomp_panel_input_listen(const yomp_panel_input *input, bool editing) {
    bool wanted = editing || input->down || input->count > 0;
    if (wanted != SDL_IsTextInputActive())
        (wanted ? SDL_StartTextInput : SDL_StopTextInput)();
}
