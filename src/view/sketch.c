#include "view/sketch.h"

#include "base/maths.h"

#include <stdlib.h>

/// An arrow's head is this share of its length, up to these metres, and its barbs lie at this pitch.
static const float HEAD_SHARE = 0.3f, LONGEST_HEAD = 0.14f, BARB_PITCH = -65;
enum { ARC_STEP = 10, BARBS = 4 };

void yomp_sketch_clear(yomp_sketch *sketch) {
    sketch->streaks.count = sketch->phantoms.count = 0;
}

void yomp_sketch_free(yomp_sketch *sketch) {
    free(sketch->streaks.items);
    free(sketch->phantoms.items);
    *sketch = (yomp_sketch){0};
}

void yomp_sketch_line(yomp_sketch *sketch, yomp_point from, yomp_point to, yomp_pen pen) {
    if (point_distance(from, to) > 0)
        (void)YOMP_PUSH(sketch->streaks, ((yomp_streak){from, to, pen}));
}

void yomp_sketch_dot(yomp_sketch *sketch, yomp_point at, yomp_pen pen) {
    (void)YOMP_PUSH(sketch->streaks, ((yomp_streak){at, at, pen}));
}

void yomp_sketch_arrow(yomp_sketch *sketch, yomp_point from, yomp_vec3 way, yomp_pen pen) {
    if (vec3_is_zero(vec3_unit(way)))
        return;
    yomp_axes axes = yomp_turn_axes(axes_of_world(), vec3_unit(way));
    yomp_point tip = point_add(from, way);
    float head = min_float(HEAD_SHARE * vec3_length(way), LONGEST_HEAD);
    yomp_sketch_line(sketch, from, tip, pen);
    for (int i = 0; i < BARBS; i++) {
        yomp_vec3 barb = axes_to_world(&axes, vec3_looking(360.0f * (float)i / BARBS, BARB_PITCH));
        yomp_sketch_line(sketch, tip, point_add(tip, vec3_scale(barb, head)), pen);
    }
}

void yomp_sketch_arc(yomp_sketch *sketch, yomp_point centre, yomp_vec3 start, yomp_vec3 quarter, int degrees,
                     yomp_pen pen) {
    yomp_point before = point_add(centre, start);
    for (int angle = ARC_STEP; angle <= degrees; angle += ARC_STEP) {
        yomp_turn turn = yomp_turn_of(angle);
        yomp_point at = point_add(
            centre, vec3_add_scaled(vec3_scale(start, (float)turn.cosine), quarter, (float)turn.sine));
        yomp_sketch_line(sketch, before, at, pen);
        before = at;
    }
}

void yomp_sketch_phantom(yomp_sketch *sketch, yomp_phantom phantom) {
    (void)YOMP_PUSH(sketch->phantoms, phantom);
}
