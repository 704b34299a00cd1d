#define _DEFAULT_SOURCE
#define _FILE_OFFSET_BITS 64
#include "base/system.h"

#include "base/hash.h"

#include <dirent.h>
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

// MinGW has the rest of what is asked of POSIX here.
#ifdef _WIN32
#include <io.h>
#include <windows.h>

static int64_t moment_changed(const struct stat *status) {
    return status->st_mtime;
}

static char *resolve(const char *path) {
    return access(path, F_OK) == 0 ? _fullpath(NULL, path, 0) : NULL;
}

static void make_folder(const char *path) {
    mkdir(path);
}

static bool rename_over(const char *from, const char *to) {
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}

/// A new file takes its folder's permissions.
static bool take_permissions(FILE *file, const struct stat *like) {
    (void)file, (void)like;
    return true;
}

static bool reach_disk(FILE *file) {
    return _commit(fileno(file)) == 0;
}

/// Its aligned blocks cannot be given to free.
void *yomp_take_pages(size_t size, size_t alignment) {
    (void)size, (void)alignment;
    return NULL;
}

void yomp_prefer_large_pages(void *block, size_t size) {
    (void)block, (void)size;
}
#else
#include <sys/mman.h>

static int64_t moment_changed(const struct stat *status) {
    return (int64_t)((uint64_t)status->st_ctim.tv_sec * 1000000000 + (uint64_t)status->st_ctim.tv_nsec);
}

static char *resolve(const char *path) {
    return realpath(path, NULL);
}

static void make_folder(const char *path) {
    mkdir(path, 0777);
}

static bool rename_over(const char *from, const char *to) {
    return rename(from, to) == 0;
}

static bool take_permissions(FILE *file, const struct stat *like) {
    return fchmod(fileno(file), like->st_mode & 07777) == 0;
}

static bool reach_disk(FILE *file) {
    return fsync(fileno(file)) == 0;
}

void *yomp_take_pages(size_t size, size_t alignment) {
    const size_t large_page = (size_t)2 << 20;
    void *block;
    if (posix_memalign(&block, size < large_page ? alignment : large_page, size) != 0)
        return NULL;
#ifdef MADV_HUGEPAGE
    if (size >= large_page)
        madvise(block, size, MADV_HUGEPAGE);
#endif
    return block;
}

void yomp_prefer_large_pages(void *block, size_t size) {
#ifdef MADV_HUGEPAGE
    size_t into_page = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)block - into_page, size + into_page, MADV_HUGEPAGE);
#else
    (void)block, (void)size;
#endif
}
#endif

yomp_path_info yomp_inspect_path(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return (yomp_path_info){0};
    int64_t marks[] = {status.st_size, (int64_t)status.st_ino, moment_changed(&status)};
    yomp_path_kind other = S_ISDIR(status.st_mode) ? YOMP_PATH_FOLDER : YOMP_PATH_OTHER;
    return (yomp_path_info){S_ISREG(status.st_mode) ? YOMP_PATH_FILE : other, (uint64_t)status.st_size,
                            yomp_hash(0, marks, sizeof marks)};
}

bool yomp_add_real_path(yomp_text *text, const char *path, yomp_error *error) {
    char *real = resolve(path);
    if (!real)
        return yomp_fail(error, "cannot find %s: %s", path, strerror(errno));
    yomp_text_add(text, real, strlen(real));
    free(real);
    return !text->failed || yomp_out_of_memory(error);
}

bool yomp_read_file(const char *path, size_t limit, yomp_text *text, yomp_error *error) {
    yomp_path_info info = yomp_inspect_path(path);
    if (info.kind == YOMP_PATH_FOLDER || info.kind == YOMP_PATH_OTHER)
        return yomp_fail_at(error, path, 1, "this is not a plain file");
    if (info.size > limit)
        return yomp_fail_too_large(error, path, limit);
    FILE *file = fopen(path, "rb");
    if (!file)
        return yomp_fail_at(error, path, 1, "cannot read the file: %s", strerror(errno));
    char chunk[16384];
    size_t got;
    do {
        got = fread(chunk, 1, sizeof chunk, file);
        yomp_text_add(text, chunk, got);
    } while (got == sizeof chunk && text->size <= limit && !text->failed);
    bool whole = feof(file) && !ferror(file);
    fclose(file);
    if (text->failed)
        return yomp_out_of_memory(error);
    return whole || yomp_fail_at(error, path, 1, "cannot read the file to its end");
}

/// A folder that cannot be made shows when the file is opened.
static void make_folders_for(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        make_folder(path);
        *slash = '/';
    }
}

static bool write_whole(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    bool written = fwrite(bytes, 1, size, file) == size;
    return fclose(file) == 0 && written;
}

bool yomp_write_file(const char *path, const void *bytes, size_t size, bool replace, yomp_error *error) {
    yomp_path_kind existing = yomp_inspect_path(path).kind;
    if (existing != YOMP_PATH_ABSENT && !replace)
        return yomp_fail(error, "%s already exists", path);
    // A device or a pipe must not be renamed over.
    if (existing == YOMP_PATH_OTHER)
        return write_whole(path, bytes, size) ||
               yomp_fail(error, "cannot write %s: %s", path, strerror(errno));
    yomp_text aside = {0};
    yomp_text_print(&aside, "%s.%ld.part", path, (long)getpid());
    if (aside.failed)
        return yomp_out_of_memory(error);
    make_folders_for(aside.bytes);
    bool done = write_whole(aside.bytes, bytes, size) && rename_over(aside.bytes, path);
    if (!done) {
        yomp_fail(error, "cannot write %s: %s", path, strerror(errno));
        remove(aside.bytes);
    }
    yomp_text_free(&aside);
    return done;
}

