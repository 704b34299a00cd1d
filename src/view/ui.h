// Immediate-mode widgets. A panel is a function that calls these, top to bottom, on every frame; it keeps
// its own values, and the kit keeps only which widget has the mouse or the keyboard. It knows no SDL.
#ifndef YOMP_VIEW_UI_H
#define YOMP_VIEW_UI_H

#include "base/error.h"
#include "base/hash.h"
#include "view/canvas.h"

#define YOMP_UI_BRIGHT 0xffffffffu
#define YOMP_UI_TEXT 0xdce3eeffu
#define YOMP_UI_DIM 0x94a2b8ffu
#define YOMP_UI_ACCENT 0xffb054ffu
#define YOMP_UI_GOOD 0x86e6a4ffu
#define YOMP_UI_BAD 0xff8a8affu
#define YOMP_UI_BLUE 0x7cc4ffffu
#define YOMP_UI_PANEL 0x141b2bffu
#define YOMP_UI_PLATE 0x111826ccu ///< Behind text that lies over the scene.
#define YOMP_UI_WELL 0x00000055u  ///< Behind tracks, plots and typed text.
#define YOMP_UI_FACE 0xffffff1cu  ///< Of buttons.
#define YOMP_UI_LIT 0xffffff34u   ///< The same, under the mouse.

enum { YOMP_UI_LONGEST_TEXT = 64 };

/// What the user did since the last frame.
typedef struct yomp_ui_input {
    int x, y;
    bool down, pressed, released;     ///< The left button.
    bool fine;                        ///< Shift is held, so sliders move a tenth as far.
    float wheel;                      ///< Notches away from the user.
    char typed[YOMP_UI_LONGEST_TEXT]; ///< With '\b' for Backspace, '\n' for Enter and '\033' for Escape.
} yomp_ui_input;

/// Zero is a start.
typedef struct yomp_scroll {
    int offset;
    int content; ///< The height of what it held on the last frame.
    yomp_box view, outer_area, outer_clip;
} yomp_scroll;

typedef struct yomp_ui {
    yomp_canvas *canvas;
    yomp_ui_input input;
    int column, line, gap; ///< A character's width and height, and the usual space between things.
    int row;               ///< The height of a widget.

    yomp_box area; ///< What is left of the panel: the next widget goes at its top.
    yomp_box last; ///< Where the last widget went.
    yomp_box shared;
    int shares; ///< Widgets that have yet to take their part of `shared`.
    /// A widget is known by its label within this. Change it to tell apart two that have the same.
    yomp_key scope;

    yomp_key held, edited; ///< The widgets that have the mouse and the keyboard, or 0.
    bool edited_was_shown, replacing;
    char draft[YOMP_UI_LONGEST_TEXT];
    int grabbed_at;
    double grabbed_value;
    char hint[768];
    int hint_right; ///< The left edge of the panel that it is about.
} yomp_ui;

/// The host calls these, around all the panels. Set `input` first.
void yomp_ui_begin(yomp_ui *ui, yomp_canvas *canvas);
void yomp_ui_end(yomp_ui *ui);

// ---- Layout

/// Takes the room for a widget: the next row, or the next part of a shared one.
yomp_box yomp_ui_take(yomp_ui *ui, int height);
/// The next `count` widgets stand side by side, in equal parts of one row.
void yomp_ui_share(yomp_ui *ui, int count);
/// The next widget goes exactly there.
void yomp_ui_place(yomp_ui *ui, yomp_box box);
/// Cuts `width` from the left of `box`, or from its right if negative, and returns that part.
yomp_box yomp_ui_cut(const yomp_ui *ui, yomp_box *box, int width);

/// What comes between these scrolls within the next `height` pixels, by the wheel or its bar.
void yomp_ui_begin_scroll(yomp_ui *ui, yomp_scroll *scroll, int height);
void yomp_ui_end_scroll(yomp_ui *ui, yomp_scroll *scroll);

