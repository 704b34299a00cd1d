// One generation of profiles: each is read once, and stays as it was until a reload replaces the shelf.
#ifndef YOMP_LUA_SHELF_H
#define YOMP_LUA_SHELF_H

#include "lua/files.h"
#include "lua/sandbox.h"
#include "world/world.h"

typedef struct yomp_shelved {
    yomp_content_kind kind;
    bool stock_only; ///< Asked for by a file that extends its own name.
    yomp_profile profile;
} yomp_shelved;

typedef struct yomp_shelf {
    yomp_rulebook book; ///< First, so that its callbacks can find the rest.
    yomp_files files;
    yomp_names *names;
    yomp_arena arena;
    YOMP_ARRAY(yomp_shelved) profiles;
    int worker_count;
    yomp_sandbox hook_states[]; ///< One for each worker, opened when it first needs it.
} yomp_shelf;

yomp_shelf *yomp_shelf_create(const char *dir, yomp_names *names, int worker_count);
void yomp_shelf_destroy(yomp_shelf *shelf);

bool yomp_run_hook(yomp_rulebook *book, int worker, yomp_hook_call *call);

#endif
