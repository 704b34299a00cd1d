#include "world/prop_shapes.h"

#include <float.h>

/// Metres short of touching at which a motion is stopped to be looked at.
#define SKIN 1e-3f
/// Metres by which a pair of edges must beat a face, so that a box at rest keeps one normal.
#define FACE_BIAS 5e-4f
/// Metres of a face's rim that slide over what they meet, such as a seam in a floor.
#define RIM 3e-3f
/// The share of its thinnest half that a shape may have sunk, and still be in front of a plane.
#define SUNK_SHARE 0.2f
/// Metres by which rounding may set the spots of one face apart in depth.
#define AS_DEEP 1e-5f
/// Edges that cross at a smaller sine are parallel.
#define PARALLEL 1e-3f

enum { MOST_AXES = 15, MOST_ADVANCES = 8 };

static const yomp_vec3 box_axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static float part_of(yomp_vec3 a, int axis) {
    return axis == 0 ? a.x : (axis == 1 ? a.y : a.z);
}

static int main_axis_of(yomp_vec3 a) {
    return fabsf(a.y) >= max_float(fabsf(a.x), fabsf(a.z)) ? 1 : (fabsf(a.x) >= fabsf(a.z) ? 0 : 2);
}

/// The share of a step after which a gap that closes by `closing` in the whole of it is all but shut.
static float time_to_close(float gap, float closing) {
    return gap > SKIN && closing > 0 ? min_float((gap - SKIN) / closing, 1) : 0;
}

static float closed_by(const yomp_patch *patch) {
    return max_float(-vec3_dot(patch->shift, patch->normal), 0);
}

// ---- Facets

static yomp_vec3 edge_of(const yomp_facet *facet, int corner) {
    return vec3_sub(facet->corners[(corner + 1) % 3], facet->corners[corner]);
}

yomp_facet yomp_facet_of(yomp_vec3 a, yomp_vec3 b, yomp_vec3 c) {
    yomp_vec3 normal = vec3_unit(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)));
    return vec3_dot(normal, a) <= 0 ? (yomp_facet){{a, b, c}, normal}
                                    : (yomp_facet){{a, c, b}, vec3_scale(normal, -1)};
}

static bool is_over(const yomp_facet *facet, yomp_vec3 point) {
    for (int i = 0; i < 3; i++)
        if (vec3_dot(vec3_cross(edge_of(facet, i), vec3_sub(point, facet->corners[i])), facet->normal) <
            -SKIN * vec3_length(edge_of(facet, i)))
            return false;
    return !vec3_is_zero(facet->normal);
}

// ---- Where either is round

/// How far a point is from a surface, and which way it lies from there.
typedef struct bearing {
    yomp_vec3 normal;
    float distance;
} bearing;

static bearing from_facet(const void *surface, yomp_vec3 point) {
    const yomp_facet *facet = surface;
    if (is_over(facet, point))
        return (bearing){facet->normal, vec3_dot(vec3_sub(point, facet->corners[0]), facet->normal)};
    bearing nearest = {facet->normal, FLT_MAX};
    for (int i = 0; i < 3; i++) {
        yomp_vec3 edge = edge_of(facet, i), away = vec3_sub(point, facet->corners[i]);
        float share = vec3_dot(away, edge) / max_float(vec3_dot(edge, edge), FLT_MIN);
        away = vec3_add_scaled(away, edge, -clamp_float(share, 0, 1));
        if (vec3_length(away) < nearest.distance)
            nearest = (bearing){vec3_unit(away), vec3_length(away)};
    }
    return nearest;
}

static bearing from_block(const void *surface, yomp_vec3 point) {
    const yomp_block_shape *block = surface;
    yomp_vec3 local = axes_to_local(&block->axes, vec3_sub(point, block->centre));
    yomp_vec3 away = vec3_sub(local, yomp_within_box(local, block->half));
    bearing found = {vec3_unit(away), vec3_length(away)};
    if (vec3_is_zero(found.normal)) {
        found.distance = -FLT_MAX;
        for (int i = 0; i < 3; i++) {
            float part = part_of(local, i), distance = fabsf(part) - part_of(block->half, i);
            if (distance > found.distance)
                found = (bearing){vec3_scale(box_axes[i], part < 0 ? -1 : 1), distance};
        }
    }
    return (bearing){axes_to_world(&block->axes, found.normal), found.distance - block->radius};
}

