// Builds the tree from the top down, cutting by surface area at counts that leave the packets full.
#include "collide/mesh.h"

#include "base/error.h"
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
};

/// Keeps a packet's corners within floats' reach of its origin.
#define WIDEST_PACKET 512.0f

typedef struct box {
    float low[3], high[3];
} box;

typedef struct entry {
    box bounds;
    uint32_t triangle;
} entry;

typedef struct run {
    entry *entries;
    size_t count;
    box bounds;
} run;

static const box NO_BOX = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};

static void include(box *whole, const box *part) {
    for (int axis = 0; axis < 3; axis++) {
        whole->low[axis] = min_float(whole->low[axis], part->low[axis]);
        whole->high[axis] = max_float(whole->high[axis], part->high[axis]);
    }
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
    float x = width(bounds, 0) + 1, y = width(bounds, 1) + 1, z = width(bounds, 2) + 1;
    return x * y + y * z + z * x;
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
        float at[3] = {(float)corner.x, (float)corner.y, (float)corner.z};
        box around;
        for (int axis = 0; axis < 3; axis++) {
            float margin = least_margin + fabsf(at[axis]) * (2 * FLT_EPSILON);
            around.low[axis] = at[axis] - margin;
            around.high[axis] = at[axis] + margin;
        }
        include(&bounds, &around);
    }
    return bounds;
}

static run run_of(entry *entries, size_t count) {
    run result = {entries, count, NO_BOX};
    for (size_t i = 0; i < count; i++)
        include(&result.bounds, &entries[i].bounds);
    return result;
}

static bool comes_before(const entry *a, const entry *b, int axis) {
    float first = middle(&a->bounds, axis), second = middle(&b->bounds, axis);
    return first < second || (first == second && a->triangle < b->triangle);
}

/// Puts the `wanted` lowest entries along an axis first.
static void select_lowest(entry *entries, size_t count, size_t wanted, int axis) {
    size_t start = 0, end = count;
    for (uint32_t dice = 1; end - start > 1; dice = dice * 1664525u + 1013904223u) {
        entry pivot = entries[start + (dice >> 8) % (end - start)];
        size_t below = start;
        for (size_t i = start; i < end; i++) {
            entry moved = entries[i];
            entries[i] = entries[below];
            entries[below] = moved;
            below += comes_before(&moved, &pivot, axis);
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

static void try_axis(const run *whole, int axis, cut *best) {
    box bins[BIN_COUNT];
    float counts[BIN_COUNT] = {0}, total = 0;
    for (int i = 0; i < BIN_COUNT; i++)
        bins[i] = NO_BOX;
    float scale = BIN_COUNT / width(&whole->bounds, axis);
    for (size_t i = 0; i < whole->count; i += 1 + whole->count / SAMPLE_SIZE) {
        const box *bounds = &whole->entries[i].bounds;
        int bin =
            (int)clamp_float((middle(bounds, axis) - whole->bounds.low[axis]) * scale, 0, BIN_COUNT - 1);
        include(&bins[bin], bounds);
        counts[bin]++;
        total++;
    }
    box from_top[BIN_COUNT], below = NO_BOX;
    memcpy(from_top, bins, sizeof bins);
    for (int i = BIN_COUNT - 2; i > 0; i--)
        include(&from_top[i], &from_top[i + 1]);
    float count = 0;
    for (int i = 0; i + 1 < BIN_COUNT; i++) {
        include(&below, &bins[i]);
        count += counts[i];
        if (count == 0 || count == total)
            continue;
        float cost = exposure(&below) * count + exposure(&from_top[i + 1]) * (total - count);
        if (cost < best->cost)
            *best = (cut){axis, count / total, cost};
    }
}

/// Leaves the low part in `whole` and returns the high part.
static run split(run *whole, int depth) {
    cut best = {widest_axis(&whole->bounds), 0.5f, FLT_MAX};
    for (int axis = 0; axis < 3 && depth < DEEPEST_UNEVEN_CUT; axis++)
        try_axis(whole, axis, &best);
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

static bool add_packet(yomp_mesh *mesh, const yomp_soup *soup, const run *part) {
    yomp_packet packet = {.count = (uint32_t)part->count};
    for (int axis = 0; axis < 3; axis++)
        packet.origin[axis] = (int32_t)yomp_floor(middle(&part->bounds, axis) + 0.5);
    for (size_t lane = 0; lane < part->count; lane++) {
        const yomp_soup_triangle *triangle = &soup->triangles.items[part->entries[lane].triangle];
        packet.materials[lane] = triangle->material;
        for (int i = 0; i < 3; i++) {
            packet.corners[i][0][lane] = (float)(triangle->corners[i].x - packet.origin[0]);
            packet.corners[i][1][lane] = (float)(triangle->corners[i].y - packet.origin[1]);
            packet.corners[i][2][lane] = (float)(triangle->corners[i].z - packet.origin[2]);
        }
    }
    return YOMP_PUSH(mesh->packets, packet);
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
        node.children[lane] = (uint32_t)mesh->packets.count | YOMP_LEAF;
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
    entry *entries = yomp_allocate_zeroed(count + 1, sizeof *entries);
    if (!entries)
        return false;
    for (size_t i = 0; i < count; i++)
        entries[i] = (entry){bounds_of(&soup->triangles.items[i]), (uint32_t)i};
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
    mesh->packets.items = yomp_rehouse(mesh->packets.items, mesh->packets.count * sizeof(yomp_packet));
    mesh->nodes.capacity = mesh->nodes.count;
    mesh->packets.capacity = mesh->packets.count;
    return built || yomp_out_of_memory(error);
}

void yomp_mesh_free(yomp_mesh *mesh) {
    yomp_free(mesh->nodes.items);
    yomp_free(mesh->packets.items);
    yomp_free(mesh->material_layers.items);
    yomp_free(mesh->owners.items);
    yomp_free(mesh->pieces.items);
    yomp_free(mesh->pieces.tree);
    *mesh = (yomp_mesh){0};
}
