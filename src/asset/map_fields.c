// The field table of a map.
#include "asset/map_fields.h"

static const char *const kinds[] = {"box",  "mesh",  "sphere", "ladder",  "marker",
                                    "prop", "water", "zone",   "gravity", NULL};
static const char *const loopings[] = {"once", "loop", "pingpong", NULL};
static const char *const volume_shapes[] = {"box", "sphere", NULL};
static const char *const source_shapes[] = {"box", "sphere", "plane", NULL};

// clang-format off
#define RECORD yomp_surface
static const yomp_field surface_fields[] = {
    {YOMP_FIELD(acceleration, float, "Scales the ground model's acceleration."), YOMP_RANGE(1, 0, 100)},
    {YOMP_FIELD(braking, float, "Scales its braking, friction or drag."), YOMP_RANGE(1, 0, 100)},
    {YOMP_FIELD(speed, float, "Scales the top speed."), YOMP_RANGE(1, 0, 100)},
    {YOMP_FIELD(noise, float, "Scales the range of footsteps."), YOMP_RANGE(1, 0, 100)},
    {YOMP_FIELD(slippery, flag, "Even an immediate character slides, and any flies off the top of a ramp.")},
    {YOMP_FIELD(climbable, flag, "False gives no hold, for climbing or for a mantle."), .preset = 1},
    {YOMP_FIELD(ladder, flag, "It is climbed by walking into it, with no button.")},
    {YOMP_FIELD(conveyor, vector, "Carries those who stand on it."), .unit = "m/s", YOMP_RANGE(0, -500, 500)},
    {YOMP_FIELD(max_slope, float, "In place of the character's own, which applies without it."), .unit = "degrees", YOMP_RANGE(0, 0, 85)},
    {0}};
const yomp_record yomp_surface_record = {"surface", sizeof(RECORD), surface_fields, NULL};
#undef RECORD

#define RECORD yomp_map_settings
static const yomp_field map_fields[] = {
    {YOMP_FIELD(gravity, vector, "The uniform part, which sources add to; `{ 0, -9.81, 0 }` without it."), .unit = "m/s²", YOMP_RANGE(0, -1000, 1000)},
    {YOMP_FIELD(kill_height, double, "What goes below this y is put back where it started. There is none without it."), .unit = "m", YOMP_RANGE(0, -YOMP_MAX_COORDINATE, YOMP_MAX_COORDINATE)},
    {YOMP_FIELD(surfaces, named, "What solids and mesh materials may name."), .record = &yomp_surface_record, .high = 4096},
    {YOMP_FIELD(routes, named, "Ways between markers that `yomp reach` must, or must not, find."), .record = &yomp_route_record, .high = 1024},
    {0}};
static const yomp_record map_record = {"map", sizeof(RECORD), map_fields, NULL};
#undef RECORD

#define RECORD yomp_course_def
#define COURSE(member, kind, text) .name = #member, .type = &yomp_##kind##_type, .offset = offsetof(RECORD, course.member), .help = (text)
static const yomp_field motion_fields[] = {
    {YOMP_FIELD(to, raw, "The point that it goes to from `at`.")},
    {YOMP_FIELD(path, raw, "Instead: a list of points, passed at an even speed.")},
    {COURSE(turn, point, "It turns about this axis, by its length, over the trip."), .unit = "degrees", YOMP_RANGE(0, -1e6, 1e6)},
    {COURSE(seconds, double, "For the trip, one way."), .unit = "s", YOMP_RANGE(0, 0.01, YOMP_MAX_SECONDS)},
    {COURSE(loop, choice, "`loop` goes back to the start at once, unless the path ends there."), .choices = loopings},
    {COURSE(ease, flag, "It starts and stops smoothly at each point.")},
    {COURSE(pause, double, "After each trip."), .unit = "s", YOMP_RANGE(0, 0, YOMP_MAX_SECONDS)},
    {COURSE(spin, point, "It turns about this axis, by its length each second."), .unit = "degrees/s", YOMP_RANGE(0, -3600, 3600)},
    {COURSE(offset, double, "How far into its motion it starts."), .unit = "s", YOMP_RANGE(0, 0, YOMP_MAX_SECONDS)},
    {COURSE(wait, flag, "It stays still until it is started.")},
    {0}};
static const yomp_record motion_record = {"motion", sizeof(RECORD), motion_fields, NULL};
#undef RECORD

