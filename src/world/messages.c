// Handles, on one thread and in order of id, all that characters do to anything but themselves.
#include "world/hits.h"

#include <string.h>

/// Times that a hit may lead to a shot that leads to a hit, within one tick.
enum { LONGEST_CHAIN = 8 };

static const char *lasting(yomp_world *world, const char *text) {
    const char *copy = text ? yomp_intern(world->names, text, strlen(text)) : NULL;
    return copy ? copy : "out of memory";
}

static void queue_from(yomp_world *world, uint32_t sender, yomp_event event) {
    const yomp_character *character = yomp_character_at(world, sender);
    event.character = character->id;
    event.position = character->body.position;
    yomp_queue_event(world, event);
}

static void switch_hook_off(yomp_world *world, const yomp_message *message) {
    yomp_totals *totals = &world->totals;
    const yomp_hook *hook = message->failure.hook;
    if (!yomp_hook_has_failed(world, hook)) {
        // The oldest gives way: by now its file has almost surely changed, and its key with it.
        if (totals->failed_hook_count == YOMP_MAX_FAILED_HOOKS)
            memmove(totals->failed_hooks, totals->failed_hooks + 1,
                    totals->failed_hook_count-- * sizeof(yomp_key));
        totals->failed_hooks[totals->failed_hook_count++] = hook->key;
        yomp_log_line(&world->host, YOMP_LOG_ERROR, "%s (the hook is switched off)",
                      message->failure.text ? message->failure.text : hook->origin.name);
        queue_from(world, message->sender,
                   (yomp_event){.name = yomp_event_names[YOMP_EVENT_HOOK_FAILED],
                                .subject = hook->origin.name,
                                .detail = lasting(world, message->failure.text)});
    }
    yomp_free(message->failure.text);
}

static void interact(yomp_world *world, uint32_t place) {
    yomp_actor *actor = yomp_visit(world, place);
    yomp_focus focus = yomp_find_focus(world, actor);
    yomp_error error;
    if (focus.name && !focus.item)
        yomp_raise(actor, YOMP_EVENT_INTERACT, (yomp_event){.subject = focus.name});
    else if (focus.item && !world->duty.predicts && !yomp_pick_up(world, place, focus.item, &error))
        yomp_raise(yomp_visit(world, place), YOMP_EVENT_REFUSED,
                   (yomp_event){
                       .subject = focus.name, .reason = "pick_up", .detail = lasting(world, error.message)});
}

/// On a server, an attack meets the others where its sender saw them.
static void judge(yomp_world *world, const yomp_message *message,
                  void (*attack)(yomp_world *world, const yomp_message *message)) {
    world->duty.recalled = world->duty.recall ? world->duty.recall(world->duty.user, message->sender) : NULL;
    world->crowd.built &= !world->duty.recalled;
    attack(world, message);
    world->crowd.built &= !world->duty.recalled;
    world->duty.recalled = NULL;
}

static void handle(yomp_world *world, yomp_message *message) {
    switch (message->kind) {
    case YOMP_SAYS_EVENT:
        message->event.character = yomp_character_at(world, message->sender)->id;
        yomp_queue_event(world, message->event);
        break;
    case YOMP_SAYS_OWN_EVENT:
        queue_from(world, message->sender, (yomp_event){.name = lasting(world, message->own_event)});
        break;
    case YOMP_SAYS_HOOK_FAILED:
        switch_hook_off(world, message);
        break;
    case YOMP_SAYS_RAYS:
        judge(world, message, yomp_fire_rays);
        break;
    case YOMP_SAYS_LAUNCH:
        judge(world, message, yomp_launch_projectile);
        break;
    case YOMP_SAYS_SWING:
        judge(world, message, yomp_sweep_blade);
        break;
    case YOMP_SAYS_INTERACT:
        interact(world, message->sender);
        break;
    }
}

void yomp_deliver_from(yomp_world *world, yomp_outbox *outbox) {
    for (size_t i = 0; i < outbox->count; i++)
        handle(world, &outbox->items[i]);
    outbox->count = 0;
}

void yomp_discard(yomp_outbox *outbox) {
    for (size_t i = 0; i < outbox->count; i++)
        if (outbox->items[i].kind == YOMP_SAYS_HOOK_FAILED)
            yomp_free(outbox->items[i].failure.text);
    outbox->count = 0;
}

void yomp_deliver(yomp_world *world) {
    yomp_outbox *outbox = &world->workers[world->thread_count].outbox;
    // Handling one may add others, and move them all. Past the bounds, only events are still passed on.
    size_t link_end = outbox->count, most = LONGEST_CHAIN * outbox->count + YOMP_EVENT_CAPACITY;
    int link = 0;
    for (size_t i = 0; i < outbox->count; i++) {
        if (i == link_end) {
            link++;
            link_end = outbox->count;
        }
        yomp_message message = outbox->items[i];
        if ((link < LONGEST_CHAIN && outbox->count < most) || message.kind <= YOMP_SAYS_HOOK_FAILED)
            handle(world, &message);
    }
    outbox->count = 0;
}
