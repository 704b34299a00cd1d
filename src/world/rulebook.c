#include "world/rulebook.h"

#include <string.h>

const yomp_kit *yomp_find_kit(const yomp_rulebook *book, yomp_key character, yomp_key weapon) {
    for (size_t i = 0; i < book->kits.count; i++)
        if (book->kits.items[i]->character_key == character && book->kits.items[i]->weapon_key == weapon)
            return book->kits.items[i];
    return NULL;
}

const yomp_kit *yomp_load_kit(yomp_rulebook *book, const char *character, const char *weapon,
                              yomp_error *error) {
    const yomp_kit *kit = yomp_find_kit(book, yomp_key_of(character), yomp_key_of(weapon));
    if (kit && (strcmp(kit->character_id, character) != 0 || strcmp(kit->weapon_id, weapon) != 0)) {
        yomp_fail(error, "'%.60s' with '%.60s' has the same hash as '%s' with '%s': rename one", character,
                  weapon, kit->character, kit->weapon);
        return NULL;
    }
    if (kit)
        return kit;
    kit = book->compile(book, character, weapon, error);
    if (kit && !YOMP_PUSH(book->kits, kit)) {
        yomp_out_of_memory(error);
        return NULL;
    }
    return kit;
}
