// Every field of the state by name and type: for saying what differs, and for checking a snapshot.
#ifndef YOMP_WORLD_STATE_FIELDS_H
#define YOMP_WORLD_STATE_FIELDS_H

#include "world/world.h"

typedef enum yomp_state_type {
    YOMP_STATE_WHOLE, ///< Unsigned, of any width.
    YOMP_STATE_FLOAT,
    YOMP_STATE_DOUBLE,
    YOMP_STATE_RECORD
} yomp_state_type;

/// Values of `size` bytes, end to end for `extent` bytes. A list of these ends with one that has no name.
typedef struct yomp_state_field {
    const char *name;
    uint16_t offset, size, extent;
    uint8_t type;
    const struct yomp_state_field *parts; ///< Of a record.
} yomp_state_field;

/// A character's cells are not among its fields, since its kits name them.
extern const yomp_state_field yomp_totals_fields[], yomp_character_fields[], yomp_projectile_fields[],
    yomp_item_fields[], yomp_figure_fields[], yomp_thing_state_fields[], yomp_occupancy_fields[],
    yomp_gash_fields[];

#endif
