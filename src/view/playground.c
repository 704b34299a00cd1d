#include "view/playground.h"

#include "base/maths.h"
#include "view/extras.h"
#include "view/intent.h"
#include "view/playhead.h"
#include "world/looks.h"

#include <stdio.h>
#include <string.h>

/// Metres below the level at which a fall ends, and from it at which a drift that nothing pulls back does.
static const double LONGEST_FALL = 40;
static const double SLOW_DOWN = 0.25, SLOWEST = 0.0625;

enum { BOTS_ON_THE_GYM = 4 };

static yomp_character_state read_hero(const yomp_playground *playground) {
    yomp_character_state state = {0};
    yomp_character_read(playground->world, playground->hero, &state);
    return state;
}

static void find_start(yomp_playground *playground) {
    playground->start = yomp_find_start(playground->live, playground->start_marker);
    playground->level_revision = yomp_world_level_revision(playground->live);
}

static void look_along(yomp_playground *playground, float yaw) {
    yomp_likeness_follow(&playground->likeness, playground->world, 1);
    yomp_camera *camera = &playground->camera, before = *camera;
    yomp_camera_start(camera, playground->world, playground->hero);
    if (before.character == playground->hero && before.view != YOMP_FREE_VIEW)
        camera->view = before.view;
    camera->left_shoulder = before.left_shoulder;
    camera->yaw = yaw;
    yomp_camera_cut(camera);
    yomp_camera_follow(camera, playground->world, 1, 0);
}

static bool has_marker(const yomp_world *world, const char *name, yomp_error *error) {
    const yomp_level *level = yomp_level_looks(world);
    yomp_guess guess = {.wrong = name};
    for (size_t i = 0; i < level->markers.count; i++)
        yomp_guess_offer(&guess, level->markers.items[i].name);
    return yomp_world_marker(world, name, &(yomp_point){0}, &(double){0}) ||
           yomp_fail(error, "the map has no marker '%s'%s", name, yomp_guess_hint(&guess));
}

static bool open_rack(yomp_playground *playground, yomp_error *error) {
    playground->rack = (yomp_rack){.dir = playground->dir, .playground = playground};
    return yomp_rack_open(&playground->rack, playground->likeness.shown.weapon, error);
}

bool yomp_playground_take_over(yomp_playground *playground, yomp_error *error) {
    find_start(playground);
    return open_rack(playground, error);
}

static void place_extras(yomp_playground *playground, const char *map, int bots) {
    yomp_place_targets(playground->world);
    playground->bot_count = bots >= 0 ? bots : (strcmp(map, "gym") == 0 ? BOTS_ON_THE_GYM : 0);
    yomp_place_bots(playground->world, &playground->start, playground->bot_count);
}

/// The server says who the hero is, and may change its mind on any tick.
static void cast_subject(yomp_playground *playground, bool had_control) {
    yomp_id subject = yomp_meeting_subject(&playground->meeting, playground->hero);
    bool is_same = subject == playground->hero;
    playground->hero = subject;
    if (is_same && had_control == yomp_playground_has_control(playground))
        return;
    yomp_likeness_free(&playground->likeness);
    playground->likeness.id = subject;
    playground->logbook = (yomp_logbook){0};
    yomp_input input;
    if (!yomp_character_get_input(playground->world, subject, &input))
        return;
    look_along(playground, input.yaw);
    playground->camera.mirrors = !yomp_playground_has_control(playground);
    yomp_rack_close(&playground->rack);
    playground->meeting.over |= !open_rack(playground, &playground->meeting.fault);
}

static bool open_meeting(yomp_playground *playground, const yomp_view_def *def, const char *map,
                         yomp_error *error) {
    playground->meeting = (yomp_meeting){def->meeting, .own = def->followed};
    playground->live = playground->world = def->meeting.world;
    playground->tick_seconds = 1 / playground->world->clock.hz;
    playground->time_scale = 1;
    playground->timeline = yomp_allocate_zeroed(1, sizeof(yomp_timeline));
    if (def->meeting.server) {
        find_start(playground);
        place_extras(playground, map, def->bots);
    }
    cast_subject(playground, false);
    return playground->timeline || yomp_out_of_memory(error);
}

bool yomp_playground_open(yomp_playground *playground, const yomp_view_def *def, yomp_error *error) {
    yomp_world_def world = yomp_default_world_def();
    world.map = def->map ? def->map : world.map;
    playground->dir = world.dir = def->dir ? def->dir : world.dir;
    playground->start_marker = def->start ? def->start : "start";
    if (def->meeting.world)
        return open_meeting(playground, def, world.map, error);
    if (def->recording)
        return yomp_playhead_open_recording(playground, def, error);
    playground->live = playground->world = yomp_world_create(&world, error);
    if (!playground->world)
        return false;
    if (def->start && !has_marker(playground->world, def->start, error))
        return false;
    find_start(playground);

    yomp_spawn_def hero = yomp_default_spawn_def();
    hero.character = def->character ? def->character : hero.character;
    hero.weapon = def->weapon ? def->weapon : hero.weapon;
    hero.at = playground->start.at;
    hero.yaw = playground->start.yaw;
    playground->hero = yomp_spawn(playground->world, &hero, error);
    if (!playground->hero)
        return false;
    playground->likeness.id = playground->hero;
    look_along(playground, (float)playground->start.yaw);
    place_extras(playground, world.map, def->bots);

    playground->tick_seconds = 1 / world.hz;
    playground->time_scale = 1;
    return open_rack(playground, error) && yomp_playhead_open(playground, error);
}

