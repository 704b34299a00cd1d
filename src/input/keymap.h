// profiles/input.lua, read: named actions and what presses them, and how the mouse and the sticks respond.
#ifndef YOMP_INPUT_KEYMAP_H
#define YOMP_INPUT_KEYMAP_H

#include "input/sources.h"
#include "rules/field.h"

enum { YOMP_MAX_BINDINGS = 256, YOMP_MAX_BOUND_SOURCES = 8 };
enum { YOMP_LEFT_STICK, YOMP_RIGHT_STICK, YOMP_NO_STICK };

/// The actions that are no button of the character's.
typedef enum yomp_heading {
    YOMP_GO_FORWARD,
    YOMP_GO_BACK,
    YOMP_GO_LEFT,
    YOMP_GO_RIGHT,
    YOMP_GO_UP,
    YOMP_GO_DOWN,
    YOMP_LOOK_UP,
    YOMP_LOOK_DOWN,
    YOMP_LOOK_LEFT,
    YOMP_LOOK_RIGHT,
} yomp_heading;

/// By yomp_heading; ends with NULL.
extern const char *const yomp_heading_names[];

typedef struct yomp_binding {
    const char *name, *help;
    uint16_t sources[YOMP_MAX_BOUND_SOURCES]; ///< The unused ones are 0.
    int heading;                              ///< -1 if it is none.
    int order;                                ///< Of writing, with the stock file's first.
    bool toggle, is_command;
} yomp_binding;

typedef struct yomp_look_settings {
    float sensitivity, aim_scale;
    bool invert_x, invert_y;
} yomp_look_settings;

typedef struct yomp_pad_settings {
    yomp_look_settings look_settings;
    int move, look;
    float dead_zone, curve, trigger;
} yomp_pad_settings;

typedef struct yomp_keymap {
    yomp_look_settings mouse;
    yomp_pad_settings pad;
    yomp_binding bindings[YOMP_MAX_BINDINGS]; ///< In their order.
    int count;
} yomp_keymap;

/// Whether some profile declares a button. If none does, it offers those that are declared to `guess`.
typedef bool yomp_button_finder(void *user, const char *name, yomp_guess *guess);

typedef struct yomp_keymap_def {
    const yomp_value *stock; ///< It also says which commands there are.
    const yomp_value *own;   ///< NULL if the user has no file.
    yomp_button_finder *is_declared;
    void *user;
} yomp_keymap_def;

extern const yomp_record yomp_keymap_record;

/// Its names are the reader's.
bool yomp_read_keymap(yomp_reader *reader, const yomp_keymap_def *def, yomp_keymap *keymap);
/// Its place, or -1.
int yomp_find_binding(const yomp_keymap *keymap, const char *name);
bool yomp_is_bound_to(const yomp_binding *binding, int source);

#endif
