// Cuts the faces of a model into triangles.
#ifndef YOMP_ASSET_POLYGON_H
#define YOMP_ASSET_POLYGON_H

#include "asset/model.h"

/// Clipping ears takes quadratic time, so this keeps the time for a whole file linear in its size.
enum { YOMP_MAX_CONCAVE_CORNERS = 4096 };

typedef struct yomp_polygon {
    const yomp_point *vertices;
    const uint32_t *corners; ///< Indices of vertices, in order round the outline.
    uint32_t count;          ///< At least 3.
} yomp_polygon;

typedef enum yomp_cut_result { YOMP_CUT_DONE, YOMP_CUT_TOO_INTRICATE, YOMP_CUT_NO_MEMORY } yomp_cut_result;

/// Writes the corners of `count - 2` triangles, wound as the polygon is; some may have no area. They fan
/// out from the first corner wherever that covers the polygon, as it does any convex one.
yomp_cut_result yomp_cut_polygon(yomp_polygon polygon, yomp_model_triangle *triangles);

#endif
