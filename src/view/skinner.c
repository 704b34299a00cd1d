#include "view/skinner.h"

#include <stdlib.h>

/// Texture units. The shadow maps and the canvas have unit 0.
enum { BONE_UNIT = 1, IMAGE_UNIT = 2 };
/// The attributes of an instance, after those of a vertex.
enum { PLACE_ATTRIBUTE = 6, DYE_ATTRIBUTE = 7 };
/// A puppet goes after this many frames undrawn: its file was saved over, or its weapon put away for good.
enum { FRAMES_KEPT = 600 };

void yomp_skinner_open(yomp_skinner *skinner) {
    // 512 bones are more than OpenGL 3.3 promises room for in uniforms, so they go in a texture.
    glGenBuffers(1, &skinner->bone_buffer);
    glBindBuffer(GL_TEXTURE_BUFFER, skinner->bone_buffer);
    glGenTextures(1, &skinner->bone_texture);
    glGenBuffers(1, &skinner->instance_buffer);
    glGenSamplers(1, &skinner->sampler);
}

void yomp_skinner_close(yomp_skinner *skinner) {
    for (size_t i = 0; i < skinner->kept.count; i++)
        yomp_gpu_puppet_free(&skinner->kept.items[i].gpu);
    free(skinner->kept.items);
    glDeleteSamplers(1, &skinner->sampler);
    glDeleteTextures(1, &skinner->bone_texture);
    glDeleteBuffers(1, &skinner->bone_buffer);
    glDeleteBuffers(1, &skinner->instance_buffer);
    *skinner = (yomp_skinner){0};
}

static yomp_kept_puppet *find_kept(const yomp_skinner *skinner, const yomp_puppet *puppet) {
    for (size_t i = 0; i < skinner->kept.count; i++)
        if (skinner->kept.items[i].gpu.hash == puppet->hash)
            return &skinner->kept.items[i];
    return NULL;
}

static yomp_kept_puppet *add_kept(yomp_skinner *skinner, const yomp_puppet *puppet) {
    if (!YOMP_RESERVE(skinner->kept, skinner->kept.count + 1))
        return NULL;
    yomp_kept_puppet *kept = &skinner->kept.items[skinner->kept.count];
    if (!yomp_gpu_puppet_upload(&kept->gpu, puppet))
        return NULL;
    skinner->kept.count++;
    return kept;
}

static void discard_undrawn(yomp_skinner *skinner) {
    yomp_kept_puppet *kept = skinner->kept.items;
    for (size_t i = skinner->kept.count; i-- > 0;)
        if (skinner->frame - kept[i].last_frame > FRAMES_KEPT) {
            yomp_gpu_puppet_free(&kept[i].gpu);
            kept[i] = kept[--skinner->kept.count];
        }
}

bool yomp_skinner_prepare(yomp_skinner *skinner, const yomp_cast *cast) {
    skinner->frame++;
    for (size_t i = 0; i < cast->pieces.count; i++) {
        const yomp_puppet *puppet = cast->pieces.items[i].puppet;
        yomp_kept_puppet *kept = find_kept(skinner, puppet);
        kept = kept ? kept : add_kept(skinner, puppet);
        if (!kept)
            return false;
        kept->last_frame = skinner->frame;
    }
    discard_undrawn(skinner);

    glBindBuffer(GL_ARRAY_BUFFER, skinner->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(cast->instances.count * sizeof(yomp_instance)),
                 cast->instances.items, GL_STREAM_DRAW);
    glBindBuffer(GL_TEXTURE_BUFFER, skinner->bone_buffer);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(cast->bones.count * sizeof(yomp_bone)), cast->bones.items,
                 GL_STREAM_DRAW);
    glActiveTexture(GL_TEXTURE0 + BONE_UNIT);
    glBindTexture(GL_TEXTURE_BUFFER, skinner->bone_texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, skinner->bone_buffer);
    glActiveTexture(GL_TEXTURE0);
    return true;
}

static void bind_image(GLuint sampler, GLuint texture, const yomp_mesh_part *part) {
    glActiveTexture(GL_TEXTURE0 + IMAGE_UNIT);
    glBindTexture(GL_TEXTURE_2D, texture);
    glActiveTexture(GL_TEXTURE0);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, part->nearest ? GL_NEAREST : GL_LINEAR);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
                        part->nearest ? GL_NEAREST : GL_LINEAR_MIPMAP_NEAREST);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, part->clamps[0] ? GL_CLAMP_TO_EDGE : GL_REPEAT);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, part->clamps[1] ? GL_CLAMP_TO_EDGE : GL_REPEAT);
}

/// OpenGL 3.3 cannot start a draw at any instance but the first, so the attributes move instead.
static void point_at_instance(const yomp_skinner *skinner, int first) {
    size_t stride = sizeof(yomp_instance), start = (size_t)first * stride;
    glBindBuffer(GL_ARRAY_BUFFER, skinner->instance_buffer);
    yomp_shader_attribute(PLACE_ATTRIBUTE, 4, GL_FLOAT, stride, start + offsetof(yomp_instance, origin));
    yomp_shader_attribute(DYE_ATTRIBUTE, 4, GL_FLOAT, stride, start + offsetof(yomp_instance, dye));
    glVertexAttribDivisor(PLACE_ATTRIBUTE, 1);
    glVertexAttribDivisor(DYE_ATTRIBUTE, 1);
}

/// With `culls`, it leaves out the back faces of one-sided parts.
static void draw_batch(const yomp_skinner *skinner, const yomp_batch *batch, GLuint program, bool culls) {
    const yomp_drawn_part *piece = batch->model;
    const yomp_gpu_puppet *gpu = &find_kept(skinner, piece->puppet)->gpu;
    glBindVertexArray(gpu->array);
    point_at_instance(skinner, batch->first);
    yomp_shader_set_whole(program, "skinned", piece->skinned);
    glFrontFace(piece->mirrored ? GL_CW : GL_CCW);

    const yomp_puppet_mesh *mesh = &piece->puppet->meshes[piece->mesh];
    for (int i = 0; i < mesh->part_count; i++) {
        const yomp_mesh_part *part = &mesh->parts[i];
        GLuint texture = part->image >= 0 ? gpu->textures[part->image] : 0;
        if (texture)
            bind_image(skinner->sampler, texture, part);
        yomp_shader_set_whole(program, "textured", texture != 0);
        glUniform4fv(glGetUniformLocation(program, "base_colour"), 1, part->colour);
        glUniform1f(glGetUniformLocation(program, "cutoff"), part->cutoff);
        (culls && !part->two_sided ? glEnable : glDisable)(GL_CULL_FACE);
        yomp_gpu_part at = gpu->parts[piece->mesh][i];
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
        const void *offset = (const void *)(at.first_index * sizeof(uint32_t));
        glDrawElementsInstancedBaseVertex(GL_TRIANGLES, (GLsizei)part->index_count, GL_UNSIGNED_INT, offset,
                                          batch->count, (GLint)at.first_vertex);
    }
}

void yomp_skinner_draw(const yomp_skinner *skinner, const yomp_cast *cast, yomp_cast_pass pass,
                       GLuint program) {
    yomp_shader_set_whole(program, "bones", BONE_UNIT);
    yomp_shader_set_whole(program, "image", IMAGE_UNIT);
    glBindSampler(IMAGE_UNIT, skinner->sampler);
    for (size_t i = 0; i < cast->passes[pass].count; i++)
        draw_batch(skinner, &cast->passes[pass].items[i], program,
                   pass == YOMP_BODIES || pass == YOMP_PHANTOMS);
    glDisable(GL_CULL_FACE);
}
