#include "world/world.h"

#include <stdlib.h>
#include <string.h>

enum { CELL_BITS = 21, CELL_MASK = (1 << CELL_BITS) - 1 };

/// A cell's height against its width. Characters are tall, and seldom stacked.
#define TALLNESS 4.0f

static uint64_t cell_along(double coordinate, float size) {
    return (uint64_t)(int64_t)yomp_floor(coordinate / size);
}

static uint64_t cell_key(uint64_t x, uint64_t y, uint64_t z) {
    return (x & CELL_MASK) | (y & CELL_MASK) << CELL_BITS | (z & CELL_MASK) << 2 * CELL_BITS;
}

/// Cells in a row along x have buckets in a row, so a query reads few cache lines.
static uint32_t bucket_of(const yomp_crowd *crowd, uint64_t cell) {
    return (uint32_t)(((cell >> CELL_BITS) * 0x9e3779b97f4a7c15u >> 40) + cell) & crowd->last_bucket;
}

static uint64_t cell_at(const yomp_crowd *crowd, yomp_point point) {
    return cell_key(cell_along(point.x, crowd->cell_size), cell_along(point.y, TALLNESS * crowd->cell_size),
                    cell_along(point.z, crowd->cell_size));
}

/// The one pass that reads the characters themselves, whose records are large and far apart.
static void take_presences(yomp_world *world, yomp_places places) {
    for (uint32_t place = places.first; place < places.end; place++) {
        const yomp_character *character = yomp_character_at(world, place);
        yomp_outline seen = yomp_outline_at(world, place);
        uint32_t layer = (uint32_t)character->collides
                         << (yomp_kit_at(world, place)->tuning.collision.layer - 1);
        world->crowd.unsorted.items[place] =
            (yomp_presence){seen.feet, seen.up, seen.radius, seen.height, place, layer, 0};
    }
}

static void take_share_of_presences(void *world, int worker) {
    take_presences(world, yomp_share_of(world, worker));
}

static void sort_presences(yomp_world *world) {
    yomp_crowd *crowd = &world->crowd;
    yomp_presence *unsorted = crowd->unsorted.items;
    float widest = 0, tallest = 0;
    bool upright = true;
    for (uint32_t place = 0; place < world->count; place++) {
        widest = max_float(widest, unsorted[place].radius);
        tallest = max_float(tallest, unsorted[place].height);
        upright &= unsorted[place].up.y == 1;
    }
    crowd->widest = widest;
    crowd->tallest = tallest;
    crowd->upright = upright;
    crowd->cell_size = max_float(5 * crowd->widest, 1);
    for (crowd->last_bucket = 0; crowd->last_bucket + 1 < 2 * world->count;)
        crowd->last_bucket = 2 * crowd->last_bucket + 1;
    uint32_t *starts = memset(crowd->starts.items, 0, (crowd->last_bucket + 2) * sizeof(uint32_t));
    yomp_bounds extent = yomp_bounds_around((yomp_point){0, 0, 0}, -INFINITY);
    for (uint32_t place = 0; place < world->count; place++) {
        extent = yomp_join_bounds(extent, (yomp_bounds){unsorted[place].feet, unsorted[place].feet});
        unsorted[place].cell = cell_at(crowd, unsorted[place].feet);
        starts[bucket_of(crowd, unsorted[place].cell)]++;
    }
    for (uint32_t bucket = 1; bucket <= crowd->last_bucket + 1; bucket++)
        starts[bucket] += starts[bucket - 1];
    for (uint32_t place = world->count; place-- > 0;)
        crowd->presences.items[--starts[bucket_of(crowd, unsorted[place].cell)]] = unsorted[place];
    crowd->presences.count = world->count;
    crowd->extent = extent;
    crowd->built = true;
}

const yomp_crowd *yomp_crowd_of(yomp_world *world) {
    if (!world->crowd.built) {
        take_presences(world, (yomp_places){0, world->count});
        sort_presences(world);
    }
    return &world->crowd;
}

void yomp_build_crowd(yomp_world *world) {
    // With fewer, waking the threads costs more than they save.
    const uint32_t worth_sharing = 2048;
    yomp_places stepped = yomp_stepped(world);
    if (world->count >= worth_sharing && stepped.end - stepped.first == world->count) {
        yomp_share_out(world, take_share_of_presences, world);
        sort_presences(world);
    }
    yomp_crowd_of(world);
}

void yomp_prefetch_crowd(const yomp_crowd *crowd, uint64_t cell, bool presences) {
    const uint64_t next_row = 1ull << 2 * CELL_BITS;
    for (uint64_t row = 0; row < 3; row++) {
        const uint32_t *start =
            &crowd->starts.items[bucket_of(crowd, (cell + (row - 1) * next_row - 1) & INT64_MAX)];
        if (presences)
            yomp_prefetch(&crowd->presences.items[*start], 2 * sizeof(yomp_presence));
        else
            __builtin_prefetch(start);
    }
}

/// The buckets of a row of cells are one run of presences, or two where the table wraps.
static inline void visit_row(const yomp_crowd *crowd, uint64_t first, uint32_t width,
                             void (*visit)(void *context, const yomp_presence *presence), void *context) {
    for (uint32_t bucket = bucket_of(crowd, first), left = width; left; bucket = 0) {
        uint32_t run = bucket + left <= crowd->last_bucket ? left : crowd->last_bucket + 1 - bucket;
        for (uint32_t i = crowd->starts.items[bucket]; i < crowd->starts.items[bucket + run]; i++) {
            uint64_t cell = crowd->presences.items[i].cell;
            if ((cell ^ first) >> CELL_BITS == 0 && ((cell - first) & CELL_MASK) < width)
                visit(context, &crowd->presences.items[i]);
        }
        left -= run;
    }
}

