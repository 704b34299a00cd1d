// What a host or a script does to one character, between ticks.
#include "world/hits.h"
#include "world/recording.h"

#include <string.h>

/// A move input shorter than this has no direction that floats can keep.
#define LEAST_INPUT 1e-6f
#define FURTHEST_CAMERA 100.0f

static yomp_character *find(const yomp_world *world, yomp_id id, const yomp_kit **kit, yomp_error *error) {
    int64_t place = yomp_place_of(world, id, error);
    if (place < 0)
        return NULL;
    if (kit)
        *kit = yomp_kit_at(world, (uint32_t)place);
    return yomp_character_at(world, (uint32_t)place);
}

/// The same, for a call that may change it.
static yomp_character *rouse(yomp_world *world, yomp_id id, const yomp_kit **kit, yomp_error *error) {
    int64_t place = yomp_place_of(world, id, NULL);
    if (place >= 0)
        yomp_rouse(world, (uint32_t)place);
    return find(world, id, kit, error);
}

/// Hands on what a call between ticks has led to. That may move anyone, so the grid is stale on both sides.
static bool conclude(yomp_world *world, bool succeeded) {
    world->crowd.built = false;
    yomp_deliver(world);
    world->crowd.built = false;
    return succeeded;
}

/// A name's number in a kit, or -1 with an error that suggests the nearest.
static int require(const yomp_kit *kit, yomp_space space, const char *noun, const char *name,
                   yomp_error *error) {
    yomp_guess guess = {.wrong = name};
    int number = yomp_find_in(kit, space, name, &guess);
    if (number < 0)
        yomp_fail(error, "unknown %s '%s'%s", noun, name, yomp_guess_hint(&guess));
    return number;
}

bool yomp_character_read(const yomp_world *world, yomp_id id, yomp_character_state *state) {
    const yomp_kit *kit;
    const yomp_character *character = find(world, id, &kit, NULL);
    if (!character)
        return false;
    const yomp_body *body = &character->body;
    yomp_vec3 velocity = yomp_whole_velocity(body);
    *state = (yomp_character_state){
        .position = body->position,
        .previous_position = world->shadows.items[yomp_place_of(world, id, NULL)].previous,
        .eye = yomp_body_point(body, yomp_eye_offset(body, character->intent.input.yaw)),
        .velocity = axes_to_world(&body->axes, velocity),
        .up = body->axes.up,
        .right = body->axes.right,
        .turned = body->turned,
        .submergence = body->submergence,
        .riding = yomp_piece_name(world->level, body->support - 1),
        .ground_normal = axes_to_world(&body->axes, body->ground_normal),
        .facing = body->facing,
        .radius = body->radius,
        .height = body->height,
        .speed = yomp_body_speed(body),
        .lean = body->lean,
        .state_time = (float)(character->animation.ticks / world->clock.hz),
        .phase = character->animation.phase,
        .aim_fov = character->loadout.aim_fov,
        .camera_mask = kit->tuning.collision.camera,
        .team = character->team,
        .grounded = body->mode == YOMP_ON_GROUND,
        .moving = yomp_body_speed(body) > YOMP_MOVING_SPEED,
        .aiming = body->aiming,
        .character = kit->character,
        .weapon = kit->weapon,
        .stance = yomp_stance_names[body->stance],
        .gait = yomp_gait_names[body->gait],
        .mode = yomp_mode_names[body->mode],
        .surface = world->level->terrain.surfaces.items[body->surface].origin.name,
        .state = yomp_name_in(kit, YOMP_STATES, character->animation.states[0])};
    return true;
}

bool yomp_character_get_input(const yomp_world *world, yomp_id id, yomp_input *input) {
    const yomp_character *character = find(world, id, NULL, NULL);
    if (character)
        *input = character->intent.input;
    return character != NULL;
}

static yomp_vec3 direction_of(const yomp_input *input) {
    return vec3_turn(vec3(input->move_x, 0, 0 - input->move_y), yomp_turn_of(input->yaw));
}

