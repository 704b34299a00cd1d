#include "grid.h"

#include "essential.h"

#define CELL_SIDE 2.0

typedef struct cell_range {
    int first_column, last_column, first_row, last_row;
} cell_range;

static int cell_at(double offset, int count) {
    return (int)fmin(fmax(offset / CELL_SIDE, 0), count - 1);
}

static cell_range cells_under(const grid *cells, bounds box) {
    vector low = minus(box.low, cells->place->extent.low), high = minus(box.high, cells->place->extent.low);
    return (cell_range){cell_at(low.x, cells->columns), cell_at(high.x, cells->columns),
                        cell_at(low.z, cells->rows), cell_at(high.z, cells->rows)};
}

/// Counts each cell's triangles or, once there is room for them, files them from the cell's end backward.
static void distribute(grid *cells) {
    for (size_t i = 0; i < cells->place->count; i++) {
        cell_range range = cells_under(cells, cells->boxes[i]);
        for (int row = range.first_row; row <= range.last_row; row++)
            for (int column = range.first_column; column <= range.last_column; column++) {
                size_t *start = &cells->starts[row * cells->columns + column];
                if (cells->members)
                    cells->members[--*start] = i;
                else
                    ++*start;
            }
    }
}

grid grid_over(const level *place) {
    vector size = minus(place->extent.high, place->extent.low);
    grid cells = {
        .place = place, .columns = 1 + (int)(size.x / CELL_SIDE), .rows = 1 + (int)(size.z / CELL_SIDE)};
    size_t count = (size_t)cells.columns * (size_t)cells.rows;
    cells.boxes = allocate(place->count, sizeof *cells.boxes);
    for (size_t i = 0; i < place->count; i++)
        cells.boxes[i] = bounds_of_triangle(place->triangles[i]);
    cells.starts = allocate(count + 1, sizeof *cells.starts);
    distribute(&cells);
    for (size_t i = 1; i <= count; i++)
        cells.starts[i] += cells.starts[i - 1];
    cells.members = allocate(cells.starts[count], sizeof *cells.members);
    distribute(&cells);
    return cells;
}

void grid_free(grid *cells) {
    free(cells->boxes);
    free(cells->starts);
    free(cells->members);
    *cells = (grid){0};
}

double grid_clearance(const grid *cells, segment line, double most) {
    bounds box = bounds_around(line, most);
    cell_range range = cells_under(cells, box);
    for (int row = range.first_row; row <= range.last_row; row++) {
        const size_t *starts = cells->starts + row * cells->columns;
        for (size_t i = starts[range.first_column]; i < starts[range.last_column + 1]; i++)
            if (bounds_meet(cells->boxes[cells->members[i]], box))
                most = fmin(most, segment_to_triangle(line, cells->place->triangles[cells->members[i]]));
    }
    return most;
}

static bool is_open(const grid *cells, vector from, vector to, double width) {
    return grid_clearance(cells, (segment){from, to}, width) >= width;
}

bool grid_has_a_way(const grid *cells, vector from, vector to, double longest, double width) {
    if (is_open(cells, from, to, width))
        return true;
    enum { DETOUR_TRIES = 20000 };
    dice dice = {0};
    for (int i = 0; i < DETOUR_TRIES; i++) {
        vector turn = plus(between(from, to, 0.5), roll_vector(&dice, longest / 2));
        if (length(minus(turn, from)) + length(minus(to, turn)) <= longest &&
            is_open(cells, from, turn, width) && is_open(cells, turn, to, width))
            return true;
    }
    return false;
}
