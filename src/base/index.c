#include "base/index.h"

#include "base/memory.h"

enum { FIRST_CAPACITY = 16 };

typedef struct yomp_index_slot {
    uint64_t hash;
    int number;
    bool used;
} slot;

static slot *slot_for(const yomp_index *index, uint64_t hash) {
    size_t mask = index->capacity - 1, place = (size_t)hash & mask;
    while (index->slots[place].used && index->slots[place].hash != hash)
        place = (place + 1) & mask;
    return &index->slots[place];
}

static bool grow(yomp_index *index) {
    yomp_index grown = {NULL, index->count, index->capacity ? 2 * index->capacity : FIRST_CAPACITY};
    grown.slots = yomp_allocate_zeroed(grown.capacity, sizeof(slot));
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < index->capacity; i++)
        if (index->slots[i].used)
            *slot_for(&grown, index->slots[i].hash) = index->slots[i];
    yomp_free(index->slots);
    *index = grown;
    return true;
}

int yomp_index_find(const yomp_index *index, uint64_t hash) {
    const slot *found = index->count ? slot_for(index, hash) : NULL;
    return found && found->used ? found->number : -1;
}

bool yomp_index_note(yomp_index *index, uint64_t hash, int number) {
    if (2 * index->count >= index->capacity && !grow(index))
        return false;
    slot *place = slot_for(index, hash);
    index->count += !place->used;
    *place = (slot){hash, number, true};
    return true;
}

void yomp_index_free(yomp_index *index) {
    yomp_free(index->slots);
    *index = (yomp_index){0};
}