static bool is_same(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

/// Whether setting this input would change no bit.
static bool has_taken(const yomp_character *character, const yomp_input *input) {
    const yomp_intent *intent = &character->intent;
    yomp_vec3 direction = direction_of(input);
    return is_same(input, &intent->input, sizeof *input) &&
           is_same(&direction, &intent->direction, sizeof direction) &&
           (vec3_is_zero(direction) ||
            is_same(&direction, &character->activity.last_direction, sizeof direction));
}

bool yomp_character_set_input(yomp_world *world, yomp_id id, const yomp_input *input, yomp_error *error) {
    yomp_character *character = find(world, id, NULL, error);
    if (!character)
        return false;
    if (!vec3_is_finite(vec3(input->move_x, input->move_y, input->rise)) ||
        !vec3_is_finite(vec3(input->yaw, input->pitch, 0)) || !vec3_is_finite(input->camera))
        return yomp_fail(error, "an input must be a finite number");
    // In doubles, so that a huge input keeps its direction. Adding 0 turns -0 into 0, for the hash's sake.
    double length = sqrt((double)input->move_x * input->move_x + (double)input->move_y * input->move_y);
    double scale = length < LEAST_INPUT ? 0 : 1 / (length > 1 + LEAST_INPUT ? length : 1);
    yomp_input taken = {
        (float)(input->move_x * scale) + 0.0f,       (float)(input->move_y * scale) + 0.0f,
        (float)yomp_wrap_degrees(input->yaw) + 0.0f, clamp_float(input->pitch, -90, 90) + 0.0f,
        clamp_float(input->rise, -1, 1) + 0.0f,      vec3_limit(input->camera, FURTHEST_CAMERA)};
    if (world->recorder && !has_taken(character, &taken))
        yomp_note_input(world, id, input, scale != 0);
    // Games give everyone's input on every tick, so the same again wakes nobody.
    if (scale != 0 || !is_same(&taken, &character->intent.input, sizeof taken))
        rouse(world, id, NULL, NULL);
    character->intent.input = taken;
    character->intent.direction = direction_of(&taken);
    if (scale != 0)
        character->activity.last_direction = character->intent.direction;
    return true;
}

bool yomp_knows_button(const yomp_world *world, const yomp_character *character, const char *button,
                       yomp_error *error) {
    const yomp_loadout *loadout = &character->loadout;
    for (int i = 0; i < YOMP_MAX_OWN_BUTTONS; i++)
        if (character->intent.own_buttons[i] == yomp_key_of(button))
            return true;
    for (int i = 0; i < loadout->count; i++)
        if (yomp_find_in(yomp_find_kit(world->rulebook, character->profile, loadout->weapons[i]),
                         YOMP_BUTTONS, button, NULL) >= 0)
            return true;
    const yomp_kit *kit = yomp_find_kit(world->rulebook, character->profile, character->intent.weapon);
    return require(kit, YOMP_BUTTONS, "button", button, error) >= 0;
}

/// A declared button takes whichever of the spare bits is idle. Returns 0 on a fault.
static uint32_t bit_for(const yomp_world *world, yomp_character *character, const char *button,
                        yomp_error *error) {
    yomp_intent *intent = &character->intent;
    int stock = yomp_find_name(yomp_button_names, button, NULL), idle = -1;
    if (stock >= 0)
        return 1u << stock;
    uint32_t in_use =
        (intent->held | intent->latched | intent->down | intent->released) >> YOMP_STOCK_BUTTONS;
    for (int i = YOMP_MAX_OWN_BUTTONS - 1; i >= 0; i--) {
        if (intent->own_buttons[i] == yomp_key_of(button))
            return 1u << (YOMP_STOCK_BUTTONS + i);
        idle = yomp_has_bit(in_use, i) ? idle : i;
    }
    if (!yomp_knows_button(world, character, button, error))
        return 0;
    if (idle < 0)
        return yomp_fail(error, "more than the limit of %d declared buttons are down at once",
                         YOMP_MAX_OWN_BUTTONS);
    intent->own_buttons[idle] = yomp_key_of(button);
    return 1u << (YOMP_STOCK_BUTTONS + idle);
}

bool yomp_character_hold(yomp_world *world, yomp_id id, const char *button, bool down, yomp_error *error) {
    yomp_character *character = find(world, id, NULL, error);
    uint32_t bit = character ? bit_for(world, character, button, error) : 0;
    if (!bit)
        return false;
    yomp_intent *intent = &character->intent;
    // Naming a declared button gives it a bit, even if it stays up.
    if (down != !!(intent->held & bit) || (!down && bit >> YOMP_STOCK_BUTTONS))
        YOMP_NOTE(world, YOMP_CALL_HOLD, id, .flags = down, .name = button);
    if (down != !!(intent->held & bit))
        rouse(world, id, NULL, NULL);
    intent->latched |= down ? bit & ~intent->held : 0;
    intent->held = down ? intent->held | bit : intent->held & ~bit;
    return true;
}

bool yomp_character_press(yomp_world *world, yomp_id id, const char *button, yomp_error *error) {
    yomp_character *character = rouse(world, id, NULL, error);
    uint32_t bit = character ? bit_for(world, character, button, error) : 0;
    if (!bit)
        return false;
    YOMP_NOTE(world, YOMP_CALL_PRESS, id, .name = button);
    character->intent.latched |= bit;
    return true;
}

bool yomp_character_equip(yomp_world *world, yomp_id id, const char *weapon, yomp_error *error) {
    const yomp_kit *kit;
    if (!rouse(world, id, &kit, error))
        return false;
    uint32_t place = (uint32_t)yomp_place_of(world, id, NULL);
    kit = yomp_load_kit(world->rulebook, kit->character_id, weapon, error);
    if (kit)
        YOMP_NOTE(world, YOMP_CALL_EQUIP, id, .name = weapon);
    bool carried = kit && yomp_carry(world, place, kit, NULL, error);
    if (carried)
        yomp_character_at(world, place)->intent.weapon = kit->weapon_key;
    return conclude(world, carried);
}

yomp_id yomp_character_drop(yomp_world *world, yomp_id id, const char *weapon, yomp_error *error) {
    const yomp_character *character = rouse(world, id, NULL, error);
    if (!character)
        return 0;
    int index = weapon ? yomp_find_carried(character, yomp_key_of(weapon)) : character->loadout.in_hand;
    if (index < 0)
        return yomp_fail(error, "it does not carry '%s'", weapon);
    uint32_t place = (uint32_t)yomp_place_of(world, id, NULL);
    int carried = character->loadout.count;
    // Its last weapon gives way to the one that characters spawn with.
    if (character->loadout.count == 1) {
        const yomp_kit *bare = yomp_load_kit(world->rulebook, yomp_kit_at(world, place)->character_id,
                                             yomp_default_spawn_def().weapon, error);
        if (!bare || !yomp_carry(world, place, bare, NULL, error))
            return conclude(world, false);
    }
    yomp_id item = yomp_drop(world, place, index, error);
    if (item || yomp_character_at(world, place)->loadout.count != carried)
        YOMP_NOTE(world, YOMP_CALL_DROP, id, .name = weapon ? weapon : "");
    conclude(world, true);
    return item;
}

bool yomp_character_pick_up(yomp_world *world, yomp_id id, yomp_id item, yomp_error *error) {
    int64_t place = yomp_place_of(world, id, error);
    bool taken = place >= 0 && conclude(world, yomp_pick_up(world, (uint32_t)place, item, error));
    if (taken)
        YOMP_NOTE(world, YOMP_CALL_PICK_UP, id, .count = item);
    return taken;
}

static yomp_actor *visit(yomp_world *world, yomp_id id, yomp_error *error) {
    int64_t place = yomp_place_of(world, id, error);
    return place < 0 ? NULL : yomp_visit(world, (uint32_t)place);
}

bool yomp_character_send(yomp_world *world, yomp_id id, const char *event, yomp_error *error) {
    yomp_actor *actor = visit(world, id, error);
    int number = actor ? require(actor->mover.facts.kit, YOMP_EVENTS, "event", event, error) : -1;
    if (number < 0)
        return conclude(world, false);
    YOMP_NOTE(world, YOMP_CALL_SEND, id, .name = event);
    yomp_raise(actor, number, (yomp_event){.position = actor->mover.body->position});
    return conclude(world, true);
}

bool yomp_character_apply(yomp_world *world, yomp_id id, const char *modifier, yomp_error *error) {
    const yomp_actor *actor = visit(world, id, error);
    int number = actor ? require(actor->mover.facts.kit, YOMP_MODIFIERS, "modifier", modifier, error) : -1;
    if (number < 0)
        return conclude(world, false);
    const yomp_modifier *timed = &actor->mover.facts.kit->modifiers.items[number];
    if (!timed->seconds)
        return conclude(world, yomp_fail(error, "the modifier '%s' has no 'seconds'", modifier));
    YOMP_NOTE(world, YOMP_CALL_APPLY, id, .name = modifier);
    yomp_start_modifier(&actor->mover.facts, timed);
    return conclude(world, true);
}

bool yomp_character_hurt(yomp_world *world, yomp_id id, double damage, yomp_id attacker, yomp_error *error) {
    const yomp_character *victim = find(world, id, NULL, error);
    const yomp_character *source = attacker ? find(world, attacker, NULL, error) : victim;
    if (!victim || !source)
        return false;
    if (!(fabs(damage) <= YOMP_MAX_DAMAGE))
        return yomp_fail(error, "damage must be a number within %g of 0", YOMP_MAX_DAMAGE);
    YOMP_NOTE(world, YOMP_CALL_HURT, id, attacker, .number = damage);
    yomp_hurt(world, (uint32_t)yomp_place_of(world, id, NULL),
              (yomp_blow){attacker, .damage = (float)damage, .point = victim->body.position,
                          .direction = vec3_unit(point_sub(victim->body.position, source->body.position))});
    return conclude(world, true);
}

bool yomp_character_teleport(yomp_world *world, yomp_id id, yomp_point at, yomp_error *error) {
    int64_t place = yomp_place_of(world, id, error);
    if (place < 0)
        return false;
    if (!point_in_range(at))
        return yomp_fail(error, "a position must be within %.0f km of the origin",
                         YOMP_MAX_COORDINATE / 1000);
    YOMP_NOTE(world, YOMP_CALL_TELEPORT, id, .point = at);
    yomp_place(&yomp_visit(world, (uint32_t)place)->mover, at);
    world->shadows.items[place].previous = at;
    return conclude(world, true);
}

bool yomp_character_push(yomp_world *world, yomp_id id, yomp_vec3 velocity, yomp_error *error) {
    yomp_character *character = rouse(world, id, NULL, error);
    if (!character)
        return false;
    if (!isfinite(vec3_length(velocity)))
        return yomp_fail(error, "a velocity must be finite");
    YOMP_NOTE(world, YOMP_CALL_PUSH, id, .point = {velocity.x, velocity.y, velocity.z});
    yomp_push(&character->body, axes_to_local(&character->body.axes, velocity));
    return true;
}

bool yomp_character_enter(yomp_world *world, yomp_id id, const char *state, yomp_error *error) {
    const yomp_kit *kit;
    yomp_character *character = rouse(world, id, &kit, error);
    int number = character ? require(kit, YOMP_STATES, "state", state, error) : -1;
    if (number < 0)
        return false;
    YOMP_NOTE(world, YOMP_CALL_ENTER, id, .name = state);
    character->animation.requested = (uint8_t)(number + 1);
    return true;
}

/// Just enough to reach the cells, with no rule evaluated.
static const yomp_var *find_var(const yomp_world *world, yomp_id id, const char *name, yomp_facts *facts,
                                yomp_error *error) {
    yomp_character *character = find(world, id, &facts->kit, error);
    int number = character ? require(facts->kit, YOMP_VARS, "var", name, error) : -1;
    if (number < 0)
        return NULL;
    facts->cells[YOMP_OF_CHARACTER] = character->cells;
    facts->cells[YOMP_OF_WEAPON] = character->cells + character->loadout.hand_cells;
    facts->time = yomp_world_time(world);
    return &facts->kit->vars.items[number];
}

bool yomp_character_get_var(const yomp_world *world, yomp_id id, const char *name, double *value,
                            yomp_error *error) {
    yomp_facts facts = {0};
    const yomp_var *var = find_var(world, id, name, &facts, error);
    if (var)
        *value = *yomp_cell_in(&facts, var->cell);
    return var != NULL;
}

bool yomp_character_set_var(yomp_world *world, yomp_id id, const char *name, double value,
                            yomp_error *error) {
    yomp_facts facts = {0};
    const yomp_var *var = find_var(world, id, name, &facts, error);
    if (!var)
        return false;
    if (isnan(value))
        return yomp_fail(error, "the var '%s' cannot be set to NaN", name);
    YOMP_NOTE(world, YOMP_CALL_SET_VAR, id, .flags = var->boolean, .name = name, .number = value);
    rouse(world, id, NULL, NULL);
    yomp_set_var(&facts, var, value);
    return true;
}

bool yomp_character_action(const yomp_world *world, yomp_id id, const char *slot, const char **action,
                           const char **phase, yomp_error *error) {
    const yomp_kit *kit;
    const yomp_character *character = find(world, id, &kit, error);
    int number = character ? require(kit, YOMP_SLOTS, "slot", slot, error) : -1;
    if (number < 0)
        return false;
    const yomp_phase *running = yomp_phase_in(kit, &character->activity.slots[number]);
    *action = running ? yomp_name_in(kit, YOMP_ACTIONS, running->action) : NULL;
    *phase = running ? running->name : NULL;
    return true;
}
