// Rays, blades and projectiles, and what they do to those that they strike.
#ifndef YOMP_WORLD_HITS_H
#define YOMP_WORLD_HITS_H

#include "world/world.h"

typedef struct yomp_blow {
    yomp_id attacker;
    const char *weapon;
    float damage, knockback;
    yomp_point point;
    yomp_vec3 direction;
    bool zoned; ///< A blast strikes no zone.
} yomp_blow;

typedef struct yomp_strike {
    bool struck;
    int64_t victim; ///< A place, or -1 for the level.
    yomp_contact contact;
} yomp_strike;

/// The first thing on a line: the level, or a character that is neither the attacker nor of its team.
yomp_strike yomp_trace(yomp_world *world, yomp_id attacker, int team, yomp_point from, yomp_point to);
/// Hurts what was struck, or reports the impact on the level.
void yomp_land_blow(yomp_world *world, yomp_blow blow, const yomp_strike *strike);
void yomp_hurt(yomp_world *world, uint32_t victim, yomp_blow blow);
bool yomp_can_hurt(const yomp_world *world, yomp_id attacker, int team, uint32_t victim);
float yomp_falloff(float from, float to, float left, float distance);
/// Where a shot leaves, and its direction toward what lies under the crosshair.
yomp_vec3 yomp_line_of_fire(yomp_world *world, const yomp_character *shooter, const yomp_aim *aim,
                            yomp_point *muzzle);
yomp_vec3 yomp_scatter(yomp_vec3 direction, float degrees, uint64_t *stream);
void yomp_fire_rays(yomp_world *world, const yomp_message *message);
void yomp_sweep_blade(yomp_world *world, const yomp_message *message);
void yomp_launch_projectile(yomp_world *world, const yomp_message *message);
void yomp_fly_projectiles(yomp_world *world);

#endif
