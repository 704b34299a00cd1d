// The routes that a map declares. The engine only keeps them, for `yomp reach` to search.
#include "asset/map_fields.h"

#include <string.h>

// clang-format off
#define RECORD yomp_route
static const yomp_field route_fields[] = {
    {YOMP_FIELD(from, string, "The marker where it starts."), .required = true},
    {YOMP_FIELD(to, string, "The marker where it ends."), .required = true},
    {YOMP_FIELD(reachable, flag, "False if finding a way is the failure."), .preset = 1},
    {YOMP_FIELD(character, string, "`survivor` without it.")},
    {YOMP_FIELD(weapon, string, "`unarmed` without it.")},
    {YOMP_FIELD(buttons, texts, "The only buttons to try. Without it, all that can move the character."), .high = YOMP_MAX_ROUTE_BUTTONS},
    {YOMP_FIELD(within, double, "How near to `to` the feet must come."), .unit = "m", YOMP_RANGE(0.5, 0.01, 1000)},
    {YOMP_FIELD(seconds, double, "The longest that a way may take."), .unit = "s", YOMP_RANGE(120, 0.1, 3600)},
    {YOMP_FIELD(tries, whole, "Moves to try before giving up."), YOMP_RANGE(5000, 1, 1000000)},
    {0}};
const yomp_record yomp_route_record = {"route", sizeof(RECORD), route_fields, NULL};
#undef RECORD
// clang-format on

static void expect_marker(yomp_reader *reader, const yomp_level *level, const yomp_value *name) {
    yomp_guess guess = {.wrong = name->string};
    for (size_t i = 0; i < level->markers.count; i++) {
        if (strcmp(level->markers.items[i].name, name->string) == 0)
            return;
        yomp_guess_offer(&guess, level->markers.items[i].name);
    }
    yomp_fault(reader, name, "the map has no marker '%s'%s", name->string, yomp_guess_hint(&guess));
}

void yomp_keep_routes(yomp_reader *reader, const yomp_value *map, const yomp_routes *read,
                      yomp_level *level) {
    for (int i = 0; !reader->failed && i < read->count; i++) {
        yomp_route route = read->items[i];
        const yomp_value *given = yomp_entry(yomp_entry(map, "routes"), route.origin.name);
        expect_marker(reader, level, yomp_entry(given, "from"));
        expect_marker(reader, level, yomp_entry(given, "to"));
        route.origin.path = yomp_reader_name(reader, route.origin.path);
        route.button_count = route.buttons ? route.buttons->item_count : -1;
        for (int button = 0; route.buttons && button < route.button_count; button++)
            route.button_names[button] = yomp_reader_name(reader, route.buttons->children[button].string);
        route.buttons = NULL;
        if (!YOMP_PUSH(level->routes, route))
            yomp_fault(reader, given, "out of memory");
    }
}
