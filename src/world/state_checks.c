#include "world/state_checks.h"

#include "world/state_fields.h"

#include <string.h>

/// Far beyond any number that play leads to, and small enough that a float can hold its square.
#define LARGEST 1e15
/// Metres, and metres a second. A move takes a stride for each half radius, so these bound a tick's work.
#define LEAST_RADIUS 0.01f
#define LARGEST_BODY 100.0f
#define FASTEST (10 * YOMP_MAX_SPEED)
/// How far from 1 the squared length of an axis may have drifted.
#define AXIS_SLACK 0.01f

enum { MOST_WORDS = 512 };

typedef enum part { CHARACTERS, PROJECTILES, ITEMS, FIGURES, THINGS, PARTS } part;

static const struct {
    const char *noun;
    const yomp_state_field *fields;
    size_t size;
} parts[PARTS] = {{"character", yomp_character_fields, sizeof(yomp_character)},
                  {"projectile", yomp_projectile_fields, sizeof(yomp_projectile)},
                  {"item", yomp_item_fields, sizeof(yomp_item)},
                  {"figure", yomp_figure_fields, sizeof(yomp_figure)},
                  {"thing", yomp_thing_state_fields, sizeof(yomp_thing_state)}};

/// Without its sign, a larger float has larger bits, and infinity and NaN the largest. So one comparison of
/// each 32-bit word with its bound checks a whole record, and several go at once.
struct yomp_state_bounds {
    int32_t of[PARTS][MOST_WORDS];
};

_Static_assert(sizeof(yomp_character) <= MOST_WORDS * sizeof(int32_t) &&
                   sizeof(yomp_figure) <= MOST_WORDS * sizeof(int32_t) &&
                   sizeof(yomp_item) <= MOST_WORDS * sizeof(int32_t),
               "each word of a record has a bound");
_Static_assert(sizeof(yomp_projectile) >= 8 * sizeof(int32_t) && sizeof(yomp_item) >= 8 * sizeof(int32_t) &&
                   sizeof(yomp_thing_state) >= 8 * sizeof(int32_t),
               "a record is scanned eight words at a time");

/// A double is judged by its upper word.
static void set_bounds(const yomp_state_field *fields, size_t start, int32_t *bounds) {
    int32_t words[2];
    memcpy(words, &(double){LARGEST}, sizeof words);
    for (const yomp_state_field *field = fields; field->name; field++)
        for (size_t at = start + field->offset; at < start + field->offset + field->extent; at += field->size)
            if (field->parts)
                set_bounds(field->parts, at, bounds);
            else if (field->type == YOMP_STATE_FLOAT)
                memcpy(&bounds[at / sizeof *bounds], &(float){(float)LARGEST}, sizeof *bounds);
            else if (field->type == YOMP_STATE_DOUBLE)
                bounds[at / sizeof *bounds + 1] = words[1];
}

static yomp_state_bounds *make_bounds(void) {
    yomp_state_bounds *bounds = yomp_allocate(sizeof *bounds);
    for (int kind = 0; bounds && kind < PARTS; kind++) {
        for (int i = 0; i < MOST_WORDS; i++)
            bounds->of[kind][i] = INT32_MAX;
        set_bounds(parts[kind].fields, 0, bounds->of[kind]);
    }
    return bounds;
}

static bool has_bounds(yomp_world *world) {
    return world->state_bounds || (world->state_bounds = make_bounds());
}

static bool is_beyond(const char *record, const int32_t *bounds, size_t word) {
    int32_t bits;
    memcpy(&bits, record + word * sizeof bits, sizeof bits);
    return (bits & INT32_MAX) > bounds[word];
}

typedef int32_t eight_words __attribute__((vector_size(8 * sizeof(int32_t))));

/// A word that is beyond its bound leaves a negative difference.
static inline __attribute__((always_inline)) void scan_eight(eight_words *signs, const char *record,
                                                             const int32_t *bounds, size_t first) {
    eight_words bits, most;
    memcpy(&bits, record + first * sizeof *bounds, sizeof bits);
    memcpy(&most, bounds + first, sizeof most);
    *signs |= most - (bits & INT32_MAX);
}

