#include "props.h"

#include "../unit/support/play.h"
#include "../unit/support/scratch.h"
#include "base/system.h"
#include "base/vector.h"

#include <math.h>

enum { ABREAST = 10, PLACES = ABREAST * ABREAST, SETTLING_TICKS = 90, TICKS = 120 };

typedef struct scene {
    const char *name, *ground, *fields;
    int tiers;
} scene;

static const scene scenes[] = {{"a box asleep", "box", "size = { 1, 1, 1 }", 1},
                               {"a sphere on a floor", "box", "radius = 0.5, sleeps = false", 1},
                               {"a box on a floor", "box", "size = { 1, 1, 1 }, sleeps = false", 1},
                               {"a box in a stack of three", "box", "size = { 1, 1, 1 }, sleeps = false", 3},
                               {"a sphere afloat", "water", "radius = 0.5, sleeps = false", 1},
                               {"a box afloat", "water", "size = { 1, 1, 1 }, sleeps = false", 1}};

static file_path write_scene(const scene *shown) {
    FILE *file = scratch_open("props.lua");
    fprintf(file, "return {\n{ kind = '%s', size = { 99, 8, 99 }, at = { 0, -4, 0 } },\n", shown->ground);
    for (int i = 0; i < PLACES * shown->tiers; i++)
        fprintf(file, "{ kind = 'prop', at = { %d, %d.5, %d }, rotate = { 0, %d, 0 }, %s },\n",
                3 * (i % ABREAST), i / PLACES, 3 * (i % PLACES / ABREAST), 7 * i, shown->fields);
    fputs("}\n", file);
    scratch_close(file);
    return path_within(scratch_folder(), "props.lua");
}

void time_props(int runs) {
    printf("\nProps, in %d places at 60 Hz: microseconds for each prop-tick\n", PLACES);
    for (const scene *shown = scenes; shown < scenes + YOMP_COUNT(scenes); shown++) {
        file_path map = write_scene(shown);
        yomp_world_def def = yomp_default_world_def();
        def.map = map.text;
        yomp_world *world = create_world(def);
        yomp_world_step(world, SETTLING_TICKS);
        double least = INFINITY;
        for (int run = 0; run < runs; run++) {
            double start = yomp_thread_seconds();
            yomp_world_step(world, TICKS);
            least = fmin(least, yomp_thread_seconds() - start);
        }
        printf("%-26s %6.2f\n", shown->name, 1e6 * least / (TICKS * PLACES * shown->tiers));
        yomp_world_destroy(world);
    }
}