/// Advances to the surface's tangent plane again and again, which can never pass a convex shape.
static bool roll_up_to(const yomp_approach *sphere, bearing (*from)(const void *, yomp_vec3),
                       const void *surface, yomp_patch *patch) {
    float time = 0;
    for (int advances = 1;; advances++) {
        patch->shift = vec3_scale(sphere->motion, time);
        bearing found = from(surface, patch->shift);
        float gap = found.distance - sphere->radius, closing = -vec3_dot(sphere->motion, found.normal);
        float left = max_float(closing, 0) * (1 - time);
        if (gap - left > sphere->margin)
            return false;
        if (gap <= 2 * SKIN || gap >= left || advances == MOST_ADVANCES) {
            patch->normal = found.normal;
            patch->count = 1;
            patch->spots[0] = (yomp_spot){vec3_scale(found.normal, -sphere->radius), gap + closed_by(patch)};
            return true;
        }
        time += time_to_close(gap, closing);
    }
}

static bool box_meets_sphere(const yomp_approach *box, const yomp_block_shape *sphere, yomp_patch *patch) {
    yomp_approach opposite = {{0, 0, 0}, sphere->radius, vec3_scale(box->motion, -1), box->margin};
    yomp_block_shape block = {vec3_scale(sphere->centre, -1), axes_of_world(), box->half, 0};
    if (!roll_up_to(&opposite, from_block, &block, patch))
        return false;
    patch->spots[0].at = yomp_within_box(vec3_add(sphere->centre, patch->shift), box->half);
    patch->normal = vec3_scale(patch->normal, -1);
    patch->shift = vec3_scale(patch->shift, -1);
    return true;
}

// ---- Where both have corners

/// Along `axis`, the box's centre is clear of the other shape below `low` and above `high`.
typedef struct shadow {
    yomp_vec3 axis;
    float low, high, bias;
} shadow;

typedef struct shadows {
    const yomp_approach *box;
    const yomp_vec3 *corners;
    int corner_count, count;
    float time; ///< Before which they cannot touch.
    shadow items[MOST_AXES];
} shadows;

/// False if they stay apart along the axis.
static bool cast_shadow(shadows *all, yomp_vec3 axis, float bias) {
    float low = FLT_MAX, high = -FLT_MAX, reach = yomp_box_reach(all->box->half, axis);
    for (int i = 0; i < all->corner_count; i++) {
        low = min_float(low, vec3_dot(all->corners[i], axis) - reach);
        high = max_float(high, vec3_dot(all->corners[i], axis) + reach);
    }
    all->items[all->count++] = (shadow){axis, low, high, bias};
    float gap = max_float(low, -high),
          closing = vec3_dot(all->box->motion, axis) * (low > -high ? 1.f : -1.f);
    all->time = max_float(all->time, time_to_close(gap, closing));
    return gap - max_float(closing, 0) <= all->box->margin;
}

/// Along the box's own axes, and across each of those and each of the other's three edges.
static bool cast_box_shadows(shadows *all, const yomp_vec3 *edges) {
    for (int i = 0; i < 3; i++)
        if (!cast_shadow(all, box_axes[i], 0))
            return false;
    for (int i = 0; i < 9; i++) {
        yomp_vec3 across = vec3_cross(box_axes[i / 3], edges[i % 3]);
        if (vec3_length(across) > PARALLEL && !cast_shadow(all, vec3_unit(across), FACE_BIAS))
            return false;
    }
    return true;
}

/// The normal is the axis that parts them best when they meet.
static void choose_normal(const shadows *all, yomp_patch *patch) {
    float best = -FLT_MAX;
    patch->shift = vec3_scale(all->box->motion, all->time);
    patch->normal = all->items[0].axis;
    for (const shadow *one = all->items; one < all->items + all->count; one++) {
        float centre = vec3_dot(patch->shift, one->axis), above = centre - one->high,
              below = one->low - centre;
        if (max_float(above, below) - one->bias > best) {
            best = max_float(above, below) - one->bias;
            patch->normal = vec3_scale(one->axis, above >= below ? 1 : -1);
        }
    }
}