// ---- For making widgets

typedef struct yomp_ui_contact {
    bool over;    ///< The mouse is on it, and no other widget has it.
    bool pressed; ///< The button went down on it in this frame.
    bool held;    ///< From then to the frame of its release, wherever the mouse goes.
    bool clicked; ///< It was released on it.
} yomp_ui_contact;

yomp_ui_contact yomp_ui_touch(yomp_ui *ui, const char *label, yomp_box box);

typedef enum yomp_align { YOMP_ALIGN_LEFT, YOMP_ALIGN_CENTRE, YOMP_ALIGN_RIGHT } yomp_align;

/// One line, midway down `box`, and cut short at its edge.
void yomp_ui_write(yomp_ui *ui, yomp_box box, yomp_align align, yomp_colour colour, const char *text);
void yomp_ui_fill(yomp_ui *ui, yomp_box box, yomp_colour colour);

// ---- Widgets

void yomp_ui_label(yomp_ui *ui, yomp_colour colour, const char *format, ...) YOMP_PRINTF(3);
/// A dim name at the left, and its value at the right.
void yomp_ui_value(yomp_ui *ui, const char *name, yomp_colour colour, const char *format, ...) YOMP_PRINTF(4);
void yomp_ui_paragraph(yomp_ui *ui, yomp_colour colour, const char *text);
void yomp_ui_heading(yomp_ui *ui, const char *text);
/// Shows beside the panel while the mouse rests on the last widget.
void yomp_ui_hint(yomp_ui *ui, const char *format, ...) YOMP_PRINTF(2);

/// Each of these returns true on the frame in which the user works it.
bool yomp_ui_button(yomp_ui *ui, const char *label);
/// A button that is filled with colour while it is `chosen`: a tab, or the thing to do next.
bool yomp_ui_tab(yomp_ui *ui, const char *label, bool chosen);
/// A heading that is clicked to show or hide what is under it.
bool yomp_ui_fold(yomp_ui *ui, const char *label, bool unfolded);
bool yomp_ui_toggle(yomp_ui *ui, const char *label, bool *on);
/// One row of a list. `note`, at its right, may be NULL.
bool yomp_ui_item(yomp_ui *ui, const char *label, const char *note, bool chosen);
/// `text` follows the keys as they are typed. `prompt` shows while it is empty.
bool yomp_ui_text_box(yomp_ui *ui, const char *prompt, char text[YOMP_UI_LONGEST_TEXT]);

typedef struct yomp_slider {
    const char *label;
    const char *unit;  ///< May be NULL.
    double low, high;  ///< The ends of its track. A typed value may lie beyond them.
    double step;       ///< That a drag rounds to; 0 for a power of ten that suits the track.
    int label_columns; ///< 0 for a third of the row.
    bool marked;       ///< Its label and value stand out.
} yomp_slider;

/// Drag its track, or click its number and type another.
bool yomp_ui_slider(yomp_ui *ui, const yomp_slider *slider, double *value);
/// Whether the mouse has hold of the widget with that label.
bool yomp_ui_is_held(const yomp_ui *ui, const char *label);

/// A bar filled to `share`, from 0 to 1, under a label and a note, which may be NULL.
void yomp_ui_meter(yomp_ui *ui, const char *label, const char *note, float share, yomp_colour colour);

typedef struct yomp_plot {
    const char *label, *unit;
    const float *values; ///< A ring: the oldest is at `first`.
    int count, first;
    int capacity;    ///< Of the ring, and so the width of the plot; 0 for `count`.
    float low, high; ///< The least range shown, which grows to hold the values.
    yomp_colour colour;
    int lines; ///< Its height; 0 for 4.
} yomp_plot;

/// A line that ends at the right edge, under its label and its newest value.
void yomp_ui_plot(yomp_ui *ui, const yomp_plot *plot);

#endif
