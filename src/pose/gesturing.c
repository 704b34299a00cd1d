// Starts, fits and ends a figure's gestures.
#include "pose/figure.h"

/// Seconds.
#define FADE_OUT 0.3f
#define BORED_AFTER 7.0f
/// A share that falls back by more than this is a new start.
#define RESTARTED 1e-4f

enum { OF_BOREDOM = YOMP_MAX_SLOTS, OF_STANCE, OF_AIM };

const yomp_variants *yomp_variants_of(const yomp_sitter *sitter, const yomp_gesture *gesture) {
    const yomp_repertoire *repertoire = sitter->kit_for(sitter, gesture->weapon)->repertoire;
    for (int i = 0; i < repertoire->gestures.count; i++)
        if (repertoire->gestures.items[i].key == gesture->key)
            return repertoire->gestures.items[i].by[gesture->stance][gesture->aimed].count
                       ? &repertoire->gestures.items[i]
                       : NULL;
    return NULL;
}

float yomp_gesture_weight(const yomp_gesture *gesture) {
    float risen = gesture->fade > 0 ? smooth_between(0, gesture->fade, gesture->age) : 1;
    return risen * (1 - smooth_between(0, FADE_OUT, gesture->gone));
}

static yomp_gesture *playing_in(yomp_figure *figure, int slot) {
    for (int i = 0; i < figure->gesture_count; i++)
        if (figure->gestures[i].slot == slot && !figure->gestures[i].released)
            return &figure->gestures[i];
    return NULL;
}

static void release(yomp_figure *figure, int slot) {
    yomp_gesture *gesture = playing_in(figure, slot);
    if (gesture)
        gesture->released = true;
}

static void remove_gesture(yomp_figure *figure, int index) {
    memmove(&figure->gestures[index], &figure->gestures[index + 1],
            (size_t)(--figure->gesture_count - index) * sizeof(yomp_gesture));
    figure->gestures[figure->gesture_count] = (yomp_gesture){0};
}

static int faintest(const yomp_figure *figure) {
    int found = 0;
    for (int i = 1; i < figure->gesture_count; i++)
        found = figure->gestures[i].gone > figure->gestures[found].gone ? i : found;
    return found;
}

/// It plays at its clip's own rate. NULL if the layer has nothing for it.
static yomp_gesture *start(yomp_figure *figure, const yomp_variants *variants, int slot, int stance,
                           int choice) {
    const yomp_routine *routine = &variants->by[stance][figure->aiming];
    float fade = !routine->count || routine->entry->additive ? 0 : routine->entry->blend;
    release(figure, slot);
    if (!routine->count || !routine->regions)
        return NULL;
    if (figure->gesture_count == YOMP_MAX_GESTURES)
        remove_gesture(figure, faintest(figure));
    float seconds = routine->clips[choice % routine->count]->seconds;
    figure->gestures[figure->gesture_count] = (yomp_gesture){figure->shown,
                                                             variants->key,
                                                             .rate = 1 / max_float(seconds, FADE_OUT),
                                                             .fade = fade,
                                                             .slot = (uint8_t)slot,
                                                             .stance = (uint8_t)stance,
                                                             .aimed = figure->aiming,
                                                             .choice = (uint8_t)choice};
    return &figure->gestures[figure->gesture_count++];
}

static const yomp_phase_cue *cue_in(const yomp_sitter *sitter, const yomp_kit *shown,
                                    const yomp_running *running) {
    if (!running->phase)
        return NULL;
    int phase = running->phase - 1;
    if (shown != sitter->kit)
        phase = yomp_find_key(&shown->spaces[YOMP_PHASES], sitter->kit->spaces[YOMP_PHASES].keys[phase]);
    return phase >= 0 && shown->repertoire->cues[phase].gesture ? &shown->repertoire->cues[phase] : NULL;
}

static bool still_suits(const yomp_figure *figure, const yomp_gesture *gesture, const yomp_variants *variants,
                        int stance) {
    const yomp_routine *then = &variants->by[gesture->stance][gesture->aimed],
                       *now = &variants->by[stance][figure->aiming];
    return gesture->weapon == figure->shown && gesture->key == variants->key && then->count &&
           (variants->tumbles ||
            (now->count && now->clips[0] == then->clips[0] && now->regions == then->regions));
}

/// The seconds that a phase's part of a clip takes. An additive that is all of one phase is never hurried: it
/// runs on under the next, as the kicks of a fast gun do.
static float length_of(const yomp_routine *routine, const yomp_phase_cue *cue, const yomp_running *running) {
    bool runs_on = routine->count && routine->additive && cue->from == 0 && cue->to == 1;
    return runs_on ? max_float(running->length, routine->clips[0]->seconds) : running->length;
}

