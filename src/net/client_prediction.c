// Running ahead of the server, and going back when it turns out to have done otherwise.
#include "net/client.h"
#include "net/portion.h"
#include "world/snapshot.h"
#include "world/things.h"

/// Metres: a longer correction is shown as the leap that it is.
#define LONGEST_SMOOTHED 2.0f

static yomp_character *hero_of(const yomp_world *world) {
    int64_t place = yomp_place_of(world, world->duty.hero, NULL);
    return place < 0 ? NULL : yomp_character_at(world, (uint32_t)place);
}

static void keep_list(yomp_text *kept, const void *items, size_t size) {
    yomp_empty(kept);
    if (size)
        yomp_text_add(kept, items, size);
}

void yomp_save_moment(yomp_client *client) {
    const yomp_world *world = client->world;
    yomp_moment *moment = yomp_moment_at(client, world->totals.tick);
    moment->tick = world->totals.tick;
    yomp_save_portion(world, world->duty.hero, &moment->portion);
    keep_list(&moment->things, world->things.items, world->things.count * sizeof(yomp_thing_state));
    keep_list(&moment->occupancies, world->occupancies.items,
              world->occupancies.count * sizeof(yomp_occupancy));
    if (moment->portion.failed || moment->things.failed || moment->occupancies.failed)
        yomp_end_client(client, "out of memory");
}

bool yomp_load_moment(yomp_client *client, uint64_t tick) {
    yomp_world *world = client->world;
    const yomp_moment *moment = yomp_moment_at(client, tick);
    world->totals.tick = tick;
    if (world->things.count)
        yomp_take_things(world, moment->things.bytes, moment->things.size / sizeof(yomp_thing_state));
    world->occupancies.count = moment->occupancies.size / sizeof(yomp_occupancy);
    if (!YOMP_RESERVE(world->occupancies, world->occupancies.count + 1))
        world->occupancies.count = 0;
    if (world->occupancies.count)
        memcpy(world->occupancies.items, moment->occupancies.bytes, moment->occupancies.size);
    if (yomp_load_portion(world, &moment->portion, client->def.pose))
        return true;
    yomp_end_client(client, "out of memory");
    return false;
}

/// What the host has asked of the hero since the last tick.
static yomp_order pending_order(const yomp_client *client) {
    const yomp_character *hero = hero_of(client->world),
                         *before = yomp_hero_in(&yomp_moment_at(client, client->world->totals.tick)->portion);
    return hero ? yomp_order_of(hero, client->synced && before ? before : hero) : (yomp_order){0};
}

void yomp_obey_as_hero(yomp_client *client, const yomp_order *order) {
    if (order->hero == client->world->duty.hero)
        yomp_obey_order(client->world, order->hero, order, client->any_weapon);
}

static void run(yomp_client *client, const yomp_order *order) {
    yomp_world *world = client->world;
    yomp_obey_as_hero(client, order);
    if (order->equip)
        yomp_show_items(client);
    yomp_run_tick(world);
    yomp_save_moment(client);
}

static void run_new(yomp_client *client, yomp_order order) {
    uint64_t tick = client->world->totals.tick + 1, now = tick * YOMP_SUBTICKS;
    yomp_moment *moment = yomp_moment_at(client, tick);
    order.lag = now > client->pacing.view ? (uint32_t)(now - client->pacing.view) : 0;
    moment->order = order;
    moment->sent_at = client->weather.now;
    run(client, &order);
}

/// The host's calls are undone, and made again from the order, as the server will make them.
void yomp_predict_tick(yomp_client *client) {
    yomp_world *world = client->world;
    yomp_order order = pending_order(client);
    yomp_character *hero = hero_of(world);
    const yomp_character *before = yomp_hero_in(&yomp_moment_at(client, world->totals.tick)->portion);
    if (before && (!hero || order.equip || hero->loadout.count != before->loadout.count)) {
        yomp_put_character(world, before, client->def.pose);
        yomp_show_items(client);
    } else if (before) {
        hero->intent = before->intent;
        hero->activity.last_direction = before->activity.last_direction;
    }
    client->foreseeing = true;
    run_new(client, order);
    client->foreseeing = false;
}

static yomp_vec3 smoothed(yomp_vec3 offset, yomp_point shown, yomp_point now) {
    offset = vec3_add(offset, point_sub(shown, now));
    return vec3_length(offset) <= LONGEST_SMOOTHED ? offset : vec3(0, 0, 0);
}

static void note_where_things_are(const yomp_client *client) {
    for (size_t i = 0; i < client->things.count && i < client->world->things.count; i++)
        client->things.items[i].shown = client->world->things.items[i].at.origin;
}

