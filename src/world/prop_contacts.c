// A prop's contacts with the level and with other props.
#include "world/prop_solver.h"

#include <float.h>

/// Metres that a corner may stand out of a plane, and still be in it.
#define IN_PLANE 1e-3f
/// Normals with a greater cosine between them are the same.
#define SAME_NORMAL 0.9999f
/// A face with a greater cosine to a floor could be one too.
#define FLOOR_LIKE 0.5f
/// The share of friction that is left on a slippery surface.
#define SLIPPERY_GRIP 0.1f

enum { MOST_FLOORS = 6, MOST_PATCHES = 16 };

yomp_approach yomp_approach_of(const yomp_prop_solver *solver, const yomp_rigid *body, yomp_vec3 velocity) {
    const yomp_thing *prop = body->thing;
    yomp_axes frame = yomp_frame_of(body);
    yomp_vec3 motion = vec3_scale(vec3_sub(body->foreseen.velocity, velocity), solver->seconds);
    float gained = vec3_length(vec3_sub(body->free.velocity, body->start.velocity)) * solver->seconds;
    yomp_approach approach = {.motion = axes_to_local(&frame, motion), .margin = YOMP_PROP_MARGIN + gained};
    if (yomp_is_round(prop)) {
        approach.radius = prop->radius;
    } else {
        approach.half = prop->half;
        approach.margin += vec3_length(body->foreseen.spin) * vec3_length(prop->half) * solver->seconds;
    }
    return approach;
}

void yomp_add_contacts(yomp_prop_solver *solver, yomp_prop_contact contact, const yomp_patch *patch) {
    yomp_axes frame = yomp_frame_of(contact.first);
    yomp_vec3 velocity = contact.surface.velocity, apart = vec3(0, 0, 0);
    if (contact.second)
        apart = vec3_add(point_sub(contact.first->state->at.origin, contact.second->state->at.origin),
                         axes_to_world(&frame, patch->shift));
    contact.normal = axes_to_world(&frame, patch->normal);
    for (int i = 0; i < patch->count && solver->contacts.count < solver->most_contacts; i++) {
        contact.gap = patch->spots[i].gap;
        contact.arms[0] = axes_to_world(&frame, patch->spots[i].at);
        contact.arms[1] = vec3_add(contact.arms[0], apart);
        contact.surface.velocity = vec3_add(velocity, vec3_cross(contact.surface.spin, contact.arms[0]));
        solver->contacts.items[solver->contacts.count++] = contact;
    }
}

static float rolling_of(const yomp_thing *prop) {
    return yomp_is_round(prop) ? prop->rolling_friction * prop->radius : 0;
}

// ---- The level

typedef struct level_patch {
    yomp_patch patch;
    float height; ///< Of what is met, along the normal.
    bool flat;    ///< All of that is at this height.
    int piece;
    const yomp_surface *surface;
} level_patch;

typedef struct landing {
    yomp_facet facet;
    float time;
} landing;

/// One prop among the triangles that were gathered for it.
typedef struct survey {
    yomp_prop_solver *solver;
    yomp_rigid *body;
    const yomp_terrain *terrain;
    yomp_nearby *nearby;
    int piece; ///< That `approach` is against.
    yomp_approach approach;
    int floor_count, patch_count;
    landing floors[MOST_FLOORS]; ///< Those that it lands on.
    level_patch patches[MOST_PATCHES];
} survey;

static float lag_of(const yomp_prop_solver *solver) {
    return 1 - solver->elapsed * (float)solver->world->clock.hz;
}

/// At the prop's centre. It is along the chord and not the tangent, or a rider would spiral outward.
static yomp_rates motion_of(const survey *around, int index) {
    if (index < 0 || !around->terrain->mesh.pieces.items[index].moved)
        return (yomp_rates){{0, 0, 0}, {0, 0, 0}};
    const yomp_piece *piece = &around->terrain->mesh.pieces.items[index];
    yomp_point origin = point_lerp(piece->at.origin, piece->before.origin, lag_of(around->solver));
    yomp_vec3 round = vec3_cross(piece->spin, point_sub(around->body->state->at.origin, origin));
    round = vec3_add_scaled(round, vec3_cross(piece->spin, round), 0.5f * around->solver->seconds);
    return (yomp_rates){vec3_add(piece->velocity, round), piece->spin};
}