void yomp_visit_crowd(const yomp_crowd *crowd, yomp_point centre, yomp_vec3 half,
                      void (*visit)(void *context, const yomp_presence *presence), void *context) {
    // Presences are filed by their feet.
    float wide = crowd->upright ? crowd->widest : crowd->tallest, size = crowd->cell_size;
    yomp_point low = point_add(centre, vec3(-half.x - wide, -half.y - crowd->tallest, -half.z - wide));
    yomp_point high =
        point_add(centre, vec3(half.x + wide, half.y + (crowd->upright ? 0 : wide), half.z + wide));
    double cells = ((high.x - low.x) / size + 1) * ((high.y - low.y) / (TALLNESS * size) + 1) *
                   ((high.z - low.z) / size + 1);
    if (!(2 * cells < (double)crowd->presences.count)) {
        for (size_t i = 0; i < crowd->presences.count; i++)
            visit(context, &crowd->presences.items[i]);
        return;
    }
    uint64_t first_x = cell_along(low.x, size), width = cell_along(high.x, size) + 1 - first_x;
    uint64_t first_y = cell_along(low.y, TALLNESS * size), end_y = cell_along(high.y, TALLNESS * size) + 1;
    for (uint64_t z = cell_along(low.z, size), end_z = cell_along(high.z, size) + 1; z != end_z; z++)
        for (uint64_t y = first_y; y != end_y; y++)
            visit_row(crowd, cell_key(first_x, y, z), (uint32_t)width, visit, context);
}

yomp_vec3 yomp_to_axis(const yomp_presence *presence, yomp_point from) {
    yomp_vec3 to_feet = point_sub(presence->feet, from);
    float height =
        clamp_float(-vec3_dot(to_feet, presence->up), presence->radius, presence->height - presence->radius);
    return vec3_add_scaled(to_feet, presence->up, height);
}

typedef struct neighbourhood {
    const yomp_body *body;
    const yomp_collision_tuning *layers;
    uint32_t place;
    float reach;
    yomp_neighbour *found;
    uint32_t places[YOMP_MAX_NEIGHBOURS];
    float distances[YOMP_MAX_NEIGHBOURS];
    int count;
} neighbourhood;

/// Keeps the nearest, in order of distance and then of id, so that the grid has no say in the result.
static void consider(void *context, const yomp_presence *other) {
    neighbourhood *around = context;
    const yomp_body *body = around->body;
    if (other->place == around->place ||
        !(other->layer & (around->layers->blocked_by | around->layers->pushed_by)))
        return;
    yomp_vec3 offset = axes_to_local(&body->axes, point_sub(other->feet, body->position));
    float distance = offset.x * offset.x + offset.z * offset.z,
          near = body->radius + other->radius + around->reach;
    if (distance > near * near || offset.y > body->height || offset.y < -other->height)
        return;
    int index = around->count;
    for (; index && (around->distances[index - 1] > distance ||
                     (around->distances[index - 1] == distance && around->places[index - 1] > other->place));
         index--)
        if (index < YOMP_MAX_NEIGHBOURS) {
            around->found[index] = around->found[index - 1];
            around->distances[index] = around->distances[index - 1];
            around->places[index] = around->places[index - 1];
        }
    if (index == YOMP_MAX_NEIGHBOURS)
        return;
    bool blocks = other->layer & around->layers->blocked_by & ~around->layers->pushed_by;
    around->found[index] =
        (yomp_neighbour){offset, other->radius, other->height, blocks, other->place < around->place};
    around->distances[index] = distance;
    around->places[index] = other->place;
    around->count += around->count < YOMP_MAX_NEIGHBOURS;
}

int yomp_find_neighbours(yomp_mover *mover, float reach, yomp_neighbour *found) {
    const yomp_worker *worker = (const yomp_worker *)mover;
    const yomp_crowd *crowd = &worker->world->crowd;
    const yomp_body *body = mover->body;
    neighbourhood around;
    around.body = body;
    around.layers = &mover->facts.tuning->collision;
    around.place = worker->actor.place;
    around.reach = reach;
    around.found = found;
    around.count = 0;
    float tall = 0.5f * body->height, wide = body->radius + reach;
    yomp_vec3 half = crowd->upright ? vec3(wide, tall, wide) : vec3(tall + wide, tall + wide, tall + wide);
    yomp_visit_crowd(crowd, yomp_body_point(body, vec3(0, tall, 0)), half, consider, &around);
    return around.count;
}

typedef struct vicinity {
    const yomp_world *world;
    yomp_point centre;
    float radius;
    yomp_id *ids;
    size_t count;
} vicinity;

static void take_if_near(void *context, const yomp_presence *presence) {
    vicinity *around = context;
    if (vec3_length(yomp_to_axis(presence, around->centre)) <= around->radius + presence->radius)
        around->ids[around->count++] = yomp_character_at(around->world, presence->place)->id;
}

static int by_id(const void *a, const void *b) {
    return (*(const yomp_id *)a > *(const yomp_id *)b) - (*(const yomp_id *)a < *(const yomp_id *)b);
}

size_t yomp_find_near(yomp_world *world, yomp_point centre, float radius, yomp_id *ids) {
    vicinity around = {world, centre, radius, ids, 0};
    yomp_visit_crowd(yomp_crowd_of(world), centre, vec3(radius, radius, radius), take_if_near, &around);
    qsort(ids, around.count, sizeof *ids, by_id);
    return around.count;
}
