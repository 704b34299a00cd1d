// What each player is sent of the state on each tick, within its budget.
#include "net/portion.h"
#include "net/server.h"

#include <string.h>

/// Metres within which a character or a thing is wholly relevant, and could be touched before anyone knows.
#define NEAR 15.0f
#define IN_REACH 2.5f
/// Seconds between two reports: of a character that is near, and at most of any while the budget allows.
#define SHORTEST_WAIT (1 / 60.0)
#define LONGEST_WAIT (1 / 15.0)
/// The same for a thing that is near, with news and without; and for a far one without.
#define SURPRISE_WAIT (1 / 30.0)
#define ROUTINE_WAIT 0.25
#define FAR_ROUTINE_WAIT 2.0
/// The share of the budget that characters get whatever else there is, and that they leave to things.
#define RESERVED 0.3
/// Seconds of the budget that a burst of events is paid back from.
#define LONGEST_DEBT 0.5
/// How fast the pressure and the round trip follow what is measured.
#define EASING 0.05f

/// Ticks for which one that has changed its stance, weapon or action counts as near, so that the change is
/// timed well.
enum { TELLINGS_OF_A_STEP = 3 };
enum { MOST_THINGS_LOOKED_AT = 256, MOST_NEWS_PACKETS = 4, SEAL_BYTES = 20 };

void yomp_take_acknowledgements(yomp_server *server, yomp_player *player, yomp_receipts receipts) {
    // Each packet repeats the receipts before it.
    uint64_t gained = receipts.newest - player->acknowledged.newest;
    uint64_t taken = gained < YOMP_RECEIPTS ? player->acknowledged.bits << gained : 0;
    for (uint64_t bits = receipts.bits & ~taken; bits; bits &= bits - 1) {
        uint64_t tick = receipts.newest - (uint64_t)__builtin_ctzll(bits);
        yomp_exchange *exchange = yomp_exchange_at(server, player, tick);
        if (!tick || exchange->sent_tick != tick)
            continue;
        for (int i = 0; i < exchange->track_count + exchange->thing_count; i++) {
            size_t index = exchange->subjects[i];
            bool of_track = i < exchange->track_count;
            yomp_knowledge *known = of_track ? &player->tracks[index] : &player->things.items[index];
            if (tick > known->acknowledged && (!of_track || tick >= server->tracks.items[index].since))
                known->acknowledged = tick;
        }
        exchange->track_count = exchange->thing_count = 0;
        if (tick > player->acknowledged.newest)
            player->round_trip += 2 * EASING * ((double)(server->tick + 1 - tick) - player->round_trip);
        yomp_note_receipt(&player->acknowledged, tick);
    }
}

/// Ticks back to a base that the client is sure to have still, or 0 for none.
static uint64_t age_of(const yomp_server *server, uint64_t acknowledged) {
    return acknowledged && server->tick - acknowledged < server->history / 2 ? server->tick - acknowledged
                                                                             : 0;
}

static void put_portion(yomp_server *server, yomp_player *player, yomp_exchange *exchange) {
    uint64_t age = age_of(server, player->acknowledged.newest);
    const yomp_text *base =
        age ? &yomp_exchange_at(server, player, server->tick - age)->portion : &(yomp_text){0};
    yomp_save_portion(server->world, player->hero, &exchange->portion);
    yomp_put_count(&server->letter, age);
    yomp_put_count(&server->letter, exchange->portion.size);
    yomp_put_delta(&server->letter, exchange->portion.bytes, exchange->portion.size, base->bytes, base->size);
    if (yomp_is_under_fire(&exchange->portion, NEAR))
        player->disturbed_at = server->tick;
}

/// Keeps what has been written since `start` if it ends within `end`, or is the first.
static bool fits(yomp_text *letter, size_t start, size_t end, int count) {
    letter->size =
        letter->size <= end || (!count && letter->size <= YOMP_USUAL_PACKET) ? letter->size : start;
    return letter->size > start;
}