typedef struct polygon {
    int count;
    yomp_vec3 corners[YOMP_MOST_SPOTS];
} polygon;

static polygon polygon_of(const yomp_facet *facet) {
    return (polygon){3, {facet->corners[0], facet->corners[1], facet->corners[2]}};
}

/// Keeps the part that goes no further than `limit` along `direction`.
static void clip(polygon *shape, yomp_vec3 direction, float limit) {
    polygon whole = *shape;
    shape->count = 0;
    for (int i = 0; i < whole.count; i++) {
        yomp_vec3 from = whole.corners[i], to = whole.corners[i + 1 < whole.count ? i + 1 : 0];
        float first = vec3_dot(from, direction) - limit, second = vec3_dot(to, direction) - limit;
        if (first <= 0 && shape->count < YOMP_MOST_SPOTS)
            shape->corners[shape->count++] = from;
        if ((first <= 0) != (second <= 0) && shape->count < YOMP_MOST_SPOTS)
            shape->corners[shape->count++] = vec3_lerp(from, to, first / (first - second));
    }
}

static bool is_only_on_the_rim(const polygon *shape, yomp_vec3 direction, float half) {
    float least = FLT_MAX, most = -FLT_MAX;
    for (int i = 0; i < shape->count; i++) {
        least = min_float(least, vec3_dot(shape->corners[i], direction));
        most = max_float(most, vec3_dot(shape->corners[i], direction));
    }
    return least > half - RIM || most < RIM - half;
}

/// Presses a polygon along the normal onto the face of the box that is turned to it, and trims it to that.
static bool imprint(const yomp_approach *box, polygon shape, yomp_patch *patch) {
    int face = main_axis_of(patch->normal), first = (face + 1) % 3, second = (face + 2) % 3;
    float lean = part_of(patch->normal, face), level = part_of(box->half, face) * (lean > 0 ? -1.f : 1.f);
    // From here x and y lie in the face, and z is the gap.
    for (int i = 0; i < shape.count; i++) {
        yomp_vec3 corner = vec3_sub(shape.corners[i], patch->shift);
        float gap = (level - part_of(corner, face)) / lean;
        corner = vec3_add_scaled(corner, patch->normal, gap);
        shape.corners[i] = vec3(part_of(corner, first), part_of(corner, second), gap);
    }
    float halves[] = {part_of(box->half, first), part_of(box->half, second)};
    for (int i = 0; i < 4; i++)
        clip(&shape, vec3_scale(box_axes[i / 2], i % 2 ? 1 : -1), halves[i / 2]);
    clip(&shape, box_axes[2], box->margin);
    if (is_only_on_the_rim(&shape, box_axes[0], halves[0]) ||
        is_only_on_the_rim(&shape, box_axes[1], halves[1]))
        return false;
    patch->count = shape.count;
    for (int i = 0; i < shape.count; i++) {
        yomp_vec3 corner = shape.corners[i], at = vec3_scale(box_axes[face], level);
        at = vec3_add_scaled(vec3_add_scaled(at, box_axes[first], corner.x), box_axes[second], corner.y);
        patch->spots[i] = (yomp_spot){at, corner.z + closed_by(patch)};
    }
    return true;
}

bool yomp_lands_on(const yomp_approach *shape, const yomp_facet *facet, float *time) {
    float gap = -vec3_dot(facet->corners[0], facet->normal) - yomp_box_reach(shape->half, facet->normal) -
                shape->radius;
    float closing = -vec3_dot(shape->motion, facet->normal);
    float thinnest = shape->radius + min_float(shape->half.x, min_float(shape->half.y, shape->half.z));
    *time = time_to_close(gap, closing);
    if (vec3_is_zero(facet->normal) || gap < -min_float(SUNK_SHARE * thinnest, shape->margin) ||
        gap - max_float(closing, 0) > shape->margin)
        return false;
    yomp_patch patch = {facet->normal, vec3_scale(shape->motion, *time), .count = 0};
    return is_over(facet, patch.shift) || (shape->radius == 0 && imprint(shape, polygon_of(facet), &patch));
}

