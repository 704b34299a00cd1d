// Events as bytes. Their strings are sent once, and from then on by number.
#ifndef YOMP_NET_TIDINGS_H
#define YOMP_NET_TIDINGS_H

#include "net/wire.h"

enum { YOMP_EVENT_WORDS = 4 };

/// A server's, by address: a world's names never move.
typedef struct yomp_glossary {
    const char *words[YOMP_MAX_WORDS];
    size_t count;
    uint16_t numbers[2 * YOMP_MAX_WORDS]; ///< A hash table of 1 more than each word's place.
} yomp_glossary;

/// Leaves out the tick. It adds any new words to the glossary, and those must be sent before it.
void yomp_put_event(yomp_text *out, const yomp_event *event, bool of_game, yomp_glossary *glossary);
/// Its data stays in `in`. A string that the glossary had no room for is kept among `names`, up to a limit.
yomp_event yomp_take_event(yomp_bytes *in, const char *const *words, size_t word_count, yomp_names *names,
                           bool *of_game);

#endif
