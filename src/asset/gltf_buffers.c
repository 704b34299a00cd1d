// The bytes behind a buffer view: the GLB's own, a data URI, or a file beside the model.
#include "asset/gltf_file.h"

#include <string.h>

// ---- URIs

static int base64_digit(char c) {
    if (yomp_is_letter(c))
        return c >= 'a' ? 26 + c - 'a' : c - 'A';
    return yomp_is_digit(c) ? 52 + c - '0' : c == '+' ? 62 : c == '/' ? 63 : -1;
}

static int hex_digit(char c) {
    c = yomp_lower(c);
    return yomp_is_digit(c) ? c - '0' : c >= 'a' && c <= 'f' ? 10 + c - 'a' : -1;
}

static bool is_data(const char *uri) {
    for (const char *wanted = "data:"; *wanted; wanted++, uri++)
        if (yomp_lower(*uri) != *wanted)
            return false;
    return true;
}

static yomp_gltf_bytes decode_data(yomp_json *json, const cJSON *uri) {
    const char *mark = strstr(uri->valuestring, ";base64,");
    if (!mark) {
        yomp_json_fault(json, uri, "is a data URI that is not in base64");
        return (yomp_gltf_bytes){0};
    }
    const char *next = mark + strlen(";base64,");
    unsigned char *bytes = yomp_json_take(json, strlen(next) / 4 + 1, 3);
    size_t size = 0;
    for (unsigned bits = 0, held = 0; bytes && base64_digit(*next) >= 0; next++) {
        bits = bits << 6 | (unsigned)base64_digit(*next);
        held += 6;
        if (held >= 8) {
            held -= 8;
            bytes[size++] = (unsigned char)(bits >> held);
        }
    }
    if (next[strspn(next, "=")])
        yomp_json_fault(json, uri, "is not base64 at character %td", next - uri->valuestring + 1);
    return (yomp_gltf_bytes){bytes, size};
}

/// A % that starts no escape stands for itself, since not every exporter encodes names.
static void decode_percents(const char *uri, char *name) {
    while (*uri) {
        bool escape = *uri == '%' && hex_digit(uri[1]) >= 0 && hex_digit(uri[2]) >= 0;
        int code = escape ? hex_digit(uri[1]) * 16 + hex_digit(uri[2]) : 0;
        *name++ = (char)(code ? code : *uri);
        uri += code ? 3 : 1;
    }
}

static yomp_gltf_bytes read_file(yomp_gltf *file, const cJSON *uri, bool is_needed) {
    yomp_json *json = &file->json;
    const char *given = uri->valuestring;
    char *name = yomp_json_take(json, strlen(given) + 1, 1);
    if (!name)
        return (yomp_gltf_bytes){0};
    decode_percents(given, name);
    bool has_scheme = given[strcspn(given, ":/")] == ':';
    yomp_text content = {0};
    yomp_error cause;
    bool is_relative = !has_scheme && name[0] != '/' && name[0] != '\\';
    if (!is_relative)
        yomp_fail(&cause, "is '%.80s', but only a relative path or a data URI is read", given);
    bool read = is_relative && file->source->read_beside(file->source->context, name, &content, &cause);
    const char *opening = is_relative ? "cannot be read: " : "";
    if (!read && (is_needed || yomp_was_out_of_memory(&cause)))
        yomp_json_fault(json, uri, "%s%s", opening, cause.message);
    else if (!read)
        yomp_json_warn(json, uri, "%s%s", opening, cause.message);
    else if ((file->buffer_bytes += content.size) > YOMP_MAX_MODEL_BYTES)
        yomp_json_fault(json, uri, "takes the buffers past the limit of %d MB", YOMP_MAX_MODEL_BYTES >> 20);
    unsigned char *kept = yomp_json_take(json, content.size, 1);
    yomp_gltf_bytes bytes = {kept, content.size};
    if (kept)
        memcpy(kept, yomp_text_string(&content), content.size);
    yomp_text_free(&content);
    return bytes;
}

yomp_gltf_bytes yomp_gltf_read_uri(yomp_gltf *file, const cJSON *uri, bool is_needed) {
    return is_data(uri->valuestring) ? decode_data(&file->json, uri) : read_file(file, uri, is_needed);
}

// ---- Buffers and views

static yomp_gltf_bytes load_buffer(yomp_gltf *file, size_t index) {
    yomp_json *json = &file->json;
    const cJSON *buffer = file->buffers.items[index];
    const cJSON *uri = yomp_json_find(json, buffer, "uri", cJSON_String);
    const cJSON *length = yomp_json_need(json, buffer, "byteLength", cJSON_Number);
    size_t size = yomp_json_whole(json, length, 0);
    yomp_gltf_bytes bytes = file->binary_chunk;
    if (uri)
        bytes = yomp_gltf_read_uri(file, uri, true);
    else if (index != 0 || !bytes.start)
        yomp_json_fault(json, buffer, "has no 'uri', and no GLB chunk holds it");
    if (size > bytes.size)
        yomp_json_fault(json, length, "is %zu, but the data has only %zu bytes", size, bytes.size);
    return (yomp_gltf_bytes){bytes.start, size};
}

void yomp_gltf_open_buffer_files(yomp_gltf *file) {
    for (size_t i = 0; !file->json.failed && i < file->buffers.count; i++) {
        const cJSON *uri = yomp_json_find(&file->json, file->buffers.items[i], "uri", cJSON_String);
        if (uri && !is_data(uri->valuestring) && !file->open_buffers[i].start)
            file->open_buffers[i] = load_buffer(file, i);
    }
}

static void load_view(yomp_gltf *file, const cJSON *view, yomp_gltf_view *loaded) {
    yomp_json *json = &file->json;
    uint64_t offset = yomp_json_whole(json, yomp_json_find(json, view, "byteOffset", cJSON_Number), 0);
    size_t size = yomp_json_whole(json, yomp_json_need(json, view, "byteLength", cJSON_Number), 0);
    size_t stride = yomp_json_whole(json, yomp_json_find(json, view, "byteStride", cJSON_Number), 0);
    size_t index;
    if (!yomp_json_index(json, yomp_json_need(json, view, "buffer", cJSON_Number), &file->buffers, &index))
        return;
    yomp_gltf_bytes *buffer = &file->open_buffers[index];
    if (!buffer->start)
        *buffer = load_buffer(file, index);
    if (offset + size > buffer->size)
        yomp_json_fault(json, view, "runs past the end of buffers[%zu], which has %zu bytes", index,
                        buffer->size);
    if (!json->failed)
        *loaded = (yomp_gltf_view){{buffer->start + offset, size}, stride};
}

const yomp_gltf_view *yomp_gltf_open_view(yomp_gltf *file, const cJSON *reference) {
    size_t index;
    if (!yomp_json_index(&file->json, reference, &file->views, &index))
        return NULL;
    yomp_gltf_view *view = &file->open_views[index];
    if (!view->bytes.start)
        load_view(file, file->views.items[index], view);
    return file->json.failed ? NULL : view;
}
