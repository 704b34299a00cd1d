#include "collide/query.h"

/// Share of a triangle by which it is widened, so that no ray slips through a rounded seam.
#define SEAM_OVERLAP 1e-6

typedef struct ray {
    yomp_point from, along;
    double origin[3], inverse[3];
    double reach; ///< The fraction at the nearest hit so far.
    yomp_point normal;
    uint32_t triangle;
} ray;

static yomp_point difference(yomp_point a, yomp_point b) {
    return (yomp_point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static yomp_point cross(yomp_point a, yomp_point b) {
    return (yomp_point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static double dot(yomp_point a, yomp_point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline void test_triangle(ray *cast, yomp_point a, yomp_point b, yomp_point c, uint32_t triangle) {
    yomp_point to_b = difference(b, a), to_c = difference(c, a);
    yomp_point normal = cross(to_b, to_c), to_a = difference(a, cast->from);
    double approach = dot(normal, cast->along);
    double fraction = dot(normal, to_a) / approach;
    if (!(fraction >= 0 && fraction <= cast->reach))
        return;
    yomp_point swept = cross(to_a, cast->along);
    double of_b = dot(swept, to_c) / approach, of_c = -dot(swept, to_b) / approach;
    if (of_b < -SEAM_OVERLAP || of_c < -SEAM_OVERLAP || of_b + of_c > 1 + SEAM_OVERLAP)
        return;
    if (fraction == cast->reach && triangle > cast->triangle)
        return;
    double scale = (approach > 0 ? -1 : 1) / sqrt(dot(normal, normal));
    cast->reach = fraction;
    cast->normal = (yomp_point){normal.x * scale, normal.y * scale, normal.z * scale};
    cast->triangle = triangle;
}

/// The fraction at which the ray enters a child's bounds, or infinity.
static double entry_to(const ray *cast, const yomp_node *node, int lane) {
    double enters = 0, leaves = cast->reach;
    for (int axis = 0; axis < 3; axis++) {
        bool rising = cast->inverse[axis] >= 0;
        double first = rising ? node->low[axis][lane] : node->high[axis][lane];
        double last = rising ? node->high[axis][lane] : node->low[axis][lane];
        enters = max_double((first - cast->origin[axis]) * cast->inverse[axis], enters);
        leaves = min_double((last - cast->origin[axis]) * cast->inverse[axis], leaves);
    }
    return enters <= leaves ? enters : INFINITY;
}

static void descend(ray *cast, const yomp_mesh *mesh, uint32_t mask, uint32_t child) {
    if (child & YOMP_LEAF) {
        uint32_t index = child & ~YOMP_LEAF;
        const yomp_packet *packet = &mesh->packets.items[index];
        for (unsigned lanes = yomp_packet_lanes(mesh, packet, mask); lanes; lanes &= lanes - 1) {
            uint32_t lane = (uint32_t)__builtin_ctz(lanes);
            test_triangle(cast, yomp_packet_corner(packet, lane, 0), yomp_packet_corner(packet, lane, 1),
                          yomp_packet_corner(packet, lane, 2), index * YOMP_PACKET_SIZE + lane);
        }
        return;
    }
    const yomp_node *node = &mesh->nodes.items[child];
    double entries[YOMP_PACKET_SIZE];
    for (int lane = 0; lane < YOMP_PACKET_SIZE; lane++)
        entries[lane] = entry_to(cast, node, lane);
    for (;;) {
        int first = 0;
        for (int lane = 1; lane < YOMP_PACKET_SIZE; lane++)
            first = entries[lane] < entries[first] ? lane : first;
        if (entries[first] > cast->reach)
            return;
        entries[first] = INFINITY;
        descend(cast, mesh, mask, node->children[first]);
    }
}

static void aim(ray *cast, yomp_point from, yomp_point along) {
    *cast = (ray){from,
                  along,
                  {from.x, from.y, from.z},
                  {1 / along.x, 1 / along.y, 1 / along.z},
                  cast->reach,
                  cast->normal,
                  cast->triangle};
}

static void cast_at_pieces(ray *cast, const yomp_mesh *mesh, uint32_t mask, yomp_point to) {
    yomp_point from = cast->from, along = cast->along;
    yomp_bounds box = yomp_join_bounds(
        yomp_bounds_around(from, 0), yomp_bounds_around(point_lerp(from, to, cast->reach), YOMP_TOUCH_DEPTH));
    uint32_t cursor = 0;
    for (int i; (i = yomp_next_piece(&mesh->pieces, &box, YOMP_SOLID_PIECES, &cursor)) >= 0;) {
        const yomp_piece *piece = &mesh->pieces.items[i];
        uint32_t before = cast->triangle;
        aim(cast, transform_undo_point(&piece->at, from), transform_undo_direction(&piece->at, along));
        descend(cast, mesh, mask, piece->root);
        if (cast->triangle != before)
            cast->normal = transform_direction(&piece->at, cast->normal);
    }
}

static bool test_foreign(void *cast, const yomp_point corners[3], uint32_t id) {
    test_triangle(cast, corners[0], corners[1], corners[2], id);
    return true;
}

/// The box round a long ray would hold much of the level, so the host is asked stretch by stretch.
static void cast_at_foreign(ray *cast, const yomp_foreign *foreign, uint32_t mask, yomp_point to) {
    const double stretch = 8, most_stretches = 128;
    int count = (int)min_double(point_distance(cast->from, to) / stretch + 1, most_stretches);
    for (int i = 0; i < count && (double)i / count <= cast->reach; i++) {
        yomp_point start = point_lerp(cast->from, to, (double)i / count);
        yomp_point end = point_lerp(cast->from, to, (i + 1.0) / count);
        yomp_bounds box = yomp_join_bounds(yomp_bounds_around(start, YOMP_TOUCH_DEPTH),
                                           yomp_bounds_around(end, YOMP_TOUCH_DEPTH));
        yomp_visit_foreign(foreign, box, mask, test_foreign, cast);
    }
}

bool yomp_cast_ray(const yomp_mesh *mesh, uint32_t mask, yomp_point from, yomp_point to,
                   yomp_contact *contact) {
    ray cast = {.reach = 1, .triangle = UINT32_MAX};
    aim(&cast, from, difference(to, from));
    descend(&cast, mesh, mask, 0);
    if (mesh->foreign.surface_count)
        cast_at_foreign(&cast, &mesh->foreign, mask, to);
    if (mesh->owners.count)
        cast_at_pieces(&cast, mesh, mask, to);
    if (cast.triangle == UINT32_MAX)
        return false;
    *contact = (yomp_contact){point_lerp(from, to, cast.reach), vec3_of(cast.normal),
                              cast.reach * point_distance(from, to), cast.triangle};
    return true;
}

/// Where a line from `from` along `direction`, of any length, comes within `radius` of the origin.
static float entry_to_round(yomp_vec3 from, yomp_vec3 direction, float radius) {
    float squared = vec3_dot(direction, direction);
    float nearest = -vec3_dot(from, direction) / squared;
    yomp_vec3 miss = vec3_add_scaled(from, direction, nearest);
    float room = radius * radius - vec3_dot(miss, miss);
    return room >= 0 && nearest >= 0 ? nearest - sqrtf(room / squared) : INFINITY;
}

bool yomp_ray_meets_capsule(yomp_vec3 from, yomp_vec3 direction, yomp_vec3 start, yomp_vec3 axis,
                            float radius, float *distance) {
    from = vec3_sub(from, start);
    yomp_vec3 unit = vec3_unit(axis);
    float length = vec3_length(axis), height = vec3_dot(from, unit), climb = vec3_dot(direction, unit);
    if (vec3_length(vec3_add_scaled(from, unit, -clamp_float(height, 0, length))) <= radius) {
        *distance = 0;
        return true;
    }
    *distance = min_float(entry_to_round(from, direction, radius),
                          entry_to_round(vec3_sub(from, axis), direction, radius));
    float side = entry_to_round(vec3_add_scaled(from, unit, -height),
                                vec3_add_scaled(direction, unit, -climb), radius);
    if (side >= 0 && side < *distance && height + side * climb >= 0 && height + side * climb <= length)
        *distance = side;
    return *distance < INFINITY;
}
