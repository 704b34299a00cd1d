#include "lua/solids.h"

#include "lua/sandbox.h"

#include <string.h>

/// No key of a map's own has a space.
#define ADDED_TO "added to"

/// A solid's keys, and the numbers of its `at` and `rotate`.
enum { MOST_KEYS = 8, VALUES_BESIDES_MESH = 1 + MOST_KEYS + 6 };

/// A fault in the third solid reads `<solids>:3:`.
static const yomp_source SOURCE = {"<solids>", "", 0, 0};

typedef struct maker {
    yomp_arena *arena;
    int line;
    bool failed;
} maker;

static yomp_value value_of(const maker *make, const char *key, yomp_value_type type) {
    return (yomp_value){.key = key, .source = &SOURCE, .line = make->line, .type = (uint8_t)type};
}

static yomp_value number_of(const maker *make, const char *key, double number) {
    yomp_value value = value_of(make, key, YOMP_NUMBER);
    value.number = number;
    return value;
}

static yomp_value string_of(maker *make, const char *key, const char *string) {
    yomp_value value = value_of(make, key, YOMP_STRING);
    value.string = yomp_arena_copy(make->arena, string, strlen(string));
    make->failed |= !value.string;
    return value;
}

/// Makes `*table` a table with room for `count` children, and returns them; or NULL.
static yomp_value *start_table(maker *make, yomp_value *table, const char *key, size_t count) {
    yomp_value *children = yomp_arena_take(make->arena, count * sizeof *children);
    make->failed |= !children;
    *table = value_of(make, key, YOMP_TABLE);
    table->children = children;
    table->item_count = (int)count;
    return children;
}

static yomp_value triple_of(maker *make, const char *key, yomp_point point) {
    const double parts[] = {point.x, point.y, point.z};
    yomp_value table, *items = start_table(make, &table, key, 3);
    for (int i = 0; items && i < 3; i++)
        items[i] = number_of(make, NULL, parts[i]);
    return table;
}

static yomp_value indices_of(maker *make, const yomp_solid_def *solid) {
    yomp_value table, *items = start_table(make, &table, "indices", 3 * solid->triangle_count);
    for (size_t i = 0; items && i < 3 * solid->triangle_count; i++)
        items[i] = number_of(make, NULL, solid->indices[i] + 1.0);
    return table;
}

static yomp_value vertices_of(maker *make, const yomp_solid_def *solid) {
    yomp_value table, *items = start_table(make, &table, "vertices", 3 * solid->vertex_count);
    for (size_t i = 0; items && i < solid->vertex_count; i++) {
        float parts[3];
        memcpy(parts, (const char *)solid->vertices + i * solid->vertex_stride, sizeof parts);
        for (size_t axis = 0; axis < 3; axis++)
            items[3 * i + axis] = number_of(make, NULL, parts[axis]);
    }
    return table;
}

static yomp_value entry_of(maker *make, const yomp_solid_def *solid) {
    yomp_value entry, *keys = start_table(make, &entry, NULL, MOST_KEYS), *next = keys;
    if (!keys)
        return entry;
    // A table's keys are in sorted order.
    *next++ = triple_of(make, "at", solid->at);
    *next++ = indices_of(make, solid);
    *next++ = string_of(make, "kind", "mesh");
    *next++ = number_of(make, "layer", solid->layer);
    if (solid->name)
        *next++ = string_of(make, "name", solid->name);
    *next++ = triple_of(make, "rotate", (yomp_point){solid->rotate.x, solid->rotate.y, solid->rotate.z});
    if (solid->surface)
        *next++ = string_of(make, "surface", solid->surface);
    *next++ = vertices_of(make, solid);
    entry.item_count = 0;
    entry.entry_count = (int)(next - keys);
    return entry;
}

/// What the map's reader could not tell, or would tell counting from 1.
static bool check(const yomp_solid_def *solid, int line, size_t *values_left, yomp_error *error) {
    if (!solid->vertices || !solid->indices || !solid->triangle_count)
        return yomp_fail_at(error, SOURCE.path, line, "the solid has no triangles");
    if (solid->vertex_stride < sizeof(yomp_vec3))
        return yomp_fail_at(error, SOURCE.path, line, "vertex_stride is %zu, too little for three floats",
                            solid->vertex_stride);
    double values = 3 * ((double)solid->vertex_count + (double)solid->triangle_count) + VALUES_BESIDES_MESH;
    if (values > (double)*values_left)
        return yomp_fail_at(error, SOURCE.path, line,
                            "more than the limit of %zu vertices and triangles (give them through "
                            "find_triangles, or as a model file)",
                            yomp_map_limits.values / 3);
    *values_left -= (size_t)values;
    for (size_t i = 0; i < 3 * solid->triangle_count; i++)
        if (solid->indices[i] >= solid->vertex_count)
            return yomp_fail_at(error, SOURCE.path, line, "indices[%zu] is %u, but there are %zu vertices", i,
                                solid->indices[i], solid->vertex_count);
    return true;
}

yomp_solid_def yomp_default_solid_def(void) {
    return (yomp_solid_def){.vertex_stride = sizeof(yomp_vec3), .layer = 1};
}

const yomp_value *yomp_table_of_solids(const yomp_world_def *def, yomp_arena *arena, yomp_error *error) {
    size_t count = def->solids ? def->solid_count : 0, values_left = yomp_map_limits.values - 2;
    for (size_t i = 0; i < count; i++)
        if (!check(&def->solids[i], (int)i + 1, &values_left, error))
            return NULL;
    maker make = {arena, .line = 1};
    yomp_value *table = yomp_arena_take(arena, sizeof *table);
    yomp_value *children = table ? start_table(&make, table, NULL, count + 1) : NULL;
    if (children) {
        table->item_count = (int)count;
        if (def->map)
            children[count + (size_t)table->entry_count++] = string_of(&make, ADDED_TO, def->map);
    }
    for (size_t i = 0; children && !make.failed && i < count; i++, make.line++)
        children[i] = entry_of(&make, &def->solids[i]);
    return (children && !make.failed) || yomp_out_of_memory(error) ? table : NULL;
}

const char *yomp_map_under(const yomp_value *table) {
    const yomp_value *name = yomp_entry(table, ADDED_TO);
    return name && name->type == YOMP_STRING ? name->string : NULL;
}

const yomp_value *yomp_add_solids(const yomp_value *map, const yomp_value *table, yomp_arena *arena,
                                  yomp_error *error) {
    size_t own = (size_t)map->item_count, added = (size_t)table->item_count, keyed = (size_t)map->entry_count;
    yomp_value *whole = yomp_arena_take(arena, (1 + own + added + keyed) * sizeof *whole);
    if (!whole) {
        yomp_out_of_memory(error);
        return NULL;
    }
    *whole = *map;
    whole->children = whole + 1;
    whole->item_count += table->item_count;
    for (size_t i = 0; i < own + added + keyed; i++)
        whole[1 + i] = i < own           ? map->children[i]
                       : i < own + added ? table->children[i - own]
                                         : map->children[i - added];
    return whole;
}
