// A client's two clocks: its own, just far enough ahead that its orders are in time, and that of the others.
#include "net/client.h"

/// The share by which its own runs fast or slow while it adjusts. Past `LEAP` seconds out, it leaps ahead or
/// slows hard.
#define SLEW 0.1
#define HARD_SLEW 0.5
#define LEAP 0.1
/// Seconds for which orders must have been needlessly early before it slows down.
#define PATIENCE 4.0
/// Seconds between two states that still count as running on.
#define LONGEST_GAP 0.25
/// How fast the round trip and the view's error follow what is measured.
#define EASING 0.05
/// The view keeps this many times the mean jitter further back, and follows that this fast.
#define JITTER_MARGIN 3.0
#define JITTER_EASING 0.02
/// Seconds.
#define MOST_FOR_CROWDING 0.4
/// Seconds of error past which the view leaps.
#define VIEW_LEAP 0.5

/// In ticks: the lead above the buffer that is let be, and the longest run of losses that is allowed for.
enum { SLACK = 3, LONGEST_RUN = 4 };

static double wanted_view(const yomp_client *client) {
    // Enough for the wait that crowding adds to be doubled by a loss.
    double crowded = min_double(2 * client->pacing.crowding / client->world->clock.hz, MOST_FOR_CROWDING);
    double behind = client->def.interpolation + crowded - (client->weather.now - client->pacing.newest_at);
    return max_double((double)client->confirmed - behind * client->world->clock.hz, 0) * YOMP_SUBTICKS;
}

static void adjust(yomp_client *client, int64_t ticks) {
    yomp_pacing *pacing = &client->pacing;
    pacing->debt = (double)ticks;
    pacing->settled_from = UINT64_MAX;
    pacing->least_lead = INT64_MAX;
    pacing->watched_from = 0;
}

uint64_t yomp_start_pacing(yomp_client *client, uint64_t tick) {
    uint64_t lead = yomp_ticks_in(client->world, min_double(client->status.round_trip, 1)) +
                    (uint64_t)client->def.buffer + 1;
    lead = lead < client->history - SLACK ? lead : client->history - SLACK;
    client->pacing = (yomp_pacing){{client->world->clock.hz, .scale = 1},
                                   .settled_from = tick + lead + 1,
                                   .least_lead = INT64_MAX,
                                   .newest_at = client->weather.now};
    client->pacing.view = (uint64_t)(wanted_view(client) / YOMP_SUBTICKS) * YOMP_SUBTICKS;
    return lead;
}

void yomp_note_lead(yomp_client *client, uint64_t tick, uint64_t newest_order) {
    yomp_pacing *pacing = &client->pacing;
    uint64_t arrived = newest_order - pacing->reported_order, gap = tick - pacing->reported_tick;
    const yomp_moment *moment = yomp_moment_at(client, newest_order);
    // After a silence, the orders are late for that reason alone.
    bool fresh = client->synced && gap <= yomp_ticks_in(client->world, LONGEST_GAP) &&
                 newest_order > pacing->reported_order && moment->tick == newest_order;
    pacing->newest_at = client->weather.now;
    pacing->reported_tick = tick;
    pacing->reported_order = client->ordered = newest_order;
    if (!fresh || newest_order < pacing->settled_from)
        return;
    client->status.round_trip += EASING * (client->weather.now - moment->sent_at - client->status.round_trip);
    // Of the orders that came together the oldest was the latest, though a lost state may hide that some came
    // earlier.
    uint64_t run = arrived > gap ? arrived - gap : 0;
    int64_t lead = (int64_t)(newest_order - tick) - (int64_t)(run < LONGEST_RUN ? run : LONGEST_RUN);
    pacing->least_lead = lead < pacing->least_lead ? lead : pacing->least_lead;
    pacing->watched_from = pacing->watched_from ? pacing->watched_from : tick;
    int64_t buffer = client->def.buffer;
    if (2 * lead < buffer - 1) {
        adjust(client, (buffer + 1) / 2 - lead);
    } else if (tick - pacing->watched_from >= yomp_ticks_in(client->world, PATIENCE)) {
        adjust(client, pacing->least_lead > buffer + SLACK ? buffer - pacing->least_lead : 0);
    }
}

yomp_frame yomp_pace_client(yomp_client *client, double seconds) {
    yomp_pacing *pacing = &client->pacing;
    double most = (pacing->debt < -LEAP * pacing->clock.hz ? HARD_SLEW : SLEW) * seconds * pacing->clock.hz;
    double paid =
        pacing->debt > LEAP * pacing->clock.hz ? pacing->debt : clamp_double(pacing->debt, -most, most);
    pacing->debt -= paid;
    pacing->clock.owed += paid;
    yomp_frame frame = yomp_pass_time(&pacing->clock, seconds);
    if (pacing->debt == 0 && pacing->settled_from == UINT64_MAX)
        pacing->settled_from = client->world->totals.tick + (uint64_t)frame.ticks + 1;
    return frame;
}

/// It keeps to whole ticks, and slides to another only when it is nearly a tick out.
void yomp_advance_view(yomp_client *client) {
    yomp_pacing *pacing = &client->pacing;
    pacing->view += YOMP_SUBTICKS;
    double error = wanted_view(client) - (double)pacing->view;
    if (fabs(error) > VIEW_LEAP * pacing->clock.hz * YOMP_SUBTICKS) {
        pacing->view = (uint64_t)wanted_view(client);
        pacing->view_error = 0;
        return;
    }
    error -= JITTER_MARGIN * pacing->jitter;
    pacing->view_error += EASING * (error - pacing->view_error);
    pacing->jitter += JITTER_EASING * (fabs(error - pacing->view_error) - pacing->jitter);
    uint64_t part = pacing->view % YOMP_SUBTICKS;
    int step = !part ? 0 : (2 * part < YOMP_SUBTICKS ? -1 : 1);
    if (fabs(pacing->view_error) > YOMP_SUBTICKS)
        step = pacing->view_error > 0 ? 2 : -2;
    pacing->view += (uint64_t)step;
    pacing->view_error -= step;
}
