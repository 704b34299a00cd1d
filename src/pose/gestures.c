// Gestures are what plays over locomotion: actions' clips, and the engine's own reflexes.
#include "pose/repertoire.h"

/// Seconds that a phase counts for when its length is not known until it starts.
#define USUAL_PHASE 0.3
/// Hips that come below this share of the legs' length have gone to the ground.
#define GROUND_LEVEL 0.5f

enum { BLADE_POINTS = 9 };

static unsigned regions_of(int part) {
    if (part == YOMP_WHOLE_BODY)
        return YOMP_ALL_REGIONS;
    return part == YOMP_UPPER_BODY ? YOMP_UPPER_REGIONS : 1u << (YOMP_ARM + part - YOMP_ONE_ARM);
}

static bool goes_to_ground(const yomp_rig *rig, const yomp_clip *clip) {
    for (int frame = 0; !clip->use && frame < clip->frames.count; frame++)
        if (yomp_get_local(yomp_frame_at(&clip->frames, frame), rig->roles[YOMP_HIPS]).translation.y <
            GROUND_LEVEL * rig->leg_length)
            return true;
    return false;
}

/// The weapon's entry comes before the character's, and then the one that is nearer in stance and in aim.
static const yomp_layer_entry *nearest_entry(const yomp_kit *kit, const char *name, int stance, bool aimed) {
    const yomp_layer_entry *found = NULL;
    for (int i = 0; i < 4; i++) {
        const yomp_layer_entry *entry =
            yomp_find_entry(kit, name, i < 2 ? stance : YOMP_STAND, i % 2 ? !aimed : aimed);
        if (entry && (!found || entry->of_weapon > found->of_weapon))
            found = entry;
    }
    return found;
}

static yomp_routine action_routine(yomp_dresser *dresser, const yomp_variants *gesture,
                                   const yomp_layer_entry *entry, int stance, int part) {
    bool borrowed = entry->stance != stance && !gesture->tumbles;
    bool additive = entry->additive || (borrowed && stance == YOMP_PRONE);
    yomp_routine routine = yomp_routine_of(dresser, entry, additive ? YOMP_AS_DIFFERENCE : YOMP_AS_IT_IS);
    routine.regions = regions_of(entry->body == YOMP_PART_OF_SLOT ? part : entry->body);
    if (borrowed || additive)
        routine.regions &= YOMP_UPPER_REGIONS;
    return routine;
}

/// A name that is no key of the layer is a clip's, and stands for an entry of its own.
static const yomp_layer_entry *entry_for_clip(yomp_dresser *dresser, const yomp_value *name) {
    yomp_layer_entry *entry = yomp_reader_take(dresser->reader, 1, sizeof *entry);
    yomp_value *copy = yomp_reader_take(dresser->reader, 1, sizeof *copy);
    if (!entry || !copy)
        return NULL;
    *copy = *name;
    // If a key plays it already, it is played in the same way.
    yomp_preset_record(yomp_find_field(&yomp_profile_record, "layer", NULL)->record, entry);
    for (int i = 0; i < dresser->kit->layer.count; i++)
        if (strcmp(dresser->kit->layer.items[i].names.items->string, name->string) == 0)
            *entry = dresser->kit->layer.items[i];
    entry->origin.name = entry->name = name->string;
    entry->stance = YOMP_STAND;
    entry->aimed = false;
    entry->names.items = copy;
    entry->names.count = 1;
    return entry;
}

static yomp_variants *add_gesture(yomp_repertoire *repertoire, const char *name, int part) {
    yomp_variants *gesture = &repertoire->gestures.items[repertoire->gestures.count++];
    *gesture = (yomp_variants){name, yomp_key_of(name) + (yomp_key)part, .kind = YOMP_OTHER_STATE};
    return gesture;
}

static bool is_a_key(const yomp_kit *kit, const char *name) {
    for (int i = 0; i < kit->layer.count; i++)
        if (strcmp(kit->layer.items[i].name, name) == 0)
            return true;
    return false;
}

static const yomp_variants *gesture_for(yomp_dresser *dresser, const yomp_action *action,
                                        const yomp_value *clip) {
    yomp_repertoire *repertoire = dresser->repertoire;
    const char *name = clip ? clip->string : action->rule.origin.name;
    int part = action->slot == YOMP_SLOT_FULL ? YOMP_WHOLE_BODY : YOMP_UPPER_BODY;
    for (int i = YOMP_REFLEXES; i < repertoire->gestures.count; i++)
        if (repertoire->gestures.items[i].key == yomp_key_of(name) + (yomp_key)part)
            return &repertoire->gestures.items[i];
    bool keyed = is_a_key(dresser->kit, name);
    if (!keyed && !clip)
        return NULL;
    const yomp_layer_entry *own = keyed ? NULL : entry_for_clip(dresser, clip);
    yomp_variants *gesture = add_gesture(repertoire, name, part);
    for (int i = 0; i < YOMP_STANCES * YOMP_AIMS; i++) {
        int stance = i / YOMP_AIMS;
        const yomp_layer_entry *entry = own ? own : nearest_entry(dresser->kit, name, stance, i % YOMP_AIMS);
        yomp_routine *routine = &gesture->by[stance][i % YOMP_AIMS];
        if (entry)
            *routine = action_routine(dresser, gesture, entry, stance, part);
        if (!i && routine->count && routine->regions == YOMP_ALL_REGIONS)
            gesture->tumbles = goes_to_ground(dresser->rig, routine->clips[0]);
    }
    return gesture;
}

