// Gathers a map's triangles, within their limit, and makes a mesh of those that are fixed.
#include "asset/map_builder.h"

/// They take 80 MB.
enum { MOST_MADE_ON_TRUST = 1 << 20 };

void yomp_count_triangles(yomp_builder *build, size_t count, const yomp_value *where) {
    yomp_triangle_tally *tally = &build->tally;
    tally->count += count;
    tally->only_counting |= !tally->known_to_fit && tally->count > tally->listed + MOST_MADE_ON_TRUST;
    if (tally->count > YOMP_MAX_TRIANGLES)
        yomp_fault(build->reader, where, "this takes the map past the limit of %d triangles",
                   YOMP_MAX_TRIANGLES);
}

void yomp_add_triangle(yomp_builder *build, const yomp_soup_triangle *triangle, const yomp_value *where) {
    yomp_soup *soup = build->filling;
    size_t before = soup->triangles.count;
    if (build->reader->failed)
        return;
    if (build->tally.only_counting && yomp_grade_triangle(triangle->corners) == YOMP_SOUND_TRIANGLE)
        yomp_count_triangles(build, yomp_count_pieces(triangle->corners), where);
    else if (yomp_succeeded(build, yomp_soup_add(soup, *triangle, build->reader->error), where))
        yomp_count_triangles(build, soup->triangles.count - before, where);
}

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
