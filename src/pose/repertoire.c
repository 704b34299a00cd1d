// Makes a kit's repertoire: its weapon's model, its states, and then the rest by their own files.
#include "pose/repertoire.h"

static const char *const state_names[] = {"idle", "start", "move", "stop", "turn",
                                          "jump", "fall",  "land", NULL};

static const yomp_socket *require_socket(yomp_dresser *dresser, const char *name, const yomp_value *where) {
    yomp_guess guess = {.wrong = name};
    const yomp_socket *socket = yomp_find_socket(dresser->rig, name, &guess);
    if (!socket)
        yomp_fault(dresser->reader, where, "the rig '%s' has no socket '%s'%s", dresser->kit->rig->string,
                   name, yomp_guess_hint(&guess));
    return socket;
}

static void find_model(yomp_dresser *dresser, const yomp_puppet *armoury) {
    const yomp_value *name = dresser->kit->model.node;
    yomp_held_weapon *weapon = &dresser->repertoire->weapon;
    yomp_guess guess = {.wrong = name->string};
    weapon->node = -1;
    for (const yomp_rig *rig = dresser->rig; rig && weapon->node < 0; rig = armoury ? NULL : rig->fallback) {
        weapon->puppet = armoury ? armoury : rig->puppet;
        weapon->node = yomp_find_node(weapon->puppet, name->string, &guess);
    }
    if (weapon->node < 0)
        yomp_fault(dresser->reader, name, "%s has no node '%s'%s", armoury ? "model.file" : "the rig's model",
                   name->string, yomp_guess_hint(&guess));
}

static void hold_weapon(yomp_dresser *dresser, const yomp_puppet *armoury) {
    const yomp_weapon_model *model = &dresser->kit->model;
    yomp_held_weapon *weapon = &dresser->repertoire->weapon;
    weapon->side = model->hand ? YOMP_LEFT : YOMP_RIGHT;
    weapon->two_handed = !vec3_is_zero(model->grip);
    weapon->hand = require_socket(dresser, yomp_role_names[YOMP_HAND + weapon->side], dresser->kit->rig);
    if (model->holster)
        weapon->holster = require_socket(dresser, model->holster->string, model->holster);
    if (model->node)
        find_model(dresser, armoury);
    else if (model->file)
        yomp_fault(dresser->reader, model->file, "model.file needs a 'node' to draw");
}

static void resolve_state(yomp_dresser *dresser, const char *name, yomp_variants *state) {
    int kind = yomp_find_name(state_names, name, NULL);
    *state =
        (yomp_variants){name, yomp_key_of(name), .kind = kind < 0 ? YOMP_OTHER_STATE : (yomp_state_kind)kind};
    // A standing stop or turn would lift a crouching body; it does better with none.
    bool any_stance = kind < 0 || kind == YOMP_IDLING || kind == YOMP_JUMPING || kind == YOMP_FALLING;
    yomp_clip_use use = kind < 0 ? YOMP_AS_TRAVEL : kind == YOMP_TURNING ? YOMP_AS_TURN : YOMP_AS_IT_IS;
    for (int stance = 0; stance < YOMP_STANCES; stance++)
        for (int aimed = 0; aimed < YOMP_AIMS; aimed++) {
            yomp_routine *routine = &state->by[stance][aimed];
            *routine = yomp_resolve_routine(dresser, name, stance, aimed, use);
            // A state of the user's own may need its hands.
            if (kind < 0 && routine->count && (!routine->entry->of_weapon || routine->entry->fit))
                routine->cover = NULL, routine->covered = routine->grips = 0;
            if (!routine->count && stance && any_stance)
                *routine = state->by[stance - 1][aimed];
        }
}

static void resolve_states(yomp_dresser *dresser) {
    const yomp_kit *kit = dresser->kit;
    yomp_repertoire *repertoire = dresser->repertoire;
    resolve_state(dresser, state_names[YOMP_IDLING], &repertoire->idle);
    if (!repertoire->idle.by[YOMP_STAND]->count)
        yomp_fault(dresser->reader, kit->rig, "a character with a rig needs an 'idle' in its layer");
    repertoire->states = yomp_reader_take(dresser->reader, (size_t)kit->states.count, sizeof(yomp_variants));
    for (int i = 0; i < kit->states.count && !dresser->reader->failed; i++) {
        resolve_state(dresser, yomp_name_in(kit, YOMP_STATES, i), &repertoire->states[i]);
        if (repertoire->states[i].kind == YOMP_JUMPING)
            repertoire->jump = &repertoire->states[i];
    }
}

/// With no clips to follow, a blade makes a level cut at arm's length.
static void cut_blind(yomp_reader *reader, const yomp_kit *kit) {
    static const yomp_vec3 cut[] = {{0.7f, -0.3f, -0.6f}, {0, -0.3f, -1}, {-0.7f, -0.3f, -0.6f}};
    for (int i = 0; i < kit->spaces[YOMP_PHASES].count; i++) {
        yomp_blade *blade = kit->phases[i]->blade;
        yomp_vec3 *path = blade && !blade->path.count ? yomp_reader_take(reader, 1, sizeof cut) : NULL;
        if (path)
            blade->path = (yomp_path){memcpy(path, cut, sizeof cut), YOMP_COUNT(cut)};
    }
}

bool yomp_dress_kit(yomp_reader *reader, yomp_kit *kit, yomp_rig *rig, const yomp_puppet *armoury) {
    if (!rig) {
        cut_blind(reader, kit);
        return !reader->failed;
    }
    yomp_dresser dresser = {reader, kit, rig, yomp_reader_take(reader, 1, sizeof(yomp_repertoire))};
    if (!dresser.repertoire)
        return false;
    dresser.repertoire->rig = rig;
    dresser.repertoire->scale = kit->tuning.body.height / YOMP_FIGURE_HEIGHT;
    hold_weapon(&dresser, armoury);
    resolve_states(&dresser);
    for (int stance = 0; stance < YOMP_STANCES; stance++) {
        for (int aimed = 0; aimed < YOMP_AIMS; aimed++)
            yomp_make_blend_space(&dresser, stance, aimed);
        yomp_make_aim_grid(&dresser, stance);
    }
    yomp_make_gestures(&dresser);
    kit->repertoire = dresser.repertoire;
    kit->hash = yomp_mix(kit->hash) + rig->hash;
    return !reader->failed;
}
