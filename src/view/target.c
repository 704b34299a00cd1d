#include "view/target.h"

#include "base/system.h"

#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

enum { CHANNELS = 3 };

static GLuint attach(const yomp_target *target, GLenum attachment, GLenum format, int samples) {
    GLuint storage;
    glGenRenderbuffers(1, &storage);
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, target->width, target->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
    return storage;
}

static bool create_layer(const yomp_target *target, yomp_target_layer *layer, int samples, bool with_depth) {
    glGenFramebuffers(1, &layer->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, layer->framebuffer);
    layer->colour = attach(target, GL_COLOR_ATTACHMENT0, GL_RGBA8, samples);
    if (with_depth)
        layer->depth = attach(target, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static void free_layer(yomp_target_layer *layer) {
    glDeleteFramebuffers(1, &layer->framebuffer);
    glDeleteRenderbuffers(1, &layer->colour);
    glDeleteRenderbuffers(1, &layer->depth);
    *layer = (yomp_target_layer){0};
}

void yomp_target_free(yomp_target *target) {
    free_layer(&target->drawn);
    free_layer(&target->resolved);
    target->width = target->height = 0;
}

bool yomp_target_resize(yomp_target *target, int width, int height, yomp_error *error) {
    if (target->drawn.framebuffer && width == target->width && height == target->height)
        return true;
    yomp_target_free(target);
    target->width = width;
    target->height = height;
    if (create_layer(target, &target->drawn, target->samples, true) &&
        (target->samples == 0 || create_layer(target, &target->resolved, 0, false)))
        return true;
    yomp_target_free(target);
    return yomp_fail(error, "OpenGL cannot draw a picture of %dx%d pixels", width, height);
}

void yomp_target_bind(const yomp_target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->drawn.framebuffer);
    glViewport(0, 0, target->width, target->height);
}

static void copy_to(const yomp_target *target, GLuint framebuffer, int left, int bottom) {
    int width = target->width, height = target->height;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, width, height, left, bottom, left + width, bottom + height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

/// Samples can be merged only into the same format, which the window's need not be.
static void bind_finished_image(const yomp_target *target) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->drawn.framebuffer);
    if (target->samples == 0)
        return;
    copy_to(target, target->resolved.framebuffer, 0, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->resolved.framebuffer);
}

void yomp_target_copy_to_window(const yomp_target *target) {
    bind_finished_image(target);
    copy_to(target, 0, 0, 0);
}

void yomp_target_paste(const yomp_target *target, const yomp_target *page, int x, int y) {
    bind_finished_image(target);
    copy_to(target, page->drawn.framebuffer, x, page->height - y - target->height);
}

void yomp_target_stretch(const yomp_target *target, const yomp_target *over) {
    bind_finished_image(target);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, over->drawn.framebuffer);
    glBlitFramebuffer(0, 0, target->width, target->height, 0, 0, over->width, over->height,
                      GL_COLOR_BUFFER_BIT, GL_LINEAR);
}

static void add_bytes(void *text, void *bytes, int size) {
    yomp_text_add(text, bytes, (size_t)size);
}

uint8_t *yomp_target_read(const yomp_target *target) {
    size_t row = (size_t)target->width * CHANNELS;
    uint8_t *pixels = malloc(row * (size_t)(target->height + 1));
    if (!pixels)
        return NULL;
    bind_finished_image(target);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, target->width, target->height, GL_RGB, GL_UNSIGNED_BYTE, pixels);

    // OpenGL's rows run from the bottom up.
    uint8_t *spare = pixels + row * (size_t)target->height;
    for (uint8_t *top = pixels, *bottom = spare - row; top < bottom; top += row, bottom -= row) {
        memcpy(spare, top, row);
        memcpy(top, bottom, row);
        memcpy(bottom, spare, row);
    }
    return pixels;
}

bool yomp_target_write_png(const yomp_target *target, const char *path, yomp_error *error) {
    uint8_t *pixels = yomp_target_read(target);
    if (!pixels)
        return yomp_out_of_memory(error);
    yomp_text png = {0};
    bool encoded =
        stbi_write_png_to_func(add_bytes, &png, target->width, target->height, CHANNELS, pixels, 0);
    bool written = encoded && !png.failed ? yomp_write_file(path, png.bytes, png.size, true, error)
                                          : yomp_out_of_memory(error);
    yomp_text_free(&png);
    free(pixels);
    return written;
}
