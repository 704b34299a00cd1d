// All that the library asks of the operating system: files, folders, clocks and threads.
#ifndef YOMP_BASE_SYSTEM_H
#define YOMP_BASE_SYSTEM_H

#include "base/text.h"

typedef enum yomp_path_kind {
    YOMP_PATH_ABSENT,
    YOMP_PATH_FILE,
    YOMP_PATH_FOLDER,
    YOMP_PATH_OTHER
} yomp_path_kind;

typedef struct yomp_path_info {
    yomp_path_kind kind;
    uint64_t size;
    uint64_t stamp; ///< Changes with any write, even one that puts the modification time back.
} yomp_path_info;

yomp_path_info yomp_inspect_path(const char *path);
/// Adds the absolute path of something that exists, through any links.
bool yomp_add_real_path(yomp_text *text, const char *path, yomp_error *error);
/// Adds the file's bytes to `text`. Anything but a plain file of at most `limit` bytes is refused.
bool yomp_read_file(const char *path, size_t limit, yomp_text *text, yomp_error *error);
/// Writes all of the file or none of it, making its folders. Unless `replace`, it must be new.
bool yomp_write_file(const char *path, const void *bytes, size_t size, bool replace, yomp_error *error);
/// The same for a user's own file, which keeps its permissions and any links to it. It is refused unless
/// the file still has the `stamp` that it had before it was read, which is 0 for one that was absent.
bool yomp_rewrite_file(const char *path, const void *bytes, size_t size, uint64_t stamp, yomp_error *error);
/// Visits each entry that is not hidden, in no stated order.
void yomp_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user);

/// A file that is written bit by bit. Each write reaches the system at once, so it outlives a crash.
typedef struct yomp_stream yomp_stream;

/// Empties the file, or makes it and its folders.
yomp_stream *yomp_stream_open(const char *path, yomp_error *error);
bool yomp_stream_write(yomp_stream *stream, uint64_t offset, const void *bytes, size_t size,
                       yomp_error *error);
void yomp_stream_close(yomp_stream *stream);

/// An aligned block of the C library's heap, on large pages if it is big. NULL where there is no such thing.
void *yomp_take_pages(size_t size, size_t alignment);

/// Only a hint, for a big block of malloc's.
void yomp_prefer_large_pages(void *block, size_t size);

/// Processor time used by the calling thread, in seconds.
double yomp_thread_seconds(void);

/// Threads that wait to run one job side by side.
typedef struct yomp_pool yomp_pool;

yomp_pool *yomp_pool_create(int workers);
void yomp_pool_destroy(yomp_pool *pool);
/// Runs `job` once for each worker, with the caller as worker 0, and waits for them all.
void yomp_pool_run(yomp_pool *pool, yomp_job *job, void *context);

#endif