static bool gather(survey *around) {
    const yomp_mesh *mesh = &around->terrain->mesh;
    const yomp_rigid *body = around->body;
    yomp_approach *approach = &around->approach;
    yomp_bounds box = yomp_bounds_of(body, approach->margin + vec3_length(approach->motion));
    float fastest = 0, size = vec3_length(body->thing->half);
    uint32_t cursor = 0;
    for (int i; (i = yomp_next_piece(&mesh->pieces, &box, YOMP_DRIVEN_PIECE, &cursor)) >= 0;) {
        yomp_rates motion = motion_of(around, i);
        fastest = max_float(fastest, vec3_length(motion.velocity) + vec3_length(motion.spin) * size);
    }
    float more = approach->margin + fastest * around->solver->seconds;
    yomp_vec3 way = vec3_scale(approach->motion, 0.5f), half = body->thing->half;
    half = vec3(half.x + more + fabsf(way.x), half.y + more + fabsf(way.y), half.z + more + fabsf(way.z));
    yomp_axes frame = yomp_frame_of(body);
    around->nearby->ignored = YOMP_LOOSE_PIECE;
    around->nearby->lag = lag_of(around->solver);
    bool gathered = yomp_gather(around->nearby, mesh,
                                &(yomp_region){.origin = body->state->at.origin,
                                               .axes = axes_are_world(&frame) ? NULL : &frame,
                                               .low = vec3_sub(way, half),
                                               .high = vec3_add(way, half),
                                               .mask = YOMP_ALL_LAYERS});
    around->nearby->ignored = 0;
    around->nearby->lag = 0;
    return gathered;
}

/// A gathered triangle. The survey's approach becomes that against it.
static yomp_facet turn_to(survey *around, int row) {
    const yomp_nearby *nearby = around->nearby;
    int piece = yomp_piece_of(&around->terrain->mesh, nearby->triangles[row]);
    if (piece != around->piece)
        around->approach = yomp_approach_of(around->solver, around->body, motion_of(around, piece).velocity);
    around->piece = piece;
    return yomp_facet_of(yomp_row_vector(nearby, YOMP_COLUMN_CORNERS, row),
                         yomp_row_vector(nearby, YOMP_COLUMN_CORNERS + 3, row),
                         yomp_row_vector(nearby, YOMP_COLUMN_CORNERS + 6, row));
}

typedef enum standing { STANDS_OUT, FLUSH, HIDDEN } standing;

static standing standing_on(const survey *around, const yomp_facet *floor, const yomp_facet *facet) {
    float lowest = FLT_MAX, highest = -FLT_MAX, cosine = vec3_dot(facet->normal, floor->normal);
    for (int i = 0; i < 3; i++) {
        float height = vec3_dot(vec3_sub(facet->corners[i], floor->corners[0]), floor->normal);
        lowest = min_float(lowest, height);
        highest = max_float(highest, height);
    }
    if (highest > IN_PLANE)
        return STANDS_OUT;
    if (lowest >= -IN_PLANE && cosine > SAME_NORMAL)
        return FLUSH;
    // A box may tip off one floor onto a lower one.
    return yomp_is_round(around->body->thing) || cosine < FLOOR_LIKE ? HIDDEN : STANDS_OUT;
}

/// Against the floors that the prop has reached by `time`. This is what keeps seams from being felt, with no
/// adjacency data and across meshes.
static standing standing_of(const survey *around, const yomp_facet *facet, float time) {
    standing found = STANDS_OUT;
    for (int i = 0; i < around->floor_count && found != FLUSH; i++) {
        standing own =
            around->floors[i].time <= time ? standing_on(around, &around->floors[i].facet, facet) : found;
        found = own == STANDS_OUT ? found : own;
    }
    return found;
}

/// One that it reaches first takes the place of those that it hides.
static void try_floor(survey *around, yomp_facet facet) {
    float time;
    if (standing_of(around, &facet, 0) != STANDS_OUT || !yomp_lands_on(&around->approach, &facet, &time) ||
        standing_of(around, &facet, time) != STANDS_OUT)
        return;
    int kept = 0;
    for (int i = 0; i < around->floor_count; i++)
        if (around->floors[i].time < time ||
            standing_on(around, &facet, &around->floors[i].facet) == STANDS_OUT)
            around->floors[kept++] = around->floors[i];
    around->floor_count = kept;
    if (kept < MOST_FLOORS)
        around->floors[around->floor_count++] = (landing){facet, time};
}

static float least_gap_of(const yomp_patch *patch) {
    float least = FLT_MAX;
    for (int i = 0; i < patch->count; i++)
        least = min_float(least, patch->spots[i].gap);
    return least;
}

