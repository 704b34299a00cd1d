// Loads profiles by name, follows `extends`, and compiles kits.
#include "lua/shelf.h"

#include <string.h>

enum { LONGEST_CHAIN = 64 };

/// The profiles that are waiting for the one they extend.
typedef struct chain {
    const struct chain *child;
    const yomp_shelved *loading;
    const yomp_value *extends;
    int length;
} chain;

typedef struct loader {
    yomp_shelf *shelf;
    yomp_reader reader;
} loader;

static const char *const nouns[] = {"character", "weapon", "map", "rig"};

static bool load(loader *from, yomp_shelved *wanted, const chain *waiting);

static bool is_table_text(const char *id) {
    return id[0] == '{';
}

static bool is_path(const char *id) {
    return yomp_ends_with(id, ".lua");
}

static bool is_same(const yomp_shelved *a, const yomp_shelved *b) {
    return a->kind == b->kind && a->stock_only == b->stock_only && strcmp(a->profile.id, b->profile.id) == 0;
}

static const char *shown_name(yomp_reader *reader, const char *id) {
    if (is_table_text(id))
        return "custom";
    const char *slash = strrchr(id, '/'), *file = slash ? slash + 1 : id;
    const char *name = is_path(id) ? yomp_intern(reader->names, file, strlen(file) - strlen(".lua")) : id;
    return name ? name : id;
}

static yomp_search open_by_name(loader *from, const yomp_shelved *wanted, const yomp_source **source) {
    yomp_reader *reader = &from->reader;
    yomp_files *files = &from->shelf->files;
    if (strpbrk(wanted->profile.id, "/\\"))
        return YOMP_NOT_FOUND;
    yomp_text path = {0};
    yomp_start_path(&path, files->dir);
    size_t within_folder = path.size;
    yomp_text_print(&path, "%s/%s.lua", yomp_folder_of(wanted->kind), wanted->profile.id);
    if (!wanted->stock_only)
        yomp_respell_ending(files, &path);
    yomp_search result = path.failed ? yomp_search_failed(reader->error) : YOMP_NOT_FOUND;
    if (result == YOMP_NOT_FOUND && !wanted->stock_only)
        result = yomp_open_source(files, path.bytes, yomp_profile_limits.file_size, reader->arena, source,
                                  reader->error);
    if (result == YOMP_NOT_FOUND)
        result = yomp_open_stock(files, path.bytes + within_folder, reader->arena, source, reader->error);
    yomp_text_free(&path);
    return result;
}

static yomp_search open_profile(loader *from, const yomp_shelved *wanted, const yomp_source **source) {
    yomp_reader *reader = &from->reader;
    const char *id = wanted->profile.id;
    if (is_table_text(id)) {
        yomp_text text = {0};
        yomp_text_print(&text, "return %s", id);
        *source = yomp_make_source(reader->arena, YOMP_TABLE_PATH, yomp_text_whole(&text), text.size,
                                   reader->error);
        yomp_text_free(&text);
        return *source ? YOMP_FOUND : YOMP_UNREADABLE;
    }
    if (is_path(id))
        return yomp_open_source(&from->shelf->files, id, yomp_profile_limits.file_size, reader->arena, source,
                                reader->error);
    return open_by_name(from, wanted, source);
}

/// A replay under other profiles falls back on a recorded one that they lack.
static yomp_search open_spare(loader *from, const yomp_shelved *wanted, const yomp_source **source) {
    const yomp_supply *supply = &from->shelf->supply;
    yomp_files *files = &from->shelf->files;
    yomp_search found = YOMP_NOT_FOUND;
    for (size_t i = 0; found == YOMP_NOT_FOUND && i < supply->spare_count; i++) {
        files->given = &supply->spare[i];
        files->dir = files->given->dir;
        found = open_profile(from, wanted, source);
    }
    files->given = supply->given;
    files->dir = supply->dir;
    return found;
}

static bool refuse_unknown(loader *from, const yomp_shelved *wanted, const chain *waiting) {
    const char *id = wanted->profile.id, *noun = nouns[wanted->kind];
    yomp_guess guess = {.wrong = id};
    yomp_offer_content(&from->shelf->files, wanted->kind, &guess);
    if (!waiting)
        return yomp_fail(from->reader.error, "unknown %s '%s'%s", noun, id, yomp_guess_hint(&guess));
    if (wanted->stock_only)
        return yomp_fault(&from->reader, waiting->extends,
                          "a cycle of extends: '%s' extends itself, and there is no stock %s of that name",
                          id, noun);
    return yomp_fault(&from->reader, waiting->extends, "unknown %s '%s' in %s%s", noun, id,
                      waiting->extends->key, yomp_guess_hint(&guess));
}

static void write_chain(const chain *link, const yomp_shelved *start, yomp_text *text) {
    if (!is_same(link->loading, start))
        write_chain(link->child, start, text);
    yomp_text_print(text, "%s -> ", link->loading->profile.name);
}

