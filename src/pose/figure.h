// A figure is the state behind a pose: what is playing, where the feet are planted, and all that eases. The
// tick keeps it only for characters that someone draws, and no rule reads it. It names things by key, so it
// outlives a reload as it is. Vectors are along the body's axes, from its feet, unless they say otherwise.
#ifndef YOMP_POSE_FIGURE_H
#define YOMP_POSE_FIGURE_H

#include "action/action.h"
#include "anim/graph.h"
#include "base/spring.h"
#include "pose/repertoire.h"

enum { YOMP_MAX_PLAYS = 6, YOMP_MAX_GESTURES = 6 };

/// One spell of locomotion. Any change of state, layer or stance starts another, which fades in over the
/// rest.
typedef struct yomp_play {
    yomp_key weapon, state;
    float time;      ///< In its state.
    float age, fade; ///< Seconds since it started, and until it has the feet to itself.
    float lag;       ///< How many times as long the rest of the body takes.
    float phase;     ///< Of the stride, the stroke, the turn or the flight.
    float rate;
    yomp_flat_spring velocity; ///< As the figure faces.
    yomp_spring effort;        ///< The speed that its body shows, which lags that of its feet.
    // What its clip is chosen by, as the state began.
    float way_x, way_z;
    float lead;   ///< 1 for the left foot, -1 for the right.
    float amount; ///< The angle of a turn, the speed of a take-off or a landing, or the way to a ledge.
    uint8_t stance, striding;
    uint8_t heading; ///< The nearest of a blend space's.
    uint8_t follows; ///< The body; or else it coasts.
} yomp_play;

typedef struct yomp_gesture {
    yomp_key weapon, key;
    float share, rate;
    float age, fade;
    float gone;   ///< Seconds since it began to fade out.
    uint8_t slot; ///< An action's, or past those a reflex.
    uint8_t stance, aimed, choice;
    uint16_t fitted; ///< Its action sets its share.
    uint16_t released;
} yomp_gesture;

typedef struct yomp_foot {
    yomp_footprint print;  ///< Where it is, over level ground.
    yomp_flat_spring slip; ///< From where the clips have it.
    float skid_x, skid_z;  ///< Its velocity over the ground.
    yomp_spring twist;
    yomp_spring floor;      ///< The height that its ball moves over.
    float ground;           ///< What is really there.
    yomp_flat_spring slope; ///< The ground's normal.
    float step;             ///< How far it is through a step that no clip has; 0 for none.
} yomp_foot;

/// Part of a snapshot, but not of the hash: plain bytes, with no padding. Zero has not been stepped yet.
typedef struct yomp_figure {
    yomp_id id;
    uint8_t play_count, gesture_count, aiming, fidgets;
    yomp_key shown, stowed; ///< The weapon in hand, and the one before it.
    float grasp;            ///< How far they have changed places.
    float clock, bored;     ///< Seconds, and those spent idle.
    yomp_vec3 velocity;     ///< On the last tick.
    yomp_spring yaw, gaze, pitch, aim, peek;
    yomp_flat_spring momentum, lean;
    yomp_spring sink; ///< Of the hips.
    float sag;        ///< What the feet have needed of that.
    float climb;      ///< The rate of climb that the hips have taken up.
    // In water, on a wall or over a ledge.
    uint32_t traversing;
    float slung;              ///< How far the weapon has been put away for it.
    yomp_spring tilt, raised; ///< Degrees that it leans back by, and then metres.
    yomp_flat_spring shifted;
    yomp_vec3 detour; ///< From the capsule's path over a ledge to the clip's.
    yomp_quat roll;   ///< With no rig, all that is kept.
    yomp_foot feet[YOMP_SIDES];
    yomp_play plays[YOMP_MAX_PLAYS]; ///< The oldest first.
    yomp_gesture gestures[YOMP_MAX_GESTURES];
} yomp_figure;

/// The character that a figure shows.
typedef struct yomp_sitter {
    const yomp_kit *kit; ///< With a repertoire.
    const yomp_body *body;
    const yomp_animation *animation;
    const yomp_activity *activity;
    yomp_key wanted; ///< The weapon that it has asked for.
    const yomp_key *weapons;
    int weapon_count;
    /// The same character's kit for another weapon, or `kit` if there is none.
    const yomp_kit *(*kit_for)(const struct yomp_sitter *sitter, yomp_key weapon);
} yomp_sitter;

/// What a tick did to it.
typedef struct yomp_sitting {
    float dt;
    double time;
    yomp_vec3 travel; ///< Over the ground.
    float gaze, pitch;
    /// Finds what could be stood on within `reach` above or below a point. May be NULL.
    bool (*find_ground)(const yomp_sitter *sitter, yomp_vec3 at, float reach, float *height,
                        yomp_vec3 *normal);
    yomp_vec3 wish, flow; ///< The way that a swimmer wants to go, and the water's velocity.
} yomp_sitting;

/// One clip's part in a pose.
typedef struct yomp_strand {
    const yomp_routine *routine;
    const yomp_clip *clip;
    float share, weight;
    unsigned regions;
} yomp_strand;

