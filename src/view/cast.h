// The meshes of one frame, and the matrices that place them. It knows no OpenGL.
#ifndef YOMP_VIEW_CAST_H
#define YOMP_VIEW_CAST_H

#include "pose/puppet.h"
#include "view/likeness.h"

/// The top three rows of a matrix, as the shader fetches them.
typedef struct yomp_bone {
    float rows[3][4];
} yomp_bone;

/// What a set of meshes has in common.
typedef struct yomp_staging {
    yomp_point origin;
    float reach;   ///< None of it is further than this from the origin.
    yomp_vec3 dye; ///< Takes the place of its own hues, unless it is zero.
    bool unseen;   ///< It casts a shadow and no more.
} yomp_staging;

typedef struct yomp_drawn_part {
    const yomp_puppet *puppet;
    int mesh;
    int first_bone;
    bool skinned;  ///< Or else it has that one bone.
    bool mirrored; ///< Its triangles wind the other way.
    yomp_staging staging;
} yomp_drawn_part;

/// Zero is empty. Its puppets are the world's, so it must not be kept over a reload.
typedef struct yomp_cast {
    YOMP_ARRAY(yomp_drawn_part) pieces;
    YOMP_ARRAY(yomp_bone) bones;
    YOMP_ARRAY(yomp_matrix) resting; ///< Scratch, for a weapon's nodes.
} yomp_cast;

void yomp_cast_clear(yomp_cast *cast);
void yomp_cast_free(yomp_cast *cast);

/// Each returns false when memory runs out. A character comes with its weapons, and adds nothing unless
/// posed.
bool yomp_cast_add_likeness(yomp_cast *cast, const yomp_world *world, const yomp_likeness *likeness,
                            yomp_vec3 dye, bool unseen);
/// The dropped weapons that have a model, lying on their sides.
bool yomp_cast_add_items(yomp_cast *cast, const yomp_world *world, yomp_vec3 up);

#endif
