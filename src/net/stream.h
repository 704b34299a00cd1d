// Messages that arrive once and in order, over packets that may not.
#ifndef YOMP_NET_STREAM_H
#define YOMP_NET_STREAM_H

#include "net/wire.h"

enum { YOMP_WINDOW = 64, YOMP_LARGEST_SEGMENT = 1024, YOMP_LARGEST_BACKLOG = 64 << 20 };

typedef struct yomp_segment {
    uint32_t size;
    bool arrived;
    uint64_t sent_at;
} yomp_segment;

/// Zero is new.
typedef struct yomp_sender {
    yomp_text bytes;
    size_t start, cut;    ///< Where segment `first` starts, and where the last ends.
    uint64_t first, next; ///< The segments that are under way.
    yomp_segment segments[YOMP_WINDOW];
} yomp_sender;

/// Zero is new.
typedef struct yomp_receiver {
    yomp_text bytes; ///< In order.
    size_t read;
    uint64_t next;
    uint64_t early; ///< Bit n is set if segment `next` + n has come.
    uint16_t sizes[YOMP_WINDOW];
    char segments[YOMP_WINDOW][YOMP_LARGEST_SEGMENT];
} yomp_receiver;

void yomp_post(yomp_sender *sender, const yomp_text *message);
/// Whether a message has been lost for want of room, so that the stream cannot go on.
bool yomp_is_clogged(const yomp_sender *sender);
/// Writes what is new or has waited `patience`, in about `room` bytes. False if there was nothing.
bool yomp_put_segments(yomp_sender *sender, yomp_text *out, size_t room, uint64_t now, uint64_t patience);
void yomp_take_arrivals(yomp_sender *sender, yomp_bytes *in);

void yomp_take_segments(yomp_receiver *receiver, yomp_bytes *in);
void yomp_put_arrivals(const yomp_receiver *receiver, yomp_text *out);
/// False if no whole message is there. It lasts until the next segments are taken.
bool yomp_next_message(yomp_receiver *receiver, yomp_bytes *message);

#endif
