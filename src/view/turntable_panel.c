// The turntable's controls, and sliders for the grip, the tip and the socket of the weapon in hand.
#include "lua/host.h"
#include "lua/tuning.h"
#include "view/insides.h"
#include "view/panels.h"
#include "view/turntable.h"

#include <stdio.h>

enum { COLUMNS = 48, LABEL_COLUMNS = 8, MOST_LENDERS = 16, LOWEST_TILT = -10, HIGHEST_TILT = 75 };

typedef struct vector_style {
    const char *labels[3], *unit;
    double reach, step;
} vector_style;

static const vector_style ON_WEAPON = {{"right", "up", "back"}, "m", 0.8, 0.005},
                          ON_BONE = {{"right", "up", "back"}, "m", 0.3, 0.005},
                          TURNED = {{"about x", "about y", "about z"}, "\u00b0", 180, 1};

static void print_vector(char *text, size_t size, yomp_vec3 vector) {
    // Adding zero turns -0 into 0.
    snprintf(text, size, "{ %g, %g, %g }", vector.x + 0.0, vector.y + 0.0, vector.z + 0.0);
}

/// Returns true if the user changed it.
static bool draw_vector(yomp_ui *ui, const char *field, const vector_style *style, yomp_vec3 *vector) {
    yomp_key outer = ui->scope;
    ui->scope = yomp_key_within(outer, field);
    float *parts[] = {&vector->x, &vector->y, &vector->z};
    bool changed = false;
    for (int i = 0; i < YOMP_COUNT(parts); i++) {
        double value = *parts[i];
        yomp_slider slider = {style->labels[i], style->unit,   -style->reach, style->reach,
                              style->step,      LABEL_COLUMNS, false};
        if (yomp_ui_slider(ui, &slider, &value) && (float)value != *parts[i]) {
            *parts[i] = (float)value;
            changed = true;
        }
    }
    ui->scope = outer;
    return changed;
}

/// A change to a profile, which waits until nothing more is read from the rules that it would replace.
typedef struct change {
    yomp_content_kind kind;
    char profile[YOMP_LONGEST_FIELD], field[YOMP_LONGEST_FIELD], literal[2 * YOMP_LONGEST_FIELD];
} change;

static void ask(change *wanted, yomp_content_kind kind, const char *profile, const char *field,
                yomp_vec3 value) {
    wanted->kind = kind;
    snprintf(wanted->profile, sizeof wanted->profile, "%s", profile);
    snprintf(wanted->field, sizeof wanted->field, "%s", field);
    print_vector(wanted->literal, sizeof wanted->literal, value);
}

static void draw_point(yomp_ui *ui, const yomp_kit *kit, const char *field, yomp_vec3 point, yomp_vec3 colour,
                       change *wanted) {
    yomp_ui_label(ui, yomp_colour_of(colour), "%s of %s", field, kit->weapon);
    if (draw_vector(ui, field, &ON_WEAPON, &point))
        ask(wanted, YOMP_WEAPONS, kit->weapon_id, field, point);
}

static yomp_vec3 vector_in(const yomp_value *table, const char *key) {
    const yomp_value *vector = yomp_entry(table, key);
    float parts[3] = {0};
    for (int i = 0; vector && vector->type == YOMP_TABLE && i < YOMP_COUNT(parts); i++) {
        const yomp_value *part =
            i < vector->item_count ? &vector->children[i] : yomp_entry(vector, (char[]){"xyz"[i], '\0'});
        parts[i] = part && part->type == YOMP_NUMBER ? (float)part->number : 0;
    }
    return vec3(parts[0], parts[1], parts[2]);
}

/// As it is written in the rig or, with `borrowed`, in one that it falls back on. NULL if in none.
static const yomp_value *find_socket(yomp_world *world, const char *rig, const char *name, bool *borrowed) {
    for (int depth = 0; rig && depth < MOST_LENDERS; depth++) {
        const yomp_shelved *loaded = yomp_loaded_profile(world, YOMP_RIGS, rig, NULL);
        const yomp_value *table = loaded ? loaded->profile.table : NULL,
                         *lender = yomp_entry(table, "fallback");
        const yomp_value *socket = yomp_entry(yomp_entry(table, "sockets"), name);
        *borrowed = depth > 0;
        if (yomp_entry(socket, "bone"))
            return socket;
        rig = lender && lender->type == YOMP_STRING ? lender->string : NULL;
    }
    return NULL;
}

static void draw_socket(yomp_ui *ui, yomp_world *world, const char *rig, const char *name, change *wanted) {
    bool borrowed;
    const yomp_value *socket = find_socket(world, rig, name, &borrowed);
    if (!socket)
        return;
    yomp_vec3 at = vector_in(socket, "at"), rotate = vector_in(socket, "rotate");
    yomp_ui_label(ui, YOMP_UI_BLUE, "sockets.%s of %s", name, rig);
    yomp_ui_hint(ui, "Every weapon that goes there shares it. Its directions are those of the T-pose.");
    bool moved = draw_vector(ui, "at", &ON_BONE, &at), turned = draw_vector(ui, "rotate", &TURNED, &rotate);
    if (!moved && !turned)
        return;
    char field[YOMP_LONGEST_FIELD], place[YOMP_UI_LONGEST_TEXT], angles[YOMP_UI_LONGEST_TEXT];
    bool plain = !yomp_is_digit(*name);
    for (const char *letter = name; *letter; letter++)
        plain &= yomp_is_name_byte(*letter);
    snprintf(field, sizeof field, plain ? "sockets.%s%s" : "sockets[\"%s\"]%s", name,
             borrowed ? "" : (moved ? ".at" : ".rotate"));
    ask(wanted, YOMP_RIGS, rig, field, moved ? at : rotate);
    if (!borrowed)
        return;
    print_vector(place, sizeof place, at);
    print_vector(angles, sizeof angles, rotate);
    yomp_text bone = {0};
    yomp_write_value(yomp_entry(socket, "bone"), &bone);
    snprintf(wanted->literal, sizeof wanted->literal, "{ bone = %s, at = %s, rotate = %s }",
             yomp_text_string(&bone), place, angles);
    yomp_text_free(&bone);
}

