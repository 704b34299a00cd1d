#include "asset/map_builder.h"

bool yomp_build_fixed_mesh(yomp_builder *build, const yomp_value *where) {
    const uint32_t first_layer = 1;
    yomp_terrain *terrain = &build->level->terrain;
    yomp_error *error = build->reader->error;
    // The host's triangles have one material for each surface.
    size_t count = build->map->host.find_triangles ? terrain->surfaces.count : 0;
    size_t first_material = terrain->materials.count;
    const char **names = count ? yomp_arena_take(&build->level->arena, count * sizeof(const char *)) : NULL;
    bool built = !count || names || yomp_out_of_memory(error);
    for (size_t i = 0; built && names && i < count; i++) {
        names[i] = terrain->surfaces.items[i].origin.name;
        built = yomp_soup_add_material(&build->soup, first_layer, error) &&
                (YOMP_PUSH(terrain->materials, (yomp_material){.surface = (uint16_t)i}) ||
                 yomp_out_of_memory(error));
    }
    built = built && yomp_mesh_build(&terrain->mesh, &build->soup, error);
    terrain->mesh.foreign = (yomp_foreign){.host = build->map->host, .surfaces = names};
    for (size_t i = 0; built && i < count; i++)
        built = yomp_mesh_add_foreign_id(&terrain->mesh, (uint16_t)(first_material + i)) ||
                yomp_out_of_memory(error);
    return yomp_succeeded(build, built, where);
}
