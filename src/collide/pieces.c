#include "collide/pieces.h"

#include "base/memory.h"

#include <stdlib.h>

typedef struct leaf {
    double place; ///< Along the axis being cut.
    int piece;
} leaf;

static double part_of(yomp_point point, int axis) {
    return axis == 0 ? point.x : (axis == 1 ? point.y : point.z);
}

static yomp_bounds bounds_at(const yomp_piece *piece, const yomp_transform *at) {
    yomp_point centre = transform_point(at, point_of(piece->centre));
    yomp_vec3 half = piece->half;
    yomp_point reach = {fabs(at->x.x) * half.x + fabs(at->y.x) * half.y + fabs(at->z.x) * half.z,
                        fabs(at->x.y) * half.x + fabs(at->y.y) * half.y + fabs(at->z.y) * half.z,
                        fabs(at->x.z) * half.x + fabs(at->y.z) * half.y + fabs(at->z.z) * half.z};
    return (yomp_bounds){{centre.x - reach.x, centre.y - reach.y, centre.z - reach.z},
                         {centre.x + reach.x, centre.y + reach.y, centre.z + reach.z}};
}

static int by_place(const void *a, const void *b) {
    const leaf *first = a, *second = b;
    return first->place != second->place ? (first->place < second->place ? -1 : 1)
                                         : first->piece - second->piece;
}

static yomp_point middle_of(const yomp_piece *piece) {
    return transform_point(&piece->at, point_of(piece->centre));
}

/// Halves the leaves along their widest spread. Returns the first branch after those that it wrote.
static uint32_t grow(yomp_pieces *pieces, leaf *leaves, uint32_t count, uint32_t branch, uint32_t parent) {
    pieces->tree[branch] = (yomp_branch){.end = branch + 2 * count - 1,
                                         .piece = count == 1 ? leaves->piece : -1,
                                         .parent = parent,
                                         .stale = true};
    if (count == 1) {
        pieces->items[leaves->piece].branch = branch;
        return branch + 1;
    }
    yomp_bounds all = yomp_bounds_around(middle_of(&pieces->items[leaves->piece]), 0);
    for (uint32_t i = 1; i < count; i++)
        all = yomp_join_bounds(all, yomp_bounds_around(middle_of(&pieces->items[leaves[i].piece]), 0));
    yomp_vec3 spread = point_sub(all.high, all.low);
    int axis = spread.x >= max_float(spread.y, spread.z) ? 0 : (spread.y >= spread.z ? 1 : 2);
    for (uint32_t i = 0; i < count; i++)
        leaves[i].place = part_of(middle_of(&pieces->items[leaves[i].piece]), axis);
    qsort(leaves, count, sizeof *leaves, by_place);
    return grow(pieces, leaves + count / 2, count - count / 2,
                grow(pieces, leaves, count / 2, branch + 1, branch), branch);
}

bool yomp_plant_tree(yomp_pieces *pieces) {
    leaf *leaves = yomp_allocate_zeroed(pieces->count, sizeof *leaves);
    pieces->tree = yomp_allocate_zeroed(2 * (size_t)pieces->count, sizeof *pieces->tree);
    bool planted = leaves && pieces->tree;
    for (uint32_t i = 0; planted && i < pieces->count; i++)
        leaves[i].piece = (int)i;
    if (planted)
        grow(pieces, leaves, pieces->count, 0, 0);
    yomp_free(leaves);
    return planted;
}

void yomp_note_piece_changed(const yomp_pieces *pieces, uint32_t piece) {
    for (uint32_t i = pieces->items[piece].branch; !pieces->tree[i].stale; i = pieces->tree[i].parent)
        pieces->tree[i].stale = true;
}

static void refit(const yomp_pieces *pieces, yomp_branch *branch) {
    if (!branch->stale)
        return;
    branch->stale = false;
    if (branch->piece < 0) {
        yomp_branch *first = branch + 1, *second = &pieces->tree[first->end];
        refit(pieces, first);
        refit(pieces, second);
        branch->bounds = yomp_join_bounds(first->bounds, second->bounds);
        branch->kinds = first->kinds | second->kinds;
        return;
    }
    const yomp_piece *piece = &pieces->items[branch->piece];
    branch->bounds = bounds_at(piece, &piece->at);
    if (piece->moved)
        branch->bounds = yomp_join_bounds(branch->bounds, bounds_at(piece, &piece->before));
    branch->kinds = piece->kind | (piece->moved && piece->kind & YOMP_SOLID_PIECES ? YOMP_STIRRING_PIECE : 0);
}

void yomp_refit_tree(const yomp_pieces *pieces) {
    if (pieces->count)
        refit(pieces, pieces->tree);
}

int yomp_next_piece(const yomp_pieces *pieces, const yomp_bounds *box, unsigned kinds, uint32_t *cursor) {
    while (*cursor + 1 < 2 * pieces->count) {
        const yomp_branch *branch = &pieces->tree[*cursor];
        const yomp_bounds *own = &branch->bounds;
        bool met = branch->kinds & kinds && own->low.x <= box->high.x && own->high.x >= box->low.x &&
                   own->low.z <= box->high.z && own->high.z >= box->low.z && own->low.y <= box->high.y &&
                   own->high.y >= box->low.y;
        *cursor = met ? *cursor + 1 : branch->end;
        if (met && branch->piece >= 0)
            return branch->piece;
    }
    return -1;
}
