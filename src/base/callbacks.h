// The host's log and files, or the library's own ways where it has given none.
#ifndef YOMP_BASE_CALLBACKS_H
#define YOMP_BASE_CALLBACKS_H

#include "base/system.h"

void yomp_log_line(const yomp_callbacks *host, yomp_log_level level, const char *format, ...) YOMP_PRINTF(3);

/// yomp_inspect_path and yomp_read_file, for content.
yomp_path_info yomp_inspect_content(const yomp_callbacks *host, const char *path);
bool yomp_read_content(const yomp_callbacks *host, const char *path, size_t limit, yomp_text *text,
                       yomp_error *error);

#endif
