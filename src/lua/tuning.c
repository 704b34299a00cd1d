#include "lua/tuning.h"

#include "lua/host.h"

#include <stdio.h>
#include <string.h>

yomp_drafts *yomp_drafts_of(yomp_world *world) {
    return &((yomp_host *)world)->drafts;
}

static const yomp_shelved *find_loaded(const yomp_world *world, yomp_content_kind kind, const char *name,
                                       bool stock_only, yomp_guess *guess) {
    const yomp_shelf *shelf = ((const yomp_host *)world)->shelf;
    for (size_t i = 0; i < shelf->profiles.count; i++) {
        const yomp_shelved *loaded = &shelf->profiles.items[i];
        if (loaded->kind != kind || loaded->stock_only != stock_only)
            continue;
        if (strcmp(loaded->profile.id, name) == 0)
            return loaded;
        if (guess)
            yomp_guess_offer(guess, loaded->profile.name);
    }
    return NULL;
}

const yomp_shelved *yomp_loaded_profile(yomp_world *world, yomp_content_kind kind, const char *name,
                                        yomp_error *error) {
    yomp_guess guess = {.wrong = name};
    const yomp_shelved *loaded = find_loaded(world, kind, name, false, &guess);
    if (!loaded)
        yomp_fail(error, "'%s' is not in use among %s%s", name, yomp_folder_of(kind),
                  yomp_guess_hint(&guess));
    return loaded;
}

const char *yomp_parent_profile(yomp_world *world, yomp_content_kind kind, const char *name) {
    const yomp_shelved *loaded = find_loaded(world, kind, name, false, NULL);
    if (loaded && loaded->parent && strcmp(loaded->parent, loaded->profile.name) == 0)
        loaded = find_loaded(world, kind, loaded->parent, true, NULL);
    return loaded ? loaded->parent : NULL;
}

void yomp_add_tuned_path(yomp_text *path, const yomp_world *world, yomp_content_kind kind, const char *name) {
    if (yomp_ends_with(name, ".lua")) {
        yomp_text_print(path, "%s", name);
        return;
    }
    yomp_start_path(path, ((const yomp_host *)world)->dir);
    yomp_text_print(path, "%s/%s.lua", yomp_folder_of(kind), name);
    yomp_respell_ending(&((const yomp_host *)world)->shelf->files, path);
}

/// A file as it is on the disk now.
typedef struct on_disk {
    yomp_path_info info;
    yomp_text bytes;
} on_disk;

/// Free `file->bytes` whether or not this succeeds.
static bool catch_up(yomp_host *host, yomp_draft *draft, on_disk *file, yomp_error *error) {
    const char *path = draft->path.bytes;
    *file = (on_disk){.info = yomp_inspect_path(path)};
    if (file->info.kind == YOMP_PATH_ABSENT)
        return draft->has_file ? yomp_fail_at(error, path, 1, "the file is gone; put it back first")
                               : yomp_draft_follow(&host->drafts, draft, NULL, error);
    if (!yomp_read_file(path, yomp_profile_limits.file_size, &file->bytes, error))
        return false;
    yomp_text text = {0};
    yomp_text_add(&text, yomp_text_string(&file->bytes), file->bytes.size);
    bool read =
        yomp_text_decode(&text, path, error) && yomp_draft_follow(&host->drafts, draft, text.bytes, error);
    yomp_text_free(&text);
    return read;
}

/// How many of the keys lead through tables that merge, and on to what is inherited whole.
static int merging_depth(const yomp_record *record, const yomp_keys *keys) {
    int depth = 0;
    while (record && depth < keys->count && yomp_key_name(keys, depth)) {
        const yomp_field *field = yomp_find_field(record, yomp_key_name(keys, depth++), NULL);
        if (!field || field->type == &yomp_float_type)
            return keys->count; // The loader will refuse the one; the other is `{ scale = x }`.
        depth += field->type->by_name && depth < keys->count;
        record = field->type == &yomp_group_type || field->type == &yomp_named_type ? field->record : NULL;
    }
    return depth;
}

/// A file cannot override a part of a rule or of a list, so it first takes a copy of the whole.
static bool copy_inherited(yomp_draft *draft, const yomp_shelved *loaded, const char *field,
                           yomp_error *error) {
    yomp_keys keys;
    if (!yomp_parse_keys(field, &keys, error))
        return false;
    int depth = merging_depth(loaded->kind == YOMP_RIGS ? &yomp_rig_record : &yomp_profile_record, &keys);
    const yomp_value *inherited = yomp_follow_keys(loaded->profile.table, &keys, depth);
    if (depth == 0 || depth == keys.count || !inherited ||
        yomp_follow_keys(draft->edited.table, &keys, depth))
        return true;
    char whole[YOMP_LONGEST_FIELD];
    snprintf(whole, sizeof whole, "%.*s", keys.items[depth - 1].end, field);
    keys.count = depth;
    yomp_text literal = {0};
    bool copied = yomp_copy_value(inherited, &keys, &literal, error) &&
                  yomp_draft_set(draft, whole, yomp_text_string(&literal), true, error);
    yomp_text_free(&literal);
    return copied;
}

static yomp_draft *open_draft(yomp_host *host, const yomp_shelved *loaded, yomp_error *error) {
    const char *source = loaded->own->source->path;
    if (host->shelf->supply.given || strcmp(source, YOMP_TABLE_PATH) == 0) {
        yomp_fail(error, "%s has no file to tune",
                  host->shelf->supply.given ? "a replay" : "a script's table");
        return NULL;
    }
    yomp_text path = {0};
    yomp_add_tuned_path(&path, &host->world, loaded->kind, loaded->profile.id);
    yomp_draft *draft = path.failed ? NULL : yomp_draft_of(&host->drafts, path.bytes, loaded->profile.name);
    if (draft && !draft->settings.count) {
        yomp_draft_clear(draft);
        draft->has_file = strcmp(source, path.bytes) == 0;
    }
    yomp_text_free(&path);
    on_disk file = {0};
    bool current = draft ? catch_up(host, draft, &file, error) : yomp_out_of_memory(error);
    yomp_text_free(&file.bytes);
    return current ? draft : NULL;
}

