// Which clip a weapon's layer gives for a state.
#include "anim/graph.h"

#include <string.h>

static const yomp_layer_entry *find_entry(const yomp_kit *kit, const char *prefix, const char *name) {
    size_t length = strlen(prefix);
    for (int i = 0; i < kit->layer.count; i++) {
        const char *key = kit->layer.items[i].origin.name;
        if (strncmp(key, prefix, length) == 0 && strcmp(key + length, name) == 0)
            return &kit->layer.items[i];
    }
    return NULL;
}

/// The aimed entry is preferred while aiming.
static const yomp_layer_entry *entry_for(const yomp_kit *kit, const yomp_body *body, const char *name) {
    const yomp_layer_entry *aimed = body->aiming ? find_entry(kit, "aim_", name) : NULL;
    return aimed ? aimed : find_entry(kit, "", name);
}

static const char *direction_name(const yomp_body *body, int directions) {
    static const char *const names[] = {"f", "fl", "l", "bl", "b", "br", "r", "fr"};
    if (yomp_body_speed(body) <= YOMP_MOVING_SPEED)
        return names[0];
    double turned = yomp_wrap_degrees(vec3_yaw(vec3_add(body->velocity, body->driven)) - body->facing) + 360;
    int sector = (int)(turned / 360 * directions + 0.5) % directions;
    return names[sector * YOMP_COUNT(names) / directions];
}

bool yomp_layer_clip(const yomp_animation *animation, const yomp_body *body, const yomp_kit *kit,
                     yomp_text *clip) {
    const yomp_layer_entry *entry = NULL;
    if (body->stance != YOMP_STAND && body->mode == YOMP_ON_GROUND)
        entry = entry_for(kit, body, yomp_stance_names[body->stance]);
    const char *fallbacks[] = {yomp_name_in(kit, YOMP_STATES, animation->states[0]),
                               yomp_gait_names[body->gait], yomp_gait_names[YOMP_JOG]};
    int usable = yomp_body_speed(body) > YOMP_MOVING_SPEED ? YOMP_COUNT(fallbacks) : 1;
    for (int i = 0; !entry && i < usable; i++)
        entry = entry_for(kit, body, fallbacks[i]);
    if (!entry)
        return false;
    const char *slot = strstr(entry->clips, "{dir}");
    if (slot)
        yomp_text_print(clip, "%.*s%s%s", (int)(slot - entry->clips), entry->clips,
                        direction_name(body, entry->directions), slot + strlen("{dir}"));
    else
        yomp_text_print(clip, "%s", entry->clips);
    return true;
}
