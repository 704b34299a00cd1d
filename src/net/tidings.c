#include "net/tidings.h"

#include <string.h>

enum { NO_WORD, SPELT_OUT, FIRST_NUMBER };
enum { HAS_OTHER = 1, HAS_VALUE = 2, HAS_FINE_VALUE = 4, OF_GAME = 8 };
enum { MOST_NAMES = 1 << 16, LONGEST_WORD = sizeof(yomp_error) };

static void put_word(yomp_text *out, const char *word, yomp_glossary *glossary) {
    size_t slot = yomp_mix((uintptr_t)word) % YOMP_COUNT(glossary->numbers);
    while (glossary->numbers[slot] && glossary->words[glossary->numbers[slot] - 1] != word)
        slot = (slot + 1) % YOMP_COUNT(glossary->numbers);
    if (word && !glossary->numbers[slot] && glossary->count < YOMP_MAX_WORDS) {
        glossary->words[glossary->count++] = word;
        glossary->numbers[slot] = (uint16_t)glossary->count;
    }
    uint64_t number = !word ? NO_WORD : (uint64_t)SPELT_OUT + glossary->numbers[slot];
    yomp_put_count(out, number);
    if (number == SPELT_OUT)
        yomp_put_string(out, word);
}

void yomp_put_event(yomp_text *out, const yomp_event *event, bool of_game, yomp_glossary *glossary) {
    const char *words[YOMP_EVENT_WORDS] = {event->name, event->subject, event->reason, event->detail};
    float value = (float)clamp_double(event->value, -YOMP_MAX_DAMAGE, YOMP_MAX_DAMAGE);
    unsigned parts = (event->other ? HAS_OTHER : 0) | (of_game ? OF_GAME : 0) |
                     (event->value == 0 ? 0 : (value == event->value ? HAS_VALUE : HAS_FINE_VALUE));
    yomp_put_count(out, parts);
    for (int i = 0; i < YOMP_EVENT_WORDS; i++)
        put_word(out, words[i], glossary);
    yomp_put_count(out, event->character);
    yomp_put_rough_point(out, event->position);
    if (parts & HAS_OTHER)
        yomp_put_count(out, event->other);
    if (parts & HAS_VALUE)
        yomp_text_add(out, &value, sizeof value);
    if (parts & HAS_FINE_VALUE)
        yomp_text_add(out, &event->value, sizeof event->value);
    if (event->data_size)
        yomp_text_add(out, event->data, event->data_size);
}

static const char *take_word(yomp_bytes *in, const char *const *words, size_t count, yomp_names *names) {
    uint64_t number = yomp_take_count(in);
    if (number >= FIRST_NUMBER) {
        in->failed |= number - FIRST_NUMBER >= count;
        return in->failed ? NULL : words[number - FIRST_NUMBER];
    }
    if (number == NO_WORD)
        return NULL;
    const char *word = yomp_take_string(in);
    word = names->count < MOST_NAMES && strlen(word) < LONGEST_WORD ? yomp_intern(names, word, strlen(word))
                                                                    : NULL;
    return word ? word : "?";
}

yomp_event yomp_take_event(yomp_bytes *in, const char *const *words, size_t word_count, yomp_names *names,
                           bool *of_game) {
    uint64_t parts = yomp_take_count(in);
    *of_game = parts & OF_GAME;
    yomp_event event = {0};
    const char **strings[YOMP_EVENT_WORDS] = {&event.name, &event.subject, &event.reason, &event.detail};
    for (int i = 0; i < YOMP_EVENT_WORDS; i++)
        *strings[i] = take_word(in, words, word_count, names);
    event.character = (yomp_id)yomp_take_count(in);
    event.position = yomp_take_rough_point(in);
    event.other = parts & HAS_OTHER ? (yomp_id)yomp_take_count(in) : 0;
    float value = 0;
    if (parts & HAS_VALUE)
        yomp_take_into(in, &value, sizeof value);
    event.value = value;
    if (parts & HAS_FINE_VALUE)
        yomp_take_into(in, &event.value, sizeof event.value);
    event.data_size = (size_t)(in->end - in->next);
    event.data = event.data_size ? in->next : NULL;
    in->failed |= !event.name || event.data_size > YOMP_MAX_DATA;
    return event;
}
