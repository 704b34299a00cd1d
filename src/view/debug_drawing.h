// Lines that show what the controller and the poser see of one character.
#ifndef YOMP_VIEW_DEBUG_DRAWING_H
#define YOMP_VIEW_DEBUG_DRAWING_H

#include "view/logbook.h"
#include "view/sketch.h"

typedef enum yomp_debug_layer {
    YOMP_DEBUG_COLLISION = 1 << 0,
    YOMP_DEBUG_CAPSULE = 1 << 1,
    YOMP_DEBUG_CONTACTS = 1 << 2,
    YOMP_DEBUG_NORMAL = 1 << 3,
    YOMP_DEBUG_VELOCITY = 1 << 4,
    YOMP_DEBUG_SKELETON = 1 << 5,
    YOMP_DEBUG_IK = 1 << 6,
    YOMP_DEBUG_TRAIL = 1 << 7,
    YOMP_DEBUG_GUIDES = 1 << 8, ///< The scene draws these.
    YOMP_DEBUG_ALL = (1 << 9) - 1
} yomp_debug_layer;

typedef struct yomp_legend_entry {
    yomp_vec3 colour;
    const char *meaning;
} yomp_legend_entry;

typedef struct yomp_debug_legend {
    const char *name;
    yomp_legend_entry entries[4]; ///< Ends with one that has no meaning.
} yomp_debug_legend;

/// By bit, and then one with no name.
extern const yomp_debug_legend yomp_debug_legends[];

/// From names with commas between them, or `all`.
bool yomp_read_debug_layers(const char *names, unsigned *layers, yomp_error *error);
/// `eye` is the camera's place.
void yomp_sketch_debug(yomp_sketch *sketch, yomp_world *world, const yomp_likeness *likeness,
                       const yomp_logbook *log, yomp_point eye, unsigned layers);

#endif
