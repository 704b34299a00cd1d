#include "view/drawable.h"

#include "base/vector.h"

#include <stdlib.h>

static void create_buffer(yomp_drawable *drawable) {
    static const size_t OFFSETS[] = {offsetof(yomp_vertex, position), offsetof(yomp_vertex, normal),
                                     offsetof(yomp_vertex, colour), offsetof(yomp_vertex, creases)};
    glGenVertexArrays(1, &drawable->array);
    glGenBuffers(1, &drawable->buffer);
    glBindVertexArray(drawable->array);
    glBindBuffer(GL_ARRAY_BUFFER, drawable->buffer);
    for (int i = 0; i < YOMP_COUNT(OFFSETS); i++)
        yomp_shader_attribute((GLuint)i, 3, GL_FLOAT, sizeof(yomp_vertex), OFFSETS[i]);
    yomp_shader_attribute(YOMP_COUNT(OFFSETS), 1, GL_FLOAT, sizeof(yomp_vertex),
                          offsetof(yomp_vertex, opacity));
}

void yomp_drawable_upload(yomp_drawable *drawable) {
    GLenum usage = drawable->array ? GL_DYNAMIC_DRAW : GL_STATIC_DRAW;
    if (!drawable->array)
        create_buffer(drawable);
    glBindBuffer(GL_ARRAY_BUFFER, drawable->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(drawable->vertices.count * sizeof(yomp_vertex)),
                 drawable->vertices.items, usage);
}

void yomp_drawable_place(const yomp_drawable *drawable, GLuint program, const yomp_stead *at, yomp_point eye,
                         const yomp_vec3 *paint) {
    const yomp_vec3 turn[] = {at->right, at->up, at->back};
    yomp_vec3 colour = paint ? *paint : vec3(0, 0, 0);
    glUniformMatrix3fv(glGetUniformLocation(program, "turn"), 1, GL_FALSE, (const float *)turn);
    glUniform4f(glGetUniformLocation(program, "repaint"), colour.x, colour.y, colour.z, paint ? 1 : 0);
    yomp_shader_set_vector(program, "origin", point_sub(at->position, eye));
    glBindVertexArray(drawable->array);
}

void yomp_drawable_draw(const yomp_drawable *drawable, GLuint program, yomp_point eye) {
    yomp_axes axes = axes_of_world();
    yomp_drawable_place(drawable, program, &(yomp_stead){drawable->origin, axes.right, axes.up, axes.back},
                        eye, NULL);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)drawable->vertices.count);
}

void yomp_drawable_free(yomp_drawable *drawable) {
    glDeleteVertexArrays(1, &drawable->array);
    glDeleteBuffers(1, &drawable->buffer);
    free(drawable->vertices.items);
    *drawable = (yomp_drawable){0};
}
