// One generation of profiles: each is read once, and stays as it was until a reload replaces the shelf.
#ifndef YOMP_LUA_SHELF_H
#define YOMP_LUA_SHELF_H

#include "lua/files.h"
#include "lua/sandbox.h"
#include "lua/wardrobe.h"
#include "world/world.h"

typedef struct yomp_shelved {
    yomp_content_kind kind;
    bool stock_only; ///< Asked for by a file that extends its own name.
    yomp_profile profile;
    const yomp_value *own; ///< What its file returned, before it inherited anything.
    const char *parent;    ///< The profile that it extends, or NULL.
    yomp_rig *rig;         ///< Made from it, if it is a rig's and has been asked for.
} yomp_shelved;

typedef struct yomp_shelf {
    yomp_rulebook book; ///< First, so that its callbacks can find the rest.
    yomp_files files;
    yomp_dossier dossier;
    yomp_supply supply;
    yomp_names *names;
    yomp_arena arena;
    YOMP_ARRAY(yomp_shelved) profiles;
    yomp_outfit outfit;
    int sharers; ///< Besides the world that made it, which must outlast them and run on their thread.
    int worker_count;
    yomp_sandbox hook_states[]; ///< One for each worker, opened when it first needs it.
} yomp_shelf;

/// It shares the wardrobe of `shared`, if that is given.
yomp_shelf *yomp_shelf_create(yomp_supply supply, yomp_names *names, int worker_count,
                              const yomp_outfit *shared);
/// While it has sharers, this only takes one away.
void yomp_shelf_destroy(yomp_shelf *shelf);

/// A rig by itself, which lasts as long as the shelf. NULL on a fault.
yomp_rig *yomp_shelve_rig(yomp_shelf *shelf, const char *id, yomp_error *error);

bool yomp_run_hook(yomp_rulebook *book, int worker, yomp_hook_call *call);

#endif
