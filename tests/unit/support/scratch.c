#define _XOPEN_SOURCE 700
#include "scratch.h"

#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { OPEN_FOLDERS = 8 };

static file_path folder;

static _Noreturn void fail_on(const char *path) {
    perror(path);
    exit(EXIT_FAILURE);
}

file_path path_within(const char *parent, const char *name) {
    file_path path;
    if (snprintf(path.text, sizeof path.text, "%s/%s", parent, name) >= (int)sizeof path.text)
        fail_on(parent);
    return path;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void remove_folder(void) {
    nftw(folder.text, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_folder(void) {
    if (!folder.text[0]) {
        const char *parent = getenv("TMPDIR");
        folder = path_within(parent && *parent ? parent : "/tmp", "yomp-XXXXXX");
        if (!mkdtemp(folder.text))
            fail_on(folder.text);
        atexit(remove_folder);
    }
    return folder.text;
}

FILE *scratch_open(const char *name) {
    file_path path = path_within(scratch_folder(), name);
    for (char *slash = strchr(path.text + strlen(folder.text), '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path.text, S_IRWXU);
        *slash = '/';
    }
    FILE *file = fopen(path.text, "wb");
    if (!file)
        fail_on(path.text);
    return file;
}

void scratch_close(FILE *file) {
    if (ferror(file) || fclose(file) != 0)
        fail_on(folder.text);
}

void scratch_write(const char *name, const char *text) {
    FILE *file = scratch_open(name);
    fputs(text, file);
    scratch_close(file);
}