static bool check_chain(loader *from, const yomp_shelved *wanted, const chain *waiting) {
    for (const chain *link = waiting; link; link = link->child)
        if (is_same(link->loading, wanted)) {
            yomp_text cycle = {0};
            write_chain(waiting, wanted, &cycle);
            yomp_fault(&from->reader, waiting->extends, "a cycle of %s: %s%s", waiting->extends->key,
                       yomp_text_string(&cycle), wanted->profile.name);
            yomp_text_free(&cycle);
            return false;
        }
    return !waiting || waiting->length < LONGEST_CHAIN ||
           yomp_fault(&from->reader, waiting->extends, "extends goes more than the limit of %d deep",
                      LONGEST_CHAIN);
}

static bool inherit(loader *from, yomp_shelved *child, const chain *waiting) {
    yomp_reader *reader = &from->reader;
    yomp_profile *profile = &child->profile;
    const yomp_value *extends = yomp_entry(profile->table, "extends");
    yomp_value stock_base = {.source = profile->table->source,
                             .key = "extends",
                             .line = 1,
                             .type = YOMP_STRING,
                             .string = yomp_default_spawn_def().character};
    // A character cannot do without a graph.
    if (!extends && child->kind == YOMP_CHARACTERS && !yomp_entry(profile->table, "states"))
        extends = &stock_base;
    if (!extends)
        return true;
    if (extends->type != YOMP_STRING)
        return yomp_fault(reader, extends, "extends must be a name in quotes, not %s",
                          yomp_type_name(extends));
    if (is_path(extends->string) || is_table_text(extends->string))
        return yomp_fault(reader, extends, "extends takes a profile's name, with no folder and no .lua");
    bool own_name = !is_table_text(profile->id) && strcmp(extends->string, profile->name) == 0;
    yomp_shelved parent = {child->kind, own_name, .profile.id = extends->string};
    child->parent = extends->string;
    if (!load(from, &parent, &(chain){waiting, child, extends, waiting ? waiting->length + 1 : 1}))
        return false;
    profile->table =
        yomp_take_merged(&from->shelf->outfit, reader, child->kind, parent.profile.table, profile->table);
    profile->hash = yomp_mix(profile->hash) + parent.profile.hash;
    return !reader->failed;
}

static bool load(loader *from, yomp_shelved *wanted, const chain *waiting) {
    yomp_shelf *shelf = from->shelf;
    yomp_reader *reader = &from->reader;
    for (size_t i = 0; i < shelf->profiles.count; i++)
        if (is_same(&shelf->profiles.items[i], wanted)) {
            *wanted = shelf->profiles.items[i];
            return true;
        }
    wanted->profile.id = yomp_reader_name(reader, wanted->profile.id);
    wanted->profile.name = shown_name(reader, wanted->profile.id);
    if (reader->failed || !check_chain(from, wanted, waiting))
        return false;
    const yomp_source *source = NULL;
    yomp_search found = open_profile(from, wanted, &source);
    if (found == YOMP_NOT_FOUND)
        found = open_spare(from, wanted, &source);
    if (found != YOMP_FOUND)
        return found == YOMP_NOT_FOUND && refuse_unknown(from, wanted, waiting);
    wanted->profile.table = yomp_take_table(&shelf->outfit, reader, source);
    wanted->own = wanted->profile.table;
    wanted->profile.hash = source->hash;
    return wanted->profile.table && inherit(from, wanted, waiting) &&
           (YOMP_PUSH(shelf->profiles, *wanted) || yomp_out_of_memory(reader->error));
}

static yomp_rig *load_rig(loader *from, const char *id, const chain *waiting) {
    yomp_shelf *shelf = from->shelf;
    yomp_shelved wanted = {YOMP_RIGS, .profile.id = id};
    if ((waiting &&
         !check_chain(from, &(yomp_shelved){YOMP_RIGS, .profile = {.name = id, .id = id}}, waiting)) ||
        !load(from, &wanted, waiting))
        return NULL;
    if (wanted.rig)
        return wanted.rig;
    yomp_rig_def def = {0};
    yomp_read_record(&from->reader, &yomp_rig_record, wanted.profile.table, &def);
    if (from->reader.failed)
        return NULL;
    chain link = {waiting, &wanted, def.fallback, waiting ? waiting->length + 1 : 1};
    yomp_rig *fallback = def.fallback ? load_rig(from, def.fallback->string, &link) : NULL;
    if (def.fallback && !fallback)
        return NULL;
    wanted.rig =
        yomp_take_rig(&shelf->outfit, &from->reader, &shelf->files, &def, wanted.profile.hash, fallback);
    for (size_t i = 0; i < shelf->profiles.count; i++)
        if (is_same(&shelf->profiles.items[i], &wanted))
            shelf->profiles.items[i].rig = wanted.rig;
    return wanted.rig;
}

