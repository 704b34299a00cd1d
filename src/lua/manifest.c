// States the files behind a server's rules, and brings a client's world to the same.
#include "net/manifest.h"

#include "lua/host.h"

#include <string.h>

enum { MOST_ENTRIES = 1 << 16 };

typedef struct search {
    yomp_guess guess;
    bool found;
} search;

static void compare_name(void *user, const char *name) {
    search *wanted = user;
    wanted->found |= strcmp(name, wanted->guess.wrong) == 0;
    yomp_guess_offer(&wanted->guess, name);
}

bool yomp_offers(const yomp_world *world, yomp_content_kind kind, const char *name, yomp_error *error) {
    search wanted = {.guess.wrong = name};
    if (strlen(name) < YOMP_LONGEST_NAME)
        yomp_list_content(((const yomp_host *)world)->dir, kind, compare_name, &wanted);
    return wanted.found ||
           yomp_fail(error, "the server has no %s '%.40s'%s", kind == YOMP_WEAPONS ? "weapon" : "character",
                     name, yomp_guess_hint(&wanted.guess));
}

typedef struct arming {
    yomp_world *world;
    const char *character;
} arming;

static void load_weapon(void *user, const char *name) {
    const arming *for_one = user;
    yomp_error ignored;
    yomp_load_kit(for_one->world->rulebook, for_one->character, name, &ignored);
}

void yomp_load_every_weapon(yomp_world *world, const char *character_id) {
    yomp_list_content(((yomp_host *)world)->dir, YOMP_WEAPONS, load_weapon, &(arming){world, character_id});
}

static bool is_stock(const char *path) {
    return strncmp(path, YOMP_STOCK_PREFIX, strlen(YOMP_STOCK_PREFIX)) == 0;
}

/// Within the user's folder, which lies elsewhere on each machine.
static const char *relative(const char *dir, const char *path) {
    size_t length = strlen(dir) - yomp_ends_with(dir, "/");
    return strncmp(path, dir, length) == 0 && path[length] == '/' ? path + length + 1 : path;
}

static uint64_t hash_of(const yomp_paper *paper) {
    if (paper->text)
        return yomp_hash_lines(paper->text, paper->size);
    return paper->location ? paper->hash : yomp_stock_hash(paper->path);
}

static bool is_table(const char *id) {
    return id[0] == '{';
}

/// One that was given as a table keeps out all who do not accept profiles, so it counts only while it is
/// used.
static bool is_listed(const yomp_world *world, const yomp_kit *kit) {
    bool listed = !is_table(kit->character_id) && !is_table(kit->weapon_id);
    for (uint32_t place = 0; !listed && place < world->count; place++) {
        const yomp_character *character = yomp_character_at(world, place);
        listed = character->profile == kit->character_key &&
                 (!is_table(kit->weapon_id) || yomp_find_carried(character, kit->weapon_key) >= 0);
    }
    for (size_t i = 0; !listed && i < world->items.count; i++)
        listed = world->items.items[i].character == kit->character_key &&
                 world->items.items[i].weapon == kit->weapon_key;
    return listed;
}

uint64_t yomp_digest_of_kits(const yomp_world *world) {
    uint64_t digest = 0;
    for (size_t i = 0; i < world->rulebook->kits.count; i++)
        digest += is_listed(world, world->rulebook->kits.items[i]) ? yomp_mix(i + 1) : 0;
    return digest;
}

void yomp_put_manifest(yomp_world *world, bool with_text, yomp_text *out) {
    const yomp_host *host = (const yomp_host *)world;
    yomp_put_string(out, host->map_table ? "" : relative(host->dir, host->map_name));
    yomp_put_count(out, world->level->hash);
    size_t listed = 0;
    for (size_t i = 0; i < world->rulebook->kits.count; i++)
        listed += is_listed(world, world->rulebook->kits.items[i]);
    yomp_put_count(out, listed);
    for (size_t i = 0; i < world->rulebook->kits.count; i++) {
        const yomp_kit *kit = world->rulebook->kits.items[i];
        if (!is_listed(world, kit))
            continue;
        yomp_put_string(out, kit->character_id);
        yomp_put_string(out, kit->weapon_id);
        yomp_put_count(out, kit->hash);
    }
    for (yomp_rules_part part = 0; part < YOMP_RULES_PARTS; part++) {
        const yomp_dossier *dossier = yomp_dossier_of(world, part);
        yomp_put_count(out, dossier->papers.count);
        for (const yomp_paper *paper = dossier->papers.items;
             paper < dossier->papers.items + dossier->papers.count; paper++) {
            bool sends = with_text && paper->text && !is_stock(paper->path);
            yomp_put_string(out, relative(host->dir, paper->path));
            yomp_put_count(out, hash_of(paper));
            yomp_put_count(out, paper->text != NULL);
            yomp_put_string(out, sends ? paper->text : "");
        }
    }
}

