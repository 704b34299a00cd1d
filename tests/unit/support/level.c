#include "level.h"

#include "essential.h"

#include "asset/obj.h"
#include "base/system.h"

#include <stdlib.h>

bool find_asset(const char *name, file_path *path) {
    const char *folder = getenv("YOMP_ASSETS");
    if (!folder || !*folder)
        return false;
    *path = path_within(folder, name);
    return true;
}

static bounds including(bounds box, vector point) {
    return (bounds){{fmin(box.low.x, point.x), fmin(box.low.y, point.y), fmin(box.low.z, point.z)},
                    {fmax(box.high.x, point.x), fmax(box.high.y, point.y), fmax(box.high.z, point.z)}};
}

bounds bounds_of_triangle(triangle face) {
    return including(bounds_around((segment){face.corners[0], face.corners[1]}, 0), face.corners[2]);
}

bounds bounds_around(segment line, double margin) {
    bounds box = including((bounds){line.start, line.start}, line.end);
    vector grown = {margin, margin, margin};
    return (bounds){minus(box.low, grown), plus(box.high, grown)};
}

bool bounds_meet(bounds a, bounds b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y &&
           a.low.z <= b.high.z && b.low.z <= a.high.z;
}

vector roll_point_on(dice *dice, triangle face) {
    vector on_base = between(face.corners[1], face.corners[2], roll(dice, 0, 1));
    return between(face.corners[0], on_base, sqrt(roll(dice, 0, 1)));
}

static level level_with_room(size_t count) {
    level place = {.triangles = allocate(count, sizeof(triangle))};
    place.extent = (bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    return place;
}

static void add_triangle(level *place, vector a, vector b, vector c) {
    place->triangles[place->count++] = (triangle){{a, b, c}};
    place->extent = including(including(including(place->extent, a), b), c);
}

level level_from_obj(const char *path) {
    yomp_text text = {0};
    yomp_model model = {0};
    yomp_error error;
    if (!yomp_read_file(path, SIZE_MAX, &text, &error) || !yomp_text_decode(&text, path, &error) ||
        !yomp_read_obj(text.bytes, path, &model, &error))
        give_up(error.message);
    level place = level_with_room(model.triangles.count);
    const yomp_point *vertices = model.vertices.items;
    for (size_t i = 0; i < model.triangles.count; i++) {
        const uint32_t *corners = model.triangles.items[i].corners;
        add_triangle(&place, vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]);
    }
    yomp_model_free(&model);
    yomp_text_free(&text);
    return place;
}

static void count_triangle(void *count, const yomp_triangle *face) {
    (void)face;
    ++*(size_t *)count;
}

static void copy_triangle(void *place, const yomp_triangle *face) {
    add_triangle(place, face->corners[0], face->corners[1], face->corners[2]);
}

level level_from_world(const yomp_world *world) {
    size_t count = 0;
    yomp_world_triangles(world, count_triangle, &count);
    level place = level_with_room(count);
    yomp_world_triangles(world, copy_triangle, &place);
    return place;
}

level level_from_thing(const yomp_world *world, size_t index) {
    size_t count = 0;
    yomp_thing_triangles(world, index, count_triangle, &count);
    level place = level_with_room(count);
    yomp_thing_triangles(world, index, copy_triangle, &place);
    return place;
}

void level_free(level *place) {
    free(place->triangles);
    *place = (level){0};
}

void level_answer(void *place, yomp_point low, yomp_point high, uint32_t mask, yomp_triangle_sink *sink) {
    const level *whole = place;
    for (size_t i = 0; mask & 1 && i < whole->count; i++)
        if (bounds_meet(bounds_of_triangle(whole->triangles[i]), (bounds){low, high}))
            yomp_sink_triangle(sink, whole->triangles[i].corners, NULL);
}
