#include "multiplayer.h"

#include "base/system.h"
#include "lua/host.h"
#include "lua/wardrobe.h"
#include "net/client.h"
#include "net/portion.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    PLAYERS = 64,
    HZ = 60,
    LONGEST_JOINING = 10 * HZ,
    SETTLING_TICKS = 2 * HZ,
    TICKS = 2 * PLAYERS,
    ROLLED_BACK = 12
};
/// Metres from the start beyond which a player turns for home; and degrees a tick that its view turns by.
static const float RANGE = 40, TURNING = 3;
static const yomp_link LINK = {.delay = 0.05, .jitter = 0.01, .loss = 0.01};

typedef struct scene {
    const char *name, *map;
    bool fires, over_udp;
} scene;

static const scene scenes[] = {{"flat", "flat", false, false},
                               {"gym, firing", "gym", true, false},
                               {"gym, firing, over UDP", "gym", true, true}};

typedef struct player {
    yomp_world *world;
    yomp_client *client;
    uint64_t dice;
    float yaw, turn;
} player;

typedef struct game {
    const scene *scene;
    const yomp_outfit *outfit; ///< So that the models are loaded once.
    yomp_world *world;
    yomp_server *server;
    player players[PLAYERS];
    double serving, rolling_back; ///< Seconds so far.
} game;

static void require(bool holds, const char *fault) {
    if (holds)
        return;
    fprintf(stderr, "the multiplayer benchmark has failed: %s\n", fault);
    exit(EXIT_FAILURE);
}

static yomp_world *open_world(const game *match) {
    yomp_world_def def = yomp_default_world_def();
    def.map = match->scene->map;
    yomp_error error;
    yomp_world *world = yomp_world_create_with(&def, NULL, &(yomp_arena){0}, match->outfit, &error);
    require(world, error.message);
    return world;
}

static void open_game(game *match) {
    match->world = open_world(match);
    yomp_error error;
    yomp_server_def server = yomp_default_server_def();
    server.port = 0;
    yomp_hub *hub = match->scene->over_udp ? NULL : yomp_open_hub(&server.transport, &error);
    require((hub || match->scene->over_udp) &&
                (match->server = yomp_server_create(match->world, &server, &error)),
            error.message);
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%d", yomp_server_port(match->server));
    for (int i = 0; i < PLAYERS; i++) {
        player *each = &match->players[i];
        *each = (player){open_world(match), .dice = yomp_mix((uint64_t)i + 1)};
        yomp_client_def client = yomp_default_client_def();
        client.address = address;
        client.weapon = "rifle";
        client.pose = false;
        client.link = LINK;
        client.seed = each->dice;
        require((!hub || yomp_join_hub(hub, &client.transport, &error)) &&
                    (each->client = yomp_client_create(each->world, &client, &error)),
                error.message);
    }
}

static void close_game(game *match) {
    for (player *each = match->players; each < match->players + PLAYERS; each++) {
        yomp_client_destroy(each->client);
        yomp_world_destroy(each->world);
    }
    yomp_server_destroy(match->server);
    yomp_world_destroy(match->world);
}

/// It runs, and its view moves on every tick, as under a mouse.
static void steer(player *each, bool fires) {
    yomp_id hero = yomp_client_read(each->client).hero;
    yomp_character_state state;
    if (!yomp_character_read(each->world, hero, &state))
        return;
    yomp_vec3 homeward = point_sub((yomp_point){0}, state.position);
    if (yomp_random(&each->dice) * HZ < 1)
        each->turn = TURNING * (float)(2 * yomp_random(&each->dice) - 1);
    each->yaw += vec3_length(homeward) > RANGE
                     ? move_toward(0, (float)yomp_wrap_degrees(vec3_yaw(homeward) - each->yaw), TURNING)
                     : each->turn;
    yomp_input input = {.move_y = 1, .yaw = each->yaw, .pitch = (float)yomp_random(&each->dice)};
    yomp_character_set_input(each->world, hero, &input, NULL);
    if (yomp_random(&each->dice) * 2 * HZ < 1)
        yomp_character_press(each->world, hero, "jump", NULL);
    if (fires && yomp_random(&each->dice) * HZ < 1)
        yomp_character_press(each->world, hero, "fire", NULL);
}

