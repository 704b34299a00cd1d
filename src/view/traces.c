#include "view/traces.h"

#include "world/world.h"

#include <string.h>

/// Metres from the muzzle within which a hit may be a blade's, and gets no tracer.
static const double ARMS_REACH = 1.5;
/// A projectile is taken for an earlier one if that could have come this many times as far.
static const double TRAIL_SLACK = 2;
/// Metres. One that lies still would use up the ring.
static const double SHORTEST_TRAIL = 0.01;

static void add(yomp_traces *traces, const yomp_world *world, yomp_trace_mark mark) {
    mark.made_at = yomp_world_time(world);
    traces->ring[traces->made++ % YOMP_MOST_TRACES] = mark;
}

/// Projectiles have no ids. Returns the nearest of the last frame that could have flown to `at`, or NULL.
static const yomp_projectile_state *flown_to(const yomp_traces *traces, const yomp_world *world,
                                             yomp_point at, float speed) {
    double seconds = yomp_world_time(world) - traces->followed_at, least = INFINITY;
    const yomp_projectile_state *nearest = NULL;
    for (int i = 0; i < traces->flying_count; i++) {
        const yomp_projectile_state *before = &traces->flying[i];
        double reach = TRAIL_SLACK * seconds * max_float(vec3_length(before->velocity), speed);
        double distance = point_distance(before->position, at);
        if (distance <= reach && distance < least) {
            least = distance;
            nearest = before;
        }
    }
    return nearest;
}

static const yomp_rays *rays_announced_by(const yomp_kit *kit, const yomp_effect *effect, const char *event) {
    bool is_it = effect && effect->emit.count > 0 &&
                 strcmp(yomp_name_in(kit, YOMP_EVENTS, effect->emit.items[0]), event) == 0;
    return is_it ? effect->rays : NULL;
}

/// Those of the effect that emitted an event, or NULL.
static const yomp_rays *rays_of(const yomp_kit *kit, const yomp_event *event) {
    for (int i = 0; event->subject && i < kit->actions.count; i++) {
        const yomp_action *action = &kit->actions.items[i];
        for (int phase = 0;
             phase < action->phases.count && strcmp(action->rule.origin.name, event->subject) == 0; phase++) {
            const yomp_rays *rays = rays_announced_by(kit, action->phases.items[phase].enter, event->name);
            rays = rays ? rays : rays_announced_by(kit, action->phases.items[phase].finish, event->name);
            if (rays)
                return rays;
        }
    }
    return NULL;
}

static struct yomp_volley *volley_of(yomp_traces *traces, const yomp_event *event) {
    if (traces->volley.shooter != yomp_author_of(event) || traces->volley.tick != event->tick)
        traces->volley = (struct yomp_volley){yomp_author_of(event), event->tick, 0};
    return &traces->volley;
}

/// An effect's event follows its strikes. If any ray is not accounted for, one tracer goes along the aim.
static void note_shot(yomp_traces *traces, const yomp_world *world, const yomp_event *event,
                      yomp_point muzzle) {
    int64_t place = yomp_place_of(world, event->character, NULL);
    const yomp_rays *rays = place < 0 ? NULL : rays_of(yomp_kit_at(world, (uint32_t)place), event);
    if (!rays)
        return;
    add(traces, world, (yomp_trace_mark){YOMP_TRACE_FLASH, .to = muzzle});
    if (volley_of(traces, event)->struck < rays->count) {
        const yomp_character *shooter = yomp_character_at(world, (uint32_t)place);
        const yomp_input *input = &shooter->intent.input;
        yomp_vec3 view = axes_to_world(&shooter->body.axes, vec3_looking(input->yaw, input->pitch));
        add(traces, world,
            (yomp_trace_mark){YOMP_TRACE_RAY, .from = muzzle,
                              .to = point_add(muzzle, vec3_scale(view, rays->range))});
    }
    traces->volley.struck = 0;
}

void yomp_traces_note(yomp_traces *traces, const yomp_world *world, const yomp_event *event,
                      const yomp_point *muzzle) {
    yomp_point at = event->position;
    if (strcmp(event->name, "blast") == 0) {
        add(traces, world, (yomp_trace_mark){YOMP_TRACE_BLAST, .to = at, .radius = (float)event->value});
        traces->after_blast = event->tick + 1;
        return;
    }
    bool wound = strcmp(event->name, "hit") == 0;
    if (!wound && strcmp(event->name, "impact") != 0) {
        if (muzzle)
            note_shot(traces, world, event, *muzzle);
        return;
    }
    if (wound && traces->after_blast == event->tick + 1)
        return; // A blast strikes the body's core, where no mark would show.

    // The event does not say what struck: it was a ray if nothing else fits.
    const yomp_projectile_state *projectile = flown_to(traces, world, at, 0);
    if (projectile)
        add(traces, world, (yomp_trace_mark){YOMP_TRACE_TRAIL, .from = projectile->position, .to = at});
    else if (muzzle && point_distance(*muzzle, at) > ARMS_REACH)
        add(traces, world, (yomp_trace_mark){YOMP_TRACE_RAY, .from = *muzzle, .to = at});
    volley_of(traces, event)->struck += !projectile;
    add(traces, world, (yomp_trace_mark){wound ? YOMP_TRACE_WOUND : YOMP_TRACE_IMPACT, .to = at});
}

void yomp_traces_follow(yomp_traces *traces, const yomp_world *world) {
    yomp_projectile_state flying[YOMP_MOST_TRAILED];
    int count = 0;
    for (; count < YOMP_MOST_TRAILED && yomp_world_projectile(world, (size_t)count, &flying[count]);
         count++) {
        yomp_point at = flying[count].position;
        const yomp_projectile_state *before =
            flown_to(traces, world, at, vec3_length(flying[count].velocity));
        if (before && point_distance(before->position, at) > SHORTEST_TRAIL)
            add(traces, world, (yomp_trace_mark){YOMP_TRACE_TRAIL, .from = before->position, .to = at});
    }
    memcpy(traces->flying, flying, (size_t)count * sizeof flying[0]);
    traces->flying_count = count;
    traces->followed_at = yomp_world_time(world);
}
