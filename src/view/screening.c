#include "view/screening.h"

#include "view/controls.h"
#include "world/world.h"

#include <stdio.h>

/// Seconds of wall time that one frame may make up for, and that the camera is given to come to rest.
static const double LONGEST_FRAME = 0.1, SETTLING = 1;

static const char KEYS[] = "Space pause, . one tick, Left/Right a second, Backspace the start, Tab another";

static void cast(yomp_likeness *likeness, yomp_id id) {
    if (likeness->id != id)
        yomp_likeness_free(likeness);
    likeness->id = id;
}

/// The camera follows the hero, or with none the first there is.
static void cast_characters(yomp_playground *playground) {
    const yomp_world *world = playground->world;
    if (world->count && yomp_place_of(world, playground->hero, NULL) < 0)
        playground->hero = yomp_character_at(world, 0)->id;
    cast(&playground->likeness, playground->hero);
}

static void show(yomp_playground *playground, double blend, double seconds) {
    yomp_replay_state state = yomp_replay_read(playground->replay);
    cast_characters(playground);
    yomp_likeness_follow(&playground->likeness, playground->world, blend);
    yomp_playground_observe(playground, seconds);
    snprintf(playground->caption, sizeof playground->caption, "Tick %llu of %llu, character %u",
             (unsigned long long)state.tick, (unsigned long long)state.last_tick, playground->hero);
}

/// After a jump in time, nothing that was on the screen applies.
static void cut(yomp_playground *playground) {
    yomp_playground_forget(playground);
    playground->refusal.name = playground->hook_fault = NULL;
    playground->owed = 0;
    cast_characters(playground);
    yomp_likeness_follow(&playground->likeness, playground->world, 1);
    yomp_camera_start(&playground->camera, playground->world, playground->hero);
    playground->camera.mirrors = true;
    show(playground, 1, SETTLING);
}

bool yomp_screening_open(yomp_playground *playground, const yomp_view_def *def, yomp_error *error) {
    yomp_replay_def opening = yomp_default_replay_def(def->recording);
    opening.dir = def->dir;
    opening.with = def->with;
    yomp_replay *replay = playground->replay = yomp_replay_open(&opening, error);
    if (!replay)
        return false;
    // Destroying the world closes the replay.
    playground->world = yomp_replay_read(replay).world;
    if (def->tick >= 0 && !yomp_replay_seek(replay, (uint64_t)def->tick, error))
        return false;
    yomp_replay_state state = yomp_replay_read(replay);
    for (; !state.world->count; state = yomp_replay_read(replay)) {
        if (def->tick >= 0 || state.tick == state.last_tick)
            return yomp_fail(error, "the recording has no character to follow at tick %.0f",
                             (double)state.tick);
        if (!yomp_replay_step(replay, 1, error))
            return false;
    }
    playground->hero = def->followed;
    playground->tick_seconds = 1 / state.hz;
    playground->time_scale = 1;
    playground->paused = def->tick >= 0;
    cut(playground);
    return true;
}

static bool skip(yomp_playground *playground, double ticks, yomp_error *error) {
    yomp_replay_state state = yomp_replay_read(playground->replay);
    double tick = clamp_double((double)state.tick + ticks, (double)state.first_tick, (double)state.last_tick);
    if (!yomp_replay_seek(playground->replay, (uint64_t)tick, error))
        return false;
    cut(playground);
    return true;
}

static void follow_another(yomp_playground *playground) {
    const yomp_world *world = playground->world;
    if (!world->count)
        return;
    uint32_t next = (uint32_t)(yomp_place_of(world, playground->hero, NULL) + 1) % world->count;
    playground->hero = yomp_character_at(world, next)->id;
    cut(playground);
}

static bool press(yomp_playground *playground, SDL_Scancode key, bool *quit, yomp_error *error) {
    switch (key) {
    case SDL_SCANCODE_SPACE:
    case SDL_SCANCODE_P:
        yomp_playground_toggle_pause(playground);
        return true;
    case SDL_SCANCODE_COMMA:
        yomp_playground_slow_down(playground);
        return true;
    case SDL_SCANCODE_PERIOD:
        playground->paused = true;
        return yomp_replay_step(playground->replay, 1, error);
    case SDL_SCANCODE_LEFT:
    case SDL_SCANCODE_RIGHT:
        return skip(playground, (key == SDL_SCANCODE_LEFT ? -1 : 1) * yomp_replay_read(playground->replay).hz,
                    error);
    case SDL_SCANCODE_BACKSPACE:
        return skip(playground, -INFINITY, error);
    case SDL_SCANCODE_TAB:
        follow_another(playground);
        return true;
    default:
        *quit |= key == SDL_SCANCODE_ESCAPE || key == SDL_SCANCODE_F10;
        return true;
    }
}

bool yomp_screening_update(yomp_playground *playground, double seconds, bool *quit, yomp_error *error) {
    playground->clock += seconds;
    playground->hint = KEYS;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        *quit |= event.type == SDL_QUIT;
        if (event.type == SDL_KEYDOWN && !press(playground, event.key.keysym.scancode, quit, error))
            return false;
    }
    yomp_replay_state state = yomp_replay_read(playground->replay);
    bool still = playground->paused || state.tick == state.last_tick;
    if (!still)
        playground->owed += min_double(seconds, LONGEST_FRAME) * playground->time_scale * state.hz;
    // Each tick is shown to the likenesses, which blend from the one before the last.
    while (playground->owed >= 1) {
        playground->owed -= 1;
        if (!yomp_replay_step(playground->replay, 1, error))
            return false;
        show(playground, 1, 0);
    }
    show(playground, still ? 1 : playground->owed, seconds);
    return true;
}
