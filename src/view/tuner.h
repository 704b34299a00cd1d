// What panels share for changing a profile's values live and saving them.
#ifndef YOMP_VIEW_TUNER_H
#define YOMP_VIEW_TUNER_H

#include "yomp.h"

struct yomp_playground;
struct yomp_ui;

/// Zero is a start.
typedef struct yomp_tuner {
    yomp_error news; ///< What the last change or save came to, if there is anything to say.
    bool failed;
    bool dragging;
} yomp_tuner;

/// Puts a Lua literal in force, or with NULL takes it back. A refusal shows beside the Save button.
bool yomp_tuner_set(struct yomp_playground *playground, yomp_content_kind kind, const char *profile,
                    const char *field, const char *literal);
/// Whether a slider of the tuning panel is held.
bool yomp_tuner_is_dragging(const struct yomp_playground *playground);
int yomp_tuner_count_unsaved(const struct yomp_playground *playground);
/// Writes them on standard error, so that closing the window loses none without a word.
void yomp_tuner_report_unsaved(const struct yomp_playground *playground);

/// Draws the unsaved values, the news, and the buttons that save and revert.
void yomp_tuner_draw_saving(struct yomp_ui *ui, struct yomp_playground *playground);
/// The pixels that this will take.
int yomp_tuner_saving_height(const struct yomp_ui *ui, const struct yomp_playground *playground);

#endif
