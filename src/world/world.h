// The world: all the state, and what the tick needs around it.
#ifndef YOMP_WORLD_WORLD_H
#define YOMP_WORLD_WORLD_H

#include "base/callbacks.h"
#include "pose/figure.h"
#include "world/crowd.h"
#include "world/level.h"
#include "world/rulebook.h"
#include "world/stages.h"
#include "world/state.h"

enum { YOMP_EVENT_CAPACITY = 1 << 16 };

/// Seconds of wall time that one frame may make up for: alone, and in a game with others, who do not wait.
#define YOMP_LONGEST_FRAME 0.1
#define YOMP_LONGEST_SHARED_FRAME 1.0

/// What follows from a character's state, or is only for drawing.
typedef struct yomp_shadow {
    const yomp_kit *kit;
    yomp_point previous;
    yomp_point shoved; ///< Where this tick's solids take it, before it moves by itself.
    uint32_t figure;   ///< 1 more than its place among the figures; 0 for none.
    bool dozing;       ///< See doze.h.
} yomp_shadow;

typedef struct yomp_worker {
    yomp_actor actor; ///< First, so that the oracle can find the rest.
    yomp_world *world;
    yomp_character *character;
    int index;
    volatile uint8_t stage;
    bool cornered; ///< A character of its share has no room among this tick's solids.
    bool restless; ///< A rule has read something that changes by itself.
    yomp_tuning modified;
    yomp_nearby nearby;
    yomp_outbox outbox;
    char apart[64]; ///< Keeps two threads off one cache line.
} yomp_worker;

typedef struct yomp_clock {
    double hz, scale;
    double owed; ///< Ticks, and a share of one.
    bool paused;
} yomp_clock;

/// All that a shot needs to know of a character.
typedef struct yomp_outline {
    yomp_point feet;
    yomp_vec3 up;
    float radius, height, facing;
    int stance;
} yomp_outline;

/// What a server or a client makes of a world. All zero in one that stands alone.
typedef struct yomp_duty {
    void *user;
    /// Is told of each event, and says whether to queue it.
    bool (*hears)(void *user, const yomp_event *event);
    /// Everyone by place, as the one at `shooter` saw them; NULL for as they are.
    const yomp_outline *(*recall)(void *user, uint32_t shooter);
    void (*restored)(void *user);
    yomp_vec3 (*smoothing_of)(void *user, size_t thing);
    const yomp_outline *recalled; ///< While that one's shot is judged.
    bool predicts;                ///< Only `hero` steps or is hurt. The rest are put in place from outside.
    bool replays;                 ///< These ticks have been shown already, so figures skip them.
    yomp_id hero;
} yomp_duty;

typedef struct yomp_recorder yomp_recorder;
typedef struct yomp_state_bounds yomp_state_bounds;

typedef struct yomp_prop_solver yomp_prop_solver;

struct yomp_world {
    yomp_totals totals;
    YOMP_ARRAY(unsigned char) roster; ///< The characters in order of id, `stride` bytes apart.
    size_t stride;
    uint32_t count;
    YOMP_ARRAY(yomp_projectile) projectiles;
    YOMP_ARRAY(yomp_item) items;
    YOMP_ARRAY(yomp_figure) figures; ///< In order of id.
    YOMP_ARRAY(yomp_thing_state) things;
    yomp_occupancies occupancies;
    YOMP_ARRAY(yomp_gash) gashes; ///< In order of wielder.

    yomp_rulebook *rulebook;
    const yomp_level *level;
    uint32_t revision, level_revision; ///< Reloads applied, and those that replaced the level.
    yomp_names *names;
    yomp_clock clock;
    yomp_duty duty;
    yomp_recorder *recorder;         ///< NULL unless it is recording.
    yomp_state_bounds *state_bounds; ///< Made for the first restore.

