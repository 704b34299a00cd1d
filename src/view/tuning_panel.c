// The tuning panel: every knob of the character, the weapon in hand and the camera, in groups that fold.
#include "view/knob_rows.h"
#include "view/panels.h"

#include <stdio.h>
#include <string.h>

typedef enum page { CHARACTER, WEAPON, CAMERA, PAGES } page;
enum { MOST_TARGETS = 4, MOST_FOLDS = 128 };

static const char *const PAGE_NAMES[PAGES] = {"Character", "Weapon", "Camera"};
/// The groups that start unfolded.
static const char *const UNFOLDED[PAGES][5] = {{"speed", "jump", "gravity_scale", NULL},
                                               {"speed", "aim", "camera", "actions", NULL},
                                               {"camera", "aim", NULL}};

typedef struct target {
    yomp_content_kind kind;
    const char *name;
} target;

typedef struct tuning_panel {
    page shown;
    yomp_key chosen[PAGES]; ///< The profile that each page changes, if not its first.
    bool flipped[PAGES];    ///< Whether it shows defaults has been switched.
    yomp_scroll scrolls[PAGES];
    char search[YOMP_UI_LONGEST_TEXT];
    yomp_key folds[MOST_FOLDS]; ///< Groups that are not as they started.
    yomp_knob_tracks tracks;
} tuning_panel;

/// One pass over the knobs. A change waits for its end, since the reload frees what is being listed.
typedef struct listing {
    tuning_panel *panel;
    yomp_ui *ui;
    target of;
    char group[YOMP_LONGEST_FIELD], section[YOMP_LONGEST_FIELD];
    bool unfolded, dragging;
    int matches;
    char changed[YOMP_LONGEST_FIELD], literal[YOMP_LONGEST_LITERAL];
} listing;