/// What a figure's plays and gestures come to.
typedef struct yomp_mixture {
    const yomp_repertoire *repertoire; ///< Of the weapon shown.
    yomp_strand strands[YOMP_MAX_SAMPLES];
    yomp_strand gestures[YOMP_MAX_GESTURES]; ///< Each over those before it.
    float legs[YOMP_MAX_GESTURES];           ///< The weight of each in the legs.
    int strand_count, gesture_count;
    yomp_footprint feet[YOMP_SIDES]; ///< In the rig's space.
    float turn;                      ///< Of the hips, in degrees.
    float stoop;                     ///< Of a chest that was posed for standing still.
    float dip;                       ///< Metres, from a landing.
    float stances[YOMP_STANCES], striding, calm;
    float stepping; ///< As `striding`, but of the feet, which change over sooner.
    float traversing, clinging;
    yomp_vec3 wrists[YOMP_SIDES]; ///< On a wall they are blended as points, like the feet. Times `clinging`.
    float own_legs;               ///< What gestures leave of the locomotion's.
    bool tumbling;
    /// By the hand that holds the weapon: how firmly the other is kept to the grip, and where that is.
    float grips[YOMP_SIDES];
    yomp_vec3 grip_points[YOMP_SIDES];
} yomp_mixture;

// ---- figure.c

void yomp_step_figure(yomp_figure *figure, const yomp_sitter *sitter, const yomp_sitting *sitting);
// ---- plays.c and gesturing.c

void yomp_step_plays(yomp_figure *figure, const yomp_sitter *sitter, float dt);
/// The state of a play, or the idle if its kit has no such state.
const yomp_variants *yomp_state_of(const yomp_kit *kit, const yomp_play *play);
/// Of the body in a play, and of its feet, against those before it.
float yomp_body_weight(const yomp_play *play);
float yomp_feet_weight(const yomp_play *play);

/// `stance` is the one shown on the last tick.
void yomp_step_gestures(yomp_figure *figure, const yomp_sitter *sitter, const yomp_sitting *sitting,
                        int stance);
/// NULL if a reload has taken it away.
const yomp_variants *yomp_variants_of(const yomp_sitter *sitter, const yomp_gesture *gesture);
float yomp_gesture_weight(const yomp_gesture *gesture);

// ---- traversal.c and ledge.c

/// The clips of a play that is fitted to water, a wall or a ledge, or else NULL.
const yomp_routine *yomp_traversal_of(const yomp_kit *kit, const yomp_play *play);
/// Moves the newest play on if it is such a one, and places the figure to suit.
void yomp_step_traversal(yomp_figure *figure, const yomp_sitter *sitter, const yomp_sitting *sitting);
/// Of one of its clips, in water or on a wall. Negative for one that plays backward.
float yomp_stroke_weight(const yomp_kit *kit, const yomp_routine *routine, const yomp_play *play, int index);
/// False unless it is swimming somewhere.
bool yomp_find_swimming_yaw(const yomp_sitter *sitter, const yomp_sitting *sitting, float *yaw);
/// Sets the play's phase by the body's mantle, and returns the way from the capsule to the figure.
yomp_vec3 yomp_follow_ledge(yomp_play *play, const yomp_clip *clip, const yomp_sitter *sitter,
                            const yomp_sitting *sitting);

// ---- mixture.c, feet.c, posture.c and portrait.c

void yomp_mix_figure(const yomp_figure *figure, const yomp_sitter *sitter, yomp_mixture *mixture);
/// Plants the feet, finds the ground under them, and lowers the hips to suit.
void yomp_step_feet(yomp_figure *figure, const yomp_sitter *sitter, const yomp_sitting *sitting,
                    const yomp_mixture *mixture, bool first);
void yomp_pose_locally(const yomp_figure *figure, const yomp_sitter *sitter, yomp_quad *pose,
                       float *grip_weight);
/// `pose->joints` must have room for the rig's.
void yomp_pose_figure(const yomp_figure *figure, const yomp_sitter *sitter, yomp_pose *pose);

static inline yomp_vec3 yomp_displacement(const yomp_figure *figure) {
    return vec3_add(figure->detour,
                    vec3(figure->shifted.x.value, figure->raised.value, figure->shifted.z.value));
}

static inline bool yomp_is_displaced(const yomp_figure *figure) {
    return figure->tilt.value != 0 || !vec3_is_zero(yomp_displacement(figure));
}

/// A traversal takes both hands.
static inline bool yomp_shows_aim(const yomp_figure *figure, const yomp_body *body) {
    return body->aiming && !figure->traversing;
}

/// The unit vector whose x and z the spring holds.
static inline yomp_vec3 yomp_normal_of(const yomp_flat_spring *spring) {
    yomp_vec3 across = vec3_limit(spring_value(spring), 0.95f);
    return vec3(across.x, sqrtf(1 - vec3_dot(across, across)), across.z);
}

/// Its own, across the up axis: an action that carries the body has its own legs.
static inline yomp_vec3 yomp_own_velocity(const yomp_body *body) {
    return vec3_flat(body->velocity);
}

#endif
