// Finds a model in the user's folder or the stock, in two steps so that a caller can keep puppets by content:
//
//     yomp_model_file file;
//     if (yomp_open_model(&file, files, profile_path, name, error) == YOMP_FOUND && !have(file.hash))
//         yomp_load_puppet(&file, puppet, error);
//     yomp_close_model(&file);
#ifndef YOMP_LUA_MODEL_FILES_H
#define YOMP_LUA_MODEL_FILES_H

#include "asset/gltf.h"
#include "lua/files.h"

/// It must stay where it is while it is open.
typedef struct yomp_model_file {
    /// Of the file, its buffers and its textures. A stock file cannot change, so its name stands for it.
    uint64_t hash;
    yomp_text path; ///< As messages give it.
    yomp_files *files;
    yomp_text content;
    yomp_gltf_source source;
    yomp_gltf_reader *reader;
} yomp_model_file;

/// `name` is absolute, or is looked for beside the file `neighbour` (if that is on the disk), then in
/// `files->dir`, then in the stock. Every file read is watched. Sets `error` for any result but YOMP_FOUND;
/// that of YOMP_NOT_FOUND has no place, and names the nearest file. Close the file whatever the result.
yomp_search yomp_open_model(yomp_model_file *file, yomp_files *files, const char *neighbour, const char *name,
                            yomp_error *error);
/// At most once. The puppet outlives the file: release it with `yomp_arena_free(&puppet->arena)`. It is empty
/// after a fault.
bool yomp_load_puppet(yomp_model_file *file, yomp_puppet *puppet, yomp_error *error);
void yomp_close_model(yomp_model_file *file);

#endif