typedef struct stated_kit {
    const char *character, *weapon;
    uint64_t hash;
} stated_kit;

/// Its strings stay in the message.
typedef struct manifest {
    const char *map;
    uint64_t level_hash;
    YOMP_ARRAY(stated_kit) kits;
    yomp_dossier stated[YOMP_RULES_PARTS];
} manifest;

static bool read_manifest(yomp_bytes in, manifest *read) {
    read->map = yomp_take_string(&in);
    read->level_hash = yomp_take_count(&in);
    for (uint64_t left = yomp_take_count(&in); left && !in.failed; left--) {
        stated_kit kit = {.character = yomp_take_string(&in)};
        kit.weapon = yomp_take_string(&in);
        kit.hash = yomp_take_count(&in);
        in.failed |= left > MOST_ENTRIES || !YOMP_PUSH(read->kits, kit);
    }
    for (yomp_rules_part part = 0; part < YOMP_RULES_PARTS; part++)
        for (uint64_t left = yomp_take_count(&in); left && !in.failed; left--) {
            yomp_paper paper = {.path = yomp_take_string(&in)};
            paper.hash = yomp_take_count(&in);
            bool is_text = yomp_take_count(&in);
            const char *text = yomp_take_string(&in);
            paper.text = is_text ? text : NULL;
            paper.size = strlen(text);
            in.failed |= left > MOST_ENTRIES || !YOMP_PUSH(read->stated[part].papers, paper);
        }
    return !in.failed;
}

/// A server may name only what is within the client's folder.
static bool stays_inside(const char *path) {
    return path[0] != '/' && !strstr(path, "..") && !strpbrk(path, "\\:");
}

/// Puts the stated files in place of the disk's, but for models, which are never sent.
static bool borrow(yomp_host *host, yomp_rules_part part, const yomp_dossier *stated) {
    yomp_dossier *fresh = yomp_arena_take(&host->map_arena, sizeof *fresh);
    yomp_text path = {0};
    yomp_paper *papers = yomp_arena_take(&host->map_arena, (stated->papers.count + 1) * sizeof *papers);
    bool sound = fresh && papers;
    for (size_t i = 0; sound && i < stated->papers.count; i++) {
        yomp_paper paper = stated->papers.items[i];
        if (is_stock(paper.path) || !stays_inside(paper.path))
            continue;
        path.size = 0;
        yomp_start_path(&path, host->dir);
        yomp_text_print(&path, "%s", paper.path);
        paper.path = path.failed ? NULL : yomp_intern(&host->names, path.bytes, path.size);
        paper.location = paper.text ? NULL : paper.path;
        sound =
            paper.path && (!paper.text || (paper.text = yomp_intern(&host->names, paper.text, paper.size)));
        fresh->papers.items = papers;
        papers[fresh->papers.count++] = paper;
    }
    yomp_text_free(&path);
    if (sound)
        host->supplies[part].given = fresh;
    return sound;
}

static const yomp_paper *find_relative(const char *dir, const yomp_dossier *dossier, const char *path) {
    for (size_t i = 0; i < dossier->papers.count; i++)
        if (strcmp(relative(dir, dossier->papers.items[i].path), path) == 0)
            return &dossier->papers.items[i];
    return NULL;
}

