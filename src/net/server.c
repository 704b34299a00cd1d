// A server's life, its players and its step.
#include "net/server.h"

#include "net/manifest.h"

#include <string.h>

/// Seconds for which a player whose input is missing goes on as it was, before it lets go of everything.
#define COASTING 0.25

/// A farewell has no answer, so it is sent several times.
enum { FAREWELLS = 3, SPARE_PEERS = 32 };

yomp_server_def yomp_default_server_def(void) {
    return (yomp_server_def){.bind = "127.0.0.1",
                             .port = YOMP_DEFAULT_PORT,
                             .max_players = 64,
                             .budget = 30000,
                             .max_rewind = 0.5,
                             .timeout = 10,
                             .any_weapon = true};
}

static bool is_sound(const yomp_world *world, const yomp_server_def *def, yomp_error *error) {
    const yomp_ranged parts[] = {{"max_players", def->max_players, 1, YOMP_MAX_PLAYERS},
                                 {"budget", def->budget, 4000, 1e9},
                                 {"send_rate", def->send_rate, def->send_rate == 0 ? 0 : 10, 300},
                                 {"max_rewind", def->max_rewind, 0, 1},
                                 {"timeout", def->timeout, 0.5, 3600}};
    if (!def->bind && !def->transport.send)
        return yomp_fail(error, "a server needs an address to bind to, or a transport");
    return yomp_check_ranges(parts, YOMP_COUNT(parts), error) &&
           (!world->duty.hears || yomp_fail(error, "the world has a server or a client already"));
}

/// After a restore to before a hero was spawned, its id will be given out again. Its player joins anew.
static void reseat_the_unborn(void *user) {
    yomp_server *server = user;
    for (size_t i = 0; i < server->players.count; i++) {
        yomp_player *player = server->players.items[i];
        if (player->hero > server->world->totals.last_id) {
            player->hero = 0;
            player->obeyed_at = 0;
            yomp_announce(server, player);
        }
    }
}

yomp_server *yomp_server_create(yomp_world *world, const yomp_server_def *def, yomp_error *error) {
    yomp_server *server = yomp_allocate_zeroed(1, sizeof *server);
    if (server)
        *server = (yomp_server){world,
                                *def,
                                .history = yomp_history_length(world->clock.hz),
                                .clock = {world->clock.hz, .scale = 1},
                                .era = 1,
                                .epoch = 1,
                                .tick = world->totals.tick,
                                .revision = world->revision,
                                .level_revision = world->level_revision};
    if (!server || !is_sound(world, def, error) ||
        !yomp_prepare_secret(&server->secret, def->secret, error) ||
        !(def->transport.send || yomp_listen(&server->def.transport, def->bind, &server->def.port,
                                             def->max_players + SPARE_PEERS, def->secret, error))) {
        if (!server)
            yomp_out_of_memory(error);
        yomp_close_transport(&def->transport);
        yomp_free(server);
        return NULL;
    }
    server->def.bind = server->def.secret = NULL;
    world->duty =
        (yomp_duty){server, yomp_hear_for_players, .recall = yomp_recall, .restored = reseat_the_unborn};
    return server;
}

void yomp_send_letter(yomp_server *server, yomp_player *player) {
    size_t cost = yomp_send_sealed(&server->def.transport, player->peer, &player->seal, &server->letter,
                                   &server->scratch);
    player->bytes_sent += cost;
    player->credit -= (double)cost;
}

/// It looks where it did, and lets go of everything.
static yomp_order idle_order(const yomp_player *player) {
    return (yomp_order){.input = {.yaw = player->order.input.yaw, .pitch = player->order.input.pitch}};
}

static void release_hero(yomp_server *server, yomp_player *player) {
    yomp_order idle = idle_order(player);
    if (player->obeyed_at)
        yomp_obey_order(server->world, player->hero, &idle, false);
    player->hero = 0;
    player->obeyed_at = 0;
}

void yomp_dismiss(yomp_server *server, yomp_player *player, const char *reason, const char *farewell) {
    yomp_empty(&server->letter);
    yomp_put_count(&server->letter, YOMP_GOODBYE);
    yomp_text_print(&server->letter, "%.*s", YOMP_USUAL_PACKET / 2, farewell ? farewell : "");
    for (int i = 0; farewell && i < FAREWELLS; i++)
        yomp_send_letter(server, player);
    if (player->announced)
        (void)YOMP_PUSH(server->notices,
                        ((yomp_notice){player->number, .character = player->hero, .reason = reason}));
    release_hero(server, player);
    size_t index = 0;
    while (server->players.items[index] != player)
        index++;
    memmove(&server->players.items[index], &server->players.items[index + 1],
            (--server->players.count - index) * sizeof(yomp_player *));
    for (uint32_t i = 0; i < server->history; i++)
        yomp_text_free(&player->exchanges[i].portion);
    yomp_text_free(&player->news.bytes);
    yomp_free(player->exchanges);
    yomp_free(player->things.items);
    yomp_forget_secret(&player->seal, sizeof player->seal);
    yomp_free(player);
}