static void add_reflexes(yomp_dresser *dresser) {
    static const char *const names[YOMP_REFLEXES] = {"fidget", "down", "up", "raise", "lower"};
    for (int reflex = 0; reflex < YOMP_REFLEXES; reflex++) {
        yomp_variants *gesture = add_gesture(dresser->repertoire, names[reflex], 0);
        for (int i = 0; i < YOMP_STANCES * YOMP_AIMS; i++) {
            int stance = i / YOMP_AIMS;
            bool of_aim = reflex == YOMP_RAISE || reflex == YOMP_LOWER;
            yomp_routine *routine = &gesture->by[stance][i % YOMP_AIMS];
            *routine =
                yomp_resolve_routine(dresser, names[reflex], stance, !of_aim && i % YOMP_AIMS, YOMP_AS_IT_IS);
            routine->regions = (of_aim ? YOMP_UPPER_REGIONS : YOMP_ALL_REGIONS) & ~routine->covered;
        }
    }
}

static double nominal_seconds(const yomp_phase *phase) {
    double seconds = 0;
    return !phase->seconds || yomp_is_constant(phase->seconds, &seconds) ? seconds : USUAL_PHASE;
}

/// Shares a clip out among the phases from `first` up to the next that names one, and returns that one.
static int share_out(yomp_dresser *dresser, const yomp_action *action, int first) {
    const yomp_phase *phases = action->phases.items;
    const yomp_variants *gesture = gesture_for(dresser, action, phases[first].clip);
    double total = 0, passed = 0;
    int end = first;
    do
        total += nominal_seconds(&phases[end++]);
    while (end < action->phases.count && !phases[end].clip);
    for (int i = first; i < end; i++) {
        yomp_phase_cue *cue = &dresser->repertoire->cues[action->first_phase + i];
        *cue = (yomp_phase_cue){gesture, .from = total > 0 ? (float)(passed / total) : 0};
        passed += nominal_seconds(&phases[i]);
        cue->to = total > 0 ? (float)(passed / total) : 0;
    }
    return end;
}

/// Returns the length of the path.
static float trace_hand(const yomp_dresser *dresser, const yomp_phase_cue *cue, const yomp_socket *hand,
                        int side, yomp_vec3 *path, yomp_vec3 *hilt) {
    const yomp_kit *kit = dresser->kit;
    yomp_vec3 below_eye = vec3(0, -kit->tuning.body.eye, 0);
    float length = 0, scale = dresser->repertoire->scale;
    for (int i = 0; i < BLADE_POINTS; i++) {
        yomp_matrix model[YOMP_MAX_JOINTS];
        yomp_place_clip(dresser->rig, cue->gesture->by[YOMP_STAND]->clips[0],
                        lerp_float(cue->from, cue->to, (float)i / (BLADE_POINTS - 1)), model);
        yomp_vec3 tip = matrix_point(&model[hand->joint], matrix_point(&hand->local, kit->model.tip));
        path[i] = vec3_add_scaled(below_eye, tip, scale);
        length += i ? vec3_length(vec3_sub(path[i], path[i - 1])) : 0;
        if (i == BLADE_POINTS / 2)
            *hilt = vec3_add_scaled(below_eye,
                                    matrix_origin(&model[dresser->rig->roles[YOMP_UPPER_ARM + side]]), scale);
    }
    return length;
}

/// With nothing in hand, the blade is whichever fist goes further.
static void bake_blade(yomp_dresser *dresser, const yomp_phase *phase, const yomp_phase_cue *cue) {
    static const char *const hands[] = {"hand_l", "hand_r"};
    const yomp_held_weapon *weapon = &dresser->repertoire->weapon;
    yomp_blade *blade = phase->blade;
    if (!cue->gesture || !cue->gesture->by[YOMP_STAND]->count || cue->gesture->by[YOMP_STAND]->additive) {
        yomp_fail_at(dresser->reader->error, blade->origin.path, blade->origin.line,
                     "the blade of the phase '%s' needs a 'path', or a clip that is not additive",
                     phase->name);
        dresser->reader->failed = true;
        return;
    }
    float longest = -1;
    for (int side = 0; side < YOMP_SIDES; side++) {
        const yomp_socket *hand = yomp_find_socket(dresser->rig, hands[side], NULL);
        yomp_vec3 *path = yomp_reader_take(dresser->reader, BLADE_POINTS, sizeof *path), hilt = {0};
        if (!path || !hand || (weapon->puppet && side != weapon->side))
            continue;
        float length = trace_hand(dresser, cue, hand, side, path, &hilt);
        if (length > longest)
            blade->path = (yomp_path){path, BLADE_POINTS}, blade->hilt = hilt, longest = length;
    }
}

void yomp_make_gestures(yomp_dresser *dresser) {
    const yomp_kit *kit = dresser->kit;
    yomp_repertoire *repertoire = dresser->repertoire;
    int phases = kit->spaces[YOMP_PHASES].count;
    repertoire->cues = yomp_reader_take(dresser->reader, (size_t)phases, sizeof(yomp_phase_cue));
    repertoire->gestures.items =
        yomp_reader_take(dresser->reader, (size_t)phases + YOMP_REFLEXES, sizeof(yomp_variants));
    if (dresser->reader->failed)
        return;
    add_reflexes(dresser);
    for (int i = 0; i < kit->actions.count; i++)
        for (int first = 0; first < kit->actions.items[i].phases.count;)
            first = share_out(dresser, &kit->actions.items[i], first);
    for (int i = 0; i < phases && !dresser->reader->failed; i++)
        if (kit->phases[i]->blade && !kit->phases[i]->blade->path.count)
            bake_blade(dresser, kit->phases[i], &repertoire->cues[i]);
}
