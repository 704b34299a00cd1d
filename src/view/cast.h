// The meshes of one frame, and the matrices that place them. It knows no OpenGL.
#ifndef YOMP_VIEW_CAST_H
#define YOMP_VIEW_CAST_H

#include "pose/puppet.h"
#include "view/likeness.h"
#include "view/shader.h"

/// The top three rows of a matrix, as the shader fetches them.
typedef struct yomp_bone {
    float rows[3][4];
} yomp_bone;

typedef enum yomp_presence_kind {
    YOMP_SEEN,
    YOMP_UNSEEN, ///< It casts a shadow and no more.
    YOMP_GHOSTLY ///< Translucent, and with no shadow.
} yomp_presence_kind;

typedef struct yomp_costume {
    yomp_vec3 dye; ///< Takes the place of its own hues, unless it is zero.
    float opacity; ///< Of one that is ghostly.
    yomp_presence_kind presence;
    bool shows_weapon; ///< The one in hand is seen even if its bearer is not.
} yomp_costume;

/// What a set of meshes has in common.
typedef struct yomp_staging {
    yomp_point origin;
    float reach; ///< None of it is further than this from the origin.
    yomp_costume costume;
} yomp_staging;

typedef struct yomp_drawn_part {
    const yomp_puppet *puppet;
    int mesh;
    int first_bone;
    bool skinned;  ///< Or else it has that one bone.
    bool mirrored; ///< Its triangles wind the other way.
    yomp_staging staging;
} yomp_drawn_part;

/// One copy of a mesh, as the shader reads it.
typedef struct yomp_instance {
    yomp_vec3 origin; ///< From the camera.
    float first_bone;
    yomp_vec3 dye;
    float opacity;
} yomp_instance;

/// Instances that are drawn in one call.
typedef struct yomp_batch {
    const yomp_drawn_part *model; ///< The first of them.
    int first, count;
} yomp_batch;

typedef enum yomp_cast_pass {
    YOMP_NEAR_SHADOWS,
    YOMP_FAR_SHADOWS,
    YOMP_BODIES,
    YOMP_PHANTOMS,
    YOMP_CAST_PASSES
} yomp_cast_pass;

/// Zero is empty. Its puppets are the world's, so it must not be kept over a reload.
typedef struct yomp_cast {
    YOMP_ARRAY(yomp_drawn_part) pieces;
    YOMP_ARRAY(yomp_bone) bones;
    YOMP_ARRAY(yomp_instance) instances;
    YOMP_ARRAY(yomp_batch) passes[YOMP_CAST_PASSES];
    YOMP_ARRAY(yomp_matrix) resting; ///< Scratch, for a weapon's nodes.
} yomp_cast;

void yomp_cast_clear(yomp_cast *cast);
void yomp_cast_free(yomp_cast *cast);

/// Each returns false when memory runs out. A character comes with its weapons, and adds nothing unless
/// posed.
bool yomp_cast_add_likeness(yomp_cast *cast, const yomp_world *world, const yomp_likeness *likeness,
                            yomp_costume costume);
/// The dropped weapons that have a model, lying on their sides.
bool yomp_cast_add_items(yomp_cast *cast, const yomp_world *world, yomp_vec3 up);
/// Once all are added: groups the pieces that may show in each pass's projection, which is NULL for none.
bool yomp_cast_batch(yomp_cast *cast, const yomp_projection *const projections[YOMP_CAST_PASSES],
                     yomp_point eye);

#endif
