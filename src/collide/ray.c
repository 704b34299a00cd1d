// Floats, four at a time, rule out what a ray cannot hit, always with room to spare. Doubles judge the rest.
#include "collide/query.h"

#include "base/lanes.h"

/// Share of a triangle by which it is widened, so that no ray slips through a rounded seam.
#define SEAM_OVERLAP 1e-6

/// Metres to the side of a ray beyond which no rounding and no seam's overlap lets it hit.
#define WIDE_OF_THE_MARK 2e-3f

/// How a ray crosses the planes of one axis, so rounded that it enters a box early and leaves it late.
typedef struct slab {
    floats near_origin, near_inverse, far_origin, far_inverse;
    bool rising;
} slab;

typedef struct ray {
    yomp_point from, along;
    slab slabs[3];
    int axes[3];      ///< The one that it runs along most comes first.
    double slopes[3]; ///< Of each of the others against that one.
    double reach;     ///< The fraction at the nearest hit so far.
    yomp_point normal;
    uint32_t triangle;
} ray;

static yomp_point difference(yomp_point a, yomp_point b) {
    return (yomp_point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static yomp_point cross_points(yomp_point a, yomp_point b) {
    return (yomp_point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static double dot_points(yomp_point a, yomp_point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline void test_triangle(ray *cast, yomp_point a, yomp_point b, yomp_point c, uint32_t triangle) {
    yomp_point to_b = difference(b, a), to_c = difference(c, a);
    yomp_point normal = cross_points(to_b, to_c), to_a = difference(a, cast->from);
    double approach = dot_points(normal, cast->along);
    double fraction = dot_points(normal, to_a) / approach;
    if (!(fraction >= 0 && fraction <= cast->reach))
        return;
    yomp_point swept = cross_points(to_a, cast->along);
    double of_b = dot_points(swept, to_c) / approach, of_c = -dot_points(swept, to_b) / approach;
    if (of_b < -SEAM_OVERLAP || of_c < -SEAM_OVERLAP || of_b + of_c > 1 + SEAM_OVERLAP)
        return;
    if (fraction == cast->reach && triangle > cast->triangle)
        return;
    double scale = (approach > 0 ? -1 : 1) / sqrt(dot_points(normal, normal));
    cast->reach = fraction;
    cast->normal = (yomp_point){normal.x * scale, normal.y * scale, normal.z * scale};
    cast->triangle = triangle;
}

/// Seen along the ray, it misses a triangle whose corners are all to one side of it. Returns the others.
static unsigned lanes_in_line(const ray *cast, const yomp_packet *packet) {
    const int *axes = cast->axes;
    const double from[] = {cast->from.x - packet->origin[0], cast->from.y - packet->origin[1],
                           cast->from.z - packet->origin[2]};
    float across = (float)(from[axes[1]] - cast->slopes[1] * from[axes[0]]),
          up = (float)(from[axes[2]] - cast->slopes[2] * from[axes[0]]);
    int32_t sides[YOMP_MAX_PACKET_VERTICES];
    int first = 0;
    do {
        floats depth = load(yomp_packet_row(packet, axes[0]) + first);
        floats x = load(yomp_packet_row(packet, axes[1]) + first) - (float)cast->slopes[1] * depth - across;
        floats y = load(yomp_packet_row(packet, axes[2]) + first) - (float)cast->slopes[2] * depth - up;
        store((float *)sides + first, (floats)(((x > WIDE_OF_THE_MARK) & 1) | ((x < -WIDE_OF_THE_MARK) & 2) |
                                               ((y > WIDE_OF_THE_MARK) & 4) | ((y < -WIDE_OF_THE_MARK) & 8)));
        first += LANES;
    } while (first < packet->vertex_count);
    unsigned lanes = 0;
#pragma GCC unroll 8
    for (int lane = 0; lane < YOMP_PACKET_SIZE; lane++)
        lanes |= (unsigned)!(sides[packet->corners[0][lane]] & sides[packet->corners[1][lane]] &
                             sides[packet->corners[2][lane]])
                 << lane;
    return lanes;
}

static void test_packet(ray *cast, const yomp_mesh *mesh, uint32_t mask, const yomp_packet *packet) {
    for (unsigned lanes = yomp_packet_lanes(mesh, packet, mask) & lanes_in_line(cast, packet); lanes;
         lanes &= lanes - 1) {
        uint32_t lane = (uint32_t)__builtin_ctz(lanes);
        test_triangle(cast, yomp_packet_corner(packet, lane, 0), yomp_packet_corner(packet, lane, 1),
                      yomp_packet_corner(packet, lane, 2), packet->first_triangle + lane);
    }
}

/// The children whose bounds it meets, as bits, and the fraction at which it enters each.
static unsigned children_met(const ray *cast, const yomp_node *node, float *entries) {
    unsigned met = 0;
#pragma GCC unroll 2
    for (int first = 0; first < YOMP_PACKET_SIZE; first += LANES) {
        floats enters = every(0), leaves = every((float)cast->reach);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            const slab *planes = &cast->slabs[axis];
            const float *low = node->low[axis] + first, *high = node->high[axis] + first;
            enters = greater((load(planes->rising ? low : high) - planes->near_origin) * planes->near_inverse,
                             enters);
            leaves = lesser((load(planes->rising ? high : low) - planes->far_origin) * planes->far_inverse,
                            leaves);
        }
        store(entries + first, enters);
        met |= bits_of((enters <= leaves) & (load(node->low[0] + first) <= load(node->high[0] + first)))
               << first;
    }
    return met;
}

/// The nearest child first, so that a hit rules out those behind it.
static void descend(ray *cast, const yomp_mesh *mesh, uint32_t mask, uint32_t child) {
    struct {
        uint32_t child;
        float entry;
    } waiting[(YOMP_MAX_TREE_DEPTH + 1) * YOMP_PACKET_SIZE];
    for (int count = 0;; child = waiting[--count].child) {
        if (child & YOMP_LEAF) {
            test_packet(cast, mesh, mask, yomp_leaf(mesh, child));
        } else {
            const yomp_node *node = &mesh->nodes.items[child];
            float entries[YOMP_PACKET_SIZE];
            int older = count;
            for (unsigned met = children_met(cast, node, entries); met; met &= met - 1) {
                int lane = __builtin_ctz(met), place = count++;
                for (; place > older && waiting[place - 1].entry < entries[lane]; place--)
                    waiting[place] = waiting[place - 1];
                waiting[place].child = node->children[lane];
                waiting[place].entry = entries[lane];
            }
        }
        while (count && waiting[count - 1].entry > cast->reach)
            count--;
        if (!count)
            return;
    }
}

static slab slab_of(double origin, double along) {
    // Several times what a float's rounding can come to.
    const float slack = 8 * FLT_EPSILON;
    float inverse = (float)(1 / along), start = (float)origin,
          shift = __builtin_copysignf(slack * start, inverse);
    return (slab){every(start + shift), every(inverse * (1 - slack)), every(start - shift),
                  every(inverse * (1 + slack)), !signbit(inverse)};
}

static void aim(ray *cast, yomp_point from, yomp_point along) {
    const double origin[] = {from.x, from.y, from.z}, way[] = {along.x, along.y, along.z};
    int longest = fabs(along.y) > fabs(along.x);
    longest = fabs(along.z) > fabs(way[longest]) ? 2 : longest;
    cast->from = from;
    cast->along = along;
    for (int i = 0; i < 3; i++) {
        cast->slabs[i] = slab_of(origin[i], way[i]);
        cast->axes[i] = (longest + i) % 3;
        cast->slopes[i] = way[cast->axes[i]] / way[longest];
    }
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
