// The entries of a map that have a state: their shapes, motions, parents and wires.
#include "asset/map_builder.h"
#include "world/things.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_WAYPOINTS = 4096 };

bool yomp_is_thing(const yomp_map_entry *entry, const yomp_value *where) {
    return entry->kind > YOMP_MARKER || entry->name || entry->motion || entry->parent ||
           yomp_entry(where, "on");
}

static void *keep(yomp_builder *build, size_t count, size_t size, const yomp_value *where) {
    void *memory = yomp_arena_take(&build->level->arena, count * size);
    return yomp_has_memory(build, memory != NULL, where) ? memory : NULL;
}

static void name_thing(yomp_builder *build, yomp_map_entry *entry) {
    char numbered[64];
    snprintf(numbered, sizeof numbered, "%s %d", yomp_entry_kind_field.choices[entry->kind],
             ++build->kind_counts[entry->kind]);
    entry->thing.name = entry->name ? entry->name : yomp_reader_name(build->reader, numbered);
    entry->thing.key = yomp_key_of(entry->thing.name);
}

static void take_shape(yomp_reader *reader, yomp_map_entry *entry, const yomp_value *where) {
    yomp_thing *thing = &entry->thing;
    const yomp_value *size = yomp_entry(where, "size"), *radius = yomp_entry(where, "radius");
    if (!yomp_entry(where, "shape"))
        thing->shape =
            entry->kind == YOMP_MESH ? YOMP_MESH_SHAPE : (radius ? YOMP_SPHERE_SHAPE : YOMP_BOX_SHAPE);
    const char *shape = yomp_shape_names[thing->shape];
    if ((thing->shape == YOMP_BOX_SHAPE && !size) || (thing->shape == YOMP_SPHERE_SHAPE && !radius))
        yomp_fault(reader, where, "%s is a %s, so it needs '%s'", reader->place, shape,
                   thing->shape == YOMP_BOX_SHAPE ? "size" : "radius");
    if ((size && thing->shape != YOMP_BOX_SHAPE) || (radius && thing->shape != YOMP_SPHERE_SHAPE))
        yomp_fault(reader, size && thing->shape != YOMP_BOX_SHAPE ? size : radius,
                   "%s is a %s, so it has no '%s'", reader->place, shape,
                   size && thing->shape != YOMP_BOX_SHAPE ? "size" : "radius");
    thing->half =
        size ? vec3_scale(vec3_of(entry->size), 0.5f) : vec3(thing->radius, thing->radius, thing->radius);
    if (thing->kind == YOMP_PROP &&
        !(min_float(thing->half.x, min_float(thing->half.y, thing->half.z)) >= YOMP_SMALLEST_PROP / 2))
        yomp_fault(reader, where, "a prop must be at least %g m across, each way",
                   (double)YOMP_SMALLEST_PROP);
    if (thing->kind == YOMP_WATER && !(min_float(thing->half.x, min_float(thing->half.y, thing->half.z)) > 0))
        yomp_fault(reader, where, "water is a volume, so its '%s' must be above 0%s",
                   size ? "size" : "radius", size ? " each way" : "");
}

/// A source's keys differ by its shape, and one that would do nothing is a mistake.
static void take_source(yomp_reader *reader, yomp_map_entry *entry, const yomp_value *where) {
    static const struct {
        const char *key;
        unsigned shapes;
    } keys[] = {{"range", 1 << YOMP_BOX_SHAPE | 1 << YOMP_PLANE_SHAPE},
                {"inner_radius", 1 << YOMP_SPHERE_SHAPE},
                {"hollow", 1 << YOMP_SPHERE_SHAPE},
                {"inner_range", 1 << YOMP_BOX_SHAPE},
                {"inner_falloff", 1 << YOMP_BOX_SHAPE | 1 << YOMP_SPHERE_SHAPE}};
    yomp_thing *source = &entry->thing;
    for (int i = 0; i < YOMP_COUNT(keys); i++)
        if (yomp_entry(where, keys[i].key) && !(keys[i].shapes >> source->shape & 1))
            yomp_fault(reader, yomp_entry(where, keys[i].key), "gravity of a %s has no '%s'",
                       yomp_shape_names[source->shape], keys[i].key);
    if (source->shape == YOMP_SPHERE_SHAPE)
        source->inner_range = entry->inner_radius;
    else if (!yomp_entry(where, "inner_range") && !yomp_entry(where, "inner_falloff"))
        source->inner_range = YOMP_MAX_COORDINATE;
    if (source->shape != YOMP_SPHERE_SHAPE && !yomp_entry(where, "range") && !yomp_entry(where, "falloff"))
        source->range = source->shape == YOMP_PLANE_SHAPE ? YOMP_MAX_COORDINATE : 0;
    if (source->shape == YOMP_SPHERE_SHAPE && source->inner_range > source->radius)
        yomp_fault(reader, where, "gravity has its inner_radius of %g outside its radius of %g",
                   source->inner_range, source->radius);
}

