// Unsaved changes to profiles. The loader reads a draft in place of its file, so to everything else, a
// recording included, a tuned value is a reload of edited text.
#ifndef YOMP_LUA_DRAFT_H
#define YOMP_LUA_DRAFT_H

#include "lua/rewrite.h"

typedef struct yomp_setting {
    char field[YOMP_LONGEST_FIELD];
    yomp_text literal;
    yomp_replaced replaced;
    bool is_copy; ///< Of something inherited whole, for later settings to change a part of.
} yomp_setting;

typedef struct yomp_draft {
    yomp_text path;
    yomp_text stock_name; ///< Of the stock profile that a new file would extend.
    bool has_file;
    yomp_version saved, edited; ///< The file, or the start of a new one; and that with the settings.
    YOMP_ARRAY(yomp_setting) settings;
} yomp_draft;

/// Zero is empty.
typedef struct yomp_drafts {
    YOMP_ARRAY(yomp_draft) files;
    yomp_error dropped; ///< Why a setting last gave way to an edit of its file.
} yomp_drafts;

/// Finds or starts one. It has no text until it has followed its file. NULL when memory runs out.
yomp_draft *yomp_draft_of(yomp_drafts *drafts, const char *path, const char *stock_name);
/// Moves the settings onto `text`, which the file now holds; NULL if there is no file. A field that has
/// changed there keeps the file's value. Text that does not run leaves the draft as it was.
bool yomp_draft_follow(yomp_drafts *drafts, yomp_draft *draft, const char *text, yomp_error *error);
/// What to load for the file that holds `text`, or NULL if that is the file itself.
const yomp_text *yomp_drafted_text(yomp_drafts *drafts, const char *path, const char *text);

/// A NULL `literal` takes back the setting of `field`.
bool yomp_draft_set(yomp_draft *draft, const char *field, const char *literal, bool is_copy,
                    yomp_error *error);
const yomp_setting *yomp_draft_setting(const yomp_draft *draft, const char *field);
/// Forgets the settings and the text.
void yomp_draft_clear(yomp_draft *draft);
void yomp_drafts_free(yomp_drafts *drafts);

#endif
