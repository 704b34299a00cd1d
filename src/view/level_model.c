// The triangles of the level and of its things, with their creases marked: seen from above, stairs have
// nothing else to show.
#include "view/drawable.h"

#include "base/hash.h"
#include "base/vector.h"

#include <stdlib.h>

/// Faces that meet within about 20 degrees read as one surface.
static const float SMOOTH_COSINE = 0.94f;

/// Metres. The level keeps corners as floats, so two copies of one may differ a little. It is no round
/// number, so that a map's round numbers are not on the fence.
static const double WELD = 0.003137;

/// A triangle's side, known by the vertex opposite it.
typedef struct side {
    uint64_t ends; ///< A hash, equal for sides that join the same two points.
    size_t opposite;
} side;

typedef struct builder {
    yomp_drawable *model;
    YOMP_ARRAY(side) sides;
    bool failed;
} builder;

static uint64_t hash_point(yomp_point at) {
    // Adding zero makes -0 and 0 alike.
    double coordinates[] = {round(at.x / WELD) + 0.0, round(at.y / WELD) + 0.0, round(at.z / WELD) + 0.0};
    return yomp_hash(0, coordinates, sizeof coordinates);
}

static void add_triangle(void *user, const yomp_triangle *triangle) {
    builder *level = user;
    yomp_drawable *model = level->model;
    if (triangle->of_ladder)
        return;
    const yomp_point *corners = triangle->corners;
    yomp_vec3 across = vec3_cross(point_sub(corners[1], corners[0]), point_sub(corners[2], corners[0]));
    for (int i = 0; i < 3 && !level->failed; i++) {
        yomp_point from = corners[(i + 1) % 3], to = corners[(i + 2) % 3];
        yomp_vertex vertex = {.position = point_sub(corners[i], model->origin),
                              .normal = vec3_unit(across),
                              .colour = triangle->colour};
        vertex.creases[i] = vec3_length(across) / (float)point_distance(from, to);
        side facing = {hash_point(from) + hash_point(to), model->vertices.count};
        level->failed = !YOMP_PUSH(model->vertices, vertex) || !YOMP_PUSH(level->sides, facing);
    }
}

static int by_ends(const void *first, const void *second) {
    const side *a = first, *b = second;
    return (a->ends > b->ends) - (a->ends < b->ends);
}

static void erase_crease(yomp_vertex *vertices, size_t opposite) {
    size_t corner = opposite % 3;
    for (size_t i = 0; i < 3; i++)
        vertices[opposite - corner + i].creases[corner] = YOMP_NO_CREASE;
}

static void erase_smooth_creases(yomp_vertex *vertices, side *sides, size_t count) {
    qsort(sides, count, sizeof *sides, by_ends);
    for (size_t i = 1; i < count; i++) {
        size_t a = sides[i - 1].opposite, b = sides[i].opposite;
        if (sides[i - 1].ends == sides[i].ends &&
            fabsf(vec3_dot(vertices[a].normal, vertices[b].normal)) > SMOOTH_COSINE) {
            erase_crease(vertices, a);
            erase_crease(vertices, b);
        }
    }
}

/// Those of a thing, or with -1 those that are fixed.
static bool add_faces(yomp_drawable *model, const yomp_world *world, int thing) {
    builder faces = {.model = model};
    if (thing < 0)
        yomp_world_triangles(world, add_triangle, &faces);
    else
        yomp_thing_triangles(world, (size_t)thing, add_triangle, &faces);
    if (!faces.failed && faces.sides.count > 0)
        erase_smooth_creases(model->vertices.items, faces.sides.items, faces.sides.count);
    free(faces.sides.items);
    const yomp_level *level = yomp_level_looks(world);
    for (size_t i = 0; !faces.failed && i < level->ladders.count; i++)
        faces.failed = level->ladders.items[i].thing == thing &&
                       !yomp_drawable_add_ladder(model, &level->ladders.items[i]);
    return !faces.failed;
}

bool yomp_drawable_of_level(yomp_drawable *model, const yomp_world *world, yomp_point origin) {
    model->origin = origin;
    model->vertices.count = 0;
    return add_faces(model, world, -1);
}

bool yomp_drawable_add_thing(yomp_drawable *model, const yomp_world *world, size_t index) {
    return add_faces(model, world, (int)index);
}
