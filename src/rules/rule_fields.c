// The field table of a profile's rules: vars, modifiers, effects, actions and the animation graph.
#include "rules/compiler.h"

#define FORMULA(member, units, least, most, text)                                                            \
    YOMP_FIELD(member, formula, text), .unit = (units), YOMP_RANGE(0, least, most)
#define NUMBER(member, units, default_value, least, most, text)                                              \
    YOMP_FIELD(member, float, text), .unit = (units), YOMP_RANGE(default_value, least, most)
#define PART(outer, member, kind, text)                                                                      \
    .name = #member, .type = &yomp_##kind##_type,                                                            \
    .offset = offsetof(RECORD, outer) + offsetof(yomp_##outer, member), .help = (text)

/// No var is larger, so every whole value that one can hold is exact.
#define VAR_LIMIT 1e15

static void finish_var(yomp_reader *reader, const yomp_value *table, void *out) {
    yomp_var *var = out;
    var->boolean = var->start && var->start->type == YOMP_BOOLEAN;
    if (var->boolean) {
        *var = (yomp_var){var->origin, .max = 1, .first_value = var->start->boolean, .boolean = true};
        if (table->entry_count > 1)
            yomp_fault(reader, table, "%s is true or false, so it takes only 'start'", reader->place);
    } else if (var->min > var->max) {
        yomp_fault(reader, table, "%s has its min of %g above its max of %g", reader->place, var->min,
                   var->max);
    } else if (var->start) {
        size_t outer = yomp_reader_enter(reader, "start");
        yomp_field range = {YOMP_RANGE(0, var->min, var->max)};
        // A lower max in a child brings an inherited start down with it.
        const yomp_value *max = yomp_entry(table, "max");
        if (max && max->overrides && max->source != var->start->source)
            range.high = VAR_LIMIT;
        var->first_value = min_double(yomp_read_number(reader, &range, var->start), var->max);
        reader->place[outer] = '\0';
    } else {
        var->first_value = clamp_double(0, var->min, var->max);
    }
    yomp_compiler *compiler = yomp_compiler_of(reader);
    var->cell = yomp_cell_for(compiler, "vars", var->origin.name, "");
    if (var->regen_delay > 0)
        var->regen_from = yomp_cell_for(compiler, "vars", var->origin.name, "regen_delay");
    if (var->pool && var->cell.owner == YOMP_OF_CHARACTER)
        yomp_fault(reader, table, "%s is the character's, so all its weapons share it without a pool",
                   reader->place);
}

static void finish_modifier(yomp_reader *reader, const yomp_value *table, void *out) {
    yomp_modifier *modifier = out;
    (void)table;
    if (modifier->seconds)
        modifier->ends =
            yomp_cell_for(yomp_compiler_of(reader), "modifiers", modifier->origin.name, "seconds");
}

static void finish_move(yomp_reader *reader, const yomp_value *table, void *out) {
    const yomp_motion *move = out;
    if (!move->distance == !move->speed)
        yomp_fault(reader, table, "%s needs either 'distance' or 'speed'", reader->place);
}

/// For rays and projectiles, whose harm follows their origin.
static void finish_shot(yomp_reader *reader, const yomp_value *table, void *out) {
    const yomp_harm *harm = (const yomp_harm *)((const yomp_origin *)out + 1);
    if (harm->falloff != 1 && harm->falloff_to <= 0)
        yomp_fault(reader, table, "%s has a falloff, so it needs 'falloff_to'", reader->place);
    else if (harm->falloff_to < harm->falloff_from)
        yomp_fault(reader, table, "%s has its falloff_to before its falloff_from", reader->place);
}

static void finish_effect(yomp_reader *reader, const yomp_value *table, void *out) {
    yomp_compiler *compiler = yomp_compiler_of(reader);
    const yomp_effect *effect = out;
    compiler->kit->swaps_by_action |= effect->swap;
    for (int i = 0; i < effect->apply.count + effect->remove.count; i++) {
        int number =
            i < effect->apply.count ? effect->apply.items[i] : effect->remove.items[i - effect->apply.count];
        const char *name = yomp_name_in(compiler->kit, YOMP_MODIFIERS, number);
        if (!yomp_entry(yomp_entry(yomp_entry(compiler->table, "modifiers"), name), "seconds"))
            yomp_fault(reader, table, "%s times the modifier '%s', which has no 'seconds'", reader->place,
                       name);
    }
}

static void finish_phase(yomp_reader *reader, const yomp_value *table, void *out) {
    const yomp_phase *phase = out;
    if (!phase->seconds && (phase->blade || (phase->move && phase->move->distance)))
        yomp_fault(reader, table, "%s needs 'seconds' for its %s", reader->place,
                   phase->blade ? "blade" : "move (a blink takes no time)");
}

static void finish_action(yomp_reader *reader, const yomp_value *table, void *out) {
    yomp_compiler *compiler = yomp_compiler_of(reader);
    yomp_action *action = out;
    const char *name = action->rule.origin.name;
    if (!action->phases.count)
        yomp_fault(reader, table, "%s needs at least one phase", reader->place);
    if (action->on.kind == YOMP_ON_NOTHING && !action->rule.when && !action->after)
        yomp_fault(reader, table, "%s needs 'on' or 'when', or it would always be starting", reader->place);
    if (action->cooldown)
        action->ready_at = yomp_cell_for(compiler, "actions", name, "cooldown");
    action->claims = 1u << action->slot | (action->slot == YOMP_SLOT_FULL ? 1u << YOMP_SLOT_UPPER : 0);
    action->of_weapon = yomp_entry(yomp_entry(compiler->weapon, "actions"), name) != NULL;
    action->first_phase = compiler->kit->spaces[YOMP_PHASES].count;
    for (int i = 0; i < action->phases.count && !reader->failed; i++) {
        yomp_phase *phase = &action->phases.items[i];
        const yomp_value *given = &yomp_entry(table, "phases")->children[i];
        yomp_text whole = {0};
        yomp_text_print(&whole, "%s.%s", name, phase->name);
        const char *full_name = yomp_reader_name(reader, yomp_text_whole(&whole));
        if (yomp_declare(compiler, YOMP_PHASES, full_name, given) != action->first_phase + i)
            yomp_fault(reader, given, "%s has two phases named '%s'", reader->place, phase->name);
        yomp_text_free(&whole);
        if (!yomp_entry(given, "priority"))
            phase->priority = action->rule.priority;
        phase->action = yomp_find_in(compiler->kit, YOMP_ACTIONS, name, NULL);
    }
}

static void finish_trigger(yomp_reader *reader, const yomp_value *table, void *out) {
    const yomp_trigger *trigger = out;
    if (trigger->on.kind == YOMP_ON_NOTHING && !trigger->rule.when)
        yomp_fault(reader, table, "%s needs 'on' or 'when'", reader->place);
}

static void finish_transition(yomp_reader *reader, const yomp_value *table, void *out) {
    yomp_transition *transition = out;
    (void)reader;
    transition->key = yomp_key_of(transition->rule.origin.name);
    if (!yomp_entry(table, "blend"))
        transition->blend = -1;
}

static const char *const directions[] = {"input", "last_input", "facing", "view", "up", "anchor", NULL};

// clang-format off
#define RULE_FIELDS \
    {PART(rule, when, condition, "Must hold.")}, \
    {PART(rule, priority, whole, "Higher is tried first; ties go by name."), YOMP_RANGE(0, -1000000, 1000000)}
#define HARM_FIELDS \
    {PART(harm, damage, formula, "Before falloff and the target's `hurt`."), YOMP_RANGE(0, -1e9, 1e9)}, \
    {PART(harm, knockback, float, "Speed given to the target."), .unit = "m/s", YOMP_RANGE(0, 0, 500)}
#define FALLOFF_FIELDS \
    {PART(harm, falloff_from, float, "Damage is whole up to this distance."), .unit = "m", YOMP_RANGE(0, 0, 10000)}, \
    {PART(harm, falloff_to, float, "It falls in a straight line until this one."), .unit = "m", YOMP_RANGE(0, 0, 10000)}, \
    {PART(harm, falloff, float, "The share that is left from there on."), YOMP_RANGE(1, 0, 1)}
#define DIRECTION_FIELD \
    {YOMP_FIELD(direction, choice, "With no input, `input` is where the body faces."), .choices = directions}

#define RECORD yomp_var
static const yomp_field var_fields[] = {
    {YOMP_FIELD(start, raw, "A number, or true or false; 0 without it. Giving it leaves an inherited `pool`."), .excludes = "pool"},
    {YOMP_FIELD(min, double, "The least that it holds."), YOMP_RANGE(0, -VAR_LIMIT, VAR_LIMIT)},
    {YOMP_FIELD(max, double, "The most."), YOMP_RANGE(VAR_LIMIT, -VAR_LIMIT, VAR_LIMIT)},
    {YOMP_FIELD(regen, double, "Gained each second; negative to drain."), .unit = "/s", YOMP_RANGE(0, -1e9, 1e9)},
    {YOMP_FIELD(regen_delay, double, "The pause after it was moved the other way."), .unit = "s", YOMP_RANGE(0, 0, YOMP_MAX_SECONDS)},
    {YOMP_FIELD(pool, string, "Carried weapons whose vars name the same pool share one value. Give them one range.")},
    {0}};
const yomp_record yomp_var_record = {"var", sizeof(RECORD), var_fields, finish_var};
#undef RECORD

#define RECORD yomp_modifier
static const yomp_field modifier_fields[] = {
    {FORMULA(seconds, "s", 0, YOMP_MAX_SECONDS, "With it, the modifier lasts this long after an effect applies it.")},
    {YOMP_FIELD(when, condition, "In force only while this holds.")},
    {YOMP_FIELD(add, changes, "Added to fields, as `{ jump = { air_jumps = 1 } }`.")},
    {YOMP_FIELD(scale, changes, "Multiplies fields. One value for `speed` or `noise` changes all of it.")},
    {0}};
const yomp_record yomp_modifier_record = {"modifier", sizeof(RECORD), modifier_fields, finish_modifier};
static const yomp_record phase_modifier_record = {"phase modifier", sizeof(RECORD), modifier_fields + 1, NULL};
#undef RECORD

#define RECORD yomp_rays
static const yomp_field rays_fields[] = {
    {YOMP_FIELD(count, whole, "Rays in one shot."), YOMP_RANGE(1, 1, 256)},
    {FORMULA(spread, "degrees", 0, 90, "The most that a ray strays from the aim.")},
    {NUMBER(range, "m", 100, 0, 10000, "From the muzzle.")},
    HARM_FIELDS, FALLOFF_FIELDS, {0}};
static const yomp_record rays_record = {"rays", sizeof(RECORD), rays_fields, finish_shot};
#undef RECORD

#define RECORD yomp_launch
static const yomp_field projectile_fields[] = {
    {FORMULA(speed, "m/s", 0, 1000, "At the muzzle."), .required = true},
    {FORMULA(spread, "degrees", 0, 90, "The most that it strays from the aim.")},
    {NUMBER(loft, "degrees", 0, -90, 90, "Thrown this far above the aim.")},
    {NUMBER(gravity_scale, NULL, 1, 0, 100, "Times the map's gravity.")},
    {FORMULA(fuse, "s", 0, 600, "With it, the projectile bounces until this runs out; without, it ends on its first hit.")},
    {NUMBER(bounce, NULL, 0.4, 0, 1, "Share of its speed that a bounce keeps.")},
    {NUMBER(blast, "m", 0, 0, 1000, "With it, the damage goes to all in sight within this radius of where it ends.")},
    HARM_FIELDS, FALLOFF_FIELDS, {0}};
static const yomp_record projectile_record = {"projectile", sizeof(RECORD), projectile_fields, finish_shot};
#undef RECORD

#define RECORD yomp_blade
static const yomp_field blade_fields[] = {
    {YOMP_FIELD(path, path, "Of the tip, evenly over the phase: right, up and back of the eye, as the body faces. Without it, the tip and the hilt come from the clip."), .unit = "m", YOMP_RANGE(0, -20, 20)},
    {YOMP_FIELD(hilt, vector, "The blade's other end, in the same frame."), .unit = "m", YOMP_RANGE(0, -20, 20)},
    {NUMBER(radius, "m", 0.1, 0.01, 5, "Half its thickness.")},
    HARM_FIELDS, {0}};
static const yomp_record blade_record = {"blade", sizeof(RECORD), blade_fields, NULL};
#undef RECORD

#define RECORD yomp_motion
static const yomp_field impulse_fields[] = {
    {FORMULA(speed, "m/s", -500, 500, "Added to the velocity."), .required = true},
    DIRECTION_FIELD, {0}};
static const yomp_record impulse_record = {"impulse", sizeof(RECORD), impulse_fields, NULL};
static const yomp_field blink_fields[] = {
    {FORMULA(distance, "m", -1000, 1000, "Or as far as the capsule fits."), .required = true},
    DIRECTION_FIELD, {0}};
static const yomp_record blink_record = {"blink", sizeof(RECORD), blink_fields, NULL};
static const yomp_field move_fields[] = {
    {FORMULA(distance, "m", -1000, 1000, "Covered over the phase's `seconds`, in the direction taken at its start.")},
    {YOMP_FIELD(curve, curve, "Shares of that distance at even times, from 0; a straight line without it."), YOMP_RANGE(0, -10, 10)},
    {FORMULA(speed, "m/s", -500, 500, "Instead, for as long as the phase lasts, in the direction as it changes.")},
    DIRECTION_FIELD, {0}};
static const yomp_record move_record = {"move", sizeof(RECORD), move_fields, finish_move};
#undef RECORD

#define RECORD yomp_effect
static const yomp_field effect_fields[] = {
    {YOMP_FIELD(when, condition, "Nothing happens unless this holds.")},
    {YOMP_FIELD(set, amounts, "Sets vars. Every expression of an effect sees the values from before it.")},
    {YOMP_FIELD(add, amounts, "Adds to vars.")},
    {YOMP_FIELD(emit, references, "Events."), .space = YOMP_EVENTS},
    {YOMP_FIELD(apply, references, "Starts timed modifiers, or starts them again."), .space = YOMP_MODIFIERS},
    {YOMP_FIELD(remove, references, "Ends them."), .space = YOMP_MODIFIERS},
    {FORMULA(noise, "m", 0, 10000, "Makes a noise with this range.")},
    {YOMP_FIELD(rays, option, "Shoots at what lies under the crosshair."), .record = &rays_record},
    {YOMP_FIELD(projectile, option, "Launches one toward it."), .record = &projectile_record},
    {FORMULA(anchor, "m", 0, 10000, "Remembers the point of the level under the crosshair, if it is this near.")},
    {YOMP_FIELD(stop, flag, "Zeroes the velocity, before any impulse.")},
    {YOMP_FIELD(impulse, option, "Pushes the body."), .record = &impulse_record},
    {YOMP_FIELD(blink, option, "Moves the body at once, and stops it."), .record = &blink_record},
    {YOMP_FIELD(swap, flag, "Takes the weapon asked for in hand. With no such effect anywhere, equipping is immediate.")},
    {YOMP_FIELD(interact, flag, "Uses the marker in focus, or picks up the weapon in focus.")},
    {YOMP_FIELD(respawn, flag, "Goes back to where it spawned.")},
    {0}};
static const yomp_record effect_record = {"effect", sizeof(RECORD), effect_fields, finish_effect};
#undef RECORD

#define RECORD yomp_trigger
static const yomp_field trigger_fields[] = {
    {YOMP_FIELD(on, cue, "An event. Without it, the trigger is tried each tick."), .space = YOMP_EVENTS},
    RULE_FIELDS,
    {YOMP_FIELD(effect, option, "What happens."), .record = &effect_record, .required = true},
    {0}};
const yomp_record yomp_trigger_record = {"trigger", sizeof(RECORD), trigger_fields, finish_trigger};
#undef RECORD

#define RECORD yomp_phase
static const yomp_field phase_fields[] = {
    {YOMP_FIELD(name, string, "Unique in its action."), .required = true},
    {FORMULA(seconds, "s", 0, YOMP_MAX_SECONDS, "Its length, worked out as it starts.")},
    {YOMP_FIELD(when, condition, "The phase is skipped unless this holds.")},
    {YOMP_FIELD(wait_while, condition, "Once its time is up, it goes on while this holds.")},
    {YOMP_FIELD(repeat_while, condition, "Once it has finished, it starts again if this holds.")},
    {YOMP_FIELD(enter, option, "Happens as it starts."), .record = &effect_record},
    {YOMP_FIELD(finish, option, "Happens as it ends, unless it was interrupted."), .record = &effect_record},
    {YOMP_FIELD(modifier, option, "In force while it lasts."), .record = &phase_modifier_record},
    {YOMP_FIELD(lock, lock, "Input ignored while it lasts: buttons, `move`, `turn` or `all`.")},
    {YOMP_FIELD(tags, mask, "True in conditions while it lasts."), .space = YOMP_TAGS},
    {YOMP_FIELD(move, option, "Moves the body, with collision."), .record = &move_record},
    {YOMP_FIELD(blade, option, "Sweeps a blade, which hits each target once."), .record = &blade_record},
    {YOMP_FIELD(priority, whole, "What a rival must exceed meanwhile; the action's own without it."), YOMP_RANGE(0, -1000000, 1000000)},
    {YOMP_FIELD(interruptible, flag, "False keeps out even higher priorities."), .preset = 1},
    {YOMP_FIELD(cancel, mask, "Actions that may cut in, whatever their priority."), .space = YOMP_ACTIONS},
    {YOMP_FIELD(clip, text, "A key of the layer, or a clip of the rig. It lasts until a later phase names another.")},
    {0}};
static const yomp_record phase_record = {"phase", sizeof(RECORD), phase_fields, finish_phase};
#undef RECORD

#define RECORD yomp_action
static const yomp_field action_fields[] = {
    {YOMP_FIELD(on, cue, "A button, an event, or `{ hold = }`, `{ release = }`, `{ event = }`. Without it, each tick."), .space = YOMP_BUTTONS},
    RULE_FIELDS,
    {YOMP_FIELD(slot, reference, "`upper` without it. `full` claims `upper` too."), .space = YOMP_SLOTS},
    {YOMP_FIELD(cost, amounts, "Needed to start, and spent then.")},
    {FORMULA(cooldown, "s", 0, YOMP_MAX_SECONDS, "From one start to the next.")},
    {NUMBER(buffer, "s", 0, 0, 10, "A press waits this long for the action to become possible.")},
    {YOMP_FIELD(after, mask, "It starts only while one of these runs: the next link of a combo."), .space = YOMP_ACTIONS},
    {YOMP_FIELD(force, flag, "Its priority beats even a phase that is not interruptible.")},
    {YOMP_FIELD(cancel_when, condition, "Interrupts it.")},
    {YOMP_FIELD(interrupted, option, "Happens if it is interrupted."), .record = &effect_record},
    {YOMP_FIELD(phases, list, "In order."), .record = &phase_record, .high = YOMP_MAX_PHASES, .required = true},
    {0}};
const yomp_record yomp_action_record = {"action", sizeof(RECORD), action_fields, finish_action};
#undef RECORD

#define RECORD yomp_state
static const yomp_field state_fields[] = {
    {NUMBER(blend, "s", 0.15, 0, 10, "Time to blend in, where the transition gives none.")},
    {0}};
const yomp_record yomp_state_record = {"state", sizeof(RECORD), state_fields, NULL};
#undef RECORD

#define RECORD yomp_transition
static const yomp_field transition_fields[] = {
    {YOMP_FIELD(from, references, "States; any other than `to` without it."), .space = YOMP_STATES},
    {YOMP_FIELD(to, reference, "A state."), .space = YOMP_STATES, .required = true},
    RULE_FIELDS,
    {YOMP_FIELD(blend, float, "Time to blend; the state's own without it."), .unit = "s", YOMP_RANGE(0.15, 0, 10)},
    {0}};
const yomp_record yomp_transition_record = {"transition", sizeof(RECORD), transition_fields, finish_transition};
// clang-format on
