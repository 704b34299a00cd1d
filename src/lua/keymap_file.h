// Finds the user's input file, lays it over the stock one, and reads it again when it changes.
#ifndef YOMP_LUA_KEYMAP_FILE_H
#define YOMP_LUA_KEYMAP_FILE_H

#include "input/keymap.h"
#include "lua/files.h"

#define YOMP_KEYMAP_PATH "profiles/input.lua"

/// Start it as `{.dir = ...}`.
typedef struct yomp_keymap_file {
    const char *dir;
    const char *path;   ///< In place of the folder's own, or NULL.
    yomp_keymap keymap; ///< The last good one; the stock one until there is another.
    yomp_error fault;   ///< Empty unless the file is faulty now.

    yomp_names names;
    yomp_watch watch;
    uint64_t listing; ///< A hash of the profiles' names, if any was searched for a button; or else 0.
} yomp_keymap_file;

/// Reads it if this is the first call, or if it has changed. A fault is told once, and stays in `fault`.
yomp_reload_result yomp_keymap_refresh(yomp_keymap_file *file);
void yomp_keymap_close(yomp_keymap_file *file);

#endif