static void follow_action(yomp_figure *figure, const yomp_sitter *sitter, const yomp_sitting *sitting,
                          int slot) {
    const yomp_running *running = &sitter->activity->slots[slot];
    const yomp_phase_cue *cue = cue_in(sitter, sitter->kit_for(sitter, figure->shown), running);
    if (!cue || (figure->traversing && slot != YOMP_SLOT_FULL)) {
        release(figure, slot);
        return;
    }
    float length = length_of(&cue->gesture->by[sitter->body->stance][figure->aiming], cue, running);
    float elapsed = (float)(sitting->time - running->started);
    float passed = length > 0 ? clamp_float(elapsed / length, 0, 1) : 0;
    float share = lerp_float(cue->from, cue->to, passed);
    bool fitted = cue->to > 0;
    yomp_gesture *gesture = playing_in(figure, slot);
    // A phase about as short as a tick starts again with no fall in its share: it only fails to rise.
    float rise = gesture && length > running->length && passed < 1 ? gesture->rate * sitting->dt : 0;
    if (!gesture || !still_suits(figure, gesture, cue->gesture, sitter->body->stance) ||
        (fitted && share < gesture->share + rise - RESTARTED))
        gesture = start(figure, cue->gesture, slot, sitter->body->stance, 0);
    if (!gesture || !fitted)
        return;
    gesture->fitted = true;
    gesture->share = share;
    gesture->rate = length > 0 && passed < 1 ? (cue->to - cue->from) / length : 0;
}

static void react(yomp_figure *figure, const yomp_sitter *sitter, float dt, int stance_before) {
    const yomp_variants *reflexes = sitter->kit_for(sitter, figure->shown)->repertoire->gestures.items;
    const yomp_play *play = &figure->plays[figure->play_count - 1];
    bool still = !play->striding && sitter->body->mode == YOMP_ON_GROUND &&
                 !(sitter->activity->busy >> YOMP_SLOT_FULL & 1);
    if (figure->aiming != yomp_shows_aim(figure, sitter->body)) {
        figure->aiming = !figure->aiming;
        if (!sitter->activity->busy && !figure->traversing)
            start(figure, &reflexes[figure->aiming ? YOMP_RAISE : YOMP_LOWER], OF_AIM, play->stance, 0);
    }
    if (!still || play->stance != stance_before)
        release(figure, OF_STANCE);
    if (still && play->stance != stance_before && (stance_before == YOMP_STAND || play->stance == YOMP_STAND))
        start(figure, &reflexes[play->stance ? YOMP_DOWN : YOMP_UP], OF_STANCE, play->stance + stance_before,
              0);

    bool idle = still && play->stance == stance_before && !figure->aiming && !sitter->activity->busy &&
                yomp_state_of(sitter->kit, play)->kind == YOMP_IDLING;
    figure->bored = idle && !figure->gesture_count ? figure->bored + dt : 0;
    if (!idle)
        release(figure, OF_BOREDOM);
    // A crowd does not fidget in unison.
    if (figure->bored > BORED_AFTER + (float)(figure->id % 4)) {
        start(figure, &reflexes[YOMP_FIDGET], OF_BOREDOM, play->stance, figure->fidgets++);
        figure->bored = 0;
    }
}

/// The last of the later gestures that is fading in over all that this one plays, or NULL.
static const yomp_gesture *successor_of(const yomp_figure *figure, const yomp_sitter *sitter, int index,
                                        const yomp_routine *routine) {
    for (int i = figure->gesture_count - 1; i > index && !routine->additive; i--) {
        const yomp_gesture *later = &figure->gestures[i];
        const yomp_routine *over = &yomp_variants_of(sitter, later)->by[later->stance][later->aimed];
        if (later->slot == figure->gestures[index].slot && later->gone == 0 && !over->additive &&
            !(routine->regions & ~over->regions))
            return later;
    }
    return NULL;
}

/// False once it is over. One that is replaced stays until it is covered, or locomotion would show between
/// them.
static bool pass_time(yomp_figure *figure, const yomp_sitter *sitter, int index, float dt) {
    yomp_gesture *gesture = &figure->gestures[index];
    const yomp_variants *variants = yomp_variants_of(sitter, gesture);
    if (!variants)
        return false;
    const yomp_routine *routine = &variants->by[gesture->stance][gesture->aimed];
    const yomp_gesture *successor = successor_of(figure, sitter, index, routine);
    if (successor && successor->age >= successor->fade)
        return false;
    float share = gesture->share + (gesture->fitted && !gesture->released ? 0 : gesture->rate * dt);
    gesture->share = routine->entry->loop ? wrap_share(share) : min_float(share, 1);
    gesture->age += dt;
    // Each gets all the way in before it starts out.
    gesture->gone +=
        gesture->released && (gesture->gone > 0 || (!successor && gesture->age > gesture->fade + dt)) ? dt
                                                                                                      : 0;
    // A reflex gives way to the pose that it leads to as it nears its end.
    gesture->released |= gesture->slot >= YOMP_MAX_SLOTS && share + gesture->rate * FADE_OUT / 2 >= 1;
    return gesture->gone < FADE_OUT;
}

void yomp_step_gestures(yomp_figure *figure, const yomp_sitter *sitter, const yomp_sitting *sitting,
                        int stance) {
    react(figure, sitter, sitting->dt, stance);
    for (int slot = 0; slot < YOMP_MAX_SLOTS && (sitter->activity->busy || figure->gesture_count); slot++)
        follow_action(figure, sitter, sitting, slot);
    for (int i = figure->gesture_count; i-- > 0;)
        if (!pass_time(figure, sitter, i, sitting->dt))
            remove_gesture(figure, i);
}
