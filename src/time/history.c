#include "time/history.h"

#include "world/snapshot.h"

#include <string.h>

static yomp_chapter *last_chapter(const yomp_history *history) {
    return history->chapters.count ? &history->chapters.items[history->chapters.count - 1] : NULL;
}

static void charge(yomp_history *history, yomp_chapter *chapter, size_t bytes) {
    chapter->bytes += bytes;
    history->bytes += bytes;
}

static void drop_chapters(yomp_history *history, size_t first, size_t count) {
    yomp_chapter *chapters = history->chapters.items;
    if (!count)
        return;
    for (size_t i = first; i < first + count; i++) {
        history->bytes -= chapters[i].bytes;
        yomp_text_free(&chapters[i].state);
        yomp_text_free(&chapters[i].entries);
        yomp_editions_release(&chapters[i].rules);
    }
    history->chapters.count -= count;
    memmove(chapters + first, chapters + first + count, (history->chapters.count - first) * sizeof *chapters);
}

/// With no chapter left, the next tick starts afresh.
static void forget_all(yomp_history *history) {
    drop_chapters(history, 0, history->chapters.count);
}

/// A chapter with no ticks is nowhere to start from.
static void drop_oldest(yomp_history *history) {
    const yomp_chapter *chapters = history->chapters.items;
    double oldest_wanted =
        (double)history->world->totals.tick - YOMP_HISTORY_SECONDS * history->world->clock.hz;
    size_t count = 0;
    for (size_t bytes = history->bytes; count + 1 < history->chapters.count; bytes -= chapters[count++].bytes)
        if (chapters[count].ticks && bytes <= history->most_bytes &&
            (double)chapters[count + 1].first_tick > oldest_wanted)
            break;
    drop_chapters(history, 0, count);
}

void yomp_history_catch_up(yomp_history *history) {
    size_t bytes = 0;
    if (!yomp_editions_follow(&history->rules, history->world, 0, &bytes))
        forget_all(history);
    else if (history->chapters.count)
        charge(history, last_chapter(history), bytes);
}

static void end_chapter(yomp_history *history) {
    yomp_chapter *chapter = last_chapter(history);
    yomp_text entries = {0};
    yomp_hand_over_entries(history->world, &entries);
    if (!chapter || entries.failed) {
        yomp_text_free(&entries);
        forget_all(history);
        return;
    }
    chapter->entries = entries;
    charge(history, chapter, entries.capacity);
    if (!chapter->ticks) {
        chapter->bytes -= chapter->state.capacity;
        history->bytes -= chapter->state.capacity;
        yomp_text_free(&chapter->state);
    }
}

static void begin_chapter(yomp_history *history, unsigned replaced) {
    yomp_world *world = history->world;
    yomp_chapter chapter = {world->totals.tick, .hash = yomp_world_hash(world),
                            .last_id = world->totals.last_id};
    size_t bytes = sizeof chapter;
    if (!yomp_editions_follow(&history->rules, history->world, replaced, &bytes) ||
        !yomp_keep_snapshot(world, &chapter.state) || !YOMP_PUSH(history->chapters, chapter)) {
        yomp_text_free(&chapter.state);
        forget_all(history);
        return;
    }
    yomp_editions_hold_files(&last_chapter(history)->rules, &history->rules);
    charge(history, last_chapter(history), bytes + chapter.state.capacity);
    drop_oldest(history);
}

/// A button that is merely still down is no input: it may be a toggle, left on while a file is edited.
static bool stirs(const yomp_world *world, yomp_id hero) {
    int64_t place = yomp_place_of(world, hero, NULL);
    if (place < 0)
        return false;
    const yomp_character *character = yomp_character_at(world, (uint32_t)place);
    const yomp_intent *intent = &character->intent;
    return intent->input.move_x != 0 || intent->input.move_y != 0 || intent->input.rise != 0 ||
           intent->pressed || intent->released || (intent->down && character->activity.busy);
}

static void count_tick(yomp_history *history) {
    const yomp_world *world = history->world;
    yomp_history_catch_up(history);
    yomp_chapter *chapter = last_chapter(history);
    if (chapter && stirs(world, history->hero)) {
        chapter->last_stirred = world->totals.tick;
        chapter->first_stirred = chapter->first_stirred ? chapter->first_stirred : world->totals.tick;
    }
    if (!chapter || (double)++chapter->ticks >= world->clock.hz) {
        end_chapter(history);
        begin_chapter(history, 0);
    }
}

static void take_files(yomp_archivist *archivist) {
    yomp_history_catch_up((yomp_history *)archivist);
}

