#include "view/shader.h"

#include "base/error.h"
#include "base/vector.h"

static bool attach(GLuint program, GLenum stage, const yomp_shader_source *source, const char *constants,
                   yomp_error *error) {
    const char *parts[] = {"#version 330 core\n", constants, source->shared,
                           stage == GL_VERTEX_SHADER ? source->vertex : source->fragment};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, YOMP_COUNT(parts), parts, NULL);
    glCompileShader(shader);
    GLint compiled;
    char log[sizeof error->message] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader); // It lasts as long as the program does.
    return compiled || yomp_fail(error, "OpenGL cannot compile the %s shader: %s", source->name, log);
}

static bool link_program(GLuint program, const char *name, yomp_error *error) {
    glLinkProgram(program);
    GLint linked;
    char log[sizeof error->message] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || yomp_fail(error, "OpenGL cannot link the %s shader: %s", name, log);
}

GLuint yomp_shader_build(const yomp_shader_source *source, const char *constants, yomp_error *error) {
    GLuint program = glCreateProgram();
    if (attach(program, GL_VERTEX_SHADER, source, constants, error) &&
        attach(program, GL_FRAGMENT_SHADER, source, constants, error) &&
        link_program(program, source->name, error))
        return program;
    glDeleteProgram(program);
    return 0;
}

bool yomp_may_show(const yomp_projection *projection, yomp_vec3 centre, float radius) {
    for (int side = 0; side < 4; side++) {
        float sign = side % 2 ? -1 : 1;
        yomp_vec3 inward = vec3_add_scaled(projection->rows[3].axis, projection->rows[side / 2].axis, sign);
        float offset = projection->rows[3].offset + sign * projection->rows[side / 2].offset;
        if (vec3_dot(inward, centre) + offset < -radius * vec3_length(inward))
            return false;
    }
    return true;
}

void yomp_shader_set_whole(GLuint program, const char *name, int value) {
    glUniform1i(glGetUniformLocation(program, name), value);
}

void yomp_shader_set_vector(GLuint program, const char *name, yomp_vec3 value) {
    glUniform3f(glGetUniformLocation(program, name), value.x, value.y, value.z);
}

void yomp_shader_set_matrices(GLuint program, const char *name, int count, const yomp_projection *matrices) {
    glUniformMatrix4fv(glGetUniformLocation(program, name), count, GL_TRUE, (const float *)matrices);
}

void yomp_shader_attribute(GLuint location, int count, GLenum type, size_t stride, size_t offset) {
    glEnableVertexAttribArray(location);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
    const void *start = (const void *)offset;
    glVertexAttribPointer(location, count, type, type == GL_UNSIGNED_BYTE, (GLsizei)stride, start);
}
