#include "time/edition.h"

#include <string.h>

/// A larger model is not copied, but read from its file as that is by then.
enum { LARGEST_KEPT_MODEL = 64 << 20 };

/// A paper, followed by all that it points to.
typedef struct yomp_page {
    yomp_paper paper;
    int holders;
    char strings[];
} yomp_page;

static const char *put(char **next, const char *bytes, size_t size) {
    if (!bytes)
        return NULL;
    char *copy = memcpy(*next, bytes, size);
    copy[size] = '\0';
    *next += size + 1;
    return copy;
}

static yomp_page *copy_paper(yomp_paper paper, size_t *bytes) {
    yomp_text model = {0};
    if (paper.location && yomp_read_file(paper.location, LARGEST_KEPT_MODEL, &model, NULL) &&
        yomp_hash(0, yomp_text_string(&model), model.size) == paper.hash) {
        paper.bytes = model.bytes;
        paper.size = model.size;
    }
    size_t path = strlen(paper.path), location = paper.location ? strlen(paper.location) : 0;
    size_t size = sizeof(yomp_page) + (path + 1) + (location + 1) + (paper.size + 1);
    yomp_page *page = yomp_allocate(size);
    if (page) {
        char *next = page->strings;
        paper.path = put(&next, paper.path, path);
        paper.location = put(&next, paper.location, location);
        paper.text = put(&next, paper.text, paper.size);
        paper.bytes = put(&next, paper.bytes, paper.size);
        *page = (yomp_page){paper, 0};
        *bytes += size;
    }
    yomp_text_free(&model);
    return page;
}

static bool is_same(const yomp_paper *a, const yomp_paper *b) {
    if (!a->text || !b->text)
        return !a->text && !b->text && a->hash == b->hash;
    return a->size == b->size && memcmp(a->text, b->text, a->size) == 0;
}

static bool add_paper(yomp_edition *edition, const yomp_edition *earlier, yomp_paper paper, size_t *bytes) {
    size_t count = edition->pages.count;
    if (!YOMP_RESERVE(edition->pages, count + 1) || !YOMP_RESERVE(edition->dossier.papers, count + 1))
        return false;
    const yomp_paper *known = earlier ? yomp_find_paper(&earlier->dossier, paper.path) : NULL;
    yomp_page *page = known && is_same(known, &paper)
                          ? earlier->pages.items[known - earlier->dossier.papers.items]
                          : copy_paper(paper, bytes);
    if (!page)
        return false;
    page->holders++;
    edition->pages.items[edition->pages.count++] = page;
    edition->dossier.papers.items[edition->dossier.papers.count++] = page->paper;
    *bytes += sizeof(yomp_paper) + sizeof(yomp_page *);
    return true;
}

/// A world that stands in for a recording's takes some files from the recorded folder. They are filed under
/// its own too, since a recording has one folder.
static bool add_alias(yomp_edition *edition, const yomp_edition *earlier, yomp_paper paper, const char *from,
                      size_t *bytes) {
    yomp_text folder = {0}, path = {0};
    yomp_start_path(&folder, from);
    yomp_start_path(&path, edition->dossier.dir);
    bool moves = strcmp(yomp_text_string(&folder), yomp_text_string(&path)) != 0 &&
                 strncmp(paper.path, yomp_text_string(&folder), folder.size) == 0 &&
                 strncmp(paper.path, YOMP_STOCK_PREFIX, strlen(YOMP_STOCK_PREFIX)) != 0;
    if (moves)
        yomp_text_print(&path, "%s", paper.path + folder.size);
    paper.path = yomp_text_string(&path);
    bool added = !moves || (!path.failed && add_paper(edition, earlier, paper, bytes));
    yomp_text_free(&folder);
    yomp_text_free(&path);
    return added;
}

