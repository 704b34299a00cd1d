// A client's life, and its frame.
#include "net/client.h"

#include <string.h>

/// Seconds in which a correction's offset falls by 1/e.
#define SMOOTHING 0.1

yomp_client_def yomp_default_client_def(void) {
    yomp_spawn_def spawn = yomp_default_spawn_def();
    return (yomp_client_def){.address = "127.0.0.1",
                             .character = spawn.character,
                             .weapon = spawn.weapon,
                             .pose = true,
                             .interpolation = 0.1,
                             .buffer = 3,
                             .timeout = 20,
                             .seed = 1};
}

static bool keep_string(yomp_world *world, const char **text, size_t most, yomp_error *error) {
    if (*text && strlen(*text) >= most)
        return yomp_fail(error, "'%.40s...' has more than the limit of %zu bytes", *text, most - 1);
    return !*text || (*text = yomp_intern(world->names, *text, strlen(*text))) || yomp_out_of_memory(error);
}

static bool set_up(yomp_client *client, yomp_error *error) {
    yomp_client_def *def = &client->def;
    yomp_world *world = client->world;
    const yomp_ranged parts[] = {{"interpolation", def->interpolation, 0, 0.5},
                                 {"buffer", def->buffer, 0, 30},
                                 {"timeout", def->timeout, 0.5, 3600}};
    if (world->duty.hears || world->count || world->recorder)
        return yomp_fail(error, "a client needs a world that is empty, unrecorded and in no other use");
    if (!def->character || !def->weapon || (!def->address && !def->transport.send))
        return yomp_fail(error, "a client needs a character, a weapon and an address");
    return yomp_check_ranges(parts, YOMP_COUNT(parts), error) && yomp_check_link(def->link, error) &&
           keep_string(world, &def->character, YOMP_LONGEST_NAME, error) &&
           keep_string(world, &def->weapon, YOMP_LONGEST_NAME, error) &&
           keep_string(world, &def->desync_path, sizeof(yomp_error), error) &&
           yomp_prepare_secret(&client->secret, def->secret, error) &&
           (def->transport.send || yomp_dial(&def->transport, def->address, error));
}

static yomp_vec3 smoothing_of(void *user, size_t thing) {
    const yomp_client *client = user;
    return thing < client->things.count ? client->things.items[thing].smoothing : vec3(0, 0, 0);
}

yomp_client *yomp_client_create(yomp_world *world, const yomp_client_def *def, yomp_error *error) {
    yomp_client *client = yomp_allocate_zeroed(1, sizeof *client);
    if (client) {
        client->world = world;
        client->def = *def;
    } else {
        yomp_out_of_memory(error);
    }
    if (!client || !set_up(client, error)) {
        yomp_close_transport(&def->transport);
        yomp_free(client);
        return NULL;
    }
    client->def.address = client->def.secret = NULL;
    client->weather = (yomp_weather){client->def.transport, def->link, .random = yomp_mix(def->seed)};
    client->transport = yomp_weathered(&client->weather);
    client->token = yomp_new_nonce();
    world->duty = (yomp_duty){client, yomp_hear_for_hero, .smoothing_of = smoothing_of, .predicts = true};
    yomp_call_server(client);
    return client;
}

void yomp_client_destroy(yomp_client *client) {
    if (!client)
        return;
    yomp_say_goodbye(client);
    yomp_close_transport(&client->transport);
    yomp_forget_others(client);
    yomp_settle_events(client, UINT64_MAX, 0);
    client->world->duty = (yomp_duty){0};
    for (yomp_moment *moment = client->moments; moment && moment < client->moments + client->history;
         moment++) {
        yomp_text_free(&moment->portion);
        yomp_text_free(&moment->things);
        yomp_text_free(&moment->occupancies);
        yomp_text_free(&moment->told);
    }
    void *arrays[] = {client->moments,           client->news.bytes.bytes, client->manifest.bytes,
                      client->words.items,       client->items.items,      client->things.items,
                      client->told_things.items, client->others.items,     client->foreseen.items,
                      client->delayed.items,     client->letter.bytes,     client->scratch.bytes};
    for (int i = 0; i < YOMP_COUNT(arrays); i++)
        yomp_free(arrays[i]);
    yomp_free_world_vars(&client->vars);
    yomp_forget_secret(client, sizeof *client);
    yomp_free(client);
}

