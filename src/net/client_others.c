// The characters that a client only shows.
#include "net/client.h"
#include "world/figures.h"
#include "world/things.h"

/// Seconds in which an offset falls by 1/e.
#define FADING 0.1

yomp_other *yomp_other_of(yomp_client *client, yomp_id id) {
    size_t low = 0, high = client->others.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (client->others.items[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    if (low < client->others.count && client->others.items[low].id == id)
        return &client->others.items[low];
    // Those that have gone are remembered for a while.
    yomp_other other = {.id = id};
    if (client->others.count == 2 * (size_t)YOMP_MAX_REPLICATED ||
        !YOMP_RESERVE(client->others, client->others.count + 1) ||
        !yomp_open_glimpses(&other.glimpses, client->history))
        return NULL;
    yomp_other *place = &client->others.items[low];
    memmove(place + 1, place, (client->others.count++ - low) * sizeof *place);
    *place = other;
    return place;
}

void yomp_forget_others(yomp_client *client) {
    for (size_t i = 0; i < client->others.count; i++) {
        if (client->others.items[i].gone_at)
            yomp_despawn(client->world, client->others.items[i].id);
        yomp_free(client->others.items[i].glimpses.items);
    }
    client->others.count = 0;
}

/// Its figure steps as the server's would, so its feet come down in the same rhythm.
static void animate(yomp_client *client, uint32_t place, const yomp_other *other) {
    yomp_world *world = client->world;
    const yomp_shadow *shadow = &world->shadows.items[place];
    yomp_actor *actor = yomp_visit(world, place);
    const yomp_body *body = actor->mover.body;
    actor->mover.facts.time = (double)client->pacing.view / YOMP_SUBTICKS / world->clock.hz;
    if (other->anchor && other->anchor <= world->things.count)
        actor->mover.ridden = axes_to_local(
            &body->axes,
            point_sub(yomp_piece_carries(&yomp_pieces_of(world)->items[other->anchor - 1], shadow->previous),
                      shadow->previous));
    yomp_step_figure_of((yomp_worker *)actor);
    yomp_discard(actor->outbox);
}

static void show(yomp_client *client, yomp_other *other) {
    yomp_world *world = client->world;
    yomp_sighting sighting;
    if (!yomp_sight(&other->glimpses, client->pacing.view, &sighting) ||
        !yomp_embody(world, &sighting, other->id, &client->scratch))
        return;
    yomp_character *seen = (yomp_character *)client->scratch.bytes;
    yomp_body *body = &seen->body;
    int64_t place = yomp_place_of(world, other->id, NULL);
    const yomp_body *last = place < 0 ? NULL : &yomp_character_at(world, (uint32_t)place)->body;
    body->placed = !last || other->leaps != sighting.steps->leaps;
    other->offset =
        vec3_scale(other->offset, body->placed ? 0 : (float)yomp_exp(-1 / (FADING * world->clock.hz)));
    bool guessed_ill = other->guessed_from && other->guessed_from != other->glimpses.newest;
    other->guessed_from = sighting.fraction > 1 ? other->glimpses.newest : 0;
    if (!body->placed && (guessed_ill || other->anchor != sighting.from->anchor))
        other->offset = vec3_add_scaled(point_sub(last->position, body->position),
                                        axes_to_world(&body->axes, yomp_whole_velocity(body)),
                                        (float)(1 / world->clock.hz));
    other->anchor = sighting.from->anchor;
    other->leaps = sighting.steps->leaps;
    body->position = point_add(body->position, other->offset);
    seen->moments = (uint32_t)(last && last->mode == YOMP_IN_AIR && body->mode == YOMP_ON_GROUND)
                    << YOMP_FACT_LANDED;
    yomp_point previous = body->placed ? body->position : last->position;
    if ((place = yomp_put_character(world, seen, client->def.pose)) < 0)
        return;
    world->shadows.items[place].previous = previous;
    if (world->shadows.items[place].figure)
        animate(client, (uint32_t)place, other);
}

void yomp_show_others(yomp_client *client) {
    uint64_t shown = client->pacing.view / YOMP_SUBTICKS;
    size_t kept = 0;
    for (size_t i = 0; i < client->others.count; i++) {
        yomp_other *other = &client->others.items[i];
        bool gone = other->gone_at && other->gone_at <= shown,
             is_hero = other->id == client->world->duty.hero;
        if (gone && !is_hero)
            yomp_despawn(client->world, other->id);
        else if (!is_hero)
            show(client, other);
        if (gone && shown - other->gone_at > client->history)
            yomp_free(other->glimpses.items);
        else
            client->others.items[kept++] = *other;
    }
    client->others.count = kept;
}
