#include "lua/draft.h"

#include <stdio.h>
#include <string.h>

static yomp_draft *find_draft(yomp_drafts *drafts, const char *path) {
    for (size_t i = 0; drafts && i < drafts->files.count; i++)
        if (strcmp(drafts->files.items[i].path.bytes, path) == 0)
            return &drafts->files.items[i];
    return NULL;
}

yomp_draft *yomp_draft_of(yomp_drafts *drafts, const char *path, const char *stock_name) {
    yomp_draft *found = find_draft(drafts, path), added = {0};
    if (found)
        return found;
    yomp_text_print(&added.path, "%s", path);
    yomp_text_print(&added.stock_name, "%s", stock_name);
    if (!added.path.failed && !added.stock_name.failed && YOMP_PUSH(drafts->files, added))
        return &drafts->files.items[drafts->files.count - 1];
    yomp_text_free(&added.path);
    yomp_text_free(&added.stock_name);
    return NULL;
}

const yomp_setting *yomp_draft_setting(const yomp_draft *draft, const char *field) {
    for (size_t i = 0; i < draft->settings.count; i++)
        if (strcmp(draft->settings.items[i].field, field) == 0)
            return &draft->settings.items[i];
    return NULL;
}

static void remove_setting(yomp_draft *draft, size_t index) {
    yomp_setting *setting = &draft->settings.items[index];
    yomp_text_free(&setting->literal);
    yomp_text_free(&setting->replaced.source);
    memmove(setting, setting + 1, (--draft->settings.count - index) * sizeof *setting);
}

static bool is_within(const char *field, const char *outer) {
    size_t length = strlen(outer);
    return strncmp(field, outer, length) == 0 && (field[length] == '.' || field[length] == '[');
}

static bool is_needed(const yomp_draft *draft, const yomp_setting *copy) {
    for (size_t i = 0; i < draft->settings.count; i++)
        if (is_within(draft->settings.items[i].field, copy->field))
            return true;
    return false;
}

/// Makes the edited text afresh from the saved. A setting that no longer fits is dropped, with its fault.
static bool rebuild(yomp_draft *draft, yomp_error *fault) {
    yomp_version_free(&draft->edited);
    if (!yomp_version_read(&draft->edited, draft->path.bytes, draft->saved.text.bytes, fault)) {
        yomp_draft_clear(draft);
        return false;
    }
    for (size_t i = 0; i < draft->settings.count;) {
        yomp_setting *setting = &draft->settings.items[i];
        yomp_text_free(&setting->replaced.source);
        if ((!setting->is_copy || is_needed(draft, setting)) &&
            yomp_version_set(&draft->edited, setting->field, setting->literal.bytes, &setting->replaced,
                             fault))
            i++;
        else
            remove_setting(draft, i);
    }
    return true;
}

static const yomp_value *value_of(const yomp_version *version, const char *field) {
    yomp_keys keys;
    return yomp_parse_keys(field, &keys, NULL) ? yomp_follow_keys(version->table, &keys, keys.count) : NULL;
}

static void give_way(yomp_drafts *drafts, yomp_draft *draft, const yomp_version *newer) {
    for (size_t i = draft->settings.count; i-- > 0;) {
        const yomp_setting *setting = &draft->settings.items[i];
        const yomp_value *value = value_of(newer, setting->field);
        if (yomp_values_equal(value, value_of(&draft->saved, setting->field)))
            continue;
        if (!setting->is_copy && !yomp_values_equal(value, value_of(&draft->edited, setting->field)))
            yomp_fail_at(&drafts->dropped, draft->path.bytes, value ? value->line : 1,
                         "%s was edited in the file, so the unsaved %s is dropped", setting->field,
                         setting->literal.bytes);
        remove_setting(draft, i);
    }
}

bool yomp_draft_follow(yomp_drafts *drafts, yomp_draft *draft, const char *text, yomp_error *error) {
    if (draft->saved.table &&
        (text ? draft->has_file && strcmp(text, draft->saved.text.bytes) == 0 : !draft->has_file))
        return true;
    yomp_text fresh = {0};
    const char *name = draft->stock_name.bytes;
    yomp_text_print(&fresh, "-- The stock %s, with these changes.\nreturn {\n  extends = \"%s\",\n}\n", name,
                    name);
    yomp_version newer;
    bool runs = yomp_version_read(&newer, draft->path.bytes, text ? text : yomp_text_whole(&fresh), error);
    yomp_text_free(&fresh);
    if (runs)
        give_way(drafts, draft, &newer);
    yomp_version_free(runs ? &draft->saved : &newer);
    if (!runs)
        return false;
    draft->saved = newer;
    draft->has_file = text != NULL;
    return rebuild(draft, &drafts->dropped) || yomp_fail(error, "%s", drafts->dropped.message);
}

const yomp_text *yomp_drafted_text(yomp_drafts *drafts, const char *path, const char *text) {
    yomp_draft *draft = find_draft(drafts, path);
    bool stands = draft && draft->settings.count && yomp_draft_follow(drafts, draft, text, NULL);
    return stands && draft->settings.count ? &draft->edited.text : NULL;
}

bool yomp_draft_set(yomp_draft *draft, const char *field, const char *literal, bool is_copy,
                    yomp_error *error) {
    const yomp_setting *earlier = yomp_draft_setting(draft, field);
    size_t index = earlier ? (size_t)(earlier - draft->settings.items) : draft->settings.count;
    if (!draft->edited.table)
        return yomp_out_of_memory(error);
    if (literal) {
        yomp_setting setting = {.is_copy = is_copy};
        snprintf(setting.field, sizeof setting.field, "%s", field);
        yomp_text_print(&setting.literal, "%s", literal);
        bool has_room = !setting.literal.failed && YOMP_RESERVE(draft->settings, draft->settings.count + 1);
        if (!(has_room ? yomp_version_set(&draft->edited, field, literal, earlier ? NULL : &setting.replaced,
                                          error)
                       : yomp_out_of_memory(error))) {
            yomp_text_free(&setting.literal);
            return false;
        }
        if (earlier) {
            setting.replaced = draft->settings.items[index].replaced;
            yomp_text_free(&draft->settings.items[index].literal);
        }
        draft->settings.count += !earlier;
        draft->settings.items[index] = setting;
        // A value that is back where it was leaves the file as it was written.
        if (!yomp_values_equal(value_of(&draft->edited, field), value_of(&draft->saved, field)))
            return true;
    }
    if (index < draft->settings.count)
        remove_setting(draft, index);
    return rebuild(draft, error);
}

void yomp_draft_clear(yomp_draft *draft) {
    while (draft->settings.count)
        remove_setting(draft, draft->settings.count - 1);
    yomp_version_free(&draft->saved);
    yomp_version_free(&draft->edited);
}

void yomp_drafts_free(yomp_drafts *drafts) {
    for (size_t i = 0; i < drafts->files.count; i++) {
        yomp_draft *draft = &drafts->files.items[i];
        yomp_draft_clear(draft);
        yomp_free(draft->settings.items);
        yomp_text_free(&draft->path);
        yomp_text_free(&draft->stock_name);
    }
    yomp_free(drafts->files.items);
    *drafts = (yomp_drafts){0};
}
