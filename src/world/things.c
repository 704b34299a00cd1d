// The states of things, and their part of the tick.
#include "world/things.h"

#include "world/props.h"

/// Times in a tick that holding one solid back may leave someone no room beside another.
enum { MOST_HOLDS = 6 };
/// Props in a row through which a solid is still held back.
enum { MOST_LINKS = 16 };

const char *const yomp_thing_kind_names[] = {"solid", "prop", "water", "zone", "gravity", NULL};
const char *const yomp_shape_names[] = {"box", "sphere", "plane", "mesh", NULL};

_Static_assert(1 << YOMP_SOLID == YOMP_DRIVEN_PIECE && 1 << YOMP_PROP == YOMP_LOOSE_PIECE,
               "a kind's bit is its piece's");
_Static_assert(sizeof(yomp_thing_state) == 288,
               "the state has no padding; a change to it needs a new snapshot version");

int yomp_find_thing(const yomp_level *level, yomp_key key) {
    size_t low = 0, high = level->things.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        yomp_key found = level->things.items[level->by_key[middle]].key;
        if (found == key)
            return (int)level->by_key[middle];
        if (found < key)
            low = middle + 1;
        else
            high = middle;
    }
    return -1;
}

bool yomp_make_room_for_things(yomp_world *world) {
    size_t count = world->level->things.count + 1;
    return YOMP_RESERVE(world->things, count) && YOMP_RESERVE(world->clocks_before, count) &&
           YOMP_RESERVE(world->lively, count) && yomp_make_room_for_props(world);
}

static yomp_transform place_of(const yomp_world *world, uint32_t index) {
    const yomp_thing *thing = &world->level->things.items[index];
    const yomp_thing_state *state = &world->things.items[index];
    yomp_transform local = state->driven ? state->goal : thing->home;
    if (thing->moves && !state->driven)
        local = yomp_along_course(thing, state->clock / world->clock.hz);
    return thing->parent < 0 ? local : transform_compose(&world->things.items[thing->parent].at, &local);
}

void yomp_reset_thing(yomp_world *world, uint32_t index) {
    const yomp_thing *thing = &world->level->things.items[index];
    yomp_thing_state *state = &world->things.items[index];
    *state = (yomp_thing_state){.clock = thing->course.offset * world->clock.hz,
                                .key = thing->key,
                                .home_hash = thing->home_hash,
                                .start_hash = thing->start_hash,
                                .on = thing->on,
                                .running = thing->moves && !thing->course.wait};
    state->at = place_of(world, index);
}

static int surface_with(const yomp_terrain *terrain, yomp_key key) {
    for (size_t i = 0; key && i < terrain->surfaces.count; i++)
        if (terrain->surfaces.items[i].key == key)
            return (int)i;
    return -1;
}

static void show_piece(const yomp_world *world, uint32_t index) {
    const yomp_thing_state *state = &world->things.items[index];
    yomp_piece *piece = &yomp_pieces_of(world)->items[index];
    piece->at = state->at;
    piece->velocity = state->velocity;
    piece->spin = state->spin;
    piece->kind = state->on ? 1u << world->level->things.items[index].kind : 0;
    piece->surface = surface_with(&world->level->terrain, state->surface);
    piece->moved = !piece->leapt && !transform_equals(&piece->at, &piece->before);
    yomp_note_piece_changed(yomp_pieces_of(world), index);
}

void yomp_place_things(yomp_world *world) {
    for (uint32_t i = 0; i < world->things.count; i++) {
        const yomp_thing *thing = &world->level->things.items[i];
        yomp_thing_state *state = &world->things.items[i];
        yomp_piece *piece = &yomp_pieces_of(world)->items[i];
        if (thing->parent >= 0)
            state->disturbed |= world->things.items[thing->parent].disturbed & YOMP_TELEPORTED;
        if (state->disturbed & YOMP_TELEPORTED && thing->kind != YOMP_PROP)
            state->at = place_of(world, i);
        if (state->disturbed & YOMP_TELEPORTED)
            piece->before = state->at;
        show_piece(world, i);
    }
    yomp_refit_tree(yomp_pieces_of(world));
}

