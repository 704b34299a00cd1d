// A map's things as they are drawn, between their last two ticks: solids, props, water and zones.
#ifndef YOMP_VIEW_SCENERY_H
#define YOMP_VIEW_SCENERY_H

#include "view/drawable.h"

typedef struct yomp_shown_thing {
    const yomp_thing *thing;
    yomp_stead at;
    yomp_vec3 colour;
    bool on, painted, occupied;
    size_t first, count; ///< Of its vertices among the scenery's.
    float reach;         ///< None of it is further than this from its origin.
} yomp_shown_thing;

/// Zero is empty. Its things are the level's, so it must be built again after a reload.
typedef struct yomp_scenery {
    YOMP_ARRAY(yomp_shown_thing) things; ///< By the world's indices.
    yomp_drawable shapes;                ///< Each thing's, in its own frame.
    bool has_solids;
} yomp_scenery;

/// False when memory runs out. Upload its shapes before drawing.
bool yomp_scenery_build(yomp_scenery *scenery, const yomp_world *world);
void yomp_scenery_free(yomp_scenery *scenery);
/// Puts each thing a fraction of the way from the tick before to this one.
void yomp_scenery_follow(yomp_scenery *scenery, const yomp_world *world, double blend);

/// These draw what may show in `projection`, with the program in use.
void yomp_scenery_draw_solids(const yomp_scenery *scenery, GLuint program, const yomp_projection *projection,
                              yomp_point eye);
/// Water or zones. A zone with no colour is not drawn.
void yomp_scenery_draw_volumes(const yomp_scenery *scenery, yomp_thing_kind kind, GLuint program,
                               const yomp_projection *projection, yomp_point eye, double time);
/// Tells the program in use of the nearest water `within` some metres, which tints what is seen through it.
void yomp_scenery_set_waters(const yomp_scenery *scenery, GLuint program, yomp_point eye, float within);

#endif
