#include "view/mesh.h"

#include "base/vector.h"

#include <stdlib.h>

static void create_buffer(yomp_mesh *mesh) {
    static const size_t OFFSETS[] = {offsetof(yomp_vertex, position), offsetof(yomp_vertex, normal),
                                     offsetof(yomp_vertex, colour), offsetof(yomp_vertex, creases)};
    glGenVertexArrays(1, &mesh->array);
    glGenBuffers(1, &mesh->buffer);
    glBindVertexArray(mesh->array);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->buffer);
    for (int i = 0; i < YOMP_COUNT(OFFSETS); i++)
        yomp_shader_attribute((GLuint)i, 3, GL_FLOAT, sizeof(yomp_vertex), OFFSETS[i]);
}

void yomp_mesh_upload(yomp_mesh *mesh) {
    GLenum usage = mesh->array ? GL_DYNAMIC_DRAW : GL_STATIC_DRAW;
    if (!mesh->array)
        create_buffer(mesh);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(mesh->vertices.count * sizeof(yomp_vertex)),
                 mesh->vertices.items, usage);
}

void yomp_mesh_draw(const yomp_mesh *mesh, GLuint program, yomp_point eye) {
    yomp_shader_set_vector(program, "origin", point_sub(mesh->origin, eye));
    glBindVertexArray(mesh->array);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)mesh->vertices.count);
}

void yomp_mesh_free(yomp_mesh *mesh) {
    glDeleteVertexArrays(1, &mesh->array);
    glDeleteBuffers(1, &mesh->buffer);
    free(mesh->vertices.items);
    *mesh = (yomp_mesh){0};
}
