// The server's memory of where everyone was, which deltas are made against and shots are judged by.
#include "net/server.h"

#include <string.h>

void yomp_forget_things(yomp_server *server) {
    server->things.count = 0;
    for (size_t i = 0; i < server->players.count; i++) {
        yomp_player *player = server->players.items[i];
        player->things.count = 0;
        for (uint32_t tick = 0; tick < server->history; tick++)
            player->exchanges[tick].thing_count = 0;
    }
}

void yomp_forget_the_past(yomp_server *server) {
    for (size_t i = 0; i < server->tracks.count; i++) {
        yomp_empty_glimpses(&server->tracks.items[i].glimpses);
        server->tracks.items[i].since = 0;
    }
    for (size_t i = 0; i < server->players.count; i++) {
        yomp_player *player = server->players.items[i];
        memset(player->tracks, 0, sizeof player->tracks);
        player->acknowledged = (yomp_receipts){0};
        player->newest_order = player->obeyed_at = 0;
        for (uint32_t tick = 0; tick < server->history; tick++)
            player->exchanges[tick].sent_tick = player->exchanges[tick].ordered_tick = 0;
    }
}

/// -1 if there is no room for another.
static int open_track(yomp_server *server, yomp_id id) {
    size_t index = 0;
    while (index < server->tracks.count && server->tracks.items[index].id)
        index++;
    if (index == server->tracks.count) {
        yomp_tracked track = {0};
        if (index == YOMP_MAX_REPLICATED || !YOMP_RESERVE(server->tracks, index + 1) ||
            !yomp_open_glimpses(&track.glimpses, server->history))
            return -1;
        server->tracks.items[server->tracks.count++] = track;
    }
    yomp_tracked *track = &server->tracks.items[index];
    yomp_empty_glimpses(&track->glimpses);
    track->id = id;
    track->since = server->tick;
    for (size_t i = 0; i < server->players.count; i++)
        server->players.items[i]->tracks[index] = (yomp_knowledge){0};
    return (int)index;
}

static void keep_characters(yomp_server *server) {
    const yomp_world *world = server->world;
    __typeof__(server->by_place) before = server->by_place;
    if (!YOMP_RESERVE(server->by_place_before, YOMP_MAX_REPLICATED))
        return;
    server->by_place = server->by_place_before;
    server->by_place_before = before;
    server->by_place.count = 0;
    for (size_t place = 0, old = 0; place <= world->count; place++) {
        const yomp_character *character =
            place < world->count ? yomp_character_at(world, (uint32_t)place) : NULL;
        for (;
             old < before.count && (!character || server->tracks.items[before.items[old]].id < character->id);
             old++) {
            yomp_post_gone(server, server->tracks.items[before.items[old]].id);
            server->tracks.items[before.items[old]].id = 0;
        }
        bool known = old < before.count && server->tracks.items[before.items[old]].id == character->id;
        bool has_room = server->by_place.count + before.count - old < YOMP_MAX_REPLICATED;
        int index =
            known ? before.items[old++] : (character && has_room ? open_track(server, character->id) : -1);
        if (index < 0)
            continue;
        yomp_tracked *track = &server->tracks.items[index];
        server->by_place.items[server->by_place.count++] = (uint16_t)index;
        track->position = character->body.position;
        track->radius = character->body.radius;
        yomp_take_glimpse(&track->glimpses, world, (uint32_t)place);
        track->stepped_at = yomp_glimpse_at(&track->glimpses, server->tick)->stepped_at;
    }
}

/// Only a prop or a command moves a thing in a way that does not follow from its clock.
static bool is_surprise(const yomp_thing *thing, const yomp_thing_state *before,
                        const yomp_thing_state *now) {
    yomp_thing_state foreseen = *before;
    if (thing->kind != YOMP_PROP) {
        foreseen.at = now->at;
        foreseen.clock = now->clock;
        foreseen.velocity = now->velocity;
        foreseen.spin = now->spin;
    }
    return !yomp_same_thing(&foreseen, now);
}

static void keep_things(yomp_server *server) {
    const yomp_world *world = server->world;
    if (!YOMP_RESERVE(server->things, world->things.count + 1))
        return;
    for (size_t i = 0; i < world->things.count; i++) {
        yomp_thing_record *record = &server->things.items[i];
        const yomp_thing_state *now = &world->things.items[i];
        bool new = i >= server->things.count;
        if (new || !yomp_same_thing(&record->state, now))
            *record =
                (yomp_thing_record){*now, server->tick,
                                    new || is_surprise(&world->level->things.items[i], &record->state, now)
                                        ? server->tick
                                        : record->surprised_at};
    }
    server->things.count = world->things.count;
}

void yomp_keep_tracks(yomp_server *server) {
    keep_characters(server);
    keep_things(server);
}

const yomp_outline *yomp_recall(void *user, uint32_t shooter) {
    yomp_server *server = user;
    const yomp_world *world = server->world;
    const yomp_player *player = NULL;
    for (size_t i = 0; i < server->players.count; i++)
        player = server->players.items[i]->hero == yomp_character_at(world, shooter)->id
                     ? server->players.items[i]
                     : player;
    uint64_t now = world->totals.tick * YOMP_SUBTICKS,
             most = yomp_ticks_in(world, server->def.max_rewind) * YOMP_SUBTICKS;
    uint64_t lag = !player ? 0 : (player->order.lag < most ? player->order.lag : most);
    if (lag <= YOMP_SUBTICKS || lag >= now || !YOMP_RESERVE(server->recalled, world->count))
        return NULL;
    for (uint32_t place = 0, next = 0; place < world->count; place++) {
        yomp_id id = yomp_character_at(world, place)->id;
        while (next < server->by_place.count && server->tracks.items[server->by_place.items[next]].id < id)
            next++;
        const yomp_tracked *track =
            next < server->by_place.count ? &server->tracks.items[server->by_place.items[next]] : NULL;
        yomp_sighting sighting;
        bool seen = place != shooter && track && track->id == id &&
                    yomp_sight(&track->glimpses, now - lag, &sighting);
        server->recalled.items[place] =
            seen ? yomp_sighted_outline(world, &sighting) : yomp_outline_at(world, place);
    }
    return server->recalled.items;
}
