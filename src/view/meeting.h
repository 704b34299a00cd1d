// The playground as a server's host or as a client. It knows no SDL.
#ifndef YOMP_VIEW_MEETING_H
#define YOMP_VIEW_MEETING_H

#include "view/view.h"
#include "world/world.h"

/// All zero for a player who is alone.
typedef struct yomp_meeting {
    yomp_meeting_def def;
    yomp_id own;               ///< The player's character, or 0. With none, another is watched.
    yomp_client_status status; ///< A client's, as of this frame.
    bool has_played;
    bool over;        ///< The window should close.
    yomp_error fault; ///< Why, unless all is well.
    yomp_error news;  ///< What stands in the way of play, for as long as it does.
    yomp_error desync;
    YOMP_ARRAY(yomp_event) overheard; ///< A host's events, which its rules take from the world.
    size_t events_taken;
} yomp_meeting;

static inline bool yomp_is_meeting(const yomp_meeting *meeting) {
    return meeting->def.world != NULL;
}

/// As yomp_world_advance. It also finds the player's character and the news.
yomp_frame yomp_meeting_advance(yomp_meeting *meeting, double seconds);
/// As yomp_world_next_event, but for retractions.
bool yomp_meeting_next_event(yomp_meeting *meeting, yomp_event *event);
/// Whom the camera should follow, given whom it does; 0 if there is nobody.
yomp_id yomp_meeting_subject(const yomp_meeting *meeting, yomp_id followed);
/// Why the command or the panel of that name cannot be used now; NULL if it can.
const char *yomp_meeting_objection(const yomp_meeting *meeting, const char *name);
void yomp_meeting_free(yomp_meeting *meeting);

#endif
