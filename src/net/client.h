// What the parts of a client share.
#ifndef YOMP_NET_CLIENT_H
#define YOMP_NET_CLIENT_H

#include "net/glimpse.h"
#include "net/order.h"
#include "net/seal.h"
#include "net/stream.h"
#include "net/transports.h"
#include "net/world_vars.h"

/// One tick: what the player asked for, what that was predicted to lead to, and what the server said.
typedef struct yomp_moment {
    uint64_t tick, told_tick;
    double sent_at; ///< Its order, for the first time.
    yomp_order order;
    yomp_text portion, things, occupancies;
    yomp_text told; ///< The server's portion.
} yomp_moment;

/// Another character.
typedef struct yomp_other {
    yomp_id id;
    yomp_glimpses glimpses;
    uint64_t gone_at; ///< 0 while it is there.
    uint32_t anchor, leaps;
    uint64_t guessed_from; ///< The newest glimpse, if it was last shown beyond that.
    yomp_vec3
        offset; ///< Hides the step from a guess to the truth, or between a solid's time and the ground's.
} yomp_other;

typedef struct yomp_told_thing {
    yomp_thing_state state;
    uint64_t tick;    ///< 0 until the server has told of it.
    yomp_point shown; ///< Before the replay that is under way.
    yomp_vec3 smoothing;
} yomp_told_thing;

/// How far ahead of the server it runs, and how far behind it shows the others.
typedef struct yomp_pacing {
    yomp_clock clock;
    double debt;           ///< Ticks that it has yet to gain, or to lose.
    uint64_t settled_from; ///< Reports of earlier orders do not show the last adjustment.
    uint64_t reported_tick, reported_order;
    int64_t least_lead;
    uint64_t watched_from;
    double crowding;           ///< Ticks that a short budget adds between two glimpses of another.
    double newest_at;          ///< When the newest state came.
    uint64_t view;             ///< In subticks.
    double view_error, jitter; ///< The same.
} yomp_pacing;

/// Corrections in a row that nothing accounts for.
typedef struct yomp_suspicion {
    int count;
    uint64_t agreed_at, tick; ///< The last that was right, and the first that was not.
    uint64_t stirred_at;      ///< When something other than the hero was last corrected.
    yomp_difference field;
} yomp_suspicion;

typedef enum yomp_handshake { YOMP_CALLING, YOMP_PROVING, YOMP_CONNECTED } yomp_handshake;

struct yomp_client {
    yomp_world *world;
    yomp_client_def def;
    yomp_client_status status;
    yomp_error message, desync;
    yomp_weather weather; ///< Its `now` is the client's.
    yomp_transport transport;

    yomp_secret secret;
    yomp_nonce token, nonce, challenge;
    yomp_seal seal;
    yomp_handshake handshake;
    double heard_at, called_at, spoke_at;
    bool has_played;

    yomp_receiver news;
    yomp_text manifest;
    uint64_t era, epoch, level; ///< The server's counts of leaps, of those and reloads, and of levels.
    bool matched, any_weapon;
    uint32_t revision; ///< The world's, as it matched.
    double next_match;
    YOMP_ARRAY(const char *) words;
    yomp_world_vars vars;
    YOMP_ARRAY(yomp_item) items;

    uint32_t history;
    yomp_moment *moments; ///< Each at its tick modulo the history's length.
    bool synced;          ///< The world's tick has a moment.
    uint64_t reloaded_at; ///< The portions up to this tick were predicted under other rules.
    yomp_receipts receipts;
    uint64_t confirmed,
        ordered; ///< The newest state that was compared, and the newest order that the server has.
    YOMP_ARRAY(yomp_told_thing) things;
    YOMP_ARRAY(uint16_t) told_things; ///< In the state being read.
    size_t things_untold;
    YOMP_ARRAY(yomp_other) others; ///< In order of id.
    yomp_pacing pacing;
    yomp_suspicion suspicion;

    bool foreseeing;    ///< Events are new predictions, and not those of a replay or of the host's calls.
    uint64_t news_tick; ///< Of the server's events.
    YOMP_ARRAY(yomp_event) foreseen, delayed;

    yomp_text letter, scratch;
    char packet[YOMP_LARGEST_PACKET];
};

static inline yomp_moment *yomp_moment_at(const yomp_client *client, uint64_t tick) {
    return &client->moments[tick & (client->history - 1)];
}

// ---- client.c

/// The first reason stands.
void yomp_end_client(yomp_client *client, const char *why);
/// Drops every state, so that the next is taken as the first.
void yomp_start_afresh(yomp_client *client);

// ---- client_door.c

void yomp_call_server(yomp_client *client);
void yomp_receive_letters(yomp_client *client);
void yomp_send_to_server(yomp_client *client, bool ticked);
void yomp_say_goodbye(yomp_client *client);

// ---- client_news.c

void yomp_read_news(yomp_client *client);
/// Tries again to match the server's rules, if it waits for that or its own have changed.
void yomp_keep_rules_matched(yomp_client *client);
/// Dropped weapons are the server's alone.
void yomp_show_items(yomp_client *client);

// ---- client_events.c

bool yomp_hear_for_hero(void *user, const yomp_event *event);
void yomp_hear_from_server(yomp_client *client, yomp_event event, bool of_game);
/// Passes on the others' events from before `shown`, and retracts the hero's from well before `told`.
void yomp_settle_events(yomp_client *client, uint64_t shown, uint64_t told);

// ---- client_states.c

void yomp_read_state(yomp_client *client, yomp_bytes *in);

// ---- client_prediction.c

/// Compares the server's state of a tick with the prediction, and replays from there if they differ.
void yomp_reconcile(yomp_client *client, uint64_t tick, bool undisturbed);
/// As the server does, it passes over one that was meant for another.
void yomp_obey_as_hero(yomp_client *client, const yomp_order *order);
void yomp_predict_tick(yomp_client *client);
void yomp_save_moment(yomp_client *client);
bool yomp_load_moment(yomp_client *client, uint64_t tick);

// ---- client_desync.c

/// Notes how a state compared. `since` is the last tick at which the two agreed.
void yomp_suspect(yomp_client *client, uint64_t since, bool unexplained);

// ---- client_others.c

/// Adds it if it is new. NULL if there is no room.
yomp_other *yomp_other_of(yomp_client *client, yomp_id id);
/// Puts each where the view's time has it.
void yomp_show_others(yomp_client *client);
void yomp_forget_others(yomp_client *client);

// ---- client_pacing.c

/// Takes the server's word on the newest order that it had at a tick.
void yomp_note_lead(yomp_client *client, uint64_t tick, uint64_t newest_order);
/// Starts from a state that has just come. Returns the ticks that it must run to be ahead of the server.
uint64_t yomp_start_pacing(yomp_client *client, uint64_t tick);
yomp_frame yomp_pace_client(yomp_client *client, double seconds);
void yomp_advance_view(yomp_client *client);

#endif
