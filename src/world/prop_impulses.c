// Sequential impulses: each contact is put right in turn, again and again, until none has anything to add.
#include "world/prop_solver.h"

/// Metres a second of change, in one pass, at which the contacts agree.
#define AGREED 2e-5f
/// Metres of overlap that are left alone.
#define SLOP 2e-4f
/// The share of an overlap that one step undoes, and the metres a second at which it may.
#define PARTING_SHARE 0.6f
#define FASTEST_PARTING 3.0f
/// Metres a second below which an impact is dead, so that bouncing ends.
#define SOFTEST_BOUNCE 0.7f

enum { MOST_PASSES = 64 };

static const yomp_rates at_rest = {{0, 0, 0}, {0, 0, 0}};

static yomp_vec3 turn_from(const yomp_rigid *body, yomp_vec3 torque) {
    return body ? axes_to_local(&body->inverse_inertia, torque) : vec3(0, 0, 0);
}

static yomp_vec3 parting(const yomp_prop_contact *contact, yomp_rates first, yomp_rates second) {
    return vec3_sub(vec3_sub(yomp_velocity_at(first, contact->arms[0]), contact->surface.velocity),
                    yomp_velocity_at(second, contact->arms[1]));
}

static yomp_vec3 parting_now(const yomp_prop_contact *contact) {
    return parting(contact, contact->first->now, contact->second ? contact->second->now : at_rest);
}

/// The speed that a unit of impulse along a direction gives.
static float give_along(const yomp_prop_contact *contact, yomp_vec3 direction) {
    yomp_vec3 first = vec3_cross(contact->arms[0], direction),
              second = vec3_cross(contact->arms[1], direction);
    return contact->first->inverse_mass + vec3_dot(first, turn_from(contact->first, first)) +
           (contact->second ? contact->second->inverse_mass : 0) +
           vec3_dot(second, turn_from(contact->second, second));
}

static float most_turn_of(const yomp_rigid *body) {
    if (!body)
        return 0;
    const yomp_axes *rows = &body->inverse_inertia;
    return max_float(rows->right.x, max_float(rows->up.y, rows->back.z));
}

static void prepare(yomp_prop_contact *contact, float seconds) {
    yomp_vec3 normal = contact->normal;
    yomp_vec3 across = vec3_unit(vec3_cross(normal, fabsf(normal.x) < 0.5f ? vec3(1, 0, 0) : vec3(0, 1, 0)));
    contact->turns[0] = turn_from(contact->first, vec3_cross(contact->arms[0], normal));
    contact->turns[1] = turn_from(contact->second, vec3_cross(contact->arms[1], normal));
    contact->mass = 1 / give_along(contact, normal);
    // One mass for all directions keeps friction exactly against the sliding.
    contact->sliding_mass =
        1 / max_float(give_along(contact, across), give_along(contact, vec3_cross(normal, across)));
    contact->rolling_mass = 1 / (most_turn_of(contact->first) + most_turn_of(contact->second));
    contact->least_speed = -max_float(contact->gap, 0) / seconds;
}

static void give(yomp_rigid *body, yomp_vec3 impulse, yomp_vec3 spin, float sign) {
    if (!body)
        return;
    body->now.velocity = vec3_add_scaled(body->now.velocity, impulse, sign * body->inverse_mass);
    body->now.spin = vec3_add_scaled(body->now.spin, spin, sign);
}

/// Each of these three returns the square of the change in speed that it made.
static float press(yomp_prop_contact *contact) {
    float lacking = contact->least_speed - vec3_dot(parting_now(contact), contact->normal);
    float pressure = max_float(contact->pressure + lacking * contact->mass, 0);
    pressure = contact->strongest > 0 ? min_float(pressure, contact->strongest) : pressure;
    float added = pressure - contact->pressure, change = added / contact->mass;
    contact->pressure = pressure;
    give(contact->first, contact->normal, contact->turns[0], added);
    give(contact->second, contact->normal, contact->turns[1], -added);
    return change * change;
}

