// Compiles a kit: declare the names, read the fields, then check and index what spans them.
#include "rules/compiler.h"

#include <string.h>

/// The gravity in which a jump's speed and height are taken to correspond.
#define STANDARD_GRAVITY 9.81f

static const yomp_value *given(const yomp_compiler *compiler, const char *group, const char *key) {
    const yomp_value *value = yomp_entry(yomp_entry(compiler->table, group), key);
    return value && !yomp_is_false(value) ? value : NULL;
}

/// Expressions need to know each var's type and cell.
static void read_vars_first(yomp_compiler *compiler) {
    const yomp_value *vars = yomp_entry(compiler->table, "vars");
    const yomp_field *field = yomp_find_field(&yomp_profile_record, "vars", NULL);
    if (!vars || yomp_is_false(vars))
        return;
    yomp_reader_enter(&compiler->reader, "vars");
    field->type->read(&compiler->reader, field, vars, &compiler->kit->vars);
    compiler->reader.place[0] = '\0';
    compiler->vars = compiler->kit->vars.items;
}

/// A weapon shares the character's cells, so it cannot take one away.
static void check_vars_stay(yomp_compiler *compiler) {
    const yomp_value *vars = yomp_entry(compiler->weapon, "vars");
    for (int i = 0; vars && vars->type == YOMP_TABLE && i < vars->entry_count; i++) {
        const yomp_value *var = yomp_entry_at(vars, i);
        const yomp_value *own = yomp_entry(yomp_entry(compiler->character, "vars"), var->key);
        if (yomp_is_false(var) && own && !yomp_is_false(own))
            yomp_fault(&compiler->reader, var, "a weapon cannot remove the character's var '%s'", var->key);
    }
}

/// A gate may be there only for `why` to explain, so one that nothing asks is a fault only if it looks
/// misspelt.
static void check_gates(yomp_compiler *compiler) {
    const yomp_kit *kit = compiler->kit;
    for (int i = 0; i < kit->gates.count; i++) {
        const char *name = kit->gates.items[i].origin.name;
        yomp_guess guess = {.wrong = name};
        const yomp_value *gate = yomp_entry(yomp_entry(compiler->table, "gates"), name);
        if (kit->gates.items[i].used || gate->overrides || yomp_find_name(yomp_gate_names, name, &guess) >= 0)
            continue;
        for (int other = 0; other < kit->gates.count; other++)
            if (kit->gates.items[other].used)
                yomp_guess_offer(&guess, kit->gates.items[other].origin.name);
        if (guess.best[0] && guess.distance <= 2 && strlen(name) > 3)
            yomp_fault(&compiler->reader, gate, "nothing asks the gate '%s'%s", name,
                       yomp_guess_hint(&guess));
    }
}

static void check_body(yomp_compiler *compiler) {
    const yomp_body_tuning *body = &compiler->kit->tuning.body;
    if (body->height < 2 * body->radius)
        yomp_fault(&compiler->reader, yomp_entry(compiler->table, "body"),
                   "body.height is %g, which is less than twice body.radius of %g", body->height,
                   body->radius);
    if (!compiler->kit->states.count)
        yomp_fault(&compiler->reader, compiler->character, "the character needs at least one of 'states'");
}

/// Gives the jump both a speed and a height, so that a modifier may change either.
static void complete_jump(yomp_compiler *compiler) {
    yomp_kit *kit = compiler->kit;
    yomp_jump_tuning *jump = &kit->tuning.jump;
    const yomp_value *speed = given(compiler, "jump", "speed"), *height = given(compiler, "jump", "height");
    const yomp_value *scale = yomp_entry(height, "scale");
    if (speed && height && speed->type == YOMP_NUMBER && height->type == YOMP_NUMBER)
        yomp_fault(&compiler->reader, height, "jump takes 'speed' or 'height', not both");
    // A scale of the one that was not inherited scales the jump all the same.
    kit->jumps_by_height = height && !scale;
    if (scale)
        jump->speed *= sqrtf(max_float((float)scale->number, 0));
    scale = yomp_entry(speed, "scale");
    if (scale && kit->jumps_by_height)
        jump->height *= (float)(scale->number * scale->number);
    float gravity = STANDARD_GRAVITY * max_float(kit->tuning.gravity_scale, 0.01f);
    if (kit->jumps_by_height)
        jump->speed = sqrtf(2 * gravity * jump->height);
    else
        jump->height = jump->speed * jump->speed / (2 * gravity);
}

