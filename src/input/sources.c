#include "input/sources.h"

#include "base/text.h"

#include <string.h>

// clang-format off
static const struct {
    const char *name, *label;
} SOURCES[YOMP_SOURCE_COUNT] = {
    [4] = {"a", "A"}, {"b", "B"}, {"c", "C"}, {"d", "D"}, {"e", "E"}, {"f", "F"}, {"g", "G"}, {"h", "H"},
    {"i", "I"}, {"j", "J"}, {"k", "K"}, {"l", "L"}, {"m", "M"}, {"n", "N"}, {"o", "O"}, {"p", "P"},
    {"q", "Q"}, {"r", "R"}, {"s", "S"}, {"t", "T"}, {"u", "U"}, {"v", "V"}, {"w", "W"}, {"x", "X"},
    {"y", "Y"}, {"z", "Z"}, {"1", "1"}, {"2", "2"}, {"3", "3"}, {"4", "4"}, {"5", "5"}, {"6", "6"},
    {"7", "7"}, {"8", "8"}, {"9", "9"}, {"0", "0"}, {"enter", "Enter"}, {"escape", "Esc"},
    {"backspace", "Backspace"}, {"tab", "Tab"}, {"space", "Space"}, {"minus", "-"}, {"equals", "="},
    {"left_bracket", "["}, {"right_bracket", "]"}, {"backslash", "\\"},

    [51] = {"semicolon", ";"}, {"apostrophe", "'"}, {"grave", "`"}, {"comma", ","}, {"period", "."},
    {"slash", "/"}, {"caps_lock", "Caps"}, {"f1", "F1"}, {"f2", "F2"}, {"f3", "F3"}, {"f4", "F4"},
    {"f5", "F5"}, {"f6", "F6"}, {"f7", "F7"}, {"f8", "F8"}, {"f9", "F9"}, {"f10", "F10"}, {"f11", "F11"},
    {"f12", "F12"}, {"print_screen", "Print"}, {"scroll_lock", "Scroll"}, {"pause", "Pause"},
    {"insert", "Ins"}, {"home", "Home"}, {"page_up", "PgUp"}, {"delete", "Del"}, {"end", "End"},
    {"page_down", "PgDn"}, {"right", "Right"}, {"left", "Left"}, {"down", "Down"}, {"up", "Up"},
    {"num_lock", "Num"}, {"keypad_divide", "Num /"}, {"keypad_multiply", "Num *"}, {"keypad_minus", "Num -"},
    {"keypad_plus", "Num +"}, {"keypad_enter", "Num Enter"}, {"keypad_1", "Num 1"}, {"keypad_2", "Num 2"},
    {"keypad_3", "Num 3"}, {"keypad_4", "Num 4"}, {"keypad_5", "Num 5"}, {"keypad_6", "Num 6"},
    {"keypad_7", "Num 7"}, {"keypad_8", "Num 8"}, {"keypad_9", "Num 9"}, {"keypad_0", "Num 0"},
    {"keypad_period", "Num ."}, {"iso_backslash", "<"}, {"menu", "Menu"},

    [224] = {"left_ctrl", "Ctrl"}, {"left_shift", "Shift"}, {"left_alt", "Alt"}, {"left_super", "Super"},
    {"right_ctrl", "RCtrl"}, {"right_shift", "RShift"}, {"right_alt", "RAlt"}, {"right_super", "RSuper"},

    [YOMP_FIRST_MOUSE_BUTTON] = {"mouse_left", "LMB"}, {"mouse_middle", "MMB"}, {"mouse_right", "RMB"},
    {"mouse_back", "Mouse 4"}, {"mouse_forward", "Mouse 5"}, {"wheel_up", "Wheel up"},
    {"wheel_down", "Wheel down"},

    [YOMP_FIRST_PAD_BUTTON] = {"pad_a", "Pad A"}, {"pad_b", "Pad B"}, {"pad_x", "Pad X"}, {"pad_y", "Pad Y"},
    {"pad_back", "Pad Back"}, {"pad_guide", "Pad Guide"}, {"pad_start", "Pad Start"},
    {"pad_left_stick", "L3"}, {"pad_right_stick", "R3"}, {"pad_left_shoulder", "LB"},
    {"pad_right_shoulder", "RB"}, {"pad_up", "Pad Up"}, {"pad_down", "Pad Down"}, {"pad_left", "Pad Left"},
    {"pad_right", "Pad Right"}, {"pad_share", "Pad Share"}, {"pad_paddle_1", "P1"}, {"pad_paddle_2", "P2"},
    {"pad_paddle_3", "P3"}, {"pad_paddle_4", "P4"}, {"pad_touchpad", "Touchpad"}, {"pad_left_trigger", "LT"},
    {"pad_right_trigger", "RT"},
};
// clang-format on

static bool is_called(const char *given, const char *name) {
    return strlen(given) == strlen(name) && yomp_ends_with(given, name);
}

int yomp_find_source(const char *name, yomp_guess *guess) {
    for (int source = 0; source < YOMP_SOURCE_COUNT; source++)
        if (SOURCES[source].name && is_called(name, SOURCES[source].name))
            return source;
    for (int source = 0; guess && source < YOMP_SOURCE_COUNT; source++)
        if (SOURCES[source].name)
            yomp_guess_offer(guess, SOURCES[source].name);
    return 0;
}

const char *yomp_source_label(int source) {
    return SOURCES[source].label ? SOURCES[source].label : "";
}
