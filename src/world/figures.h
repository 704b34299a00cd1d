// The figures of the characters that someone draws.
#ifndef YOMP_WORLD_FIGURES_H
#define YOMP_WORLD_FIGURES_H

#include "world/world.h"

typedef struct yomp_seat {
    yomp_sitter sitter; ///< First, so that its callbacks can find the rest.
    const yomp_world *world;
    const yomp_tuning *tuning;
} yomp_seat;

/// Points each character at its figure, if it has one.
void yomp_index_figures(yomp_world *world);
/// The last part of a character's step.
void yomp_step_figure_of(yomp_worker *worker);
/// Copies a character's figure, ready to be posed. False if it has none.
bool yomp_take_seat(const yomp_world *world, yomp_id id, yomp_seat *seat, yomp_figure *figure,
                    yomp_error *error);

/// Poses copies of a character, without its cells, and of its figure. `kit` is still in the world's rulebook.
void yomp_pose_copy(const yomp_world *world, const yomp_kit *kit, const yomp_character *character,
                    const yomp_figure *figure, yomp_pose *pose);

/// Those of yomp_landmark; ends with NULL.
extern const char *const yomp_landmark_names[];

#endif
