// A server and a client in one process. After their handshake one falls silent, and the input speaks for it
// under its key. An input is a run of letters, each after a mark and a byte that says how it is sent.
#include "../unit/support/brawl.h"
#include "net/client.h"
#include "net/server.h"
#include "targets.h"
#include "world/snapshot.h"

#define MARK "\xf5\xa7\xd3"

enum { MARK_SIZE = sizeof MARK - 1, HZ = 60, MOST_LETTERS = 64, PEER = 1 };
/// Bits of the byte before a letter. An input's first byte has the last.
enum { UNSEALED = 1, FROM_A_STRANGER = 2, THEN_A_TICK = 4, THEN_A_PAUSE = 8, TAKES_PROFILES = 16 };

typedef enum side { SERVER, CLIENT, SIDES } side;

/// One side, and the mock transport that leads to it.
typedef struct end {
    yomp_world *world;
    yomp_text start; ///< A snapshot.
    yomp_mailbag inbox;
    bool muted;
    bool transcribed;
    yomp_text transcript; ///< What it was sent, as an input.
} end;

static end ends[SIDES];
static yomp_server *server;
static yomp_client *client;

static yomp_seal seal_of(side who) {
    return (yomp_seal){client->seal.key, .of_server = who == SERVER};
}

static void deliver(void *to, uint64_t peer, const void *bytes, size_t size) {
    yomp_bag(&((end *)to)->inbox, 0, peer, bytes, size);
}

static void send(void *user, uint64_t peer, const void *bytes, size_t size) {
    (void)peer;
    side to = user == &ends[SERVER] ? CLIENT : SERVER;
    if (((end *)user)->muted)
        return;
    deliver(&ends[to], to == SERVER ? PEER : 0, bytes, size);
    yomp_seal seal = seal_of(to);
    yomp_text letter = {0};
    if (ends[to].transcribed &&
        yomp_unseal(&seal, (yomp_bytes){(const char *)bytes + 1, (const char *)bytes + size, false},
                    &letter)) {
        yomp_text_print(&ends[to].transcript, MARK "%c", THEN_A_TICK);
        yomp_text_add(&ends[to].transcript, letter.bytes, letter.size);
    }
    yomp_text_free(&letter);
}

static size_t receive(void *user, uint64_t *peer, void *buffer, size_t capacity) {
    return yomp_unbag(&((end *)user)->inbox, 0, peer, buffer, capacity);
}

static void step_server(void) {
    yomp_server_step(server);
    for (yomp_notice notice; yomp_server_next_notice(server, &notice);)
        if (notice.joined)
            yomp_server_assign(server, notice.player, yomp_spawn(server->world, &notice.wish, NULL), NULL);
}

static void make_world(side who) {
    yomp_world_destroy(ends[who].world);
    ends[who].world = create_world(workshop_def());
    if (who == SERVER) {
        spawn(ends[who].world, (yomp_spawn_def){"survivor", "pistol", {3, 0.3, 0}, .collide = true});
        spawn(ends[who].world, (yomp_spawn_def){"brawler", "blaster", {0, 0, -3}, .collide = true});
    }
    promise(yomp_keep_snapshot(ends[who].world, &ends[who].start));
}

/// Goes as far as the client's having the key. Its proof is the first letter.
static void shake_hands(bool takes_profiles, bool client_speaks) {
    for (side who = 0; who < SIDES; who++) {
        promise(yomp_world_restore(ends[who].world, ends[who].start.bytes, ends[who].start.size, NULL));
        ends[who].muted = false;
    }
    yomp_server_def hosting = yomp_default_server_def();
    yomp_client_def joining = yomp_default_client_def();
    hosting.transport = (yomp_transport){&ends[SERVER], send, .receive = receive};
    joining.transport = (yomp_transport){&ends[CLIENT], send, .receive = receive};
    hosting.any_weapon = false;
    hosting.budget = 1e6;
    joining.accept_profiles = takes_profiles;
    joining.weapon = "pistol";
    joining.interpolation = 2.0 / HZ;
    server = yomp_server_create(ends[SERVER].world, &hosting, NULL);
    client = yomp_client_create(ends[CLIENT].world, &joining, NULL);
    promise(server && client);
    yomp_client_advance(client, 1.0 / HZ);
    yomp_server_step(server);
    ends[CLIENT].muted = !client_speaks;
    yomp_client_advance(client, 1.0 / HZ);
    promise(client->handshake == YOMP_PROVING);
}

static void part(void) {
    ends[SERVER].muted = ends[CLIENT].muted = true;
    yomp_client_destroy(client);
    yomp_server_destroy(server);
    for (side who = 0; who < SIDES; who++)
        yomp_free_mailbag(&ends[who].inbox);
}

// ---- Seeds

