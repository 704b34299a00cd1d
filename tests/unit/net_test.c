// Servers and clients, over a transport that a test can listen in on and meddle with.
#include "net/server.h"
#include "support/expect.h"
#include "support/scratch.h"
#include "world/recording.h"

enum { HZ = 60, STRANGER = 1000 };

/// The server's end of a hub, with a record of all that passes and a way to put packets in.
typedef struct tap {
    yomp_transport under;
    yomp_text overheard, last_in;
    yomp_mailbag forged;
    bool listens;
    size_t sent_to_strangers;
} tap;

typedef struct match {
    yomp_world *truth, *world;
    yomp_server *server;
    yomp_client *client;
    yomp_id hero;
    tap tap;
} match;

static void send_tapped(void *user, uint64_t peer, const void *bytes, size_t size) {
    tap *line = user;
    if (line->listens)
        yomp_text_add(&line->overheard, bytes, size);
    line->sent_to_strangers += peer >= STRANGER ? size : 0;
    line->under.send(line->under.user, peer, bytes, size);
}

static size_t receive_tapped(void *user, uint64_t *peer, void *buffer, size_t capacity) {
    tap *line = user;
    size_t size = yomp_unbag(&line->forged, 0, peer, buffer, capacity);
    if (size || !(size = line->under.receive(line->under.user, peer, buffer, capacity)))
        return size;
    if (line->listens)
        yomp_text_add(&line->overheard, buffer, size);
    yomp_empty(&line->last_in);
    yomp_text_add(&line->last_in, buffer, size);
    return size;
}

static void step(match *game, int ticks) {
    for (int i = 0; i < ticks; i++) {
        yomp_client_advance(game->client, 1.0 / HZ);
        yomp_server_step(game->server);
        for (yomp_notice notice; yomp_server_next_notice(game->server, &notice);) {
            notice.wish.pose = false;
            game->hero = notice.joined ? yomp_spawn(game->truth, &notice.wish, NULL) : 0;
            assert_true(!notice.joined || yomp_server_assign(game->server, notice.player, game->hero, NULL));
        }
    }
}

/// With a round trip of 100 ms.
static void start(match *game, uint64_t first_tick, const char *secret, const char *desync_path) {
    yomp_world_def world = yomp_default_world_def();
    yomp_server_def server = yomp_default_server_def();
    yomp_client_def client = yomp_default_client_def();
    *game = (match){yomp_world_create(&world, NULL), yomp_world_create(&world, NULL), .tap.listens = secret};
    game->truth->totals.tick = first_tick;
    assert_true(yomp_join_hub(yomp_open_hub(&game->tap.under, NULL), &client.transport, NULL));
    server.transport = (yomp_transport){&game->tap, send_tapped, .receive = receive_tapped};
    server.secret = client.secret = secret;
    server.any_weapon = client.pose = false;
    client.link.delay = 0.05;
    client.desync_path = desync_path;
    game->server = yomp_server_create(game->truth, &server, NULL);
    game->client = yomp_client_create(game->world, &client, NULL);
    step(game, HZ);
    assert_int_equal(yomp_client_read(game->client).phase, YOMP_PLAYING);
}

static void finish(match *game) {
    yomp_client_destroy(game->client);
    yomp_server_destroy(game->server);
    yomp_close_transport(&game->tap.under);
    yomp_world_destroy(game->truth);
    yomp_world_destroy(game->world);
    yomp_text_free(&game->tap.overheard);
    yomp_text_free(&game->tap.last_in);
    yomp_free_mailbag(&game->tap.forged);
}

static yomp_point position_in(const yomp_world *world, yomp_id id) {
    yomp_character_state state;
    assert_true(yomp_character_read(world, id, &state));
    return state.position;
}

/// Two seconds at a jog, on both sides, with no correction.
static void expect_a_clean_run(match *game, void (*meddle)(match *game)) {
    double from = position_in(game->truth, game->hero).z;
    for (int tick = 0; tick < 2 * HZ + 20; tick++) {
        yomp_character_set_input(game->world, game->hero, &(yomp_input){.move_y = tick < 2 * HZ ? 1.0f : 0},
                                 NULL);
        if (meddle)
            meddle(game);
        step(game, 1);
    }
    expect_near(position_in(game->truth, game->hero).z, from - 9, 0.001);
    expect_near(position_in(game->world, game->hero).z, from - 9, 0.001);
    assert_int_equal(yomp_client_read(game->client).corrections, 0);
}

