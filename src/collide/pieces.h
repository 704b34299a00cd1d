// Pieces are the parts of a level that can move or be switched off: solids, whose triangles are kept in their
// own frames, and volumes. A tree of boxes finds those near a place. Its shape is fixed at load, and its
// bounds follow the pieces.
#ifndef YOMP_COLLIDE_PIECES_H
#define YOMP_COLLIDE_PIECES_H

#include "base/transform.h"

enum { YOMP_MAX_PIECES = UINT16_MAX };

/// As bits. Higher ones are for the owner to give meaning to.
enum { YOMP_DRIVEN_PIECE = 1, YOMP_LOOSE_PIECE = 2, YOMP_SOLID_PIECES = 3 };
/// To the tree, a solid that has moved is of this kind too.
enum { YOMP_STIRRING_PIECE = 1 << 16 };

typedef struct yomp_bounds {
    yomp_point low, high;
} yomp_bounds;

typedef struct yomp_piece {
    yomp_transform at;
    yomp_transform before;    ///< At the start of this tick.
    yomp_vec3 velocity, spin; ///< Of its origin, and in radians a second.
    yomp_vec3 centre, half;   ///< Its bounds, in its own frame.
    uint32_t root;            ///< The node that its triangles hang from.
    unsigned kind;            ///< 0 while it is switched off.
    uint32_t branch;          ///< Its own, in the tree.
    int surface;              ///< In place of its triangles' own; -1 for none.
    bool moved;
    bool leapt;   ///< It has not passed through the space between.
    bool changed; ///< It has leapt, been switched, or been given another surface.
} yomp_piece;

/// In the order of a walk from the root.
typedef struct yomp_branch {
    yomp_bounds bounds;
    unsigned kinds;
    uint32_t end; ///< The first that is not under it.
    int piece;    ///< -1 unless it is a leaf.
    uint32_t parent;
    bool stale;
} yomp_branch;

typedef struct yomp_pieces {
    yomp_piece *items;
    yomp_branch *tree;
    uint32_t count;
} yomp_pieces;

/// Shapes the tree for where the pieces are now. False when memory runs out.
bool yomp_plant_tree(yomp_pieces *pieces);
void yomp_note_piece_changed(const yomp_pieces *pieces, uint32_t piece);
/// Brings the bounds of those that have changed up to date. They hold all of each piece's way from `before`.
void yomp_refit_tree(const yomp_pieces *pieces);
/// Each piece of those kinds whose bounds meet the box, in turn, and then -1. Start `cursor` at 0.
int yomp_next_piece(const yomp_pieces *pieces, const yomp_bounds *box, unsigned kinds, uint32_t *cursor);

static inline yomp_bounds yomp_bounds_around(yomp_point centre, float reach) {
    return (yomp_bounds){point_add(centre, vec3(-reach, -reach, -reach)),
                         point_add(centre, vec3(reach, reach, reach))};
}

static inline yomp_bounds yomp_join_bounds(yomp_bounds a, yomp_bounds b) {
    return (yomp_bounds){
        {min_double(a.low.x, b.low.x), min_double(a.low.y, b.low.y), min_double(a.low.z, b.low.z)},
        {max_double(a.high.x, b.high.x), max_double(a.high.y, b.high.y), max_double(a.high.z, b.high.z)}};
}

/// Of a capsule round a line.
static inline yomp_bounds yomp_bounds_along(yomp_point from, yomp_vec3 line, float radius) {
    return yomp_join_bounds(yomp_bounds_around(from, radius),
                            yomp_bounds_around(point_add(from, line), radius));
}

static inline yomp_vec3 yomp_piece_velocity(const yomp_piece *piece, yomp_point at) {
    return vec3_add(piece->velocity, vec3_cross(piece->spin, point_sub(at, piece->at.origin)));
}

/// Where a point that was fixed to the piece at the start of this tick is now.
static inline yomp_point yomp_piece_carries(const yomp_piece *piece, yomp_point at) {
    return piece->moved ? transform_point(&piece->at, transform_undo_point(&piece->before, at)) : at;
}

#endif