static void take_waypoints(yomp_builder *build, yomp_thing *thing, const yomp_course_def *motion) {
    static const yomp_field range = {YOMP_RANGE(0, -YOMP_MAX_COORDINATE, YOMP_MAX_COORDINATE)};
    yomp_reader *reader = build->reader;
    const yomp_value *given = motion->path ? motion->path : motion->to;
    size_t outer = yomp_reader_enter(reader, motion->path ? "motion.path" : "motion.to");
    int count = motion->path && yomp_expect_items(reader, given, "a list of points") ? given->item_count : 1;
    if (count < 1 || count > MOST_WAYPOINTS)
        yomp_fault(reader, given, "%s must have from 1 to %d points", reader->place, MOST_WAYPOINTS);
    yomp_waypoint *points = reader->failed ? NULL : keep(build, (size_t)count + 1, sizeof *points, given);
    if (!points)
        return;
    points[0].at = thing->home.origin;
    for (int i = 1; i <= count; i++) {
        yomp_point_type.read(reader, &range, motion->path ? &given->children[i - 1] : given, &points[i].at);
        points[i].arrives = points[i - 1].arrives + point_distance(points[i - 1].at, points[i].at);
    }
    for (int i = 1; i <= count; i++)
        points[i].arrives =
            points[count].arrives > 0 ? points[i].arrives / points[count].arrives * thing->course.seconds : 0;
    thing->course.waypoints.items = points;
    thing->course.waypoints.count = count + 1;
    reader->place[outer] = '\0';
}

static void take_motion(yomp_builder *build, yomp_thing *thing, const yomp_course_def *motion,
                        const yomp_value *where) {
    bool trip = motion->to || motion->path || yomp_entry(where, "turn");
    thing->course = motion->course;
    thing->moves = true;
    if (motion->to && motion->path)
        yomp_fault(build->reader, where, "a motion takes 'to' or 'path', not both");
    else if (!trip && !yomp_entry(where, "spin"))
        yomp_fault(build->reader, where, "a motion needs 'to', 'path', 'turn' or 'spin'");
    else if (trip != (thing->course.seconds > 0))
        yomp_fault(build->reader, where,
                   trip ? "a motion with 'to', 'path' or 'turn' needs 'seconds'"
                        : "a motion that only spins has no 'seconds'");
    else if (motion->to || motion->path)
        take_waypoints(build, thing, motion);
}

static int require_thing(yomp_builder *build, const yomp_value *name, const char *advice) {
    const yomp_level *level = build->level;
    int found = yomp_index_find(&build->things, yomp_hash_name(name->string));
    if (found >= 0)
        return found;
    yomp_guess guess = {.wrong = name->string};
    for (size_t i = 0; i < level->things.count; i++)
        yomp_guess_offer(&guess, level->things.items[i].name);
    yomp_fault(build->reader, name, "the map has nothing named '%s'%s%s", name->string, advice,
               yomp_guess_hint(&guess));
    return -1;
}

static uint32_t hash_home(const yomp_thing *thing) {
    const yomp_course *course = &thing->course;
    const double settings[] = {thing->kind,    thing->shape,   thing->half.x,  thing->half.y,
                               thing->half.z,  thing->on,      thing->moves,   course->seconds,
                               course->pause,  course->offset, course->loop,   course->ease,
                               course->wait,   course->spin.x, course->spin.y, course->spin.z,
                               course->turn.x, course->turn.y, course->turn.z};
    uint64_t hash = yomp_hash(yomp_hash(0, &thing->home, sizeof thing->home), settings, sizeof settings);
    return (uint32_t)yomp_hash(hash, course->waypoints.items,
                               (size_t)course->waypoints.count * sizeof(yomp_waypoint));
}

