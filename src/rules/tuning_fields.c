// The field table of a profile: its top level, and the groups that tune feel.
#include "rules/compiler.h"

#define NUMBER(member, units, default_value, least, most, text)                                              \
    { YOMP_FIELD(member, float, text), .unit = (units), YOMP_RANGE(default_value, least, most) }
#define GROUP(name) static const yomp_record name##_record = {#name, sizeof(RECORD), name##_fields, NULL}

static const char *const ground_models[] = {"immediate", "accelerate", "friction", "drag", NULL};
static const char *const air_models[] = {"steer", "strafe", NULL};
static const char *const turn_targets[] = {"movement", "view", NULL};
static const char *const jump_axes[] = {"up", "normal", NULL};

// clang-format off
#define RECORD yomp_body_tuning
static const yomp_field body_fields[] = {
    NUMBER(radius, "m", 0.4, 0.05, 10, "Of the capsule; at most half its height."),
    NUMBER(height, "m", 1.8, 0.1, 30, "Of the capsule, standing."),
    NUMBER(eye, "m", 1.65, 0, 30, "Height of the eye, standing; never above the capsule."),
    NUMBER(noise, NULL, 1, 0, 100, "Scales the range of noise, standing."),
    NUMBER(step, "m", 0.4, 0, 10, "The tallest step that it walks up or down."),
    NUMBER(max_slope, "degrees", 59, 0, 85, "The steepest ground that it stands on."),
    NUMBER(up_rate, "degrees/s", 360, 0, 100000, "How fast it turns to stand against gravity."),
    NUMBER(mass, "kg", 80, 0, 100000, "What it weighs on a prop, and pushes one with."),
    {0}};
GROUP(body);
#undef RECORD

#define RECORD yomp_stance_tuning
static const yomp_field crouch_fields[] = {
    NUMBER(height, "m", 1.2, 0.1, 30, "Of the capsule; never above its standing height."),
    NUMBER(eye, "m", 1.05, 0, 30, "Height of the eye."),
    NUMBER(noise, NULL, 0.4, 0, 100, "Scales the range of noise."),
    {0}};
GROUP(crouch);
static const yomp_field prone_fields[] = {
    NUMBER(height, "m", 0.8, 0.1, 30, "Of the capsule, which narrows if it must."),
    NUMBER(eye, "m", 0.45, 0, 30, "Height of the eye."),
    NUMBER(noise, NULL, 0.2, 0, 100, "Scales the range of noise."),
    {0}};
GROUP(prone);
#undef RECORD

#define RECORD yomp_speed_tuning
static const yomp_field speed_fields[] = {
    NUMBER(walk, "m/s", 2, 0, 500, "While `walk` is held."),
    NUMBER(jog, "m/s", 4.5, 0, 500, "With no other button."),
    NUMBER(sprint, "m/s", 7, 0, 500, "While `sprint` is held and its gate is open."),
    NUMBER(crouch, "m/s", 2.5, 0, 500, "Crouched; `walk` where that is held and slower."),
    NUMBER(prone, "m/s", 1.5, 0, 500, "Prone; the same."),
    NUMBER(climb, "m/s", 4.5, 0, 500, "On a wall or a ladder, and toward one while `climb` is held."),
    NUMBER(swim, "m/s", 3, 0, 500, "Through the water, whatever its drag."),
    {0}};
GROUP(speed);
#undef RECORD

#define RECORD yomp_strafe_tuning
static const yomp_field strafe_fields[] = {
    NUMBER(backward, NULL, 1, 0, 10, "Scales the speed when the body backs away from where it faces."),
    NUMBER(sideways, NULL, 1, 0, 10, "Scales the speed when it moves to its side."),
    {0}};
GROUP(strafe);
#undef RECORD

#define RECORD yomp_sprint_tuning
static const yomp_field sprint_fields[] = {
    NUMBER(acceleration, NULL, 1, 0, 100, "Scales the ground model's acceleration while sprinting."),
    {YOMP_FIELD(cost, amounts, "Spent each second of sprinting.")},
    {0}};