/// The last eight words may overlap those before.
static inline __attribute__((always_inline)) bool scan(const char *record, const int32_t *bounds,
                                                       size_t words) {
    eight_words signs = {0};
#pragma GCC unroll 4
    for (size_t word = 0; word + 8 < words; word += 8)
        scan_eight(&signs, record, bounds, word);
    scan_eight(&signs, record, bounds, words - 8);
    return (signs[0] | signs[1] | signs[2] | signs[3] | signs[4] | signs[5] | signs[6] | signs[7]) < 0;
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static bool scan_by_avx2(const char *record, const int32_t *bounds,
                                                         size_t words) {
    return scan(record, bounds, words);
}
#endif

static bool any_is_beyond(const char *record, const int32_t *bounds, size_t words) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        return scan_by_avx2(record, bounds, words);
#endif
    return scan(record, bounds, words);
}

static void add_name_at(const yomp_state_field *field, size_t offset, yomp_text *name) {
    while (field->name && (offset < field->offset || offset >= (size_t)field->offset + field->extent))
        field++;
    if (!field->name)
        return;
    offset -= field->offset;
    yomp_text_print(name, field->extent > field->size ? "%s%s[%zu]" : "%s%s", name->size ? "." : "",
                    field->name, offset / field->size + 1);
    if (field->parts)
        add_name_at(field->parts, offset % field->size, name);
}

static bool refuse(const char *field, part kind, uint32_t place, yomp_error *error) {
    return yomp_fail(error, "the snapshot is damaged: %s is out of range in its %s %u", field,
                     parts[kind].noun, place + 1);
}

static bool check_numbers(const yomp_world *world, part kind, const char *record, uint32_t place,
                          yomp_error *error) {
    const int32_t *bounds = world->state_bounds->of[kind];
    if (!any_is_beyond(record, bounds, parts[kind].size / sizeof *bounds))
        return true;
    size_t word = 0;
    while (!is_beyond(record, bounds, word))
        word++;
    yomp_text name = {0};
    add_name_at(parts[kind].fields, word * sizeof *bounds, &name);
    refuse(yomp_text_string(&name), kind, place, error);
    yomp_text_free(&name);
    return false;
}

const yomp_saved_layout *yomp_find_layout(const yomp_saved_state *saved, yomp_key character,
                                          yomp_key weapon) {
    for (uint32_t i = 0; i < saved->header.layout_count; i++)
        if (saved->layouts[i].kit->character_key == character && saved->layouts[i].kit->weapon_key == weapon)
            return &saved->layouts[i];
    return NULL;
}

const yomp_character *yomp_saved_character(const yomp_saved_state *saved, uint32_t place) {
    const char *bytes = saved->characters + (size_t)place * saved->header.stride;
    return (uintptr_t)bytes % _Alignof(yomp_character) ? memcpy(saved->character, bytes, saved->header.stride)
                                                       : (const void *)bytes;
}

// Each of these gives the field at fault, or NULL.

#define REQUIRE(condition, field)                                                                            \
    if (!(condition))                                                                                        \
    return field

static bool has_name(const char *const *names, int number) {
    while (*names && number--)
        names++;
    return *names != NULL;
}

static bool is_axis(yomp_vec3 axis) {
    return fabsf(vec3_dot(axis, axis) - 1) < AXIS_SLACK;
}

static bool is_speed(yomp_vec3 velocity) {
    return vec3_dot(velocity, velocity) < FASTEST * FASTEST;
}