TEST(no_tick_counter_wraps) {
    const uint64_t edges[] = {1 << 16, 1ull << 32};
    for (int i = 0; i < YOMP_COUNT(edges); i++) {
        match game;
        start(&game, edges[i] - HZ - 36, NULL, NULL);
        expect_a_clean_run(&game, NULL);
        finish(&game);
    }
}

TEST(a_correction_after_40000_ticks_is_taken_as_it_arrives) {
    match game;
    start(&game, 0, NULL, NULL);
    step(&game, 40000);
    yomp_character_teleport(game.truth, game.hero, (yomp_point){1, 0, 0}, NULL);
    step(&game, 1 + 1 + 3);
    expect_near(position_in(game.world, game.hero).x, 1, 0);
    assert_int_equal(yomp_client_read(game.client).corrections, 1);
    finish(&game);
}

static bool holds(const yomp_text *text, const char *word) {
    for (size_t at = 0; at + strlen(word) <= text->size; at++)
        if (memcmp(text->bytes + at, word, strlen(word)) == 0)
            return true;
    return false;
}

TEST(neither_the_secret_nor_the_game_can_be_read_on_the_wire) {
    match game;
    start(&game, 0, "open sesame", NULL);
    assert_true(holds(&game.tap.overheard, YOMP_HELLO_MAGIC));
    assert_false(holds(&game.tap.overheard, "sesame") || holds(&game.tap.overheard, "survivor"));
    finish(&game);
}

static yomp_hello hello_of(uint32_t protocol) {
    yomp_hello hello = {YOMP_HELLO, .protocol = protocol, YOMP_SIMULATION_VERSION, yomp_new_nonce()};
    memcpy(hello.magic, YOMP_HELLO_MAGIC, sizeof hello.magic);
    return hello;
}

TEST(another_version_is_refused_in_fewer_bytes_than_it_sent) {
    match game;
    start(&game, 0, NULL, NULL);
    game.tap.listens = true;
    yomp_hello hello = hello_of(YOMP_PROTOCOL + 1);
    yomp_bag(&game.tap.forged, 0, STRANGER, &hello, sizeof hello);
    step(&game, 1);
    assert_true(holds(&game.tap.overheard, "with protocol 1 and simulation 1; this has 2 and 1"));
    assert_in_range(game.tap.sent_to_strangers, 1, sizeof hello);
    finish(&game);
}

/// Noise, calls that go no further, and the player's own last packet: as it was, damaged, and too long.
static void flood(match *game) {
    uint64_t random = yomp_world_tick(game->truth);
    char noise[2 * YOMP_USUAL_PACKET];
    for (size_t i = 0; i < sizeof noise; i++)
        noise[i] = (char)(yomp_random(&random) * 128);
    yomp_hello hello = hello_of(YOMP_PROTOCOL);
    for (uint64_t i = 0; i < 200; i++) {
        noise[i] = (char)(i % (YOMP_SEALED + 1));
        yomp_bag(&game->tap.forged, 0, STRANGER + i, &hello, sizeof hello);
        yomp_bag(&game->tap.forged, 0, STRANGER + i, noise + i,
                 1 + (size_t)(yomp_random(&random) * YOMP_USUAL_PACKET));
    }
    yomp_text *last = &game->tap.last_in;
    yomp_bag(&game->tap.forged, 0, 1, last->bytes, last->size);
    for (int i = 0; i < 20; i++) {
        last->bytes[(size_t)(yomp_random(&random) * (double)last->size)] ^= 1 << i % 7;
        yomp_bag(&game->tap.forged, 0, 1, last->bytes, last->size);
    }
    yomp_bag(&game->tap.forged, 0, 1, noise, sizeof noise);
}

TEST(a_flood_of_bad_packets_leaves_a_player_alone) {
    match game;
    start(&game, 0, NULL, NULL);
    expect_a_clean_run(&game, flood);
    assert_int_equal(game.server->players.count, 1);
    finish(&game);
}

TEST(an_order_is_clamped_and_its_nonsense_left_out) {
    match game;
    start(&game, 0, NULL, NULL);
    const yomp_order orders[] = {
        {{.move_y = 1e30f, .pitch = 1e9f}, .equip = 12345},
        {{.move_x = NAN}, .held = UINT32_MAX << YOMP_STOCK_BUTTONS, .own_buttons = {7}}};
    for (int i = 0; i < YOMP_COUNT(orders); i++) {
        yomp_obey_order(game.truth, game.hero, &orders[i], true);
        yomp_world_step(game.truth, HZ);
    }
    expect_near(point_distance(position_in(game.truth, game.hero), (yomp_point){0, 0, -9}), 0, 0.001);
    finish(&game);
}

