#include "base/callbacks.h"

#include <stdio.h>

void yomp_log_line(const yomp_callbacks *host, yomp_log_level level, const char *format, ...) {
    if (!host->log)
        return;
    yomp_error line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line.message, sizeof line.message, format, arguments);
    va_end(arguments);
    host->log(host->user, level, line.message);
}

yomp_path_info yomp_inspect_content(const yomp_callbacks *host, const char *path) {
    if (!host->find_file)
        return yomp_inspect_path(path);
    yomp_file_info file = {0};
    bool found = host->find_file(host->user, path, &file);
    return found ? (yomp_path_info){YOMP_PATH_FILE, file.size, file.version} : (yomp_path_info){0};
}

bool yomp_read_content(const yomp_callbacks *host, const char *path, size_t limit, yomp_text *text,
                       yomp_error *error) {
    if (!host->find_file)
        return yomp_read_file(path, limit, text, error);
    yomp_path_info info = yomp_inspect_content(host, path);
    if (info.size > limit)
        return yomp_fail_too_large(error, path, limit);
    if (text->failed || !yomp_reserve(&text->bytes, &text->capacity, text->size + info.size + 1, 1))
        return yomp_out_of_memory(error);
    bool read = info.kind == YOMP_PATH_FILE && host->read_file &&
                host->read_file(host->user, path, text->bytes + text->size, info.size);
    text->size += read ? info.size : 0;
    text->bytes[text->size] = '\0';
    return read || yomp_fail_at(error, path, 1, "the host cannot read the file");
}
