// Finding content in the user's folder and the stock, and noticing when what was read has changed.
#ifndef YOMP_LUA_FILES_H
#define YOMP_LUA_FILES_H

#include "base/callbacks.h"
#include "lua/dossier.h"
#include "lua/stock.h"
#include "rules/value.h"

/// Starts the path of a stock file in messages.
#define YOMP_STOCK_PREFIX "<stock>/"
/// The path of a table that a script gave.
#define YOMP_TABLE_PATH "<table>"

typedef struct yomp_watched {
    char *path;
    bool present;
    uint64_t hash, stamp;
    const yomp_source *source; ///< What it last held, where sources are kept.
} yomp_watched;

/// Every path that a load looked at, found or not: a new file may take the place of a stock one.
typedef YOMP_ARRAY(yomp_watched) yomp_watch;

typedef struct yomp_files {
    const char *dir;
    yomp_callbacks host;
    yomp_watch watch;
    const yomp_watch *earlier; ///< During a reload: a file that has gone since never falls back to the stock.
    bool keeps_sources;        ///< They last as long as the watch, and stand in for files that have gone.
    yomp_dossier *kept;        ///< Takes a copy of all that is read, if it is given.
    const yomp_dossier *given; ///< In a replay: stands in for the disk.
    struct yomp_drafts *drafts; ///< Unsaved edits to lay over the disk, if any.
} yomp_files;

/// Where a map or the profiles come from: a folder, or what a recording has of one.
typedef struct yomp_supply {
    const char *dir;
    const yomp_dossier *given;
    const yomp_dossier *spare; ///< These are searched for a profile that is nowhere else.
    size_t spare_count;
    struct yomp_drafts *drafts;
} yomp_supply;

typedef enum yomp_search { YOMP_FOUND, YOMP_NOT_FOUND, YOMP_UNREADABLE } yomp_search;

/// Sets `error`, and gives YOMP_UNREADABLE.
static inline yomp_search yomp_search_failed(yomp_error *error) {
    yomp_out_of_memory(error);
    return YOMP_UNREADABLE;
}

/// Reads a file and watches it. Sets `error` only if it is unreadable. Here and below, a NULL path or text is
/// one that there was no memory for.
yomp_search yomp_read_watched_bytes(yomp_files *files, const char *path, size_t limit, yomp_text *text,
                                    yomp_error *error);
/// The same, decoded as text, into a source that lives in `arena`.
yomp_search yomp_open_source(yomp_files *files, const char *path, size_t limit, yomp_arena *arena,
                             const yomp_source **source, yomp_error *error);
yomp_search yomp_open_stock(yomp_files *files, const char *path, yomp_arena *arena,
                            const yomp_source **source, yomp_error *error);
const yomp_source *yomp_make_source(yomp_arena *arena, const char *path, const char *text, size_t size,
                                    yomp_error *error);
const yomp_stock_file *yomp_find_stock(const char *path);
/// Of the content of a stock file, by its path with YOMP_STOCK_PREFIX; 0 if there is none.
uint64_t yomp_stock_hash(const char *path);

/// By content, not by time: saving the same bytes is no change.
bool yomp_watch_changed(const yomp_callbacks *host, yomp_watch *watch);
/// Forgets all but the first `count`.
void yomp_watch_trim(yomp_watch *watch, size_t count);
void yomp_watch_free(yomp_watch *watch);

/// "profiles/weapons", and so on.
const char *yomp_folder_of(yomp_content_kind kind);
/// `dir` and a slash, or nothing for the current folder.
void yomp_start_path(yomp_text *path, const char *dir);
/// Puts the path's ending in capitals, if that is how the file is spelt.
void yomp_respell_ending(const yomp_files *files, yomp_text *path);
/// Adds `name` to `path`, from the folder of `neighbour` unless it is absolute.
void yomp_add_path_beside(yomp_text *path, const char *neighbour, const char *name);
/// Reads and watches a file that the model at `neighbour` names.
bool yomp_read_beside(yomp_files *files, const char *neighbour, const char *name, yomp_text *bytes,
                      yomp_error *error);
/// Offers each name of a kind, for "did you mean". A host's files cannot be listed.
void yomp_offer_content(const yomp_files *files, yomp_content_kind kind, yomp_guess *guess);

#endif
