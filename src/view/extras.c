#include "view/extras.h"

#include "base/hash.h"
#include "world/hits.h"

#include <stdio.h>
#include <string.h>

/// Bots keep within this many metres of home, and more for the root of their number.
static const float LEAST_RANGE = 9, RANGE_PER_ROOT = 2;
/// Metres: how far they look ahead, from what height, and the greatest drop that they take.
static const float LOOKAHEAD = 2.2f, KNEE = 0.55f, DROP = 1.2f;
/// Metres above and below home within which one is placed, and from home at which it is lost.
static const float PLACING_DEPTH = 3, LOST = 120;
/// Metres of room that a bot needs, and that it leaves round the start and the hero.
static const float ROOM = 0.45f, HEADROOM = 1.8f, PRIVACY = 3;
/// Seconds that one mood lasts; and degrees a second that a bot meanders by, and turns for home at.
static const float MOOD_SECONDS = 3.5f, MEANDER = 50, HOMING = 110;
/// The degrees between the ways that it tries round an obstacle.
static const float SWERVE = 30;
/// A bot thinks on one tick in so many, which keeps a recording small too.
enum { THINKING_PERIOD = 6, PLACING_TRIES = 48, SWERVES = 12 };

static const char *const WEAPONS[] = {"unarmed", "rifle", "pistol"};
static const char *const GAIT_BUTTONS[] = {"walk", "sprint", "crouch"};

static const struct mood {
    float pace;
    const char *button;
    bool hops;
} MOODS[] = {{0, NULL, false}, {1, "walk", false},   {1, "walk", false},   {1, NULL, false},
             {1, NULL, true},  {1, "sprint", false}, {1, "crouch", false}, {1, NULL, false}};

static void dismiss(yomp_world *world, int team) {
    for (uint32_t place = world->count; place-- > 0;)
        if (yomp_character_at(world, place)->team == team)
            yomp_despawn(world, yomp_character_at(world, place)->id);
}

static bool spawn(yomp_world *world, const yomp_spawn_def *def, const char *name) {
    yomp_error fault = {0};
    if (yomp_spawn(world, def, &fault))
        return true;
    fprintf(stderr, "cannot place %s: %s\n", name, fault.message);
    return false;
}

void yomp_place_targets(yomp_world *world) {
    dismiss(world, YOMP_TARGET_TEAM);
    yomp_spawn_def def = yomp_default_spawn_def();
    def.team = YOMP_TARGET_TEAM;
    for (int number = 1; number <= YOMP_MOST_TARGETS; number++) {
        char marker[32];
        snprintf(marker, sizeof marker, "target_%d", number);
        if (!yomp_world_marker(world, marker, &def.at, &def.yaw) || !spawn(world, &def, marker))
            return;
    }
}

static float range_of(int count) {
    return LEAST_RANGE + RANGE_PER_ROOT * sqrtf((float)count);
}

/// Where there is none to be found, they start in a heap at home and push each other apart.
static yomp_point find_open_ground(yomp_world *world, const yomp_start *start, int count, uint64_t *dice) {
    yomp_point home = start->at;
    yomp_axes axes = yomp_axes_under(yomp_world_gravity(world, home), axes_of_world());
    for (int i = 0; i < PLACING_TRIES; i++) {
        // Each failure draws it in, for a map that has little ground.
        float distance = range_of(count) * (float)(sqrt(yomp_random(dice)) * (1 - (double)i / PLACING_TRIES));
        yomp_vec3 way = vec3_scale(vec3_looking((float)(360 * yomp_random(dice)), 0), distance);
        yomp_point at = point_add(home, axes_to_world(&axes, way));
        yomp_hit ground, obstacle;
        if (!yomp_world_raycast(world, point_add(at, vec3_scale(axes.up, PLACING_DEPTH)),
                                point_add(at, vec3_scale(axes.up, -PLACING_DEPTH)), YOMP_ALL_LAYERS, &ground))
            continue;
        yomp_capsule room = {ROOM, HEADROOM, point_add(ground.point, vec3_scale(axes.up, KNEE)), axes.up};
        // It could not get down from a pillar, so level ground is tried first.
        bool level = fabs(ground.distance - PLACING_DEPTH) < KNEE || i > PLACING_TRIES / 2;
        if (level && point_distance(ground.point, start->at) > PRIVACY &&
            !yomp_world_overlap(world, room, YOMP_ALL_LAYERS, &obstacle))
            return ground.point;
    }
    return home;
}