bool yomp_meet_facet(const yomp_approach *shape, const yomp_facet *facet, bool flush, yomp_patch *patch) {
    if (vec3_is_zero(facet->normal))
        return false;
    if (shape->radius > 0)
        return (!flush || yomp_lands_on(shape, facet, &(float){0})) &&
               roll_up_to(shape, from_facet, facet, patch);
    shadows all = {.box = shape, .corners = facet->corners, .corner_count = 3};
    if (!cast_shadow(&all, facet->normal, -FACE_BIAS))
        return false;
    if (!flush &&
        !cast_box_shadows(&all, (yomp_vec3[]){vec3_unit(edge_of(facet, 0)), vec3_unit(edge_of(facet, 1)),
                                              vec3_unit(edge_of(facet, 2))}))
        return false;
    choose_normal(&all, patch);
    return imprint(shape, polygon_of(facet), patch);
}

/// Bit i of `corner` chooses the side along axis i.
static yomp_vec3 corner_of(const yomp_block_shape *block, int corner) {
    yomp_vec3 half = block->half;
    return vec3_add(block->centre, axes_to_world(&block->axes, vec3(corner & 1 ? half.x : -half.x,
                                                                    corner & 2 ? half.y : -half.y,
                                                                    corner & 4 ? half.z : -half.z)));
}

bool yomp_meet_block(const yomp_approach *shape, const yomp_block_shape *block, yomp_patch *patch) {
    if (shape->radius > 0)
        return roll_up_to(shape, from_block, block, patch);
    if (block->radius > 0)
        return box_meets_sphere(shape, block, patch);
    yomp_vec3 corners[8], edges[] = {block->axes.right, block->axes.up, block->axes.back};
    for (int i = 0; i < YOMP_COUNT(corners); i++)
        corners[i] = corner_of(block, i);
    shadows all = {.box = shape, .corners = corners, .corner_count = YOMP_COUNT(corners)};
    for (int i = 0; i < 3; i++)
        if (!cast_shadow(&all, edges[i], 0))
            return false;
    if (!cast_box_shadows(&all, edges))
        return false;
    choose_normal(&all, patch);
    yomp_vec3 facing = axes_to_local(&block->axes, patch->normal);
    int face = main_axis_of(facing), side = (part_of(facing, face) > 0) << face;
    int first = 1 << (face + 1) % 3, second = 1 << (face + 2) % 3;
    return imprint(shape,
                   (polygon){4,
                             {corners[side], corners[side | first], corners[side | first | second],
                              corners[side | second]}},
                   patch);
}

void yomp_join_patches(const yomp_approach *shape, yomp_patch *patch, const yomp_patch *more) {
    // None is along a side, so that a whole face keeps its four corners and no more.
    static const float outward[YOMP_MOST_SPOTS][3] = {{0, 0, -1},  {2, 1, 0},  {-2, -1, 0},
                                                      {-1, 2, 0},  {1, -2, 0}, {1, 2, 0},
                                                      {-1, -2, 0}, {-2, 1, 0}, {2, -1, 0}};
    if (shape->radius > 0) {
        *patch = more->spots[0].gap < patch->spots[0].gap ? *more : *patch;
        return;
    }
    int face = main_axis_of(patch->normal), count = 0;
    yomp_spot spots[2 * YOMP_MOST_SPOTS];
    yomp_vec3 places[2 * YOMP_MOST_SPOTS];
    for (; count < patch->count + more->count; count++) {
        spots[count] = count < patch->count ? patch->spots[count] : more->spots[count - patch->count];
        yomp_vec3 at = spots[count].at;
        at = vec3(at.x / shape->half.x, at.y / shape->half.y, at.z / shape->half.z);
        // Of those that are much as deep, an outer one is the better.
        float gap = spots[count].gap - AS_DEEP * vec3_dot(at, at);
        places[count] = vec3(part_of(at, (face + 1) % 3), part_of(at, (face + 2) % 3), gap);
    }
    unsigned kept = 0;
    patch->count = 0;
    for (int way = 0; way < YOMP_MOST_SPOTS && count; way++) {
        yomp_vec3 direction = vec3(outward[way][0], outward[way][1], outward[way][2]);
        int best = 0;
        for (int i = 1; i < count; i++)
            best = vec3_dot(places[i], direction) > vec3_dot(places[best], direction) ? i : best;
        if (!(kept >> best & 1))
            patch->spots[patch->count++] = spots[best];
        kept |= 1u << best;
    }
}
