#include "net/glimpse.h"

#include "world/state_checks.h"
#include "world/things.h"

#include <string.h>

#define STEPS_A_SECOND 4096.0
#define STEPS_A_VAR 256.0
#define LARGEST_STEPS 2e9f

enum { TURN = 1 << 14, REGION_BITS = 30 };
/// In ticks.
enum { LONGEST_GUESS = 6 };

/// Floats that are sent in steps. One with a period goes the short way round.
typedef struct flow {
    uint16_t offset, count;
    float steps; ///< To a unit.
    int32_t period;
} flow;

#define AT(member) offsetof(yomp_character, member)
#define SIZE(member) sizeof(((yomp_character *)0)->member)
#define WORDS(size) (((size) + sizeof(int32_t) - 1) / sizeof(int32_t))

// clang-format off
#define ANGLE(X, member) X(member, TURN / 360.0f, TURN)
#define FLOWS(X) \
    X(animation.phase, 1024, 1024) ANGLE(X, intent.input.yaw) ANGLE(X, body.facing) ANGLE(X, animation.feet) \
    ANGLE(X, intent.input.pitch) X(body.velocity, 64, 0) X(intent.direction, 32, 0) X(body.turn_left, 1, 0) \
    X(body.wished_speed, 16, 0) X(body.ground_normal, 64, 0) X(body.driven, 64, 0) X(body.height, 512, 0) \
    X(body.eye, 512, 0) X(body.eye_aside, 512, 0) X(body.lean, 128, 0) X(body.submergence, 256, 0) \
    X(body.impact_speed, 16, 0) X(body.turned, 256, 0) X(body.axes.up, 8192, 0) X(body.axes.right, 8192, 0) \
    X(body.wall_normal, 512, 0) X(body.conveyed, 64, 0) X(body.carried, 64, 0) X(body.mantle, 512, 0) \
    X(intent.input.rise, 32, 0) X(body.radius, 4096, 0) X(animation.weights, 255, 0)

// Sent as they are, each from the start of a word. A word for each slot's direction follows them.
#define SLOT(X, n) X(activity.slots[n].phase) X(activity.slots[n].length) X(activity.slots[n].earlier)
#define POSTURE(X) \
    X(body.mode) X(body.stance) X(body.gait) X(animation.states) X(animation.count) X(animation.blend) \
    X(body.mantling) X(body.on_ladder) X(body.support) X(body.surface) X(activity.attacker)
#define STEPS(X) \
    POSTURE(X) X(body.aiming) X(activity.busy) SLOT(X, 0) SLOT(X, 1) SLOT(X, 2) SLOT(X, 3) SLOT(X, 4) SLOT(X, 5) \
    X(intent.weapon) X(loadout.in_hand) X(loadout.count) X(loadout.weapons) X(profile) X(team) X(collides)

#define AS_FLOW(member, steps, period) {AT(member), WORDS(SIZE(member)), steps, period},
#define AS_STEP(member) {AT(member), SIZE(member)},
#define FLOW_WORDS(member, steps, period) +WORDS(SIZE(member)) // NOLINT(bugprone-macro-parentheses): a term of a sum
#define STEP_WORDS(member) +WORDS(SIZE(member))                // NOLINT(bugprone-macro-parentheses): the same

enum { POSTURE_WORDS = POSTURE(STEP_WORDS) };
static const flow flows[] = {FLOWS(AS_FLOW)};
static const struct { uint16_t offset, size; } steps[] = {STEPS(AS_STEP)};
_Static_assert(YOMP_FLOWING_WORDS == FLOWS(FLOW_WORDS) && YOMP_STEPPING_WORDS == YOMP_MAX_SLOTS STEPS(STEP_WORDS),
               "a glimpse has room for its members; a change to them needs a new protocol");
// clang-format on

static int32_t in_steps(float value) {
    return (int32_t)clamp_float(value + (value < 0 ? -0.5f : 0.5f), -LARGEST_STEPS, LARGEST_STEPS);
}

bool yomp_open_glimpses(yomp_glimpses *glimpses, uint32_t length) {
    yomp_glimpse *items = yomp_allocate_zeroed(length, sizeof *items + sizeof *glimpses->ticks);
    *glimpses = (yomp_glimpses){items, items ? (void *)(items + length) : NULL, length, 0};
    return items != NULL;
}

void yomp_empty_glimpses(yomp_glimpses *glimpses) {
    memset(glimpses->ticks, 0, glimpses->length * sizeof *glimpses->ticks);
    glimpses->newest = 0;
}

