#include "net/transports.h"

typedef struct hub_end {
    yomp_hub *hub;
    uint64_t number; ///< 0 for the server's.
    yomp_mailbag inbox;
} hub_end;

struct yomp_hub {
    YOMP_ARRAY(hub_end *) ends; ///< NULL for one that is closed.
    size_t open;
};

static void send_through(void *user, uint64_t peer, const void *bytes, size_t size) {
    const hub_end *from = user;
    hub_end *to = peer < from->hub->ends.count ? from->hub->ends.items[peer] : NULL;
    if (to)
        yomp_bag(&to->inbox, 0, from->number, bytes, size);
}

static size_t receive(void *user, uint64_t *peer, void *buffer, size_t capacity) {
    return yomp_unbag(&((hub_end *)user)->inbox, 0, peer, buffer, capacity);
}

static void free_hub(yomp_hub *hub) {
    yomp_free(hub->ends.items);
    yomp_free(hub);
}

static void close_end(void *user) {
    hub_end *end = user;
    end->hub->ends.items[end->number] = NULL;
    if (--end->hub->open == 0)
        free_hub(end->hub);
    yomp_free_mailbag(&end->inbox);
    yomp_free(end);
}

bool yomp_join_hub(yomp_hub *hub, yomp_transport *transport, yomp_error *error) {
    hub_end *end = yomp_allocate_zeroed(1, sizeof *end);
    if (!end || !YOMP_PUSH(hub->ends, end)) {
        yomp_free(end);
        return yomp_out_of_memory(error);
    }
    *end = (hub_end){hub, .number = hub->ends.count - 1};
    hub->open++;
    *transport = (yomp_transport){end, send_through, receive, NULL, close_end};
    return true;
}

yomp_hub *yomp_open_hub(yomp_transport *end, yomp_error *error) {
    yomp_hub *hub = yomp_allocate_zeroed(1, sizeof *hub);
    if (hub && yomp_join_hub(hub, end, error))
        return hub;
    if (hub)
        free_hub(hub);
    yomp_out_of_memory(error);
    return NULL;
}