/// Under a map that has changed, a thing that is as it was keeps all its state, and one that only lies
/// elsewhere its switch and its clock.
static void adapt(yomp_world *world, uint32_t index, yomp_thing_state saved) {
    const yomp_thing *thing = &world->level->things.items[index];
    yomp_thing_state *state = &world->things.items[index];
    if (saved.home_hash == thing->home_hash) {
        *state = saved;
        return;
    }
    if (saved.start_hash == thing->start_hash) {
        state->clock = saved.clock;
        state->on = saved.on;
        state->running = saved.running;
        state->backward = saved.backward;
    }
    state->colour = saved.colour;
    state->painted = saved.painted;
    state->surface = saved.surface;
    state->occupants = saved.occupants;
    state->disturbed = YOMP_TELEPORTED;
}

void yomp_take_things(yomp_world *world, const void *saved, size_t count) {
    const yomp_level *level = world->level;
    world->things.count = level->things.count;
    for (uint32_t i = 0; i < world->things.count; i++)
        yomp_reset_thing(world, i);
    for (size_t i = 0; i < count; i++) {
        yomp_thing_state state;
        memcpy(&state, (const char *)saved + i * sizeof state, sizeof state);
        int index = i < level->things.count && level->things.items[i].key == state.key
                        ? (int)i
                        : yomp_find_thing(level, state.key);
        if (index >= 0)
            adapt(world, (uint32_t)index, state);
    }
    for (uint32_t i = 0; i < world->things.count; i++)
        yomp_pieces_of(world)->items[i].before = world->things.items[i].at;
    yomp_place_things(world);
}

/// From how its axes have turned. It is exact about a fixed axis, and for a small turn about any.
static yomp_vec3 spin_between(const yomp_transform *from, const yomp_transform *to, double hz) {
    yomp_vec3 twice_sine = vec3_add(vec3_add(vec3_cross(vec3_of(from->x), point_sub(to->x, from->x)),
                                             vec3_cross(vec3_of(from->y), point_sub(to->y, from->y))),
                                    vec3_cross(vec3_of(from->z), point_sub(to->z, from->z)));
    if (vec3_is_zero(twice_sine))
        return vec3(0, 0, 0);
    float twice_cosine = vec3_dot(vec3_of(from->x), vec3_of(to->x)) +
                         vec3_dot(vec3_of(from->y), vec3_of(to->y)) +
                         vec3_dot(vec3_of(from->z), vec3_of(to->z)) - 1;
    return vec3_scale(vec3_unit(twice_sine), (float)(yomp_atan2(vec3_length(twice_sine), twice_cosine) * hz));
}

/// One that has leapt keeps the velocity that it had, so that nobody is flung.
static void follow_courses(yomp_world *world) {
    for (size_t each = 0; each < world->lively.count; each++) {
        uint32_t i = world->lively.items[each];
        const yomp_thing *thing = &world->level->things.items[i];
        yomp_thing_state *state = &world->things.items[i];
        yomp_piece *piece = &yomp_pieces_of(world)->items[i];
        if (thing->kind == YOMP_PROP || !(thing->moves || state->driven || thing->parent >= 0))
            continue;
        piece->leapt |= thing->parent >= 0 && yomp_pieces_of(world)->items[thing->parent].leapt;
        piece->changed |= piece->leapt;
        state->at = state->held == YOMP_HELD_STILL ? piece->before : place_of(world, i);
        if (!piece->leapt) {
            state->velocity = vec3_limit(
                vec3_scale(point_sub(state->at.origin, piece->before.origin), (float)world->clock.hz),
                YOMP_MAX_SPEED);
            state->spin = spin_between(&piece->before, &state->at, world->clock.hz);
        }
    }
}