GROUP(sprint);
#undef RECORD

#define RECORD yomp_aim_tuning
static const yomp_field aim_fields[] = {
    NUMBER(speed_scale, NULL, 0.5, 0, 10, "Scales the speed while aiming."),
    NUMBER(turn_rate, "degrees/s", 1440, 0, 100000, "How fast the body turns to the view while aiming."),
    NUMBER(fov, "degrees", 50, 1, 170, "The vertical field of view while aiming, for a camera to read."),
    {0}};
GROUP(aim);
#undef RECORD

#define RECORD yomp_turn_tuning
static const yomp_field turn_fields[] = {
    {YOMP_FIELD(toward, choice, "What the body turns to when it is not aiming."), .choices = turn_targets},
    NUMBER(rate, "degrees/s", 720, 0, 100000, "How fast it turns."),
    {YOMP_FIELD(in_air, flag, "False holds the body's heading in the air, unless it aims."), .preset = 1},
    {0}};
GROUP(turn);
#undef RECORD

#define RECORD yomp_ground_tuning
static const yomp_field ground_fields[] = {
    {YOMP_FIELD(model, choice, "How the velocity follows the input."), .choices = ground_models, .excludes = "velocity"},
    NUMBER(acceleration, "m/s²", 20, 0, 10000, "`accelerate` and `drag`: toward the wished velocity."),
    NUMBER(braking, "m/s²", 30, 0, 10000, "`accelerate`: with no input, or above the wished speed."),
    NUMBER(gain, "/s", 10, 0, 1000, "`friction`: wished speeds gained each second."),
    NUMBER(friction, "/s", 6, 0, 1000, "`friction`: share of the speed lost each second."),
    NUMBER(stop_speed, "m/s", 2.54, 0, 500, "`friction`: below this, it slows as if at this speed."),
    NUMBER(drag, "/s", 3, 0, 1000, "`drag`: an axis with no input keeps exp(-drag) of its speed each second."),
    NUMBER(cutoff, "m/s", 0.1, 0, 500, "`drag`: such an axis stops below this speed."),
    NUMBER(startup, "s", 0, 0, 60, "Time from a standstill to the whole wished speed."),
    NUMBER(startup_curve, NULL, 1, 0.1, 10, "The power of that rise: 1 is straight, 2 starts slowly."),
    NUMBER(bounce, NULL, 0, 0, 1, "Share of the speed into a wall that comes back."),
    NUMBER(release_speed, "m/s", 1000, 0, 1000, "Above this, it flies off a crest instead of following the ground."),
    {YOMP_FIELD(along_slope, flag, "Measures speed along the slope, not across the up axis.")},
    {YOMP_FIELD(velocity, hook, "`function(c, dt)` that returns the new x and z velocity, in place of a model.")},
    {0}};
GROUP(ground);
#undef RECORD

#define RECORD yomp_air_tuning
static const yomp_field air_fields[] = {
    {YOMP_FIELD(model, choice, "`strafe` limits only the speed along the input, so turning gains speed."), .choices = air_models},
    NUMBER(gain, "/s", 8, 0, 1000, "Wished speeds gained each second."),
    NUMBER(drag, "m/s²", 2, 0, 10000, "How fast speed above the wished speed is lost."),
    NUMBER(terminal_speed, "m/s", 55, 0.1, 1000, "Gravity speeds a fall up to this."),
    NUMBER(fall_gravity, NULL, 1, 0, 100, "Scales gravity on the way down."),
    {0}};
GROUP(air);
#undef RECORD

