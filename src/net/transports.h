// The ways that packets can go.
#ifndef YOMP_NET_TRANSPORTS_H
#define YOMP_NET_TRANSPORTS_H

#include "net/wire.h"

static inline void yomp_flush_transport(const yomp_transport *transport) {
    if (transport->flush)
        transport->flush(transport->user);
}

static inline void yomp_close_transport(const yomp_transport *transport) {
    if (transport->close)
        transport->close(transport->user);
}

// ---- udp.c

/// Refuses any address but loopback, unless `guarded`. Sets `*port` to the one that it got.
bool yomp_listen(yomp_transport *transport, const char *address, int *port, int peers, bool guarded,
                 yomp_error *error);
bool yomp_dial(yomp_transport *transport, const char *address, yomp_error *error);

// ---- mailbag.c

/// Packets that wait for their time. Zero is empty.
typedef struct yomp_mailbag {
    YOMP_ARRAY(struct yomp_mail)
    mail; ///< In the order that they are due. Those past `count` keep their memory.
    size_t taken, bytes;
} yomp_mailbag;

/// A full bag drops it, as a full router does.
void yomp_bag(yomp_mailbag *bag, double due, uint64_t peer, const void *bytes, size_t size);
/// As a transport's `receive`, for those that are due by `now`.
size_t yomp_unbag(yomp_mailbag *bag, double now, uint64_t *peer, void *buffer, size_t capacity);
void yomp_free_mailbag(yomp_mailbag *bag);

// ---- hub.c

/// Joins a server and its clients within one process and thread. It goes when its last end is closed.
typedef struct yomp_hub yomp_hub;

/// Makes a hub, and gives the server's end.
yomp_hub *yomp_open_hub(yomp_transport *end, yomp_error *error);
bool yomp_join_hub(yomp_hub *hub, yomp_transport *end, yomp_error *error);

// ---- weather.c

/// A transport, with the delays and losses of a yomp_link laid over it.
typedef struct yomp_weather {
    yomp_transport under;
    yomp_link link;
    uint64_t random;
    double now;
    yomp_mailbag going, coming;
} yomp_weather;

bool yomp_check_link(yomp_link link, yomp_error *error);
/// The weather must stay where it is. Closing the result closes what is under it.
yomp_transport yomp_weathered(yomp_weather *weather);

#endif
