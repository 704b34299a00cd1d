// The names that the engine gives to profiles.
#include "rules/facts.h"

const char *const yomp_stance_names[] = {"stand", "crouch", "prone", NULL};
const char *const yomp_gait_names[] = {"walk", "jog", "sprint", NULL};
const char *const yomp_mode_names[] = {"ground", "air", "climb", "swim", NULL};
const char *const yomp_zone_names[] = {"body", "head", "legs", NULL};
const char *const yomp_cue_names[] = {"press", "hold", "release", "event", NULL};
const char *const yomp_gate_names[] = {"sprint", "jump",  "aim",  "crouch", "prone",
                                       "lean",   "climb", "hurt", NULL};

const char *const yomp_button_names[] = {
    "jump",   "sprint", "walk",  "crouch", "prone", "aim",      "lean_left", "lean_right", "steady", "fire",
    "reload", "melee",  "block", "dodge",  "climb", "interact", "throw",     "use",        NULL};

const char *const yomp_event_names[] = {
    "jump", "land",   "noise",  "refused",     "interrupted", "equipped",    "picked_up", "dropped",
    "hit",  "evaded", "impact", "blast",       "interact",    "hook_failed", "footstep",  "crushed",
    "fell", "enter",  "exit",   "first_enter", "last_exit",   NULL};

_Static_assert(YOMP_COUNT(yomp_button_names) == YOMP_STOCK_BUTTONS + 1, "a name for each stock button");
_Static_assert(YOMP_COUNT(yomp_event_names) == YOMP_ENGINE_EVENTS + 1, "a name for each engine event");
_Static_assert(YOMP_COUNT(yomp_gate_names) == YOMP_ENGINE_GATES + 1, "a name for each engine gate");

