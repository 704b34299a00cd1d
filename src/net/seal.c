#include "net/seal.h"

#include <sodium.h>
#include <string.h>

enum {
    SHORTEST_SECRET = 8,
    HASHING_PASSES = 2,
    HASHING_MEMORY = 16 << 20,
    TAG_BYTES = crypto_aead_chacha20poly1305_ietf_ABYTES
};

bool yomp_prepare_secret(yomp_secret *secret, const char *text, yomp_error *error) {
    static const unsigned char salt[crypto_pwhash_SALTBYTES] = "yomp secret 1";
    *secret = (yomp_secret){0};
    if (sodium_init() < 0)
        return yomp_fail(error, "libsodium cannot start");
    if (text && strlen(text) < SHORTEST_SECRET)
        return yomp_fail(error, "a join secret needs at least %d characters", SHORTEST_SECRET);
    return !text ||
           crypto_pwhash(secret->bytes, sizeof secret->bytes, text, strlen(text), salt, HASHING_PASSES,
                         HASHING_MEMORY, crypto_pwhash_ALG_ARGON2ID13) == 0 ||
           yomp_out_of_memory(error);
}

void yomp_forget_secret(void *bytes, size_t size) {
    sodium_memzero(bytes, size);
}

yomp_nonce yomp_new_nonce(void) {
    yomp_nonce nonce;
    randombytes_buf(nonce.bytes, sizeof nonce.bytes);
    return nonce;
}

bool yomp_same_nonce(const yomp_nonce *a, const yomp_nonce *b) {
    return sodium_memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}

yomp_seal yomp_new_seal(const yomp_secret *secret, yomp_nonce client, yomp_nonce server, bool of_server) {
    const yomp_nonce both[] = {client, server};
    yomp_seal seal = {.of_server = of_server};
    crypto_generichash(seal.key.bytes, sizeof seal.key.bytes, (const unsigned char *)both, sizeof both,
                       secret->bytes, sizeof secret->bytes);
    return seal;
}

typedef struct cipher_nonce {
    unsigned char bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} cipher_nonce;

static cipher_nonce nonce_for(uint64_t number, bool from_server) {
    cipher_nonce nonce = {{[sizeof number] = from_server}};
    memcpy(nonce.bytes, &number, sizeof number);
    return nonce;
}

size_t yomp_send_sealed(const yomp_transport *transport, uint64_t peer, yomp_seal *seal,
                        const yomp_text *letter, yomp_text *scratch) {
    yomp_empty(scratch);
    yomp_put_count(scratch, YOMP_SEALED);
    yomp_put_count(scratch, ++seal->sent);
    size_t start = scratch->size;
    if (letter->failed || scratch->failed || !yomp_resize(scratch, start + letter->size + TAG_BYTES))
        return 0;
    cipher_nonce nonce = nonce_for(seal->sent, seal->of_server);
    crypto_aead_chacha20poly1305_ietf_encrypt((unsigned char *)scratch->bytes + start, NULL,
                                              (const unsigned char *)letter->bytes, letter->size, NULL, 0,
                                              NULL, nonce.bytes, seal->key.bytes);
    transport->send(transport->user, peer, scratch->bytes, scratch->size);
    return scratch->size + YOMP_PACKET_HEADERS;
}

bool yomp_unseal(yomp_seal *seal, yomp_bytes packet, yomp_text *letter) {
    uint64_t number = yomp_take_count(&packet), age = seal->received.newest - number;
    size_t size = (size_t)(packet.end - packet.next);
    bool repeated =
        number <= seal->received.newest && (age >= YOMP_RECEIPTS || seal->received.bits >> age & 1);
    cipher_nonce nonce = nonce_for(number, !seal->of_server);
    if (packet.failed || repeated || size <= TAG_BYTES || !yomp_resize(letter, size - TAG_BYTES) ||
        crypto_aead_chacha20poly1305_ietf_decrypt((unsigned char *)letter->bytes, NULL, NULL,
                                                  (const unsigned char *)packet.next, size, NULL, 0,
                                                  nonce.bytes, seal->key.bytes) != 0)
        return false;
    yomp_note_receipt(&seal->received, number);
    return true;
}
