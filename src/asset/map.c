// Places a map's solids into one mesh, and gathers its surfaces and markers.
#include "asset/map_fields.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const yomp_vec3 EARTH_GRAVITY = {0, -9.81f, 0};
static const yomp_vec3 PLAIN_GREY = {0.62f, 0.64f, 0.67f};

typedef struct builder {
    yomp_map_reader *map;
    yomp_reader *reader;
    yomp_level *level;
    yomp_soup soup;
    size_t declared_surfaces;
    yomp_routes routes;
    YOMP_ARRAY(yomp_marker) empties; ///< The markers of models, which wait for the map's own.
} builder;

typedef struct placement {
    yomp_point scale, at;
    yomp_turn turns[3];
} placement;

/// Gives an error that has no place of its own the place of `value`.
static bool succeeded(builder *build, bool result, const yomp_value *value) {
    yomp_error *error = build->reader->error;
    return result || yomp_fault(build->reader, value, "%s", error ? error->message : "");
}

static bool has_memory(builder *build, bool result, const yomp_value *value) {
    return result || yomp_fault(build->reader, value, "out of memory");
}

static void turn_pair(double *a, double *b, yomp_turn turn) {
    double first = *a * turn.cosine - *b * turn.sine;
    *b = *a * turn.sine + *b * turn.cosine;
    *a = first;
}

static yomp_point scale_and_turn(const placement *how, yomp_point p) {
    p = (yomp_point){p.x * how->scale.x, p.y * how->scale.y, p.z * how->scale.z};
    turn_pair(&p.y, &p.z, how->turns[0]);
    turn_pair(&p.z, &p.x, how->turns[1]);
    turn_pair(&p.x, &p.y, how->turns[2]);
    return p;
}

static yomp_point place(const placement *how, yomp_point p) {
    p = scale_and_turn(how, p);
    return (yomp_point){p.x + how->at.x, p.y + how->at.y, p.z + how->at.z};
}

static placement placement_of(const yomp_map_entry *entry, yomp_point scale) {
    return (placement){
        scale,
        entry->at,
        {yomp_turn_of(entry->rotate.x), yomp_turn_of(entry->rotate.y), yomp_turn_of(entry->rotate.z)}};
}

static int find_surface(const builder *build, const char *name, size_t count, yomp_guess *guess) {
    for (size_t i = 0; i < count; i++) {
        const char *known = build->level->terrain.surfaces.items[i].origin.name;
        if (strcmp(known, name) == 0)
            return (int)i;
        if (guess)
            yomp_guess_offer(guess, known);
    }
    return -1;
}

static int add_surface(builder *build, yomp_surface surface, bool limits_slope, const yomp_value *where) {
    yomp_terrain *terrain = &build->level->terrain;
    yomp_turn limit = yomp_turn_of(surface.max_slope);
    surface.key = yomp_key_of(surface.origin.name);
    surface.slope_cosine = limits_slope ? (float)limit.cosine : -1;
    terrain->steepest_tangent = max_float(terrain->steepest_tangent, (float)(limit.sine / limit.cosine));
    int number = find_surface(build, surface.origin.name, terrain->surfaces.count ? 1 : 0, NULL);
    if (number >= 0)
        terrain->surfaces.items[number] = surface;
    else if (terrain->surfaces.count == UINT16_MAX)
        yomp_fault(build->reader, where, "more than the limit of %d surfaces", UINT16_MAX);
    else if (has_memory(build, YOMP_PUSH(terrain->surfaces, surface), where))
        number = (int)terrain->surfaces.count - 1;
    return number < 0 ? 0 : number;
}

/// A surface with a name, and nothing else of its own.
static int add_plain_surface(builder *build, const char *name, const yomp_value *where) {
    yomp_surface surface = {.origin.name = yomp_reader_name(build->reader, name)};
    yomp_preset_record(&yomp_surface_record, &surface);
    return add_surface(build, surface, false, where);
}

static int surface_of(builder *build, const yomp_map_entry *entry) {
    if (!entry->surface ||
        !yomp_expect(build->reader, entry->surface, YOMP_STRING, "given a surface by its name"))
        return 0;
    yomp_guess guess = {.wrong = entry->surface->string};
    int number = find_surface(build, guess.wrong, build->declared_surfaces, &guess);
    if (number < 0)
        return yomp_fault(build->reader, entry->surface, "the map's surfaces have no '%s'%s", guess.wrong,
                          yomp_guess_hint(&guess));
    return number;
}

