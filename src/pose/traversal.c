// Swimming and climbing: cycles that go by the distance covered, and a figure that is moved and tilted within
// its capsule to lie at the surface or hang on the wall.
#include "pose/figure.h"

/// Of springs, in 1/s.
#define WALL_STIFFNESS 16.0f
#define WATER_STIFFNESS 6.0f
/// The share of a cycle's own speed from which it plays in full, and the most that it is hurried by.
#define FULL_DRIVE 0.5f
#define MOST_HURRY 2.2f
/// Metres that the head's joint is above the water, lying and upright.
#define HEAD_OUT_LYING 0.03f
#define HEAD_OUT_UPRIGHT 0.14f
/// The submergence from which a swimmer is leaving the surface, and the share of its height that it tilts
/// about.
#define DIVING 0.85f
#define SWIMMERS_MIDDLE 0.6f
#define STEEPEST_DIVE 75.0f
/// Metres a second through the water from which a swimmer turns to the way that it goes.
#define STEERAGE 0.3f
/// The share of the capsule's fall that a figure which is already below it makes up.
#define CUSHION 0.6f

const yomp_routine *yomp_traversal_of(const yomp_kit *kit, const yomp_play *play) {
    const yomp_routine *routine = yomp_state_of(kit, play)->by[play->stance];
    return routine->count && routine->clips[0]->use == YOMP_AS_TRAVEL ? routine : NULL;
}

/// To the right and onward, which on a wall is up. A cycle that stays on the spot keeps its own time at full
/// speed.
static yomp_vec3 way_of(const yomp_kit *kit, const yomp_routine *routine, int index) {
    const yomp_clip *clip = routine->clips[index];
    yomp_vec3 own = vec3_scale(clip->velocity, kit->repertoire->scale);
    bool swims = routine->entry->fit == YOMP_FIT_WATER;
    if (!clip->evidence)
        return vec3(0, 0, swims ? kit->tuning.speed.swim : kit->tuning.speed.climb);
    return swims ? vec3(0, 0, vec3_length(own)) : vec3(own.x, 0, own.y);
}

/// How many times a second a cycle would have to play for its part of `velocity`. It plays backward where no
/// other goes that way.
static float cadence_of(const yomp_kit *kit, const yomp_routine *routine, int index, yomp_vec3 velocity) {
    const float opposed = -0.7f;
    yomp_vec3 way = way_of(kit, routine, index);
    float stride = vec3_length(way) * routine->clips[index]->seconds,
          along = vec3_dot(velocity, vec3_unit(way));
    for (int other = 1; other < routine->count && along < 0; other++)
        along = vec3_dot(vec3_unit(way_of(kit, routine, other)), vec3_unit(way)) < opposed ? 0 : along;
    return stride > 0 ? along / stride : 0;
}

static float whole_cadence(const yomp_kit *kit, const yomp_routine *routine, yomp_vec3 velocity) {
    float sum = 0;
    for (int i = 1; i < routine->count; i++)
        sum += fabsf(cadence_of(kit, routine, i, velocity));
    return sum;
}

float yomp_stroke_weight(const yomp_kit *kit, const yomp_routine *routine, const yomp_play *play, int index) {
    yomp_vec3 drive = spring_value(&play->velocity);
    float whole = whole_cadence(kit, routine, drive);
    if (!(whole > 0))
        return index ? 0 : 1;
    float moving = smooth_between(0, 1, vec3_length(drive));
    return index ? moving * cadence_of(kit, routine, index, drive) / whole : 1 - moving;
}

/// The play's `velocity` becomes its drive, of which 1 is the moving clips in full.
static void stroke(yomp_play *play, const yomp_routine *routine, const yomp_kit *kit, yomp_vec3 velocity,
                   float stiffness, float dt) {
    float full = routine->count > 1 ? FULL_DRIVE * vec3_length(way_of(kit, routine, 1)) : 0;
    if (!(full > 0) || !(routine->clips[1]->seconds > 0))
        return;
    spring_follow_flat(&play->velocity, vec3_limit(vec3_scale(velocity, 1 / full), 1), stiffness, dt);
    play->rate = min_float(whole_cadence(kit, routine, velocity), MOST_HURRY / routine->clips[1]->seconds);
    play->phase = wrap_share(play->phase + play->rate * dt);
}

/// What a current, a plunge or buoyancy adds is no stroke.
static yomp_vec3 swum(const yomp_sitter *sitter, const yomp_sitting *sitting) {
    yomp_vec3 through = vec3_sub(sitter->body->velocity, sitting->flow);
    float across = vec3_is_zero(vec3_flat(sitting->wish)) ? 0 : 1;
    return vec3(across * through.x, through.y * sitting->wish.y > 0 ? through.y : 0, across * through.z);
}

bool yomp_find_swimming_yaw(const yomp_sitter *sitter, const yomp_sitting *sitting, float *yaw) {
    if (sitter->body->mode != YOMP_SWIMMING || vec3_length(vec3_flat(swum(sitter, sitting))) < STEERAGE)
        return false;
    *yaw = vec3_yaw(sitting->wish);
    return true;
}

/// Where a figure should be, along its own axes: moved by `shift`, and then tilted about `pivot` metres up.
typedef struct berth {
    yomp_vec3 shift;
    float tilt, pivot, stiffness;
} berth;

