#include "lua/wardrobe.h"

#include "base/hash.h"
#include "lua/model_files.h"
#include "lua/sandbox.h"

/// Outfits that come and go before what none of them wore is thrown away.
enum { KEPT_FOR = 8 };
/// No hash that is looked for is even.
enum { RETIRED = 2 };

struct yomp_wardrobe {
    yomp_garment *garments;
    int outfits;
    uint64_t returns;
};

bool yomp_outfit_init(yomp_outfit *outfit, const yomp_outfit *other) {
    *outfit =
        (yomp_outfit){.wardrobe = other ? other->wardrobe : yomp_allocate_zeroed(1, sizeof(yomp_wardrobe))};
    if (outfit->wardrobe)
        outfit->wardrobe->outfits++;
    return outfit->wardrobe != NULL;
}

static void discard(yomp_garment *garment) {
    yomp_arena_free(&garment->puppet.arena);
    yomp_arena_free(&garment->rig.arena);
    yomp_arena_free(&garment->arena);
    yomp_free(garment);
}

void yomp_outfit_free(yomp_outfit *outfit) {
    yomp_wardrobe *wardrobe = outfit->wardrobe;
    if (!wardrobe)
        return;
    wardrobe->returns += outfit->garments.count > 0;
    wardrobe->outfits--;
    for (size_t i = 0; i < outfit->garments.count; i++) {
        outfit->garments.items[i]->wearers--;
        outfit->garments.items[i]->last_worn = wardrobe->returns;
    }
    for (yomp_garment **link = &wardrobe->garments; *link;) {
        yomp_garment *garment = *link;
        bool recent = !garment->kit && garment->last_worn + KEPT_FOR > wardrobe->returns;
        if (wardrobe->outfits && (garment->wearers || recent)) {
            link = &garment->next;
            continue;
        }
        *link = garment->next;
        discard(garment);
    }
    if (!wardrobe->outfits)
        yomp_free(wardrobe);
    yomp_free(outfit->garments.items);
    *outfit = (yomp_outfit){0};
}

/// The garment with this hash, or a new one that is in no wardrobe yet and has none.
static yomp_garment *look_for(yomp_outfit *outfit, yomp_reader *reader, uint64_t hash) {
    yomp_garment *garment = outfit->wardrobe->garments;
    while (garment && garment->hash != hash)
        garment = garment->next;
    if (YOMP_RESERVE(outfit->garments, outfit->garments.count + 1) &&
        (garment || (garment = yomp_allocate_zeroed(1, sizeof *garment)))) {
        garment->wanted_hash = hash;
        return garment;
    }
    reader->failed = !yomp_out_of_memory(reader->error);
    return NULL;
}

/// A new garment that could not be made is thrown away.
static bool put_on(yomp_outfit *outfit, yomp_garment *garment, bool made) {
    if (!made) {
        discard(garment);
        return false;
    }
    if (!garment->hash) {
        garment->hash = garment->wanted_hash;
        garment->next = outfit->wardrobe->garments;
        outfit->wardrobe->garments = garment;
    }
    for (size_t i = 0; i < outfit->garments.count; i++)
        if (outfit->garments.items[i] == garment)
            return true;
    outfit->garments.items[outfit->garments.count++] = garment;
    garment->wearers++;
    return true;
}

static bool evaluate(yomp_garment *garment, const yomp_source *source, yomp_error *error) {
    const yomp_source *copy =
        yomp_make_source(&garment->arena, source->path, source->text, source->size, error);
    garment->table = copy ? yomp_evaluate_source(copy, &yomp_profile_limits, &garment->arena, error) : NULL;
    return garment->table;
}

const yomp_value *yomp_take_table(yomp_outfit *outfit, yomp_reader *reader, const yomp_source *source) {
    uint64_t hash = yomp_hash(source->hash, source->path, strlen(source->path)) | 1;
    yomp_garment *garment = look_for(outfit, reader, hash);
    bool taken =
        garment && put_on(outfit, garment, garment->hash || evaluate(garment, source, reader->error));
    return taken ? garment->table : NULL;
}

const yomp_value *yomp_take_merged(yomp_outfit *outfit, yomp_reader *reader, yomp_content_kind kind,
                                   const yomp_value *parent, const yomp_value *child) {
    const void *parts[] = {parent, child};
    yomp_garment *garment = look_for(outfit, reader, yomp_hash(kind, parts, sizeof parts) | 1);
    if (garment && !garment->hash) {
        yomp_arena *outer = reader->arena;
        reader->arena = &garment->arena;
        // A weapon's scales are of the character's numbers, so they wait until it has one.
        garment->table = yomp_merge(reader, kind == YOMP_RIGS ? &yomp_rig_record : &yomp_profile_record,
                                    parent, child, kind == YOMP_CHARACTERS);
        reader->arena = outer;
    }
    return garment && put_on(outfit, garment, garment->hash || !reader->failed) ? garment->table : NULL;
}

yomp_garment *yomp_look_for_kit(yomp_outfit *outfit, yomp_reader *reader, const yomp_profile *character,
                                const yomp_profile *weapon) {
    const void *parts[] = {reader->names, character->id, character->table, weapon->id, weapon->table};
    return look_for(outfit, reader, yomp_hash(0, parts, sizeof parts) | 1);
}

const yomp_kit *yomp_wear_kit(yomp_outfit *outfit, yomp_garment *garment) {
    // Its rig may have taken the room that was made for it.
    bool has_room = YOMP_RESERVE(outfit->garments, outfit->garments.count + 1);
    if (!has_room && garment->hash)
        return NULL;
    return put_on(outfit, garment, has_room && garment->kit) ? garment->kit : NULL;
}

void yomp_retire_kit(yomp_garment *garment) {
    garment->hash = RETIRED;
}

const yomp_puppet *yomp_take_puppet(yomp_outfit *outfit, yomp_reader *reader, yomp_files *files,
                                    const yomp_value *name) {
    yomp_model_file file;
    yomp_error error;
    yomp_search found = yomp_open_model(&file, files, name->source->path, name->string, &error);
    yomp_garment *garment = found == YOMP_FOUND ? look_for(outfit, reader, file.hash | 1) : NULL;
    bool taken = garment &&
                 put_on(outfit, garment, garment->hash || yomp_load_puppet(&file, &garment->puppet, &error));
    yomp_close_model(&file);
    if (found == YOMP_NOT_FOUND)
        yomp_fault(reader, name, "%s", error.message);
    else if (!taken && !reader->failed)
        reader->failed = !yomp_fail(reader->error, "%s", error.message);
    return taken ? &garment->puppet : NULL;
}

yomp_rig *yomp_take_rig(yomp_outfit *outfit, yomp_reader *reader, yomp_files *files, const yomp_rig_def *def,
                        uint64_t hash, yomp_rig *fallback) {
    const yomp_puppet *puppets[YOMP_MAX_CLIP_FILES + 1];
    hash = yomp_mix(hash) + (fallback ? fallback->hash : 0);
    for (int i = 0; i <= (def->clip_files ? def->clip_files->item_count : 0); i++) {
        puppets[i] =
            yomp_take_puppet(outfit, reader, files, i ? &def->clip_files->children[i - 1] : def->model);
        if (!puppets[i])
            return NULL;
        hash = (yomp_mix(hash) + puppets[i]->hash) | 1;
    }
    yomp_garment *garment = look_for(outfit, reader, hash);
    if (!garment || !put_on(outfit, garment,
                            garment->hash || yomp_make_rig(&garment->rig, reader, def, puppets, fallback)))
        return NULL;
    garment->rig.hash = hash;
    return &garment->rig;
}
