// A ladder is a box to those who climb it, and rails and rungs to the eye.
#include "view/drawable.h"

/// Metres.
static const float RAIL_WIDTH = 0.07f, RUNG_RADIUS = 0.022f, RUNG_GAP = 0.3f, ROUNDING = 0.012f;
/// A taller ladder has its rungs further apart.
enum { MOST_RUNGS = 400 };

bool yomp_drawable_add_ladder(yomp_drawable *model, const yomp_ladder *ladder) {
    const yomp_transform *at = &ladder->at;
    yomp_vec3 half = ladder->half, centre = point_sub(at->origin, model->origin);
    yomp_axes axes = {vec3_of(at->x), vec3_of(at->y), vec3_of(at->z)};
    // The rungs go along its wider side.
    if (half.z > half.x) {
        axes = (yomp_axes){axes.back, axes.up, vec3_scale(axes.right, -1)};
        half = vec3(half.z, half.y, half.x);
    }
    size_t first = model->vertices.count;
    float rail = min_float(RAIL_WIDTH, half.x) / 2, rounding = min_float(ROUNDING, min_float(rail, half.z));
    bool built = true;
    for (int side = -1; built && side <= 1; side += 2) {
        yomp_rounded_box part = {vec3_add_scaled(centre, axes.right, (float)side * (half.x - rail)),
                                 {rail - rounding, half.y - rounding, half.z - rounding},
                                 rounding,
                                 ladder->colour};
        built = yomp_drawable_add_part(model, &part, &axes, YOMP_ROUGH, 1);
    }
    int rungs = (int)clamp_float(2 * half.y / RUNG_GAP, 1, MOST_RUNGS);
    for (int i = 0; built && i < rungs; i++) {
        float height = half.y * ((float)(2 * i + 1) / (float)rungs - 1);
        yomp_rounded_box part = {
            vec3_add_scaled(centre, axes.up, height), {half.x - 2 * rail, 0, 0}, RUNG_RADIUS, ladder->colour};
        built = yomp_drawable_add_part(model, &part, &axes, YOMP_ROUGH, 1);
    }
    for (size_t i = first; i < model->vertices.count; i++)
        for (int side = 0; side < 3; side++)
            model->vertices.items[i].creases[side] = YOMP_NO_CREASE;
    return built;
}
