#include "view/tuner.h"

#include "lua/tuning.h"
#include "view/panels.h"

#include <stdio.h>
#include <string.h>

/// Of the unsaved values, the latest this many are listed.
enum { MOST_LISTED = 4 };

bool yomp_tuner_is_dragging(const yomp_playground *playground) {
    return playground->tuner.dragging;
}

static bool report(yomp_playground *playground, bool succeeded, const yomp_error *news) {
    yomp_tuner *tuner = &playground->tuner;
    if (news->message[0] && (succeeded || strcmp(news->message, tuner->news.message) != 0))
        fprintf(stderr, "tuning: %s\n", news->message);
    tuner->news = *news;
    tuner->failed = !succeeded;
    yomp_drafts_of(playground->live)->dropped = (yomp_error){0};
    return succeeded;
}

bool yomp_tuner_set(yomp_playground *playground, yomp_content_kind kind, const char *profile,
                    const char *field, const char *literal) {
    yomp_error error;
    const char *objection = yomp_meeting_objection(&playground->meeting, "tuning");
    if (objection)
        return report(playground, yomp_fail(&error, "%s", objection), &error);
    if (!yomp_tune(playground->live, kind, profile, field, literal, &error))
        return report(playground, false, &error);
    playground->hook_fault = NULL;
    return report(playground, true, &(yomp_error){0});
}

int yomp_tuner_count_unsaved(const yomp_playground *playground) {
    const yomp_drafts *drafts = yomp_drafts_of(playground->live);
    int count = 0;
    for (size_t file = 0; file < drafts->files.count; file++)
        for (size_t i = 0; i < drafts->files.items[file].settings.count; i++)
            count += !drafts->files.items[file].settings.items[i].is_copy;
    return count;
}

void yomp_tuner_report_unsaved(const yomp_playground *playground) {
    const yomp_drafts *drafts = yomp_drafts_of(playground->live);
    for (size_t file = 0; file < drafts->files.count; file++) {
        const yomp_draft *draft = &drafts->files.items[file];
        for (size_t i = 0; i < draft->settings.count; i++)
            if (!draft->settings.items[i].is_copy)
                fprintf(stderr, "not saved to %s: %s = %s\n", draft->path.bytes,
                        draft->settings.items[i].field, draft->settings.items[i].literal.bytes);
    }
}

static void save(yomp_playground *playground) {
    yomp_world *world = playground->live;
    const yomp_drafts *drafts = yomp_drafts_of(world);
    yomp_text paths = {0};
    for (size_t i = 0; i < drafts->files.count; i++)
        if (drafts->files.items[i].settings.count)
            yomp_text_print(&paths, "%s%s", paths.size ? ", " : "", drafts->files.items[i].path.bytes);
    yomp_error news;
    bool saved = yomp_save_tuning(world, &news);
    if (saved)
        yomp_fail(&news, paths.size ? "saved %s" : "nothing to save%s", yomp_text_string(&paths));
    report(playground, saved, &news);
    yomp_text_free(&paths);
}

static void revert(yomp_playground *playground) {
    yomp_error error;
    bool reverted = yomp_revert_tuning(playground->live, &error);
    report(playground, reverted, reverted ? &(yomp_error){0} : &error);
}

