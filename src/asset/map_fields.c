// The field table of a map.
#include "asset/map_fields.h"

static const char *const kinds[] = {"box", "mesh", "marker", NULL};

// clang-format off
#define RECORD yomp_surface
static const yomp_field surface_fields[] = {
    {YOMP_FIELD(acceleration, float, "Scales the ground model's acceleration."), YOMP_RANGE(1, 0, 100)},
    {YOMP_FIELD(braking, float, "Scales its braking, friction or drag."), YOMP_RANGE(1, 0, 100)},
    {YOMP_FIELD(speed, float, "Scales the top speed."), YOMP_RANGE(1, 0, 100)},
    {YOMP_FIELD(noise, float, "Scales the range of footsteps."), YOMP_RANGE(1, 0, 100)},
    {YOMP_FIELD(slippery, flag, "Even an immediate character slides, and any flies off the top of a ramp.")},
    {YOMP_FIELD(conveyor, vector, "Carries those who stand on it."), .unit = "m/s", YOMP_RANGE(0, -500, 500)},
    {YOMP_FIELD(max_slope, float, "In place of the character's own, which applies without it."), .unit = "degrees", YOMP_RANGE(0, 0, 85)},
    {0}};
const yomp_record yomp_surface_record = {"surface", sizeof(RECORD), surface_fields, NULL};
#undef RECORD

#define RECORD yomp_map_settings
static const yomp_field map_fields[] = {
    {YOMP_FIELD(gravity, vector, "`{ 0, -9.81, 0 }` without it. Up is its opposite."), .unit = "m/s²", YOMP_RANGE(0, -1000, 1000)},
    {YOMP_FIELD(surfaces, named, "What solids and mesh materials may name."), .record = &yomp_surface_record, .high = 4096},
    {YOMP_FIELD(routes, named, "Ways between markers that `yomp reach` must, or must not, find."), .record = &yomp_route_record, .high = 1024},
    {0}};
static const yomp_record map_record = {"map", sizeof(RECORD), map_fields, NULL};
#undef RECORD

#define RECORD yomp_map_entry
#define KIND {YOMP_FIELD(kind, choice, "Which kind of entry this is."), .choices = kinds, .required = true}
#define AT(text) {YOMP_FIELD(at, point, text), .unit = "m", YOMP_RANGE(0, -YOMP_MAX_COORDINATE, YOMP_MAX_COORDINATE)}
#define SOLID_FIELDS \
    {YOMP_FIELD(rotate, point, "About X, then Y, then Z."), .unit = "degrees", YOMP_RANGE(0, -1e6, 1e6)}, \
    {YOMP_FIELD(name, string, "For the reader of the map.")}, \
    {YOMP_FIELD(surface, raw, "One of the map's `surfaces`.")}, \
    {YOMP_FIELD(layer, whole, "Its collision layer."), YOMP_RANGE(1, 1, 32)}, \
    {YOMP_FIELD(colour, vector, "Red, green and blue; grey without it."), YOMP_RANGE(0, 0, 1)}

const yomp_field yomp_entry_kind_field = KIND;

static const yomp_field box_fields[] = {
    KIND,
    {YOMP_FIELD(size, point, "Along each axis, before it is turned."), .unit = "m", YOMP_RANGE(0, 0, 100000), .required = true},
    AT("Its centre."), SOLID_FIELDS, {0}};
static const yomp_record box_record = {"box", sizeof(RECORD), box_fields, NULL};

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
// clang-format on

const yomp_record *const yomp_map_records[] = {&map_record, &box_record, &mesh_record, &marker_record, NULL};
