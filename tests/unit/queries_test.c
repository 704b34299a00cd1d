// The level queries of yomp.h against the reference, tried on every triangle.
#include "support/expect.h"
#include "support/level.h"
#include "support/play.h"
#include "support/rubble.h"

enum { RAYS = 2000, OVERLAPS = 2000, SWEEPS = 1000 };
/// Metres. An overlap shallower than this may count as a touch, or as none.
#define TOLERANCE 2e-4

static const vector up = {0, 1, 0};

typedef struct trial {
    yomp_world *world;
    level place;
    vector centre;
    dice dice;
} trial;

/// `check` says whether its query hit. Each runs at the origin and far from it, and must see both outcomes.
static void run_trials(int count, bool (*check)(trial *)) {
    const vector centres[] = {{0, 0, 0}, {5000, -5000, 500000}};
    for (int i = 0; i < 2; i++) {
        file_path map = write_rubble(centres[i]);
        yomp_world_def def = yomp_default_world_def();
        def.map = map.text;
        trial run = {create_world(def), level_from_obj(map.text), centres[i], {(uint64_t)i}};
        int hits = 0;
        for (int j = 0; j < count; j++)
            hits += check(&run);
        assert_in_range(hits, count / 10, count - count / 10);
        level_free(&run.place);
        yomp_world_destroy(run.world);
    }
}

static vector roll_place(trial *run) {
    vector place = roll_vector(&run->dice, RUBBLE_HALF_WIDTH);
    place.y = roll(&run->dice, -0.5, RUBBLE_TOP / 2);
    return plus(run->centre, place);
}

/// Some lie along an axis or in a plane of two, where a tree's slab test divides by zero.
static vector roll_motion(trial *run) {
    vector motion = roll_vector(&run->dice, one_in(&run->dice, 4) ? 15 : 2);
    motion.x *= !one_in(&run->dice, 4);
    motion.y *= !one_in(&run->dice, 4);
    motion.z *= !one_in(&run->dice, 4);
    return motion;
}

static yomp_capsule roll_capsule(trial *run) {
    yomp_capsule capsule = {.radius = (float)roll(&run->dice, 0.1, 0.6)};
    capsule.height = 2 * capsule.radius + 0.5f * (float)roll_index(&run->dice, 3);
    capsule.feet = roll_place(run);
    return capsule;
}

static double clearance(const level *place, segment line) {
    double least = INFINITY;
    for (size_t i = 0; i < place->count; i++)
        if (bounds_meet(bounds_of_triangle(place->triangles[i]), bounds_around(line, 1)))
            least = fmin(least, segment_to_triangle(line, place->triangles[i]));
    return least;
}

static bool check_ray(trial *run) {
    segment ray = {.start = roll_place(run)};
    vector motion = roll_motion(run), normal = {0};
    ray.end = plus(ray.start, motion);
    double first = INFINITY;
    for (size_t i = 0; i < run->place.count; i++) {
        double fraction = crossing(ray, run->place.triangles[i]);
        if (fraction < first) {
            first = fraction;
            normal = unit(area_vector(run->place.triangles[i]));
        }
    }
    yomp_hit hit;
    assert_int_equal(yomp_world_raycast(run->world, ray.start, ray.end, YOMP_ALL_LAYERS, &hit), first <= 1);
    if (first > 1)
        return false;
    expect_near(hit.distance, first * length(motion), TOLERANCE);
    expect_near(length(minus(hit.point, between(ray.start, ray.end, first))), 0, TOLERANCE);
    expect_near(dot(widened(hit.normal), normal), dot(normal, motion) < 0 ? 1 : -1, TOLERANCE);
    return true;
}

TEST(a_ray_stops_at_the_first_triangle_with_a_normal_that_faces_it) {
    run_trials(RAYS, check_ray);
}

/// The point is on the level, and the normal leads from it to the axis.
static void expect_contact(const trial *run, yomp_hit hit, segment axis, double distance) {
    expect_near(clearance(&run->place, (segment){hit.point, hit.point}), 0, TOLERANCE);
    expect_near(length(widened(hit.normal)), 1, TOLERANCE);
    expect_near(point_to_segment(hit.point, axis), distance, TOLERANCE);
}

static bool check_overlap(trial *run) {
    yomp_capsule capsule = roll_capsule(run);
    segment axis = capsule_axis(capsule.feet, up, capsule.radius, capsule.height);
    double distance = clearance(&run->place, axis), depth = capsule.radius - distance;
    yomp_hit hit;
    if (!yomp_world_overlap(run->world, capsule, YOMP_ALL_LAYERS, &hit)) {
        expect(depth < TOLERANCE, "an overlap of %g m is missed", depth);
        return false;
    }
    // Where a triangle cuts the axis, the depth goes on past the radius.
    expect_near(fmin(hit.distance, capsule.radius), depth, TOLERANCE);
    expect_contact(run, hit, axis, distance);
    expect_near(point_to_segment(plus(hit.point, times(widened(hit.normal), distance)), axis), 0, TOLERANCE);
    return true;
}

TEST(an_overlap_reports_the_deepest_triangle) {
    run_trials(OVERLAPS, check_overlap);
}

static double travel_until_touch(const level *place, segment axis, double radius, vector motion) {
    bounds swept = bounds_around((segment){axis.start, plus(axis.start, motion)}, radius);
    swept.high.y += axis.end.y - axis.start.y;
    double first = INFINITY;
    for (size_t i = 0; i < place->count; i++)
        if (bounds_meet(bounds_of_triangle(place->triangles[i]), swept))
            first = fmin(first, first_touch(axis, radius, motion, place->triangles[i]));
    return first > 1 ? INFINITY : first * length(motion);
}

/// At a graze the distance is ill conditioned, so it is bracketed by a thinner and a fatter capsule.
static bool check_sweep(trial *run) {
    yomp_capsule capsule = roll_capsule(run);
    vector motion = roll_motion(run);
    segment axis = capsule_axis(capsule.feet, up, capsule.radius, capsule.height);
    double latest = travel_until_touch(&run->place, axis, capsule.radius - TOLERANCE, motion);
    yomp_hit hit;
    if (!yomp_world_sweep(run->world, capsule, plus(capsule.feet, motion), YOMP_ALL_LAYERS, &hit)) {
        expect(isinf(latest), "a touch after %g m is missed", latest);
        return false;
    }
    double earliest = travel_until_touch(&run->place, axis, capsule.radius + TOLERANCE, motion);
    expect(hit.distance >= earliest && hit.distance <= latest, "a touch after %.6f m, not %.6f to %.6f",
           hit.distance, earliest, latest);
    if (hit.distance > 0) {
        expect_contact(run, hit, shifted(axis, times(unit(motion), hit.distance)), capsule.radius);
        assert_true(dot(widened(hit.normal), motion) < 0);
    }
    return true;
}

TEST(a_sweep_stops_where_the_capsule_first_touches) {
    run_trials(SWEEPS, check_sweep);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_stops_at_the_first_triangle_with_a_normal_that_faces_it),
        cmocka_unit_test(an_overlap_reports_the_deepest_triangle),
        cmocka_unit_test(a_sweep_stops_where_the_capsule_first_touches),
    };
    return cmocka_run_group_tests_name("queries", tests, NULL, NULL);
}
