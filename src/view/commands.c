#include "view/commands.h"

#include "view/controls.h"
#include "view/panels.h"
#include "view/playhead.h"

#include <string.h>

static void cycle(yomp_playground *playground, int direction) {
    if (playground->replay)
        yomp_playhead_follow_another(playground, direction);
    else if (yomp_playground_has_control(playground))
        yomp_rack_cycle(&playground->rack, direction);
}

static void next_weapon(yomp_playground *playground) {
    cycle(playground, 1);
}

static void previous_weapon(yomp_playground *playground) {
    cycle(playground, -1);
}

static void choose_weapon(yomp_playground *playground, int number) {
    if (yomp_playground_has_control(playground))
        yomp_rack_choose(&playground->rack, number);
}

static void next_view(yomp_playground *playground) {
    yomp_camera *camera = &playground->camera;
    camera->view = camera->view >= YOMP_FIRST_PERSON_VIEW ? YOMP_ORBIT_VIEW : camera->view + 1;
}

static void toggle_free_view(yomp_playground *playground) {
    yomp_camera *camera = &playground->camera;
    bool was_free = camera->view == YOMP_FREE_VIEW;
    if (!was_free)
        playground->bound_view = camera->view;
    camera->view = was_free ? playground->bound_view : YOMP_FREE_VIEW;
}

static void swap_shoulder(yomp_playground *playground) {
    playground->camera.left_shoulder = !playground->camera.left_shoulder;
}

static void recentre(yomp_playground *playground) {
    yomp_camera_recentre(&playground->camera);
}

static void free_mouse(yomp_playground *playground) {
    yomp_controls_take_mouse(playground->controls, false);
}

#define PANEL_COMMAND(name)                                                                                  \
    static void toggle_##name(yomp_playground *playground) {                                                 \
        if (yomp_panels_toggle(playground->panels, #name))                                                   \
            free_mouse(playground);                                                                          \
    }

PANEL_COMMAND(help)
PANEL_COMMAND(timeline)
PANEL_COMMAND(tuning)
PANEL_COMMAND(menu)
PANEL_COMMAND(turntable)

/// These are for watching while playing, so they leave the mouse as it is.
#define WATCHING_COMMAND(name)                                                                               \
    static void toggle_##name(yomp_playground *playground) {                                                 \
        yomp_panels_toggle(playground->panels, #name);                                                       \
    }

WATCHING_COMMAND(debug_drawing)
WATCHING_COMMAND(graphs)
WATCHING_COMMAND(network)

static void quit(yomp_playground *playground) {
    playground->controls->quit = true;
}

static const yomp_playground_command COMMANDS[] = {
    {"next_weapon", .run = next_weapon},
    {"previous_weapon", .run = previous_weapon},
    {"weapon_1", .choose = choose_weapon, .number = 0},
    {"weapon_2", .choose = choose_weapon, .number = 1},
    {"weapon_3", .choose = choose_weapon, .number = 2},
    {"weapon_4", .choose = choose_weapon, .number = 3},
    {"weapon_5", .choose = choose_weapon, .number = 4},
    {"weapon_6", .choose = choose_weapon, .number = 5},
    {"weapon_7", .choose = choose_weapon, .number = 6},
    {"weapon_8", .choose = choose_weapon, .number = 7},
    {"weapon_9", .choose = choose_weapon, .number = 8},
    {"weapon_10", .choose = choose_weapon, .number = 9},

    {"view", .run = next_view},
    {"free_view", .run = toggle_free_view},
    {"swap_shoulder", .run = swap_shoulder},
    {"recentre", .run = recentre},

    {"pause", .run = yomp_playground_toggle_pause},
    {"step", .run = yomp_playground_step, .repeats = true},
    {"slow_motion", .run = yomp_playground_slow_down},
    {"restart", .run = yomp_playground_restart},

    {"help", .run = toggle_help},
    {"tuning", .run = toggle_tuning},
    {"menu", .run = toggle_menu},

    {"debug_drawing", .run = toggle_debug_drawing},
    {"graphs", .run = toggle_graphs},
    {"turntable", .run = toggle_turntable},

    {"timeline", .run = toggle_timeline},
    {"step_back", .run = yomp_playhead_step_back, .repeats = true},
    {.name = "rewind"},
    {.name = "fast_forward"},
    {"resume", .run = yomp_playhead_resume},
    {"present", .run = yomp_playhead_to_end},
    {"ghosts", .run = yomp_apparition_toggle},
    {"save_recording", .run = yomp_playhead_save},

    {"network", .run = toggle_network},

    {"report", .run = yomp_playground_report},
    {"free_mouse", .run = free_mouse},
    {"quit", .run = quit},
};

void yomp_run_command(const yomp_playground_command *command, yomp_playground *playground) {
    const char *objection = yomp_meeting_objection(&playground->meeting, command->name);
    if (objection && !yomp_panels_is_open(playground->panels, command->name))
        yomp_playground_tell(playground, true, "%s", objection);
    else if (yomp_is_meeting(&playground->meeting) && !playground->hero && command->run != quit &&
             command->run != free_mouse)
        return;
    else if (command->run)
        command->run(playground);
    else if (command->choose)
        command->choose(playground, command->number);
}

const yomp_playground_command *yomp_find_command(const char *name) {
    for (int i = 0; i < YOMP_COUNT(COMMANDS); i++)
        if (strcmp(COMMANDS[i].name, name) == 0)
            return &COMMANDS[i];
    return NULL;
}
