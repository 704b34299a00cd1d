// What a client makes of the server's reliable messages.
#include "net/client.h"
#include "net/manifest.h"
#include "net/tidings.h"

#include <string.h>

/// Seconds between two looks at files that do not match.
#define MATCH_INTERVAL 0.1

void yomp_show_items(yomp_client *client) {
    yomp_world *world = client->world;
    world->items.count = 0;
    for (const yomp_item *item = client->items.items; item < client->items.items + client->items.count;
         item++)
        if (yomp_find_kit(world->rulebook, item->character, item->weapon))
            (void)YOMP_PUSH(world->items, *item);
}

/// One that has yet to play is refused. One that plays may be a save behind the server, and waits.
static void match(yomp_client *client) {
    const yomp_world *world = client->world;
    uint32_t revision = client->revision;
    client->matched = yomp_match_manifest(client->world, yomp_bytes_in(&client->manifest),
                                          client->def.accept_profiles, &client->message);
    client->revision = client->world->revision;
    client->next_match = client->weather.now + MATCH_INTERVAL;
    if (!client->matched && !client->has_played)
        yomp_end_client(client, client->message.message);
    if (client->revision != revision && client->synced) {
        client->reloaded_at = world->totals.tick;
        yomp_save_moment(client);
    }
    yomp_show_items(client);
}

void yomp_keep_rules_matched(yomp_client *client) {
    if (client->manifest.size && (client->matched ? client->world->revision != client->revision
                                                  : client->weather.now >= client->next_match))
        match(client);
}

static bool take_tick_rate(yomp_client *client, double hz) {
    if (client->moments)
        return hz == client->world->clock.hz ||
               yomp_fail(&client->message, "the server has changed its tick rate");
    if (!yomp_set_tick_rate(client->world, hz, &client->message))
        return false;
    client->moments = yomp_allocate_zeroed(yomp_history_length(hz), sizeof *client->moments);
    client->history = client->moments ? yomp_history_length(hz) : 0;
    return client->moments || yomp_out_of_memory(&client->message);
}

static void read_rules(yomp_client *client, yomp_bytes *in) {
    uint64_t era = yomp_take_count(in), epoch = yomp_take_count(in), level = yomp_take_count(in);
    double hz;
    yomp_take_into(in, &hz, sizeof hz);
    client->world->totals.seed = yomp_take_count(in);
    client->any_weapon = yomp_take_count(in);
    if (!take_tick_rate(client, hz)) {
        yomp_end_client(client, client->message.message);
        return;
    }
    if (era != client->era)
        yomp_start_afresh(client);
    client->things.count = level == client->level ? client->things.count : 0;
    client->level = level;
    client->era = era;
    client->epoch = epoch;
    yomp_empty(&client->manifest);
    yomp_text_add(&client->manifest, in->next, (size_t)(in->end - in->next));
    match(client);
}

static void read_word(yomp_client *client, yomp_bytes *in) {
    const char *word = yomp_take_string(in);
    in->failed |= client->words.count == YOMP_MAX_WORDS || strlen(word) >= sizeof(yomp_error) ||
                  !(word = yomp_intern(client->world->names, word, strlen(word))) ||
                  !YOMP_PUSH(client->words, word);
}

static void read_event(yomp_client *client, yomp_bytes *in) {
    bool of_game;
    yomp_event event =
        yomp_take_event(in, client->words.items, client->words.count, client->world->names, &of_game);
    event.tick = client->news_tick;
    if (!in->failed)
        yomp_hear_from_server(client, event, of_game);
}

static void read_var(yomp_client *client, yomp_bytes *in) {
    const char *name = yomp_take_string(in);
    in->failed |= !yomp_set_world_var(&client->vars, name, in->next, (size_t)(in->end - in->next), NULL);
}

static void read_gone(yomp_client *client, yomp_bytes *in) {
    yomp_id id = (yomp_id)yomp_take_count(in);
    uint64_t tick = yomp_take_count(in);
    yomp_other *other = client->moments ? yomp_other_of(client, id) : NULL;
    if (other)
        other->gone_at = tick;
}

static void read_items(yomp_client *client, yomp_bytes *in) {
    for (client->items.count = 0; in->next < in->end && !in->failed;) {
        uint32_t words[3];
        yomp_take_into(in, words, sizeof words);
        yomp_item item = {yomp_take_rough_point(in), words[0], words[1], .weapon = words[2]};
        in->failed |= client->items.count == YOMP_MAX_ITEMS || !YOMP_PUSH(client->items, item);
    }
    yomp_show_items(client);
}

static void read_failed_hooks(yomp_client *client, yomp_bytes *in) {
    yomp_totals *totals = &client->world->totals;
    size_t count = (size_t)(in->end - in->next) / sizeof(yomp_key);
    in->failed |= count > YOMP_MAX_FAILED_HOOKS;
    totals->failed_hook_count = in->failed ? 0 : (uint32_t)count;
    yomp_take_into(in, totals->failed_hooks, totals->failed_hook_count * sizeof(yomp_key));
}

static void read_tick(yomp_client *client, yomp_bytes *in) {
    client->news_tick = yomp_take_count(in);
}

void yomp_read_news(yomp_client *client) {
    static void (*const readers[])(yomp_client *, yomp_bytes *) = {
        [YOMP_NEWS_RULES] = read_rules, [YOMP_NEWS_WORD] = read_word,
        [YOMP_NEWS_TICK] = read_tick,   [YOMP_NEWS_EVENT] = read_event,
        [YOMP_NEWS_VAR] = read_var,     [YOMP_NEWS_GONE] = read_gone,
        [YOMP_NEWS_ITEMS] = read_items, [YOMP_NEWS_FAILED_HOOKS] = read_failed_hooks};
    for (yomp_bytes in; client->status.phase != YOMP_ENDED && yomp_next_message(&client->news, &in);) {
        uint64_t kind = yomp_take_count(&in);
        if (kind < YOMP_COUNT(readers))
            readers[kind](client, &in);
        // With one message lost, the rest could not be trusted to arrive once each.
        if (in.failed || kind >= YOMP_COUNT(readers))
            yomp_end_client(client, "the server has sent a message that cannot be read");
    }
    if (client->news.bytes.failed)
        yomp_end_client(client, "out of memory");
}
