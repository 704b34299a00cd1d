// From a name, a stance and an aim to clips, by way of the layer's fallbacks.
#include "pose/repertoire.h"

const yomp_layer_entry *yomp_find_entry(const yomp_kit *kit, const char *name, int stance, bool aimed) {
    const yomp_layer_entry *found = NULL;
    // `crouch` and `crouch_walk` are one key, and of those the weapon's wins.
    for (int i = 0; i < kit->layer.count; i++) {
        const yomp_layer_entry *entry = &kit->layer.items[i];
        if (entry->stance == stance && entry->aimed == aimed && strcmp(entry->name, name) == 0 &&
            (!found || entry->of_weapon))
            found = entry;
    }
    return found;
}

static const yomp_clip *require_clip(yomp_dresser *dresser, const yomp_value *name, yomp_clip_use use) {
    yomp_guess guess = {.wrong = name->string};
    const yomp_clip *clip = yomp_clip_named(dresser->rig, name->string, use, &guess);
    if (!clip && yomp_has_clip(dresser->rig, name->string))
        yomp_fault(dresser->reader, name, "the clip '%s' cannot be read: out of memory", name->string);
    else if (!clip)
        yomp_fault(dresser->reader, name, "the rig '%s' has no clip '%s'%s", dresser->kit->rig->string,
                   name->string, yomp_guess_hint(&guess));
    else if (use == YOMP_AS_CYCLE && !(clip->evidence && yomp_clip_speed(clip) > 0))
        yomp_fault(
            dresser->reader, name,
            "the clip '%s' has no speed to measure: it needs root motion, a twin with it, or planted feet",
            clip->name);
    return clip;
}

yomp_routine yomp_routine_of(yomp_dresser *dresser, const yomp_layer_entry *entry, yomp_clip_use use) {
    yomp_routine routine = {entry, .regions = YOMP_ALL_REGIONS, .additive = use == YOMP_AS_DIFFERENCE};
    if (!entry)
        return routine;
    if (use == YOMP_AS_TRAVEL && entry->fit == YOMP_FIT_TIME)
        use = YOMP_AS_IT_IS;
    routine.clips = yomp_reader_take(dresser->reader, (size_t)entry->names.count, sizeof(yomp_clip *));
    for (int i = 0; i < entry->names.count && !dresser->reader->failed; i++)
        routine.clips[i] = require_clip(dresser, &entry->names.items[i], use);
    routine.count = dresser->reader->failed ? 0 : entry->names.count;
    return routine;
}

/// The weapon's own idle that best shows how it is held. Arms that suit standing would be in the ground,
/// prone.
static const yomp_layer_entry *find_hold(const yomp_kit *kit, int stance, bool aimed) {
    for (int aim = aimed; aim >= 0; aim--)
        for (int from = stance; from >= (stance == YOMP_PRONE ? stance : YOMP_STAND); from--) {
            const yomp_layer_entry *idle = yomp_find_entry(kit, "idle", from, aim);
            if (idle && (idle->of_weapon || aim))
                return idle;
        }
    return NULL;
}

yomp_routine yomp_resolve_routine(yomp_dresser *dresser, const char *name, int stance, bool aimed,
                                  yomp_clip_use use) {
    const yomp_layer_entry *entry = yomp_find_entry(dresser->kit, name, stance, aimed);
    const yomp_layer_entry *hold = find_hold(dresser->kit, stance, aimed);
    const yomp_held_weapon *weapon = &dresser->repertoire->weapon;
    yomp_routine routine =
        yomp_routine_of(dresser, entry ? entry : yomp_find_entry(dresser->kit, name, stance, false), use);
    entry = routine.entry;
    routine.grips = hold || (entry && entry->of_weapon);
    if (!entry || !hold || (entry->of_weapon >= hold->of_weapon && entry->aimed >= hold->aimed))
        return routine;
    yomp_routine *cover = yomp_reader_take(dresser->reader, 1, sizeof *cover);
    if (cover)
        *cover = yomp_routine_of(dresser, hold, YOMP_AS_IT_IS);
    routine.cover = cover;
    routine.covered =
        weapon->two_handed || hold->aimed ? YOMP_UPPER_REGIONS : 1u << (YOMP_ARM + weapon->side);
    return routine;
}
