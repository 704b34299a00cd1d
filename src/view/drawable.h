// Coloured triangles, built in memory and drawn by OpenGL.
#ifndef YOMP_VIEW_DRAWABLE_H
#define YOMP_VIEW_DRAWABLE_H

#include "base/memory.h"
#include "base/vector.h"
#include "view/shader.h"
#include "view/traces.h"
#include "view/troupe.h"
#include "world/looks.h"

typedef struct yomp_vertex {
    yomp_vec3 position; ///< From the drawable's origin.
    yomp_vec3 normal, colour;
    float creases[3]; ///< Metres to each side of its triangle, or YOMP_NO_CREASE where none is drawn.
    float opacity;    ///< Of a trace.
} yomp_vertex;

#define YOMP_NO_CREASE 1000.0f
#define YOMP_HERO_COLOUR ((yomp_vec3){1.0f, 0.5f, 0.14f})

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
/// Binds it to be drawn in parts, standing `at` a place. `paint`, unless NULL, replaces its colours.
void yomp_drawable_place(const yomp_drawable *drawable, GLuint program, const yomp_stead *at, yomp_point eye,
                         const yomp_vec3 *paint);
void yomp_drawable_free(yomp_drawable *drawable);

/// Each of these replaces the drawable's vertices, and returns false when memory runs out.
bool yomp_drawable_of_level(yomp_drawable *drawable, const yomp_world *world, yomp_point origin);
/// It is empty for one that has a model of its own.
bool yomp_drawable_of_hero(yomp_drawable *model, const yomp_likeness *hero);

/// A box with rounded edges.
typedef struct yomp_rounded_box {
    yomp_vec3 centre;
    yomp_vec3 half_size; ///< Before rounding: a capsule's has only a height, and a ball's is zero.
    float rounding;
    yomp_vec3 colour;
} yomp_rounded_box;

/// Steps in a quarter of a circle.
typedef enum yomp_detail {
    YOMP_ROUGH = 1,
    YOMP_COARSE = 2,
    YOMP_MIDDLING = 4,
    YOMP_SMOOTH = 6,
    YOMP_FINEST = 14
} yomp_detail;

/// Each of these adds to the vertices, and returns false when memory runs out.
bool yomp_drawable_add_quad(yomp_drawable *model, yomp_vertex a, yomp_vertex b, yomp_vertex c, yomp_vertex d);
bool yomp_drawable_add_part(yomp_drawable *model, const yomp_rounded_box *shape, const yomp_axes *axes,
                            yomp_detail detail, float opacity);
/// As its capsule or as a ball; in `colour`, unless its look has one.
bool yomp_drawable_add_body(yomp_drawable *model, const yomp_likeness *likeness, yomp_vec3 colour,
                            yomp_detail detail);
bool yomp_drawable_add_ball(yomp_drawable *model, const yomp_likeness *likeness, yomp_vec3 colour);
bool yomp_drawable_add_ladder(yomp_drawable *model, const yomp_ladder *ladder);
/// A solid or a prop, in its own frame.
bool yomp_drawable_add_thing(yomp_drawable *model, const yomp_world *world, size_t index);
/// The troupe, which may be NULL, projectiles and dropped weapons: all that has no model of its own.
bool yomp_drawable_add_props(yomp_drawable *model, const yomp_world *world, const yomp_troupe *troupe,
                             yomp_vec3 up);
/// A round stand under a character.
bool yomp_drawable_add_plinth(yomp_drawable *model, const yomp_character_state *state);
bool yomp_drawable_add_traces(yomp_drawable *model, const yomp_traces *traces, double time);
/// Flat and glowing, for a drawable whose origin is the camera.
bool yomp_drawable_add_disc(yomp_drawable *model, yomp_vec3 centre, yomp_vec3 normal, float radius,
                            yomp_vec3 colour, float opacity);
/// A disc that faces the origin, and stays a few pixels wide.
bool yomp_drawable_add_dot(yomp_drawable *model, yomp_point at, float radius, yomp_vec3 colour,
                           float opacity);
/// A ribbon that faces the drawable's origin, and stays a few pixels wide however far it is from there.
bool yomp_drawable_add_line(yomp_drawable *model, yomp_point from, yomp_point to, float radius,
                            yomp_vec3 colour, float opacity);

#endif
