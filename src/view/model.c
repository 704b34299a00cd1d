#include "view/model.h"

#include "base/vector.h"

#include <stdlib.h>

static void create_buffer(yomp_model *model) {
    static const size_t OFFSETS[] = {offsetof(yomp_vertex, position), offsetof(yomp_vertex, normal),
                                     offsetof(yomp_vertex, colour), offsetof(yomp_vertex, creases)};
    glGenVertexArrays(1, &model->array);
    glGenBuffers(1, &model->buffer);
    glBindVertexArray(model->array);
    glBindBuffer(GL_ARRAY_BUFFER, model->buffer);
    for (int i = 0; i < YOMP_COUNT(OFFSETS); i++)
        yomp_shader_attribute((GLuint)i, 3, GL_FLOAT, sizeof(yomp_vertex), OFFSETS[i]);
}

void yomp_model_upload(yomp_model *model) {
    GLenum usage = model->array ? GL_DYNAMIC_DRAW : GL_STATIC_DRAW;
    if (!model->array)
        create_buffer(model);
    glBindBuffer(GL_ARRAY_BUFFER, model->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(model->vertices.count * sizeof(yomp_vertex)),
                 model->vertices.items, usage);
}

void yomp_model_draw(const yomp_model *model, GLuint program, yomp_point eye) {
    yomp_shader_set_vector(program, "origin", point_sub(model->origin, eye));
    glBindVertexArray(model->array);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)model->vertices.count);
}

void yomp_model_free(yomp_model *model) {
    glDeleteVertexArrays(1, &model->array);
    glDeleteBuffers(1, &model->buffer);
    free(model->vertices.items);
    *model = (yomp_model){0};
}