/// Players whose bases are of one age are sent the same bytes, which are made once.
static void put_character(yomp_server *server, yomp_tracked *track, uint64_t age) {
    yomp_text *reports = &server->reports;
    yomp_shared_report *report = &track->reports[age % YOMP_SHARED_REPORTS];
    if (report->step != server->steps || report->age != age) {
        const yomp_glimpse *base = age ? yomp_glimpse_at(&track->glimpses, server->tick - age) : NULL;
        size_t base_size = age ? sizeof *base : 0, start = reports->size;
        yomp_prefetch(base, base_size);
        yomp_put_count(reports, track->id);
        yomp_put_count(reports, age);
        yomp_put_delta(reports, yomp_glimpse_at(&track->glimpses, server->tick), sizeof(yomp_glimpse), base,
                       base_size);
        *report = (yomp_shared_report){server->steps, (uint32_t)start, (uint16_t)(reports->size - start),
                                       (uint16_t)age};
    }
    if (reports->failed)
        server->letter.failed = true;
    else
        yomp_text_add(&server->letter, reports->bytes + report->start, report->size);
}

/// Round and round, each in its turn. Where the turn cannot be finished, all wait longer.
static void put_characters(yomp_server *server, yomp_player *player, yomp_exchange *exchange,
                           const yomp_character *hero, size_t end) {
    yomp_text *letter = &server->letter;
    size_t count = server->by_place.count, left = count;
    float shortest = (float)(SHORTEST_WAIT * server->clock.hz);
    for (; left && exchange->track_count < YOMP_MOST_IN_A_STATE / 2; left--, player->next_track++) {
        player->next_track = player->next_track < count ? player->next_track : 0;
        uint16_t index = server->by_place.items[player->next_track];
        yomp_tracked *track = &server->tracks.items[index];
        yomp_knowledge *known = &player->tracks[index];
        if (track->id == player->hero)
            continue;
        float distance = hero ? vec3_length(point_sub(track->position, hero->body.position)) : 0;
        if (hero && distance < IN_REACH + track->radius + hero->body.radius)
            player->disturbed_at = server->tick;
        bool stepped = (uint32_t)server->tick - track->stepped_at < TELLINGS_OF_A_STEP;
        float wait =
            shortest *
            (player->pressure +
             (stepped ? 0 : clamp_float(distance / NEAR, 1, (float)(LONGEST_WAIT / SHORTEST_WAIT)) - 1));
        if ((float)(server->tick - known->sent) + 0.5f < wait)
            continue;
        size_t start = letter->size;
        put_character(server, track, age_of(server, known->acknowledged));
        if (!fits(letter, start, end, exchange->track_count))
            break;
        known->sent = server->tick;
        exchange->subjects[exchange->track_count++] = index;
    }
    yomp_put_count(letter, 0);
    player->pressure =
        clamp_float(player->pressure * (left ? 1 + EASING : 1 - EASING), 1, YOMP_MAX_REPLICATED);
}

static bool is_due(const yomp_server *server, const yomp_player *player, const yomp_character *hero,
                   size_t index) {
    const yomp_thing_record *record = &server->things.items[index];
    const yomp_knowledge *known = &player->things.items[index];
    float size = vec3_length(server->world->level->terrain.mesh.pieces.items[index].half);
    bool near = !hero || !known->acknowledged ||
                vec3_length(point_sub(record->state.at.origin, hero->body.position)) < NEAR + size;
    double wait = known->acknowledged < record->surprised_at ? (near ? SURPRISE_WAIT : LONGEST_WAIT)
                                                             : (near ? ROUTINE_WAIT : FAR_ROUTINE_WAIT);
    return !known->sent || server->tick - known->sent >= yomp_ticks_in(server->world, wait);
}

/// Even one that has not changed is named now and then, since the client may have moved it wrongly.
static void put_things(yomp_server *server, yomp_player *player, yomp_exchange *exchange,
                       const yomp_character *hero, size_t end) {
    yomp_text *letter = &server->letter;
    size_t count = player->things.count;
    for (size_t left = count < MOST_THINGS_LOOKED_AT ? count : MOST_THINGS_LOOKED_AT;
         left && exchange->track_count + exchange->thing_count < YOMP_MOST_IN_A_STATE;
         left--, player->next_thing++) {
        size_t index = player->next_thing %= count, start = letter->size;
        if (!is_due(server, player, hero, index))
            continue;
        const yomp_thing_record *record = &server->things.items[index];
        bool changed = player->things.items[index].acknowledged < record->changed_at;
        yomp_put_count(letter, 2 * index + changed);
        if (changed) {
            yomp_thing_state plain = yomp_plain_thing(server->world, index);
            yomp_put_delta(letter, &record->state, sizeof plain, &plain, sizeof plain);
        }
        if (!fits(letter, start, end, exchange->thing_count))
            break;
        player->things.items[index].sent = server->tick;
        exchange->subjects[exchange->track_count + exchange->thing_count++] = (uint16_t)index;
    }
}

