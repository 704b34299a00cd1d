// Distinct names for nodes and clips, which glTF lets be missing or repeated.
#include "asset/gltf_reader.h"
#include "base/hash.h"

typedef struct claim {
    const char *name;
    int uses; ///< So that many repeats do not each count up from 2.
} claim;

typedef struct claims {
    claim *slots;
    size_t count;
} claims;

/// The name's own slot, or the empty one where it would go.
static claim *slot_for(const claims *taken, const char *name) {
    size_t i = yomp_hash_name(name) % taken->count;
    while (taken->slots[i].name && strcmp(taken->slots[i].name, name) != 0)
        i = (i + 1) % taken->count;
    return &taken->slots[i];
}

static const char *claim_name(yomp_gltf_reader *reader, claim *slot, const char *name) {
    char *kept = yomp_gltf_keep(reader, strlen(name) + 1, 1);
    if (kept)
        *slot = (claim){memcpy(kept, name, strlen(name) + 1), 1};
    return kept;
}

static const char *make_up_name(yomp_gltf_reader *reader, const claims *taken, const char *given,
                                const char *noun, size_t index) {
    yomp_text name = {0};
    if (given)
        yomp_text_print(&name, "%s", given);
    else
        yomp_text_print(&name, "%s %zu", noun, index);
    size_t stem = name.size;
    claim *first = slot_for(taken, yomp_text_string(&name)), *slot = first;
    while (slot->name && !name.failed) {
        name.size = stem;
        yomp_text_print(&name, "#%d", ++first->uses);
        slot = slot_for(taken, yomp_text_string(&name));
    }
    if (name.failed)
        yomp_json_fault(&reader->file.json, reader->file.json.root, "cannot be read: out of memory");
    const char *kept = claim_name(reader, slot, yomp_text_string(&name));
    yomp_text_free(&name);
    return kept;
}

const char **yomp_gltf_name_all(yomp_gltf_reader *reader, const yomp_json_list *list, const char *noun,
                                const bool *favoured) {
    yomp_json *json = &reader->file.json;
    const char **names = yomp_json_take(json, list->count, sizeof(const char *));
    claims taken = {.count = 2 * list->count + 1};
    taken.slots = yomp_json_take(json, taken.count, sizeof(claim));
    for (int round = 0; round < 2; round++)
        for (size_t i = 0; !json->failed && i < list->count; i++) {
            const char *given = yomp_json_name(json, list->items[i]);
            claim *slot = given && (round || (favoured && favoured[i])) ? slot_for(&taken, given) : NULL;
            if (slot && !slot->name)
                names[i] = claim_name(reader, slot, given);
        }
    for (size_t i = 0; !json->failed && i < list->count; i++)
        if (!names[i])
            names[i] = make_up_name(reader, &taken, yomp_json_name(json, list->items[i]), noun, i);
    return json->failed ? NULL : names;
}
