#include "reference.h"

/// Enough halvings, or cuts by a third, to narrow a fraction to under a billionth.
enum { SEARCH_STEPS = 56 };

static double least(double a, double b) {
    return a < b ? a : b;
}

static segment edge_of(triangle face, int index) {
    return (segment){face.corners[index], face.corners[(index + 1) % 3]};
}

vector area_vector(triangle face) {
    return times(cross(minus(face.corners[1], face.corners[0]), minus(face.corners[2], face.corners[0])),
                 0.5);
}

segment capsule_axis(vector feet, vector up, double radius, double height) {
    return (segment){plus(feet, times(up, radius)), plus(feet, times(up, height - radius))};
}

double point_to_segment(vector point, segment line) {
    vector along = minus(line.end, line.start);
    double projected = dot(minus(point, line.start), along), squared = dot(along, along);
    double fraction = projected <= 0 ? 0 : least(projected / squared, 1);
    return length(minus(point, between(line.start, line.end, fraction)));
}

/// Whether the point is over the triangle, looking along its normal.
static bool covers(triangle face, vector normal, vector point) {
    for (int i = 0; i < 3; i++) {
        segment edge = edge_of(face, i);
        if (dot(cross(minus(edge.end, edge.start), minus(point, edge.start)), normal) < 0)
            return false;
    }
    return dot(normal, normal) > 0;
}

static double point_to_interior(vector point, triangle face) {
    vector normal = area_vector(face);
    return covers(face, normal, point) ? fabs(dot(minus(point, face.corners[0]), unit(normal))) : INFINITY;
}

double point_to_triangle(vector point, triangle face) {
    double distance = point_to_interior(point, face);
    for (int i = 0; i < 3; i++)
        distance = least(distance, point_to_segment(point, edge_of(face, i)));
    return distance;
}

/// The nearest pair has an end of one segment in it, or else lies on the lines' common perpendicular.
double segment_to_segment(segment a, segment b) {
    double distance = least(least(point_to_segment(a.start, b), point_to_segment(a.end, b)),
                            least(point_to_segment(b.start, a), point_to_segment(b.end, a)));
    vector along_b = minus(b.end, b.start), across = cross(minus(a.end, a.start), along_b);
    if (dot(across, across) == 0)
        return distance;
    double fraction = dot(cross(minus(b.start, a.start), along_b), across) / dot(across, across);
    if (fraction < 0 || fraction > 1)
        return distance;
    return least(distance, point_to_segment(between(a.start, a.end, fraction), b));
}

double crossing(segment line, triangle face) {
    vector normal = area_vector(face);
    double start = dot(minus(line.start, face.corners[0]), normal);
    double end = dot(minus(line.end, face.corners[0]), normal);
    if (start == end || start * end > 0)
        return INFINITY;
    double fraction = start / (start - end);
    return covers(face, normal, between(line.start, line.end, fraction)) ? fraction : INFINITY;
}

double segment_to_triangle(segment line, triangle face) {
    if (crossing(line, face) <= 1)
        return 0;
    double distance = least(point_to_interior(line.start, face), point_to_interior(line.end, face));
    for (int i = 0; i < 3; i++)
        distance = least(distance, segment_to_segment(line, edge_of(face, i)));
    return distance;
}

static double distance_after(segment axis, vector motion, double fraction, triangle face) {
    return segment_to_triangle(shifted(axis, times(motion, fraction)), face);
}

/// The distance between two convex shapes is convex in time: find its lowest point, then bisect up to it.
double first_touch(segment axis, double radius, vector motion, triangle face) {
    double at_start = segment_to_triangle(axis, face);
    if (at_start <= radius)
        return 0;
    if (at_start > radius + length(motion))
        return INFINITY;
    double early = 0, late = 1;
    for (int step = 0; step < SEARCH_STEPS; step++) {
        double third = (late - early) / 3;
        if (distance_after(axis, motion, early + third, face) <
            distance_after(axis, motion, late - third, face))
            late -= third;
        else
            early += third;
    }
    if (distance_after(axis, motion, late, face) > radius)
        return INFINITY;
    early = 0;
    for (int step = 0; step < SEARCH_STEPS; step++) {
        double middle = (early + late) / 2;
        *(distance_after(axis, motion, middle, face) > radius ? &early : &late) = middle;
    }
    return late;
}