#define RECORD yomp_jump_tuning
static const yomp_field jump_fields[] = {
    {YOMP_FIELD(speed, float, "At take-off. Replaces an inherited `height`."), .unit = "m/s", YOMP_RANGE(7, 0, 500), .excludes = "height"},
    {YOMP_FIELD(height, float, "Of the arc, in any gravity. Replaces an inherited `speed`."), .unit = "m", YOMP_RANGE(0, 0, 10000), .excludes = "speed"},
    NUMBER(coyote, "s", 0, 0, 10, "A jump still works this long after leaving a ledge."),
    NUMBER(buffer, "s", 0, 0, 10, "A press waits this long for a jump to become possible."),
    NUMBER(cut, NULL, 1, 0, 1, "Share of the upward speed that is kept when the button is let go early."),
    NUMBER(air_jumps, NULL, 0, 0, 250, "Jumps allowed between landings."),
    NUMBER(wall_push, "m/s", 0, 0, 500, "Speed away from the wall in a wall jump; 0 allows none."),
    {YOMP_FIELD(along, choice, "The up axis, or the ground's normal."), .choices = jump_axes},
    {YOMP_FIELD(cost, amounts, "Needed for a jump, and spent by it.")},
    {0}};
GROUP(jump);
#undef RECORD

#define RECORD yomp_climb_tuning
static const yomp_field climb_fields[] = {
    {YOMP_FIELD(walls, flag, "False leaves it only ladders and ledges."), .preset = 1},
    {YOMP_FIELD(always, flag, "It climbs what it walks into, with no button.")},
    NUMBER(acceleration, "m/s²", 40, 0, 10000, "On the wall."),
    NUMBER(max_angle, "degrees", 140, 0, 170, "The furthest overhang: 90 is a wall, and 180 a ceiling."),
    NUMBER(regrab, "s", 0.3, 0, 10, "After jumping off, it takes no hold for this long."),
    NUMBER(mantle, "m", 2.3, 0, 30, "The highest ledge that it mantles from the ground; 0 for none."),
    NUMBER(vault, "m", 1.2, 0, 30, "The highest thin obstacle that it goes over instead."),
    NUMBER(bank, "m", 0.7, 0, 30, "The highest edge above the water that a swimmer gets out at."),
    NUMBER(mantle_speed, "m/s", 3.5, 0.1, 100, "Along the path of a mantle or a vault."),
    {0}};
GROUP(climb);
#undef RECORD

#define RECORD yomp_swim_tuning
static const yomp_field swim_fields[] = {
    NUMBER(threshold, NULL, 0.5, 0.05, 0.85, "The submergence from which it swims."),
    NUMBER(buoyancy, NULL, 1.4, 0, 20, "In its own weights, when it is all under. Below 1, it sinks."),
    NUMBER(drag, "/s", 4, 0.1, 1000, "How fast water takes its speed, when it is all under."),
    {0}};
GROUP(swim);
#undef RECORD

#define RECORD yomp_lean_tuning
static const yomp_field lean_fields[] = {
    NUMBER(distance, "m", 0.45, 0, 2, "How far the eye moves aside, where there is room."),
    NUMBER(seconds, "s", 0.15, 0, 10, "Time to lean all the way."),
    {0}};
GROUP(lean);
#undef RECORD

#define RECORD yomp_noise_tuning
static const yomp_field noise_fields[] = {
    NUMBER(walk, "m", 3, 0, 10000, "Range of a footstep; the stance and the surface scale it."),
    NUMBER(jog, "m", 8, 0, 10000, "The same at a jog."),
    NUMBER(sprint, "m", 15, 0, 10000, "The same at a sprint."),
    {0}};
GROUP(noise);
#undef RECORD

#define RECORD yomp_collision_tuning
static const yomp_field collision_fields[] = {
    {YOMP_FIELD(layer, whole, "The layer that other characters see this one on."), YOMP_RANGE(1, 1, 32)},
    {YOMP_FIELD(body, layers, "Solids that stop the body."), .preset = YOMP_ALL_LAYERS},
    {YOMP_FIELD(ground, layers, "Those of them that it can stand on."), .preset = YOMP_ALL_LAYERS},
    {YOMP_FIELD(camera, layers, "Solids that stop the camera."), .preset = YOMP_ALL_LAYERS},
    {YOMP_FIELD(blocked_by, layers, "Characters that it cannot walk into."), .preset = YOMP_ALL_LAYERS},
    {YOMP_FIELD(pushed_by, layers, "Characters that it may overlap, and is eased away from.")},
    NUMBER(push_speed, "m/s", 2, 0, 100, "The fastest that it is eased away."),
    {0}};
