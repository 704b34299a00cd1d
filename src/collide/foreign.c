#include "collide/mesh.h"

#include <string.h>

struct yomp_triangle_sink {
    const yomp_foreign *foreign;
    yomp_bounds box;
    yomp_foreign_visitor *visit;
    void *context;
    bool stopped;
};

static bool meets(const yomp_point *corners, const yomp_bounds *box) {
    yomp_bounds own = {corners[0], corners[0]};
    for (int i = 1; i < 3; i++)
        own = yomp_join_bounds(own, (yomp_bounds){corners[i], corners[i]});
    return own.low.x <= box->high.x && own.high.x >= box->low.x && own.low.y <= box->high.y &&
           own.high.y >= box->low.y && own.low.z <= box->high.z && own.high.z >= box->low.z;
}

static void visit_parts(yomp_triangle_sink *sink, yomp_soup_triangle triangle, uint32_t id) {
    if (sink->stopped || !meets(triangle.corners, &sink->box))
        return;
    yomp_soup_triangle other;
    if (yomp_halve_if_long(&triangle, &other)) {
        visit_parts(sink, triangle, id);
        visit_parts(sink, other, id);
    } else {
        sink->stopped = !sink->visit(sink->context, triangle.corners, id);
    }
}

static uint32_t id_of(const yomp_foreign *foreign, const char *surface) {
    for (uint32_t i = 1; surface && i < foreign->surface_count; i++)
        if (strcmp(foreign->surfaces[i], surface) == 0)
            return foreign->first_id + i;
    return foreign->first_id;
}

void yomp_sink_triangle(yomp_triangle_sink *sink, const yomp_point corners[3], const char *surface) {
    if (yomp_grade_triangle(corners) == YOMP_SOUND_TRIANGLE)
        visit_parts(sink, (yomp_soup_triangle){{corners[0], corners[1], corners[2]}, 0},
                    id_of(sink->foreign, surface));
}

bool yomp_visit_foreign(const yomp_foreign *foreign, yomp_bounds box, uint32_t mask,
                        yomp_foreign_visitor *visit, void *context) {
    yomp_triangle_sink sink = {foreign, box, visit, context, false};
    foreign->host.find_triangles(foreign->host.user, box.low, box.high, mask, &sink);
    return !sink.stopped;
}
