// Tells a desync from the corrections that play brings about, and leaves a recording of it.
#include "net/client.h"
#include "world/snapshot.h"

enum { CORRECTIONS_IN_A_DESYNC = 3 };

/// The hero alone, from the server's state at `since` to the tick just compared.
static bool record(yomp_client *client, uint64_t since, yomp_error *error) {
    yomp_world *world = client->world;
    yomp_duty duty = world->duty;
    if (!yomp_keep_snapshot(world, &client->scratch))
        return yomp_out_of_memory(error);
    bool recorded = yomp_load_moment(client, since) || yomp_out_of_memory(error);
    for (uint32_t place = world->count; place-- > 0;)
        if (!yomp_steps(world, place))
            yomp_despawn(world, yomp_character_at(world, place)->id);
    recorded = recorded && yomp_world_record(world, NULL, error);
    while (recorded && world->totals.tick < client->confirmed) {
        yomp_obey_as_hero(client, &yomp_moment_at(client, world->totals.tick + 1)->order);
        yomp_run_tick(world);
    }
    recorded = recorded && yomp_world_save_recording(world, client->def.desync_path, error);
    yomp_world_stop_recording(world, NULL);
    world->duty = duty;
    return yomp_world_restore(world, client->scratch.bytes, client->scratch.size, error) && recorded;
}

void yomp_suspect(yomp_client *client, uint64_t since, bool unexplained) {
    yomp_suspicion *suspicion = &client->suspicion;
    if (!unexplained || client->confirmed - suspicion->stirred_at <= client->history) {
        suspicion->count = 0;
        return;
    }
    if (!suspicion->count++) {
        suspicion->agreed_at = since;
        suspicion->tick = client->confirmed;
        suspicion->field = client->status.corrected_field;
    }
    if (suspicion->count < CORRECTIONS_IN_A_DESYNC || client->desync.message[0])
        return;
    yomp_error fault;
    const char *path = client->def.desync_path;
    bool recorded = path && record(client,
                                   yomp_moment_at(client, suspicion->agreed_at)->tick == suspicion->agreed_at
                                       ? suspicion->agreed_at
                                       : since,
                                   &fault);
    const yomp_difference *field = &suspicion->field;
    yomp_fail(&client->desync, "desync at tick %.0f: %s is %s here and %s on the server%s%s",
              (double)suspicion->tick, field->field, field->here, field->there,
              recorded ? "; recorded in " : (path ? "; it cannot be recorded: " : ""),
              recorded ? path : (path ? fault.message : ""));
}
