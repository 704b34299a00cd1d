// The join secret, and packets that only those who know it can read or write.
#ifndef YOMP_NET_SEAL_H
#define YOMP_NET_SEAL_H

#include "net/wire.h"

enum { YOMP_KEY_BYTES = 32, YOMP_NONCE_BYTES = 16 };

typedef struct yomp_nonce {
    unsigned char bytes[YOMP_NONCE_BYTES];
} yomp_nonce;

typedef struct yomp_secret {
    unsigned char bytes[YOMP_KEY_BYTES];
} yomp_secret;

/// One side of one connection.
typedef struct yomp_seal {
    yomp_secret key;
    bool of_server;
    uint64_t sent;
    yomp_receipts received;
} yomp_seal;

/// The first packet. It is longer than any answer to it, so a forged sender gains nothing.
typedef struct yomp_hello {
    char kind, magic[7];
    uint32_t protocol, simulation;
    yomp_nonce nonce;
    char padding[160];
} yomp_hello;

#define YOMP_HELLO_MAGIC "yompnet"

/// Makes a key of it slowly, so that guessing is slow too. `text` may be NULL.
bool yomp_prepare_secret(yomp_secret *secret, const char *text, yomp_error *error);
void yomp_forget_secret(void *bytes, size_t size);
yomp_nonce yomp_new_nonce(void);
bool yomp_same_nonce(const yomp_nonce *a, const yomp_nonce *b);
/// Both sides have a say in the key, so that nothing recorded from another connection opens under it.
yomp_seal yomp_new_seal(const yomp_secret *secret, yomp_nonce client, yomp_nonce server, bool of_server);

/// Seals a letter and sends it. Returns the bytes that this costs. `scratch` is overwritten.
size_t yomp_send_sealed(const yomp_transport *transport, uint64_t peer, yomp_seal *seal,
                        const yomp_text *letter, yomp_text *scratch);
/// Opens a packet into `letter`. False if it was forged or damaged, or has come before.
bool yomp_unseal(yomp_seal *seal, yomp_bytes packet, yomp_text *letter);

#endif