static berth in_water(yomp_play *play, const yomp_routine *routine, const yomp_sitter *sitter,
                      const yomp_sitting *sitting) {
    const yomp_body *body = sitter->body;
    const yomp_kit *kit = sitter->kit;
    yomp_vec3 velocity = swum(sitter, sitting), normal;
    stroke(play, routine, kit, vec3(0, 0, vec3_length(velocity)), WATER_STIFFNESS, sitting->dt);
    float lying = 1 - yomp_stroke_weight(kit, routine, play, 0), head = 0, lowest = 0, bottom;
    for (int i = 0; i < routine->count; i++) {
        const yomp_clip *clip = routine->clips[i];
        float weight = kit->repertoire->scale * fabsf(yomp_stroke_weight(kit, routine, play, i));
        head += weight * clip->head_height;
        lowest += weight * clip->lowest;
    }
    float height = kit->tuning.body.height, under = smooth_between(DIVING, 1, body->submergence);
    float raised = lerp_float(body->submergence, DIVING, under) * height - head +
                   (1 - under) * lerp_float(HEAD_OUT_UPRIGHT, HEAD_OUT_LYING, lying);
    if (sitting->find_ground && sitting->find_ground(sitter, vec3(0, 0, 0), height / 2, &bottom, &normal))
        raised = max_float(raised, min_float(bottom, 0) - lowest);
    float dive = (float)(yomp_atan2(velocity.y, vec3_length(vec3_flat(velocity))) * YOMP_DEGREES_PER_RADIAN);
    return (berth){vec3(0, raised, 0), lying * clamp_float(dive, -STEEPEST_DIVE, STEEPEST_DIVE),
                   SWIMMERS_MIDDLE * height, 2 * WATER_STIFFNESS};
}

/// The wall is a radius from the end of the capsule that touches it, so the figure tilts about that.
static berth on_wall(yomp_play *play, const yomp_routine *routine, const yomp_sitter *sitter, float dt) {
    const yomp_body *body = sitter->body;
    yomp_vec3 normal = body->wall_normal, right = vec3_unit(vec3_cross(vec3(0, 1, 0), normal));
    stroke(play, routine, sitter->kit,
           vec3(vec3_dot(body->velocity, right), 0, vec3_dot(body->velocity, vec3_cross(normal, right))),
           WALL_STIFFNESS, dt);
    float front = 0;
    for (int i = 0; i < routine->count; i++)
        front += fabsf(yomp_stroke_weight(sitter->kit, routine, play, i)) * routine->clips[i]->front;
    return (berth){vec3(0, 0, sitter->kit->repertoire->scale * front - body->radius),
                   (float)(yomp_atan2(-normal.y, vec3_length(vec3_flat(normal))) * YOMP_DEGREES_PER_RADIAN),
                   normal.y < 0 ? body->height - body->radius : body->radius, WALL_STIFFNESS};
}

static void take_berth(yomp_figure *figure, berth wanted, float dt) {
    yomp_vec3 pivot = vec3(0, wanted.pivot, 0);
    yomp_vec3 shift =
        vec3_add(pivot, quat_turn(quat_about(vec3(1, 0, 0), wanted.tilt), vec3_sub(wanted.shift, pivot)));
    spring_follow(&figure->tilt, wanted.tilt, wanted.stiffness, dt);
    spring_follow(&figure->raised, shift.y, wanted.stiffness, dt);
    spring_follow_flat(&figure->shifted, vec3_turn(shift, yomp_turn_of(figure->yaw.value)), wanted.stiffness,
                       dt);
}

/// The springs take over what is left of a detour.
static void end_detour(yomp_figure *figure, const yomp_sitter *sitter, const yomp_sitting *sitting) {
    figure->raised.value += figure->detour.y;
    figure->shifted.x.value += figure->detour.x;
    figure->shifted.z.value += figure->detour.z;
    figure->detour = vec3(0, 0, 0);
    if (sitter->body->mode == YOMP_IN_AIR && figure->raised.value < 0 && sitting->travel.y < 0)
        figure->raised.value = min_float(figure->raised.value - CUSHION * sitting->travel.y, 0);
}

void yomp_step_traversal(yomp_figure *figure, const yomp_sitter *sitter, const yomp_sitting *sitting) {
    yomp_play *play = &figure->plays[figure->play_count - 1];
    const yomp_routine *routine = yomp_traversal_of(sitter->kit, play);
    int fit = routine ? routine->entry->fit : YOMP_FIT_TIME;
    figure->traversing = routine != NULL;
    if (!routine && !yomp_is_displaced(figure))
        return;
    berth wanted = {.stiffness = sitter->body->mode == YOMP_IN_AIR ? WATER_STIFFNESS : WALL_STIFFNESS};
    if (fit == YOMP_FIT_LEDGE && sitter->body->mantling) {
        yomp_vec3 detour = yomp_follow_ledge(play, routine->clips[0], sitter, sitting);
        figure->detour = vec3_scale(detour, yomp_body_weight(play));
    } else {
        end_detour(figure, sitter, sitting);
    }
    if (fit == YOMP_FIT_WATER)
        wanted = in_water(play, routine, sitter, sitting);
    else if (fit == YOMP_FIT_WALL)
        wanted = on_wall(play, routine, sitter, sitting->dt);
    take_berth(figure, wanted, sitting->dt);
}
