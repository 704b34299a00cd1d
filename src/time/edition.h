// Rules that are kept after a reload has replaced them, as the files that they were made from.
#ifndef YOMP_TIME_EDITION_H
#define YOMP_TIME_EDITION_H

#include "lua/host.h"

/// One generation of the map or of the profiles. It shares each unchanged file with the one before.
typedef struct yomp_edition {
    yomp_dossier dossier; ///< For a supply. It grows while the world reads more under these rules.
    YOMP_ARRAY(struct yomp_page *) pages;
    size_t copied; ///< Papers of the world's own dossier.
    int holders;
} yomp_edition;

/// A counted hold on a whole set of rules. Zero holds none.
typedef struct yomp_editions {
    yomp_edition *parts[YOMP_RULES_PARTS];
    yomp_shelf *shelf; ///< The profiles, compiled, which spares a ghost most of its cost; or NULL.
} yomp_editions;

/// Makes `held` the world's present rules, and adds to `bytes` the memory that this took. `replaced` has a
/// bit for each part that has been reloaded since the last call. False when memory runs out.
bool yomp_editions_follow(yomp_editions *held, yomp_world *world, unsigned replaced, size_t *bytes);
/// Lets go of what `held` had.
void yomp_editions_hold(yomp_editions *held, const yomp_editions *other);
/// The same without the shelf, which is large.
void yomp_editions_hold_files(yomp_editions *held, const yomp_editions *other);
void yomp_editions_release(yomp_editions *held);

static inline bool yomp_same_editions(const yomp_editions *a, const yomp_editions *b) {
    return a->parts[YOMP_OF_MAP] == b->parts[YOMP_OF_MAP] &&
           a->parts[YOMP_OF_PROFILES] == b->parts[YOMP_OF_PROFILES];
}

/// Whether the two were read from the same files, as when a value that is in force is then saved.
bool yomp_same_files(const yomp_editions *a, const yomp_editions *b);
/// Whether a model of one path has other bytes in the two.
bool yomp_models_differ(const yomp_editions *a, const yomp_editions *b);

#endif
