// Triangles in packets of eight, under a tree with eight children a node.
#ifndef YOMP_COLLIDE_MESH_H
#define YOMP_COLLIDE_MESH_H

#include "base/memory.h"
#include "collide/foreign.h"

enum {
    YOMP_PACKET_SIZE = 8,
    YOMP_MAX_PACKET_VERTICES = 3 * YOMP_PACKET_SIZE,
    YOMP_MAX_TRIANGLES = 1 << 24,
    YOMP_MAX_MATERIALS = 1 << 16,
    YOMP_MAX_TREE_DEPTH = 64,
};

/// Set in a node's child when it is a packet. The rest is then that packet's place among the mesh's words.
#define YOMP_LEAF 0x80000000u

/// Its triangles share their vertices, which are floats from a nearby whole-metre origin, so they are as
/// exact far away as anywhere.
typedef struct yomp_packet {
    int32_t origin[3];
    uint32_t first_triangle;
    uint8_t corners[3][YOMP_PACKET_SIZE]; ///< The vertex of each corner and lane.
    uint16_t materials[YOMP_PACKET_SIZE];
    uint16_t count, vertex_count;
    float vertices[]; ///< Every x, then every y and every z. A packet's worth may be read past the end.
} yomp_packet;

/// Bounds are rounded outward. An unused lane has its low above its high.
typedef struct yomp_node {
    float low[3][YOMP_PACKET_SIZE], high[3][YOMP_PACKET_SIZE];
    uint32_t children[YOMP_PACKET_SIZE];
} yomp_node;

/// A triangle's id is eight times its packet's index plus its lane. Node 0 is the root of all that is fixed.
typedef struct yomp_mesh {
    YOMP_ARRAY(yomp_node) nodes;
    YOMP_ARRAY(uint32_t) words;           ///< The packets, end to end.
    YOMP_ARRAY(uint32_t) packets;         ///< Where each starts.
    YOMP_ARRAY(uint32_t) material_layers; ///< The collision layers of each material, as bits.
    uint32_t layers;                      ///< All of those together.
    size_t triangle_count;
    size_t dropped; ///< Triangles that had no area.
    yomp_pieces pieces;
    uint32_t fixed_packets;
    YOMP_ARRAY(uint16_t) owners; ///< The piece of each packet after those.
    yomp_foreign foreign;
} yomp_mesh;

typedef struct yomp_soup_triangle {
    yomp_point corners[3];
    uint16_t material;
} yomp_soup_triangle;

/// A mesh in the making. Zero is empty.
typedef struct yomp_soup {
    YOMP_ARRAY(yomp_soup_triangle) triangles;
    YOMP_ARRAY(uint32_t) material_layers;
    size_t dropped;
} yomp_soup;

typedef enum yomp_grade {
    YOMP_SOUND_TRIANGLE,
    YOMP_THIN_TRIANGLE,
    YOMP_FAR_TRIANGLE,
    YOMP_HUGE_TRIANGLE
} yomp_grade;

yomp_grade yomp_grade_triangle(const yomp_point corners[3]);
/// If it is too long for floats, leaves one half of it in `triangle` and the other in `other`.
bool yomp_halve_if_long(yomp_soup_triangle *triangle, yomp_soup_triangle *other);
/// How many a sound triangle comes to by such halving, but for rounding.
size_t yomp_count_pieces(const yomp_point corners[3]);

/// The new material's number is the count of those before it.
bool yomp_soup_add_material(yomp_soup *soup, uint32_t layers, yomp_error *error);
/// Drops and counts a triangle with no area, and cuts a huge one into pieces that floats can hold.
bool yomp_soup_add(yomp_soup *soup, yomp_soup_triangle triangle, yomp_error *error);
void yomp_soup_free(yomp_soup *soup);

/// The same soup gives the same mesh on every machine. Free the mesh whatever the result.
bool yomp_mesh_build(yomp_mesh *mesh, const yomp_soup *soup, yomp_error *error);
/// Adds a soup's triangles as those of a piece, in its own frame, and sets its root and its bounds. Their
/// materials are the mesh's.
bool yomp_mesh_add_piece(yomp_mesh *mesh, uint32_t piece, const yomp_soup *soup, yomp_error *error);
/// Before any piece is added: makes the id of the foreign triangles of one more surface.
bool yomp_mesh_add_foreign_id(yomp_mesh *mesh, uint16_t material);
void yomp_mesh_free(yomp_mesh *mesh);

/// The piece that a triangle is of, or -1.
static inline int yomp_piece_of(const yomp_mesh *mesh, uint32_t triangle) {
    uint32_t packet = triangle / YOMP_PACKET_SIZE;
    return packet < mesh->fixed_packets ? -1 : mesh->owners.items[packet - mesh->fixed_packets];
}

static inline const yomp_packet *yomp_leaf(const yomp_mesh *mesh, uint32_t child) {
    return (const yomp_packet *)(mesh->words.items + (child & ~YOMP_LEAF));
}

static inline const yomp_packet *yomp_packet_at(const yomp_mesh *mesh, uint32_t index) {
    return yomp_leaf(mesh, mesh->packets.items[index]);
}

static inline uint16_t yomp_mesh_material(const yomp_mesh *mesh, uint32_t triangle) {
    return yomp_packet_at(mesh, triangle / YOMP_PACKET_SIZE)->materials[triangle % YOMP_PACKET_SIZE];
}

static inline const float *yomp_packet_row(const yomp_packet *packet, int axis) {
    return packet->vertices + (ptrdiff_t)axis * packet->vertex_count;
}

static inline yomp_point yomp_packet_corner(const yomp_packet *packet, uint32_t lane, int corner) {
    int vertex = packet->corners[corner][lane];
    return (yomp_point){packet->origin[0] + (double)yomp_packet_row(packet, 0)[vertex],
                        packet->origin[1] + (double)yomp_packet_row(packet, 1)[vertex],
                        packet->origin[2] + (double)yomp_packet_row(packet, 2)[vertex]};
}

/// The lanes that hold a triangle on a layer in `mask`, as bits.
static inline unsigned yomp_packet_lanes(const yomp_mesh *mesh, const yomp_packet *packet, uint32_t mask) {
    if (!(mesh->layers & ~mask))
        return (1u << packet->count) - 1;
    unsigned lanes = 0;
    for (uint32_t lane = 0; lane < packet->count; lane++)
        lanes |= (unsigned)((mesh->material_layers.items[packet->materials[lane]] & mask) != 0) << lane;
    return lanes;
}

#endif
