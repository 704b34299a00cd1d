// The files that one generation of rules was made from, as a recording keeps them.
#ifndef YOMP_LUA_DOSSIER_H
#define YOMP_LUA_DOSSIER_H

#include "base/text.h"

/// A profile or a map, with its text; or a model, with its hash.
typedef struct yomp_paper {
    const char *path;
    const char *text; ///< NULL for a model.
    size_t size;
    uint64_t hash;
    const char *location; ///< Where a model is on this disk; NULL for a stock one.
    const char *bytes;    ///< If not NULL, `size` of them stand in for the model at `location`.
} yomp_paper;

/// Zero is empty.
typedef struct yomp_dossier {
    YOMP_ARRAY(yomp_paper) papers;
    size_t noted; ///< Papers that the world's recording has.
    const char *dir;
    yomp_arena arena;
} yomp_dossier;

/// Keeps a copy, unless it has that path already. The text of a stock file is not copied. False when memory
/// runs out.
bool yomp_file_paper(yomp_dossier *dossier, yomp_paper paper, bool is_stock);
/// `dossier` may be NULL.
const yomp_paper *yomp_find_paper(const yomp_dossier *dossier, const char *path);
void yomp_dossier_free(yomp_dossier *dossier);

#endif
