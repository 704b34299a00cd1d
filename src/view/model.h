// Coloured triangles, built in memory and drawn by OpenGL.
#ifndef YOMP_VIEW_MODEL_H
#define YOMP_VIEW_MODEL_H

#include "base/memory.h"
#include "view/shader.h"

typedef struct yomp_vertex {
    yomp_vec3 position; ///< From the model's origin.
    yomp_vec3 normal, colour;
    float creases[3]; ///< Metres to each side of its triangle, or YOMP_NO_CREASE where none is drawn.
} yomp_vertex;

#define YOMP_NO_CREASE 1000.0f

/// Zero is empty.
typedef struct yomp_model {
    yomp_point origin;
    YOMP_ARRAY(yomp_vertex) vertices; ///< Three for each triangle.
    GLuint array, buffer;
} yomp_model;

/// Makes `vertices` what is drawn.
void yomp_model_upload(yomp_model *model);
/// Draws with the program in use, giving it the model's `origin` as seen from `eye`.
void yomp_model_draw(const yomp_model *model, GLuint program, yomp_point eye);
void yomp_model_free(yomp_model *model);

/// Each of these replaces the model's vertices, and returns false when memory runs out.
bool yomp_model_of_level(yomp_model *model, const yomp_world *world, yomp_point origin);
bool yomp_model_of_figure(yomp_model *model, const yomp_character_state *state);

#endif