void yomp_playground_close(yomp_playground *playground) {
    yomp_rack_close(&playground->rack);
    yomp_likeness_free(&playground->likeness);
    yomp_troupe_free(&playground->troupe);
    yomp_sketch_free(&playground->sketch);
    yomp_apparition_free(&playground->apparition);
    if (yomp_is_meeting(&playground->meeting))
        yomp_free(playground->timeline);
    else
        yomp_playhead_close(playground);
    yomp_meeting_free(&playground->meeting);
    *playground = (yomp_playground){0};
}

void yomp_playground_tell(yomp_playground *playground, bool is_fault, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(playground->notice.message, sizeof playground->notice.message, format, arguments);
    va_end(arguments);
    playground->notice_is_fault = is_fault;
    playground->noticed_at = playground->clock;
    fprintf(stderr, "%s\n", playground->notice.message);
}

static void reload(yomp_playground *playground) {
    yomp_error fault = {0};
    yomp_reload_result result = yomp_world_reload(playground->live, &fault);
    bool failed = result == YOMP_RELOAD_FAILED;
    // A fault repeats until it is mended; and undoing it is news, though the rules are as they were.
    if (result != YOMP_RELOAD_APPLIED && strcmp(fault.message, playground->reload_fault.message) == 0)
        return;
    playground->reload = failed ? YOMP_RELOAD_FAILED : YOMP_RELOAD_APPLIED;
    playground->reload_fault = fault;
    if (result == YOMP_RELOAD_APPLIED)
        playground->hook_fault = NULL;
    playground->reloaded_at = playground->clock;
    fprintf(stderr, "%s%s\n", failed ? "reload failed: " : "reloaded", fault.message);
    if (!playground->replay && playground->level_revision != yomp_world_level_revision(playground->live)) {
        find_start(playground);
        yomp_place_targets(playground->live);
    }
}

static void watch_files(yomp_playground *playground) {
    // A client reads its files again when the server does.
    if (!playground->meeting.def.client && playground->clock >= playground->next_reload) {
        playground->next_reload = playground->clock + YOMP_RELOAD_PERIOD;
        reload(playground);
    }
    if (!playground->replay && playground->hero && playground->clock >= playground->next_listing) {
        playground->next_listing = playground->clock + YOMP_LISTING_PERIOD;
        yomp_rack_refresh(&playground->rack);
    }
}

/// At most a tick's worth. The bots are steered once after each tick.
static yomp_frame pass(yomp_playground *playground, double seconds) {
    yomp_frame frame = yomp_is_meeting(&playground->meeting)
                           ? yomp_meeting_advance(&playground->meeting, seconds)
                           : yomp_world_advance(playground->world, seconds);
    if (frame.ticks > 0 && !playground->meeting.def.client)
        yomp_steer_bots(playground->world, &playground->start, playground->bot_count,
                        playground->likeness.shown.position);
    return frame;
}

static void advance(yomp_playground *playground, double seconds) {
    yomp_world *world = playground->world;
    const char *weapon = playground->likeness.shown.weapon;

    // Each tick is noted: characters are drawn on their way to the last, and the camera takes every turn.
    double tick = playground->tick_seconds, early = min_double(seconds, YOMP_LONGEST_FRAME) - tick;
    for (int i = 0; i * tick < early; i++) {
        if (pass(playground, min_double(early - i * tick, tick)).ticks == 0)
            continue;
        yomp_likeness_note(&playground->likeness, world);
        yomp_logbook_read(&playground->logbook, world, playground->hero);
    }
    if (early > 0)
        yomp_troupe_note(&playground->troupe, world, playground->hero);
    yomp_frame frame = pass(playground, min_double(seconds, tick));

    // A paused picture shows the very tick that the HUD describes.
    double blend = playground->paused ? 1 : frame.blend;
    yomp_likeness_follow(&playground->likeness, world, blend);
    if (strcmp(playground->likeness.shown.weapon, weapon) != 0)
        fprintf(stderr, "in hand: %s\n", playground->likeness.shown.weapon);
}

static bool is_lost(const yomp_playground *playground) {
    const yomp_character_state *state = &playground->likeness.shown;
    const yomp_start *start = &playground->start;
    yomp_vec3 gravity = yomp_world_gravity(playground->world, state->position);
    yomp_vec3 away = point_sub(state->position, start->middle);
    bool fell = gravity.y < 0 && state->position.y < start->lowest - LONGEST_FALL;
    bool drifted = vec3_dot(gravity, away) >= 0 && vec3_length(away) > start->reach + LONGEST_FALL;
    return (fell || drifted) && strcmp(state->mode, "air") == 0;
}

