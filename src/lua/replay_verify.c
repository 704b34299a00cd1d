// Finds where a replay first parts from its recording.
#include "lua/replay.h"

#include "world/snapshot.h"

#include <stdio.h>
#include <string.h>

static bool compare(yomp_world *world, const yomp_text *snapshot, yomp_verdict *verdict, yomp_error *error) {
    return yomp_world_differences(world, snapshot->bytes, snapshot->size, yomp_keep_first_difference,
                                  &verdict->difference, error);
}

/// A tick's entry says only that the state differs. The next keyframe says in what.
static bool check_hashes(yomp_replay *replay, yomp_verdict *verdict, yomp_error *error) {
    for (yomp_recorded entry; yomp_next_entry(&replay->at, &replay->memory, &entry);) {
        if (verdict->differs && entry.kind == YOMP_CALL_RESTORE)
            break;
        if (!yomp_replay_perform(replay, &entry, error))
            return false;
        bool is_keyframe = entry.kind == YOMP_ENTRY_KEYFRAME;
        if (!replay->exact || !(is_keyframe || entry.kind == YOMP_ENTRY_TICK) ||
            entry.hash == (is_keyframe ? yomp_world_hash(replay->world) : yomp_tick_digest(replay->world)))
            continue;
        if (!verdict->differs)
            *verdict = (yomp_verdict){.differs = true, .tick = replay->at.tick};
        if (is_keyframe) {
            verdict->compared_at = replay->at.tick;
            return yomp_replay_unpack(replay, &(yomp_keyframe){replay->at, entry.packed, entry.flags},
                                      error) &&
                   compare(replay->world, &replay->state, verdict, error);
        }
    }
    return true;
}

/// Under other rules the recorded ones can run alongside, which gives the fields of every tick.
static bool run_alongside(yomp_replay *replay, yomp_replay *original, yomp_verdict *verdict,
                          yomp_error *error) {
    if (!yomp_replay_seek(replay, original->at.tick, error))
        return false;
    for (;;) {
        if (yomp_world_hash(replay->world) != yomp_world_hash(original->world) &&
            !((yomp_keep_snapshot(original->world, &replay->state) || yomp_out_of_memory(error)) &&
              compare(replay->world, &replay->state, verdict, error)))
            return false;
        verdict->differs = *verdict->difference.field;
        verdict->tick = verdict->compared_at = replay->at.tick;
        if (verdict->differs || replay->at.tick == replay->recording.last_tick)
            return true;
        if (!yomp_replay_step(replay, 1, error) || !yomp_replay_step(original, 1, error))
            return false;
    }
}

static bool check_against_original(yomp_replay *replay, yomp_verdict *verdict, yomp_error *error) {
    yomp_replay_def def = yomp_default_replay_def(replay->recording.path);
    def.dir = replay->dir;
    def.host = replay->world->host;
    yomp_replay *original = yomp_replay_open_with(&def, &((yomp_host *)replay->world)->shelf->outfit, error);
    bool played = original && run_alongside(replay, original, verdict, error);
    yomp_replay_close(original);
    return played;
}

static void describe(const yomp_verdict *verdict, yomp_text *text) {
    const yomp_difference *difference = &verdict->difference;
    yomp_text_print(text, "the replay first differs at tick %.0f", (double)verdict->tick);
    if (!*difference->field)
        return;
    if (verdict->compared_at != verdict->tick)
        yomp_text_print(text, "; at the keyframe of tick %.0f", (double)verdict->compared_at);
    yomp_text_print(text, ": %s", difference->field);
    if (difference->character)
        yomp_text_print(text, " of character %u", difference->character);
    yomp_text_print(text, " is %s, and was recorded as %s", difference->here, difference->there);
}

bool yomp_replay_verify(yomp_replay *replay, yomp_verdict *verdict, yomp_error *error) {
    const yomp_recording *recording = &replay->recording;
    *verdict = (yomp_verdict){0};
    if (!(replay->with ? check_against_original(replay, verdict, error)
                       : yomp_replay_rewind(replay, error) && check_hashes(replay, verdict, error)))
        return false;
    yomp_text text = {0};
    // A stock model changes with yomp itself, so it is blamed only if the replay differs.
    for (size_t i = 0; i < recording->changed.count; i++)
        if (verdict->differs || !recording->changed.items[i].is_stock)
            yomp_text_print(&text, "%sthe model %s has changed since it was recorded", text.size ? "; " : "",
                            recording->changed.items[i].path);
    if (verdict->differs) {
        yomp_text_print(&text, "%s", text.size ? "; " : "");
        describe(verdict, &text);
    } else {
        verdict->tick = recording->world.count;
    }
    verdict->differs |= text.size > 0;
    snprintf(verdict->message, sizeof verdict->message, "%s", yomp_text_string(&text));
    bool whole = !text.failed;
    yomp_text_free(&text);
    return whole || yomp_out_of_memory(error);
}
