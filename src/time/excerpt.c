#include "time/excerpt.h"

/// Seconds of standing still that are left before the first input.
static const double LEAD = 0.25;

static bool has_hero(const yomp_history *history, const yomp_chapter *chapter) {
    return chapter->ticks && chapter->last_id >= history->hero;
}

uint64_t yomp_last_stirred(const yomp_history *history, uint64_t tick) {
    for (size_t i = history->chapters.count; i-- > 0;) {
        const yomp_chapter *chapter = &history->chapters.items[i];
        if (has_hero(history, chapter) && chapter->first_stirred && chapter->first_stirred <= tick)
            return chapter->last_stirred < tick ? chapter->last_stirred : tick;
    }
    return 0;
}

/// The last chapter to start by `tick`, or failing that the first.
static const yomp_chapter *chapter_before(const yomp_history *history, double tick) {
    const yomp_chapter *found = NULL;
    for (size_t i = 0; i < history->chapters.count; i++) {
        const yomp_chapter *chapter = &history->chapters.items[i];
        if (has_hero(history, chapter) && (!found || (double)chapter->first_tick <= tick))
            found = chapter;
    }
    return found;
}

/// Ten seconds before `end`, or later if the hero stood still at first.
static double first_worth_watching(const yomp_history *history, uint64_t end) {
    double hz = history->world->clock.hz, earliest = (double)end - YOMP_EXCERPT_SECONDS * hz;
    const yomp_chapter *stirring = chapter_before(history, earliest);
    while (!stirring->first_stirred || (double)stirring->last_stirred < earliest)
        stirring++;
    return max_double(earliest, (double)stirring->first_stirred - LEAD * hz);
}

static void copy_entries(yomp_excerpt *excerpt, const yomp_history *history, const yomp_chapter *chapter) {
    yomp_input_memory written = {0};
    for (uint64_t ticks = 0; ticks < excerpt->ticks; chapter++) {
        yomp_input_memory read = {0};
        yomp_recorded entry;
        for (yomp_bytes in = yomp_chapter_entries(history, chapter);
             ticks < excerpt->ticks && in.next < in.end && yomp_take_entry(&in, &read, &entry);) {
            yomp_put_entry(&excerpt->entries, &written, &entry);
            ticks += entry.kind == YOMP_ENTRY_TICK;
        }
        if (chapter + 1 == history->chapters.items + history->chapters.count)
            excerpt->ticks = ticks;
    }
}

static bool take_place(yomp_excerpt *excerpt, yomp_excerpt *made) {
    bool whole = !made->state.failed && !made->entries.failed;
    yomp_excerpt_free(whole ? excerpt : made);
    if (whole)
        *excerpt = *made;
    return whole;
}

bool yomp_excerpt_cut(yomp_excerpt *excerpt, const yomp_history *history, uint64_t tick) {
    uint64_t stirred = yomp_last_stirred(history, tick);
    if (!stirred)
        return false;
    uint64_t end = stirred + (uint64_t)(YOMP_EXCERPT_TAIL * history->world->clock.hz);
    end = end < tick ? end : tick;
    double first = first_worth_watching(history, end);
    const yomp_chapter *start = chapter_before(history, first);
    yomp_excerpt made = {history->hero, .first_tick = start->first_tick, .ticks = end - start->first_tick,
                         .idle_ticks = (uint64_t)max_double(first - (double)start->first_tick, 0),
                         .last_stirred = stirred};
    yomp_text_add(&made.state, start->state.bytes, start->state.size);
    copy_entries(&made, history, start);
    return take_place(excerpt, &made);
}

bool yomp_excerpt_copy(yomp_excerpt *excerpt, const yomp_excerpt *other) {
    yomp_excerpt made = *other;
    made.state = made.entries = (yomp_text){0};
    yomp_text_add(&made.state, other->state.bytes, other->state.size);
    yomp_text_add(&made.entries, other->entries.bytes, other->entries.size);
    return take_place(excerpt, &made);
}

void yomp_excerpt_free(yomp_excerpt *excerpt) {
    yomp_text_free(&excerpt->state);
    yomp_text_free(&excerpt->entries);
    *excerpt = (yomp_excerpt){0};
}