void yomp_server_destroy(yomp_server *server) {
    if (!server)
        return;
    while (server->players.count) {
        server->players.items[0]->hero = 0;
        yomp_dismiss(server, server->players.items[0], "left", "the server has closed");
    }
    yomp_flush_transport(&server->def.transport);
    yomp_close_transport(&server->def.transport);
    server->world->duty = (yomp_duty){0};
    for (size_t i = 0; i < server->tracks.count; i++)
        yomp_free(server->tracks.items[i].glimpses.items);
    void *arrays[] = {server->players.items,  server->notices.items,         server->tracks.items,
                      server->by_place.items, server->by_place_before.items, server->things.items,
                      server->recalled.items, server->letter.bytes,          server->message.bytes,
                      server->scratch.bytes,  server->reports.bytes};
    for (int i = 0; i < YOMP_COUNT(arrays); i++)
        yomp_free(arrays[i]);
    yomp_free_world_vars(&server->vars);
    yomp_forget_secret(&server->secret, sizeof server->secret);
    yomp_free(server);
}

int yomp_server_port(const yomp_server *server) {
    return server->def.port;
}

static void load_weapons_for(yomp_server *server, yomp_id hero) {
    int64_t place = yomp_place_of(server->world, hero, NULL);
    if (place >= 0 && server->def.any_weapon)
        yomp_load_every_weapon(server->world, yomp_kit_at(server->world, (uint32_t)place)->character_id);
}

/// The host may have reloaded, restored, stepped or loaded something new since the last step.
static void notice_new_rules(yomp_server *server) {
    const yomp_world *world = server->world;
    bool leapt = world->totals.tick != server->tick, changed = leapt || world->revision != server->revision;
    if (leapt)
        yomp_forget_the_past(server);
    if (leapt || world->level_revision != server->level_revision)
        yomp_forget_things(server);
    server->era += leapt;
    server->epoch += changed;
    server->tick = world->totals.tick;
    server->revision = world->revision;
    server->level_revision = world->level_revision;
    for (size_t i = 0; changed && i < server->players.count; i++) {
        load_weapons_for(server, server->players.items[i]->hero);
        server->players.items[i]->disturbed_at = server->tick;
    }
    uint64_t listed = yomp_digest_of_kits(world);
    if (changed || listed != server->kits_listed)
        yomp_post_rules(server, NULL);
    server->kits_listed = listed;
}

static uint64_t hash_of(const yomp_world *world, yomp_id id) {
    int64_t place = yomp_place_of(world, id, NULL);
    const yomp_character *hero = place < 0 ? NULL : yomp_character_at(world, (uint32_t)place);
    return hero ? yomp_hash(0, hero, yomp_character_size(hero->loadout.cell_count)) : 0;
}

/// One order for one tick, however many have come.
static void obey(yomp_server *server, yomp_player *player) {
    yomp_world *world = server->world;
    uint64_t tick = world->totals.tick + 1;
    const yomp_exchange *exchange = yomp_exchange_at(server, player, tick);
    bool has_come = exchange->ordered_tick == tick && exchange->order.hero == player->hero;
    if (!has_come || hash_of(world, player->hero) != player->hero_hash)
        player->disturbed_at = tick;
    if (has_come) {
        player->order = exchange->order;
        player->obeyed_at = server->steps;
    } else if (player->obeyed_at) {
        player->missed_inputs++;
        player->order = server->steps - player->obeyed_at <= yomp_ticks_in(world, COASTING)
                            ? yomp_order_held(player->order)
                            : idle_order(player);
    }
    if (player->obeyed_at)
        yomp_obey_order(world, player->hero, &player->order, server->def.any_weapon);
}

