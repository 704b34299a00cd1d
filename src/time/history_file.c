// Writes a history in the format of a recording.
#include "time/history.h"

#include "lua/replay.h"
#include "world/snapshot.h"

/// Seconds, at least, from one keyframe to the next.
static const double KEYFRAME_PERIOD = 10;

typedef struct writer {
    yomp_text entries, packed;
    yomp_input_memory memory;
} writer;

static void put_packed(writer *out, yomp_recorded entry, const char *bytes, size_t size) {
    out->packed.size = 0;
    yomp_pack(&out->packed, bytes, size, &(yomp_text){0});
    entry.packed = yomp_bytes_of(&out->packed);
    yomp_put_entry(&out->entries, &out->memory, &entry);
}

static void put_keyframe(writer *out, const yomp_text *state, uint64_t hash, uint64_t flags) {
    put_packed(out, (yomp_recorded){YOMP_ENTRY_KEYFRAME, .flags = flags | YOMP_STATE_IS_BASE, .hash = hash},
               yomp_text_string(state), state->size);
}

static void put_world(writer *out, const yomp_world *world, const yomp_chapter *first) {
    const yomp_host *host = (const yomp_host *)world;
    yomp_text table = {0};
    if (host->map_table)
        yomp_put_value(&table, host->map_table);
    put_packed(out,
               (yomp_recorded){YOMP_ENTRY_WORLD, .count = first->first_tick, .flags = true,
                               .hash = world->totals.seed, .name = host->map_name,
                               .detail = first->rules.parts[YOMP_OF_PROFILES]->dossier.dir,
                               .number = world->clock.hz},
               yomp_text_string(&table), table.size);
    out->entries.failed |= table.failed;
    yomp_text_free(&table);
    put_keyframe(out, &first->state, first->hash, 0);
}

/// `before` is NULL for the first.
static void put_rules(writer *out, const yomp_editions *rules, const yomp_editions *before) {
    uint64_t parts = 0;
    for (int part = 0; part < YOMP_RULES_PARTS; part++)
        parts |= (uint64_t)(!before || before->parts[part] != rules->parts[part]) << part;
    if (before && parts)
        yomp_put_entry(&out->entries, &out->memory, &(yomp_recorded){YOMP_CALL_RELOAD, .flags = parts});
    yomp_text location = {0};
    for (yomp_rules_part part = 0; part < YOMP_RULES_PARTS; part++)
        for (size_t i = 0; parts >> part & 1 && i < rules->parts[part]->dossier.papers.count; i++) {
            const yomp_paper *paper = &rules->parts[part]->dossier.papers.items[i];
            put_packed(out, yomp_entry_for_paper(paper, part, &location), paper->text ? paper->text : "",
                       paper->text ? paper->size : 0);
        }
    yomp_text_free(&location);
}

static void put_chapters(writer *out, const yomp_history *history, const yomp_chapter *first) {
    const yomp_chapter *end = history->chapters.items + history->chapters.count;
    uint64_t keyframe_at = first->first_tick;
    bool after_tick = false;
    for (const yomp_chapter *chapter = first; chapter < end; chapter++) {
        put_rules(out, &chapter->rules, chapter == first ? NULL : &chapter[-1].rules);
        if (after_tick && chapter->ticks && yomp_same_editions(&chapter->rules, &chapter[-1].rules) &&
            (double)(chapter->first_tick - keyframe_at) >= KEYFRAME_PERIOD * history->world->clock.hz) {
            put_keyframe(out, &chapter->state, chapter->hash, YOMP_STATE_AFTER_TICK);
            keyframe_at = chapter->first_tick;
        }
        after_tick = false;
        yomp_input_memory memory = {0};
        yomp_recorded entry;
        for (yomp_bytes in = yomp_chapter_entries(history, chapter);
             in.next < in.end && yomp_take_entry(&in, &memory, &entry);) {
            yomp_put_entry(&out->entries, &out->memory, &entry);
            after_tick = entry.kind == YOMP_ENTRY_TICK;
        }
    }
}

/// A recording has only the hash of a model, so it cannot go back to one that has been saved over.
static const yomp_chapter *first_to_save(const yomp_history *history) {
    const yomp_chapter *chapters = history->chapters.items, *first = NULL;
    for (size_t i = history->chapters.count; i-- > 0;) {
        if (yomp_models_differ(&chapters[i].rules, &history->rules))
            break;
        first = chapters[i].state.size ? &chapters[i] : first;
    }
    return first;
}

bool yomp_history_save(yomp_history *history, const char *path, uint64_t *ticks, yomp_error *error) {
    yomp_world *world = history->world;
    yomp_history_catch_up(history);
    const yomp_chapter *first = first_to_save(history);
    yomp_text state = {0}, file = {0};
    if (!first || !yomp_keep_snapshot(world, &state))
        return yomp_out_of_memory(error);
    writer out = {0};
    put_world(&out, world, first);
    put_chapters(&out, history, first);
    put_keyframe(&out, &state, yomp_world_hash(world), 0);
    size_t size = sizeof(yomp_recording_header) + sizeof(yomp_block_header) + out.entries.size;
    yomp_recording_header header = yomp_recording_header_for(size);
    yomp_text_add(&file, &header, sizeof header);
    yomp_put_block(&file, &out.entries, &(uint64_t){0});
    bool saved;
    if (size > YOMP_MAX_RECORDING_BYTES)
        saved =
            yomp_fail(error, "the recording would pass the limit of %d MB", YOMP_MAX_RECORDING_BYTES >> 20);
    else if (file.failed || out.entries.failed || out.packed.failed)
        saved = yomp_out_of_memory(error);
    else
        saved = yomp_write_file(path, file.bytes, file.size, false, error);
    *ticks = world->totals.tick - first->first_tick;
    yomp_text *texts[] = {&state, &file, &out.entries, &out.packed};
    for (int i = 0; i < YOMP_COUNT(texts); i++)
        yomp_text_free(texts[i]);
    return saved;
}