/// Returns true if the user takes it back.
static bool draw_setting(yomp_ui *ui, const yomp_draft *draft, const yomp_setting *setting) {
    const char *path = draft->path.bytes, *slash = strrchr(path, '/'), *was = setting->replaced.source.bytes;
    char text[2 * YOMP_LONGEST_FIELD];
    yomp_box box = yomp_ui_take(ui, ui->line), cross = yomp_ui_cut(ui, &box, -ui->line);
    if (setting->replaced.computed)
        yomp_ui_hint(ui, "%s computes this as %s. Saving puts the value there, and keeps that in a comment.",
                     path, was);
    else
        yomp_ui_hint(ui, "%s %s in %s%s", was ? "Changes" : "Adds", setting->field, path,
                     draft->has_file ? "" : ", a new file that extends the stock one");
    snprintf(text, sizeof text, "%s %s", path, setting->field);
    yomp_ui_contact touch = yomp_ui_touch(ui, text, cross);
    if (touch.over)
        yomp_ui_fill(ui, cross, YOMP_UI_LIT);
    yomp_ui_write(ui, cross, YOMP_ALIGN_CENTRE, YOMP_UI_DIM, "\u00d7");

    if (was)
        snprintf(text, sizeof text, "%s, %s %.24s", setting->literal.bytes,
                 setting->replaced.computed ? "was computed:" : "was", was);
    else
        snprintf(text, sizeof text, "%s", setting->literal.bytes);
    yomp_ui_write(ui, yomp_ui_cut(ui, &box, -yomp_count_columns(text) * ui->column), YOMP_ALIGN_RIGHT,
                  YOMP_UI_ACCENT, text);
    const char *file = slash ? slash + 1 : path;
    yomp_ui_write(ui, yomp_ui_cut(ui, &box, (yomp_count_columns(file) + 1) * ui->column), YOMP_ALIGN_LEFT,
                  YOMP_UI_DIM, file);
    yomp_ui_write(ui, box, YOMP_ALIGN_LEFT, YOMP_UI_TEXT, setting->field);
    return touch.clicked;
}

static void draw_unsaved(yomp_ui *ui, yomp_playground *playground, int skipped) {
    yomp_world *world = playground->live;
    const yomp_drafts *drafts = yomp_drafts_of(world);
    char unwanted[YOMP_LONGEST_FIELD];
    size_t unwanted_file = drafts->files.count;
    for (size_t file = 0; file < drafts->files.count; file++) {
        const yomp_draft *draft = &drafts->files.items[file];
        for (size_t i = 0; i < draft->settings.count; i++) {
            const yomp_setting *setting = &draft->settings.items[i];
            if (!setting->is_copy && skipped-- <= 0 && draw_setting(ui, draft, setting)) {
                memcpy(unwanted, setting->field, sizeof unwanted);
                unwanted_file = file;
            }
        }
    }
    if (unwanted_file < drafts->files.count) {
        yomp_error error;
        bool undone = yomp_untune(world, unwanted_file, unwanted, &error);
        report(playground, undone, undone ? &(yomp_error){0} : &error);
    }
}

static const char *news_of(const yomp_playground *playground, yomp_colour *colour) {
    const char *dropped = yomp_drafts_of(playground->live)->dropped.message;
    *colour = *dropped ? YOMP_UI_ACCENT : playground->tuner.failed ? YOMP_UI_BAD : YOMP_UI_GOOD;
    return *dropped ? dropped : playground->tuner.news.message;
}

int yomp_tuner_saving_height(const yomp_ui *ui, const yomp_playground *playground) {
    yomp_colour colour;
    int count = yomp_tuner_count_unsaved(playground);
    int lines = (count < MOST_LISTED ? count : MOST_LISTED) +
                yomp_count_lines(news_of(playground, &colour), ui->area.width / ui->column);
    return lines * ui->line + ui->row + 2 * ui->gap;
}

void yomp_tuner_draw_saving(yomp_ui *ui, yomp_playground *playground) {
    int count = yomp_tuner_count_unsaved(playground);
    yomp_box rule = yomp_ui_take(ui, ui->gap);
    yomp_ui_fill(ui, (yomp_box){rule.x, rule.y + ui->gap / 2, rule.width, 1}, YOMP_UI_FACE);
    yomp_colour colour;
    const char *news = news_of(playground, &colour);
    yomp_ui_paragraph(ui, colour, news);
    draw_unsaved(ui, playground, count - MOST_LISTED);

    char label[48];
    snprintf(label, sizeof label, count > 1 ? "Save %d values" : "Save", count);
    yomp_ui_share(ui, 2);
    if (yomp_ui_button(ui, "Revert"))
        revert(playground);
    if (yomp_ui_tab(ui, label, count > 0))
        save(playground);
}
