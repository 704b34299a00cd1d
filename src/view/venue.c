#include "view/venue.h"

#include "lua/host.h"
#include "lua/tuning.h"
#include "view/panels.h"

#include <stdio.h>
#include <string.h>

static const char *kept(yomp_venue *venue, const char *name) {
    return yomp_intern(&venue->names, name, strlen(name));
}

void yomp_venue_ask(yomp_venue *venue, yomp_content_kind kind, const char *name) {
    *(kind == YOMP_MAPS ? &venue->next_map : &venue->next_character) = kept(venue, name);
}

const char *yomp_map_in_play(const yomp_playground *playground) {
    const yomp_host *host = (const yomp_host *)playground->live;
    return host->map_name;
}

static yomp_view_def next_def(yomp_venue *venue, const yomp_playground *playground) {
    yomp_view_def def = venue->def;
    def.recording = NULL;
    def.dir = playground->dir;
    def.map = kept(venue, yomp_map_in_play(playground));
    const char *character, *weapon;
    if (yomp_profiles_in_use(playground->live, playground->hero, &character, &weapon)) {
        def.character = kept(venue, character);
        def.weapon = kept(venue, weapon);
    }
    def.character = venue->next_character ? venue->next_character : def.character;
    if (venue->next_map) {
        def.map = venue->next_map;
        def.start = NULL;
    }
    return def;
}

/// A new character takes over where the last one stood, so that the two can be compared at one spot.
static void take_place_of(yomp_playground *playground, const yomp_playground *old) {
    yomp_start start = playground->start;
    playground->start.at = old->likeness.shown.position;
    playground->start.yaw = old->camera.yaw;
    yomp_playground_restart(playground);
    playground->start = start;
}

bool yomp_venue_change(yomp_venue *venue, yomp_playground *playground, yomp_playground *old) {
    if (!venue->next_map && !venue->next_character)
        return false;
    yomp_view_def def = next_def(venue, playground);
    bool same_map = !venue->next_map;
    venue->next_map = venue->next_character = NULL;
    venue->fault = (yomp_error){0};
    *old = *playground;
    *playground = (yomp_playground){
        .controls = old->controls, .panels = old->panels, .venue = venue, .debug_layers = old->debug_layers};
    if (!yomp_playground_open(playground, &def, &venue->fault) ||
        !yomp_move_tuning(old->live, playground->live, &venue->fault)) {
        fprintf(stderr, "cannot switch: %s\n", venue->fault.message);
        yomp_playground_close(playground);
        *playground = *old;
        return false;
    }
    if (same_map)
        take_place_of(playground, old);
    yomp_panels_leave_world(playground->panels);
    if (old->apparition.wanted)
        yomp_panels_show(playground->panels, "ghosts", false);
    venue->def = def;
    fprintf(stderr, "playing: %s on %s\n", playground->likeness.shown.character, def.map);
    return true;
}

void yomp_venue_free(yomp_venue *venue) {
    yomp_names_free(&venue->names);
}
