// The part of the playground's frame that only looks.
#include "view/playground.h"

#include "world/looks.h"

#include <stdio.h>
#include <string.h>

static const char *const SLOT_NAMES[YOMP_SHOWN_SLOTS] = {"upper", "full"};

/// False if there is no such character.
static bool find_muzzle(const yomp_playground *playground, yomp_id id, yomp_point *muzzle) {
    const yomp_member *member = yomp_troupe_find(&playground->troupe, id);
    const yomp_likeness *likeness = member ? &member->likeness : &playground->likeness;
    yomp_input input;
    yomp_vec3 offset;
    if (likeness->id != id || !yomp_character_get_input(playground->world, id, &input) ||
        !yomp_character_muzzle(playground->world, id, &offset))
        return false;
    if (yomp_likeness_is_posed(likeness) &&
        yomp_weapon_looks(playground->world, id, likeness->shown.weapon, &(yomp_looks){0})) {
        *muzzle = point_add(likeness->shown.position, likeness->pose.landmarks[YOMP_TIP]);
    } else {
        yomp_axes upright = yomp_axes_of(&likeness->shown),
                  view = yomp_axes_looking(&upright, input.yaw, input.pitch);
        *muzzle = point_add(likeness->shown.eye, axes_to_world(&view, offset));
    }
    return true;
}

static bool same(const char *name, const char *other) {
    return name && other && strcmp(name, other) == 0;
}

/// An action too brief to be seen in a slot is known by its events. A jump's has no subject.
static void note_refusal(yomp_playground *playground, const yomp_event *event) {
    if (same(event->name, "refused")) {
        yomp_logbook_note_refusal(&playground->logbook, playground->world, event);
        playground->refusal = *event;
        playground->refused_at = playground->clock;
    } else if (event->tick > playground->refusal.tick &&
               same(event->subject ? event->subject : event->name, playground->refusal.subject)) {
        playground->refusal.name = NULL;
    }
}

static bool next_event(yomp_playground *playground, yomp_event *event) {
    return yomp_is_meeting(&playground->meeting) ? yomp_meeting_next_event(&playground->meeting, event)
                                                 : yomp_world_next_event(playground->world, event);
}

static void read_events(yomp_playground *playground) {
    for (yomp_event event; next_event(playground, &event);) {
        yomp_point muzzle;
        bool armed = find_muzzle(playground, yomp_author_of(&event), &muzzle);
        yomp_traces_note(&playground->traces, playground->world, &event, armed ? &muzzle : NULL);
        yomp_camera_hear(&playground->camera, &event);
        if (event.character == playground->hero)
            note_refusal(playground, &event);
        if (same(event.name, "hit")) {
            yomp_troupe_note_hit(&playground->troupe, playground->world, &event);
            const yomp_member *victim = yomp_troupe_find(&playground->troupe, event.character);
            if (victim && event.other == playground->hero)
                playground->dealt = victim->wound;
        } else if (event.detail && same(event.name, "hook_failed")) {
            playground->hook_fault = event.detail;
            fprintf(stderr, "hook failed: %s\n", event.detail);
        }
    }
}

static void read_slots(yomp_playground *playground) {
    for (int i = 0; i < YOMP_SHOWN_SLOTS; i++) {
        yomp_slot_state now = {.name = SLOT_NAMES[i]};
        yomp_character_action(playground->world, playground->hero, now.name, &now.action, &now.phase, NULL);
        if (same(now.action, playground->refusal.subject) && !same(now.action, playground->slots[i].action))
            playground->refusal.name = NULL;
        playground->slots[i] = now;
    }
}

void yomp_playground_observe(yomp_playground *playground, double seconds) {
    yomp_troupe_follow(&playground->troupe, playground->world, playground->hero, playground->likeness.blend);
    yomp_logbook_read(&playground->logbook, playground->world, playground->hero);
    read_events(playground);
    read_slots(playground);
    yomp_traces_follow(&playground->traces, playground->world);
    yomp_wake_follow(&playground->wake, &playground->likeness, yomp_playground_time(playground));
    playground->camera.character = playground->hero;
    yomp_camera_follow_shown(&playground->camera, playground->world, &playground->likeness.shown,
                             playground->likeness.blend, seconds);
    yomp_sketch_clear(&playground->sketch);
    yomp_sketch_debug(&playground->sketch, playground->world, &playground->likeness, &playground->logbook,
                      playground->camera.position, playground->debug_layers);
    yomp_apparition_observe(playground, seconds);
}

void yomp_playground_forget(yomp_playground *playground) {
    playground->traces = (yomp_traces){0};
    playground->wake.made = 0;
    playground->dealt = (yomp_wound){0};
    yomp_troupe_free(&playground->troupe);
}