static void put_state(yomp_server *server, yomp_player *player, double allowance) {
    yomp_text *letter = &server->letter;
    yomp_exchange *exchange = yomp_exchange_at(server, player, server->tick);
    for (; player->things.count < server->things.count && YOMP_RESERVE(player->things, server->things.count);
         player->things.count++)
        player->things.items[player->things.count] = (yomp_knowledge){0};
    exchange->sent_tick = server->tick;
    exchange->track_count = exchange->thing_count = 0;
    yomp_put_count(letter, server->epoch);
    yomp_put_count(letter, server->tick);
    yomp_put_signed(letter, (int64_t)(player->newest_order - server->tick));
    yomp_put_count(letter, server->tick - player->disturbed_at > server->history);
    yomp_put_count(letter, yomp_ticks_in(server->world, SHORTEST_WAIT * (player->pressure - 1)));
    put_portion(server, player, exchange);
    const yomp_character *hero = yomp_hero_in(&exchange->portion);
    double room = player->credit - YOMP_PACKET_HEADERS - SEAL_BYTES;
    double for_characters =
        player->things.count ? min_double(room, (double)letter->size + (1 - RESERVED) * allowance) : room;
    for_characters = max_double(for_characters, (double)letter->size + RESERVED * allowance);
    put_characters(server, player, exchange, hero, (size_t)min_double(for_characters, YOMP_USUAL_PACKET));
    // Things go in large batches, since props that touch must be corrected on one tick.
    bool starved = server->tick % yomp_ticks_in(server->world, ROUTINE_WAIT) == 0;
    if (room >= YOMP_USUAL_PACKET / 2.0 + (double)letter->size || room >= YOMP_USUAL_PACKET || starved)
        put_things(server, player, exchange, hero, (size_t)clamp_double(room, 0, YOMP_USUAL_PACKET));
}

static bool begin_letter(yomp_server *server, yomp_player *player) {
    const double margin = 1.25;
    yomp_empty(&server->letter);
    yomp_put_count(&server->letter, YOMP_PLAY);
    yomp_put_count(&server->letter, player->number);
    return yomp_put_segments(&player->news, &server->letter, YOMP_LARGEST_SEGMENT, server->steps,
                             (uint64_t)(margin * player->round_trip) + 2);
}

void yomp_prefetch_report(const yomp_server *server, const yomp_player *player) {
    const uint64_t ticks[] = {server->tick, player->acknowledged.newest};
    for (int i = 0; i < YOMP_COUNT(ticks); i++) {
        const yomp_text *portion = &yomp_exchange_at(server, player, ticks[i])->portion;
        yomp_prefetch(portion->bytes, portion->size);
    }
    yomp_prefetch(player->tracks, server->tracks.count * sizeof *player->tracks);
}

void yomp_report_to(yomp_server *server, yomp_player *player) {
    uint64_t interval =
        server->def.send_rate > 0 ? yomp_ticks_in(server->world, 1 / server->def.send_rate) : 1;
    interval += !interval;
    if ((server->steps + player->number) % interval)
        return;
    double allowance = server->def.budget * (double)interval / server->clock.hz,
           most = YOMP_USUAL_PACKET + YOMP_PACKET_HEADERS + SEAL_BYTES;
    player->credit = clamp_double(player->credit + allowance, -LONGEST_DEBT * server->def.budget, most);
    // News that would crowd the state out goes in packets of its own.
    for (int sent = 0; begin_letter(server, player) && server->letter.size > YOMP_USUAL_PACKET / 2 &&
                       sent < MOST_NEWS_PACKETS;
         sent++)
        yomp_send_letter(server, player);
    if (player->seated)
        put_state(server, player, allowance);
    yomp_send_letter(server, player);
}