static yomp_references room_for(yomp_compiler *compiler, int count) {
    return (yomp_references){yomp_reader_take(&compiler->reader, (size_t)count, sizeof(int)), 0};
}

/// The numbers of `count` rules, `size` bytes apart and already in order of name, by falling priority.
static yomp_references by_priority(yomp_compiler *compiler, const void *rules, int count, size_t size) {
    yomp_references order = room_for(compiler, count);
    const char *bytes = rules;
    for (; order.items && order.count < count; order.count++) {
        int priority = ((const yomp_rule *)(bytes + (size_t)order.count * size))->priority,
            place = order.count;
        for (; place &&
               ((const yomp_rule *)(bytes + (size_t)order.items[place - 1] * size))->priority < priority;
             place--)
            order.items[place] = order.items[place - 1];
        order.items[place] = order.count;
    }
    return order;
}

#define BY_PRIORITY(compiler, list) by_priority(compiler, (list).items, (list).count, sizeof *(list).items)

static bool leaves(const yomp_transition *transition, int state) {
    for (int i = 0; i < transition->from.count; i++)
        if (transition->from.items[i] == state)
            return true;
    return !transition->from.items && transition->to != state;
}

static void index_graph(yomp_compiler *compiler) {
    yomp_kit *kit = compiler->kit;
    yomp_references order = BY_PRIORITY(compiler, kit->transitions);
    kit->turn_state = yomp_find_in(kit, YOMP_STATES, "turn", NULL);
    for (int number = 0; number < kit->states.count; number++) {
        yomp_references exits = room_for(compiler, order.count);
        for (int i = 0; exits.items && i < order.count; i++)
            if (leaves(&kit->transitions.items[order.items[i]], number))
                exits.items[exits.count++] = order.items[i];
        kit->states.items[number].exits = exits;
    }
    for (int i = 0; i < kit->transitions.count; i++) {
        yomp_transition *transition = &kit->transitions.items[i];
        if (transition->blend < 0)
            transition->blend = kit->states.items[transition->to].blend;
    }
}

static void index_actions(yomp_compiler *compiler) {
    yomp_kit *kit = compiler->kit;
    kit->action_order = BY_PRIORITY(compiler, kit->actions);
    kit->eager_actions = room_for(compiler, kit->actions.count);
    kit->phases =
        yomp_reader_take(&compiler->reader, (size_t)kit->spaces[YOMP_PHASES].count, sizeof(yomp_phase *));
    for (int i = 0; !compiler->reader.failed && i < kit->actions.count; i++) {
        const yomp_action *action = &kit->actions.items[kit->action_order.items[i]];
        if (action->on.kind == YOMP_ON_NOTHING)
            kit->eager_actions.items[kit->eager_actions.count++] = kit->action_order.items[i];
        else if (action->on.kind == YOMP_ON_EVENT)
            kit->heard[action->on.number] = true;
        else
            kit->cue_buttons |= 1ull << action->on.number;
        for (int phase = 0; phase < action->phases.count; phase++)
            kit->phases[action->first_phase + phase] = &action->phases.items[phase];
    }
}

