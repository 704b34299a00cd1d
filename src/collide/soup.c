// Cleans triangles on their way into a mesh.
#include "collide/mesh.h"

#include "base/error.h"

/// Floats this far from the character are 0.03 mm apart, well inside the controller's tolerance.
#define LONGEST_EDGE 256.0
#define LONGEST_ACCEPTED 150000.0
/// A triangle thinner than this share of its length has no normal that floats can find.
#define THINNEST 1e-6

bool yomp_soup_add_material(yomp_soup *soup, uint32_t layers, yomp_error *error) {
    if (soup->material_layers.count == YOMP_MAX_MATERIALS)
        return yomp_fail(error, "more than the limit of %d distinct materials", YOMP_MAX_MATERIALS);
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

/// It saves nearly every triangle three square roots.
static bool is_plainly_short(const yomp_point *corners) {
    yomp_vec3 a = point_sub(corners[1], corners[0]), b = point_sub(corners[2], corners[0]);
    return vec3_dot(a, a) + vec3_dot(b, b) < LONGEST_EDGE * LONGEST_EDGE / 4;
}

yomp_grade yomp_grade_triangle(const yomp_point corners[3]) {
    for (int i = 0; i < 3; i++)
        if (!point_in_range(corners[i]))
            return YOMP_FAR_TRIANGLE;
    int first = 0;
    double length = longest_edge(corners, &first);
    if (twice_the_area(corners) <= THINNEST * length * min_double(length, LONGEST_EDGE))
        return YOMP_THIN_TRIANGLE;
    return length > LONGEST_ACCEPTED ? YOMP_HUGE_TRIANGLE : YOMP_SOUND_TRIANGLE;
}

bool yomp_halve_if_long(yomp_soup_triangle *triangle, yomp_soup_triangle *other) {
    int first = 0;
    if (is_plainly_short(triangle->corners) || longest_edge(triangle->corners, &first) <= LONGEST_EDGE)
        return false;
    int second = (first + 1) % 3;
    *other = *triangle;
    triangle->corners[first] = point_lerp(triangle->corners[first], triangle->corners[second], 0.5);
    other->corners[second] = triangle->corners[first];
    return true;
}

/// Takes the squares of the edges, and finds that of each cut by Apollonius's theorem.
static size_t count_pieces(double a, double b, double c) {
    if (b > a || c > a)
        return count_pieces(b, c, a);
    if (a <= LONGEST_EDGE * LONGEST_EDGE)
        return 1;
    double cut = (b + c) / 2 - a / 4;
    return count_pieces(b, cut, a / 4) + count_pieces(c, cut, a / 4);
}

size_t yomp_count_pieces(const yomp_point corners[3]) {
    double a = point_distance(corners[0], corners[1]), b = point_distance(corners[1], corners[2]),
           c = point_distance(corners[2], corners[0]);
    return count_pieces(a * a, b * b, c * c);
}

static bool add_pieces(yomp_soup *soup, yomp_soup_triangle triangle, yomp_error *error) {
    yomp_soup_triangle other;
    if (yomp_halve_if_long(&triangle, &other))
        return add_pieces(soup, triangle, error) && add_pieces(soup, other, error);
    if (soup->triangles.count == YOMP_MAX_TRIANGLES)
        return yomp_fail(error, "more than the limit of %d triangles", YOMP_MAX_TRIANGLES);
    return YOMP_PUSH(soup->triangles, triangle) || yomp_out_of_memory(error);
}

bool yomp_soup_add(yomp_soup *soup, yomp_soup_triangle triangle, yomp_error *error) {
    switch (yomp_grade_triangle(triangle.corners)) {
    case YOMP_FAR_TRIANGLE:
        return yomp_fail(error, "a corner lies more than %.0f km from the origin",
                         YOMP_MAX_COORDINATE / 1000);
    case YOMP_HUGE_TRIANGLE:
        return yomp_fail(error, "a triangle is more than %.0f km long", LONGEST_ACCEPTED / 1000);
    case YOMP_THIN_TRIANGLE:
        soup->dropped++;
        return true;
    default:
        return add_pieces(soup, triangle, error);
    }
}

void yomp_soup_free(yomp_soup *soup) {
    yomp_free(soup->triangles.items);
    yomp_free(soup->material_layers.items);
    *soup = (yomp_soup){0};
}
