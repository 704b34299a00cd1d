// Models, rigs and what profiles return are slow to make and never change, so they are kept by their content:
// across reloads, and among the worlds of one thread.
#ifndef YOMP_LUA_WARDROBE_H
#define YOMP_LUA_WARDROBE_H

#include "lua/files.h"
#include "pose/rig.h"
#include "rules/kit.h"

/// A model, a rig, a profile's table or a kit. One that is made from others is known by their addresses: it
/// is never worn without them, so it never outlasts them.
typedef struct yomp_garment {
    struct yomp_garment *next;
    uint64_t hash; ///< Odd; 0 until it is in a wardrobe.
    uint64_t wanted_hash;
    int wearers;
    uint64_t last_worn;
    yomp_puppet puppet;
    yomp_rig rig;
    yomp_arena arena;
    const yomp_value *table;
    const yomp_kit *kit;
    const void *kit_rig, *kit_armoury; ///< What it was dressed with.
} yomp_garment;

typedef struct yomp_wardrobe yomp_wardrobe;

/// What one set of rules has taken from a wardrobe. Whoever takes a rig takes its models too.
typedef struct yomp_outfit {
    yomp_wardrobe *wardrobe;
    YOMP_ARRAY(yomp_garment *) garments;
} yomp_outfit;

/// An empty outfit from the wardrobe of `other`, or from a new one if that is NULL. False when memory runs
/// out.
bool yomp_outfit_init(yomp_outfit *outfit, const yomp_outfit *other);
/// The wardrobe goes with its last outfit.
void yomp_outfit_free(yomp_outfit *outfit);

/// What a profile's text returns, with a source of its own. NULL on a fault.
const yomp_value *yomp_take_table(yomp_outfit *outfit, yomp_reader *reader, const yomp_source *source);
/// yomp_merge, of two tables that are in the outfit. NULL on a fault.
const yomp_value *yomp_take_merged(yomp_outfit *outfit, yomp_reader *reader, yomp_content_kind kind,
                                   const yomp_value *parent, const yomp_value *child);

/// A kit holds its world's names, so it is kept only from one of that world's outfits to the next. This gives
/// the garment for a pair of profiles, whose `kit` is NULL if it is new. NULL when memory runs out.
yomp_garment *yomp_look_for_kit(yomp_outfit *outfit, yomp_reader *reader, const yomp_profile *character,
                                const yomp_profile *weapon);
/// Follow that with one of these. Wearing one that has no kit throws it away, and gives NULL.
const yomp_kit *yomp_wear_kit(yomp_outfit *outfit, yomp_garment *garment);
/// It is never found again.
void yomp_retire_kit(yomp_garment *garment);

/// The model that a profile names. NULL on a fault.
const yomp_puppet *yomp_take_puppet(yomp_outfit *outfit, yomp_reader *reader, yomp_files *files,
                                    const yomp_value *name);
/// `hash` is that of the profile's text, and `fallback` is in the outfit already. NULL on a fault.
yomp_rig *yomp_take_rig(yomp_outfit *outfit, yomp_reader *reader, yomp_files *files, const yomp_rig_def *def,
                        uint64_t hash, yomp_rig *fallback);

#endif