static void index_triggers(yomp_compiler *compiler) {
    yomp_kit *kit = compiler->kit;
    yomp_references order = BY_PRIORITY(compiler, kit->triggers);
    kit->eager_triggers = room_for(compiler, order.count);
    kit->event_triggers = room_for(compiler, order.count);
    for (int i = 0; !compiler->reader.failed && i < order.count; i++) {
        yomp_cue on = kit->triggers.items[order.items[i]].on;
        yomp_references *list = on.kind == YOMP_ON_EVENT ? &kit->event_triggers : &kit->eager_triggers;
        list->items[list->count++] = order.items[i];
        if (on.kind == YOMP_ON_EVENT)
            kit->heard[on.number] = true;
    }
}

static void index_vars_and_gates(yomp_compiler *compiler) {
    yomp_kit *kit = compiler->kit;
    kit->regenerating = room_for(compiler, kit->vars.count);
    for (int i = 0; kit->regenerating.items && i < kit->vars.count; i++)
        if (kit->vars.items[i].regen != 0)
            kit->regenerating.items[kit->regenerating.count++] = i;
    for (int gate = 0; gate < YOMP_ENGINE_GATES; gate++) {
        int number = yomp_find_in(kit, YOMP_GATES, yomp_gate_names[gate], NULL);
        kit->engine_gates[gate] = number < 0 ? NULL : &kit->gates.items[number];
    }
}

static void make_room_for_coverage(yomp_compiler *compiler) {
    yomp_kit *kit = compiler->kit;
    const int counts[] = {kit->states.count, kit->transitions.count, kit->spaces[YOMP_PHASES].count};
    for (int kind = 0; kind < YOMP_COVERED_KINDS; kind++)
        kit->reached[kind] = yomp_reader_take(&compiler->reader, (size_t)counts[kind], sizeof **kit->reached);
}

static void compile(yomp_compiler *compiler) {
    yomp_reader *reader = &compiler->reader;
    yomp_kit *kit = compiler->kit;
    yomp_declare_names(compiler);
    kit->gates.count = kit->spaces[YOMP_GATES].count;
    kit->gates.items = compiler->gates =
        yomp_reader_take(reader, (size_t)kit->gates.count, sizeof(yomp_gate));
    kit->heard = yomp_reader_take(reader, (size_t)kit->spaces[YOMP_EVENTS].count, sizeof(bool));
    read_vars_first(compiler);
    check_vars_stay(compiler);
    yomp_read_record(reader, &yomp_profile_record, compiler->table, kit);
    if (reader->failed)
        return;
    check_body(compiler);
    check_gates(compiler);
    yomp_complete_layer(compiler);
    complete_jump(compiler);
    yomp_derive_tuning(&kit->tuning);
    index_graph(compiler);
    index_actions(compiler);
    index_triggers(compiler);
    make_room_for_coverage(compiler);
    index_vars_and_gates(compiler);
    const yomp_value *aim = yomp_entry(compiler->weapon, "aim");
    kit->can_aim = aim && !yomp_is_false(aim);
}

yomp_kit *yomp_compile_kit(yomp_reader *reader, yomp_profile character, yomp_profile weapon) {
    yomp_compiler compiler = {.reader = *reader, .character = character.table, .weapon = weapon.table};
    compiler.table = yomp_merge(&compiler.reader, &yomp_profile_record, character.table, weapon.table, true);
    yomp_kit *kit = compiler.kit = yomp_reader_take(&compiler.reader, 1, sizeof *kit);
    if (kit) {
        kit->character = yomp_reader_name(&compiler.reader, character.name);
        kit->weapon = yomp_reader_name(&compiler.reader, weapon.name);
        kit->character_id = yomp_reader_name(&compiler.reader, character.id);
        kit->weapon_id = yomp_reader_name(&compiler.reader, weapon.id);
        kit->character_key = yomp_key_of(character.id);
        kit->weapon_key = yomp_key_of(weapon.id);
        kit->given = compiler.table;
        kit->hash = yomp_mix(character.hash) ^ weapon.hash;
        compile(&compiler);
    }
    *reader = compiler.reader;
    return reader->failed ? NULL : kit;
}