/// In another level, what it stands on is forgotten.
static const char *fault_in_body(const yomp_body *body, const yomp_level *level, bool same_level) {
    REQUIRE(is_axis(body->axes.right) && is_axis(body->axes.up) && is_axis(body->axes.back), "body.axes");
    REQUIRE(is_speed(body->velocity), "body.velocity");
    REQUIRE(is_speed(body->conveyed), "body.conveyed");
    REQUIRE(is_speed(body->carried), "body.carried");
    REQUIRE(vec3_dot(body->ground_normal, body->ground_normal) < 1 + AXIS_SLACK, "body.ground_normal");
    REQUIRE(vec3_dot(body->wall_normal, body->wall_normal) < 1 + AXIS_SLACK, "body.wall_normal");
    REQUIRE(body->radius >= LEAST_RADIUS && body->radius <= LARGEST_BODY, "body.radius");
    REQUIRE(body->height >= body->radius && body->height <= LARGEST_BODY, "body.height");
    REQUIRE(has_name(yomp_mode_names, body->mode), "body.mode");
    REQUIRE(body->stance < YOMP_STANCES, "body.stance");
    REQUIRE(body->gait < YOMP_GAITS, "body.gait");
    REQUIRE(body->aiming <= 1, "body.aiming");
    REQUIRE(body->mantling <= YOMP_VAULTING, "body.mantling");
    REQUIRE(fabsf(body->mantle.rise) + fabsf(body->mantle.advance) + fabsf(body->mantle.done) < FASTEST,
            "body.mantle");
    REQUIRE(!same_level || body->surface < level->terrain.surfaces.count, "body.surface");
    REQUIRE(!same_level || body->support <= level->things.count, "body.support");
    return NULL;
}

static const char *fault_in_intent(const yomp_character *character) {
    const yomp_intent *intent = &character->intent;
    const yomp_input *input = &intent->input;
    uint64_t buttons = intent->held | intent->latched | intent->down | intent->pressed | intent->released;
    REQUIRE(!(buttons >> (YOMP_STOCK_BUTTONS + YOMP_MAX_OWN_BUTTONS)), "intent.held");
    REQUIRE(input->move_x * input->move_x + input->move_y * input->move_y < 1 + AXIS_SLACK &&
                fabsf(input->rise) <= 1 && fabsf(input->pitch) <= 90,
            "intent.input");
    REQUIRE(vec3_dot(intent->direction, intent->direction) < 1 + AXIS_SLACK, "intent.direction");
    REQUIRE(yomp_find_carried(character, intent->weapon) >= 0, "intent.weapon");
    return NULL;
}

static const char *fault_in_animation(const yomp_animation *animation, int states) {
    REQUIRE(animation->count >= 1 && animation->count <= YOMP_MAX_BLENDED, "animation.count");
    for (int i = 0; i < YOMP_MAX_BLENDED; i++)
        REQUIRE(animation->states[i] < states, "animation.states");
    REQUIRE(animation->requested <= states, "animation.requested");
    REQUIRE(animation->foot <= 1, "animation.foot");
    return NULL;
}

static const char *fault_in_activity(const yomp_activity *activity, const yomp_saved_layout *hand,
                                     bool same_rules) {
    REQUIRE(activity->waiting_count <= YOMP_MAX_WAITING, "activity.waiting_count");
    REQUIRE(activity->inbox_count <= YOMP_MAX_INBOX, "activity.inbox_count");
    REQUIRE(activity->anchored <= 1, "activity.anchored");
    REQUIRE(has_name(yomp_zone_names, activity->hit_zone), "activity.hit_zone");
    REQUIRE(activity->refusal <= YOMP_BLOCKED, "activity.refusal");
    REQUIRE(vec3_dot(activity->last_direction, activity->last_direction) < 1 + AXIS_SLACK,
            "activity.last_direction");
    unsigned busy = 0;
    for (int slot = 0; slot < YOMP_MAX_SLOTS; slot++) {
        const yomp_running *running = &activity->slots[slot];
        if (!running->phase)
            continue;
        busy |= 1u << slot;
        REQUIRE(running->phase <= hand->spaces[YOMP_PHASES].count && running->length >= 0 &&
                    vec3_dot(running->direction, running->direction) < 1 + AXIS_SLACK,
                "activity.slots");
        REQUIRE(!same_rules ||
                    hand->kit->actions.items[yomp_phase_in(hand->kit, running)->action].slot == slot,
                "activity.slots");
    }
    REQUIRE(activity->busy == busy, "activity.busy");
    return NULL;
}

