// A game's own data, by name, which a server keeps and every client copies.
#ifndef YOMP_NET_WORLD_VARS_H
#define YOMP_NET_WORLD_VARS_H

#include "net/wire.h"

typedef struct yomp_world_var {
    char name[YOMP_LONGEST_NAME];
    yomp_text data;
    uint64_t version; ///< On a server: how many vars had been set when this one last was.
} yomp_world_var;

typedef YOMP_ARRAY(yomp_world_var) yomp_world_vars;

yomp_world_var *yomp_find_world_var(const yomp_world_vars *vars, const char *name);
bool yomp_set_world_var(yomp_world_vars *vars, const char *name, const void *data, size_t size,
                        yomp_error *error);
void yomp_free_world_vars(yomp_world_vars *vars);

#endif