static void show_pieces(const yomp_world *world) {
    for (size_t each = 0; each < world->lively.count; each++)
        show_piece(world, world->lively.items[each]);
    yomp_refit_tree(yomp_pieces_of(world));
}

/// Takes back this tick of a thing's own motion. One that goes back and forth turns round.
static void stall(yomp_world *world, int index) {
    yomp_thing_state *state = &world->things.items[index];
    state->clock = world->clocks_before.items[index];
    state->backward ^=
        !state->held && state->running && world->level->things.items[index].course.loop == YOMP_PINGPONG;
    state->held = YOMP_STALLED;
}

/// Puts a thing, and all that it hangs from, back to where the tick found it.
static void hold_back(yomp_world *world, int index) {
    for (; index >= 0 && world->things.items[index].held != YOMP_HELD_STILL;
         index = world->level->things.items[index].parent) {
        yomp_thing_state *state = &world->things.items[index];
        state->at = yomp_pieces_of(world)->items[index].before;
        state->velocity = state->spin = vec3(0, 0, 0);
        stall(world, index);
        state->held = YOMP_HELD_STILL;
        state->asleep = false;
        state->still = 0;
        yomp_pieces_of(world)->items[index].leapt = false;
    }
}

static void raise_crushed(yomp_world *world, uint32_t place, const yomp_thing *solid) {
    yomp_body *body = &yomp_character_at(world, place)->body;
    if (!body->crushed)
        yomp_raise(yomp_visit(world, place), YOMP_EVENT_CRUSHED, (yomp_event){.subject = solid->name});
    body->crushed |= 1;
}

/// A door that pinches is tried first without its own motion, so that it does not stop the train that it is
/// on.
static bool stall_children(yomp_world *world, uint32_t place, const yomp_shove *shove) {
    bool stalled = false;
    for (const int *culprit = shove->culprits; culprit < shove->culprits + shove->culprit_count; culprit++) {
        const yomp_thing *thing = &world->level->things.items[*culprit];
        const yomp_thing_state *state = &world->things.items[*culprit];
        if (thing->parent < 0 || state->held || state->clock == world->clocks_before.items[*culprit])
            continue;
        stall(world, *culprit);
        raise_crushed(world, place, thing);
        stalled = true;
    }
    return stalled;
}

/// A prop passes the blame on to whatever is close behind it and going its way, through `links` more props.
static void note_crush(yomp_world *world, uint32_t place, int culprit, int links) {
    const yomp_thing *thing = &world->level->things.items[culprit];
    const yomp_pieces *pieces = yomp_pieces_of(world);
    const yomp_piece *piece = &pieces->items[culprit];
    hold_back(world, culprit);
    if (thing->kind == YOMP_SOLID)
        raise_crushed(world, place, thing);
    if (thing->kind != YOMP_PROP || !links)
        return;
    yomp_vec3 way = vec3_unit(point_sub(piece->at.origin, piece->before.origin));
    yomp_bounds box = yomp_bounds_of_prop(thing, &piece->before, YOMP_PROP_MARGIN);
    uint32_t cursor = 0;
    for (int i; (i = yomp_next_piece(pieces, &box, YOMP_SOLID_PIECES, &cursor)) >= 0;)
        if (world->things.items[i].held != YOMP_HELD_STILL && pieces->items[i].moved &&
            vec3_dot(yomp_piece_velocity(&pieces->items[i], piece->at.origin), way) > 0)
            note_crush(world, place, i, links - 1);
}

/// Tries a character's part of the tick on a copy. False if the solids leave it no room.
static bool try_shove(yomp_worker *worker, uint32_t place, yomp_shove *shove) {
    yomp_world *world = worker->world;
    yomp_mover *mover = &worker->actor.mover;
    const yomp_body *own = &yomp_character_at(world, place)->body;
    mover->terrain = &world->level->terrain;
    world->shadows.items[place].shoved = own->position;
    if (!yomp_may_be_shoved(own, yomp_pieces_of(world)))
        return true;
    yomp_body body = *own;
    mover->body = &body;
    mover->facts.tuning = &yomp_kit_at(world, place)->tuning;
    bool room = yomp_make_way(mover, shove);
    mover->body = NULL;
    world->shadows.items[place].shoved = body.position;
    return room;
}

