// A repertoire is a kit's layer resolved against a rig: for all that a character can do, the clips that show
// it.
#ifndef YOMP_POSE_REPERTOIRE_H
#define YOMP_POSE_REPERTOIRE_H

#include "pose/clip.h"
#include "rules/facts.h"

enum { YOMP_HEADINGS = 8, YOMP_AIMS = 2 };
#define YOMP_HEADING_GAP (360.0f / YOMP_HEADINGS)

/// The clips of one entry, after fallbacks. With none, `count` is 0.
typedef struct yomp_routine {
    const yomp_layer_entry *entry;
    const yomp_clip **clips;
    int count;
    unsigned regions;                 ///< That play them.
    const struct yomp_routine *cover; ///< An idle that plays over `covered`.
    unsigned covered;
    bool additive;
    bool grips; ///< Its hands hold the weapon, so the other can be kept to the grip.
} yomp_routine;

/// One clip's part in going one way at one speed.
typedef struct yomp_cycle {
    const yomp_clip *clip;
    float weight;
    float turn; ///< Degrees that its hips and feet are turned by.
    bool reversed;
} yomp_cycle;

typedef struct yomp_blend_point {
    const yomp_routine *routine;
    yomp_cycle cycles[2];
    yomp_pace pace;
    float straddle;
} yomp_blend_point;

/// Speed by direction. Headings go round to the left from straight ahead, each with its points slowest first.
typedef struct yomp_blend_space {
    yomp_routine gaits[YOMP_GAITS];
    yomp_blend_point points[YOMP_HEADINGS][YOMP_GAITS];
    int counts[YOMP_HEADINGS];
} yomp_blend_space;

typedef struct yomp_aim_pose {
    float yaw, pitch;
    int row;
    yomp_frames difference;
} yomp_aim_pose;

/// By row, from the lowest, and then by yaw.
typedef YOMP_LIST(yomp_aim_pose) yomp_aim_grid;

/// What the engine makes of a state, by its name.
typedef enum yomp_state_kind {
    YOMP_IDLING,
    YOMP_STARTING,
    YOMP_MOVING,
    YOMP_STOPPING,
    YOMP_TURNING,
    YOMP_JUMPING,
    YOMP_FALLING,
    YOMP_LANDING,
    YOMP_OTHER_STATE
} yomp_state_kind;

/// The routines of one name.
typedef struct yomp_variants {
    const char *name;
    yomp_key key;
    yomp_state_kind kind;
    bool tumbles; ///< It takes the body down to the ground.
    yomp_routine by[YOMP_STANCES][YOMP_AIMS];
} yomp_variants;

/// The stretch of a gesture that a phase plays.
typedef struct yomp_phase_cue {
    const yomp_variants *gesture; ///< NULL for none.
    float from, to;               ///< Both 0 where the phases have no length, and the clip takes its own.
} yomp_phase_cue;

/// The gestures that the engine starts by itself. They come first in a repertoire.
typedef enum yomp_reflex {
    YOMP_FIDGET,
    YOMP_DOWN,
    YOMP_UP,
    YOMP_RAISE,
    YOMP_LOWER,
    YOMP_REFLEXES
} yomp_reflex;

typedef struct yomp_held_weapon {
    const yomp_puppet *puppet; ///< NULL if there is nothing to draw.
    int node, side;
    const yomp_socket *hand, *holster; ///< The second may be NULL.
    bool two_handed;
} yomp_held_weapon;

typedef struct yomp_repertoire {
    const yomp_rig *rig;
    float scale; ///< Of the character, against the rig.
    yomp_held_weapon weapon;
    yomp_variants idle, *states;
    const yomp_variants *jump; ///< NULL if the graph has no such state.
    yomp_blend_space spaces[YOMP_STANCES][YOMP_AIMS];
    yomp_aim_grid grids[YOMP_STANCES];
    YOMP_LIST(yomp_variants) gestures;
    yomp_phase_cue *cues; ///< By phase.
} yomp_repertoire;

// ---- repertoire.c

/// Gives a kit its repertoire, its paces and its blades' paths, in the reader's arena. `rig` may be NULL, and
/// so may `armoury`, which is the file that the weapon's model names.
bool yomp_dress_kit(yomp_reader *reader, yomp_kit *kit, yomp_rig *rig, const yomp_puppet *armoury);

// ---- routine.c

typedef struct yomp_dresser {
    yomp_reader *reader;
    yomp_kit *kit;
    yomp_rig *rig;
    yomp_repertoire *repertoire;
} yomp_dresser;

const yomp_layer_entry *yomp_find_entry(const yomp_kit *kit, const char *name, int stance, bool aimed);
/// An entry's clips as they are. A missing one is a fault. They travel only if it has a `fit`.
yomp_routine yomp_routine_of(yomp_dresser *dresser, const yomp_layer_entry *entry, yomp_clip_use use);
/// The routine for a name in one stance, aimed or else not, and covered if it was made for other hands.
yomp_routine yomp_resolve_routine(yomp_dresser *dresser, const char *name, int stance, bool aimed,
                                  yomp_clip_use use);

// ---- blend_space.c

void yomp_make_blend_space(yomp_dresser *dresser, int stance, bool aimed);
/// Whether the legs would cross in a blend of two headings.
bool yomp_headings_clash(const yomp_blend_space *space, int a, int b);

// ---- aim_offset.c

void yomp_make_aim_grid(yomp_dresser *dresser, int stance);
/// Adds up to four samples that look toward `*yaw` and `*pitch`, and leaves in those what they fall short by.
int yomp_sample_aim(const yomp_aim_grid *grid, float *yaw, float *pitch, float weight, yomp_sample *samples);

// ---- gestures.c

/// Resolves the reflexes and every phase's clip, and bakes the blades that have no path.
void yomp_make_gestures(yomp_dresser *dresser);

// ---- fallbacks.c

/// One line for each fallback that the repertoire uses.
void yomp_list_fallbacks(const yomp_kit *kit, yomp_text *lines);

static inline float yomp_clip_speed(const yomp_clip *clip) {
    return vec3_length(vec3_flat(clip->velocity));
}

#endif
