// What a prop costs: asleep, resting, stacked and afloat.
#ifndef YOMP_BENCH_PROPS_H
#define YOMP_BENCH_PROPS_H

/// Prints the least of the runs.
void time_props(int runs);

#endif