static const char *fault_in_loadout(const yomp_saved_state *saved, const yomp_character *character) {
    const yomp_loadout *loadout = &character->loadout;
    REQUIRE(loadout->count <= YOMP_MAX_CARRIED && loadout->in_hand < loadout->count, "loadout.count");
    int own_cells = 0;
    size_t cells = 0;
    for (int i = 0; i < loadout->count; i++) {
        const yomp_saved_layout *layout = yomp_find_layout(saved, character->profile, loadout->weapons[i]);
        REQUIRE(layout && yomp_find_carried(character, loadout->weapons[i]) == i, "loadout.weapons");
        if (i == 0)
            cells = (size_t)(own_cells = layout->spaces[YOMP_CHARACTER_CELLS].count);
        REQUIRE(layout->spaces[YOMP_CHARACTER_CELLS].count == own_cells, "loadout.weapons");
        REQUIRE(i != loadout->in_hand || loadout->hand_cells == cells, "loadout.hand_cells");
        cells += (size_t)layout->spaces[YOMP_WEAPON_CELLS].count;
    }
    REQUIRE(loadout->cell_count == cells && yomp_character_size(cells) <= saved->header.stride,
            "loadout.cell_count");
    for (size_t i = 0; i < cells; i++)
        REQUIRE(isfinite(character->cells[i]), "a var or a timer");
    return NULL;
}

static const char *fault_in_character(const yomp_world *world, const yomp_saved_state *saved,
                                      const yomp_character *character) {
    const char *fault = fault_in_loadout(saved, character);
    if (fault)
        return fault;
    REQUIRE(character->collides <= 1, "collides");
    const yomp_saved_layout *hand =
        yomp_find_layout(saved, character->profile, character->loadout.weapons[character->loadout.in_hand]);
    fault = fault_in_body(&character->body, world->level, saved->header.level_hash == world->level->hash);
    fault = fault ? fault : fault_in_intent(character);
    fault = fault ? fault : fault_in_animation(&character->animation, hand->spaces[YOMP_STATES].count);
    return fault ? fault : fault_in_activity(&character->activity, hand, saved->same_rules);
}

static const char *fault_in_figure(const char *bytes) {
    yomp_figure figure;
    memcpy(&figure, bytes, sizeof figure);
    REQUIRE(figure.play_count <= YOMP_MAX_PLAYS, "play_count");
    REQUIRE(figure.gesture_count <= YOMP_MAX_GESTURES, "gesture_count");
    REQUIRE(figure.aiming < YOMP_AIMS, "aiming");
    for (const yomp_play *play = figure.plays; play < figure.plays + figure.play_count; play++)
        REQUIRE(play->stance < YOMP_STANCES && play->heading < YOMP_HEADINGS, "plays");
    for (const yomp_gesture *each = figure.gestures; each < figure.gestures + figure.gesture_count; each++)
        REQUIRE(each->stance < YOMP_STANCES && each->aimed < YOMP_AIMS, "gestures");
    return NULL;
}

static const char *fault_in_item(const yomp_saved_state *saved, const char *bytes) {
    yomp_item item;
    memcpy(&item, bytes, sizeof item);
    REQUIRE(yomp_find_layout(saved, item.character, item.weapon), "weapon");
    REQUIRE(item.cell_count <= YOMP_MAX_ITEM_CELLS, "cell_count");
    return NULL;
}

static bool keeps_lengths(const yomp_transform *transform) {
    return is_axis(vec3_of(transform->x)) && is_axis(vec3_of(transform->y)) && is_axis(vec3_of(transform->z));
}

static const char *fault_in_thing(const char *bytes) {
    yomp_thing_state thing;
    memcpy(&thing, bytes, sizeof thing);
    REQUIRE(keeps_lengths(&thing.at), "at");
    REQUIRE(!thing.driven || keeps_lengths(&thing.goal), "goal");
    return NULL;
}