static void try_share(void *context, int index) {
    yomp_world *world = context;
    yomp_worker *worker = &world->workers[index];
    yomp_places share = yomp_share_of(world, index);
    yomp_shove shove;
    worker->cornered = false;
    for (uint32_t place = share.first; place < share.end && !worker->cornered; place++)
        worker->cornered = !try_shove(worker, place, &shove);
}

/// True if anything had to be held back. That changes what the next character meets, so if anyone is cornered
/// they are all tried again, in order.
static bool spare_characters(yomp_world *world) {
    bool cornered = world->thread_count == 1, held = false;
    if (!cornered)
        yomp_share_out(world, try_share, world);
    for (int i = 0; i < world->thread_count; i++)
        cornered |= world->workers[i].cornered;
    yomp_places stepped = yomp_stepped(world);
    for (uint32_t place = stepped.first; cornered && place < stepped.end; place++) {
        yomp_shove shove;
        if (try_shove(&world->workers[world->thread_count], place, &shove))
            continue;
        bool settled = stall_children(world, place, &shove);
        for (int i = 0; !settled && i < shove.culprit_count; i++)
            note_crush(world, place, shove.culprits[i], MOST_LINKS);
        held |= shove.culprit_count > 0;
    }
    return held;
}

/// One that has no way to move, and that nothing has touched for a whole tick, is already as it should be.
static bool is_inert(const yomp_thing *thing, const yomp_thing_state *state, const yomp_piece *piece) {
    return !(thing->moves | (thing->parent >= 0) | (thing->kind == YOMP_PROP) | state->running |
             state->driven | state->disturbed | state->held | piece->moved | piece->changed) &&
           vec3_is_zero(state->velocity) && vec3_is_zero(state->spin);
}

static void start_tick(yomp_world *world) {
    world->lively.count = 0;
    for (uint32_t i = 0; i < world->things.count; i++) {
        yomp_thing_state *state = &world->things.items[i];
        yomp_piece *piece = &yomp_pieces_of(world)->items[i];
        bool leapt = false;
        world->clocks_before.items[i] = state->clock;
        if (is_inert(&world->level->things.items[i], state, piece))
            continue;
        world->lively.items[world->lively.count++] = i;
        if (state->running && !state->driven)
            state->clock = yomp_advance_clock(&world->level->things.items[i].course, state->clock,
                                              state->backward, world->clock.hz, &leapt);
        piece->before = state->at;
        piece->leapt = leapt || state->disturbed & YOMP_TELEPORTED;
        piece->changed = piece->leapt || state->disturbed;
        state->disturbed = state->held = false;
    }
    // The second bit remembers the last tick, so that one squeeze is one event.
    for (uint32_t place = 0; place < world->count; place++)
        yomp_character_at(world, place)->body.crushed =
            (uint8_t)(yomp_character_at(world, place)->body.crushed << 1 & 2);
}

void yomp_move_things(yomp_world *world) {
    start_tick(world);
    follow_courses(world);
    show_pieces(world);
    if (world->level->kinds & YOMP_LOOSE_PIECE) {
        yomp_step_props(world);
        show_pieces(world);
    }
    for (int round = 1;
         world->level->kinds & YOMP_SOLID_PIECES && round <= MOST_HOLDS && spare_characters(world); round++) {
        for (uint32_t i = 0; round == MOST_HOLDS && i < world->things.count; i++)
            hold_back(world, (int)i);
        follow_courses(world);
        show_pieces(world);
    }
    world->shoving = world->level->kinds & YOMP_SOLID_PIECES;
}
