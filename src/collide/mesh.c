// Builds the tree from the top down, cutting by surface area at counts that leave the packets full.
#include "collide/mesh.h"

#include "base/error.h"
#include "base/lanes.h"
#include "base/maths.h"
#include "base/system.h"

#include <float.h>
#include <string.h>

enum {
    BIN_COUNT = 16,
    /// Below this depth runs are simply halved, which keeps any tree within YOMP_MAX_TREE_DEPTH.
    DEEPEST_UNEVEN_CUT = 32,
    /// Larger runs choose their cut from about this many of their triangles.
    SAMPLE_SIZE = 256,
    /// The kernels read whole vectors of vertices, past the last packet's.
    SPARE_WORDS = YOMP_MAX_PACKET_VERTICES,
};

/// Keeps a packet's corners within floats' reach of its origin.
#define WIDEST_PACKET 512.0f

typedef struct box {
    floats low, high;
} box;

/// A triangle's box, with its number in the spare lane of `low`. A float holds any of those exactly.
typedef box entry;
enum { SPARE_LANE = 3 };

typedef struct run {
    entry *entries;
    size_t count;
    box bounds;
} run;

static const box NO_BOX = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};

static void include(box *whole, const box *part) {
    whole->low = lesser(whole->low, part->low);
    whole->high = greater(whole->high, part->high);
}

static float width(const box *bounds, int axis) {
    return bounds->high[axis] - bounds->low[axis];
}

static int widest_axis(const box *bounds) {
    int axis = width(bounds, 1) > width(bounds, 0);
    return width(bounds, 2) > width(bounds, axis) ? 2 : axis;
}

/// How likely a query is to meet the box: its area, once grown by the size of a character.
static float exposure(const box *bounds) {
    floats sides = bounds->high - bounds->low + 1,
           faces = sides * __builtin_shufflevector(sides, sides, 1, 2, 0, 3);
    return faces[0] + faces[1] + faces[2];
}

static float middle(const box *bounds, int axis) {
    return 0.5f * (bounds->low[axis] + bounds->high[axis]);
}

static box bounds_of(const yomp_soup_triangle *triangle) {
    // Covers the rounding of the corner, both here and in its packet.
    const float least_margin = 1e-4f;
    box bounds = NO_BOX;
    for (int i = 0; i < 3; i++) {
        yomp_point corner = triangle->corners[i];
        floats at = {(float)corner.x, (float)corner.y, (float)corner.z};
        floats margin = least_margin + greater(at, -at) * (2 * FLT_EPSILON);
        include(&bounds, &(box){at - margin, at + margin});
    }
    return bounds;
}

static run run_of(entry *entries, size_t count) {
    box bounds = NO_BOX;
    for (size_t i = 0; i < count; i++)
        include(&bounds, &entries[i]);
    return (run){entries, count, bounds};
}

/// Puts the `wanted` lowest entries along an axis first.
static void select_lowest(entry *entries, size_t count, size_t wanted, int axis) {
    size_t start = 0, end = count;
    for (uint32_t dice = 1; end - start > 1; dice = dice * 1664525u + 1013904223u) {
        const entry *pivot = &entries[start + (dice >> 8) % (uint32_t)(end - start)];
        float pivot_place = middle(pivot, axis), pivot_number = pivot->low[SPARE_LANE];
        size_t below = start;
        for (size_t i = start; i < end; i++) {
            float place = middle(&entries[i], axis), number = entries[i].low[SPARE_LANE];
            entry moved = entries[i];
            entries[i] = entries[below];
            entries[below] = moved;
            below += (place < pivot_place) | ((place <= pivot_place) & (number < pivot_number));
        }
        if (below == wanted)
            return;
        if (below > wanted)
            end = below;
        else
            start = below;
    }
}

typedef struct cut {
    int axis;
    float share; ///< Of the run, on the low side.
    float cost;
} cut;

/// A sample of a run, sorted along one axis. Most runs are short, and leave most bins empty.
typedef struct bins {
    box bounds[BIN_COUNT];
    int counts[BIN_COUNT];
    unsigned used;
} bins;

