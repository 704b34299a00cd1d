// A client's packets: the handshake, what it sends, and the sorting of what comes.
#include "net/client.h"
#include "world/recording.h"

#include <string.h>

/// Seconds: between two tries of a handshake, between two letters at most, and of silence before it calls
/// again.
#define RETRY 0.1
#define LONGEST_SILENCE 0.05
#define LOST_TOUCH 3.0
/// How fast the share of lost packets follows each one.
#define LOSS_EASING 0.01

enum { MOST_PACKETS = 512, GOODBYES = 3, LARGEST_ORDER = 128 };

static void send_letter(yomp_client *client) {
    client->status.bytes_sent +=
        yomp_send_sealed(&client->transport, 0, &client->seal, &client->letter, &client->scratch);
    client->spoke_at = client->weather.now;
}

static yomp_text *begin_letter(yomp_client *client, yomp_letter_kind kind) {
    yomp_empty(&client->letter);
    yomp_put_count(&client->letter, kind);
    return &client->letter;
}

void yomp_call_server(yomp_client *client) {
    client->handshake = YOMP_CALLING;
    client->nonce = yomp_new_nonce();
    client->called_at = client->weather.now;
    client->spoke_at = -INFINITY;
}

void yomp_say_goodbye(yomp_client *client) {
    begin_letter(client, YOMP_GOODBYE);
    for (int i = 0; client->handshake != YOMP_CALLING && client->status.phase != YOMP_ENDED && i < GOODBYES;
         i++)
        send_letter(client);
}

static void send_hello(yomp_client *client) {
    yomp_hello hello = {YOMP_HELLO, .protocol = YOMP_PROTOCOL, YOMP_SIMULATION_VERSION, client->nonce};
    memcpy(hello.magic, YOMP_HELLO_MAGIC, sizeof hello.magic);
    client->transport.send(client->transport.user, 0, &hello, sizeof hello);
    client->spoke_at = client->weather.now;
}

static void send_proof(yomp_client *client) {
    yomp_text *letter = begin_letter(client, YOMP_JOIN);
    yomp_text_add(letter, &client->token, sizeof client->token);
    yomp_put_string(letter, client->def.character);
    yomp_put_string(letter, client->def.weapon);
    yomp_put_count(letter, client->def.accept_profiles);
    send_letter(client);
}

/// Every order that the server may lack and could still use, newest first.
static void put_orders(const yomp_client *client, yomp_text *letter) {
    const yomp_order *last = NULL;
    uint64_t tick = client->world->totals.tick;
    yomp_put_count(letter, tick);
    for (; tick > client->ordered && tick > client->confirmed &&
           letter->size + LARGEST_ORDER < YOMP_USUAL_PACKET;
         tick--) {
        const yomp_order *order = &yomp_moment_at(client, tick)->order;
        yomp_put_delta(letter, order, sizeof *order, last, last ? sizeof *last : 0);
        last = order;
    }
}

static void send_play(yomp_client *client) {
    yomp_text *letter = begin_letter(client, YOMP_PLAY);
    yomp_put_arrivals(&client->news, letter);
    yomp_put_count(letter, client->matched || client->has_played ? client->era : 0);
    yomp_put_count(letter, client->receipts.newest);
    yomp_text_add(letter, &client->receipts.bits, sizeof client->receipts.bits);
    if (client->synced)
        put_orders(client, letter);
    send_letter(client);
}

void yomp_send_to_server(yomp_client *client, bool ticked) {
    double now = client->weather.now, silence = now - client->heard_at;
    if (silence > client->def.timeout)
        yomp_end_client(client,
                        client->has_played ? "the server has stopped answering" : "no server answers");
    else if (silence > LOST_TOUCH && now - client->called_at > LOST_TOUCH)
        yomp_call_server(client);
    else if (client->handshake == YOMP_CONNECTED && (ticked || now - client->spoke_at >= LONGEST_SILENCE))
        send_play(client);
    else if (client->handshake == YOMP_PROVING && now - client->spoke_at >= RETRY)
        send_proof(client);
    else if (client->handshake == YOMP_CALLING && now - client->spoke_at >= RETRY)
        send_hello(client);
}