    YOMP_ARRAY(yomp_shadow) shadows;
    YOMP_ARRAY(yomp_tract) tracts;    ///< One for each place, unless the level is small. Any serves anyone.
    uint64_t tracts_level;            ///< Its hash.
    YOMP_ARRAY(double) clocks_before; ///< Of the things, as the tick found them.
    YOMP_ARRAY(uint32_t) lively;      ///< Those that this tick may change, in order.
    yomp_occupancies arrivals;        ///< The next tick's occupancies, in the making.
    yomp_prop_solver *prop_solver;    ///< Scratch; NULL until a level has props.
    uint32_t colliders;
    bool shoving; ///< Within a tick that has solids: each character's `shoved` is known.
    bool merging; ///< All have stepped, and their messages are being handled.
    yomp_crowd crowd;
    yomp_callbacks host;
    yomp_pool *pool;      ///< NULL with one thread, and where the host runs the jobs.
    yomp_worker *workers; ///< One for each thread, and one more for what happens between their turns.
    int thread_count;
    yomp_event *events;
    yomp_arena parcels; ///< The data of those that are queued.
    size_t parcel_bytes;
    uint64_t events_taken, events_queued, events_dropped;
};

static inline yomp_character *yomp_character_at(const yomp_world *world, uint32_t place) {
    return (yomp_character *)(world->roster.items + place * world->stride);
}

static inline const yomp_kit *yomp_kit_at(const yomp_world *world, uint32_t place) {
    return world->shadows.items[place].kit;
}

static inline const yomp_kit *yomp_kit_in_hand(const yomp_world *world, const yomp_character *character) {
    return yomp_find_kit(world->rulebook, character->profile,
                         character->loadout.weapons[character->loadout.in_hand]);
}

/// Call it on changing a character by any way but yomp_visit, or it may doze through the change.
static inline void yomp_rouse(yomp_world *world, uint32_t place) {
    world->shadows.items[place].dozing = false;
}

/// Where the others see a character: all through a tick, that is where it began it, but for being carried.
static inline yomp_point yomp_seen_at(const yomp_world *world, uint32_t place) {
    if (world->shoving)
        return world->shadows.items[place].shoved;
    return world->merging ? world->shadows.items[place].previous
                          : yomp_character_at(world, place)->body.position;
}

static inline yomp_outline yomp_outline_at(const yomp_world *world, uint32_t place) {
    const yomp_body *body = &yomp_character_at(world, place)->body;
    return world->duty.recalled ? world->duty.recalled[place] : (yomp_outline){yomp_seen_at(world, place),
                                                                               body->axes.up,
                                                                               body->radius,
                                                                               body->height,
                                                                               body->facing,
                                                                               body->stance};
}

/// A run of places.
typedef struct yomp_places {
    uint32_t first, end;
} yomp_places;

// ---- world.c

/// `names` must outlive the world. Release the world whatever the result.
bool yomp_world_init(yomp_world *world, const yomp_world_def *def, yomp_names *names, yomp_error *error);
void yomp_world_release(yomp_world *world);
/// Runs `job` once for each of its threads, and waits for them all.
void yomp_share_out(yomp_world *world, yomp_job *job, void *context);
/// For a world that has no character yet.
bool yomp_set_tick_rate(yomp_world *world, double hz, yomp_error *error);
/// The ticks that wall time has made due.
yomp_frame yomp_pass_time(yomp_clock *clock, double seconds);
void yomp_queue_event(yomp_world *world, yomp_event event);
/// Queues an event as it is, whatever the world's duty would say.
void yomp_pass_event_on(yomp_world *world, yomp_event event);
/// The name of a weapon that is or was in use, or NULL.
const char *yomp_weapon_name(const yomp_world *world, yomp_key weapon);
/// The axes of a character that has `axes` now, once it stands against `gravity`.
yomp_axes yomp_axes_under(yomp_vec3 gravity, yomp_axes axes);

// ---- roster.c