static void fill_bins(const run *whole, bins *by_axis) {
    for (int axis = 0; axis < 3; axis++) {
        by_axis[axis].used = 0;
        for (int i = 0; i < BIN_COUNT; i++) {
            by_axis[axis].bounds[i] = NO_BOX;
            by_axis[axis].counts[i] = 0;
        }
    }
    floats scale = (float)BIN_COUNT / (whole->bounds.high - whole->bounds.low);
    for (size_t i = 0; i < whole->count; i += 1 + whole->count / SAMPLE_SIZE) {
        entry each = whole->entries[i];
        floats place = (0.5f * (each.low + each.high) - whole->bounds.low) * scale;
        choices bin = __builtin_convertvector(within(place, every(0), every(BIN_COUNT - 1)), choices);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            include(&by_axis[axis].bounds[bin[axis]], &each);
            by_axis[axis].counts[bin[axis]]++;
            by_axis[axis].used |= 1u << bin[axis];
        }
    }
}

static void try_axis(const bins *sorted, int axis, cut *best) {
    float above[BIN_COUNT] = {0};
    box part = NO_BOX;
    int total = 0, count = 0;
    for (unsigned left = sorted->used; left;) {
        int i = 31 - __builtin_clz(left);
        left ^= 1u << i;
        above[i] = exposure(&part) * (float)total;
        include(&part, &sorted->bounds[i]);
        total += sorted->counts[i];
    }
    part = NO_BOX;
    for (unsigned left = sorted->used; left & (left - 1); left &= left - 1) {
        int i = __builtin_ctz(left);
        include(&part, &sorted->bounds[i]);
        count += sorted->counts[i];
        float cost = exposure(&part) * (float)count + above[i];
        if (cost < best->cost)
            *best = (cut){axis, (float)count / (float)total, cost};
    }
}

/// Leaves the low part in `whole` and returns the high part.
static run split(run *whole, int depth) {
    cut best = {widest_axis(&whole->bounds), 0.5f, FLT_MAX};
    bins by_axis[3];
    fill_bins(whole, by_axis);
    for (int axis = 0; axis < 3 && depth < DEEPEST_UNEVEN_CUT; axis++)
        try_axis(&by_axis[axis], axis, &best);
    size_t unit = whole->count > YOMP_PACKET_SIZE ? YOMP_PACKET_SIZE : 1;
    size_t most_units = (whole->count - 1) / unit;
    float units = best.share * (float)whole->count / (float)unit + 0.5f;
    size_t low_count = unit * (size_t)clamp_float(units, 1, (float)most_units);
    select_lowest(whole->entries, whole->count, low_count, best.axis);
    run high = run_of(whole->entries + low_count, whole->count - low_count);
    *whole = run_of(whole->entries, low_count);
    return high;
}

static bool fits_a_packet(const run *candidate) {
    float widest = width(&candidate->bounds, widest_axis(&candidate->bounds));
    return candidate->count == 1 || (candidate->count <= YOMP_PACKET_SIZE && widest <= WIDEST_PACKET);
}

/// By axis, three to a triangle.
typedef float corner_rows[3][YOMP_MAX_PACKET_VERTICES];

static int first_alike(corner_rows rows, int corner) {
    unsigned alike = 0;
#pragma GCC unroll 6
    for (int first = 0; first < YOMP_MAX_PACKET_VERTICES; first += LANES)
        alike |= bits_of(((choices)load(rows[0] + first) == (choices)every(rows[0][corner])) &
                         ((choices)load(rows[1] + first) == (choices)every(rows[1][corner])) &
                         ((choices)load(rows[2] + first) == (choices)every(rows[2][corner])))
                 << first;
    return __builtin_ctz(alike | 1u << corner);
}

