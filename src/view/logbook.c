#include "view/logbook.h"

#include "base/vector.h"

#include <stdio.h>
#include <string.h>

/// Ticks. After a longer silence the log starts afresh.
enum { LONGEST_GAP = 60 };

static void drop_from(yomp_logbook *log, uint64_t tick) {
    for (; log->count > 0 && yomp_reading_at(log, 0)->tick >= tick; log->count--)
        log->end = (log->end + YOMP_LOGGED_TICKS - 1) % YOMP_LOGGED_TICKS;
    if (log->count > 0 && yomp_reading_at(log, 0)->tick + LONGEST_GAP < tick)
        log->count = 0;
    while (log->refusal_count > 0 && log->refusals[0].tick > tick)
        memmove(log->refusals, log->refusals + 1, (size_t)--log->refusal_count * sizeof *log->refusals);
}

void yomp_logbook_read(yomp_logbook *log, const yomp_world *world, yomp_id id) {
    yomp_character_state state;
    if (!yomp_character_read(world, id, &state))
        return;
    drop_from(log, yomp_world_tick(world));
    double stamina = NAN;
    yomp_character_get_var(world, id, "stamina", &stamina, NULL);
    // Summing each rise keeps the height meaningful on a planet, where up turns.
    const yomp_logbook_reading *last = yomp_reading_at(log, 0);
    float height = log->count ? last->height + vec3_dot(point_sub(state.position, last->position), state.up)
                              : (float)state.position.y;
    log->readings[log->end] = (yomp_logbook_reading){
        yomp_world_tick(world), state.position, state.speed, height, (float)stamina, state.grounded};
    log->end = (log->end + 1) % YOMP_LOGGED_TICKS;
    log->count += log->count < YOMP_LOGGED_TICKS;
}

void yomp_logbook_note_refusal(yomp_logbook *log, yomp_world *world, const yomp_event *event) {
    yomp_refusal refusal = {event->subject ? event->subject : "input", event->reason ? event->reason : "",
                            event->tick, 1, ""};
    if (!yomp_character_why(world, event->character, refusal.subject, refusal.why, sizeof refusal.why, NULL))
        snprintf(refusal.why, sizeof refusal.why, "%s", event->detail ? event->detail : "");
    const yomp_refusal *last = log->refusals;
    if (log->refusal_count > 0 && strcmp(last->subject, refusal.subject) == 0 &&
        strcmp(last->reason, refusal.reason) == 0) {
        refusal.times += last->times;
    } else {
        memmove(log->refusals + 1, log->refusals, (YOMP_LOGGED_REFUSALS - 1) * sizeof refusal);
        log->refusal_count += log->refusal_count < YOMP_LOGGED_REFUSALS;
    }
    log->refusals[0] = refusal;
}
