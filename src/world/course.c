// Motions: a thing's place as a function of its clock, so that no error builds up.
#include "world/things.h"

/// One way, with the pause at its end.
static double trip_seconds(const yomp_course *course) {
    return course->seconds + (course->loop == YOMP_ONCE ? 0 : course->pause);
}

static double eased(const yomp_course *course, double share) {
    return course->ease ? share * share * (3 - 2 * share) : share;
}

/// From 0 to the course's `seconds`.
static double time_in_trip(const yomp_course *course, double seconds) {
    double trip = trip_seconds(course), trips = course->loop == YOMP_ONCE ? 0 : yomp_floor(seconds / trip);
    double time = clamp_double(seconds - trips * trip, 0, course->seconds);
    return course->loop == YOMP_PINGPONG && trips != 2 * yomp_floor(trips / 2) ? course->seconds - time
                                                                               : time;
}

static yomp_point along_waypoints(const yomp_course *course, double time) {
    const yomp_waypoint *from = course->waypoints.items;
    for (int span = course->waypoints.count - 1; span > 1; span -= span / 2)
        from += from[span / 2].arrives <= time ? span / 2 : 0;
    double leg = from[1].arrives - from->arrives;
    return point_lerp(from->at, from[1].at, leg > 0 ? eased(course, (time - from->arrives) / leg) : 1);
}

static yomp_point scaled(yomp_point a, double scale) {
    return (yomp_point){a.x * scale, a.y * scale, a.z * scale};
}

yomp_transform yomp_along_course(const yomp_thing *thing, double seconds) {
    const yomp_course *course = &thing->course;
    yomp_transform turn = yomp_transform_about(scaled(course->spin, seconds));
    yomp_point origin = thing->home.origin;
    if (course->seconds > 0) {
        double time = time_in_trip(course, seconds);
        yomp_transform swing =
            yomp_transform_about(scaled(course->turn, eased(course, time / course->seconds)));
        turn = transform_compose(&turn, &swing);
        origin = course->waypoints.count ? along_waypoints(course, time) : origin;
    }
    turn = transform_compose(&turn, &thing->home);
    turn.origin = origin;
    return turn;
}

static bool ends_where_it_starts(const yomp_course *course) {
    const yomp_waypoint *points = course->waypoints.items;
    double turns = point_distance(course->turn, (yomp_point){0, 0, 0}) / 360;
    return turns == yomp_floor(turns) &&
           (!points || point_distance(points->at, points[course->waypoints.count - 1].at) == 0);
}

static bool spins(const yomp_course *course) {
    return !vec3_is_zero(vec3_of(course->spin));
}

bool yomp_has_arrived(const yomp_course *course, double clock, bool backward, double hz) {
    bool leapt = false;
    return yomp_advance_clock(course, clock, backward, hz, &leapt) == clock;
}

double yomp_advance_clock(const yomp_course *course, double clock, bool backward, double hz, bool *leapt) {
    double next = clock + (backward ? -1 : 1), trip = trip_seconds(course);
    if (course->seconds > 0 && course->loop == YOMP_ONCE)
        return clamp_double(next, 0, spins(course) ? INFINITY : course->seconds * hz);
    *leapt = course->seconds > 0 && course->loop == YOMP_LOOP && !ends_where_it_starts(course) &&
             yomp_floor(next / hz / trip) != yomp_floor(clock / hz / trip);
    return next;
}
