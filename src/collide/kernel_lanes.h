// The rest and nearest kernels of nearby.h, for whichever width lanes.h was given.
#ifndef YOMP_COLLIDE_KERNEL_LANES_H
#define YOMP_COLLIDE_KERNEL_LANES_H

#include "base/lanes.h"
#include "collide/nearby.h"

/// Metres by which a face is preferred to an edge. Beside a seam the two tie, to within rounding, and only
/// the face has the surface's true normal.
#define FACE_PREFERENCE 1e-5f
/// Metres within which the axis lies on an edge, and the line between them has no direction.
#define ON_THE_EDGE 1e-5f

typedef struct answers {
    floats measure;
    vectors point, normal;
    choices on_face;
} answers;

/// The best row so far, in each lane.
typedef struct ranking {
    floats score, row;
} ranking;

LANE_FUNCTION vectors load_corner(const yomp_nearby *nearby, int corner, int row, vectors origin) {
    int column = YOMP_COLUMN_CORNERS + 3 * corner;
    return (vectors){load(yomp_column(nearby, column) + row) - origin.x,
                     load(yomp_column(nearby, column + 1) + row),
                     load(yomp_column(nearby, column + 2) + row) - origin.z};
}

LANE_FUNCTION void store_answers(const yomp_nearby *nearby, int row, const answers *found, vectors origin) {
    store(yomp_column(nearby, YOMP_COLUMN_MEASURE) + row, found->measure);
    store(yomp_column(nearby, YOMP_COLUMN_POINT) + row, found->point.x + origin.x);
    store(yomp_column(nearby, YOMP_COLUMN_POINT + 1) + row, found->point.y);
    store(yomp_column(nearby, YOMP_COLUMN_POINT + 2) + row, found->point.z + origin.z);
    store(yomp_column(nearby, YOMP_COLUMN_NORMAL) + row, found->normal.x);
    store(yomp_column(nearby, YOMP_COLUMN_NORMAL + 1) + row, found->normal.y);
    store(yomp_column(nearby, YOMP_COLUMN_NORMAL + 2) + row, found->normal.z);
    store(yomp_column(nearby, YOMP_COLUMN_ON_FACE) + row, (floats)((choices)every(1) & found->on_face));
}

LANE_FUNCTION void rank(ranking *best, floats score, choices on_face, int first_row, int count) {
    // Rows are negated, so that the greatest is the first.
    floats rows = every((float)-first_row) - lane_numbers();
    score += (floats)((choices)every(FACE_PREFERENCE) & on_face);
    choices better = (score > best->score) & (rows > every((float)-count));
    best->score = pick(better, score, best->score);
    best->row = pick(better, rows, best->row);
}

/// The first of the best rows, so that the width decides no tie.
LANE_FUNCTION int winner(ranking best) {
    return -(int)greatest(pick(best.score == greatest(best.score), best.row, every(-FLT_MAX)))[0];
}

LANE_FUNCTION ranking no_ranking(void) {
    return (ranking){every(YOMP_NO_REST), every(1)};
}

/// Raises `found` to where a sphere over the origin rests on one edge, if that is higher.
LANE_FUNCTION void rest_on_edge(answers *found, vectors start, vectors edge, floats radius_squared) {
    // The edge's vertical plane cuts the sphere in a circle, which touches where its tangent matches the
    // edge.
    floats run_squared = edge.x * edge.x + edge.z * edge.z;
    floats aside = start.x * edge.z - start.z * edge.x;
    floats circle = (radius_squared * run_squared - aside * aside) / (run_squared + edge.y * edge.y);
    floats abreast = -(start.x * edge.x + start.z * edge.z);
    floats reach = abreast + edge.y * root(greater(circle, every(0)));
    vectors point = along(start, edge, fraction(reach, run_squared));
    floats rise_squared = radius_squared - (point.x * point.x + point.z * point.z);
    floats centre = point.y + root(greater(rise_squared, every(0)));
    // A steep edge is touched so near the sphere's rim that rounding may put the point outside it. But one
    // between the circle's middle and the touch is inside for certain.
    floats kept = within(reach, every(0), run_squared);
    choices under = (rise_squared > 0) | ((circle > 0) & ((kept - abreast) * (reach - kept) >= 0));
    choices higher = under & (centre > found->measure);
    found->measure = pick(higher, centre, found->measure);
    found->point = pick_vectors(higher, point, found->point);
}