void yomp_server_step(yomp_server *server) {
    yomp_world *world = server->world;
    server->steps++;
    notice_new_rules(server);
    yomp_receive_packets(server);
    for (size_t i = server->players.count; i-- > 0;) {
        yomp_player *player = server->players.items[i];
        if (server->steps - player->heard_at > yomp_ticks_in(world, server->def.timeout))
            yomp_dismiss(server, player, "timeout", NULL);
        else if (yomp_is_clogged(&player->news))
            yomp_dismiss(server, player, "backlog", "the link cannot keep up with the server's events");
    }
    for (size_t i = 0; i < server->players.count; i++)
        if (server->players.items[i]->hero)
            obey(server, server->players.items[i]);
    yomp_run_tick(world);
    server->tick++;
    notice_new_rules(server);
    yomp_keep_tracks(server);
    yomp_post_changes(server);
    yomp_empty(&server->reports);
    for (size_t i = 0; i < server->players.count; i++) {
        yomp_player *player = server->players.items[i];
        if (i + 1 < server->players.count)
            yomp_prefetch_report(server, server->players.items[i + 1]);
        player->hero_hash = hash_of(world, player->hero);
        yomp_report_to(server, player);
    }
    yomp_flush_transport(&server->def.transport);
}

yomp_frame yomp_server_advance(yomp_server *server, double seconds) {
    yomp_frame frame = yomp_pass_time(&server->clock, seconds);
    for (int i = 0; i < frame.ticks; i++)
        yomp_server_step(server);
    return frame;
}

bool yomp_server_next_notice(yomp_server *server, yomp_notice *notice) {
    if (server->notices_taken == server->notices.count) {
        server->notices_taken = server->notices.count = 0;
        return false;
    }
    *notice = server->notices.items[server->notices_taken++];
    if (notice->joined)
        yomp_find_room(server->world, &notice->wish);
    return true;
}

static yomp_player *find_player(const yomp_server *server, uint32_t number, yomp_error *error) {
    for (size_t i = 0; i < server->players.count; i++)
        if (server->players.items[i]->number == number)
            return server->players.items[i];
    yomp_fail(error, "there is no player %u on this server", number);
    return NULL;
}

bool yomp_server_assign(yomp_server *server, uint32_t number, yomp_id character, yomp_error *error) {
    yomp_player *player = find_player(server, number, error);
    if (!player || (character && yomp_place_of(server->world, character, error) < 0))
        return false;
    for (size_t i = 0; character && i < server->players.count; i++)
        if (server->players.items[i] != player && server->players.items[i]->hero == character)
            return yomp_fail(error, "player %u has the character %u already",
                             server->players.items[i]->number, character);
    if (player->hero != character)
        release_hero(server, player);
    player->seated = true;
    player->hero = character;
    load_weapons_for(server, character);
    return true;
}

bool yomp_server_kick(yomp_server *server, uint32_t number, const char *why, yomp_error *error) {
    yomp_player *player = find_player(server, number, error);
    if (!player)
        return false;
    server->kicked[server->kicks++ % YOMP_MOST_CALLERS] = player->token;
    yomp_dismiss(server, player, "kicked", why ? why : YOMP_SENT_AWAY);
    return true;
}

bool yomp_server_player(const yomp_server *server, size_t index, yomp_player_status *status) {
    const yomp_player *player = index < server->players.count ? server->players.items[index] : NULL;
    if (player)
        *status = (yomp_player_status){player->number, player->hero, player->round_trip / server->clock.hz,
                                       player->bytes_sent, player->missed_inputs};
    return player != NULL;
}

bool yomp_server_emit(yomp_server *server, const yomp_event *event, uint32_t number, yomp_error *error) {
    yomp_event lasting = *event;
    const char **strings[YOMP_EVENT_WORDS] = {&lasting.name, &lasting.subject, &lasting.reason,
                                              &lasting.detail};
    if (!event->name || !point_in_range(event->position))
        return yomp_fail(error, "an event needs a name, and a position within %.0f km of the origin",
                         YOMP_MAX_COORDINATE / 1000);
    if (event->data_size > YOMP_MAX_DATA)
        return yomp_fail(error, "the event '%s' has more than the limit of %d bytes of data", event->name,
                         YOMP_MAX_DATA);
    for (int i = 0; i < YOMP_EVENT_WORDS; i++) {
        if (*strings[i] && strlen(*strings[i]) >= YOMP_LONGEST_NAME)
            return yomp_fail(error, "an event's names have a limit of %d bytes", YOMP_LONGEST_NAME - 1);
        if (*strings[i] &&
            !(*strings[i] = yomp_intern(server->world->names, *strings[i], strlen(*strings[i]))))
            return yomp_out_of_memory(error);
    }
    if (number && !(server->addressee = find_player(server, number, error)))
        return false;
    server->emitting = true;
    yomp_queue_event(server->world, lasting);
    server->emitting = false;
    server->addressee = NULL;
    return true;
}
