// Builds cJSON's tree in one block. Its own parser takes up to three heap blocks for each value, which is
// most of the time that a model with many clips takes to read.
#ifndef YOMP_ASSET_JSON_TREE_H
#define YOMP_ASSET_JSON_TREE_H

#include <cjson/cJSON.h>

enum { YOMP_DEEPEST_JSON = 128, YOMP_MAX_JSON_VALUES = 1 << 23 };

/// The root, which is also the block to give to yomp_free. `text` ends with its only NUL. On failure,
/// `*fault` is where the text is not valid or passes a limit, or NULL if memory ran out.
cJSON *yomp_build_json_tree(const char *text, size_t size, const char **fault);

#endif
