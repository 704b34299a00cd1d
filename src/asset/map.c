// Places a map's solids into one mesh, and gathers its markers and things.
#include "asset/map_builder.h"

#include <stdio.h>
#include <string.h>

static const yomp_vec3 EARTH_GRAVITY = {0, -9.81f, 0};
static const yomp_vec3 PLAIN_GREY = {0.62f, 0.64f, 0.67f};
/// A round prop is met by characters as a sphere of this detail.
enum { PROP_DETAIL = 2 };
/// Up to this radius no face is long enough to be cut up.
#define LARGEST_UNCUT_SPHERE 200

typedef struct placement {
    yomp_point scale, at;
    yomp_turn turns[3];
} placement;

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

static void add_triangle(yomp_builder *build, const placement *how, const yomp_point *vertices,
                         const uint32_t *corners, uint16_t material, const yomp_value *where) {
    yomp_soup_triangle triangle = {.material = material};
    for (int i = 0; i < 3; i++)
        triangle.corners[i] = place(how, vertices[corners[i]]);
    yomp_add_triangle(build, &triangle, where);
}

static void add_box(yomp_builder *build, const yomp_map_entry *entry, const yomp_value *where) {
    // A corner's bits say which end of x, y and z it is at.
    static const uint32_t triangles[12][3] = {{0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5},
                                              {0, 1, 5}, {0, 5, 4}, {2, 6, 7}, {2, 7, 3},
                                              {0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6}};
    yomp_point corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = (yomp_point){(i & 1) - 0.5, (i >> 1 & 1) - 0.5, (i >> 2) - 0.5};
    placement how = placement_of(entry, entry->size);
    uint16_t material = yomp_material_for(build, entry, NULL, where);
    for (int i = 0; i < YOMP_COUNT(triangles); i++)
        add_triangle(build, &how, corners, triangles[i], material, where);
}

static void note_ladder(yomp_builder *build, const yomp_map_entry *entry, const yomp_value *where) {
    yomp_ladder ladder = {yomp_transform_from(entry->rotate, entry->at),
                          vec3_scale(vec3_of(entry->size), 0.5f), entry->colour,
                          build->filling == &build->soup ? -1 : (int)build->level->things.count - 1};
    yomp_has_memory(build, YOMP_PUSH(build->level->ladders, ladder), where);
}

/// Each face is cut in four, `detail` times over, with the new corners put out on the sphere.
static void add_round_face(yomp_builder *build, const placement *how, const yomp_point *corners, int detail,
                           uint16_t material, const yomp_value *where) {
    static const uint32_t whole[] = {0, 1, 2}, quarters[4][3] = {{0, 3, 5}, {3, 1, 4}, {5, 4, 2}, {3, 4, 5}};
    yomp_point points[6];
    for (int i = 0; i < 6; i++) {
        yomp_point a = corners[i % 3], b = corners[(i + i / 3) % 3], sum = {a.x + b.x, a.y + b.y, a.z + b.z};
        double length = point_distance(sum, (yomp_point){0, 0, 0});
        points[i] = (yomp_point){sum.x / length, sum.y / length, sum.z / length};
    }
    if (!detail)
        add_triangle(build, how, points, whole, material, where);
    for (int i = 0; detail && i < YOMP_COUNT(quarters) && !build->reader->failed; i++)
        add_round_face(build, how,
                       (yomp_point[]){points[quarters[i][0]], points[quarters[i][1]], points[quarters[i][2]]},
                       detail - 1, material, where);
}

/// From an icosahedron with a corner at each pole, and two rings of five between them.
static void add_sphere(yomp_builder *build, const yomp_map_entry *entry, int detail,
                       const yomp_value *where) {
    const size_t faces = 20;
    double radius = entry->thing.radius, ring = 2 / sqrt(5);
    if (build->tally.only_counting && radius > 0 && radius < LARGEST_UNCUT_SPHERE) {
        yomp_count_triangles(build, faces << 2 * detail, where);
        return;
    }
    placement how = placement_of(entry, (yomp_point){radius, radius, radius});
    uint16_t material = yomp_material_for(build, entry, NULL, where);
    yomp_point zigzag[12];
    for (int i = 0; i < YOMP_COUNT(zigzag); i++) {
        yomp_turn turn = yomp_turn_of(36 * (i % 10));
        zigzag[i] = (yomp_point){ring * turn.sine, (i % 2 ? -0.5 : 0.5) * ring, ring * turn.cosine};
    }
    for (int i = 0; i < 10; i++) {
        add_round_face(build, &how, &zigzag[i], detail, material, where);
        add_round_face(build, &how, (yomp_point[]){zigzag[i], zigzag[i + 2], {0, i % 2 ? -1 : 1, 0}}, detail,
                       material, where);
    }
}

