// Reads a state from the server. One that cannot be read whole is not acknowledged, so it is never a base.
#include "net/client.h"
#include "net/portion.h"
#include "world/state_checks.h"

enum { LARGEST_PORTION = 1 << 20 };

static void read_portion(yomp_client *client, uint64_t tick, yomp_bytes *in) {
    uint64_t age = yomp_take_count(in), size = yomp_take_count(in);
    yomp_moment *moment = yomp_moment_at(client, tick);
    const yomp_moment *base = yomp_moment_at(client, tick - age);
    in->failed |= size > LARGEST_PORTION || (age && (age >= tick || base->told_tick != tick - age));
    if (in->failed)
        return;
    moment->told_tick = 0;
    yomp_empty(&moment->told);
    if (age)
        yomp_text_add(&moment->told, base->told.bytes, base->told.size);
    in->failed |= moment->told.failed || !yomp_resize(&moment->told, size);
    if (!in->failed)
        yomp_take_delta(in, moment->told.bytes, size);
    moment->told_tick = in->failed ? 0 : tick;
}

static void read_others(yomp_client *client, uint64_t tick, yomp_bytes *in) {
    for (yomp_id id; (id = (yomp_id)yomp_take_count(in));) {
        uint64_t age = yomp_take_count(in);
        yomp_other *other = yomp_other_of(client, id);
        const yomp_glimpse *base = other && age ? yomp_glimpse_at(&other->glimpses, tick - age) : NULL;
        yomp_glimpse glimpse = base ? *base : (yomp_glimpse){0};
        in->failed |= !other || (age && !base);
        yomp_take_delta(in, &glimpse, sizeof glimpse);
        if (in->failed || !other)
            return;
        yomp_keep_glimpse(&other->glimpses, tick, &glimpse);
        // Only a restore on the server brings one back.
        other->gone_at = tick < other->gone_at ? other->gone_at : 0;
    }
}

static bool make_room_for_things(yomp_client *client) {
    size_t count = client->world->things.count;
    if (client->things.count == count)
        return true;
    if (!YOMP_RESERVE(client->things, count + 1))
        return false;
    memset(client->things.items, 0, count * sizeof *client->things.items);
    client->things.count = client->things_untold = count;
    return true;
}

static void read_things(yomp_client *client, uint64_t tick, yomp_bytes *in) {
    client->told_things.count = 0;
    in->failed |= !make_room_for_things(client);
    while (in->next < in->end && !in->failed) {
        uint64_t code = yomp_take_count(in), index = code / 2;
        if ((in->failed |= index >= client->things.count))
            return;
        yomp_told_thing *told = &client->things.items[index];
        yomp_thing_state plain = yomp_plain_thing(client->world, index), state = plain;
        if (code % 2)
            yomp_take_delta(in, &state, sizeof state);
        in->failed |= (code % 2 ? state.key != plain.key || !yomp_is_sound_thing(client->world, &state)
                                : !told->tick) ||
                      !YOMP_PUSH(client->told_things, (uint16_t)index);
        if (in->failed || code % 2 == 0 || tick < told->tick)
            continue;
        client->things_untold -= !told->tick;
        told->state = state;
        told->tick = tick;
    }
}

void yomp_read_state(yomp_client *client, yomp_bytes *in) {
    uint64_t epoch = yomp_take_count(in), tick = yomp_take_count(in),
             newest_order = tick + (uint64_t)yomp_take_signed(in);
    bool undisturbed = yomp_take_count(in);
    uint64_t crowding = yomp_take_count(in);
    if (epoch != client->epoch)
        return;
    // An older one would take the place of a newer in the history.
    in->failed |= !tick || tick > YOMP_LAST_TICK || tick + client->history / 2 <= client->receipts.newest;
    read_portion(client, tick, in);
    read_others(client, tick, in);
    read_things(client, tick, in);
    if (in->failed)
        return;
    yomp_note_receipt(&client->receipts, tick);
    if (tick <= client->confirmed)
        return;
    // It may speak of a weapon that the news has yet to bring.
    if (!yomp_is_sound_portion(client->world, &yomp_moment_at(client, tick)->told)) {
        client->status.discarded++;
        return;
    }
    yomp_note_lead(client, tick, newest_order);
    client->pacing.crowding = (double)crowding;
    if (client->synced || !client->things.count || !client->things_untold)
        yomp_reconcile(client, tick, undisturbed);
}