static bool shows_defaults(const tuning_panel *panel) {
    return (panel->shown != WEAPON) != panel->flipped[panel->shown];
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/// Each word of the search must be somewhere in the field.
static bool matches(const char *field, const char *search) {
    for (size_t length; *search; search += length + (search[length] == ' ')) {
        char word[YOMP_UI_LONGEST_TEXT] = "";
        length = strcspn(search, " ");
        for (size_t i = 0; i < length; i++)
            word[i] = yomp_lower(search[i]);
        if (!strstr(field, word))
            return false;
    }
    return true;
}

static bool is_listed(const listing *list, const yomp_knob *knob) {
    const tuning_panel *panel = list->panel;
    bool of_camera = starts_with(knob->field, "camera.") || strcmp(knob->field, "aim.fov") == 0;
    if (panel->shown == CAMERA ? !of_camera
                               : panel->shown == CHARACTER && starts_with(knob->field, "camera."))
        return false;
    if (panel->search[0])
        return matches(knob->field, panel->search);
    return shows_defaults(panel) || !knob->borrowed;
}

/// Draws a group's heading, and returns whether it is unfolded.
static bool draw_group(listing *list, const char *name) {
    tuning_panel *panel = list->panel;
    yomp_ui *ui = list->ui;
    yomp_key key = yomp_key_within((yomp_key)panel->shown, name), *fold = panel->folds;
    while (fold < panel->folds + MOST_FOLDS - 1 && *fold != key)
        fold++;
    bool unfolded =
        panel->search[0] || (yomp_find_name(UNFOLDED[panel->shown], name, NULL) >= 0) != (*fold == key);
    if (yomp_ui_fold(ui, name, unfolded) && !panel->search[0]) {
        bool was_flipped = *fold == key;
        for (yomp_key *spare = panel->folds; !was_flipped && spare < fold; spare++)
            fold = *spare ? fold : spare;
        *fold = was_flipped ? 0 : key;
    }
    return unfolded;
}

/// Splits `actions.fire.phases[1].seconds` into its group, the section within that, and its label.
static void name_parts(const yomp_knob *knob, char *group, char *section, char *label) {
    static const char *const AXES[] = {"", " x", " y", " z"};
    yomp_keys keys;
    yomp_parse_keys(knob->field, &keys, NULL);
    int last = keys.count - 1, place = keys.items[last].place;
    bool is_part = place || (knob->about->type == &yomp_float_type &&
                             strcmp(yomp_key_name(&keys, last), knob->about->name) != 0);
    last -= is_part && last > 0;
    const char *name = yomp_key_name(&keys, last);
    snprintf(label, YOMP_LONGEST_FIELD, "%.200s%s", name ? name : "",
             place < YOMP_COUNT(AXES) ? AXES[place] : "");
    snprintf(group, YOMP_LONGEST_FIELD, "%.200s", last > 0 || place ? yomp_key_name(&keys, 0) : "");
    section[0] = '\0';
    for (int i = 1; i < last; i++) {
        // A phase goes by its name, in place of `phases[1]`.
        if (knob->member && keys.items[i + 1].place)
            continue;
        size_t used = strlen(section);
        const char *part = yomp_key_name(&keys, i);
        snprintf(section + used, YOMP_LONGEST_FIELD - used, "%s%s", used ? " \u00b7 " : "",
                 part           ? part
                 : knob->member ? knob->member
                                : "item");
    }
}

static void draw_knob(void *user, const yomp_knob *knob) {
    listing *list = user;
    yomp_ui *ui = list->ui;
    if (!is_listed(list, knob))
        return;
    char group[YOMP_LONGEST_FIELD], section[YOMP_LONGEST_FIELD], label[YOMP_LONGEST_FIELD];
    name_parts(knob, group, section, label);
    if (list->matches++ == 0 || strcmp(group, list->group) != 0) {
        memcpy(list->group, group, sizeof group);
        list->section[0] = '\0';
        list->unfolded = draw_group(list, *group ? group : label);
    }
    if (!list->unfolded)
        return;
    if (strcmp(section, list->section) != 0)
        yomp_ui_write(ui, yomp_box_inset(yomp_ui_take(ui, ui->line), ui->column + ui->gap, 0),
                      YOMP_ALIGN_LEFT, YOMP_UI_DIM, *section ? section : group);
    memcpy(list->section, section, sizeof section);

    yomp_key outer = ui->scope;
    ui->scope = yomp_key_within(yomp_key_within(outer + list->of.kind, list->of.name), knob->field);
    char literal[YOMP_LONGEST_LITERAL];
    if (yomp_draw_knob(ui, knob, label, &list->panel->tracks, literal)) {
        snprintf(list->changed, sizeof list->changed, "%s", knob->field);
        memcpy(list->literal, literal, sizeof literal);
    }
    list->dragging |= yomp_ui_is_held(ui, label);
    ui->scope = outer;
}

/// The profile in use and those that it extends; for the camera, the weapon as well.
static int find_targets(const tuning_panel *panel, yomp_world *world, target character, target weapon,
                        target targets[MOST_TARGETS]) {
    target next = panel->shown == WEAPON ? weapon : character;
    int count = 0;
    for (; next.name && count < MOST_TARGETS - (panel->shown == CAMERA); count++) {
        targets[count] = next;
        next.name = yomp_parent_profile(world, next.kind, next.name);
    }
    if (panel->shown == CAMERA)
        targets[count++] = weapon;
    return count;
}

static target choose_target(tuning_panel *panel, yomp_ui *ui, yomp_world *world, target character,
                            target weapon) {
    target targets[MOST_TARGETS] = {character};
    int count = find_targets(panel, world, character, weapon, targets), chosen = 0;
    yomp_key outer = ui->scope, keys[MOST_TARGETS];
    for (int i = 0; i < count; i++) {
        keys[i] = yomp_key_within(yomp_key_of(targets[0].name) + targets[i].kind, targets[i].name);
        chosen = keys[i] == panel->chosen[panel->shown] ? i : chosen;
    }
    yomp_box row = yomp_ui_take(ui, ui->row);
    yomp_ui_write(ui, yomp_ui_cut(ui, &row, (int)sizeof "saves to" * ui->column), YOMP_ALIGN_LEFT,
                  YOMP_UI_DIM, "saves to");
    for (int i = 0; i < count; i++) {
        const char *slash = strrchr(targets[i].name, '/'), *name = slash ? slash + 1 : targets[i].name;
        ui->scope = keys[i];
        yomp_ui_place(ui, yomp_ui_cut(ui, &row, (yomp_count_columns(name) + 2) * ui->column));
        if (yomp_ui_item(ui, name, NULL, i == chosen))
            panel->chosen[panel->shown] = keys[i];
        yomp_text path = {0};
        yomp_add_tuned_path(&path, world, targets[i].kind, targets[i].name);
        yomp_ui_hint(ui, "Show and change %s", yomp_text_string(&path));
        yomp_text_free(&path);
    }
    ui->scope = outer;
    return targets[chosen];
}

static void draw_search(tuning_panel *panel, yomp_ui *ui) {
    const int toggle_columns = 13;
    yomp_box row = yomp_box_inset(yomp_ui_take(ui, ui->row + ui->gap), 0, ui->gap / 2);
    bool defaults = shows_defaults(panel);
    yomp_ui_place(ui, yomp_ui_cut(ui, &row, -toggle_columns * ui->column));
    panel->flipped[panel->shown] ^= yomp_ui_toggle(ui, "defaults", &defaults);
    yomp_ui_hint(ui, "Also show the fields that this profile does not give");
    yomp_ui_cut(ui, &row, -ui->column);
    yomp_ui_place(ui, row);
    if (yomp_ui_text_box(ui, "find a field", panel->search))
        panel->scrolls[panel->shown].offset = 0;
}

static void draw(void *state, yomp_ui *ui, yomp_playground *playground) {
    tuning_panel *panel = state;
    yomp_world *world = playground->live;
    target character = {YOMP_CHARACTERS, NULL}, weapon = {YOMP_WEAPONS, NULL};
    if (!yomp_profiles_in_use(world, playground->hero, &character.name, &weapon.name)) {
        yomp_ui_label(ui, YOMP_UI_DIM, "There is nobody here to tune.");
        return;
    }
    yomp_ui_share(ui, PAGES);
    for (page each = 0; each < PAGES; each++)
        if (yomp_ui_tab(ui, PAGE_NAMES[each], each == panel->shown))
            panel->shown = each;
    listing list = {panel, ui, .of = choose_target(panel, ui, world, character, weapon)};
    draw_search(panel, ui);

    yomp_scroll *scroll = &panel->scrolls[panel->shown];
    yomp_ui_begin_scroll(ui, scroll, ui->area.height - yomp_tuner_saving_height(ui, playground));
    yomp_list_knobs(world, list.of.kind, list.of.name,
                    list.of.kind == YOMP_WEAPONS ? character.name : weapon.name, draw_knob, &list, NULL);
    if (!list.matches)
        yomp_ui_label(ui, YOMP_UI_DIM, "No field matches.");
    yomp_ui_end_scroll(ui, scroll);

    // The name of an ancestor lives in the rules that the next two calls may replace.
    yomp_text name = {0};
    yomp_text_print(&name, "%s", list.of.name);
    yomp_tuner_draw_saving(ui, playground);
    playground->tuner.dragging = list.dragging && ui->input.down;
    if (list.changed[0])
        yomp_tuner_set(playground, list.of.kind, yomp_text_string(&name), list.changed, list.literal);
    yomp_text_free(&name);
}

static void update(void *state, yomp_playground *playground, const yomp_canvas *canvas, bool open) {
    (void)canvas;
    (void)state;
    playground->tuner.dragging &= open;
}

static void release(void *state) {
    yomp_free(((tuning_panel *)state)->tracks.items);
}

const yomp_panel yomp_tuning_panel = {
    .name = "tuning",
    .title = "Tuning",
    .dock = YOMP_DOCK_RIGHT,
    .columns = 60,
    .tall = true,
    .outlives_world = true,
    .state_size = sizeof(tuning_panel),
    .draw = draw,
    .update = update,
    .release = release,
};
