// What the parts of the map reader share.
#ifndef YOMP_ASSET_MAP_BUILDER_H
#define YOMP_ASSET_MAP_BUILDER_H

#include "asset/map_fields.h"
#include "base/hash.h"
#include "base/index.h"

/// A thing whose entry names others, or has triangles, until the rest of the map is known.
typedef struct yomp_pending_thing {
    const yomp_value *where;
    const yomp_wiring *wirings[YOMP_CROSSINGS];
    yomp_soup soup;
} yomp_pending_thing;

/// A few lines of a map can ask for gigabytes of triangles. So once it has made very many that no model
/// lists, the rest are only counted, and the map is read again if they prove to fit.
typedef struct yomp_triangle_tally {
    size_t count, listed;
    bool only_counting, known_to_fit;
} yomp_triangle_tally;

typedef struct yomp_builder {
    yomp_map_reader *map;
    yomp_reader *reader;
    yomp_level *level;
    yomp_soup soup;
    yomp_soup *filling; ///< That, or a thing's.
    yomp_triangle_tally tally;
    yomp_index surfaces, materials, markers, things;
    size_t declared_surfaces;
    yomp_routes routes;
    YOMP_ARRAY(yomp_marker) empties; ///< The markers of models, which wait for the map's own.
    YOMP_ARRAY(yomp_pending_thing) pending;
    int kind_counts[YOMP_MAP_ENTRY_KINDS];
} yomp_builder;

/// Gives an error that has no place of its own the place of `value`.
static inline bool yomp_succeeded(yomp_builder *build, bool result, const yomp_value *value) {
    yomp_error *error = build->reader->error;
    return result || yomp_fault(build->reader, value, "%s", error ? error->message : "");
}

static inline bool yomp_has_memory(yomp_builder *build, bool result, const yomp_value *value) {
    return result || yomp_fault(build->reader, value, "out of memory");
}

// ---- map_surfaces.c

void yomp_declare_surfaces(yomp_builder *build, const yomp_map_settings *settings, const yomp_value *map);
/// The number of a surface that the map declares. 0 after a fault.
int yomp_require_surface(yomp_builder *build, const yomp_value *name);
/// Solids that look and act alike share one. `name` is that of a model's material, or NULL.
uint16_t yomp_material_for(yomp_builder *build, const yomp_map_entry *entry, const char *name,
                           const yomp_value *where);

// ---- map_mesh.c

/// To the soup that is being filled, and to the tally.
void yomp_add_triangle(yomp_builder *build, const yomp_soup_triangle *triangle, const yomp_value *where);
void yomp_count_triangles(yomp_builder *build, size_t count, const yomp_value *where);
/// Builds the mesh from the soup, with a way in for the host's triangles if it has any.
bool yomp_build_fixed_mesh(yomp_builder *build, const yomp_value *where);

// ---- map_things.c

/// Whether an entry is one that has a state.
bool yomp_is_thing(const yomp_map_entry *entry, const yomp_value *where);
/// Adds it, and returns the soup for its triangles, in its own frame. NULL after a fault.
yomp_soup *yomp_add_thing(yomp_builder *build, yomp_map_entry *entry, const yomp_value *where);
/// Once the fixed mesh is built: gives each thing its piece, and joins up the wires.
void yomp_finish_things(yomp_builder *build, const yomp_value *where);

#endif
