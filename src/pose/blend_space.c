// Lays a stance's cycles out by the speeds and headings measured from them, and fills the gaps.
#include "pose/repertoire.h"

/// Degrees: a clip this near a heading goes that way, neighbours this far apart still blend, and hips turn
/// this far.
#define AS_GOOD_AS 12.0f
#define WIDEST_BLEND 100.0f
#define MOST_TURN 70.0f
/// Metres. Feet that are nearer than this to one line are on neither side of each other.
#define IN_LINE 0.03f
/// Two cycles whose speeds differ by less than this share are one gait.
#define SAME_SPEED 0.05f

static float off_heading(const yomp_clip *clip, float heading) {
    return (float)yomp_wrap_degrees(heading - vec3_yaw(clip->velocity));
}

static bool would_cross(float straddle, float other) {
    return min_float(straddle, other) < -IN_LINE && max_float(straddle, other) > IN_LINE;
}

/// `side` is 1 or -1 for a clip that has to turn left or right to reach the heading, or 0 for either.
static const yomp_clip *nearest(const yomp_routine *routine, float heading, float side) {
    const yomp_clip *found = NULL;
    float least = INFINITY;
    for (int i = 0; i < routine->count; i++) {
        const yomp_clip *clip = routine->clips[i];
        // Of two that are as near, one that goes ahead or back has its hips square, and turns better.
        float off = off_heading(clip, heading),
              cost = fabsf(off) + fabsf(clip->velocity.x) / yomp_clip_speed(clip);
        if (off * side >= 0 && cost < least)
            found = clip, least = cost;
    }
    return found;
}

static bool choose_cycles(const yomp_routine *routine, float heading, bool turns, yomp_cycle *cycles) {
    const yomp_clip *clip = nearest(routine, heading, 0), *right = nearest(routine, heading, 1),
                    *left = nearest(routine, heading, -1);
    float off = off_heading(clip, heading);
    float gap = left && right ? off_heading(right, heading) - off_heading(left, heading) : 360;
    if (left && right && fabsf(off) > AS_GOOD_AS && gap <= WIDEST_BLEND &&
        !would_cross(left->straddle, right->straddle)) {
        float share = off_heading(right, heading) / gap;
        cycles[0] = (yomp_cycle){left, .weight = share};
        cycles[1] = (yomp_cycle){right, .weight = 1 - share};
        return true;
    }
    cycles[0] = (yomp_cycle){clip, 1, .turn = turns ? off : 0};
    return fabsf(off) <= MOST_TURN;
}

static void add_point(yomp_blend_space *space, int heading, yomp_blend_point point) {
    for (const yomp_cycle *cycle = point.cycles; cycle < point.cycles + 2 && cycle->clip; cycle++) {
        point.pace.speed += cycle->weight * yomp_clip_speed(cycle->clip);
        point.pace.cadence += cycle->weight * (float)cycle->clip->strides / cycle->clip->seconds;
        point.pace.duty += cycle->weight * cycle->clip->duty;
        point.straddle += cycle->weight * (cycle->reversed ? -1.0f : 1) * cycle->clip->straddle;
    }
    yomp_blend_point *points = space->points[heading];
    for (int i = 0; i < space->counts[heading]; i++)
        if (fabsf(points[i].pace.speed - point.pace.speed) < SAME_SPEED * point.pace.speed)
            return;
    int place = space->counts[heading]++;
    for (; place && points[place - 1].pace.speed > point.pace.speed; place--)
        points[place] = points[place - 1];
    points[place] = point;
}

/// With no gait that goes near the heading, each goes as near as it can, forward or backward.
static void make_do(yomp_blend_space *space, int heading, bool turns) {
    float ahead = YOMP_HEADING_GAP * (float)heading;
    for (const yomp_routine *gait = space->gaits; gait < space->gaits + YOMP_GAITS; gait++) {
        if (!gait->count)
            continue;
        const yomp_clip *forward = nearest(gait, ahead, 0), *backward = nearest(gait, ahead + 180, 0);
        bool reversed =
            fabsf(off_heading(backward, ahead + 180)) + AS_GOOD_AS < fabsf(off_heading(forward, ahead));
        float off = reversed ? off_heading(backward, ahead + 180) : off_heading(forward, ahead);
        yomp_cycle cycle = {reversed ? backward : forward, 1,
                            turns ? clamp_float(off, -MOST_TURN, MOST_TURN) : 0, reversed};
        add_point(space, heading, (yomp_blend_point){gait, .cycles = {cycle}});
    }
}

void yomp_make_blend_space(yomp_dresser *dresser, int stance, bool aimed) {
    yomp_repertoire *repertoire = dresser->repertoire;
    yomp_blend_space *space = &repertoire->spaces[stance][aimed];
    int found = 0;
    for (int gait = 0; gait < YOMP_GAITS; gait++) {
        space->gaits[gait] =
            yomp_resolve_routine(dresser, yomp_gait_names[gait], stance, aimed, YOMP_AS_CYCLE);
        found += space->gaits[gait].count;
    }
    for (int heading = 0; heading < YOMP_HEADINGS && !dresser->reader->failed; heading++) {
        for (int gait = 0; gait < YOMP_GAITS; gait++) {
            yomp_blend_point point = {.routine = &space->gaits[gait]};
            if (point.routine->count && choose_cycles(point.routine, YOMP_HEADING_GAP * (float)heading,
                                                      stance != YOMP_PRONE, point.cycles))
                add_point(space, heading, point);
        }
        if (!space->counts[heading])
            make_do(space, heading, stance != YOMP_PRONE);
    }
    if (!found && stance != YOMP_STAND)
        *space = repertoire->spaces[stance - 1][aimed];
    yomp_paces *paces = &dresser->kit->paces[stance][aimed];
    for (; paces->count < space->counts[0]; paces->count++) {
        paces->items[paces->count] = space->points[0][paces->count].pace;
        paces->items[paces->count].speed *= repertoire->scale;
    }
}

bool yomp_headings_clash(const yomp_blend_space *space, int a, int b) {
    for (int i = 0; i < space->counts[a] && i < space->counts[b]; i++)
        if (would_cross(space->points[a][i].straddle, space->points[b][i].straddle))
            return true;
    return false;
}
