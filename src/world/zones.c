// Who is in which zone, the events of their coming and going, and the kill height.
#include "world/props.h"

enum { MOST_SAMPLES = 64 };

static int compare(const yomp_occupancy *a, const yomp_occupancy *b) {
    if (a->prop != b->prop)
        return a->prop < b->prop ? -1 : 1;
    if (a->character != b->character)
        return a->character < b->character ? -1 : 1;
    return a->zone == b->zone ? 0 : (a->zone < b->zone ? -1 : 1);
}

/// Occupants come in order, so only one's own zones need sorting.
static void note(yomp_world *world, yomp_occupancy found) {
    size_t place = world->arrivals.count;
    while (place && compare(&world->arrivals.items[place - 1], &found) > 0)
        place--;
    if ((place && compare(&world->arrivals.items[place - 1], &found) == 0) ||
        !YOMP_PUSH(world->arrivals, found))
        return;
    yomp_occupancy *at = &world->arrivals.items[place];
    memmove(at + 1, at, (world->arrivals.count - 1 - place) * sizeof *at);
    *at = found;
}

/// A zone that it went right through in one tick, or that went through it, has it for that tick.
static void find_character(yomp_world *world, uint32_t place) {
    const yomp_character *character = yomp_character_at(world, place);
    const yomp_body *body = &character->body;
    yomp_vec3 back =
        body->placed ? vec3(0, 0, 0) : point_sub(world->shadows.items[place].previous, body->position);
    yomp_capsule_line line = yomp_line_of(body);
    yomp_bounds box =
        yomp_join_bounds(yomp_bounds_along(line.from, line.along, body->radius),
                         yomp_bounds_along(point_add(line.from, back), line.along, body->radius));
    uint32_t cursor = 0;
    for (int i; (i = yomp_next_piece(yomp_pieces_of(world), &box, 1u << YOMP_ZONE, &cursor)) >= 0;) {
        yomp_vec3 passed = point_sub(
            yomp_piece_carries(&yomp_pieces_of(world)->items[i], point_add(line.from, back)), line.from);
        int samples = 1 + (int)min_float(vec3_length(passed) / body->radius, MOST_SAMPLES);
        bool inside = false;
        for (int sample = 0; sample < samples && !inside; sample++)
            inside = yomp_touches_zone(
                world->level, i, point_add(line.from, vec3_scale(passed, (float)sample / (float)samples)),
                line.along, body->radius);
        if (inside)
            note(world, (yomp_occupancy){0, character->id, world->level->things.items[i].key});
    }
}

static void find_prop(yomp_world *world, uint32_t index) {
    const yomp_thing *prop = &world->level->things.items[index];
    float radius;
    yomp_capsule_line core = yomp_core_of(prop, &world->things.items[index].at, &radius);
    uint32_t cursor = 0;
    for (int i; (i = yomp_next_zone(world->level, core.from, core.along, radius, &cursor)) >= 0;)
        if (world->level->things.items[i].props)
            note(world, (yomp_occupancy){prop->key, 0, world->level->things.items[i].key});
}

/// One that a reload has removed is still among the names that the world has seen.
static const char *name_of(const yomp_world *world, yomp_key key) {
    int index = key ? yomp_find_thing(world->level, key) : -1;
    if (index >= 0)
        return world->level->things.items[index].name;
    for (size_t i = 0; key && i < world->names->capacity; i++)
        if (world->names->table[i] && yomp_key_of(world->names->table[i]) == key)
            return world->names->table[i];
    return NULL;
}

/// True if it set any wire off.
static bool announce(yomp_world *world, const yomp_occupancy *who, int zone, yomp_crossing crossing) {
    int number = YOMP_EVENT_ENTER + (int)crossing,
        prop = who->prop ? yomp_find_thing(world->level, who->prop) : -1;
    int64_t place = who->prop ? -1 : yomp_place_of(world, who->character, NULL);
    yomp_event event = {yomp_event_names[number], name_of(world, who->zone),
                        .detail = name_of(world, who->prop), .character = who->character};
    if (prop >= 0 || zone >= 0)
        event.position = world->things.items[prop >= 0 ? prop : zone].at.origin;
    if (place >= 0)
        yomp_raise(yomp_visit(world, (uint32_t)place), number, event);
    else
        yomp_queue_event(world, event);
    yomp_deliver(world);
    yomp_wires wires = zone < 0 ? (yomp_wires){0} : world->level->things.items[zone].wires[crossing];
    for (int i = 0; i < wires.count; i++)
        yomp_obey(world, wires.items[i].target, &wires.items[i].command);
    return wires.count > 0;
}

