// Mantling onto a ledge and vaulting over an obstacle: straight up, then straight on. All of that path is
// checked first, and it is then followed with collision, in case anything has moved into it.
#include "move/travel.h"

/// Metres: how far past the edge the axis goes, if the top is wide enough, and at least; and how far above.
#define WELL_ONTO 0.2f
#define JUST_ONTO 0.02f
#define CLEARANCE 0.02f
/// Metres: the thickest obstacle that is vaulted, and the gap between looks for its far side.
#define THICKEST 0.8f
#define VAULT_PROBE 0.1f
/// As a share of the radius: the gap between looks along the path, and the longest move.
#define PROBE 0.3f

static yomp_footing top_at(yomp_mover *mover, yomp_vec3 at, float lowest, float highest) {
    if (!yomp_gather_around(mover, vec3(at.x, lowest, at.z), vec3(at.x, highest, at.z)))
        return (yomp_footing){0};
    return yomp_find_footing(mover, at, (yomp_reach){lowest, highest, 0, false});
}

static bool is_clear(yomp_mover *mover, yomp_vec3 from, yomp_vec3 way) {
    const yomp_body *body = mover->body;
    int looks = 1 + (int)(vec3_length(way) / (PROBE * body->radius));
    for (int look = 1; look <= looks; look++)
        if (!yomp_fits(mover, vec3_add_scaled(from, way, (float)look / (float)looks), body->radius,
                       body->height))
            return false;
    return true;
}

/// How far on the capsule is past an obstacle whose top it is at, or 0 if that is too far.
static float far_side(yomp_mover *mover, yomp_vec3 ahead, float edge, float top) {
    float radius = mover->body->radius, step = mover->facts.tuning->body.step;
    for (int i = 1; (float)i * VAULT_PROBE <= THICKEST + VAULT_PROBE; i++) {
        float advance = edge + radius + (float)i * VAULT_PROBE;
        if (yomp_fits(mover, vec3_add_scaled(vec3(0, top - step - radius, 0), ahead, advance), radius,
                      mover->body->height) ||
            yomp_fits(mover, vec3_add_scaled(vec3(0, CLEARANCE, 0), ahead, advance), radius,
                      mover->body->height))
            return advance;
    }
    return 0;
}

bool yomp_begin_mantle(yomp_mover *mover, const yomp_touch *wall, float highest) {
    yomp_body *body = mover->body;
    const yomp_tuning *tuning = mover->facts.tuning;
    yomp_vec3 ahead = vec3_unit(vec3_flat(wall->point));
    float edge = vec3_length(vec3_flat(wall->point)), advance = edge + WELL_ONTO;
    float lowest = body->mode == YOMP_ON_GROUND ? tuning->body.step : CLEARANCE;
    yomp_footing lip = top_at(mover, vec3_scale(ahead, edge + JUST_ONTO), lowest, highest);
    if (!lip.found || vec3_is_zero(ahead))
        return false;
    yomp_footing top = top_at(mover, vec3_scale(ahead, advance), lip.touch.measure - tuning->body.step,
                              lip.touch.measure + tuning->body.step);
    if (!top.found || !top.touch.on_face)
        top = lip, advance = edge + JUST_ONTO;
    float rise = max_float(top.touch.measure, lip.touch.measure) + CLEARANCE;
    float beyond = body->mode == YOMP_ON_GROUND && rise <= tuning->climb.vault + CLEARANCE
                       ? far_side(mover, ahead, edge, rise)
                       : 0;
    if (!is_clear(mover, vec3(0, 0, 0), vec3(0, rise, 0)))
        return false;
    bool vaults = beyond > 0 && is_clear(mover, vec3(0, rise, 0), vec3_scale(ahead, beyond));
    if (!vaults && !(top.touch.on_face && is_clear(mover, vec3(0, rise, 0), vec3_scale(ahead, advance))))
        return false;
    yomp_leave_ground(body, 0);
    yomp_take_support(mover, top.touch.triangle);
    body->mode = YOMP_CLIMBING;
    body->mantling = vaults ? YOMP_VAULTING : YOMP_MANTLING;
    body->wall_normal = vec3_scale(ahead, -1);
    body->mantle = (yomp_mantle){rise, vaults ? beyond : advance, 0};
    body->walked_off = body->rising_from_jump = false;
    return true;
}

void yomp_go_on_mantling(yomp_mover *mover) {
    yomp_body *body = mover->body;
    yomp_mantle *path = &body->mantle;
    bool vaults = body->mantling == YOMP_VAULTING, blocked = false;
    float speed = mover->facts.tuning->climb.mantle_speed, whole = path->rise + path->advance;
    float end = min_float(path->done + speed * mover->dt, whole);
    yomp_vec3 ahead = vec3_scale(body->wall_normal, -1);
    while (path->done < end && !blocked) {
        bool rising = path->done < path->rise;
        float next = min_float(min_float(path->done + PROBE * body->radius, end), rising ? path->rise : end);
        yomp_vec3 way = rising ? vec3(0, 1, 0) : ahead;
        body->velocity = vec3_scale(way, speed);
        blocked = vec3_dot(yomp_glide(mover, vec3_scale(way, next - path->done)), way) <
                  0.5f * (next - path->done) - YOMP_TOUCH_DEPTH;
        path->done = next;
    }
    if (!blocked && path->done < whole)
        return;
    body->velocity = vec3_scale(ahead, vaults && !blocked ? speed : 0);
    yomp_leave_ground(body, 0);
    if (blocked)
        body->regrab_ticks = yomp_regrab_ticks(mover);
    else if (!vaults)
        yomp_refoot(mover, 2 * CLEARANCE);
}