/// Names the likeliest cause of a difference. Always false.
static bool blame(yomp_host *host, const manifest *wanted, yomp_rules_part part, yomp_error *error) {
    const yomp_dossier *own = yomp_dossier_of(&host->world, part), *stated = &wanted->stated[part];
    for (const yomp_paper *paper = stated->papers.items; paper < stated->papers.items + stated->papers.count;
         paper++) {
        const yomp_paper *found = find_relative(host->dir, own, paper->path);
        if (found && hash_of(found) != paper->hash)
            return yomp_fail(error, "%s differs from the server's", found->path);
        yomp_text path = {0};
        yomp_start_path(&path, host->dir);
        yomp_text_print(&path, "%s", paper->path);
        bool missing = !found && !is_stock(paper->path) &&
                       (!stays_inside(paper->path) ||
                        yomp_inspect_path(yomp_text_string(&path)).kind == YOMP_PATH_ABSENT);
        yomp_text_free(&path);
        if (missing)
            return yomp_fail(
                error, "the server has %s, which is missing here (copy it, or join with --accept-profiles)",
                paper->path);
    }
    for (const yomp_paper *paper = own->papers.items; paper < own->papers.items + own->papers.count; paper++)
        if (!is_stock(paper->path) && !find_relative("", stated, relative(host->dir, paper->path)))
            return yomp_fail(error, "%s is used here, but not by the server", paper->path);
    return false;
}

static bool match_map(yomp_host *host, const manifest *wanted, bool takes_text, yomp_error *error) {
    if (host->world.level->hash == wanted->level_hash)
        return true;
    if (!*wanted->map || !stays_inside(wanted->map))
        return yomp_fail(error, "the server's map '%s' is not in its folder; start with the same one",
                         *wanted->map ? wanted->map : YOMP_TABLE_PATH);
    const char *name = yomp_intern(&host->names, wanted->map, strlen(wanted->map));
    bool is_new = host->map_table || name != host->map_name;
    if (!name || (takes_text && !borrow(host, YOMP_OF_MAP, &wanted->stated[YOMP_OF_MAP])))
        return yomp_out_of_memory(error);
    const yomp_value *table = host->map_table;
    const char *old_name = host->map_name;
    host->map_table = NULL;
    host->map_name = name;
    if ((is_new || takes_text) && !yomp_replace_rules(host, true, false, error)) {
        host->map_table = table;
        host->map_name = old_name;
        return !takes_text && blame(host, wanted, YOMP_OF_MAP, error);
    }
    if (host->world.level->hash == wanted->level_hash)
        return true;
    yomp_fail(error, "the map '%s' differs from the server's", name);
    return blame(host, wanted, YOMP_OF_MAP, error);
}

static bool match_kits(yomp_host *host, const manifest *wanted, bool takes_text, yomp_error *error) {
    for (const stated_kit *stated = wanted->kits.items; stated < wanted->kits.items + wanted->kits.count;
         stated++) {
        const char *ids[] = {stated->character, stated->weapon};
        for (int i = 0; i < YOMP_COUNT(ids); i++)
            if (is_table(ids[i]) ? !takes_text : !stays_inside(ids[i]))
                return yomp_fail(error, "the server uses a profile that is not in its folder%s",
                                 is_table(ids[i]) ? " (join with --accept-profiles to run it)" : "");
        const yomp_kit *kit = yomp_load_kit(host->world.rulebook, stated->character, stated->weapon, error);
        if (kit && kit->hash == stated->hash)
            continue;
        if (kit)
            yomp_fail(error, "'%s' with '%s' differs from the server's", kit->character, kit->weapon);
        return blame(host, wanted, YOMP_OF_PROFILES, error);
    }
    return true;
}

static bool match(yomp_host *host, const manifest *wanted, bool takes_text, yomp_error *error) {
    if (match_map(host, wanted, takes_text, error) && match_kits(host, wanted, takes_text, error))
        return true;
    if (takes_text)
        return (borrow(host, YOMP_OF_PROFILES, &wanted->stated[YOMP_OF_PROFILES]) ||
                yomp_out_of_memory(error)) &&
               yomp_replace_rules(host, false, true, error) && match_map(host, wanted, true, error) &&
               match_kits(host, wanted, true, error);
    return yomp_world_reload(&host->world, error) == YOMP_RELOAD_APPLIED &&
           match_map(host, wanted, false, error) && match_kits(host, wanted, false, error);
}

bool yomp_match_manifest(yomp_world *world, yomp_bytes bytes, bool takes_text, yomp_error *error) {
    manifest wanted = {0};
    bool matched = read_manifest(bytes, &wanted)
                       ? match((yomp_host *)world, &wanted, takes_text, error)
                       : yomp_fail(error, "the server's list of files cannot be read");
    yomp_free(wanted.kits.items);
    for (yomp_rules_part part = 0; part < YOMP_RULES_PARTS; part++)
        yomp_dossier_free(&wanted.stated[part]);
    return matched;
}
