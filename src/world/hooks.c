// Calls a profile's Lua functions, and applies what they wrote.
#include "world/world.h"

#include <string.h>

bool yomp_hook_has_failed(const yomp_world *world, const yomp_hook *hook) {
    const yomp_totals *totals = &world->totals;
    for (uint32_t i = 0; i < totals->failed_hook_count; i++)
        if (totals->failed_hooks[i] == hook->key)
            return true;
    return false;
}

static void report_failure(yomp_actor *actor, const yomp_hook_call *call) {
    yomp_message *message = yomp_say(actor, YOMP_SAYS_HOOK_FAILED);
    if (!message)
        return;
    size_t size = strlen(call->error.message) + 1;
    message->failure.hook = call->hook;
    message->failure.text = yomp_allocate(size);
    if (message->failure.text)
        memcpy(message->failure.text, call->error.message, size);
}

static void emit(yomp_actor *actor, const char *name) {
    int number = yomp_find_in(actor->mover.facts.kit, YOMP_EVENTS, name, NULL);
    if (number >= 0) {
        yomp_raise(actor, number, (yomp_event){0});
        return;
    }
    yomp_message *message = yomp_say(actor, YOMP_SAYS_OWN_EVENT);
    if (message)
        memcpy(message->own_event, name, strlen(name) + 1);
}

static void apply(yomp_actor *actor, const yomp_hook_call *call) {
    const yomp_facts *facts = &actor->mover.facts;
    yomp_body *body = actor->mover.body;
    for (int i = 0; i < call->var_count; i++)
        yomp_set_var(facts, &facts->kit->vars.items[call->vars[i].var], call->vars[i].value);
    if (call->sets_velocity) {
        if (call->velocity.y > body->velocity.y)
            yomp_push(body, vec3(0, call->velocity.y - body->velocity.y, 0));
        body->velocity = vec3_limit(call->velocity, YOMP_MAX_SPEED);
    }
    for (int i = 0; i < call->event_count; i++)
        emit(actor, call->events[i]);
}

bool yomp_call_hook(yomp_worker *worker, const yomp_hook *hook, yomp_hook_role role, const char *event,
                    double *result) {
    yomp_rulebook *book = worker->world->rulebook;
    worker->restless = true;
    if (yomp_hook_has_failed(worker->world, hook))
        return false;
    yomp_hook_call call;
    call.hook = hook;
    call.role = role;
    call.actor = &worker->actor;
    call.event = event;
    call.result = 0;
    call.velocity = worker->character->body.velocity;
    call.sets_velocity = false;
    call.var_count = call.event_count = 0;
    uint8_t stage = worker->stage;
    worker->stage = YOMP_STAGE_HOOKS;
    bool sound = book->run_hook(book, worker->index, &call);
    worker->stage = stage;
    if (!sound) {
        report_failure(&worker->actor, &call);
        return false;
    }
    apply(&worker->actor, &call);
    if (result)
        *result = call.result;
    return true;
}
