// Each table describes the struct that OF names. A test holds that they cover every byte.
#include "world/state_fields.h"

#define MEMBER(name) (((OF *)0)->name)
#define TYPE_OF(value)                                                                                       \
    _Generic((value), float : YOMP_STATE_FLOAT, double : YOMP_STATE_DOUBLE, default : YOMP_STATE_WHOLE)
#define FIELD(name, first, type, parts)                                                                      \
    { #name, offsetof(OF, name), sizeof(first), sizeof(MEMBER(name)), type, parts }

#define NUMBER(name) FIELD(name, MEMBER(name), TYPE_OF(MEMBER(name)), NULL)
#define NUMBERS(name) FIELD(name, *MEMBER(name), TYPE_OF(*MEMBER(name)), NULL)
#define RECORD(name, parts) FIELD(name, MEMBER(name), YOMP_STATE_RECORD, parts)
#define RECORDS(name, parts) FIELD(name, *MEMBER(name), YOMP_STATE_RECORD, parts)

// clang-format off
#define OF yomp_totals
const yomp_state_field yomp_totals_fields[] = {
    NUMBER(tick), NUMBER(seed), NUMBER(last_id), NUMBER(failed_hook_count), NUMBERS(failed_hooks), {0}};

#undef OF
#define OF yomp_point
static const yomp_state_field point_fields[] = {
    NUMBER(x), NUMBER(y), NUMBER(z), {0}};

#undef OF
#define OF yomp_vec3
static const yomp_state_field vec3_fields[] = {
    NUMBER(x), NUMBER(y), NUMBER(z), {0}};

#undef OF
#define OF yomp_axes
static const yomp_state_field axes_fields[] = {
    RECORD(right, vec3_fields), RECORD(up, vec3_fields), RECORD(back, vec3_fields), {0}};

#undef OF
#define OF yomp_mantle
static const yomp_state_field mantle_fields[] = {
    NUMBER(rise), NUMBER(advance), NUMBER(done), {0}};

#undef OF
#define OF yomp_body
static const yomp_state_field body_fields[] = {
    RECORD(position, point_fields), RECORD(axes, axes_fields), RECORD(velocity, vec3_fields),
    RECORD(conveyed, vec3_fields), RECORD(carried, vec3_fields), RECORD(driven, vec3_fields),
    RECORD(ground_normal, vec3_fields), RECORD(ground_point, vec3_fields), RECORD(wall_normal, vec3_fields),
    NUMBER(radius), NUMBER(height), NUMBER(facing), NUMBER(turn_left), NUMBER(lean), NUMBER(eye),
    NUMBER(eye_aside), NUMBER(wished_speed), NUMBER(impact_speed), NUMBER(submergence), NUMBER(turned),
    RECORD(mantle, mantle_fields), NUMBER(startup), NUMBER(judged_slope), NUMBER(judged_layers),
    NUMBER(air_ticks), NUMBER(wall_ticks), NUMBER(jump_ticks), NUMBER(regrab_ticks), NUMBER(support),
    NUMBER(surface), NUMBER(mode), NUMBER(stance), NUMBER(gait), NUMBER(air_jumps), NUMBER(wedged),
    NUMBER(unsettled), NUMBER(walked_off), NUMBER(rising_from_jump), NUMBER(aiming), NUMBER(mantling),
    NUMBER(on_ladder), NUMBER(crushed), NUMBER(placed), NUMBER(unused), {0}};

#undef OF
#define OF yomp_animation
static const yomp_state_field animation_fields[] = {
    NUMBERS(weights), NUMBER(blend), NUMBER(phase), NUMBER(feet), NUMBER(grade), NUMBER(rested), NUMBER(foot),
    NUMBER(ticks), NUMBERS(states), NUMBER(count), NUMBER(requested), NUMBER(last_transition), {0}};

#undef OF
#define OF yomp_input
static const yomp_state_field input_fields[] = {
    NUMBER(move_x), NUMBER(move_y), NUMBER(yaw), NUMBER(pitch), NUMBER(rise), RECORD(camera, vec3_fields),
    {0}};

#undef OF
#define OF yomp_intent
static const yomp_state_field intent_fields[] = {
    RECORD(input, input_fields), RECORD(direction, vec3_fields), NUMBER(held), NUMBER(latched), NUMBER(down),
    NUMBER(pressed), NUMBER(released), NUMBER(weapon), NUMBER(weapon_before), NUMBERS(own_buttons), {0}};

#undef OF
#define OF yomp_loadout
static const yomp_state_field loadout_fields[] = {
    NUMBER(count), NUMBER(in_hand), NUMBER(hand_cells), NUMBER(cell_count), NUMBER(weight), NUMBER(aim_fov),
    NUMBERS(weapons), {0}};

#undef OF
#define OF yomp_running
static const yomp_state_field running_fields[] = {
    NUMBER(started), NUMBER(length), NUMBER(earlier), RECORD(direction, vec3_fields), NUMBER(phase),
    NUMBER(repeats), {0}};

#undef OF
#define OF yomp_waiting
static const yomp_state_field waiting_fields[] = {
    NUMBER(button), NUMBER(ticks), {0}};

#undef OF
#define OF yomp_activity
static const yomp_state_field activity_fields[] = {
    NUMBER(busy), NUMBER(waiting_count), NUMBER(inbox_count), NUMBER(unused), NUMBER(anchored),
    NUMBER(hit_zone), NUMBER(refusal), NUMBER(swap_due), RECORD(last_direction, vec3_fields), NUMBER(refused),
    NUMBER(refused_tick), NUMBER(started), NUMBER(started_tick), NUMBER(random), RECORD(anchor, point_fields),
    RECORD(home, point_fields), NUMBER(damage), NUMBER(hit_angle), NUMBER(attacker), NUMBER(refused_for),
    RECORDS(slots, running_fields), RECORDS(waiting, waiting_fields), NUMBERS(inbox), {0}};

#undef OF
#define OF yomp_character
const yomp_state_field yomp_character_fields[] = {
    NUMBER(id), NUMBER(profile), NUMBER(moments), NUMBER(team), NUMBER(collides), NUMBERS(unused),
    RECORD(body, body_fields), RECORD(animation, animation_fields), RECORD(intent, intent_fields),
    RECORD(loadout, loadout_fields), RECORD(activity, activity_fields), {0}};

#undef OF
#define OF yomp_projectile
const yomp_state_field yomp_projectile_fields[] = {
    RECORD(position, point_fields), RECORD(velocity, vec3_fields), NUMBER(gravity_scale), NUMBER(bounce),
    NUMBER(blast), NUMBER(damage), NUMBER(falloff_from), NUMBER(falloff_to), NUMBER(falloff),
    NUMBER(knockback), NUMBER(travelled), NUMBER(ticks_left), NUMBER(owner), NUMBER(weapon), NUMBER(team),
    NUMBER(fused), NUMBERS(unused), {0}};

#undef OF
#define OF yomp_item
const yomp_state_field yomp_item_fields[] = {
    RECORD(position, point_fields), NUMBER(id), NUMBER(character), NUMBER(weapon), NUMBER(cell_count),
    NUMBERS(keys), NUMBERS(cells), {0}};

#undef OF
#define OF yomp_spring
static const yomp_state_field spring_fields[] = {
    NUMBER(value), NUMBER(rate), {0}};

#undef OF
#define OF yomp_flat_spring
static const yomp_state_field flat_spring_fields[] = {
    RECORD(x, spring_fields), RECORD(z, spring_fields), {0}};

#undef OF
#define OF yomp_quat
static const yomp_state_field quat_fields[] = {
    NUMBER(x), NUMBER(y), NUMBER(z), NUMBER(w), {0}};

#undef OF
#define OF yomp_footprint
static const yomp_state_field footprint_fields[] = {
    RECORD(rotation, quat_fields), RECORD(at, vec3_fields), {0}};

#undef OF
#define OF yomp_foot
static const yomp_state_field foot_fields[] = {
    RECORD(print, footprint_fields), RECORD(slip, flat_spring_fields), NUMBER(skid_x), NUMBER(skid_z),
    RECORD(twist, spring_fields), RECORD(floor, spring_fields), NUMBER(ground),
    RECORD(slope, flat_spring_fields), NUMBER(step), {0}};

#undef OF
#define OF yomp_play
static const yomp_state_field play_fields[] = {
    NUMBER(weapon), NUMBER(state), NUMBER(time), NUMBER(age), NUMBER(fade), NUMBER(lag), NUMBER(phase), NUMBER(rate),
    RECORD(velocity, flat_spring_fields), RECORD(effort, spring_fields), NUMBER(way_x), NUMBER(way_z),
    NUMBER(lead), NUMBER(amount), NUMBER(stance), NUMBER(striding), NUMBER(heading), NUMBER(follows), {0}};

#undef OF
#define OF yomp_gesture
static const yomp_state_field gesture_fields[] = {
    NUMBER(weapon), NUMBER(key), NUMBER(share), NUMBER(rate), NUMBER(age), NUMBER(fade), NUMBER(gone),
    NUMBER(slot), NUMBER(stance), NUMBER(aimed), NUMBER(choice), NUMBER(fitted), NUMBER(released), {0}};

#undef OF
#define OF yomp_figure
const yomp_state_field yomp_figure_fields[] = {
    NUMBER(id), NUMBER(play_count), NUMBER(gesture_count), NUMBER(aiming), NUMBER(fidgets), NUMBER(shown),
    NUMBER(stowed), NUMBER(grasp), NUMBER(clock), NUMBER(bored), RECORD(velocity, vec3_fields),
    RECORD(yaw, spring_fields), RECORD(gaze, spring_fields), RECORD(pitch, spring_fields),
    RECORD(aim, spring_fields), RECORD(peek, spring_fields), RECORD(momentum, flat_spring_fields),
    RECORD(lean, flat_spring_fields), RECORD(sink, spring_fields), NUMBER(sag), NUMBER(climb),
    NUMBER(traversing), NUMBER(slung), RECORD(tilt, spring_fields), RECORD(raised, spring_fields),
    RECORD(shifted, flat_spring_fields), RECORD(detour, vec3_fields), RECORD(roll, quat_fields),
    RECORDS(feet, foot_fields), RECORDS(plays, play_fields), RECORDS(gestures, gesture_fields), {0}};

#undef OF
#define OF yomp_transform
static const yomp_state_field transform_fields[] = {
    RECORD(x, point_fields), RECORD(y, point_fields), RECORD(z, point_fields), RECORD(origin, point_fields),
    {0}};

#undef OF
#define OF yomp_thing_state
const yomp_state_field yomp_thing_state_fields[] = {
    RECORD(at, transform_fields), RECORD(goal, transform_fields), NUMBER(clock),
    RECORD(velocity, vec3_fields), RECORD(spin, vec3_fields), RECORD(colour, vec3_fields),
    RECORD(gravity, vec3_fields), NUMBER(still), NUMBER(key), NUMBER(home_hash), NUMBER(surface),
    NUMBER(occupants), NUMBER(start_hash), NUMBER(unused), NUMBER(on), NUMBER(running), NUMBER(backward), NUMBER(driven), NUMBER(painted),
    NUMBER(asleep), NUMBER(held), NUMBER(disturbed), NUMBER(surroundings), {0}};

#undef OF
#define OF yomp_occupancy
const yomp_state_field yomp_occupancy_fields[] = {
    NUMBER(prop), NUMBER(character), NUMBER(zone), {0}};

#undef OF
#define OF yomp_gash
const yomp_state_field yomp_gash_fields[] = {
    NUMBER(wielder), NUMBER(victim), {0}};
// clang-format on
