// Starts a recording, and gives it the files that the world was made from.
#include "lua/replay.h"

#include <string.h>

yomp_recorded yomp_entry_for_paper(const yomp_paper *paper, yomp_rules_part part, yomp_text *location) {
    if (paper->text)
        return (yomp_recorded){YOMP_ENTRY_TEXT, .flags = part, .name = paper->path};
    location->size = 0;
    yomp_text_add(location, "", 0);
    if (paper->location)
        yomp_add_real_path(location, paper->location, NULL);
    return (yomp_recorded){YOMP_ENTRY_MODEL, .flags = part,
                           .hash = paper->location ? paper->hash : yomp_stock_hash(paper->path),
                           .name = paper->path, .detail = yomp_text_string(location)};
}

void yomp_note_files(yomp_world *world) {
    yomp_text location = {0};
    for (yomp_rules_part part = 0; part < YOMP_RULES_PARTS; part++)
        for (yomp_dossier *dossier = yomp_dossier_of(world, part); dossier->noted < dossier->papers.count;) {
            const yomp_paper *paper = &dossier->papers.items[dossier->noted++];
            yomp_recorded entry = yomp_entry_for_paper(paper, part, &location);
            if (paper->text)
                yomp_note_packed(world, entry, paper->text, paper->size);
            else
                yomp_note(world, &entry);
        }
    yomp_text_free(&location);
}

bool yomp_world_record(yomp_world *world, const char *path, yomp_error *error) {
    const yomp_host *host = (const yomp_host *)world;
    yomp_text table = {0};
    if (host->map_table)
        yomp_put_value(&table, host->map_table);
    bool begun =
        table.failed ? yomp_out_of_memory(error) : yomp_begin_recording(world, path, yomp_note_files, error);
    // A new world needs no snapshot, so any later simulation can start from it.
    bool is_new = !host->world.revision && yomp_world_hash(world) == host->first_hash;
    if (begun)
        yomp_note_packed(world,
                         (yomp_recorded){YOMP_ENTRY_WORLD, .count = world->totals.tick, .flags = !is_new,
                                         .hash = world->totals.seed, .name = host->map_name,
                                         .detail = host->dir, .number = world->clock.hz},
                         yomp_text_string(&table), table.size);
    yomp_text_free(&table);
    if (!begun)
        return false;
    for (yomp_rules_part part = 0; part < YOMP_RULES_PARTS; part++)
        yomp_dossier_of(world, part)->noted = 0;
    if (!is_new)
        yomp_note_keyframe(world, 0);
    if (yomp_flush_recording(world, error))
        return true;
    yomp_world_stop_recording(world, NULL);
    return false;
}
