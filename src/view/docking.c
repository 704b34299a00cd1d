#include "view/docking.h"

#include "base/vector.h"

/// Places those that are admitted, and returns the width that they leave.
static int place(yomp_berth *berths, int count, yomp_quay quay) {
    int left = quay.room.width;
    yomp_box below = {0};
    for (yomp_berth *berth = berths; berth < berths + count; berth++) {
        if (!berth->admitted)
            continue;
        int width = min_int(berth->width, quay.room.width);
        if (width > below.width || berth->height > below.height) {
            below = (yomp_box){quay.room.x + left - width, quay.room.y, width, quay.room.height};
            left -= width + quay.gap;
        }
        berth->box = (yomp_box){below.x, below.y, below.width, berth->height};
        below.y += berth->height + quay.gap;
        below.height -= berth->height + quay.gap;
    }
    return left;
}

void yomp_dock_berths(yomp_berth *berths, const int *order, int count, yomp_quay quay) {
    bool is_first = true;
    for (int i = 0; i < count; i++) {
        yomp_berth *berth = &berths[order[i]];
        if (berth->width == 0)
            continue;
        berth->admitted = true;
        berth->admitted = is_first || place(berths, count, quay) >= quay.least_left;
        is_first = false;
    }
    place(berths, count, quay);
}
