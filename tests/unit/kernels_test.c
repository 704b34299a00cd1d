// The vector kernels against the reference, and against each other.
#include "collide/query.h"

#include "support/expect.h"
#include "support/reference.h"

enum { SCENES = 1500, TRIANGLES = 21, PROBES = 3 };
/// Metres: rounding, and the kernels' preference for a face over an edge.
#define TOLERANCE 2e-5
/// A point found along a poorly known normal strays further than the distance to it does.
#define POINT_ALLOWANCE 4
#define REACH 2.0f
#define REGION_SIDE 1.2
#define FAR_ABOVE 1000.0

typedef enum shape { ANY, TINY, HUGE_SHEET, LEVEL, VERTICAL, NEARLY_VERTICAL, ON_A_GRID, SLIVER } shape;

/// Triangles of one shape about a frame's origin, as a mesh in world coordinates.
typedef struct scene {
    dice dice;
    int number;
    double tolerance;
    triangle in_frame[TRIANGLES]; ///< Indexed by material.
    yomp_axes axes;
    yomp_region region;
    yomp_mesh mesh;
} scene;

typedef struct probe {
    yomp_vec3 bottom;
    float top, radius;
} probe;

static vector on_grid(vector a) {
    return (vector){round(a.x * 2) / 2, round(a.y * 2) / 2, round(a.z * 2) / 2};
}

static triangle roll_triangle(dice *dice, shape kind) {
    vector centre = roll_vector(dice, 1), a = roll_vector(dice, 1.5), b = roll_vector(dice, 1.5);
    vector c = roll_vector(dice, 1.5), aside = roll_vector(dice, pow(10, roll(dice, -6, -2)));
    vector on_edge = between(a, b, roll(dice, 0, 1));
    double scale = kind == TINY ? 0.001 : kind == HUGE_SHEET ? 45 : 1;
    if (kind == LEVEL)
        a.y = b.y = c.y;
    else if (kind == VERTICAL)
        c = (vector){a.x, c.y, a.z};
    else if (kind == NEARLY_VERTICAL)
        c = plus((vector){on_edge.x, c.y, on_edge.z}, aside);
    else if (kind == SLIVER)
        c = plus(on_edge, aside);
    else if (kind == HUGE_SHEET)
        c = times(plus(a, b), -0.5);
    else if (kind == ON_A_GRID)
        return (triangle){{on_grid(a), on_grid(b), on_grid(c)}};
    return (triangle){
        {plus(centre, times(a, scale)), plus(centre, times(b, scale)), plus(centre, times(c, scale))}};
}

static vector in_world(const scene *world, vector a) {
    vector across = plus(times(widened(world->axes.right), a.x), times(widened(world->axes.back), a.z));
    return plus(world->region.origin, plus(across, times(widened(world->axes.up), a.y)));
}

/// Every other scene is turned, and every third is far from the origin.
static void build_scene(scene *made, shape kind, int number) {
    *made = (scene){.dice = {(uint64_t)(number + SCENES * kind)}, .number = number, .axes = axes_of_world()};
    made->region = (yomp_region){.low = {-REACH, -REACH, -REACH}, .high = {REACH, REACH, REACH}, .mask = 1};
    // The worst shapes must still stay within what the engine takes for rounding.
    made->tolerance = kind == HUGE_SHEET || kind == SLIVER ? YOMP_TOUCH_DEPTH : TOLERANCE;
    if (number % 3 == 0)
        made->region.origin = roll_vector(&made->dice, 500000);
    if (number % 2) {
        vector up = unit(roll_vector(&made->dice, 1)), right = unit(cross(up, roll_vector(&made->dice, 1)));
        made->axes = (yomp_axes){narrowed(right), narrowed(up), narrowed(cross(right, up))};
        made->region.axes = &made->axes;
    }
    yomp_soup soup = {0};
    for (int i = 0; i < TRIANGLES; i++) {
        assert_true(yomp_soup_add_material(&soup, 1, NULL));
        while (soup.triangles.count == (size_t)i) {
            made->in_frame[i] = roll_triangle(&made->dice, kind);
            yomp_soup_triangle placed = {.material = (uint16_t)i};
            for (int corner = 0; corner < 3; corner++)
                placed.corners[corner] = in_world(made, made->in_frame[i].corners[corner]);
            assert_true(yomp_soup_add(&soup, placed, NULL));
        }
    }
    assert_true(yomp_mesh_build(&made->mesh, &soup, NULL));
    assert_int_equal(made->mesh.triangle_count, TRIANGLES);
    yomp_soup_free(&soup);
}

/// Some are spheres, and some stand on the grid, where they meet edges and corners exactly.
static probe roll_probe(dice *dice) {
    vector bottom = roll_vector(dice, 1);
    probe made = {.bottom = narrowed(one_in(dice, 3) ? on_grid(bottom) : bottom)};
    made.top = made.bottom.y + 0.5f * (float)roll_index(dice, 3);
    made.radius = (float)roll(dice, 0.1, 0.8);
    return made;
}