static bool catch_up(yomp_edition *edition, const yomp_edition *earlier, yomp_world *world,
                     yomp_rules_part part, size_t *bytes) {
    const yomp_dossier *dossier = yomp_dossier_of(world, part);
    const yomp_supply *supply = &((yomp_host *)world)->supplies[part];
    const char *from = part == YOMP_OF_PROFILES && supply->spare_count ? supply->spare->dir : supply->dir;
    for (; edition->copied < dossier->papers.count; edition->copied++) {
        yomp_paper paper = dossier->papers.items[edition->copied];
        if (!add_paper(edition, earlier, paper, bytes) || !add_alias(edition, earlier, paper, from, bytes))
            return false;
    }
    return true;
}

static void release(yomp_edition *edition) {
    if (!edition || --edition->holders)
        return;
    for (size_t i = 0; i < edition->pages.count; i++)
        if (!--edition->pages.items[i]->holders)
            yomp_free(edition->pages.items[i]);
    yomp_free(edition->pages.items);
    yomp_dossier_free(&edition->dossier);
    yomp_free(edition);
}

/// With its folder's name in the same block.
static yomp_edition *new_edition(const char *dir, size_t *bytes) {
    size_t length = strlen(dir), size = sizeof(yomp_edition) + length + 1;
    yomp_edition *edition = yomp_allocate(size);
    if (!edition)
        return NULL;
    char *next = (char *)(edition + 1);
    *edition = (yomp_edition){.dossier.dir = put(&next, dir, length), .holders = 1};
    *bytes += size;
    return edition;
}

static void hold_shelf(yomp_editions *held, yomp_shelf *shelf) {
    if (shelf)
        shelf->sharers++;
    yomp_shelf_destroy(held->shelf);
    held->shelf = shelf;
}

bool yomp_editions_follow(yomp_editions *held, yomp_world *world, unsigned replaced, size_t *bytes) {
    bool whole = true;
    hold_shelf(held, ((yomp_host *)world)->shelf);
    for (yomp_rules_part part = 0; part < YOMP_RULES_PARTS; part++) {
        yomp_edition **edition = &held->parts[part], *earlier = NULL;
        if (!*edition || replaced >> part & 1) {
            earlier = *edition;
            *edition = new_edition(((yomp_host *)world)->supplies[YOMP_OF_PROFILES].dir, bytes);
        }
        whole &= *edition && catch_up(*edition, earlier, world, part, bytes);
        release(earlier);
    }
    return whole;
}

void yomp_editions_hold(yomp_editions *held, const yomp_editions *other) {
    hold_shelf(held, other->shelf);
    for (int part = 0; part < YOMP_RULES_PARTS; part++) {
        yomp_edition *edition = other->parts[part];
        if (edition)
            edition->holders++;
        release(held->parts[part]);
        held->parts[part] = edition;
    }
}

void yomp_editions_hold_files(yomp_editions *held, const yomp_editions *other) {
    yomp_editions files = *other;
    files.shelf = NULL;
    yomp_editions_hold(held, &files);
}

void yomp_editions_release(yomp_editions *held) {
    yomp_editions_hold(held, &(yomp_editions){0});
}

bool yomp_same_files(const yomp_editions *a, const yomp_editions *b) {
    for (int part = 0; part < YOMP_RULES_PARTS; part++) {
        const yomp_dossier *one = &a->parts[part]->dossier, *other = &b->parts[part]->dossier;
        if (one->papers.count != other->papers.count)
            return false;
        for (size_t i = 0; i < one->papers.count; i++) {
            const yomp_paper *twin = yomp_find_paper(other, one->papers.items[i].path);
            if (!twin || !is_same(twin, &one->papers.items[i]))
                return false;
        }
    }
    return true;
}

bool yomp_models_differ(const yomp_editions *a, const yomp_editions *b) {
    for (int part = 0; part < YOMP_RULES_PARTS; part++)
        for (size_t i = 0; a->parts[part] != b->parts[part] && i < a->parts[part]->pages.count; i++) {
            const yomp_paper *paper = &a->parts[part]->dossier.papers.items[i];
            const yomp_paper *other =
                paper->text ? NULL : yomp_find_paper(&b->parts[part]->dossier, paper->path);
            if (other && !is_same(paper, other))
                return true;
        }
    return false;
}
