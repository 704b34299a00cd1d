// A world's own resources, its clock and its queue of events.
#include "world/world.h"

#include "world/props.h"

#define SLOWEST_HZ 12.5
#define FASTEST_HZ 300.0
#define FASTEST_TIME_SCALE 100.0
/// Share of a tick by which a sum of frames may fall short of it through rounding.
#define CLOCK_SLACK 1e-9

enum { MOST_THREADS = 64, FIRST_PROJECTILES = 1024, FIRST_MESSAGES = 1024, MOST_PARCEL_BYTES = 64 << 20 };

yomp_world_def yomp_default_world_def(void) {
    return (yomp_world_def){.map = "flat", .dir = ".", .hz = 60, .seed = 1, .threads = 1};
}

static bool is_a_tick_rate(double hz, yomp_error *error) {
    return (hz >= SLOWEST_HZ && hz <= FASTEST_HZ) ||
           yomp_fail(error, "hz is %g, outside its range of %g to %g", hz, SLOWEST_HZ, FASTEST_HZ);
}

bool yomp_set_tick_rate(yomp_world *world, double hz, yomp_error *error) {
    if (!is_a_tick_rate(hz, error))
        return false;
    world->clock.hz = hz;
    for (int i = 0; i <= world->thread_count; i++)
        yomp_init_worker(&world->workers[i], world, i % world->thread_count);
    return true;
}

bool yomp_world_init(yomp_world *world, const yomp_world_def *def, yomp_names *names, yomp_error *error) {
    *world = (yomp_world){.totals.seed = def->seed,
                          .stride = yomp_character_size(0),
                          .names = names,
                          .host = def->host,
                          .clock = {.hz = def->hz, .scale = 1}};
    if (!is_a_tick_rate(def->hz, error))
        return false;
    if (def->threads < 1 || def->threads > MOST_THREADS)
        return yomp_fail(error, "threads is %d, outside its range of 1 to %d", def->threads, MOST_THREADS);
    if (def->lanes != 0 && def->lanes != 4)
        return yomp_fail(error, "lanes is %d, but must be 4, or 0 for the widest", def->lanes);
    if (!def->host.find_file != !def->host.read_file)
        return yomp_fail(error, "the host must give both find_file and read_file, or neither");
    world->workers = yomp_allocate_zeroed((size_t)def->threads + 1, sizeof(yomp_worker));
    world->events = yomp_allocate(YOMP_EVENT_CAPACITY * sizeof(yomp_event));
    if (!world->workers || !world->events || !YOMP_RESERVE(world->projectiles, FIRST_PROJECTILES))
        return yomp_out_of_memory(error);
    world->thread_count = def->threads;
    for (int i = 0; i <= def->threads; i++) {
        yomp_worker *worker = &world->workers[i];
        yomp_init_worker(worker, world, i % def->threads);
        if (!yomp_nearby_init(&worker->nearby, def->lanes) || !YOMP_RESERVE(worker->outbox, FIRST_MESSAGES))
            return yomp_out_of_memory(error);
    }
    if (def->threads == 1 || def->host.run_jobs)
        return true;
    world->pool = yomp_pool_create(def->threads);
    return world->pool ||
           yomp_fail(error, "cannot start %d threads: the system is out of threads, or out of memory",
                     def->threads);
}

void yomp_share_out(yomp_world *world, yomp_job *job, void *context) {
    if (world->thread_count == 1)
        job(context, 0);
    else if (world->pool)
        yomp_pool_run(world->pool, job, context);
    else
        world->host.run_jobs(world->host.user, job, context, world->thread_count);
}

