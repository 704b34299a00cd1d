// The map and the character that are being played, and the change to others.
#ifndef YOMP_VIEW_VENUE_H
#define YOMP_VIEW_VENUE_H

#include "view/playground.h"

/// Start it as `{.def = ...}`. It outlives each playground.
typedef struct yomp_venue {
    yomp_view_def def;
    const char *next_map, *next_character; ///< Asked for; NULL to keep the present one.
    yomp_error fault;                      ///< Why the last change failed.
    yomp_names names;
} yomp_venue;

/// Its name or its path, which may have come from a recording.
const char *yomp_map_in_play(const yomp_playground *playground);
/// Asks for a map or a character. The change waits until the frame is over.
void yomp_venue_ask(yomp_venue *venue, yomp_content_kind kind, const char *name);
/// Makes a change that was asked for, keeping the weapon in hand, the panels and any unsaved values. On
/// success the caller closes `old`; on failure play goes on as it was.
bool yomp_venue_change(yomp_venue *venue, yomp_playground *playground, yomp_playground *old);
void yomp_venue_free(yomp_venue *venue);

#endif