void yomp_end_client(yomp_client *client, const char *why) {
    if (client->status.phase == YOMP_ENDED)
        return;
    if (why != client->message.message)
        yomp_fail(&client->message, "%s", why);
    // It may have come from the server, and may be bound for a terminal.
    for (char *c = client->message.message; *c; c++)
        *c = (char)((unsigned char)*c < ' ' || *c == '\x7f' ? ' ' : *c);
    yomp_say_goodbye(client);
    client->status.phase = YOMP_ENDED;
}

void yomp_start_afresh(yomp_client *client) {
    client->receipts = (yomp_receipts){0};
    client->confirmed = client->ordered = client->reloaded_at = 0;
    client->things.count = 0;
    client->suspicion = (yomp_suspicion){0};
    client->synced = false;
    for (uint32_t i = 0; i < client->history; i++)
        client->moments[i].told_tick = 0;
    yomp_forget_others(client);
    yomp_settle_events(client, UINT64_MAX, 0);
}

static yomp_client_phase phase_of(const yomp_client *client) {
    if (!client->has_played)
        return YOMP_JOINING;
    if (client->handshake != YOMP_CONNECTED)
        return YOMP_RECONNECTING;
    return client->matched ? YOMP_PLAYING : YOMP_WAITING;
}

yomp_frame yomp_client_advance(yomp_client *client, double seconds) {
    yomp_client_status *status = &client->status;
    seconds = seconds > 0 ? min_double(seconds, YOMP_LONGEST_SHARED_FRAME) : 0;
    client->weather.now += seconds;
    float kept = (float)yomp_exp(-seconds / SMOOTHING);
    status->smoothing = vec3_scale(status->smoothing, kept);
    for (size_t i = 0; i < client->things.count; i++)
        client->things.items[i].smoothing = vec3_scale(client->things.items[i].smoothing, kept);
    if (status->phase != YOMP_ENDED) {
        // The host may have stepped or restored the world itself.
        client->synced = client->synced && yomp_moment_at(client, client->world->totals.tick)->tick ==
                                               client->world->totals.tick;
        yomp_keep_rules_matched(client);
        yomp_receive_letters(client);
    }
    yomp_frame frame = {0};
    if (status->phase != YOMP_ENDED && client->matched && client->synced)
        frame = yomp_pace_client(client, seconds);
    // Any further, and the next state from the server would find its tick forgotten.
    int due = frame.ticks;
    for (frame.ticks = 0;
         frame.ticks < due && client->world->totals.tick + 2 < client->confirmed + client->history;
         frame.ticks++) {
        yomp_predict_tick(client);
        yomp_advance_view(client);
        yomp_show_others(client);
    }
    yomp_settle_events(
        client, client->synced && client->matched ? client->pacing.view / YOMP_SUBTICKS + 1 : UINT64_MAX,
        client->news_tick);
    if (status->phase != YOMP_ENDED) {
        status->phase = phase_of(client);
        yomp_send_to_server(client, frame.ticks > 0);
    }
    yomp_flush_transport(&client->transport);
    return frame;
}

yomp_client_status yomp_client_read(const yomp_client *client) {
    yomp_client_status status = client->status;
    status.message =
        status.phase == YOMP_WAITING || status.phase == YOMP_ENDED ? client->message.message : "";
    status.desync = client->desync.message[0] ? client->desync.message : NULL;
    status.hero = client->world->duty.hero;
    status.view_tick = (double)client->pacing.view / YOMP_SUBTICKS;
    return status;
}

bool yomp_client_set_link(yomp_client *client, yomp_link link, yomp_error *error) {
    if (!yomp_check_link(link, error))
        return false;
    client->weather.link = link;
    return true;
}

const void *yomp_client_var(const yomp_client *client, const char *name, size_t *size) {
    const yomp_world_var *var = yomp_find_world_var(&client->vars, name);
    *size = var ? var->data.size : 0;
    return var ? var->data.bytes : NULL;
}
