#include "net/stream.h"

#include <string.h>

/// Drops the first `*used` bytes once they are at least half, so that each byte is moved about once.
static size_t compact(yomp_text *text, size_t *used) {
    size_t dropped = *used;
    if (!dropped || dropped < text->size - dropped)
        return 0;
    memmove(text->bytes, text->bytes + dropped, text->size - dropped);
    text->size -= dropped;
    *used = 0;
    return dropped;
}

void yomp_post(yomp_sender *sender, const yomp_text *message) {
    sender->bytes.failed |=
        message->failed || sender->bytes.size - sender->start + message->size > YOMP_LARGEST_BACKLOG;
    yomp_put_count(&sender->bytes, message->size);
    yomp_text_add(&sender->bytes, message->bytes, message->size);
}

bool yomp_is_clogged(const yomp_sender *sender) {
    return sender->bytes.failed;
}

static void put_segment(yomp_sender *sender, uint64_t number, size_t offset, yomp_text *out, uint64_t now) {
    yomp_segment *segment = &sender->segments[number % YOMP_WINDOW];
    segment->sent_at = now;
    yomp_put_count(out, segment->size);
    yomp_put_count(out, number);
    yomp_text_add(out, sender->bytes.bytes + offset, segment->size);
}

bool yomp_put_segments(yomp_sender *sender, yomp_text *out, size_t room, uint64_t now, uint64_t patience) {
    size_t start = out->size, end = start + room, offset = sender->start;
    for (uint64_t number = sender->first; number < sender->next; number++) {
        const yomp_segment *segment = &sender->segments[number % YOMP_WINDOW];
        if (!segment->arrived && now - segment->sent_at >= patience && out->size + segment->size <= end)
            put_segment(sender, number, offset, out, now);
        offset += segment->size;
    }
    size_t size = sender->bytes.size - sender->cut;
    size = size < YOMP_LARGEST_SEGMENT ? size : YOMP_LARGEST_SEGMENT;
    if (size && out->size + size <= end && sender->next - sender->first < YOMP_WINDOW) {
        sender->segments[sender->next % YOMP_WINDOW] = (yomp_segment){.size = (uint32_t)size};
        put_segment(sender, sender->next++, sender->cut, out, now);
        sender->cut += size;
    }
    bool any = out->size > start;
    yomp_put_count(out, 0);
    return any;
}

void yomp_take_arrivals(yomp_sender *sender, yomp_bytes *in) {
    uint64_t awaited = yomp_take_count(in), early = yomp_take_count(in);
    for (uint64_t number = sender->first; !in->failed && number < sender->next; number++)
        sender->segments[number % YOMP_WINDOW].arrived |=
            number < awaited || (number - awaited < YOMP_WINDOW && early >> (number - awaited) & 1);
    while (sender->first < sender->next && sender->segments[sender->first % YOMP_WINDOW].arrived)
        sender->start += sender->segments[sender->first++ % YOMP_WINDOW].size;
    sender->cut -= compact(&sender->bytes, &sender->start);
}

void yomp_take_segments(yomp_receiver *receiver, yomp_bytes *in) {
    compact(&receiver->bytes, &receiver->read);
    for (uint64_t size; (size = yomp_take_count(in));) {
        uint64_t number = yomp_take_count(in);
        in->failed |=
            size > YOMP_LARGEST_SEGMENT || receiver->bytes.size - receiver->read > YOMP_LARGEST_BACKLOG;
        const char *bytes = yomp_take_bytes(in, size);
        if (!bytes || number - receiver->next >= YOMP_WINDOW)
            continue;
        receiver->early |= 1ull << (number - receiver->next);
        receiver->sizes[number % YOMP_WINDOW] = (uint16_t)size;
        memcpy(receiver->segments[number % YOMP_WINDOW], bytes, size);
    }
    for (; receiver->early & 1; receiver->early >>= 1, receiver->next++)
        yomp_text_add(&receiver->bytes, receiver->segments[receiver->next % YOMP_WINDOW],
                      receiver->sizes[receiver->next % YOMP_WINDOW]);
}

void yomp_put_arrivals(const yomp_receiver *receiver, yomp_text *out) {
    yomp_put_count(out, receiver->next);
    yomp_put_count(out, receiver->early);
}

bool yomp_next_message(yomp_receiver *receiver, yomp_bytes *message) {
    yomp_bytes in = yomp_bytes_in(&receiver->bytes);
    in.next += receiver->read;
    uint64_t size = yomp_take_count(&in);
    const char *bytes = yomp_take_bytes(&in, size);
    if (!bytes)
        return false;
    *message = (yomp_bytes){bytes, in.next, false};
    receiver->read = (size_t)(in.next - receiver->bytes.bytes);
    return true;
}
