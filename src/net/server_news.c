// What a server tells its players reliably: rules, events, vars, and who has gone.
#include "net/manifest.h"
#include "net/server.h"

#include <string.h>

/// Seconds after which players are told the tick even with no event, so that they can retract theirs.
#define LONGEST_UNDATED 0.125

/// Seconds after which a changed var is sent even past the budget.
#define LONGEST_UNSENT 0.5

static yomp_text *begin(yomp_text *message, yomp_news_kind kind) {
    yomp_empty(message);
    yomp_put_count(message, kind);
    return message;
}

/// To one, or with NULL to all.
static void post(yomp_server *server, yomp_player *only, const yomp_text *message) {
    if (only)
        yomp_post(&only->news, message);
    for (size_t i = 0; !only && i < server->players.count; i++)
        yomp_post(&server->players.items[i]->news, message);
}

static void post_words(yomp_server *server, yomp_player *only, size_t first) {
    for (size_t i = first; i < server->glossary.count; i++) {
        yomp_put_string(begin(&server->scratch, YOMP_NEWS_WORD), server->glossary.words[i]);
        post(server, only, &server->scratch);
    }
}

static void post_tick(yomp_server *server, yomp_player *only) {
    yomp_put_count(begin(&server->scratch, YOMP_NEWS_TICK), server->dated_at);
    post(server, only, &server->scratch);
}

static void post_var(yomp_server *server, yomp_player *only, const char *name, const void *data,
                     size_t size) {
    yomp_put_string(begin(&server->message, YOMP_NEWS_VAR), name);
    if (size)
        yomp_text_add(&server->message, data, size);
    post(server, only, &server->message);
}

bool yomp_server_set_var(yomp_server *server, const char *name, const void *data, size_t size,
                         yomp_error *error) {
    const yomp_world_var *var = yomp_find_world_var(&server->vars, name);
    if (var ? var->data.size == size && memcmp(var->data.bytes, data, size) == 0 : !size)
        return true;
    if (!yomp_set_world_var(&server->vars, name, data, size, error))
        return false;
    if (size)
        yomp_find_world_var(&server->vars, name)->version = ++server->vars_version;
    else
        post_var(server, NULL, name, NULL, 0);
    return true;
}

bool yomp_hear_for_players(void *user, const yomp_event *event) {
    yomp_server *server = user;
    if (server->dated_at != event->tick) {
        server->dated_at = event->tick;
        post_tick(server, NULL);
    }
    size_t known = server->glossary.count;
    yomp_put_event(begin(&server->message, YOMP_NEWS_EVENT), event, server->emitting, &server->glossary);
    post_words(server, NULL, known);
    post(server, server->addressee, &server->message);
    // A blow, or a weapon off the ground, comes from beyond what a client predicts.
    for (size_t i = 0; event->other && i < server->players.count; i++)
        if (server->players.items[i]->hero == event->character ||
            server->players.items[i]->hero == event->other)
            server->players.items[i]->disturbed_at = event->tick;
    return true;
}

void yomp_post_rules(yomp_server *server, yomp_player *only) {
    for (int with_text = 0; with_text <= 1; with_text++) {
        yomp_empty(&server->message);
        for (size_t i = 0; i < server->players.count; i++) {
            yomp_player *player = server->players.items[i];
            if (player->takes_text != with_text || (only && player != only))
                continue;
            if (!server->message.size) {
                yomp_put_count(begin(&server->message, YOMP_NEWS_RULES), server->era);
                yomp_put_count(&server->message, server->epoch);
                yomp_put_count(&server->message, server->level_revision);
                yomp_text_add(&server->message, &server->clock.hz, sizeof server->clock.hz);
                yomp_put_count(&server->message, server->world->totals.seed);
                yomp_put_count(&server->message, server->def.any_weapon);
                yomp_put_manifest(server->world, with_text, &server->message);
            }
            yomp_post(&player->news, &server->message);
        }
    }
}

void yomp_post_gone(yomp_server *server, yomp_id id) {
    yomp_put_count(begin(&server->message, YOMP_NEWS_GONE), id);
    yomp_put_count(&server->message, server->world->totals.tick);
    post(server, NULL, &server->message);
}

/// Posts the message to one, or to all if it is not the one that `last` is the hash of.
static void post_if_new(yomp_server *server, yomp_player *only, uint64_t *last) {
    uint64_t hash = yomp_hash(0, server->message.bytes, server->message.size);
    if (only || hash != *last)
        post(server, only, &server->message);
    *last = only ? *last : hash;
}

static void post_lists(yomp_server *server, yomp_player *only) {
    const yomp_world *world = server->world;
    yomp_text *message = begin(&server->message, YOMP_NEWS_ITEMS);
    for (size_t i = 0; i < world->items.count; i++) {
        const yomp_item *item = &world->items.items[i];
        const uint32_t words[] = {item->id, item->character, item->weapon};
        yomp_text_add(message, words, sizeof words);
        yomp_put_rough_point(message, item->position);
    }
    post_if_new(server, only, &server->items_hash);
    yomp_text_add(begin(message, YOMP_NEWS_FAILED_HOOKS), world->totals.failed_hooks,
                  world->totals.failed_hook_count * sizeof(yomp_key));
    post_if_new(server, only, &server->hooks_hash);
}

static void post_vars(yomp_server *server, yomp_player *player) {
    for (const yomp_world_var *var = server->vars.items; var < server->vars.items + server->vars.count; var++)
        if (var->version > player->vars_version)
            post_var(server, player, var->name, var->data.bytes, var->data.size);
    player->vars_version = server->vars_version;
}

void yomp_bring_up_to_date(yomp_server *server, yomp_player *player) {
    yomp_post_rules(server, player);
    post_words(server, player, 0);
    post_tick(server, player);
    post_lists(server, player);
    post_vars(server, player);
}

void yomp_post_changes(yomp_server *server) {
    post_lists(server, NULL);
    // Only a var's last value matters, so it waits until there is room.
    for (size_t i = 0; i < server->players.count; i++) {
        yomp_player *player = server->players.items[i];
        bool has_room =
            player->credit > 0 || server->steps % yomp_ticks_in(server->world, LONGEST_UNSENT) == 0;
        if (player->vars_version < server->vars_version && has_room &&
            player->news.bytes.size - player->news.cut < YOMP_MAX_DATA)
            post_vars(server, player);
    }
    if (server->tick - server->dated_at > yomp_ticks_in(server->world, LONGEST_UNDATED)) {
        server->dated_at = server->tick;
        post_tick(server, NULL);
    }
}