static bool put_in_force(yomp_host *host, yomp_draft *draft, const char *field, const char *literal,
                         yomp_error *error) {
    const yomp_setting *earlier = yomp_draft_setting(draft, field);
    yomp_text before = {0};
    if (earlier)
        yomp_text_print(&before, "%s", earlier->literal.bytes);
    bool set =
        yomp_draft_set(draft, field, literal, false, error) && yomp_replace_rules(host, false, true, error);
    if (!set)
        yomp_draft_set(draft, field, before.bytes, false, NULL);
    yomp_text_free(&before);
    return set;
}

bool yomp_tune(yomp_world *world, yomp_content_kind kind, const char *name, const char *field,
               const char *literal, yomp_error *error) {
    yomp_host *host = (yomp_host *)world;
    const yomp_shelved *loaded = yomp_loaded_profile(world, kind, name, error);
    yomp_draft *draft = loaded ? open_draft(host, loaded, error) : NULL;
    return draft && (!literal || copy_inherited(draft, loaded, field, error)) &&
           put_in_force(host, draft, field, literal, error);
}

bool yomp_untune(yomp_world *world, size_t draft, const char *field, yomp_error *error) {
    yomp_host *host = (yomp_host *)world;
    return put_in_force(host, &host->drafts.files.items[draft], field, NULL, error);
}

/// The rules in force are already those of the new file, so it must not be taken for news.
static void note_saved(yomp_host *host, const char *path, const yomp_text *bytes) {
    yomp_shelf *shelf = host->shelf;
    for (size_t i = 0; i < shelf->files.watch.count; i++) {
        yomp_watched *watched = &shelf->files.watch.items[i];
        if (strcmp(watched->path, path) != 0)
            continue;
        *watched = (yomp_watched){watched->path, true, .hash = yomp_hash(0, bytes->bytes, bytes->size)};
        for (size_t other = 0; other < shelf->profiles.count; other++)
            if (strcmp(shelf->profiles.items[other].own->source->path, path) == 0)
                watched->source = shelf->profiles.items[other].own->source;
    }
}

static bool is_in_force(const yomp_host *host, const yomp_draft *draft) {
    const yomp_paper *paper = yomp_find_paper(&host->shelf->dossier, draft->path.bytes);
    return paper && paper->text && strcmp(paper->text, draft->edited.text.bytes) == 0;
}

static bool write_draft(yomp_host *host, yomp_draft *draft, const on_disk *file, yomp_error *error) {
    yomp_text bytes = {0};
    yomp_text_encode_like(&bytes, draft->edited.text.bytes, &file->bytes);
    bool written =
        bytes.failed ? yomp_out_of_memory(error)
                     : yomp_rewrite_file(draft->path.bytes, bytes.bytes, bytes.size, file->info.stamp, error);
    if (written && is_in_force(host, draft))
        note_saved(host, draft->path.bytes, &bytes);
    if (written)
        yomp_draft_clear(draft);
    yomp_text_free(&bytes);
    return written;
}

static bool save_draft(yomp_host *host, yomp_draft *draft, yomp_error *error) {
    on_disk file;
    // An edit that has not been loaded yet is taken in first, and the two together must load.
    bool saved = catch_up(host, draft, &file, error) &&
                 (is_in_force(host, draft) || yomp_replace_rules(host, false, true, error)) &&
                 (!draft->settings.count || write_draft(host, draft, &file, error));
    yomp_text_free(&file.bytes);
    return saved;
}

bool yomp_save_tuning(yomp_world *world, yomp_error *error) {
    yomp_host *host = (yomp_host *)world;
    bool saved = true;
    for (size_t i = 0; i < host->drafts.files.count; i++)
        if (host->drafts.files.items[i].settings.count)
            saved = save_draft(host, &host->drafts.files.items[i], saved ? error : NULL) && saved;
    return saved;
}

static void swap_drafts(yomp_drafts *a, yomp_drafts *b) {
    yomp_drafts held = *a;
    *a = *b;
    *b = held;
}

/// The world takes `drafts`, and gives its own in return, if it can load under them.
static bool exchange(yomp_world *world, yomp_drafts *drafts, yomp_error *error) {
    yomp_host *host = (yomp_host *)world;
    if (!drafts->files.count && !host->drafts.files.count)
        return true;
    swap_drafts(&host->drafts, drafts);
    bool loaded = yomp_replace_rules(host, false, true, error);
    if (!loaded)
        swap_drafts(&host->drafts, drafts);
    return loaded;
}

bool yomp_revert_tuning(yomp_world *world, yomp_error *error) {
    yomp_drafts none = {0};
    bool reverted = exchange(world, &none, error);
    yomp_drafts_free(&none);
    return reverted;
}

bool yomp_move_tuning(yomp_world *from, yomp_world *to, yomp_error *error) {
    return exchange(to, yomp_drafts_of(from), error);
}

bool yomp_profiles_in_use(const yomp_world *world, yomp_id id, const char **character, const char **weapon) {
    int64_t place = yomp_place_of(world, id, NULL);
    if (place < 0)
        return false;
    *character = yomp_kit_at(world, (uint32_t)place)->character_id;
    *weapon = yomp_kit_at(world, (uint32_t)place)->weapon_id;
    return true;
}
