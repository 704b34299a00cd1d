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

enum { MOST_PASSES = 32, MOST_TIERS = 32 };

static const yomp_rates at_rest = {{0, 0, 0}, {0, 0, 0}};

static bool yields(const yomp_rigid *body) {
    return body && body->tier != YOMP_SETTLED;
}

static yomp_vec3 turn_from(const yomp_rigid *body, yomp_vec3 torque) {
    return yields(body) ? axes_to_local(&body->inverse_inertia, torque) : vec3(0, 0, 0);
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
    return (yields(contact->first) ? contact->first->inverse_mass : 0) +
           vec3_dot(first, turn_from(contact->first, first)) +
           (yields(contact->second) ? contact->second->inverse_mass : 0) +
           vec3_dot(second, turn_from(contact->second, second));
}

static float most_turn_of(const yomp_rigid *body) {
    if (!yields(body))
        return 0;
    const yomp_axes *rows = &body->inverse_inertia;
    return max_float(rows->right.x, max_float(rows->up.y, rows->back.z));
}

static void prepare(yomp_prop_contact *contact) {
    yomp_vec3 normal = contact->normal;
    yomp_vec3 across = vec3_unit(vec3_cross(normal, fabsf(normal.x) < 0.5f ? vec3(1, 0, 0) : vec3(0, 1, 0)));
    contact->turns[0] = turn_from(contact->first, vec3_cross(contact->arms[0], normal));
    contact->turns[1] = turn_from(contact->second, vec3_cross(contact->arms[1], normal));
    contact->mass = 1 / give_along(contact, normal);
    // One mass for all directions keeps friction exactly against the sliding.
    contact->sliding_mass =
        1 / max_float(give_along(contact, across), give_along(contact, vec3_cross(normal, across)));
    contact->rolling_mass = 1 / (most_turn_of(contact->first) + most_turn_of(contact->second));
}

static void give(yomp_rigid *body, yomp_vec3 impulse, yomp_vec3 spin, float sign) {
    if (!yields(body))
        return;
    body->now.velocity = vec3_add_scaled(body->now.velocity, impulse, sign * body->inverse_mass);
    body->now.spin = vec3_add_scaled(body->now.spin, spin, sign);
}

static void add_pressure(yomp_prop_contact *contact, float added) {
    contact->sum.pressure += added;
    give(contact->first, contact->normal, contact->turns[0], added);
    give(contact->second, contact->normal, contact->turns[1], -added);
}

static void add_rubbing(yomp_prop_contact *contact, yomp_vec3 added) {
    if (vec3_is_zero(added))
        return;
    contact->sum.rubbing = vec3_add(contact->sum.rubbing, added);
    give(contact->first, added, turn_from(contact->first, vec3_cross(contact->arms[0], added)), 1);
    give(contact->second, added, turn_from(contact->second, vec3_cross(contact->arms[1], added)), -1);
}

static void add_resistance(yomp_prop_contact *contact, yomp_vec3 added) {
    if (vec3_is_zero(added))
        return;
    contact->sum.resistance = vec3_add(contact->sum.resistance, added);
    give(contact->first, vec3(0, 0, 0), turn_from(contact->first, added), 1);
    give(contact->second, vec3(0, 0, 0), turn_from(contact->second, added), -1);
}

static void press(yomp_prop_contact *contact) {
    float lacking = contact->least_speed - vec3_dot(parting_now(contact), contact->normal);
    float added = max_float(lacking * contact->mass, -contact->sum.pressure);
    if (contact->strongest > 0)
        added = min_float(added, contact->strongest - contact->sum.pressure);
    contact->latest.pressure = added;
    add_pressure(contact, added);
}

/// What may be added to `sum` to oppose `motion`, if the whole is to stay within `limit`.
static yomp_vec3 oppose(yomp_vec3 sum, yomp_vec3 motion, float mass, float limit) {
    return vec3_sub(vec3_limit(vec3_add_scaled(sum, motion, -mass), limit), sum);
}

static void rub(yomp_prop_contact *contact) {
    float pressure = max_float(contact->sum.pressure, 0);
    if (contact->rolling > 0) {
        yomp_vec3 under = contact->second ? contact->second->now.spin : contact->surface.spin;
        contact->latest.resistance =
            oppose(contact->sum.resistance, vec3_sub(contact->first->now.spin, under), contact->rolling_mass,
                   contact->rolling * pressure);
        add_resistance(contact, contact->latest.resistance);
    }
    if (contact->friction * pressure > 0 || !vec3_is_zero(contact->sum.rubbing)) {
        yomp_vec3 sliding = parting_now(contact);
        sliding = vec3_across(sliding, contact->normal);
        contact->latest.rubbing =
            oppose(contact->sum.rubbing, sliding, contact->sliding_mass, contact->friction * pressure);
        add_rubbing(contact, contact->latest.rubbing);
    }
}

/// Twice the kinetic energy of what the last pass added.
static float effort_of(const yomp_prop_contact *contact) {
    const yomp_impulses *latest = &contact->latest;
    return latest->pressure * latest->pressure / contact->mass +
           vec3_dot(latest->rubbing, latest->rubbing) / contact->sliding_mass +
           vec3_dot(latest->resistance, latest->resistance) / contact->rolling_mass;
}