static float rub(yomp_prop_contact *contact) {
    if (contact->pressure * contact->friction == 0 && vec3_is_zero(contact->rubbing))
        return 0;
    yomp_vec3 sliding = parting_now(contact);
    sliding = vec3_add_scaled(sliding, contact->normal, -vec3_dot(sliding, contact->normal));
    yomp_vec3 rubbing = vec3_limit(vec3_add_scaled(contact->rubbing, sliding, -contact->sliding_mass),
                                   contact->friction * contact->pressure);
    yomp_vec3 added = vec3_sub(rubbing, contact->rubbing);
    contact->rubbing = rubbing;
    give(contact->first, added, turn_from(contact->first, vec3_cross(contact->arms[0], added)), 1);
    give(contact->second, added, turn_from(contact->second, vec3_cross(contact->arms[1], added)), -1);
    return vec3_dot(added, added) / (contact->sliding_mass * contact->sliding_mass);
}

static float resist_rolling(yomp_prop_contact *contact) {
    if (contact->rolling == 0)
        return 0;
    yomp_vec3 under = contact->second ? contact->second->now.spin : contact->surface.spin;
    yomp_vec3 resistance =
        vec3_limit(vec3_add_scaled(contact->resistance, vec3_sub(contact->first->now.spin, under),
                                   -contact->rolling_mass),
                   contact->rolling * contact->pressure);
    yomp_vec3 added = vec3_sub(resistance, contact->resistance), spin = turn_from(contact->first, added);
    contact->resistance = resistance;
    give(contact->first, vec3(0, 0, 0), spin, 1);
    give(contact->second, vec3(0, 0, 0), turn_from(contact->second, added), -1);
    return vec3_dot(spin, spin) * vec3_dot(contact->arms[0], contact->arms[0]);
}

/// From the last to the first, so that the level, which comes first, has the last word.
static void iterate(yomp_prop_solver *solver, bool with_friction) {
    yomp_prop_contact *contacts = solver->contacts.items;
    for (int pass = 0; pass < MOST_PASSES; pass++) {
        float most = 0;
        for (size_t i = solver->contacts.count; with_friction && i-- > 0;)
            most = max_float(most, resist_rolling(&contacts[i])), most = max_float(most, rub(&contacts[i]));
        for (size_t i = solver->contacts.count; i-- > 0;)
            most = max_float(most, press(&contacts[i]));
        if (most < AGREED * AGREED)
            return;
    }
}

void yomp_solve_contacts(yomp_prop_solver *solver, size_t first_new) {
    for (size_t i = first_new; i < solver->contacts.count; i++)
        prepare(&solver->contacts.items[i], solver->seconds);
    iterate(solver, true);
}

void yomp_part_overlaps(yomp_prop_solver *solver) {
    bool overlapping = false;
    for (size_t i = 0; i < solver->contacts.count; i++) {
        yomp_prop_contact *contact = &solver->contacts.items[i];
        float depth = -contact->gap - SLOP;
        contact->kept_pressure = contact->pressure;
        if (depth > 0)
            contact->least_speed = min_float(PARTING_SHARE * depth / solver->seconds, FASTEST_PARTING);
        overlapping |= depth > SLOP;
    }
    if (overlapping)
        iterate(solver, false);
}

/// From its speed and acceleration over the gap, so that it does not depend on when in the step that closed.
static float impact_speed(const yomp_prop_contact *contact, float seconds) {
    const yomp_rigid *first = contact->first, *second = contact->second;
    float before =
        -vec3_dot(parting(contact, first->start, second ? second->start : at_rest), contact->normal);
    float after = -vec3_dot(parting(contact, first->free, second ? second->free : at_rest), contact->normal);
    float squared = before * before + 2 * max_float(contact->gap, 0) * (after - before) / seconds;
    return before > 0 ? sqrtf(max_float(squared, 0)) : 0;
}

void yomp_rebound(yomp_prop_solver *solver) {
    bool hit = false;
    for (size_t i = 0; i < solver->contacts.count; i++) {
        yomp_prop_contact *contact = &solver->contacts.items[i];
        float impact = impact_speed(contact, solver->seconds);
        float gap_left = contact->gap + solver->seconds * vec3_dot(parting_now(contact), contact->normal);
        contact->pressure = contact->kept_pressure;
        contact->least_speed = -max_float(gap_left, 0) / solver->seconds;
        if (contact->pressure > 0 && impact > SOFTEST_BOUNCE && contact->strongest == 0) {
            contact->least_speed = contact->bounce * impact;
            hit = true;
        }
    }
    if (hit)
        iterate(solver, true);
}