void yomp_world_release(yomp_world *world) {
    yomp_world_stop_recording(world, NULL);
    yomp_pool_destroy(world->pool);
    for (int i = 0; world->workers && i <= world->thread_count; i++) {
        yomp_nearby_free(&world->workers[i].nearby);
        yomp_free(world->workers[i].outbox.items);
    }
    yomp_free(world->workers);
    yomp_free(world->events);
    yomp_free(world->state_bounds);
    yomp_free(world->roster.items);
    yomp_free(world->shadows.items);
    yomp_free(world->tracts.items);
    yomp_free(world->projectiles.items);
    yomp_free(world->items.items);
    yomp_free(world->figures.items);
    yomp_free_props(world);
    yomp_arena_free(&world->parcels);
    yomp_free(world->things.items);
    yomp_free(world->clocks_before.items);
    yomp_free(world->lively.items);
    yomp_free(world->occupancies.items);
    yomp_free(world->gashes.items);
    yomp_free(world->arrivals.items);
    yomp_free(world->crowd.presences.items);
    yomp_free(world->crowd.unsorted.items);
    yomp_free(world->crowd.starts.items);
}

void yomp_world_step(yomp_world *world, int ticks) {
    for (int i = 0; i < ticks; i++)
        yomp_run_tick(world);
}

yomp_frame yomp_pass_time(yomp_clock *clock, double seconds) {
    if (!clock->paused && seconds > 0)
        clock->owed += min_double(seconds, YOMP_LONGEST_FRAME) * clock->scale * clock->hz;
    int ticks = (int)(clock->owed + CLOCK_SLACK);
    clock->owed -= ticks;
    return (yomp_frame){ticks, max_double(clock->owed, 0)};
}

yomp_frame yomp_world_advance(yomp_world *world, double seconds) {
    yomp_frame frame = yomp_pass_time(&world->clock, seconds);
    yomp_world_step(world, frame.ticks);
    return frame;
}

void yomp_world_pause(yomp_world *world, bool paused) {
    world->clock.paused = paused;
}

void yomp_world_time_scale(yomp_world *world, double scale) {
    world->clock.scale = clamp_double(scale, 0, FASTEST_TIME_SCALE);
}

uint64_t yomp_world_tick(const yomp_world *world) {
    return world->totals.tick;
}

double yomp_world_time(const yomp_world *world) {
    return (double)world->totals.tick / world->clock.hz;
}

/// Data lasts until an event comes to an empty queue. A host that never empties it loses the data of the
/// newest.
static void keep_data(yomp_world *world, yomp_event *event) {
    if (world->events_queued == world->events_taken) {
        yomp_arena_free(&world->parcels);
        world->parcel_bytes = 0;
    }
    world->parcel_bytes += event->data_size;
    bool fits = event->data_size && world->parcel_bytes <= MOST_PARCEL_BYTES;
    event->data = fits ? yomp_arena_copy(&world->parcels, event->data, event->data_size) : NULL;
    event->data_size = event->data ? event->data_size : 0;
}

void yomp_queue_event(yomp_world *world, yomp_event event) {
    event.tick = world->totals.tick;
    if (!world->duty.hears || world->duty.hears(world->duty.user, &event))
        yomp_pass_event_on(world, event);
}

void yomp_pass_event_on(yomp_world *world, yomp_event event) {
    if (event.data_size || world->parcel_bytes)
        keep_data(world, &event);
    if (world->events_queued - world->events_taken == YOMP_EVENT_CAPACITY) {
        world->events_taken++;
        if (!world->events_dropped++)
            yomp_log_line(&world->host, YOMP_LOG_WARNING,
                          "%d events are unread, so the oldest are being dropped", YOMP_EVENT_CAPACITY);
    }
    // A queue that is emptied each frame then stays in the cache.
    if (world->events_queued == world->events_taken)
        world->events_queued = world->events_taken = 0;
    world->events[world->events_queued++ % YOMP_EVENT_CAPACITY] = event;
}

bool yomp_world_next_event(yomp_world *world, yomp_event *event) {
    if (world->events_taken == world->events_queued)
        return false;
    *event = world->events[world->events_taken++ % YOMP_EVENT_CAPACITY];
    return true;
}

uint64_t yomp_world_dropped_events(const yomp_world *world) {
    return world->events_dropped;
}

const char *yomp_weapon_name(const yomp_world *world, yomp_key weapon) {
    for (size_t i = 0; i < world->rulebook->kits.count; i++)
        if (world->rulebook->kits.items[i]->weapon_key == weapon)
            return world->rulebook->kits.items[i]->weapon;
    return NULL;
}
