// Everything that comes in: the handshake, and players' orders. None of it is trusted.
#include "net/manifest.h"
#include "net/server.h"
#include "world/recording.h"

#include <string.h>

/// Packets that one step looks at: in all, from one player, and from those who are none yet.
enum { MOST_PACKETS = 8192, MOST_OF_A_PLAYER = 32, MOST_OF_STRANGERS = 256 };

static void answer(yomp_server *server, uint64_t peer, yomp_packet_kind kind, const yomp_nonce *to,
                   const void *bytes, size_t size) {
    yomp_text *out = &server->scratch;
    size_t room = sizeof(yomp_hello) - sizeof *to - 1;
    yomp_empty(out);
    yomp_put_count(out, kind);
    yomp_text_add(out, to, sizeof *to);
    yomp_text_add(out, bytes, size < room ? size : room);
    if (!out->failed)
        server->def.transport.send(server->def.transport.user, peer, out->bytes, out->size);
}

static void refuse(yomp_server *server, uint64_t peer, const yomp_nonce *to, const char *why) {
    answer(server, peer, YOMP_REFUSAL, to, why, strlen(why));
}

static yomp_caller *caller_at(yomp_server *server, uint64_t peer) {
    for (yomp_caller *caller = server->callers; caller < server->callers + YOMP_MOST_CALLERS; caller++)
        if (caller->waits && caller->peer == peer)
            return caller;
    return NULL;
}

static void challenge(yomp_server *server, uint64_t peer, size_t size) {
    yomp_hello hello;
    memcpy(&hello, server->packet, sizeof hello);
    if (size != sizeof hello || memcmp(hello.magic, YOMP_HELLO_MAGIC, sizeof hello.magic) != 0)
        return;
    if (hello.protocol != YOMP_PROTOCOL || hello.simulation != YOMP_SIMULATION_VERSION) {
        yomp_error error;
        yomp_fail(&error, "the server is yomp %s, with protocol %d and simulation %d; this has %u and %u",
                  YOMP_VERSION, YOMP_PROTOCOL, YOMP_SIMULATION_VERSION, hello.protocol, hello.simulation);
        refuse(server, peer, &hello.nonce, error.message);
        return;
    }
    yomp_caller *caller = caller_at(server, peer);
    caller = caller ? caller : &server->callers[server->next_caller++ % YOMP_MOST_CALLERS];
    if (!caller->waits || caller->peer != peer || !yomp_same_nonce(&caller->its_own, &hello.nonce))
        *caller = (yomp_caller){true, peer, hello.nonce, yomp_new_nonce()};
    answer(server, peer, YOMP_CHALLENGE, &hello.nonce, &caller->challenge, sizeof caller->challenge);
}

static bool take_wish(yomp_server *server, yomp_bytes *in, yomp_content_kind kind, const char **wish,
                      yomp_error *error) {
    const char *name = yomp_take_string(in);
    return yomp_offers(server->world, kind, name, error) &&
           ((*wish = yomp_intern(server->world->names, name, strlen(name))) || yomp_out_of_memory(error));
}

static yomp_player *admit(yomp_server *server, yomp_bytes *in, yomp_error *error) {
    const char *character, *weapon;
    if (server->players.count == (size_t)server->def.max_players) {
        yomp_fail(error, "the server is full, with %d players", server->def.max_players);
        return NULL;
    }
    if (!take_wish(server, in, YOMP_CHARACTERS, &character, error) ||
        !take_wish(server, in, YOMP_WEAPONS, &weapon, error))
        return NULL;
    yomp_player *player = yomp_allocate_zeroed(1, sizeof *player);
    yomp_exchange *exchanges = yomp_allocate_zeroed(server->history, sizeof *exchanges);
    if (!player || !exchanges || !YOMP_PUSH(server->players, player)) {
        yomp_free(player);
        yomp_free(exchanges);
        yomp_out_of_memory(error);
        return NULL;
    }
    player->number = ++server->last_player;
    player->exchanges = exchanges;
    player->wished_character = character;
    player->wished_weapon = weapon;
    player->takes_text = yomp_take_count(in);
    player->pressure = 1;
    player->round_trip = server->clock.hz / 2;
    yomp_bring_up_to_date(server, player);
    return player;
}