static void run_ahead(yomp_prop_contact *contact, float share) {
    yomp_impulses ahead = {contact->trend.pressure * share, vec3_scale(contact->trend.rubbing, share),
                           vec3_scale(contact->trend.resistance, share)};
    add_pressure(contact, ahead.pressure);
    add_rubbing(contact, ahead.rubbing);
    add_resistance(contact, ahead.resistance);
    contact->trend = (yomp_impulses){ahead.pressure + contact->latest.pressure,
                                     vec3_add(ahead.rubbing, contact->latest.rubbing),
                                     vec3_add(ahead.resistance, contact->latest.resistance)};
}

/// Each pass goes from the last to the first, so that the level, which comes first, has the last word.
/// Between passes the impulses run ahead along their trend, as in conjugate gradients, and start afresh
/// whenever that made things worse. False if they never agreed.
static bool iterate(yomp_prop_solver *solver, bool with_friction) {
    yomp_prop_contact *contacts = solver->contacts.items;
    size_t count = solver->contacts.count;
    float effort_before = 0;
    for (int pass = 1;; pass++) {
        float effort = 0;
        bool agreed = true;
        for (size_t i = count; i-- > 0;) {
            if (contacts[i].idle)
                continue;
            contacts[i].latest = (yomp_impulses){0};
            press(&contacts[i]);
            if (with_friction)
                rub(&contacts[i]);
            float own = effort_of(&contacts[i]);
            agreed &= own < AGREED * AGREED * contacts[i].mass;
            effort += own;
        }
        if (agreed || pass == MOST_PASSES)
            return agreed;
        for (size_t i = 0; i < count; i++)
            if (!contacts[i].idle)
                run_ahead(&contacts[i], effort < effort_before ? effort / effort_before : 0);
        effort_before = effort;
    }
}

static yomp_tier tier_of(const yomp_rigid *body) {
    return body ? body->tier : YOMP_SETTLED;
}

/// `sign` turns the normal toward `upper`.
static void admit(const yomp_prop_contact *contact, yomp_rigid *upper, const yomp_rigid *lower, float sign) {
    if (tier_of(upper) == YOMP_UNSETTLED && tier_of(lower) == YOMP_SETTLED && contact->sum.pressure > 0 &&
        sign * vec3_dot(contact->normal, vec3_sub(upper->free.velocity, upper->start.velocity)) < 0)
        upper->tier = YOMP_SETTLING;
}

/// Solves those that rest on what is settled, by themselves. False if there are none.
static bool settle_tier(yomp_prop_solver *solver, bool with_friction) {
    yomp_prop_contact *contacts = solver->contacts.items, *end = contacts + solver->contacts.count;
    bool any = false;
    for (yomp_prop_contact *contact = contacts; contact < end; contact++) {
        admit(contact, contact->first, contact->second, 1);
        admit(contact, contact->second, contact->first, -1);
    }
    for (yomp_prop_contact *contact = contacts; contact < end; contact++) {
        yomp_tier first = tier_of(contact->first), second = tier_of(contact->second);
        contact->idle = (first < second ? first : second) != YOMP_SETTLING;
        if (!contact->idle)
            prepare(contact);
        any |= !contact->idle;
    }
    iterate(solver, with_friction);
    YOMP_EACH_IN_ISLAND (body, contacts->first)
        body->tier = body->tier == YOMP_SETTLING ? YOMP_SETTLED : body->tier;
    return any;
}

/// Weight takes many passes to get down through a heap, and nothing is kept from the last step. What is left
/// to do after them is done from the bottom up, with each tier firm under the next, so a stack does not
/// creep.
static void solve(yomp_prop_solver *solver, bool with_friction) {
    if (iterate(solver, with_friction) ||
        solver->contacts.items->first->next == solver->contacts.items->first)
        return;
    for (int tier = 0; tier < MOST_TIERS && settle_tier(solver, with_friction); tier++)
        continue;
    YOMP_EACH_IN_ISLAND (body, solver->contacts.items->first)
        body->tier = YOMP_UNSETTLED;
    for (size_t i = 0; i < solver->contacts.count; i++) {
        solver->contacts.items[i].idle = false;
        prepare(&solver->contacts.items[i]);
    }
}

void yomp_solve_contacts(yomp_prop_solver *solver, size_t first_new) {
    for (size_t i = first_new; i < solver->contacts.count; i++) {
        yomp_prop_contact *contact = &solver->contacts.items[i];
        prepare(contact);
        contact->least_speed = -max_float(contact->gap, 0) / solver->seconds;
    }
    solve(solver, true);
}

void yomp_part_overlaps(yomp_prop_solver *solver) {
    bool overlapping = false;
    for (size_t i = 0; i < solver->contacts.count; i++) {
        yomp_prop_contact *contact = &solver->contacts.items[i];
        float depth = -contact->gap - SLOP;
        contact->kept_pressure = contact->sum.pressure;
        if (depth > 0)
            contact->least_speed = min_float(PARTING_SHARE * depth / solver->seconds, FASTEST_PARTING);
        overlapping |= depth > SLOP;
    }
    if (overlapping)
        solve(solver, false);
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
        contact->sum.pressure = contact->kept_pressure;
        contact->least_speed = -max_float(gap_left, 0) / solver->seconds;
        if (contact->sum.pressure > 0 && impact > SOFTEST_BOUNCE) {
            contact->least_speed = contact->bounce * impact;
            hit = true;
        }
    }
    if (hit)
        solve(solver, true);
}