yomp_soup *yomp_add_thing(yomp_builder *build, yomp_map_entry *entry, const yomp_value *where) {
    static const yomp_thing_kind kinds[YOMP_MAP_ENTRY_KINDS] = {[YOMP_PROP_ENTRY] = YOMP_PROP,
                                                                [YOMP_WATER_ENTRY] = YOMP_WATER,
                                                                [YOMP_ZONE_ENTRY] = YOMP_ZONE,
                                                                [YOMP_GRAVITY_ENTRY] = YOMP_SOURCE};
    yomp_reader *reader = build->reader;
    yomp_level *level = build->level;
    yomp_thing *thing = &entry->thing;
    thing->kind = kinds[entry->kind];
    thing->home = yomp_transform_from(entry->rotate, entry->at);
    thing->colour = entry->colour;
    thing->parent = entry->parent ? require_thing(build, entry->parent, " above this entry") : -1;
    thing->pushes = yomp_entry(where, "speed") != NULL;
    thing->axis = yomp_entry(where, "axis") ? vec3_unit(thing->axis) : vec3(0, 1, 0);
    name_thing(build, entry);
    take_shape(reader, entry, where);
    if (thing->kind == YOMP_SOURCE)
        take_source(reader, entry, where);
    if (entry->motion)
        take_motion(build, thing, entry->motion, yomp_entry(where, "motion"));
    if (thing->parent >= 0 && level->things.items[thing->parent].kind == YOMP_PROP)
        yomp_fault(reader, entry->parent, "'%s' is a prop, which cannot be a parent", entry->parent->string);
    if (vec3_is_zero(thing->axis) || (!thing->pushes && thing->acceleration > 0))
        yomp_fault(reader, where,
                   thing->pushes ? "a zone's axis must have a length" : "a zone that pushes needs a 'speed'");
    if (level->things.count == YOMP_MAX_PIECES)
        yomp_fault(reader, where, "more than the limit of %d named, moving or loose things", YOMP_MAX_PIECES);
    thing->home_hash =
        hash_home(thing) + (thing->parent < 0 ? 0 : 3 * level->things.items[thing->parent].home_hash);
    thing->start_hash = (uint32_t)thing->on | (uint32_t)thing->moves << 1 | (uint32_t)thing->course.wait << 2;
    level->kinds |= 1u << thing->kind;
    level->has_pads |= thing->pushes;
    yomp_pending_thing pending = {
        where, .wirings = {entry->enter, entry->exit, entry->first_enter, entry->last_exit}};
    if (reader->failed ||
        !yomp_has_memory(
            build,
            yomp_index_note(&build->things, yomp_hash_name(thing->name), (int)level->things.count) &&
                YOMP_PUSH(level->things, *thing) && YOMP_PUSH(build->pending, pending),
            where))
        return NULL;
    return &build->pending.items[build->pending.count - 1].soup;
}

