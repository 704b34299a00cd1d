// The gather of nearby.h, for whichever width lanes.h was given.
#ifndef YOMP_COLLIDE_GATHER_LANES_H
#define YOMP_COLLIDE_GATHER_LANES_H

#include "base/lanes.h"
#include "collide/nearby.h"

typedef struct lane_box {
    vectors low, high;
} lane_box;

/// World bounds that hold the region, however it is turned and rounded.
LANE_FUNCTION void find_bounds(const yomp_region *region, yomp_vec3 *low, yomp_vec3 *high) {
    yomp_vec3 centre = vec3_scale(vec3_add(region->low, region->high), 0.5f);
    yomp_vec3 half = vec3_sub(region->high, centre);
    if (region->axes) {
        centre = axes_to_world(region->axes, centre);
        float reach = vec3_length(half);
        half = vec3(reach, reach, reach);
    }
    yomp_point middle = point_add(region->origin, centre);
    *low = vec3_of(point_add(middle, vec3_scale(half, -1)));
    *high = vec3_of(point_add(middle, half));
}

LANE_FUNCTION vectors load_rows(const float rows[3][YOMP_PACKET_SIZE], int first) {
    return (vectors){load(rows[0] + first), load(rows[1] + first), load(rows[2] + first)};
}

LANE_FUNCTION unsigned meeting(vectors low, vectors high, const lane_box *box) {
    return bits_of((low.x <= box->high.x) & (high.x >= box->low.x) & (low.y <= box->high.y) &
                   (high.y >= box->low.y) & (low.z <= box->high.z) & (high.z >= box->low.z));
}

LANE_FUNCTION unsigned children_meeting(const yomp_node *node, const lane_box *box) {
    unsigned lanes = 0;
    for (int first = 0; first < YOMP_PACKET_SIZE; first += LANES)
        lanes |= meeting(load_rows(node->low, first), load_rows(node->high, first), box) << first;
    return lanes;
}

/// One coordinate of one corner of each triangle.
LANE_FUNCTION floats look_up(const yomp_packet *packet, int corner, int axis, int first, bool few_vertices) {
    const float *row = yomp_packet_row(packet, axis);
    const uint8_t *vertex = packet->corners[corner] + first;
#if LANES == 8
    choices places = (choices)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)vertex));
    floats found = pick(places > LANES - 1, _mm256_permutevar8x32_ps(load(row + LANES), (__m256i)places),
                        _mm256_permutevar8x32_ps(load(row), (__m256i)places));
    if (few_vertices)
        return found;
    return pick(places > 2 * LANES - 1,
                _mm256_permutevar8x32_ps(load(row + (ptrdiff_t)2 * LANES), (__m256i)places), found);
#else
    (void)few_vertices;
    return (floats){row[vertex[0]], row[vertex[1]], row[vertex[2]], row[vertex[3]]};
#endif
}

LANE_FUNCTION vectors corner_in_frame(const yomp_packet *packet, int corner, int first, bool few_vertices,
                                      vectors offset, const yomp_axes *axes) {
    vectors at = minus((vectors){look_up(packet, corner, 0, first, few_vertices),
                                 look_up(packet, corner, 1, first, few_vertices),
                                 look_up(packet, corner, 2, first, few_vertices)},
                       offset);
    if (!axes)
        return at;
    return (vectors){dot(at, every_vector(axes->right)), dot(at, every_vector(axes->up)),
                     dot(at, every_vector(axes->back))};
}

#if LANES == 8
/// The positions of the bits that are set, lowest first.
LANE_FUNCTION __m256i positions_of(unsigned lanes) {
    // The same for four bits, a byte each.
    static const uint32_t positions[] = {0, 0,     1,     0x100,   2,     0x200,   0x201,   0x20100,
                                         3, 0x300, 0x301, 0x30100, 0x302, 0x30200, 0x30201, 0x3020100};
    uint64_t upper = (uint64_t)(positions[lanes >> 4] + 0x4040404) << (8 * __builtin_popcount(lanes & 15));
    return _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((long long)(positions[lanes & 15] | upper)));
}
#endif

/// Appends a node's chosen children to a list with room for all eight, and returns how many.
LANE_FUNCTION int append_children(uint32_t *list, const yomp_node *node, unsigned lanes) {
#if LANES == 8
    __m256i children = _mm256_loadu_si256((const __m256i *)node->children);
    _mm256_storeu_si256((__m256i *)list, _mm256_permutevar8x32_epi32(children, positions_of(lanes)));
#else
    for (unsigned left = lanes; left; left &= left - 1)
        *list++ = node->children[__builtin_ctz(left)];
#endif
    return __builtin_popcount(lanes);
}