#define RECORD yomp_wiring
#define WIRE(key, verb, text) {.name = (key), .type = &yomp_texts_type, .offset = offsetof(RECORD, targets[verb]), .help = (text), .high = YOMP_MAX_RULES}
static const yomp_field wiring_fields[] = {
    WIRE("start", YOMP_START, "Things whose motion is run forward."),
    WIRE("stop", YOMP_STOP, "Those whose motion is stopped."),
    WIRE("reverse", YOMP_REVERSE, "Those whose motion is run the other way."),
    WIRE("switch_on", YOMP_SWITCH_ON, "Those that are switched on."),
    WIRE("switch_off", YOMP_SWITCH_OFF, "And off."),
    WIRE("toggle", YOMP_TOGGLE, "Or over."),
    WIRE("paint", YOMP_PAINT, "Solids that are given the `colour` or the `surface`."),
    {YOMP_FIELD(colour, vector, "Red, green and blue."), YOMP_RANGE(0, 0, 1)},
    {YOMP_FIELD(surface, text, "One of the map's `surfaces`.")},
    {0}};
static const yomp_record wiring_record = {"wiring", sizeof(RECORD), wiring_fields, NULL};
#undef RECORD

#define RECORD yomp_map_entry
#define THING(member, kind, text) .name = #member, .type = &yomp_##kind##_type, .offset = offsetof(RECORD, thing.member), .help = (text)
#define DISTANCE(member, text) {THING(member, float, text), .unit = "m", YOMP_RANGE(0, 0, 1e6)}
#define KIND {YOMP_FIELD(kind, choice, "Which kind of entry this is."), .choices = kinds, .required = true}
#define AT(text) {YOMP_FIELD(at, point, text), .unit = "m", YOMP_RANGE(0, -YOMP_MAX_COORDINATE, YOMP_MAX_COORDINATE)}
#define SIZE(text) YOMP_FIELD(size, point, text), .unit = "m", YOMP_RANGE(0, 0, 100000)
#define COLOUR(text) {YOMP_FIELD(colour, vector, text), YOMP_RANGE(0, 0, 1)}
#define NAMED_FIELDS \
    {YOMP_FIELD(rotate, point, "About X, then Y, then Z."), .unit = "degrees", YOMP_RANGE(0, -1e6, 1e6)}, \
    {YOMP_FIELD(name, string, "For wires and scripts; unique in the map.")}, \
    {THING(on, flag, "False starts it switched off."), .preset = 1}
#define THING_FIELDS NAMED_FIELDS, \
    {YOMP_FIELD(parent, text, "An earlier entry that it moves with. `at`, `rotate` and `motion` are then in that one's frame.")}, \
    {YOMP_FIELD(motion, option, "How it moves."), .record = &motion_record}
#define MATERIAL_FIELDS \
    {YOMP_FIELD(surface, raw, "One of the map's `surfaces`.")}, \
    {YOMP_FIELD(layer, whole, "Its collision layer."), YOMP_RANGE(1, 1, 32)}, \
    COLOUR("Red, green and blue; grey without it.")
#define SOLID_FIELDS THING_FIELDS, MATERIAL_FIELDS
#define VOLUME_FIELDS(shapes) KIND, \
    {THING(shape, choice, "`sphere` without it, if there is a `radius`."), .choices = (shapes)}, \
    {SIZE("Of a box.")}, DISTANCE(radius, "Of a sphere."), AT("Its centre.")
#define CROSSING(member, text) {YOMP_FIELD(member, option, text), .record = &wiring_record}

const yomp_field yomp_entry_kind_field = KIND;

static const yomp_field box_fields[] = {
    KIND,
    {SIZE("Along each axis, before it is turned."), .required = true},
    AT("Its centre."), SOLID_FIELDS, {0}};
static const yomp_record box_record = {"box", sizeof(RECORD), box_fields, NULL};
static const yomp_record ladder_record = {"ladder", sizeof(RECORD), box_fields, NULL};

static const yomp_field sphere_fields[] = {
    KIND,
    {THING(radius, float, "To its corners."), .unit = "m", YOMP_RANGE(0, 0.001, 100000), .required = true},
    {YOMP_FIELD(detail, whole, "It has 20 faces, times 4 to this power."), YOMP_RANGE(3, 0, 7)},
    AT("Its centre."), SOLID_FIELDS, {0}};
static const yomp_record sphere_record = {"sphere", sizeof(RECORD), sphere_fields, NULL};

static const yomp_field mesh_fields[] = {
    KIND,
    {YOMP_FIELD(file, raw, "An OBJ, glTF or GLB file, relative to the map. Each material is the surface of that name.")},
    {YOMP_FIELD(vertices, raw, "Instead of a file: a list of numbers, three for each vertex.")},
    {YOMP_FIELD(indices, raw, "Three for each triangle, counting from 1.")},
    {YOMP_FIELD(scale, raw, "A number or a vector, applied first.")},
    AT("Where its origin goes."), SOLID_FIELDS, {0}};
