#include "view/actions.h"

#include "view/commands.h"
#include "view/intent.h"

#include <string.h>

static bool is_button(const yomp_binding *binding) {
    return !binding->is_command && binding->heading < 0;
}

/// In the free view the keys fly the camera, and the hero is left alone.
static void tell(yomp_playground *playground, const yomp_binding *binding, bool held) {
    if (is_button(binding))
        yomp_intend_button(playground, binding->name, held && playground->camera.view != YOMP_FREE_VIEW);
}

static bool steers_hero(const yomp_playground *playground) {
    return yomp_playground_has_control(playground) && !playground->paused &&
           playground->camera.view != YOMP_FREE_VIEW;
}

static bool any_down(const yomp_actions *actions, const yomp_binding *binding) {
    for (int i = 0; i < YOMP_MAX_BOUND_SOURCES; i++)
        if (actions->down[binding->sources[i]])
            return true;
    return false;
}

/// A key that takes a swimmer up or down does not also make it jump or crouch.
static bool steers_swimmer(const yomp_keymap *keymap, const yomp_playground *playground, int source) {
    const char *mode = playground->likeness.shown.mode;
    for (int i = 0; mode && strcmp(mode, "swim") == 0 && i < keymap->count; i++) {
        const yomp_binding *binding = &keymap->bindings[i];
        if ((binding->heading == YOMP_GO_UP || binding->heading == YOMP_GO_DOWN) &&
            yomp_is_bound_to(binding, source))
            return true;
    }
    return false;
}

static void run_commands(const yomp_keymap *keymap, yomp_playground *playground, int source, bool repeat) {
    for (const yomp_binding *binding = keymap->bindings; binding < keymap->bindings + keymap->count;
         binding++) {
        const yomp_playground_command *command = binding->is_command && yomp_is_bound_to(binding, source)
                                                     ? yomp_find_command(binding->name)
                                                     : NULL;
        if (command && (!repeat || command->repeats))
            yomp_run_command(command, playground);
    }
}

void yomp_actions_set(yomp_actions *actions, yomp_playground *playground, int source, bool down) {
    if (source <= 0 || source >= YOMP_SOURCE_COUNT || actions->down[source] == down)
        return;
    actions->down[source] = down;
    const yomp_keymap *keymap = actions->keymap;
    bool swims = steers_swimmer(keymap, playground, source);
    for (int i = 0; i < keymap->count; i++) {
        const yomp_binding *binding = &keymap->bindings[i];
        bool *held = &actions->held[i];
        if (!yomp_is_bound_to(binding, source) || (down && swims && is_button(binding)))
            continue;
        if (binding->toggle)
            *held = *held != down;
        else
            *held = down || (*held && any_down(actions, binding));
        tell(playground, binding, *held);
        if (down && *held && !binding->is_command && binding->heading >= 0 &&
            binding->heading <= YOMP_GO_DOWN && steers_hero(playground))
            actions->owed[binding->heading] = yomp_world_tick(playground->world) + 1;
        if (down && playground->replay && playground->camera.view != YOMP_FREE_VIEW &&
            strcmp(binding->name, "jump") == 0)
            yomp_playground_toggle_pause(playground);
    }
    if (down)
        run_commands(keymap, playground, source, false);
}

void yomp_actions_repeat(const yomp_actions *actions, yomp_playground *playground, int source) {
    if (source > 0 && source < YOMP_SOURCE_COUNT && actions->down[source])
        run_commands(actions->keymap, playground, source, true);
}

void yomp_actions_restate(const yomp_actions *actions, yomp_playground *playground) {
    for (int i = 0; i < actions->keymap->count; i++)
        tell(playground, &actions->keymap->bindings[i], actions->held[i]);
}

void yomp_actions_release(yomp_actions *actions, yomp_playground *playground) {
    for (int i = 0; i < actions->keymap->count; i++)
        if (actions->held[i])
            tell(playground, &actions->keymap->bindings[i], false);
    *actions = (yomp_actions){.keymap = actions->keymap};
}

void yomp_actions_carry_over(yomp_actions *actions, yomp_playground *playground, const yomp_keymap *before) {
    bool held[YOMP_MAX_BINDINGS] = {0};
    for (int i = 0; i < before->count; i++) {
        if (!actions->held[i])
            continue;
        int place = yomp_find_binding(actions->keymap, before->bindings[i].name);
        const yomp_binding *now = place < 0 ? NULL : &actions->keymap->bindings[place];
        if (now && (now->toggle ? before->bindings[i].toggle && now->sources[0] : any_down(actions, now)))
            held[place] = true;
        else
            tell(playground, &before->bindings[i], false);
    }
    memcpy(actions->held, held, sizeof held);
}

bool yomp_actions_held(const yomp_actions *actions, const char *name) {
    int place = yomp_find_binding(actions->keymap, name);
    return place >= 0 && actions->held[place];
}

float yomp_actions_axis(const yomp_actions *actions, yomp_heading more, yomp_heading less) {
    return (float)(yomp_actions_held(actions, yomp_heading_names[more]) -
                   yomp_actions_held(actions, yomp_heading_names[less]));
}

float yomp_actions_going(const yomp_actions *actions, const yomp_playground *playground, yomp_heading more,
                         yomp_heading less) {
    if (yomp_actions_held(actions, yomp_heading_names[more]) ||
        yomp_actions_held(actions, yomp_heading_names[less]) || !steers_hero(playground))
        return yomp_actions_axis(actions, more, less);
    uint64_t next = yomp_world_tick(playground->world) + 1;
    return (float)((actions->owed[more] == next) - (actions->owed[less] == next));
}
