// The dip on landing and the kick of recoil. Each is a blow to a critically damped spring.
#include "camera/camera.h"

#include "base/hash.h"

#include <string.h>

/// In metres or degrees, and the same a second.
static const float STILL = 1e-5f;

void yomp_camera_hear(yomp_camera *camera, const yomp_event *event) {
    yomp_camera_memory *memory = &camera->memory;
    if (event->character != camera->character)
        return;
    if (strcmp(event->name, "land") == 0) {
        memory->impact = max_float(memory->impact, (float)event->value);
    } else if (strcmp(event->name, "recoil") == 0) {
        uint64_t stream = event->tick;
        memory->shots += 1;
        memory->shots_aside += 2 * (float)yomp_random(&stream) - 1;
    }
}

/// From rest, a blow takes it to `peak` in `rise` seconds.
static void ride(yomp_jolt *jolt, float peak, float rise, float seconds) {
    jolt->rate += peak * (float)yomp_exp(1) / rise;
    float pull = jolt->rate + jolt->value / rise, decay = 1 - closing(1 / rise, seconds);
    *jolt = (yomp_jolt){(jolt->value + pull * seconds) * decay, (jolt->rate - pull * seconds / rise) * decay};
    if (fabsf(jolt->value) < STILL && fabsf(jolt->rate) < STILL)
        *jolt = (yomp_jolt){0};
}

void yomp_ride_jolts(yomp_camera *camera, const yomp_camera_take *take) {
    yomp_camera_memory *memory = &camera->memory;
    const yomp_camera_tuning *tuning = take->tuning;
    float depth = min_float(memory->impact * tuning->dip, tuning->max_dip);
    ride(&memory->dip, depth, tuning->dip_seconds, take->played);
    ride(&memory->kick_up, memory->shots * tuning->kick, tuning->kick_seconds, take->played);
    ride(&memory->kick_left, memory->shots_aside * tuning->kick_aside, tuning->kick_seconds, take->played);
    memory->impact = memory->shots = memory->shots_aside = 0;
}
