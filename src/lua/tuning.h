// Changing a profile's values while a world runs, and saving them to its file.
#ifndef YOMP_LUA_TUNING_H
#define YOMP_LUA_TUNING_H

#include "lua/draft.h"
#include "rules/field.h"

/// Puts a value in force at once, as a reload, and writes nothing. `name` is of a profile that the world has
/// loaded, and `literal` is Lua; NULL takes back an unsaved value. Failure changes nothing.
bool yomp_tune(yomp_world *world, yomp_content_kind kind, const char *name, const char *field,
               const char *literal, yomp_error *error);
/// Takes back one value of a draft, by its place among them, even if its profile is no longer in use.
bool yomp_untune(yomp_world *world, size_t draft, const char *field, yomp_error *error);
/// Writes each file that has unsaved values, whole or not at all.
bool yomp_save_tuning(yomp_world *world, yomp_error *error);
/// Goes back to what the files say.
bool yomp_revert_tuning(yomp_world *world, yomp_error *error);
/// Gives one world's unsaved values to another of the same folder, which has none.
bool yomp_move_tuning(yomp_world *from, yomp_world *to, yomp_error *error);
yomp_drafts *yomp_drafts_of(yomp_world *world);

/// A value that can be tuned. It lasts for the visit.
typedef struct yomp_knob {
    const char *field;
    const char *member;      ///< The `name` of the item of a list that it is in, such as a phase; or NULL.
    const yomp_field *about; ///< Its row of the field table.
    enum { YOMP_KNOB_NUMBER, YOMP_KNOB_FLAG, YOMP_KNOB_CHOICE, YOMP_KNOB_EXPRESSION } kind;
    double number;    ///< Or 1 for true, or the place of a choice.
    const char *text; ///< Of an expression, which is for reading only.
    const char *unit;
    double low, high; ///< Equal where the field table gives no range.
    bool whole;
    const char *path; ///< Of the file that gives it; NULL for a default.
    int line;
    bool borrowed; ///< Neither this profile nor one that it extends gives it.
    bool unsaved;
    bool overridden; ///< The weapon puts a value of its own in place of the character's.
} yomp_knob;

/// Visits a loaded profile's knobs, in the order of the field table. `partner` is a character's weapon, or
/// the character whose values a weapon shows where it has none; or NULL.
bool yomp_list_knobs(yomp_world *world, yomp_content_kind kind, const char *name, const char *partner,
                     void (*visit)(void *user, const yomp_knob *knob), void *user, yomp_error *error);

/// The names under which a character's profile and that of the weapon in its hand were loaded.
bool yomp_profiles_in_use(const yomp_world *world, yomp_id id, const char **character, const char **weapon);
/// The profile that a loaded one extends, past a stock one of its own name; or NULL.
const char *yomp_parent_profile(yomp_world *world, yomp_content_kind kind, const char *name);
/// Adds the path of the file that a profile's values are saved in.
void yomp_add_tuned_path(yomp_text *path, const yomp_world *world, yomp_content_kind kind, const char *name);
/// NULL, with an error, unless the world has loaded it.
const struct yomp_shelved *yomp_loaded_profile(yomp_world *world, yomp_content_kind kind, const char *name,
                                               yomp_error *error);

#endif
