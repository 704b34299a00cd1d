#include "rubble.h"

enum { CELLS = 16, BLOCKS = 50, SHEETS = 40, SLIVERS = 20 };
#define ROUGHNESS 0.3
#define WALL_HEIGHT 12.0

typedef struct yard {
    FILE *file;
    vector centre;
    dice dice;
} yard;

static void write_triangle(yard *out, vector a, vector b, vector c) {
    const vector corners[] = {plus(out->centre, a), plus(out->centre, b), plus(out->centre, c)};
    for (int i = 0; i < 3; i++)
        fprintf(out->file, "v %.4f %.4f %.4f\n", corners[i].x, corners[i].y, corners[i].z);
    fputs("f -3 -2 -1\n", out->file);
}

static void write_block(yard *out, vector centre, vector x, vector y, vector z) {
    const vector halves[] = {x, y, z};
    for (int face = 0; face < 6; face++) {
        vector middle = plus(centre, times(halves[face % 3], face < 3 ? 1 : -1));
        vector diagonal = plus(halves[(face + 1) % 3], halves[(face + 2) % 3]);
        vector other = minus(halves[(face + 1) % 3], halves[(face + 2) % 3]);
        write_triangle(out, minus(middle, diagonal), plus(middle, other), plus(middle, diagonal));
        write_triangle(out, plus(middle, diagonal), minus(middle, other), minus(middle, diagonal));
    }
}

static void write_ground(yard *out) {
    const double side = 2 * RUBBLE_HALF_WIDTH / CELLS;
    vector points[CELLS + 1][CELLS + 1];
    for (int i = 0; i <= CELLS; i++)
        for (int j = 0; j <= CELLS; j++) {
            double height = roll(&out->dice, -ROUGHNESS, ROUGHNESS);
            points[i][j] = (vector){i * side - RUBBLE_HALF_WIDTH, height, j * side - RUBBLE_HALF_WIDTH};
            if (i && j) {
                write_triangle(out, points[i - 1][j - 1], points[i - 1][j], points[i][j]);
                write_triangle(out, points[i][j], points[i][j - 1], points[i - 1][j - 1]);
            }
        }
}

static vector roll_place(yard *out) {
    vector place = roll_vector(&out->dice, RUBBLE_HALF_WIDTH);
    place.y = one_in(&out->dice, 4) ? roll(&out->dice, 0.5, 2.5) : 0;
    return place;
}

/// Half are upright, which makes steps and low roofs; the rest make slopes and wedges.
static void write_fallen_block(yard *out) {
    vector place = roll_place(out), size = plus((vector){0.75, 0.75, 0.75}, roll_vector(&out->dice, 0.65));
    vector y = one_in(&out->dice, 2) ? (vector){0, 1, 0} : unit(roll_vector(&out->dice, 1));
    vector x = unit(cross(y, roll_vector(&out->dice, 1)));
    write_block(out, place, times(x, size.x), times(y, size.y), times(cross(x, y), size.z));
}

static void write_sheet(yard *out, double width) {
    vector place = roll_place(out), half = roll_vector(&out->dice, 2), apex = roll_vector(&out->dice, width);
    write_triangle(out, minus(place, half), plus(place, half), plus(place, apex));
}

file_path write_rubble(vector centre) {
    yard out = {scratch_open("rubble.obj"), centre, {1}};
    write_block(&out, (vector){0, WALL_HEIGHT / 2 - 1, 0}, (vector){RUBBLE_HALF_WIDTH, 0, 0},
                (vector){0, WALL_HEIGHT / 2, 0}, (vector){0, 0, RUBBLE_HALF_WIDTH});
    write_ground(&out);
    for (int i = 0; i < BLOCKS; i++)
        write_fallen_block(&out);
    for (int i = 0; i < SHEETS + SLIVERS; i++)
        write_sheet(&out, i < SHEETS ? 2 : 0.003);
    scratch_close(out.file);
    return path_within(scratch_folder(), "rubble.obj");
}