static bool write_lasting(const char *path, const void *bytes, size_t size, const struct stat *like) {
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    bool written = (!like || take_permissions(file, like)) && fwrite(bytes, 1, size, file) == size &&
                   fflush(file) == 0 && reach_disk(file);
    return fclose(file) == 0 && written;
}

bool yomp_rewrite_file(const char *path, const void *bytes, size_t size, uint64_t stamp, yomp_error *error) {
    struct stat status;
    bool present = stat(path, &status) == 0;
    if (present && (!(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) || access(path, W_OK) != 0))
        return yomp_fail(error, "cannot write %s: it is read-only", path);
    char *real = present ? resolve(path) : NULL;
    const char *target = real ? real : path;
    yomp_text aside = {0};
    yomp_text_print(&aside, "%s.%ld.part", target, (long)getpid());
    bool done = !aside.failed || yomp_out_of_memory(error);
    if (done) {
        make_folders_for(aside.bytes);
        bool written = write_lasting(aside.bytes, bytes, size, present ? &status : NULL);
        if (written && yomp_inspect_path(path).stamp != stamp)
            done =
                yomp_fail(error, "%s has just been changed by another program, so it was left alone", path);
        else if (!written || !rename_over(aside.bytes, target))
            done = yomp_fail(error, "cannot write %s: %s", path, strerror(errno));
        if (!done)
            remove(aside.bytes);
    }
    yomp_text_free(&aside);
    free(real);
    return done;
}

struct yomp_stream {
    FILE *file;
    char path[];
};

yomp_stream *yomp_stream_open(const char *path, yomp_error *error) {
    yomp_stream *stream = yomp_allocate(sizeof *stream + strlen(path) + 1);
    if (!stream) {
        yomp_out_of_memory(error);
        return NULL;
    }
    memcpy(stream->path, path, strlen(path) + 1);
    if (*path)
        make_folders_for(stream->path);
    bool plain = yomp_inspect_path(path).kind != YOMP_PATH_OTHER;
    stream->file = plain ? fopen(path, "wb") : NULL;
    if (stream->file)
        return stream;
    yomp_fail(error, "cannot write %s: %s", path, plain ? strerror(errno) : "it is not a plain file");
    yomp_free(stream);
    return NULL;
}

bool yomp_stream_write(yomp_stream *stream, uint64_t offset, const void *bytes, size_t size,
                       yomp_error *error) {
    return (fseeko(stream->file, (off_t)offset, SEEK_SET) == 0 &&
            fwrite(bytes, 1, size, stream->file) == size && fflush(stream->file) == 0) ||
           yomp_fail(error, "cannot write %s: %s", stream->path, strerror(errno));
}

void yomp_stream_close(yomp_stream *stream) {
    if (stream)
        fclose(stream->file);
    yomp_free(stream);
}

void yomp_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user) {
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        if (entry->d_name[0] != '.')
            visit(user, entry->d_name);
    closedir(folder);
}

double yomp_thread_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

struct yomp_pool {
    pthread_mutex_t lock;
    pthread_cond_t posted, finished;
    yomp_job *job; ///< NULL, once posted, tells the threads to end.
    void *context;
    uint64_t round;
    int thread_count, numbered, running;
    pthread_t threads[];
};

static void *serve(void *argument) {
    yomp_pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    int worker = ++pool->numbered;
    for (uint64_t served = 0;; served++) {
        while (pool->round == served)
            pthread_cond_wait(&pool->posted, &pool->lock);
        if (!pool->job)
            break;
        pthread_mutex_unlock(&pool->lock);
        pool->job(pool->context, worker);
        pthread_mutex_lock(&pool->lock);
        if (--pool->running == 0)
            pthread_cond_signal(&pool->finished);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static void post(yomp_pool *pool, yomp_job *job, void *context) {
    pthread_mutex_lock(&pool->lock);
    pool->job = job;
    pool->context = context;
    pool->running = pool->thread_count;
    pool->round++;
    pthread_cond_broadcast(&pool->posted);
    pthread_mutex_unlock(&pool->lock);
}

yomp_pool *yomp_pool_create(int workers) {
    yomp_pool *pool = yomp_allocate_zeroed(1, sizeof *pool + (size_t)workers * sizeof(pthread_t));
    if (!pool)
        return NULL;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->posted, NULL);
    pthread_cond_init(&pool->finished, NULL);
    for (; pool->thread_count < workers - 1; pool->thread_count++)
        if (pthread_create(&pool->threads[pool->thread_count], NULL, serve, pool) != 0) {
            yomp_pool_destroy(pool);
            return NULL;
        }
    return pool;
}

void yomp_pool_destroy(yomp_pool *pool) {
    if (!pool)
        return;
    post(pool, NULL, NULL);
    for (int i = 0; i < pool->thread_count; i++)
        pthread_join(pool->threads[i], NULL);
    pthread_cond_destroy(&pool->finished);
    pthread_cond_destroy(&pool->posted);
    pthread_mutex_destroy(&pool->lock);
    yomp_free(pool);
}

void yomp_pool_run(yomp_pool *pool, yomp_job *job, void *context) {
    post(pool, job, context);
    job(context, 0);
    pthread_mutex_lock(&pool->lock);
    while (pool->running)
        pthread_cond_wait(&pool->finished, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}