static void smooth_things(const yomp_client *client) {
    for (size_t i = 0; i < client->things.count && i < client->world->things.count; i++) {
        yomp_told_thing *thing = &client->things.items[i];
        thing->smoothing = smoothed(thing->smoothing, thing->shown, client->world->things.items[i].at.origin);
    }
}

/// From `tick`, whose moment is the server's, to `present`. Orders up to `known` are those that it gave
/// before.
static void replay(yomp_client *client, uint64_t tick, uint64_t known, uint64_t present, yomp_order pending) {
    yomp_world *world = client->world;
    const yomp_character *hero = hero_of(world);
    yomp_id id = world->duty.hero;
    yomp_point shown = hero ? hero->body.position : (yomp_point){0};
    note_where_things_are(client);
    if (!yomp_load_moment(client, tick))
        return;
    bool same_hero = hero && id == world->duty.hero;
    // If it is still there, it comes back as one of the others.
    if (!same_hero)
        yomp_despawn(world, id);

    world->duty.replays = true;
    while (world->totals.tick < present)
        if (world->totals.tick < known)
            run(client, &yomp_moment_at(client, world->totals.tick + 1)->order);
        else
            run_new(client, yomp_order_held(pending));
    world->duty.replays = false;
    smooth_things(client);
    yomp_obey_as_hero(client, &pending);
    yomp_vec3 *smoothing = &client->status.smoothing;
    *smoothing = same_hero ? smoothed(*smoothing, shown, hero_of(world)->body.position) : vec3(0, 0, 0);
}

static void adopt_portion(yomp_moment *moment) {
    yomp_empty(&moment->portion);
    yomp_text_add(&moment->portion, moment->told.bytes, moment->told.size);
}

/// Takes the server's state as it is, with nothing to compare it to.
static void synchronise(yomp_client *client, uint64_t tick) {
    yomp_world *world = client->world;
    yomp_order pending = pending_order(client);
    client->status.resyncs += client->synced;
    yomp_moment *moment = yomp_moment_at(client, tick);
    moment->tick = tick;
    adopt_portion(moment);
    keep_list(&moment->occupancies, world->occupancies.items,
              world->occupancies.count * sizeof(yomp_occupancy));
    yomp_empty(&moment->things);
    for (size_t i = 0; i < client->things.count; i++)
        yomp_text_add(&moment->things,
                      client->things.items[i].tick ? &client->things.items[i].state : &world->things.items[i],
                      sizeof(yomp_thing_state));
    client->synced = client->has_played = true;
    client->suspicion = (yomp_suspicion){.stirred_at = tick};
    replay(client, tick, tick, tick + yomp_start_pacing(client, tick), pending);
}

/// True if any differed.
static bool correct_things(const yomp_client *client, yomp_moment *moment) {
    bool differed = false;
    for (size_t i = 0; i < client->told_things.count &&
                       moment->things.size == client->things.count * sizeof(yomp_thing_state);
         i++) {
        const yomp_thing_state *told = &client->things.items[client->told_things.items[i]].state;
        yomp_thing_state *predicted = (yomp_thing_state *)moment->things.bytes + client->told_things.items[i];
        differed |= !yomp_same_thing(predicted, told);
        *predicted = *told;
    }
    return differed;
}

void yomp_reconcile(yomp_client *client, uint64_t tick, bool undisturbed) {
    yomp_world *world = client->world;
    yomp_moment *moment = yomp_moment_at(client, tick);
    uint64_t since = client->confirmed, present = world->totals.tick;
    client->confirmed = tick;
    if (!client->synced || tick > present || moment->tick != tick) {
        synchronise(client, tick);
        return;
    }
    bool stirred = correct_things(client, moment);
    bool outdated = tick <= client->reloaded_at;
    client->reloaded_at = 0;
    bool differs = outdated || moment->portion.size != moment->told.size ||
                   memcmp(moment->portion.bytes, moment->told.bytes, moment->told.size) != 0;
    const yomp_character *predicted = yomp_hero_in(&moment->portion), *told = yomp_hero_in(&moment->told);
    yomp_difference field = differs && !outdated && predicted && told && predicted->id == told->id
                                ? yomp_first_difference(world, predicted, told)
                                : (yomp_difference){0};
    bool corrected = field.field[0];
    if (corrected) {
        client->status.corrections++;
        client->status.corrected_tick = tick;
        client->status.corrected_field = field;
    }
    if (stirred || (differs && !corrected))
        client->suspicion.stirred_at = tick;
    yomp_order pending = pending_order(client);
    yomp_suspect(client, since, corrected && undisturbed);
    if (!differs && !stirred)
        return;
    client->status.rollbacks++;
    adopt_portion(moment);
    replay(client, tick, present, present, pending);
}