yomp_rig *yomp_shelve_rig(yomp_shelf *shelf, const char *id, yomp_error *error) {
    return load_rig(&(loader){shelf, {.arena = &shelf->arena, .names = shelf->names, .error = error}}, id,
                    NULL);
}

typedef struct costume {
    yomp_rig *rig;
    const yomp_puppet *armoury;
} costume;

static bool load_costume(loader *from, const yomp_kit *kit, const yomp_shelved *character, costume *loaded) {
    yomp_shelf *shelf = from->shelf;
    *loaded = (costume){0};
    if (!kit->rig || yomp_is_false(kit->rig))
        return true;
    loaded->rig = load_rig(from, kit->rig->string, &(chain){NULL, character, kit->rig, 1});
    if (loaded->rig && kit->model.file)
        loaded->armoury = yomp_take_puppet(&shelf->outfit, &from->reader, &shelf->files, kit->model.file);
    return loaded->rig && !from->reader.failed;
}

static void make_kit(loader *from, const yomp_shelved *character, const yomp_shelved *weapon,
                     yomp_garment *garment) {
    yomp_reader own = from->reader;
    own.arena = &garment->arena;
    yomp_kit *kit = yomp_compile_kit(&own, character->profile, weapon->profile);
    costume worn = {0};
    if (kit && load_costume(from, kit, character, &worn) && yomp_dress_kit(&own, kit, worn.rig, worn.armoury))
        garment->kit = kit;
    garment->kit_rig = worn.rig;
    garment->kit_armoury = worn.armoury;
}

/// A reload compiles only the kits that it changes.
static const yomp_kit *take_kit(loader *from, const yomp_shelved *character, const yomp_shelved *weapon) {
    yomp_outfit *outfit = &from->shelf->outfit;
    yomp_garment *garment = yomp_look_for_kit(outfit, &from->reader, &character->profile, &weapon->profile);
    costume worn;
    if (!garment || (garment->kit && !load_costume(from, garment->kit, character, &worn)))
        return NULL;
    if (!garment->kit) {
        make_kit(from, character, weapon, garment);
    } else if (worn.rig != garment->kit_rig || worn.armoury != garment->kit_armoury) {
        yomp_retire_kit(garment);
        return take_kit(from, character, weapon);
    }
    return yomp_wear_kit(outfit, garment);
}

/// A failure leaves nothing on the shelf, so that the next try reads the files again.
static const yomp_kit *compile(yomp_rulebook *book, const char *character_id, const char *weapon_id,
                               yomp_error *error) {
    yomp_shelf *shelf = (yomp_shelf *)book;
    size_t profiles_before = shelf->profiles.count, watched_before = shelf->files.watch.count;
    size_t papers_before = shelf->dossier.papers.count;
    yomp_arena arena = {0};
    loader from = {shelf, {.arena = &arena, .names = shelf->names, .error = error}};
    yomp_shelved character = {YOMP_CHARACTERS, .profile.id = character_id},
                 weapon = {YOMP_WEAPONS, .profile.id = weapon_id};
    const yomp_kit *kit = load(&from, &character, NULL) && load(&from, &weapon, NULL)
                              ? take_kit(&from, &character, &weapon)
                              : NULL;
    if (kit) {
        yomp_arena_absorb(&shelf->arena, &arena);
        return kit;
    }
    yomp_arena_free(&arena);
    shelf->profiles.count = profiles_before;
    shelf->dossier.papers.count = papers_before;
    // A reload that fails needs to know which files to wait for.
    if (!shelf->files.earlier)
        yomp_watch_trim(&shelf->files.watch, watched_before);
    return NULL;
}

yomp_shelf *yomp_shelf_create(yomp_supply supply, yomp_names *names, int worker_count,
                              const yomp_outfit *shared) {
    yomp_shelf *shelf = yomp_allocate_zeroed(1, sizeof *shelf + (size_t)worker_count * sizeof(yomp_sandbox));
    if (shelf)
        *shelf = (yomp_shelf){.book = {.compile = compile, .run_hook = yomp_run_hook},
                              .files = {.dir = supply.dir,
                                        .keeps_sources = true,
                                        .kept = &shelf->dossier,
                                        .given = supply.given,
                                        .drafts = supply.drafts},
                              .supply = supply,
                              .names = names,
                              .worker_count = worker_count};
    if (shelf && yomp_outfit_init(&shelf->outfit, shared))
        return shelf;
    yomp_free(shelf);
    return NULL;
}

void yomp_shelf_destroy(yomp_shelf *shelf) {
    if (!shelf || shelf->sharers-- > 0)
        return;
    for (int i = 0; i < shelf->worker_count; i++)
        yomp_sandbox_close(&shelf->hook_states[i]);
    yomp_watch_free(&shelf->files.watch);
    yomp_dossier_free(&shelf->dossier);
    yomp_outfit_free(&shelf->outfit);
    yomp_arena_free(&shelf->arena);
    yomp_free(shelf->profiles.items);
    yomp_free(shelf->book.kits.items);
    yomp_free(shelf);
}