void yomp_place_bots(yomp_world *world, const yomp_start *start, int count) {
    dismiss(world, YOMP_BOT_TEAM);
    yomp_spawn_def def = yomp_default_spawn_def();
    def.team = YOMP_BOT_TEAM;
    uint64_t dice = 0;
    for (int i = 0; i < count; i++) {
        def.at = find_open_ground(world, start, count, &dice);
        def.yaw = 360 * yomp_random(&dice) - 180;
        def.weapon = WEAPONS[i % YOMP_COUNT(WEAPONS)];
        if (!spawn(world, &def, "a bot"))
            return;
    }
}

static bool is_open(yomp_world *world, const yomp_body *body, yomp_point hero, float yaw) {
    yomp_vec3 ahead = vec3_scale(vec3_looking(yaw, 0), LOOKAHEAD);
    yomp_point knee = yomp_body_point(body, vec3(0, KNEE, 0)),
               head = yomp_body_point(body, vec3(ahead.x, body->height, ahead.z)),
               step = yomp_body_point(body, vec3(ahead.x, KNEE, ahead.z)),
               below = yomp_body_point(body, vec3(ahead.x, -DROP, ahead.z));
    yomp_hit hit;
    return point_distance(step, hero) > min_double(PRIVACY, point_distance(knee, hero)) &&
           !yomp_trace(world, 0, YOMP_BOT_TEAM, knee, step).struck &&
           yomp_world_raycast(world, head, below, YOMP_ALL_LAYERS, &hit) &&
           hit.distance > body->height - KNEE;
}

/// The open way that is nearest to `yaw`, trying one side first. False if there is none.
static bool find_way(yomp_world *world, const yomp_body *body, yomp_point hero, float side, float *yaw) {
    for (int i = 0; i < SWERVES; i++) {
        int steps = i % 2 ? (i + 1) / 2 : -i / 2;
        float tried = *yaw + side * SWERVE * (float)steps;
        if (is_open(world, body, hero, tried)) {
            *yaw = tried;
            return true;
        }
    }
    return false;
}

static void think(yomp_world *world, const yomp_character *bot, yomp_point home, float range,
                  yomp_point hero) {
    const yomp_body *body = &bot->body;
    float seconds = THINKING_PERIOD / (float)world->clock.hz;
    uint64_t dice = yomp_mix(bot->id);
    double moods = yomp_world_time(world) / MOOD_SECONDS + yomp_random(&dice);
    dice += yomp_mix((uint64_t)moods);
    const struct mood *mood = &MOODS[(int)(yomp_random(&dice) * YOMP_COUNT(MOODS))];

    float meander = MEANDER * (float)(2 * yomp_random(&dice) - 1), yaw = bot->intent.input.yaw;
    yomp_vec3 homeward = axes_to_local(&body->axes, point_sub(home, body->position));
    if (vec3_length(homeward) > range)
        yaw += move_toward(0, (float)yomp_wrap_degrees(vec3_yaw(homeward) - yaw), HOMING * seconds);
    else
        yaw += meander * seconds * mood->pace;
    bool goes = mood->pace > 0 &&
                (body->mode != YOMP_ON_GROUND || find_way(world, body, hero, meander < 0 ? -1 : 1, &yaw));

    yomp_input input = {.move_y = goes ? mood->pace : 0, .yaw = (float)yomp_wrap_degrees(yaw), .rise = 1};
    yomp_character_set_input(world, bot->id, &input, NULL);
    for (int i = 0; i < YOMP_COUNT(GAIT_BUTTONS); i++)
        yomp_character_hold(world, bot->id, GAIT_BUTTONS[i],
                            mood->button && strcmp(mood->button, GAIT_BUTTONS[i]) == 0, NULL);
    double past_half_way = (moods - floor(moods) - 0.5) * MOOD_SECONDS;
    if (goes && mood->hops && past_half_way >= 0 && past_half_way < seconds)
        yomp_character_press(world, bot->id, "jump", NULL);
}

void yomp_steer_bots(yomp_world *world, const yomp_start *start, int count, yomp_point hero) {
    yomp_point home = start->at;
    for (uint32_t place = 0; place < world->count; place++) {
        const yomp_character *bot = yomp_character_at(world, place);
        if (bot->team != YOMP_BOT_TEAM || (yomp_world_tick(world) + bot->id) % THINKING_PERIOD != 0)
            continue;
        if (point_distance(bot->body.position, home) > LOST)
            yomp_character_teleport(world, bot->id,
                                    find_open_ground(world, start, count, &(uint64_t){bot->id}), NULL);
        think(world, bot, home, range_of(count), hero);
    }
}