static int by_number(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static void index_names(yomp_builder *build, const yomp_value *where) {
    yomp_level *level = build->level;
    uint64_t *pairs = yomp_reader_take(build->reader, level->things.count, sizeof *pairs);
    uint32_t *by_key = keep(build, level->things.count, sizeof *by_key, where);
    if (build->reader->failed)
        return;
    for (size_t i = 0; i < level->things.count; i++)
        pairs[i] = (uint64_t)level->things.items[i].key << 32 | i;
    qsort(pairs, level->things.count, sizeof *pairs, by_number);
    for (size_t i = 0; i < level->things.count; i++) {
        by_key[i] = (uint32_t)pairs[i];
        const char *name = level->things.items[by_key[i]].name,
                   *other = i ? level->things.items[by_key[i - 1]].name : NULL;
        if (other && pairs[i] >> 32 == pairs[i - 1] >> 32)
            yomp_fault(build->reader, build->pending.items[by_key[i]].where,
                       name == other ? "there is already a thing named '%s'%.0s"
                                     : "the names '%s' and '%s' have the same hash: change one",
                       name, other);
    }
    level->by_key = by_key;
}

static void add_wires(yomp_builder *build, yomp_wires *wires, const yomp_value *names, yomp_command command) {
    for (int i = 0; names && i < names->item_count && !build->reader->failed; i++) {
        int target = require_thing(build, &names->children[i], "");
        const char *objection =
            target < 0 ? NULL : yomp_objection(&build->level->things.items[target], command.verb);
        if (objection)
            yomp_fault(build->reader, &names->children[i], "cannot %s '%s': %s",
                       yomp_verb_names[command.verb], names->children[i].string, objection);
        wires->items[wires->count++] = (yomp_wire){(uint32_t)target, command};
    }
}

static yomp_wires join_wires(yomp_builder *build, const yomp_wiring *wiring, const yomp_value *where) {
    size_t count = 0;
    for (int verb = 0; verb <= YOMP_PAINT; verb++)
        count += wiring->targets[verb] ? (size_t)wiring->targets[verb]->item_count : 0;
    yomp_wires wires = {keep(build, count, sizeof(yomp_wire), where), 0};
    yomp_command paint = {YOMP_PAINT, .colour = wiring->colour,
                          .colours = yomp_entry(where, "colour") != NULL};
    if (wiring->surface)
        paint.surface =
            build->level->terrain.surfaces.items[yomp_require_surface(build, wiring->surface)].origin.name;
    if (!wiring->targets[YOMP_PAINT] != !(paint.colours || paint.surface))
        yomp_fault(build->reader, where, "'paint' goes with a 'colour' or a 'surface'");
    for (int verb = 0; verb <= YOMP_PAINT; verb++)
        add_wires(build, &wires, wiring->targets[verb],
                  verb == YOMP_PAINT ? paint : (yomp_command){.verb = (yomp_verb)verb});
    return wires;
}

/// All that a source can reach is within its bounds.
static yomp_vec3 extent_of(const yomp_thing *thing) {
    float beyond = thing->kind == YOMP_SOURCE ? thing->falloff + thing->range : 0;
    if (thing->shape == YOMP_PLANE_SHAPE)
        beyond = 4 * YOMP_MAX_COORDINATE;
    return vec3_add(thing->half, vec3(beyond, beyond, beyond));
}

static void make_piece(yomp_builder *build, uint32_t index) {
    yomp_mesh *mesh = &build->level->terrain.mesh;
    yomp_thing *thing = &build->level->things.items[index];
    const yomp_pending_thing *pending = &build->pending.items[index];
    yomp_piece *piece = &mesh->pieces.items[index];
    // This shapes the tree. Things that set out from one place are told apart by where they get to.
    yomp_transform usual = thing->moves
                               ? yomp_along_course(thing, thing->course.offset + 0.5 * thing->course.seconds)
                               : thing->home;
    piece->at = thing->parent < 0 ? usual : transform_compose(&mesh->pieces.items[thing->parent].at, &usual);
    piece->half = extent_of(thing);
    thing->first_packet = (uint32_t)mesh->packets.count;
    if (thing->kind <= YOMP_PROP)
        yomp_succeeded(build, yomp_mesh_add_piece(mesh, index, &pending->soup, build->reader->error),
                       pending->where);
    thing->packet_count = (uint32_t)mesh->packets.count - thing->first_packet;
    for (int crossing = 0; crossing < YOMP_CROSSINGS; crossing++)
        if (pending->wirings[crossing])
            thing->wires[crossing] =
                join_wires(build, pending->wirings[crossing],
                           yomp_entry(pending->where, yomp_event_names[YOMP_EVENT_ENTER + crossing]));
}

void yomp_finish_things(yomp_builder *build, const yomp_value *where) {
    yomp_pieces *pieces = &build->level->terrain.mesh.pieces;
    if (!build->level->things.count)
        return;
    index_names(build, where);
    pieces->count = (uint32_t)build->level->things.count;
    pieces->items = yomp_allocate_zeroed(pieces->count, sizeof *pieces->items);
    yomp_has_memory(build, pieces->items != NULL, where);
    for (uint32_t i = 0; pieces->items && i < pieces->count && !build->reader->failed; i++)
        make_piece(build, i);
    if (!build->reader->failed)
        yomp_has_memory(build, yomp_plant_tree(pieces), where);
}