TEST(a_desync_names_its_first_tick_and_field_and_leaves_a_recording) {
    file_path kept = path_within(scratch_folder(), "desync.yomprec");
    const char *path = kept.text;
    match game;
    start(&game, 0, NULL, path);
    step(&game, 3 * HZ);
    // As if its build rounded otherwise.
    ((yomp_kit *)yomp_kit_at(game.world, 0))->tuning.speed.jog += 0.001f;
    yomp_character_set_input(game.world, game.hero, &(yomp_input){.move_y = 1}, NULL);
    char wanted[64];
    snprintf(wanted, sizeof wanted, "desync at tick %d: body.position.z is ",
             (int)yomp_world_tick(game.world) + 1);
    step(&game, HZ);
    const char *desync = yomp_client_read(game.client).desync;
    assert_true(desync && strstr(desync, wanted) && strstr(desync, path));
    yomp_replay_def def = yomp_default_replay_def(path);
    yomp_replay *replay = yomp_replay_open(&def, NULL);
    yomp_verdict verdict;
    assert_true(replay && yomp_replay_verify(replay, &verdict, NULL) && verdict.differs);
    yomp_replay_close(replay);
    finish(&game);
}

TEST(a_delta_gives_the_record_back_whatever_its_base) {
    uint64_t random = 1;
    yomp_text out = {0};
    for (int round = 0; round < 500; round++) {
        uint32_t now[150], base[150] = {0};
        size_t words = (size_t)(yomp_random(&random) * 150),
               base_words = (size_t)(yomp_random(&random) * 150);
        for (size_t i = 0; i < 150; i++) {
            base[i] = i < base_words ? (uint32_t)yomp_mix(++random) : 0;
            now[i] = base[i] + (yomp_random(&random) < 0.2 ? (uint32_t)yomp_mix(++random) >> i % 32 : 0);
        }
        yomp_empty(&out);
        yomp_put_delta(&out, now, words * sizeof *now, base, base_words * sizeof *base);
        yomp_bytes in = yomp_bytes_in(&out);
        yomp_take_delta(&in, base, words * sizeof *base);
        assert_true(!in.failed && in.next == in.end && memcmp(now, base, words * sizeof *now) == 0);
    }
    yomp_text_free(&out);
}

TEST(a_stream_delivers_in_order_though_half_is_lost) {
    enum { MESSAGES = 300 };
    static yomp_receiver receiver;
    yomp_sender sender = {0};
    yomp_text message = {0}, packet = {0};
    uint64_t random = 1, delivered = 0;
    for (uint64_t now = 1; now < 20 * (uint64_t)MESSAGES && delivered < MESSAGES; now++) {
        assert_true(yomp_resize(&message, 1 + now * now % 3000));
        memset(message.bytes, (int)now, message.size);
        if (now <= MESSAGES)
            yomp_post(&sender, &message);
        yomp_empty(&packet);
        yomp_put_segments(&sender, &packet, YOMP_LARGEST_SEGMENT, now, 5);
        yomp_bytes in = yomp_bytes_in(&packet);
        if (yomp_random(&random) < 0.5)
            yomp_take_segments(&receiver, &in);
        for (yomp_bytes got; yomp_next_message(&receiver, &got);) {
            delivered++;
            assert_int_equal(got.end - got.next, 1 + delivered * delivered % 3000);
            assert_true(got.next[0] == (char)delivered && got.end[-1] == (char)delivered);
        }
        yomp_empty(&packet);
        yomp_put_arrivals(&receiver, &packet);
        in = yomp_bytes_in(&packet);
        if (yomp_random(&random) < 0.5)
            yomp_take_arrivals(&sender, &in);
    }
    assert_int_equal(delivered, MESSAGES);
    yomp_text_free(&message);
    yomp_text_free(&packet);
    yomp_text_free(&sender.bytes);
    yomp_text_free(&receiver.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_tick_counter_wraps),
        cmocka_unit_test(a_correction_after_40000_ticks_is_taken_as_it_arrives),
        cmocka_unit_test(neither_the_secret_nor_the_game_can_be_read_on_the_wire),
        cmocka_unit_test(another_version_is_refused_in_fewer_bytes_than_it_sent),
        cmocka_unit_test(a_flood_of_bad_packets_leaves_a_player_alone),
        cmocka_unit_test(an_order_is_clamped_and_its_nonsense_left_out),
        cmocka_unit_test(a_desync_names_its_first_tick_and_field_and_leaves_a_recording),
        cmocka_unit_test(a_delta_gives_the_record_back_whatever_its_base),
        cmocka_unit_test(a_stream_delivers_in_order_though_half_is_lost),
    };
    return cmocka_run_group_tests_name("net", tests, NULL, NULL);
}
