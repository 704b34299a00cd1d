// A generated level that is unkind to a controller.
#ifndef YOMP_TESTS_RUBBLE_H
#define YOMP_TESTS_RUBBLE_H

#include "reference.h"
#include "scratch.h"

#define RUBBLE_HALF_WIDTH 12.0
/// Nothing but the walls reaches this high.
#define RUBBLE_TOP 5.0

/// Writes an OBJ file of a walled yard: rough ground, strewn with blocks, sheets and slivers that cut
/// through one another. It uses no trigonometry, so every machine writes the same file.
file_path write_rubble(vector centre);

#endif
