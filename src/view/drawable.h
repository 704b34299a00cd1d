// Coloured triangles, built in memory and drawn by OpenGL.
#ifndef YOMP_VIEW_DRAWABLE_H
#define YOMP_VIEW_DRAWABLE_H

#include "base/memory.h"
#include "view/shader.h"

typedef struct yomp_vertex {
    yomp_vec3 position; ///< From the drawable's origin.
    yomp_vec3 normal, colour;
    float creases[3]; ///< Metres to each side of its triangle, or YOMP_NO_CREASE where none is drawn.
} yomp_vertex;

#define YOMP_NO_CREASE 1000.0f

/// Zero is empty.
typedef struct yomp_drawable {
    yomp_point origin;
    YOMP_ARRAY(yomp_vertex) vertices; ///< Three for each triangle.
    GLuint array, buffer;
} yomp_drawable;

/// Makes `vertices` what is drawn.
void yomp_drawable_upload(yomp_drawable *drawable);
/// Draws with the program in use, giving it the drawable's `origin` as seen from `eye`.
void yomp_drawable_draw(const yomp_drawable *drawable, GLuint program, yomp_point eye);
void yomp_drawable_free(yomp_drawable *drawable);

/// Each of these replaces the drawable's vertices, and returns false when memory runs out.
bool yomp_drawable_of_level(yomp_drawable *drawable, const yomp_world *world, yomp_point origin);
bool yomp_drawable_of_figure(yomp_drawable *drawable, const yomp_character_state *state);

#endif