/// Solids that look and act alike share one material, if they come near each other in the map.
static uint16_t material_for(builder *build, const yomp_map_entry *entry, int surface,
                             const yomp_value *where) {
    const size_t lookback = 256;
    yomp_terrain *terrain = &build->level->terrain;
    yomp_material material = {(uint16_t)surface, yomp_entry(where, "colour") ? entry->colour : PLAIN_GREY};
    uint32_t layers = 1u << (entry->layer - 1);
    size_t count = build->soup.material_layers.count;
    for (size_t i = count; i-- > 0 && count - i <= lookback;)
        if (terrain->materials.items[i].surface == surface &&
            build->soup.material_layers.items[i] == layers &&
            vec3_is_zero(vec3_sub(terrain->materials.items[i].colour, material.colour)))
            return (uint16_t)i;
    if (!succeeded(build, yomp_soup_add_material(&build->soup, layers, build->reader->error), where) ||
        !has_memory(build, YOMP_PUSH(terrain->materials, material), where))
        return 0;
    return (uint16_t)(terrain->materials.count - 1);
}

static bool add_triangle(builder *build, const placement *how, const yomp_point *vertices,
                         const uint32_t *corners, uint16_t material, const yomp_value *where) {
    yomp_soup_triangle triangle = {.material = material};
    for (int i = 0; i < 3; i++)
        triangle.corners[i] = place(how, vertices[corners[i]]);
    return !build->reader->failed &&
           succeeded(build, yomp_soup_add(&build->soup, triangle, build->reader->error), where);
}

static void add_box(builder *build, const yomp_map_entry *entry, const yomp_value *where) {
    // A corner's bits say which end of x, y and z it is at.
    static const uint32_t triangles[12][3] = {{0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5},
                                              {0, 1, 5}, {0, 5, 4}, {2, 6, 7}, {2, 7, 3},
                                              {0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6}};
    yomp_point corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = (yomp_point){(i & 1) - 0.5, (i >> 1 & 1) - 0.5, (i >> 2) - 0.5};
    placement how = placement_of(entry, entry->size);
    uint16_t material = material_for(build, entry, surface_of(build, entry), where);
    for (int i = 0; i < YOMP_COUNT(triangles); i++)
        add_triangle(build, &how, corners, triangles[i], material, where);
}

static bool expect_triples(yomp_reader *reader, const yomp_value *list) {
    if (yomp_expect_items(reader, list, "a flat list of numbers") && list->item_count % 3)
        yomp_fault(reader, list, "%s has %d numbers, which is not a multiple of 3", reader->place,
                   list->item_count);
    return !reader->failed;
}

static void read_inline_model(builder *build, const yomp_map_entry *entry, yomp_model *model) {
    yomp_reader *reader = build->reader;
    const yomp_value *vertices = entry->vertices, *indices = entry->indices;
    size_t outer = yomp_reader_enter(reader, "vertices");
    for (int i = 0; expect_triples(reader, vertices) && i < vertices->item_count; i += 3) {
        static const yomp_field range = {YOMP_RANGE(0, -YOMP_MAX_COORDINATE, YOMP_MAX_COORDINATE)};
        yomp_point vertex;
        vertex.x = yomp_read_number(reader, &range, &vertices->children[i]);
        vertex.y = yomp_read_number(reader, &range, &vertices->children[i + 1]);
        vertex.z = yomp_read_number(reader, &range, &vertices->children[i + 2]);
        has_memory(build, YOMP_PUSH(model->vertices, vertex), vertices);
    }
    reader->place[outer] = '\0';
    yomp_reader_enter(reader, "indices");
    const yomp_field range = {YOMP_RANGE(1, 1, (double)model->vertices.count)};
    for (int i = 0; expect_triples(reader, indices) && i < indices->item_count; i += 3) {
        yomp_model_triangle triangle = {{0}, 0};
        for (int corner = 0; corner < 3; corner++) {
            int index = 1;
            yomp_whole_type.read(reader, &range, &indices->children[i + corner], &index);
            triangle.corners[corner] = (uint32_t)index - 1;
        }
        has_memory(build, YOMP_PUSH(model->triangles, triangle), indices);
    }
    reader->place[outer] = '\0';
}

