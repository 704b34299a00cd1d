// Each event reaches the game once. The hero's come as they are first predicted; the server's word on one of
// those is then swallowed, and one that the server never speaks of is retracted. A replay raises none.
#include "net/client.h"

#include <string.h>

/// Seconds by which a correction may move an event that still counts as the same.
#define SAME_EVENT 0.25

enum { MOST_WAITING = 1 << 14 };

static bool same_text(const char *a, const char *b) {
    return a == b || (a && b && strcmp(a, b) == 0);
}

bool yomp_hear_for_hero(void *user, const yomp_event *event) {
    yomp_client *client = user;
    return client->foreseeing && event->character && event->character == client->world->duty.hero &&
           client->foreseen.count < MOST_WAITING && YOMP_PUSH(client->foreseen, *event);
}

/// A landing is the same though a correction has changed its speed. A blow is not, with other damage.
static bool is_same_event(const yomp_event *a, const yomp_event *b) {
    return a->character == b->character && a->other == b->other && (!a->other || a->value == b->value) &&
           same_text(a->name, b->name) && same_text(a->subject, b->subject) &&
           same_text(a->reason, b->reason);
}

/// True if it had been predicted.
static bool confirm(yomp_client *client, const yomp_event *event) {
    yomp_event *end = client->foreseen.items + client->foreseen.count, *nearest = NULL;
    uint64_t least = yomp_ticks_in(client->world, SAME_EVENT) + 1;
    for (yomp_event *each = client->foreseen.items; each < end && least; each++) {
        uint64_t apart = each->tick > event->tick ? each->tick - event->tick : event->tick - each->tick;
        if (apart < least && is_same_event(each, event))
            nearest = each, least = apart;
    }
    if (nearest)
        memmove(nearest, nearest + 1, (size_t)(end - nearest - 1) * sizeof *nearest);
    client->foreseen.count -= nearest != NULL;
    return nearest != NULL;
}

void yomp_hear_from_server(yomp_client *client, yomp_event event, bool of_game) {
    yomp_id hero = client->world->duty.hero;
    if (!of_game && client->foreseen.count && confirm(client, &event))
        return;
    // What another does waits until it is seen to, unless it is done to the hero.
    bool waits =
        event.character && event.character != hero && (event.other != hero || !hero) && !event.data_size;
    if (!waits || client->delayed.count == MOST_WAITING || !YOMP_PUSH(client->delayed, event))
        yomp_pass_event_on(client->world, event);
}

void yomp_settle_events(yomp_client *client, uint64_t shown, uint64_t told) {
    size_t kept = 0;
    for (size_t i = 0; i < client->delayed.count; i++)
        if (client->delayed.items[i].tick < shown)
            yomp_pass_event_on(client->world, client->delayed.items[i]);
        else
            client->delayed.items[kept++] = client->delayed.items[i];
    client->delayed.count = kept;
    uint64_t grace = yomp_ticks_in(client->world, SAME_EVENT);
    kept = 0;
    for (size_t i = 0; i < client->foreseen.count; i++) {
        yomp_event event = client->foreseen.items[i];
        if (event.tick + grace >= told) {
            client->foreseen.items[kept++] = event;
            continue;
        }
        event.detail = event.subject;
        event.subject = event.name;
        event.name = "retracted";
        yomp_pass_event_on(client->world, event);
    }
    client->foreseen.count = kept;
}
