// A small world with one of everything in it, which reads no file outside the fixtures.
#ifndef YOMP_TESTS_WORKSHOP_H
#define YOMP_TESTS_WORKSHOP_H

#include "play.h"

#define FIXTURES "tests/unit/fixtures"

/// The map `workshop`, through callbacks that find nothing outside FIXTURES.
yomp_world_def workshop_def(void);
/// Makes those callbacks add a comment to every Lua file, or stop doing so, so that a reload has work to do.
void workshop_edit(bool edited);
/// Reads all that a host would to draw a frame, and takes the events.
void look_at_everything(yomp_world *world);

#endif