/// The character's place, or -1 with an error.
int64_t yomp_place_of(const yomp_world *world, yomp_id id, yomp_error *error);
/// The characters that this world steps.
yomp_places yomp_stepped(const yomp_world *world);
/// Each worker takes one run of them, so their messages, end to end, are in order of id.
yomp_places yomp_share_of(const yomp_world *world, int worker);
/// Whether it steps the one at `place`.
bool yomp_steps(const yomp_world *world, uint32_t place);
/// Puts a checked record in the place of the character with its id, or adds it. Returns the place, or -1 when
/// memory runs out.
int64_t yomp_put_character(yomp_world *world, const yomp_character *record, bool pose);
/// Makes every character's record at least this large. Pointers into the roster become stale.
bool yomp_widen_roster(yomp_world *world, size_t size);
/// Allocates all that ticks with this many characters need.
bool yomp_make_room(yomp_world *world, size_t count, size_t stride);

// ---- character.c

/// Whether the character, or any weapon that it carries, has the button, or had it when it was last used.
bool yomp_knows_button(const yomp_world *world, const yomp_character *character, const char *button,
                       yomp_error *error);

// ---- loadout.c

/// Fills a kit's cells of one owner with their starting values.
void yomp_start_cells(const yomp_kit *kit, int owner, double *cells);
/// Brings the vars among those cells within their ranges.
void yomp_clamp_cells(const yomp_kit *kit, int owner, double *cells);
/// Works out the loadout's sizes and weight, and returns the kit in hand.
const yomp_kit *yomp_tally_loadout(const yomp_rulebook *book, yomp_character *character);
/// Carries the weapon if it does not yet, dropping another if it must.
bool yomp_carry(yomp_world *world, uint32_t place, const yomp_kit *kit, const yomp_item *item,
                yomp_error *error);
/// Leaves a weapon on the ground. Returns the item's id, or 0.
yomp_id yomp_drop(yomp_world *world, uint32_t place, int index, yomp_error *error);
bool yomp_remove_item(yomp_world *world, yomp_id item);
bool yomp_pick_up(yomp_world *world, uint32_t place, yomp_id item, yomp_error *error);
/// Takes the carried weapon at `index` in hand.
void yomp_swap_to(yomp_worker *worker, int index);
int yomp_find_carried(const yomp_character *character, yomp_key weapon);

// ---- tick.c and oracle.c

void yomp_init_worker(yomp_worker *worker, yomp_world *world, int index);
/// Points a worker at a character, with its facts as the last tick left them.
void yomp_attend(yomp_worker *worker, uint32_t place);
/// Any tuning under the character's modifiers, whose expressions see its plain fields.
const yomp_tuning *yomp_modified(yomp_worker *worker, const yomp_tuning *plain, yomp_tuning *scratch);
/// Works out its tuning, with the modifiers now in force.
void yomp_apply_modifiers(yomp_worker *worker);
/// Both of those with the spare worker, for anything but a character's own step. Follow it with yomp_deliver.
yomp_actor *yomp_visit(yomp_world *world, uint32_t place);
void yomp_run_tick(yomp_world *world);

extern const yomp_oracle yomp_world_oracle;

// ---- hooks.c

/// False if the hook is faulty, now or from before.
bool yomp_call_hook(yomp_worker *worker, const yomp_hook *hook, yomp_hook_role role, const char *event,
                    double *result);
bool yomp_hook_has_failed(const yomp_world *world, const yomp_hook *hook);

// ---- messages.c

/// Handles what the spare worker has said, and whatever that leads to.
void yomp_deliver(yomp_world *world);
/// Handles what one of the threads' workers has said.
void yomp_deliver_from(yomp_world *world, yomp_outbox *outbox);
void yomp_discard(yomp_outbox *outbox);

// ---- focus.c

typedef struct yomp_focus {
    const char *name; ///< Of the marker or the weapon; NULL for nothing.
    yomp_id item;
} yomp_focus;

yomp_focus yomp_find_focus(const yomp_world *world, const yomp_actor *actor);

// ---- restore.c

/// Swaps in other rules and another level, mapping the state by name. Changes nothing on failure.
bool yomp_world_adopt(yomp_world *world, yomp_rulebook *book, const yomp_level *level, yomp_error *error);

#endif