/// Those in one plane become one. With no room left, the furthest makes way.
static void keep_patch(survey *around, const level_patch *found) {
    level_patch *furthest = around->patches;
    for (level_patch *kept = around->patches; kept < around->patches + around->patch_count; kept++) {
        if (kept->flat && found->flat && kept->piece == found->piece && kept->surface == found->surface &&
            fabsf(kept->height - found->height) < IN_PLANE &&
            vec3_dot(kept->patch.normal, found->patch.normal) > SAME_NORMAL) {
            yomp_join_patches(&around->approach, &kept->patch, &found->patch);
            return;
        }
        furthest = least_gap_of(&kept->patch) > least_gap_of(&furthest->patch) ? kept : furthest;
    }
    if (around->patch_count < MOST_PATCHES)
        around->patches[around->patch_count++] = *found;
    else if (least_gap_of(&found->patch) < least_gap_of(&furthest->patch))
        *furthest = *found;
}

static void add_level_contacts(const survey *around, const level_patch *found) {
    const yomp_thing *prop = around->body->thing;
    const yomp_surface *surface = found->surface;
    float grip = surface->braking * (surface->slippery ? SLIPPERY_GRIP : 1);
    yomp_axes frame = yomp_frame_of(around->body);
    yomp_vec3 normal = axes_to_world(&frame, found->patch.normal);
    yomp_rates motion = motion_of(around, found->piece);
    motion.velocity = vec3_add(motion.velocity, vec3_across(surface->conveyor, normal));
    yomp_add_contacts(around->solver,
                      (yomp_prop_contact){.first = around->body,
                                          .surface = motion,
                                          .friction = prop->friction * grip,
                                          .bounce = prop->bounce,
                                          .rolling = rolling_of(prop) * grip},
                      &found->patch);
}

void yomp_find_level_contacts(yomp_prop_solver *solver, yomp_rigid *body) {
    yomp_world *world = solver->world;
    survey around = {.solver = solver,
                     .body = body,
                     .terrain = &world->level->terrain,
                     .nearby = &world->workers[world->thread_count].nearby,
                     .piece = -1,
                     .approach = yomp_approach_of(solver, body, vec3(0, 0, 0))};
    int rows = gather(&around) ? around.nearby->count : 0;
    for (int row = 0; row < rows; row++)
        try_floor(&around, turn_to(&around, row));
    for (int row = 0; row < rows; row++) {
        yomp_facet facet = turn_to(&around, row);
        standing stands = standing_of(&around, &facet, 1);
        level_patch found = {.piece = around.piece,
                             .surface = yomp_surface_at(around.terrain, around.nearby->triangles[row])};
        if (stands == HIDDEN || !yomp_meet_facet(&around.approach, &facet, stands == FLUSH, &found.patch))
            continue;
        found.height = vec3_dot(facet.corners[0], found.patch.normal);
        found.flat = true;
        for (int i = 1; i < 3; i++)
            found.flat &= fabsf(vec3_dot(facet.corners[i], found.patch.normal) - found.height) < IN_PLANE;
        keep_patch(&around, &found);
    }
    for (int i = 0; i < around.patch_count; i++)
        add_level_contacts(&around, &around.patches[i]);
}

// ---- Other props

static void meet_prop(yomp_prop_solver *solver, yomp_rigid *first, yomp_rigid *second) {
    yomp_axes frame = yomp_frame_of(first), other = yomp_frame_of(second);
    yomp_approach approach = yomp_approach_of(solver, first, second->foreseen.velocity),
                  opposite = yomp_approach_of(solver, second, first->foreseen.velocity);
    approach.margin += opposite.margin - YOMP_PROP_MARGIN;
    yomp_block_shape block = {
        axes_to_local(&frame, point_sub(second->state->at.origin, first->state->at.origin)),
        {axes_to_local(&frame, other.right), axes_to_local(&frame, other.up),
         axes_to_local(&frame, other.back)},
        opposite.half,
        opposite.radius};
    const yomp_thing *a = first->thing, *b = second->thing;
    yomp_patch patch;
    if (yomp_meet_block(&approach, &block, &patch))
        yomp_add_contacts(solver,
                          (yomp_prop_contact){.first = first,
                                              .second = second,
                                              .friction = sqrtf(a->friction * b->friction),
                                              .bounce = max_float(a->bounce, b->bounce),
                                              .rolling = max_float(rolling_of(a), rolling_of(b))},
                          &patch);
}

/// Of each pair, the one that reaches further finds the other.
void yomp_find_prop_contacts(yomp_prop_solver *solver, yomp_rigid *body) {
    yomp_bounds box = yomp_bounds_of(body, 2 * body->reach);
    uint32_t cursor = 0;
    for (int i; (i = yomp_next_piece(yomp_pieces_of(solver->world), &box, YOMP_LOOSE_PIECE, &cursor)) >= 0;) {
        yomp_rigid *other = &solver->bodies.items[i];
        if (other->stirred && yomp_island_of(other) == yomp_island_of(body) &&
            (other->reach < body->reach || (other->reach == body->reach && other < body)))
            meet_prop(solver, body < other ? body : other, body < other ? other : body);
    }
}