static void tell(yomp_archivist *archivist, yomp_entry_kind kind, uint64_t parts) {
    yomp_history *history = (yomp_history *)archivist;
    const yomp_world *world = history->world;
    if (history->going_back)
        return;
    if (kind == YOMP_ENTRY_TICK) {
        count_tick(history);
    } else {
        if (kind == YOMP_CALL_RESTORE)
            forget_all(history);
        end_chapter(history);
        begin_chapter(history, (unsigned)parts);
    }
    if (history->chart && kind == YOMP_CALL_RESTORE)
        yomp_chart_forget_after(history->chart, 0);
    else if (history->chart)
        yomp_chart_note(history->chart, world->totals.tick, world, history->hero,
                        kind == YOMP_CALL_RELOAD ? YOMP_PULSE_RELOADED : 0);
}

bool yomp_history_open(yomp_history *history, yomp_world *world, yomp_id hero, yomp_error *error) {
    *history = (yomp_history){{take_files, tell}, world, hero, .most_bytes = YOMP_HISTORY_BYTES};
    if (!yomp_begin_archive(world, &history->archivist, error))
        return false;
    begin_chapter(history, 0);
    return history->chapters.count || yomp_out_of_memory(error);
}

void yomp_history_close(yomp_history *history) {
    if (history->world && yomp_archivist_of(history->world) == &history->archivist)
        yomp_world_stop_recording(history->world, NULL);
    forget_all(history);
    yomp_free(history->chapters.items);
    yomp_editions_release(&history->rules);
    *history = (yomp_history){0};
}

uint64_t yomp_history_first_tick(const yomp_history *history) {
    return history->chapters.count ? history->chapters.items[0].first_tick : history->world->totals.tick;
}

yomp_bytes yomp_chapter_entries(const yomp_history *history, const yomp_chapter *chapter) {
    return yomp_bytes_of(chapter == last_chapter(history) ? yomp_open_entries(history->world)
                                                          : &chapter->entries);
}

yomp_chapter *yomp_chapter_of(const yomp_history *history, uint64_t tick) {
    for (size_t i = 0; i < history->chapters.count; i++) {
        yomp_chapter *chapter = &history->chapters.items[i];
        if (tick <= chapter->first_tick + chapter->ticks)
            return tick >= chapter->first_tick ? chapter : NULL;
    }
    return NULL;
}

static bool out_of_reach(const yomp_history *history, uint64_t tick, yomp_error *error) {
    return yomp_fail(error, "there is no tick %.0f: the history runs from %.0f to %.0f", (double)tick,
                     (double)yomp_history_first_tick(history), (double)history->world->totals.tick);
}

bool yomp_history_show(yomp_history *history, uint64_t tick, yomp_understudy *understudy,
                       yomp_history_place *place, yomp_error *error) {
    yomp_history_catch_up(history);
    const yomp_chapter *chapter = yomp_chapter_of(history, tick);
    if (!chapter)
        return out_of_reach(history, tick, error);
    if (!place->offset || place->chapter_start != chapter->first_tick || place->tick >= tick) {
        *place = (yomp_history_place){chapter->first_tick, chapter->first_tick, .offset = 0};
        if (!yomp_understudy_take(understudy, history->world, &chapter->rules, &chapter->state, error))
            return false;
    }
    yomp_world *world = understudy->world;
    yomp_bytes all = yomp_chapter_entries(history, chapter),
               rest = {all.next + place->offset, all.end, false};
    for (; place->tick < tick; place->tick++) {
        world->events_taken = world->events_queued;
        yomp_play_tick(world, &rest, &place->memory, true);
    }
    place->offset = (size_t)(rest.next - all.next);
    return true;
}

static void cut_short(yomp_chapter *chapter, const yomp_history_place *place) {
    chapter->entries.size = place->offset;
    chapter->ticks = place->tick - chapter->first_tick;
    if (chapter->first_stirred > place->tick)
        chapter->first_stirred = chapter->last_stirred = 0;
    if (chapter->last_stirred > place->tick)
        chapter->last_stirred = place->tick;
}

/// To a recording of this, the restore is nothing under the same rules, and under others a reload.
bool yomp_history_go_back(yomp_history *history, const yomp_understudy *understudy,
                          const yomp_history_place *place, yomp_error *error) {
    if (!yomp_chapter_of(history, place->tick))
        return out_of_reach(history, place->tick, error);
    yomp_text state = {0};
    history->going_back = true;
    bool restored = (yomp_keep_snapshot(understudy->world, &state) || yomp_out_of_memory(error)) &&
                    yomp_world_restore(history->world, state.bytes, state.size, error);
    history->going_back = false;
    yomp_text_free(&state);
    if (!restored)
        return false;
    end_chapter(history);
    yomp_chapter *chapter = yomp_chapter_of(history, place->tick);
    if (chapter) {
        cut_short(chapter, place);
        size_t kept = (size_t)(chapter + 1 - history->chapters.items);
        drop_chapters(history, kept, history->chapters.count - kept);
    }
    begin_chapter(history, 0);
    if (history->chart)
        yomp_chart_forget_after(history->chart, place->tick);
    return true;
}
