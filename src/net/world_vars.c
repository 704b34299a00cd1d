#include "net/world_vars.h"

#include <string.h>

yomp_world_var *yomp_find_world_var(const yomp_world_vars *vars, const char *name) {
    for (size_t i = 0; i < vars->count; i++)
        if (strcmp(vars->items[i].name, name) == 0)
            return &vars->items[i];
    return NULL;
}

bool yomp_set_world_var(yomp_world_vars *vars, const char *name, const void *data, size_t size,
                        yomp_error *error) {
    yomp_world_var *var = yomp_find_world_var(vars, name), fresh = {0};
    if (strlen(name) >= sizeof fresh.name)
        return yomp_fail(error, "a world var's name has more than the limit of %zu bytes",
                         sizeof fresh.name - 1);
    if (size > YOMP_MAX_DATA)
        return yomp_fail(error, "the world var '%s' has more than the limit of %d bytes", name,
                         YOMP_MAX_DATA);
    if (size && !var && vars->count == YOMP_MAX_WORLD_VARS)
        return yomp_fail(error, "more than the limit of %d world vars", YOMP_MAX_WORLD_VARS);
    memcpy(fresh.name, name, strlen(name) + 1);
    if (size)
        yomp_text_add(&fresh.data, data, size);
    if (fresh.data.failed || !YOMP_RESERVE(*vars, vars->count + 1)) {
        yomp_text_free(&fresh.data);
        return yomp_out_of_memory(error);
    }
    if ((var = yomp_find_world_var(vars, name))) {
        yomp_text_free(&var->data);
        *var = vars->items[--vars->count];
    }
    if (size)
        vars->items[vars->count++] = fresh;
    return true;
}

void yomp_free_world_vars(yomp_world_vars *vars) {
    for (size_t i = 0; i < vars->count; i++)
        yomp_text_free(&vars->items[i].data);
    yomp_free(vars->items);
    *vars = (yomp_world_vars){0};
}
