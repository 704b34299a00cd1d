// The stock content, built into the library so that it is there wherever that is.
#ifndef YOMP_LUA_STOCK_H
#define YOMP_LUA_STOCK_H

#include <stddef.h>

typedef struct yomp_stock_file {
    const char *path; ///< From the top of the repository; but models/mannequin.glb is generated.
    const char *text;
    size_t size;
} yomp_stock_file;

/// Sorted by path; ends with one that has none.
extern const yomp_stock_file yomp_stock_files[];

#endif