static triangle triangle_of(const scene *world, yomp_touch touch) {
    return world->in_frame[yomp_mesh_material(&world->mesh, touch.triangle)];
}

#define expect_close(world, found, wanted)                                                                   \
    expect(fabs((found) - (wanted)) <= (world)->tolerance, "scene %d: %s is %.7f, not %.7f",                 \
           (world)->number, #found, (double)(found), (double)(wanted))

static void check_nearest(const scene *world, yomp_nearby *nearby, probe at) {
    segment axis = {widened(at.bottom), {at.bottom.x, at.top, at.bottom.z}};
    int best = yomp_nearest(nearby, at.bottom, at.top);
    for (int row = 0; row < nearby->count; row++) {
        yomp_touch touch = yomp_touch_at(nearby, row);
        triangle face = triangle_of(world, touch);
        vector point = widened(touch.point), normal = widened(touch.normal);
        double distance = segment_to_triangle(axis, face);
        expect_close(world, fmax(touch.measure, 0), distance);
        expect_close(world, point_to_triangle(point, face) / POINT_ALLOWANCE, 0);
        expect_close(world, point_to_segment(point, axis), distance);
        expect_close(world, length(normal), 1);
        expect_close(world, point_to_segment(plus(point, times(normal, distance)), axis), 0);
        if (touch.measure < 0) {
            double beyond = fmin(dot(minus(axis.start, point), normal), dot(minus(axis.end, point), normal));
            expect_close(world, touch.measure, beyond);
        }
        assert_true(yomp_touch_at(nearby, best).measure <= touch.measure + TOLERANCE);
    }
}

/// At a graze the height is ill conditioned, so this checks what it means: touching, and clear above.
static void check_rest(const scene *world, yomp_nearby *nearby, probe at) {
    int best = yomp_rest(nearby, at.bottom.x, at.bottom.z, at.radius);
    for (int row = 0; row < nearby->count; row++) {
        yomp_touch touch = yomp_touch_at(nearby, row);
        triangle face = triangle_of(world, touch);
        bool rests = touch.measure != YOMP_NO_REST;
        vector centre = {at.bottom.x, rests ? touch.measure + at.radius : -FAR_ABOVE, at.bottom.z};
        double clearance = segment_to_triangle((segment){centre, {centre.x, FAR_ABOVE, centre.z}}, face);
        expect_close(world, fmin(clearance, at.radius), at.radius);
        if (!rests)
            continue;
        expect_close(world, point_to_triangle(widened(touch.point), face) / POINT_ALLOWANCE, 0);
        expect_close(world, length(minus(centre, widened(touch.point))), at.radius);
        assert_true(touch.normal.y >= 0 && best >= 0);
        assert_true(yomp_touch_at(nearby, best).measure >= touch.measure - TOLERANCE);
    }
}

static void check_scenes(shape kind, void (*check)(const scene *, yomp_nearby *, probe)) {
    yomp_nearby nearby;
    assert_true(yomp_nearby_init(&nearby, 0));
    for (int number = 0; number < SCENES; number++) {
        scene world;
        build_scene(&world, kind, number);
        assert_true(yomp_gather(&nearby, &world.mesh, &world.region));
        assert_true(nearby.count > TRIANGLES / 2);
        for (int i = 0; i < PROBES; i++)
            check(&world, &nearby, roll_probe(&world.dice));
        yomp_mesh_free(&world.mesh);
    }
    yomp_nearby_free(&nearby);
}

static void check_both_kernels(shape kind) {
    check_scenes(kind, check_nearest);
    check_scenes(kind, check_rest);
}

TEST(the_kernels_match_the_reference_on_ordinary_triangles) {
    check_both_kernels(ANY);
    check_both_kernels(LEVEL);
}

TEST(the_kernels_match_the_reference_on_millimetre_triangles) {
    check_both_kernels(TINY);
}

TEST(the_kernels_match_the_reference_on_huge_triangles) {
    check_both_kernels(HUGE_SHEET);
}

TEST(the_kernels_match_the_reference_on_vertical_triangles) {
    check_both_kernels(VERTICAL);
}

TEST(the_kernels_match_the_reference_on_nearly_vertical_triangles) {
    check_both_kernels(NEARLY_VERTICAL);
}

TEST(the_kernels_match_the_reference_where_the_axis_meets_edges_and_corners_exactly) {
    check_both_kernels(ON_A_GRID);
}

TEST(the_kernels_match_the_reference_on_slivers) {
    check_both_kernels(SLIVER);
}

/// How far a triangle's bounds are outside a region; negative where they meet it.
static double gap_to_region(triangle face, const yomp_region *region) {
    const vector *c = face.corners;
    vector low = widened(region->low), high = widened(region->high);
    double x = fmax(fmin(fmin(c[0].x, c[1].x), c[2].x) - high.x, low.x - fmax(fmax(c[0].x, c[1].x), c[2].x));
    double y = fmax(fmin(fmin(c[0].y, c[1].y), c[2].y) - high.y, low.y - fmax(fmax(c[0].y, c[1].y), c[2].y));
    double z = fmax(fmin(fmin(c[0].z, c[1].z), c[2].z) - high.z, low.z - fmax(fmax(c[0].z, c[1].z), c[2].z));
    return fmax(fmax(x, y), z);
}

static void shrink_region(scene *world) {
    vector low = roll_vector(&world->dice, 1);
    world->region.low = narrowed(low);
    world->region.high = narrowed(plus(low, (vector){REGION_SIDE, REGION_SIDE, REGION_SIDE}));
}

TEST(a_gather_takes_just_the_triangles_whose_bounds_meet_the_region_in_order_of_id) {
    yomp_nearby nearby;
    assert_true(yomp_nearby_init(&nearby, 0));
    for (int number = 0; number < SCENES; number++) {
        scene world;
        build_scene(&world, number % 5 ? ANY : TINY, number);
        shrink_region(&world);
        assert_true(yomp_gather(&nearby, &world.mesh, &world.region));
        vector centre = between(widened(world.region.low), widened(world.region.high), 0.5);
        bool taken[TRIANGLES] = {0};
        for (int row = 0; row < nearby.count; row++) {
            assert_true(row == 0 || nearby.triangles[row - 1] < nearby.triangles[row]);
            taken[yomp_mesh_material(&world.mesh, nearby.triangles[row])] = true;
        }
        for (int i = 0; i < TRIANGLES; i++) {
            double gap = gap_to_region(world.in_frame[i], &world.region);
            // The tree's bounds are not turned with the frame, so they may spare a triangle that is clear.
            bool spared = world.region.axes && point_to_triangle(centre, world.in_frame[i]) > REGION_SIDE / 2;
            expect(taken[i] ? gap < TOLERANCE : gap > -TOLERANCE || spared, "scene %d, triangle %d", number,
                   i);
        }
        yomp_mesh_free(&world.mesh);
    }
    yomp_nearby_free(&nearby);
}

static void expect_same_bits(const yomp_nearby *a, const yomp_nearby *b) {
    assert_int_equal(a->count, b->count);
    assert_memory_equal(a->triangles, b->triangles, a->count * sizeof *a->triangles);
    for (int column = 0; column < YOMP_COLUMN_COUNT; column++)
        assert_memory_equal(yomp_column(a, column), yomp_column(b, column), a->count * sizeof(float));
}

TEST(four_lanes_and_eight_give_the_same_bits) {
    yomp_nearby narrow, wide;
    assert_true(yomp_nearby_init(&wide, 0));
    if (wide.kernels.lanes == 4) {
        yomp_nearby_free(&wide);
        print_message("This processor has no wider kernels.\n");
        skip();
    }
    assert_true(yomp_nearby_init(&narrow, 4));
    assert_int_equal(narrow.kernels.lanes, 4);
    for (int i = 0; i < (SLIVER + 1) * SCENES; i++) {
        scene world;
        build_scene(&world, (shape)(i / SCENES), i % SCENES);
        shrink_region(&world);
        probe at = roll_probe(&world.dice);
        assert_true(yomp_gather(&narrow, &world.mesh, &world.region));
        assert_true(yomp_gather(&wide, &world.mesh, &world.region));
        assert_int_equal(yomp_nearest(&narrow, at.bottom, at.top), yomp_nearest(&wide, at.bottom, at.top));
        expect_same_bits(&narrow, &wide);
        assert_int_equal(yomp_rest(&narrow, at.bottom.x, at.bottom.z, at.radius),
                         yomp_rest(&wide, at.bottom.x, at.bottom.z, at.radius));
        expect_same_bits(&narrow, &wide);
        yomp_mesh_free(&world.mesh);
    }
    yomp_nearby_free(&narrow);
    yomp_nearby_free(&wide);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_kernels_match_the_reference_on_ordinary_triangles),
        cmocka_unit_test(the_kernels_match_the_reference_on_millimetre_triangles),
        cmocka_unit_test(the_kernels_match_the_reference_on_huge_triangles),
        cmocka_unit_test(the_kernels_match_the_reference_on_vertical_triangles),
        cmocka_unit_test(the_kernels_match_the_reference_on_nearly_vertical_triangles),
        cmocka_unit_test(the_kernels_match_the_reference_where_the_axis_meets_edges_and_corners_exactly),
        cmocka_unit_test(the_kernels_match_the_reference_on_slivers),
        cmocka_unit_test(a_gather_takes_just_the_triangles_whose_bounds_meet_the_region_in_order_of_id),
        cmocka_unit_test(four_lanes_and_eight_give_the_same_bits),
    };
    return cmocka_run_group_tests_name("kernels", tests, NULL, NULL);
}