const yomp_glimpse *yomp_glimpse_at(const yomp_glimpses *glimpses, uint64_t tick) {
    uint64_t index = tick & (glimpses->length - 1);
    return tick && glimpses->ticks[index] == tick ? &glimpses->items[index] : NULL;
}

void yomp_keep_glimpse(yomp_glimpses *glimpses, uint64_t tick, const yomp_glimpse *glimpse) {
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): it takes a missing glimpse for a missing array.
    glimpses->items[tick & (glimpses->length - 1)] = *glimpse;
    glimpses->ticks[tick & (glimpses->length - 1)] = tick;
    glimpses->newest = tick > glimpses->newest ? tick : glimpses->newest;
}

static void take_place(yomp_glimpse *glimpse, const yomp_world *world, yomp_point at) {
    if (glimpse->anchor)
        at = transform_undo_point(&world->things.items[glimpse->anchor - 1].at, at);
    const double parts[] = {at.x, at.y, at.z};
    for (int i = 0; i < YOMP_COUNT(parts); i++) {
        double all = yomp_floor(clamp_double(parts[i], -2 * YOMP_MAX_COORDINATE, 2 * YOMP_MAX_COORDINATE) *
                                    YOMP_STEPS_A_METRE +
                                0.5);
        glimpse->region[i] = (int32_t)yomp_floor(all / (1 << REGION_BITS) + 0.5);
        glimpse->place[i] = (int32_t)(all - (double)glimpse->region[i] * (1 << REGION_BITS));
    }
}

static void take_words(yomp_glimpse *glimpse, const yomp_character *character) {
    int32_t *word = glimpse->flowing;
    for (const flow *each = flows; each < flows + YOMP_COUNT(flows); each++)
        for (int i = 0; i < each->count; i++)
            *word++ = in_steps(((const float *)((const char *)character + each->offset))[i] * each->steps);
    word = glimpse->stepping;
    for (int i = 0; i < YOMP_COUNT(steps); word += WORDS(steps[i].size), i++)
        memcpy(word, (const char *)character + steps[i].offset, steps[i].size);
    for (int slot = 0; slot < YOMP_MAX_SLOTS; slot++) {
        const yomp_running *running = &character->activity.slots[slot];
        const float heading[] = {running->direction.x, running->direction.y, running->direction.z};
        for (int i = 0; running->phase && i < YOMP_COUNT(heading); i++)
            ((int8_t *)word)[i] = (int8_t)(heading[i] * INT8_MAX);
        word++;
        glimpse->started[slot] = running->phase ? (int32_t)(int64_t)(running->started * STEPS_A_SECOND) : 0;
    }
}

static double *cell_of(const yomp_character *character, const yomp_var *var) {
    return (double *)character->cells +
           (var->cell.owner == YOMP_OF_WEAPON ? character->loadout.hand_cells : 0) + var->cell.index;
}

static yomp_point place_of(const yomp_world *world, const yomp_glimpse *glimpse, bool tick_begun) {
    double parts[3];
    for (int i = 0; i < YOMP_COUNT(parts); i++)
        parts[i] = ((double)glimpse->region[i] * (1 << REGION_BITS) + glimpse->place[i]) / YOMP_STEPS_A_METRE;
    yomp_point at = {parts[0], parts[1], parts[2]};
    if (!glimpse->anchor || glimpse->anchor > world->things.count)
        return at;
    const yomp_piece *piece = &yomp_pieces_of(world)->items[glimpse->anchor - 1];
    return transform_point(tick_begun ? &piece->before : &piece->at, at);
}

/// A rider is where its solid is now, or with `tick_begun` where that was as the tick began.
static yomp_point sighted_at(const yomp_world *world, const yomp_sighting *sighting, bool tick_begun) {
    if (sighting->from->anchor != sighting->to->anchor)
        return place_of(world, sighting->from, tick_begun);
    return point_lerp(place_of(world, sighting->from, tick_begun), place_of(world, sighting->to, tick_begun),
                      sighting->fraction);
}