static yomp_point scale_of(yomp_reader *reader, const yomp_value *given) {
    static const yomp_field range = {YOMP_RANGE(1, -1e6, 1e6)};
    yomp_point scale = {1, 1, 1};
    size_t outer = yomp_reader_enter(reader, "scale");
    if (given && given->type == YOMP_TABLE)
        yomp_point_type.read(reader, &range, given, &scale);
    else if (given)
        scale.x = scale.y = scale.z = yomp_read_number(reader, &range, given);
    if (given && scale.x == 0 && scale.y == 0 && scale.z == 0)
        yomp_fault(reader, given, "%s is 0, which leaves nothing of the mesh", reader->place);
    reader->place[outer] = '\0';
    return scale;
}

/// A material that names one of the map's surfaces is that surface; any other is the solid's, if it has one.
static int surface_of_material(builder *build, const yomp_map_entry *entry, const char *name,
                               const yomp_value *where) {
    int number = find_surface(
        build, name, entry->surface ? build->declared_surfaces : build->level->terrain.surfaces.count, NULL);
    if (number >= 0)
        return number;
    return entry->surface ? surface_of(build, entry) : add_plain_surface(build, name, where);
}

/// 0 for a direction that is straight up or down, but for the rounding of a rotation to floats.
static double yaw_of(yomp_point forward) {
    const double rounding = 1e-5;
    bool has_heading = fabs(forward.x) + fabs(forward.z) > rounding * fabs(forward.y);
    return has_heading ? yomp_wrap_degrees(yomp_atan2(-forward.x, -forward.z) * YOMP_DEGREES_PER_RADIAN) : 0;
}

static void place_empty(builder *build, const placement *how, const yomp_model_marker *empty,
                        const yomp_value *where) {
    yomp_marker marker = {yomp_reader_name(build->reader, empty->name), place(how, empty->at),
                          yaw_of(scale_and_turn(how, empty->forward))};
    if (!point_in_range(marker.at))
        yomp_fault(build->reader, where, "the marker '%s' lies more than %.0f km from the origin",
                   marker.name, YOMP_MAX_COORDINATE / 1000);
    has_memory(build, YOMP_PUSH(build->empties, marker), where);
}

static void add_mesh(builder *build, const yomp_map_entry *entry, const yomp_value *where) {
    yomp_reader *reader = build->reader;
    yomp_model model = {0};
    placement how = placement_of(entry, scale_of(reader, entry->scale));
    if (entry->file ? entry->vertices || entry->indices : !entry->vertices || !entry->indices)
        yomp_fault(reader, where, "%s needs either 'file', or both 'vertices' and 'indices'", reader->place);
    else if (!entry->file)
        read_inline_model(build, entry, &model);
    else if (yomp_expect(reader, entry->file, YOMP_STRING, "given its file as a string"))
        reader->failed = !build->map->open_model(build->map->context, entry->file, &model, reader->error);
    uint16_t *materials = yomp_reader_take(reader, model.materials.count + 1, sizeof(uint16_t));
    for (size_t i = 0; !reader->failed && i <= model.materials.count; i++) {
        int surface = i ? surface_of_material(build, entry, model.materials.items[i - 1], where)
                        : surface_of(build, entry);
        materials[i] = material_for(build, entry, surface, where);
    }
    for (size_t i = 0; !reader->failed && i < model.triangles.count; i++)
        add_triangle(build, &how, model.vertices.items, model.triangles.items[i].corners,
                     materials[model.triangles.items[i].material], where);
    for (size_t i = 0; !reader->failed && i < model.markers.count; i++)
        place_empty(build, &how, &model.markers.items[i], where);
    yomp_model_free(&model);
}

static void add_marker(builder *build, const yomp_map_entry *entry, const yomp_value *where) {
    yomp_level *level = build->level;
    for (size_t i = 0; i < level->markers.count; i++)
        if (level->markers.items[i].name == entry->name)
            yomp_fault(build->reader, where, "there is already a marker named '%s'", entry->name);
    has_memory(build, YOMP_PUSH(level->markers, ((yomp_marker){entry->name, entry->at, entry->yaw})), where);
}

