#include "net/transports.h"

#include <string.h>

enum { MOST_PACKETS = 1 << 14, MOST_BYTES = 16 << 20 };

struct yomp_mail {
    double due;
    uint64_t peer;
    yomp_text packet;
};

static void swap(struct yomp_mail *a, struct yomp_mail *b) {
    struct yomp_mail kept = *a;
    *a = *b;
    *b = kept;
}

void yomp_bag(yomp_mailbag *bag, double due, uint64_t peer, const void *bytes, size_t size) {
    for (size_t i = bag->taken; bag->taken && i < bag->mail.count; i++)
        swap(&bag->mail.items[i - bag->taken], &bag->mail.items[i]);
    bag->mail.count -= bag->taken;
    bag->taken = 0;
    size_t place = bag->mail.count, capacity = bag->mail.capacity;
    if (place == MOST_PACKETS || bag->bytes + size > MOST_BYTES || !YOMP_RESERVE(bag->mail, place + 1))
        return;
    memset(bag->mail.items + capacity, 0, (bag->mail.capacity - capacity) * sizeof *bag->mail.items);
    struct yomp_mail *mail = &bag->mail.items[place];
    yomp_empty(&mail->packet);
    yomp_text_add(&mail->packet, bytes, size);
    mail->due = due;
    mail->peer = peer;
    bag->bytes += mail->packet.size;
    bag->mail.count++;
    for (; mail > bag->mail.items && mail[-1].due > due; mail--)
        swap(mail - 1, mail);
}

size_t yomp_unbag(yomp_mailbag *bag, double now, uint64_t *peer, void *buffer, size_t capacity) {
    while (bag->taken < bag->mail.count && bag->mail.items[bag->taken].due <= now) {
        const struct yomp_mail *mail = &bag->mail.items[bag->taken++];
        bag->bytes -= mail->packet.size;
        if (!mail->packet.size || mail->packet.size > capacity)
            continue;
        *peer = mail->peer;
        memcpy(buffer, mail->packet.bytes, mail->packet.size);
        return mail->packet.size;
    }
    return 0;
}

void yomp_free_mailbag(yomp_mailbag *bag) {
    for (size_t i = 0; i < bag->mail.capacity; i++)
        yomp_text_free(&bag->mail.items[i].packet);
    yomp_free(bag->mail.items);
    *bag = (yomp_mailbag){0};
}