GROUP(collision);
#undef RECORD

#define RECORD yomp_carry_tuning
static const yomp_field carry_fields[] = {
    NUMBER(weight, "kg", 0, 0, 10000, "Of this weapon; the sum is the fact `carried_weight`."),
    NUMBER(draw, "s", 0, 0, 60, "Time to draw this weapon, for the action that swaps."),
    NUMBER(holster, "s", 0, 0, 60, "Time to put it away."),
    {YOMP_FIELD(weapons, whole, "The most that the character carries."), YOMP_RANGE(8, 2, YOMP_MAX_CARRIED)},
    {0}};
GROUP(carry);
#undef RECORD

#define RECORD yomp_hurt_tuning
static const yomp_field hurt_fields[] = {
    NUMBER(all, NULL, 1, 0, 1000, "Scales all damage taken."),
    NUMBER(head, NULL, 2, 0, 1000, "Scales damage to the head."),
    NUMBER(body, NULL, 1, 0, 1000, "To the body."),
    NUMBER(legs, NULL, 0.75, 0, 1000, "To the legs."),
    {0}};
GROUP(hurt);
#undef RECORD

#define RECORD yomp_focus_tuning
static const yomp_field focus_fields[] = {
    NUMBER(reach, "m", 2, 0, 100, "From the capsule's axis."),
    NUMBER(angle, "degrees", 50, 0, 180, "To either side of the view's heading."),
    {0}};
GROUP(focus);
#undef RECORD

#define RECORD yomp_animation_tuning
static const yomp_field animation_fields[] = {
    {YOMP_FIELD(start, reference, "The state at spawn; the first by name without it."), .space = YOMP_STATES},
    NUMBER(stride, "m", 1.4, 0.01, 100, "With no rig: covered by two steps at 1 m/s; it grows with the root of the speed."),
    NUMBER(turn_rate, "degrees/s", 180, 1, 100000, "At which the feet come round in the state `turn`."),
    NUMBER(lean, "degrees", 10, 0, 45, "The most that the body leans into acceleration."),
    NUMBER(layer_blend, "s", 0.2, 0, 10, "Time for a new weapon's layer to take over."),
    {0}};
GROUP(animation);
#undef RECORD

static void finish_look(yomp_reader *reader, const yomp_value *table, void *out) {
    yomp_look_tuning *look = out;
    const char *const keys[] = {"air_colour", "climb_colour", "swim_colour"};
    yomp_vec3 *colours[] = {&look->air_colour, &look->climb_colour, &look->swim_colour};
    look->coloured = yomp_entry(table, "colour") != NULL;
    for (int i = 0; i < YOMP_COUNT(keys); i++)
        if (!yomp_entry(table, keys[i]))
            *colours[i] = look->colour;
        else if (!look->coloured)
            yomp_fault(reader, yomp_entry(table, keys[i]), "a look with '%s' needs a 'colour' too", keys[i]);
}

#define RECORD yomp_look_tuning
#define COLOUR(member, text) {YOMP_FIELD(member, vector, text), YOMP_RANGE(0, 0, 1)}
static const yomp_field look_fields[] = {
    {YOMP_FIELD(rolls, flag, "It is drawn as a ball of its radius, which rolls, and not as its capsule.")},
    COLOUR(colour, "Red, green and blue; the playground's choice without it."),
    COLOUR(air_colour, "In place of that, in the air."),
    COLOUR(climb_colour, "While it climbs."),
    COLOUR(swim_colour, "While it swims."),
    COLOUR(stripes, "Of a ball; black without it."),
    NUMBER(align, "degrees/m", 180, 0, 100000, "How fast a ball's stripes line up with its way."),
    NUMBER(air_spin, NULL, 1, 0, 100, "Scales a ball's spin in the air."),
    NUMBER(swim_spin, NULL, 1, 0, 100, "The same while it swims."),
    NUMBER(trail, "s", 0, 0, 60, "How long the trail behind it lasts."),
    {0}};