/// Gives cause for each kind of news.
static void stir(int tick) {
    yomp_world *world = server->world;
    if (tick == 4)
        yomp_server_set_var(server, "score", "12", 2, NULL);
    if (tick == 5)
        yomp_server_emit(server, &(yomp_event){"goal", "red", .data = "data", .data_size = 4}, 0, NULL);
    if (tick == 6)
        yomp_character_drop(world, 1, NULL, NULL);
    if (tick == 7)
        yomp_character_push(world, 3, (yomp_vec3){2, 3, 0}, NULL);
    if (tick == 8)
        yomp_thing_command(world, "lift", &(yomp_command){.verb = YOMP_REVERSE}, NULL);
    if (tick == 16)
        yomp_despawn(world, 1);
}

static void transcribe(side to, int ticks, bool takes_profiles) {
    end *heard = &ends[to];
    heard->transcribed = true;
    yomp_empty(&heard->transcript);
    yomp_text_add(&heard->transcript, &(char){takes_profiles ? TAKES_PROFILES : 0}, 1);
    shake_hands(takes_profiles, true);
    dice dice = {(uint64_t)ticks};
    for (int tick = 0; tick < ticks; tick++) {
        stir(tick);
        act_at_random(server->world, 2, (const char *const[]){"blaster", NULL}, &dice);
        step_server();
        if (yomp_client_read(client).hero)
            act_at_random(client->world, yomp_client_read(client).hero, (const char *const[]){"pistol", NULL},
                          &dice);
        yomp_client_advance(client, 1.0 / HZ);
    }
    heard->transcribed = false;
    add_seed(heard->transcript.bytes, heard->transcript.size);
    part();
}

static void prepare(side to) {
    make_world(SERVER);
    make_world(CLIENT);
    transcribe(to, 18, false);
    transcribe(to, 24, true);
    transcribe(to, 30, false);
}

// ---- Runs

static const char *next_mark(const char *at, const char *stop) {
    while ((at = memchr(at, MARK[0], (size_t)(stop - at))) && stop - at > MARK_SIZE)
        if (memcmp(at++, MARK, MARK_SIZE) == 0)
            return at - 1;
    return stop;
}

static void speak(side to, const char *bytes, size_t size, void (*step)(bool pause)) {
    yomp_seal seal = seal_of(to == SERVER ? CLIENT : SERVER);
    yomp_text scratch = {0};
    const char *stop = bytes + size, *at = next_mark(bytes, stop);
    for (int count = 0; at < stop && count < MOST_LETTERS; count++) {
        const char how = at[MARK_SIZE], *start = at + MARK_SIZE + 1;
        at = next_mark(start, stop);
        yomp_text letter = {(char *)start, .size = (size_t)(at - start)};
        uint64_t peer = to == CLIENT ? 0 : PEER + (how & FROM_A_STRANGER);
        if (!(how & UNSEALED))
            yomp_send_sealed(&(yomp_transport){&ends[to], .send = deliver}, peer, &seal, &letter, &scratch);
        else if (letter.size)
            deliver(&ends[to], peer, letter.bytes, letter.size);
        if (how & THEN_A_TICK)
            step(how & THEN_A_PAUSE);
    }
    step(false);
    yomp_text_free(&scratch);
}

static void run_server_for(bool pause) {
    for (int i = pause ? 3 : 1; i; i--)
        step_server();
}

static void prepare_server(void) {
    prepare(SERVER);
}

/// Whatever a player says, the server's world stays one that can be saved and restored.
static bool run_server(const char *bytes, size_t size) {
    shake_hands(false, false);
    ends[SERVER].muted = true;
    speak(SERVER, bytes, size, run_server_for);
    bool obeyed = server->players.count && server->players.items[0]->obeyed_at;
    part();
    yomp_world *world = ends[SERVER].world;
    look_at_everything(world);
    yomp_text state = {0};
    promise(yomp_keep_snapshot(world, &state) && yomp_world_restore(world, state.bytes, state.size, NULL));
    yomp_text_free(&state);
    return obeyed;
}

const fuzz_target server_target = {"server", prepare_server, run_server, 400};

static void run_client_for(bool pause) {
    yomp_client_advance(client, pause ? 0.1 : 1.0 / HZ);
}

static void prepare_client(void) {
    prepare(CLIENT);
}

static bool run_client(const char *bytes, size_t size) {
    shake_hands(size && bytes[0] & TAKES_PROFILES, false);
    const yomp_world *world = client->world;
    const yomp_level *level = world->level;
    const yomp_rulebook *book = world->rulebook;
    speak(CLIENT, bytes, size, run_client_for);
    look_at_everything(client->world);
    yomp_client_status status = yomp_client_read(client);
    part();
    // The next input must not meet rules that this one brought.
    if (world->level != level || world->rulebook != book || world->clock.hz != HZ)
        make_world(CLIENT);
    return status.phase == YOMP_PLAYING && status.hero;
}

const fuzz_target client_target = {"client", prepare_client, run_client, 400};