static const yomp_record mesh_record = {"mesh", sizeof(RECORD), mesh_fields, NULL};

static const yomp_field marker_fields[] = {
    KIND,
    {YOMP_FIELD(name, string, "Unique in the map."), .required = true},
    AT("Its place."),
    {YOMP_FIELD(yaw, double, "The heading of a character spawned here."), .unit = "degrees", YOMP_RANGE(0, -1e6, 1e6)},
    {0}};
static const yomp_record marker_record = {"marker", sizeof(RECORD), marker_fields, NULL};

static const yomp_field prop_fields[] = {
    VOLUME_FIELDS(volume_shapes), NAMED_FIELDS, MATERIAL_FIELDS,
    {THING(density, float, "Against plain water's, which is 1,000 kg/m³."), YOMP_RANGE(0.5, 0.001, 100)},
    {THING(friction, float, "Against what it touches."), YOMP_RANGE(0.6, 0, 10)},
    {THING(rolling_friction, float, "The steepest grade that a sphere rests on; it also slows its rolling."), YOMP_RANGE(0.05, 0, 1)},
    {THING(bounce, float, "The share of its speed that an impact gives back."), YOMP_RANGE(0.1, 0, 1)},
    {THING(ballast, float, "Its weight acts this far below its centre in water, which rights it."), .unit = "m", YOMP_RANGE(0, 0, 1000)},
    {THING(sleeps, flag, "False keeps it awake."), .preset = 1},
    {THING(sleep_after, float, "Of being still."), .unit = "s", YOMP_RANGE(1, 0, YOMP_MAX_SECONDS)},
    {0}};
static const yomp_record prop_record = {"prop", sizeof(RECORD), prop_fields, NULL};

static const yomp_field water_fields[] = {
    VOLUME_FIELDS(volume_shapes), THING_FIELDS,
    {THING(flow, vector, "In its own frame."), .unit = "m/s", YOMP_RANGE(0, -500, 500)},
    {THING(density, float, "Scales buoyancy."), YOMP_RANGE(1, 0, 100)},
    {THING(drag, float, "Scales drag."), YOMP_RANGE(1, 0.01, 100)},
    COLOUR("Red, green and blue; blue without it."),
    {0}};
static const yomp_record water_record = {"water", sizeof(RECORD), water_fields, NULL};

static const yomp_field zone_fields[] = {
    VOLUME_FIELDS(volume_shapes), THING_FIELDS,
    {THING(speed, float, "What is in it is brought up to this along its `axis`."), .unit = "m/s", YOMP_RANGE(0, -500, 500)},
    {THING(acceleration, float, "At this rate; at once without it."), .unit = "m/s²", YOMP_RANGE(0, 0, 10000)},
    {THING(axis, vector, "In its own frame; up without it."), YOMP_RANGE(0, -1e6, 1e6)},
    {THING(props, flag, "False makes it blind to props."), .preset = 1},
    CROSSING(enter, "When anything comes in."), CROSSING(exit, "When anything leaves."),
    CROSSING(first_enter, "When it was empty."), CROSSING(last_exit, "When it is left empty."),
    COLOUR("With it, the playground shows the zone."),
    {0}};
static const yomp_record zone_record = {"zone", sizeof(RECORD), zone_fields, NULL};

static const yomp_field gravity_fields[] = {
    VOLUME_FIELDS(source_shapes), THING_FIELDS,
    {THING(strength, float, "A negative one repels."), .unit = "m/s²", YOMP_RANGE(9.81, -1000, 1000)},
    DISTANCE(range, "Above a plane, or outside a box, it is whole up to this. A plane's has no end without this or `falloff`."),
    DISTANCE(falloff, "It fades over this, past the `range` or the `radius`."),
    {YOMP_FIELD(inner_radius, float, "A sphere is whole from this out to its `radius`."), .unit = "m", YOMP_RANGE(0, 0, 1e6)},
    DISTANCE(inner_range, "Inside a box, it is whole up to this from a face; everywhere without this or `inner_falloff`."),
    DISTANCE(inner_falloff, "It fades over this, further in than either."),
    {THING(hollow, flag, "A sphere pulls outward, to be walked inside.")},
    {0}};
static const yomp_record gravity_record = {"gravity", sizeof(RECORD), gravity_fields, NULL};
// clang-format on

const yomp_record *const yomp_map_records[] = {&map_record,    &box_record,     &mesh_record, &sphere_record,
                                               &ladder_record, &marker_record,  &prop_record, &water_record,
                                               &zone_record,   &gravity_record, NULL};