// clang-format off
const yomp_fact_info yomp_fact_table[YOMP_FACT_COUNT] = {
    [YOMP_FACT_GROUNDED] = {"grounded", YOMP_TRUTH, "Standing on something.", NULL},
    [YOMP_FACT_MOVING] = {"moving", YOMP_TRUTH, "`speed` is over 0.1 m/s.", NULL},
    [YOMP_FACT_HAS_INPUT] = {"has_input", YOMP_TRUTH, "The move input is not zero, and not locked.", NULL},
    [YOMP_FACT_SPRINTING] = {"sprinting", YOMP_TRUTH, "The gait is `sprint`.", NULL},
    [YOMP_FACT_AIMING] = {"aiming", YOMP_TRUTH, "Aim is held, and allowed.", NULL},
    [YOMP_FACT_JUMPED] = {"jumped", YOMP_TRUTH, "A jump began on this tick.", NULL},
    [YOMP_FACT_LANDED] = {"landed", YOMP_TRUTH, "It came down on this tick.", NULL},
    [YOMP_FACT_TOUCHING_WALL] = {"touching_wall", YOMP_TRUTH, "Its last move met a wall or a steep slope.", NULL},
    [YOMP_FACT_SWITCHING] = {"switching", YOMP_TRUTH, "The weapon asked for is not the one in hand.", NULL},
    [YOMP_FACT_WEAPON_CHOSEN] = {"weapon_chosen", YOMP_TRUTH, "The weapon asked for changed on this tick.", NULL},
    [YOMP_FACT_ANCHORED] = {"anchored", YOMP_TRUTH, "The last `anchor` effect met the level.", NULL},
    [YOMP_FACT_SWIMMING] = {"swimming", YOMP_TRUTH, "The mode is `swim`.", NULL},
    [YOMP_FACT_CLIMBING] = {"climbing", YOMP_TRUTH, "Holding on to a wall or a ladder.", NULL},
    [YOMP_FACT_MANTLING] = {"mantling", YOMP_TRUTH, "Getting onto a ledge. The mode is `climb`.", NULL},
    [YOMP_FACT_VAULTING] = {"vaulting", YOMP_TRUTH, "Going over an obstacle. So it is here.", NULL},
    [YOMP_FACT_AIRBORNE] = {"airborne", YOMP_TRUTH, "The mode is `air`.", NULL},
    [YOMP_FACT_HAS_FOCUS] = {"has_focus", YOMP_TRUTH, "A marker or a dropped weapon is in focus.", NULL},
    [YOMP_FACT_SPEED] = {"speed", YOMP_QUANTITY, "Across the up axis, without a conveyor's, in m/s.", NULL},
    [YOMP_FACT_VERTICAL_SPEED] = {"vertical_speed", YOMP_QUANTITY, "Along the up axis, in m/s.", NULL},
    [YOMP_FACT_WISHED_SPEED] = {"wished_speed", YOMP_QUANTITY, "What the input asks for, in m/s.", NULL},
    [YOMP_FACT_IMPACT_SPEED] = {"impact_speed", YOMP_QUANTITY, "Downward speed at the last landing, in m/s.", NULL},
    [YOMP_FACT_AIR_TIME] = {"air_time", YOMP_QUANTITY, "Seconds since it last stood.", NULL},
    [YOMP_FACT_SLOPE] = {"slope", YOMP_QUANTITY, "Of the ground, in degrees.", NULL},
    [YOMP_FACT_SUBMERGENCE] = {"submergence", YOMP_QUANTITY, "The share of its standing height that is in water.", NULL},
    [YOMP_FACT_TURN_ANGLE] = {"turn_angle", YOMP_QUANTITY, "Degrees that the body has yet to turn; left is positive.", NULL},
    [YOMP_FACT_TWIST] = {"twist", YOMP_QUANTITY, "Degrees that the body has turned over its planted feet.", NULL},
    [YOMP_FACT_MOVE_X] = {"move_x", YOMP_QUANTITY, "The move input, to the right.", NULL},
    [YOMP_FACT_MOVE_Y] = {"move_y", YOMP_QUANTITY, "The move input, forward.", NULL},
    [YOMP_FACT_RISE] = {"rise", YOMP_QUANTITY, "The rise input.", NULL},
    [YOMP_FACT_PITCH] = {"pitch", YOMP_QUANTITY, "Of the view, in degrees.", NULL},
    [YOMP_FACT_STATE_TIME] = {"state_time", YOMP_QUANTITY, "Seconds in the animation state.", NULL},
    [YOMP_FACT_ACTION_TIME] = {"action_time", YOMP_QUANTITY, "In an action: seconds since it started.", NULL},
    [YOMP_FACT_PHASE_TIME] = {"phase_time", YOMP_QUANTITY, "In an action: seconds in its phase.", NULL},
    [YOMP_FACT_REPEATS] = {"repeats", YOMP_QUANTITY, "In an action: times that its phase has finished.", NULL},
    [YOMP_FACT_CARRIED_WEIGHT] = {"carried_weight", YOMP_QUANTITY, "Of all its weapons, in kg.", NULL},
    [YOMP_FACT_DRAW_TIME] = {"draw_time", YOMP_QUANTITY, "`carry.draw` of the weapon asked for.", NULL},
    [YOMP_FACT_DAMAGE] = {"damage", YOMP_QUANTITY, "Of the last hit taken.", NULL},
    [YOMP_FACT_HIT_ANGLE] = {"hit_angle", YOMP_QUANTITY, "Where that hit came from: 0 is ahead, 180 behind.", NULL},
    [YOMP_FACT_ANCHOR_DISTANCE] = {"anchor_distance", YOMP_QUANTITY, "From the middle of the body to the anchor.", NULL},
    [YOMP_FACT_RANDOM] = {"random", YOMP_QUANTITY, "From 0 to 1, seeded; new each tick and after each effect.", NULL},
    [YOMP_FACT_TIME] = {"time", YOMP_QUANTITY, "The world's, in seconds.", NULL},
    [YOMP_FACT_STANCE] = {"stance", YOMP_WORD, "The stance that it has room for.", yomp_stance_names},
    [YOMP_FACT_GAIT] = {"gait", YOMP_WORD, "The gait in force.", yomp_gait_names},
    [YOMP_FACT_MODE] = {"mode", YOMP_WORD, "How it is moving.", yomp_mode_names},
    [YOMP_FACT_HIT_ZONE] = {"hit_zone", YOMP_WORD, "Where the last hit struck.", yomp_zone_names},
    [YOMP_FACT_STATE] = {"state", YOMP_WORD, "Of the animation graph.", NULL},
    [YOMP_FACT_WEAPON] = {"weapon", YOMP_WORD, "The one in hand.", NULL},
    [YOMP_FACT_SURFACE] = {"surface", YOMP_WORD, "Underfoot, or `'default'`.", NULL},
};
// clang-format on
