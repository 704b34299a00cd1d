#include "net/transports.h"

/// Seconds.
#define LONGEST_DELAY 10.0
#define HELD_UP 0.05
/// Seconds by which a sum of frames may fall short of a delay through rounding.
#define CLOCK_SLACK 1e-9

enum { MOST_AT_ONCE = 1024 };

bool yomp_check_link(yomp_link link, yomp_error *error) {
    const yomp_ranged parts[] = {{"delay", link.delay, 0, LONGEST_DELAY},
                                 {"jitter", link.jitter, 0, LONGEST_DELAY},
                                 {"loss", link.loss, 0, 1},
                                 {"duplication", link.duplication, 0, 1},
                                 {"reordering", link.reordering, 0, 1}};
    return yomp_check_ranges(parts, YOMP_COUNT(parts), error);
}

static void expose(yomp_weather *weather, yomp_mailbag *bag, uint64_t peer, const void *bytes, size_t size) {
    const yomp_link *link = &weather->link;
    uint64_t *random = &weather->random;
    int copies = yomp_random(random) < link->loss ? 0 : (yomp_random(random) < link->duplication ? 2 : 1);
    for (int i = 0; i < copies; i++) {
        double delay = link->delay + link->jitter * (2 * yomp_random(random) - 1);
        delay += yomp_random(random) < link->reordering ? HELD_UP : 0;
        yomp_bag(bag, weather->now + delay - CLOCK_SLACK, peer, bytes, size);
    }
}

static void send_later(void *user, uint64_t peer, const void *bytes, size_t size) {
    yomp_weather *weather = user;
    expose(weather, &weather->going, peer, bytes, size);
}

static size_t receive(void *user, uint64_t *peer, void *buffer, size_t capacity) {
    yomp_weather *weather = user;
    size_t size = yomp_unbag(&weather->coming, weather->now, peer, buffer, capacity);
    if (size)
        return size;
    for (int i = 0;
         i < MOST_AT_ONCE && (size = weather->under.receive(weather->under.user, peer, buffer, capacity));
         i++)
        expose(weather, &weather->coming, *peer, buffer, size);
    return yomp_unbag(&weather->coming, weather->now, peer, buffer, capacity);
}

static void flush(void *user) {
    yomp_weather *weather = user;
    char packet[2 * YOMP_USUAL_PACKET];
    uint64_t peer;
    for (size_t size; (size = yomp_unbag(&weather->going, weather->now, &peer, packet, sizeof packet));)
        weather->under.send(weather->under.user, peer, packet, size);
    yomp_flush_transport(&weather->under);
}

/// What is on its way still arrives.
static void close_under(void *user) {
    yomp_weather *weather = user;
    weather->now = INFINITY;
    flush(weather);
    yomp_close_transport(&weather->under);
    yomp_free_mailbag(&weather->going);
    yomp_free_mailbag(&weather->coming);
}

yomp_transport yomp_weathered(yomp_weather *weather) {
    return (yomp_transport){weather, send_later, receive, flush, close_under};
}
