// What hosts, scripts and wires do to things, and what they can read of them.
#include "world/recording.h"
#include "world/things.h"

const char *const yomp_verb_names[] = {"start", "stop",    "reverse",  "switch_on", "switch_off", "toggle",
                                       "paint", "move_to", "teleport", "push",      NULL};

const char *yomp_objection(const yomp_thing *thing, yomp_verb verb) {
    if (verb <= YOMP_REVERSE && !thing->moves)
        return "it has no motion";
    if (verb == YOMP_PAINT && thing->kind > YOMP_PROP)
        return "it is no solid or prop";
    if (verb == YOMP_MOVE_TO && thing->kind == YOMP_PROP)
        return "a prop is pushed or teleported";
    return verb == YOMP_SHOVE && thing->kind != YOMP_PROP ? "it is no prop" : NULL;
}

static yomp_transform goal_of(const yomp_world *world, uint32_t index, const yomp_command *command) {
    const yomp_thing *thing = &world->level->things.items[index];
    const yomp_thing_state *state = &world->things.items[index];
    yomp_transform goal =
        state->driven ? state->goal : yomp_along_course(thing, state->clock / world->clock.hz);
    if (thing->kind == YOMP_PROP)
        goal = state->at;
    if (command->turns)
        goal = yomp_transform_from(point_of(command->rotate), command->at);
    goal.origin = command->at;
    return goal;
}

static void set_going(yomp_thing_state *state, bool backward) {
    state->disturbed |= state->driven ? YOMP_TELEPORTED : 0;
    state->driven = false;
    state->running = true;
    state->backward = backward;
}

static void switch_to(yomp_thing_state *state, bool on) {
    state->disturbed |= state->on != on ? YOMP_SWITCHED : 0;
    state->on = on;
}

void yomp_obey(yomp_world *world, uint32_t index, const yomp_command *command) {
    yomp_thing_state *state = &world->things.items[index];
    state->asleep = false;
    state->still = 0;
    switch (command->verb) {
    case YOMP_START:
    case YOMP_REVERSE:
        set_going(state, command->verb == YOMP_REVERSE && !state->backward);
        break;
    case YOMP_STOP:
        state->running = false;
        break;
    case YOMP_SWITCH_ON:
    case YOMP_SWITCH_OFF:
    case YOMP_TOGGLE:
        switch_to(state, command->verb == YOMP_TOGGLE ? !state->on : command->verb == YOMP_SWITCH_ON);
        break;
    case YOMP_PAINT:
        state->painted |= command->colours;
        state->colour = command->colours ? command->colour : state->colour;
        state->surface = command->surface ? yomp_key_of(command->surface) : state->surface;
        state->disturbed |= command->surface ? YOMP_SWITCHED : 0;
        break;
    case YOMP_MOVE_TO:
    case YOMP_TELEPORT:
        state->goal = goal_of(world, index, command);
        state->driven = world->level->things.items[index].kind != YOMP_PROP;
        state->disturbed |= command->verb == YOMP_TELEPORT ? YOMP_TELEPORTED : 0;
        if (!state->driven)
            state->at = state->goal, state->velocity = state->spin = vec3(0, 0, 0);
        break;
    case YOMP_SHOVE:
        state->velocity = vec3_limit(vec3_add(state->velocity, command->velocity), YOMP_MAX_SPEED);
        state->spin =
            vec3_limit(vec3_add_scaled(state->spin, command->rotate, 1 / (float)YOMP_DEGREES_PER_RADIAN),
                       YOMP_MAX_SPEED);
        break;
    }
}

int64_t yomp_world_find_thing(const yomp_world *world, const char *name, yomp_error *error) {
    const yomp_level *level = world->level;
    int index = yomp_find_thing(level, yomp_key_of(name));
    if (index >= 0 && strcmp(level->things.items[index].name, name) == 0)
        return index;
    yomp_guess guess = {.wrong = name};
    for (size_t i = 0; i < level->things.count; i++)
        yomp_guess_offer(&guess, level->things.items[i].name);
    yomp_fail(error, "the map has no thing named '%s'%s", name, yomp_guess_hint(&guess));
    return -1;
}

static bool check_surface(const yomp_terrain *terrain, const char *name, yomp_error *error) {
    yomp_guess guess = {.wrong = name};
    return !name || yomp_find_surface(terrain, name, terrain->surfaces.count, &guess) >= 0 ||
           yomp_fail(error, "the map's surfaces have no '%s'%s", name, yomp_guess_hint(&guess));
}

bool yomp_thing_command(yomp_world *world, const char *name, const yomp_command *command, yomp_error *error) {
    int64_t index = yomp_world_find_thing(world, name, error);
    if (index < 0 || !check_surface(&world->level->terrain, command->surface, error))
        return false;
    if ((unsigned)command->verb > YOMP_SHOVE)
        return yomp_fail(error, "there is no verb %d", (int)command->verb);
    const char *objection = yomp_objection(&world->level->things.items[index], command->verb);
    if (objection)
        return yomp_fail(error, "cannot %s '%s': %s", yomp_verb_names[command->verb], name, objection);
    if (!point_in_range(command->at))
        return yomp_fail(error, "a position must be within %.0f km of the origin",
                         YOMP_MAX_COORDINATE / 1000);
    if (!isfinite(vec3_length(command->rotate) + vec3_length(command->velocity) +
                  vec3_length(command->colour)))
        return yomp_fail(error, "a command's numbers must be finite");
    if (world->recorder) {
        yomp_recorded entry = yomp_entry_for(name, command);
        yomp_note(world, &entry);
    }
    yomp_obey(world, (uint32_t)index, command);
    if (world->things.items[index].disturbed || command->verb == YOMP_SHOVE)
        yomp_place_things(world);
    return true;
}

static yomp_stead stead_of(const yomp_transform *at) {
    return (yomp_stead){at->origin, vec3_of(at->x), vec3_of(at->y), vec3_of(at->z)};
}

bool yomp_world_thing(const yomp_world *world, size_t index, yomp_thing_info *info) {
    if (index >= world->things.count)
        return false;
    const yomp_thing *thing = &world->level->things.items[index];
    const yomp_thing_state *state = &world->things.items[index];
    const yomp_piece *piece = &yomp_pieces_of(world)->items[index];
    *info = (yomp_thing_info){
        thing->name,
        yomp_thing_kind_names[thing->kind],
        yomp_shape_names[thing->shape],
        piece->surface < 0 ? NULL : world->level->terrain.surfaces.items[piece->surface].origin.name,
        stead_of(&state->at),
        stead_of(piece->moved ? &piece->before : &state->at),
        state->velocity,
        vec3_scale(state->spin, (float)YOMP_DEGREES_PER_RADIAN),
        vec3_scale(thing->half, 2),
        state->painted ? state->colour : thing->colour,
        state->occupants,
        state->on,
        state->running && !state->driven &&
            !yomp_has_arrived(&thing->course, state->clock, state->backward, world->clock.hz),
        state->backward,
        state->painted,
        state->asleep,
        state->held,
        world->duty.smoothing_of ? world->duty.smoothing_of(world->duty.user, index) : vec3(0, 0, 0)};
    return true;
}

yomp_vec3 yomp_world_gravity(const yomp_world *world, yomp_point at) {
    return yomp_gravity_at(world->level, at);
}
