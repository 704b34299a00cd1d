#include "course.h"

#include "../unit/support/essential.h"
#include "controller.h"

#define CELL_SIDE 0.5
/// Metres: enough for the capsule to clear the steepest walkable slope.
#define START_HEIGHT 0.5

static double terrain_height(double x, double z) {
    return 2 * sin(0.11 * x) * cos(0.13 * z) + 0.5 * sin(0.47 * x + 0.31 * z) +
           0.1 * sin(1.7 * x) * sin(1.3 * z);
}

file_path write_terrain(int cells_a_side) {
    char name[32];
    snprintf(name, sizeof name, "terrain_%d.obj", cells_a_side);
    FILE *file = scratch_open(name);
    int stride = cells_a_side + 1;
    for (int row = 0; row < stride; row++)
        for (int column = 0; column < stride; column++) {
            double x = column * CELL_SIDE, z = row * CELL_SIDE;
            fprintf(file, "v %.1f %.6f %.1f\n", x, terrain_height(x, z), z);
        }
    for (int row = 0; row < cells_a_side; row++)
        for (int column = 0; column < cells_a_side; column++) {
            int first = 1 + row * stride + column;
            fprintf(file, "f %d %d %d %d\n", first, first + stride, first + stride + 1, first + 1);
        }
    scratch_close(file);
    return path_within(scratch_folder(), name);
}

file_path write_floor(int cells_a_side) {
    char name[32];
    snprintf(name, sizeof name, "floor_%d.obj", cells_a_side);
    FILE *file = scratch_open(name);
    double side = cells_a_side * CELL_SIDE;
    fprintf(file, "v 0 0 0\nv 0 0 %.1f\nv %.1f 0 %.1f\nv %.1f 0 0\nf 1 2 3 4\n", side, side, side, side);
    scratch_close(file);
    return path_within(scratch_folder(), name);
}

course course_load(file_path path) {
    course track = {.path = path, .place = level_from_obj(path.text)};
    track.walkable_so_far = allocate(track.place.count, sizeof(double));
    double total = 0, least_rise = cos(CROWD_MAX_SLOPE * RADIANS_PER_DEGREE);
    for (size_t i = 0; i < track.place.count; i++) {
        // The winding tells a floor from a ceiling.
        vector area = area_vector(track.place.triangles[i]);
        total += area.y >= least_rise * length(area) ? length(area) : 0;
        track.walkable_so_far[i] = total;
    }
    return track;
}

void course_free(course *track) {
    level_free(&track->place);
    free(track->walkable_so_far);
}

vector roll_start(const course *track, dice *dice) {
    size_t low = 0, high = track->place.count - 1;
    double wanted = roll(dice, 0, track->walkable_so_far[high]);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (track->walkable_so_far[middle] > wanted)
            high = middle;
        else
            low = middle + 1;
    }
    return plus(roll_point_on(dice, track->place.triangles[low]), (vector){0, START_HEIGHT, 0});
}
