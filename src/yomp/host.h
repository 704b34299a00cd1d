/// What a host can supply: its allocator, log, files, jobs and level.
/// Part of yomp.h, which is the one to include.
#ifndef YOMP_PUBLIC_HOST_H
#define YOMP_PUBLIC_HOST_H

/// Both are called from any thread that uses a world.
typedef struct yomp_allocator {
    /// NULL when memory runs out. `size` is never 0, and `alignment` is a power of two up to 64.
    void *(*allocate)(void *user, size_t size, size_t alignment);
    void (*release)(void *user, void *block);
    void *user;
} yomp_allocator;

/// For the whole process, so call it only while nothing of yomp's exists. NULL goes back to malloc.
void yomp_set_allocator(const yomp_allocator *allocator);

typedef enum yomp_log_level { YOMP_LOG_INFO, YOMP_LOG_WARNING, YOMP_LOG_ERROR } yomp_log_level;

typedef struct yomp_file_info {
    size_t size;
    uint64_t version; ///< Any number that changes when the file does. A large file is read again only then.
} yomp_file_info;

typedef void yomp_job(void *context, int index);

/// Takes a host's triangles, during one call of `find_triangles`.
typedef struct yomp_triangle_sink yomp_triangle_sink;

/// A world's ways out. Leave NULL what you do not want. None may call back into that world.
typedef struct yomp_callbacks {
    void *user;
    /// Files read, reloads, and trouble that no call can return. On the thread that called the world.
    void (*log)(void *user, yomp_log_level level, const char *message);
    /// These two take the place of the disk, for profiles, maps and models. False if there is no such file.
    bool (*find_file)(void *user, const char *path, yomp_file_info *info);
    bool (*read_file)(void *user, const char *path, void *bytes, size_t size);
    /// Takes the place of the world's own threads: runs `job` for each index below `count`, in any order and
    /// on any threads, and returns when all are done.
    void (*run_jobs)(void *user, yomp_job *job, void *context, int count);
    /// Adds to the map: gives every fixed triangle that meets the box and is on a layer in `mask`. Others do
    /// no harm. Jobs call it side by side. The same question must get the same triangles in the same order.
    void (*find_triangles)(void *user, yomp_point low, yomp_point high, uint32_t mask,
                           yomp_triangle_sink *sink);
} yomp_callbacks;

/// `surface` is one of the map's; NULL or any other is the default. A triangle that a map would drop or
/// refuse is left out.
void yomp_sink_triangle(yomp_triangle_sink *sink, const yomp_point corners[3], const char *surface);

/// A host's own mesh. It is copied when the world is made.
typedef struct yomp_solid_def {
    const void *vertices; ///< Each starts with three floats.
    size_t vertex_count;
    size_t vertex_stride;    ///< In bytes.
    const uint32_t *indices; ///< Three for each triangle, from 0.
    size_t triangle_count;
    yomp_point at;
    yomp_vec3 rotate;    ///< Degrees about X, then Y, then Z.
    const char *name;    ///< With one it is a thing, which yomp_thing_command moves or switches off.
    const char *surface; ///< One of the map's, or NULL.
    int layer;           ///< From 1 to 32.
} yomp_solid_def;

yomp_solid_def yomp_default_solid_def(void);

#endif