void yomp_take_glimpse(yomp_glimpses *glimpses, const yomp_world *world, uint32_t place) {
    const yomp_character *character = yomp_character_at(world, place);
    const yomp_kit *kit = yomp_kit_at(world, place);
    const yomp_body *body = &character->body;
    uint64_t tick = world->totals.tick;
    const yomp_glimpse *last = yomp_glimpse_at(glimpses, tick - 1);
    yomp_glimpse glimpse = {.anchor = body->support,
                            .stepped_at = (uint32_t)tick,
                            .acted_at = (uint32_t)tick,
                            .acted_before = (uint32_t)tick,
                            .leaps = last ? last->leaps : 0,
                            .entered_at = (uint32_t)tick - character->animation.ticks};
    // One that was placed between two ticks began this one far from where the last left it.
    bool leapt =
        body->placed ||
        (last && !last->anchor &&
         point_distance(world->shadows.items[place].previous,
                        sighted_at(world, &(yomp_sighting){last, last, last, 0, 0}, false)) > body->radius);
    glimpse.leaps += leapt;
    // It stays with a solid through a jump, since that is drawn at another time than it is.
    if (last && body->mode == YOMP_IN_AIR && !vec3_is_zero(body->carried) &&
        last->anchor <= world->things.count)
        glimpse.anchor = last->anchor;
    take_place(&glimpse, world, body->position);
    take_words(&glimpse, character);
    for (int i = 0; i < kit->vars.count && i < YOMP_GLIMPSED_VARS; i++)
        glimpse.vars[i] = in_steps((float)(*cell_of(character, &kit->vars.items[i]) * STEPS_A_VAR));
    if (last && memcmp(&last->leaps, &glimpse.leaps, sizeof glimpse - offsetof(yomp_glimpse, leaps)) == 0)
        glimpse.stepped_at = last->stepped_at;
    if (last && last->leaps == glimpse.leaps &&
        memcmp(&last->stepping[POSTURE_WORDS], &glimpse.stepping[POSTURE_WORDS],
               sizeof glimpse - offsetof(yomp_glimpse, stepping[POSTURE_WORDS])) == 0)
        glimpse.acted_at = last->acted_at;
    if (last)
        glimpse.acted_before = glimpse.acted_at == last->acted_at ? last->acted_before : last->acted_at;
    yomp_keep_glimpse(glimpses, tick, &glimpse);
}

/// Past the newest, it goes on as it came from the one before.
static void guess_on(const yomp_glimpses *glimpses, uint64_t time, yomp_sighting *sighting) {
    uint64_t newest = glimpses->newest, earlier = newest - 1;
    while (earlier && newest - earlier < LONGEST_GUESS && !yomp_glimpse_at(glimpses, earlier))
        earlier--;
    const yomp_glimpse *from = yomp_glimpse_at(glimpses, earlier);
    if (!from || from->leaps != sighting->to->leaps || from->anchor != sighting->to->anchor)
        return;
    sighting->from = from;
    sighting->fraction =
        1 + min_float((float)(time - newest * YOMP_SUBTICKS) / YOMP_SUBTICKS, LONGEST_GUESS) /
                (float)(newest - earlier);
}

bool yomp_sight(const yomp_glimpses *glimpses, uint64_t time, yomp_sighting *sighting) {
    uint64_t tick = time / YOMP_SUBTICKS, before = tick < glimpses->newest ? tick : glimpses->newest,
             after = tick + 1;
    while (before && glimpses->newest - before < glimpses->length && !yomp_glimpse_at(glimpses, before))
        before--;
    const yomp_glimpse *from = yomp_glimpse_at(glimpses, before);
    if (!from)
        return false;
    while (after < glimpses->newest && !yomp_glimpse_at(glimpses, after))
        after++;
    const yomp_glimpse *to = yomp_glimpse_at(glimpses, after);
    *sighting = (yomp_sighting){from, from, from, 0, tick};
    if (!to) {
        guess_on(glimpses, time, sighting);
        return true;
    }
    // Of several changes between the two, that of aim, action or weapon is the one to time right. Of two
    // such, it goes half way between.
    uint32_t changed_at = from->acted_at != to->acted_at ? to->acted_at : to->stepped_at;
    if (from->acted_at != to->acted_at && from->acted_at != to->acted_before)
        changed_at -= (to->acted_at - to->acted_before + 1) / 2;
    sighting->steps = (uint32_t)after - changed_at >= after - tick ? to : from;
    sighting->to = to;
    sighting->fraction = (float)(time - before * YOMP_SUBTICKS) / (float)((after - before) * YOMP_SUBTICKS);
    if (from->leaps != to->leaps)
        sighting->from = sighting->to = sighting->steps;
    return true;
}

