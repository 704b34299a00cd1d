#include "view/meeting.h"

#include <stdio.h>
#include <string.h>

static const char TIME[] = "Time is shared with the other players, so it cannot be stopped, slowed or wound.";
static const char GHOSTS[] = "There are no ghosts in a game with others.";

static const struct {
    const char *name, *to_client, *to_host;
} OBJECTIONS[] = {
    {"pause", TIME, TIME},
    {"step", TIME, TIME},
    {"slow_motion", TIME, TIME},
    {"timeline", TIME, TIME},
    {"step_back", TIME, TIME},
    {"rewind", TIME, TIME},
    {"fast_forward", TIME, TIME},
    {"resume", TIME, TIME},
    {"present", TIME, TIME},
    {"ghosts", GHOSTS, GHOSTS},
    {"save_recording", "Only the server can record.", "To record a hosted game, start it with --record."},
    {"restart", "Only the server can move you.", NULL},
    {"tuning", "The server's profiles rule here, so they cannot be tuned.",
     "Players have joined, and cannot follow unsaved values. Edit the file instead."},
};

const char *yomp_meeting_objection(const yomp_meeting *meeting, const char *name) {
    const yomp_server *server = meeting->def.server;
    if (server && strcmp(name, "tuning") == 0 && !yomp_server_player(server, 0, &(yomp_player_status){0}))
        return NULL;
    for (int i = 0; yomp_is_meeting(meeting) && i < YOMP_COUNT(OBJECTIONS); i++)
        if (strcmp(OBJECTIONS[i].name, name) == 0)
            return server ? OBJECTIONS[i].to_host : OBJECTIONS[i].to_client;
    return NULL;
}

/// Leaves them in the queue.
static void overhear(yomp_meeting *meeting) {
    yomp_world *world = meeting->def.world;
    uint64_t taken = world->events_taken;
    for (yomp_event event; yomp_world_next_event(world, &event);) {
        event.data = NULL;
        event.data_size = 0;
        (void)YOMP_PUSH(meeting->overheard, event); // Short of memory, a tracer goes undrawn.
    }
    world->events_taken = taken;
}

static yomp_frame advance_host(yomp_meeting *meeting, double seconds) {
    const yomp_meeting_def *def = &meeting->def;
    yomp_frame frame = yomp_pass_time(&def->world->clock, seconds);
    for (int i = 0; i < frame.ticks && !meeting->over; i++) {
        bool stepped = def->step(def->user, &meeting->fault);
        overhear(meeting);
        if (!stepped || !def->judge(def->user, &meeting->own, &meeting->over, &meeting->fault))
            meeting->over = true;
    }
    return frame;
}

/// Some of it comes from the server, and it is bound for a terminal.
static void announce(yomp_error *shown, yomp_error news) {
    for (char *c = news.message; *c; c++) {
        bool wide_control = c[0] == '\xc2' && (unsigned char)c[1] >= 0x80 && (unsigned char)c[1] < 0xa0;
        if (wide_control)
            c[1] = '?';
        if (wide_control || (unsigned char)*c < ' ' || *c == '\x7f')
            *c = '?';
    }
    if (*news.message && strcmp(news.message, shown->message) != 0)
        fprintf(stderr, "%s\n", news.message);
    *shown = news;
}

static yomp_error news_of(const yomp_client_status *status, const char *address) {
    yomp_error news = {0};
    if (status->phase == YOMP_JOINING)
        yomp_fail(&news, "joining %s", address);
    else if (status->phase == YOMP_WAITING)
        yomp_fail(&news, "waiting: %s", status->message);
    else if (status->phase == YOMP_RECONNECTING)
        yomp_fail(&news, "reconnecting to %s", address);
    else if (status->phase == YOMP_ENDED)
        yomp_fail(&news, "the game has ended: %s", status->message);
    return news;
}

static yomp_frame advance_client(yomp_meeting *meeting, double seconds) {
    yomp_frame frame = yomp_client_advance(meeting->def.client, seconds);
    yomp_client_phase before = meeting->status.phase;
    const yomp_client_status *status = &meeting->status;
    meeting->status = yomp_client_read(meeting->def.client);
    meeting->own = status->hero;
    meeting->has_played |= status->phase == YOMP_PLAYING;
    if (status->phase == YOMP_ENDED && !meeting->has_played) {
        yomp_fail(&meeting->fault, "cannot join: %s", status->message);
        meeting->over = true;
        return frame;
    }
    if (status->phase == YOMP_PLAYING && before != YOMP_PLAYING)
        fprintf(stderr, "playing on %s as player %u\n", meeting->def.address, status->player);
    announce(&meeting->news, news_of(status, meeting->def.address));
    yomp_error desync;
    yomp_fail(&desync, "%s", status->desync ? status->desync : "");
    announce(&meeting->desync, desync);
    return frame;
}

yomp_frame yomp_meeting_advance(yomp_meeting *meeting, double seconds) {
    yomp_frame frame = (meeting->def.client ? advance_client : advance_host)(meeting, seconds);
    if (yomp_place_of(meeting->def.world, meeting->own, NULL) < 0)
        meeting->own = 0;
    return frame;
}

bool yomp_meeting_next_event(yomp_meeting *meeting, yomp_event *event) {
    if (meeting->def.client) {
        while (yomp_world_next_event(meeting->def.world, event))
            if (strcmp(event->name, "retracted") != 0)
                return true;
        return false;
    }
    if (meeting->events_taken == meeting->overheard.count) {
        meeting->events_taken = meeting->overheard.count = 0;
        return false;
    }
    *event = meeting->overheard.items[meeting->events_taken++];
    return true;
}

yomp_id yomp_meeting_subject(const yomp_meeting *meeting, yomp_id followed) {
    const yomp_world *world = meeting->def.world;
    if (meeting->own || !world->count)
        return meeting->own;
    return yomp_place_of(world, followed, NULL) >= 0 ? followed : yomp_character_at(world, 0)->id;
}

void yomp_meeting_free(yomp_meeting *meeting) {
    yomp_free(meeting->overheard.items);
    *meeting = (yomp_meeting){0};
}
