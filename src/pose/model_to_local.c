// Takes a pose from model space back to its joints' own, four at a time. Each lane has the bits that
// yomp_matrix_inverse, matrix_mul and yomp_placement_from would give.
#include "pose/blend.h"

#include "base/lanes.h"

#include <float.h>

typedef struct matrices {
    vectors x, y, z, origin;
} matrices;

LANE_FUNCTION vectors gather_column(const yomp_matrix *const *of, int column) {
    floats a = load(of[0]->columns[column]), b = load(of[1]->columns[column]),
           c = load(of[2]->columns[column]), d = load(of[3]->columns[column]);
    floats xy_low = __builtin_shufflevector(a, b, 0, 4, 1, 5),
           xy_high = __builtin_shufflevector(c, d, 0, 4, 1, 5);
    return (vectors){__builtin_shufflevector(xy_low, xy_high, 0, 1, 4, 5),
                     __builtin_shufflevector(xy_low, xy_high, 2, 3, 6, 7),
                     {a[2], b[2], c[2], d[2]}};
}

LANE_FUNCTION matrices gather_matrices(const yomp_matrix *const *of) {
    return (matrices){gather_column(of, 0), gather_column(of, 1), gather_column(of, 2), gather_column(of, 3)};
}

LANE_FUNCTION floats determinant_of(const matrices *m) {
    return dot(m->x, cross(m->y, m->z));
}

/// `child` in the frame of `parent`, in the lanes that are `wanted`.
LANE_FUNCTION matrices relative_to(const matrices *parent, const matrices *child, choices wanted) {
    floats determinant = determinant_of(parent), size = greater(determinant, -determinant);
    wanted &= (size >= FLT_MIN) & (size <= FLT_MAX);
    vectors a = times(cross(parent->y, parent->z), 1 / determinant),
            b = times(cross(parent->z, parent->x), 1 / determinant),
            c = times(cross(parent->x, parent->y), 1 / determinant);
    vectors origin = {dot(a, child->origin) - dot(a, parent->origin),
                      dot(b, child->origin) - dot(b, parent->origin),
                      dot(c, child->origin) - dot(c, parent->origin)};
    return (matrices){
        pick_vectors(wanted, (vectors){dot(a, child->x), dot(b, child->x), dot(c, child->x)}, child->x),
        pick_vectors(wanted, (vectors){dot(a, child->y), dot(b, child->y), dot(c, child->y)}, child->y),
        pick_vectors(wanted, (vectors){dot(a, child->z), dot(b, child->z), dot(c, child->z)}, child->z),
        pick_vectors(wanted, origin, child->origin)};
}

/// Returns its length.
LANE_FUNCTION floats make_unit(vectors *axis) {
    floats length = root(dot(*axis, *axis));
    *axis = pick_vectors(length > 1e-15f, (vectors){axis->x / length, axis->y / length, axis->z / length},
                         every_vector(vec3(0, 0, 0)));
    return length;
}

LANE_FUNCTION void store_rotation(yomp_quad *quad, vectors x, vectors y, vectors z) {
    choices by_w = x.x + y.y + z.z > 0, by_x = (x.x >= y.y) & (x.x >= z.z), by_y = y.y >= z.z;
    const floats cases[4][4] = {{y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
                                {1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                                {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x}};
    floats parts[4];
    for (int i = 0; i < 4; i++)
        parts[i] = pick(by_w, cases[0][i], pick(by_x, cases[1][i], pick(by_y, cases[2][i], cases[3][i])));
    floats squared = parts[0] * parts[0] + parts[1] * parts[1] + parts[2] * parts[2] + parts[3] * parts[3];
    floats scale = 1 / root(squared);
    for (int i = 0; i < 4; i++)
        store(quad->rotation[i], pick(squared > 1e-20f, parts[i] * scale, every(i == 3)));
}

LANE_FUNCTION void store_placement(yomp_quad *quad, matrices m) {
    floats side = pick(determinant_of(&m) < 0, every(-1), every(1));
    store(quad->scale[0], side * make_unit(&m.x));
    store(quad->scale[1], make_unit(&m.y));
    store(quad->scale[2], make_unit(&m.z));
    store_rotation(quad, times(m.x, side), m.y, m.z);
    store(quad->translation[0], m.origin.x);
    store(quad->translation[1], m.origin.y);
    store(quad->translation[2], m.origin.z);
}

void yomp_model_to_local(const yomp_matrix *model, const int *parents, int joint_count, yomp_quad *pose) {
    const yomp_matrix identity = matrix_identity();
    for (int first = 0; first < joint_count; first += YOMP_QUAD) {
        const yomp_matrix *own[YOMP_QUAD], *above[YOMP_QUAD];
        choices parent_of;
        for (int lane = 0, joint = first; lane < YOMP_QUAD; lane++, joint++) {
            parent_of[lane] = joint < joint_count ? parents[joint] : -1;
            own[lane] = joint < joint_count ? &model[joint] : &identity;
            above[lane] = parent_of[lane] < 0 ? &identity : &model[parent_of[lane]];
        }
        matrices parent = gather_matrices(above), child = gather_matrices(own);
        store_placement(&pose[first / YOMP_QUAD], relative_to(&parent, &child, parent_of >= 0));
    }
}