static void share_vertices(yomp_packet *packet, corner_rows rows) {
    uint8_t vertex_of[YOMP_MAX_PACKET_VERTICES] = {0}, firsts[YOMP_MAX_PACKET_VERTICES] = {0};
    unsigned distinct = 0;
    for (int corner = 0; corner < 3 * packet->count; corner++) {
        firsts[corner] = (uint8_t)first_alike(rows, corner);
        distinct |= 1u << firsts[corner];
    }
    int count = packet->vertex_count = (uint16_t)__builtin_popcount(distinct);
    for (int vertex = 0; distinct; distinct &= distinct - 1, vertex++) {
        vertex_of[__builtin_ctz(distinct)] = (uint8_t)vertex;
        for (int axis = 0; axis < 3; axis++)
            packet->vertices[axis * count + vertex] = rows[axis][__builtin_ctz(distinct)];
    }
    for (int corner = 0; corner < 3 * packet->count; corner++)
        packet->corners[corner % 3][corner / 3] = vertex_of[firsts[corner]];
}

static bool add_packet(yomp_mesh *mesh, const yomp_soup *soup, const run *part) {
    const size_t head = sizeof(yomp_packet) / sizeof(uint32_t),
                 largest = head + (size_t)3 * YOMP_MAX_PACKET_VERTICES;
    if (!YOMP_RESERVE(mesh->words, mesh->words.count + largest + SPARE_WORDS))
        return false;
    yomp_packet *packet =
        memset(mesh->words.items + mesh->words.count, 0, (largest + SPARE_WORDS) * sizeof(uint32_t));
    packet->first_triangle = (uint32_t)mesh->packets.count * YOMP_PACKET_SIZE;
    packet->count = (uint16_t)part->count;
    for (int axis = 0; axis < 3; axis++)
        packet->origin[axis] = (int32_t)yomp_floor(middle(&part->bounds, axis) + 0.5);
    corner_rows rows = {{0}};
    for (size_t lane = 0; lane < part->count; lane++) {
        const yomp_soup_triangle *triangle =
            &soup->triangles.items[(uint32_t)part->entries[lane].low[SPARE_LANE]];
        packet->materials[lane] = triangle->material;
        for (size_t i = 0; i < 3; i++) {
            rows[0][3 * lane + i] = (float)(triangle->corners[i].x - packet->origin[0]);
            rows[1][3 * lane + i] = (float)(triangle->corners[i].y - packet->origin[1]);
            rows[2][3 * lane + i] = (float)(triangle->corners[i].z - packet->origin[2]);
        }
    }
    share_vertices(packet, rows);
    uint32_t start = (uint32_t)mesh->words.count;
    mesh->words.count += head + (size_t)3 * packet->vertex_count;
    return YOMP_PUSH(mesh->packets, start);
}

/// Cuts the most exposed part again and again, until there are eight or each fits a packet.
static int divide(run whole, int depth, run *parts) {
    parts[0] = whole;
    int count = whole.count > 0;
    for (; count < YOMP_PACKET_SIZE; count++) {
        int chosen = -1;
        for (int i = 0; i < count; i++)
            if (!fits_a_packet(&parts[i]) &&
                (chosen < 0 || exposure(&parts[i].bounds) > exposure(&parts[chosen].bounds)))
                chosen = i;
        if (chosen < 0)
            break;
        parts[count] = split(&parts[chosen], depth);
    }
    return count;
}

static bool add_node(yomp_mesh *mesh, const yomp_soup *soup, run whole, int depth) {
    size_t index = mesh->nodes.count;
    yomp_node node = {0};
    if (!YOMP_PUSH(mesh->nodes, node))
        return false;
    run parts[YOMP_PACKET_SIZE];
    int count = divide(whole, depth, parts);
    for (int lane = 0; lane < YOMP_PACKET_SIZE; lane++) {
        const box *bounds = lane < count ? &parts[lane].bounds : &NO_BOX;
        for (int axis = 0; axis < 3; axis++) {
            node.low[axis][lane] = bounds->low[axis];
            node.high[axis][lane] = bounds->high[axis];
        }
        if (lane >= count || !fits_a_packet(&parts[lane]))
            continue;
        node.children[lane] = (uint32_t)mesh->words.count | YOMP_LEAF;
        if (!add_packet(mesh, soup, &parts[lane]))
            return false;
    }
    // Packets are numbered as a gather meets them: a node's own, then those of its children from the last.
    for (int lane = count - 1; lane >= 0; lane--) {
        if (fits_a_packet(&parts[lane]))
            continue;
        node.children[lane] = (uint32_t)mesh->nodes.count;
        if (!add_node(mesh, soup, parts[lane], depth + 1))
            return false;
    }
    mesh->nodes.items[index] = node;
    return true;
}

