// Building OpenGL programs, and setting their uniforms by name.
#ifndef YOMP_VIEW_SHADER_H
#define YOMP_VIEW_SHADER_H

#include "yomp.h"

#include <epoxy/gl.h>

/// GLSL written as code rather than as quoted lines.
#define YOMP_GLSL(...) #__VA_ARGS__

/// Each row gives one coordinate of a point: its dot product with `axis`, plus `offset`.
typedef struct yomp_projection {
    struct {
        yomp_vec3 axis;
        float offset;
    } rows[4];
} yomp_projection;

/// Whether a ball may reach between the four sides of a projection.
bool yomp_may_show(const yomp_projection *projection, yomp_vec3 centre, float radius);

typedef struct yomp_shader_source {
    const char *name;   ///< For error messages.
    const char *shared; ///< Goes before both stages.
    const char *vertex, *fragment;
} yomp_shader_source;

/// 0 on failure. `constants` is GLSL that goes before all else.
GLuint yomp_shader_build(const yomp_shader_source *source, const char *constants, yomp_error *error);

void yomp_shader_set_whole(GLuint program, const char *name, int value);
void yomp_shader_set_vector(GLuint program, const char *name, yomp_vec3 value);
void yomp_shader_set_matrices(GLuint program, const char *name, int count, const yomp_projection *matrices);
/// Describes one attribute of the bound vertex buffer. Bytes are read as fractions of their range, and shorts
/// as whole numbers.
void yomp_shader_attribute(GLuint location, int count, GLenum type, size_t stride, size_t offset);

#endif
