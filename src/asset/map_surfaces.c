// A map's surfaces, and the materials that give one a colour and a layer.
#include "asset/map_builder.h"

#define LADDER_SURFACE "ladder"

/// Among the first `count`, or -1.
static int find_surface(const yomp_builder *build, const char *name, size_t count) {
    int number = yomp_index_find(&build->surfaces, yomp_hash_name(name));
    return number >= 0 && (size_t)number < count ? number : -1;
}

static int add_surface(yomp_builder *build, yomp_surface surface, bool limits_slope,
                       const yomp_value *where) {
    yomp_terrain *terrain = &build->level->terrain;
    yomp_turn limit = yomp_turn_of(surface.max_slope);
    surface.key = yomp_key_of(surface.origin.name);
    terrain->has_ladders |= surface.ladder;
    surface.slope_cosine = limits_slope ? (float)limit.cosine : -1;
    terrain->steepest_tangent = max_float(terrain->steepest_tangent, (float)(limit.sine / limit.cosine));
    // The map may declare the first, which is the default, again.
    if (find_surface(build, surface.origin.name, 1) == 0) {
        terrain->surfaces.items[0] = surface;
        return 0;
    }
    int number = (int)terrain->surfaces.count;
    if (number == UINT16_MAX)
        return yomp_fault(build->reader, where, "more than the limit of %d surfaces", UINT16_MAX);
    bool added = YOMP_PUSH(terrain->surfaces, surface) &&
                 yomp_index_note(&build->surfaces, yomp_hash_name(surface.origin.name), number);
    return yomp_has_memory(build, added, where) ? number : 0;
}

/// A surface with a name, and nothing else of its own.
static int add_plain_surface(yomp_builder *build, const char *name, const yomp_value *where) {
    yomp_surface surface = {.origin.name = yomp_reader_name(build->reader, name)};
    yomp_preset_record(&yomp_surface_record, &surface);
    return add_surface(build, surface, false, where);
}

void yomp_declare_surfaces(yomp_builder *build, const yomp_map_settings *settings, const yomp_value *map) {
    add_plain_surface(build, "default", map);
    for (int i = 0; !build->reader->failed && i < settings->surfaces.count; i++) {
        const yomp_value *given =
            yomp_entry(yomp_entry(map, "surfaces"), settings->surfaces.items[i].origin.name);
        add_surface(build, settings->surfaces.items[i], yomp_entry(given, "max_slope") != NULL, given);
    }
    build->declared_surfaces = build->level->terrain.surfaces.count;
}

int yomp_require_surface(yomp_builder *build, const yomp_value *name) {
    if (!yomp_expect(build->reader, name, YOMP_STRING, "given a surface by its name"))
        return 0;
    int number = find_surface(build, name->string, build->declared_surfaces);
    if (number >= 0)
        return number;
    yomp_guess guess = {.wrong = name->string};
    yomp_find_surface(&build->level->terrain, guess.wrong, build->declared_surfaces, &guess);
    return yomp_fault(build->reader, name, "the map's surfaces have no '%s'%s", guess.wrong,
                      yomp_guess_hint(&guess));
}

/// A ladder has the surface `ladder`, unless it names another.
static int surface_of(yomp_builder *build, const yomp_map_entry *entry, const yomp_value *where) {
    yomp_terrain *terrain = &build->level->terrain;
    int number = entry->surface ? yomp_require_surface(build, entry->surface) : 0;
    if (entry->kind != YOMP_LADDER || build->reader->failed)
        return number;
    if (!entry->surface && (number = find_surface(build, LADDER_SURFACE, terrain->surfaces.count)) < 0)
        number = add_plain_surface(build, LADDER_SURFACE, where);
    terrain->has_ladders = terrain->surfaces.items[number].ladder = true;
    return number;
}

/// A material that names one of the map's surfaces is that surface; any other is the solid's, if it has one.
static int surface_of_material(yomp_builder *build, const yomp_map_entry *entry, const char *name,
                               const yomp_value *where) {
    int number = find_surface(
        build, name, entry->surface ? build->declared_surfaces : build->level->terrain.surfaces.count);
    if (number >= 0)
        return number;
    return entry->surface ? surface_of(build, entry, where) : add_plain_surface(build, name, where);
}

uint16_t yomp_material_for(yomp_builder *build, const yomp_map_entry *entry, const char *name,
                           const yomp_value *where) {
    yomp_terrain *terrain = &build->level->terrain;
    int surface = name ? surface_of_material(build, entry, name, where) : surface_of(build, entry, where);
    yomp_material material = {(uint16_t)surface, entry->colour, entry->kind == YOMP_LADDER};
    const float traits[] = {(float)surface,    (float)entry->layer, material.of_ladder,
                            material.colour.x, material.colour.y,   material.colour.z};
    uint64_t hash = yomp_hash(0, traits, sizeof traits);
    int number = yomp_index_find(&build->materials, hash);
    if (number >= 0)
        return (uint16_t)number;
    number = (int)terrain->materials.count;
    uint32_t layers = 1u << (entry->layer - 1);
    bool added =
        yomp_succeeded(build, yomp_soup_add_material(&build->soup, layers, build->reader->error), where) &&
        yomp_has_memory(build,
                        YOMP_PUSH(terrain->materials, material) &&
                            yomp_index_note(&build->materials, hash, number),
                        where);
    return added ? (uint16_t)number : 0;
}
