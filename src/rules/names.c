// A kit's spaces of names, and which cells of the state belong to whom.
#include "rules/compiler.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *noun;
    int limit;
} spaces[YOMP_SPACE_COUNT] = {
    [YOMP_STATES] = {"state", YOMP_MAX_STATES},
    [YOMP_ACTIONS] = {"action", YOMP_MAX_ACTIONS},
    [YOMP_PHASES] = {"phase", YOMP_MAX_ACTIONS *YOMP_MAX_PHASES},
    [YOMP_CHARACTER_CELLS] = {"stored value", 2 * YOMP_MAX_RULES},
    [YOMP_WEAPON_CELLS] = {"stored value", 2 * YOMP_MAX_RULES},
    [YOMP_VARS] = {"var", YOMP_MAX_VARS},
    [YOMP_GATES] = {"gate", YOMP_MAX_RULES},
    [YOMP_MODIFIERS] = {"modifier", YOMP_MAX_RULES},
    [YOMP_BUTTONS] = {"button", YOMP_MAX_BUTTONS},
    [YOMP_EVENTS] = {"event", YOMP_MAX_RULES},
    [YOMP_SLOTS] = {"slot", YOMP_MAX_SLOTS},
    [YOMP_TAGS] = {"tag", YOMP_MAX_TAGS},
};

int yomp_find_key(const yomp_name_list *space, yomp_key key) {
    for (int i = 0; i < space->count; i++)
        if (space->keys[i] == key)
            return i;
    return -1;
}

int yomp_find_in(const yomp_kit *kit, yomp_space space, const char *name, yomp_guess *guess) {
    const yomp_name_list *list = &kit->spaces[space];
    int number = yomp_find_key(list, yomp_key_of(name));
    if (number >= 0 && strcmp(list->names[number], name) == 0)
        return number;
    for (int i = 0; guess && i < list->count; i++)
        yomp_guess_offer(guess, list->names[i]);
    return -1;
}

static bool grow(yomp_reader *reader, yomp_name_list *list) {
    yomp_name_list grown = {.count = list->count, .capacity = 2 * list->capacity + 16};
    grown.names = yomp_reader_take(reader, (size_t)grown.capacity, sizeof(const char *));
    grown.keys = yomp_reader_take(reader, (size_t)grown.capacity, sizeof(yomp_key));
    if (reader->failed)
        return false;
    for (int i = 0; i < list->count; i++) {
        grown.names[i] = list->names[i];
        grown.keys[i] = list->keys[i];
    }
    *list = grown;
    return true;
}

/// A name in a condition must stand for one thing. Returns what else it stands for, or NULL.
static const char *other_meaning(const yomp_kit *kit, yomp_space space, const char *name) {
    static const yomp_space in_conditions[] = {YOMP_VARS, YOMP_GATES, YOMP_TAGS};
    if (space != YOMP_VARS && space != YOMP_GATES && space != YOMP_TAGS)
        return NULL;
    for (int i = 0; i < YOMP_COUNT(in_conditions); i++)
        if (yomp_find_in(kit, in_conditions[i], name, NULL) >= 0)
            return spaces[in_conditions[i]].noun;
    for (int fact = 0; fact < YOMP_FACT_COUNT; fact++)
        if (strcmp(yomp_fact_table[fact].name, name) == 0)
            return "fact of the engine";
    return NULL;
}

int yomp_declare(yomp_compiler *compiler, yomp_space space, const char *name, const yomp_value *where) {
    yomp_reader *reader = &compiler->reader;
    yomp_name_list *list = &compiler->kit->spaces[space];
    int number = yomp_find_key(list, yomp_key_of(name));
    if (number >= 0 && strcmp(list->names[number], name) != 0)
        return yomp_fault(reader, where, "the names '%s' and '%s' have the same hash: change one", name,
                          list->names[number]);
    if (number >= 0)
        return number;
    const char *taken = other_meaning(compiler->kit, space, name);
    if (taken)
        return yomp_fault(reader, where, "the %s '%s' has the name of a %s: choose another",
                          spaces[space].noun, name, taken);
    if (list->count == spaces[space].limit)
        return yomp_fault(reader, where, "more than the limit of %d %ss", list->count, spaces[space].noun);
    if (list->count == list->capacity && !grow(reader, list))
        return 0;
    list->names[list->count] = yomp_reader_name(reader, name);
    list->keys[list->count] = yomp_key_of(name);
    return list->count++;
}

