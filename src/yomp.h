/// yomp: deterministic character movement, with rules declared in Lua.
///
/// Units are metres, seconds and degrees. Y is up, forward is -Z, right is +X. Yaw 0 looks along -Z and
/// positive yaw turns left; positive pitch looks up. A character's position is its feet.
///
/// A call that can fail returns false, 0 or NULL and describes the cause in `error`, which may be NULL.
/// No other pointer argument may be NULL unless its call says so. Start each def from its yomp_default_ call.
/// Names that a world hands out stay valid until it is destroyed. Use a world from one thread at a time;
/// worlds share nothing.
#ifndef YOMP_H
#define YOMP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define YOMP_VERSION "0.1.0"

#ifdef __cplusplus
extern "C" {
#endif
// What these declare is all that the installed libraries export.
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

// Each needs only those above it.
// clang-format off
#include "yomp/basics.h"    // Handles, vectors and errors.
#include "yomp/host.h"      // What a host can supply: its allocator, log, files, jobs and level.
#include "yomp/world.h"     // Worlds: their content, clock, state and events.
#include "yomp/level.h"     // Queries of the level, and the things in it.
#include "yomp/character.h" // Characters: their input, state and actions.
#include "yomp/pose.h"      // What a renderer needs of characters and their weapons.
#include "yomp/camera.h"    // Cameras that follow a character.
#include "yomp/recording.h" // Recordings and their replays.
#include "yomp/net.h"       // Playing over a network.
// clang-format on

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