static void end_with(yomp_client *client, const yomp_bytes *text) {
    yomp_error why;
    yomp_fail(&why, "%.*s", (int)(text->end - text->next), text->next);
    yomp_end_client(client, why.message);
}

/// An answer repeats a nonce, so that nobody who has not seen the question can give one.
static void read_answer(yomp_client *client, char kind, yomp_bytes in) {
    yomp_nonce to;
    yomp_take_into(&in, &to, sizeof to);
    if (client->handshake == YOMP_CONNECTED ||
        !yomp_same_nonce(&to, client->handshake == YOMP_CALLING ? &client->nonce : &client->challenge))
        return;
    if (kind == YOMP_REFUSAL)
        end_with(client, &in);
    if (kind != YOMP_CHALLENGE || client->handshake != YOMP_CALLING)
        return;
    yomp_take_into(&in, &client->challenge, sizeof client->challenge);
    client->seal = yomp_new_seal(&client->secret, client->nonce, client->challenge, false);
    client->handshake = YOMP_PROVING;
    client->spoke_at = -INFINITY;
    client->called_at = client->weather.now;
}

/// The server has forgotten the last one, and all that it had told it.
static void become_new_player(yomp_client *client, uint32_t number) {
    yomp_world *world = client->world;
    client->status.player = number;
    yomp_start_afresh(client);
    yomp_settle_events(client, UINT64_MAX, UINT64_MAX);
    client->news.bytes.size = client->news.read = client->news.next = client->news.early = 0;
    client->words.count = client->manifest.size = client->era = client->epoch = client->news_tick = 0;
    client->matched = false;
    yomp_fail(&client->message, "the server's rules are on their way");
    yomp_free_world_vars(&client->vars);
    while (world->count)
        yomp_despawn(world, yomp_character_at(world, world->count - 1)->id);
    world->duty.hero = 0;
}

static void read_letter(yomp_client *client) {
    yomp_bytes in = yomp_bytes_in(&client->letter);
    if (yomp_take_count(&in) == YOMP_GOODBYE) {
        end_with(client, &in);
        return;
    }
    if (client->handshake == YOMP_PROVING)
        client->status.round_trip = client->weather.now - client->called_at;
    client->handshake = YOMP_CONNECTED;
    client->heard_at = client->weather.now;
    uint32_t number = (uint32_t)yomp_take_count(&in);
    if (number != client->status.player)
        become_new_player(client, number);
    yomp_take_segments(&client->news, &in);
    yomp_read_news(client);
    if (!in.failed && in.next < in.end && client->matched && client->status.phase != YOMP_ENDED)
        yomp_read_state(client, &in);
    client->status.discarded += in.failed;
}

/// Packets are numbered, so each that is skipped is lost, unless it comes late.
static void note_loss(yomp_client *client, uint64_t newest_before) {
    uint64_t newest = client->seal.received.newest, skipped = newest - newest_before - 1;
    double *loss = &client->status.loss;
    if (newest == newest_before)
        *loss = max_double(*loss - LOSS_EASING, 0);
    else
        *loss = (1 - (1 - *loss) * yomp_pow(1 - LOSS_EASING, (double)skipped)) * (1 - LOSS_EASING);
}

void yomp_receive_letters(yomp_client *client) {
    uint64_t peer;
    size_t size;
    for (int i = 0; i < MOST_PACKETS && client->status.phase != YOMP_ENDED &&
                    (size = client->transport.receive(client->transport.user, &peer, client->packet,
                                                      sizeof client->packet));
         i++) {
        yomp_bytes in = {client->packet + 1, client->packet + size, false};
        uint64_t newest = client->seal.received.newest;
        client->status.bytes_received += size + YOMP_PACKET_HEADERS;
        if (client->packet[0] != YOMP_SEALED) {
            read_answer(client, client->packet[0], in);
        } else if (client->handshake != YOMP_CALLING && yomp_unseal(&client->seal, in, &client->letter)) {
            note_loss(client, newest);
            read_letter(client);
        } else {
            client->status.discarded++;
        }
    }
}
