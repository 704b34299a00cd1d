// Cleans triangles on their way into a mesh.
#include "collide/mesh.h"

#include "base/error.h"

/// Floats this far from the character are 0.03 mm apart, well inside the controller's tolerance.
#define LONGEST_EDGE 256.0
/// A triangle thinner than this share of its length has no normal that floats can find.
#define THINNEST 1e-6

bool yomp_soup_add_material(yomp_soup *soup, uint32_t layers, yomp_error *error) {
    if (soup->material_layers.count == YOMP_MAX_MATERIALS)
        return yomp_fail(error, "more than %d distinct materials", YOMP_MAX_MATERIALS);
    return YOMP_PUSH(soup->material_layers, layers) || yomp_out_of_memory(error);
}

/// Returns its length; the edge runs from corner `*first` to the next.
static double longest_edge(const yomp_point *corners, int *first) {
    double longest = -1;
    for (int i = 0; i < 3; i++) {
        double length = point_distance(corners[i], corners[(i + 1) % 3]);
        if (length > longest) {
            longest = length;
            *first = i;
        }
    }
    return longest;
}

static double twice_the_area(const yomp_point *corners) {
    yomp_point a = {corners[1].x - corners[0].x, corners[1].y - corners[0].y, corners[1].z - corners[0].z};
    yomp_point b = {corners[2].x - corners[0].x, corners[2].y - corners[0].y, corners[2].z - corners[0].z};
    yomp_point normal = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    return point_distance(normal, (yomp_point){0, 0, 0});
}

static bool add_pieces(yomp_soup *soup, yomp_soup_triangle triangle, yomp_error *error) {
    int first = 0;
    if (longest_edge(triangle.corners, &first) <= LONGEST_EDGE) {
        if (soup->triangles.count == YOMP_MAX_TRIANGLES)
            return yomp_fail(error, "more than %d triangles", YOMP_MAX_TRIANGLES);
        return YOMP_PUSH(soup->triangles, triangle) || yomp_out_of_memory(error);
    }
    int second = (first + 1) % 3;
    yomp_soup_triangle other = triangle;
    triangle.corners[first] = point_lerp(triangle.corners[first], triangle.corners[second], 0.5);
    other.corners[second] = triangle.corners[first];
    return add_pieces(soup, triangle, error) && add_pieces(soup, other, error);
}

bool yomp_soup_add(yomp_soup *soup, yomp_soup_triangle triangle, yomp_error *error) {
    const double longest_accepted = 150000;
    for (int i = 0; i < 3; i++)
        if (!point_in_range(triangle.corners[i]))
            return yomp_fail(error, "a corner lies more than %.0f km from the origin",
                             YOMP_MAX_COORDINATE / 1000);
    int first = 0;
    double length = longest_edge(triangle.corners, &first);
    if (twice_the_area(triangle.corners) <= THINNEST * length * min_double(length, LONGEST_EDGE)) {
        soup->dropped++;
        return true;
    }
    if (length > longest_accepted)
        return yomp_fail(error, "a triangle is more than %.0f km long", longest_accepted / 1000);
    return add_pieces(soup, triangle, error);
}

void yomp_soup_free(yomp_soup *soup) {
    yomp_free(soup->triangles.items);
    yomp_free(soup->material_layers.items);
    *soup = (yomp_soup){0};
}
