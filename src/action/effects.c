// Events, triggers, and what an effect does.
#include "action/action.h"

#define LARGEST_AMOUNT 1e15

yomp_message *yomp_say(yomp_actor *actor, yomp_message_kind kind) {
    yomp_outbox *outbox = actor->outbox;
    if (outbox->count == outbox->capacity && !YOMP_RESERVE(*outbox, outbox->count + 1))
        return NULL;
    yomp_message *message = &outbox->items[outbox->count++];
    message->kind = kind;
    message->sender = actor->place;
    message->kit = actor->mover.facts.kit;
    return message;
}

void yomp_run_triggers(yomp_actor *actor, const yomp_references *triggers, int event) {
    const yomp_facts *facts = &actor->mover.facts;
    for (int i = 0; i < triggers->count; i++) {
        const yomp_trigger *trigger = &facts->kit->triggers.items[triggers->items[i]];
        if (trigger->on.number == event && yomp_holds(trigger->rule.when, facts))
            yomp_apply_effect(actor, trigger->effect);
    }
}

static void post_to_inbox(yomp_activity *activity, yomp_key event) {
    for (int i = 0; i < activity->inbox_count; i++)
        if (activity->inbox[i] == event)
            return;
    if (activity->inbox_count < YOMP_MAX_INBOX)
        activity->inbox[activity->inbox_count++] = event;
}

void yomp_raise(yomp_actor *actor, int number, yomp_event details) {
    const yomp_kit *kit = actor->mover.facts.kit;
    yomp_message *message = yomp_say(actor, YOMP_SAYS_EVENT);
    details.name = yomp_name_in(kit, YOMP_EVENTS, number);
    if (number != YOMP_EVENT_HIT && number != YOMP_EVENT_EVADED)
        details.position = actor->mover.body->position;
    if (message)
        message->event = details;
    yomp_react(actor, number);
}

void yomp_react(yomp_actor *actor, int number) {
    const yomp_kit *kit = actor->mover.facts.kit;
    if (!yomp_listens_for(kit, number) || actor->reactions_left == 0)
        return;
    actor->reactions_left--;
    if (kit->heard[number]) {
        post_to_inbox(actor->activity, kit->spaces[YOMP_EVENTS].keys[number]);
        yomp_run_triggers(actor, &kit->event_triggers, number);
    }
    if (kit->on_event)
        actor->call_on_event(actor, yomp_name_in(kit, YOMP_EVENTS, number));
}

yomp_vec3 yomp_to_anchor(const yomp_actor *actor) {
    const yomp_body *body = actor->mover.body;
    yomp_point middle = yomp_body_point(body, vec3(0, 0.5f * body->height, 0));
    return actor->activity->anchored ? axes_to_local(&body->axes, point_sub(actor->activity->anchor, middle))
                                     : vec3(0, 0, 0);
}

yomp_vec3 yomp_direction_of(const yomp_actor *actor, int direction) {
    const yomp_activity *activity = actor->activity;
    // The input counts even while a phase has locked it, so that one dodge can lead into another.
    bool pressing = actor->input->move_x != 0 || actor->input->move_y != 0;
    switch (direction) {
    case YOMP_TOWARD_VIEW:
        return vec3_looking(actor->input->yaw, actor->input->pitch);
    case YOMP_TOWARD_UP:
        return vec3(0, 1, 0);
    case YOMP_TOWARD_ANCHOR:
        return vec3_unit(yomp_to_anchor(actor));
    case YOMP_TOWARD_INPUT:
    case YOMP_TOWARD_LAST_INPUT:
        if ((pressing || direction == YOMP_TOWARD_LAST_INPUT) && !vec3_is_zero(activity->last_direction))
            return vec3_unit(activity->last_direction);
        break;
    default:
        break;
    }
    return vec3_looking(actor->mover.body->facing, 0);
}

yomp_aim yomp_aim_of(const yomp_actor *actor) {
    const yomp_body *body = actor->mover.body;
    const yomp_tuning *tuning = actor->mover.facts.tuning;
    const yomp_input *input = actor->input;
    yomp_vec3 eye = yomp_eye_offset(body, input->yaw), view = vec3_looking(input->yaw, input->pitch);
    yomp_vec3 right = vec3_turn(vec3(1, 0, 0), yomp_turn_of(input->yaw));
    yomp_axes looking = {right, vec3_cross(right, view), vec3_scale(view, -1)};
    yomp_aim aim = {.eye = yomp_body_point(body, eye),
                    .muzzle = yomp_body_point(body, vec3_add(eye, axes_to_world(&looking, tuning->muzzle))),
                    .view = axes_to_world(&body->axes, view),
                    .up = body->axes.up};
    // The crosshair's ray starts level with the eye: what is between the camera and the body is no target.
    aim.camera = point_add(aim.eye, vec3_across(input->camera, aim.view));
    return aim;
}

