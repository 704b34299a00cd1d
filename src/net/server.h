// What the parts of a server share.
#ifndef YOMP_NET_SERVER_H
#define YOMP_NET_SERVER_H

#include "net/glimpse.h"
#include "net/order.h"
#include "net/seal.h"
#include "net/stream.h"
#include "net/tidings.h"
#include "net/transports.h"
#include "net/world_vars.h"

enum { YOMP_MOST_CALLERS = 64, YOMP_MOST_IN_A_STATE = 192, YOMP_SHARED_REPORTS = 16 };

#define YOMP_SENT_AWAY "the server has sent you away"

/// A character against a base of some age, as it lies in the server's `reports` during one step.
typedef struct yomp_shared_report {
    uint64_t step;
    uint32_t start;
    uint16_t size, age;
} yomp_shared_report;

/// A character's recent past.
typedef struct yomp_tracked {
    yomp_id id; ///< 0 for a free one.
    uint64_t since;
    yomp_point position;
    float radius;
    uint32_t stepped_at; ///< Of its newest glimpse, kept here since every player's turn reads it.
    yomp_glimpses glimpses;
    yomp_shared_report reports[YOMP_SHARED_REPORTS]; ///< Each at its age modulo their number.
} yomp_tracked;

typedef struct yomp_thing_record {
    yomp_thing_state state;
    uint64_t changed_at;
    uint64_t surprised_at; ///< The last change that a client could not have foreseen.
} yomp_thing_record;

/// What a player has of one character or thing, by tick.
typedef struct yomp_knowledge {
    uint64_t sent, acknowledged;
} yomp_knowledge;

/// One tick of one player: what it asked for, and what it was sent.
typedef struct yomp_exchange {
    uint64_t ordered_tick, sent_tick;
    yomp_order order;
    uint16_t track_count, thing_count;
    uint16_t subjects[YOMP_MOST_IN_A_STATE]; ///< The tracks, then the things.
    yomp_text portion;
} yomp_exchange;

typedef struct yomp_player {
    uint32_t number;
    yomp_nonce token; ///< By which it is known when it connects again.
    uint64_t peer;
    yomp_seal seal;
    uint64_t heard_at; ///< Like `obeyed_at`, it counts the server's own steps.
    int packets;       ///< In this step.
    const char *wished_character, *wished_weapon;
    bool takes_text, announced, seated;
    yomp_id hero;

    yomp_exchange *exchanges; ///< Each at its tick modulo the history's length.
    yomp_order order;         ///< The last that was obeyed.
    uint64_t newest_order, obeyed_at;
    uint64_t disturbed_at; ///< The last tick on which something that it cannot foresee may have touched it.
    uint64_t hero_hash;    ///< As the last tick left it.

    yomp_sender news;
    uint64_t vars_version;      ///< That it has been sent.
    yomp_receipts acknowledged; ///< Of states.
    yomp_knowledge tracks[YOMP_MAX_REPLICATED];
    YOMP_ARRAY(yomp_knowledge) things;
    size_t next_track, next_thing;
    float
        pressure; ///< From 1 up: how many of the shortest waits pass between two reports of one that is near.
    double credit; ///< Bytes.
    double round_trip;
    uint64_t bytes_sent, missed_inputs;
} yomp_player;

/// Has been challenged, and has yet to answer.
typedef struct yomp_caller {
    bool waits;
    uint64_t peer;
    yomp_nonce its_own, challenge;
} yomp_caller;

struct yomp_server {
    yomp_world *world;
    yomp_server_def def;
    yomp_secret secret;
    uint32_t history;
    uint64_t steps;
    yomp_clock clock;
    yomp_caller callers[YOMP_MOST_CALLERS];
    size_t next_caller;
    yomp_nonce kicked[YOMP_MOST_CALLERS]; ///< The tokens of the last, in case they never heard of it.
    size_t kicks;
    YOMP_ARRAY(yomp_player *) players;
    uint32_t last_player;
    YOMP_ARRAY(yomp_notice) notices;
    size_t notices_taken;

    uint64_t era;   ///< Goes up when the tick leaps, as at a restore.
    uint64_t epoch; ///< Goes up then, and at a reload.
    uint64_t tick;  ///< These are the world's, as last seen.
    uint32_t revision, level_revision;
    uint64_t kits_listed;
    YOMP_ARRAY(yomp_tracked) tracks;
    YOMP_ARRAY(uint16_t) by_place, by_place_before; ///< The tracks in order of id.
    YOMP_ARRAY(yomp_thing_record) things;
    YOMP_ARRAY(yomp_outline) recalled;

    yomp_glossary glossary;
    yomp_world_vars vars;
    uint64_t vars_version, dated_at, items_hash, hooks_hash;
    bool emitting;          ///< The event being raised is the game's own, which no client predicts.
    yomp_player *addressee; ///< Of the event being raised, or NULL for all.

    yomp_text letter, message, scratch, reports;
    char packet[YOMP_USUAL_PACKET + YOMP_PACKET_HEADERS];
};

static inline yomp_exchange *yomp_exchange_at(const yomp_server *server, const yomp_player *player,
                                              uint64_t tick) {
    return &player->exchanges[tick & (server->history - 1)];
}

// ---- server.c

void yomp_send_letter(yomp_server *server, yomp_player *player);
/// With `farewell`, it is told why.
void yomp_dismiss(yomp_server *server, yomp_player *player, const char *reason, const char *farewell);

// ---- server_door.c

void yomp_receive_packets(yomp_server *server);
/// Tells the host that it waits for a character.
void yomp_announce(yomp_server *server, yomp_player *player);

// ---- server_room.c

/// A free place near the start, where one can stand.
void yomp_find_room(yomp_world *world, yomp_spawn_def *spawn);

// ---- server_news.c

bool yomp_hear_for_players(void *user, const yomp_event *event);
/// All that one who joins has missed.
void yomp_bring_up_to_date(yomp_server *server, yomp_player *player);
void yomp_post_rules(yomp_server *server, yomp_player *only);
void yomp_post_gone(yomp_server *server, yomp_id id);
/// Whatever else this tick has changed.
void yomp_post_changes(yomp_server *server);

// ---- server_tracks.c

void yomp_forget_things(yomp_server *server);
void yomp_forget_the_past(yomp_server *server);
/// Takes this tick's glimpses, and notes which things have changed.
void yomp_keep_tracks(yomp_server *server);
const yomp_outline *yomp_recall(void *user, uint32_t shooter);

// ---- server_states.c

void yomp_take_acknowledgements(yomp_server *server, yomp_player *player, yomp_receipts receipts);
/// A player's history is seldom in the cache, so it is asked for during the turn of the one before.
void yomp_prefetch_report(const yomp_server *server, const yomp_player *player);
/// This tick's packets for one player.
void yomp_report_to(yomp_server *server, yomp_player *player);

#endif