LANE_FUNCTION void rest_on_face(answers *found, vectors a, vectors b, vectors c, floats radius) {
    vectors normal = cross(minus(b, a), minus(c, a));
    floats sense = pick(normal.y < 0, every(-1), every(1));
    found->normal = times(normal, sense / root(greater(dot(normal, normal), every(FLT_MIN))));
    floats x = -radius * found->normal.x, z = -radius * found->normal.z;
    // Weighing the corners keeps the height on the triangle even where it is all but vertical.
    floats of_a = ((b.z - z) * (c.x - b.x) - (b.x - x) * (c.z - b.z)) * sense;
    floats of_b = ((c.z - z) * (a.x - c.x) - (c.x - x) * (a.z - c.z)) * sense;
    floats of_c = ((a.z - z) * (b.x - a.x) - (a.x - x) * (b.z - a.z)) * sense;
    floats total = of_a + of_b + of_c;
    floats y = a.y + (of_b * (b.y - a.y) + of_c * (c.y - a.y)) / total;
    floats centre = y + radius * found->normal.y;
    found->on_face =
        (lesser(lesser(of_a, of_b), of_c) >= 0) & (total > 0) & (centre + FACE_PREFERENCE >= found->measure);
    found->measure = pick(found->on_face, centre, found->measure);
    found->point = pick_vectors(found->on_face, (vectors){x, y, z}, found->point);
}

static int rest(yomp_nearby *nearby, float x, float z, float radius) {
    const yomp_nearby set = *nearby;
    vectors origin = every_vector(vec3(x, 0, z));
    floats radius_squared = every(radius * radius);
    ranking best = no_ranking();
    for (int row = 0; row < set.count; row += LANES) {
        vectors a = load_corner(&set, 0, row, origin);
        vectors b = load_corner(&set, 1, row, origin);
        vectors c = load_corner(&set, 2, row, origin);
        answers found = {.measure = every(YOMP_NO_REST)};
        rest_on_edge(&found, a, minus(b, a), radius_squared);
        rest_on_edge(&found, b, minus(c, b), radius_squared);
        rest_on_edge(&found, c, minus(a, c), radius_squared);
        rest_on_face(&found, a, b, c, every(radius));
        found.measure -= radius;
        store_answers(&set, row, &found, origin);
        rank(&best, found.measure, found.on_face, row, set.count);
    }
    return winner(best);
}

/// Keeps one edge's nearest point to the axis if it is the nearest yet. The measure is squared meanwhile.
LANE_FUNCTION void near_edge(answers *found, vectors start, vectors edge, floats bottom, floats top) {
    floats toward = -(start.x * edge.x + start.z * edge.z);
    floats run_squared = edge.x * edge.x + edge.z * edge.z;
    floats height = within(start.y + edge.y * fraction(toward, run_squared), bottom, top);
    vectors point =
        along(start, edge, fraction(toward + (height - start.y) * edge.y, run_squared + edge.y * edge.y));
    vectors gap = {-point.x, within(point.y, bottom, top) - point.y, -point.z};
    floats squared = dot(gap, gap);
    choices nearer = squared < found->measure;
    found->measure = pick(nearer, squared, found->measure);
    found->point = pick_vectors(nearer, point, found->point);
}

LANE_FUNCTION void near_face(answers *found, vectors a, vectors b, vectors c, floats bottom, floats top) {
    vectors wound = cross(minus(b, a), minus(c, a));
    vectors normal = times(wound, 1 / root(greater(dot(wound, wound), every(FLT_MIN))));
    floats middle = normal.y * (0.5f * (bottom + top)) - dot(normal, a);
    normal = times(normal, pick(middle < 0, every(-1), every(1)));
    floats offset = dot(normal, a);
    floats end = pick(normal.y < 0, top, bottom);
    floats distance = normal.y * end - offset;
    choices through = distance < 0;
    vectors on_axis = {every(0), pick(through, within(offset / normal.y, bottom, top), end), every(0)};
    floats inside = lesser(lesser(dot(cross(minus(b, a), minus(on_axis, a)), wound),
                                  dot(cross(minus(c, b), minus(on_axis, b)), wound)),
                           dot(cross(minus(a, c), minus(on_axis, c)), wound));
    found->on_face = inside > 0;
    choices along_normal = found->on_face | (found->measure < ON_THE_EDGE);
    found->normal = pick_vectors(along_normal, normal, found->normal);
    found->measure = pick(found->on_face, distance, found->measure);
    found->point =
        pick_vectors(found->on_face, along(on_axis, normal, -greater(distance, every(0))), found->point);
}

static int nearest(yomp_nearby *nearby, yomp_vec3 bottom, float top) {
    const yomp_nearby set = *nearby;
    vectors origin = every_vector(bottom);
    floats low = origin.y, high = every(top);
    ranking best = no_ranking();
    for (int row = 0; row < set.count; row += LANES) {
        vectors a = load_corner(&set, 0, row, origin);
        vectors b = load_corner(&set, 1, row, origin);
        vectors c = load_corner(&set, 2, row, origin);
        answers found = {.measure = every(FLT_MAX)};
        near_edge(&found, a, minus(b, a), low, high);
        near_edge(&found, b, minus(c, b), low, high);
        near_edge(&found, c, minus(a, c), low, high);
        found.measure = root(found.measure);
        vectors gap = {-found.point.x, within(found.point.y, low, high) - found.point.y, -found.point.z};
        found.normal = times(gap, 1 / found.measure);
        near_face(&found, a, b, c, low, high);
        store_answers(&set, row, &found, origin);
        rank(&best, -found.measure, found.on_face, row, set.count);
    }
    return winner(best);
}

#endif