static void shoot(yomp_actor *actor, const yomp_rays *rays, const yomp_launch *launch) {
    const yomp_facts *facts = &actor->mover.facts;
    yomp_shot shot = {
        .rays = rays, .launch = launch, .aim = yomp_aim_of(actor), .seed = yomp_mix(actor->activity->random)};
    shot.damage = (float)yomp_evaluate(rays ? rays->harm.damage : launch->harm.damage, facts,
                                       -YOMP_MAX_DAMAGE, YOMP_MAX_DAMAGE);
    shot.spread = (float)yomp_evaluate(rays ? rays->spread : launch->spread, facts, 0, 90);
    if (!rays) {
        shot.speed = (float)yomp_evaluate(launch->speed, facts, 0, YOMP_MAX_SPEED);
        shot.fuse = (float)yomp_evaluate(launch->fuse, facts, 0, 600);
    }
    yomp_message *message = yomp_say(actor, rays ? YOMP_SAYS_RAYS : YOMP_SAYS_LAUNCH);
    if (message)
        message->shot = shot;
}

static void drop_anchor(yomp_actor *actor, float range) {
    const yomp_mover *mover = &actor->mover;
    yomp_aim aim = yomp_aim_of(actor);
    yomp_contact contact;
    bool held = yomp_cast_ray(&mover->terrain->mesh, mover->facts.tuning->collision.body, aim.camera,
                              point_add(aim.camera, vec3_scale(aim.view, range)), &contact);
    actor->activity->anchored = held;
    actor->activity->anchor = held ? contact.point : (yomp_point){0, 0, 0};
    yomp_set_flag(&actor->mover.facts, YOMP_FACT_ANCHORED, held);
}

static yomp_vec3 motion_of(const yomp_actor *actor, const yomp_motion *motion, const yomp_expression *size) {
    double amount = yomp_evaluate(size, &actor->mover.facts, -YOMP_MAX_SPEED, YOMP_MAX_SPEED);
    return vec3_scale(yomp_direction_of(actor, motion->direction), (float)amount);
}

static void move_body(yomp_actor *actor, const yomp_effect *effect) {
    yomp_mover *mover = &actor->mover;
    yomp_vec3 impulse =
        effect->impulse ? motion_of(actor, effect->impulse, effect->impulse->speed) : vec3(0, 0, 0);
    if (effect->blink)
        yomp_blink(mover, motion_of(actor, effect->blink, effect->blink->distance));
    if (effect->respawn)
        yomp_place(mover, actor->activity->home);
    if (effect->stop)
        mover->body->velocity = vec3(0, 0, 0);
    if (effect->impulse)
        yomp_push(mover->body, impulse);
    yomp_report_body(mover);
}

void yomp_start_modifier(const yomp_facts *facts, const yomp_modifier *modifier) {
    *yomp_cell_in(facts, modifier->ends) =
        facts->time + yomp_evaluate(modifier->seconds, facts, 0, YOMP_MAX_SECONDS);
}

static void change_vars(const yomp_facts *facts, const yomp_effect *effect) {
    double values[2 * YOMP_MAX_VARS];
    int sets = effect->set.count, count = sets + effect->add.count;
    for (int i = 0; i < count; i++)
        values[i] = yomp_evaluate((i < sets ? effect->set.items[i] : effect->add.items[i - sets]).value,
                                  facts, -LARGEST_AMOUNT, LARGEST_AMOUNT);
    for (int i = 0; i < count; i++) {
        const yomp_var *var =
            &facts->kit->vars.items[(i < sets ? effect->set.items[i] : effect->add.items[i - sets]).var];
        yomp_set_var(facts, var, values[i] + (i < sets ? 0 : *yomp_cell_in(facts, var->cell)));
    }
}

void yomp_apply_effect(yomp_actor *actor, const yomp_effect *effect) {
    const yomp_facts *facts = &actor->mover.facts;
    if (!effect || !yomp_holds(effect->when, facts))
        return;
    const yomp_kit *kit = facts->kit;
    double noise = yomp_evaluate(effect->noise, facts, 0, 10000);
    if (effect->rays)
        shoot(actor, effect->rays, NULL);
    if (effect->projectile)
        shoot(actor, NULL, effect->projectile);
    if (effect->anchor)
        drop_anchor(actor, (float)yomp_evaluate(effect->anchor, facts, 0, 10000));
    if (effect->interact)
        yomp_say(actor, YOMP_SAYS_INTERACT);
    move_body(actor, effect);
    for (int i = 0; i < effect->remove.count; i++)
        *yomp_cell_in(facts, kit->modifiers.items[effect->remove.items[i]].ends) = 0;
    for (int i = 0; i < effect->apply.count; i++)
        yomp_start_modifier(facts, &kit->modifiers.items[effect->apply.items[i]]);
    change_vars(facts, effect);
    yomp_random(&actor->activity->random);
    actor->activity->swap_due |= effect->swap;

    // Events come last, so that what hears them sees the whole effect.
    const yomp_phase *phase = actor->running ? yomp_phase_in(kit, actor->running) : NULL;
    const char *action = phase ? yomp_name_in(kit, YOMP_ACTIONS, phase->action) : NULL;
    if (noise > 0)
        yomp_raise(actor, YOMP_EVENT_NOISE, (yomp_event){.subject = action, .value = noise});
    for (int i = 0; i < effect->emit.count; i++)
        yomp_raise(actor, effect->emit.items[i], (yomp_event){.subject = action});
}
