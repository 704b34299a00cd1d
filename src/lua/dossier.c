#include "lua/dossier.h"

#include <string.h>

static bool copy(yomp_dossier *dossier, const char **text, size_t size) {
    *text = yomp_arena_copy(&dossier->arena, *text, size);
    return *text != NULL;
}

bool yomp_file_paper(yomp_dossier *dossier, yomp_paper paper, bool is_stock) {
    if (!dossier || yomp_find_paper(dossier, paper.path))
        return true;
    return copy(dossier, &paper.path, strlen(paper.path)) &&
           (!paper.text || is_stock || copy(dossier, &paper.text, paper.size)) &&
           (!paper.location || copy(dossier, &paper.location, strlen(paper.location))) &&
           YOMP_PUSH(dossier->papers, paper);
}

const yomp_paper *yomp_find_paper(const yomp_dossier *dossier, const char *path) {
    for (size_t i = 0; dossier && i < dossier->papers.count; i++)
        if (strcmp(dossier->papers.items[i].path, path) == 0)
            return &dossier->papers.items[i];
    return NULL;
}

void yomp_dossier_free(yomp_dossier *dossier) {
    yomp_free(dossier->papers.items);
    yomp_arena_free(&dossier->arena);
    *dossier = (yomp_dossier){0};
}
