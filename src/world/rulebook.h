// Where a world's rules come from, and how it calls their hooks.
#ifndef YOMP_WORLD_RULEBOOK_H
#define YOMP_WORLD_RULEBOOK_H

#include "action/action.h"

typedef enum yomp_hook_role {
    YOMP_HOOK_TRUTH,
    YOMP_HOOK_NUMBER,
    YOMP_HOOK_TICK,
    YOMP_HOOK_EVENT,
    YOMP_HOOK_VELOCITY
} yomp_hook_role;

enum { YOMP_MAX_HOOK_EVENTS = 16 };

/// One call of a hook. What it writes is kept here, and applied only if it returns.
typedef struct yomp_hook_call {
    const yomp_hook *hook;
    yomp_hook_role role;
    const yomp_actor *actor;
    const char *event;

    double result;
    yomp_vec3 velocity;
    bool sets_velocity;
    int var_count, event_count;
    struct {
        int var;
        double value;
    } vars[YOMP_MAX_VARS];
    char events[YOMP_MAX_HOOK_EVENTS][sizeof(((yomp_message *)0)->own_event)];
    yomp_error error;
} yomp_hook_call;

/// Where a world's rules come from. A reload gives it another.
typedef struct yomp_rulebook yomp_rulebook;

struct yomp_rulebook {
    YOMP_ARRAY(const yomp_kit *) kits;
    const yomp_kit *(*compile)(yomp_rulebook *book, const char *character, const char *weapon,
                               yomp_error *error);
    /// May be called from several threads, each with its own `worker`.
    bool (*run_hook)(yomp_rulebook *book, int worker, yomp_hook_call *call);
};

/// NULL if it has not been compiled.
const yomp_kit *yomp_find_kit(const yomp_rulebook *book, yomp_key character, yomp_key weapon);
const yomp_kit *yomp_load_kit(yomp_rulebook *book, const char *character, const char *weapon,
                              yomp_error *error);

#endif
