// A temporary folder for generated content.
#ifndef YOMP_TESTS_SCRATCH_H
#define YOMP_TESTS_SCRATCH_H

#include <stdio.h>

typedef struct file_path {
    char text[1024];
} file_path;

file_path path_within(const char *parent, const char *name);

/// The same folder for every call. It is removed when the program ends. Any failure here ends the program.
const char *scratch_folder(void);
/// Opens a file for writing, and makes the folders that `name` has in it.
FILE *scratch_open(const char *name);
void scratch_close(FILE *file);
void scratch_write(const char *name, const char *text);

#endif