/// The others do not wait for a slow frame. A client takes long strokes, to send few packets.
static void update_meeting(yomp_playground *playground, double seconds) {
    yomp_meeting *meeting = &playground->meeting;
    yomp_world *world = playground->world;
    bool had_control = yomp_playground_has_control(playground);
    const char *weapon = playground->likeness.shown.weapon;
    if (had_control)
        yomp_intend(playground);
    double tick = playground->tick_seconds = 1 / world->clock.hz;
    double early = min_double(seconds, YOMP_LONGEST_SHARED_FRAME) - tick,
           stroke = meeting->def.client ? YOMP_LONGEST_FRAME : tick;
    for (int i = 0; early > 0 && i * stroke < early; i++)
        pass(playground, min_double(early - i * stroke, stroke));
    if (early > 0 && yomp_place_of(world, playground->hero, NULL) >= 0) {
        yomp_likeness_note(&playground->likeness, world);
        yomp_troupe_note(&playground->troupe, world, playground->hero);
    }
    yomp_frame frame = pass(playground, min_double(seconds, tick));
    cast_subject(playground, had_control);
    if (!playground->hero) {
        for (yomp_event unseen; yomp_meeting_next_event(meeting, &unseen);)
            continue;
        return;
    }
    yomp_likeness_follow(&playground->likeness, world, frame.blend);
    yomp_character_state *shown = &playground->likeness.shown;
    shown->position = point_add(shown->position, meeting->status.smoothing);
    shown->eye = point_add(shown->eye, meeting->status.smoothing);
    if (had_control && strcmp(shown->weapon, weapon) != 0)
        fprintf(stderr, "in hand: %s\n", shown->weapon);
    yomp_playground_observe(playground, seconds);
}

void yomp_playground_update(yomp_playground *playground, double seconds) {
    playground->clock += seconds;
    watch_files(playground);
    if (yomp_is_meeting(&playground->meeting)) {
        update_meeting(playground, seconds);
        return;
    }
    yomp_apparition_update(playground, seconds);
    if (yomp_playhead_update(playground, seconds))
        return;
    yomp_intend(playground);
    advance(playground, seconds);
    if (is_lost(playground))
        yomp_playground_restart(playground);
    yomp_playground_observe(playground, seconds);
}

void yomp_playground_restart(yomp_playground *playground) {
    if (!yomp_playground_is_live(playground)) {
        yomp_playhead_to_start(playground);
        return;
    }
    if (!yomp_playground_has_control(playground))
        return;
    yomp_character_teleport(playground->world, playground->hero, playground->start.at, NULL);
    look_along(playground, (float)playground->start.yaw);
    yomp_place_targets(playground->world);
}

void yomp_playground_toggle_pause(yomp_playground *playground) {
    playground->paused = !playground->paused;
    yomp_world_pause(playground->live, playground->paused);
}

double yomp_playground_time(const yomp_playground *playground) {
    return yomp_world_time(playground->world) - (1 - playground->likeness.blend) * playground->tick_seconds;
}

void yomp_playground_step(yomp_playground *playground) {
    if (!yomp_playground_is_live(playground)) {
        yomp_playhead_step(playground);
        return;
    }
    if (!playground->paused)
        yomp_playground_toggle_pause(playground);
    yomp_intend(playground);
    yomp_world_step(playground->world, 1);
}

void yomp_playground_slow_down(yomp_playground *playground) {
    playground->time_scale = playground->time_scale > SLOWEST ? playground->time_scale * SLOW_DOWN : 1;
    yomp_world_time_scale(playground->live, playground->time_scale);
}

void yomp_playground_report(yomp_playground *playground) {
    int targets = 0;
    for (size_t i = 0; i < playground->troupe.members.count; i++) {
        const yomp_member *member = &playground->troupe.members.items[i];
        if (member->likeness.shown.team == YOMP_TARGET_TEAM)
            fprintf(stderr, "target_%d: health = %g\n", ++targets, member->health);
        const yomp_character_state *other = &member->likeness.shown;
        if (yomp_is_meeting(&playground->meeting) && other->team < YOMP_TARGET_TEAM)
            fprintf(stderr, "character %u: at = { %.3f, %.3f, %.3f }; %s\n", member->likeness.id,
                    other->position.x, other->position.y, other->position.z, other->weapon);
    }
    yomp_character_state state = read_hero(playground);
    fprintf(stderr, "tick %llu: at = { %.3f, %.3f, %.3f }, yaw = %.1f; %s, %s, %s, %.2f m/s\n",
            (unsigned long long)yomp_world_tick(playground->world), state.position.x, state.position.y,
            state.position.z, playground->camera.yaw, state.weapon, state.stance, state.state, state.speed);
}