static bool expect_triples(yomp_reader *reader, const yomp_value *list) {
    if (yomp_expect_items(reader, list, "a flat list of numbers") && list->item_count % 3)
        yomp_fault(reader, list, "%s has %d numbers, which is not a multiple of 3", reader->place,
                   list->item_count);
    return !reader->failed;
}

static void read_inline_model(yomp_builder *build, const yomp_map_entry *entry, yomp_model *model) {
    yomp_reader *reader = build->reader;
    const yomp_value *vertices = entry->vertices, *indices = entry->indices;
    size_t outer = yomp_reader_enter(reader, "vertices");
    for (int i = 0; expect_triples(reader, vertices) && i < vertices->item_count; i += 3) {
        static const yomp_field range = {YOMP_RANGE(0, -YOMP_MAX_COORDINATE, YOMP_MAX_COORDINATE)};
        yomp_point vertex;
        vertex.x = yomp_read_number(reader, &range, &vertices->children[i]);
        vertex.y = yomp_read_number(reader, &range, &vertices->children[i + 1]);
        vertex.z = yomp_read_number(reader, &range, &vertices->children[i + 2]);
        yomp_has_memory(build, YOMP_PUSH(model->vertices, vertex), vertices);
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
        yomp_has_memory(build, YOMP_PUSH(model->triangles, triangle), indices);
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

/// 0 for a direction that is straight up or down, but for the rounding of a rotation to floats.
static double yaw_of(yomp_point forward) {
    const double rounding = 1e-5;
    bool has_heading = fabs(forward.x) + fabs(forward.z) > rounding * fabs(forward.y);
    return has_heading ? yomp_wrap_degrees(yomp_atan2(-forward.x, -forward.z) * YOMP_DEGREES_PER_RADIAN) : 0;
}

static void place_empty(yomp_builder *build, const placement *how, const yomp_model_marker *empty,
                        const yomp_value *where) {
    yomp_marker marker = {yomp_reader_name(build->reader, empty->name), place(how, empty->at),
                          yaw_of(scale_and_turn(how, empty->forward))};
    // Those of a named mesh stay where the map starts it.
    if (build->filling != &build->soup) {
        const yomp_transform *home = &build->level->things.items[build->level->things.count - 1].home;
        marker.at = transform_point(home, marker.at);
        marker.yaw = yaw_of(transform_direction(home, scale_and_turn(how, empty->forward)));
    }
    if (!point_in_range(marker.at))
        yomp_fault(build->reader, where, "the marker '%s' lies more than %.0f km from the origin",
                   marker.name, YOMP_MAX_COORDINATE / 1000);
    yomp_has_memory(build, YOMP_PUSH(build->empties, marker), where);
}

static void add_mesh(yomp_builder *build, const yomp_map_entry *entry, const yomp_value *where) {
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
    for (size_t i = 0; !reader->failed && i <= model.materials.count; i++)
        materials[i] = yomp_material_for(build, entry, i ? model.materials.items[i - 1] : NULL, where);
    build->tally.listed += model.triangles.count;
    for (size_t i = 0; !reader->failed && i < model.triangles.count; i++)
        add_triangle(build, &how, model.vertices.items, model.triangles.items[i].corners,
                     materials[model.triangles.items[i].material], where);
    for (size_t i = 0; !reader->failed && i < model.markers.count; i++)
        place_empty(build, &how, &model.markers.items[i], where);
    yomp_model_free(&model);
}

/// False if its name is taken.
static bool add_marker(yomp_builder *build, yomp_marker marker, const yomp_value *where) {
    yomp_level *level = build->level;
    uint64_t hash = yomp_hash_name(marker.name);
    if (yomp_index_find(&build->markers, hash) >= 0)
        return false;
    yomp_has_memory(build,
                    yomp_index_note(&build->markers, hash, (int)level->markers.count) &&
                        YOMP_PUSH(level->markers, marker),
                    where);
    return true;
}

static void add_entry(yomp_builder *build, const yomp_value *table, int number) {
    yomp_reader *reader = build->reader;
    yomp_map_entry entry = {0};
    const yomp_value *kind = yomp_entry(table, "kind");
    if (!kind) {
        yomp_fault(reader, table,
                   "entry %d of the map must be a table with a 'kind', such as box, mesh or marker", number);
        return;
    }
    snprintf(reader->place, sizeof reader->place, "kind");
    yomp_choice_type.read(reader, &yomp_entry_kind_field, kind, &entry.kind);
    const yomp_record *record = yomp_map_records[1 + entry.kind];
    snprintf(reader->place, sizeof reader->place, "%s", record->name);
    yomp_read_record(reader, record, table, &entry);
    if (reader->failed)
        return;
    if (entry.kind == YOMP_MARKER) {
        if (!add_marker(build, (yomp_marker){entry.name, entry.at, entry.yaw}, table))
            yomp_fault(reader, table, "there is already a marker named '%s'", entry.name);
        return;
    }
    if (entry.kind <= YOMP_PROP_ENTRY && !yomp_entry(table, "colour"))
        entry.colour = PLAIN_GREY;
    build->filling = &build->soup;
    if (yomp_is_thing(&entry, table)) {
        build->filling = yomp_add_thing(build, &entry, table);
        entry.at = entry.rotate = (yomp_point){0, 0, 0};
    }
    if (!build->filling || entry.kind > YOMP_PROP_ENTRY)
        return;
    if (entry.kind == YOMP_LADDER)
        note_ladder(build, &entry, table);
    if (entry.kind == YOMP_MESH)
        add_mesh(build, &entry, table);
    else if (yomp_entry(table, "radius"))
        add_sphere(build, &entry, entry.kind == YOMP_SPHERE ? entry.detail : PROP_DETAIL, table);
    else
        add_box(build, &entry, table);
}

static void read_settings(yomp_builder *build, const yomp_value *table) {
    yomp_value keyed = *table;
    keyed.children += keyed.item_count;
    keyed.item_count = 0;
    yomp_map_settings settings = {.gravity = EARTH_GRAVITY};
    yomp_read_record(build->reader, yomp_map_records[0], &keyed, &settings);
    build->level->gravity = settings.gravity;
    build->routes = settings.routes;
    build->level->kill_height = yomp_entry(table, "kill_height") ? settings.kill_height : -INFINITY;
    yomp_declare_surfaces(build, &settings, table);
}

static uint64_t hash_of(const yomp_level *level) {
    const yomp_terrain *terrain = &level->terrain;
    uint64_t hash = yomp_hash(0, &level->gravity, sizeof level->gravity);
    hash = yomp_hash(hash, terrain->mesh.words.items, terrain->mesh.words.count * sizeof(uint32_t));
    for (size_t i = 0; i < terrain->materials.count; i++) {
        uint32_t parts[] = {terrain->materials.items[i].surface, terrain->mesh.material_layers.items[i]};
        hash = yomp_hash(hash, parts, sizeof parts);
    }
    for (size_t i = 0; i < level->things.count; i++)
        hash =
            yomp_mix(hash) + ((uint64_t)level->things.items[i].key << 32 | level->things.items[i].home_hash);
    for (size_t i = 0; i < terrain->surfaces.count; i++)
        hash = yomp_hash(hash, &terrain->surfaces.items[i].slope_cosine, sizeof(float));
    return hash;
}

static void read_entries(yomp_builder *build, const yomp_value *table) {
    *build->level = (yomp_level){0};
    read_settings(build, table);
    for (int i = 0; i < table->item_count && !build->reader->failed; i++)
        add_entry(build, &table->children[i], i + 1);
    // Models repeat names, and a map may place one twice, so that is no fault: the first keeps the name.
    for (size_t i = 0; i < build->empties.count && !build->reader->failed; i++)
        add_marker(build, build->empties.items[i], table);
}

static void free_builder(yomp_builder *build) {
    for (size_t i = 0; i < build->pending.count; i++)
        yomp_soup_free(&build->pending.items[i].soup);
    yomp_free(build->pending.items);
    yomp_free(build->empties.items);
    yomp_soup_free(&build->soup);
    yomp_index_free(&build->surfaces);
    yomp_index_free(&build->materials);
    yomp_index_free(&build->markers);
    yomp_index_free(&build->things);
}

bool yomp_read_map(yomp_map_reader *map, const yomp_value *table, yomp_level *level) {
    yomp_builder build = {.map = map, .reader = &map->reader, .level = level};
    read_entries(&build, table);
    if (build.tally.only_counting && !build.reader->failed) {
        free_builder(&build);
        yomp_level_free(level);
        build =
            (yomp_builder){.map = map, .reader = &map->reader, .level = level, .tally.known_to_fit = true};
        build.reader->place[0] = '\0';
        read_entries(&build, table);
    }
    yomp_keep_routes(build.reader, table, &build.routes, level);
    if (!build.reader->failed && yomp_build_fixed_mesh(&build, table))
        yomp_finish_things(&build, table);
    level->hash = build.reader->failed ? 0 : hash_of(level);
    free_builder(&build);
    return !build.reader->failed;
}