static const yomp_record look_record = {"look", sizeof(RECORD), look_fields, finish_look};
#undef RECORD

_Static_assert(offsetof(yomp_kit, tuning) == 0, "a tuning field has the same offset in a kit");

#define RECORD yomp_tuning
#define TABLE(member, text) {YOMP_FIELD(member, group, text), .record = &member##_record}
#define KIT(member, kind, text) .name = #member, .type = &yomp_##kind##_type, .offset = offsetof(yomp_kit, member), .help = (text)
static const yomp_field profile_fields[] = {
    {KIT(extends, string, "The profile of the same kind to start from.")},
    TABLE(body, "The capsule, standing."),
    TABLE(crouch, "The crouched stance."),
    TABLE(prone, "The prone stance."),
    TABLE(speed, "Top speeds."),
    TABLE(strafe, "Speed by direction."),
    TABLE(sprint, "Sprinting."),
    TABLE(aim, "Aiming. A weapon without this table cannot aim."),
    TABLE(turn, "Which way the body faces."),
    TABLE(ground, "Gaining and losing speed on the ground."),
    TABLE(air, "Control and falling in the air."),
    TABLE(jump, "Jumping."),
    TABLE(climb, "Climbing, mantling and vaulting."),
    TABLE(swim, "Wading and swimming."),
    NUMBER(gravity_scale, NULL, 1, 0, 100, "Times the map's gravity."),
    TABLE(lean, "Leaning."),
    TABLE(noise, "How far it is heard."),
    TABLE(collision, "Collision layers, numbered from 1 to 32."),
    TABLE(carry, "Carrying and swapping weapons."),
    TABLE(hurt, "Damage taken."),
    TABLE(focus, "What it can interact with."),
    TABLE(animation, "The animation graph's settings."),
    TABLE(look, "How it is drawn where it has no rig, and its trail."),
    {YOMP_FIELD(muzzle, vector, "Where shots leave, from the eye: right, up and back of the view."), .unit = "m", YOMP_RANGE(0, -10, 10)},
    {KIT(vars, named, "Numbers and flags that rules read and change."), .record = &yomp_var_record, .high = YOMP_MAX_VARS},
    {KIT(gates, gates, "Named conditions. The engine asks `sprint`, `jump`, `aim`, `crouch`, `prone`, `lean`, `climb` and `hurt`.")},
    {KIT(modifiers, rules, "Changes to numeric fields."), .record = &yomp_modifier_record, .high = YOMP_MAX_RULES},
    {KIT(triggers, rules, "Effects that take no time and no slot."), .record = &yomp_trigger_record, .high = YOMP_MAX_RULES},
    {KIT(actions, rules, "What it does over its locomotion."), .record = &yomp_action_record, .high = YOMP_MAX_ACTIONS},
    {KIT(states, named, "Of the animation graph."), .record = &yomp_state_record, .high = YOMP_MAX_STATES},
    {KIT(transitions, rules, "Between those states."), .record = &yomp_transition_record, .high = YOMP_MAX_RULES},
    {KIT(rig, raw, "A character's rig by name, or false for none.")},
    {KIT(model, group, "How a weapon looks, and how it is held."), .record = &yomp_model_record},
    {KIT(camera, group, "How it is watched. No rule can read or change it."), .record = &yomp_camera_record},
    {KIT(layer, named, "Clips by `[aim_][crouch_|prone_]NAME`."), .record = &yomp_layer_record, .high = YOMP_MAX_RULES},
    {KIT(buttons, declared, "Buttons beyond the stock ones.")},
    {KIT(slots, declared, "Slots beyond `upper` and `full`.")},
    {KIT(tags, declared, "Tags that conditions may name even if no phase grants them.")},
    {KIT(on_tick, hook, "`function(c, dt)`, called each tick before the character moves.")},
    {KIT(on_event, hook, "`function(c, name)`, called for each of its events.")},
    {0}};
// clang-format on

const yomp_record yomp_profile_record = {"profile", sizeof(yomp_kit), profile_fields, NULL};