static bool check_list(const yomp_world *world, const yomp_saved_state *saved, part kind, const char *records,
                       uint32_t count, yomp_error *error) {
    for (uint32_t place = 0; place < count; place++, records += parts[kind].size) {
        if (!check_numbers(world, kind, records, place, error))
            return false;
        const char *fault = kind == FIGURES  ? fault_in_figure(records)
                            : kind == ITEMS  ? fault_in_item(saved, records)
                            : kind == THINGS ? fault_in_thing(records)
                                             : NULL;
        if (fault)
            return refuse(fault, kind, place, error);
    }
    return true;
}

static bool check_characters(const yomp_world *world, const yomp_saved_state *saved, yomp_id last_id,
                             yomp_error *error) {
    for (uint32_t place = 0, id = 0; place < saved->header.character_count; place++) {
        const yomp_character *character = yomp_saved_character(saved, place);
        if (!check_numbers(world, CHARACTERS, (const char *)character, place, error))
            return false;
        const char *fault = character->id <= id || character->id > last_id
                                ? "id"
                                : fault_in_character(world, saved, character);
        if (fault)
            return refuse(fault, CHARACTERS, place, error);
        id = character->id;
    }
    return true;
}

bool yomp_check_state(yomp_world *world, const yomp_saved_state *saved, yomp_error *error) {
    const yomp_snapshot_header *header = &saved->header;
    if (!has_bounds(world))
        return yomp_out_of_memory(error);
    yomp_totals totals;
    memcpy(&totals, saved->totals, offsetof(yomp_totals, failed_hooks));
    if (totals.tick > YOMP_LAST_TICK || totals.failed_hook_count > YOMP_MAX_FAILED_HOOKS ||
        header->character_count > YOMP_MAX_CHARACTERS || header->projectile_count > YOMP_MAX_PROJECTILES ||
        header->item_count > YOMP_MAX_ITEMS || header->figure_count > header->character_count ||
        header->gash_count > YOMP_MAX_STRUCK * header->character_count)
        return yomp_fail(error, "the snapshot is damaged: a count is out of range");
    return check_characters(world, saved, totals.last_id, error) &&
           check_list(world, saved, PROJECTILES, saved->projectiles, header->projectile_count, error) &&
           check_list(world, saved, ITEMS, saved->items, header->item_count, error) &&
           check_list(world, saved, FIGURES, saved->figures, header->figure_count, error) &&
           check_list(world, saved, THINGS, saved->things, header->thing_count, error);
}

bool yomp_is_sound_character(yomp_world *world, const yomp_character *character, size_t size) {
    if (size < sizeof *character || size != yomp_character_size(character->loadout.cell_count) ||
        !character->id || character->loadout.count > YOMP_MAX_CARRIED || !has_bounds(world))
        return false;
    yomp_saved_layout layouts[YOMP_MAX_CARRIED];
    for (int i = 0; i < character->loadout.count; i++) {
        layouts[i].kit = yomp_find_kit(world->rulebook, character->profile, character->loadout.weapons[i]);
        if (!layouts[i].kit)
            return false;
        memcpy(layouts[i].spaces, layouts[i].kit->spaces, sizeof layouts[i].spaces);
    }
    yomp_saved_state saved = {{.layout_count = character->loadout.count,
                               .level_hash = world->level->hash,
                               .stride = (uint32_t)size},
                              .layouts = layouts,
                              .same_rules = true};
    return check_numbers(world, CHARACTERS, (const char *)character, 0, NULL) &&
           !fault_in_character(world, &saved, character);
}

bool yomp_is_sound_projectile(yomp_world *world, const yomp_projectile *projectile) {
    return has_bounds(world) && check_numbers(world, PROJECTILES, (const char *)projectile, 0, NULL);
}

bool yomp_is_sound_thing(yomp_world *world, const yomp_thing_state *thing) {
    return has_bounds(world) && check_numbers(world, THINGS, (const char *)thing, 0, NULL) &&
           !fault_in_thing((const char *)thing);
}
