#include "view/legend.h"

#include "view/commands.h"

#include <stdio.h>
#include <string.h>

static const char *const BASIC[] = {"jump", "sprint", "climb", "aim",        "fire", "rewind",
                                    "help", "tuning", "menu",  "free_mouse", NULL};
/// These share a line each, in place of the first's.
static const char *const MOVES[] = {"forward", "left", "back", "right", NULL};
static const char *const WEAPONS[] = {"weapon_1", "weapon_2", "weapon_3", "weapon_4",  "weapon_5", "weapon_6",
                                      "weapon_7", "weapon_8", "weapon_9", "weapon_10", NULL};

const char *yomp_key_label(const yomp_keymap *keymap, const char *name, bool for_pad) {
    int place = yomp_find_binding(keymap, name);
    if (place < 0)
        return "";
    const uint16_t *sources = keymap->bindings[place].sources;
    for (int i = 0; i < YOMP_MAX_BOUND_SOURCES && sources[i]; i++)
        if ((sources[i] >= YOMP_FIRST_PAD_BUTTON) == for_pad)
            return yomp_source_label(sources[i]);
    return yomp_source_label(sources[0]);
}

static yomp_help moving_line(const yomp_keymap *keymap, bool for_pad) {
    yomp_help line = {.effect = "move", .basic = true};
    bool letters = true;
    for (int i = 0; MOVES[i]; i++)
        letters &= strlen(yomp_key_label(keymap, MOVES[i], false)) <= 1;
    for (int i = 0; MOVES[i]; i++) {
        size_t used = strlen(line.keys);
        snprintf(line.keys + used, sizeof line.keys - used, "%s%s", i && !letters ? " " : "",
                 yomp_key_label(keymap, MOVES[i], false));
    }
    if (for_pad && keymap->pad.move != YOMP_NO_STICK)
        snprintf(line.keys, sizeof line.keys, "%s stick",
                 keymap->pad.move == YOMP_LEFT_STICK ? "Left" : "Right");
    return line;
}

static yomp_help weapons_line(const yomp_keymap *keymap) {
    yomp_help line = {.effect = "weapon", .basic = true};
    const char *first = yomp_key_label(keymap, WEAPONS[0], false);
    const char *last = yomp_key_label(keymap, WEAPONS[YOMP_COUNT(WEAPONS) - 2], false);
    snprintf(line.keys, sizeof line.keys, "%s%s%s", first, *first && *last ? "-" : "", last);
    return line;
}

static yomp_help line_of(const yomp_keymap *keymap, const yomp_binding *binding, bool for_pad) {
    int move = yomp_find_name(MOVES, binding->name, NULL),
        weapon = yomp_find_name(WEAPONS, binding->name, NULL);
    if (move >= 0 || weapon >= 0)
        return move == 0 ? moving_line(keymap, for_pad) : weapon == 0 ? weapons_line(keymap) : (yomp_help){0};
    yomp_help line = {.basic = yomp_find_name(BASIC, binding->name, NULL) >= 0};
    if (binding->is_command && !yomp_find_command(binding->name))
        return line;
    snprintf(line.keys, sizeof line.keys, "%s", yomp_key_label(keymap, binding->name, for_pad));
    snprintf(line.effect, sizeof line.effect, "%s%s", binding->help ? binding->help : binding->name,
             binding->toggle ? " (toggle)" : "");
    for (char *c = line.effect; !binding->help && (c = strchr(c, '_'));)
        *c = ' ';
    return line;
}

void yomp_write_legend(yomp_legend *legend, const yomp_keymap *keymap, bool for_pad) {
    legend->count = 0;
    for (int i = 0; i < keymap->count; i++) {
        legend->lines[legend->count] = line_of(keymap, &keymap->bindings[i], for_pad);
        legend->count += legend->lines[legend->count].keys[0] != '\0';
    }
}
