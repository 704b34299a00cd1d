#include "view/gpu_puppet.h"

#include <limits.h>
#include <stb_image.h>
#include <stdio.h>

/// Pixels along an image's side. A few bytes of PNG can ask for gigabytes.
enum { LARGEST_IMAGE = 8192 };

static void describe_vertices(void) {
    size_t stride = sizeof(yomp_mesh_vertex);
    yomp_shader_attribute(0, 3, GL_FLOAT, stride, offsetof(yomp_mesh_vertex, position));
    yomp_shader_attribute(1, 3, GL_FLOAT, stride, offsetof(yomp_mesh_vertex, normal));
    yomp_shader_attribute(2, 2, GL_FLOAT, stride, offsetof(yomp_mesh_vertex, uv));
    yomp_shader_attribute(3, 4, GL_UNSIGNED_BYTE, stride, offsetof(yomp_mesh_vertex, colour));
    yomp_shader_attribute(4, 4, GL_UNSIGNED_SHORT, stride, offsetof(yomp_mesh_vertex, joints));
    yomp_shader_attribute(5, 4, GL_FLOAT, stride, offsetof(yomp_mesh_vertex, weights));
}

/// Gives each part its place, and `end` the place after the last.
static bool lay_out(yomp_gpu_puppet *gpu, const yomp_puppet *puppet, yomp_gpu_part *end) {
    gpu->parts = yomp_arena_take(&gpu->arena, (size_t)puppet->mesh_count * sizeof(yomp_gpu_part *));
    if (!gpu->parts)
        return false;
    for (int i = 0; i < puppet->mesh_count; i++) {
        const yomp_puppet_mesh *mesh = &puppet->meshes[i];
        gpu->parts[i] = yomp_arena_take(&gpu->arena, (size_t)mesh->part_count * sizeof *end);
        if (!gpu->parts[i])
            return false;
        for (int part = 0; part < mesh->part_count; part++) {
            gpu->parts[i][part] = *end;
            end->first_vertex += mesh->parts[part].vertex_count;
            end->first_index += mesh->parts[part].index_count;
        }
    }
    return true;
}

static void create_buffers(yomp_gpu_puppet *gpu, yomp_gpu_part end) {
    glGenVertexArrays(1, &gpu->array);
    glGenBuffers(1, &gpu->vertices);
    glGenBuffers(1, &gpu->indices);
    glBindVertexArray(gpu->array);
    glBindBuffer(GL_ARRAY_BUFFER, gpu->vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, gpu->indices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(end.first_vertex * sizeof(yomp_mesh_vertex)), NULL,
                 GL_STATIC_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(end.first_index * sizeof(uint32_t)), NULL,
                 GL_STATIC_DRAW);
    describe_vertices();
}

static void fill(GLenum buffer, size_t first, size_t count, size_t size, const void *items) {
    glBufferSubData(buffer, (GLintptr)(first * size), (GLsizeiptr)(count * size), items);
}

/// Four bytes a pixel, or NULL and the `cause`.
static stbi_uc *decode(const yomp_image *image, int *width, int *height, const char **cause) {
    GLint largest;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    largest = largest < LARGEST_IMAGE ? largest : LARGEST_IMAGE;
    *cause = "it is not a whole PNG or JPEG";
    if (image->size > INT_MAX || !stbi_info_from_memory(image->bytes, (int)image->size, width, height, NULL))
        return NULL;
    if (*width > largest || *height > largest) {
        *cause = "it is too large";
        return NULL;
    }
    return stbi_load_from_memory(image->bytes, (int)image->size, width, height, NULL, STBI_rgb_alpha);
}

static GLuint upload_image(const yomp_puppet *puppet, int image) {
    int width, height;
    const char *cause;
    stbi_uc *pixels = decode(&puppet->images[image], &width, &height, &cause);
    if (!pixels) {
        fprintf(stderr, "%s: images[%d] is left out: %s\n", puppet->path, image, cause);
        return 0;
    }
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    stbi_image_free(pixels);
    return texture;
}

bool yomp_gpu_puppet_upload(yomp_gpu_puppet *gpu, const yomp_puppet *puppet) {
    *gpu = (yomp_gpu_puppet){.hash = puppet->hash};
    size_t images = (size_t)puppet->image_count;
    gpu->textures = yomp_arena_take(&gpu->arena, images * sizeof(GLuint));
    bool *used = yomp_arena_take(&gpu->arena, images * sizeof(bool));
    yomp_gpu_part end = {0};
    if (!gpu->textures || !used || !lay_out(gpu, puppet, &end)) {
        yomp_gpu_puppet_free(gpu);
        return false;
    }
    create_buffers(gpu, end);
    for (int mesh = 0; mesh < puppet->mesh_count; mesh++)
        for (int i = 0; i < puppet->meshes[mesh].part_count; i++) {
            const yomp_mesh_part *part = &puppet->meshes[mesh].parts[i];
            yomp_gpu_part at = gpu->parts[mesh][i];
            fill(GL_ARRAY_BUFFER, at.first_vertex, part->vertex_count, sizeof *part->vertices,
                 part->vertices);
            fill(GL_ELEMENT_ARRAY_BUFFER, at.first_index, part->index_count, sizeof(uint32_t), part->indices);
            if (part->image >= 0)
                used[part->image] = true;
        }
    gpu->texture_count = puppet->image_count;
    for (int i = 0; i < puppet->image_count; i++)
        if (used[i] && puppet->images[i].size > 0)
            gpu->textures[i] = upload_image(puppet, i);
    return true;
}

void yomp_gpu_puppet_free(yomp_gpu_puppet *gpu) {
    glDeleteVertexArrays(1, &gpu->array);
    glDeleteBuffers(1, &gpu->vertices);
    glDeleteBuffers(1, &gpu->indices);
    glDeleteTextures(gpu->texture_count, gpu->textures);
    yomp_arena_free(&gpu->arena);
    *gpu = (yomp_gpu_puppet){0};
}
