// What the playground itself can be told to do. profiles/input.lua gives each command its keys, by name.
#ifndef YOMP_VIEW_COMMANDS_H
#define YOMP_VIEW_COMMANDS_H

#include "view/playground.h"

typedef struct yomp_playground_command {
    const char *name;
    /// It has one of these, or neither if it is only asked whether it is held.
    void (*run)(yomp_playground *playground);
    void (*choose)(yomp_playground *playground, int number);
    int number;
    bool repeats; ///< While its key is held.
} yomp_playground_command;

/// In a game with others, some say why they cannot.
void yomp_run_command(const yomp_playground_command *command, yomp_playground *playground);
/// NULL if there is none of that name.
const yomp_playground_command *yomp_find_command(const char *name);

#endif
