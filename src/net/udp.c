// Packets over ENet, which here only makes connections and cuts large packets up.
#include "net/transports.h"

#include <enet/enet.h>
#include <stdio.h>
#include <string.h>

/// Milliseconds: a peer that is sent nothing for this long loses its place, and one that says nothing is
/// redialled.
enum { IDLE_LIMIT = 10000, SHORTEST_TIMEOUT = 1000, LONGEST_TIMEOUT = 3000 };
enum {
    MOST_EVENTS = 1024,
    MOST_WAITING_BYTES = 4 * YOMP_LARGEST_PACKET,
    LOOPBACK_NET = 127,
    LONGEST_ADDRESS = 256
};

typedef struct udp {
    ENetHost *host;
    bool dials;
    ENetAddress server;
    uint32_t last_sent[]; ///< For each of the host's peers.
} udp;

/// A peer's number holds its connection's, so that a later one in the same place is another peer.
static uint64_t number_of(const udp *socket, const ENetPeer *peer) {
    return socket->dials ? 0 : (uint64_t)peer->connectID << 32 | (uint64_t)(peer - socket->host->peers);
}

static void send_packet(void *user, uint64_t number, const void *bytes, size_t size) {
    udp *socket = user;
    ENetPeer *peer = &socket->host->peers[(uint32_t)number];
    if (socket->dials && peer->state == ENET_PEER_STATE_DISCONNECTED &&
        enet_host_connect(socket->host, &socket->server, 1, 0))
        enet_peer_timeout(peer, 0, SHORTEST_TIMEOUT, LONGEST_TIMEOUT);
    if (peer->state != ENET_PEER_STATE_CONNECTED || number_of(socket, peer) != number)
        return;
    ENetPacket *packet =
        enet_packet_create(bytes, size, ENET_PACKET_FLAG_UNSEQUENCED | ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
    if (packet && enet_peer_send(peer, 0, packet) < 0)
        enet_packet_destroy(packet);
    socket->last_sent[(uint32_t)number] = enet_time_get();
}

static size_t receive(void *user, uint64_t *number, void *buffer, size_t capacity) {
    udp *socket = user;
    ENetEvent event;
    for (int i = 0; i < MOST_EVENTS && enet_host_service(socket->host, &event, 0) > 0; i++) {
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            socket->last_sent[event.peer - socket->host->peers] = enet_time_get();
            // ENet would otherwise drop packets whenever the round trip grows.
            enet_peer_throttle_configure(event.peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                         ENET_PEER_PACKET_THROTTLE_SCALE, 0);
        }
        if (event.type != ENET_EVENT_TYPE_RECEIVE)
            continue;
        size_t size = event.packet->dataLength <= capacity ? event.packet->dataLength : 0;
        if (size)
            memcpy(buffer, event.packet->data, size);
        enet_packet_destroy(event.packet);
        *number = number_of(socket, event.peer);
        if (size)
            return size;
    }
    return 0;
}

static void flush(void *user) {
    udp *socket = user;
    enet_host_flush(socket->host);
    uint32_t now = enet_time_get();
    for (size_t i = 0; !socket->dials && i < socket->host->peerCount; i++)
        if (socket->host->peers[i].state == ENET_PEER_STATE_CONNECTED &&
            now - socket->last_sent[i] > IDLE_LIMIT)
            enet_peer_disconnect_now(&socket->host->peers[i], 0);
}

static void close_socket(void *user) {
    udp *socket = user;
    enet_host_flush(socket->host);
    enet_host_destroy(socket->host);
    enet_deinitialize();
    yomp_free(socket);
}

static udp *open_socket(yomp_transport *transport, const ENetAddress *address, size_t peers) {
    udp *socket = yomp_allocate_zeroed(1, sizeof *socket + peers * sizeof *socket->last_sent);
    if (!socket || enet_initialize() != 0) {
        yomp_free(socket);
        return NULL;
    }
    socket->host = enet_host_create(address, peers, 1, 0, 0);
    if (!socket->host) {
        enet_deinitialize();
        yomp_free(socket);
        return NULL;
    }
    socket->host->maximumPacketSize = YOMP_LARGEST_PACKET;
    socket->host->maximumWaitingData = MOST_WAITING_BYTES;
    *transport = (yomp_transport){socket, send_packet, receive, flush, close_socket};
    return socket;
}

static bool is_loopback(const ENetAddress *address) {
    return ((const unsigned char *)&address->host)[0] == LOOPBACK_NET;
}

static bool resolve(ENetAddress *address, const char *host, double port, yomp_error *error) {
    if (!(port >= 0 && port <= UINT16_MAX) || port != (int)port)
        return yomp_fail(error, "the port is %g, but must be a whole number up to %d", port, UINT16_MAX);
    address->port = (uint16_t)port;
    bool started = enet_initialize() == 0,
         found = started && *host && enet_address_set_host(address, host) == 0;
    if (started)
        enet_deinitialize();
    return found || yomp_fail(error, "cannot find an IPv4 address for '%s'", host);
}

bool yomp_listen(yomp_transport *transport, const char *host, int *port, int peers, bool guarded,
                 yomp_error *error) {
    ENetAddress address = {0};
    if (!resolve(&address, host, *port, error))
        return false;
    if (!guarded && !is_loopback(&address))
        return yomp_fail(error, "%s is not loopback, so a server there needs a join secret", host);
    const udp *socket = open_socket(transport, &address, (size_t)peers);
    if (!socket)
        return yomp_fail(error, "cannot listen on %s:%d (is the port in use?)", host, *port);
    *port = socket->host->address.port;
    return true;
}

bool yomp_dial(yomp_transport *transport, const char *text, yomp_error *error) {
    const char *colon = strchr(text, ':');
    char host[LONGEST_ADDRESS];
    double port = YOMP_DEFAULT_PORT;
    if (strlen(text) >= sizeof host ||
        (colon && (!colon[1] || *yomp_parse_number(colon + 1, &port) || port == 0)))
        return yomp_fail(error, "'%s' is no address (write HOST or HOST:PORT)", text);
    snprintf(host, sizeof host, "%.*s", (int)(colon ? (size_t)(colon - text) : strlen(text)), text);
    ENetAddress server = {0};
    if (!resolve(&server, host, port, error))
        return false;
    // To reach a server on this machine, it need not be reachable from any other.
    ENetAddress own = {.host = server.host};
    udp *socket = open_socket(transport, is_loopback(&server) ? &own : NULL, 1);
    if (!socket)
        return yomp_fail(error, "cannot open a socket");
    socket->dials = true;
    socket->server = server;
    return true;
}