int yomp_resolve(yomp_compiler *compiler, yomp_space space, const yomp_value *name) {
    yomp_reader *reader = &compiler->reader;
    if (!yomp_expect(reader, name, YOMP_STRING, "a name in quotes"))
        return 0;
    yomp_guess guess = {.wrong = name->string};
    int number = yomp_find_in(compiler->kit, space, name->string, &guess);
    if (number < 0)
        return yomp_fault(reader, name, "unknown %s '%s' in %s%s", spaces[space].noun, name->string,
                          reader->place, yomp_guess_hint(&guess));
    return number;
}

static void declare_all(yomp_compiler *compiler, yomp_space space, const char *const *names) {
    for (; *names; names++)
        yomp_declare(compiler, space, *names, compiler->table);
}

static void declare_keys(yomp_compiler *compiler, yomp_space space, const char *group) {
    const yomp_value *table = yomp_entry(compiler->table, group);
    for (int i = 0; table && table->type == YOMP_TABLE && i < table->entry_count; i++) {
        const yomp_value *entry = yomp_entry_at(table, i);
        // A gate may be the constant false; for all else, false is a removal.
        if (!yomp_is_false(entry) || space == YOMP_GATES)
            yomp_declare(compiler, space, entry->key, entry);
    }
}

/// Declares the strings under each `key`, at any depth.
static void declare_uses(yomp_compiler *compiler, yomp_space space, const char *key, const yomp_value *value,
                         bool under_key) {
    if (value->type == YOMP_STRING && under_key)
        yomp_declare(compiler, space, value->string, value);
    for (int i = 0; value->type == YOMP_TABLE && i < value->item_count + value->entry_count; i++) {
        const yomp_value *child = &value->children[i];
        declare_uses(compiler, space, key, child, child->key ? strcmp(child->key, key) == 0 : under_key);
    }
}

typedef struct cell_name {
    char text[300];
} cell_name;

static cell_name name_cell(const char *group, const char *name, const char *purpose) {
    cell_name cell;
    snprintf(cell.text, sizeof cell.text, "%s.%s%s%s", group, name, *purpose ? "." : "", purpose);
    return cell;
}

/// The character's cells must be the same whichever weapon is in hand, so they come from its profile alone.
static void declare_character_cells(yomp_compiler *compiler, const char *group, const char *purpose) {
    const yomp_value *table = yomp_entry(compiler->character, group);
    for (int i = 0; table && table->type == YOMP_TABLE && i < table->entry_count; i++) {
        const yomp_value *entry = yomp_entry_at(table, i);
        if (*purpose ? yomp_entry(entry, purpose) != NULL : !yomp_is_false(entry))
            yomp_declare(compiler, YOMP_CHARACTER_CELLS, name_cell(group, entry->key, purpose).text, entry);
    }
}

yomp_cell yomp_cell_for(yomp_compiler *compiler, const char *group, const char *name, const char *purpose) {
    cell_name cell = name_cell(group, name, purpose);
    int index = yomp_find_in(compiler->kit, YOMP_CHARACTER_CELLS, cell.text, NULL);
    if (index >= 0)
        return (yomp_cell){YOMP_OF_CHARACTER, (uint16_t)index};
    index = yomp_declare(compiler, YOMP_WEAPON_CELLS, cell.text, compiler->table);
    return (yomp_cell){YOMP_OF_WEAPON, (uint16_t)index};
}

void yomp_declare_names(yomp_compiler *compiler) {
    static const char *const stock_slots[] = {"upper", "full", NULL};
    declare_all(compiler, YOMP_BUTTONS, yomp_button_names);
    declare_all(compiler, YOMP_EVENTS, yomp_event_names);
    declare_all(compiler, YOMP_SLOTS, stock_slots);
    declare_keys(compiler, YOMP_BUTTONS, "buttons");
    declare_keys(compiler, YOMP_SLOTS, "slots");
    declare_keys(compiler, YOMP_TAGS, "tags");
    declare_keys(compiler, YOMP_STATES, "states");
    declare_keys(compiler, YOMP_ACTIONS, "actions");
    declare_keys(compiler, YOMP_VARS, "vars");
    declare_keys(compiler, YOMP_GATES, "gates");
    declare_keys(compiler, YOMP_MODIFIERS, "modifiers");
    declare_uses(compiler, YOMP_TAGS, "tags", compiler->table, false);
    declare_uses(compiler, YOMP_EVENTS, "emit", compiler->table, false);
    declare_uses(compiler, YOMP_EVENTS, "event", compiler->table, false);
    declare_character_cells(compiler, "vars", "");
    declare_character_cells(compiler, "vars", "regen_delay");
    declare_character_cells(compiler, "modifiers", "seconds");
    declare_character_cells(compiler, "actions", "cooldown");
}
