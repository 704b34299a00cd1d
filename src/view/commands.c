#include "view/commands.h"

#include "view/controls.h"
#include "view/panels.h"

#include <string.h>

static void next_weapon(yomp_playground *playground) {
    yomp_rack_cycle(&playground->rack, 1);
}

static void previous_weapon(yomp_playground *playground) {
    yomp_rack_cycle(&playground->rack, -1);
}

static void free_mouse(yomp_playground *playground) {
    yomp_controls_take_mouse(playground->controls, false);
}

#define PANEL_COMMAND(name)                                                                                  \
    static void toggle_##name(yomp_playground *playground) {                                                 \
        yomp_panels_toggle(playground, #name);                                                               \
    }

PANEL_COMMAND(help)

/// These are for watching while playing, so they leave the mouse as it is.
#define WATCHING_COMMAND(name)                                                                               \
    static void toggle_##name(yomp_playground *playground) {                                                 \
        yomp_panels_show(playground->panels, #name, !yomp_panels_is_open(playground->panels, #name));        \
    }

WATCHING_COMMAND(debug_drawing)

static void quit(yomp_playground *playground) {
    playground->controls->quit = true;
}

static const yomp_playground_command COMMANDS[] = {
    {"next_weapon", .run = next_weapon},
    {"previous_weapon", .run = previous_weapon},

    {"pause", .run = yomp_playground_toggle_pause},
    {"step", .run = yomp_playground_step, .repeats = true},
    {"slow_motion", .run = yomp_playground_slow_down},
    {"restart", .run = yomp_playground_restart},

    {"help", .run = toggle_help},

    {"debug_drawing", .run = toggle_debug_drawing},

    {"report", .run = yomp_playground_report},
    {"free_mouse", .run = free_mouse},
    {"quit", .run = quit},
};

const yomp_playground_command *yomp_find_command(const char *name) {
    for (int i = 0; i < YOMP_COUNT(COMMANDS); i++)
        if (strcmp(COMMANDS[i].name, name) == 0)
            return &COMMANDS[i];
    return NULL;
}