static bool is_last_in_its_zone(const yomp_occupancy *who, const yomp_occupancy *end) {
    for (const yomp_occupancy *other = who + 1; other < end; other++)
        if (other->zone == who->zone)
            return false;
    return true;
}

static bool empties(uint32_t *occupants) {
    return *occupants && --*occupants == 0;
}

/// Announces each of `these` that is not among `those`.
static bool announce_all(yomp_world *world, const yomp_occupancies *these, const yomp_occupancies *those,
                         bool entering) {
    const yomp_occupancy *other = those->items, *end = these->items + these->count;
    bool wired = false;
    for (const yomp_occupancy *who = these->items; who < end; who++) {
        while (other < those->items + those->count && compare(other, who) < 0)
            other++;
        if (other < those->items + those->count && compare(other, who) == 0)
            continue;
        int zone = yomp_find_thing(world->level, who->zone);
        if (zone >= 0 && entering && world->things.items[zone].occupants++ == 0)
            wired |= announce(world, who, zone, YOMP_FIRST_ENTER);
        wired |= announce(world, who, zone, entering ? YOMP_ENTER : YOMP_EXIT);
        if (!entering &&
            (zone >= 0 ? empties(&world->things.items[zone].occupants) : is_last_in_its_zone(who, end)))
            wired |= announce(world, who, zone, YOMP_LAST_EXIT);
    }
    return wired;
}

/// True if a prop was put back.
static bool catch_fallen(yomp_world *world) {
    double lowest = world->level->kill_height;
    bool caught = false;
    yomp_places stepped = yomp_stepped(world);
    for (uint32_t place = stepped.first; place < stepped.end; place++) {
        yomp_character *character = yomp_character_at(world, place);
        if (character->body.position.y >= lowest || character->activity.home.y < lowest)
            continue;
        yomp_actor *actor = yomp_visit(world, place);
        yomp_raise(actor, YOMP_EVENT_FELL, (yomp_event){0});
        yomp_place(&actor->mover, character->activity.home);
        // A solid may have come over its home since.
        if (character->body.unsettled)
            yomp_settle(&actor->mover);
        world->shadows.items[place].previous = character->body.position;
    }
    for (uint32_t i = 0; i < world->things.count; i++) {
        const yomp_thing *thing = &world->level->things.items[i];
        if (thing->kind != YOMP_PROP || world->things.items[i].at.origin.y >= lowest ||
            thing->home.origin.y < lowest)
            continue;
        yomp_reset_thing(world, i);
        world->things.items[i].disturbed = YOMP_TELEPORTED;
        caught = true;
    }
    yomp_deliver(world);
    return caught;
}

void yomp_watch_zones(yomp_world *world) {
    const yomp_level *level = world->level;
    bool changed = level->kill_height > -INFINITY && catch_fallen(world);
    world->arrivals.count = 0;
    yomp_places stepped = yomp_stepped(world);
    for (uint32_t place = stepped.first; place < stepped.end && level->kinds & 1u << YOMP_ZONE; place++)
        find_character(world, place);
    for (size_t i = 0; i < level->things.count && level->kinds & 1u << YOMP_ZONE; i++)
        if (level->things.items[level->by_key[i]].kind == YOMP_PROP &&
            world->things.items[level->by_key[i]].on)
            find_prop(world, level->by_key[i]);
    // Entries first, so that a zone which changes hands within a tick is never empty.
    yomp_occupancies before = world->occupancies;
    if (world->arrivals.count)
        changed |= announce_all(world, &world->arrivals, &before, true);
    if (before.count)
        changed |= announce_all(world, &before, &world->arrivals, false);
    world->occupancies = world->arrivals;
    world->arrivals = before;
    if (changed)
        yomp_place_things(world);
}