LANE_FUNCTION unsigned leaves_of(const yomp_node *node) {
    unsigned lanes = 0;
    for (int first = 0; first < YOMP_PACKET_SIZE; first += LANES) {
        choices children;
        memcpy(&children, node->children + first, sizeof children);
        lanes |= bits_of(children < 0) << first;
    }
    return lanes;
}

/// Appends the chosen lanes, packed together.
LANE_FUNCTION void append(yomp_nearby *nearby, const vectors *corners, uint32_t first_triangle,
                          unsigned lanes) {
    float *rows = yomp_column(nearby, YOMP_COLUMN_CORNERS) + nearby->count;
    uint32_t *triangles = nearby->triangles + nearby->count;
    ptrdiff_t stride = nearby->capacity;
    nearby->count += __builtin_popcount(lanes);
#if LANES == 8
    __m256i order = positions_of(lanes);
    _mm256_storeu_si256((__m256i *)triangles,
                        _mm256_add_epi32(order, _mm256_set1_epi32((int)first_triangle)));
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++, rows += 3 * stride) {
        store(rows, _mm256_permutevar8x32_ps(corners[i].x, order));
        store(rows + stride, _mm256_permutevar8x32_ps(corners[i].y, order));
        store(rows + 2 * stride, _mm256_permutevar8x32_ps(corners[i].z, order));
    }
#else
    for (; lanes; lanes &= lanes - 1, rows++) {
        int lane = __builtin_ctz(lanes);
        *triangles++ = first_triangle + (uint32_t)lane;
        for (ptrdiff_t i = 0; i < 3; i++) {
            rows[3 * i * stride] = corners[i].x[lane];
            rows[(3 * i + 1) * stride] = corners[i].y[lane];
            rows[(3 * i + 2) * stride] = corners[i].z[lane];
        }
    }
#endif
}

LANE_FUNCTION void take_packet(yomp_nearby *nearby, const yomp_mesh *mesh, const yomp_packet *packet,
                               const yomp_region *region, bool few_vertices) {
    yomp_point origin = {packet->origin[0], packet->origin[1], packet->origin[2]};
    vectors offset = every_vector(point_sub(region->origin, origin));
    lane_box box = {every_vector(region->low), every_vector(region->high)};
    unsigned present = yomp_packet_lanes(mesh, packet, region->mask);
    for (int first = 0; first < YOMP_PACKET_SIZE; first += LANES) {
        vectors a = corner_in_frame(packet, 0, first, few_vertices, offset, region->axes);
        vectors b = corner_in_frame(packet, 1, first, few_vertices, offset, region->axes);
        vectors c = corner_in_frame(packet, 2, first, few_vertices, offset, region->axes);
        vectors low = {lesser(lesser(a.x, b.x), c.x), lesser(lesser(a.y, b.y), c.y),
                       lesser(lesser(a.z, b.z), c.z)};
        vectors high = {greater(greater(a.x, b.x), c.x), greater(greater(a.y, b.y), c.y),
                        greater(greater(a.z, b.z), c.z)};
        append(nearby, (vectors[]){a, b, c}, packet->first_triangle + (uint32_t)first,
               meeting(low, high, &box) & (present >> first));
    }
}

static bool take_packets(yomp_nearby *nearby, const yomp_mesh *mesh, const yomp_region *region,
                         const uint32_t *leaves, int count) {
    if (nearby->count + count * YOMP_PACKET_SIZE > nearby->capacity && !yomp_nearby_grow(nearby))
        return false;
    for (int i = 0; i < count; i++) {
        const yomp_packet *packet = yomp_leaf(mesh, leaves[i]);
        if (LANES < YOMP_PACKET_SIZE || packet->vertex_count <= 2 * LANES)
            take_packet(nearby, mesh, packet, region, true);
        else
            take_packet(nearby, mesh, packet, region, false);
    }
    return true;
}

enum { MOST_WAITING_NODES = (YOMP_MAX_TREE_DEPTH + 1) * YOMP_PACKET_SIZE };

