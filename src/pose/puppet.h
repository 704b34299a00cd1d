// A puppet is what a model file holds, as its author made it: nodes, meshes, skins and keyed animations.
#ifndef YOMP_POSE_PUPPET_H
#define YOMP_POSE_PUPPET_H

#include "base/error.h"
#include "base/memory.h"
#include "base/rotation.h"

/// Nodes come parents first, and each one's descendants follow it without a gap.
typedef struct yomp_puppet_node {
    const char *name; ///< Unique: a repeat gets "#2", "#3" and so on, and one with no name is "node N".
    int parent;       ///< -1 for none.
    int mesh, skin;   ///< -1 for none.
    yomp_placement rest;
    bool in_scene, is_joint;
} yomp_puppet_node;

typedef struct yomp_skin {
    const int *nodes;
    const yomp_matrix *inverse_binds;
    int count;
} yomp_skin;

typedef struct yomp_mesh_vertex {
    yomp_vec3 position, normal; ///< The normal is zero where the file has none: shade those flat.
    float uv[2];                ///< Of the base colour's texture.
    uint8_t colour[4];          ///< Linear; white where the file has none.
    uint16_t joints[4];         ///< Within every skin that its mesh is used with.
    float weights[4];           ///< They sum to 1.
} yomp_mesh_vertex;

/// Triangles of one material.
typedef struct yomp_mesh_part {
    const yomp_mesh_vertex *vertices;
    const uint32_t *indices;
    uint32_t vertex_count, index_count;
    float colour[4]; ///< Linear.
    float cutoff;    ///< Of alpha; 0 for a part that is opaque.
    int image;       ///< -1 for none.
    bool nearest;    ///< The texture is not to be smoothed.
    bool clamps[2];  ///< Nor to repeat.
    bool two_sided;  ///< Or else its back faces are not drawn.
} yomp_mesh_part;

typedef struct yomp_puppet_mesh {
    const yomp_mesh_part *parts;
    int part_count;
} yomp_puppet_mesh;

/// Still a PNG or a JPEG. Empty if its file is missing.
typedef struct yomp_image {
    const unsigned char *bytes;
    size_t size;
} yomp_image;

typedef enum yomp_channel { YOMP_TRANSLATION, YOMP_ROTATION, YOMP_SCALE } yomp_channel;
typedef enum yomp_interpolation { YOMP_STEP, YOMP_LINEAR, YOMP_CUBIC } yomp_interpolation;

typedef struct yomp_track {
    int node;
    yomp_channel channel;
    yomp_interpolation interpolation;
    int count;           ///< At least 1.
    const float *times;  ///< Rising.
    const float *values; ///< Finite; 4 a rotation, or else 3. A cubic key is in-tangent, value, out-tangent.
} yomp_track;

/// One of the file's animations.
typedef struct yomp_take {
    const char *name; ///< Unique, as for nodes; one with no name is "clip N".
    float start, end; ///< Of its first key and its last.
    const yomp_track *tracks;
    int track_count;
} yomp_take;

/// Zero is empty. All of it is in the arena.
typedef struct yomp_puppet {
    yomp_arena arena;
    uint64_t hash; ///< Of its files: equal for equal content. Whoever reads them sets it.
    const char *path;
    const yomp_puppet_node *nodes;
    const yomp_skin *skins;
    const yomp_puppet_mesh *meshes;
    const yomp_image *images;
    const yomp_take *takes;
    const char *const *warnings; ///< What was wrong but could be mended, each with its place.
    int node_count, skin_count, mesh_count, image_count, take_count, warning_count;
} yomp_puppet;

/// Each gives -1 if there is none, after offering every name to `guess`, if given.
int yomp_find_node(const yomp_puppet *puppet, const char *name, yomp_guess *guess);
int yomp_find_take(const yomp_puppet *puppet, const char *name, yomp_guess *guess);

/// Every node's local placement at a time, exactly as glTF defines it. Time is held within the keys, and a
/// node with no track is at rest. With no take, all are.
void yomp_play_take(const yomp_puppet *puppet, const yomp_take *take, float time, yomp_placement *locals);
/// From local placements to where each node is in the file's space.
void yomp_place_nodes(const yomp_puppet *puppet, const yomp_placement *locals, yomp_matrix *placed);
/// Where a vertex of the mesh at `node` is, given every node's place.
yomp_vec3 yomp_place_vertex(const yomp_puppet *puppet, int node, const yomp_mesh_vertex *vertex,
                            const yomp_matrix *placed);

#endif