/// False if the name was taken already.
static bool take_name(builder *build, yomp_names *taken, const char *name, const yomp_value *where) {
    size_t before = taken->count;
    return has_memory(build, yomp_intern(taken, name, strlen(name)) != NULL, where) && taken->count > before;
}

/// Models repeat names, and a map may place one twice, so that is no fault: the first with a name keeps it.
static void add_empties(builder *build, const yomp_value *where) {
    yomp_level *level = build->level;
    yomp_names taken = {0};
    for (size_t i = 0; i < level->markers.count; i++)
        take_name(build, &taken, level->markers.items[i].name, where);
    for (size_t i = 0; !build->reader->failed && i < build->empties.count; i++)
        if (take_name(build, &taken, build->empties.items[i].name, where))
            has_memory(build, YOMP_PUSH(level->markers, build->empties.items[i]), where);
    yomp_names_free(&taken);
}

static void add_entry(builder *build, const yomp_value *table, int number) {
    yomp_reader *reader = build->reader;
    yomp_map_entry entry = {0};
    const yomp_value *kind = yomp_entry(table, "kind");
    if (!kind) {
        yomp_fault(reader, table, "entry %d of the map must be a table with a 'kind': box, mesh or marker",
                   number);
        return;
    }
    snprintf(reader->place, sizeof reader->place, "kind");
    yomp_choice_type.read(reader, &yomp_entry_kind_field, kind, &entry.kind);
    const yomp_record *record = yomp_map_records[1 + entry.kind];
    snprintf(reader->place, sizeof reader->place, "%s", record->name);
    yomp_read_record(reader, record, table, &entry);
    if (reader->failed)
        return;
    if (entry.kind == YOMP_BOX)
        add_box(build, &entry, table);
    else if (entry.kind == YOMP_MESH)
        add_mesh(build, &entry, table);
    else
        add_marker(build, &entry, table);
}

static void read_settings(builder *build, const yomp_value *table) {
    yomp_value keyed = *table;
    keyed.children += keyed.item_count;
    keyed.item_count = 0;
    yomp_map_settings settings = {.gravity = EARTH_GRAVITY};
    yomp_read_record(build->reader, yomp_map_records[0], &keyed, &settings);
    build->level->gravity = settings.gravity;
    build->routes = settings.routes;
    add_plain_surface(build, "default", table);
    for (int i = 0; !build->reader->failed && i < settings.surfaces.count; i++) {
        const yomp_value *given =
            yomp_entry(yomp_entry(table, "surfaces"), settings.surfaces.items[i].origin.name);
        add_surface(build, settings.surfaces.items[i], yomp_entry(given, "max_slope") != NULL, given);
    }
    build->declared_surfaces = build->level->terrain.surfaces.count;
}

static uint64_t hash_of(const yomp_level *level) {
    const yomp_terrain *terrain = &level->terrain;
    uint64_t hash = yomp_hash(0, &level->gravity, sizeof level->gravity);
    hash = yomp_hash(hash, terrain->mesh.packets.items, terrain->mesh.packets.count * sizeof(yomp_packet));
    for (size_t i = 0; i < terrain->materials.count; i++) {
        uint32_t parts[] = {terrain->materials.items[i].surface, terrain->mesh.material_layers.items[i]};
        hash = yomp_hash(hash, parts, sizeof parts);
    }
    for (size_t i = 0; i < terrain->surfaces.count; i++)
        hash = yomp_hash(hash, &terrain->surfaces.items[i].slope_cosine, sizeof(float));
    return hash;
}

bool yomp_read_map(yomp_map_reader *map, const yomp_value *table, yomp_level *level) {
    builder build = {.map = map, .reader = &map->reader, .level = level};
    *level = (yomp_level){0};
    read_settings(&build, table);
    for (int i = 0; i < table->item_count && !build.reader->failed; i++)
        add_entry(&build, &table->children[i], i + 1);
    add_empties(&build, table);
    yomp_keep_routes(build.reader, table, &build.routes, level);
    if (!build.reader->failed &&
        succeeded(&build, yomp_mesh_build(&level->terrain.mesh, &build.soup, build.reader->error), table))
        level->hash = hash_of(level);
    free(build.empties.items);
    yomp_soup_free(&build.soup);
    return !build.reader->failed;
}
