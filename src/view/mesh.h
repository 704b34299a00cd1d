// Coloured triangles, built in memory and drawn by OpenGL.
#ifndef YOMP_VIEW_MESH_H
#define YOMP_VIEW_MESH_H

#include "base/memory.h"
#include "view/shader.h"

typedef struct yomp_vertex {
    yomp_vec3 position; ///< From the mesh's origin.
    yomp_vec3 normal, colour;
    float creases[3]; ///< Metres to each side of its triangle, or YOMP_NO_CREASE where none is drawn.
} yomp_vertex;

#define YOMP_NO_CREASE 1000.0f

/// Zero is empty.
typedef struct yomp_mesh {
    yomp_point origin;
    YOMP_ARRAY(yomp_vertex) vertices; ///< Three for each triangle.
    GLuint array, buffer;
} yomp_mesh;

/// Makes `vertices` what is drawn.
void yomp_mesh_upload(yomp_mesh *mesh);
/// Draws with the program in use, giving it the mesh's `origin` as seen from `eye`.
void yomp_mesh_draw(const yomp_mesh *mesh, GLuint program, yomp_point eye);
void yomp_mesh_free(yomp_mesh *mesh);

/// Each of these replaces the mesh's vertices, and returns false when memory runs out.
bool yomp_mesh_of_level(yomp_mesh *mesh, const yomp_world *world, yomp_point origin);
bool yomp_mesh_of_figure(yomp_mesh *mesh, const yomp_character_state *state);

#endif