/// Returns the way that the user wants to go through the weapons, or 0.
static int draw_choice(yomp_ui *ui, const char *weapon) {
    yomp_ui_share(ui, 3);
    bool previous = yomp_ui_button(ui, "previous");
    yomp_ui_write(ui, yomp_ui_take(ui, ui->row), YOMP_ALIGN_CENTRE, YOMP_UI_ACCENT, weapon);
    return yomp_ui_button(ui, "next") - previous;
}

static void draw_viewing(yomp_ui *ui, yomp_turntable *table) {
    static const char *const NAMES[YOMP_ATTITUDES] = {"idle", "aim", "crouch", "prone", "holster"};
    yomp_ui_share(ui, YOMP_ATTITUDES);
    for (yomp_attitude each = 0; each < YOMP_ATTITUDES; each++)
        if (yomp_ui_tab(ui, NAMES[each], table->attitude == each))
            table->attitude = each;
    bool spinning = !table->stopped;
    yomp_ui_toggle(ui, "spin", &spinning);
    double turn = round(table->turn) + 0.0;
    bool turned =
        yomp_ui_slider(ui, &(yomp_slider){"turn", "\u00b0", -180, 180, 1, LABEL_COLUMNS, false}, &turn);
    table->turn = turned ? turn : table->turn;
    table->stopped = turned || !spinning;
    yomp_ui_slider(ui, &(yomp_slider){"tilt", "\u00b0", LOWEST_TILT, HIGHEST_TILT, 1, LABEL_COLUMNS, false},
                   &table->tilt);
    yomp_ui_slider(ui, &(yomp_slider){"zoom", "", 0, 1, 0.01, LABEL_COLUMNS, false}, &table->closeness);
    table->turn = yomp_wrap_degrees(table->turn);
    table->tilt = clamp_double(table->tilt, LOWEST_TILT, HIGHEST_TILT);
    table->closeness = clamp_double(table->closeness, 0, 1);
}

static void draw_fields(yomp_ui *ui, const yomp_turntable *table, yomp_world *world, const yomp_kit *kit,
                        change *wanted) {
    static const char *const HANDS[] = {"hand_r", "hand_l"};
    const yomp_value *holster = kit->model.holster;
    if (!kit->model.node) {
        yomp_ui_paragraph(ui, YOMP_UI_DIM, "This weapon has no model.");
    } else if (table->attitude != YOMP_HOLSTERED) {
        draw_point(ui, kit, "model.grip", kit->model.grip, YOMP_GRIP_COLOUR, wanted);
        draw_point(ui, kit, "model.tip", kit->model.tip, YOMP_TIP_COLOUR, wanted);
        draw_socket(ui, world, kit->rig->string, HANDS[kit->model.hand], wanted);
    } else if (holster) {
        draw_socket(ui, world, kit->rig->string, holster->string, wanted);
    } else {
        yomp_ui_paragraph(ui, YOMP_UI_DIM, "This weapon names no holster, so it is seen only in hand.");
    }
}

static void draw(void *state, yomp_ui *ui, yomp_playground *playground) {
    const yomp_kit *kit = yomp_insides_of(playground->live, playground->hero).kit;
    if (!kit || !kit->repertoire) {
        yomp_ui_paragraph(ui, YOMP_UI_DIM, "This character has no rig to hold a weapon with.");
        return;
    }
    change wanted = {0};
    int cycled = draw_choice(ui, kit->weapon);
    draw_viewing(ui, state);
    draw_fields(ui, state, playground->live, kit, &wanted);
    if (wanted.field[0])
        yomp_tuner_set(playground, wanted.kind, wanted.profile, wanted.field, wanted.literal);
    if (cycled)
        yomp_rack_cycle(&playground->rack, cycled);
    yomp_tuner_draw_saving(ui, playground);
}

/// Each change raises ghosts, whose card would cover the figure.
static void update(void *state, yomp_playground *playground, const yomp_canvas *canvas, bool open) {
    (void)canvas;
    (void)state;
    if (open)
        yomp_panels_show(playground->panels, "ghosts", false);
}

static void release(void *state) {
    yomp_turntable_free(state);
}

const yomp_panel yomp_turntable_panel = {
    .name = "turntable",
    .title = "Turntable",
    .dock = YOMP_DOCK_RIGHT,
    .columns = COLUMNS,
    .state_size = sizeof(yomp_turntable),
    .draw = draw,
    .update = update,
    .release = release,
};
