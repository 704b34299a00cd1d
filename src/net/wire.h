// What servers and clients agree on. docs/multiplayer.md describes the protocol.
#ifndef YOMP_NET_WIRE_H
#define YOMP_NET_WIRE_H

#include "base/bytes.h"
#include "world/world.h"

#include <string.h>

enum { YOMP_PROTOCOL = 1 };

enum {
    YOMP_USUAL_PACKET = 1150, ///< Of what is sealed: with every header, it passes any path whole.
    YOMP_LARGEST_PACKET = 1 << 16,
    YOMP_PACKET_HEADERS = 40, ///< Those of IP, UDP and ENet.
    YOMP_LONGEST_NAME = 128,
    YOMP_MAX_REPLICATED = 1024, ///< Characters.
    YOMP_MAX_SENT_PROJECTILES = 16,
    YOMP_MAX_WORLD_VARS = 1024,
    YOMP_MAX_WORDS = 4096,
    YOMP_SUBTICKS = 16 ///< The parts of a tick that a view's time counts in.
};

/// Positions that need not be exact go in steps of 1/1024 m.
#define YOMP_STEPS_A_METRE 1024.0

/// A packet's first byte.
typedef enum yomp_packet_kind { YOMP_HELLO = 1, YOMP_CHALLENGE, YOMP_REFUSAL, YOMP_SEALED } yomp_packet_kind;
/// The first byte of what is sealed.
typedef enum yomp_letter_kind { YOMP_JOIN, YOMP_PLAY, YOMP_GOODBYE } yomp_letter_kind;

/// The messages of the reliable stream.
typedef enum yomp_news_kind {
    YOMP_NEWS_RULES,
    YOMP_NEWS_WORD, ///< The next of the strings that events refer to by number.
    YOMP_NEWS_TICK, ///< All the events of earlier ticks have been sent, and those that follow are of this
                    ///< one.
    YOMP_NEWS_EVENT,
    YOMP_NEWS_VAR,
    YOMP_NEWS_GONE,
    YOMP_NEWS_ITEMS,
    YOMP_NEWS_FAILED_HOOKS
} yomp_news_kind;

/// Ticks that every history holds: a power of two, and at least two seconds.
uint32_t yomp_history_length(double hz);

static inline uint64_t yomp_ticks_in(const yomp_world *world, double seconds) {
    return (uint64_t)(seconds * world->clock.hz + 0.5);
}

static inline yomp_bytes yomp_bytes_in(const yomp_text *text) {
    return (yomp_bytes){yomp_text_string(text), yomp_text_string(text) + text->size, false};
}

static inline bool yomp_same_thing(const yomp_thing_state *a, const yomp_thing_state *b) {
    return memcmp((const void *)a, (const void *)b, sizeof *a) == 0;
}

static inline void yomp_empty(yomp_text *text) {
    text->size = 0;
    text->failed = false;
}

typedef struct yomp_ranged {
    const char *name;
    double value, low, high;
} yomp_ranged;

/// The error names the first that is outside its range.
bool yomp_check_ranges(const yomp_ranged *parts, int count, yomp_error *error);

void yomp_put_signed(yomp_text *out, int64_t number);
int64_t yomp_take_signed(yomp_bytes *in);
void yomp_put_rough_point(yomp_text *out, yomp_point point);
yomp_point yomp_take_rough_point(yomp_bytes *in);
/// Gives a text that size, with zeros after what it had.
bool yomp_resize(yomp_text *text, size_t size);

/// Writes the 32-bit words in which `now` differs from `base`, which counts as zeros beyond its own size.
void yomp_put_delta(yomp_text *out, const void *now, size_t size, const void *base, size_t base_size);
/// `record` holds the base, and is changed in place.
void yomp_take_delta(yomp_bytes *in, void *record, size_t size);

/// Which of the last numbers have come.
typedef struct yomp_receipts {
    uint64_t newest;
    uint64_t bits; ///< Bit n stands for `newest` - n.
} yomp_receipts;

enum { YOMP_RECEIPTS = 64 };

void yomp_note_receipt(yomp_receipts *receipts, uint64_t number);

#endif