/// Nodes and packets wait in separate lists, so that neither loop has a branch that depends on the geometry.
static bool walk_tree(yomp_nearby *nearby, const yomp_mesh *mesh, const yomp_region *region,
                      const lane_box *bounds) {
    enum { BATCH = 32 };
    uint32_t nodes[MOST_WAITING_NODES], packets[BATCH + YOMP_PACKET_SIZE];
    nodes[0] = region->root;
    for (int node_count = 1; node_count;) {
        int packet_count = 0;
        while (node_count && packet_count < BATCH) {
            const yomp_node *node = &mesh->nodes.items[nodes[--node_count]];
            unsigned met = children_meeting(node, bounds), leaves = leaves_of(node);
            packet_count += append_children(packets + packet_count, node, met & leaves);
            node_count += append_children(nodes + node_count, node, met & ~leaves);
        }
        if (!take_packets(nearby, mesh, region, packets, packet_count))
            return false;
    }
    return true;
}

/// False if there are more leaves in its box than it can hold.
static bool fill_tract(yomp_tract *tract, const yomp_mesh *mesh) {
    lane_box bounds = {every_vector(tract->low), every_vector(tract->high)};
    uint32_t nodes[MOST_WAITING_NODES], count = 0;
    nodes[0] = 0;
    for (int i = 0; i < YOMP_TRACT_NODES; i++)
        for (int first = 0; first < YOMP_PACKET_SIZE; first += LANES)
            store(tract->nodes[i].low[0] + first, every(INFINITY));
    for (int node_count = 1; node_count;) {
        const yomp_node *node = &mesh->nodes.items[nodes[--node_count]];
        unsigned met = children_meeting(node, &bounds), leaves = leaves_of(node);
        node_count += append_children(nodes + node_count, node, met & ~leaves);
        for (met &= leaves; met; met &= met - 1, count++) {
            if (count == YOMP_TRACT_NODES * YOMP_PACKET_SIZE)
                return false;
            yomp_node *kept = &tract->nodes[count / YOMP_PACKET_SIZE];
            uint32_t from = (uint32_t)__builtin_ctz(met), to = count % YOMP_PACKET_SIZE;
            kept->children[to] = node->children[from];
#pragma GCC unroll 3
            for (int axis = 0; axis < 3; axis++) {
                kept->low[axis][to] = node->low[axis][from];
                kept->high[axis][to] = node->high[axis][from];
            }
        }
    }
    return true;
}

/// A stride's region is centred half way along it, which tells where the next ones will be.
static void move_tract(yomp_tract *tract, const yomp_mesh *mesh, const yomp_region *region, yomp_vec3 low,
                       yomp_vec3 high) {
    const float strides_ahead = 16, furthest_ahead = 1.2f;
    const yomp_vec3 margin = {0.15f, 0.8f, 0.15f};
    yomp_vec3 stride = region->axes ? vec3(0, 0, 0) : vec3_flat(vec3_add(region->low, region->high));
    yomp_vec3 ahead = vec3_limit(vec3_scale(stride, strides_ahead), furthest_ahead);
    tract->low = vec3_add(vec3_sub(low, margin), vec3(min_float(ahead.x, 0), 0, min_float(ahead.z, 0)));
    tract->high = vec3_add(vec3_add(high, margin), vec3(max_float(ahead.x, 0), 0, max_float(ahead.z, 0)));
    tract->met = 0;
    tract->crowded = !fill_tract(tract, mesh);
}

static bool gather(yomp_nearby *nearby, const yomp_mesh *mesh, const yomp_region *region) {
    yomp_vec3 low, high;
    find_bounds(region, &low, &high);
    lane_box bounds = {every_vector(low), every_vector(high)};
    yomp_tract *tract = region->root ? NULL : nearby->tract;
    if (!region->root)
        nearby->count = 0;
    if (tract && !((low.x > tract->low.x) & (low.y > tract->low.y) & (low.z > tract->low.z) &
                   (high.x < tract->high.x) & (high.y < tract->high.y) & (high.z < tract->high.z)))
        move_tract(tract, mesh, region, low, high);
    if (!tract || tract->crowded)
        return walk_tree(nearby, mesh, region, &bounds);
    uint32_t packets[YOMP_TRACT_NODES * YOMP_PACKET_SIZE], all_met = 0;
    int count = 0;
    for (int i = 0; i < YOMP_TRACT_NODES; i++) {
        unsigned met = children_meeting(&tract->nodes[i], &bounds);
        count += append_children(packets + count, &tract->nodes[i], met);
        all_met |= met << i * YOMP_PACKET_SIZE;
    }
    tract->met = all_met;
    return take_packets(nearby, mesh, region, packets, count);
}

#endif