static void give_words(yomp_character *character, const yomp_sighting *sighting) {
    // Weights go by the states, so they cannot be mixed across a change of those.
    bool stepped = sighting->from->stepped_at != sighting->to->stepped_at;
    size_t word = 0;
    for (const flow *each = flows; each < flows + YOMP_COUNT(flows); each++)
        for (int i = 0; i < each->count; i++, word++) {
            double from = sighting->from->flowing[word], way = sighting->to->flowing[word] - from;
            if (each->period)
                way -= each->period * yomp_floor(way / each->period + 0.5);
            double value =
                stepped && each->offset == AT(animation.weights)
                    ? sighting->steps->flowing[word]
                    : from + way * (each->period ? sighting->fraction : min_float(sighting->fraction, 1));
            ((float *)((char *)character + each->offset))[i] = (float)(value / each->steps);
        }
    word = 0;
    for (int i = 0; i < YOMP_COUNT(steps); word += WORDS(steps[i].size), i++)
        memcpy((char *)character + steps[i].offset, &sighting->steps->stepping[word], steps[i].size);
    for (int slot = 0; slot < YOMP_MAX_SLOTS; slot++) {
        const int8_t *heading = (const int8_t *)&sighting->steps->stepping[word++];
        character->activity.slots[slot].direction = vec3_unit(vec3(heading[0], heading[1], heading[2]));
    }
}

yomp_outline yomp_sighted_outline(const yomp_world *world, const yomp_sighting *sighting) {
    yomp_character seen;
    give_words(&seen, sighting);
    const yomp_body *body = &seen.body;
    return (yomp_outline){sighted_at(world, sighting, true),
                          vec3_unit(body->axes.up),
                          body->radius,
                          body->height,
                          body->facing,
                          body->stance};
}

/// Rounding leaves these a little off what they must be.
static void true_up(yomp_character *character) {
    yomp_body *body = &character->body;
    yomp_animation *animation = &character->animation;
    body->axes.up = vec3_unit(body->axes.up);
    body->axes.back = vec3_unit(vec3_cross(body->axes.right, body->axes.up));
    body->axes.right = vec3_cross(body->axes.up, body->axes.back);
    body->ground_normal = vec3_unit(body->ground_normal);
    body->wall_normal = vec3_unit(body->wall_normal);
    body->facing = (float)yomp_wrap_degrees(body->facing);
    character->intent.direction = vec3_limit(character->intent.direction, 1);
    character->intent.input.yaw = (float)yomp_wrap_degrees(character->intent.input.yaw);
    animation->feet = (float)yomp_wrap_degrees(animation->feet);
    animation->phase = wrap_share(animation->phase);
    float sum = 0;
    for (int i = 0; i < YOMP_MAX_BLENDED; i++)
        sum += animation->weights[i];
    for (int i = 0; sum > 0 && i < YOMP_MAX_BLENDED; i++)
        animation->weights[i] /= sum;
}

static bool has_kits(const yomp_world *world, const yomp_character *character) {
    const yomp_loadout *loadout = &character->loadout;
    bool has = loadout->count <= YOMP_MAX_CARRIED && loadout->in_hand < loadout->count;
    for (int i = 0; has && i < loadout->count; i++)
        has = yomp_find_kit(world->rulebook, character->profile, loadout->weapons[i]) != NULL;
    return has;
}

bool yomp_embody(yomp_world *world, const yomp_sighting *sighting, yomp_id id, yomp_text *record) {
    yomp_character seen = {.id = id};
    give_words(&seen, sighting);
    true_up(&seen);
    if (!has_kits(world, &seen))
        return false;
    const yomp_kit *kit = yomp_tally_loadout(world->rulebook, &seen);
    seen.loadout.aim_fov = kit->tuning.aim.fov;
    seen.body.position = sighted_at(world, sighting, false);
    seen.animation.ticks = (uint32_t)sighting->tick - sighting->steps->entered_at;
    int64_t now = (int64_t)((double)sighting->tick / world->clock.hz * STEPS_A_SECOND);
    for (int slot = 0; slot < YOMP_MAX_SLOTS; slot++)
        seen.activity.slots[slot].started =
            (double)(now + (int32_t)((uint32_t)sighting->steps->started[slot] - (uint32_t)now)) /
            STEPS_A_SECOND;
    yomp_empty(record);
    yomp_text_add(record, &seen, sizeof seen);
    if (record->failed || !yomp_resize(record, yomp_character_size(seen.loadout.cell_count)))
        return false;
    const yomp_character *whole = (const yomp_character *)record->bytes;
    for (int i = 0; i < kit->vars.count; i++)
        *cell_of(whole, &kit->vars.items[i]) =
            i < YOMP_GLIMPSED_VARS ? sighting->steps->vars[i] / STEPS_A_VAR : kit->vars.items[i].first_value;
    return point_in_range(seen.body.position) && yomp_is_sound_character(world, whole, record->size);
}