/// Makes its prediction of an earlier tick wrong, and times what a state of that tick then sets off.
static double time_rollback(yomp_client *client) {
    uint64_t tick = client->world->totals.tick - ROLLED_BACK;
    yomp_moment *moment = yomp_moment_at(client, tick);
    require(moment->tick == tick && yomp_hero_in(&moment->portion), "a client is not playing");
    yomp_text told = moment->told;
    yomp_client_status status = client->status;
    uint64_t confirmed = client->confirmed;
    moment->told = (yomp_text){0};
    yomp_text_add(&moment->told, moment->portion.bytes, moment->portion.size);
    ((yomp_character *)yomp_hero_in(&moment->portion))->body.position.x += 1;
    client->told_things.count = 0;

    double start = yomp_thread_seconds();
    yomp_reconcile(client, tick, false);
    double seconds = yomp_thread_seconds() - start;

    require(client->status.corrections == status.corrections + 1, "a client has not rolled back");
    yomp_text_free(&moment->told);
    moment->told = told;
    client->status = status;
    client->confirmed = confirmed;
    return seconds;
}

static void drop_events(yomp_world *world) {
    for (yomp_event event; yomp_world_next_event(world, &event);)
        continue;
}

static void seat_newcomers(game *match) {
    yomp_error error;
    for (yomp_notice notice; yomp_server_next_notice(match->server, &notice);) {
        require(notice.joined, "a player has left");
        notice.wish.pose = false;
        yomp_id hero = yomp_spawn(match->world, &notice.wish, &error);
        require(hero && yomp_server_assign(match->server, notice.player, hero, &error), error.message);
    }
}

static void play(game *match, int ticks, bool rolls_back) {
    for (int tick = 0; tick < ticks; tick++) {
        double start = yomp_thread_seconds();
        yomp_server_step(match->server);
        match->serving += yomp_thread_seconds() - start;
        seat_newcomers(match);
        drop_events(match->world);
        for (int i = 0; i < PLAYERS; i++) {
            player *each = &match->players[i];
            steer(each, match->scene->fires);
            yomp_client_advance(each->client, 1.0 / HZ);
            yomp_client_status status = yomp_client_read(each->client);
            require(status.phase != YOMP_ENDED, status.message);
            drop_events(each->world);
            if (rolls_back && i == tick % PLAYERS)
                match->rolling_back += time_rollback(each->client);
        }
    }
}

static double mean_speed(const yomp_world *world) {
    double sum = 0;
    for (uint32_t place = 0; place < world->count; place++)
        sum += vec3_length(vec3_flat(yomp_character_at(world, place)->body.velocity));
    return sum / world->count;
}

/// How often in the last second a client has heard of another player, on average.
static double mean_reports(const game *match) {
    int count = 0;
    for (const player *each = match->players; each < match->players + PLAYERS; each++)
        for (size_t i = 0; i < each->client->others.count; i++)
            for (uint64_t age = 0; age < HZ; age++)
                count += yomp_glimpse_at(&each->client->others.items[i].glimpses,
                                         each->client->confirmed - age) != NULL;
    return (double)count / (PLAYERS * (PLAYERS - 1));
}

static void time_scene(const scene *shown, const yomp_outfit *outfit, int runs) {
    game match = {.scene = shown, .outfit = outfit};
    open_game(&match);
    for (int tick = 0; match.world->count < PLAYERS; tick++) {
        require(tick < LONGEST_JOINING, "not all have joined");
        play(&match, 1, false);
    }
    play(&match, SETTLING_TICKS, false);
    double serving = INFINITY, rolling_back = INFINITY, most_bytes = 0;
    for (int run = 0; run < runs; run++) {
        yomp_player_status before[PLAYERS], after;
        for (size_t i = 0; i < PLAYERS; i++)
            yomp_server_player(match.server, i, &before[i]);
        match.serving = match.rolling_back = 0;
        play(&match, TICKS, true);
        serving = fmin(serving, match.serving / TICKS);
        rolling_back = fmin(rolling_back, match.rolling_back / TICKS);
        for (size_t i = 0; yomp_server_player(match.server, i, &after); i++)
            most_bytes = fmax(most_bytes, (double)(after.bytes_sent - before[i].bytes_sent) * HZ / TICKS);
    }
    printf("%-22s %14.1f %14.3f %16.3f %10.1f %12.1f\n", shown->name, most_bytes / 1e3, 1e3 * serving,
           1e3 * rolling_back, mean_speed(match.world), mean_reports(&match));
    close_game(&match);
}

void time_multiplayer(int runs) {
    printf("\nMultiplayer: %d moving players at %d Hz, at 100 ms round trip and 1%% loss\n", PLAYERS, HZ);
    printf("%-22s %14s %14s %16s %10s %12s\n", "", "kB/s a client", "ms a tick", "ms a rollback", "mean m/s",
           "reports/s");
    printf("%-22s %14s %14s %16s\n", "target", "32", "1", "0.1");
    yomp_outfit outfit;
    require(yomp_outfit_init(&outfit, NULL), "out of memory");
    for (const scene *shown = scenes; shown < scenes + YOMP_COUNT(scenes); shown++)
        time_scene(shown, &outfit, runs);
    yomp_outfit_free(&outfit);
}
