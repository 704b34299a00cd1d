/// Playing over a network.
/// Part of yomp.h, which is the one to include.
#ifndef YOMP_PUBLIC_NET_H
#define YOMP_PUBLIC_NET_H

/// Carries packets, which it may lose, repeat or reorder. A client's one peer is 0.
typedef struct yomp_transport {
    void *user;
    void (*send)(void *user, uint64_t peer, const void *bytes, size_t size);
    /// The size of the next packet, or 0 when there is none. One that is too large is dropped.
    size_t (*receive)(void *user, uint64_t *peer, void *buffer, size_t capacity);
    void (*flush)(void *user); ///< After each run of sends. May be NULL.
    void (*close)(void *user); ///< Called once, even if no server or client could be made. May be NULL.
} yomp_transport;

enum { YOMP_DEFAULT_PORT = 24680, YOMP_MAX_PLAYERS = 256, YOMP_MAX_DATA = 1 << 16 };

typedef struct yomp_server yomp_server;

typedef struct yomp_server_def {
    yomp_transport transport; ///< Leave it zero for UDP, on `bind` and `port`.
    const char *bind;         ///< Anything but loopback needs a secret.
    int port;                 ///< 0 for any that is free.
    const char *secret;       ///< NULL for none.
    int max_players;
    double budget;     ///< Bytes a second to each player.
    double send_rate;  ///< States a second; 0 for one a tick.
    double max_rewind; ///< Seconds into the past at which a shot may be judged.
    double timeout;    ///< Seconds of silence after which a player has left.
    bool any_weapon;   ///< A player may equip one that it does not carry.
} yomp_server_def;

/// A player has come, and waits to be given a character; or has left, and its character stands idle.
typedef struct yomp_notice {
    uint32_t player; ///< They count up from 1.
    bool joined;
    yomp_spawn_def wish; ///< What it asked for, at a free place near the marker `start`.
    yomp_id character;   ///< The one that it had.
    const char *reason;  ///< "left", "timeout", "kicked" or "backlog".
} yomp_notice;

typedef struct yomp_player_status {
    uint32_t player;
    yomp_id character;
    double round_trip;      ///< Seconds.
    uint64_t bytes_sent;    ///< With an allowance for the headers of IP and UDP.
    uint64_t missed_inputs; ///< Ticks that ran without its input.
} yomp_player_status;

yomp_server_def yomp_default_server_def(void);
/// The world must outlive it. Step it only through the server; any other call on it reaches the clients.
yomp_server *yomp_server_create(yomp_world *world, const yomp_server_def *def, yomp_error *error);
void yomp_server_destroy(yomp_server *server);
int yomp_server_port(const yomp_server *server);
/// Takes in packets, runs one tick, and sends.
void yomp_server_step(yomp_server *server);
/// As many of those as are due.
yomp_frame yomp_server_advance(yomp_server *server, double seconds);
bool yomp_server_next_notice(yomp_server *server, yomp_notice *notice);
/// Gives a player a character to control, or with 0 lets it watch.
bool yomp_server_assign(yomp_server *server, uint32_t player, yomp_id character, yomp_error *error);
bool yomp_server_kick(yomp_server *server, uint32_t player, const char *why, yomp_error *error);
/// Counts from 0, and returns false after the last.
bool yomp_server_player(const yomp_server *server, size_t index, yomp_player_status *status);
/// Raises an event here and at one player, or with 0 at all.
bool yomp_server_emit(yomp_server *server, const yomp_event *event, uint32_t player, yomp_error *error);
/// Sets a world var, which every client gets, however late it joins. A size of 0 removes it.
bool yomp_server_set_var(yomp_server *server, const char *name, const void *data, size_t size,
                         yomp_error *error);

typedef struct yomp_client yomp_client;

/// A simulated link, on top of the real one. Each applies to both ways.
typedef struct yomp_link {
    double delay, jitter;     ///< Seconds. A packet takes the delay, give or take up to the jitter.
    double loss, duplication; ///< Shares of the packets.
    double reordering;        ///< The share that is held up for 50 ms more.
} yomp_link;

typedef struct yomp_client_def {
    yomp_transport transport; ///< Leave it zero for UDP, to `address`.
    const char *address;      ///< HOST or HOST:PORT.
    const char *secret;
    const char *character, *weapon; ///< What it asks for.
    const char *desync_path;        ///< Where a desync leaves its recording, or NULL.
    bool accept_profiles;           ///< Run the server's Lua, where its own copy differs.
    bool pose;                      ///< False says that nobody will be drawn.
    double interpolation;           ///< Seconds by which the others are shown behind the newest state.
    int buffer;                     ///< Ticks by which its inputs should be early.
    double timeout;                 ///< Seconds of silence after which it gives up.
    yomp_link link;
    uint64_t seed; ///< Of the link.
} yomp_client_def;

typedef enum yomp_client_phase {
    YOMP_JOINING,
    YOMP_PLAYING,
    YOMP_WAITING, ///< For its files to match the server's.
    YOMP_RECONNECTING,
    YOMP_ENDED
} yomp_client_phase;

typedef struct yomp_client_status {
    yomp_client_phase phase;
    const char *message; ///< Why it waits or has ended, or else "".
    const char *desync;  ///< The first tick and field, and where the recording is; or NULL.
    uint32_t player;
    yomp_id hero;
    yomp_vec3 smoothing; ///< Add it to where the hero is drawn, to hide corrections.
    double view_tick;    ///< The server's, at which the others are shown.
    double round_trip, loss;
    uint64_t bytes_received, bytes_sent;
    uint64_t corrections;            ///< Times that the hero differed from the server's.
    uint64_t rollbacks;              ///< Times that it or anything else that is predicted did.
    uint64_t resyncs;                ///< Times that it fell behind the server, and jumped.
    uint64_t discarded;              ///< Packets that were repeated, too old or unsound.
    uint64_t corrected_tick;         ///< Of the last correction.
    yomp_difference corrected_field; ///< `there` is the server.
} yomp_client_status;

yomp_client_def yomp_default_client_def(void);
/// The world must outlive it, and is made over into the server's: map, tick rate and all. Give the hero input
/// as in any world, and step it only through the client.
yomp_client *yomp_client_create(yomp_world *world, const yomp_client_def *def, yomp_error *error);
/// Tells the server that it has left.
void yomp_client_destroy(yomp_client *client);
/// Takes in packets, corrects, runs the ticks that are due, and sends.
yomp_frame yomp_client_advance(yomp_client *client, double seconds);
yomp_client_status yomp_client_read(const yomp_client *client);
bool yomp_client_set_link(yomp_client *client, yomp_link link, yomp_error *error);
/// A world var, or NULL. It lasts until the next advance.
const void *yomp_client_var(const yomp_client *client, const char *name, size_t *size);

#endif
