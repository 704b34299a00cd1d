#include "time/understudy.h"

#include "world/snapshot.h"

static void supply(yomp_supply supplies[YOMP_RULES_PARTS], const yomp_editions *rules) {
    for (int part = 0; part < YOMP_RULES_PARTS; part++)
        supplies[part] =
            (yomp_supply){.dir = rules->parts[part]->dossier.dir, .given = &rules->parts[part]->dossier};
}

static bool make_world(yomp_understudy *understudy, const yomp_world *original, const yomp_editions *rules,
                       yomp_error *error) {
    const yomp_host *host = (const yomp_host *)original;
    yomp_world_def def = {host->map_name,        host->dir,    original->clock.hz,
                          original->totals.seed, .threads = 1, .host = original->host};
    yomp_supply supplies[YOMP_RULES_PARTS];
    supply(supplies, rules);
    yomp_world *world = yomp_world_create_from(&def, host->map_table, supplies, &host->shelf->outfit, error);
    if (world && !yomp_keep_snapshot(world, &understudy->empty)) {
        yomp_world_destroy(world);
        return yomp_out_of_memory(error);
    }
    understudy->world = world;
    yomp_editions_hold(&understudy->rules, rules);
    return world != NULL;
}

static bool restore(yomp_world *world, const yomp_text *state, yomp_error *error) {
    return yomp_world_restore(world, yomp_text_string(state), state->size, error);
}

/// Other rules may lack what the world now holds, so it is emptied before they are loaded.
static bool change_rules(yomp_understudy *understudy, const yomp_editions *rules, yomp_error *error) {
    yomp_host *host = (yomp_host *)understudy->world;
    yomp_edition *const *had = understudy->rules.parts;
    bool map = had[YOMP_OF_MAP] != rules->parts[YOMP_OF_MAP];
    bool profiles = had[YOMP_OF_PROFILES] != rules->parts[YOMP_OF_PROFILES];
    if (!map && !profiles)
        return true;
    supply(host->supplies, rules);
    if (!restore(understudy->world, &understudy->empty, error) ||
        ((map || !rules->shelf) && !yomp_replace_rules(host, map, profiles && !rules->shelf, error)))
        return false;
    yomp_editions_hold(&understudy->rules, rules);
    return true;
}

bool yomp_understudy_take(yomp_understudy *understudy, const yomp_world *original, const yomp_editions *rules,
                          const yomp_text *state, yomp_error *error) {
    if (!(understudy->world ? change_rules(understudy, rules, error)
                            : make_world(understudy, original, rules, error)))
        return false;
    yomp_host *host = (yomp_host *)understudy->world;
    if (rules->shelf && rules->shelf != host->shelf && !yomp_share_shelf(host, rules->shelf, error))
        return false;
    understudy->world->events_taken = understudy->world->events_queued;
    return restore(understudy->world, state, error);
}

void yomp_understudy_free(yomp_understudy *understudy) {
    yomp_world_destroy(understudy->world);
    yomp_editions_release(&understudy->rules);
    yomp_text_free(&understudy->empty);
    *understudy = (yomp_understudy){0};
}

bool yomp_play_tick(yomp_world *world, yomp_bytes *entries, yomp_input_memory *memory, bool posed) {
    for (yomp_recorded entry; entries->next < entries->end && yomp_take_entry(entries, memory, &entry);) {
        if (entry.kind == YOMP_ENTRY_TICK) {
            yomp_run_tick(world);
            return true;
        }
        if (entry.kind == YOMP_CALL_SPAWN && !posed)
            entry.flags &= ~(uint64_t)YOMP_SPAWN_POSES;
        yomp_make_call(world, &entry, NULL);
    }
    return false;
}