static bool add_tree(yomp_mesh *mesh, const yomp_soup *soup, box *bounds) {
    size_t count = soup->triangles.count;
    entry *entries = yomp_allocate_pages((count + 1) * sizeof *entries);
    if (!entries)
        return false;
    for (size_t i = 0; i < count; i++) {
        entries[i] = bounds_of(&soup->triangles.items[i]);
        entries[i].low[SPARE_LANE] = (float)i;
    }
    run whole = run_of(entries, count);
    bool built = YOMP_RESERVE(mesh->packets, mesh->packets.count + count / YOMP_PACKET_SIZE + 1) &&
                 add_node(mesh, soup, whole, 0);
    yomp_free(entries);
    *bounds = whole.bounds;
    mesh->triangle_count += count;
    mesh->dropped += soup->dropped;
    return built;
}

bool yomp_mesh_add_piece(yomp_mesh *mesh, uint32_t piece, const yomp_soup *soup, yomp_error *error) {
    yomp_piece *added = &mesh->pieces.items[piece];
    box bounds;
    if (mesh->triangle_count + soup->triangles.count > YOMP_MAX_TRIANGLES)
        return yomp_fail(error, "more than the limit of %d triangles", YOMP_MAX_TRIANGLES);
    added->root = (uint32_t)mesh->nodes.count;
    bool built = add_tree(mesh, soup, &bounds);
    while (built && mesh->fixed_packets + mesh->owners.count < mesh->packets.count)
        built = YOMP_PUSH(mesh->owners, (uint16_t)piece);
    if (built && soup->triangles.count) {
        added->centre = vec3(middle(&bounds, 0), middle(&bounds, 1), middle(&bounds, 2));
        added->half = vec3_scale(vec3(width(&bounds, 0), width(&bounds, 1), width(&bounds, 2)), 0.5f);
    }
    return built || yomp_out_of_memory(error);
}

bool yomp_mesh_build(yomp_mesh *mesh, const yomp_soup *soup, yomp_error *error) {
    box bounds;
    *mesh = (yomp_mesh){0};
    bool built = add_tree(mesh, soup, &bounds);
    for (size_t i = 0; built && i < soup->material_layers.count; i++) {
        mesh->layers |= soup->material_layers.items[i];
        built = YOMP_PUSH(mesh->material_layers, soup->material_layers.items[i]);
    }
    mesh->fixed_packets = (uint32_t)mesh->packets.count;
    mesh->nodes.items = yomp_rehouse(mesh->nodes.items, mesh->nodes.count * sizeof(yomp_node));
    mesh->nodes.capacity = mesh->nodes.count;
    mesh->words.capacity = mesh->words.count ? mesh->words.count + SPARE_WORDS : 0;
    mesh->words.items = yomp_rehouse(mesh->words.items, mesh->words.capacity * sizeof(uint32_t));
    return built || yomp_out_of_memory(error);
}

bool yomp_mesh_add_foreign_id(yomp_mesh *mesh, uint16_t material) {
    uint32_t lane = mesh->foreign.surface_count % YOMP_PACKET_SIZE;
    if (!mesh->foreign.surface_count)
        mesh->foreign.first_id = (uint32_t)mesh->packets.count * YOMP_PACKET_SIZE;
    if (!lane && !add_packet(mesh, NULL, &(run){0}))
        return false;
    ((yomp_packet *)yomp_packet_at(mesh, (uint32_t)mesh->packets.count - 1))->materials[lane] = material;
    mesh->fixed_packets = (uint32_t)mesh->packets.count;
    mesh->foreign.surface_count++;
    return true;
}

void yomp_mesh_free(yomp_mesh *mesh) {
    yomp_free(mesh->nodes.items);
    yomp_free(mesh->words.items);
    yomp_free(mesh->packets.items);
    yomp_free(mesh->material_layers.items);
    yomp_free(mesh->owners.items);
    yomp_free(mesh->pieces.items);
    yomp_free(mesh->pieces.tree);
    *mesh = (yomp_mesh){0};
}