/// A letter that opens under the key of this very challenge is the proof that its writer knows the secret.
static void hear_proof(yomp_server *server, yomp_caller *caller, yomp_bytes packet, bool plays) {
    yomp_seal seal = yomp_new_seal(&server->secret, caller->its_own, caller->challenge, true);
    if (!yomp_unseal(&seal, packet, &server->letter)) {
        // From one that plays, it may only be an old packet of its last connection.
        if (!plays)
            refuse(server, caller->peer, &caller->challenge, "the join secret is not the server's");
        return;
    }
    yomp_bytes in = yomp_bytes_in(&server->letter);
    yomp_nonce token;
    bool joins = yomp_take_count(&in) == YOMP_JOIN;
    yomp_take_into(&in, &token, sizeof token);
    if (!joins || in.failed)
        return;
    for (size_t i = 0; i < server->kicks && i < YOMP_MOST_CALLERS; i++)
        if (yomp_same_nonce(&server->kicked[i], &token)) {
            refuse(server, caller->peer, &caller->challenge, YOMP_SENT_AWAY);
            return;
        }
    yomp_player *player = NULL;
    for (size_t i = 0; i < server->players.count; i++)
        player =
            yomp_same_nonce(&server->players.items[i]->token, &token) ? server->players.items[i] : player;
    yomp_error error;
    if (!player && !(player = admit(server, &in, &error))) {
        refuse(server, caller->peer, &caller->challenge, error.message);
        return;
    }
    // One peer is one player.
    for (size_t i = server->players.count; i-- > 0;)
        if (server->players.items[i] != player && server->players.items[i]->peer == caller->peer)
            yomp_dismiss(server, server->players.items[i], "left", NULL);
    player->token = token;
    player->peer = caller->peer;
    player->seal = seal;
    player->heard_at = server->steps;
    caller->waits = false;
}

/// They come newest first, each as a delta against the one before.
static void take_orders(yomp_server *server, yomp_player *player, yomp_bytes *in) {
    uint64_t now = server->world->totals.tick, tick = yomp_take_count(in);
    if (in->failed || (tick > now && tick - now >= server->history))
        return;
    player->newest_order = tick > player->newest_order ? tick : player->newest_order;
    for (yomp_order order = {0}; tick > now && in->next < in->end && !in->failed; tick--) {
        yomp_take_delta(in, &order, sizeof order);
        yomp_exchange *exchange = yomp_exchange_at(server, player, tick);
        if (in->failed || exchange->ordered_tick == tick)
            continue;
        exchange->ordered_tick = tick;
        exchange->order = order;
    }
}

void yomp_announce(yomp_server *server, yomp_player *player) {
    yomp_notice notice = {player->number, true, .wish = yomp_default_spawn_def()};
    notice.wish.character = player->wished_character;
    notice.wish.weapon = player->wished_weapon;
    player->announced = YOMP_PUSH(server->notices, notice);
}

static void read_letter(yomp_server *server, yomp_player *player) {
    yomp_bytes in = yomp_bytes_in(&server->letter);
    uint64_t kind = yomp_take_count(&in);
    player->heard_at = server->steps;
    if (kind == YOMP_GOODBYE)
        yomp_dismiss(server, player, "left", NULL);
    if (kind != YOMP_PLAY)
        return;
    yomp_take_arrivals(&player->news, &in);
    if (yomp_take_count(&in) != server->era)
        return;
    if (!player->announced)
        yomp_announce(server, player);
    yomp_receipts receipts = {.newest = yomp_take_count(&in)};
    yomp_take_into(&in, &receipts.bits, sizeof receipts.bits);
    yomp_take_acknowledgements(server, player, receipts);
    take_orders(server, player, &in);
}

void yomp_receive_packets(yomp_server *server) {
    const yomp_transport *transport = &server->def.transport;
    for (size_t i = 0; i < server->players.count; i++)
        server->players.items[i]->packets = 0;
    uint64_t peer;
    size_t size;
    for (int count = 0, strangers = 0;
         count < MOST_PACKETS &&
         (size = transport->receive(transport->user, &peer, server->packet, sizeof server->packet));
         count++) {
        yomp_bytes packet = {server->packet + 1, server->packet + size, false};
        yomp_player *player = NULL;
        for (size_t i = 0; !player && i < server->players.count; i++)
            player = server->players.items[i]->peer == peer ? server->players.items[i] : NULL;
        if (player ? ++player->packets > MOST_OF_A_PLAYER : ++strangers > MOST_OF_STRANGERS)
            continue;
        yomp_caller *caller;
        if (server->packet[0] == YOMP_HELLO)
            challenge(server, peer, size);
        else if (server->packet[0] == YOMP_SEALED && player &&
                 yomp_unseal(&player->seal, packet, &server->letter))
            read_letter(server, player);
        else if (server->packet[0] == YOMP_SEALED && (caller = caller_at(server, peer)))
            hear_proof(server, caller, packet, player != NULL);
    }
}
